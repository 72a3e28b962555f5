//! Sentences such as `At the start of your turn, …`, which become hooks of the row itself, or of a
//! status that a card gives.

use super::{NumberInText, Reader, Reading, mentions_x};
use crate::deck::reading::{is_a_card, is_a_relic, op_of};
use crate::deck::rules_text::meaning::{Meaning, Trigger};
use crate::deck::rules_text::tokens::{Token, Written};
use crate::deck::vocabulary::{self, CardType};
use crate::engine::{EffectField, HookEvent, HookListeners, Keyword};
use crate::table::Value;

/// Where a trigger belongs that does not say so itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    /// It is a hook of the row, as it is on a relic, and on a curse that lies in the hand.
    Row,
    /// It goes on for the rest of the fight, as it does on a power.
    Status,
    /// On a skill it could be for this turn or for all of them.
    Unclear,
}

/// A status that has one hook.
#[derive(Clone, PartialEq)]
pub struct LastingRule {
    pub hook: Value,
    /// The event at which it ends, if one does.
    pub until: Option<HookEvent>,
    /// Its sentence, with `{n}` for its stacks.
    pub text: String,
}

impl Reader<'_> {
    pub(super) fn home_of_triggers(self, meanings: &[Option<Meaning>]) -> Home {
        let mut read = meanings.iter().flatten();
        if is_a_relic(self.row) {
            return Home::Row;
        }
        if !is_a_card(self.row) {
            return Home::Unclear;
        }
        if self.row.flag("unplayable")
            || read
                .clone()
                .any(|meaning| meaning.keywords.iter().any(|id| id == "unplayable"))
        {
            return Home::Row;
        }
        match self.row.keyword("type") {
            _ if self.is_type_open
                && read.all(|meaning| meaning.trigger.is_some() || meaning.effects.is_empty()) =>
            {
                Home::Status
            }
            _ if self.is_type_open => Home::Unclear,
            Some(CardType::Power) => Home::Status,
            Some(CardType::Status | CardType::Curse) => Home::Row,
            _ => Home::Unclear,
        }
    }

    pub(super) fn add_trigger(
        self,
        reading: &mut Reading,
        meaning: &Meaning,
        trigger: &Trigger,
        home: Home,
    ) -> Option<()> {
        let is_card = is_a_card(self.row);
        let mut lines = meaning.effects.iter().chain(&meaning.condition);
        // A hook is not told what the card's own effects came to, or what was paid for it.
        let looks_back = lines
            .clone()
            .take(1)
            .chain(&meaning.condition)
            .any(|line| line.contains("last"));
        let has_x = lines.any(|line| mentions_x(line));
        if meaning.effects.is_empty() || !meaning.is_taught && (looks_back || has_x) {
            return None;
        }
        let is_the_cards_own = trigger.is_about_itself || trigger.scope.is_some();
        match home {
            _ if is_the_cards_own && !is_card => None,
            _ if trigger.is_for_a_turn && (is_the_cards_own || !is_card) => None,
            _ if trigger.is_for_a_turn => self.add_lasting(reading, meaning, trigger),
            Home::Status if !is_the_cards_own => self.add_lasting(reading, meaning, trigger),
            Home::Unclear if !is_the_cards_own => None,
            _ => {
                let mut hook = self.hook(meaning, trigger, trigger.event, &|place| {
                    meaning.number(place)
                })?;
                let in_hand =
                    (is_card && !trigger.is_about_itself && trigger.event.is_about_a_card())
                        .then_some("hand");
                if let Some(scope) = trigger.scope.as_deref().or(in_hand) {
                    *hook.slot("scope") = scope.into();
                }
                reading.hooks.push(hook);
                Some(())
            }
        }
    }

    fn hook(
        self,
        meaning: &Meaning,
        trigger: &Trigger,
        event: HookEvent,
        number: &dyn Fn(usize) -> String,
    ) -> Option<Value> {
        let mut effects = self.effects(meaning, Some(event), number)?;
        // Like thorns and metallicize, it is neither a hit nor changed by dexterity. A relic's own
        // trigger is both, as it is in a jengine game.
        let is_a_relics_trigger =
            is_a_relic(self.row) && vocabulary::Trigger::named(event.name()).is_some();
        for effect in effects.iter_mut().filter(|_| !is_a_relics_trigger) {
            if op_of(self.effect(effect)).is_some_and(|op| op.def().has(EffectField::Raw)) {
                *effect.slot("raw") = true.into();
            }
        }
        let attack = (event != trigger.event && trigger.event == HookEvent::AttackPlayed)
            .then(|| "card.type is attack".to_owned());
        let tests = attack
            .iter()
            .chain(&trigger.condition)
            .chain(&meaning.condition);
        let tests: Vec<_> = tests
            .map(|test| format!("({})", Meaning::filled(test, |place| meaning.number(place))))
            .collect();
        let condition = if tests.is_empty() {
            String::new()
        } else {
            format!(" if {}", tests.join(" and "))
        };
        let mut hook = self.parse_one("hooks", &format!("{}{condition}:", event.name()))?;
        *hook.slot("do") = Value::List(effects);
        Some(hook)
    }

    /// If the effects have one number, that is the stacks. Otherwise each stack does them all once.
    fn add_lasting(
        self,
        reading: &mut Reading,
        meaning: &Meaning,
        trigger: &Trigger,
    ) -> Option<()> {
        let comes_again = !matches!(trigger.event, HookEvent::CombatStart | HookEvent::FirstTurn);
        if !comes_again
            || !matches!(
                trigger.event.def().hearers,
                HookListeners::Fighters | HookListeners::Winner
            )
        {
            return None;
        }
        // A status would hear `card_played` of the very card that gave it.
        let event = match trigger.event {
            HookEvent::CardPlayed | HookEvent::AttackPlayed => HookEvent::BeforePlay,
            event => event,
        };
        let numbers: Vec<_> = meaning
            .effects
            .iter()
            .flat_map(|line| Meaning::numbers_in(line))
            .collect();
        let stacks = match (&numbers[..], &meaning.effects[..]) {
            ([only], [line])
                if line.contains(&format!(" #{only}#"))
                    || line.contains(&format!(" -#{only}#")) =>
            {
                Some(*only)
            }
            _ => None,
        };
        let number = |place| {
            if stacks.is_some() {
                "stacks".into()
            } else {
                meaning.number(place)
            }
        };
        let mut hook = self.hook(meaning, trigger, event, &number)?;
        if let (None, Value::List(effects)) = (stacks, hook.slot("do")) {
            for effect in effects {
                let times = match self.effect(effect).get("times") {
                    once if once.to_int() == Some(1) => "stacks".into(),
                    times => format!("stacks * ({})", crate::table::cell::print_plain(times)),
                };
                *effect.slot("times") = times.as_str().into();
            }
        }
        let amount = stacks.map_or("1".into(), |place| meaning.number(place));
        let starter = self.parse_one("effects", &format!("apply lasting {amount}"))?;
        let until = trigger.is_for_a_turn.then_some(match event {
            // What the enemies do in their turn still belongs to this one.
            HookEvent::TurnStart | HookEvent::Attacked | HookEvent::HpLost => HookEvent::TurnStart,
            _ => HookEvent::TurnEnd,
        });
        let sentence = self.status_text(&meaning.tokens, stacks)?;
        let counted = stacks.map(|place| &meaning.tokens[place]);
        let effect = reading.effects.len();
        let in_digits = counted.filter(|token| {
            token
                .number
                .as_ref()
                .is_some_and(|number| number.written != Written::Otherwise)
        });
        reading.numbers.extend(in_digits.map(|token| NumberInText {
            span: token.span.clone(),
            effect,
            is_times: false,
        }));
        reading.lasting.push((
            effect,
            LastingRule {
                hook,
                until,
                text: sentence,
            },
        ));
        reading.effects.push(starter);
        Some(())
    }

    /// The sentence with `{n}` at the place of the stacks, and this face's number for each pair.
    fn status_text(self, tokens: &[Token], stacks: Option<usize>) -> Option<String> {
        let text = self.text();
        let mut sentence = String::new();
        let mut end = tokens.first()?.span.start;
        for (place, token) in tokens.iter().enumerate() {
            let is_an_icon = text[token.span.clone()].starts_with(['[', ':']);
            let shown = match (stacks == Some(place), is_an_icon) {
                (true, true) => "{n} :energy:",
                (true, false) => "{n}",
                _ if token.is_a_pair() => token.word.as_str(),
                _ => continue,
            };
            sentence += &text[end..token.span.start];
            sentence += shown;
            end = token.span.end;
        }
        Some(format!(
            "{sentence}{}.",
            &text[end..tokens.last()?.span.end]
        ))
    }
}

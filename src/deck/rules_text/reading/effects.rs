//! A sentence's effects: whom they reach, what they refer back to, and their condition.

use super::{NumberInText, Reader, Reading, mentions_x};
use crate::deck::reading::{is_a_card, op_of, target_given};
use crate::deck::rules_text::meaning::Meaning;
use crate::deck::rules_text::tokens::Written;
use crate::engine::{About, HookEvent, Keyword, Stage, Target};
use crate::table::scan::Piece;
use crate::table::{Record, Value};

/// The counter that keeps a condition's answer while several effects go by it.
const KEPT_ANSWER: &str = "condition";

impl Reader<'_> {
    pub(super) fn add_effects(self, reading: &mut Reading, meaning: &Meaning) -> Option<()> {
        let number = |place| meaning.number(place);
        let mut effects = self.effects(meaning, None, &number)?;
        let condition = meaning
            .condition
            .as_ref()
            .map(|line| Meaning::filled(line, number));
        let earlier = if reading.unread.is_empty() {
            &reading.effects[..]
        } else {
            &[]
        };
        let lines = meaning.effects.iter().chain(&condition);
        let makes_sense = meaning.is_taught
            || self.refers_to_what_is_there(earlier, &effects, meaning)
                && self.has_its_x(lines.clone());
        if !makes_sense {
            return None;
        }
        let is_aimed = lines.clone().any(|line| line.contains("target."))
            || effects
                .iter()
                .any(|effect| self.target(self.effect(effect)) == Target::Opponent);
        let keeper = match &condition {
            Some(condition) => self.put_under(condition, &mut effects)?,
            None => None,
        };
        reading.is_aimed |= is_aimed;
        reading.effects.extend(keeper);
        for (line, effect) in meaning.effects.iter().zip(effects) {
            reading
                .numbers
                .extend(numbers_of(line, meaning, reading.effects.len()));
            reading.effects.push(effect);
        }
        Some(())
    }

    /// The effects of `meaning`, in answer to `event` if there is one.
    pub(super) fn effects(
        self,
        meaning: &Meaning,
        event: Option<HookEvent>,
        number: &dyn Fn(usize) -> String,
    ) -> Option<Vec<Value>> {
        let is_for_good = event.is_some_and(|event| event.stage() != Stage::Fighting);
        let one_enemy = if event.is_some() {
            "@chosen"
        } else {
            "@opponent"
        };
        let mut effects = Vec::new();
        for line in &meaning.effects {
            // The grammar leaves two marks that only the event can settle. `!between_fights` is on
            // a line that is read only outside a fight, and `@one` stands for a single enemy.
            if line.contains("!between_fights") && !is_for_good {
                return None;
            }
            let line = Meaning::filled(line, number)
                .replace("!between_fights", "")
                .replace("@one", one_enemy);
            let words: Vec<_> = Piece::whole(&line)
                .words()
                .map(negated_in_brackets)
                .collect();
            let effect = self.parse_one("effects", &words.join(" "))?;
            op_of(self.effect(&effect))?;
            effects.push(effect);
        }
        if !meaning.is_taught {
            self.share_the_target(&mut effects)?;
            let has_an_opponent = event.is_none_or(|event| event.def().about == About::Hit);
            let needs_one = |effect: &Value| self.target(self.effect(effect)) == Target::Opponent;
            let mut lines = meaning.effects.iter().chain(&meaning.condition);
            if !has_an_opponent
                && (effects.iter().any(needs_one) || lines.any(|line| line.contains("target.")))
            {
                return None;
            }
        }
        for effect in &mut effects {
            self.tidy(effect);
        }
        Some(effects)
    }

    pub fn target(self, effect: Record) -> Target {
        target_given(effect, self.lexicon.is_debuff(effect.text("status")))
    }

    /// In `Deal 4 damage and apply 1 Weak to all enemies` both reach them all. `None` where it is
    /// not clear whether a target is shared.
    fn share_the_target(self, effects: &mut [Value]) -> Option<()> {
        let is_open = |effect: &Value| {
            self.effect(effect).written("target").is_none()
                && self.target(self.effect(effect)) == Target::Opponent
        };
        let named = |effect: &Value| {
            self.effect(effect)
                .keyword("target")
                .filter(|target| !matches!(target, Target::Doer | Target::Opponent))
        };
        for at in 0..effects.len() {
            if !is_open(&effects[at]) || effects.iter().all(|effect| named(effect).is_none()) {
                continue;
            }
            effects[at..]
                .iter()
                .find_map(named)
                .filter(|target| *target == Target::All)?;
            *effects[at].slot("target") = Target::All.name().into();
        }
        Some(())
    }

    /// Writes an effect as a designer would have typed it.
    fn tidy(self, effect: &mut Value) {
        let target = self.target(self.effect(effect));
        let named = std::mem::replace(effect.slot("target"), "".into());
        if self.target(self.effect(effect)) != target || effect.get("var").is_some() {
            *effect.slot("target") = named;
        }
    }

    /// `it`, `that many` and `if that is fatal` need an effect before them that they can be about.
    fn refers_to_what_is_there(
        self,
        earlier: &[Value],
        effects: &[Value],
        meaning: &Meaning,
    ) -> bool {
        let is_there = |line: &str, before: &[Value]| {
            let mut ops = earlier
                .iter()
                .chain(before)
                .filter_map(|effect| op_of(self.effect(effect)))
                .map(|op| op.def());
            if line.contains("last.kills") || line.contains("last.damage") {
                ops.any(|op| op.yields_hp())
            } else if line.contains("[last")
                || line.contains("last.count")
                || line.contains("pile: last")
            {
                ops.any(|op| op.yields_cards())
            } else {
                !line.contains("[event")
                    && !line.contains("event.")
                    && (!line.contains("last.") || ops.next().is_some())
            }
        };
        meaning.condition.iter().all(|line| is_there(line, &[]))
            && meaning
                .effects
                .iter()
                .enumerate()
                .all(|(at, line)| is_there(line, &effects[..at]))
    }

    /// Designers also write X for a number that is yet to be decided.
    pub(super) fn has_its_x<'l>(self, mut lines: impl Iterator<Item = &'l String>) -> bool {
        let costs_x = is_a_card(self.row)
            && self
                .row
                .formula("cost")
                .is_some_and(|cost| cost.trim().eq_ignore_ascii_case("x"));
        costs_x || !lines.any(|line| mentions_x(line))
    }

    /// Each effect tests its condition anew. So where one could change the answer for the next, the
    /// answer is first kept in a counter, by the effect that is returned.
    fn put_under(self, condition: &str, effects: &mut [Value]) -> Option<Option<Value>> {
        let (_, earlier) = effects.split_last()?;
        let is_steady = !earlier
            .iter()
            .any(|effect| could_change(self.effect(effect), condition));
        let (keeper, test) = if is_steady {
            (None, condition.to_owned())
        } else {
            let keeper = format!("set_var {KEPT_ANSWER} (if({condition}, 1, 0)) lasts=turn");
            (Some(keeper), format!("var({KEPT_ANSWER}) > 0"))
        };
        let when = self
            .effect(&effects[0])
            .shape
            .field("when")?
            .notation?
            .parse(&test)
            .ok()?;
        for effect in effects {
            if effect.get("when").is_some() {
                return None;
            }
            *effect.slot("when") = when.clone();
        }
        match keeper {
            Some(line) => self.parse_one("effects", &line).map(Some),
            None => Some(None),
        }
    }
}

/// Whether `effect` may change what `condition` reads. An op that is not listed is taken to.
fn could_change(effect: Record, condition: &str) -> bool {
    let changed: &[&str] = match effect.text("op") {
        "damage" => &[
            ".hp",
            ".block",
            "count",
            "damage_dealt",
            "hp_lost",
            "enemy_died",
            "last.",
        ],
        "block" => &["block"],
        "heal" | "lose_hp" => &["hp", "healed", "last."],
        "draw" => &["card", "shuffle", "last.count"],
        "energy" => &["energy"],
        "gold" => &["gold"],
        "apply" => &[effect.text("status"), "debuffs", "status_", "group", "zone"],
        _ => return true,
    };
    condition.contains("last.amount") || changed.iter().any(|word| condition.contains(word))
}

/// A line has a minus before a number, but not before a formula.
fn negated_in_brackets(word: Piece) -> String {
    match word.strip_prefix('-') {
        Some(formula) if word.number().is_none() => format!("(0 - {})", formula.text),
        _ => word.text.into(),
    }
}

/// The numbers of the text that are the amount or the times of the effect in `line`.
pub(super) fn numbers_of(line: &str, meaning: &Meaning, effect: usize) -> Vec<NumberInText> {
    let number = |word: Piece| {
        let place: usize = word
            .text
            .trim_start_matches(['-', 'x'])
            .strip_prefix('#')?
            .strip_suffix('#')?
            .parse()
            .ok()?;
        let token = meaning.tokens.get(place)?;
        (token.number.as_ref()?.written != Written::Otherwise).then(|| NumberInText {
            span: token.span.clone(),
            effect,
            is_times: word.text.starts_with('x'),
        })
    };
    Piece::whole(line).words().filter_map(number).collect()
}

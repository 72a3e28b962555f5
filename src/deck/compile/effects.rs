//! Effects, selectors, hooks and modifiers.

use super::{Compiler, Job};
use crate::deck::reading::{op_of, target_given, word};
use crate::deck::statuses::Status;
use crate::engine::{
    Amount, AmountUse, Arguments, Behaviour, Effect, EffectField, Filter, Hook, HookTest, Keyword,
    LineId, Modifier, Name, Pick, Place, Reach, Selector, SelectorId, Shortcut, Target,
};
use crate::table::{REPEAT_LIMIT, Record};

impl<'a> Compiler<'a> {
    pub(super) fn effects(&mut self, owner: Record<'a>, list: &str) -> Vec<Effect> {
        let mut effects: Vec<Effect> = Vec::new();
        let mut marked = 0;
        for record in owner.records(list) {
            self.asks_about_earlier_effects = false;
            let effect = self.effect(record);
            if self.asks_about_earlier_effects {
                effects[marked..].iter_mut().for_each(Effect::remember);
                marked = effects.len();
            }
            effects.extend(effect.map(Effect::with_its_shortcut));
        }
        effects
    }

    fn effect(&mut self, effect: Record<'a>) -> Option<Effect> {
        let op = op_of(effect)?;
        let def = op.def();
        let mut arguments = Arguments {
            names_a_target: effect.written("target").is_some(),
            ..Arguments::default()
        };
        for field in def.fields {
            self.argument(effect, *field, &mut arguments)?;
        }
        let at_least_one = |amount| match amount {
            Amount::Fixed(count) => Amount::Fixed(count.clamp(1, REPEAT_LIMIT)),
            formula => formula,
        };
        let amount = self.amount(effect, "amount");
        let target = target_given(
            effect,
            def.has(EffectField::Status) && self.content[arguments.status].debuff,
        );
        let is_left_to_chance = def.has(EffectField::Pick)
            && !matches!(arguments.pick, Some(Pick::Choose | Pick::UpTo));
        self.content.uses.choices |= matches!(target, Target::Chosen | Target::ChosenAlly)
            || matches!(def.reach, Reach::Asks { .. }) && !is_left_to_chance;
        let amount = if def.amount == AmountUse::Copies {
            at_least_one(amount)
        } else {
            amount
        };
        let times = at_least_one(self.amount(effect, "times"));
        Some(Effect {
            op,
            arguments,
            amount,
            times,
            target,
            when: self.condition(effect, "when"),
            // `[last]` is to hold the cards of all its repeats.
            is_remembered: def.yields_cards() && times != Amount::Fixed(1),
            shortcut: Shortcut::None,
        })
    }

    /// `None` if it names something that is not there.
    fn argument(
        &mut self,
        effect: Record<'a>,
        field: EffectField,
        arguments: &mut Arguments,
    ) -> Option<()> {
        let name = field.name();
        match field {
            EffectField::Status => {
                let id = effect
                    .keyword(name)
                    .map_or(effect.text(name).trim(), |status: Status| status.name());
                arguments.status = self.status(id)?;
            }
            EffectField::Card => {
                arguments.card = self.card(self.lookup.find("cards", &effect.id(name))?)
            }
            EffectField::Enemy => {
                arguments.enemy = self.enemy(self.lookup.find("enemies", &effect.id(name))?)
            }
            EffectField::Cards => arguments.cards = self.selector(effect.inner(name)?)?,
            EffectField::Move | EffectField::Var | EffectField::Group | EffectField::Signal => {
                arguments.name = self.name(effect.text(name))
            }
            EffectField::Pile => arguments.pile = effect.keyword(name).unwrap_or_default(),
            EffectField::Lasts => arguments.lasts = effect.keyword(name).unwrap_or_default(),
            EffectField::Raw => arguments.raw = effect.flag(name),
            EffectField::Holds => arguments.holds = effect.flag(name),
            EffectField::Ahead => arguments.ahead = effect.flag(name),
            EffectField::Resource => arguments.resource = self.resource(&word(effect, name))?,
            EffectField::Zone => arguments.zone = self.zone(&effect.id(name))?,
            EffectField::Menu => arguments.menu = self.named_menu(&effect.id(name))?,
            EffectField::Relic | EffectField::Potion if !effect.sets(name) => {}
            EffectField::Relic => {
                arguments.relic = Some(self.relic(self.lookup.find("relics", &effect.id(name))?))
            }
            EffectField::Potion => {
                arguments.potion = Some(self.potion(self.lookup.find("potions", &effect.id(name))?))
            }
            EffectField::From if effect.sets(name) => {
                arguments.from = self.pool(&effect.id(name))?
            }
            EffectField::From if arguments.relic.is_some() || arguments.potion.is_some() => {}
            EffectField::From => arguments.from = self.usual_pool(),
            EffectField::Rarity => arguments.rarity = self.kind_in(effect, name),
            EffectField::Pick => arguments.pick = effect.keyword(name),
            EffectField::Among => arguments.among = effect.int(name) as u16,
            EffectField::Side => arguments.side = effect.keyword(name),
            EffectField::Event => arguments.event = effect.keyword(name),
            EffectField::Upgraded => arguments.upgraded = effect.flag(name),
        }
        Some(())
    }

    fn kind_in(&mut self, record: Record, field: &str) -> Option<Name> {
        record
            .written(field)
            .map(|_| self.name(&word(record, field)))
    }

    fn selector(&mut self, cards: Record<'a>) -> Option<SelectorId> {
        let filter = Filter {
            kind: self.kind_in(cards, "type"),
            rarity: self.kind_in(cards, "rarity"),
            tag: cards.written("tag").map(|_| self.name(cards.text("tag"))),
            key: cards.written("card").map(|_| self.name(&cards.id("card"))),
        };
        let place = cards.keyword("pile")?;
        let from = cards
            .sets("from")
            .then(|| cards.id("from"))
            .filter(|_| place == Place::Pool);
        let selector = Selector {
            place: if from.is_some() {
                place
            } else {
                self.place(place)
            },
            from: match from {
                Some(id) => Some(self.pool(&id)?),
                None => None,
            },
            depth: cards.int("depth") as usize,
            filter,
            when: self.condition(cards, "when"),
            among: cards.int("among") as usize,
            pick: cards.keyword("pick")?,
            count: self.amount(cards, "count"),
        };
        self.content.uses.choices |= matches!(selector.pick, Pick::Choose | Pick::UpTo);
        self.content.selectors.push(selector);
        Some(SelectorId(self.content.selectors.len() as u32 - 1))
    }

    /// Sees to it that the fight will have what it takes to look there.
    pub(super) fn place(&mut self, place: Place) -> Place {
        self.content.uses.last_cards |= place == Place::Last;
        self.content.uses.card_history |= matches!(place, Place::Previous | Place::Owned);
        if place == Place::Pool && !std::mem::replace(&mut self.wants_offered_cards, true) {
            self.unfinished.push(Job::OfferedCards);
        }
        place
    }

    pub(super) fn hooks(&mut self, owner: Record<'a>) -> Vec<Hook> {
        let hook = |hook: Record<'a>| {
            let on = hook.keyword("on")?;
            let when = self.condition(hook, "when");
            Some(Hook {
                on,
                scope: hook
                    .shape
                    .field("scope")
                    .and_then(|_| hook.keyword("scope")),
                when,
                test: when.map_or(HookTest::NONE, |id| {
                    HookTest::new(LineId::Condition(id), &self.content[id].parsed)
                }),
                effects: self.effects(hook, "do"),
            })
        };
        owner.records("hooks").filter_map(hook).collect()
    }

    pub(super) fn behaviour(&mut self, owner: Record<'a>, first: Option<Hook>) -> Behaviour {
        let hooks = first.into_iter().chain(self.hooks(owner)).collect();
        let modifier = |modifier: Record<'a>| {
            Some(Modifier {
                of: modifier.keyword("of")?,
                how: modifier.keyword("how")?,
                amount: self.amount(modifier, "amount"),
                when: self.condition(modifier, "when"),
                effects: self.effects(modifier, "do"),
            })
        };
        Behaviour::new(
            hooks,
            owner.records("modifiers").filter_map(modifier).collect(),
        )
    }
}

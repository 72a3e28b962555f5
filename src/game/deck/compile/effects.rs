//! Effects, selectors, hooks and modifiers.

use super::{Compiler, Job};
use crate::game::Keyword;
use crate::game::deck::content::{
    Amount, Behaviour, CardOp, Does, Effect, Filter, Hook, Modifier, Selector, SelectorId, Shortcut,
    VarChange,
};
use crate::game::deck::statuses::Status;
use crate::game::deck::vocabulary::{
    CardType, How, Lasts, Moment, Op, Pick, Pile, Place, Quantity, Rarity, Scope, Target,
};
use crate::table::{REPEAT_LIMIT, Record};

impl<'a> Compiler<'a> {
    pub(super) fn effects(&mut self, owner: Record<'a>, list: &str) -> Vec<Effect> {
        let mut effects: Vec<_> = owner.records(list).filter_map(|effect| self.effect(effect)).collect();
        let is_plain = |effect: &Effect| {
            effect.when.is_none()
                && effect.times.fixed().is_some()
                && !matches!((effect.amount, effect.does), (Amount::Formula(_), _) | (_, Does::ToCards(..)))
        };
        if effects.iter().all(is_plain) {
            effects.iter_mut().for_each(|effect| *effect = effect.made_plain());
        }
        effects
    }

    fn effect(&mut self, effect: Record<'a>) -> Option<Effect> {
        let op = Op::read(effect, "op")?;
        let does = self.does(op, effect)?;
        let at_least_one = |amount| {
            if let Amount::Fixed(count) = amount {
                Amount::Fixed(count.clamp(1, REPEAT_LIMIT))
            } else {
                amount
            }
        };
        let amount = self.amount(effect, "amount");
        Some(Effect {
            does,
            amount: if matches!(op, Op::AddCard | Op::CopyCards) { at_least_one(amount) } else { amount },
            times: at_least_one(self.amount(effect, "times")),
            target: aimed(effect, matches!(does, Does::Apply(status) if self.content[status].debuff)),
            when: self.condition(effect, "when"),
            plain: false,
            shortcut: Shortcut::None,
        })
    }

    fn does(&mut self, op: Op, effect: Record<'a>) -> Option<Does> {
        let pile = Pile::read(effect, "pile").unwrap_or(Pile::Discard);
        let (lasts, upgraded) =
            (Lasts::read(effect, "lasts").unwrap_or(Lasts::Fight), effect.flag("upgraded"));
        let mut to_cards = |what| Some(Does::ToCards(self.selector(effect.inner("cards")?)?, what));
        Some(match op {
            Op::MoveCards => to_cards(CardOp::Move(pile))?,
            Op::CopyCards => to_cards(CardOp::Copy { pile, upgraded })?,
            Op::Upgrade => to_cards(CardOp::Upgrade(lasts))?,
            Op::SetCost => to_cards(CardOp::SetCost(lasts))?,
            Op::Play => to_cards(CardOp::Play)?,
            Op::Repeat => to_cards(CardOp::Repeat)?,
            Op::Retain => to_cards(CardOp::Retain).inspect(|_| self.content.uses.lingering = true)?,
            Op::Damage if effect.flag("raw") => Does::RawDamage,
            Op::Damage => Does::Hit,
            Op::Block if effect.flag("raw") => Does::RawBlock,
            Op::Block => Does::Block,
            Op::Apply => Does::Apply(self.status(
                Status::read(effect, "status").map_or(effect.text("status").trim(), |status| status.name()),
            )?),
            Op::Draw => Does::Draw,
            Op::Energy => Does::Energy,
            Op::Heal => Does::Heal,
            Op::LoseHp => Does::LoseHp,
            Op::Gold => Does::Gold,
            Op::MaxHp => Does::MaxHp,
            Op::AddCard => {
                let card = self.card(self.survey.find("cards", &effect.id("card"))?);
                Does::AddCard(self.upgrade_of(card).filter(|_| upgraded).unwrap_or(card), pile)
            }
            Op::SetVar | Op::AddVar => Does::Var(VarChange {
                var: self.name(effect.text("var")),
                adds: op == Op::AddVar,
                lasts,
                own: effect.written("target").is_none(),
            }),
            Op::Summon => Does::Summon(self.enemy(self.survey.find("enemies", &effect.id("enemy"))?)),
            Op::Flee => Does::Flee,
            Op::SetMove => Does::SetMove(self.name(effect.text("move"))),
        })
    }

    fn selector(&mut self, cards: Record<'a>) -> Option<SelectorId> {
        let filter = Filter {
            kind: CardType::read(cards, "type"),
            rarity: Rarity::read(cards, "rarity"),
            tag: cards.written("tag").map(|_| self.name(cards.text("tag"))),
            family: cards.written("card").map(|_| self.name(&cards.id("card"))),
        };
        let selector = Selector {
            place: self.place(Place::read(cards, "pile")?),
            filter,
            when: self.condition(cards, "when"),
            among: cards.int("among") as usize,
            pick: Pick::read(cards, "pick")?,
            count: self.amount(cards, "count"),
        };
        self.content.uses.choices |= matches!(selector.pick, Pick::Choose | Pick::UpTo);
        self.content.selectors.push(selector);
        Some(SelectorId(self.content.selectors.len() as u32 - 1))
    }

    /// Sees to it that the fight will have what it takes to look there.
    pub(super) fn place(&mut self, place: Place) -> Place {
        self.content.uses.last_cards |= place == Place::Last;
        if place == Place::Pool && !std::mem::replace(&mut self.wants_pool, true) {
            self.unfinished.push(Job::Pool);
        }
        place
    }

    pub(super) fn hooks(&mut self, owner: Record<'a>) -> Vec<Hook> {
        let hook = |hook: Record<'a>| {
            let scope = hook.shape.field("scope").and_then(|_| Scope::read(hook, "scope"));
            Some(Hook {
                on: Moment::read(hook, "on")?,
                scope,
                when: self.condition(hook, "when"),
                effects: self.effects(hook, "do"),
            })
        };
        owner.records("hooks").filter_map(hook).collect()
    }

    pub(super) fn behaviour(&mut self, owner: Record<'a>, first: Option<Hook>) -> Behaviour {
        let hooks = first.into_iter().chain(self.hooks(owner)).collect();
        let modifier = |modifier: Record<'a>| {
            Some(Modifier {
                of: Quantity::read(modifier, "of")?,
                how: How::read(modifier, "how")?,
                amount: self.amount(modifier, "amount"),
                when: self.condition(modifier, "when"),
                effects: self.effects(modifier, "do"),
            })
        };
        Behaviour::new(hooks, owner.records("modifiers").filter_map(modifier).collect())
    }
}

fn aimed(effect: Record, is_debuff: bool) -> Target {
    let natural = match Op::read(effect, "op") {
        Some(op) if !op.has_target() => return Target::Doer,
        Some(Op::Damage) => Target::Opponent,
        Some(Op::Apply) if is_debuff => Target::Opponent,
        _ => Target::Doer,
    };
    Target::read(effect, "target").unwrap_or(natural)
}

/// Whom an effect reaches, as far as its own row can tell: a status that is not built in counts as no debuff.
pub fn target_of(effect: Record) -> Target {
    aimed(effect, Status::read(effect, "status").is_some_and(Status::is_debuff))
}

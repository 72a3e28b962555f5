//! What is compared of an effect.

use smol_str::SmolStr;

use crate::deck::reading::op_of;
use crate::deck::rules_text::reading::Reader;
use crate::deck::statuses::Status;
use crate::engine::{AmountUse, Keyword, Op, Target};
use crate::table::Record;

/// An effect, as far as text tells of it.
#[derive(Clone)]
pub struct Fact<'a> {
    pub effect: Record<'a>,
    pub op: &'static Op,
    /// The status, card, resource or enemy that it names, with the pile that it fills.
    pub subject: [SmolStr; 2],
    pub target: Target,
    /// These are `None` for a formula.
    pub amount: Option<i64>,
    pub times: Option<i64>,
    /// Its place among the row's effects, unless it belongs to a hook.
    pub place: Option<usize>,
}

impl Fact<'_> {
    pub fn is_like(&self, other: &Self) -> bool {
        self.op.name == other.op.name && self.subject == other.subject
    }

    pub fn is_the_same_hit(&self, other: &Self) -> bool {
        self.is_like(other) && self.target == other.target && self.amount == other.amount
    }

    /// Whether it could only be what it looks like, and is no part of some larger mechanism.
    pub fn is_plain(&self) -> bool {
        let is_own_status = self.op.name == "apply" && Status::named(&self.subject[0]).is_none();
        self.op.in_jengine
            && self.place.is_some()
            && self.amount.is_some()
            && self.times.is_some()
            && !self.effect.sets("when")
            && !is_own_status
    }
}

pub fn fact<'a>(
    reader: Reader<'a>,
    effect: Record<'a>,
    place: Option<usize>,
    is_aimed: bool,
) -> Option<Fact<'a>> {
    let op = op_of(effect)?.def();
    let named = ["status", "card", "resource", "enemy"]
        .into_iter()
        .filter(|name| op.fields.iter().any(|field| field.name() == *name));
    let pile = Some(effect.text("pile"))
        .filter(|pile| *pile != "discard")
        .unwrap_or_default();
    let target = match reader.target(effect) {
        Target::Player => Target::Doer,
        Target::Opponent | Target::Attacker | Target::All if place.is_none() => Target::All,
        Target::Opponent if !is_aimed => Target::All,
        target => target,
    };
    let number = |field| effect.get(field).to_int();
    Some(Fact {
        effect,
        op,
        subject: [
            named
                .map(|name| effect.id(name).to_lowercase())
                .collect::<String>()
                .into(),
            pile.into(),
        ],
        target,
        amount: number("amount").map(|amount| {
            if op.amount == AmountUse::Copies {
                amount.max(1)
            } else {
                amount
            }
        }),
        times: number("times").map(|times| times.max(1)),
        place,
    })
}

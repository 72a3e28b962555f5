//! One battle in progress.

mod actions;
mod aim;
mod legality;
mod morale;
mod places;
mod round;

pub use aim::{Aim, Roll};
use morale::MoraleTests;
use places::Places;

use super::action::{Action, CardAction, Ending, Event, Pass};
use super::content::{Changes, Content, LineupId, SpellId, Unit, UnitId};
use super::dice::{DiceRoller, Occasion};
use crate::engine::{GameResult, InlineVec, Outcome, Refusal, Seed, Sink};
use crate::game::Side;

/// A card's place in the battle's lists, the party's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub struct CardId(pub u8);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Card {
    pub unit: UnitId,
    pub side: Side,
    /// How many of its members live.
    pub alive: u8,

    pub acted: bool,
    pub defending: bool,
    /// The sum of its conditions.
    pub changes: Changes,
    /// Where its members start among the battle's. The living come first, and damage falls on the
    /// last of those.
    first_member: u16,
    /// A bit for each of its unit's spells.
    spent: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Member {
    pub hp: i32,
    pub max_hp: i32,
}

/// A spell's condition on a card.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LastingSpell {
    pub card: CardId,
    pub spell: SpellId,
    last_round: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Laying(Side, Lead),
    /// The row is whole. A battle never rests here, but a bot's picture of one does.
    Laid,
    Acting(Turn),
    /// The card at the place `asked` may defend against `card_action`.
    Asking {
        turn: Turn,
        card_action: CardAction,
        asked: usize,
    },
    Over(Ending),
}

/// By what right a side is laying.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lead {
    Surprise,
    Points,
    InTurn,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub pass: Pass,
    pub place: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Battle {
    pub lineup: LineupId,
    pub round: u32,
    pub distance: i32,
    /// This side was surprised when the battle opened.
    pub surprised: Option<Side>,
    /// What is left of this round's initiative points.
    pub points: [i32; 2],
    pub row: InlineVec<CardId, 16>,
    pub step: Step,
    pub charms: InlineVec<LastingSpell, 4>,
    cards: InlineVec<Card, 10>,
    members: InlineVec<Member, 24>,
    /// For each side: the places of its living cards, and the cards that it has yet to lay.
    standing: [Places; 2],
    hands: [Places; 2],
    morale_tests: [MoraleTests; 2],
    hp_lost: u64,
    cup: DiceRoller,
}

impl std::ops::Index<CardId> for Battle {
    type Output = Card;

    fn index(&self, id: CardId) -> &Card {
        &self.cards[usize::from(id.0)]
    }
}

impl std::ops::IndexMut<CardId> for Battle {
    fn index_mut(&mut self, id: CardId) -> &mut Card {
        &mut self.cards[usize::from(id.0)]
    }
}

impl Battle {
    /// `extra` units join the party.
    pub fn open(
        content: &Content,
        lineup: LineupId,
        extra: &[UnitId],
        cup: DiceRoller,
        events: &mut impl Sink<Event>,
    ) -> Self {
        let mut battle = Self {
            lineup,
            round: 0,
            distance: 0,
            surprised: None,
            points: [0; 2],
            row: InlineVec::default(),
            step: Step::Laid,
            charms: InlineVec::default(),
            cards: InlineVec::default(),
            members: InlineVec::default(),
            standing: Default::default(),
            hands: Default::default(),
            morale_tests: Default::default(),
            hp_lost: 0,
            cup,
        };
        battle.meet(content, events);
        let [party, foes] = &content[lineup].sides;
        // Those that join come last, so that the others keep their numbers and their dice.
        for (side, units) in [
            (Side::First, &party[..]),
            (Side::Second, foes),
            (Side::First, extra),
        ] {
            for unit in units.iter() {
                battle.enlist(&content[*unit], *unit, side);
            }
        }
        battle.begin_round(content, events);
        battle.proceed(content, events);
        battle
    }

    fn enlist(&mut self, unit: &Unit, id: UnitId, side: Side) {
        self.cup
            .shake_for(Occasion::HitPoints, self.cards.len() as u32);
        let first_member = self.members.len() as u16;
        self.cards.push(Card {
            unit: id,
            side,
            alive: unit.count,
            first_member,
            ..Card::default()
        });
        for _ in 0..unit.count {
            let hp = self.cup.roll(unit.hp);
            self.members.push(Member { hp, max_hp: hp });
        }
    }

    pub fn act(
        &mut self,
        content: &Content,
        action: &Action,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        self.check(content, action)?;
        self.take(content, action, events);
        Ok(())
    }

    /// `action` must be legal.
    pub fn take(&mut self, content: &Content, action: &Action, events: &mut impl Sink<Event>) {
        match (action, self.step) {
            (Action::Lay(card), _) => self.lay(content, Some(*card), events),
            (Action::Done, _) => self.lay(content, None, events),
            (Action::Use(card_action), Step::Acting(turn)) => {
                self.declare(content, turn, *card_action, events)
            }
            (Action::Wait, Step::Acting(turn)) => self.step = Step::Acting(turn.next()),
            (
                Action::Defend | Action::Decline,
                Step::Asking {
                    turn,
                    card_action,
                    asked,
                },
            ) => {
                if *action == Action::Defend {
                    self.defend(content, self.row[asked], events);
                }
                self.ask_beyond(content, turn, card_action, asked, events);
            }
            (Action::Fix(faces), _) => {
                events.emit(|| Event::DiceFixed);
                self.cup.fix(faces);
            }
            (Action::SetHp(card, hp), _) => self.set_hp(*card, *hp, events),
            _ => unreachable!("it was checked against the step"),
        }
        self.proceed(content, events);
    }

    pub fn result(&self) -> Option<GameResult> {
        let outcome = match self.step {
            Step::Over(Ending::Slain(Side::Second) | Ending::Fled(Side::Second)) => Outcome::Win,
            Step::Over(Ending::Stall) => Outcome::Stall,
            Step::Over(_) => Outcome::Loss,
            _ => return None,
        };
        Some(GameResult {
            outcome,
            hp_lost: self.hp_lost,
            turns: self.round,
        })
    }

    /// The card whose owner must decide for it.
    pub fn actor(&self) -> Option<CardId> {
        match self.step {
            Step::Acting(Turn { place, .. }) | Step::Asking { asked: place, .. } => {
                Some(self.row[place])
            }
            _ => None,
        }
    }

    pub fn side_to_act(&self) -> Side {
        match self.step {
            Step::Laying(side, _) => side,
            _ => self.actor().map_or(Side::First, |card| self[card].side),
        }
    }

    pub fn seed(&self) -> Seed {
        self.cup.seed()
    }

    /// The same position with other dice to come, for a bot to play on without learning the real
    /// ones.
    pub fn with_other_dice(&self, seed: Seed) -> Self {
        Self {
            cup: DiceRoller::new(seed),
            ..self.clone()
        }
    }

    pub fn cards(&self) -> impl Iterator<Item = CardId> + Clone + use<> {
        (0..self.cards.len() as u8).map(CardId)
    }

    pub fn living(&self, side: Side) -> impl Iterator<Item = CardId> + Clone {
        self.cards()
            .filter(move |card| self[*card].side == side && self[*card].alive > 0)
    }

    pub fn hand(&self, side: Side) -> impl Iterator<Item = CardId> + Clone + use<> {
        self.hands[side].iter().map(|card| CardId(card as u8))
    }

    pub fn place_of(&self, card: CardId) -> Option<usize> {
        self.row.iter().position(|laid| *laid == card)
    }

    /// The living. Damage falls on the last.
    pub fn members(&self, card: CardId) -> &[Member] {
        &self.members[usize::from(self[card].first_member)..][..self[card].alive.into()]
    }

    /// Returns the health of all the card's members together, the fallen among them.
    pub fn health(&self, content: &Content, card: CardId) -> Member {
        let all = &self.members[usize::from(self[card].first_member)..]
            [..content[self[card].unit].count.into()];
        Member {
            hp: all.iter().map(|member| member.hp).sum(),
            max_hp: all.iter().map(|member| member.max_hp).sum(),
        }
    }

    /// Once for each casting that is left.
    pub fn castings<'a>(
        &self,
        content: &'a Content,
        card: CardId,
    ) -> impl Iterator<Item = SpellId> + Clone + use<'a> {
        let Card { unit, spent, .. } = self[card];
        content[unit]
            .spells
            .iter()
            .zip(0..)
            .filter(move |(_, bit)| spent >> bit & 1 == 0)
            .map(|(spell, _)| *spell)
    }

    /// Whether it has this round's action still to take.
    pub fn is_ready(&self, card: CardId) -> bool {
        let Card {
            alive,
            acted,
            changes,
            side,
            ..
        } = self[card];
        alive > 0 && !acted && !changes.disables && self.caught_off_guard() != Some(side)
    }

    /// The side that may not act in this round.
    pub fn caught_off_guard(&self) -> Option<Side> {
        self.surprised.filter(|_| self.round == 1)
    }
}

impl Card {
    /// Whether it lives, but a condition such as sleep keeps it from acting.
    pub fn is_helpless(&self) -> bool {
        self.alive > 0 && self.changes.disables
    }

    /// How many of its members are neither dead nor helpless.
    fn able(&self) -> u8 {
        if self.is_helpless() { 0 } else { self.alive }
    }
}

impl Turn {
    fn next(self) -> Self {
        Self {
            place: self.place + 1,
            ..self
        }
    }
}

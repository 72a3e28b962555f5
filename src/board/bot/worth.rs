//! What pieces and positions are worth, in life points.

use crate::board::action::{Action, Ending};
use crate::board::content::{CardId, Content, DeckId, Resources, Stats};
use crate::board::duel::{Duel, Piece};
use crate::board::squares::Square;
use crate::board::vocabulary::{CardType, TriggerEvent};
use crate::engine::{Seed, Silent};
use crate::game::Side;

pub const VICTORY: f32 = 1000.0;
/// Of one energy or mana in hand.
pub const RESOURCE: f32 = 1.0;
/// For how many turns a yield counts.
const HORIZON: f32 = 6.0;

/// By card: what it does by itself, learnt by leaving it on an empty board.
pub struct Worth(Vec<Habit>);

#[derive(Clone, Copy, Default)]
pub struct Habit {
    /// Energy and mana a turn, less its upkeep.
    pub income: [f32; 2],
    /// All that it is worth beyond its numbers.
    pub gift: f32,
    /// It lies in wait, and so is better in a box.
    pub is_trap: bool,
}

/// The income and the lead in life that a few turns with `card` bring, for each.
fn spar(content: &Content, card: Option<CardId>) -> [f32; 3] {
    const TURNS: u32 = 3;
    const PLENTY: Resources = Resources {
        energy: 10_000_000,
        mana: 10_000_000,
    };
    let mut duel = Duel::start(content, [(DeckId(0), &[]); 2], Seed::FIXED, &mut Silent);
    if let Some(card) = card {
        _ = duel.put(content, card, Side::First, Square::at(4, 2), false);
    }
    duel.players[Side::First].resources = PLENTY;
    while duel.turn() <= TURNS && duel.ending.is_none() {
        duel.take(content, &Action::Next, &mut Silent);
    }
    let ([own, other], made) = (
        &duel.players,
        duel.pieces_of(Side::First)
            .filter(|(_, piece)| Some(piece.card) != card),
    );
    let lead = (own.life - other.life) as f32
        + made.map(|(_, piece)| body(&piece.stats)).sum::<f32>() / 2.0;
    [
        (own.resources.energy - PLENTY.energy) as f32,
        (own.resources.mana - PLENTY.mana) as f32,
        lead,
    ]
    .map(|total| total / TURNS as f32)
}

pub fn body(stats: &Stats) -> f32 {
    let mobility = if stats.unbounded {
        3.0
    } else {
        0.7 + 0.25 * (stats.movement + stats.attack_range).min(6) as f32
    };
    let evasion = if stats.unblockable {
        1.4
    } else {
        1.0 + 0.15 * stats.evaders.count_ones() as f32
    };
    let offence = stats.attack.min(30) as f32
        * if stats.can_attack() {
            mobility * evasion
        } else {
            0.3
        };
    // Defence is worth most to a piece that can choose its fights.
    let boldness = match (stats.can_attack(), stats.movement > 0 || stats.unbounded) {
        (true, true) => 0.9,
        (true, false) => 0.4,
        (false, _) => 0.2,
    };
    let stance = boldness + 0.2 * stats.defence_range.min(3) as f32;
    offence
        + stance
            * if stats.indestructible {
                20.0
            } else {
                stats.defence.min(15) as f32
            }
}

impl Worth {
    pub fn of(content: &Content) -> Self {
        let plain = spar(content, None);
        let habit = |id: CardId| {
            let card = &content[id];
            let is_idle = card.triggers.is_empty() && card.upkeep == Resources::default();
            let with = if is_idle {
                plain
            } else {
                spar(content, Some(id))
            };
            let [energy, mana, lead] = std::array::from_fn(|at| with[at] - plain[at]);
            let answers = |moments: &[TriggerEvent]| {
                card.triggers
                    .iter()
                    .any(|trigger| moments.contains(&trigger.on))
            };
            // What no sparring shows is taken to be worth about what it costs.
            let has_more = card.kind == CardType::Temple
                || card.triggers.iter().any(|trigger| {
                    !matches!(trigger.on, TriggerEvent::TurnStart | TriggerEvent::TurnEnd)
                });
            let unseen = if has_more {
                (2.5 * card.cost.total() as f32 - body(&card.stats)).max(3.0)
            } else {
                0.0
            };
            let upkeep = card.upkeep.total() as f32;
            Habit {
                income: [energy, mana],
                gift: HORIZON * (RESOURCE * (energy + mana + upkeep / 2.0) + 0.7 * lead) + unseen,
                is_trap: card.kind == CardType::Artifact
                    && answers(&[TriggerEvent::Placed, TriggerEvent::Attacked])
                    && !answers(&[TriggerEvent::TurnStart, TriggerEvent::Fired]),
            }
        };
        Self(
            content
                .card_ids()
                .map(habit)
                .chain([Habit::default(); 2])
                .collect(),
        )
    }

    pub fn habit(&self, card: CardId) -> &Habit {
        &self.0[card.0 as usize]
    }

    pub fn of_piece(&self, piece: &Piece) -> f32 {
        let habit = self.habit(piece.card);
        (body(&piece.stats) + habit.gift).max(1.0)
            * if !piece.boxed {
                1.0
            } else if habit.is_trap {
                1.2
            } else {
                0.7
            }
    }

    /// How far `side` is ahead.
    pub fn of_duel(&self, duel: &Duel, side: Side) -> f32 {
        let sign = |owner| if owner == side { 1.0 } else { -1.0 };
        if let Some(ending) = duel.ending {
            return if let Ending::Won(winner) = ending {
                VICTORY * sign(winner)
            } else {
                -VICTORY / 4.0
            };
        }
        let pieces = duel
            .everyone()
            .filter(|(id, _)| !id.is_seat())
            .map(|(_, piece)| sign(piece.side) * self.of_piece(piece));
        let borne = duel
            .attachments
            .iter()
            .filter(|borne| borne.is_on)
            .map(|borne| sign(duel[borne.bearer].side) * self.habit(borne.card).gift);
        let players = Side::BOTH.map(|each| {
            sign(each)
                * (duel.players[each].life as f32
                    + RESOURCE * duel.players[each].resources.total() as f32)
        });
        pieces.chain(borne).chain(players).sum()
    }
}

//! One decision of `greedy`.

use super::judge::Judge;
use super::shopping::Prospect;
use crate::board::action::{Action, Phase, Source};
use crate::board::duel::{Piece, PieceId};
use crate::board::squares::Squares;
use crate::board::vocabulary::{TriggerEvent, Watch};
use crate::game::best;

/// Less than this is not worth an action.
pub const TRIFLE: f32 = 0.01;

impl Judge<'_> {
    fn attacks_by_worth(&self) -> Vec<(Action, f32)> {
        let mut all = Vec::new();
        for (id, piece) in self.own() {
            self.attacks(id, |target, score| {
                all.push((
                    Action::Attack {
                        piece: piece.square,
                        target: self.duel[target].square,
                    },
                    score,
                ))
            });
        }
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        all
    }

    fn best_block(&self) -> Option<(Action, f32)> {
        let mut found = None;
        for (id, piece) in self.own() {
            self.blocks(id, |attack, score| {
                found = best(found.into_iter().chain([(
                    Action::Block {
                        piece: piece.square,
                        attacker: self.duel[attack.piece].square,
                    },
                    score,
                )]))
            });
        }
        found
    }

    /// Those that can still move, each with where it could be.
    pub fn movers(&self) -> impl Iterator<Item = (PieceId, &Piece, Squares)> {
        self.own().filter_map(|(id, piece)| {
            Some((
                id,
                piece,
                self.duel.destinations(id).ok()? | piece.square.extent(),
            ))
        })
    }

    /// A trap's lid is to open when the trap is attacked.
    pub fn wiring(&self) -> Option<Action> {
        let traps = self
            .own()
            .filter(|(_, piece)| piece.boxed && self.worth.habit(piece.card).is_trap);
        let (trigger, _) = traps
            .flat_map(|(id, _)| self.duel.wires_of(id))
            .find(|(_, wire)| wire.origin.is_none() && wire.on == TriggerEvent::Fired)?;
        Some(Action::Connect {
            trigger,
            on: TriggerEvent::Attacked,
            source: Source::Any(Watch::Itself),
        })
    }

    /// It buys first, and once it has set an attack it buys no more.
    pub fn purchase(&self) -> Option<Action> {
        let bought = || {
            best(
                self.purchases()
                    .into_iter()
                    .map(|each| (each.action, each.score)),
            )
            .filter(|(_, score)| *score > TRIFLE)
        };
        self.duel
            .attacks
            .is_empty()
            .then(|| self.merger().or_else(|| Some(self.placed(bought()?.0))))
            .flatten()
    }

    /// The next attack, block or move, in the phase for it.
    pub fn order(&self) -> Option<Action> {
        match self.duel.phase {
            Phase::Setup => worthwhile(self.attacks_by_worth().first().copied()),
            Phase::Defence => worthwhile(self.best_block()),
            Phase::Movement => {
                let threats = self.threats();
                self.movers().find_map(|(_, piece, among)| {
                    let to = self
                        .best_square(&piece.stats, self.worth.of_piece(piece), among, &threats)
                        .filter(|to| *to != piece.square)?;
                    Some(Action::Move {
                        piece: piece.square,
                        to,
                    })
                })
            }
            _ => None,
        }
    }

    /// What all its pieces and its seat can fire, switch or give away now.
    pub fn all_devices(&self) -> impl Iterator<Item = Prospect> {
        self.duel
            .everyone()
            .filter(|(_, piece)| piece.side == self.side)
            .flat_map(|(id, _)| self.devices(id))
    }

    pub fn greedy(&self) -> Action {
        let action = match self.duel.phase {
            Phase::Setup => self.purchase().or_else(|| self.order()),
            Phase::Defence | Phase::Movement => self.order(),
            Phase::Wiring => self.wiring(),
            _ => worthwhile(best(
                self.all_devices().map(|each| (each.action, each.score)),
            )),
        };
        action.unwrap_or(Action::Next)
    }
}

fn worthwhile(found: Option<(Action, f32)>) -> Option<Action> {
    found
        .filter(|(_, score)| *score > TRIFLE)
        .map(|(action, _)| action)
}

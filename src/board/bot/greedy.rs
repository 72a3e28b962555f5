//! One decision of `greedy`, and `search`'s second look at it.

use super::judge::Judge;
use crate::board::action::{Action, Phase, Source};
use crate::board::duel::{Duel, Piece, PieceId};
use crate::board::squares::Squares;
use crate::board::vocabulary::{TriggerEvent, Watch};
use crate::engine::Silent;
use crate::game::best;

/// Less than this is not worth an action.
pub const TRIFLE: f32 = 0.01;
/// How many attacks `search` plays out, beside making none.
const BREADTH: usize = 3;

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
    fn purchase(&self) -> Option<Action> {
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

    pub fn greedy(&self) -> Action {
        let worthwhile = |found: Option<(Action, f32)>| {
            found
                .filter(|(_, score)| *score > TRIFLE)
                .map(|(action, _)| action)
        };
        let action = match self.duel.phase {
            Phase::Setup => self
                .purchase()
                .or_else(|| worthwhile(self.attacks_by_worth().first().copied())),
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
            Phase::Wiring => self.wiring(),
            _ => {
                let holders = self
                    .duel
                    .everyone()
                    .filter(|(_, piece)| piece.side == self.side);
                worthwhile(best(
                    holders
                        .flat_map(|(id, _)| self.devices(id))
                        .map(|each| (each.action, each.score)),
                ))
            }
        };
        action.unwrap_or(Action::Next)
    }

    /// Plays each of the likeliest attacks, and the end of the phase, through to the end of the battle.
    pub fn search(&self) -> Action {
        let attacks = (self.duel.phase == Phase::Setup)
            .then(|| self.attacks_by_worth())
            .filter(|attacks| !attacks.is_empty());
        let Some(attacks) = attacks else {
            return self.greedy();
        };
        let tried = attacks
            .into_iter()
            .take(BREADTH)
            .map(|(action, _)| action)
            .chain([Action::Next]);
        let outcome = |action| {
            (
                action,
                self.worth
                    .of_duel(&self.through_the_battle(action), self.side),
            )
        };
        self.purchase()
            .or_else(|| best(tried.map(outcome)).map(|(action, _)| action))
            .unwrap_or(Action::Next)
    }

    fn through_the_battle(&self, first: Action) -> Duel {
        let mut duel = self.after(&first, |_| {});
        while duel.ending.is_none()
            && duel.ply == self.duel.ply
            && matches!(duel.phase, Phase::Setup | Phase::Defence)
        {
            let action = Judge {
                duel: &duel,
                side: duel.side_to_act(),
                ..*self
            }
            .greedy();
            duel.take(self.content, &action, &mut Silent);
        }
        duel
    }
}

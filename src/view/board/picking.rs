//! What has been picked up, and what a click on each square then does.

use super::Table;
use crate::board::action::{Action, Phase, Play, Source, TriggerOf};
use crate::board::content::CardId;
use crate::board::duel::PieceId;
use crate::board::squares::Square;
use crate::board::vocabulary::TriggerEvent;

#[derive(Clone, Copy, PartialEq)]
pub enum Pick {
    /// A card is picked, with the temple that it is called in.
    Card(CardId, Option<Square>),
    Piece(Square),
    Firing(TriggerOf),
    Pointing(TriggerOf),
    Watching(TriggerOf, TriggerEvent),
    Giving(Square, CardId),
}

impl Table<'_, '_> {
    /// The piece whose details are on show.
    pub(super) fn inspected(&self) -> Option<PieceId> {
        self.duel.piece_at(match self.screen.pick? {
            Pick::Card(..) => return None,
            Pick::Piece(piece) | Pick::Giving(piece, _) => piece,
            Pick::Firing(trigger) | Pick::Pointing(trigger) | Pick::Watching(trigger, _) => {
                trigger.piece
            }
        })
    }

    /// Whether or not it is legal.
    pub(super) fn action_at(&self, square: Square) -> Option<Action> {
        let at = Some(square);
        Some(
            match (
                self.screen.pick.filter(|_| self.is_deciding())?,
                self.duel.phase,
            ) {
                (Pick::Card(card, temple), _) => Action::Play(Play {
                    card,
                    temple,
                    at,
                    boxed: self.screen.boxing
                        && temple.is_none()
                        && self.content[card].kind.is_piece(),
                }),
                (Pick::Piece(piece), Phase::Setup) => Action::Attack {
                    piece,
                    target: square,
                },
                (Pick::Piece(piece), Phase::Defence) => Action::Block {
                    piece,
                    attacker: square,
                },
                (Pick::Piece(piece), Phase::Movement) => Action::Move { piece, to: square },
                (Pick::Piece(_), _) => return None,
                (Pick::Firing(trigger), _) => Action::Fire { trigger, at },
                (Pick::Pointing(trigger), _) => Action::Point { trigger, at },
                (Pick::Watching(trigger, on), _) => Action::Connect {
                    trigger,
                    on,
                    source: Source::Piece(square),
                },
                (Pick::Giving(piece, card), _) => Action::Give {
                    piece,
                    card,
                    to: square,
                },
            },
        )
    }

    /// An action that is not legal is tried too, so that the refusal says why.
    pub(super) fn click(&mut self, square: Square) {
        let occupant = self.duel.piece_at(square);
        let is_a_piece_picked = matches!(self.screen.pick, None | Some(Pick::Piece(_)));
        let is_own = |id: PieceId| self.duel[id].side == self.viewer;
        let is_at_an_enemy = self.duel.phase != Phase::Movement
            && self.inspected().is_some_and(is_own)
            && occupant.is_some_and(|id| !is_own(id));
        match self.action_at(square) {
            Some(action) if self.allows(&action) || !is_a_piece_picked || is_at_an_enemy => {
                self.act(action)
            }
            _ => {
                self.screen.pick = occupant
                    .map(|_| Pick::Piece(square))
                    .filter(|pick| self.screen.pick != Some(*pick))
            }
        }
    }

    /// Whether a piece of the viewer's has anything to do in this phase.
    pub(super) fn is_ready(&self, id: PieceId) -> bool {
        let duel = self.duel;
        let content = self.content;
        self.is_deciding()
            && duel[id].side == self.viewer
            && match duel.phase {
                Phase::Defence => {
                    duel.attacks
                        .iter()
                        .any(|attack| duel.check_block(id, *attack).is_ok())
                        && duel.blocks.iter().all(|block| block.piece != id)
                }
                Phase::Movement => duel.destinations(id).is_ok(),
                Phase::Wiring => duel.wires_of(id).any(|(_, wire)| wire.is_open(content)),
                Phase::Firing => duel.wires_of(id).any(|(_, wire)| {
                    duel.check_firing(content, wire).is_ok()
                        && duel
                            .wire_aims(content, wire)
                            .is_none_or(|aims| !aims.is_empty())
                }),
                _ => {
                    duel.targets(content, id)
                        .is_ok_and(|targets| !targets.is_empty())
                        && duel.attack_by(id).is_none()
                }
            }
    }

    pub(super) fn advice(&self) -> Option<String> {
        let words = match self.screen.pick? {
            Pick::Card(card, _) => {
                format!("Choose a square for {}.", self.content[card].label.name)
            }
            Pick::Piece(square) => {
                let id = self
                    .duel
                    .piece_at(square)
                    .filter(|id| self.duel[*id].side == self.viewer)?;
                let hindrance = match self.duel.phase {
                    Phase::Setup => self
                        .duel
                        .targets(self.content, id)
                        .map(|targets| {
                            targets
                                .is_empty()
                                .then_some("no enemy is in its attack range")
                        })
                        .unwrap_or_else(Some),
                    Phase::Movement => self.duel.destinations(id).err(),
                    _ => None,
                };
                crate::table::words::capitalised(hindrance?) + "."
            }
            Pick::Firing(_) | Pick::Pointing(_) => "Choose its target.".into(),
            Pick::Watching(..) => "Choose the piece that it is to watch.".into(),
            Pick::Giving(..) => "Choose a piece next to it.".into(),
        };
        Some(format!("{words} Esc lets go."))
    }
}

//! Every legal action.

use super::{Duel, PieceId};
use crate::board::action::{Action, Phase, Play, Source};
use crate::board::content::{CardId, Content};
use crate::board::squares::{Square, Squares};
use crate::board::vocabulary::{CardType, TriggerEvent, Watch};
use crate::engine::Keyword;

/// Each square, or just `None` where none is needed.
pub fn each_of(squares: Option<Squares>) -> impl Iterator<Item = Option<Square>> {
    squares
        .unwrap_or_default()
        .iter()
        .map(Some)
        .chain(squares.is_none().then_some(None))
}

impl Duel {
    /// The cards in hand, and then what can be called in each temple, whatever they cost.
    pub fn offers(&self, content: &Content) -> impl Iterator<Item = (CardId, Option<PieceId>)> {
        let temples = self
            .pieces_of(self.side())
            .filter_map(|(id, piece)| Some((id, content[piece.card].god?)));
        let calls = temples.flat_map(|(id, god)| {
            content[god]
                .offers
                .iter()
                .map(move |(card, _)| (*card, Some(id)))
        });
        let hand = self.players[self.side()]
            .hand
            .iter()
            .map(|holding| (holding.card, None));
        hand.chain(calls.filter(|(card, temple)| self.check_offer(content, *card, *temple).is_ok()))
    }

    pub(super) fn has_a_choice(&self, content: &Content) -> bool {
        let side = self.side_to_act();
        let mut wires = self
            .wires
            .iter()
            .filter(|wire| self.is_here(wire.holder) && self[wire.holder].side == side);
        match self.phase {
            Phase::Defence => self.attacks.iter().any(|attack| {
                self.pieces_of(side)
                    .any(|(id, _)| self.check_block(id, *attack).is_ok())
            }),
            Phase::Movement => self
                .pieces_of(side)
                .any(|(id, _)| self.destinations(id).is_ok()),
            Phase::Wiring => wires.any(|wire| wire.is_open(content)),
            Phase::Firing => {
                let is_equipped = |(id, _)| {
                    self.borne_by(id)
                        .any(|attachment| content[attachment.card].kind == CardType::Equipment)
                };
                wires.any(|wire| self.check_firing(content, wire).is_ok())
                    || self.pieces_of(side).any(is_equipped)
            }
            Phase::Harvest | Phase::Setup | Phase::Battle => true,
        }
    }

    /// Lists the legal actions, without the cheats.
    pub fn actions(&self, content: &Content) -> Vec<Action> {
        let mut actions = vec![Action::Next];
        if self.phase == Phase::Setup {
            for (card, temple) in self.offers(content).filter(|(card, _)| {
                self.players[self.side()]
                    .resources
                    .covers(content[*card].cost)
            }) {
                let play = |at| {
                    [false, true].map(|boxed| {
                        Action::Play(Play {
                            card,
                            temple: temple.map(|id| self[id].square),
                            at,
                            boxed,
                        })
                    })
                };
                actions.extend(each_of(self.landings(content, card)).flat_map(play));
            }
            actions.extend(content.god_ids().map(Action::Merge));
        }
        for (id, _) in self
            .everyone()
            .filter(|(_, piece)| piece.side == self.side_to_act())
        {
            self.conceivable_for(content, id, &mut actions);
        }
        actions.retain(|action| self.check(content, action).is_ok());
        actions
    }

    fn conceivable_for(&self, content: &Content, id: PieceId, actions: &mut Vec<Action>) {
        let piece = self[id].square;
        let everyone = || self.everyone().map(|(_, piece)| piece.square);
        actions.extend([Action::Dismiss(piece), Action::Hold(piece)]);
        actions.extend(
            self.targets(content, id)
                .unwrap_or_default()
                .iter()
                .map(|target| Action::Attack { piece, target }),
        );
        actions.extend(
            (0..self.attacks.len() as u32).map(|position| Action::Order { piece, position }),
        );
        actions.extend(self.attacks.iter().map(|attack| Action::Block {
            piece,
            attacker: self[attack.piece].square,
        }));
        actions.extend(
            self.destinations(id)
                .unwrap_or_default()
                .iter()
                .map(|to| Action::Move { piece, to }),
        );
        for card in self.borne_by(id).map(|attachment| attachment.card) {
            actions.extend(
                everyone()
                    .map(|to| Action::Give { piece, card, to })
                    .chain([Action::Switch { piece, card }]),
            );
        }
        for (trigger, wire) in self.wires_of(id) {
            let aims = self.wire_aims(content, wire);
            actions.extend(each_of(aims).map(|at| Action::Fire { trigger, at }));
            if self.check_rewiring(content, wire).is_ok() {
                let sources = Watch::ALL
                    .iter()
                    .map(|watch| Source::Any(*watch))
                    .chain(everyone().map(Source::Piece));
                actions.extend(sources.flat_map(|source| {
                    TriggerEvent::ALL.iter().map(move |on| Action::Connect {
                        trigger,
                        on: *on,
                        source,
                    })
                }));
                actions.extend(
                    each_of(aims)
                        .chain([None])
                        .map(|at| Action::Point { trigger, at }),
                );
            }
        }
    }
}

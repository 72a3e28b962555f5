//! Carrying out an action, and going through the seven phases.

use super::triggers::Occurrence;
use super::{Duel, DuelResolver, Pair, PieceId};
use crate::board::action::{Action, Cheat, Ending, Event, Origin, Phase, Play, Source};
use crate::board::content::{Content, GodId};
use crate::board::squares::Square;
use crate::board::vocabulary::TriggerEvent;
use crate::engine::{Refusal, Sink};

/// A turn with more actions than this is taken to be endless.
const ACTION_LIMIT: u32 = 1000;

impl Duel {
    pub fn act(
        &mut self,
        content: &Content,
        action: &Action,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        self.check(content, action)
            .map_err(|reason| Refusal(reason.into()))?;
        self.take(content, action, events);
        Ok(())
    }

    /// `action` must be legal.
    pub fn take(&mut self, content: &Content, action: &Action, events: &mut impl Sink<Event>) {
        self.actions_this_turn += 1;
        let mut engine = self.engine(content, events);
        engine.take(*action);
        engine.look_at_life();
        if engine.duel.actions_this_turn > ACTION_LIMIT {
            engine.end(Ending::EndlessTurn);
        }
        self.sweep();
    }
}

impl<S: Sink<Event>> DuelResolver<'_, S> {
    fn on(&self, square: Square) -> PieceId {
        self.duel
            .piece_at(square)
            .expect("it was checked to be there")
    }

    fn take(&mut self, action: Action) {
        let wire_at =
            |duel: &Duel, trigger| duel.wire_at(trigger).expect("it was checked to be there");
        match action {
            Action::Play(play) => self.play(play),
            Action::Merge(god) => self.merge(god),
            Action::Dismiss(piece) => self.take_away(self.on(piece)),
            Action::Attack { piece, target } => {
                let attack = Pair {
                    piece: self.on(piece),
                    against: self.on(target),
                };
                match self
                    .duel
                    .attacks
                    .iter_mut()
                    .find(|known| known.piece == attack.piece)
                {
                    Some(known) => *known = attack,
                    None => self.duel.attacks.push(attack),
                }
            }
            Action::Order { piece, position } => {
                let attack = self
                    .duel
                    .attack_by(self.on(piece))
                    .expect("it was checked to be there");
                self.duel.attacks.retain(|other| *other != attack);
                self.duel.attacks.insert(position as usize, attack);
            }
            Action::Block { piece, attacker } => {
                let block = Pair {
                    piece: self.on(piece),
                    against: self.on(attacker),
                };
                self.duel.blocks.retain(|other| other.piece != block.piece);
                self.duel.blocks.push(block);
            }
            Action::Hold(piece) => {
                let piece = self.on(piece);
                for pairs in [&mut self.duel.attacks, &mut self.duel.blocks] {
                    pairs.retain(|pair| pair.piece != piece);
                }
            }
            Action::Move { piece: from, to } => {
                let id = self.on(from);
                self.duel.shift(id, to);
                self.duel[id].has_moved = true;
                self.emit(|duel, content| Event::Moved {
                    piece: duel.seen(content, id),
                    from,
                });
                self.raise(Occurrence::to(id, TriggerEvent::Moved));
            }
            Action::Connect {
                trigger,
                on,
                source,
            } => {
                let source = match source {
                    Source::Any(watch) => Source::Any(watch),
                    Source::Piece(square) => Source::Piece(self.on(square)),
                };
                self.rewire(wire_at(self.duel, trigger), |wire| {
                    wire.on = on;
                    wire.source = source;
                });
            }
            Action::Point { trigger, at } => {
                let target = at.map(|square| self.on(square));
                self.rewire(wire_at(self.duel, trigger), |wire| wire.target = target);
            }
            Action::Fire { trigger, at } => self.set_off(
                wire_at(self.duel, trigger),
                at,
                Occurrence::to(self.on(trigger.piece), TriggerEvent::Fired),
            ),
            Action::Switch { piece, card } => self.switch(self.on(piece), card),
            Action::Give { piece, card, to } => self.give(self.on(piece), card, self.on(to)),
            Action::Next => self.next_phase(),
            Action::Cheat(cheat) => self.cheat(cheat),
        }
    }

    fn rewire(&mut self, at: usize, change: impl FnOnce(&mut super::TriggerLink)) {
        change(&mut self.duel.wires[at]);
        self.emit(|duel, content| Event::Connected {
            piece: duel.seen(content, duel.wires[at].holder),
        });
    }

    fn play(&mut self, play: Play) {
        let side = self.duel.side();
        let temple = play.temple.map(|square| self.on(square));
        let price = self.duel.price(self.content, play.card, play.boxed);
        self.duel.players[side].resources.gain(price, -1);
        let (origin, god) = match temple {
            Some(temple) => {
                self.duel[temple].has_served = true;
                (
                    Origin::Temple,
                    self.duel.giver(self.content, temple, play.card),
                )
            }
            None => {
                self.duel.players[side].give_up(play.card);
                (Origin::Hand, None)
            }
        };
        match play.at.filter(|_| self.content[play.card].kind.is_piece()) {
            Some(square) => self.place(play.card, side, square, play.boxed, origin, god),
            None => self.cast(
                play.card,
                temple.unwrap_or(PieceId::seat(side)),
                play.at,
                origin,
            ),
        }
    }

    /// The new temple stands where the first of the old ones did.
    fn merge(&mut self, god: GodId) {
        let (card, temples) = self
            .duel
            .merger(self.content, god)
            .expect("it was checked to be possible");
        for temple in temples.iter() {
            self.take_away(*temple);
        }
        self.place(
            card,
            self.duel.side(),
            self.duel[temples[0]].square,
            false,
            Origin::Temple,
            None,
        );
    }

    fn cheat(&mut self, cheat: Cheat) {
        let side = self.duel.side_to_act();
        self.events.emit(|| Event::Cheat(side, cheat));
        match cheat {
            Cheat::AddCard(card) => self.duel.players[side].add(card),
            Cheat::Resources(resources) => self.duel.players[side].resources = resources,
            Cheat::Life(side, life) => self.duel.players[side].life = life,
        }
    }

    /// A phase in which there is nothing to decide is passed over.
    fn next_phase(&mut self) {
        while !self.is_over() {
            self.duel.phase = match self.duel.phase {
                Phase::Harvest => Phase::Setup,
                Phase::Setup => Phase::Defence,
                Phase::Defence => Phase::Battle,
                Phase::Battle => Phase::Movement,
                Phase::Movement => Phase::Wiring,
                Phase::Wiring => Phase::Firing,
                Phase::Firing => return self.end_turn(),
            };
            if self.duel.phase == Phase::Battle {
                self.battle();
            } else if self.duel.has_a_choice(self.content) {
                return;
            }
        }
    }

    fn end_turn(&mut self) {
        self.raise(Occurrence::to(
            PieceId::seat(self.duel.side()),
            TriggerEvent::TurnEnd,
        ));
        self.look_at_life();
        if self.duel.ply + 1 >= 2 * self.content.rules.turn_limit {
            self.end(Ending::TurnLimit);
        }
        if !self.is_over() {
            self.duel.ply += 1;
            self.duel.actions_this_turn = 0;
            self.harvest();
        }
    }

    pub(super) fn harvest(&mut self) {
        let side = self.duel.side();
        let ply = self.duel.ply;
        self.emit(|duel, _| Event::Turn {
            turn: duel.turn(),
            side,
        });
        self.duel.refresh();
        self.detach(|attachment| attachment.until.is_some_and(|until| until <= ply));
        self.gain(side, self.content.rules.income, self.content.seat_card());
        self.raise(Occurrence::to(PieceId::seat(side), TriggerEvent::TurnStart));
        for id in (0..self.duel.pieces.len() as u32).map(PieceId) {
            let piece = self.duel[id];
            if self.duel.is_here(id) && piece.side == side && !piece.boxed {
                let upkeep = self.content[piece.card].upkeep;
                let resources = &mut self.duel.players[side].resources;
                if !resources.covers(upkeep) {
                    self.take_away(id);
                } else if upkeep.total() > 0 {
                    resources.gain(upkeep, -1);
                    self.emit(|duel, content| Event::Upkeep {
                        piece: duel.seen(content, id),
                        cost: upkeep,
                    });
                }
            }
        }
        self.duel.phase = Phase::Setup;
    }
}

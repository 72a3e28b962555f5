//! Pieces and what they bear: how they come, change and go.

use super::triggers::Occurrence;
use super::{Duel, DuelResolver};
use crate::board::action::{Event, Origin, Seen};
use crate::board::content::{CardId, Content, GodId, Stats};
use crate::board::squares::{Square, Squares};
use crate::board::vocabulary::{Rank, TriggerEvent};
use crate::engine::Sink;
use crate::game::Side;

/// One is given to another piece only in a later action than the one that freed it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PieceId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Piece {
    pub card: CardId,
    pub side: Side,
    pub square: Square,
    /// These include the effects of all that it bears.
    pub stats: Stats,
    pub boxed: bool,
    pub has_moved: bool,
    /// A temple answers one call a turn.
    pub has_served: bool,
    /// What its box leaks beyond the global factor.
    pub leak: i32,
    pub count: i32,
    /// Whose avatar it is.
    pub god: Option<GodId>,
    /// The ply in which it was placed or opened.
    built: u32,
    presence: Presence,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Presence {
    #[default]
    Free,
    Here,
    JustGone,
}

/// A powerup or equipment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attachment {
    pub bearer: PieceId,
    pub card: CardId,
    pub is_on: bool,
    /// Equipment is switched once a turn, and given once.
    pub was_switched: bool,
    pub was_given: bool,
    /// The ply at whose start it is gone.
    pub until: Option<u32>,
    /// Serial numbers count from 1.
    pub(super) serial: u32,
}

impl PieceId {
    pub fn seat(side: Side) -> Self {
        Self(side as u32)
    }

    pub fn is_seat(self) -> bool {
        self.0 < 2
    }
}

impl std::ops::Index<PieceId> for Duel {
    type Output = Piece;

    fn index(&self, id: PieceId) -> &Piece {
        &self.pieces[id.0 as usize]
    }
}

impl std::ops::IndexMut<PieceId> for Duel {
    fn index_mut(&mut self, id: PieceId) -> &mut Piece {
        &mut self.pieces[id.0 as usize]
    }
}

impl Duel {
    /// Lists every piece, the seats included.
    pub fn everyone(&self) -> impl Iterator<Item = (PieceId, &Piece)> + Clone {
        (0..)
            .map(PieceId)
            .zip(self.pieces.iter())
            .filter(|(_, piece)| piece.presence == Presence::Here)
    }

    /// Lists a side's pieces, without its seat.
    pub fn pieces_of(&self, side: Side) -> impl Iterator<Item = (PieceId, &Piece)> + Clone {
        self.everyone()
            .filter(move |(id, piece)| piece.side == side && !id.is_seat())
    }

    pub fn is_here(&self, id: PieceId) -> bool {
        self.pieces
            .get(id.0 as usize)
            .is_some_and(|piece| piece.presence == Presence::Here)
    }

    pub fn piece_at(&self, square: Square) -> Option<PieceId> {
        self.everyone()
            .find(|(_, piece)| piece.square == square.whole())
            .map(|(id, _)| id)
    }

    pub fn held_by(&self, side: Side) -> Squares {
        self.occupied[side]
    }

    pub fn empty(&self) -> Squares {
        Squares::ALL - self.occupied[0] - self.occupied[1]
    }

    /// The turns of its own that have begun since it was built.
    pub fn age(&self, id: PieceId) -> u32 {
        let turns_by = |ply: u32| (ply + 2 - self[id].side as u32) / 2;
        turns_by(self.ply) - turns_by(self[id].built)
    }

    pub fn borne_by(&self, id: PieceId) -> impl Iterator<Item = &Attachment> + Clone {
        self.attachments
            .iter()
            .filter(move |attachment| attachment.bearer == id)
    }

    pub fn seen(&self, content: &Content, id: PieceId) -> Seen {
        let Piece {
            card,
            side,
            square,
            boxed,
            ..
        } = self[id];
        Seen {
            card: if boxed { content.box_card() } else { card },
            side,
            square,
        }
    }

    /// Nothing answers its coming.
    pub fn put(
        &mut self,
        content: &Content,
        card: CardId,
        side: Side,
        square: Square,
        boxed: bool,
    ) -> PieceId {
        let piece = Piece {
            card,
            side,
            square,
            boxed,
            stats: content[card].stats,
            built: self.ply,
            presence: Presence::Here,
            ..Piece::default()
        };
        let at = self
            .pieces
            .iter()
            .position(|piece| piece.presence == Presence::Free)
            .unwrap_or_else(|| {
                self.pieces.push(piece);
                self.pieces.len() - 1
            });
        let id = PieceId(at as u32);
        self[id] = piece;
        self.occupied[side] = self.occupied[side] | square.extent();
        self.wire_up(content, id, card, 0);
        if boxed {
            self.wire_a_lid(id);
        }
        id
    }

    pub(super) fn shift(&mut self, id: PieceId, to: Square) {
        let Piece { side, square, .. } = self[id];
        self[id].square = to;
        self.occupied[side] = (self.occupied[side] - square.extent()) | to.extent();
    }

    pub(super) fn sum_stats(&mut self, content: &Content, id: PieceId) {
        let active = self.borne_by(id).filter(|attachment| attachment.is_on);
        self[id].stats = active
            .fold(content[self[id].card].stats, |stats, attachment| {
                stats.with(&content[attachment.card].stats)
            })
            .within_bounds();
    }

    fn take_off(&mut self, content: &Content, at: usize) {
        let Attachment { bearer, serial, .. } = self.attachments.remove(at);
        self.wires.retain(|wire| wire.attachment != serial);
        self.sum_stats(content, bearer);
    }

    /// Once an action is over, nothing speaks of those that it removed.
    pub(super) fn sweep(&mut self) {
        while let Some(at) = self
            .pieces
            .iter()
            .position(|piece| piece.presence == Presence::JustGone)
        {
            let id = PieceId(at as u32);
            self[id] = Piece::default();
            self.attachments
                .retain(|attachment| attachment.bearer != id);
            self.attacks
                .retain(|attack| attack.piece != id && attack.against != id);
            self.unwire(id);
        }
    }

    pub(super) fn refresh(&mut self) {
        for piece in self.pieces.iter_mut() {
            piece.has_moved = false;
            piece.has_served = false;
        }
        for attachment in self.attachments.iter_mut() {
            attachment.was_switched = false;
            attachment.was_given = false;
        }
        for wire in self.wires.iter_mut() {
            wire.uses = 0;
        }
    }
}

impl<S: Sink<Event>> DuelResolver<'_, S> {
    pub(super) fn place(
        &mut self,
        card: CardId,
        side: Side,
        square: Square,
        boxed: bool,
        origin: Origin,
        god: Option<GodId>,
    ) {
        let id = self.duel.put(self.content, card, side, square, boxed);
        self.duel[id].god = god;
        self.emit(|duel, content| Event::Placed {
            piece: duel.seen(content, id),
            origin,
        });
        if !boxed {
            self.raise(Occurrence::to(id, TriggerEvent::Placed));
        }
    }

    fn lift(&mut self, id: PieceId) {
        let Piece { side, square, .. } = self.duel[id];
        self.duel[id].presence = Presence::JustGone;
        self.duel.occupied[side] = self.duel.occupied[side] - square.extent();
    }

    /// It is not destroyed, and nothing answers its going.
    pub(super) fn take_away(&mut self, id: PieceId) {
        if self.duel.is_here(id) && !id.is_seat() {
            self.emit(|duel, content| Event::Left {
                piece: duel.seen(content, id),
            });
            self.lift(id);
        }
    }

    /// Each with its destroyer. All are gone before anything answers.
    pub(super) fn destroy(&mut self, doomed: &[(PieceId, PieceId)]) {
        let can_die = |(id, _): &&(PieceId, PieceId)| {
            self.duel.is_here(*id) && !id.is_seat() && !self.duel[*id].stats.indestructible
        };
        let doomed: smallvec::SmallVec<[_; 2]> = doomed.iter().filter(can_die).copied().collect();
        for (id, _) in &doomed {
            let Piece {
                card,
                side,
                square,
                god,
                ..
            } = self.duel[*id];
            self.events.emit(|| Event::Destroyed {
                piece: Seen { card, side, square },
            });
            if let Some(god) = god.filter(|god| self.content[*god].rank == Rank::Half) {
                self.duel.fallen.push(god);
            }
            self.lift(*id);
        }
        for (id, by) in doomed {
            self.raise(Occurrence::to(id, TriggerEvent::Destroyed).by(by));
            self.raise(Occurrence::to(by, TriggerEvent::Destroys).by(id));
        }
    }

    pub(super) fn close_box(&mut self, id: PieceId) {
        if !id.is_seat() && !self.duel[id].boxed {
            self.emit(|duel, content| Event::Boxed {
                piece: duel.seen(content, id),
            });
            self.duel[id].boxed = true;
            self.duel.attacks.retain(|attack| attack.piece != id);
            self.duel.wire_a_lid(id);
        }
    }

    /// It counts as built anew.
    pub(super) fn open_box(&mut self, id: PieceId, other: Option<PieceId>) {
        if std::mem::take(&mut self.duel[id].boxed) {
            self.duel[id].built = self.duel.ply;
            self.duel[id].leak = 0;
            self.duel
                .wires
                .retain(|wire| wire.holder != id || wire.origin.is_some());
            self.emit(|duel, content| Event::Opened {
                piece: duel.seen(content, id),
            });
            self.raise(Occurrence {
                other,
                ..Occurrence::to(id, TriggerEvent::Placed)
            });
        }
    }

    pub(super) fn transform(&mut self, id: PieceId, card: CardId) {
        if !id.is_seat() && self.content[card].kind.is_piece() {
            self.emit(|duel, content| Event::Became {
                was: duel.seen(content, id),
                card: if duel[id].boxed {
                    content.box_card()
                } else {
                    card
                },
            });
            self.duel
                .wires
                .retain(|wire| wire.holder != id || wire.attachment != 0 || wire.origin.is_none());
            self.duel[id].card = card;
            self.duel.sum_stats(self.content, id);
            // Or two modes that turn into each other would do so without end.
            let known = self.duel.wires.len();
            self.duel.wire_up(self.content, id, card, 0);
            for wire in self.duel.wires[known..].iter_mut() {
                wire.uses = u8::MAX;
            }
        }
    }

    /// It takes the place of one of the same card.
    pub(super) fn attach(&mut self, bearer: PieceId, card: CardId) {
        let old = self
            .duel
            .attachments
            .iter()
            .position(|old| old.bearer == bearer && old.card == card);
        if let Some(at) = old {
            self.duel.take_off(self.content, at);
        }
        self.duel.attachments_made += 1;
        let serial = self.duel.attachments_made;
        let turns = self.content[card].duration;
        let until = (turns > 0).then(|| self.duel.ply + 2 * turns);
        self.duel.attachments.push(Attachment {
            bearer,
            card,
            is_on: true,
            until,
            serial,
            ..Attachment::default()
        });
        self.duel.wire_up(self.content, bearer, card, serial);
        self.duel.sum_stats(self.content, bearer);
    }

    pub(super) fn detach(&mut self, goes: impl Fn(&Attachment) -> bool) {
        while let Some(at) = self.duel.attachments.iter().position(&goes) {
            let Attachment { bearer, card, .. } = self.duel.attachments[at];
            self.emit(|duel, content| Event::Detached {
                piece: duel.seen(content, bearer),
                card,
            });
            self.duel.take_off(self.content, at);
        }
    }

    fn equipment(&mut self, bearer: PieceId, card: CardId) -> &mut Attachment {
        let mut attachments = self.duel.attachments.iter_mut();
        attachments
            .find(|attachment| attachment.bearer == bearer && attachment.card == card)
            .expect("it was checked to be there")
    }

    pub(super) fn switch(&mut self, bearer: PieceId, card: CardId) {
        let equipment = self.equipment(bearer, card);
        equipment.is_on = !equipment.is_on;
        equipment.was_switched = true;
        let on = equipment.is_on;
        self.emit(|duel, content| Event::Switched {
            piece: duel.seen(content, bearer),
            card,
            on,
        });
        self.duel.sum_stats(self.content, bearer);
    }

    pub(super) fn give(&mut self, from: PieceId, card: CardId, to: PieceId) {
        let equipment = self.equipment(from, card);
        equipment.bearer = to;
        equipment.was_given = true;
        let serial = equipment.serial;
        for wire in self
            .duel
            .wires
            .iter_mut()
            .filter(|wire| wire.attachment == serial)
        {
            wire.holder = to;
        }
        self.emit(|duel, content| Event::Given {
            to: duel.seen(content, to),
            card,
        });
        for id in [from, to] {
            self.duel.sum_stats(self.content, id);
        }
    }
}

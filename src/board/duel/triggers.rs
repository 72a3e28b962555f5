//! Triggers as they stand on the board, and how an event finds those that answer it.

use super::effects::Scope;
use super::{Duel, DuelResolver, PieceId};
use crate::board::action::{Event, Source, TriggerOf};
use crate::board::content::{CardId, Content, Trigger};
use crate::board::squares::Square;
use crate::board::vocabulary::{Aim, TriggerEvent, Watch};
use crate::engine::Sink;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TriggerLink {
    pub holder: PieceId,
    /// The card that has it, and which of that card's it is. `None` for a box's lid, which opens
    /// it.
    pub origin: Option<(CardId, u8)>,
    pub on: TriggerEvent,
    pub source: Source<PieceId>,
    /// What its player has pointed it at.
    pub target: Option<PieceId>,
    /// This counts its uses in this turn.
    pub uses: u8,
    /// The serial of the powerup that brought it, or 0.
    pub(super) attachment: u32,
    pub(super) made: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    pub moment: TriggerEvent,
    /// Whom it is about. A turn is about its side's seat.
    pub subject: PieceId,
    pub other: Option<PieceId>,
    pub amount: i32,
}

impl Occurrence {
    pub fn to(subject: PieceId, moment: TriggerEvent) -> Self {
        Self {
            moment,
            subject,
            other: None,
            amount: 0,
        }
    }

    pub fn by(self, other: PieceId) -> Self {
        Self {
            other: Some(other),
            ..self
        }
    }
}

impl TriggerLink {
    pub fn trigger<'a>(&self, content: &'a Content) -> Option<&'a Trigger> {
        self.origin
            .map(|(card, at)| &content[card].triggers[usize::from(at)])
    }

    pub fn is_open(&self, content: &Content) -> bool {
        self.trigger(content).is_none_or(|trigger| trigger.open)
    }

    fn is(&self, other: &Self) -> bool {
        (self.holder, self.origin, self.attachment)
            == (other.holder, other.origin, other.attachment)
    }
}

impl Duel {
    pub(super) fn wire_up(
        &mut self,
        content: &Content,
        holder: PieceId,
        card: CardId,
        attachment: u32,
    ) {
        for (trigger, at) in content[card].triggers.iter().zip(0..) {
            let source = Source::Any(trigger.watch);
            self.wires.push(TriggerLink {
                holder,
                origin: Some((card, at)),
                on: trigger.on,
                source,
                attachment,
                made: self.ply,
                ..TriggerLink::default()
            });
        }
    }

    pub(super) fn wire_a_lid(&mut self, holder: PieceId) {
        self.wires.push(TriggerLink {
            holder,
            made: self.ply,
            ..TriggerLink::default()
        });
    }

    /// What was connected to it goes back to being fired by hand.
    pub(super) fn unwire(&mut self, gone: PieceId) {
        self.wires.retain(|wire| wire.holder != gone);
        for wire in self.wires.iter_mut() {
            wire.target.take_if(|target| *target == gone);
            if wire.source == Source::Piece(gone) {
                wire.on = Default::default();
                wire.source = Source::default();
            }
        }
    }

    /// Each with how an action names it.
    pub fn wires_of(&self, holder: PieceId) -> impl Iterator<Item = (TriggerOf, &TriggerLink)> {
        let piece = self[holder].square;
        self.wires
            .iter()
            .filter(move |wire| wire.holder == holder)
            .zip(0..)
            .map(move |(wire, number)| (TriggerOf { piece, number }, wire))
    }

    pub(super) fn wire_at(&self, TriggerOf { piece, number }: TriggerOf) -> Option<usize> {
        let holder = self.piece_at(piece)?;
        (0..self.wires.len())
            .filter(|at| self.wires[*at].holder == holder)
            .nth(number as usize)
    }

    /// Why it cannot go off now, whatever it is pointed at.
    pub fn hindrance(&self, content: &Content, wire: &TriggerLink) -> Option<&'static str> {
        let trigger = wire.trigger(content)?;
        let holder = &self[wire.holder];
        Some(match () {
            () if holder.boxed => "it is in a box",
            () if self
                .attachments
                .iter()
                .any(|attachment| attachment.serial == wire.attachment && !attachment.is_on) =>
            {
                "that equipment is off"
            }
            () if trigger.limit > 0 && wire.uses >= trigger.limit => {
                "it has gone off as often as it can in this turn"
            }
            () if !self.players[holder.side].resources.covers(trigger.cost) => {
                "it cannot be paid for"
            }
            () => return None,
        })
    }

    fn hears(
        &self,
        wire: &TriggerLink,
        Occurrence {
            moment, subject, ..
        }: Occurrence,
    ) -> bool {
        let is_own = self[subject].side == self[wire.holder].side;
        let is_a_turn = matches!(moment, TriggerEvent::TurnStart | TriggerEvent::TurnEnd);
        match wire.source {
            Source::Any(Watch::Enemy) => !is_own,
            Source::Piece(piece) if is_a_turn => self[piece].side == self[subject].side,
            _ if is_a_turn => is_own,
            Source::Any(Watch::Itself) => subject == wire.holder,
            Source::Any(Watch::Friend) => is_own && subject != wire.holder && !subject.is_seat(),
            Source::Any(Watch::Seat) => is_own && subject.is_seat(),
            Source::Piece(piece) => piece == subject,
        }
    }
}

impl<S: Sink<Event>> DuelResolver<'_, S> {
    /// Boxes open first, so that what is in one can answer the same event.
    pub(super) fn raise(&mut self, happening: Occurrence) {
        let hearing = self
            .duel
            .wires
            .iter()
            .filter(|wire| wire.on == happening.moment && self.duel.hears(wire, happening));
        let mut hearing: smallvec::SmallVec<[TriggerLink; 8]> = hearing.copied().collect();
        hearing.sort_by_key(|wire| wire.origin.is_some());
        for wire in hearing {
            let is_its_own_end = happening.subject == wire.holder
                && matches!(
                    happening.moment,
                    TriggerEvent::Destroyed | TriggerEvent::Destroys
                );
            let at = self.duel.wires.iter().position(|known| known.is(&wire));
            if let Some(at) = at.filter(|_| {
                self.duel.is_here(wire.holder) || is_its_own_end && wire.origin.is_some()
            }) {
                self.answer(at, happening);
            }
        }
    }

    fn answer(&mut self, at: usize, happening: Occurrence) {
        let wire = self.duel.wires[at];
        let duel = &*self.duel;
        let target = match wire.trigger(self.content) {
            Some(trigger) if trigger.aim != Aim::None => {
                let open = duel.aims(wire.holder, trigger.aim, trigger.range);
                let seat = open
                    .iter()
                    .next()
                    .filter(|_| matches!(trigger.aim, Aim::OwnSeat | Aim::EnemySeat | Aim::Square));
                let pieces = [wire.target, happening.other, Some(happening.subject)]
                    .into_iter()
                    .flatten()
                    .filter(|id| duel.is_here(*id));
                let Some(square) = pieces
                    .map(|id| duel[id].square)
                    .find(|square| open.has(*square))
                    .or(seat)
                else {
                    return;
                };
                square
            }
            Some(trigger)
                if trigger.range > 0
                    && duel[wire.holder]
                        .square
                        .distance(duel[happening.subject].square)
                        > trigger.range =>
            {
                return;
            }
            _ => duel[happening.subject].square,
        };
        self.set_off(at, Some(target), happening);
    }

    pub(super) fn set_off(&mut self, at: usize, target: Option<Square>, happening: Occurrence) {
        let wire = self.duel.wires[at];
        let (Some(trigger), Some((card, _))) = (wire.trigger(self.content), wire.origin) else {
            return self.open_box(wire.holder, happening.other.or(Some(happening.subject)));
        };
        let side = self.duel[wire.holder].side;
        let scope = Scope {
            // The piece that an event is about may be gone from its square.
            target: if trigger.aim == Aim::None {
                target.map(|_| happening.subject)
            } else {
                target.and_then(|square| self.duel.piece_at(square))
            },
            square: target,
            other: happening.other,
            amount: happening.amount,
            attachment: wire.attachment,
            ..Scope::of(card, wire.holder, side)
        };
        if self.is_over()
            || self.duel.hindrance(self.content, &wire).is_some()
            || !self.holds(trigger.when.as_ref(), &scope)
        {
            return;
        }
        self.duel.wires[at].uses = wire.uses.saturating_add(1);
        self.duel.players[side].resources.gain(trigger.cost, -1);
        self.emit(|duel, content| Event::Triggered {
            piece: duel.seen(content, wire.holder),
            card,
            by_hand: happening.moment == TriggerEvent::Fired,
        });
        self.nested(card, |engine| {
            engine.carry_out(&trigger.effects, &scope);
            engine.raise(Occurrence {
                other: scope.target,
                ..Occurrence::to(wire.holder, TriggerEvent::Triggered)
            });
        });
    }
}

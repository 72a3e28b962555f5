//! Spells, and the effects that they and triggers are made of.

use super::triggers::Occurrence;
use super::{DuelResolver, PieceId};
use crate::board::action::{Ending, Event, Origin};
use crate::board::content::{CardId, Effect, Resources};
use crate::board::squares::{Square, Squares};
use crate::board::vocabulary::{Aim, CardType, Op, Reach, TriggerEvent};
use crate::engine::Sink;
use crate::game::Side;
use crate::language::LIMIT;

/// The most effects and triggers in one action, and how deep they go in each other.
const WORK_LIMIT: u32 = 10_000;
const DEPTH_LIMIT: u32 = 32;

/// Who does something, and to whom.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub card: CardId,
    /// For a card from the hand, this is its player's seat.
    pub doer: PieceId,
    pub side: Side,
    pub target: Option<PieceId>,
    pub square: Option<Square>,
    pub other: Option<PieceId>,
    pub amount: i32,
    /// The serial of the powerup whose trigger it is, or 0.
    pub attachment: u32,
}

impl Scope {
    pub fn of(card: CardId, doer: PieceId, side: Side) -> Self {
        Self {
            card,
            doer,
            side,
            target: None,
            square: None,
            other: None,
            amount: 0,
            attachment: 0,
        }
    }
}

impl<S: Sink<Event>> DuelResolver<'_, S> {
    pub(super) fn nested(&mut self, card: CardId, work: impl FnOnce(&mut Self)) {
        self.work += 1;
        self.depth += 1;
        if self.work > WORK_LIMIT || self.depth > DEPTH_LIMIT {
            self.end(Ending::Runaway(card));
        } else if !self.is_over() {
            work(self);
        }
        self.depth -= 1;
    }

    /// Whether something that answers the event turns it back.
    pub(super) fn is_reflected(&mut self, happening: Occurrence) -> bool {
        let outer = std::mem::take(&mut self.reflected);
        self.raise(happening);
        let is_reflected = std::mem::replace(&mut self.reflected, outer);
        if is_reflected {
            self.emit(|duel, content| Event::Reflected {
                by: duel.seen(content, happening.subject),
            });
        }
        is_reflected
    }

    pub(super) fn cast(
        &mut self,
        card: CardId,
        caster: PieceId,
        square: Option<Square>,
        origin: Origin,
    ) {
        let spell = &self.content[card];
        let side = self.duel[caster].side;
        let mut scope = Scope {
            target: square.and_then(|square| self.duel.piece_at(square)),
            square,
            ..Scope::of(card, caster, side)
        };
        self.emit(|duel, content| Event::Cast {
            card,
            side,
            at: scope.target.map(|id| duel.seen(content, id)),
            origin,
        });
        if let Some(mirror) = scope.target.filter(|id| self.duel[*id].side != side)
            && self.is_reflected(Occurrence::to(mirror, TriggerEvent::Targeted).by(caster))
        {
            let back = if spell.aim == Aim::EnemySeat || !self.duel.is_here(caster) {
                PieceId::seat(side)
            } else {
                caster
            };
            scope = Scope {
                target: Some(back),
                square: Some(self.duel[back].square),
                ..Scope::of(card, mirror, side.other())
            };
        }
        match scope.target {
            Some(id) if !self.duel.is_here(id) => {}
            Some(id) if self.resists(id, card) => self.emit(|duel, content| Event::Fails {
                card,
                at: duel.seen(content, id),
            }),
            target => {
                if let Some(bearer) = target.filter(|_| spell.kind.attaches()) {
                    self.attach(bearer, card);
                }
                self.carry_out(&spell.effects, &scope);
            }
        }
    }

    fn resists(&self, id: PieceId, spell: CardId) -> bool {
        !id.is_seat()
            && self.content[self.duel[id].card]
                .alignments
                .meets(self.content[spell].fails_against)
    }

    pub(super) fn carry_out(&mut self, effects: &[Effect], scope: &Scope) {
        for effect in effects {
            let Some(reach) = effect.reach else {
                self.apply(effect, scope, None);
                continue;
            };
            for id in self.reached(reach, effect.within, scope) {
                // One that has just gone can still bring its side something.
                let is_there = self.duel.is_here(id)
                    || matches!(effect.op, Op::Energy | Op::Mana | Op::Life | Op::Create);
                let is_one_of_many = matches!(reach, Reach::Friends | Reach::Enemies | Reach::All);
                if is_there && !self.resists(id, scope.card) {
                    self.apply(
                        effect,
                        &Scope {
                            target: if is_one_of_many {
                                Some(id)
                            } else {
                                scope.target
                            },
                            ..*scope
                        },
                        Some(id),
                    );
                }
            }
        }
    }

    fn reached(
        &self,
        reach: Reach,
        within: i32,
        scope: &Scope,
    ) -> smallvec::SmallVec<[PieceId; 16]> {
        let duel = &*self.duel;
        let one = match reach {
            Reach::Itself => Some(scope.doer),
            Reach::Target => scope.target,
            Reach::Other => scope.other,
            Reach::OwnSeat => Some(PieceId::seat(scope.side)),
            Reach::EnemySeat => Some(PieceId::seat(scope.side.other())),
            Reach::Friends | Reach::Enemies | Reach::All => None,
        };
        let sides = [
            (Reach::Friends, scope.side),
            (Reach::Enemies, scope.side.other()),
        ];
        let many = sides
            .into_iter()
            .filter(|(group, _)| reach == *group || reach == Reach::All)
            .flat_map(|(_, side)| duel.pieces_of(side));
        let is_a_spell = self.content[scope.card].kind == CardType::Spell;
        let centre = scope
            .square
            .filter(|_| is_a_spell)
            .unwrap_or(duel[scope.doer].square);
        let many = many
            .map(|(id, _)| id)
            .filter(|id| is_a_spell || *id != scope.doer);
        one.into_iter()
            .chain(many)
            .filter(|id| within == 0 || duel[*id].square.distance(centre) <= within)
            .collect()
    }

    fn apply(&mut self, effect: &Effect, scope: &Scope, whom: Option<PieceId>) {
        self.nested(scope.card, |engine| {
            let amount = engine
                .holds(effect.when.as_ref(), scope)
                .then(|| engine.work_out(&effect.amount.resolved, scope));
            if let Some(amount) = amount.filter(|_| !engine.is_over()) {
                engine.perform(effect, amount, scope, whom);
            }
        });
    }

    fn perform(&mut self, effect: &Effect, amount: i32, scope: &Scope, whom: Option<PieceId>) {
        let add = |held: i32| held.saturating_add(amount).clamp(-LIMIT, LIMIT);
        let square = whom.map(|id| self.duel[id].square);
        match (effect.op, whom) {
            (Op::Energy, Some(id)) => self.gain(
                self.duel[id].side,
                Resources {
                    energy: amount,
                    mana: 0,
                },
                scope.card,
            ),
            (Op::Mana, Some(id)) => self.gain(
                self.duel[id].side,
                Resources {
                    energy: 0,
                    mana: amount,
                },
                scope.card,
            ),
            (Op::Life, Some(id)) => {
                self.change_life(self.duel[id].side, amount, scope.card, scope.doer)
            }
            (Op::Damage, Some(id)) if id.is_seat() => {
                self.change_life(self.duel[id].side, -amount.max(0), scope.card, scope.doer)
            }
            (Op::Damage, Some(id)) if amount < self.duel[id].stats.defence => {}
            (Op::Damage | Op::Destroy, Some(id)) => self.destroy(&[(id, scope.doer)]),
            (Op::Leak, _) => {
                let leak = whom.map_or(&mut self.duel.leak, |id| {
                    &mut self.duel.pieces[id.0 as usize].leak
                });
                *leak = add(*leak);
                self.emit(|duel, content| Event::Leak {
                    piece: whom.map(|id| duel.seen(content, id)),
                    leak: duel.leak_of(whom),
                });
            }
            (Op::Count, Some(id)) => self.duel[id].count = add(self.duel[id].count),
            (Op::Cast, _) if !self.content[effect.card].kind.is_piece() => {
                let usual = match self.content[effect.card].aim {
                    Aim::None => None,
                    Aim::OwnSeat => Some(Square::seat(scope.side)),
                    Aim::EnemySeat => Some(Square::seat(scope.side.other())),
                    _ => scope.square,
                };
                self.cast(effect.card, scope.doer, square.or(usual), Origin::Effect);
            }
            (Op::Create, _) => self.create(
                effect.card,
                scope.side,
                square
                    .or(scope.square.filter(|_| scope.target.is_none()))
                    .unwrap_or(self.duel[scope.doer].square),
            ),
            (Op::Become, Some(id)) => self.transform(id, effect.card),
            (Op::Dispel, Some(id)) => self.detach(|attachment| attachment.bearer == id),
            (Op::Box, Some(id)) => self.close_box(id),
            (Op::Open, Some(id)) => self.open_box(id, Some(scope.doer)),
            (Op::Reflect, _) => self.reflected = true,
            (Op::Expire, _) if scope.attachment != 0 => {
                self.detach(|attachment| attachment.serial == scope.attachment)
            }
            (Op::Expire, _) if self.content[scope.card].kind.is_piece() => {
                self.take_away(scope.doer)
            }
            _ => {}
        }
    }

    /// On the empty square of its side's own rows that is nearest to `near`, if there is one.
    fn create(&mut self, card: CardId, side: Side, near: Square) {
        let open = (self.duel.empty() & Squares::territory(side)).iter();
        let square = open.min_by_key(|square| {
            (
                square.distance(near),
                square.distance(Square::seat(side.other())),
            )
        });
        if let Some(square) = square.filter(|_| self.content[card].kind.is_piece()) {
            self.place(card, side, square, false, Origin::Effect, None);
        }
    }

    pub(super) fn gain(&mut self, side: Side, gained: Resources, by: CardId) {
        if gained != Resources::default() {
            self.duel.players[side].resources.gain(gained, 1);
            self.events.emit(|| Event::Gain { side, gained, by });
        }
    }

    pub(super) fn change_life(&mut self, side: Side, amount: i32, card: CardId, by: PieceId) {
        let before = self.duel.players[side].life;
        let life = before.saturating_add(amount).clamp(0, LIMIT);
        self.duel.players[side].life = life;
        if life != before {
            self.events.emit(|| Event::Life {
                side,
                change: life - before,
                life,
                by: card,
            });
        }
        if life < before {
            self.duel.life_lost += if side == Side::First {
                (before - life) as u64
            } else {
                0
            };
            self.raise(Occurrence {
                amount: before - life,
                ..Occurrence::to(PieceId::seat(side), TriggerEvent::Damaged).by(by)
            });
        }
    }
}

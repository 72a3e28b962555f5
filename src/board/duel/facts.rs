//! The duel as formulas and conditions read it.

use super::effects::Scope;
use super::{Duel, DuelResolver, PieceId};
use crate::board::action::{Ending, Event};
use crate::board::content::{Content, When};
use crate::board::vocabulary::{Reach, Subject, Trait};
use crate::engine::Sink;
use crate::language::{Expression, Facts, Fault, Reading};

struct Reader<'a> {
    duel: &'a mut Duel,
    content: &'a Content,
    scope: &'a Scope,
}

impl Reader<'_> {
    fn of_a_piece(&self, id: PieceId, what: Trait) -> i32 {
        let duel = &*self.duel;
        let piece = &self.duel[id];
        match what {
            Trait::Attack => piece.stats.attack,
            Trait::Defence if id.is_seat() => duel.players[piece.side].life,
            Trait::Defence => piece.stats.defence,
            Trait::Count => piece.count,
            Trait::Age => duel.age(id) as i32,
            Trait::Distance => piece.square.distance(duel[self.scope.doer].square),
            Trait::Boxed => piece.boxed.into(),
            Trait::Alignment(alignment) => {
                self.content[piece.card].alignments.has(alignment).into()
            }
            Trait::Card(card) => (piece.card == card).into(),
            Trait::State(card) => duel
                .borne_by(id)
                .any(|attachment| attachment.card == card && attachment.is_on)
                .into(),
            Trait::Type(kind) => (!id.is_seat() && self.content[piece.card].kind == kind).into(),
        }
    }

    /// `None` if it is about a piece that there is not.
    fn value(&self, subject: Subject) -> Option<i32> {
        let duel = &*self.duel;
        let scope = self.scope;
        let side = |is_own| {
            if is_own {
                scope.side
            } else {
                scope.side.other()
            }
        };
        Some(match subject {
            Subject::Of(Reach::Target, what) => self.of_a_piece(scope.target?, what),
            Subject::Of(Reach::Other, what) => self.of_a_piece(scope.other?, what),
            Subject::Of(_, what) => self.of_a_piece(scope.doer, what),
            Subject::Pieces {
                are_own,
                kind,
                alignment,
            } => {
                let cards = duel
                    .pieces_of(side(are_own))
                    .filter(|(_, piece)| !piece.boxed)
                    .map(|(_, piece)| &self.content[piece.card]);
                cards
                    .filter(|card| {
                        kind.is_none_or(|kind| card.kind == kind)
                            && alignment.is_none_or(|one| card.alignments.has(one))
                    })
                    .count() as i32
            }
            Subject::Energy => duel.players[scope.side].resources.energy,
            Subject::Mana => duel.players[scope.side].resources.mana,
            Subject::Life { is_own } => duel.players[side(is_own)].life,
            Subject::Turn => duel.turn() as i32,
            Subject::EventAmount => scope.amount,
        })
    }
}

impl Facts<Subject> for Reader<'_> {
    fn read(&mut self, subject: &Subject) -> i32 {
        self.value(*subject).unwrap_or_default()
    }

    fn any(&mut self, subject: &Subject, test: impl Fn(Reading) -> bool) -> bool {
        self.value(*subject).is_some_and(|value| {
            test(Reading {
                value,
                whole: self.content.rules.life,
            })
        })
    }

    fn roll(&mut self, least: i32, most: i32) -> i32 {
        self.duel.luck.between(least, most)
    }
}

impl<S: Sink<Event>> DuelResolver<'_, S> {
    fn reading<T: Default>(
        &mut self,
        scope: &Scope,
        read: impl FnOnce(&mut Reader) -> Result<T, Fault>,
    ) -> T {
        read(&mut Reader {
            duel: self.duel,
            content: self.content,
            scope,
        })
        .unwrap_or_else(|_| {
            self.end(Ending::Fault(scope.card));
            T::default()
        })
    }

    pub(super) fn holds(&mut self, when: Option<&When>, scope: &Scope) -> bool {
        when.is_none_or(|when| self.reading(scope, |reader| when.resolved.holds(reader)))
    }

    pub(super) fn work_out(&mut self, formula: &Expression<Subject>, scope: &Scope) -> i32 {
        self.reading(scope, |reader| formula.evaluate(reader))
    }
}

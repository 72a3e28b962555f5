//! The battle: each attack in its order, through its blockers to its target.

use super::triggers::Occurrence;
use super::{DuelResolver, Pair, PieceId};
use crate::board::action::Event;
use crate::board::vocabulary::TriggerEvent;
use crate::engine::Sink;

impl<S: Sink<Event>> DuelResolver<'_, S> {
    pub(super) fn battle(&mut self) {
        let attacks = std::mem::take(&mut self.duel.attacks);
        let blocks = std::mem::take(&mut self.duel.blocks);
        for attack in attacks.iter() {
            if !self.is_over() && self.can_go_on(attack.piece) {
                self.attack(*attack, &blocks);
                self.look_at_life();
            }
        }
    }

    fn can_go_on(&self, id: PieceId) -> bool {
        self.duel.is_here(id) && !self.duel[id].boxed && !self.is_over()
    }

    fn attack(&mut self, Pair { piece, against }: Pair, blocks: &[Pair]) {
        if !self.duel.is_here(against)
            || !self
                .duel
                .targets(self.content, piece)
                .is_ok_and(|targets| targets.has(self.duel[against].square))
        {
            return self.emit(|duel, content| Event::CalledOff {
                piece: duel.seen(content, piece),
            });
        }
        self.emit(|duel, content| Event::Attacks {
            piece: duel.seen(content, piece),
            target: duel.seen(content, against),
        });
        self.raise(Occurrence::to(piece, TriggerEvent::Attacks).by(against));
        for blocker in blocks
            .iter()
            .filter(|block| block.against == piece)
            .map(|block| block.piece)
        {
            if self.can_go_on(piece)
                && self.can_go_on(blocker)
                && self
                    .duel
                    .check_block(blocker, Pair { piece, against })
                    .is_ok()
            {
                self.emit(|duel, content| Event::Blocks {
                    piece: duel.seen(content, blocker),
                });
                self.raise(Occurrence::to(blocker, TriggerEvent::Blocks).by(piece));
                self.clash(piece, blocker);
                if self.duel.is_here(blocker) {
                    return;
                }
            }
        }
        if !self.can_go_on(piece) || !self.duel.is_here(against) {
            return;
        }
        let is_reflected =
            self.is_reflected(Occurrence::to(against, TriggerEvent::Attacked).by(piece));
        let attacker = self.duel[piece];
        if is_reflected {
            self.destroy(
                attacker
                    .stats
                    .destroys(&attacker.stats)
                    .then_some((piece, against))
                    .as_slice(),
            );
        } else if against.is_seat() && self.can_go_on(piece) {
            self.change_life(
                attacker.side.other(),
                -attacker.stats.attack,
                attacker.card,
                piece,
            );
        } else {
            self.clash(piece, against);
        }
    }

    /// Both strike at once, and whoever is left stays where it was.
    fn clash(&mut self, attacker: PieceId, defender: PieceId) {
        if !self.can_go_on(attacker) || !self.duel.is_here(defender) {
            return;
        }
        let pairs = [(attacker, defender), (defender, attacker)];
        let destroyed =
            pairs.map(|(own, other)| self.duel[other].stats.destroys(&self.duel[own].stats));
        self.emit(|duel, content| Event::Clash {
            pieces: pairs.map(|(own, _)| duel.seen(content, own)),
            powers: pairs.map(|(own, _)| {
                (!duel[own].boxed).then_some([duel[own].stats.attack, duel[own].stats.defence])
            }),
            destroyed,
        });
        let doomed: smallvec::SmallVec<[_; 2]> = pairs
            .into_iter()
            .zip(destroyed)
            .filter_map(|(pair, dies)| dies.then_some(pair))
            .collect();
        self.destroy(&doomed);
    }
}

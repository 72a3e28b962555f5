//! What each attack, block and square is worth to the side that is to act.

use smallvec::SmallVec;

use super::worth::{VICTORY, Worth};
use crate::board::action::Action;
use crate::board::content::{Content, Stats};
use crate::board::duel::{Duel, Pair, Piece, PieceId};
use crate::board::squares::{Square, Squares};
use crate::engine::{Silent, mix};
use crate::game::{Side, best};

/// By this turn it has thrown caution to the winds, so that games end.
const PATIENCE: f32 = 30.0;

pub struct Judge<'a> {
    pub content: &'a Content,
    pub worth: &'a Worth,
    /// As its side sees it.
    pub duel: &'a Duel,
    pub side: Side,
    /// The game has no chance in it, so a bot's whims are all that make two games differ.
    pub whim: u64,
}

/// An enemy piece, with where it could strike in its next turn.
pub struct Threat<'a> {
    pub piece: &'a Piece,
    pub reach: Squares,
    worth: f32,
}

pub type Threats<'a> = SmallVec<[Threat<'a>; 16]>;

impl<'a> Judge<'a> {
    /// From 0 to 1, and the same for the same `key` all through a turn.
    pub fn fancy(&self, key: u32) -> f32 {
        (mix(self.whim ^ (u64::from(self.duel.ply) << 32 | u64::from(key))) >> 40) as f32
            / (1 << 24) as f32
    }

    fn caution(&self) -> f32 {
        (1.0 - self.duel.turn() as f32 / PATIENCE).max(0.1)
    }

    pub fn own(&self) -> impl Iterator<Item = (PieceId, &'a Piece)> + Clone + use<'a> {
        self.duel.pieces_of(self.side)
    }

    /// On a copy that `prepare` may change first.
    pub fn after(&self, action: &Action, prepare: impl FnOnce(&mut Duel)) -> Duel {
        let mut copy = self.duel.clone();
        prepare(&mut copy);
        copy.take(self.content, action, &mut Silent);
        copy
    }

    /// To the one that strikes.
    fn clash(&self, own: &Piece, other: &Piece) -> f32 {
        let loss = |of: &Piece, to: &Piece| {
            if to.stats.destroys(&of.stats) {
                self.worth.of_piece(of)
            } else {
                0.0
            }
        };
        loss(other, own)
            - loss(own, other)
                * if own.side == self.side {
                    0.5 + self.caution() / 2.0
                } else {
                    1.0
                }
    }

    /// To the attacker, if nothing blocks it.
    fn prize(&self, Pair { piece, against }: Pair) -> f32 {
        let (attacker, life) = (
            &self.duel[piece],
            self.duel.players[self.duel[against].side].life,
        );
        match against.is_seat() {
            true if attacker.stats.attack >= life => VICTORY,
            true => attacker.stats.attack as f32 * (1.0 + 15.0 / life as f32),
            false => self.clash(attacker, &self.duel[against]),
        }
    }

    /// To the attacker, once `blocker` has stepped in.
    fn blocked(&self, attack: Pair, blocker: &Piece) -> f32 {
        let attacker = &self.duel[attack.piece];
        let goes_on =
            attacker.stats.destroys(&blocker.stats) && !blocker.stats.destroys(&attacker.stats);
        self.clash(attacker, blocker) + if goes_on { self.prize(attack) } else { 0.0 }
    }

    /// Each target of a piece that has none yet. Many attackers share the risk of a few blockers.
    pub fn attacks(&self, id: PieceId, mut visit: impl FnMut(PieceId, f32)) {
        let (duel, Ok(targets)) = (self.duel, self.duel.targets(self.content, id)) else {
            return;
        };
        for (against, target) in duel
            .everyone()
            .filter(|(_, piece)| targets.has(piece.square) && duel.attack_by(id).is_none())
        {
            let attack = Pair { piece: id, against };
            let blockers = duel
                .pieces_of(self.side.other())
                .filter(|(blocker, _)| duel.check_block(*blocker, attack).is_ok());
            let is_doomed = duel.attacks.iter().any(|other| {
                other.against == against && duel[other.piece].stats.destroys(&target.stats)
            });
            let prize = if is_doomed && !against.is_seat() {
                self.prize(attack).min(0.5)
            } else {
                self.prize(attack)
            };
            let worst = blockers
                .clone()
                .map(|(_, blocker)| self.blocked(attack, blocker))
                .fold(prize, f32::min);
            let risk = if worst < prize {
                let is_in_it = |(id, _): &(PieceId, _)| {
                    duel.targets(self.content, *id)
                        .is_ok_and(|targets| targets.has(target.square))
                };
                (blockers.count() as f32 / self.own().filter(is_in_it).count() as f32).min(0.95)
            } else {
                0.0
            };
            visit(
                against,
                (prize + risk * (worst - prize)) * (0.9 + 0.2 * self.fancy(id.0 << 8 | against.0)),
            );
        }
    }

    /// Each attack that a free piece could block and that nothing stops yet.
    pub fn blocks(&self, id: PieceId, mut visit: impl FnMut(Pair, f32)) {
        let duel = self.duel;
        let is_stopped = |attack: &Pair| {
            let (attacker, mut blockers) = (
                &duel[attack.piece].stats,
                duel.blocks
                    .iter()
                    .filter(|block| block.against == attack.piece),
            );
            blockers.any(|block| {
                !attacker.destroys(&duel[block.piece].stats)
                    || duel[block.piece].stats.destroys(attacker)
            })
        };
        let open = duel
            .attacks
            .iter()
            .filter(|attack| duel.check_block(id, **attack).is_ok() && !is_stopped(attack));
        for attack in open.filter(|_| duel.blocks.iter().all(|block| block.piece != id)) {
            visit(
                *attack,
                self.prize(*attack) - self.blocked(*attack, &duel[id]),
            );
        }
    }

    pub fn threats(&self) -> Threats<'a> {
        let threat = |(id, piece): (PieceId, &'a Piece)| {
            let reach = if piece.stats.can_attack() {
                self.duel.reach(id)
            } else {
                Squares::default()
            };
            Threat {
                piece,
                reach,
                worth: self.worth.of_piece(piece),
            }
        };
        self.duel.pieces_of(self.side.other()).map(threat).collect()
    }

    /// For a piece to end its turn on.
    pub fn square(&self, stats: &Stats, worth: f32, square: Square, threats: &[Threat]) -> f32 {
        let [home, goal] =
            [self.side, self.side.other()].map(|side| square.distance(Square::seat(side)));
        let (mut prey, mut peril, mut is_besieged) = (0.0_f32, 0.0_f32, false);
        for Threat {
            piece: enemy,
            reach,
            worth: prize,
        } in threats
        {
            let (kills, dies) = (stats.destroys(&enemy.stats), enemy.stats.destroys(stats));
            let balance = if kills { *prize } else { 0.0 } - if dies { worth } else { 0.0 };
            if dies && reach.has(square) {
                peril = peril.max(-balance);
            }
            let is_intruder =
                enemy.stats.can_attack() && enemy.square.distance(Square::seat(self.side)) <= 3;
            if kills && stats.can_attack() {
                let gap = (square.distance(enemy.square) - stats.attack_range).max(0) as f32;
                prey = prey.max(balance * if is_intruder { 0.5 } else { 0.3 } - 2.0 * gap);
            }
            is_besieged |= is_intruder;
        }
        let guards = f32::from(stats.defence_range > 0 && home <= stats.defence_range);
        let purpose = match (stats.can_attack(), stats.movement > 0) {
            (true, true) if goal <= stats.attack_range => 0.7 * stats.attack.min(20) as f32,
            (true, true) => {
                (stats.attack_range - goal) as f32 + 2.0 * guards * f32::from(is_besieged)
            }
            (false, _) if stats.defence_range == 0 => 0.6 * goal as f32 - 0.4 * home as f32,
            _ => 4.0 * guards - 0.5 * goal as f32 - 0.6 * home as f32,
        };
        purpose + prey - 0.6 * self.caution() * peril
            + 0.6 * self.fancy(1 << 16 | u32::from(square.0))
    }

    pub fn best_square(
        &self,
        stats: &Stats,
        worth: f32,
        among: Squares,
        threats: &[Threat],
    ) -> Option<Square> {
        best(
            among
                .iter()
                .map(|square| (square, self.square(stats, worth, square, threats))),
        )
        .map(|(square, _)| square)
    }
}

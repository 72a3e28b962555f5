//! What a player can see. Views, scripts and bots are given nothing else.

use super::{Duel, PieceId};
use crate::board::content::{Content, Holding, Resources, Stats};
use crate::engine::Seed;
use crate::game::Side;

impl Duel {
    /// A box's leak factor, or with `None` the global one, in percent.
    pub fn leak_of(&self, piece: Option<PieceId>) -> i32 {
        self.leak
            .saturating_add(piece.map_or(0, |id| self[id].leak))
            .clamp(0, 100)
    }

    /// The ends of a range that holds its attack power. The ranges of one width do not overlap, so
    /// where one starts tells nothing more.
    pub fn leaked(&self, content: &Content, id: PieceId) -> [i32; 2] {
        let span = 1 + content.rules.box_width * (100 - self.leak_of(Some(id))) / 100;
        let least = self[id].stats.attack / span * span;
        [least, least + span - 1]
    }

    /// While a side has a box, what it paid would tell what is in it, so its energy and mana are
    /// hidden too.
    pub fn has_a_box(&self, side: Side) -> bool {
        self.pieces_of(side).any(|(_, piece)| piece.boxed)
    }

    /// The other side's boxes hold a stand-in from the middle of their range, and its hand only
    /// such stand-ins.
    pub fn seen_by(&self, content: &Content, viewer: Side) -> Self {
        let mut seen = self.clone();
        let other = viewer.other();
        for (id, _) in self.pieces_of(other).filter(|(_, piece)| piece.boxed) {
            let [least, most] = self.leaked(content, id);
            let attack = least.midpoint(most);
            seen[id].card = content.box_card();
            seen[id].count = 0;
            seen[id].stats = Stats {
                attack,
                defence: attack.max(2),
                ..Stats::default()
            };
            seen.wires.retain(|wire| wire.holder != id);
            seen.players[other].resources = Resources::default();
        }
        let unknown = Holding {
            card: content.box_card(),
            count: self.players[other].cards_in_hand(),
        };
        seen.players[other].hand = [unknown].into_iter().collect();
        seen.luck = Seed::FIXED.stream(0, self.ply);
        seen
    }
}

//! Choosing the card to lay, by laying out the rest of the row in the usual way and judging the
//! round on it.

use super::judge::Judge;
use crate::engine::Silent;
use crate::game::Side;
use crate::line::action::Action;
use crate::line::battle::{Battle, CardId, Lead, Step};

/// A card, or `None` to spend no more points.
pub type Lay = Option<CardId>;

pub fn action_of(lay: Lay) -> Action {
    lay.map_or(Action::Done, Action::Lay)
}

impl Judge<'_> {
    pub fn lays(&self, battle: &Battle, side: Side, lead: Lead) -> impl Iterator<Item = Lay> {
        battle
            .layable(self.content, side, lead)
            .map(Some)
            .chain((lead == Lead::Points).then_some(None))
    }

    /// The sturdy go first, which leaves the frail the sheltered end. `held` is a card with how
    /// many of its side's lays are to come before it. Returns the first lay.
    pub fn lay_out(&self, battle: &mut Battle, mut held: Option<(CardId, usize)>) -> Lay {
        let mut first = None;
        while let Step::Laying(side, lead) = battle.step {
            let rank = |card: &CardId| match held {
                Some((held, 0)) if held == *card => f32::MIN,
                Some((held, _)) if held == *card => f32::MAX,
                _ => self.frailty(battle, *card),
            };
            let next = battle
                .layable(self.content, side, lead)
                .min_by(|a, b| rank(a).total_cmp(&rank(b)));
            let lay = next.filter(|card| lead != Lead::Points || rank(card) < f32::MAX);
            if let Some((_, waits)) = held
                .as_mut()
                .filter(|(card, _)| lay.is_some() && battle[*card].side == side)
            {
                *waits = waits.saturating_sub(1);
            }
            first.get_or_insert(lay);
            battle.lay(self.content, lay, &mut Silent);
        }
        first.flatten()
    }

    /// What [`Self::lay_out`] would lay next, which is far quicker to find than the best lay.
    pub fn sturdiest(&self, battle: &Battle, side: Side, lead: Lead) -> Lay {
        let layable = battle.layable(self.content, side, lead);
        crate::game::best(layable.map(|card| (card, -self.frailty(battle, card))))
            .map(|(card, _)| card)
    }

    fn worth_of_lay(&self, battle: &Battle, lay: Lay, side: Side) -> f32 {
        let mut after = battle.clone();
        after.lay(self.content, lay, &mut Silent);
        self.lay_out(&mut after, None);
        self.forecast(&after, side)
    }

    /// `None` if `allows` leaves nothing.
    pub fn best_lay(&self, battle: &Battle, allows: impl Fn(Lay) -> bool) -> Option<Lay> {
        let Step::Laying(side, lead) = battle.step else {
            return None;
        };
        let lays: smallvec::SmallVec<[_; 8]> = self
            .lays(battle, side, lead)
            .filter(|lay| allows(*lay))
            .collect();
        if let [only] = lays[..] {
            return Some(only);
        }
        let scored = lays
            .into_iter()
            .map(|lay| (lay, self.worth_of_lay(battle, lay, side)));
        crate::game::best(scored).map(|(lay, _)| lay)
    }
}

//! Whom an effect reaches, where that is not simply the doer or the one aimed at.

use super::choice::Candidate;
use super::resolver::{Flow, Resolver};
use super::source::Source;
use super::{Fight, Fighter, Mode};
use crate::engine::Choice;
use crate::engine::content::{Effect, Target};
use crate::engine::pieces::{FightSide, FighterId};

/// Whom one repeat of an effect reaches.
pub(super) enum Reached {
    Nobody,
    One(FighterId),
    /// Everyone on a side but the doer.
    Side(FightSide),
}

impl Fight {
    /// The living on a side from its front to its back. The player stands behind any allies.
    pub fn ranks(&self, side: FightSide) -> impl Iterator<Item = FighterId> + Clone {
        let with_rank = move |rank| {
            self.living_on(side)
                .filter(move |who| self.rank(*who) == rank)
        };
        (0..3).flat_map(with_rank)
    }

    #[inline]
    fn rank(&self, who: FighterId) -> u8 {
        match who {
            FighterId::PLAYER => 2,
            _ => u8::from(!self[who].is_ahead),
        }
    }

    /// Its place among [`Self::ranks`], counted from 1. It is 0 for the fallen.
    pub(super) fn place_from_the_front(&self, who: FighterId) -> i32 {
        let own = &self[who];
        let order = |who, fighter: &Fighter| (who == FighterId::PLAYER, !fighter.is_ahead, who);
        let is_no_further_back = |(other, fighter): &(FighterId, &Fighter)| {
            fighter.is_alive()
                && fighter.side == own.side
                && order(*other, fighter) <= order(who, own)
        };
        if !own.is_alive() {
            return 0;
        }
        self.fighters.iter().filter(is_no_further_back).count() as i32
    }

    /// Picks a living fighter on `side` who is not the doer.
    pub(super) fn random_fighter(&mut self, side: FightSide, doer: FighterId) -> Option<FighterId> {
        let count = self.living_on(side).filter(|who| *who != doer).count();
        // While the player fights alone, aiming at that side uses up no roll.
        let nth = if side == FightSide::Player && count <= 1 {
            0
        } else {
            self.luck_of(doer).index(count)
        };
        self.living_on(side).filter(|who| *who != doer).nth(nth)
    }

    /// The one fighter that `target` means, where nobody is asked and no event is needed.
    pub(super) fn single_out(&mut self, target: Target, doer: FighterId) -> Option<FighterId> {
        let own_side = self[doer].side;
        let side = if target.is_among_allies() {
            own_side
        } else {
            own_side.other()
        };
        if matches!(target, Target::Random | Target::Ally) {
            return self.random_fighter(side, doer);
        }
        let mut ranks = self.ranks(side).filter(|who| *who != doer);
        match target {
            Target::Player if side == FightSide::Player => Some(FighterId::PLAYER),
            Target::Back | Target::BackAlly => ranks.last(),
            Target::Weakest | Target::WeakestAlly => ranks.min_by_key(|who| self[*who].hp),
            _ => ranks.next(),
        }
    }
}

impl Resolver<'_> {
    #[inline(always)]
    pub(super) fn look_for_targets(&mut self, effect: &Effect, source: &Source) -> Flow<Reached> {
        let doer = source.doer;
        let own_side = self.fight[doer].side;
        let one = match effect.target {
            Target::Doer => Some(doer),
            Target::Player => Some(FighterId::PLAYER),
            Target::Attacker => source.event.other,
            Target::All => return Ok(Reached::Side(own_side.other())),
            Target::Allies => return Ok(Reached::Side(own_side)),
            Target::Opponent if doer == FighterId::PLAYER => {
                return Ok(Reached::Side(FightSide::Enemies));
            }
            // Card text does not count on where a random effect will fall.
            Target::Random | Target::Chosen
                if self.fight.counters.mode == Mode::CardText
                    && self.fight.counters.living_enemies > 1 =>
            {
                None
            }
            Target::Chosen if own_side == FightSide::Player => {
                self.ask_for_a_fighter(FightSide::Enemies, effect, source)?
            }
            Target::ChosenAlly if own_side == FightSide::Player => {
                self.ask_for_a_fighter(FightSide::Player, effect, source)?
            }
            Target::Opponent | Target::Chosen => self.fight.living_on(own_side.other()).next(),
            Target::Random
            | Target::Front
            | Target::Back
            | Target::Weakest
            | Target::Ally
            | Target::FrontAlly
            | Target::BackAlly
            | Target::WeakestAlly
            | Target::ChosenAlly => self.fight.single_out(effect.target, doer),
        };
        Ok(one.map_or(Reached::Nobody, Reached::One))
    }

    fn ask_for_a_fighter(
        &mut self,
        side: FightSide,
        effect: &Effect,
        source: &Source,
    ) -> Flow<Option<FighterId>> {
        let fight = &*self.fight;
        let on_the_side = fight
            .fighters()
            .skip(1)
            .filter(|who| fight[*who].side == side);
        let living = on_the_side
            .zip(0..)
            .filter(|(who, _)| fight[*who].is_alive());
        let candidates = living
            .map(|(who, index)| Candidate::Fighter(who, side, index))
            .collect();
        let chosen = self.ask(Choice::of_one(candidates, effect, source))?;
        Ok(chosen.first().and_then(|chosen| chosen.fighter()))
    }
}

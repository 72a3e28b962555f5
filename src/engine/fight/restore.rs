//! Making a fight that was read from a save fit to go on.

use super::{Fate, Fight, Hero};
use crate::engine::content::{Content, Name, Stage};
use crate::engine::pieces::*;
use crate::engine::{MoveId, Slotted};

/// What is wrong with a save, as the end of the sentence "the save is damaged: …".
pub(in crate::engine) type Damage = &'static str;

pub(in crate::engine) fn require(holds: bool, otherwise: Damage) -> Result<(), Damage> {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub(in crate::engine) fn is_a_quantity(number: i32) -> bool {
    (0..=NUMBER_LIMIT).contains(&number)
}

/// Far more uids than any game takes, and far from overflowing.
const UID_LIMIT: u32 = 1 << 31;

fn check_hp(hp: i32, max_hp: i32) -> Result<(), Damage> {
    require(
        is_a_quantity(max_hp) && max_hp > 0 && (0..=max_hp).contains(&hp),
        "someone's HP is out of range",
    )
}

pub(in crate::engine) fn check_cards(
    cards: impl Iterator<Item = Card>,
    next_uid: u32,
) -> Result<(), Damage> {
    let mut uids: Vec<_> = cards.map(|card| card.uid).collect();
    uids.sort_unstable();
    require(uids.len() <= 2 * CARD_LIMIT, "it has too many cards")?;
    require(
        uids.windows(2).all(|pair| pair[0] != pair[1]),
        "two cards have the same uid",
    )?;
    require(
        next_uid <= UID_LIMIT && uids.last() < Some(&next_uid),
        "a card's uid is out of range",
    )
}

fn check_states(states: &[TimedState]) -> Result<(), Damage> {
    let in_range = |state: &TimedState| (-NUMBER_LIMIT..=NUMBER_LIMIT).contains(&state.value);
    require(states.iter().all(in_range), "a counter is out of range")
}

/// A counter that no row mentions any more has lost its name.
fn is_still_of_use(state: &TimedState) -> bool {
    state.kind != StateKind::Counter(Name::NONE)
}

impl Hero {
    pub(in crate::engine) fn restore(&mut self) -> Result<(), Damage> {
        check_hp(self.hp, self.max_hp)?;
        require(is_a_quantity(self.gold), "the gold is out of range")?;
        require(
            self.potions.len() <= POTION_LIMIT && self.companions.len() <= ENEMY_LIMIT,
            "the player has too many potions or companions",
        )?;
        self.states.retain(is_still_of_use);
        check_states(&self.states)
    }
}

impl Fight {
    /// Checks all that the rules rely on, and works out again what a save leaves out.
    pub(in crate::engine) fn restore(&mut self, content: &Content) -> Result<(), Damage> {
        self.check_counters()?;
        self.check_fighters(content)?;
        let piles = [
            &*self.hand,
            &self.draw,
            &self.discard,
            &self.exhausted,
            self.set_aside(),
        ];
        check_cards(piles.into_iter().flatten().copied(), self.counters.next_uid)?;
        check_states(self.states())?;
        if let Some(rare) = &mut self.rare {
            rare.states.retain(is_still_of_use);
        }

        let is_sound = |active: &super::ActiveStatus| {
            let has_an_owner = usize::from(active.owner.0) < self.fighters().len();
            has_an_owner
                && active.stacks != 0
                && (-NUMBER_LIMIT..=NUMBER_LIMIT).contains(&active.stacks)
        };
        require(
            self.statuses.iter().all(is_sound),
            "a status has no owner, or its stacks are out of range",
        )?;
        let twice = self.fighters().any(|who| {
            let mut pairs = self.statuses.of(who).windows(2);
            pairs.any(|pair| pair[0].status == pair[1].status)
        });
        require(!twice, "someone has a status twice")?;

        self.restore_rare_state(content)?;
        self.count_belongings(content);
        for who in self.fighters() {
            if !self[who].is_gone() {
                if who != FighterId::PLAYER {
                    self[who].own_interests = content[self[who].def].behaviour.interests;
                }
                self.count_interests(content, who);
            }
            if !self[who].is_down() && !self[who].is_gone() && who != FighterId::PLAYER {
                *self.living_count(self[who].side) += 1;
            }
        }
        let counters = &self.counters;
        let is_at_rest = counters.stage == Stage::Fighting
            && counters.playing.is_none()
            && !counters.enemies_act
            && !counters.turn_is_over;
        let has_enemies = counters.living_enemies > 0 || self.has_an_undefeated_enemy();
        let can_go_on = is_at_rest && has_enemies && self.player().is_alive();
        require(
            can_go_on || counters.ending.is_some(),
            "its fight can neither go on nor is over",
        )
    }

    fn restore_rare_state(&mut self, content: &Content) -> Result<(), Damage> {
        let owners: Vec<_> = self.fighters().map(|who| self[who].def).collect();
        let Some(rare) = &mut self.rare else {
            return Ok(());
        };
        // An edit may have taken a status out of its zone.
        rare.slotted
            .retain(|slotted| content[slotted.status].zone.is_some());
        let is_sound = |slotted: &Slotted| {
            slotted.owner.number() < owners.len() && (1..=NUMBER_LIMIT).contains(&slotted.stacks)
        };
        require(
            rare.slotted.iter().all(is_sound),
            "a slot has no owner, or its stacks are out of range",
        )?;
        let is_own_move = |(who, made, streak): &(FighterId, MoveId, u32)| {
            *streak <= 2 * TURN_LIMIT
                && owners
                    .get(who.number())
                    .is_some_and(|def| content[*def].moves.contains(&made.0))
        };
        require(
            rare.moves_seen.iter().all(is_own_move),
            "an enemy has another's move",
        )?;
        require(
            rare.potions.len() <= POTION_LIMIT,
            "the player has too many potions",
        )
    }

    fn check_counters(&self) -> Result<(), Damage> {
        let counters = &self.counters;
        let quantities = [counters.energy, counters.max_energy, counters.gold];
        require(
            quantities.into_iter().all(is_a_quantity),
            "the energy or the gold is out of range",
        )?;
        let is_within_caps = (1..=TURN_LIMIT).contains(&counters.turn)
            && counters.plays <= PLAY_LIMIT
            && counters.work <= 2 * WORK_LIMIT
            && counters.hp_lost < 1 << 60;
        require(is_within_caps, "its fight is past a cap")
    }

    fn check_fighters(&self, content: &Content) -> Result<(), Damage> {
        require(
            self.player().side == FightSide::Player && !self.player().is_gone(),
            "its fight has no player",
        )?;
        for fighter in self.fighters().map(|who| &self[who]) {
            check_hp(fighter.hp, fighter.max_hp)?;
            require(
                is_a_quantity(fighter.block),
                "someone's block is out of range",
            )?;
            let is_own_move = content[fighter.def].moves.contains(&fighter.next_move.0);
            require(
                is_own_move && fighter.streak <= 2 * TURN_LIMIT,
                "an enemy has another's move",
            )?;
            // Only a fight that was cut short has someone who is neither alive nor gone.
            let agrees = match fighter.fate {
                Fate::Standing => fighter.is_alive() || self.counters.ending.is_some(),
                Fate::Dying => self.counters.ending.is_some(),
                Fate::Down | Fate::Undefeated | Fate::Dead | Fate::Fled => !fighter.is_alive(),
            };
            require(agrees, "someone is both alive and dead")?;
        }
        Ok(())
    }
}

//! How a fight ends, and why one was stopped.

use super::Fight;
use crate::game::deck::content::{Cause, ConditionId, Content, FormulaId};
use crate::rules::Fault;
use crate::table::words::{grouped, quoted};

/// Alive at one time.
pub const ENEMY_LIMIT: usize = 32;
/// In one fight, the dead included.
pub const ARRIVAL_LIMIT: usize = 250;
pub const CARD_LIMIT: usize = 10_000;
pub const TURN_LIMIT: u32 = 500;
pub const PLAY_LIMIT: u32 = 1_000;
/// How many times an effect may land in one fight.
pub const WORK_LIMIT: u32 = 1_000_000;
/// How many hooks and played cards may be under way inside each other.
pub const DEPTH_LIMIT: u32 = 40;
/// How many cards one action may have the player choose.
pub const CHOICE_LIMIT: u32 = 200;
/// HP lost, block, stacks, energy and gold stop here, far from overflowing.
pub const NUMBER_LIMIT: i32 = crate::rules::LIMIT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Victory,
    Defeat,
    Stall(Cap),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    Turns,
    Plays,
    Cards,
    Work,
    Depth,
    Enemies,
    Arrivals,
    Choices,
    /// A formula or a condition had no answer.
    Misfire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfire {
    Formula(FormulaId, Fault),
    Condition(ConditionId, Fault),
}

impl Fight {
    /// What was under way when it was stopped at a cap.
    pub fn blamed(&self) -> &[Cause] {
        &self.extra().blamed
    }

    /// For a stall, the end of the sentence "The fight was …".
    pub fn why_stalled(&self, content: &Content) -> Option<String> {
        let Some(Ending::Stall(cap)) = self.counters.ending else { return None };
        let at_cap =
            |limit: u32, what: &str| format!("stopped at the cap of {} {what}", grouped(limit.into()));
        let misfired = |line: &str, fault: Fault| format!("stopped because {} {fault}", quoted(line));
        let reason = match (cap, self.extra().misfire) {
            (Cap::Turns, _) => at_cap(TURN_LIMIT, "turns in one fight"),
            (Cap::Plays, _) => at_cap(PLAY_LIMIT, "cards played in one turn"),
            (Cap::Cards, _) => at_cap(CARD_LIMIT as u32, "cards"),
            (Cap::Work, _) => at_cap(WORK_LIMIT, "effects in one fight"),
            (Cap::Depth, _) => at_cap(DEPTH_LIMIT, "hooks and cards that set each other off"),
            (Cap::Enemies, _) => at_cap(ENEMY_LIMIT as u32, "living enemies"),
            (Cap::Arrivals, _) => at_cap(ARRIVAL_LIMIT as u32, "enemies in one fight"),
            (Cap::Choices, _) => at_cap(CHOICE_LIMIT, "choices in one action"),
            (Cap::Misfire, Some(Misfire::Formula(id, fault))) => misfired(&content[id].line, fault),
            (Cap::Misfire, Some(Misfire::Condition(id, fault))) => misfired(&content[id].line, fault),
            (Cap::Misfire, None) => "stopped by a formula".into(),
        };
        // From the outermost, until it has come round once.
        let chain: Vec<_> = self.extra().blamed.iter().rev().collect();
        let round =
            (0..chain.len()).find(|at| chain[..*at].contains(&chain[*at])).map_or(chain.len(), |at| at + 1);
        let names: Vec<_> = chain[..round].iter().map(|cause| content.name_of(**cause)).collect();
        Some(if names.is_empty() { reason } else { format!("{reason}, in {}", names.join(" → ")) })
    }
}

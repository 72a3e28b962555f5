//! What comes of an action that is not allowed, and of a game that is over.

/// Why an action is not allowed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// How a game ended for the player, or for the first of two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Win,
    Loss,
    Draw,
    /// The game was stopped at a cap.
    Stall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameResult {
    pub outcome: Outcome,
    /// Healing does not take away from it.
    pub hp_lost: u64,
    pub turns: u32,
}

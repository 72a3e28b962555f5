//! Many games: batches and their statistics, for any game.

mod batch;
mod statistics;

pub use batch::{Batch, Summary};
pub use statistics::Spread;

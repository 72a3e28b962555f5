//! The win rate at each level of difficulty.

use super::{Batch, Example, Failure, Lab, Summary, Version};
use crate::game::Setup;
use crate::game::study::Studied;
use crate::rule_sets::with_game;
use crate::table::Document;

/// The table whose rows are the levels, in a game that has any.
const TABLE: &str = "levels";

/// It serialises as `deckbench levels --json` prints it.
#[derive(Clone, serde::Serialize)]
pub struct Levels {
    pub levels: Vec<AtLevel>,
}

#[derive(Clone, serde::Serialize)]
pub struct AtLevel {
    pub level: u32,
    /// The name of the row that this level adds. It is empty for level 0.
    pub adds: String,
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(skip)]
    pub example: Example,
}

/// The name of each row of the levels.
pub fn level_names(document: &Document) -> Vec<String> {
    let rows = document
        .table(TABLE)
        .into_iter()
        .flat_map(|table| table.live());
    rows.map(|row| row.record().title().into()).collect()
}

impl Lab<'_> {
    /// Each level is played on the same seeds, by a bot that has learnt that level.
    pub fn levels(
        self,
        version: &Version,
        show: &mut dyn FnMut(Levels),
    ) -> Result<Levels, Failure> {
        with_game!(version.rule_set(), G => self.levels_of::<G>(version, show))
    }

    fn levels_of<G: Studied>(
        self,
        version: &Version,
        show: &mut dyn FnMut(Levels),
    ) -> Result<Levels, Failure> {
        let names = level_names(&version.document);
        if names.is_empty() {
            return Err(Failure::request("this project has no levels"));
        }
        self.progress
            .expect_games(self.batch.games.saturating_mul(names.len() as u64 + 1));
        let mut found = Levels { levels: Vec::new() };
        for (level, adds) in (0..).zip([String::new()].into_iter().chain(names)) {
            let setup = Setup {
                level: Some(level).filter(|level| *level > 0),
                ..self.batch.setup.clone()
            };
            let batch = &Batch {
                setup,
                ..self.batch.clone()
            };
            let lab = Lab { batch, ..self };
            let example = lab
                .player::<G>(version, &batch.setup, &batch.bot)?
                .example(batch.seed, 0);
            let summary = lab.summary(version, &mut |_| {})?;
            found.levels.push(AtLevel {
                level,
                adds,
                summary,
                example,
            });
            show(found.clone());
        }
        Ok(found)
    }
}

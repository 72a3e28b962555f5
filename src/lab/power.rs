//! What a row causes: the same seeds with one more of it at the start, and without.

use std::sync::Arc;

use super::compare::{Arm, Contrast};
use super::player::Player;
use super::{Failure, Lab, Summary, Version};
use crate::game::study::{RowLabel, Studied};
use crate::game::{Measure, SetupError};
use crate::rule_sets::with_game;

/// It serialises as `deckbench power --json` prints it.
#[derive(Clone, serde::Serialize)]
pub struct Power {
    pub without: Summary,
    pub measure: Measure,
    /// The most helpful first. All their intervals hold together 95 times in 100.
    pub ranking: Vec<Effect>,
}

#[derive(Clone, serde::Serialize)]
pub struct Effect {
    #[serde(flatten)]
    pub row: RowLabel,
    #[serde(flatten)]
    pub contrast: Contrast,
}

impl Effect {
    /// Empty where no effect can be told from chance.
    pub fn verdict(&self, measure: Measure) -> &'static str {
        let shift = self.contrast.shift(measure);
        match (
            shift.is_detectable(),
            shift.value * measure.direction() > 0.0,
        ) {
            (false, _) => "",
            (true, true) => "helps",
            (true, false) => "harms",
        }
    }
}

impl Power {
    pub fn rank_by(&mut self, measure: Measure) {
        let harm = |effect: &Effect, measure: Measure| {
            -measure.direction() * effect.contrast.shift(measure).value
        };
        let by = |a: &Effect, b: &Effect, measure| harm(a, measure).total_cmp(&harm(b, measure));
        self.ranking
            .sort_by(|a, b| by(a, b, measure).then(by(a, b, Measure::HpLost)));
        self.measure = measure;
    }
}

impl Lab<'_> {
    /// `only` has ids and names of tables; with none, every row that can be added is tried.
    pub fn power(
        self,
        version: &Version,
        only: &[String],
        measure: Measure,
        show: &mut dyn FnMut(Power),
    ) -> Result<Power, Failure> {
        with_game!(version.rule_set(), G => self.power_in::<G>(version, only, measure, show))
    }

    fn power_in<G: Studied>(
        self,
        version: &Version,
        only: &[String],
        measure: Measure,
        show: &mut dyn FnMut(Power),
    ) -> Result<Power, Failure> {
        let batch = self.batch;
        let plain = Player::<G>::new(version, &batch.setup.allowing_cheats(), &batch.bot)?;
        let mut rows = G::extras(&version.document, &batch.setup);
        let is_named = |row: &RowLabel, name: &String| row.id == *name || row.table == name;
        if let Some(unknown) = only
            .iter()
            .find(|name| !rows.iter().any(|row| is_named(row, name)))
        {
            let known = rows.iter().flat_map(|row| [row.id.as_str(), row.table]);
            return Err(SetupError::unknown("row to start with is called", unknown, known).into());
        }
        let mut players = vec![plain.clone()];
        rows.retain(|row| {
            let is_wanted = only.is_empty() || only.iter().any(|name| is_named(row, name));
            let player = |game| Player {
                game,
                bot: plain.bot.clone(),
                bot_name: batch.bot.clone(),
                version: version.clone(),
                setup: batch.setup.clone(),
            };
            is_wanted
                && plain
                    .game
                    .with_extra(row)
                    .map(|game| players.push(Arc::new(player(game))))
                    .is_some()
        });
        let power = |arms: &[Arm]| {
            let tried = rows.iter().zip(arms.iter().zip(&players).skip(1));
            let ranking = tried.map(|(row, (arm, player))| Effect {
                row: row.clone(),
                contrast: arm.contrast(player, rows.len()),
            });
            let mut power = Power {
                without: arms[0].totals.summary::<G>(batch),
                measure,
                ranking: ranking.collect(),
            };
            power.rank_by(measure);
            power
        };
        Ok(power(
            &self.side_by_side(&players, None, |arms| show(power(arms)))?,
        ))
    }
}

//! `deckbench levels`

use std::io::Write;
use std::path::PathBuf;

use super::ExitStatus;
use super::batch::BatchFlags;
use super::columns::table;
use crate::Project;
use crate::game::Measure;
use crate::lab::{AtLevel, Levels};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    #[command(flatten)]
    batch: BatchFlags,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let version = Project::open(&arguments.project)?.playable()?;
    let levels = arguments
        .batch
        .study(|lab| lab.levels(&version, &mut |_| {}))?;
    arguments.batch.work.print(out, &levels, || text(&levels))?;
    Ok(ExitStatus::Fine)
}

fn text(Levels { levels }: &Levels) -> String {
    let line = |at: &AtLevel| {
        let wins = at.summary.estimate(Measure::WinRate);
        vec![
            at.level.to_string(),
            at.adds.clone(),
            Measure::WinRate.level(wins.value),
            Measure::WinRate.interval(wins),
        ]
    };
    let provenance = levels
        .first()
        .map(|first| first.summary.provenance())
        .unwrap_or_default();
    format!(
        "{provenance}, for each level\n\n{}",
        table(
            2,
            ["Level", "Adds", "Win rate", "95% interval"],
            levels.iter().map(line)
        )
    )
}

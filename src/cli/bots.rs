//! `deckbench bots`

use std::io::Write;
use std::path::PathBuf;

use super::ExitStatus;
use super::batch::BatchFlags;
use super::columns::table;
use crate::Project;
use crate::game::Measure;
use crate::lab::Entrant;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// The bots and profiles to set against --bot [default: every profile]
    bots: Vec<String>,
    #[command(flatten)]
    batch: BatchFlags,
}

pub(super) fn run(
    Arguments {
        project,
        bots,
        batch,
    }: &Arguments,
    out: &mut impl Write,
) -> anyhow::Result<ExitStatus> {
    let version = Project::open(project)?.playable()?;
    let entrants = batch.study(|lab| lab.contest(&version, bots, &mut |_| {}))?;
    batch
        .work
        .print(out, &serde_json::json!({ "bots": entrants }), || {
            let measure = batch.usual_measure(&version);
            let first = &entrants[0].summary;
            let row = |(at, Entrant { summary, contrast }): (usize, &Entrant)| {
                let levels = [Measure::WinRate, Measure::HpLost, Measure::Turns]
                    .map(|measure| measure.level(summary.estimate(measure).value));
                let shift = contrast.shift(measure);
                let change = [measure.verdict(shift), measure.shift_interval(shift)]
                    .map(|words| if at == 0 { String::new() } else { words });
                [summary.bot.clone()]
                    .into_iter()
                    .chain(levels)
                    .chain(change)
                    .collect()
            };
            let headers = [
                "Bot",
                "Win rate",
                "HP lost",
                "Turns",
                &format!("{} against {}", measure.title(), first.bot),
                "Interval",
            ];
            format!(
                "{}, and as many by each other\n{}",
                first.provenance(),
                table(1, headers, entrants.iter().enumerate().map(row))
            )
        })?;
    Ok(ExitStatus::Fine)
}

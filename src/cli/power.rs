//! `deckbench power`

use std::io::Write;
use std::path::PathBuf;

use super::ExitStatus;
use super::batch::{BatchFlags, measure};
use super::columns::table;
use crate::Project;
use crate::game::Measure;
use crate::lab::{Effect, Power};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// Try only these rows or tables, as in bash,relics
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    only: Vec<String>,
    /// Rank by win_rate, hp_lost or turns [default: win_rate, and for one fight hp_lost]
    #[arg(long, value_name = "NAME", value_parser = measure)]
    measure: Option<Measure>,
    #[command(flatten)]
    batch: BatchFlags,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let Arguments {
        project,
        only,
        measure,
        batch,
    } = arguments;
    let version = Project::open(project)?.playable()?;
    let measure = measure.unwrap_or(batch.usual_measure(&version));
    let power = batch.study(|lab| lab.power(&version, only, measure, &mut |_| {}))?;
    batch.work.print(out, &power, || text(&power))?;
    Ok(ExitStatus::Fine)
}

fn text(
    Power {
        without,
        measure,
        ranking,
    }: &Power,
) -> String {
    let row = |effect: &Effect| {
        let shift = effect.contrast.shift(*measure);
        vec![
            effect.row.table.into(),
            effect.row.id.to_string(),
            effect.verdict(*measure).into(),
            measure.shift(shift.value),
            measure.shift_interval(shift),
        ]
    };
    format!(
        "{}, for each row\n{} is {} with nothing added. The intervals all hold together 95 times in \
         100.\n\n{}",
        without.provenance(),
        measure.title(),
        measure.level(without.estimate(*measure).value),
        table(
            3,
            ["Table", "With one more", "", &measure.title(), "Interval"],
            ranking.iter().map(row)
        ),
    )
}

//! `deckbench compare`

use std::io::Write;
use std::path::PathBuf;

use super::ExitStatus;
use super::batch::BatchFlags;
use super::columns::table;
use crate::Project;
use crate::engine::Keyword;
use crate::game::Measure;
use crate::lab::Comparison;

#[derive(clap::Args)]
pub struct Arguments {
    /// The project as it was
    before: PathBuf,
    /// The project as it is
    after: PathBuf,
    #[command(flatten)]
    batch: BatchFlags,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let open = |path: &PathBuf| {
        let version = Project::open(path)?.playable();
        anyhow::Context::with_context(version, || path.display().to_string())
    };
    let before = open(&arguments.before)?;
    let after = open(&arguments.after)?;
    let comparison = arguments
        .batch
        .study(|lab| lab.compare(&before, &after, &mut |_| {}))?;
    arguments
        .batch
        .work
        .print(out, &comparison, || text(&comparison))?;
    Ok(ExitStatus::Fine)
}

fn text(
    Comparison {
        before,
        after,
        contrast,
        ..
    }: &Comparison,
) -> String {
    let row = |measure: &Measure| {
        let shift = contrast.shift(*measure);
        let level = |summary: &crate::Summary| measure.level(summary.estimate(*measure).value);
        vec![
            measure.title(),
            measure.verdict(shift),
            level(before),
            level(after),
            measure.shift(shift.value),
            measure.shift_interval(shift),
        ]
    };
    let headers = ["", "", "Before", "After", "Change", "95% interval"];
    format!(
        "{}, for each\n{}",
        after.provenance(),
        table(2, headers, Measure::ALL.iter().map(row))
    )
}

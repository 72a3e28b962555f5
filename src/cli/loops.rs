//! `deckbench loops`

use std::io::Write;
use std::path::PathBuf;

use super::ExitStatus;
use super::batch::BatchFlags;
use crate::Project;
use crate::lab::{Finding, Report};
use crate::table::words::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// Write a replay of each finding into this folder
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    #[command(flatten)]
    batch: BatchFlags,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let version = Project::open(&arguments.project)?.playable()?;
    let report = arguments
        .batch
        .study(|lab| lab.loops(&version, &mut |_| {}))?;
    let warning = report.hunt_warning();
    let Report {
        summary, findings, ..
    } = report;
    let mut json = serde_json::json!(summary);
    json["findings"] = serde_json::json!(findings);
    json["hunt_is_partial"] = warning.is_some().into();
    arguments.batch.work.print(out, &json, || {
        let found = match warning {
            Some(warning) if findings.is_empty() => format!("{warning}\n"),
            Some(warning) => format!("{}{warning}\n", findings_text(&findings)),
            None => findings_text(&findings),
        };
        format!("{}\n{found}", summary.provenance())
    })?;
    if let Some(folder) = &arguments.replays {
        for (number, finding) in (1..).zip(&findings) {
            finding
                .example
                .replay()
                .write(&folder.join(format!("finding_{number}.replay")))?;
        }
    }
    Ok(if findings.iter().any(|finding| finding.games > 0) {
        ExitStatus::Failed
    } else {
        ExitStatus::Fine
    })
}

pub(super) fn findings_text(findings: &[Finding]) -> String {
    let line = |(number, finding): (usize, &Finding)| {
        let rows: Vec<_> = finding
            .oddity
            .rows
            .iter()
            .map(|row| format!("{} › {}", row.table, row.id))
            .collect();
        let seen = match finding.games {
            0 => "Possible in a deck of nothing else; no game came upon it".into(),
            games => {
                format!(
                    "In {}, such as --seed {}",
                    counted(games as usize, "game"),
                    finding.example.seed
                )
            }
        };
        format!(
            "{number}. {}\n   {seen}. {}\n",
            finding.oddity.summary,
            rows.join(", ")
        )
    };
    if findings.is_empty() {
        "No loops or stalls.\n".into()
    } else {
        (1..).zip(findings).map(line).collect()
    }
}

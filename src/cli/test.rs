//! `deckbench test`

use std::io::Write;
use std::path::PathBuf;

use super::ExitStatus;
use super::batch::WorkFlags;
use crate::Project;
use crate::lab::scenarios;
use crate::table::words::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// The ids of the scenarios to run [default: all but drafts]
    scenarios: Vec<String>,
    #[command(flatten)]
    work: WorkFlags,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let version = Project::open(&arguments.project)?.playable()?;
    let verdicts = arguments
        .work
        .run(|progress| scenarios::run(&version, &arguments.scenarios, progress, &mut |_| {}))?;
    let failed = verdicts.iter().filter(|verdict| !verdict.passed).count();
    let passed = verdicts.len() - failed;
    let json = serde_json::json!({ "passed": passed, "failed": failed, "scenarios": verdicts });
    arguments.work.print(out, &json, || {
        let mut lines = Vec::new();
        for verdict in &verdicts {
            lines.push(format!(
                "{}  {}",
                if verdict.passed { "ok    " } else { "FAILED" },
                verdict.id
            ));
            lines.extend(verdict.details().map(|detail| format!("        {detail}")));
        }
        lines.push(format!(
            "{}: {} passed, {failed} failed",
            counted(verdicts.len(), "scenario"),
            verdicts.len() - failed
        ));
        lines.join("\n") + "\n"
    })?;
    Ok(if failed == 0 {
        ExitStatus::Fine
    } else {
        ExitStatus::Failed
    })
}

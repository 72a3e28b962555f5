//! `deckbench check`

use std::io::Write;
use std::path::PathBuf;

use super::ExitStatus;
use crate::table::check::Tally;
use crate::table::{Problem, json};
use crate::{ErrorKind, Project};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Fail on warnings too, unless they are a draft's
    #[arg(long)]
    deny_warnings: bool,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let found = match Project::open(&arguments.project) {
        Ok(project) => project.problems(),
        // A broken `deckbench.json` keeps the project from opening, and is then its one problem.
        Err(error) if error.kind() == ErrorKind::Content => error.problems().to_vec(),
        Err(error) => return Err(error.into()),
    };
    let problems: &[Problem] = &found
        .into_iter()
        .map(|problem| problem.0)
        .collect::<Vec<_>>();
    if arguments.json {
        out.write_all(
            json::pretty(&std::collections::BTreeMap::from([("problems", problems)])).as_bytes(),
        )?;
    } else {
        problems
            .iter()
            .try_for_each(|problem| writeln!(out, "{}", line(problem)))?;
        writeln!(out, "Found {}.", Tally::of(problems))?;
    }
    let fails = problems
        .iter()
        .any(|problem| problem.is_error() || arguments.deny_warnings && !problem.in_draft());
    Ok(if fails {
        ExitStatus::Failed
    } else {
        ExitStatus::Fine
    })
}

pub(super) fn line(problem: &Problem) -> String {
    let severity = if problem.is_error() {
        "error"
    } else {
        "warning"
    };
    let draft = if problem.in_draft() {
        " (in a draft)"
    } else {
        ""
    };
    format!("{severity}[{}] {problem}{draft}", problem.finding.code.name)
}

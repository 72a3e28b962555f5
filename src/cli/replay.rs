//! `deckbench replay`

use std::io::Write;
use std::path::PathBuf;

use super::Verdict;
use crate::Project;
use crate::game::replay::{self, Replay};
use crate::game::{Outcome, RuleSet, Tone, with_game};
use crate::table::json;
use crate::table::words::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// A replay, from the window or from `play --record`
    file: PathBuf,
    /// Print JSON, and not the log
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<Verdict> {
    let project = Project::open(&arguments.project)?;
    let document = project.store.saved();
    let replay = Replay::read(&arguments.file, document)?;
    project.playable()?;
    let verdict =
        with_game!(RuleSet::of(document), G => replay::Verdict::of::<G>(&replay, document, &project.report))?;
    if arguments.json {
        out.write_all(json::pretty(&verdict).as_bytes())?;
    } else {
        print(&replay, &verdict, out)?;
    }
    Ok(if verdict.refusal.is_none() && verdict.outcome == verdict.recorded_outcome {
        Verdict::Fine
    } else {
        Verdict::Failed
    })
}

fn print(replay: &Replay, verdict: &replay::Verdict, out: &mut impl Write) -> std::io::Result<()> {
    for line in &verdict.log {
        let indent = match line.tone {
            Tone::Heading => "",
            Tone::Deed => "  ",
            Tone::Detail | Tone::Harm | Tone::Reason => "    ",
        };
        writeln!(out, "{indent}{}", line.text.replace('\n', ": "))?;
    }
    writeln!(out)?;
    if !verdict.same_content {
        writeln!(out, "It was recorded on different content.")?;
    }
    if let Some((reason, command)) = verdict.refusal.as_ref().zip(replay.actions.get(verdict.played)) {
        writeln!(out, "Action {}, {command}, is no longer possible: {reason}.", verdict.played + 1)?;
    }
    let said = |outcome| match outcome {
        Some(Outcome::Win) => "won",
        Some(Outcome::Loss) => "lost",
        Some(Outcome::Draw) => "drawn",
        Some(Outcome::Stall) => "stalled",
        None => "not over",
    };
    let before = if verdict.outcome == verdict.recorded_outcome {
        String::new()
    } else {
        format!("; as recorded it was {}", said(verdict.recorded_outcome))
    };
    writeln!(
        out,
        "Played {} of {}. The game is {}{before}.",
        verdict.played,
        counted(verdict.actions, "action"),
        said(verdict.outcome)
    )
}

//! `deckbench replay`

use std::io::Write;
use std::path::PathBuf;

use super::ExitStatus;
use crate::Project;
use crate::engine::Outcome;
use crate::game::Tone;
use crate::game::replay::{Replay, ReplayResult};
use crate::rule_sets::{RuleSet, with_game};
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

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let project = Project::open(&arguments.project)?;
    let document = project.store.saved();
    let replay = Replay::read(&arguments.file, document)?;
    project.playable()?;
    let result = with_game!(RuleSet::of(document), G => ReplayResult::of::<G>(&replay, document, &project.report))?;
    if arguments.json {
        out.write_all(json::pretty(&result).as_bytes())?;
    } else {
        print(&replay, &result, out)?;
    }
    Ok(if result.differs() {
        ExitStatus::Failed
    } else {
        ExitStatus::Fine
    })
}

fn print(replay: &Replay, result: &ReplayResult, out: &mut impl Write) -> std::io::Result<()> {
    for line in &result.log {
        let indent = match line.tone {
            Tone::Heading => "",
            Tone::Action => "  ",
            Tone::Detail | Tone::Harm | Tone::Reason => "    ",
        };
        writeln!(out, "{indent}{}", line.text.replace('\n', ": "))?;
    }
    writeln!(out)?;
    if !result.same_content {
        writeln!(out, "It was recorded on different content.")?;
    }
    if let Some((reason, command)) = result
        .refusal
        .as_ref()
        .zip(replay.actions.get(result.played))
    {
        writeln!(
            out,
            "Action {}, {command}, is no longer possible: {reason}.",
            result.played + 1
        )?;
    }
    if let Some(rest) = replay
        .actions
        .get(result.played + 1..)
        .filter(|rest| !rest.is_empty())
    {
        writeln!(out, "The actions after it were:")?;
        rest.iter()
            .try_for_each(|command| writeln!(out, "  {command}"))?;
    }
    if result.differs() && !result.same_rules {
        writeln!(
            out,
            "The rules have changed since it was recorded; the changelog says how."
        )?;
    }
    let said = Outcome::in_words;
    let before = if result.outcome == result.recorded_outcome {
        String::new()
    } else {
        format!("; as recorded it was {}", said(result.recorded_outcome))
    };
    writeln!(
        out,
        "Played {} of {}. The game is {}{before}.",
        result.played,
        counted(result.actions, "action"),
        said(result.outcome)
    )
}

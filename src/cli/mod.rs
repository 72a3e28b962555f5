//! The command line. Each subcommand is a thin call into the library.

mod batch;
mod bots;
mod check;
mod columns;
mod compare;
mod decks;
mod export;
mod git;
mod import;
mod ladder;
mod levels;
mod loops;
mod new;
mod play;
mod power;
mod replay;
mod setup;
mod sim;
mod terminal;
mod test;
mod testers;
mod translate;
mod tune;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use terminal::EscapeControls;

use crate::table::store::{Risk, SaveError};
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::quoted;
use crate::{Error, ErrorKind};

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The project to open in the window. Without one: the last, or the built-in sample
    project: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a starter project
    New(new::Arguments),
    /// List every problem
    Check(check::Arguments),
    /// Write the files that your game loads
    Export(export::Arguments),
    /// Merge a CSV, TSV or XLSX file into a table, or a workbook into several
    Import(import::Arguments),
    /// Collect the texts to translate, and add languages
    Translate(translate::Arguments),
    /// Play a game over JSON lines
    Play(play::Arguments),
    /// Play a recorded game again
    Replay(replay::Arguments),
    /// Let a bot play many games
    Sim(sim::Arguments),
    /// Tell what changed between two projects, on the same seeds
    Compare(compare::Arguments),
    /// Set profiles and bots side by side, on the same seeds
    Bots(bots::Arguments),
    /// Rank cards, relics or units by what starting with one more causes
    Power(power::Arguments),
    /// Find the strongest decks that a run can reach, and the best pairs
    Decks(decks::Arguments),
    /// Tell the win rate at each level of difficulty
    Levels(levels::Arguments),
    /// Try the values of one number, or find the one that meets a target
    Tune(tune::Arguments),
    /// Find endless combos and games that cannot end
    Loops(loops::Arguments),
    /// Set the runs that testers have sent beside the bot's
    Testers(testers::Arguments),
    /// Run the project's scenarios
    Test(test::Arguments),
    /// Play a board game's tournament, or each deck against each
    Ladder(ladder::Arguments),
    /// Make git merge a project's tables by row and field
    GitSetup(git::SetUpArguments),
    /// Merge two versions of a table, as git does after git-setup
    Merge(git::MergeArguments),
}

/// How a subcommand that ran to its end came out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ExitStatus {
    Fine,
    /// It has said why already.
    Failed,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    refuse_a_mistyped_subcommand();
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // The message repeats what was typed, which may be the name of a stranger's file.
        Err(error) if error.use_stderr() => {
            terminal::note(error.render().to_string().trim_end());
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let mut out = EscapeControls(std::io::BufWriter::new(IgnoreClosed(std::io::stdout())));
    let verdict = match arguments.command {
        None => window(arguments.project),
        Some(Command::New(arguments)) => new::run(&arguments, &mut out),
        Some(Command::Check(arguments)) => check::run(&arguments, &mut out),
        Some(Command::Export(arguments)) => export::run(&arguments, &mut out),
        Some(Command::Import(arguments)) => import::run(&arguments, &mut out),
        Some(Command::Replay(arguments)) => replay::run(&arguments, &mut out),
        Some(Command::Play(arguments)) => {
            play::run(&arguments, &mut EscapeControls(std::io::stdout()))
        }
        Some(Command::Sim(arguments)) => sim::run(&arguments, &mut out),
        Some(Command::Compare(arguments)) => compare::run(&arguments, &mut out),
        Some(Command::Bots(arguments)) => bots::run(&arguments, &mut out),
        Some(Command::Power(arguments)) => power::run(&arguments, &mut out),
        Some(Command::Decks(arguments)) => decks::run(&arguments, &mut out),
        Some(Command::Levels(arguments)) => levels::run(&arguments, &mut out),
        Some(Command::Tune(arguments)) => tune::run(&arguments, &mut out),
        Some(Command::Loops(arguments)) => loops::run(&arguments, &mut out),
        Some(Command::Testers(arguments)) => testers::run(&arguments, &mut out),
        Some(Command::Translate(arguments)) => translate::run(&arguments, &mut out),
        Some(Command::Test(arguments)) => test::run(&arguments, &mut out),
        Some(Command::Ladder(arguments)) => ladder::run(&arguments, &mut out),
        Some(Command::GitSetup(arguments)) => git::set_up(&arguments, &mut out),
        Some(Command::Merge(arguments)) => git::merge(&arguments, &mut out),
    };
    let flushed = out.flush();
    match verdict.and_then(|verdict| Ok(flushed.map(|()| verdict)?)) {
        Ok(ExitStatus::Fine) => ExitCode::SUCCESS,
        Ok(ExitStatus::Failed) => ExitCode::from(1),
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            log::error!("{error:#}");
            terminal::note(&format!("error: {error:#}"));
            if let Some(SaveError::NeedsConsent {
                risk: Risk::OutsideProject,
                ..
            }) = error.downcast_ref()
            {
                terminal::note("With --force it is written there.");
            }
            let kind = error.downcast_ref::<Error>().map(Error::kind);
            ExitCode::from(
                if matches!(kind, Some(ErrorKind::NoProject | ErrorKind::Request)) {
                    2
                } else {
                    1
                },
            )
        }
    }
}

/// It would be taken for a project to open in the window.
fn refuse_a_mistyped_subcommand() {
    let Some(word) = std::env::args_os()
        .nth(1)
        .and_then(|word| word.into_string().ok())
    else {
        return;
    };
    let mut program = Arguments::command();
    let is_known =
        word.starts_with('-') || word == "help" || program.find_subcommand(&word).is_some();
    let meant = nearest(
        &word,
        program.get_subcommands().map(clap::Command::get_name),
    );
    if !is_known && meant.is_some() && !PathBuf::from(&word).exists() {
        let message = format!(
            "no subcommand or project {}{}",
            quoted(&word),
            did_you_mean(meant)
        );
        program
            .error(clap::error::ErrorKind::InvalidSubcommand, message)
            .exit();
    }
}

fn is_closed_pipe(error: &std::io::Error) -> bool {
    error.kind() == std::io::ErrorKind::BrokenPipe
}

/// Lets `deckbench check | head` end with the status of the check.
struct IgnoreClosed<W>(W);

impl<W: Write> Write for IgnoreClosed<W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.write(bytes).or_else(|error| {
            if is_closed_pipe(&error) {
                Ok(bytes.len())
            } else {
                Err(error)
            }
        })
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.0.flush().or_else(|error| {
            if is_closed_pipe(&error) {
                Ok(())
            } else {
                Err(error)
            }
        })
    }
}

#[cfg(feature = "gui")]
fn window(project: Option<PathBuf>) -> anyhow::Result<ExitStatus> {
    let store = project
        .map(crate::Project::open)
        .transpose()?
        .map(|project| project.store);
    crate::ui::run(store)?;
    Ok(ExitStatus::Fine)
}

#[cfg(not(feature = "gui"))]
fn window(_: Option<PathBuf>) -> anyhow::Result<ExitStatus> {
    let message = "this build has no window; give a subcommand, or build with the default features";
    Arguments::command()
        .error(clap::error::ErrorKind::MissingSubcommand, message)
        .exit()
}

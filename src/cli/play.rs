//! `deckbench play`

use std::io::{BufRead, Read, Write};
use std::path::PathBuf;

use super::ExitStatus;
use super::setup::SetupFlags;
use crate::engine::Refusal;
use crate::game::session::load_failure;
use crate::{ErrorKind, Project, Session};

/// The largest save fits in this. It keeps a line that never ends from filling the memory.
const LINE_LIMIT: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// The bot that `auto` commands use [default: greedy]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// When the input ends, write the last game to this file as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    flags: SetupFlags,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let Arguments {
        project,
        bot,
        record,
        flags,
    } = arguments;
    let opened = Project::open(project);
    let mut session = match opened
        .and_then(|project| project.play_with(&flags.setup(), flags.seed, bot.as_deref()))
    {
        Err(error) if error.kind() == ErrorKind::Content => {
            writeln!(out, "{}", load_failure(&error.to_string()))?;
            return Err(error.into());
        }
        outcome => outcome?,
    };
    let conversation = converse(&mut session, out);
    record
        .iter()
        .try_for_each(|file| session.0.replay().write(file))?;
    Ok(conversation.map(|()| ExitStatus::Fine)?)
}

fn converse(session: &mut Session, out: &mut impl Write) -> std::io::Result<()> {
    let mut input = std::io::stdin().lock();
    let mut line = Vec::new();
    loop {
        writeln!(out, "{}", session.reply())?;
        out.flush()?;
        line.clear();
        match input
            .by_ref()
            .take(LINE_LIMIT)
            .read_until(b'\n', &mut line)? as u64
        {
            0 => return Ok(()),
            LINE_LIMIT if !line.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
                session.0.refuse(Refusal(
                    "the line is longer than the limit of 16 MiB".into(),
                ));
            }
            _ => session.0.send(&String::from_utf8_lossy(&line)),
        }
    }
}

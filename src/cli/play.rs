//! `deckbench play`

use std::io::{BufRead, Read, Write};
use std::path::PathBuf;

use super::ExitStatus;
use super::setup::SetupFlags;
use crate::game::BOTS;
use crate::game::session::{LINE_LIMIT, SessionOptions, load_failure};
use crate::{ErrorKind, Project, Session};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// The bot that `auto` commands use
    #[arg(long, value_name = "NAME", default_value = BOTS[0])]
    bot: String,
    /// Give names and texts in this language of the translations
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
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
        language,
        record,
        flags,
    } = arguments;
    let options = SessionOptions {
        language: language.clone(),
        ..SessionOptions::with_bot(bot)
    };
    let opened = Project::open(project);
    let mut session =
        match opened.and_then(|project| project.play_with(&flags.setup(), flags.seed, options)) {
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
        // A line that never ends must not fill the memory.
        let mut limited = input.by_ref().take(LINE_LIMIT as u64);
        match limited.read_until(b'\n', &mut line)? {
            0 => return Ok(()),
            LINE_LIMIT if !line.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
            }
            _ => {}
        }
        session.0.send_bytes(&line);
    }
}

//! `deckbench testers`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::ExitStatus;
use super::batch::{BotFlags, WorkFlags};
use super::columns::table;
use crate::lab::Lab;
use crate::lab::testers::{RunGroup, SentRuns, Testers};
use crate::table::Document;
use crate::table::store::FileNames;
use crate::{Project, Setup};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// The files that testers have sent, or folders of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Write each run into this folder as a replay
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    /// Decides the bot's games; 0 picks one
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    bot: BotFlags,
    #[command(flatten)]
    work: WorkFlags,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let version = Project::open(&arguments.project)?.playable()?;
    let mut sent = SentRuns::default();
    for file in &arguments.files {
        sent.add(file, &version.document);
    }
    let batch = &arguments.bot.batch(Setup::default(), arguments.seed);
    let found = arguments
        .work
        .run(|progress| Lab { batch, progress }.testers(&version, &sent, &mut |_| {}))?;
    if let Some(folder) = &arguments.replays {
        write_replays(&found, folder)?;
    }
    arguments.work.print(out, &found, || {
        let skipped = found
            .skipped
            .iter()
            .map(|reason| format!("Skipped {reason}\n"));
        skipped
            .chain(
                found
                    .groups
                    .iter()
                    .map(|group| text(group, &version.document)),
            )
            .collect()
    })?;
    anyhow::ensure!(!found.groups.is_empty(), "there is no run to count");
    Ok(ExitStatus::Fine)
}

fn write_replays(found: &Testers, folder: &Path) -> anyhow::Result<()> {
    let mut names = FileNames::default();
    for run in found.groups.iter().flat_map(|group| &group.runs) {
        run.replay
            .write(&folder.join(names.take(".", &run.who(), crate::game::replay::ENDING)))?;
    }
    Ok(())
}

fn text(group: &RunGroup, document: &Document) -> String {
    let mut text = format!("\n{}\n", group.title());
    for (title, results) in group.sides() {
        if let Some([rate, detail]) = results.map(|results| results.in_words()) {
            text += &format!("{title}: {rate} ({detail})\n");
        }
    }
    for comparison in group.comparisons(document) {
        text += &format!(
            "\n{}\n{}",
            comparison.title,
            table(1, comparison.headers, comparison.rows)
        );
    }
    text.push('\n');
    for run in &group.runs {
        let line = format!("{}: {}. {}", run.who(), run.ending(), run.remark);
        // A remark must not pass for a line of the report.
        text += line.replace(['\n', '\t'], " ").trim_end();
        text.push('\n');
    }
    text
}

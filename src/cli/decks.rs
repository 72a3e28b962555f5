//! `deckbench decks`

use std::io::Write;
use std::path::PathBuf;

use super::ExitStatus;
use super::batch::BatchFlags;
use super::columns::table;
use crate::Project;
use crate::game::Measure;
use crate::lab::figures::names;
use crate::lab::{Archetype, BestDecks, Estimate, Synergy};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    #[command(flatten)]
    batch: BatchFlags,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let version = Project::open(&arguments.project)?.playable()?;
    let decks = arguments
        .batch
        .study(|lab| lab.best_decks(&version, &mut |_| {}))?;
    arguments.batch.work.print(out, &decks, || text(&decks))?;
    Ok(ExitStatus::Fine)
}

fn share(estimate: Estimate) -> String {
    format!(
        "{} ({})",
        Measure::WinRate.level(estimate.value),
        Measure::WinRate.interval(estimate)
    )
}

fn text(decks: &BestDecks) -> String {
    let archetype = |deck: &Archetype| {
        vec![
            names(&deck.core),
            share(deck.win_rate),
            share(deck.comes_together),
            deck.win_rate_when_together.map_or("–".into(), share),
        ]
    };
    let pair = |pair: &Synergy| {
        let verdict = if pair.saves.is_detectable() {
            ""
        } else {
            "may be chance"
        };
        vec![names(&pair.rows), verdict.into(), share(pair.saves)]
    };
    format!(
        "{}, for each deck\nTaking what it likes, it wins {}.\n\n{}\n{}",
        decks.usual.provenance(),
        Measure::WinRate.level(decks.usual.win_rate),
        table(
            1,
            [
                "Core",
                "Wins from the start",
                "Comes together",
                "Wins once it has"
            ],
            decks.archetypes.iter().map(archetype)
        ),
        table(
            2,
            ["Pair", "", "HP saved beyond its parts"],
            decks.pairs.iter().map(pair)
        ),
    )
}

//! `deckbench power`

use std::io::Write;
use std::path::PathBuf;

use super::ExitStatus;
use super::batch::{BatchFlags, measure};
use super::columns::table;
use crate::Project;
use crate::game::Measure;
use crate::lab::{Power, RowPower};
use crate::table::words::grouped;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// Try only these rows or tables, as in bash,relics
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    only: Vec<String>,
    /// Rank by win_rate, hp_lost or turns [default: win_rate, and for one fight hp_lost]
    #[arg(long, value_name = "NAME", value_parser = measure)]
    measure: Option<Measure>,
    #[command(flatten)]
    batch: BatchFlags,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let Arguments {
        project,
        only,
        measure,
        batch,
    } = arguments;
    let version = Project::open(project)?.playable()?;
    let measure = measure.unwrap_or(batch.usual_measure(&version));
    let power = batch.study(|lab| lab.power(&version, only, measure, &mut |_| {}))?;
    batch.work.print(out, &power, || text(&power))?;
    Ok(ExitStatus::Fine)
}

fn text(
    Power {
        without,
        measure,
        ranking,
    }: &Power,
) -> String {
    let has_decks = ranking.iter().any(|effect| effect.in_best_deck.is_some());
    let columns = if has_decks { 11 } else { 8 };
    let row = |effect: &RowPower| {
        let shift = effect.contrast.shift(*measure);
        let mut cells = vec![
            effect.row.table.into(),
            effect.row.id.to_string(),
            effect.kind.cost.clone(),
            effect.kind.rarity.clone(),
            effect.kind.r#type.clone(),
            effect.verdict(*measure).into(),
        ];
        if effect.judged {
            cells.extend([measure.shift(shift.value), measure.shift_interval(shift)]);
        }
        cells.resize(8, String::new());
        if let Some(deck) = &effect.in_best_deck {
            let shift = deck.contrast.shift(*measure);
            let ids: Vec<_> = deck.with.iter().map(|row| row.id.as_str()).collect();
            cells.extend([
                measure.shift(shift.value),
                measure.shift_interval(shift),
                ids.join(", "),
            ]);
        }
        cells.resize(columns, String::new());
        cells
    };
    let title = measure.title();
    let headers = [
        "Table",
        "With one more",
        "Cost",
        "Rarity",
        "Type",
        "",
        &title,
        "Interval",
        "In its best deck",
        "Interval",
        "Beside",
    ];
    let in_decks = ranking
        .iter()
        .find_map(|effect| effect.in_best_deck.as_ref());
    let fewer = match in_decks {
        Some(deck) if deck.games < without.games => {
            format!(", and {} in its best deck", grouped(deck.games as i64))
        }
        _ => String::new(),
    };
    format!(
        "{}, for each row{fewer}\n{title} is {} with nothing added. The 95% intervals are widened for the \
         number of rows.\n\n{}",
        without.provenance(),
        measure.level(without.estimate(*measure).value),
        table(
            6,
            headers.into_iter().take(columns),
            ranking.iter().map(row)
        ),
    )
}

//! One table of a report, ready to be shown.

use smol_str::SmolStr;

use super::Example;
use crate::game::study::{Chart, Ledger, PlaceInBatch, Reckoning, Section, Statistic};
use crate::table::sheet::Sheet;
use crate::table::words::grouped;

/// How many entries a ranking's chart has.
const RANKED: usize = 12;

#[derive(Clone)]
pub struct Listing {
    pub name: &'static str,
    pub noun: &'static str,
    pub statistics: &'static [Statistic],
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    pub id: SmolStr,
    pub name: SmolStr,
    /// One for each statistic.
    pub cells: Vec<Cell>,
}

#[derive(Clone)]
pub struct Cell {
    /// `None` for a share or a mean of nothing.
    pub value: Option<f64>,
    /// A game in which it happened.
    pub example: Option<Example>,
}

impl Statistic {
    /// From the number in JSON to the one that people read.
    pub fn scale(&self) -> f64 {
        if matches!(self.reckoning, Reckoning::Total(_) | Reckoning::Mean(..)) {
            1.0
        } else {
            100.0
        }
    }

    /// A win rate among the games that had something is no measure of what it does, and has to say
    /// so.
    pub fn may_mislead(&self) -> bool {
        matches!(self.reckoning, Reckoning::WinRate(_))
    }

    pub fn text(&self, value: Option<f64>) -> String {
        match (self.reckoning, value) {
            (_, None) => "–".into(),
            (Reckoning::Total(_), Some(total)) => grouped(total as i64),
            (Reckoning::Mean(..), Some(mean)) => format!("{mean:.1}"),
            (_, Some(share)) => format!("{:.1}%", 100.0 * share),
        }
    }
}

/// With no zeros at its end, which a sheet would be made to keep as text.
pub(super) fn for_a_sheet(figure: f64) -> String {
    ((figure * 1e4).round() / 1e4).to_string()
}

impl Listing {
    pub(super) fn of(
        section: &Section,
        ledger: &Ledger,
        games: u64,
        example: impl Fn(PlaceInBatch) -> Example,
    ) -> Self {
        let cell = |statistic: &Statistic, entry| {
            let count = |counter| ledger.get(counter, entry);
            let ratio = |part: u64, whole: u64| (whole > 0).then(|| part as f64 / whole as f64);
            let (counter, value) = match statistic.reckoning {
                Reckoning::Total(of) => (of, Some(count(of).total as f64)),
                Reckoning::Mean(of, per) | Reckoning::Share(of, per) => {
                    (of, ratio(count(of).total, count(per).total))
                }
                Reckoning::ShareOfGames(of) => (of, ratio(count(of).games, games)),
                Reckoning::WinRate(of) => (of, ratio(count(of).wins, count(of).games)),
            };
            Cell {
                value,
                example: count(counter).first.map(&example),
            }
        };
        let entries = section.entries.iter().map(|(number, id, name)| Entry {
            id: id.clone(),
            name: if name.is_empty() { id } else { name }.clone(),
            cells: section
                .statistics
                .iter()
                .map(|statistic| cell(statistic, *number))
                .collect(),
        });
        Self {
            name: section.name,
            noun: section.noun,
            statistics: section.statistics,
            entries: entries.collect(),
        }
    }

    /// Each with its column, and the entries that it shows, in order.
    pub fn charts(&self) -> impl Iterator<Item = (Chart, usize, Vec<(&Entry, f64)>)> {
        let charted = self
            .statistics
            .iter()
            .enumerate()
            .filter_map(|(column, statistic)| Some((statistic.chart?, column)));
        let charts = charted.map(|(chart, column)| {
            let mut points: Vec<_> = self
                .entries
                .iter()
                .filter_map(|entry| Some((entry, entry.cells[column].value?)))
                .collect();
            if let Chart::Ranking(_) = chart {
                points.retain(|(_, value)| *value > 0.0);
                points.sort_by(|a, b| b.1.total_cmp(&a.1));
                points.truncate(RANKED);
            }
            (chart, column, points)
        });
        charts.filter(|(.., points)| points.len() > 1)
    }

    /// Shares are from 0 to 1, as in JSON.
    pub fn sheet(&self) -> Sheet {
        let number = |cell: &Cell| cell.value.map(for_a_sheet).unwrap_or_default();
        let headers = ["id", "name"]
            .into_iter()
            .chain(self.statistics.iter().map(|statistic| statistic.name));
        let line = |entry: &Entry| {
            [entry.id.to_string(), entry.name.to_string()]
                .into_iter()
                .chain(entry.cells.iter().map(number))
                .collect()
        };
        let rows = [headers.map(String::from).collect()]
            .into_iter()
            .chain(self.entries.iter().map(line));
        Sheet::new(rows)
    }

    pub(super) fn json(&self) -> serde_json::Value {
        let entry = |entry: &Entry| {
            let mut object = serde_json::json!({ "id": entry.id, "name": entry.name });
            for (statistic, cell) in self.statistics.iter().zip(&entry.cells) {
                object[statistic.name] = match statistic.reckoning {
                    Reckoning::Total(_) => cell.value.map(|total| total as u64).into(),
                    _ => cell.value.into(),
                };
            }
            object
        };
        self.entries.iter().map(entry).collect()
    }
}

impl Entry {
    pub fn was_seen(&self) -> bool {
        self.cells.iter().any(|cell| cell.example.is_some())
    }
}

//! A report as JSON, as sheets and as a page.

use std::path::{Path, PathBuf};

use super::listing::for_a_sheet;
use super::{Report, Summary};
use crate::table::sheet::delimited;
use crate::table::store::atomic::{self, WriteError};
use crate::table::store::table_file::read_bytes;

impl Report {
    /// As `deckbench sim --report --json` prints it.
    pub fn json(&self) -> serde_json::Value {
        let mut json = serde_json::json!(self.summary);
        json["report"] = self.listings.iter().map(|listing| (listing.name, listing.json())).collect();
        json["never_seen"] = serde_json::json!(self.never_seen);
        json["never_fired"] = serde_json::json!(self.never_fired);
        json["findings"] = serde_json::json!(self.findings);
        json
    }

    /// A file for each table, named `report_cards.csv` and so on.
    pub fn write_sheets(&self, folder: &Path) -> Result<(), WriteError> {
        let Summary {
            games, wins, losses, draws, stalls, win_rate, win_rate_ci: [low, high], bot, seed, ..
        } = &self.summary;
        let (hp_lost, turns) = (self.summary.hp_lost.mean, self.summary.turns.mean);
        let sheet = |headers: &str, rows: Vec<Vec<String>>| {
            crate::table::sheet::Sheet::new(
                [headers.split(' ').map(String::from).collect()].into_iter().chain(rows),
            )
        };
        let figures = [seed, games, wins, losses, draws, stalls]
            .map(u64::to_string)
            .into_iter()
            .chain([win_rate, low, high, &hp_lost, &turns].map(|figure| for_a_sheet(*figure)))
            .chain([self.summary.opponent.clone().unwrap_or_default(), self.summary.scope.trim().into()]);
        let unseen =
            self.never_seen.iter().map(|row| [row.table, &row.id, &row.name].map(String::from).into());
        let findings = self.findings.iter().map(|found| {
            vec![found.oddity.summary.clone(), found.games.to_string(), found.example.seed.to_string()]
        });
        let own = [
            (
                "summary",
                sheet(
                    "bot seed games wins losses draws stalls win_rate win_rate_low win_rate_high hp_lost \
                     turns opponent scope",
                    vec![[bot.clone()].into_iter().chain(figures).collect()],
                ),
            ),
            ("never_seen", sheet("table id name", unseen.collect())),
            ("findings", sheet("finding games seed", findings.collect())),
        ];
        let sheets =
            own.into_iter().chain(self.listings.iter().map(|listing| (listing.name, listing.sheet())));
        let file = |name| folder.join(format!("report_{name}.csv"));
        write_over_own(sheets.map(|(name, sheet)| (file(name), delimited::write(&sheet))).collect())?;
        // What an earlier report had and this one has not would pass for a part of it.
        let heading = delimited::write(&sheet("id name figure", Vec::new()));
        for stale in self
            .empty_listings
            .iter()
            .map(|name| file(name))
            .filter(|file| file.is_file() && is_like(file, &heading))
        {
            std::fs::remove_file(&stale).map_err(WriteError::at(&stale))?;
        }
        Ok(())
    }

    pub fn write_page(&self, file: &Path, project: &str) -> Result<(), WriteError> {
        write_over_own(vec![(file.into(), super::html::page(self, project).into_bytes())])
    }
}

/// Any file but an earlier report is someone's work, and stays.
fn write_over_own(files: Vec<(PathBuf, Vec<u8>)>) -> Result<(), WriteError> {
    if let Some((file, _)) = files.iter().find(|(file, bytes)| file.is_file() && !is_like(file, bytes)) {
        return Err(WriteError::at(file)(std::io::Error::other("it holds something that is not a report")));
    }
    atomic::write_all(files.iter().map(|(file, bytes)| (file.clone(), bytes.as_slice())))
}

/// Whether the file is empty, or starts as `report` does: with its first line, or two columns of that.
fn is_like(file: &Path, report: &[u8]) -> bool {
    let first_line = report.split_inclusive(|byte| *byte == b'\n').next().unwrap_or_default();
    let length = first_line.split_inclusive(|byte| *byte == b',').take(2).map(<[u8]>::len).sum();
    read_bytes(file)
        .is_ok_and(|old| old.is_none_or(|old| old.is_empty() || old.starts_with(&first_line[..length])))
}

//! A report as JSON, as sheets and as a page.

use std::path::Path;

use super::listing::for_a_sheet;
use super::{Report, Summary};
use crate::game::study::Unused;
use crate::table::export::{Bundle, Delivery, ExportError, Overwrite};
use crate::table::sheet::delimited;
use crate::table::store::Home;
use crate::table::store::atomic::folder_of;
use crate::table::store::layout::real_path;
use crate::table::store::table_file::file_name;

impl Report {
    /// As `deckbench sim --report --json` prints it.
    pub fn json(&self) -> serde_json::Value {
        let mut json = serde_json::json!(self.summary);
        json["report"] = self
            .listings
            .iter()
            .map(|listing| (listing.name, listing.json()))
            .collect();
        json["never_seen"] = serde_json::json!(self.never_seen);
        json["not_judged"] = serde_json::json!(self.not_judged);
        json["random_does_as_well"] = self.random_does_as_well.is_some().into();
        json["never_fired"] = serde_json::json!(self.never_fired);
        json["findings"] = serde_json::json!(self.findings);
        json
    }

    /// A file for each table, named `report_cards.csv` and so on.
    pub fn write_sheets(
        &self,
        folder: &Path,
        home: &Home,
        overwrite: Overwrite,
    ) -> Result<Delivery, ExportError> {
        let Summary {
            games,
            wins,
            losses,
            draws,
            stalls,
            win_rate,
            win_rate_ci: [low, high],
            bot,
            seed,
            ..
        } = &self.summary;
        let hp_lost = self.summary.hp_lost.mean;
        let turns = self.summary.turns.mean;
        let sheet = |headers: &str, rows: Vec<Vec<String>>| {
            crate::table::sheet::Sheet::new(
                [headers.split(' ').map(String::from).collect()]
                    .into_iter()
                    .chain(rows),
            )
        };
        let figures = [seed, games, wins, losses, draws, stalls]
            .map(u64::to_string)
            .into_iter()
            .chain([win_rate, low, high, &hp_lost, &turns].map(|figure| for_a_sheet(*figure)))
            .chain([
                self.summary.opponent.clone().unwrap_or_default(),
                self.summary.scope.trim().into(),
            ]);
        let unseen = self
            .never_seen
            .iter()
            .map(|row| [row.table, &row.id, &row.name].map(String::from).into());
        let unused = self.not_judged.iter().map(|Unused { row, reason }| {
            [row.table, &row.id, &row.name, reason.in_words()]
                .map(String::from)
                .into()
        });
        let findings = self.findings.iter().map(|found| {
            vec![
                found.oddity.summary.clone(),
                found.games.to_string(),
                found.example.seed.to_string(),
            ]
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
            (
                "not_judged",
                sheet("table id name reason", unused.collect()),
            ),
            ("never_seen", sheet("table id name", unseen.collect())),
            ("findings", sheet("finding games seed", findings.collect())),
        ];
        let sheets = own.into_iter().chain(
            self.listings
                .iter()
                .map(|listing| (listing.name, listing.sheet())),
        );
        let file = |name: &str| format!("report_{name}.csv");
        let bundle = Bundle {
            files: sheets
                .map(|(name, sheet)| (file(name), delimited::write(&sheet)))
                .collect(),
            // What an earlier report had and this one has not would pass for a part of it.
            absent: self.empty_listings.iter().map(|name| file(name)).collect(),
            ..Bundle::default()
        };
        bundle.deliver(folder, home, overwrite)
    }

    pub fn write_page(
        &self,
        file: &Path,
        project: &str,
        home: &Home,
        overwrite: Overwrite,
    ) -> Result<Delivery, ExportError> {
        let page = super::html::page(self, project).into_bytes();
        Bundle::of(&file_name(&real_path(file)), page).deliver(&folder_of(file), home, overwrite)
    }
}

//! Each deck against each.

use egui::Ui;

use super::grid::{Entry, Grid};
use super::study::{Heading, Study, StudyContext};
use crate::game::Measure;
use crate::lab::Crosstable;
use crate::view::theme::Palette;
use crate::view::widgets;

#[derive(Default)]
pub struct Page {
    pub study: Study<Crosstable>,
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut StudyContext) {
        let about = "How often the deck on the left wins as white against each. A figure is \
            coloured where it is surely not even.";
        self.study.show(
            ui,
            bench,
            Heading {
                title: "Deck against deck",
                about,
                start: None,
            },
            (),
            |()| |lab, version, show| lab.crosstable(version, show),
        );
        let palette = Palette::of(ui);
        let Some(table) = self.study.result() else {
            return;
        };
        let decks = &table.decks;
        let rate = |rate| Measure::WinRate.level(rate);
        let headers = ["As white"]
            .into_iter()
            .chain(decks.iter().map(|deck| deck.name.as_str()))
            .chain(["Both colours"]);
        let grid = Grid {
            headers: headers.map(|title| (title.into(), "")).collect(),
            rows: decks.len(),
            sorted: None,
        };
        let clicked = grid.show(ui, |row, column| {
            match column
                .checked_sub(1)
                .map(|other| table.pairings[row].get(other))
            {
                None => Entry::linked(decks[row].name.as_str(), "Go to the deck"),
                Some(None) => Entry::plain(table.overall(row).map_or("–".into(), rate)),
                Some(Some(pairing)) => Entry::linked(rate(pairing.win_rate), "Watch such a game")
                    .coloured(match pairing.win_rate_ci {
                        [low, _] if low > 0.5 => palette.good,
                        [_, high] if high < 0.5 => palette.error,
                        _ => palette.muted,
                    }),
            }
        });
        ui.label(widgets::caption(format!(
            "{}, for each pairing",
            table.pairings[0][0].provenance()
        )));
        match clicked {
            Some((row, 0)) => bench.reveal(decks[row].table, &decks[row].id),
            Some((row, column)) => {
                bench.watch = table.examples.get(row * decks.len() + column - 1).cloned()
            }
            None => {}
        }
    }
}

//! The strongest decks that a run can reach, and the best pairs.

use egui::Ui;

use super::grid::{Entry, Grid};
use super::parts::{panel, tile};
use super::study::{Heading, RunningStudy, Study, StudyContext};
use crate::game::Measure;
use crate::lab::figures::names;
use crate::lab::{Archetype, BestDecks, Estimate, Synergy};
use crate::view::theme::Palette;
use crate::view::widgets::{self, Icon};

#[derive(Default)]
pub struct Page {
    pub study: Study<BestDecks>,
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut StudyContext) {
        let heading = Heading {
            title: "Best decks",
            about: "The cards that the bot has found best to build a deck around, each tried in \
                whole runs.",
            start: Some("Find the best decks"),
        };
        self.study.show(ui, bench, heading, (), |()| {
            |lab, version, show| lab.best_decks(version, show)
        });
        let Some(decks) = self.study.result() else {
            if !self.study.is_running() {
                let advice = "Each deck takes two batches. The figures show early, and sharpen as \
                    games come in.";
                widgets::empty_state(
                    ui,
                    Icon::Layers,
                    "Which cards belong together?",
                    advice,
                    |_| {},
                );
            }
            return;
        };
        let note = format!(
            "Taking what it likes, the bot wins {}. {}, for each deck.",
            Measure::WinRate.level(decks.usual.win_rate),
            decks.usual.provenance()
        );
        ui.add(egui::Label::new(widgets::caption(note)).wrap());
        for archetype in &decks.archetypes {
            panel(ui, |ui| show_archetype(ui, bench, archetype));
        }
        ui.add_space(8.0);
        ui.label(widgets::strong(
            "Pairs that are worth more than their parts",
        ));
        if decks.pairs.is_empty() {
            ui.weak("The bot has found none.");
        } else {
            pairs(ui, bench, &decks.pairs);
        }
    }
}

fn show_archetype(ui: &mut Ui, bench: &mut StudyContext, archetype: &Archetype) {
    ui.horizontal_wrapped(|ui| {
        bench.row_links(ui, &archetype.core);
        if archetype.example.is_some()
            && widgets::quiet(ui, Icon::Play, "Watch")
                .accessible_name(format!("Watch {}", names(&archetype.core)))
                .clicked()
        {
            bench.watch = archetype.example.clone();
        }
    });
    let figures = [
        ("Wins, starting with these", Some(archetype.win_rate)),
        (
            "Comes together, going for it",
            Some(archetype.comes_together),
        ),
        (
            "Wins once it has come together",
            archetype.win_rate_when_together,
        ),
    ];
    ui.columns(figures.len(), |columns| {
        for (ui, (title, estimate)) in columns.iter_mut().zip(figures) {
            let level = estimate.map_or("–".into(), |estimate| {
                Measure::WinRate.level(estimate.value)
            });
            let interval = |estimate: Estimate| {
                format!("95% interval {}", Measure::WinRate.interval(estimate))
            };
            tile(
                ui,
                title,
                &level,
                widgets::caption(estimate.map_or("It never did".into(), interval)),
            );
        }
    });
    if !archetype.companions.is_empty() {
        let names: Vec<_> = archetype
            .companions
            .iter()
            .map(|card| card.name.as_str())
            .collect();
        ui.add(
            egui::Label::new(widgets::caption(format!(
                "Its winning decks often hold {}.",
                names.join(", ")
            )))
            .wrap(),
        );
    }
}

fn pairs(ui: &mut Ui, bench: &mut StudyContext, pairs: &[Synergy]) {
    let palette = Palette::of(ui);
    let saves = "In the last fight of a run, with two copies of each card: how much less HP both \
        lose than each alone leads one to expect.";
    let headers = [
        ("Row", ""),
        ("With", ""),
        ("HP saved", saves),
        ("Interval", ""),
        ("Effect", ""),
    ];
    let grid = Grid {
        headers: headers.map(|(title, help)| (title.into(), help)).into(),
        rows: pairs.len(),
        sorted: None,
    };
    let clicked = grid.show(ui, |row, column| {
        let Synergy { rows, saves } = &pairs[row];
        match column {
            0 | 1 => Entry::linked(rows[column].name.as_str(), "Go to its row"),
            2 => Entry::plain(Measure::WinRate.level(saves.value)),
            3 => Entry::plain(Measure::WinRate.interval(*saves)).coloured(palette.muted),
            _ if saves.is_detectable() => Entry::plain("better together").coloured(palette.good),
            _ => Entry::plain("may be chance").coloured(palette.muted),
        }
    });
    if let Some(row) = clicked.and_then(|(row, column)| pairs[row].rows.get(column)) {
        bench.reveal(row.table, &row.id);
    }
}

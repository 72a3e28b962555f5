//! What each row causes, ranked.

use std::collections::BTreeSet;

use egui::{Color32, Ui};

use super::figure::{ChartMark, Click, Figure, Form};
use super::grid::{Entry, Grid};
use super::parts::{colour_of, measure_picker, panel};
use super::study::{Heading, RunningStudy, Study, StudyContext};
use crate::game::Measure;
use crate::game::study::RowLabel;
use crate::lab::figures::names;
use crate::lab::{Example, Power, RowPower};
use crate::table::words::{counted, label, singular};
use crate::view::theme::Palette;
use crate::view::widgets::{self, Icon};

/// Of more rows than twice this, the chart has so many from each end.
const BARS_AT_EACH_END: usize = 100;
const BAR_HEIGHT: f32 = 18.0;

#[derive(Default)]
pub struct Page {
    /// It is asked about one row, or with `None` about all.
    pub study: Study<Power, Option<RowLabel>>,
    only: Option<RowLabel>,
    /// `None` for the usual one.
    measure: Option<Measure>,
    /// `None` for all.
    table: Option<&'static str>,
    shows_chart: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Cost,
    Rarity,
    Type,
    Shift,
    Interval,
    BestDeck,
    Verdict,
    Watch,
}

impl Page {
    pub fn measure_one(&mut self, row: RowLabel) {
        self.only = Some(row);
        self.table = None;
        self.study.is_due = true;
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut StudyContext) {
        let measure = self.measure.unwrap_or(bench.usual_measure());
        let start = self
            .only
            .as_ref()
            .map_or("Measure every row".into(), |row| {
                format!("Measure {:.24}", row.name.as_str())
            });
        let heading = Heading {
            title: "Power",
            about: "What a row causes: the same seeds with one more of it at the start, and \
                without.",
            start: Some(&start),
        };
        self.study
            .show(ui, bench, heading, self.only.clone(), |only| {
                let only = Vec::from_iter(only.iter().map(|row| row.id.to_string()));
                move |lab, version, show| lab.power(version, &only, measure, show)
            });
        let is_running = self.study.is_running();
        if self.only.is_some() && widgets::button(ui, Icon::Scale, "Measure every row").clicked() {
            self.only = None;
            self.study.is_due = true;
        }
        let Some(power) = self.study.result_mut() else {
            if !is_running {
                let advice = "Each row takes a whole batch. The ranking shows early, and sharpens \
                    as games come in.";
                widgets::empty_state(
                    ui,
                    Icon::Scale,
                    "Which rows win games, and which lose them?",
                    advice,
                    |_| {},
                );
            }
            return;
        };
        if power.measure != measure {
            power.rank_by(measure);
        }
        ui.horizontal_wrapped(|ui| {
            ui.label("Rank by");
            self.measure = measure_picker(ui, measure).or(self.measure);
            ui.selectable_value(&mut self.table, None, "All");
            for table in power
                .ranking
                .iter()
                .map(|effect| effect.row.table)
                .collect::<BTreeSet<_>>()
            {
                ui.selectable_value(&mut self.table, Some(table), label(table));
            }
            ui.separator();
            ui.selectable_value(&mut self.shows_chart, false, "Table");
            ui.selectable_value(&mut self.shows_chart, true, "Chart");
        });
        let is_shown =
            |effect: &&RowPower| self.table.is_none_or(|table| table == effect.row.table);
        let effects: Vec<_> = power.ranking.iter().filter(is_shown).collect();
        let note = format!(
            "{} is {} with nothing added. {}, for each row. The 95% intervals are widened for the \
             number of rows.",
            measure.title(),
            measure.level(power.without.estimate(measure).value),
            power.without.provenance()
        );
        ui.add(egui::Label::new(widgets::caption(note)).wrap());
        if self.shows_chart {
            panel(ui, |ui| chart(ui, bench, &effects, measure));
        } else {
            table(ui, bench, &effects, measure);
        }
    }
}

fn colour(palette: &Palette, effect: &RowPower, measure: Measure) -> Color32 {
    match effect.beside_peers {
        _ if !effect.judged => palette.muted,
        Some(_) => palette.warning,
        None => colour_of(palette, measure, effect.contrast.shift(measure)),
    }
}

/// A game that the row changed in the way that it mostly does.
fn example(effect: &RowPower, measure: Measure) -> Option<&Example> {
    let harms = effect.contrast.shift(measure).value * measure.direction() < 0.0;
    if harms {
        effect.contrast.worse.as_ref()
    } else {
        effect.contrast.better.as_ref()
    }
}

fn chart(ui: &mut Ui, bench: &mut StudyContext, effects: &[&RowPower], measure: Measure) {
    let mut effects: Vec<_> = effects.iter().filter(|effect| effect.judged).collect();
    if effects.len() > 2 * BARS_AT_EACH_END {
        effects.drain(BARS_AT_EACH_END..effects.len() - BARS_AT_EACH_END);
    }
    let marks = effects.iter().zip(0..).map(|(effect, place)| {
        let shift = effect.contrast.shift(measure);
        ChartMark {
            place: f64::from(place),
            value: shift.value * measure.scale(),
            interval: Some(shift.ci.map(|end| end * measure.scale())),
            name: effect.row.name.to_string(),
            hint: format!(
                "{}: {} ({})\nClick to watch such a game, or right-click for the row",
                effect.row.name,
                measure.shift(shift.value),
                measure.shift_interval(shift)
            ),
            colour: colour(Palette::of(ui), effect, measure),
        }
    });
    let title = format!("{} with one more", measure.title());
    let figure = Figure {
        height: 44.0 + BAR_HEIGHT * effects.len() as f32,
        ..Figure::new(&title, Form::Ranking, "", marks.collect())
    };
    match figure.show(ui) {
        Some(Click::Left(at)) => bench.watch = example(effects[at], measure).cloned(),
        Some(Click::Right(at)) => bench.reveal(effects[at].row.table, &effects[at].row.id),
        None => {}
    }
}

fn table(ui: &mut Ui, bench: &mut StudyContext, effects: &[&RowPower], measure: Measure) {
    let palette = Palette::of(ui);
    let any = |has: fn(&RowPower) -> bool| effects.iter().any(|effect| has(effect));
    let has_decks = any(|effect| effect.in_best_deck.is_some());
    let title = if has_decks {
        "In the starting deck".into()
    } else {
        measure.title()
    };
    let columns = [
        (Column::Name, "With one more", "", true),
        (
            Column::Cost,
            "Cost",
            "",
            any(|effect| !effect.kind.cost.is_empty()),
        ),
        (
            Column::Rarity,
            "Rarity",
            "",
            any(|effect| !effect.kind.rarity.is_empty()),
        ),
        (Column::Type, "Type", "", true),
        (
            Column::Shift,
            &title,
            "The change when a game starts with it.",
            true,
        ),
        (Column::Interval, "Interval", "", true),
        (
            Column::BestDeck,
            "In its best deck",
            "The change when its best partners are there from the start too. Point at a figure to \
             see them.",
            has_decks,
        ),
        (
            Column::Verdict,
            "Effect",
            "Its peers are the rows of its table that have its rarity. A card that the bot never \
             played is not judged.",
            true,
        ),
        (Column::Watch, "Game", "", true),
    ];
    let columns: Vec<_> = columns
        .into_iter()
        .filter(|(.., is_there)| *is_there)
        .collect();
    let grid = Grid {
        headers: columns
            .iter()
            .map(|(_, title, help, _)| ((*title).into(), *help))
            .collect(),
        rows: effects.len(),
        sorted: None,
    };
    let clicked = grid.show(ui, |row, column| {
        entry(palette, effects[row], columns[column].0, measure)
    });
    match clicked.map(|(row, column)| (effects[row], columns[column].0)) {
        Some((effect, Column::Name)) => bench.reveal(effect.row.table, &effect.row.id),
        Some((effect, Column::BestDeck)) => {
            bench.watch = effect
                .in_best_deck
                .as_ref()
                .and_then(|deck| deck.contrast.better.clone())
        }
        Some((effect, _)) => bench.watch = example(effect, measure).cloned(),
        None => {}
    }
}

fn entry(palette: &Palette, effect: &RowPower, column: Column, measure: Measure) -> Entry {
    let shift = effect.contrast.shift(measure);
    let muted = |text: &str| Entry::plain(text).coloured(palette.muted);
    match column {
        Column::Name => Entry::linked(effect.row.name.as_str(), "Go to its row"),
        Column::Cost => muted(&effect.kind.cost),
        Column::Rarity => muted(&effect.kind.rarity),
        Column::Type if effect.kind.r#type.is_empty() => muted(&singular(effect.row.table)),
        Column::Type => muted(&effect.kind.r#type),
        Column::Shift | Column::Interval if !effect.judged => muted("–"),
        Column::Shift => Entry::plain(measure.shift(shift.value)),
        Column::Interval => muted(&measure.shift_interval(shift)),
        Column::BestDeck => effect.in_best_deck.as_ref().map_or(muted("–"), |deck| {
            let shift = deck.contrast.shift(measure);
            let hint = format!(
                "Beside {}, over {}: {}\nClick to watch such a game",
                names(&deck.with),
                counted(deck.games as usize, "game"),
                measure.shift_interval(shift)
            );
            Entry {
                link: Some(hint.into()),
                ..Entry::plain(measure.shift(shift.value))
            }
            .coloured(colour_of(palette, measure, shift))
        }),
        Column::Verdict => {
            let verdict = Some(effect.verdict(measure)).filter(|verdict| !verdict.is_empty());
            Entry::plain(verdict.unwrap_or("not detectable"))
                .coloured(colour(palette, effect, measure))
        }
        Column::Watch if example(effect, measure).is_some() => {
            Entry::linked("Watch", "Watch a game that it changed").coloured(palette.accent)
        }
        Column::Watch => muted("–"),
    }
}

//! What each row causes, ranked.

use egui::Ui;

use super::figure::{ChartMark, Click, Figure, Form};
use super::grid::{Entry, Grid};
use super::parts::{colour_of, measure_picker, panel};
use super::study::{Heading, RunningStudy, Study, StudyContext};
use crate::game::Measure;
use crate::lab::{Effect, Power};
use crate::table::words::label;
use crate::ui::theme::Palette;
use crate::ui::widgets::{
    Icon, {self},
};

#[derive(Default)]
pub struct Page {
    pub study: Study<Power>,
    /// `None` for the usual one.
    measure: Option<Measure>,
    /// `None` for all.
    table: Option<&'static str>,
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut StudyContext) {
        let measure = self.measure.unwrap_or(bench.usual_measure());
        let about =
            "What a row causes: the same seeds with one more of it at the start, and without.";
        let heading = Heading {
            title: "Power",
            about,
            start: Some("Measure every row"),
        };
        self.study.show(ui, bench, heading, (), |()| {
            move |lab, version, show| lab.power(version, &[], measure, show)
        });
        let is_running = self.study.is_running();
        let Some(power) = self.study.result_mut() else {
            if !is_running {
                let advice = "Each row takes a whole batch. The ranking shows at once, and sharpens as games come in.";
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
                .collect::<std::collections::BTreeSet<_>>()
            {
                ui.selectable_value(&mut self.table, Some(table), label(table));
            }
        });
        let effects: Vec<_> = power
            .ranking
            .iter()
            .filter(|effect| self.table.is_none_or(|table| table == effect.row.table))
            .collect();
        let plain = measure.level(power.without.estimate(measure).value);
        panel(ui, |ui| {
            chart(
                ui,
                bench,
                &effects,
                measure,
                &format!("{}, from {plain} with nothing added", measure.title()),
            )
        });
        let note = format!(
            "{}, for each row. The intervals allow for the number of rows: they all hold together 95 times \
             in 100.",
            power.without.provenance()
        );
        ui.add(egui::Label::new(widgets::caption(note)).wrap());
        table(ui, bench, &effects, measure);
    }
}

fn chart(
    ui: &mut Ui,
    bench: &mut StudyContext,
    effects: &[&Effect],
    measure: Measure,
    title: &str,
) {
    // Of very many, the two ends are what matters.
    let effects: Vec<_> = effects
        .iter()
        .enumerate()
        .filter(|(at, _)| *at < 100 || at + 100 >= effects.len())
        .map(|(_, effect)| effect)
        .collect();
    let marks = effects.iter().zip(0..).map(|(effect, place)| {
        let shift = effect.contrast.shift(measure);
        ChartMark {
            place: f64::from(place),
            value: shift.value * measure.scale(),
            interval: Some(shift.ci.map(|end| end * measure.scale())),
            name: String::new(),
            hint: format!(
                "{}: {} ({})\nClick to watch such a game, or right-click for the row",
                effect.row.name,
                measure.shift(shift.value),
                measure.shift_interval(shift)
            ),
            colour: colour_of(Palette::of(ui), measure, shift),
        }
    });
    match Figure::new(title, Form::Columns, "", marks.collect()).show(ui) {
        Some(Click::Left(at)) => {
            let contrast = &effects[at].contrast;
            bench.watch = if contrast.shift(measure).value * measure.direction() < 0.0 {
                &contrast.worse
            } else {
                &contrast.better
            }
            .clone();
        }
        Some(Click::Right(at)) => bench.reveal(effects[at].row.table, &effects[at].row.id),
        None => {}
    }
}

fn table(ui: &mut Ui, bench: &mut StudyContext, effects: &[&Effect], measure: Measure) {
    let palette = Palette::of(ui);
    let headers = [
        "With one more",
        "Table",
        &measure.title(),
        "Interval",
        "Effect",
        "Went better",
        "Went worse",
    ];
    let example = |row: usize, column| {
        if column == 5 {
            &effects[row].contrast.better
        } else {
            &effects[row].contrast.worse
        }
    };
    let grid = Grid {
        headers: headers.map(|title| (title.into(), "")).into(),
        rows: effects.len(),
        sorted: None,
    };
    let clicked = grid.show(ui, |row, column| {
        let (effect, shift) = (effects[row], effects[row].contrast.shift(measure));
        match column {
            0 => Entry::linked(effect.row.name.as_str(), "Go to its row"),
            1 => Entry::plain(effect.row.table).coloured(palette.muted),
            2 => Entry::plain(measure.shift(shift.value)),
            3 => Entry::plain(measure.shift_interval(shift)).coloured(palette.muted),
            4 => Entry::plain(if shift.is_detectable() {
                effect.verdict(measure)
            } else {
                "not detectable"
            })
            .coloured(colour_of(palette, measure, shift)),
            _ if example(row, column).is_some() => {
                Entry::linked("Watch", "Watch a game that it changed").coloured(palette.accent)
            }
            _ => Entry::plain("–").coloured(palette.muted),
        }
    });
    match clicked {
        Some((row, 0)) => bench.reveal(effects[row].row.table, &effects[row].row.id),
        Some((row, column)) => bench.watch = example(row, column).clone(),
        None => {}
    }
}

//! Profiles and bots side by side.

use egui::Ui;

use super::figure::{ChartMark, Click, Figure, Form};
use super::grid::{Entry, Grid};
use super::parts::{colour_of, panel};
use super::study::{Heading, Study, StudyContext};
use crate::engine::Keyword;
use crate::game::Measure;
use crate::lab::Entrant;
use crate::language::profile;
use crate::view::theme::Palette;
use crate::view::widgets;

#[derive(Default)]
pub struct Page {
    pub study: Study<Vec<Entrant>, Vec<String>>,
    /// The bots that the user has ticked or unticked. Otherwise the profiles are in.
    ticks: std::collections::BTreeMap<String, bool>,
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut StudyContext) {
        let document = bench.context.workspace.document().clone();
        let mut bots = super::bots(&document);
        bots.retain(|name| *name != bench.batch.bot);
        let is_in = |ticks: &std::collections::BTreeMap<_, _>, name: &str| {
            ticks
                .get(name)
                .copied()
                .unwrap_or(document.named(profile::TABLE).find(name).is_some())
        };
        let entered = bots
            .iter()
            .copied()
            .filter(|name| is_in(&self.ticks, name))
            .chain([bench.batch.bot.as_str()])
            .map(String::from)
            .collect();
        let about = "Each plays the same seeds, and is set against the bot that is chosen above.";
        self.study.show(
            ui,
            bench,
            Heading {
                title: "Bots and profiles",
                about,
                start: None,
            },
            entered,
            |entered| {
                let entered = entered.clone();
                move |lab, version, show| lab.contest(version, &entered, show)
            },
        );
        ui.horizontal_wrapped(|ui| {
            for name in bots.into_iter().take(60) {
                let mut ticked = is_in(&self.ticks, name);
                if ui.checkbox(&mut ticked, format!("{name:.30}")).changed() {
                    self.ticks.insert(name.into(), ticked);
                }
            }
        });
        let Some(entrants) = self.study.result() else {
            return;
        };
        ui.columns(2, |columns| {
            for (ui, measure) in columns.iter_mut().zip(Measure::ALL) {
                panel(ui, |ui| chart(ui, bench, entrants, *measure));
            }
        });
        ui.label(widgets::caption(format!(
            "{}, and as many by each other",
            entrants[0].summary.provenance()
        )));
        table(ui, bench, entrants);
    }
}

fn chart(ui: &mut Ui, bench: &mut StudyContext, entrants: &[Entrant], measure: Measure) {
    let marks = entrants
        .iter()
        .zip(0..)
        .map(|(Entrant { summary, .. }, place)| {
            let estimate = summary.estimate(measure);
            let palette = Palette::of(ui);
            ChartMark {
                place: f64::from(place),
                value: estimate.value * measure.scale(),
                interval: Some(estimate.ci.map(|end| end * measure.scale())),
                name: summary.bot.clone(),
                hint: format!(
                    "{}: {} ({})",
                    summary.bot,
                    measure.level(estimate.value),
                    measure.interval(estimate)
                ),
                colour: if place == 0 {
                    palette.muted
                } else {
                    palette.accent
                },
            }
        });
    let title = measure.title();
    let height = 40.0 + 22.0 * entrants.len().min(16) as f32;
    let figure = Figure {
        height,
        ..Figure::new(
            &title,
            Form::Ranking,
            if measure == Measure::WinRate { "%" } else { "" },
            marks.collect(),
        )
    };
    if let Some(Click::Left(at)) = figure.show(ui) {
        bench.watch = entrants[at]
            .contrast
            .worse
            .clone()
            .or(entrants[at].contrast.better.clone());
    }
}

fn table(ui: &mut Ui, bench: &mut StudyContext, entrants: &[Entrant]) {
    let palette = Palette::of(ui);
    let measure = bench.usual_measure();
    let is_profile = |row: usize| {
        bench
            .context
            .workspace
            .document()
            .named(profile::TABLE)
            .find(&entrants[row].summary.bot)
            .is_some()
    };
    let headers = [
        "Bot",
        "Win rate",
        "HP lost",
        "Turns",
        &format!("{} change", measure.title()),
        "Interval",
        "Went better",
        "Went worse",
    ];
    let example = |row: usize, column| {
        if column == 6 {
            &entrants[row].contrast.better
        } else {
            &entrants[row].contrast.worse
        }
    };
    let grid = Grid {
        headers: headers.map(|title| (title.into(), "")).into(),
        rows: entrants.len(),
        sorted: None,
    };
    let clicked = grid.show(ui, |row, column| {
        let summary = &entrants[row].summary;
        let shift = entrants[row].contrast.shift(measure);
        match column {
            0 => Entry::linked(&summary.bot, is_profile(row).then_some("Go to the profile")),
            1..=3 => Entry::plain(
                Measure::ALL[column - 1].level(summary.estimate(Measure::ALL[column - 1]).value),
            ),
            4 if row > 0 => Entry::plain(measure.shift(shift.value))
                .coloured(colour_of(palette, measure, shift)),
            5 if row > 0 => Entry::plain(measure.shift_interval(shift)).coloured(palette.muted),
            6.. if example(row, column).is_some() => {
                Entry::linked("Watch", "Watch such a game, with its reasons")
                    .coloured(palette.accent)
            }
            _ => Entry::plain("–").coloured(palette.muted),
        }
    });
    match clicked {
        Some((row, 0)) => bench.reveal(profile::TABLE, &entrants[row].summary.bot),
        Some((row, column)) => bench.watch = example(row, column).clone(),
        None => {}
    }
}

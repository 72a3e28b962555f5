//! The win rate at each level of difficulty.

use egui::Ui;

use super::figure::{ChartMark, Click, Figure, Form};
use super::grid::{Entry, Grid};
use super::parts::panel;
use super::study::{Heading, Study, StudyContext};
use crate::game::Measure;
use crate::lab::{AtLevel, Levels};
use crate::ui::balance::study::RunningStudy;
use crate::view::theme::Palette;
use crate::view::widgets::{self, Icon};

#[derive(Default)]
pub struct Page {
    pub study: Study<Levels>,
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut StudyContext) {
        let heading = Heading {
            title: "Levels",
            about: "The win rate at each level of difficulty, on the same seeds. A click on a \
                level opens one of its games.",
            start: Some("Play every level"),
        };
        self.study.show(ui, bench, heading, (), |()| {
            |lab, version, show| lab.levels(version, show)
        });
        let Some(Levels { levels }) = self.study.result() else {
            if !self.study.is_running() {
                let advice = "The bot learns each level anew, and then plays a batch of it.";
                widgets::empty_state(
                    ui,
                    Icon::Mountain,
                    "Does each step make it harder?",
                    advice,
                    |_| {},
                );
            }
            return;
        };
        let palette = Palette::of(ui);
        let wins = |at: &AtLevel| at.summary.estimate(Measure::WinRate);
        let mark = |at: &AtLevel| ChartMark {
            place: at.level.into(),
            value: 100.0 * wins(at).value,
            interval: Some(wins(at).ci.map(|end| 100.0 * end)),
            name: at.level.to_string(),
            hint: format!(
                "Level {}: {}",
                at.level,
                Measure::WinRate.level(wins(at).value)
            ),
            colour: palette.accent,
        };
        let figure = Figure::new(
            "Win rate by level",
            Form::Columns,
            "%",
            levels.iter().map(mark).collect(),
        );
        panel(ui, |ui| {
            if let Some(Click::Left(at)) = figure.show(ui) {
                bench.watch = Some(levels[at].example.clone());
            }
        });
        let headers = ["Level", "Win rate", "95% interval", "HP lost"]
            .map(|title| (title.into(), ""))
            .into();
        let clicked = Grid {
            headers,
            rows: levels.len(),
            sorted: None,
        }
        .show(ui, |row, column| {
            let at = &levels[row];
            match column {
                0 => Entry::linked(
                    format!("{}  {}", at.level, at.adds).trim_end(),
                    "Watch a game",
                ),
                1 => Entry::plain(Measure::WinRate.level(wins(at).value)),
                2 => Entry::plain(Measure::WinRate.interval(wins(at))).coloured(palette.muted),
                _ => Entry::plain(Measure::HpLost.level(at.summary.hp_lost.mean)),
            }
        });
        if let Some((row, _)) = clicked {
            bench.watch = Some(levels[row].example.clone());
        }
    }
}

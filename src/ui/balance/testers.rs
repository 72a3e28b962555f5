//! People's runs beside the bot's.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{RichText, Ui};

use super::grid::{Entry, Grid};
use super::parts::{panel, tile};
use super::study::{Heading, Study, StudyContext};
use crate::game::playable::RUNS_ENDING;
use crate::game::replay::Replay;
use crate::lab::testers::{RunGroup, SentRuns, Testers};
use crate::table::Document;
use crate::ui::app::{App, Tab};
use crate::ui::context::Request;
use crate::ui::dialogs::{PathRequest, Wanted};
use crate::view::theme::{self, Palette};
use crate::view::widgets::{self, Icon};

const SKIPPED_SHOWN: usize = 20;
const REMARKS_SHOWN: usize = 200;

#[derive(Default)]
pub struct Page {
    /// It is asked for anew whenever `changes` goes up.
    pub study: Study<Testers, u32>,
    sent: Arc<SentRuns>,
    changes: u32,
    group: usize,
    /// 0 for the list of runs, and after that each comparison.
    part: usize,
}

impl App {
    pub fn add_testers_runs(&mut self, files: &[PathBuf]) {
        let page = &mut self.balance.testers;
        for file in files {
            Arc::make_mut(&mut page.sent).add(file, self.context.workspace.document());
        }
        page.changes += 1;
        self.balance.page = super::BalancePage::Testers;
        self.switch_to(Tab::Balance);
    }
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut StudyContext) {
        let heading = Heading {
            title: "Testers",
            about: "The runs that people have saved in a playable build, beside the bot's from the \
                same start.",
            start: None,
        };
        let sent = self.sent.clone();
        self.study.show(ui, bench, heading, self.changes, |_| {
            move |lab, version, show| lab.testers(version, &sent, show)
        });
        if self.sent.runs.is_empty() && self.sent.skipped.is_empty() {
            let advice = "Share a playable build from the File menu. Then drop the files that your \
                testers send back here.";
            return widgets::empty_state(ui, Icon::Users, "How do people do?", advice, |ui| {
                add_button(ui, bench)
            });
        }
        ui.horizontal(|ui| {
            add_button(ui, bench);
            if widgets::button(ui, Icon::X, "Put them away").clicked() {
                self.sent = Arc::default();
                self.changes += 1;
            }
        });
        let Some(found) = self.study.result() else {
            return;
        };
        for reason in found.skipped.iter().take(SKIPPED_SHOWN) {
            ui.colored_label(Palette::of(ui).warning, format!("Skipped {reason:.300}"));
        }
        if found.skipped.len() > SKIPPED_SHOWN {
            ui.weak(format!("and {} more", found.skipped.len() - SKIPPED_SHOWN));
        }
        self.group = self.group.min(found.groups.len().saturating_sub(1));
        for (at, group) in found.groups.iter().enumerate() {
            ui.radio_value(&mut self.group, at, format!("{:.200}", group.title()));
        }
        let Some(group) = found.groups.get(self.group) else {
            return;
        };
        win_rates(ui, group);
        let watched = details(
            ui,
            group,
            bench.context.workspace.document(),
            &mut self.part,
        );
        bench
            .context
            .requests
            .extend(watched.map(|replay| Request::Watch(Box::new(replay.clone()), 0)));
    }
}

fn add_button(ui: &mut Ui, bench: &mut StudyContext) {
    if widgets::button(ui, Icon::FolderOpen, "Add a file of runs…").clicked() {
        let wanted = Wanted::File("Testers' runs", &[RUNS_ENDING]);
        bench.context.requests.push(Request::Ask(PathRequest::new(
            "Add a file of runs",
            wanted,
            |app, file| {
                app.add_testers_runs(&[file.into()]);
                Ok(())
            },
        )));
    }
}

fn win_rates(ui: &mut Ui, group: &RunGroup) {
    ui.columns(2, |columns| {
        for (ui, (title, results)) in columns.iter_mut().zip(group.sides()) {
            let [rate, detail] = results
                .map_or(["–".into(), "It has not played".into()], |results| {
                    results.in_words()
                });
            panel(ui, |ui| tile(ui, title, &rate, widgets::caption(detail)));
        }
    });
}

/// Returns the run that was clicked.
fn details<'a>(
    ui: &mut Ui,
    group: &'a RunGroup,
    document: &Document,
    part: &mut usize,
) -> Option<&'a Replay> {
    let comparisons = group.comparisons(document);
    *part = (*part).min(comparisons.len());
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        let titles = comparisons.iter().map(|comparison| comparison.title);
        for (at, title) in ["Runs and remarks"].into_iter().chain(titles).enumerate() {
            ui.selectable_value(part, at, title);
        }
    });
    let headers = |titles: &[&str]| titles.iter().map(|title| ((*title).into(), "")).collect();
    if let Some(comparison) = part.checked_sub(1).map(|at| &comparisons[at]) {
        let grid = Grid {
            headers: headers(comparison.headers),
            rows: comparison.rows.len(),
            sorted: None,
        };
        grid.show(ui, |row, column| {
            Entry::plain(&comparison.rows[row][column])
        });
        return None;
    }
    let grid = Grid {
        headers: headers(&["Run", "Ending"]),
        rows: group.runs.len(),
        sorted: None,
    };
    let clicked = grid.show(ui, |row, column| match column {
        0 => Entry::linked(group.runs[row].who(), "Open it as a replay"),
        _ => Entry::plain(group.runs[row].ending()),
    });
    for run in group
        .runs
        .iter()
        .filter(|run| !run.remark.trim().is_empty())
        .take(REMARKS_SHOWN)
    {
        panel(ui, |ui| {
            ui.label(
                RichText::new(format!("From {}", run.who()))
                    .font(theme::bold(theme::SMALL))
                    .weak(),
            );
            ui.add(
                egui::Label::new(format!("{:.2000}", run.remark))
                    .wrap()
                    .selectable(true),
            );
        });
    }
    clicked.map(|(row, _)| &group.runs[row].replay)
}

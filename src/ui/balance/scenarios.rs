//! The project's scenarios, run on the tables as they are.

use egui::{Align, Layout, Ui};

use super::parts::panel;
use super::study::{Heading, Study, StudyContext};
use crate::game::scenario::TABLE;
use crate::lab::scenarios::{
    ScenarioResult, {self},
};
use crate::ui::context::Request;
use crate::view::theme::Palette;
use crate::view::widgets::{
    Icon, {self},
};

#[derive(Default)]
pub struct Page {
    /// Unlike the other studies it goes by every revision, since it reads the scenarios.
    pub study: Study<Vec<ScenarioResult>, u64>,
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut StudyContext) {
        let about = "Games that are kept with what you expect of them. They are played again after \
            each edit.";
        let heading = Heading {
            title: "Scenarios",
            about,
            start: None,
        };
        let revision = bench.context.workspace.history().revision();
        self.study.show(ui, bench, heading, revision, |_| {
            |lab, version, show| scenarios::run(version, &[], lab.progress, show)
        });
        let Some(verdicts) = self.study.result() else {
            return;
        };
        if verdicts.is_empty() {
            let advice = "“Keep as a scenario” makes one from a playtest, or from the report.";
            return widgets::empty_state(
                ui,
                Icon::FlaskConical,
                "No scenarios yet",
                advice,
                |_| {},
            );
        }
        let failed = verdicts.iter().filter(|verdict| !verdict.passed).count();
        ui.label(widgets::strong(format!(
            "{} passed, {failed} failed",
            verdicts.len() - failed
        )));
        for passed in [false, true] {
            for verdict in verdicts
                .iter()
                .filter(|verdict| verdict.passed == passed)
                .take(200)
            {
                panel(ui, |ui| show(ui, bench, verdict));
            }
        }
    }
}

fn show(ui: &mut Ui, bench: &mut StudyContext, verdict: &ScenarioResult) {
    let palette = Palette::of(ui);
    let (symbol, colour) = if verdict.passed {
        (Icon::CircleCheck, palette.good)
    } else {
        (Icon::CircleX, palette.error)
    };
    ui.horizontal(|ui| {
        ui.label(widgets::icon(symbol).color(colour));
        ui.label(widgets::strong(format!("{:.50}", verdict.name)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons(ui, bench, verdict)
        });
    });
    for detail in verdict.details().take(20) {
        let text = egui::RichText::new(crate::table::words::capitalised(&format!("{detail:.400}")));
        ui.add(
            egui::Label::new(text.color(if verdict.passed {
                palette.muted
            } else {
                palette.text
            }))
            .wrap(),
        );
    }
}

/// From the right.
fn buttons(ui: &mut Ui, bench: &mut StudyContext, verdict: &ScenarioResult) {
    if widgets::quiet(ui, Icon::Pencil, "Edit").clicked() {
        bench.reveal(TABLE, &verdict.id);
    }
    if let Some(replay) = verdict
        .replay
        .as_ref()
        .filter(|_| widgets::quiet(ui, Icon::Play, "Watch").clicked())
    {
        bench.context.requests.push(Request::Watch(
            Box::new(replay.clone()),
            replay.actions.len(),
        ));
    }
    let accept = |ui: &mut Ui| {
        widgets::quiet(ui, Icon::Check, "Accept")
            .on_hover_text("Expect what was found from now on.")
            .clicked()
    };
    let workspace = &mut bench.context.workspace;
    let table = workspace.document().id_of(TABLE);
    if let Some(accepted) = verdict.accepted.as_deref().filter(|_| accept(ui))
        && let Some(row) = workspace.document()[table].find(&verdict.id).cloned()
    {
        workspace.update(table, &row, "Accept", None, |row| {
            *row.slot("expect") = accepted.into()
        });
    }
}

//! The tables as they are, against an earlier version on the same seeds.

use egui::{RichText, Ui};

use super::figure::{ChartMark, Figure, Form};
use super::parts::{colour_of, panel, tile};
use super::study::{Heading, Study, StudyContext};
use crate::engine::Keyword;
use crate::game::Measure;
use crate::lab::{Comparison, Version};
use crate::rule_sets::RuleSet;
use crate::table::store::Store;
use crate::table::{Document, diff};
use crate::ui::context::Request;
use crate::ui::dialogs::{PathRequest, Wanted};
use crate::view::theme::Palette;
use crate::view::widgets::{
    Icon, {self},
};

const CHANGES_LISTED: usize = 30;

#[derive(Default)]
pub struct Page {
    pub study: Study<(Comparison, Vec<diff::Difference>), Document>,
    /// A snapshot or another folder, with what it is called.
    pinned: Option<(String, Document)>,
    pub against_pinned: bool,
}

impl Page {
    pub fn pin(&mut self, name: String, document: Document) {
        self.pinned = Some((name, document));
        self.against_pinned = true;
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut StudyContext) {
        let pinned = self.pinned.as_ref().filter(|_| self.against_pinned);
        let baseline = pinned
            .map_or(bench.context.workspace.saved(), |(_, document)| document)
            .clone();
        let about = "Both versions play the same seeds, so a small change shows through the luck \
            that they share.";
        self.study.show(
            ui,
            bench,
            Heading {
                title: "Compare",
                about,
                start: None,
            },
            baseline,
            |baseline| {
                let baseline = baseline.clone();
                move |lab, now, show| {
                    let changes = diff::by_id(&baseline, &now.document);
                    let comparison =
                        lab.compare(&Version::checked(baseline), now, &mut |so_far| {
                            show((so_far, changes.clone()))
                        })?;
                    Ok((comparison, changes))
                }
            },
        );
        ui.horizontal_wrapped(|ui| self.baseline(ui, bench));
        let Some((comparison, changes)) = self.study.result() else {
            return;
        };
        ui.columns(Measure::ALL.len(), |columns| {
            for (ui, measure) in columns.iter_mut().zip(Measure::ALL) {
                panel(ui, |ui| side_by_side(ui, comparison, *measure));
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.label(widgets::caption(format!(
                "{}, for each",
                comparison.after.provenance()
            )));
            for (example, name) in [
                (&comparison.contrast.better, "Watch a game that went better"),
                (&comparison.contrast.worse, "Watch one that went worse"),
            ] {
                if example.is_some() && widgets::quiet(ui, Icon::Play, name).clicked() {
                    bench.watch = example.clone();
                }
            }
        });
        panel(ui, |ui| list(ui, bench, changes));
    }

    fn baseline(&mut self, ui: &mut Ui, bench: &mut StudyContext) {
        ui.label("Against");
        let saved = if bench.context.workspace.store().is_some() {
            "the saved files"
        } else {
            "the template"
        };
        ui.radio_value(&mut self.against_pinned, false, saved);
        if let Some((name, _)) = &self.pinned {
            ui.radio_value(&mut self.against_pinned, true, name);
        }
        ui.add_space(8.0);
        if widgets::button(ui, Icon::Pin, "Pin the tables as they are")
            .on_hover_text("Later edits are compared with these, saved or not.")
            .clicked()
        {
            self.pin(
                "the pinned snapshot".into(),
                bench.context.workspace.document().clone(),
            );
        }
        if widgets::button(ui, Icon::FolderOpen, "Another folder…").clicked() {
            bench.context.requests.push(Request::Ask(PathRequest::new(
                "Compare with a project",
                Wanted::Folder,
                |app, folder| {
                    let store = Store::open(folder, &RuleSet::schemas())?;
                    app.balance.compare_with(
                        format!("the project {:.40}", store.layout().name()),
                        store.saved().clone(),
                    );
                    Ok(())
                },
            )));
        }
    }
}

fn side_by_side(ui: &mut Ui, comparison: &Comparison, measure: Measure) {
    let palette = Palette::of(ui);
    let shift = comparison.contrast.shift(measure);
    let [before, after] =
        [&comparison.before, &comparison.after].map(|summary| summary.estimate(measure));
    let colour = colour_of(palette, measure, shift);
    let figures = format!(
        "{} → {}",
        measure.level(before.value),
        measure.level(after.value)
    );
    tile(
        ui,
        &measure.title(),
        &figures,
        RichText::new(crate::table::words::capitalised(&measure.verdict(shift))).color(colour),
    );
    ui.label(widgets::caption(format!(
        "95% interval {}",
        measure.shift_interval(shift)
    )));
    ui.add_space(10.0);
    let mark = ChartMark {
        place: 0.0,
        value: shift.value * measure.scale(),
        interval: Some(shift.ci.map(|end| end * measure.scale())),
        name: String::new(),
        hint: format!(
            "{} ({})",
            measure.shift(shift.value),
            measure.shift_interval(shift)
        ),
        colour,
    };
    let title = format!(
        "Change in {}",
        measure
            .title()
            .replace("Win", "win")
            .replace("Turns", "turns")
    );
    Figure {
        height: 52.0,
        ..Figure::new(&title, Form::Ranking, "", vec![mark])
    }
    .show(ui);
}

fn list(ui: &mut Ui, bench: &mut StudyContext, changes: &[diff::Difference]) {
    if changes.is_empty() {
        ui.weak(
            "The two are the same. Edit a table, and the change shows here and in the top bar.",
        );
        return;
    }
    ui.label(widgets::strong(diff::summary(changes)));
    for change in changes.iter().take(CHANGES_LISTED) {
        let text =
            RichText::new(format!("{:.300}", change.to_string())).color(Palette::of(ui).accent);
        if ui
            .add(
                egui::Label::new(text)
                    .truncate()
                    .sense(egui::Sense::click()),
            )
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
        {
            bench.reveal(change.table, change.row.id());
        }
    }
    if changes.len() > CHANGES_LISTED {
        ui.weak(format!("and {} more", changes.len() - CHANGES_LISTED));
    }
}

//! Endless combos, and games that cannot end.

use egui::Ui;

use super::parts::panel;
use super::study::{Heading, Study, StudyContext};
use crate::game::study::OddityKind;
use crate::lab::{Finding, Report};
use crate::table::words::counted;
use crate::view::theme::Palette;
use crate::view::widgets::{
    Icon, {self},
};

#[derive(Default)]
pub struct Page {
    pub study: Study<Report>,
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut StudyContext) {
        let about = "Endless combos and games that cannot end: those that the bot came upon, and \
            then those that the cards allow.";
        self.study.show(
            ui,
            bench,
            Heading {
                title: "Loops and stalls",
                about,
                start: None,
            },
            (),
            |()| |lab, version, show| lab.loops(version, show),
        );
        let Some(report) = self.study.result() else {
            return;
        };
        if let Some(warning) = report.hunt_warning() {
            let colour = Palette::of(ui).warning;
            widgets::fact(ui, Icon::TriangleAlert, warning, colour);
        } else if report.findings.is_empty() && self.study.is_complete() {
            widgets::empty_state(
                ui,
                Icon::CircleCheck,
                "No loops or stalls",
                &report.summary.provenance(),
                |_| {},
            );
        }
        for findings in report
            .findings
            .chunk_by(|a, b| (a.games > 0) == (b.games > 0))
        {
            ui.label(widgets::strong(match findings[0].games {
                0 => "Possible with two copies of each card and no other; no game came upon these"
                    .into(),
                _ => format!("In {}", report.summary.provenance()),
            }));
            for finding in findings.iter() {
                panel(ui, |ui| show(ui, bench, finding));
            }
            ui.add_space(8.0);
        }
    }
}

fn show(ui: &mut Ui, bench: &mut StudyContext, finding: &Finding) {
    let palette = Palette::of(ui);
    let symbol = match finding.oddity.kind {
        OddityKind::Loop => Icon::Infinity,
        OddityKind::Stalemate => Icon::Hourglass,
        OddityKind::Runaway => Icon::OctagonX,
    };
    ui.horizontal(|ui| {
        ui.label(widgets::icon(symbol).color(if finding.games > 0 {
            palette.warning
        } else {
            palette.muted
        }));
        ui.add(egui::Label::new(format!("{:.400}", finding.oddity.summary)).wrap());
    });
    ui.horizontal_wrapped(|ui| {
        if widgets::button(ui, Icon::Play, "Watch").clicked() {
            bench.watch = Some(finding.example.clone());
        }
        if finding.games > 0 {
            ui.weak(format!("In {}", counted(finding.games as usize, "game")));
        }
        bench.row_links(ui, &finding.oddity.rows);
    });
}

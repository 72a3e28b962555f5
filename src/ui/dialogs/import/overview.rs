//! The right of the import page: the cards as they will look, what is left to do, and every change.

use egui::{Align2, Frame, Sense, Ui, vec2};
use rustc_hash::FxHashMap;

use super::plan::Outcome;
use crate::game::Previews;
use crate::game::preview::{CardFace, PreviewInputs};
use crate::rule_sets::{RuleSet, with_game};
use crate::table::readiness::{UnreadShape, missing_name, unread_shape};
use crate::table::words::counted;
use crate::table::{Problem, Row, RowKey};
use crate::view::theme::Palette;
use crate::view::widgets::art::Gallery;
use crate::view::widgets::{self, Icon, card};

const CARD_WIDTH: f32 = 124.0;
const LINES_OF_TASKS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Cards,
    LeftToDo,
    Changes,
}

#[derive(Default)]
pub struct Overview {
    /// `None` until one is chosen.
    page: Option<Page>,
    faces: FxHashMap<RowKey, Option<CardFace>>,
}

impl Overview {
    pub fn forget_the_cards(&mut self) {
        self.faces.clear();
    }

    pub fn show(&mut self, ui: &mut Ui, outcome: &Outcome, gallery: &mut Gallery, height: f32) {
        if outcome.cards.is_empty() {
            return outcome
                .changes
                .show(ui, height, "The table says the same already.");
        }
        // Where a sheet only changes cards, what matters is which cells.
        let adds_cards = outcome
            .changes
            .differences
            .iter()
            .any(|difference| difference.what == crate::table::diff::What::Added);
        let page = self.page.get_or_insert(if adds_cards {
            Page::Cards
        } else {
            Page::Changes
        });
        let tasks = counted(outcome.changes.problems.len(), "problem");
        ui.horizontal(|ui| {
            ui.selectable_value(page, Page::Cards, "Cards")
                .accessible_name("Show the cards");
            ui.selectable_value(page, Page::LeftToDo, format!("Left to do: {tasks}"))
                .accessible_name("Show what is left to do");
            ui.selectable_value(page, Page::Changes, "Changes")
                .accessible_name("Show the changes");
        });
        let page = *page;
        let height = height - 32.0;
        if page == Page::Changes {
            return outcome.changes.show(ui, height, "");
        }
        ui.label(widgets::strong(outcome.readiness.in_words("card")));
        Frame::group(ui.style())
            .fill(Palette::of(ui).canvas)
            .inner_margin(4)
            .show(ui, |ui| {
                let area = egui::ScrollArea::vertical()
                    .id_salt(page as u8)
                    .max_height(height)
                    .min_scrolled_height(height)
                    .auto_shrink(false);
                match page {
                    Page::Cards => self.cards(ui, area, outcome, gallery),
                    _ => {
                        area.show(ui, |ui| left_to_do(ui, outcome));
                    }
                }
            });
    }

    fn cards(
        &mut self,
        ui: &mut Ui,
        area: egui::ScrollArea,
        outcome: &Outcome,
        gallery: &mut Gallery,
    ) {
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        let across = (((ui.available_width() - 6.0) / (CARD_WIDTH + 6.0)) as usize).max(1);
        let lines: Vec<_> = outcome.cards.chunks(across).collect();
        area.show_rows(ui, card::size(CARD_WIDTH).y, lines.len(), |ui, shown| {
            for line in &lines[shown] {
                ui.horizontal(|ui| {
                    for row in line.iter() {
                        self.card(ui, row, outcome, gallery);
                    }
                });
            }
        });
    }

    fn card(&mut self, ui: &mut Ui, row: &Row, outcome: &Outcome, gallery: &mut Gallery) {
        let document = &outcome.document;
        let preview = || {
            let cards = document.id_of("cards");
            let inputs = PreviewInputs::default();
            with_game!(RuleSet::of(document), G => G::preview(document, cards, row, &inputs))
        };
        let Some(face) = self
            .faces
            .entry(row.key())
            .or_insert_with(|| preview().cards.into_iter().next())
        else {
            return;
        };
        let response = card::show(ui, gallery, face, CARD_WIDTH, Sense::hover());
        let problems: Vec<_> = outcome
            .changes
            .problems
            .iter()
            .filter(|problem| problem.row() == Some(row.key()))
            .collect();
        if let Some(severity) = problems.iter().map(|problem| problem.severity()).max() {
            let palette = Palette::of(ui);
            let place = Align2::RIGHT_TOP.pos_in_rect(&response.rect) + vec2(-19.0, 46.0);
            ui.painter().circle_filled(place, 11.0, palette.canvas);
            widgets::paint_icon(
                ui.painter(),
                place,
                widgets::severity_icon(severity),
                14.0,
                palette.of_severity(severity),
            );
            response.on_hover_ui(|ui| {
                for problem in problems.iter() {
                    ui.label(&*problem.finding.message);
                }
            });
        }
    }
}

/// Errors, then the sentences to teach, and then the other warnings. Those of one message are one
/// line.
fn left_to_do(ui: &mut Ui, outcome: &Outcome) {
    let palette = Palette::of(ui);
    if outcome.changes.problems.is_empty() {
        widgets::fact(
            ui,
            Icon::CircleCheck,
            "Nothing. They are ready to play.",
            palette.good,
        );
    }
    let mut groups: FxHashMap<&str, Vec<&Problem>> = FxHashMap::default();
    for problem in outcome
        .changes
        .problems
        .iter()
        .filter(|problem| unread_shape(problem).is_none())
    {
        groups
            .entry(&problem.finding.message)
            .or_default()
            .push(problem);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(message, problems)| (std::cmp::Reverse(problems.len()), *message));
    let (errors, warnings): (Vec<_>, Vec<_>) = groups
        .into_iter()
        .partition(|(_, problems)| problems[0].is_error());
    let of_group = |(message, problems): (&str, Vec<&Problem>)| {
        let place = if problems.len() == 1 {
            problems[0].location()
        } else {
            counted(problems.len(), "row")
        };
        format!("{message}: {place}")
    };
    let (lacking, unknown): (Vec<_>, Vec<_>) =
        (outcome.unread.iter()).partition(|shape| missing_name(&shape.problems[0]).is_some());
    let of_shape =
        |shape: &UnreadShape| format!("{:.200}: {}", shape.shape, shape.count(&outcome.document));
    let sections = [
        (
            "Mend these before the rows can be played",
            palette.error,
            errors.into_iter().map(of_group).collect::<Vec<_>>(),
        ),
        (
            "After the import, create what these name, in the list of problems",
            palette.warning,
            lacking.into_iter().map(of_shape).collect(),
        ),
        (
            "After the import, teach these under Edit › Unread sentences",
            palette.warning,
            unknown.into_iter().map(of_shape).collect(),
        ),
        (
            "Look these over",
            palette.warning,
            warnings.into_iter().map(of_group).collect(),
        ),
    ];
    ui.spacing_mut().item_spacing.y = 3.0;
    for (heading, colour, lines) in sections.into_iter().filter(|(.., lines)| !lines.is_empty()) {
        ui.label(widgets::strong(heading).color(colour));
        for line in lines.iter().take(LINES_OF_TASKS) {
            ui.add(egui::Label::new(line).truncate());
        }
        if lines.len() > LINES_OF_TASKS {
            ui.weak(format!("and {} more", lines.len() - LINES_OF_TASKS));
        }
        ui.add_space(6.0);
    }
}

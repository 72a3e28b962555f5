//! What a dialog is about to do to the tables, shown before it does.

use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{Align2, Frame, Sense, Ui, vec2};

use crate::table::Problem;
use crate::table::diff::{self, Difference, What};
use crate::ui::theme::{self, Palette, SMALL};
use crate::ui::widgets::{self, Icon};

const LINE_HEIGHT: f32 = 21.0;

#[derive(Default)]
pub struct Changes {
    pub problems: Vec<Problem>,
    pub differences: Vec<Difference>,
    /// What was passed over, and why.
    pub notes: Vec<String>,
}

impl Changes {
    pub fn of(differences: Vec<Difference>) -> Self {
        Self { differences, ..Self::default() }
    }

    /// In a box of a fixed height, so that the dialog keeps still as it changes. `if_none` fills an empty one.
    pub fn show(&self, ui: &mut Ui, height: f32, if_none: &str) {
        let (palette, count) =
            (Palette::of(ui), self.lines_of_problems() + self.differences.len() + self.notes.len());
        ui.label(widgets::strong(crate::table::words::label(&diff::summary(&self.differences))));
        Frame::group(ui.style()).fill(palette.canvas).inner_margin(vec2(8.0, 4.0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let scroll = egui::ScrollArea::vertical()
                .id_salt("changes")
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false);
            scroll.show_rows(ui, LINE_HEIGHT, count, |ui, shown| {
                if count == 0 {
                    ui.add_space(4.0);
                    ui.weak(if_none);
                }
                shown.for_each(|at| self.line(ui, at));
            });
        });
    }

    /// A problem has one for its place, and one for what is wrong.
    fn lines_of_problems(&self) -> usize {
        2 * self.problems.len()
    }

    fn line(&self, ui: &mut Ui, at: usize) {
        let palette = Palette::of(ui);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
        let (symbol, colour, spoken, parts) = if let Some(problem) = self.problems.get(at / 2) {
            let (colour, message) =
                (palette.of_severity(problem.severity()), problem.finding.message.to_string());
            match at % 2 {
                0 => (
                    Some(widgets::severity_icon(problem.severity())),
                    colour,
                    problem.to_string(),
                    vec![(problem.location(), palette.text)],
                ),
                _ => (None, colour, message.clone(), vec![(message, colour)]),
            }
        } else if let Some(difference) = self.differences.get(at - self.lines_of_problems()) {
            let (symbol, colour, parts) = in_parts(difference, palette);
            (Some(symbol), colour, difference.to_string(), parts)
        } else {
            let note = &self.notes[at - self.lines_of_problems() - self.differences.len()];
            (Some(Icon::CircleSlash), palette.muted, note.clone(), vec![(note.clone(), palette.muted)])
        };
        let mut job =
            LayoutJob { wrap: TextWrapping::truncate_at_width(rect.width() - 22.0), ..LayoutJob::default() };
        for (text, colour) in parts {
            job.append(
                &format!("{text:.300}").replace(char::is_control, " "),
                0.0,
                TextFormat::simple(theme::regular(SMALL + 1.0), colour),
            );
        }
        let galley = ui.painter().layout_job(job);
        if let Some(symbol) = symbol {
            widgets::paint_icon(ui.painter(), rect.left_center() + vec2(7.0, 0.0), symbol, 13.0, colour);
        }
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &spoken));
        if galley.elided {
            response.on_hover_text(format!("{spoken:.1000}"));
        }
        ui.painter().galley(
            Align2::LEFT_CENTER.anchor_size(rect.left_center() + vec2(22.0, 0.0), galley.size()).min,
            galley,
            colour,
        );
    }
}

fn in_parts(
    difference: &Difference,
    palette: &Palette,
) -> (Icon, egui::Color32, Vec<(String, egui::Color32)>) {
    let shown = |text: &str| if text.is_empty() { "(blank)".to_owned() } else { text.to_owned() };
    let row = format!("{} › {}", difference.table, shown(difference.row.id()));
    match &difference.what {
        What::Added => {
            (Icon::Plus, palette.good, vec![(row, palette.text), ("  added".into(), palette.good)])
        }
        What::Removed => {
            (Icon::Minus, palette.error, vec![(row, palette.text), ("  removed".into(), palette.error)])
        }
        What::Cell { column, before, after } => (
            Icon::Pencil,
            palette.accent,
            vec![
                (format!("{row} › {column}   "), palette.text),
                (format!("{} → ", shown(before)), palette.muted),
                (shown(after), palette.accent),
            ],
        ),
    }
}

//! The playtest's log. A run has thousands of lines, so only those in view are laid out.

use std::sync::Arc;

use egui::{Galley, Rect, Sense, Ui, pos2, vec2};

use crate::game::{Line, Tone};
use crate::view::theme::{self, Palette, SMALL};

/// Beyond this the older half goes.
const LINES_KEPT: usize = 20_000;

#[derive(Default)]
pub struct Log {
    /// Each with the number of the action that caused it, from 1.
    lines: Vec<(usize, Line)>,
    /// Where each line ends, for as many as have been measured at `width`.
    bottoms: Vec<f32>,
    width: f32,
}

impl Log {
    pub fn push(&mut self, action: usize, line: Line) {
        if self.lines.len() >= LINES_KEPT {
            self.lines.drain(..LINES_KEPT / 2);
            self.bottoms.clear();
        }
        match (self.lines.last_mut(), line.lead) {
            (Some((_, last)), Some(lead)) if last.lead == line.lead && last.text.len() < 300 => {
                last.text = format!("{}, {}", last.text, line.text.trim_start_matches(lead));
                self.bottoms.truncate(self.lines.len() - 1);
            }
            _ => self.lines.push((action, line)),
        }
    }

    /// The line's text, with the room to its left and above it.
    fn layout(&self, ui: &Ui, line: &Line) -> (Arc<Galley>, egui::Vec2) {
        let palette = Palette::of(ui);
        let (font, colour, inset) = match line.tone {
            Tone::Heading => (theme::bold(SMALL + 1.0), palette.accent, vec2(0.0, 9.0)),
            Tone::Action => (theme::regular(SMALL + 1.0), palette.text, vec2(0.0, 5.0)),
            Tone::Detail => (theme::regular(SMALL + 0.5), palette.muted, vec2(10.0, 2.0)),
            Tone::Reason => (theme::regular(SMALL), palette.gold, vec2(0.0, 7.0)),
            Tone::Harm => (theme::regular(SMALL + 0.5), palette.error, vec2(10.0, 2.0)),
        };
        (
            ui.painter()
                .layout(line.text.clone(), font, colour, self.width - inset.x),
            inset,
        )
    }

    /// A click on a line asks to rewind. Returns how many actions came before that line's.
    pub fn show(&mut self, ui: &mut Ui) -> Option<usize> {
        let mut rewind = None;
        // The scroll bar's room is kept whether it shows or not, so that lines wrap the same.
        let width = ui.available_width() - 14.0;
        if (std::mem::replace(&mut self.width, width) - width).abs() > 0.5 {
            self.bottoms.clear();
        }
        for (_, line) in &self.lines[self.bottoms.len()..] {
            let (text, inset) = self.layout(ui, line);
            self.bottoms
                .push(self.bottoms.last().unwrap_or(&0.0) + inset.y + text.size().y);
        }
        if self.lines.is_empty() {
            ui.add_space(8.0);
            ui.allocate_ui(vec2(width, 0.0), |ui| {
                ui.label(crate::view::widgets::caption(
                    "What happens is told here, with the sum behind each number.",
                ))
            });
        }
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true)
            .animated(false)
            .show_viewport(ui, |ui, viewport| {
                let corner = ui.max_rect().min;
                ui.set_min_height(self.bottoms.last().unwrap_or(&0.0) + 8.0);
                for at in self
                    .bottoms
                    .partition_point(|bottom| *bottom < viewport.top())
                    ..self.lines.len()
                {
                    let (action, line) = &self.lines[at];
                    let (text, inset) = self.layout(ui, line);
                    let top = self.bottoms[at] - text.size().y;
                    if top > viewport.bottom() {
                        break;
                    }
                    let rect = Rect::from_min_size(
                        pos2(corner.x + inset.x, corner.y + top),
                        vec2(width - inset.x, text.size().y),
                    );
                    let before = action.checked_sub(1).filter(|_| line.tone == Tone::Action);
                    let response = ui.interact(
                        rect,
                        ui.scope_id().with(at),
                        if before.is_some() {
                            Sense::CLICK
                        } else {
                            Sense::hover()
                        },
                    );
                    response.widget_info(|| {
                        egui::WidgetInfo::labeled(egui::Role::Label, true, &line.text)
                    });
                    if before.is_some() && response.hovered() {
                        ui.painter().rect_filled(
                            rect.expand2(vec2(4.0, 2.0)),
                            theme::RADIUS,
                            Palette::of(ui).raised,
                        );
                        rewind = before.filter(|_| {
                            response
                                .on_hover_text("Click to rewind to just before this")
                                .clicked()
                        });
                    }
                    ui.painter().galley(rect.min, text, Palette::of(ui).text);
                }
            });
        rewind
    }
}

//! Dialogs over the window. Only the newest shows; the one under it comes back when it closes.

mod adjust;
mod changes;
mod column_name;
mod compose;
mod conflicts;
mod export;
mod help;
mod import;
mod keep_row;
mod log_viewer;
mod manual;
mod new_project;
mod palette;
mod path;
mod question;
mod recover;
mod replace;
mod restore;
mod teach;

pub use adjust::Adjust;
pub use column_name::ColumnName;
pub use conflicts::{Conflicts, choice_table};
use egui::{Align, Key, Layout, Modifiers, Ui};
pub use export::ExportDialog;
pub use help::{Shortcuts, about};
pub use import::ImportDialog;
pub use keep_row::KeepRow;
pub use log_viewer::LogViewer;
pub use manual::Manual;
pub use new_project::NewProject;
pub use palette::Palette;
pub use path::{FileDialogs, PathRequest, Wanted};
pub use question::{Answer, Question};
pub use recover::Recover;
pub use replace::Replace;
pub use restore::Restore;
pub use teach::Teach;

use super::app::App;
use crate::view::widgets;

pub trait Dialog {
    fn title(&self) -> String;

    fn width(&self) -> f32 {
        460.0
    }

    /// Called from outside the stack, so it may open further dialogs through `app`.
    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DialogOutcome {
    Stay,
    Close,
}

pub struct Dialogs {
    stack: Vec<Box<dyn Dialog>>,
    files: FileDialogs,
}

impl Dialogs {
    pub fn new(files: FileDialogs) -> Self {
        Self {
            stack: Vec::new(),
            files,
        }
    }

    pub fn open(&mut self, dialog: impl Dialog + 'static) {
        self.stack.push(Box::new(dialog));
    }

    pub fn any_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn close_all(&mut self) {
        self.stack.clear();
    }
}

impl App {
    pub fn show_dialogs(&mut self, ctx: &egui::Context) {
        let Some(mut dialog) = self.dialogs.stack.pop() else {
            return;
        };
        let depth = self.dialogs.stack.len();
        let frame = egui::Frame::window(&ctx.global_style());
        let modal = egui::Modal::new(egui::Id::unique(("dialog", dialog.title())))
            .frame(frame)
            .show(ctx, |ui| {
                ui.set_width(dialog.width().min(ctx.content_rect().width() - 80.0));
                ui.add(egui::Label::new(egui::RichText::new(dialog.title()).heading()).wrap());
                ui.add_space(6.0);
                dialog.show(ui, self)
            });
        let escaped = !modal.any_popup_open
            && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        if modal.inner == DialogOutcome::Stay && !escaped {
            self.dialogs
                .stack
                .insert(depth.min(self.dialogs.stack.len()), dialog);
        }
        if self.dialogs.stack.len() != depth + 1 {
            ctx.request_repaint();
        }
    }
}

/// What the row of buttons at the foot of a dialog was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pressed {
    Nothing,
    Cancel,
    /// The answer is given by its position among the labels.
    Answer(usize),
}

/// The first label is the main answer, which Enter gives too while `ready`.
pub fn buttons(ui: &mut Ui, labels: &[&str], ready: bool) -> Pressed {
    ui.add_space(10.0);
    let mut pressed = Pressed::Nothing;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (at, label) in labels.iter().enumerate() {
                let response = if at == 0 {
                    ui.add_enabled_ui(ready, |ui| widgets::primary(ui, None, label))
                        .inner
                } else {
                    ui.button(*label)
                };
                if response.clicked() {
                    pressed = Pressed::Answer(at);
                }
            }
            if ui
                .button(if labels.is_empty() { "Close" } else { "Cancel" })
                .clicked()
            {
                pressed = Pressed::Cancel;
            }
        });
    });
    let entered = ready
        && !ui.is_sizing_pass()
        && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    match pressed {
        Pressed::Nothing if entered && labels.is_empty() => Pressed::Cancel,
        Pressed::Nothing if entered => Pressed::Answer(0),
        pressed => pressed,
    }
}

impl Pressed {
    pub fn fate(self) -> DialogOutcome {
        if self == Self::Nothing {
            DialogOutcome::Stay
        } else {
            DialogOutcome::Close
        }
    }
}

/// Keeps the keyboard in a dialog's main field until the user takes it elsewhere.
pub fn focus_if_free(ui: &Ui, field: &egui::Response) {
    let elsewhere_in_dialog = ui
        .memory(|memory| memory.focused())
        .and_then(|id| ui.ctx().read_response(id));
    if elsewhere_in_dialog.is_none_or(|focused| focused.layer_id.order < ui.layer_id().order) {
        field.request_focus();
    }
}

/// Lines in a box that scrolls, however many there are.
pub fn listing(ui: &mut Ui, lines: &[String]) {
    const SHOWN: usize = 200;
    if lines.is_empty() {
        return;
    }
    egui::Frame::group(ui.style())
        .fill(crate::view::theme::Palette::of(ui).canvas)
        .inner_margin(8)
        .show(ui, |ui| {
            egui::ScrollArea::vertical()
                .max_height(200.0)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    for line in lines.iter().take(SHOWN) {
                        ui.add(egui::Label::new(line).wrap());
                    }
                    if lines.len() > SHOWN {
                        ui.weak(format!("and {} more", lines.len() - SHOWN));
                    }
                });
        });
}

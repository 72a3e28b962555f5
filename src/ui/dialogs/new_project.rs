//! Choosing a template.

use egui::{Button, Ui};

use super::{Dialog, DialogOutcome, buttons};
use crate::rule_sets::templates::TEMPLATES;
use crate::table::words::label;
use crate::ui::app::App;
use crate::ui::commands::Command;
use crate::ui::workspace::Workspace;
use crate::view::widgets;

pub struct NewProject;

impl Dialog for NewProject {
    fn title(&self) -> String {
        "New project".into()
    }

    fn width(&self) -> f32 {
        540.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        ui.weak("Start from your own sheet or from a template. The first save asks for a folder.");
        let from_a_sheet = Button::new(widgets::strong("From a spreadsheet…"))
            .right_text(egui::RichText::new("Your own cards, ready to play").weak());
        if ui
            .add(from_a_sheet.min_size(egui::vec2(ui.available_width(), 42.0)))
            .accessible_name("From a spreadsheet…")
            .clicked()
        {
            app.context.run(Command::NewFromSheet);
            return DialogOutcome::Close;
        }
        for template in TEMPLATES {
            let name = label(template.name);
            let button = Button::new(widgets::strong(&name))
                .right_text(egui::RichText::new(template.summary).weak());
            if ui
                .add(button.min_size(egui::vec2(ui.available_width(), 42.0)))
                .accessible_name(name)
                .clicked()
            {
                app.after_unsaved_work(move |app| app.adopt(Workspace::of_template(template)));
                return DialogOutcome::Close;
            }
        }
        buttons(ui, &[], true).fate()
    }
}

//! Adding a language, and choosing the one that previews and playtests are shown in.

use egui::{Id, Ui};

use super::app::App;
use super::context::{Location, UiContext};
use super::dialogs::{Dialog, DialogOutcome, Pressed, buttons, focus_if_free};
use crate::table::Path;
use crate::table::translations::{self, NAMES_ROW, TABLE};
use crate::view::widgets::{self, Choice, Picker};

/// It shows nothing in a project that has one language.
pub fn picker(ui: &mut Ui, context: &mut UiContext, place: &str) {
    let workspace = &mut context.workspace;
    let languages = translations::languages(workspace.document());
    if languages.is_empty() {
        return;
    }
    let picker = Picker {
        blank: "as written",
        ..Picker::new(
            Id::unique(("language", place)),
            "Language",
            workspace.language().unwrap_or_default(),
            92.0,
        )
    };
    let codes = || {
        [""].into_iter()
            .chain(languages.iter().map(|language| language.code.as_str()))
            .map(Choice::plain)
            .collect()
    };
    let (response, chosen) = picker.show(ui, codes);
    response.on_hover_text("The language of the preview and the playtest");
    if let Some(code) = chosen {
        workspace.show_in_language(Some(code).filter(|code| !code.is_empty()));
    }
}

impl App {
    /// Brings the translations up to date with the texts, and shows them.
    pub fn collect_texts(&mut self, added: &[String]) {
        let document = self.context.workspace.document();
        if let Some(fault) = document.first_fault().cloned() {
            return self
                .context
                .refuse(format!("The table must be mended first: {fault}"));
        }
        let edit = translations::update(document, added);
        let table = document.id_of(TABLE);
        if edit.is_empty() {
            self.context.tell("The table has every text as it is now");
        }
        self.context
            .workspace
            .apply_as_it_is("Collect the texts", edit);
        let row = self.context.workspace.document()[table]
            .find(NAMES_ROW)
            .map(|row| row.key());
        self.reveal(&Location {
            table,
            row,
            path: added
                .first()
                .map_or(Path::default(), |code| Path::field(code)),
        });
    }
}

#[derive(Default)]
pub struct AddLanguage {
    code: String,
}

impl Dialog for AddLanguage {
    fn title(&self) -> String {
        "Add a language".into()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let field =
            widgets::text_field(&mut self.code).hint_text("Its code, such as de, ja or pt-BR");
        let field = ui
            .add(field.desired_width(f32::INFINITY).return_key(None))
            .accessible_name("Code");
        focus_if_free(ui, &field);
        let code = self.code.trim();
        let objection = translations::objection(code);
        let advice =
            "It gets a column beside every text of your game. Write its name in the first row.";
        ui.label(widgets::caption(
            objection
                .as_deref()
                .filter(|_| code.len() > 1)
                .unwrap_or(advice),
        ));
        let pressed = buttons(ui, &["Add"], objection.is_none());
        if let Pressed::Answer(_) = pressed {
            app.collect_texts(&[code.into()]);
        }
        pressed.fate()
    }
}

//! What every tab works with, and how a tab asks the window for something beyond it.

use super::commands::Command;
use super::preferences::Preferences;
use super::workspace::Workspace;
use crate::table::sheet::id_from_name;
use crate::table::words::label;
use crate::table::{Edit, Fix, Path, Problem, Row, RowKey, TableId, Value, rows};
use crate::view::theme::Palette;
use crate::view::widgets::art::Gallery;
use crate::view::widgets::{self, Icon};

pub struct UiContext {
    pub workspace: Workspace,
    pub gallery: Gallery,
    pub preferences: Preferences,
    /// Carried out at the end of the frame.
    pub requests: Vec<Request>,
    notice: Option<Notice>,
}

pub enum Request {
    Run(Command),
    Reveal(Location),
    /// Puts the keyboard into that field of the form.
    Focus(Location),
    /// Writes a row's text from its other fields. With `asks_first`, the change is shown before any
    /// of the designer's words go.
    Compose {
        table: TableId,
        row: RowKey,
        asks_first: bool,
    },
    /// Asks what the sentences of this shape do.
    Teach(smol_str::SmolStr),
    ChooseArt(Location),
    Paste(String),
    Open(std::path::PathBuf),
    /// Shows a row's form beside the game.
    EditBeside(TableId, RowKey),
    /// Asks for a name, and adds a row that has these fields.
    KeepRow(TableId, Value),
    Ask(super::dialogs::PathRequest),
    /// Opens a game in the playtest, after so many of its actions.
    Watch(Box<crate::game::replay::Replay>, usize),
}

/// A table, or a place in one of its rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    pub table: TableId,
    pub row: Option<RowKey>,
    pub path: Path,
}

/// A few words at the bottom of the window, which go by themselves.
struct Notice {
    text: String,
    refusal: bool,
    until: Option<f64>,
}

impl UiContext {
    pub fn new(workspace: Workspace, preferences: Preferences) -> Self {
        Self {
            workspace,
            gallery: Gallery::default(),
            preferences,
            requests: Vec::new(),
            notice: None,
        }
    }

    pub fn run(&mut self, command: Command) {
        self.requests.push(Request::Run(command));
    }

    pub fn reveal(&mut self, problem: &Problem) {
        let table = self.workspace.document().schema.id_of(problem.table);
        let location = table.map(|table| Location {
            table,
            row: problem.row(),
            path: problem.finding.path.clone(),
        });
        self.requests.extend(location.map(Request::Reveal));
    }

    pub fn fix(&mut self, problem: &Problem, fix: &Fix) {
        let document = self.workspace.document();
        let table = document.schema.id_of(problem.table);
        let row = table
            .zip(problem.row())
            .and_then(|(table, key)| document[table].row(key))
            .cloned();
        let Some((table, row)) = table.zip(row) else {
            return;
        };
        match fix {
            Fix::Create { table, row, .. } => self.create(document.id_of(table), row),
            Fix::Teach(shape) => self.requests.push(Request::Teach(shape.clone())),
            Fix::Compose { has_own_words } => self.requests.push(Request::Compose {
                table,
                row: row.key(),
                asks_first: *has_own_words,
            }),
            _ => self.workspace.update(table, &row, "Fix", None, |value| {
                fix.apply(&problem.finding.path, value)
            }),
        }
    }

    /// Adds a new row with these fields, which is named after its id unless they name it, and shows
    /// it.
    pub fn create(&mut self, table: TableId, fields: &Value) {
        let document = self.workspace.document();
        if let Some(fault) = &document[table].unreadable {
            return self.refuse(format!("The table must be mended first: {fault}"));
        }
        let row = rows::fresh(document, table);
        let mut value = row.value().clone();
        if let Some(id) = fields
            .get("id")
            .and_then(Value::as_text)
            .filter(|_| value.get("name").is_some())
        {
            *value.slot("name") = label(id).as_str().into();
        }
        for (key, field) in fields.pairs().iter() {
            *value.slot(key) = field.clone();
        }
        let row = row.with_value(value);
        let edit = Edit::insert(table, document[table].rows().len(), vec![row.clone()]);
        self.workspace
            .apply(&format!("Create {}", row.id()), edit, None);
        self.requests.push(Request::Reveal(Location {
            table,
            row: Some(row.key()),
            path: Path::field("name"),
        }));
    }

    /// Adds a row that has these fields, with an id made from its name.
    pub fn keep_row(&mut self, table: TableId, name: &str, fields: &Value) {
        let rows = &self.workspace.document()[table];
        if let Some(fault) = &rows.unreadable {
            return self.refuse(format!("The table must be mended first: {fault}"));
        }
        let schema = rows.schema;
        let id = rows.id_source().take(&id_from_name(name));
        let mut row = rows::blank(schema, &id);
        for (key, value) in fields.pairs().iter() {
            *row.slot(key) = value.clone();
        }
        *row.slot("name") = name.trim().into();
        let edit = Edit::insert(table, rows.rows().len(), vec![Row::new(schema, row)]);
        self.workspace.apply(&format!("Keep {id}"), edit, None);
        self.tell(format!("Kept as {} › {id}", schema.name));
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice {
            text: text.into(),
            refusal: false,
            until: None,
        });
    }

    pub fn refuse(&mut self, reason: impl ToString) {
        let text = reason.to_string();
        // A notice goes by itself, perhaps before it is read.
        log::warn!("{text}");
        self.notice = Some(Notice {
            text,
            refusal: true,
            until: None,
        });
    }

    pub(super) fn show_notice(&mut self, ctx: &egui::Context) {
        let now = ctx.input(|input| input.time);
        let Some(notice) = &mut self.notice else {
            return;
        };
        let until = *notice
            .until
            .get_or_insert(now + 2.5 + notice.text.len() as f64 / 25.0);
        if now >= until {
            self.notice = None;
            return;
        }
        ctx.request_repaint_after_secs((until - now) as f32);
        let area = egui::Area::new(egui::Id::unique("notice"))
            .anchor(egui::Align2::CENTER_TOP, [0.0, 3.0]);
        area.order(egui::Order::Tooltip)
            .interactable(false)
            .show(ctx, |ui| {
                let palette = Palette::of(ui);
                let (symbol, colour) = if notice.refusal {
                    (Icon::CircleAlert, palette.error)
                } else {
                    (Icon::Check, palette.good)
                };
                egui::Frame::popup(ui.style())
                    .fill(palette.raised)
                    .inner_margin(egui::vec2(12.0, 2.0))
                    .show(ui, |ui| {
                        ui.set_max_width(ctx.content_rect().width() - 120.0);
                        ui.horizontal(|ui| {
                            ui.label(widgets::icon(symbol).color(colour));
                            ui.add(egui::Label::new(&notice.text).wrap());
                        });
                    });
            });
    }
}

//! Files that are dropped on the window, and text that is pasted into it.

use std::path::{Path, PathBuf};

use egui::{Align2, Event, Key, LayerId, Order, Pos2};

use super::app::{App, Tab};
use super::context::Location;
use super::dialogs::{ImportDialog, PathRequest, Wanted};
use crate::game::replay;
use crate::lab::testers::is_a_runs_file;
use crate::language::profile;
use crate::rule_sets::RuleSet;
use crate::table::TableId;
use crate::table::check::pictures::is_picture;
use crate::table::sheet::{Choices, Headers, Workbook, delimited, is_called};
use crate::table::store::layout::project_folder;
use crate::table::store::table_file::file_name;
use crate::view::theme::{self, Palette};

/// Files on their way in from another program.
///
/// A drop comes without its place, and the window hears nothing of the pointer during a drag. So a
/// picture waits until the pointer is next reported, which is where it was let go.
#[derive(Default)]
pub struct Drag {
    /// This is the pointer's place, as reported since the files came over the window.
    pointer: Option<Pos2>,
    dropped: Vec<PathBuf>,
}

impl App {
    pub fn hear_of_drops(&mut self, ctx: &egui::Context) {
        let mut drag = std::mem::take(&mut self.drag);
        if self.dialogs.any_open() {
            return;
        }
        let input = ctx.input(|input| input.raw.clone());
        for event in &input.events {
            match event {
                Event::PointerMoved(place) => drag.pointer = Some(*place),
                Event::PointerGone => drag.pointer = None,
                Event::Key {
                    key: Key::Escape,
                    pressed: true,
                    ..
                } => drag.dropped.clear(),
                _ => {}
            }
        }
        if !input.dropped_files.is_empty() {
            drag.dropped = input
                .dropped_files
                .iter()
                .map(|file| file.path().to_owned())
                .collect();
            // A window in the background may not be told of the pointer.
            ctx.send_viewport_cmd(egui::ViewportCommand::Focus);
        }
        let needs_a_row = self.grid_table().is_some() && is_one_picture(&drag.dropped);
        if !input.hovered_files.is_empty() {
            invite(
                ctx,
                "Drop a picture on its row, or a project, a sheet, a replay, testers' runs or a \
                 folder of pictures anywhere",
            );
            self.drag = drag;
        } else if needs_a_row && drag.pointer.is_none() {
            invite(
                ctx,
                &format!(
                    "Point at the row for {:.60}, or press Esc",
                    file_name(&drag.dropped[0])
                ),
            );
            self.drag = drag;
        } else if !drag.dropped.is_empty() {
            self.receive(drag.dropped, drag.pointer);
        }
    }

    fn receive(&mut self, files: Vec<PathBuf>, pointer: Option<Pos2>) {
        self.editor.settle(&mut self.context);
        let Some(first) = files.first() else { return };
        if files.iter().any(|file| is_a_runs_file(file)) {
            return self.add_testers_runs(&files);
        }
        let is_art = is_picture(&first.to_string_lossy())
            || first.is_dir() && project_folder(first, &RuleSet::schemas()).is_none();
        let outcome = if is_art {
            let row = self
                .grid_table()
                .filter(|_| is_one_picture(&files))
                .and_then(|table| {
                    let document = self.context.workspace.document();
                    Location::of_art(
                        document,
                        table,
                        self.editor.row_at(document, table, pointer)?,
                    )
                });
            return self.with_a_folder(move |app| {
                let outcome = match &row {
                    Some(place) => app
                        .attach_art(&[(place.clone(), files[0].clone())])
                        .map(|()| app.reveal(place)),
                    None => app.match_art(&files),
                };
                outcome
                    .unwrap_or_else(|error| app.report_failure("No picture was attached", &error));
            });
        } else if Workbook::is_named_like_one(first) && !is_a_table(first) {
            self.import(first)
        } else if first
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case(replay::ENDING))
        {
            self.open_replay(first)
        } else {
            self.open_path(first)
        };
        outcome.unwrap_or_else(|error| {
            self.report_failure(&format!("{} was not opened", file_name(first)), &error)
        });
    }

    pub fn ask_for_sheet(&mut self) {
        self.ask_for_path(PathRequest::new(
            "Import a sheet",
            Wanted::File("Sheets", Workbook::ENDINGS),
            Self::import,
        ));
    }

    pub fn ask_for_a_new_projects_sheet(&mut self) {
        self.ask_for_path(PathRequest::new(
            "New from a spreadsheet",
            Wanted::File("Sheets", Workbook::ENDINGS),
            |app, file| {
                app.dialogs.open(ImportDialog::for_a_new_project(
                    file,
                    Workbook::open(file, profile::RULES)?,
                ));
                Ok(())
            },
        ));
    }

    /// Into the table that the file is named after, or else the one on show.
    fn import(&mut self, file: &Path) -> anyhow::Result<()> {
        let workbook = Workbook::open(file, profile::RULES)?;
        let document = self.context.workspace.document();
        let is_json = file
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        let stem = if is_json {
            profile::TABLE.into()
        } else {
            file.file_stem().unwrap_or_default().to_string_lossy()
        };
        let on_show = if let Tab::Table(table) = self.tab {
            table
        } else {
            TableId(0)
        };
        let table = document
            .tables()
            .find(|(_, table)| is_called(table, &stem))
            .map_or(on_show, |(id, _)| id);
        self.dialogs.open(ImportDialog::new(
            file_name(file),
            workbook,
            table,
            document,
        ));
        Ok(())
    }

    /// Cells go to the selection. Rows under their headers are a sheet, and are imported.
    pub fn paste(&mut self, text: &str) {
        let Some(table) = self.grid_table() else {
            return;
        };
        self.editor.catch_up(&self.context, table);
        let sheet = match delimited::from_clipboard(text) {
            Ok(sheet) => sheet,
            Err(error) => return self.context.refuse(format!("Nothing was pasted: {error}")),
        };
        let document = self.context.workspace.document();
        if sheet.rows.len() > 1
            && Headers::find(&sheet, &document[table], &Choices::new()).are_convincing()
        {
            self.dialogs.open(ImportDialog::new(
                "the pasted rows".into(),
                Workbook::Text(sheet),
                table,
                document,
            ));
        } else if !sheet.rows.is_empty() {
            self.editor.paste(&mut self.context, table, &sheet);
        }
    }
}

/// A table may be kept as `cards.json`, where any other JSON is a profile.
fn is_a_table(file: &Path) -> bool {
    let tables = RuleSet::schemas()
        .into_iter()
        .flat_map(|schema| &schema.tables);
    tables
        .into_iter()
        .any(|table| file_name(file) == format!("{}.json", table.name))
}

fn is_one_picture(files: &[PathBuf]) -> bool {
    matches!(files, [file] if is_picture(&file.to_string_lossy()) && file.is_file())
}

fn invite(ctx: &egui::Context, text: &str) {
    let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, egui::Id::unique("drop")));
    let palette = Palette::in_context(ctx);
    let whole = ctx.content_rect().shrink(3.0);
    let strip = whole.with_max_y(whole.top() + 30.0);
    painter.rect_stroke(
        whole,
        theme::RADIUS,
        (3.0, palette.accent),
        egui::StrokeKind::Inside,
    );
    painter.rect_filled(strip, theme::RADIUS, palette.accent);
    painter.text(
        strip.center(),
        Align2::CENTER_CENTER,
        text,
        theme::bold(theme::BODY),
        palette.on_accent,
    );
}

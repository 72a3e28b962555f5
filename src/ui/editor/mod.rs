//! The tables' tabs. Everything here follows from a table's schema, and nothing knows a game.

mod cell_commands;
mod form;
mod grid;
mod marked_file;
mod mend;
mod preview;
mod problems;
mod row_commands;
mod settings;
mod suggest;
mod toolbar;
mod view;

use std::path::PathBuf;

use egui::{CentralPanel, Frame, Id, Panel, Ui};
pub use form::input::Input;
use form::{FormState, Rename};
use grid::Grid;
pub use problems::message;
pub use suggest::Suggestions;
use view::{Query, Spot, TableView};

use super::context::{Location, UiContext};
use crate::table::{Column, Document, History, Path, Row, RowKey, TableId};
use crate::view::theme::Palette;

pub struct Editor {
    views: Vec<TableView>,
    grid: Grid,
    form: FormState,
    mending: Option<mend::RepairEditor>,
    /// The folder that keeps the text of this project's broken files while they are being mended.
    mending_drafts: PathBuf,
    git_choices: rustc_hash::FxHashMap<TableId, marked_file::Choices>,
    next_problem: usize,
    /// The row last added, as it was then. Its id is made from the first name that it is given.
    newborn: Option<(TableId, Row)>,
}

impl Editor {
    pub fn new(document: &Document, mending_drafts: PathBuf) -> Self {
        let views = document.tables().map(|_| TableView::default()).collect();
        Self {
            views,
            grid: Grid::default(),
            form: FormState::default(),
            mending: None,
            mending_drafts,
            git_choices: Default::default(),
            next_problem: 0,
            newborn: None,
        }
    }

    /// `keyboard` is whether keys are meant for this tab.
    pub fn show(&mut self, ui: &mut Ui, context: &mut UiContext, table: TableId, keyboard: bool) {
        let palette = Palette::of(ui);
        self.follow_rename(ui, context);
        let document = context.workspace.document().clone();
        let has_grid =
            document[table].unreadable.is_none() && !document[table].schema.is_settings();
        let revision = context.workspace.history().revision();
        self.refresh(
            context,
            table,
            self.grid.is_typing() || ui.ctx().text_edit_focused(),
        );

        if has_grid {
            // Sentences are edited in the form, where other tables have most of their fields in the
            // grid.
            let is_wide = document[table].schema.shape.lists_sentences();
            let (id, share) = if is_wide {
                ("wide form", 0.62)
            } else {
                ("form", 0.42)
            };
            let widest = (ui.available_width() * share).max(360.0);
            let usual = if is_wide {
                widest.min(680.0)
            } else {
                context.preferences.form_width
            };
            let panel = Panel::right(id)
                .default_size(usual)
                .size_range(360.0..=widest);
            let row = self.current_row(&document, table).cloned();
            let shown = panel
                .frame(Frame::new().fill(palette.panel))
                .show(ui, |ui| {
                    form::show(ui, context, &mut self.form, table, row.as_ref())
                });
            if !is_wide {
                context.preferences.form_width = shown.response.rect.width().round();
            }
        }
        problems::show(ui, context);
        CentralPanel::no_frame()
            .frame(Frame::new().fill(palette.canvas))
            .show(ui, |ui| match &document[table].unreadable {
                Some(fault)
                    if marked_file::show(ui, context, &mut self.git_choices, table, fault) => {}
                Some(fault) => mend::show(
                    ui,
                    context,
                    &mut self.mending,
                    table,
                    fault,
                    &self.mending_drafts,
                ),
                None if has_grid => {
                    toolbar::show(
                        ui,
                        context,
                        &mut self.views[table.0].query,
                        &document[table],
                    );
                    self.refresh(context, table, true);
                    self.grid
                        .show(ui, context, table, &mut self.views[table.0], keyboard);
                }
                None => settings::show(ui, context, &mut self.form, table),
            });
        // The parts drawn before an edit have yet to show it.
        if context.workspace.history().revision() != revision {
            ui.ctx().request_repaint();
        }
    }

    /// One row's form, at the side of another tab. Returns whether it is to stay.
    pub fn show_beside(
        &mut self,
        ui: &mut Ui,
        context: &mut UiContext,
        table: TableId,
        key: RowKey,
    ) -> bool {
        self.follow_rename(ui, context);
        let Some(row) = context.workspace.document()[table].row(key).cloned() else {
            return false;
        };
        let panel = Panel::right("beside")
            .resizable(false)
            .exact_size(370.0)
            .frame(Frame::new().fill(Palette::of(ui).panel));
        let stays = panel
            .show(ui, |ui| {
                form::show_beside(ui, context, &mut self.form, table, &row)
            })
            .inner;
        if !stays {
            self.settle(context);
            ui.ctx().request_repaint();
        }
        stays
    }

    fn follow_rename(&mut self, ui: &Ui, context: &mut UiContext) {
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.form.rename = None;
        }
        if self
            .form
            .rename
            .as_ref()
            .is_some_and(|rename| !ui.memory(|memory| memory.has_focus(rename.field)))
        {
            self.finish_rename(context);
        }
        if !self.grid.is_typing() && !ui.ctx().text_edit_focused() {
            self.christen(context);
        }
    }

    pub fn is_typing(&self) -> bool {
        self.grid.is_typing()
    }

    /// The row under `pointer`, or else the current one.
    pub fn row_at<'a>(
        &self,
        document: &'a Document,
        table: TableId,
        pointer: Option<egui::Pos2>,
    ) -> Option<&'a Row> {
        let pointed = pointer.and_then(|pointer| {
            self.views[table.0].row(&document[table], self.grid.line_at(table, pointer)?)
        });
        pointed.or_else(|| self.current_row(document, table))
    }

    /// For a command that comes before the frame's grid, since a dialog or a merge may have moved
    /// the rows.
    pub fn catch_up(&mut self, context: &UiContext, table: TableId) {
        self.refresh(context, table, true);
    }

    fn refresh(&mut self, context: &UiContext, table: TableId, held: bool) -> &mut TableView {
        let workspace = &context.workspace;
        let view = &mut self.views[table.0];
        view.refresh(workspace, table, held);
        view
    }

    /// Ends whatever is being typed, before something else looks at the document.
    pub fn settle(&mut self, context: &mut UiContext) {
        self.grid.finish_typing(context);
        self.finish_rename(context);
        self.christen(context);
        if let Some(mending) = &mut self.mending {
            mending.settle(context);
        }
        context.workspace.change_history(History::seal);
    }

    fn finish_rename(&mut self, context: &mut UiContext) {
        if let Some(Rename { table, row, id, .. }) = self.form.rename.take() {
            row_commands::rename(context, table, row, &id);
        }
    }

    pub fn current_row<'a>(&self, document: &'a Document, table: TableId) -> Option<&'a Row> {
        let view = &self.views[table.0];
        view.row(&document[table], view.cursor.line)
    }

    pub fn selected_rows<'a>(&self, document: &'a Document, table: TableId) -> Vec<&'a Row> {
        let view = &self.views[table.0];
        view.selected_lines()
            .filter_map(|line| view.row(&document[table], line))
            .collect()
    }

    pub fn current_column(&self, table: TableId) -> Option<&Column> {
        let view = &self.views[table.0];
        view.columns.get(view.cursor.column)
    }

    /// Puts the keyboard into the form's first control at or inside `path`.
    pub fn focus_field(&mut self, path: Path) {
        self.grid.take_focus = false;
        self.form.focus = Some(path);
    }

    /// From a cell to its field in the form, or from anywhere else to the grid.
    pub fn switch_focus(&mut self, ctx: &egui::Context, table: TableId) {
        match self.current_column(table).filter(|_| Grid::has_focus(ctx)) {
            Some(column) => self.focus_field(column.path()),
            None => self.grid.take_focus = true,
        }
    }

    pub fn focus_search(&mut self, ctx: &egui::Context) {
        ctx.memory_mut(|memory| memory.request_focus(search_field()));
    }

    /// Puts the cursor on `location`, lifting whatever hides it.
    pub fn reveal(&mut self, context: &UiContext, location: &Location) {
        let Some(key) = location.row else { return };
        let view = self.refresh(context, location.table, false);
        if view.line_of(key).is_none() {
            view.query = Query {
                sort: view.query.sort.take(),
                ..Query::default()
            };
        }
        let view = self.refresh(context, location.table, false);
        let column = view
            .columns
            .iter()
            .position(|column| Some(column.name.as_str()) == location.path.column());
        if let Some(line) = view.line_of(key) {
            view.go(
                Spot {
                    line,
                    column: column.unwrap_or(view.cursor.column),
                },
                false,
            );
        }
        self.form.scroll_to = Some(location.clone());
    }

    pub fn reveal_next_problem(&mut self, context: &mut UiContext) {
        let report = context.workspace.report().clone();
        // Warnings can wait while an error stops the game.
        let count = match report.errors().count() {
            0 => report.problems().len().max(1),
            errors => errors,
        };
        let at = self.next_problem % count;
        if let Some(problem) = report.errors_first().nth(at) {
            context.reveal(problem);
        }
        self.next_problem = at + 1;
    }
}

/// Whether the keyboard is in a text that is not the document's, and so has an undo of its own.
pub fn is_typing_apart(ctx: &egui::Context) -> bool {
    ctx.memory(|memory| memory.has_focus(search_field()) || memory.has_focus(mend::field()))
}

fn search_field() -> Id {
    Id::unique("search")
}

//! What each command does, and when it can.

use super::app::{App, Tab};
use super::balance::BalancePage;
use super::commands::Command;
use super::context::Location;
use super::dialogs::{self, Answer, Question};
use crate::table::words::{counted, quoted};
use crate::table::{Column, History, Path, TableId, own_columns, references};

impl App {
    /// The table on show, if its rows are in a grid.
    pub fn grid_table(&self) -> Option<TableId> {
        let Tab::Table(id) = self.tab else {
            return None;
        };
        let table = &self.context.workspace.document()[id];
        (table.unreadable.is_none() && !table.schema.is_settings()).then_some(id)
    }

    /// The cursor's column, if it is one of the designer's own.
    fn own_column(&self) -> Option<Column> {
        let table = self.grid_table()?;
        let schema = self.context.workspace.document()[table].schema;
        self.editor
            .current_column(table)
            .filter(|column| column.field(schema).is_none())
            .cloned()
    }

    pub fn can_run(&self, command: Command) -> bool {
        let workspace = &self.context.workspace;
        match command {
            Command::Undo => workspace.history().undo_label().is_some(),
            Command::Redo => workspace.history().redo_label().is_some(),
            Command::ToggleJengine | Command::SetUpGit => workspace.store().is_some(),
            Command::Teach => workspace.document().schema.rules_text.is_some(),
            Command::AddLanguage => workspace.document().schema.source_texts.is_some(),
            Command::CollectTexts => {
                !crate::table::translations::languages(workspace.document()).is_empty()
            }
            Command::RenameColumn | Command::RemoveColumn => self.own_column().is_some(),
            Command::AddRow | Command::Search | Command::Paste => self.grid_table().is_some(),
            Command::DuplicateRows
            | Command::DeleteRows
            | Command::MoveRowsUp
            | Command::MoveRowsDown
            | Command::Cut
            | Command::Copy
            | Command::FillDown
            | Command::Adjust
            | Command::Revert
            | Command::GoToReference
            | Command::GoToField
            | Command::SwitchFocus
            | Command::AddColumn
            | Command::TryRow => self.grid_table().is_some_and(|table| {
                self.editor
                    .current_row(workspace.document(), table)
                    .is_some()
            }),
            Command::MeasureRow => self.grid_table().is_some_and(|table| {
                let document = workspace.document();
                super::balance::can_measure(document, table)
                    && self.editor.current_row(document, table).is_some()
            }),
            Command::BestDecks | Command::Levels | Command::Crosstable | Command::Tournaments => {
                BalancePage::opened_by(command)
                    .is_some_and(|page| page.applies_to(workspace.document()))
            }
            Command::NextProblem => !workspace.report().problems().is_empty(),
            _ if Command::ON_A_GAME.contains(&command) => self.playtest.can_run(command),
            _ => true,
        }
    }

    /// Returns the state of a command that switches something on and off.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            Command::ToggleJengine => Some(self.context.workspace.surroundings().for_jengine),
            Command::LiveEstimate => Some(self.context.preferences.live_estimate),
            _ => self.playtest.is_on(command),
        }
    }

    pub fn run(&mut self, ctx: &egui::Context, command: Command) {
        self.editor.settle(&mut self.context);
        if let Some(table) = self.grid_table() {
            self.editor.catch_up(&self.context, table);
        }
        if !self.can_run(command) {
            return;
        }
        match (command, self.grid_table()) {
            (Command::New, _) => self.dialogs.open(dialogs::NewProject),
            (Command::NewFromSheet, _) => self.ask_for_a_new_projects_sheet(),
            (Command::SetUpGit, _) => self.set_up_git(),
            (Command::Teach, _) => self.dialogs.open(dialogs::Teach::default()),
            (Command::Manual, _) => {
                if let Some(manual) = dialogs::Manual::about_the_screen(self) {
                    self.dialogs.open(manual);
                }
            }
            (Command::Open, _) => self.open(),
            (Command::Save, _) => self.save_then(|_| {}),
            (Command::SaveAs, _) => self.save_as_then(|_| {}),
            (Command::Restore, _) => self.dialogs.open(dialogs::Restore::new(self)),
            (Command::Import, _) => self.ask_for_sheet(),
            (Command::MatchArt, _) => self.ask_for_art_folder(),
            (Command::Replace, table) => self.dialogs.open(dialogs::Replace::new(self, table)),
            (Command::Palette, _) => self.dialogs.open(dialogs::Palette::default()),
            (Command::SaveReplay, _) => self.save_replay(),
            (Command::OpenReplay, _) => self.ask_for_replay(),
            (Command::Export, _) => self.ask_how_to_export(),
            (Command::Share, _) => self.dialogs.open(dialogs::ExportDialog::of_a_build(self)),
            (Command::AddLanguage, _) => {
                self.dialogs.open(super::languages::AddLanguage::default())
            }
            (Command::CollectTexts, _) => self.collect_texts(&[]),
            (Command::ExportAgain, _) => self.export_again(),
            (Command::ToggleJengine, _) => self.toggle_jengine(),
            (Command::Quit, _) => self.after_unsaved_work(|app| app.quitting = true),
            (Command::Undo, _) => self.travel(History::undo),
            (Command::Redo, _) => self.travel(History::redo),
            (Command::NextTab, _) => self.step_tab(1),
            (Command::PreviousTab, _) => self.step_tab(-1),
            (Command::NextProblem, _) => self.editor.reveal_next_problem(&mut self.context),
            (Command::ToggleTheme | Command::ZoomIn | Command::ZoomOut | Command::ZoomReset, _) => {
                self.change_look(ctx, command)
            }
            (
                Command::NewRun
                | Command::PlayAgain
                | Command::PlayAnew
                | Command::SetUp
                | Command::BotStep
                | Command::BotPlay
                | Command::Rewind
                | Command::Advance
                | Command::Cheats
                | Command::KeepLoadout
                | Command::KeepScenario,
                _,
            ) => {
                self.tab = Tab::Playtest;
                self.beside.take_if(|_| command == Command::SetUp);
                self.playtest.run(&mut self.context, command);
            }
            (
                Command::Report
                | Command::Compare
                | Command::Bots
                | Command::Power
                | Command::BestDecks
                | Command::Levels
                | Command::Tune
                | Command::Loops
                | Command::Scenarios
                | Command::Testers
                | Command::Crosstable
                | Command::Tournaments,
                table,
            ) => {
                let table = table.filter(|table| {
                    command == Command::Tune
                        && !self.context.workspace.document()[*table].schema.for_testing
                });
                if let Some((table, row)) = table.and_then(|table| {
                    Some((
                        table,
                        self.editor
                            .current_row(self.context.workspace.document(), table)?,
                    ))
                }) {
                    self.balance.tune_row(table, row);
                }
                self.tab = Tab::Balance;
                if let Some(page) = BalancePage::opened_by(command) {
                    self.balance.page = page;
                }
            }
            (Command::MeasureRow, Some(table)) => {
                let document = self.context.workspace.document();
                if let Some(row) = self.editor.current_row(document, table) {
                    self.balance.measure_row(document[table].schema.name, row);
                    self.tab = Tab::Balance;
                }
            }
            (Command::LiveEstimate, _) => {
                self.context.preferences.live_estimate ^= true;
                self.context.preferences.store(&self.home);
            }
            (Command::Shortcuts, _) => self.dialogs.open(dialogs::Shortcuts),
            (Command::ShowLog, _) => self.dialogs.open(dialogs::LogViewer::new(&self.home)),
            (Command::About, _) => self.dialogs.open(dialogs::about()),
            (_, None) => {}
            (Command::Copy, Some(table)) => self.editor.copy(ctx, &self.context, table),
            (Command::Cut, Some(table)) => {
                self.editor.copy(ctx, &self.context, table);
                self.editor.clear(&mut self.context, table);
            }
            (Command::Paste, Some(_)) => self.editor.ask_for_clipboard(ctx),
            (Command::FillDown, Some(table)) => self.editor.fill_down(&mut self.context, table),
            (Command::Revert, Some(table)) => self.editor.revert(&mut self.context, table),
            (Command::Adjust, Some(table)) => {
                let document = self.context.workspace.document();
                self.dialogs
                    .open(dialogs::Adjust::new(document, self.editor.selection(table)));
            }
            (Command::GoToReference, Some(table)) => {
                self.editor.go_to_reference(&mut self.context, table)
            }
            (Command::AddRow, Some(table)) => self.editor.add_row(&mut self.context, table),
            (Command::DuplicateRows, Some(table)) => {
                self.editor.duplicate_rows(&mut self.context, table)
            }
            (Command::DeleteRows, Some(table)) => self.delete_rows(table),
            (Command::MoveRowsUp, Some(table)) => {
                self.editor.move_rows(&mut self.context, table, false)
            }
            (Command::MoveRowsDown, Some(table)) => {
                self.editor.move_rows(&mut self.context, table, true)
            }
            (Command::GoToField, Some(table)) => {
                self.dialogs.open(dialogs::Palette::of_fields(table))
            }
            (Command::SwitchFocus, Some(table)) => self.editor.switch_focus(ctx, table),
            (Command::AddColumn, Some(table)) => {
                self.dialogs.open(dialogs::ColumnName::new(table, None))
            }
            (Command::RenameColumn, Some(table)) => self
                .dialogs
                .open(dialogs::ColumnName::new(table, self.own_column())),
            (Command::RemoveColumn, Some(table)) => self.remove_column(table),
            (Command::Search, Some(_)) => self.editor.focus_search(ctx),
            (Command::TryRow, Some(table)) => self.try_row(table),
        }
    }

    /// Undoes or redoes, and shows where. A playtest or a study stays in view.
    fn travel(&mut self, step: fn(&mut History) -> Option<(TableId, usize)>) {
        let Some((table, at)) = self.context.workspace.change_history(step) else {
            return;
        };
        let rows = self.context.workspace.document()[table].rows();
        let row = rows.get(at).or(rows.last()).map(|row| row.key());
        if matches!(self.tab, Tab::Table(_)) {
            self.reveal(&Location {
                table,
                row,
                path: Path::default(),
            });
        }
    }

    fn step_tab(&mut self, by: isize) {
        let tabs = self.tabs();
        let at = tabs
            .iter()
            .position(|tab| *tab == self.tab)
            .unwrap_or_default();
        self.switch_to(tabs[(at + tabs.len()).saturating_add_signed(by) % tabs.len()]);
    }

    fn change_look(&mut self, ctx: &egui::Context, command: Command) {
        let preferences = &mut self.context.preferences;
        match command {
            Command::ToggleTheme => preferences.light = !preferences.light,
            Command::ZoomIn => preferences.zoom = (preferences.zoom + 0.1).min(3.0),
            Command::ZoomOut => preferences.zoom = (preferences.zoom - 0.1).max(0.5),
            _ => preferences.zoom = 1.0,
        }
        preferences.store(&self.home);
        self.apply_look(ctx);
    }

    fn try_row(&mut self, table: TableId) {
        if let Some(row) = self
            .editor
            .current_row(self.context.workspace.document(), table)
            .cloned()
        {
            if self
                .balance
                .try_row(self.context.workspace.document()[table].schema.name, &row)
            {
                return self.tab = Tab::Balance;
            }
            self.tab = Tab::Playtest;
            self.playtest.try_row(&mut self.context, table, &row);
        }
    }

    fn remove_column(&mut self, table: TableId) {
        let Some(column) = self.own_column() else {
            return;
        };
        let edit = own_columns::remove(self.context.workspace.document(), table, &column);
        self.context
            .workspace
            .apply_as_it_is("Remove a column", edit);
        self.context.tell(format!(
            "Removed the column {}. Undo brings it back.",
            quoted(&column.name)
        ));
    }

    /// Shows first what would be left pointing at nothing.
    fn delete_rows(&mut self, table: TableId) {
        let document = self.context.workspace.document();
        let doomed = self.editor.selected_rows(document, table);
        let keys: rustc_hash::FxHashSet<_> = doomed.iter().map(|row| row.key()).collect();
        let survivors = document[table]
            .rows()
            .iter()
            .filter(|row| !keys.contains(&row.key()));
        let mut lost: rustc_hash::FxHashSet<_> =
            doomed.iter().map(|row| row.id().as_str()).collect();
        for id in survivors
            .map(|row| row.id().as_str())
            .chain(document[table].schema.built_in_ids())
        {
            lost.remove(id);
        }
        let uses = references::uses(document, table, |id| lost.contains(id));
        let outside = uses.iter().filter(|found| !keys.contains(&found.row.key()));
        let details: Vec<_> = outside
            .map(|found| {
                format!(
                    "{} › {} › {}",
                    document[found.table].schema.name,
                    found.row.id(),
                    found.path
                )
            })
            .collect();
        if details.is_empty() {
            return self.editor.delete_rows(&mut self.context, table);
        }
        let what = if let [only] = doomed.as_slice() {
            quoted(only.id())
        } else {
            counted(doomed.len(), "row")
        };
        self.dialogs.open(Question {
            title: format!("Delete {what}?"),
            body: format!(
                "{} would be left pointing at nothing:",
                counted(details.len(), "place")
            ),
            details,
            answers: vec![Answer::new("Delete anyway", move |app| {
                app.editor.delete_rows(&mut app.context, table)
            })],
        });
    }
}

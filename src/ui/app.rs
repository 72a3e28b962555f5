//! The window's state, and the order of one frame.

use egui::{Ui, ViewportCommand};

use super::balance::Balance;
use super::commands::Command;
use super::context::{Location, Request, UiContext};
use super::dialogs::{Answer, Dialogs, FileDialogs, KeepRow, Question};
use super::dropped::Drag;
use super::editor::Editor;
use super::exporting::ExportRequest;
use super::keyboard::Keyboard;
use super::playtest::{self, Playtest};
use super::preferences::Preferences;
use super::safety::Safety;
use super::workspace::Workspace;
use super::{bars, dialogs};
use crate::rule_sets::RuleSet;
use crate::rule_sets::templates::TEMPLATES;
use crate::table::store::{Home, Store};
use crate::table::words::capitalised;
use crate::table::{RowKey, TableId};
use crate::view::theme;

pub struct App {
    pub context: UiContext,
    pub home: Home,
    pub tab: Tab,
    pub editor: Editor,
    pub playtest: Box<dyn Playtest>,
    pub balance: Balance,
    pub dialogs: Dialogs,
    pub last_export: Option<ExportRequest>,
    /// Set once the user has settled what happens to unsaved work.
    pub quitting: bool,
    pub safety: Safety,
    /// The row whose form stands beside the playtest.
    pub beside: Option<(TableId, RowKey)>,
    pub drag: Drag,
    title: String,
    window_area: egui::Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Table(TableId),
    Playtest,
    Balance,
}

/// The place in Deckbench's own folder for what it keeps of this project under `topic`.
fn kept_in(home: &Home, topic: &str, workspace: &Workspace) -> std::path::PathBuf {
    let project = workspace.store().map_or(workspace.name().into(), |store| {
        store.layout().folder.clone()
    });
    home.about(topic, &project)
}

impl App {
    pub fn new(home: Home, project: Option<Store>, file_dialogs: FileDialogs) -> Self {
        let preferences = Preferences::load(&home);
        let resumed = project.is_none();
        let last = preferences.recent.first().filter(|_| resumed);
        let project = project
            .map(Ok)
            .or_else(|| last.map(|folder| Store::open(folder, &RuleSet::schemas())));
        let sample = Workspace::of_template(&TEMPLATES[0]);
        let mut app = Self {
            editor: Editor::new(sample.document(), kept_in(&home, "mending", &sample)),
            playtest: playtest::for_document(sample.document()),
            balance: Balance::new(sample.document()),
            context: UiContext::new(sample, preferences),
            safety: Safety::new(&home),
            beside: None,
            window_area: egui::Rect::ZERO,
            drag: Drag::default(),
            home,
            tab: Tab::Table(TableId(0)),
            dialogs: Dialogs::new(file_dialogs),
            last_export: None,
            quitting: false,
            title: String::new(),
        };
        app.find_kept_run();
        match project {
            Some(Ok(store)) => app.adopt(Workspace::of_store(store)),
            Some(Err(error)) => app
                .context
                .refuse(format!("Your last project was not opened: {error}")),
            None => {}
        }
        let last_table = app
            .context
            .workspace
            .document()
            .schema
            .id_of(&app.context.preferences.table);
        app.tab = last_table.filter(|_| resumed).map_or(app.tab, Tab::Table);
        app.offer_lost_work();
        app
    }

    /// Call this before the first frame.
    pub fn configure_context(&self, ctx: &egui::Context) {
        theme::install(ctx);
        ctx.add_plugin(Keyboard::default());
        // Zoom is a command like any other, so that it is listed and remembered.
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        self.apply_look(ctx);
    }

    pub fn apply_look(&self, ctx: &egui::Context) {
        ctx.set_theme(if self.context.preferences.light {
            egui::Theme::Light
        } else {
            egui::Theme::Dark
        });
        ctx.set_zoom_factor(self.context.preferences.zoom);
    }

    /// Replaces the open project, asking nothing.
    pub fn adopt(&mut self, workspace: Workspace) {
        let mending_drafts = kept_in(&self.home, "mending", &workspace);
        self.editor = Editor::new(workspace.document(), mending_drafts);
        self.playtest = playtest::for_document(workspace.document());
        self.balance = Balance::new(workspace.document());
        self.last_export = workspace.store().and_then(ExportRequest::remembered_by);
        self.context.workspace = workspace;
        self.tab = Tab::Table(TableId(0));
        self.beside = None;
        self.drag = Drag::default();
        self.safety.forget();
        self.find_kept_run();
        self.remember_project();
    }

    fn find_kept_run(&mut self) {
        let file = kept_in(&self.home, "runs", &self.context.workspace);
        self.playtest.keep_run_in(file.with_extension("json"));
    }

    pub fn remember_project(&mut self) {
        if let Some(store) = self.context.workspace.store() {
            self.context.preferences.remember(&store.layout().folder);
            self.context.preferences.store(&self.home);
        }
    }

    /// Where a change to a file could concern the open project.
    pub fn folders_in_use(&self) -> std::collections::BTreeSet<std::path::PathBuf> {
        let Some(layout) = self.context.workspace.store().map(Store::layout) else {
            return Default::default();
        };
        let tables = layout.files.iter().filter_map(|file| file.parent());
        tables
            .chain([&layout.folder, layout.art_root()])
            .chain(self.context.gallery.folders())
            .map(Into::into)
            .collect()
    }

    pub fn leave(&mut self) {
        if let Tab::Table(table) = self.tab {
            self.context.preferences.table =
                self.context.workspace.document()[table].schema.name.into();
        }
        self.context.preferences.store(&self.home);
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.context
            .gallery
            .update(&ctx, self.context.workspace.art_root());
        let revision = self.context.workspace.history().revision();
        // Dialogs and panels are placed by the size that they had in the frame before.
        if std::mem::replace(&mut self.window_area, ctx.content_rect()) != ctx.content_rect() {
            ctx.request_repaint();
        }
        self.hear_the_system(&ctx);
        if !self.dialogs.any_open()
            && let Some(command) = Command::pressed(&ctx)
        {
            self.run(&ctx, command);
        }

        self.balance.keep_up(&ctx, &mut self.context);
        self.record_a_tournament_game(&ctx);
        bars::show(ui, self);
        match self.tab {
            Tab::Table(table) => {
                self.editor
                    .show(ui, &mut self.context, table, !self.dialogs.any_open())
            }
            Tab::Balance => self.balance.show(ui, &mut self.context),
            Tab::Playtest => {
                if let Some(seed) = self.playtest.seed_on_show() {
                    self.balance.tournaments.mark_the_table(ui, seed);
                }
                self.beside = self.beside.filter(|(table, row)| {
                    self.editor.show_beside(ui, &mut self.context, *table, *row)
                });
                self.playtest
                    .show(ui, &mut self.context, !self.dialogs.any_open());
            }
        }
        self.show_dialogs(&ctx);
        let had_dialog = self.dialogs.any_open();

        for request in std::mem::take(&mut self.context.requests) {
            match request {
                Request::Run(command) => self.run(&ctx, command),
                Request::Reveal(location) => self.reveal(&location),
                Request::Focus(location) => {
                    self.reveal(&location);
                    self.editor.focus_field(location.path);
                }
                Request::Compose {
                    table,
                    row,
                    asks_first,
                } => self.compose_text(table, row, asks_first),
                Request::Teach(shape) => self.dialogs.open(dialogs::Teach::starting_with(shape)),
                Request::ChooseArt(location) => self.choose_art(location),
                Request::Paste(text) => self.paste(&text),
                Request::Open(folder) => self
                    .open_path(&folder)
                    .unwrap_or_else(|error| self.report_failure("Not opened", &error)),
                Request::Ask(request) => self.ask_for_path(request),
                Request::Watch(replay, action) => {
                    match self.playtest.open_replay(&self.context, *replay, action) {
                        Ok(()) => self.switch_to(Tab::Playtest),
                        Err(error) => self.report_failure("That game cannot be played now", &error),
                    }
                }
                Request::EditBeside(table, row) => self.beside = Some((table, row)),
                Request::KeepRow(table, fields) => self.dialogs.open(KeepRow::new(
                    self.context.workspace.document(),
                    table,
                    fields,
                )),
            }
            ctx.request_repaint();
        }
        self.keep_safe(ctx.text_edit_focused());
        if self.context.workspace.history().revision() != revision
            || self.dialogs.any_open() != had_dialog
        {
            ctx.request_repaint();
        }
        self.context.show_notice(&ctx);
        self.update_title(&ctx);
        if self.quitting {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    /// The game's own tables, the two ways of playing it, and the tables that serve those.
    /// A table that the project does not use has a tab only while it is open.
    pub fn tabs(&self) -> Vec<Tab> {
        let tables = |for_testing| {
            let tables = self
                .context
                .workspace
                .document()
                .tables()
                .filter(move |(_, table)| table.schema.for_testing == for_testing)
                .filter(|(id, table)| super::tabs::is_wanted(table) || self.tab == Tab::Table(*id));
            tables.map(|(id, _)| Tab::Table(id))
        };
        tables(false)
            .chain([Tab::Playtest, Tab::Balance])
            .chain(tables(true))
            .collect()
    }

    pub fn switch_to(&mut self, tab: Tab) {
        self.editor.settle(&mut self.context);
        self.tab = tab;
    }

    pub fn reveal(&mut self, location: &Location) {
        self.switch_to(Tab::Table(location.table));
        self.editor.reveal(&self.context, location);
    }

    fn record_a_tournament_game(&mut self, ctx: &egui::Context) {
        let awaited = self
            .playtest
            .finished()
            .filter(|seed| Some(*seed) == self.balance.tournaments.awaited());
        let Some(replay) = awaited.and_then(|_| self.playtest.replay()) else {
            return;
        };
        let (title, body, answer) =
            match self
                .balance
                .tournaments
                .record(ctx, &mut self.context, replay)
            {
                Ok(None) => return,
                Ok(Some(account)) => (
                    "The result is in the standings",
                    account,
                    Answer::new("To the standings", |app| {
                        app.context.run(Command::Tournaments)
                    }),
                ),
                Err(reason) => (
                    "The result is not in the standings",
                    format!(
                        "{}. The round still waits for your game.",
                        capitalised(&reason.to_string())
                    ),
                    Answer::new("Play it again", |app| {
                        app.balance.tournaments.begin_awaited_game(&mut app.context)
                    }),
                ),
            };
        self.dialogs.open(Question {
            title: title.into(),
            body,
            details: Vec::new(),
            answers: vec![answer],
        });
    }

    /// A window that is minimised has no frames, so one with unsaved work is brought back to ask.
    pub fn hear_while_hidden(&self, ctx: &egui::Context) {
        let has_work =
            || self.context.workspace.is_modified() || self.balance.tournaments.is_unsaved();
        if ctx.input(|input| input.viewport().close_requested()) && has_work() && !self.quitting {
            for command in [
                ViewportCommand::CancelClose,
                ViewportCommand::Minimized(false),
                ViewportCommand::Focus,
            ] {
                ctx.send_viewport_cmd(command);
            }
        }
    }

    fn hear_the_system(&mut self, ctx: &egui::Context) {
        let (closing, focused) = ctx.input(|input| {
            (
                input.viewport().close_requested(),
                input.events.contains(&egui::Event::WindowFocused(true)),
            )
        });
        if closing && !self.quitting {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialogs.close_all();
            self.run(ctx, Command::Quit);
        }
        self.safety.disk_may_have_changed |= focused;
        self.hear_of_drops(ctx);
        self.context.preferences.window_size = (ctx.content_rect().size() * ctx.zoom_factor())
            .round()
            .into();
    }

    fn update_title(&mut self, ctx: &egui::Context) {
        let workspace = &self.context.workspace;
        let title = format!(
            "{}{} – Deckbench",
            if workspace.is_modified() { "• " } else { "" },
            workspace.name()
        );
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

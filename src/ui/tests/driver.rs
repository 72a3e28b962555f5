//! Drives the window as a user would: by the names of its controls, with no display.

use std::path::PathBuf;

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::{By, NodeT, Queryable};
use egui_kittest::{Harness, Node};
use tempfile::TempDir;

use crate::rule_sets::RuleSet;
use crate::rule_sets::templates::Template;
use crate::table::store::{Home, Store};
use crate::table::{Column, Document};
use crate::ui::app::{App, Tab};
use crate::ui::dialogs::FileDialogs;

pub const CTRL: Modifiers = Modifiers::COMMAND;

pub struct Driver {
    harness: Harness<'static, App>,
    pub folder: TempDir,
}

#[derive(Debug)]
struct DroppedPath(PathBuf);

impl egui::DroppedFile for DroppedPath {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Driver {
    /// A first launch.
    pub fn sample() -> Self {
        Self::launch(tempfile::tempdir().unwrap(), false)
    }

    /// Starts on the `blank` template, saved in `game`.
    pub fn blank() -> Self {
        Self::blank_with(|_| {})
    }

    /// `tamper` is given the project's folder before it is opened.
    pub fn blank_with(tamper: impl FnOnce(&std::path::Path)) -> Self {
        Self::on(&Template::named("blank").unwrap().document(), tamper)
    }

    pub fn on(document: &Document, tamper: impl FnOnce(&std::path::Path)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Store::create(&folder.path().join("game"), document, None).unwrap();
        tamper(&folder.path().join("game"));
        Self::launch(folder, true)
    }

    /// Acts as if the program were killed and started again with no arguments.
    pub fn restart(self) -> Self {
        drop(self.harness);
        Self::launch(self.folder, false)
    }

    fn launch(folder: TempDir, open_game: bool) -> Self {
        let store = open_game
            .then(|| Store::open(&folder.path().join("game"), &RuleSet::schemas()).unwrap());
        let mut app = App::new(
            Home::at(folder.path().join("home")),
            store,
            FileDialogs::InWindow,
        );
        app.context.preferences.pace = 0.0;
        app.context.preferences.live_estimate = false;
        let mut dressed = false;
        let show = move |ui: &mut egui::Ui, app: &mut App| {
            if std::mem::replace(&mut dressed, true) {
                app.show(ui)
            } else {
                app.configure_context(ui.ctx())
            }
        };
        let mut driver = Self {
            harness: Harness::builder()
                .with_size([1500.0, 1000.0])
                .build_ui_state(show, app),
            folder,
        };
        driver.settle();
        driver
    }

    pub fn app(&self) -> &App {
        self.harness.state()
    }

    pub fn app_mut(&mut self) -> &mut App {
        self.harness.state_mut()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn is_modified(&self) -> bool {
        self.app().context.workspace.is_modified()
    }

    pub fn document(&self) -> &Document {
        self.app().context.workspace.document()
    }

    /// What the document has in a cell, as the grid would print it.
    pub fn cell(&self, table: &str, id: &str, column: &str) -> String {
        Column::named(column).text(
            self.document()
                .named(table)
                .find(id)
                .unwrap_or_else(|| panic!("no row {id}")),
        )
    }

    pub fn ids(&self, table: &str) -> String {
        self.document()
            .named(table)
            .rows()
            .iter()
            .map(|row| row.id().as_str())
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn settle(&mut self) -> &mut Self {
        self.harness.run_steps(3);
        while self.app().tab == Tab::Playtest && self.app().playtest.is_learning() {
            std::thread::sleep(std::time::Duration::from_millis(20));
            self.harness.run_steps(3);
        }
        self.harness.check_accessibility();
        self
    }

    /// Waits until no study, estimate or replay is on its way.
    pub fn wait(&mut self) -> &mut Self {
        let is_busy = |app: &App| {
            if app.tab == Tab::Balance {
                app.balance.is_busy()
            } else {
                !app.balance.estimate.is_settled()
            }
        };
        while is_busy(self.settle().app()) {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        self.settle()
    }

    /// Waits for as long as `text` shows.
    pub fn wait_out(&mut self, text: &str) -> &mut Self {
        while self.settle().sees(text) {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        self.settle()
    }

    /// Whether a few frames go by without the window asking for another.
    pub fn comes_to_rest(&mut self) -> bool {
        (0..10).any(|_| self.harness.run_ok().is_some())
    }

    /// The last control of that name, since dialogs and menus come after what they cover. A final
    /// `*` matches any ending.
    pub fn find<'a>(&'a self, name: &str) -> Option<Node<'a>> {
        let name = name.to_owned();
        let named = move |text: String| {
            name.strip_suffix('*')
                .map_or(text == name, |start| text.starts_with(start))
        };
        let is_it = move |node: &egui_kittest::kittest::AccessKitNode| {
            let text = if node.role() == egui::Role::Label {
                node.value()
            } else {
                node.label()
            };
            node.role() != egui::Role::TextRun && text.is_some_and(&named)
        };
        self.harness.query_all(By::new().predicate(is_it)).last()
    }

    #[track_caller]
    pub fn get<'a>(&'a self, name: &str) -> Node<'a> {
        self.find(name).unwrap_or_else(|| {
            panic!(
                "nothing is named {name:?} among:\n{}",
                self.texts().join("\n")
            )
        })
    }

    pub fn texts(&self) -> Vec<String> {
        let nodes = self
            .harness
            .root()
            .children_recursive()
            .map(|node| node.accesskit_node());
        nodes
            .filter(|node| node.role() != egui::Role::TextRun)
            .filter_map(|node| node.label().or(node.value()))
            .collect()
    }

    pub fn sees(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        assert!(
            self.sees(text),
            "{text:?} is not among:\n{}",
            self.texts().join("\n")
        );
        self
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        self.get(name).click();
        self.settle()
    }

    #[track_caller]
    pub fn drag(&mut self, from: &str, to: &str) -> &mut Self {
        let from = self.get(from).rect().center();
        let to = self.get(to).rect().center();
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.settle().harness.hover_at(from.lerp(to, 0.5));
        self.settle().harness.hover_at(to);
        self.settle().harness.drop_at(to);
        self.settle()
    }

    pub fn event(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.settle()
    }

    /// Sends all the events in one slow frame.
    pub fn at_once(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.harness.input_mut().events.extend(events);
        self.settle()
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::NONE, key)
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle()
    }

    /// A key a frame.
    pub fn write(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            self.harness.event(Event::Text(letter.into()));
            self.harness.step();
        }
        self.settle()
    }

    /// Replaces all that a field holds.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) -> &mut Self {
        self.click(name)
            .chord(CTRL, Key::A)
            .press(Key::Backspace)
            .write(text)
    }

    /// Answers a dialog that asks for a path.
    pub fn give_path(&mut self, name: &str) -> &mut Self {
        let path = self.path(name).display().to_string();
        self.chord(CTRL, Key::A)
            .event(Event::Text(path))
            .press(Key::Enter)
    }

    pub fn copied(&mut self, event: Event) -> String {
        self.harness.event(event);
        self.harness.step();
        let texts = self
            .harness
            .output()
            .platform_output
            .commands
            .iter()
            .filter_map(|command| {
                if let egui::OutputCommand::CopyText(text) = command {
                    Some(text.clone())
                } else {
                    None
                }
            });
        let text = texts.collect();
        self.settle();
        text
    }

    pub fn right_click(&mut self, name: &str) -> &mut Self {
        self.get(name).click_secondary();
        self.settle()
    }

    /// Drops files as a desktop does it: the window learns where the pointer is only after the
    /// drop.
    pub fn drop_files(&mut self, names: &[&str], on: Option<&str>) -> &mut Self {
        self.event(Event::PointerGone);
        for name in names {
            let file = std::sync::Arc::new(DroppedPath(self.path(name)));
            self.harness.input_mut().dropped_files.push(file);
        }
        self.settle();
        if let Some(name) = on {
            let place = self.get(name).rect().center();
            self.event(Event::PointerMoved(place));
        }
        self
    }

    /// What the input method is told in the one frame that has these events. `None` switches it
    /// off.
    pub fn input_method_after(&mut self, events: Vec<Event>) -> Option<egui::output::IMEOutput> {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
        self.harness.output().platform_output.ime
    }

    pub fn on_system(&mut self, system: egui::os::OperatingSystem) -> &mut Self {
        self.harness.ctx.set_os(system);
        self
    }

    /// Changes a file as another program would, while the window is in the background.
    pub fn change_file(&mut self, name: &str, from: &str, to: &str) -> &mut Self {
        assert!(self.read(name).contains(from), "{from}");
        std::fs::write(self.path(name), self.read(name).replacen(from, to, 1)).unwrap();
        self.event(Event::WindowFocused(true))
    }

    /// Opens a table from the list under **More**.
    #[track_caller]
    pub fn open_table(&mut self, name: &str) -> &mut Self {
        self.click("More tables*").click(&format!("Open {name}"))
    }

    /// A command from the palette.
    pub fn command(&mut self, words: &str) -> &mut Self {
        self.chord(CTRL, Key::K).write(words).press(Key::Enter)
    }

    pub fn column(&self, table: &str, column: &str) -> Vec<String> {
        self.document()
            .named(table)
            .rows()
            .iter()
            .map(|row| Column::named(column).text(row))
            .collect()
    }

    pub fn close_window(&mut self) -> &mut Self {
        self.harness
            .input_mut()
            .viewports
            .entry(egui::ViewportId::ROOT)
            .or_default()
            .events
            .push(egui::ViewportEvent::Close);
        self.settle()
    }
}

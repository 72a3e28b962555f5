//! Asking for a path: with the system's dialog, or with a field in the window where that cannot open.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use egui::Ui;

use super::{Dialog, Fate, Pressed, buttons, focus_if_free};
use crate::table::store::layout::absolute;
use crate::ui::app::App;
use crate::ui::theme::Palette;
use crate::ui::widgets;

/// A dialog that cannot open answers like Cancel, but sooner than any person could.
const QUICKER_THAN_A_PERSON: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileDialogs {
    Native,
    InWindow,
}

#[derive(Clone, Copy)]
pub enum Wanted {
    Folder,
    /// An existing file: what such files are called, and their endings.
    File(&'static str, &'static [&'static str]),
    /// A file to write: what such files are called, and their ending.
    NewFile(&'static str, &'static str),
}

type Receive = Box<dyn Fn(&mut App, &Path) -> anyhow::Result<()>>;

pub struct PathRequest {
    title: &'static str,
    wanted: Wanted,
    receive: Receive,
    native: Option<Receiver<(Option<PathBuf>, Duration)>>,
    typed: String,
    error: Option<String>,
}

impl App {
    pub fn ask_for_path(&mut self, request: PathRequest) {
        self.dialogs.open(request);
    }

    fn starting_folder(&self) -> PathBuf {
        self.desk
            .workspace
            .store()
            .map_or_else(|| absolute(Path::new(".")), |store| store.layout().folder.clone())
    }
}

impl PathRequest {
    /// If `receive` fails, its error is shown and another path can be given.
    pub fn new(
        title: &'static str,
        wanted: Wanted,
        receive: impl Fn(&mut App, &Path) -> anyhow::Result<()> + 'static,
    ) -> Self {
        Self { title, wanted, receive: Box::new(receive), native: None, typed: String::new(), error: None }
    }

    fn open_native(&self, ctx: &egui::Context, from: &Path) -> Receiver<(Option<PathBuf>, Duration)> {
        // macOS wants the dialog made on this thread; only the waiting moves to another.
        let dialog = rfd::AsyncFileDialog::new().set_title(self.title).set_directory(from);
        let choice: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> =
            match self.wanted {
                Wanted::Folder => Box::pin(dialog.pick_folder()),
                Wanted::File(name, endings) => Box::pin(dialog.add_filter(name, endings).pick_file()),
                Wanted::NewFile(name, ending) => Box::pin(dialog.add_filter(name, &[ending]).save_file()),
            };
        let ((done, answer), ctx, asked) = (channel(), ctx.clone(), Instant::now());
        std::thread::spawn(move || {
            let path = pollster::block_on(choice).map(|file| file.path().to_owned());
            if done.send((path, asked.elapsed())).is_ok() {
                ctx.request_repaint();
            }
        });
        answer
    }

    fn deliver(&mut self, app: &mut App, path: &Path) -> Fate {
        let Err(error) = (self.receive)(app, path) else { return Fate::Close };
        (self.typed, self.error) = (path.display().to_string(), Some(format!("{error:#}")));
        Fate::Stay
    }

    fn wait(&mut self, ui: &mut Ui, app: &mut App) -> Fate {
        let answer = self.native.take().unwrap_or_else(|| self.open_native(ui.ctx(), &app.starting_folder()));
        match answer.try_recv() {
            Ok((Some(path), _)) => return self.deliver(app, &path),
            Ok((None, waited)) if waited > QUICKER_THAN_A_PERSON => return Fate::Close,
            Ok((None, _)) | Err(TryRecvError::Disconnected) => app.dialogs.files = FileDialogs::InWindow,
            Err(TryRecvError::Empty) => self.native = Some(answer),
        }
        ui.weak("Waiting for the system's file dialog…");
        let pressed = buttons(ui, &["Type the path instead"], true);
        if pressed == Pressed::Answer(0) {
            app.dialogs.files = FileDialogs::InWindow;
        }
        if pressed == Pressed::Cancel { Fate::Close } else { Fate::Stay }
    }
}

/// What was typed as an absolute path, allowing for `~` and for the quotes that "Copy as path" adds.
pub fn typed_path(typed: &str, base: &Path) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches('"'));
    let at_home = path.strip_prefix("~").ok().zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
    absolute(&at_home.unwrap_or_else(|| base.join(path)))
}

/// A field for a path, with what it comes to. Returns that, once something is typed.
pub fn path_field(ui: &mut Ui, app: &App, typed: &mut String, name: &str) -> Option<PathBuf> {
    let field = ui
        .add(widgets::text_field(typed).desired_width(f32::INFINITY).return_key(None))
        .accessible_name(name);
    focus_if_free(ui, &field);
    let base = app.starting_folder();
    let path = (!typed.trim().is_empty()).then(|| typed_path(typed, &base));
    let note = match &path {
        Some(path) if path.exists() => path.display().to_string(),
        Some(path) => format!("{} (not there yet)", path.display()),
        None => format!("A whole path, or one from {}", base.display()),
    };
    ui.add(egui::Label::new(widgets::caption(note)).truncate());
    path
}

impl Dialog for PathRequest {
    fn title(&self) -> String {
        self.title.into()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Fate {
        if app.dialogs.files == FileDialogs::Native && self.error.is_none() {
            return self.wait(ui, app);
        }
        let path = path_field(ui, app, &mut self.typed, "Path");
        if let Some(error) = &self.error {
            ui.colored_label(Palette::of(ui).error, error);
        }
        let labels: &[&str] =
            if app.dialogs.files == FileDialogs::Native { &["OK", "Browse…"] } else { &["OK"] };
        match (buttons(ui, labels, path.is_some()), path) {
            (Pressed::Answer(0), Some(path)) => self.deliver(app, &path),
            (Pressed::Answer(_), _) => {
                self.error = None;
                Fate::Stay
            }
            (pressed, _) => pressed.fate(),
        }
    }
}

impl Wanted {
    /// A new file that was given no ending gets its usual one.
    pub fn completed(self, file: &Path) -> PathBuf {
        match self {
            Self::NewFile(_, ending) if file.extension().is_none() => file.with_extension(ending),
            _ => file.into(),
        }
    }
}

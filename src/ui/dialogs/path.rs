//! Asking for a path: with the system's dialog, and with a field in the window to type it in.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::Ui;

use super::{Dialog, DialogOutcome, Pressed, buttons, focus_if_free};
use crate::table::store::layout::absolute;
use crate::ui::app::App;
use crate::view::theme::Palette;
use crate::view::widgets;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileDialogs {
    Native,
    /// Only the field is offered. Tests and benchmarks have no desktop.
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
    /// Whether the system's dialog is to open in the next frame.
    browse: bool,
    /// Its answer, while it is open.
    native: Option<Receiver<Option<PathBuf>>>,
    typed: String,
    error: Option<String>,
}

impl App {
    pub fn ask_for_path(&mut self, request: PathRequest) {
        self.dialogs.open(request);
    }

    fn starting_folder(&self) -> PathBuf {
        self.context.workspace.store().map_or_else(
            || absolute(Path::new(".")),
            |store| store.layout().folder.clone(),
        )
    }
}

impl PathRequest {
    /// If `receive` fails, its error is shown and another path can be given.
    pub fn new(
        title: &'static str,
        wanted: Wanted,
        receive: impl Fn(&mut App, &Path) -> anyhow::Result<()> + 'static,
    ) -> Self {
        Self {
            title,
            wanted,
            receive: Box::new(receive),
            browse: true,
            native: None,
            typed: String::new(),
            error: None,
        }
    }

    fn open_native(&self, ctx: &egui::Context, from: &Path) -> Receiver<Option<PathBuf>> {
        // macOS wants the dialog made on this thread; only the waiting moves to another.
        let dialog = rfd::AsyncFileDialog::new()
            .set_title(self.title)
            .set_directory(from);
        let choice: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> =
            match self.wanted {
                Wanted::Folder => Box::pin(dialog.pick_folder()),
                Wanted::File(name, endings) => {
                    let endings: Vec<_> =
                        endings.iter().map(|ending| in_any_case(ending)).collect();
                    Box::pin(dialog.add_filter(name, &endings).pick_file())
                }
                Wanted::NewFile(name, ending) => {
                    Box::pin(dialog.add_filter(name, &[ending]).save_file())
                }
            };
        let (done, answer) = channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let path = pollster::block_on(choice).map(|file| file.path().to_owned());
            // Nobody listens any more if the path has been typed meanwhile.
            if done.send(path).is_ok() {
                ctx.request_repaint();
            }
        });
        answer
    }

    fn deliver(&mut self, app: &mut App, path: &Path) -> DialogOutcome {
        let Err(error) = (self.receive)(app, path) else {
            return DialogOutcome::Close;
        };
        log::warn!("{}: {error:#}", self.title);
        self.typed = path.display().to_string();
        self.error = Some(format!("{error:#}"));
        DialogOutcome::Stay
    }

    /// What was chosen in the system's dialog, in the frame in which that closes.
    fn chosen(&mut self) -> Option<PathBuf> {
        let answer = self.native.as_ref()?.try_recv();
        if answer != Err(TryRecvError::Empty) {
            self.native = None;
        }
        answer.unwrap_or(None)
    }
}

/// An ending for a dialog's filter that matches `CSV` and `Csv` as well as `csv`.
fn in_any_case(ending: &str) -> String {
    // These systems ignore the case, and take no patterns.
    if cfg!(any(windows, target_os = "macos")) {
        return ending.into();
    }
    ending
        .chars()
        .map(|letter| format!("[{letter}{}]", letter.to_ascii_uppercase()))
        .collect()
}

/// What was typed as an absolute path, allowing for `~` and for the quotes that "Copy as path"
/// adds.
pub fn typed_path(typed: &str, base: &Path) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches('"'));
    let at_home = path
        .strip_prefix("~")
        .ok()
        .zip(std::env::home_dir())
        .map(|(rest, home)| home.join(rest));
    absolute(&at_home.unwrap_or_else(|| base.join(path)))
}

/// A field for a path, with what it comes to. Returns that, once something is typed.
pub fn path_field(ui: &mut Ui, app: &App, typed: &mut String, name: &str) -> Option<PathBuf> {
    let field = ui
        .add(
            widgets::text_field(typed)
                .desired_width(f32::INFINITY)
                .return_key(None),
        )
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

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> DialogOutcome {
        let can_browse = app.dialogs.files == FileDialogs::Native;
        if std::mem::take(&mut self.browse) && can_browse {
            self.native = Some(self.open_native(ui.ctx(), &app.starting_folder()));
        }
        if let Some(path) = self.chosen()
            && self.deliver(app, &path) == DialogOutcome::Close
        {
            return DialogOutcome::Close;
        }
        let noun = if matches!(self.wanted, Wanted::Folder) {
            "folder"
        } else {
            "file"
        };
        ui.label(match self.native {
            Some(_) => format!("Choose the {noun} in the other window, or type its path here."),
            None => format!("Type or paste the {noun}'s path."),
        });
        let path = path_field(ui, app, &mut self.typed, "Path");
        if let Some(error) = &self.error {
            ui.colored_label(Palette::of(ui).error, error);
        }
        let labels: &[&str] = if can_browse && self.native.is_none() {
            &["OK", "Browse…"]
        } else {
            &["OK"]
        };
        match (buttons(ui, labels, path.is_some()), path) {
            (Pressed::Answer(0), Some(path)) => self.deliver(app, &path),
            (Pressed::Answer(_), _) => {
                self.error = None;
                self.browse = true;
                ui.ctx().request_repaint();
                DialogOutcome::Stay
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_os = "linux")]
    fn a_filter_matches_an_ending_in_any_case() {
        let filter = regex::Regex::new(&format!("^{}$", in_any_case("csv"))).unwrap();
        assert_eq!(
            ["csv", "CSV", "Csv", "tsv"].map(|ending| filter.is_match(ending)),
            [true, true, true, false]
        );
    }

    #[test]
    fn the_systems_dialog_is_listened_to_until_it_answers() {
        for answer in [None, Some(PathBuf::from("cards.csv"))] {
            let (done, native) = channel();
            let mut request = PathRequest::new("Open", Wanted::Folder, |_, _| Ok(()));
            request.native = Some(native);
            assert!(request.chosen().is_none() && request.native.is_some());
            done.send(answer.clone()).unwrap();
            assert_eq!(request.chosen(), answer);
            assert!(request.native.is_none());
        }
    }
}

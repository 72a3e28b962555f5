//! The player as a program.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context as _;

use super::{Host, Window, open, read_build};
use crate::engine::Seed;
use crate::game::playable::{BUILD_FILE, Build, GAME_FOLDER};
use crate::table::store::{Home, atomic};

struct Desktop {
    game_folder: PathBuf,
    home: Home,
}

impl Desktop {
    fn file(&self, name: &str) -> PathBuf {
        self.home.file(&format!("played/{name}.json"))
    }

    fn build(&self) -> anyhow::Result<Build> {
        let file = self.game_folder.join(BUILD_FILE);
        let advice = || {
            format!(
                "{} cannot be read. Unpack the whole folder, and start the program in it",
                file.display()
            )
        };
        read_build(&std::fs::read(&file).with_context(advice)?)
    }
}

impl Host for Desktop {
    fn load(&self, name: &str) -> anyhow::Result<Option<String>> {
        match std::fs::read(self.file(name)) {
            Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).into_owned())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    fn store(&self, name: &str, text: &str) -> anyhow::Result<()> {
        Ok(atomic::write(&self.file(name), text.as_bytes())?)
    }

    /// It goes where a browser would put it, and replaces nothing.
    fn save_file(&self, name: &str, text: &str) -> anyhow::Result<String> {
        let folders = directories::UserDirs::new().context("there is no folder to save it in")?;
        let folder = folders
            .download_dir()
            .filter(|folder| folder.is_dir())
            .unwrap_or(folders.home_dir());
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        let mut file = folder.join(name);
        let mut number = 1;
        while file.exists() {
            number += 1;
            file = folder.join(format!("{stem} ({number}).{ending}"));
        }
        let written =
            std::fs::File::create_new(&file).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", file.display()))?;
        Ok(file.display().to_string())
    }

    fn fresh_seed(&self) -> Seed {
        Seed::given_or_fresh(0)
    }

    fn art_root(&self) -> PathBuf {
        self.game_folder.clone()
    }

    fn language(&self) -> Option<String> {
        sys_locale::get_locale()
    }
}

/// Plays the game that lies beside the program.
pub fn run_player() -> ExitCode {
    crate::logging::start_log();
    let program = std::env::current_exe().unwrap_or_default();
    let host = Desktop {
        game_folder: program.parent().unwrap_or(Path::new(".")).join(GAME_FOLDER),
        home: Home::of_user(),
    };
    let build = host.build();
    let title = build
        .as_ref()
        .map_or("Deckbench".into(), |build| build.title.clone());
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"));
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_inner_size([1280.0, 760.0])
            .with_min_inner_size([360.0, 360.0])
            .with_icon(icon.expect("the icon is a PNG")),
        ..Default::default()
    };
    let create = |context: &eframe::CreationContext| {
        let screen = build.and_then(|build| open(build, host));
        Ok(Box::new(Window::of(&context.egui_ctx, screen)) as Box<dyn eframe::App>)
    };
    match eframe::run_native(&title, options, Box::new(create)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("The game needs a desktop with OpenGL 2: {error}");
            ExitCode::FAILURE
        }
    }
}

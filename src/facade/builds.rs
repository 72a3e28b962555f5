//! Playable builds: a ready-made player, with the game and its pictures in a folder beside it.

use std::env::consts::EXE_SUFFIX;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::ImageFormat;
use maud::{DOCTYPE, PreEscaped, html};

use super::ExportOptions;
use crate::game::Game;
use crate::game::playable::{BUILD_FILE, Build, GAME_FOLDER};
use crate::game::replay::digest;
use crate::rule_sets::{RuleSet, with_game};
use crate::table::check::pictures;
use crate::table::export::{Bundle, Export, ExportError, Format};
use crate::table::store::safe_stem;
use crate::table::store::table_file::VERSION;
use crate::view::widgets::art;

const WEB_FOLDER: &str = "web-player";
const WEB_SCRIPT: &str = "deckbench-player.js";
const WEB_CODE: &str = "deckbench-player_bg.wasm";
/// The licences of what is inside a player go along wherever it does.
const LICENCES: &str = "LICENSES.txt";

impl ExportOptions {
    /// The web player's folder or the desktop player's program, or else how to get it. In a source
    /// checkout the web player lies one folder above the program, for every profile to find.
    pub(crate) fn player_for(&self, format: Format) -> Result<PathBuf, String> {
        let program = std::env::current_exe().unwrap_or_default();
        let folder = self
            .players
            .as_deref()
            .or(program.parent())
            .unwrap_or(Path::new("."));
        let (found, kind, command) = if format == Format::Web {
            let mut folders = folder
                .ancestors()
                .take(2)
                .map(|folder| folder.join(WEB_FOLDER));
            (
                folders.find(|folder| folder.join(WEB_CODE).is_file()),
                "web",
                "scripts/build-web-player",
            )
        } else {
            let player = folder.join(format!("deckbench-player{EXE_SUFFIX}"));
            (
                Some(player).filter(|player| player.is_file()),
                "desktop",
                "cargo build --release",
            )
        };
        found.ok_or_else(|| {
            format!(
                "The {kind} player has not been built. In Deckbench's source folder, run `{command}`. \
                 A release archive has it already."
            )
        })
    }
}

pub fn bundle(
    export: &Export,
    options: &ExportOptions,
    title: &str,
) -> Result<Bundle, ExportError> {
    let player = options
        .player_for(export.format)
        .map_err(ExportError::Request)?;
    let read = |file: &Path| {
        std::fs::read(file).map_err(|error| {
            ExportError::Request(format!("cannot read {}: {error}", file.display()))
        })
    };
    let mut bundle = Bundle {
        replaces_all_in: Some(GAME_FOLDER),
        ..Bundle::default()
    };
    let licences = if export.format == Format::Web {
        bundle
            .files
            .push(("index.html".into(), page(title).into_bytes()));
        for name in [WEB_SCRIPT, WEB_CODE] {
            bundle.files.push((name.into(), read(&player.join(name))?));
        }
        player.join(LICENCES)
    } else {
        let name = format!("{}{EXE_SUFFIX}", program_name(title));
        bundle.files.push((name.clone(), read(&player)?));
        bundle.program = Some(name);
        player.with_file_name(LICENCES)
    };
    if licences.is_file() {
        bundle.files.push((LICENCES.into(), read(&licences)?));
    }
    let build = Build {
        version: VERSION,
        title: title.into(),
        digest: digest(export.document),
        rules: with_game!(RuleSet::of(export.document), G => G::RULES_REVISION),
        language: options.language.clone(),
        content: export.content(),
    };
    let file = serde_json::to_vec(&build).expect("every key is a string");
    bundle
        .files
        .push((format!("{GAME_FOLDER}/{BUILD_FILE}"), file));
    add_pictures(export, &mut bundle);
    Ok(bundle)
}

/// The program cannot have the name of the folder beside it.
fn program_name(title: &str) -> String {
    match safe_stem(title) {
        stem if stem.eq_ignore_ascii_case(GAME_FOLDER) => format!("Play {stem}"),
        stem => stem,
    }
}

fn add_pictures(export: &Export, bundle: &mut Bundle) {
    let Some(root) = export.art_root() else {
        return;
    };
    let tables = export
        .document
        .tables()
        .filter(|(_, table)| table.schema.is_needed_to_play());
    for path in pictures::named_by(tables.flat_map(|(_, table)| table.live())) {
        match pictures::file_inside(root, path).map(|file| shrunk(&file, path)) {
            Some(Ok(bytes)) => bundle.files.push((format!("{GAME_FOLDER}/{path}"), bytes)),
            Some(Err(error)) => bundle
                .left_out
                .push(format!("{path} cannot be read: {error}")),
            None if pictures::is_linked_out(root, path) => {
                bundle.left_out.push(pictures::linked_out_message(path))
            }
            None => {}
        }
    }
}

/// Written anew, a picture loads quickly and no longer tells where a photo was taken.
fn shrunk(file: &Path, path: &str) -> anyhow::Result<Vec<u8>> {
    let picture = art::decode(&art::read(file)?, art::LONGEST_SIDE)?;
    let mut bytes = Cursor::new(Vec::new());
    match ImageFormat::from_path(path)? {
        ImageFormat::Jpeg => picture.to_rgb8().write_to(&mut bytes, ImageFormat::Jpeg)?,
        format => picture.to_rgba8().write_to(&mut bytes, format)?,
    }
    Ok(bytes.into_inner())
}

fn page(title: &str) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href="data:,";
                link rel="preload" href=(WEB_CODE) as="fetch" crossorigin;
                style { (PreEscaped(include_str!("../../assets/player.css"))) }
            }
            body {
                canvas #game {}
                div #loading {
                    h1 { (title) }
                    p #status { "Loading…" }
                    p.late { "If this page was opened from a folder, put it on a web host, such as itch.io." }
                }
                script type="module" { (PreEscaped(format!("import start from './{WEB_SCRIPT}'; start();"))) }
            }
        }
    };
    page.into_string()
}

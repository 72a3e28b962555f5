//! Finding a project's files from whatever path the user gave.

use std::path::{Path, PathBuf};

use super::{MANIFEST, Manifest};
use crate::table::Schema;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// Where `deckbench.json` is, or would be.
    pub folder: PathBuf,
    /// One for each table of the schema, whether it exists or not.
    pub files: Vec<PathBuf>,
}

impl Layout {
    pub fn new(folder: &Path, schema: &Schema, manifest: &Manifest) -> Self {
        let assets = folder.join("assets");
        let has_tables =
            |folder: &Path| schema.tables.iter().any(|table| existing(&folder.join(table.name)).is_some());
        let game_data = assets.join("data");
        let usual = if !has_tables(folder) && has_tables(&game_data) { &game_data } else { folder };
        let files = schema.tables.iter().map(|table| {
            let (stem, in_game) = match manifest.table(table.name) {
                Some(path) => (folder.join(path), existing(&assets.join(path))),
                None => (usual.join(table.name), None),
            };
            existing(&stem).or(in_game).unwrap_or_else(|| with_ending(&stem, ".data"))
        });
        Self { folder: folder.into(), files: files.collect() }
    }

    /// The folder that its first table is in.
    pub fn tables_folder(&self) -> &Path {
        self.files.first().and_then(|file| file.parent()).unwrap_or(&self.folder)
    }

    /// What the project is called. A folder called `data` is known by the one that it is in.
    pub fn name(&self) -> String {
        let mut names = self.folder.ancestors().map(super::table_file::file_name);
        names.find(|name| !matches!(name.as_str(), "data" | "assets")).unwrap_or_default()
    }

    pub fn in_jengine_game(&self) -> bool {
        jengine_assets(self.tables_folder()).is_some()
    }

    /// Where picture paths start.
    pub fn art_root(&self) -> &Path {
        jengine_assets(self.tables_folder()).unwrap_or(&self.folder)
    }
}

/// The `assets` folder of the jengine game that `folder` lies in.
pub fn jengine_assets(folder: &Path) -> Option<&Path> {
    if folder.ends_with("assets/data") {
        return folder.parent();
    }
    folder
        .ancestors()
        .find(|above| above.ends_with("assets") && above.with_file_name("project.jengine").is_file())
}

/// The project's folder, for a folder, a file inside it, or the root of a jengine game.
pub fn project_folder(path: &Path, schemas: &[&Schema]) -> Option<PathBuf> {
    let is_project = |folder: &Path| {
        let mut names = schemas.iter().flat_map(|schema| &schema.tables).map(|table| table.name);
        // Plenty of folders have a `settings.json`.
        folder.join(MANIFEST).exists()
            || names.any(|name| name != "settings" && existing(&folder.join(name)).is_some())
    };
    let start = if path.is_dir() { path } else { path.parent().filter(|_| path.exists())? };
    if start.join(MANIFEST).exists() {
        return Some(start.into());
    }
    let keeps_tables_here = |above: &&Path| {
        let Ok(manifest) = Manifest::read(above) else { return false };
        let mut layouts = schemas.iter().map(|schema| Layout::new(above, schema, &manifest));
        layouts.any(|layout| layout.files.iter().any(|file| file.is_file() && file.parent() == Some(start)))
    };
    let owner =
        start.ancestors().skip(1).filter(|above| above.join(MANIFEST).exists()).find(keeps_tables_here);
    owner
        .map(PathBuf::from)
        .or_else(|| [start.into(), start.join("assets").join("data")].into_iter().find(|at| is_project(at)))
}

fn existing(stem: &Path) -> Option<PathBuf> {
    [".data", ".json"]
        .iter()
        .map(|ending| with_ending(stem, ending))
        .find(|file| file.symlink_metadata().is_ok())
}

fn with_ending(stem: &Path, ending: &str) -> PathBuf {
    if stem.extension().is_some_and(|given| given == "data" || given == "json") {
        return stem.into();
    }
    let mut name = stem.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// An absolute path with no `.` or `..`. Unlike `canonicalize`, it need not exist and stays as Windows users
/// write it.
pub fn absolute(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        match part {
            // After a link, `..` leads somewhere that only the system knows.
            std::path::Component::ParentDir if tidy.is_symlink() => {
                tidy = tidy.canonicalize().unwrap_or(tidy);
                tidy.pop();
            }
            std::path::Component::ParentDir => drop(tidy.pop()),
            part => tidy.push(part),
        }
    }
    tidy
}

/// `path` as seen from `base`, with forward slashes; absolute if they are on different drives.
pub fn relative(path: &Path, base: &Path) -> String {
    let seen = pathdiff::diff_paths(absolute(path), base).unwrap_or_else(|| path.into());
    let text = seen.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if text.is_empty() { ".".into() } else { text }
}

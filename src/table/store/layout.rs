//! Finding a project's files from whatever path the user gave.

use std::path::{Path, PathBuf};

use super::jengine::renamed_tables;
use super::table_file::file_name;
use super::{MANIFEST, Manifest};
use crate::table::check::codes;
use crate::table::{Schema, Unreadable};

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// Where `deckbench.json` is, or would be.
    pub folder: PathBuf,
    /// One for each table of the schema, whether it exists or not.
    pub files: Vec<PathBuf>,
}

impl Layout {
    /// Fails where it is not clear which file holds a table.
    pub fn new(folder: &Path, schema: &Schema, manifest: &Manifest) -> Result<Self, Unreadable> {
        manifest.check_table_names(schema)?;
        let unclear = |cause: String| Err(Unreadable::new(&codes::UNREADABLE, MANIFEST, cause));
        let assets = folder.join("assets");
        let has_tables = |folder: &Path| {
            schema
                .tables
                .iter()
                .any(|table| existing(&folder.join(table.name)).is_some())
                || !renamed_tables(folder, schema).is_empty()
        };
        let game_data = assets.join("data");
        let usual = if !has_tables(folder) && has_tables(&game_data) {
            &game_data
        } else {
            folder
        };
        let renamed = renamed_tables(usual, schema);

        let mut files: Vec<PathBuf> = Vec::new();
        for name in schema.tables.iter().map(|table| table.name) {
            let file = match (manifest.table(name), renamed.get(name).map(Vec::as_slice)) {
                (Some(path), _) => existing(&folder.join(&path))
                    .or_else(|| existing(&assets.join(&path)))
                    .unwrap_or_else(|| with_ending(&folder.join(&path), ".data")),
                (None, Some([only])) => only.clone(),
                (None, Some([first, second, ..])) => {
                    return unclear(format!(
                        "both {} and {} hold {name}; choose one by writing {{ \"tables\": {{ \"{name}\": \"{}\" }} }} in \
                         this file",
                        file_name(first),
                        file_name(second),
                        relative(first, folder),
                    ));
                }
                (None, _) => existing(&usual.join(name))
                    .unwrap_or_else(|| with_ending(&usual.join(name), ".data")),
            };
            if let Some(other) = files
                .iter()
                .position(|other| absolute(other) == absolute(&file))
            {
                return unclear(format!(
                    "`{}` and `{name}` would share one file",
                    schema.tables[other].name
                ));
            }
            files.push(file);
        }
        Ok(Self {
            folder: folder.into(),
            files,
        })
    }

    /// Whether `file` really lies in the project, or among the assets of the jengine game around
    /// it.
    pub fn contains(&self, file: &Path) -> bool {
        real_path(file).starts_with(real_path(
            jengine_assets(&self.folder).unwrap_or(&self.folder),
        ))
    }

    /// The folder that its first table is in.
    pub fn tables_folder(&self) -> &Path {
        self.files
            .first()
            .and_then(|file| file.parent())
            .unwrap_or(&self.folder)
    }

    /// What the project is called. A folder called `data` is known by the one that it is in.
    pub fn name(&self) -> String {
        let mut names = self.folder.ancestors().map(file_name);
        names
            .find(|name| !matches!(name.as_str(), "data" | "assets"))
            .unwrap_or_default()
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
    folder.ancestors().find(|above| {
        above.ends_with("assets") && above.with_file_name("project.jengine").is_file()
    })
}

/// The project's folder, for a folder, a file inside it, or the root of a jengine game.
pub fn project_folder(path: &Path, schemas: &[&Schema]) -> Option<PathBuf> {
    let is_project = |folder: &Path| {
        let mut names = schemas
            .iter()
            .flat_map(|schema| &schema.tables)
            .map(|table| table.name);
        // Plenty of folders have a `settings.json`.
        folder.join(MANIFEST).exists()
            || names.any(|name| name != "settings" && existing(&folder.join(name)).is_some())
            || schemas
                .iter()
                .any(|schema| !renamed_tables(folder, schema).is_empty())
    };
    let start = if path.is_dir() {
        path
    } else {
        path.parent().filter(|_| path.exists())?
    };
    if start.join(MANIFEST).exists() {
        return Some(start.into());
    }
    let keeps_tables_here = |above: &&Path| {
        // One that cannot be read may well do so, and opening it says what is wrong with it.
        let Ok(manifest) = Manifest::read(above) else {
            return is_project(start);
        };
        let is_named = |schema: &&&Schema| {
            manifest
                .game()
                .map_or(schema.is_default, |game| game == schema.game)
        };
        match schemas
            .iter()
            .find(is_named)
            .map(|schema| Layout::new(above, schema, &manifest))
        {
            Some(Ok(layout)) => layout
                .files
                .iter()
                .any(|file| file.is_file() && file.parent() == Some(start)),
            _ => is_project(start),
        }
    };
    let owner = start
        .ancestors()
        .skip(1)
        .filter(|above| above.join(MANIFEST).exists())
        .find(keeps_tables_here);
    owner.map(PathBuf::from).or_else(|| {
        [start.into(), start.join("assets").join("data")]
            .into_iter()
            .find(|at| is_project(at))
    })
}

pub(super) fn existing(stem: &Path) -> Option<PathBuf> {
    [".data", ".json"]
        .iter()
        .map(|ending| with_ending(stem, ending))
        .find(|file| file.symlink_metadata().is_ok())
}

fn with_ending(stem: &Path, ending: &str) -> PathBuf {
    if stem
        .extension()
        .is_some_and(|given| given == "data" || given == "json")
    {
        return stem.into();
    }
    let mut name = stem.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// An absolute path with no `.` or `..`. Unlike `canonicalize`, it need not exist and stays as
/// Windows users write it.
pub fn absolute(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in std::path::absolute(path)
        .unwrap_or_else(|_| path.into())
        .components()
    {
        match part {
            // After a link, `..` leads somewhere that only the system knows.
            std::path::Component::ParentDir if tidy.is_symlink() => {
                tidy = dunce::canonicalize(&tidy).unwrap_or(tidy);
                tidy.pop();
            }
            std::path::Component::ParentDir => {
                tidy.pop();
            }
            part => tidy.push(part),
        }
    }
    tidy
}

/// Where `path` leads once every link is followed. Its last parts need not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let path = absolute(path);
    for ancestor in path.ancestors() {
        if let (Ok(mut real), Ok(rest)) =
            (dunce::canonicalize(ancestor), path.strip_prefix(ancestor))
        {
            real.extend(rest);
            return real;
        }
    }
    path
}

/// `path` as seen from `base`, with forward slashes; absolute if they are on different drives.
pub fn relative(path: &Path, base: &Path) -> String {
    let seen = pathdiff::diff_paths(absolute(path), base).unwrap_or_else(|| path.into());
    let text = seen
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    if text.is_empty() { ".".into() } else { text }
}

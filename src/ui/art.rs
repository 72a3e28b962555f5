//! The ways of giving rows their pictures.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::app::App;
use super::context::Location;
use super::dialogs::{Answer, PathRequest, Question, Wanted};
use crate::table::check::pictures::{self, is_picture};
use crate::table::sheet::id_from_name;
use crate::table::store::table_file::file_name;
use crate::table::words::counted;
use crate::table::{Column, Document, Edit, Kind, Row, TableId, folder};

/// How many levels of folders inside the chosen one are searched.
const DEPTH: usize = 2;

impl Location {
    /// The place of `row`'s picture, if its table has any.
    pub fn of_art(document: &Document, table: TableId, row: &Row) -> Option<Self> {
        let field = document[table]
            .schema
            .shape
            .fields
            .iter()
            .find(|field| matches!(field.kind, Kind::Picture))?;
        Some(Self {
            table,
            row: Some(row.key()),
            path: crate::table::Path::field(field.name),
        })
    }
}

impl App {
    /// Goes on with `then` once the project has a folder to keep pictures in.
    pub fn with_a_folder(&mut self, then: impl Fn(&mut App) + 'static) {
        if self.context.workspace.store().is_some() {
            return then(self);
        }
        self.dialogs.open(Question {
            title: "Save the project first".into(),
            body: "Pictures are kept in the project's folder, and this project has none yet."
                .into(),
            details: Vec::new(),
            answers: vec![Answer::new("Save…", move |app| app.save_as_then(then))],
        });
    }

    pub fn choose_art(&mut self, place: Location) {
        self.with_a_folder(move |app| {
            let wanted = Wanted::File("Pictures", pictures::ENDINGS);
            let place = place.clone();
            app.ask_for_path(PathRequest::new(
                "Choose a picture",
                wanted,
                move |app, file| app.attach_art(&[(place.clone(), file.into())]),
            ));
        });
    }

    /// Attaches the pictures as one undo step.
    pub fn attach_art(&mut self, pictures: &[(Location, PathBuf)]) -> anyhow::Result<()> {
        let workspace = &mut self.context.workspace;
        let document = workspace.document();
        let mut edit = Edit::default();
        let Some(store) = workspace.store() else {
            anyhow::bail!("save the project first, so that it has a folder for pictures")
        };
        for (place, file) in pictures {
            anyhow::ensure!(
                is_picture(&file.to_string_lossy()),
                "{} is not a PNG, JPEG or WebP",
                file.display()
            );
            let path = store.adopt_picture(file)?;
            if let Some(at) = place
                .row
                .and_then(|key| document[place.table].position(key))
            {
                edit = edit.then(Edit::update(document, place.table, at, |row| {
                    *place.path.slot(row) = path.as_str().into()
                }));
            }
        }
        workspace.apply(
            &format!("Attach {}", counted(pictures.len(), "picture")),
            edit,
            None,
        );
        workspace.look_around();
        self.context.gallery.refresh();
        Ok(())
    }

    pub fn ask_for_art_folder(&mut self) {
        self.with_a_folder(|app| {
            app.ask_for_path(PathRequest::new(
                "Match a folder of pictures",
                Wanted::Folder,
                |app, folder| app.match_art(&pictures_in(folder, DEPTH)),
            ));
        });
    }

    /// Offers each picture to the rows whose id, or else whose name, it is called by.
    pub fn match_art(&mut self, files: &[PathBuf]) -> anyhow::Result<()> {
        let files: Vec<_> = files
            .iter()
            .flat_map(|file| {
                if file.is_dir() {
                    pictures_in(file, DEPTH)
                } else {
                    vec![file.clone()]
                }
            })
            .collect();
        anyhow::ensure!(!files.is_empty(), "there is no PNG, JPEG or WebP there");
        let stem =
            |file: &PathBuf| id_from_name(&file.file_stem().unwrap_or_default().to_string_lossy());
        let by_stem: FxHashMap<_, _> = files
            .iter()
            .rev()
            .map(|file| (stem(file), file))
            .filter(|(stem, _)| !stem.is_empty())
            .collect();
        let document = self.context.workspace.document();
        let mut matches = Vec::new();
        let mut details = Vec::new();
        for (table, row) in document
            .tables()
            .flat_map(|(id, table)| table.rows().iter().map(move |row| (id, row)))
        {
            let file = [row.id(), row.record().title()]
                .into_iter()
                .find_map(|name| by_stem.get(&id_from_name(name)));
            let Some((file, place)) = file.zip(Location::of_art(document, table, row)) else {
                continue;
            };
            let old = Column::named(&place.path.to_string()).text(row);
            let instead = if old.is_empty() {
                old
            } else {
                format!(", in place of {old}")
            };
            details.push(format!(
                "{} › {} gets {}{instead}",
                document[table].schema.name,
                row.id(),
                file_name(file)
            ));
            matches.push((place, (*file).clone()));
        }
        anyhow::ensure!(
            !matches.is_empty(),
            "none of the {} is named after a row's id or name, as strike.png would be",
            counted(files.len(), "picture")
        );
        let used: rustc_hash::FxHashSet<_> = matches.iter().map(|(_, file)| file).collect();
        details.extend(
            files
                .iter()
                .filter(|file| !used.contains(file))
                .map(|file| format!("{} matches no row", file_name(file))),
        );
        self.dialogs.open(Question {
            title: format!("Attach {}?", counted(matches.len(), "picture")),
            body: "Those from outside the project are copied into its art folder.".into(),
            details,
            answers: vec![Answer::new("Attach", move |app| {
                app.attach_art(&matches)
                    .unwrap_or_else(|error| app.report_failure("Not attached", &error))
            })],
        });
        Ok(())
    }
}

/// Those nearest the top first.
fn pictures_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut entries: Vec<_> = folder::entries(folder)
        .iter()
        .map(|entry| entry.path())
        .collect();
    entries.retain(|path| !file_name(path).starts_with('.'));
    entries.sort();
    let (folders, files): (Vec<_>, Vec<_>) = entries.into_iter().partition(|path| path.is_dir());
    let deeper = folders
        .iter()
        .filter(|_| depth > 0)
        .flat_map(|inner| pictures_in(inner, depth - 1));
    files
        .into_iter()
        .filter(|file| is_picture(&file.to_string_lossy()))
        .chain(deeper)
        .collect()
}

//! The part of an export that needs the game's rules or its looks.

use std::path::{Path, PathBuf};

use crate::game::print::{self, Printable, Stack};
use crate::rule_sets::{RuleSet, with_game};
use crate::table::export::{Bundle, Export, ExportError, Format, GameExports};
use crate::table::rules_text::GeneratedText;
use crate::table::store::table_file::file_name;
use crate::table::words::label;
use crate::table::{Document, Value};

/// Printers ask for about 3 millimetres.
pub(crate) const MOST_BLEED: f32 = 10.0;

/// How to export.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// `None` means `Jengine` with a jengine target, and otherwise `Data`.
    pub format: Option<Format>,
    /// Replace files that are not an earlier export's, after backing them up.
    pub force: bool,
    /// The code of the language that paper and pictures are in, and that a playable build starts
    /// in.
    pub language: Option<String>,
    /// The millimetres of border to add on each side of a picture, for a printer to cut off.
    pub bleed: f32,
    /// The game's name in a playable build and on the cards' back. `None` means the folder's.
    pub title: Option<String>,
    /// The folder that holds the players for builds. `None` means the running program's.
    pub players: Option<PathBuf>,
}

impl ExportOptions {
    pub(crate) fn title_of(&self, project: Option<&Path>) -> String {
        let given = self
            .title
            .as_deref()
            .map(str::trim)
            .filter(|title| !title.is_empty());
        let of_folder = || label(&file_name(project?).replace('-', " ")).into();
        given
            .map(String::from)
            .or_else(of_folder)
            .unwrap_or("Untitled game".into())
    }

    fn stacks(&self, document: &Document) -> Result<Vec<Stack>, ExportError> {
        with_game!(RuleSet::of(document), G => G::printable(document, self.language.as_deref()))
            .map_err(|error| ExportError::Request(error.to_string()))
    }

    #[cfg(feature = "gui")]
    fn drawn_files(&self, export: &Export, stacks: &[Stack]) -> Result<Bundle, ExportError> {
        let folder = export
            .store
            .map(|store| crate::table::store::layout::absolute(&store.layout().folder));
        let title = &self.title_of(folder.as_deref());
        if export.format.is_playable_build() {
            return super::builds::bundle(export, self, title);
        }
        let pictures = crate::view::pictures::PictureExport {
            stacks,
            art_root: export.art_root(),
            bleed: self.bleed,
            title,
            folder: &crate::table::store::layout::absolute(export.folder),
        };
        Ok(pictures.bundle())
    }

    #[cfg(not(feature = "gui"))]
    fn drawn_files(&self, export: &Export, _: &[Stack]) -> Result<Bundle, ExportError> {
        let format = export.format.name();
        Err(ExportError::Request(format!(
            "this build cannot draw; `{format}` needs the default features"
        )))
    }
}

impl GameExports for ExportOptions {
    fn generated_text(&self, document: &Document) -> Vec<GeneratedText> {
        with_game!(RuleSet::of(document), G => G::generated_text(document))
    }

    fn string_table(&self, document: &Document) -> Vec<Value> {
        with_game!(RuleSet::of(document), G => G::string_table(document))
    }

    fn files(&self, export: &Export) -> Result<Bundle, ExportError> {
        if !(0.0..=MOST_BLEED).contains(&self.bleed) {
            return Err(ExportError::Request(format!(
                "the bleed must be from 0 to {MOST_BLEED} millimetres"
            )));
        }
        let stacks = self.stacks(export.document)?;
        if export.format == Format::Print {
            let page = print::page(&stacks, export.art_root());
            return Ok(Bundle::of("print-and-play.html", page.into_bytes()));
        }
        self.drawn_files(export, &stacks)
    }
}

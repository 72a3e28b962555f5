//! Whether the pictures that rows name are really there.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::table::words::quoted;
use crate::table::{Row, folder};

/// Looks names up in folder listings, since only a listing shows letter case on Windows and macOS.
#[derive(Default)]
pub struct Pictures {
    /// Per folder, each entry's name under its lower-case form.
    listings: FxHashMap<PathBuf, FxHashMap<String, Vec<String>>>,
    /// Whether each path leads out of the project through a link.
    linked_out: FxHashMap<String, bool>,
}

pub struct PictureFault {
    pub message: String,
    /// The path as it should be written.
    pub correction: Option<String>,
}

/// Whether `path` stays inside the folder that it starts from, on every system.
pub fn stays_inside(path: &str) -> bool {
    !path.contains(['\\', ':']) && path.split('/').all(|part| !matches!(part, "" | ".."))
}

pub const ENDINGS: &[&str] = &["png", "jpg", "jpeg", "webp"];

pub fn is_picture(path: &str) -> bool {
    path.to_ascii_lowercase()
        .rsplit_once('.')
        .is_some_and(|(_, ending)| ENDINGS.contains(&ending))
}

/// The file of the picture at `path`, if it may be copied. A link must not bring a file from
/// outside the project, or one that is no picture, into what gets published.
pub fn file_inside(root: &Path, path: &str) -> Option<PathBuf> {
    let file = root.join(path).canonicalize().ok()?;
    let is_inside = stays_inside(path) && file.starts_with(root.canonicalize().ok()?);
    (is_inside && file.is_file() && is_picture(&file.to_string_lossy())).then_some(file)
}

pub fn is_linked_out(root: &Path, path: &str) -> bool {
    root.join(path).is_file() && file_inside(root, path).is_none()
}

pub fn linked_out_message(path: &str) -> String {
    format!(
        "{} is a link to something other than a picture in the project, so it is not exported",
        quoted(path)
    )
}

/// The pictures that `rows` name and that may be copied along with them.
pub fn named_by<'a>(rows: impl Iterator<Item = &'a Row>) -> BTreeSet<&'a str> {
    let paths = rows
        .flat_map(|row| &row.analysis().pictures)
        .map(|(_, path)| path.as_str());
    paths
        .filter(|path| stays_inside(path) && is_picture(path))
        .collect()
}

impl Pictures {
    pub fn fault(&mut self, root: Option<&Path>, path: &str) -> Option<PictureFault> {
        let shown = || quoted(path);
        let (message, correction) = if path.contains('\\') {
            (
                format!("{} needs forward slashes", shown()),
                Some(path.replace('\\', "/")),
            )
        } else if !stays_inside(path) {
            (
                format!(
                    "{} is outside the project, so it is not shown or exported",
                    shown()
                ),
                None,
            )
        } else if !is_picture(path) {
            (format!("{} is not a PNG, JPEG or WebP", shown()), None)
        } else if root.is_some_and(|root| self.is_linked_out(root, path)) {
            (linked_out_message(path), None)
        } else {
            match root.and_then(|root| self.spelling_on_disk(root, path)) {
                Some(real) if real == path => return None,
                Some(real) => (
                    format!(
                        "the file is {}; on Linux the letter case matters",
                        quoted(&real)
                    ),
                    Some(real),
                ),
                None => (format!("no picture {}", shown()), None),
            }
        };
        Some(PictureFault {
            message,
            correction,
        })
    }

    fn is_linked_out(&mut self, root: &Path, path: &str) -> bool {
        *self
            .linked_out
            .entry(path.into())
            .or_insert_with(|| is_linked_out(root, path))
    }

    fn spelling_on_disk(&mut self, root: &Path, path: &str) -> Option<String> {
        let mut folder = root.to_path_buf();
        let mut real = Vec::new();
        for part in path.split('/') {
            let name = if part == "." {
                part.to_owned()
            } else {
                self.entry(&folder, part)?
            };
            folder.push(&name);
            real.push(name);
        }
        Some(real.join("/"))
    }

    fn entry(&mut self, folder: &Path, name: &str) -> Option<String> {
        let listing = self
            .listings
            .entry(folder.to_path_buf())
            .or_insert_with(|| {
                let mut listing = FxHashMap::<_, Vec<_>>::default();
                for entry in folder::entries(folder) {
                    let name = entry.file_name().to_string_lossy().into_owned();
                    listing.entry(name.to_lowercase()).or_default().push(name);
                }
                listing
            });
        listing
            .get(&name.to_lowercase())?
            .iter()
            .min_by_key(|real| (*real != name, *real))
            .cloned()
    }
}

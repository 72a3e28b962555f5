//! What the window remembers from one start to the next.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::table::json;
use crate::table::store::{Home, atomic};

const FILE: &str = "preferences.json";
const RECENT_KEPT: usize = 8;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub light: bool,
    pub zoom: f32,
    pub window_size: [f32; 2],
    pub form_width: f32,
    pub problems_open: bool,
    pub preview_open: bool,
    /// Whether games are played after each edit.
    pub live_estimate: bool,
    /// The one whose tab was open.
    pub table: String,
    /// They are keyed by `table.column`.
    pub column_widths: BTreeMap<String, f32>,
    /// The seconds between the steps of an enemy turn, and between a bot's actions.
    pub pace: f32,
    /// Projects' folders, the latest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            light: false,
            zoom: 1.0,
            window_size: [1400.0, 880.0],
            form_width: 450.0,
            problems_open: true,
            preview_open: true,
            live_estimate: true,
            table: String::new(),
            column_widths: BTreeMap::new(),
            pace: 0.45,
            recent: Vec::new(),
        }
    }
}

impl Preferences {
    /// The defaults, if the file is missing or damaged: nothing in it is worth stopping for.
    pub fn load(home: &Home) -> Self {
        let stored = Self::read(&home.file(FILE)).unwrap_or_else(|error| {
            log::warn!("{FILE} cannot be read, so the usual preferences are used: {error}");
            Self::default()
        });
        Self {
            zoom: stored.zoom.clamp(0.5, 3.0),
            window_size: stored.window_size.map(|side| side.clamp(400.0, 8000.0)),
            pace: stored.pace.clamp(0.0, 5.0),
            ..stored
        }
    }

    fn read(file: &Path) -> std::io::Result<Self> {
        match std::fs::read(file) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Self::default()),
            bytes => Ok(serde_json::from_slice(&bytes?)?),
        }
    }

    pub fn store(&self, home: &Home) {
        // A folder whose name is not Unicode cannot be written as JSON.
        let recent = self
            .recent
            .iter()
            .filter(|folder| folder.to_str().is_some())
            .cloned()
            .collect();
        let text = json::pretty(&Self {
            recent,
            ..self.clone()
        });
        if let Err(error) = atomic::write(&home.file(FILE), text.as_bytes()) {
            log::warn!("The preferences were not saved: {error}");
        }
    }

    pub fn remember(&mut self, folder: &Path) {
        self.recent.retain(|known| known != folder);
        self.recent.insert(0, folder.into());
        self.recent.truncate(RECENT_KEPT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn released_preferences_are_read_whole() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.1");
        let stored: serde_json::Value =
            serde_json::from_slice(&std::fs::read(folder.join(FILE)).unwrap()).unwrap();
        let read = serde_json::json!(Preferences::load(&Home::at(folder)));
        stored
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(read[key], *value, "{key}"));
    }
}

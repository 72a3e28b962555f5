//! A game that is played from its export, as the runtime library plays it. Nothing here may lead to
//! the editor, to sheets or to the lab, since the linker keeps whatever can be reached.

use std::sync::Arc;

use super::{RuleSet, with_game};
use crate::engine::Seed;
use crate::game::session::{Script, Session, SessionOptions, load_failure};
use crate::game::{BOTS, FromTables, Setup, SetupError};
use crate::table::check::{Checker, Report};
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::quoted;
use crate::table::{Document, Value, content_file, json};

/// What a set-up may hold.
const SETUP_FIELDS: [&str; 17] = [
    "seed",
    "cheats",
    "language",
    "bot",
    "encounter",
    "opponent",
    "character",
    "deck",
    "relics",
    "potions",
    "level",
    "unlocks",
    "hp",
    "max_hp",
    "stacked",
    "loadout",
    "floor",
];

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct RuntimeSetup {
    seed: u64,
    cheats: bool,
    language: Option<String>,
    bot: Option<String>,
    #[serde(flatten)]
    setup: Setup,
}

/// A session, or why there is none.
pub struct ExportedGame(Result<Box<dyn Script>, String>);

impl ExportedGame {
    /// Whatever is wrong with either shows as `load_error` in each reply.
    pub fn open(content: &[u8], setup: &[u8]) -> Self {
        Self(start(content, setup).map_err(|error| error.to_string()))
    }

    /// A game whose every reply has this `load_error`.
    pub fn failed(cause: String) -> Self {
        Self(Err(cause))
    }

    /// The reply to the last command, or before any the one that `play` starts with.
    pub fn reply(&self) -> String {
        match &self.0 {
            Ok(session) => session.reply().to_string(),
            Err(cause) => load_failure(cause).to_string(),
        }
    }

    /// Carries out one command, and returns its reply.
    pub fn send(&mut self, command: &[u8]) -> String {
        if let Ok(session) = &mut self.0 {
            session.send_bytes(command);
        }
        self.reply()
    }
}

/// The tables of a `content.json`, which have no errors.
pub fn read_content(content: Value) -> Result<(Document, Arc<Report>), SetupError> {
    let schemas = RuleSet::ALL.map(|rule_set| with_game!(rule_set, G => G::schema_to_play()));
    let document = content_file::read(content, &schemas).map_err(request)?;
    let report = Checker::default().check(&document);
    let errors: Vec<_> = report.errors().cloned().collect();
    if !errors.is_empty() {
        return Err(SetupError::Content(errors));
    }
    Ok((document, Arc::new(report)))
}

fn request(cause: impl ToString) -> SetupError {
    SetupError::Request(cause.to_string())
}

fn read_setup(bytes: &[u8]) -> Result<RuntimeSetup, SetupError> {
    let unread =
        |cause: &dyn std::fmt::Display| request(format!("the set-up cannot be read: {cause}"));
    let text = json::utf8(bytes).map_err(|error| unread(&error))?;
    if text.trim().is_empty() {
        return Ok(RuntimeSetup::default());
    }
    let fields = json::parse(text).map_err(|error| unread(&error))?;
    if !matches!(fields, Value::Object(_)) {
        return Err(unread(&format!(
            "it is {}, and not an object",
            fields.describe()
        )));
    }
    let mut given = serde_json::Map::new();
    for (key, value) in fields
        .pairs()
        .iter()
        .filter(|(_, value)| *value != Value::Null)
    {
        if !SETUP_FIELDS.contains(&key.as_str()) {
            let meant = did_you_mean(nearest(key, SETUP_FIELDS));
            return Err(unread(&format!("it cannot have {}{meant}", quoted(key))));
        }
        // Read alone, a field of the wrong type can be named.
        serde_json::from_value::<RuntimeSetup>(serde_json::json!({ key.as_str(): value }))
            .map_err(|error| unread(&format!("`{key}`: {error}")))?;
        given.insert(key.to_string(), serde_json::json!(value));
    }
    serde_json::from_value(given.into()).map_err(|error| unread(&error))
}

fn start(content: &[u8], setup: &[u8]) -> Result<Box<dyn Script>, SetupError> {
    let (document, report) = read_content(content_file::parse(content).map_err(request)?)?;
    let asked = read_setup(setup)?;
    let options = SessionOptions {
        bot: asked.bot.unwrap_or(BOTS[0].into()),
        language: asked.language,
        allows_cheats: asked.cheats,
    };
    let seed = Seed::given_or_fresh(asked.seed);
    with_game!(RuleSet::of(&document), G => {
        Ok(Box::new(Session::<G>::start(&document, &report, &asked.setup, options, seed)?))
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_runtime_takes_the_fields_that_the_protocol_describes() {
        let text = include_str!("../../runtime/protocol.schema.json");
        let protocol: serde_json::Value = serde_json::from_str(text).unwrap();
        let fields = protocol["$defs"]["Setup"]["properties"]
            .as_object()
            .unwrap();
        let described: BTreeSet<_> = fields.keys().map(String::as_str).collect();
        assert_eq!(described, BTreeSet::from(SETUP_FIELDS));
    }
}

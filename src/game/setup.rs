//! How a game is to start, in the user's words.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

use super::Game;
use crate::engine::{Refusal, Seed};
use crate::table::check::Report;
use crate::table::diff::Renaming;
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::quoted;
use crate::table::{Document, Problem, Schema};

/// A rule set's tables, and how they become a game.
pub trait FromTables: Game {
    fn schema() -> &'static Schema;

    /// The same tables without what only the editor needs of them, so that a program which merely
    /// plays does not carry that along.
    fn schema_to_play() -> &'static Schema {
        Self::schema()
    }

    /// Compiles the rows that `setup` needs, unless `report` has errors in them.
    fn prepare(document: &Document, report: &Report, setup: &Setup) -> Result<Self, SetupError>;

    /// Another version of this game. Any bot that its set-up needs goes by what it has learnt of
    /// this one.
    fn prepare_variant(
        &self,
        document: &Document,
        report: &Report,
        setup: &Setup,
    ) -> Result<Self, SetupError> {
        Self::prepare(document, report, setup)
    }

    /// A game for a person, who may cheat, in a language if one is given.
    fn prepare_to_show(
        document: &Document,
        report: &Report,
        setup: &Setup,
        language: Option<&str>,
    ) -> Result<Self, SetupError> {
        let game = Self::prepare(document, report, &setup.allowing_cheats())?;
        match language {
            Some(code) => game.in_language(document, code),
            None => Ok(game),
        }
    }

    /// The same game with its names and texts in the language of this code.
    fn in_language(self, _document: &Document, code: &str) -> Result<Self, SetupError> {
        Err(SetupError::unknown("language", code, []))
    }

    /// `setup` with whatever a loadout or a bot supplies for `seed` written out, so that it depends
    /// on neither.
    fn spelt_out(&self, setup: &Setup, seed: Seed) -> Setup;

    /// Keeps the names in `setup` those of their rows.
    fn follow(setup: &mut Setup, renaming: &Renaming);

    /// What `setup` plays, such as `a run` or an encounter's id.
    fn subject(setup: &Setup) -> String;

    /// Whether `setup` plays one fight out of a longer game.
    fn is_one_fight(_setup: &Setup) -> bool {
        false
    }
}

/// How a game starts. Whatever is left out is as a run starts. It serialises as a replay's `setup`,
/// in which only the public fields are promised to programs.
///
/// ```
/// let mut setup = deckbench::Setup::default();
/// setup.encounter = Some("rats".into());
/// setup.deck = Some(vec!["strike".into(), "bash+".into()]);
/// ```
// A new public field also goes into `SETUP_FIELDS` and `runtime/protocol.schema.json`.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// Play this one fight, and not a run. In a game of two sides: the battle, or the pairing.
    pub encounter: Option<String>,
    /// Card ids, one for each copy. A final `+` asks for the upgraded card.
    pub deck: Option<Vec<String>>,
    /// Relic ids, in the order owned.
    pub relics: Option<Vec<String>>,
    /// HP at the start.
    pub hp: Option<i32>,
    /// The most HP that healing can reach.
    pub max_hp: Option<i32>,
    /// Shuffle nothing: the deck is drawn in the order given.
    pub stacked: bool,
    /// The id of a row in `loadouts`, which gives whatever of the deck, the relics and the HP is
    /// left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loadout: Option<String>,
    /// A bot plays up to this floor, anew for each game, and hands over whatever is still left out.
    /// A run goes on from there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<u32>,
    /// The id of a row in `characters`. Left out, the first, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub character: Option<String>,
    /// The level of difficulty: so many rows of `levels` are in force. Left out, none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u32>,
    /// So many rows of `unlocks` have been earned. Left out, all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unlocks: Option<u32>,
    /// Potion ids, one for each slot that is filled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub potions: Option<Vec<String>>,
    /// In a game of two sides, this bot plays the second. Left out, `greedy`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    /// Compile every valid card and relic, needed or not, so that a cheat can ask for any.
    #[serde(skip)]
    pub(crate) for_cheats: bool,
    /// Whatever else a rule set keeps in a set-up. Each has a type of its own for that.
    #[serde(flatten)]
    pub(crate) details: Map<String, Json>,
}

impl Setup {
    /// The rule set's own part. If that cannot be read, [`Self::check_details`] says why.
    pub(crate) fn details<T: DeserializeOwned + Default>(&self) -> T {
        self.check_details().unwrap_or_default()
    }

    pub(crate) fn check_details<T: DeserializeOwned>(&self) -> Result<T, SetupError> {
        serde_json::from_value(self.details.clone().into())
            .map_err(|error| SetupError::Request(format!("the set-up cannot be read: {error}")))
    }

    /// What says nothing is left out, so that set-ups which mean the same are equal.
    pub(crate) fn set_details(&mut self, details: &impl Serialize) {
        self.details = serde_json::json!(details)
            .as_object()
            .cloned()
            .unwrap_or_default();
        self.details.retain(|_, value| {
            !(value.is_null() || *value == false || *value == Json::Array(Vec::new()))
        });
    }

    pub(crate) fn with_details(mut self, details: &impl Serialize) -> Self {
        self.set_details(details);
        self
    }

    /// The usual game, with the same players.
    pub(crate) fn whole_run(&self) -> Self {
        Self {
            character: self.character.clone(),
            level: self.level,
            unlocks: self.unlocks,
            opponent: self.opponent.clone(),
            ..Self::default()
        }
    }

    /// Refuses what a run starts with, for a game that has no use for it.
    pub(crate) fn refuse_a_kit(&self, game: &str) -> Result<(), SetupError> {
        let parts = [
            ("deck", self.deck.is_some()),
            ("relics", self.relics.is_some()),
            ("hp", self.hp.is_some()),
            ("max-hp", self.max_hp.is_some()),
            ("stacked", self.stacked),
            ("loadout", self.loadout.is_some()),
            ("floor", self.floor.is_some()),
            ("character", self.character.is_some()),
            ("level", self.level > Some(0)),
            ("unlocks", self.unlocks.is_some()),
            ("potions", self.potions.is_some()),
        ];
        let given = parts.into_iter().find(|(_, is_given)| *is_given);
        given.map_or(Ok(()), |(part, _)| {
            Err(SetupError::Request(format!(
                "the set-up of a `{game}` game has no `{part}`"
            )))
        })
    }

    pub(crate) fn allowing_cheats(&self) -> Self {
        Self {
            for_cheats: true,
            ..self.clone()
        }
    }

    /// What sets these games apart from whole ones, each part after a space.
    pub(crate) fn scope(&self) -> String {
        let parts = [
            ("of", self.encounter.clone()),
            ("as", self.character.clone()),
            ("with", self.loadout.clone()),
            ("from floor", self.floor.map(|floor| floor.to_string())),
            (
                "at level",
                self.level
                    .filter(|level| *level > 0)
                    .map(|level| level.to_string()),
            ),
            ("at unlock", self.unlocks.map(|unlocks| unlocks.to_string())),
        ];
        parts
            .into_iter()
            .filter_map(|(joint, part)| {
                Some(format!(" {joint} {}", part?.replace(char::is_control, " ")))
            })
            .collect()
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    /// Errors in the rows that the game needs.
    #[error("the content has {}", Problem::listing(.0))]
    Content(Vec<Problem>),
    /// The set-up asks for something that is not there, or makes no sense.
    #[error("{0}")]
    Request(String),
}

impl From<Refusal> for SetupError {
    fn from(Refusal(reason): Refusal) -> Self {
        Self::Request(reason)
    }
}

impl SetupError {
    pub fn unknown<'a>(noun: &str, id: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Request(format!(
            "no {noun} {}{}",
            quoted(id),
            did_you_mean(nearest(id, known))
        ))
    }

    pub fn unknown_bot(name: &str, known: &[&str]) -> Self {
        Self::Request(format!(
            "no bot {}; use one of {}",
            quoted(name),
            known.join(", ")
        ))
    }
}

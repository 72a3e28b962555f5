//! How a game is to start, in the user's words.

use super::naming::renamed;
use super::{Game, RuleSet, with_game};
use crate::table::Problem;
use crate::table::diff::Renaming;
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::quoted;

/// How a game starts. Whatever is left out is as a run starts. It serialises as a replay's `setup`, in which
/// only the public fields are promised to programs.
///
/// ```
/// let mut setup = deckbench::Setup::default();
/// setup.encounter = Some("rats".into());
/// setup.deck = Some(vec!["strike".into(), "bash+".into()]);
/// ```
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
    /// The id of a row in `loadouts`, which gives whatever of the deck, the relics and the HP is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loadout: Option<String>,
    /// A bot plays up to this floor, anew for each game, and hands over whatever is still left out. A run
    /// goes on from there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<u32>,
    /// The id of a row in `characters`. Left out, the first, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub character: Option<String>,
    /// In a game of two sides, the bot that plays the second. Left out, `greedy`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    /// Rows that the first of two sides has beyond its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) extra: Vec<String>,
    /// The cards that each side holds, in the place of its deck's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hands: Option<[Vec<String>; 2]>,
    pub(crate) gold: Option<i32>,
    /// A run starts at this floor, with relics that were picked up on the way.
    pub(crate) from_floor: Option<u32>,
    /// The last relic is picked up as the game starts, even where the others are old.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) new_relic: bool,
    /// Compile every valid card and relic, needed or not, so that a cheat can ask for any.
    #[serde(skip)]
    pub(crate) for_cheats: bool,
    /// Fight these enemies, which need not form an encounter.
    pub(crate) enemies: Vec<String>,
    /// Cards beyond the deck that are drawn first.
    pub(crate) on_top: Vec<String>,
    /// Statuses that the fight opens with, to be tried.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) statuses: Vec<String>,
}

impl Setup {
    /// The usual game, with the same players.
    pub(crate) fn whole_run(&self) -> Self {
        Self { character: self.character.clone(), opponent: self.opponent.clone(), ..Self::default() }
    }

    /// For a game that has no use for what a run starts with.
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
        ];
        let given = parts.into_iter().find(|(_, is_given)| *is_given);
        given.map_or(Ok(()), |(part, _)| {
            Err(SetupError::Request(format!("the set-up of a `{game}` game has no `{part}`")))
        })
    }

    pub(crate) fn allowing_cheats(&self) -> Self {
        Self { for_cheats: true, ..self.clone() }
    }

    pub(crate) fn follow(&mut self, renaming: &Renaming) {
        let names: Vec<_> = match renaming.schema.name {
            "cards" => {
                let lists = self.deck.iter_mut().chain(self.hands.iter_mut().flatten());
                lists.chain([&mut self.on_top, &mut self.extra]).flatten().collect()
            }
            "decks" => {
                let follow = |deck: &str| renamed(deck, renaming).unwrap_or_else(|| deck.into());
                return self.encounter = self
                    .encounter
                    .as_ref()
                    .map(|pairing| pairing.split(':').map(follow).collect::<Vec<_>>().join(":"));
            }
            "relics" => self.relics.iter_mut().flatten().collect(),
            "statuses" => self.statuses.iter_mut().collect(),
            "loadouts" => self.loadout.iter_mut().collect(),
            "characters" => self.character.iter_mut().collect(),
            "enemies" => self.enemies.iter_mut().collect(),
            "encounters" | "battles" => self.encounter.iter_mut().collect(),
            "units" => self.extra.iter_mut().collect(),
            "profiles" => self.opponent.iter_mut().collect(),
            _ => Vec::new(),
        };
        for name in names {
            renamed(name, renaming).into_iter().for_each(|new| *name = new);
        }
    }

    /// `a run`, or what is fought.
    pub(crate) fn subject(&self, rule_set: RuleSet) -> String {
        match &self.encounter {
            _ if !self.enemies.is_empty() => self.enemies.join(" and "),
            Some(encounter) => encounter.clone(),
            None => with_game!(rule_set, G => G::WHOLE.into()),
        }
    }

    /// What sets these games apart from whole ones, each part after a space.
    pub(crate) fn scope(&self) -> String {
        let parts = [
            ("of", self.encounter.clone()),
            ("as", self.character.clone()),
            ("with", self.loadout.clone()),
            ("from floor", self.floor.map(|floor| floor.to_string())),
        ];
        parts
            .into_iter()
            .filter_map(|(joint, part)| Some(format!(" {joint} {}", part?.replace(char::is_control, " "))))
            .collect()
    }

    pub(crate) fn is_single_fight(&self) -> bool {
        self.encounter.is_some() || !self.enemies.is_empty()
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

impl SetupError {
    pub fn unknown<'a>(noun: &str, id: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Request(format!("no {noun} {}{}", quoted(id), did_you_mean(nearest(id, known))))
    }

    pub fn unknown_bot(name: &str, known: &[&str]) -> Self {
        Self::Request(format!("no bot {}; use one of {}", quoted(name), known.join(", ")))
    }
}

//! A saved game: a state, with what it takes to go on from it.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Setup;
use super::script::{Scripted, no_saves};
use crate::engine::Refusal;
use crate::table::words::quoted;

/// It goes up when an earlier release could no longer read what this one saves.
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Save {
    version: u64,
    game: String,
    pub setup: Setup,
    pub state: Json,
}

impl Save {
    pub fn of<G: Scripted>(game: &G, setup: &Setup, state: &G::State) -> Result<Self, Refusal> {
        let state = game.save(state).ok_or_else(no_saves::<G>)?;
        Ok(Self {
            version: VERSION,
            game: G::schema_to_play().game.into(),
            setup: G::setup_to_go_on(setup),
            state,
        })
    }

    pub fn read<G: Scripted>(json: Json) -> Result<Self, Refusal> {
        if !json.is_object() {
            return Err(Refusal(
                "`load` needs `save`: the object that the command `save` gave".into(),
            ));
        }
        if let Some(version) = json["version"]
            .as_u64()
            .filter(|version| *version > VERSION)
        {
            return Err(Refusal(format!(
                "the save is of version {version}, so it needs a newer Deckbench"
            )));
        }
        let save: Self = serde_json::from_value(json)
            .map_err(|error| Refusal(format!("the save is damaged: {error}")))?;
        let game = G::schema_to_play().game;
        if save.game != game {
            return Err(Refusal(format!(
                "the save is of the rule set {}, and this project's is `{game}`",
                quoted(&save.game)
            )));
        }
        Ok(save)
    }
}

//! The deck game as scripts see it.

mod events;
mod state;

use serde_json::Value as Json;

use crate::deck::game::DeckGame;
use crate::deck::setup::DeckDetails;
use crate::engine::{Action, Event, Phase, Refusal, Run, Seed, rename_in_save};
use crate::game::script::{Command, Scripted};
use crate::game::{Setup, naming};
use crate::table::diff::Renaming;

impl Scripted for DeckGame {
    fn read_action(&self, run: &Run, command: &Command) -> Result<Action, Refusal> {
        self.action_of(run, command)
    }

    fn write_action(&self, run: &Run, action: &Action) -> Command {
        self.command_for(run, action)
    }

    fn caption(&self, run: &Run, action: &Action) -> String {
        self.action_in_words(run, action)
    }

    fn state_json(&self, run: &Run) -> Json {
        self.state_as_json(run)
    }

    fn save(&self, run: &Run) -> Option<Json> {
        Some(run.save(self.content()))
    }

    fn load(&self, save: &Json) -> Result<Run, Refusal> {
        Run::load(&self.rules, save)
    }

    fn seed_of(run: &Run) -> Option<Seed> {
        Some(run.seed)
    }

    fn setup_to_go_on(setup: &Setup) -> Setup {
        let Setup {
            encounter,
            character,
            stacked,
            level,
            unlocks,
            ..
        } = setup.clone();
        let DeckDetails {
            enemies,
            on_top,
            statuses,
            ..
        } = setup.deck_details();
        let mut going_on = Setup {
            encounter,
            character,
            stacked,
            level,
            unlocks,
            ..Setup::default()
        };
        going_on.set_details(&DeckDetails {
            enemies,
            on_top,
            statuses,
            ..DeckDetails::default()
        });
        going_on
    }

    fn is_between_rooms(run: &Run) -> bool {
        run.phase == Phase::Map
            && run.choice().is_none()
            && (!run.trail.is_empty() || !run.act.is_first())
    }

    fn follow_in_save(save: &mut Json, renaming: &Renaming) {
        rename_in_save(save, renaming.schema.shape.noun, |name| {
            naming::renamed(name, renaming)
        });
    }

    fn event_json(&self, run: &Run, event: &Event) -> Option<Json> {
        self.event_as_json(run, event)
    }
}

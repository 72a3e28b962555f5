//! A game driven by JSON commands, one reply to each.

use serde_json::{Value as Json, json};

use super::replay::Replay;
use super::{Bot, Game, Keyword, Refusal, Seats, Seed, Setup, SetupError, Side, naming};
use crate::table::check::Report;
use crate::table::diff::Renaming;
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::quoted;
use crate::table::{Document, Value, cell, json};

/// The most actions that one `auto` command takes.
const AUTO_LIMIT: i64 = 1_000_000;

/// A game's own part of the script interface.
pub trait Scripted: Game {
    fn read_action(&self, state: &Self::State, command: &Command) -> Result<Self::Action, Refusal>;

    /// A command that means this action, and still means it once the content has been edited.
    fn write_action(&self, state: &Self::State, action: &Self::Action) -> Command;

    /// A few words for an action that is about to be taken.
    fn caption(&self, state: &Self::State, action: &Self::Action) -> String;

    /// An object, to which the session adds `version`, `error` and `load_error`.
    fn state_json(&self, state: &Self::State) -> Json;

    /// `None` for an event that scripts are not told of.
    fn event_json(&self, event: &Self::Event) -> Option<Json>;
}

/// One line of input, with its fields read as tolerantly as a table's.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Command {
    fields: Value,
}

impl Command {
    /// Fields that are `null` are left out.
    pub fn of(json: Json) -> Self {
        Self {
            fields: Value::object(
                Value::from(json).pairs().iter().filter(|(_, value)| *value != Value::Null).cloned(),
            ),
        }
    }

    fn parse(line: &str) -> Result<Self, Refusal> {
        let unread = |error: json::SyntaxError| {
            Refusal(format!("not a JSON command: column {}: {}", error.column, error.cause))
        };
        let command = Self { fields: json::parse(line.trim_start_matches('\u{feff}')).map_err(unread)? };
        if command.name().is_empty() {
            Err(Refusal("a command is an object with a `cmd`".into()))
        } else {
            Ok(command)
        }
    }

    pub fn name(&self) -> &str {
        self.word("cmd")
    }

    pub fn arguments(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.fields.pairs().iter().filter(|(key, _)| key != "cmd").map(|(key, value)| (key.as_str(), value))
    }

    pub fn number(&self, field: &str) -> Result<Option<i64>, Refusal> {
        let Some(value) = self.fields.get(field).filter(|value| !value.is_absent()) else { return Ok(None) };
        value
            .to_int()
            .map(Some)
            .ok_or_else(|| Refusal(format!("`{field}` must be a whole number, not {}", value.describe())))
    }

    /// A number that counts from 0; -1 or nothing gives `None`.
    pub fn optional_index(&self, field: &str) -> Result<Option<u32>, Refusal> {
        let index = self.number(field)?.filter(|number| *number != -1);
        index
            .map(|index| u32::try_from(index).map_err(|_| Refusal(format!("there is no {field} {index}"))))
            .transpose()
    }

    pub fn index(&self, field: &str) -> Result<u32, Refusal> {
        self.optional_index(field)?.ok_or_else(|| Refusal(format!("{} needs `{field}`", quoted(self.name()))))
    }

    pub fn amount(&self, field: &str) -> Result<i32, Refusal> {
        let number =
            self.number(field)?.ok_or_else(|| Refusal(format!("{} needs `{field}`", quoted(self.name()))))?;
        Ok(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    pub fn flag(&self, field: &str) -> bool {
        self.fields.get(field).and_then(|value| value.to_flag()).unwrap_or_default()
    }

    pub fn keyword<K: Keyword>(&self, field: &str) -> Result<K, Refusal> {
        K::named(self.word(field))
            .ok_or_else(|| Refusal(format!("`{field}` is one of {}", K::NAMES.join(", "))))
    }

    /// A list of numbers, or a text of them.
    pub fn numbers(&self, field: &str) -> Result<Vec<i32>, Refusal> {
        let text = self.fields.get(field).map(cell::print_plain).unwrap_or_default();
        let words = text.split([' ', ',', '[', ']']).filter(|word| !word.is_empty());
        words
            .map(|word| {
                word.parse()
                    .map_err(|_| Refusal(format!("`{field}` holds whole numbers, not {}", quoted(word))))
            })
            .collect()
    }

    /// The refusal of a command that is none of a game's own.
    pub fn unknown(&self, own: &[&str]) -> Refusal {
        let meant = nearest(self.name(), own.iter().copied().chain(["new_run", "auto"]));
        Refusal(format!("no command {}{}", quoted(self.name()), did_you_mean(meant)))
    }

    pub fn word(&self, field: &str) -> &str {
        self.fields.get(field).and_then(Value::as_text).unwrap_or_default()
    }

    /// A command names a row under its table's noun, as in `"card": "bash+"`.
    pub fn names(&self, noun: &str, id: &str) -> bool {
        naming::ending(self.word(noun), id).is_some()
    }

    pub fn follow(&mut self, renaming: &Renaming) {
        let noun = renaming.schema.shape.noun;
        if let Some(name) = naming::renamed(self.word(noun), renaming).filter(|_| !renaming.from.is_empty()) {
            *self.fields.slot(noun) = name.as_str().into();
        }
    }

    fn seed(&self) -> Result<Seed, Refusal> {
        let exact = match self.fields.get("seed") {
            Some(Value::Number(number)) => number.as_u64(),
            _ => None,
        };
        let seed = exact.or(u64::try_from(self.number("seed")?.unwrap_or_default()).ok());
        seed.map(Seed::given_or_fresh).ok_or_else(|| Refusal("a seed cannot be negative".into()))
    }
}

impl From<Value> for Command {
    fn from(fields: Value) -> Self {
        Self { fields }
    }
}

impl std::fmt::Display for Command {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.fields.fmt(f)
    }
}

/// A [`Session`] of whichever game.
pub trait Script: Send {
    /// The state, and the events of the last command.
    fn reply(&self) -> Json;
    fn send(&mut self, line: &str);
    fn refuse(&mut self, refusal: Refusal);

    /// The game so far.
    fn replay(&self) -> Replay;
}

pub struct Session<G: Scripted> {
    game: G,
    /// What `new_run` starts, while `game` is a single fight or starts on a later floor.
    run: Option<G>,
    bot: Seats<G>,
    state: G::State,
    events: Vec<G::Event>,
    replay: Replay,
    error: String,
    version: u64,
}

impl<G: Scripted> Session<G> {
    pub fn start(
        document: &Document,
        report: &Report,
        setup: &Setup,
        bot: &str,
        seed: Seed,
    ) -> Result<Self, SetupError> {
        let game = G::prepare(document, report, &setup.allowing_cheats())?;
        let is_part_of_a_run = !G::is_two_sided() && (setup.is_single_fight() || setup.floor.is_some());
        let run = is_part_of_a_run
            .then(|| G::prepare(document, report, &setup.whole_run().allowing_cheats()))
            .transpose()?;
        let (mut bot, mut events) = (Seats::new(&game, bot, setup)?, Vec::new());
        bot.begin(seed);
        let (state, replay) =
            (game.start(seed, &mut events), Replay::begin(document, game.spelt_out(setup, seed), seed));
        let mut session = Self { game, run, bot, state, events, replay, error: String::new(), version: 1 };
        session.let_the_opponent_move();
        Ok(session)
    }

    /// One that was asked for by name plays its side unbidden.
    fn let_the_opponent_move(&mut self) {
        while self.replay.setup.opponent.is_some()
            && G::side_to_act(&self.state) == Side::Second
            && let Some(action) = self.bot.decide(&self.game, &self.state)
        {
            self.act(&action).expect("a bot's actions are legal");
        }
    }

    fn act(&mut self, action: &G::Action) -> Result<(), Refusal> {
        let command = self.game.write_action(&self.state, action);
        self.game.act(&mut self.state, action, &mut self.events)?;
        self.replay.actions.push(command);
        Ok(())
    }

    fn obey(&mut self, command: &Command) -> Result<(), Refusal> {
        match command.name() {
            "new_run" => {
                let seed = command.seed()?;
                if let Some(run) = self.run.take() {
                    (self.game, self.replay.setup) = (run, self.replay.setup.whole_run());
                }
                if G::is_two_sided() {
                    self.replay.setup = self.game.spelt_out(&self.replay.setup, seed);
                }
                (self.replay.seed, self.replay.actions) = (seed, Vec::new());
                self.bot.begin(seed);
                self.state = self.game.start(seed, &mut self.events);
            }
            "auto" => {
                let steps = command.number("steps")?.unwrap_or(1);
                if steps < 0 {
                    return Err(Refusal("`steps` cannot be negative".into()));
                }
                for _ in 0..steps.min(AUTO_LIMIT) {
                    let Some(action) = self.bot.decide(&self.game, &self.state) else { break };
                    self.act(&action)?;
                    self.let_the_opponent_move();
                }
            }
            _ => {
                let (action, mut bot) = (self.game.read_action(&self.state, command)?, self.bot.clone());
                bot.witness(&self.game, &self.state, &action);
                self.act(&action)?;
                self.bot = bot;
            }
        }
        self.let_the_opponent_move();
        Ok(())
    }
}

impl<G: Scripted> Script for Session<G> {
    fn reply(&self) -> Json {
        let mut state = self.game.state_json(&self.state);
        state["version"] = self.version.into();
        state["error"] = self.error.as_str().into();
        state["load_error"] = "".into();
        let events: Vec<_> = self.events.iter().filter_map(|event| self.game.event_json(event)).collect();
        json!({ "state": state, "events": events })
    }

    fn send(&mut self, line: &str) {
        self.events.clear();
        match Command::parse(line).and_then(|command| self.obey(&command)) {
            Ok(()) => {
                self.error.clear();
                self.version += 1;
            }
            Err(refusal) => self.refuse(refusal),
        }
    }

    fn replay(&self) -> Replay {
        let mut replay = self.replay.clone();
        replay.outcome = G::result(&self.state).map(|result| result.outcome);
        replay
    }

    fn refuse(&mut self, Refusal(reason): Refusal) {
        self.events.clear();
        self.error = reason;
        self.version += 1;
    }
}

/// The one reply of a game whose content has errors.
pub fn load_failure(error: &str) -> Json {
    json!({ "state": { "version": 1, "phase": "loading", "error": "", "load_error": error }, "events": [] })
}

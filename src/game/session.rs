//! A game driven by JSON commands, one reply to each.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::replay::Replay;
use super::save::Save;
use super::script::{Command, Scripted};
use super::{BOTS, Bot, Seats, Setup, SetupError, Side};
use crate::engine::{Refusal, Seed};
use crate::table::Document;
use crate::table::check::Report;

/// The most actions that one `auto` command takes.
const AUTO_LIMIT: i64 = 1_000_000;

/// The largest save fits in a command of so many bytes.
pub const LINE_LIMIT: usize = 16 << 20;

/// A [`Session`] of whichever game.
pub trait Script: Send {
    /// The state, and the events of the last command.
    fn reply(&self) -> Json;
    fn send(&mut self, line: &str);
    fn refuse(&mut self, refusal: Refusal);

    /// The same as [`Self::send`], for a line that may be anything.
    fn send_bytes(&mut self, line: &[u8]) {
        match std::str::from_utf8(line) {
            _ if line.len() >= LINE_LIMIT => self.refuse(Refusal(format!(
                "the line is longer than the limit of {} MiB",
                LINE_LIMIT >> 20
            ))),
            Ok(line) => self.send(line),
            Err(error) => self.refuse(Refusal(format!("the command is not UTF-8: {error}"))),
        }
    }

    /// The commands that would be accepted, cheats aside.
    fn legal(&self) -> Vec<Command>;
    fn save(&self) -> Result<Json, Refusal>;
    /// A refused save changes nothing.
    fn load(&mut self, save: Json) -> Result<(), Refusal>;

    /// The game so far.
    fn replay(&self) -> Replay;
}

/// What a session is asked for beside its set-up.
#[derive(Clone)]
pub struct SessionOptions {
    /// The bot that `auto` commands use.
    pub bot: String,
    pub language: Option<String>,
    pub allows_cheats: bool,
}

impl Default for SessionOptions {
    fn default() -> Self {
        Self {
            bot: BOTS[0].into(),
            language: None,
            allows_cheats: true,
        }
    }
}

impl SessionOptions {
    pub fn with_bot(bot: &str) -> Self {
        Self {
            bot: bot.into(),
            ..Self::default()
        }
    }

    fn prepare<G: Scripted>(
        &self,
        document: &Document,
        report: &Report,
        setup: &Setup,
    ) -> Result<(G, Seats<G>), SetupError> {
        let game = G::prepare_to_show(document, report, setup, self.language.as_deref())?;
        let bot = Seats::new(&game, &self.bot, setup)?;
        Ok((game, bot))
    }
}

pub struct Session<G: Scripted> {
    /// A save or a new run may need another set-up, and so another game.
    document: Document,
    report: Arc<Report>,
    options: SessionOptions,
    /// What `game` was prepared with.
    setup: Setup,
    game: G,
    bot: Seats<G>,
    state: G::State,
    recording: Recording,
    /// What the reply to the last command holds beside the state.
    events: Vec<Json>,
    answer: Option<(&'static str, Json)>,
    error: String,
    version: u64,
}

/// What a [`Replay`] is made from when one is asked for. Making it takes a digest of all the tables,
/// which would be a sixth of the time that a game takes to open.
struct Recording {
    setup: Setup,
    seed: Seed,
    /// The save that the game was loaded from.
    start: Option<Json>,
    actions: Vec<Command>,
}

impl Recording {
    fn new(setup: Setup, seed: Seed) -> Self {
        Self {
            setup,
            seed,
            start: None,
            actions: Vec::new(),
        }
    }
}

impl<G: Scripted> Session<G> {
    pub fn start(
        document: &Document,
        report: &Arc<Report>,
        setup: &Setup,
        options: SessionOptions,
        seed: Seed,
    ) -> Result<Self, SetupError> {
        let (game, mut bot) = options.prepare::<G>(document, report, setup)?;
        bot.begin(seed);
        let mut events = Vec::new();
        let state = game.start(seed, &mut events);
        let mut session = Self {
            document: document.clone(),
            report: report.clone(),
            options,
            setup: setup.clone(),
            recording: Recording::new(game.spelt_out(setup, seed), seed),
            game,
            bot,
            state,
            events: Vec::new(),
            answer: None,
            error: String::new(),
            version: 1,
        };
        session.report_events(&events);
        session.let_the_opponent_move();
        Ok(session)
    }

    fn report_events(&mut self, events: &[G::Event]) {
        self.events.extend(
            events
                .iter()
                .filter_map(|event| self.game.event_json(&self.state, event)),
        );
    }

    /// One that was asked for by name plays its side unbidden.
    fn let_the_opponent_move(&mut self) {
        while self.setup.opponent.is_some()
            && G::side_to_act(&self.state) == Side::Second
            && let Some(action) = self.bot.decide(&self.game, &self.state)
        {
            self.act(&action).expect("a bot's actions are legal");
        }
    }

    fn act(&mut self, action: &G::Action) -> Result<(), Refusal> {
        let command = self.game.write_action(&self.state, action);
        let mut events = Vec::new();
        self.game.act(&mut self.state, action, &mut events)?;
        self.report_events(&events);
        self.recording.actions.push(command);
        Ok(())
    }

    /// A game and its bots for `setup`, unless those in use will do.
    fn prepare_if_other(&self, setup: &Setup) -> Result<Option<(G, Seats<G>)>, Refusal> {
        if *setup == self.setup {
            return Ok(None);
        }
        let prepared = self.options.prepare(&self.document, &self.report, setup);
        prepared
            .map(Some)
            .map_err(|error| Refusal(error.to_string()))
    }

    fn switch_to(&mut self, setup: Setup, prepared: Option<(G, Seats<G>)>) {
        self.setup = setup;
        if let Some((game, bot)) = prepared {
            self.game = game;
            self.bot = bot;
        }
    }

    fn new_run(&mut self, seed: Seed) -> Result<(), Refusal> {
        if G::is_one_fight(&self.setup) || self.setup.floor.is_some() {
            let whole = self.setup.whole_run();
            let prepared = self.prepare_if_other(&whole)?;
            self.switch_to(whole, prepared);
        }
        // A game of two sides goes on with the same meeting.
        let setup = if G::is_two_sided() {
            &self.recording.setup
        } else {
            &self.setup
        };
        self.recording = Recording::new(self.game.spelt_out(setup, seed), seed);
        self.bot.begin(seed);
        let mut events = Vec::new();
        self.state = self.game.start(seed, &mut events);
        self.report_events(&events);
        Ok(())
    }

    fn auto(&mut self, steps: i64) -> Result<(), Refusal> {
        if steps < 0 {
            return Err(Refusal("`steps` cannot be negative".into()));
        }
        for _ in 0..steps.min(AUTO_LIMIT) {
            let Some(action) = self.bot.decide(&self.game, &self.state) else {
                break;
            };
            self.act(&action)?;
            self.let_the_opponent_move();
        }
        Ok(())
    }

    fn execute(&mut self, command: &Command) -> Result<(), Refusal> {
        match command.name() {
            "new_run" => self.new_run(command.seed()?)?,
            "auto" => self.auto(command.number("steps")?.unwrap_or(1))?,
            "legal" => self.answer = Some(("legal", json!(self.legal()))),
            "save" => self.answer = Some(("save", self.save()?)),
            "load" => self.load(command.json("save"))?,
            "cheat" if !self.options.allows_cheats => {
                return Err(Refusal(
                    "cheats are off; open the game with `\"cheats\": true`".into(),
                ));
            }
            _ => {
                let action = self.game.read_action(&self.state, command)?;
                let mut bot = self.bot.clone();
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
        let mut reply = json!({ "state": state, "events": self.events });
        if let Some((key, answer)) = &self.answer {
            reply[key] = answer.clone();
        }
        reply
    }

    fn send(&mut self, line: &str) {
        self.events.clear();
        self.answer = None;
        match Command::parse(line).and_then(|command| self.execute(&command)) {
            Ok(()) => {
                self.error.clear();
                self.version += 1;
            }
            Err(refusal) => self.refuse(refusal),
        }
    }

    fn refuse(&mut self, Refusal(reason): Refusal) {
        self.events.clear();
        self.answer = None;
        self.error = reason;
        self.version += 1;
    }

    fn legal(&self) -> Vec<Command> {
        let actions = self.game.legal_actions(&self.state);
        actions
            .iter()
            .map(|action| self.game.write_action(&self.state, action))
            .collect()
    }

    fn save(&self) -> Result<Json, Refusal> {
        Ok(json!(Save::of(
            &self.game,
            &self.recording.setup,
            &self.state
        )?))
    }

    fn load(&mut self, save: Json) -> Result<(), Refusal> {
        let Save {
            setup,
            state: saved,
            ..
        } = Save::read::<G>(save)?;
        let prepared = self.prepare_if_other(&setup)?;
        self.state = prepared
            .as_ref()
            .map_or(&self.game, |(game, _)| game)
            .load(&saved)?;
        self.switch_to(setup, prepared);
        let seed = G::seed_of(&self.state).unwrap_or(self.recording.seed);
        self.recording = Recording::new(self.setup.clone(), seed);
        self.recording.start = Some(saved);
        self.bot.begin(seed);
        self.events.clear();
        Ok(())
    }

    fn replay(&self) -> Replay {
        let recording = &self.recording;
        let mut replay =
            Replay::begin::<G>(&self.document, recording.setup.clone(), recording.seed);
        replay.start.clone_from(&recording.start);
        replay.actions.clone_from(&recording.actions);
        replay.outcome = G::result(&self.state).map(|result| result.outcome);
        replay
    }
}

/// The one reply of a game whose content has errors.
pub fn load_failure(error: &str) -> Json {
    json!({ "state": { "version": 1, "phase": "loading", "error": "", "load_error": error }, "events": [] })
}

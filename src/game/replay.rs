//! A game as the few things that decide it: its set-up, its seed and its actions.

use std::path::Path;

use super::script::{Command, Scripted};
use super::{Bot, FromTables, Line, Setup, SetupError, stored};
use crate::engine::{Outcome, Refusal, Seed, Silent};
use crate::table::check::Report;
use crate::table::store::atomic::WriteError;
use crate::table::store::table_file::VERSION;
use crate::table::words::quoted;
use crate::table::{
    Digest, Document, Kind, Record, Table, Unreadable, Value, canonical, json, translations,
};

pub const ENDING: &str = "replay";

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Replay {
    version: i64,
    game: String,
    /// The revision of the rule set's rules that it was played by.
    #[serde(default = "first_revision")]
    rules: u32,
    /// This is the digest of the tables that it was played on.
    pub content: Digest,
    pub seed: Seed,
    #[serde(default)]
    pub setup: Setup,
    /// The saved state that it goes on from, if it does not begin with the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<serde_json::Value>,
    /// `None` if the game was not over.
    pub outcome: Option<Outcome>,
    /// Who played, if one bot did it all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<String>,
    pub actions: Vec<Command>,
}

fn first_revision() -> u32 {
    1
}

/// The digest is the same for tables that differ only in their layout, their pictures, their notes,
/// their translations or the user's own fields.
pub fn digest(document: &Document) -> Digest {
    let tables = document
        .tables()
        .map(|(_, table)| table)
        .filter(|table| !table.schema.for_testing && table.schema.name != translations::TABLE)
        .filter(|table| !table.rows().is_empty());
    let rows = |table: &Table| {
        table
            .rows()
            .iter()
            .map(|row| essence(row.record()))
            .collect()
    };
    Digest::of(
        Value::object(tables.map(|table| (table.schema.name, rows(table))))
            .to_string()
            .as_bytes(),
    )
}

/// Defaults are left out, so that a field which a later release adds changes no digest.
fn essence(record: Record) -> Value {
    let fields = record
        .shape
        .fields
        .iter()
        .filter(|field| !matches!(field.kind, Kind::Picture) && field.name != "notes");
    Value::object(fields.filter_map(|field| {
        let value = match &field.kind {
            Kind::List(item) if matches!(**item, Kind::Record(_)) => {
                record.records(field.name).map(essence).collect()
            }
            Kind::Record(_) if let Some(inner) = record.inner(field.name) => essence(inner),
            _ => canonical::field(record, field),
        };
        (value != field.default).then_some((field.name, value))
    }))
}

impl Replay {
    pub fn begin<G: FromTables>(document: &Document, setup: Setup, seed: Seed) -> Self {
        Self {
            version: VERSION,
            game: document.schema.game.into(),
            rules: G::RULES_REVISION,
            content: digest(document),
            start: None,
            seed,
            setup,
            outcome: None,
            bot: None,
            actions: Vec::new(),
        }
    }

    pub fn was_played_on(&self, document: &Document) -> bool {
        self.content == digest(document)
    }

    pub fn was_played_by_the_rules_of<G: FromTables>(&self) -> bool {
        self.rules == G::RULES_REVISION
    }

    /// Refuses a replay of another rule set than `document`'s.
    pub fn read(file: &Path, document: &Document) -> Result<Self, Unreadable> {
        let replay: Self = stored::read(file, "a replay")?;
        if replay.game == document.schema.game {
            return Ok(replay);
        }
        Err(stored::refusal(
            file,
            format!(
                "it is of the rule set {}, and this project's is `{}`",
                quoted(&replay.game),
                document.schema.game
            ),
        ))
    }

    /// Lets `bot` play it from its start to its end.
    pub fn play_out<G: Scripted>(&mut self, game: &G, mut bot: impl Bot<G>) {
        bot.begin(self.seed);
        self.record(game, |state| bot.decide(game, state));
    }

    /// Plays it from its start, for as long as `decide` gives legal actions.
    pub fn record<G: Scripted>(
        &mut self,
        game: &G,
        mut decide: impl FnMut(&G::State) -> Option<G::Action>,
    ) {
        let mut state = game.start(self.seed, &mut Silent);
        while let Some(action) = decide(&state) {
            self.actions.push(game.write_action(&state, &action));
            game.act(&mut state, &action, &mut Silent)
                .expect("a bot's actions are legal");
        }
        self.outcome = G::result(&state).map(|result| result.outcome);
    }

    /// Replaces an earlier replay, but no other file.
    pub fn write(&self, file: &Path) -> Result<(), WriteError> {
        stored::write_text::<Self>(file, "a replay", &self.to_text())
    }

    /// An action to a line, so that it can be read and compared.
    pub fn to_text(&self) -> String {
        let head = json::pretty(&Self {
            actions: Vec::new(),
            ..self.clone()
        });
        let actions: Vec<_> = self
            .actions
            .iter()
            .map(|command| format!("\n    {command}"))
            .collect();
        format!(
            "{}[{}\n  ]\n}}\n",
            head.trim_end().trim_end_matches(['}', '\n', '[', ']']),
            actions.join(",")
        )
    }
}

/// A game, played again.
pub struct Playback<G: Scripted> {
    pub state: G::State,
    /// Each line with the number of actions that had been taken once it happened.
    pub log: Vec<(usize, Line)>,
    /// A few words for each action that was taken.
    pub captions: Vec<String>,
    /// Why the action after those could not be taken.
    pub refusal: Option<Refusal>,
}

impl<G: Scripted> Playback<G> {
    /// Plays the commands from the start of the game. It stops at the first action that is not
    /// possible.
    pub fn of(game: &G, seed: Seed, commands: &[Command]) -> Self {
        let mut events = Vec::new();
        let mut playback = Self::at(game.start(seed, &mut events));
        playback.describe(game, &events);
        playback.take_all(game, commands);
        playback
    }

    /// From `saved` if there is one, and else from the start of the game.
    pub fn from(
        game: &G,
        seed: Seed,
        saved: Option<&serde_json::Value>,
        commands: &[Command],
    ) -> Result<Self, Refusal> {
        let Some(saved) = saved else {
            return Ok(Self::of(game, seed, commands));
        };
        let mut playback = Self::at(game.load(saved)?);
        playback.take_all(game, commands);
        Ok(playback)
    }

    fn at(state: G::State) -> Self {
        Self {
            state,
            log: Vec::new(),
            captions: Vec::new(),
            refusal: None,
        }
    }

    pub fn take_all(&mut self, game: &G, commands: &[Command]) {
        self.refusal = commands
            .iter()
            .try_for_each(|command| self.take(game, command))
            .err();
    }

    fn take(&mut self, game: &G, command: &Command) -> Result<(), Refusal> {
        if G::result(&self.state).is_some() {
            return Err(Refusal("the game is over by then".into()));
        }
        let action = game.read_action(&self.state, command)?;
        let caption = game.caption(&self.state, &action);
        let mut events = Vec::new();
        game.act(&mut self.state, &action, &mut events)?;
        self.captions.push(caption);
        self.describe(game, &events);
        Ok(())
    }

    fn describe(&mut self, game: &G, events: &[G::Event]) {
        let lines = events
            .iter()
            .filter_map(|event| game.describe(&self.state, event));
        self.log
            .extend(lines.map(|line| (self.captions.len(), line)));
    }
}

/// How a replay went on some content. It serialises as `deckbench replay --json` prints it.
#[derive(serde::Serialize)]
pub struct ReplayResult {
    pub same_content: bool,
    pub same_rules: bool,
    pub actions: usize,
    pub played: usize,
    /// Why action number `played + 1` is not possible.
    pub refusal: Option<String>,
    pub recorded_outcome: Option<Outcome>,
    pub outcome: Option<Outcome>,
    pub state: serde_json::Value,
    #[serde(skip)]
    pub log: Vec<Line>,
}

impl ReplayResult {
    pub fn of<G: Scripted>(
        replay: &Replay,
        document: &Document,
        report: &Report,
    ) -> Result<Self, SetupError> {
        let game = G::prepare(document, report, &replay.setup.allowing_cheats())?;
        let Playback {
            state,
            log,
            captions,
            refusal,
        } = Playback::from(&game, replay.seed, replay.start.as_ref(), &replay.actions)?;
        Ok(Self {
            same_content: replay.was_played_on(document),
            same_rules: replay.was_played_by_the_rules_of::<G>(),
            actions: replay.actions.len(),
            played: captions.len(),
            refusal: refusal.map(|refusal| refusal.0),
            recorded_outcome: replay.outcome,
            outcome: G::result(&state).map(|result| result.outcome),
            state: game.state_json(&state),
            log: log.into_iter().map(|(_, line)| line).collect(),
        })
    }

    /// Whether it did not get to its end, or ended otherwise.
    pub fn differs(&self) -> bool {
        self.refusal.is_some() || self.outcome != self.recorded_outcome
    }
}

impl Outcome {
    /// What ends the sentence "The game is …".
    pub fn in_words(outcome: Option<Self>) -> &'static str {
        match outcome {
            Some(Self::Win) => "won",
            Some(Self::Loss) => "lost",
            Some(Self::Draw) => "drawn",
            Some(Self::Stall) => "stalled",
            None => "not over",
        }
    }
}

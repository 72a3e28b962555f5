//! Scenarios: games that are kept in a table with what is expected of them.

mod actions;
mod expectation;

pub use actions::ActionsLine;
pub(super) use actions::print as in_one_line;
use expectation::ExpectationsLine;
pub use expectation::{Expectation, Wanted};

use super::replay::Replay;
use super::script::Command;
use super::study::Studied;
use super::{Keyword, Measure, Seed, Setup};
use crate::table::check::codes;
use crate::table::words::quoted;
use crate::table::{Document, Field, Finding, Kind, Path, Record, Shape, TableSchema, Value, cell};

pub const TABLE: &str = "scenarios";

pub struct Scenario {
    pub setup: Setup,
    pub seed: Seed,
    pub play: Play,
    pub expectations: Vec<Expectation>,
}

pub enum Play {
    Actions(Vec<Command>),
    /// An empty `bot` is the usual one.
    Batch {
        bot: String,
        games: u64,
    },
}

/// `setup` are the game's own fields for how one starts.
pub fn table(setup: Vec<Field>, actions: &'static ActionsLine) -> TableSchema {
    let is_batch = |scenario: Record| scenario.int("games") > 0;
    let own = [
        Field::new("name", Kind::Text, "What you call it.").sample("New Scenario"),
        Field::new(
            "expect",
            Kind::Prose,
            "What must hold in the end: parts of the state, or for a batch win_rate, hp_lost and turns.",
        )
        .notation(&ExpectationsLine)
        .required()
        .sample("win_rate = 25 to 80%"),
        Field::new("games", Kind::at_least(0), "How many games a bot plays; 0 plays the `actions` once.")
            .sample(1000),
        Field::new("bot", Kind::Text, "Who plays the batch. Left empty, `greedy`.").only_if(is_batch),
        Field::new("seed", Kind::Text, "Decides all chance: a whole number from 1.").default("1"),
        Field::new("actions", Kind::Prose, "The commands that are given, in order.")
            .notation(actions)
            .only_if(|scenario| scenario.int("games") == 0),
    ];
    TableSchema::new(
        TABLE,
        "Scenario",
        Shape::new("scenario", own.into_iter().chain(setup).collect()).checked_by(check),
    )
    .only_for_testing()
    .about("Games with what you expect of them, for `deckbench test`. Any playtest can be kept as one.")
}

/// `sides` are the fields that say who meets, and `extras` is the table of what the first side may
/// have more of.
pub fn two_sided_table(
    sides: Vec<Field>,
    extras: &'static str,
    actions: &'static ActionsLine,
) -> TableSchema {
    let opponent = Field::new(
        "opponent",
        Kind::Text,
        "Who plays the second side in a batch. Left empty, `greedy`.",
    );
    let extra = Field::new(
        "extra",
        Kind::list_of(Kind::Reference(extras)),
        "What the first side has beyond its own.",
    );
    table(
        sides
            .into_iter()
            .chain([opponent.optional(), extra.optional()])
            .collect(),
        actions,
    )
}

pub fn read_two_sided(scenario: Record) -> Setup {
    Setup {
        opponent: scenario
            .written("opponent")
            .map(|_| scenario.text("opponent").trim().into()),
        ..Setup::default()
    }
    .with_extra(scenario.ids("extra").map(String::from))
}

pub fn write_two_sided<'a>(
    setup: &'a Setup,
    sides: impl Iterator<Item = (&'a str, &'a str)>,
) -> Value {
    let words = sides
        .chain(setup.opponent.as_deref().map(|bot| ("opponent", bot)))
        .map(|(field, word)| (field, word.into()));
    let extra = setup.side_details().extra;
    let extra =
        (!extra.is_empty()).then(|| ("extra", extra.iter().map(|id| id.as_str().into()).collect()));
    Value::object(words.chain(extra))
}

fn seed_of(scenario: Record) -> Option<Seed> {
    scenario
        .id("seed")
        .trim()
        .parse()
        .ok()
        .filter(|seed| *seed > 0)
        .map(Seed::given_or_fresh)
}

fn check(scenario: Record, found: &mut Vec<Finding>) {
    if seed_of(scenario).is_none() {
        found.push(codes::WRONG_TYPE.at(Path::field("seed"), "expected a whole number from 1"));
    }
    let expectations = expectation::parse(scenario.text("expect")).unwrap_or_default();
    let is_batch = scenario.int("games") > 0;
    if let Some(misfit) = expectations
        .iter()
        .find(|each| each.measure().is_some() != is_batch)
    {
        let of = quoted(&misfit.of.to_string());
        let message = if is_batch {
            format!(
                "a batch has no {of}; use one of {}, or set `games` to 0",
                Measure::NAMES.join(", ")
            )
        } else {
            format!("{of} is measured over a batch, so `games` must be above 0")
        };
        found.push(codes::UNKNOWN_KEYWORD.at(Path::field("expect"), message));
    }
}

impl Scenario {
    /// Reads the scenario from a row that has no errors.
    pub fn read<G: Studied>(row: Record) -> Self {
        let play = match row.int("games") {
            0 => Play::Actions(actions::parse(row.text("actions")).unwrap_or_default()),
            games => Play::Batch {
                bot: row.text("bot").trim().into(),
                games: games as u64,
            },
        };
        Self {
            setup: G::read_setup(row),
            seed: seed_of(row).unwrap_or(Seed::FIXED),
            play,
            expectations: expectation::parse(row.text("expect")).unwrap_or_default(),
        }
    }

    /// A game as it was played, which is expected to come to `state` again.
    pub fn of_playtest<G: Studied>(game: &G, replay: Replay, state: &G::State) -> Self {
        let state = Value::from(game.state_json(state));
        let mut expectations = Vec::new();
        for pattern in G::EXPECTED {
            pin(
                &state,
                &pattern.split('.').collect::<Vec<_>>(),
                Path::default(),
                &mut expectations,
            );
        }
        Self {
            setup: replay.setup,
            seed: replay.seed,
            play: Play::Actions(replay.actions),
            expectations,
        }
    }

    /// The fields of its row.
    pub fn write<G: Studied>(&self, document: &Document) -> Value {
        let mut row = G::write_setup(document, &self.setup);
        *row.slot("seed") = self.seed.to_string().as_str().into();
        *row.slot("expect") = Expectation::line(&self.expectations).as_str().into();
        match &self.play {
            Play::Actions(commands) => {
                *row.slot("actions") = actions::print(commands).as_str().into()
            }
            Play::Batch { bot, games } => {
                *row.slot("bot") = bot.as_str().into();
                *row.slot("games") = (*games as i64).into();
            }
        }
        row
    }
}

fn pin(value: &Value, pattern: &[&str], at: Path, pinned: &mut Vec<Expectation>) {
    match pattern {
        [] if value.is_absent() => {}
        [] => pinned.push(Expectation {
            of: at,
            wanted: Wanted::Exactly(cell::print_plain(value)),
        }),
        ["*", rest @ ..] => {
            for (key, inner) in value.pairs().iter() {
                pin(inner, rest, at.key(key), pinned);
            }
            for (index, inner) in value.items().iter().enumerate() {
                pin(inner, rest, at.index(index), pinned);
            }
        }
        [key, rest @ ..] => {
            if let Some(inner) = value.get(key) {
                pin(inner, rest, at.key(key), pinned);
            }
        }
    }
}

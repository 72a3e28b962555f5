//! What a game tells the lab: what to count, what to try adding, and what it finds odd.

use smol_str::SmolStr;

use super::Setup;
use super::playable::Recap;
use super::script::Scripted;
use crate::engine::{Label, Outcome, Seed};
use crate::table::{Document, Record, Value};

/// What a hunt for endless combos has found.
#[derive(Default)]
pub struct PossibleLoops {
    pub found: Vec<(Oddity, Setup)>,
    /// There were more decks than it could try, so finding none does not show that there are none.
    pub is_partial: bool,
}

pub trait Studied: Scripted {
    /// What has to be remembered in the course of one game.
    type Observer: Default + Send;

    /// Paths into its state's JSON that a new scenario expects to stay as they are. `*` is every
    /// key or item.
    const EXPECTED: &'static [&'static str];

    /// The tables that [`Self::extras`] are from.
    const EXTRAS: &'static [&'static str];

    /// The tables of its report.
    fn sections(&self) -> Vec<Section>;

    fn observe(&self, observer: &mut Self::Observer, event: Self::Event, ledger: &mut Ledger);

    /// Called at the start and after each action, once its events have been observed.
    fn inspect(&self, observer: &mut Self::Observer, state: &Self::State, ledger: &mut Ledger);

    /// Endless combos that its rows allow, whether or not a bot comes upon them, each with a game
    /// that has it.
    fn possible_loops(&self, _setup: &Setup, _stop: &(dyn Fn() -> bool + Sync)) -> PossibleLoops {
        PossibleLoops::default()
    }

    /// The actions that show the loop of such a game.
    fn show_loop(&self, _seed: Seed) -> Vec<Self::Action> {
        Vec::new()
    }

    /// The rows that the bot had the chance to use in these games, and never did.
    fn unused(&self, _ledger: &Ledger) -> Vec<Unused> {
        Vec::new()
    }

    /// What testers' runs are compared by, beyond winning.
    fn recap(&self, _ledger: &Ledger) -> Recap {
        Recap::default()
    }

    /// What a bot that has learnt this game knows of building decks, if decks are built in it.
    fn deck_building(&self, _bot: &Self::Bot) -> Option<Box<dyn DeckBuilding>> {
        None
    }

    /// The cards that the first side owns, each kind once.
    fn cards_owned(&self, _state: &Self::State) -> Vec<RowLabel> {
        Vec::new()
    }

    /// The rows that the first side could start with one more of.
    fn extras(document: &Document, setup: &Setup) -> Vec<RowLabel>;

    /// `None` if that row has errors. The game must have been prepared to allow cheats.
    fn with_extra(&self, extra: &RowLabel) -> Option<Self>;

    fn with_extras(&self, extras: &[RowLabel]) -> Option<Self> {
        let (first, others) = extras.split_first()?;
        others
            .iter()
            .try_fold(self.with_extra(first)?, |game, extra| {
                game.with_extra(extra)
            })
    }

    /// The rows that can meet each other, in a game where any two can.
    fn contenders(_document: &Document) -> Vec<RowLabel> {
        Vec::new()
    }

    /// From the fields that its table of scenarios has for that.
    fn read_setup(scenario: Record) -> Setup;
    fn write_setup(document: &Document, setup: &Setup) -> Value;
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct RowLabel {
    pub table: &'static str,
    pub id: SmolStr,
    pub name: SmolStr,
}

/// A row that the games say nothing about, since the bot left it alone.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Unused {
    #[serde(flatten)]
    pub row: RowLabel,
    pub reason: Neglect,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Neglect {
    NeverTaken,
    NeverPlayed,
}

impl Neglect {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::NeverTaken => "never taken",
            Self::NeverPlayed => "never played",
        }
    }
}

/// A bot's guesses at good decks. The lab believes none of them until it has played them.
pub trait DeckBuilding: Sync {
    /// Sets of two or three cards to build a deck around. No card is in two of them.
    fn cores(&self) -> Vec<Vec<RowLabel>>;

    /// The rows beside which `row` should do most.
    fn best_company(&self, row: &RowLabel) -> Vec<RowLabel>;

    /// Pairs that seem to be worth more than their parts.
    fn pairs(&self) -> Vec<[RowLabel; 2]>;

    /// Plays one run's last fight with neither, either and both of each of those pairs. Gives the
    /// logarithm of how many times less HP both lose than either alone leads one to expect.
    fn try_pairs(&self, seed: Seed) -> Vec<f64>;
}

/// One table of a report.
pub struct Section {
    /// If it is that of a table of the project, the entries are its rows.
    pub name: &'static str,
    pub noun: &'static str,
    /// Each entry's number in the ledger, its id and its name.
    pub entries: Vec<(u32, SmolStr, SmolStr)>,
    pub statistics: &'static [Statistic],
}

/// One column of a report.
#[derive(Debug)]
pub struct Statistic {
    pub name: &'static str,
    pub help: &'static str,
    pub reckoning: Reckoning,
    pub chart: Option<Chart>,
}

/// A game numbers its own.
#[derive(Clone, Copy, Debug)]
pub struct Counter(pub usize);

#[derive(Clone, Copy, Debug)]
pub enum Reckoning {
    Total(Counter),
    /// The first for each of the second.
    Mean(Counter, Counter),
    /// Likewise, where that is at most 1.
    Share(Counter, Counter),
    /// Of all games, those in which it was counted.
    ShareOfGames(Counter),
    /// Of the games in which it was counted.
    WinRate(Counter),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chart {
    /// Over the entries, which are steps in a game's course.
    Columns(&'static str),
    Line(&'static str),
    /// The highest entries, from the top.
    Ranking(&'static str),
}

impl Section {
    pub fn of_rows<'a>(
        name: &'static str,
        noun: &'static str,
        statistics: &'static [Statistic],
        rows: impl Iterator<Item = (u32, &'a Label)>,
    ) -> Self {
        let rows = rows.filter(|(_, label)| !label.id.is_empty());
        Self {
            name,
            noun,
            statistics,
            entries: rows
                .map(|(number, label)| (number, label.id.clone(), label.name.clone()))
                .collect(),
        }
    }
}

impl Statistic {
    pub const fn new(name: &'static str, reckoning: Reckoning, help: &'static str) -> Self {
        Self {
            name,
            help,
            reckoning,
            chart: None,
        }
    }

    pub const fn charted(self, chart: Chart) -> Self {
        Self {
            chart: Some(chart),
            ..self
        }
    }
}

impl Chart {
    pub fn title(self) -> &'static str {
        let (Self::Columns(title) | Self::Line(title) | Self::Ranking(title)) = self;
        title
    }
}

/// Something that a designer would not want a game to do.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Oddity {
    pub kind: OddityKind,
    /// A sentence, which is the same wherever the same thing happens.
    pub summary: String,
    pub rows: Vec<RowLabel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum OddityKind {
    /// The player can go on without end.
    Loop,
    /// Neither side can win.
    Stalemate,
    /// The rules were stopped at some other cap.
    Runaway,
}

/// A place in a batch: a game by its index, after so many actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlaceInBatch {
    pub game: u64,
    pub action: u32,
}

/// What was counted of one entry.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    pub total: u64,
    /// The games in which it was counted, and how many of those were won.
    pub games: u64,
    pub wins: u64,
    pub first: Option<PlaceInBatch>,
    in_this_game: bool,
}

/// The counts of any number of games, by counter and entry.
#[derive(Default)]
pub struct Ledger {
    pub now: PlaceInBatch,
    counts: Vec<Vec<Count>>,
    touched: Vec<(Counter, u32)>,
    /// Of the game under way, each with the action to show it from.
    pub oddities: Vec<(Oddity, u32)>,
}

impl Ledger {
    pub fn count(&mut self, counter: Counter, entry: u32) {
        self.add(counter, entry, 1, self.now.action);
    }

    /// `since` is the action from which a replay would show it best.
    pub fn add(&mut self, counter: Counter, entry: u32, amount: u64, since: u32) {
        let game = self.now.game;
        let count = self.slot(counter, entry as usize);
        count.total = count.total.saturating_add(amount);
        count.first.get_or_insert(PlaceInBatch {
            game,
            action: since,
        });
        if !std::mem::replace(&mut count.in_this_game, true) {
            self.touched.push((counter, entry));
        }
    }

    fn slot(&mut self, Counter(counter): Counter, entry: usize) -> &mut Count {
        if self.counts.len() <= counter {
            self.counts.resize(counter + 1, Vec::new());
        }
        let counts = &mut self.counts[counter];
        if counts.len() <= entry {
            counts.resize(entry + 1, Count::default());
        }
        &mut counts[entry]
    }

    pub fn close_game(&mut self, outcome: Outcome) {
        for (Counter(counter), entry) in self.touched.drain(..) {
            let count = &mut self.counts[counter][entry as usize];
            count.games += 1;
            count.wins += u64::from(outcome == Outcome::Win);
            count.in_this_game = false;
        }
    }

    pub fn get(&self, Counter(counter): Counter, entry: u32) -> Count {
        self.counts
            .get(counter)
            .and_then(|counts| counts.get(entry as usize))
            .copied()
            .unwrap_or_default()
    }

    /// Each entry that was counted, with its total.
    pub fn totals(&self, Counter(counter): Counter) -> impl Iterator<Item = (u32, u64)> {
        let counts = self.counts.get(counter).into_iter().flatten();
        (0..)
            .zip(counts.map(|count| count.total))
            .filter(|(_, total)| *total > 0)
    }

    pub fn merge(&mut self, later: &Self) {
        for (counter, counts) in later.counts.iter().enumerate() {
            for (entry, more) in counts.iter().enumerate().filter(|(_, more)| more.games > 0) {
                let count = self.slot(Counter(counter), entry);
                count.total = count.total.saturating_add(more.total);
                count.games += more.games;
                count.wins += more.wins;
                count.first = count.first.or(more.first);
            }
        }
    }
}

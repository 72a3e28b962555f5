//! A group of runs in words and tables, for the window and for the terminal.

use std::collections::{BTreeMap, BTreeSet};

use smol_str::SmolStr;

use super::{ListedRun, Results, RunGroup};
use crate::engine::Outcome;
use crate::game::Measure;
use crate::lab::Estimate;
use crate::table::Document;
use crate::table::words::{counted, grouped};

pub struct ComparisonTable {
    pub title: &'static str,
    pub headers: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
}

fn share(part: u64, whole: u64) -> String {
    match whole {
        0 => "–".into(),
        _ => format!("{:.0}%", 100.0 * part.min(whole) as f64 / whole as f64),
    }
}

fn count<K: Ord>(counts: &BTreeMap<K, u64>, key: &K) -> u64 {
    counts.get(key).copied().unwrap_or_default()
}

fn name_of(document: &Document, table: &str, id: &str) -> String {
    let row = document.table(table).and_then(|table| table.find(id));
    row.map_or(id, |row| row.title()).into()
}

impl Results {
    /// The win rate, and a line about how sure that is.
    pub fn in_words(&self) -> [String; 2] {
        let Some((value, ci)) = self.win_rate.zip(self.win_rate_ci) else {
            return ["–".into(), "No run was finished".into()];
        };
        let interval = Measure::WinRate.interval(Estimate { value, ci });
        let wins = grouped(self.wins as i64);
        [
            Measure::WinRate.level(value),
            format!("{wins} of {}; {interval}", grouped(self.games as i64)),
        ]
    }
}

impl ListedRun {
    pub fn who(&self) -> String {
        let name = if self.tester.trim().is_empty() {
            &self.file
        } else {
            &self.tester
        };
        format!("{name:.40}, run {}", self.number)
    }

    pub fn ending(&self) -> String {
        let ending = self
            .outcome
            .map_or("not finished", |_| Outcome::in_words(self.outcome));
        match self.floor {
            0 => ending.into(),
            floor => format!("{ending}, floor {floor}"),
        }
    }
}

impl RunGroup {
    pub fn title(&self) -> String {
        let runs = format!("{}{}", counted(self.runs.len(), "run"), self.setup.scope());
        if self.same_content {
            format!("{runs}, on the tables as they are now")
        } else {
            format!("{runs}, on older content ({})", self.content)
        }
    }

    /// The people's results and the bot's, if it has played, each under its title.
    pub fn sides(&self) -> [(&'static str, Option<&Results>); 2] {
        let bot_title = if self.same_content {
            "The bot wins"
        } else {
            "The bot wins, on today's tables"
        };
        [
            ("People win", Some(&self.people)),
            (bot_title, self.bot.as_ref()),
        ]
    }

    /// Those that have no rows are left out.
    pub fn comparisons(&self, document: &Document) -> Vec<ComparisonTable> {
        let no_bot = Results::default();
        let sides = [&self.people, self.bot.as_ref().unwrap_or(&no_bot)];
        let mut all = vec![
            self.floors(sides),
            fights(sides, document),
            picks(sides, document),
        ];
        all.retain(|comparison| !comparison.rows.is_empty());
        all
    }

    fn floors(&self, [people, bot]: [&Results; 2]) -> ComparisonTable {
        let unfinished = || {
            self.runs
                .iter()
                .filter(|run| run.outcome.is_none() && run.floor > 0)
                .map(|run| run.floor)
        };
        let lost = [people, bot]
            .into_iter()
            .flat_map(|side| side.recap.lost_on_floor.keys().copied());
        let row = |floor: u32| {
            let [people, bot] = [people, bot]
                .map(|side| share(count(&side.recap.lost_on_floor, &floor), side.games));
            let left = unfinished().filter(|each| *each == floor).count();
            vec![floor.to_string(), people, bot, left.to_string()]
        };
        ComparisonTable {
            title: "Where runs end",
            headers: &["Floor", "People lose", "Bot loses", "Left unfinished"],
            rows: lost
                .chain(unfinished())
                .collect::<BTreeSet<_>>()
                .into_iter()
                .map(row)
                .collect(),
        }
    }
}

fn fights([people, bot]: [&Results; 2], document: &Document) -> ComparisonTable {
    let ids: BTreeSet<&SmolStr> = people
        .recap
        .lost_to
        .keys()
        .chain(bot.recap.lost_to.keys())
        .collect();
    let mut ids = Vec::from_iter(ids);
    ids.sort_by_key(|id| {
        std::cmp::Reverse([people, bot].map(|side| count(&side.recap.lost_to, id)))
    });
    let row = |id: &SmolStr| {
        let [people, bot] =
            [people, bot].map(|side| share(count(&side.recap.lost_to, id), side.games));
        vec![name_of(document, "encounters", id), people, bot]
    };
    ComparisonTable {
        title: "What ends them",
        headers: &["Encounter", "People lose", "Bot loses"],
        rows: ids.into_iter().map(row).collect(),
    }
}

/// The cards that people were offered, from those that they liked best.
fn picks([people, bot]: [&Results; 2], document: &Document) -> ComparisonTable {
    let counts = |side: &Results, id: &SmolStr| {
        [&side.recap.picked, &side.recap.offered].map(|counts| count(counts, id))
    };
    let mut ids: Vec<_> = people.recap.offered.keys().collect();
    let liking = |id: &SmolStr| {
        let [picked, offered] = counts(people, id).map(|count| count as f64);
        // One pick in one offer says less than nine in ten.
        (picked + 0.5) / (offered + 2.0)
    };
    ids.sort_by(|a, b| liking(b).total_cmp(&liking(a)));
    let row = |id: &SmolStr| {
        let [picked, offered] = counts(people, id);
        let [by_bot, to_bot] = counts(bot, id);
        let passed_over = offered.saturating_sub(picked);
        vec![
            name_of(document, "cards", id),
            picked.to_string(),
            passed_over.to_string(),
            share(picked, offered),
            share(by_bot, to_bot),
        ]
    };
    ComparisonTable {
        title: "What is picked",
        headers: &["Card", "Picked", "Passed over", "People pick", "Bot picks"],
        rows: ids.into_iter().map(row).collect(),
    }
}

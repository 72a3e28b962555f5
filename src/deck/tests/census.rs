//! The yardstick of the language: well-known cards, monsters and relics, written as rows in
//! `tests/census`.
//!
//! A row with a `scenario` is one of the items; the others are what those need. In a card's
//! scenario `$` is the card, and `6/9` is 6 for the base card and 9 for its upgrade. Several
//! scenarios are separated by `||`.

use std::path::Path;

use super::kit::Tables;
use super::scenario;
use crate::engine::Seed;
use crate::game::Setup;
use crate::lab::{Batch, Lab, Progress, Version};
use crate::table::Row;

fn folder(group: &str) -> Tables {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/census");
    let mut tables = Tables::blank().enemy("dummy", 100, "Wait:", &[]).enemy(
        "biter",
        100,
        "Bite (attack): damage 10",
        &[],
    );
    for (group, table) in ["common", group].into_iter().flat_map(|group| {
        ["statuses", "cards", "enemies", "relics", "encounters"].map(|table| (group, table))
    }) {
        if let Ok(text) =
            std::fs::read_to_string(root.join(group).join(table).with_extension("tsv"))
        {
            tables = tables.import(table, &text);
        }
    }
    assert_eq!(
        tables
            .report()
            .errors()
            .map(ToString::to_string)
            .collect::<Vec<_>>(),
        [""; 0]
    );
    tables
}

fn for_face(scenario: &str, id: &str, upgraded: bool) -> String {
    let word = |word: &str| {
        let core = word.trim_end_matches([',', ';']);
        let chosen = core
            .split_once('/')
            .map_or(core, |(base, plus)| if upgraded { plus } else { base });
        format!(
            "{}{}",
            chosen.replace('$', &format!("{id}{}", if upgraded { "+" } else { "" })),
            &word[core.len()..]
        )
    };
    scenario.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn failures_of(tables: &Tables, row: &Row, scenarios: &str) -> Vec<String> {
    let is_card = row.record().shape.noun == "card";
    let mut failures = Vec::from_iter(
        (is_card && !scenarios.contains('/'))
            .then(|| format!("{}: nothing tells its upgrade from it", row.id())),
    );
    for (scenario, upgraded) in scenarios
        .split("||")
        .flat_map(|scenario| [(scenario, false), (scenario, true)])
        .filter(|(_, upgraded)| is_card || !upgraded)
    {
        let outcome = scenario::run(tables, &for_face(scenario.trim(), row.id(), upgraded));
        let outcome = outcome.and_then(|checks| {
            if checks > 0 {
                Ok(())
            } else {
                Err("it expects nothing".into())
            }
        });
        failures.extend(
            outcome
                .err()
                .map(|why| format!("{}{}: {why}", row.id(), if upgraded { "+" } else { "" })),
        );
    }
    failures
}

fn check(group: &str, items: usize) {
    let tables = folder(group);
    let rows = tables.0.tables().flat_map(|(_, table)| table.rows());
    let tried: Vec<_> = rows
        .filter_map(|row| Some((row, row.record().written("scenario")?.as_text()?)))
        .collect();
    let failures: Vec<_> = tried
        .iter()
        .flat_map(|(row, scenarios)| failures_of(&tables, row, scenarios))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert_eq!(tried.len(), items);
}

#[test]
fn the_first_characters_cards() {
    check("ironclad", 74);
}

#[test]
fn the_second_characters_cards() {
    check("silent", 74);
}

#[test]
fn the_first_acts_monsters() {
    check("monsters", 25);
}

#[test]
fn the_common_relics() {
    check("relics", 33);
}

/// Against sts_lightspeed (commit 7476a81) over a million fights, to within 4.5 standard errors.
#[test]
fn the_jaw_worm_fight_agrees_with_the_peer() {
    const GAMES: u64 = 20_000;
    let setup = Setup {
        relics: Some(Vec::new()),
        max_hp: Some(80),
        ..Setup::default()
    }
    .against(vec!["jaw_worm".into()]);
    let batch = Batch {
        setup,
        bot: "random".into(),
        seed: Seed::FIXED,
        games: GAMES,
    };
    let lab = Lab {
        batch: &batch,
        progress: &Progress::default(),
    };
    let summary = lab
        .summary(&Version::checked(folder("monsters").0), &mut |_| {})
        .unwrap();
    for (ours, mean, sd) in [
        (summary.hp_lost, 15.957, 6.02),
        (summary.turns, 5.422, 1.37),
    ] {
        let allowed = 4.5 * sd / (GAMES as f64).sqrt();
        assert!(
            (ours.mean - mean).abs() < allowed && (ours.sd - sd).abs() < allowed,
            "{ours:?}"
        );
    }
}

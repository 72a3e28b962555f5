//! The yardstick of the language: well-known cards, monsters, relics, potions and events, written
//! as rows. The reference game in `tests/spire` has many, and each folder of `tests/census` adds to
//! it.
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

/// The reference game, with the sheets of a folder merged into it.
fn folder(group: &str) -> Tables {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let mut tables = Tables::in_folder(&root.join("spire"))
        .enemy("dummy", 100, "Wait:", &[])
        .enemy("biter", 100, "Bite (attack): damage 10", &[]);
    for table in &tables.0.schema.tables {
        let sheet = root
            .join("census")
            .join(group)
            .join(table.name)
            .with_extension("tsv");
        if let Ok(text) = std::fs::read_to_string(sheet) {
            tables = tables.import(table.name, &text);
        }
    }
    let errors: Vec<_> = tables.report().errors().map(ToString::to_string).collect();
    assert_eq!(errors, [""; 0]);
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
    let has_an_upgrade = is_card
        && ["plus_effects", "plus_cost", "plus", "max_upgrades"]
            .iter()
            .any(|field| row.record().sets(field));
    let mut failures = Vec::from_iter(
        (has_an_upgrade && !scenarios.contains('/'))
            .then(|| format!("{}: nothing tells its upgrade from it", row.id())),
    );
    for (scenario, upgraded) in scenarios
        .split("||")
        .flat_map(|scenario| [(scenario, false), (scenario, true)])
        .filter(|(_, upgraded)| has_an_upgrade || !upgraded)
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

/// Plays the scenarios of the rows that `group` has beyond `known`. Returns how many rows had any.
fn check(group: &str, known: Option<&Tables>) -> usize {
    let tables = folder(group);
    let mut tried = 0;
    let mut failures = Vec::new();
    for (id, table) in tables.0.tables() {
        let is_new = |row: &&Row| known.is_none_or(|known| known.0[id].find(row.id()).is_none());
        for row in table.rows().iter().filter(is_new) {
            if let Some(scenarios) = row
                .record()
                .written("scenario")
                .and_then(|value| value.as_text())
            {
                failures.extend(failures_of(&tables, row, scenarios));
                tried += 1;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    tried
}

fn check_folder(group: &str) -> usize {
    check(group, Some(&folder("spire")))
}

#[test]
fn the_reference_game() {
    assert_eq!(check("spire", None), 251);
}

#[test]
fn the_second_characters_cards() {
    assert_eq!(check_folder("silent"), 79);
}

#[test]
fn the_third_characters_cards() {
    assert_eq!(check_folder("defect"), 25);
}

#[test]
fn the_fourth_characters_cards() {
    assert_eq!(check_folder("watcher"), 18);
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
        .summary(&Version::checked(folder("spire").0), &mut |_| {})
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

//! The editor on a large project: opening, an edit until its problems show, scrolling, and memory.

#![allow(
    clippy::unwrap_used,
    missing_docs,
    reason = "a benchmark stops at its first failure, and has no API"
)]

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use deckbench::Project;
use deckbench::internals::Headless;
use serde_json::{Value, json};
use tempfile::TempDir;

/// The starter game, with its cards repeated up to `count`. Each `faulty` one adds a card whose id
/// is misspelt.
fn project(count: usize, faulty: bool) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    Project::create(folder.path().join("game"), "deck").unwrap();
    let file = folder.path().join("game/cards.data");
    let mut table: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    let rows = table["rows"].as_array_mut().unwrap();
    let originals = rows.len();
    for at in originals..count {
        let mut row = rows[at % originals].clone();
        row["id"] = format!("{}_{at}", row["id"].as_str().unwrap()).into();
        row["rarity"] = "common".into();
        rows.push(row);
    }
    for row in rows.iter_mut().filter(|_| faulty) {
        row["effects"] = json!([{ "op": "add_card", "card": format!("q{}", row["id"].as_str().unwrap()), "amount": 1 }]);
    }
    std::fs::write(file, serde_json::to_vec_pretty(&table).unwrap()).unwrap();
    folder
}

fn open(folder: &TempDir) -> Headless {
    Headless::open(&folder.path().join("game"), &folder.path().join("home")).unwrap()
}

/// First, while nothing else has raised the process's mark.
fn memory(_: &mut Criterion) {
    let folder = project(10_000, false);
    let mut window = open(&folder);
    (0..1000).for_each(|edit| _ = window.edit(edit * 7, "name", &format!("Card {edit}")));
    println!(
        "memory after 1,000 edits of 10,000 cards: {} MB",
        memory_stats::memory_stats().unwrap().physical_mem / 1_000_000
    );
}

fn speed(criterion: &mut Criterion) {
    for (name, faulty) in [("clean", false), ("faulty", true)] {
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10);
        for count in [1_000, 10_000] {
            let folder = project(count, faulty);
            let mut round = 0;
            group.bench_function(BenchmarkId::new("open", count), |bencher| {
                bencher.iter_with_large_drop(|| open(&folder))
            });
            let mut window = open(&folder);
            group.bench_function(BenchmarkId::new("scroll", count), |bencher| {
                bencher.iter(|| {
                    round += 1;
                    window.scroll(if round / 80 % 2 == 0 { 300.0 } else { -300.0 })
                })
            });
            group.bench_function(BenchmarkId::new("edit", count), |bencher| {
                bencher.iter(|| {
                    round += 1;
                    window.edit(0, "cost", if round % 2 == 0 { "2" } else { "two" })
                })
            });
        }
    }
}

/// A sheet of rules text, of which every fourth row has a sentence that is not understood.
fn sheet_of_text(count: usize) -> String {
    let row = |at: usize| {
        let number = 2 + at % 17;
        let text = match at % 4 {
            0 => format!("Deal {number} (20) damage. Apply 1 Weak to ALL enemies. Exhaust."),
            1 => format!("Gain {number} Block. Add a Strike to your hand."),
            2 => format!("If the enemy is Vulnerable, deal {number} damage twice. Draw 1 card."),
            _ => format!("Deal {number} damage. The moon rises over the tower."),
        };
        format!("Card {at},1,\"{text}\"\n")
    };
    "Name,Cost,Description\n".to_owned() + &(0..count).map(row).collect::<String>()
}

/// The whole subcommand, with its checks and its saving.
fn import_text() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    Project::create(folder.path().join("game"), "blank").unwrap();
    std::fs::write(folder.path().join("cards.csv"), sheet_of_text(10_000)).unwrap();
    let mut import = std::process::Command::new(env!("CARGO_BIN_EXE_deckbench"));
    import
        .current_dir(folder.path())
        .env("DECKBENCH_HOME", "home");
    assert!(
        import
            .args(["import", "game", "cards", "cards.csv"])
            .output()
            .unwrap()
            .status
            .success()
    );
    folder
}

fn rules_text(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("text");
    group.sample_size(10);
    group.bench_function("import", |bencher| {
        bencher.iter_with_large_drop(import_text)
    });
    let folder = import_text();
    let mut window = open(&folder);
    let mut round = 0;
    for (column, start, end) in [
        ("text", "Deal", "damage. Add a Bash to your hand."),
        ("name", "Blade", ""),
    ] {
        group.bench_function(format!("edit_{column}"), |bencher| {
            bencher.iter(|| {
                round += 1;
                window.edit(5, column, &format!("{start} {round} {end}"))
            })
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(std::time::Duration::from_secs(1))
        .measurement_time(std::time::Duration::from_secs(3));
    targets = memory, speed, rules_text
}
criterion_main!(benches);

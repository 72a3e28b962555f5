//! The reference game: each of its fights, whole runs, and the same at ten times its size.

#![allow(
    clippy::unwrap_used,
    missing_docs,
    reason = "a benchmark stops at its first failure, and has no API"
)]

use std::path::{Path, PathBuf};
use std::time::Instant;

use deckbench::{Project, Simulation};
use serde_json::Value;

const DECK: &str = "strike strike strike defend defend defend bash cleave iron_wave twin_strike \
    pommel_strike shrug_it_off clothesline inflame demon_form bludgeon";

fn reference_game() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/spire")
}

fn table(folder: &Path, name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(folder.join(format!("{name}.data"))).unwrap()).unwrap()
}

fn batch(bot: &str, games: u64) -> Simulation {
    let mut simulation = Simulation::default();
    simulation.bot = bot.into();
    simulation.games = games;
    simulation.seed = 1;
    simulation
}

fn seconds_for(project: &Project, simulation: &Simulation, threads: usize) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let pool = pool.build().unwrap();
    let start = Instant::now();
    pool.install(|| project.simulate(simulation).unwrap());
    start.elapsed().as_secs_f64()
}

fn megabytes() -> usize {
    memory_stats::memory_stats().unwrap().physical_mem / 1_000_000
}

fn fight(encounter: &str, games: u64) -> Simulation {
    let mut simulation = batch("random", games);
    let setup = &mut simulation.setup;
    setup.encounter = Some(encounter.into());
    setup.deck = Some(DECK.split_whitespace().map(String::from).collect());
    setup.relics = Some(Vec::new());
    (setup.hp, setup.max_hp) = (Some(999), Some(999));
    simulation
}

fn fights() {
    const GAMES: u64 = 50_000;
    let project = Project::open(reference_game()).unwrap();
    println!("memory at first\t{} MB", megabytes());
    for row in table(&reference_game(), "encounters")["rows"]
        .as_array()
        .unwrap()
    {
        let id = row["id"].as_str().unwrap();
        let [one, many] = [1, GAMES + 1].map(|games| seconds_for(&project, &fight(id, games), 1));
        println!("{id}\t{:.2} µs a fight", (many - one) * 1e6 / GAMES as f64);
    }
    println!("memory after them\t{} MB", megabytes());
}

fn runs(folder: &Path, bots: &[(&str, u64)]) {
    let start = Instant::now();
    let project = Project::open(folder).unwrap();
    std::hint::black_box(project.problems());
    println!(
        "opening and checking\t{:.0?}, {} MB",
        start.elapsed(),
        megabytes()
    );
    for (bot, games) in bots {
        // A learner tries a card when it is first offered, so it learns all through its first batch.
        let [first, one, two] =
            [2, 1, 2].map(|threads| seconds_for(&project, &batch(bot, *games), threads));
        let learning = (first - two).max(0.0);
        let [one, two] = [one, two].map(|seconds| *games as f64 / seconds);
        println!(
            "{bot}\t{learning:.1} s to learn, {one:.1} runs a second, {two:.1} on two threads, {} MB",
            megabytes()
        );
    }
}

/// The rows that grow with a game each get nine copies under other ids.
fn ten_times_the_size() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in std::fs::read_dir(reference_game()).unwrap().flatten() {
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    for name in [
        "cards",
        "relics",
        "potions",
        "enemies",
        "encounters",
        "events",
    ] {
        let mut table = table(folder.path(), name);
        let rows = table["rows"].as_array_mut().unwrap();
        let originals = rows.clone();
        for copy in 1..10 {
            for mut row in originals.clone() {
                row["id"] = format!("{}_{copy}", row["id"].as_str().unwrap()).into();
                rows.push(row);
            }
        }
        std::fs::write(
            folder.path().join(format!("{name}.data")),
            table.to_string(),
        )
        .unwrap();
    }
    folder
}

fn main() {
    let bots = [("random", 50_000), ("greedy", 400), ("search", 40)];
    // Each part has a process to itself, so that its memory is its own.
    match std::env::args().nth(1).as_deref() {
        Some("fights") => fights(),
        Some("runs") => runs(&reference_game(), &bots),
        Some("large") => runs(ten_times_the_size().path(), &bots[..2]),
        _ => println!("Name a part: cargo bench --bench reference -- fights, runs or large"),
    }
}

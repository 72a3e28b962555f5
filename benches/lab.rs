//! The engine and the lab: games a second, threads, memory, and an edit until its estimate is
//! whole.

#![allow(
    clippy::unwrap_used,
    missing_docs,
    reason = "a benchmark stops at its first failure, and has no API"
)]

use std::path::Path;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use deckbench::internals::Headless;
use deckbench::{Project, Simulation};

/// One of the fights that the peer simulator plays too.
fn fight(name: &str, games: u64) -> (Project, Simulation) {
    let mut simulation = batch("random", games);
    simulation.setup.encounter = Some(name.into());
    (
        Project::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/fights")).unwrap(),
        simulation,
    )
}

fn batch(bot: &str, games: u64) -> Simulation {
    let mut simulation = Simulation::default();
    simulation.bot = bot.into();
    simulation.games = games;
    simulation.seed = 1;
    simulation
}

/// First, while nothing else has raised the process's mark.
fn memory(_: &mut Criterion) {
    for games in [10_000, 10_000, 1_000_000] {
        let (project, simulation) = fight("cultist", games);
        project.simulate(&simulation).unwrap();
        println!(
            "memory after {games} fights: {} kB",
            memory_stats::memory_stats().unwrap().physical_mem / 1000
        );
    }
}

fn games(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let runs = |template: &str, bot: &str, games| {
        (
            Project::create(folder.path().join(template).join(bot), template).unwrap(),
            batch(bot, games),
        )
    };

    let mut four_a_side = runs("line", "random", 50_000);
    four_a_side.1.setup.encounter = Some("rival_company".into());
    four_a_side.1.setup.opponent = Some("random".into());
    let cases = [
        ("cultist", fight("cultist", 500_000)),
        ("taskmaster", fight("taskmaster", 500_000)),
        ("greedy", runs("deck", "greedy", 400)),
        ("greedy_advanced", runs("advanced", "greedy", 100)),
        ("tactician", runs("deck", "tactician", 400)),
        ("line_random", four_a_side),
        ("line_greedy", runs("line", "greedy", 4000)),
        ("board_greedy", runs("board", "greedy", 480)),
        ("search", runs("deck", "search", 100)),
    ];
    let mut group = criterion.benchmark_group("games");
    group.sample_size(10);
    for (name, (project, simulation)) in &cases {
        // The bot learns here, and remembers it for the games that are timed.
        project.simulate(simulation).unwrap();
        group.throughput(Throughput::Elements(simulation.games));
        for threads in [1, 2] {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            group.bench_function(format!("{name}/{threads}"), |bencher| {
                bencher.iter(|| pool.install(|| project.simulate(simulation).unwrap()))
            });
        }
    }
}

fn estimate(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("estimate");
    group.sample_size(10);
    for template in ["deck", "advanced"] {
        let folder = tempfile::tempdir().unwrap();
        let mut round = 0;
        Project::create(folder.path().join("game"), template).unwrap();
        let mut window =
            Headless::open(&folder.path().join("game"), &folder.path().join("home")).unwrap();
        window.await_estimate();
        let mut edit = |window: &mut Headless| {
            // Each edit is a new one, so that nothing has been learnt of it.
            round += 1;
            let idle = format!("damage 7; damage 1 if fight.turn is {}", 400 + round);
            window.edit(0, "effects", &idle);
        };
        group.bench_function(format!("{template}/first_figure"), |bencher| {
            bencher.iter(|| {
                edit(&mut window);
                window.await_first_figure();
            })
        });
        group.bench_function(format!("{template}/settled"), |bencher| {
            bencher.iter(|| {
                edit(&mut window);
                window.await_estimate();
            })
        });
    }
}

/// One learner, on one thread. Each time it is given another starting HP, so that it must learn anew.
fn learning(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let mut group = criterion.benchmark_group("learning");
    group.sample_size(10);
    let [deck, advanced] = ["deck", "advanced"]
        .map(|template| Project::create(folder.path().join(template), template).unwrap());
    let cases = [
        ("fight", &deck, Some("winding_room")),
        ("deck", &deck, None),
        ("advanced", &advanced, None),
    ];
    for (name, project, encounter) in cases {
        let mut simulation = batch("greedy", 1);
        simulation.setup.encounter = encounter.map(String::from);
        let mut healths = (30..68).cycle();
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                simulation.setup.hp = healths.next();
                project.simulate(&simulation).unwrap()
            })
        });
    }
}

criterion_group!(benches, memory, games, learning, estimate);
criterion_main!(benches);

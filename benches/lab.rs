//! The lab on the templates: games a second, learning, and an edit until its estimate is whole.

#![allow(
    clippy::unwrap_used,
    missing_docs,
    reason = "a benchmark stops at its first failure, and has no API"
)]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use deckbench::internals::Headless;
use deckbench::{Project, Simulation};

fn batch(bot: &str, games: u64) -> Simulation {
    let mut simulation = Simulation::default();
    simulation.bot = bot.into();
    simulation.games = games;
    simulation.seed = 1;
    simulation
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

criterion_group!(benches, games, learning, estimate);
criterion_main!(benches);

//! Testers' runs.

use crate::deck::DeckGame;
use crate::engine::{Outcome, Seed};
use crate::game::playable::{Recap, RunsFile, TesterRun};
use crate::game::replay::Replay;
use crate::game::script::Command;
use crate::game::{HasBots, Setup};
use crate::lab::testers::{SentRuns, Testers};
use crate::lab::{Batch, Lab, Progress, Version};
use crate::rule_sets::kit::Tables;

fn run_on(tables: &Tables, seed: u64) -> TesterRun {
    let game: DeckGame = tables.game(&Setup::default()).unwrap();
    let mut replay =
        Replay::begin::<DeckGame>(&tables.0, Setup::default(), Seed::given_or_fresh(seed));
    replay.play_out(&game, game.bot("random").unwrap());
    TesterRun {
        remark: String::new(),
        recap: Recap::of(&game, &mut replay).unwrap(),
        replay,
    }
}

fn study(tables: &Tables, sent: &SentRuns) -> Testers {
    let batch = &Batch {
        setup: Setup::default(),
        bot: "random".into(),
        games: 1,
        seed: Seed::given_or_fresh(1),
    };
    let lab = Lab {
        batch,
        progress: &Progress::default(),
    };
    lab.testers(&Version::checked(tables.0.clone()), sent, &mut |_| {})
        .unwrap()
}

fn sent(tables: &Tables, files: Vec<Vec<TesterRun>>) -> SentRuns {
    let mut sent = SentRuns::default();
    for runs in files {
        sent.add_runs("a.runs", RunsFile::new("deck", "", runs), &tables.0);
    }
    sent
}

#[test]
fn a_person_who_plays_as_the_bot_does_is_counted_as_the_bot_is() {
    let tables = Tables::of("deck");
    let found = study(&tables, &sent(&tables, vec![vec![run_on(&tables, 1)]]));
    let group = &found.groups[0];
    assert!(group.same_content && !group.people.recap.offered.is_empty());
    assert_eq!(group.people.recap, group.bot.as_ref().unwrap().recap);
    let titles: Vec<_> = group
        .comparisons(&tables.0)
        .iter()
        .map(|table| table.title)
        .collect();
    assert_eq!(
        titles,
        ["Where runs end", "What ends them", "What is picked"]
    );
}

#[test]
fn a_run_counts_once_and_for_what_it_really_came_to() {
    let tables = Tables::of("deck");
    let whole = run_on(&tables, 1);
    let mut begun = whole.clone();
    begun.replay.actions.truncate(4);
    let mut boasting = run_on(&tables, 2);
    assert_eq!(
        boasting.replay.outcome.replace(Outcome::Win),
        Some(Outcome::Loss)
    );
    let mut left = run_on(&tables, 3);
    left.replay.actions.truncate(4);
    let found = study(
        &tables,
        &sent(&tables, vec![vec![begun], vec![whole, boasting, left]]),
    );
    let group = &found.groups[0];
    assert_eq!(
        (group.runs.len(), group.people.games, group.people.wins),
        (3, 2, 0)
    );
    assert_eq!(group.runs[2].ending(), "not finished, floor 1");
}

#[test]
fn runs_on_older_content_are_apart_and_keep_their_figures() {
    let older = Tables::of("deck");
    let today = older.clone().with("cards strike: effects=damage 7");
    let runs = vec![run_on(&older, 1), run_on(&today, 2)];
    let found = study(&today, &sent(&today, vec![runs.clone()]));
    assert_eq!(
        found
            .groups
            .iter()
            .map(|group| group.same_content)
            .collect::<Vec<_>>(),
        [true, false]
    );
    assert_eq!(found.groups[1].people.recap, runs[0].recap);
    assert!(study(&older.collected(&["de"]), &sent(&today, vec![runs])).groups[0].same_content);
}

#[test]
fn whatever_is_damaged_is_named_and_the_rest_counts() {
    let tables = Tables::of("deck");
    let [mut impossible, mut cheated, sound] = [1, 2, 3].map(|seed| run_on(&tables, seed));
    impossible.replay.actions.remove(0);
    cheated.replay.actions.insert(
        0,
        Command::of(serde_json::json!({ "cmd": "cheat", "kind": "gold", "amount": 9 })),
    );
    let text = serde_json::to_string(&RunsFile::new("deck", "", vec![impossible, cheated, sound]))
        .unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cut.runs"), &text[..90]).unwrap();
    std::fs::write(folder.path().join("mixed.runs"), &text).unwrap();
    let mut sent = SentRuns::default();
    sent.add(folder.path(), &tables.0);
    let found = study(&tables, &sent);
    assert_eq!(found.groups[0].runs.len(), 1);
    let starts = [
        "cut.runs, line 1",
        "mixed.runs, run 2: it has cheats",
        "mixed.runs, run 1: it cannot be played",
    ];
    assert!(
        found.skipped.len() == 3
            && found
                .skipped
                .iter()
                .zip(starts)
                .all(|(reason, start)| reason.starts_with(start)),
        "{:?}",
        found.skipped
    );
}

//! Whether the lab's advice is true, in whole runs of small games with something planted in them.

use super::*;
use crate::game::study::Neglect;

/// Six plain cards on offer, and a boss with `boss_hp`.
fn small_game(boss_hp: i32) -> Tables {
    let mut tables = Tables::blank().with("settings floors: value=8").enemy(
        "king",
        boss_hp,
        "Rage: damage 9; apply strength 1",
        &[],
    );
    let bosses: Vec<_> = tables
        .0
        .named("encounters")
        .live()
        .filter(|row| row.record().text("pool") == "boss")
        .map(|row| row.id().clone())
        .collect();
    for boss in bosses {
        tables = tables.row("encounters", &boss, &[("enemies", "king")]);
    }
    for size in 7..10 {
        tables = offering(tables, &format!("cut{size}"), &format!("damage {size}"));
        tables = offering(tables, &format!("ward{size}"), &format!("block {size}"));
    }
    tables
}

fn offering(tables: Tables, id: &str, effects: &str) -> Tables {
    let target = if effects.contains("damage") || effects.contains("@enemy") {
        "enemy"
    } else {
        "self"
    };
    tables.card(
        id,
        effects,
        &[("cost", "1"), ("rarity", "common"), ("target", target)],
    )
}

/// Neither does anything alone, and no plain deck beats the boss.
fn with_a_pair() -> Tables {
    let tables = small_game(330).row("statuses", "powder", &[]);
    let tables = offering(tables, "keg", "apply powder 5");
    offering(tables, "match", "damage (3 * self.state(powder))")
}

fn change(before: &Tables, after: &Tables, games: u64) -> Comparison {
    study(&runs(games), |lab| {
        lab.compare(&version(before), &version(after), &mut |_| {})
    })
}

fn ids(rows: &[crate::game::study::RowLabel]) -> Vec<&str> {
    let mut ids: Vec<_> = rows.iter().map(|row| row.id.as_str()).collect();
    ids.sort_unstable();
    ids
}

#[test]
fn an_edit_that_changes_no_game_changes_no_figure() {
    let before = small_game(215);
    let after = before.clone().row("statuses", "unheard_of", &[]).card("ghost", "block 1", &[("rarity", "special")]).row(
        "cards",
        "strike",
        &[("effects", "damage 6; add_card ghost if fight.turn is 400; apply unheard_of 9 if target.life >= 5000")],
    );
    let comparison = change(&before, &after, 200);
    assert!((0.05..0.95).contains(&comparison.before.win_rate));
    assert_eq!(comparison.before, comparison.after);
    let alone = study(&runs(200), |lab| lab.summary(&version(&after), &mut |_| {}));
    assert_eq!(
        [alone.wins, alone.actions],
        [comparison.before.wins, comparison.before.actions]
    );
}

#[test]
fn a_small_edit_shows_through_the_luck_of_learning() {
    let shift = change(&small_game(215), &small_game(211), 1000)
        .contrast
        .shift(Measure::WinRate);
    assert!(
        shift.ci[0] > 0.0 && shift.ci[1] - shift.ci[0] < 0.08,
        "{shift:?}"
    );
}

#[test]
fn an_edit_that_calls_for_other_play_is_measured_with_that_play() {
    let after = with_a_pair();
    let before = offering(after.clone(), "match", "damage 1");
    let comparison = change(&before, &after, 200);
    let alone = study(&runs(200), |lab| lab.summary(&version(&after), &mut |_| {}));
    assert!(
        comparison.before.win_rate < 0.05 && alone.win_rate > 0.3,
        "{alone:?}"
    );
    assert_eq!(comparison.after, alone);
}

#[test]
fn the_best_deck_and_the_best_pair_are_the_planted_ones() {
    let decks = study(&runs(120), |lab| {
        lab.best_decks(&version(&with_a_pair()), &mut |_| {})
    });
    let best = &decks.archetypes[0];
    assert!(
        ["keg", "match"]
            .iter()
            .all(|id| ids(&best.core).contains(id)),
        "{:?}",
        best.core
    );
    assert!(
        best.win_rate.value > decks.usual.win_rate
            && (0.2..1.0).contains(&best.comes_together.value)
    );
    assert_eq!(
        best.example.as_ref().unwrap().replay().outcome,
        Some(Outcome::Win)
    );
    assert_eq!(ids(&decks.pairs[0].rows), ["keg", "match"]);
    assert!(decks.pairs[0].saves.ci[0] > 0.15);
}

#[test]
fn half_of_a_pair_is_measured_beside_its_other_half() {
    let power = study(&runs(200), |lab| {
        lab.power(
            &version(&with_a_pair()),
            &words("match"),
            Measure::WinRate,
            &mut |_| {},
        )
    });
    let deck = power.ranking[0].in_best_deck.as_ref().unwrap();
    assert!(ids(&deck.with).contains(&"keg") && deck.contrast.shift(Measure::WinRate).ci[0] > 0.0);
    assert_eq!(deck.games, 200);
}

#[test]
fn the_report_names_what_the_bot_left_alone() {
    let tables = offering(small_game(215), "leech", "lose_hp 9");
    let report = study(&runs(60), |lab| lab.report(&version(&tables), &mut |_| {}));
    let leech = report
        .not_judged
        .iter()
        .find(|unused| unused.row.id == "leech");
    assert_eq!(leech.unwrap().reason, Neglect::NeverTaken);
    assert!(
        report
            .not_judged
            .iter()
            .all(|unused| unused.row.id != "cut9")
            && report.warning().is_none()
    );
}

#[test]
fn the_report_warns_if_choices_make_no_difference() {
    let report = study(&fights("blow", "doom", "greedy", 100), |lab| {
        lab.report(&version(&gamble(4)), &mut |_| {})
    });
    assert!(
        report
            .warning()
            .unwrap()
            .starts_with("Playing at random does as well")
    );
    assert_eq!(report.json()["random_does_as_well"], true);
}

#[test]
fn learning_shows_its_progress_and_can_be_stopped() {
    let progress = Progress::default();
    let batch = runs(10);
    let outcome = std::thread::scope(|scope| {
        let study = scope.spawn(|| {
            Lab {
                batch: &batch,
                progress: &progress,
            }
            .summary(&version(&small_game(77)), &mut |_| {})
        });
        while !study.is_finished() && progress.learning().is_none_or(|done| done == 0.0) {
            std::thread::yield_now();
        }
        progress.stop();
        study.join().unwrap()
    });
    assert_eq!(outcome, Err(Failure::Stopped));
    assert!(progress.in_words().1.starts_with("Learning the game") && progress.games().0 == 0);
}

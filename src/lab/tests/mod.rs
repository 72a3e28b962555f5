//! The lab, on games whose answers are known.

mod advice;
mod loops;
mod power;
mod report;
mod testers;
mod tune;

use super::tune::{Request, TunedParameter, USUAL_POINTS};
use super::*;
use crate::deck::DeckGame;
use crate::deck::tests::kit::{Tables, words};
use crate::engine::Outcome;
use crate::game::replay::Playback;
use crate::game::study::OddityKind;
use crate::game::{Game, Measure};
use crate::table::export::Overwrite;
use crate::table::store::Home;

fn version(tables: &Tables) -> Version {
    Version::checked(tables.0.clone())
}

fn runs(games: u64) -> Batch {
    Batch {
        setup: Setup::default(),
        bot: "greedy".into(),
        games,
        seed: Seed::FIXED,
    }
}

fn fights(deck: &str, enemies: &str, bot: &str, games: u64) -> Batch {
    let setup = Setup {
        deck: Some(words(deck)),
        relics: Some(Vec::new()),
        ..Setup::default()
    }
    .against(words(enemies));
    Batch {
        setup,
        bot: bot.into(),
        ..runs(games)
    }
}

fn study<T>(batch: &Batch, study: impl FnOnce(Lab) -> Result<T, Failure>) -> T {
    study(Lab {
        batch,
        progress: &Progress::default(),
    })
    .unwrap()
}

/// One blow against 1 to 10 HP, or death: it wins `damage` times in 10.
fn gamble(damage: i32) -> Tables {
    Tables::blank()
        .card("blow", &format!("damage {damage}"), &[])
        .enemy("doom", 1, "End: damage 999", &[("hp_max", "10")])
}

fn log_of(tables: &Tables, example: &Example) -> Vec<(usize, String)> {
    let replay = example.replay();
    let playback = Playback::<DeckGame>::of(
        &tables.prepare(&replay.setup.allowing_cheats()).unwrap(),
        replay.seed,
        &replay.actions,
    );
    assert_eq!(
        (
            playback.refusal,
            DeckGame::result(&playback.state).map(|result| result.outcome)
        ),
        (None, replay.outcome)
    );
    playback
        .log
        .into_iter()
        .map(|(action, line)| (action, line.text))
        .collect()
}

#[test]
fn intervals_cover_what_is_known_exactly_93_to_97_times_in_100() {
    let [before, after] = [4, 6].map(|damage| version(&gamble(damage)));
    let mut covered = [0; 4];
    for seed in 1..=1000 {
        let batch = Batch {
            seed: Seed::given_or_fresh(seed),
            ..fights("blow", "doom", "random", 200)
        };
        let Comparison {
            before, contrast, ..
        } = study(&batch, |lab| lab.compare(&before, &after, &mut |_| {}));
        let known = [
            (before.estimate(Measure::WinRate), 0.4),
            (before.estimate(Measure::HpLost), 0.6 * 70.0),
            (contrast.shift(Measure::WinRate), 0.2),
            (contrast.shift(Measure::HpLost), -14.0),
        ];
        covered
            .iter_mut()
            .zip(known)
            .for_each(|(count, (estimate, truth))| {
                *count += u32::from(estimate.ci[0] <= truth && truth <= estimate.ci[1])
            });
    }
    assert!(
        covered.iter().all(|count| (930..=970).contains(count)),
        "{covered:?}"
    );
}

#[test]
fn a_project_compared_with_itself_has_no_detectable_change() {
    let same = version(&gamble(4));
    let comparison = study(&fights("blow", "doom", "greedy", 200), |lab| {
        lab.compare(&same, &same, &mut |_| {})
    });
    let shift = comparison.contrast.shift(Measure::WinRate);
    assert_eq!(
        (shift.value, Measure::WinRate.verdict(shift).as_str()),
        (0.0, "no detectable change")
    );
    assert!(
        shift.ci[0] < 0.0
            && comparison.contrast.better.is_none()
            && comparison.before == comparison.after
    );
}

#[test]
fn a_comparison_leads_to_a_game_that_the_change_turned() {
    let before = version(&gamble(4));
    let after = version(&gamble(6));
    let batch = fights("blow", "doom", "greedy", 200);
    let contrast = study(&batch, |lab| lab.compare(&before, &after, &mut |_| {})).contrast;
    let turned = contrast.better.unwrap();
    let then = study(
        &Batch {
            seed: turned.seed,
            games: 1,
            ..batch
        },
        |lab| lab.summary(&before, &mut |_| {}),
    );
    assert!(
        turned.replay().outcome == Some(Outcome::Win)
            && then.losses == 1
            && contrast.worse.is_none()
    );
}

#[test]
fn turning_one_end_of_a_range_moves_the_other() {
    let mut document = gamble(1).0;
    for (table, row, path, value) in [
        ("enemies", "doom", Some("hp_min"), 21),
        ("settings", "fight_gold_max", None, 30),
    ] {
        TunedParameter::named(&document, table, row, path)
            .unwrap()
            .turn(&document, value)
            .apply(&mut document);
    }
    let value = |table, row, path| {
        TunedParameter::named(&document, table, row, path)
            .unwrap()
            .value
    };
    assert_eq!(
        (
            value("enemies", "doom", Some("hp_max")),
            value("settings", "fight_gold_min", None)
        ),
        (30, 20)
    );
    let error = TunedParameter::named(&document, "enemies", "doom", Some("hp"))
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("`doom` has no number at `hp`; it has hp_min, hp_max, moves[0].weight"),
        "{error}"
    );
}

fn with_combo() -> Tables {
    Tables::blank()
        .card(
            "spark",
            "damage 1; draw 2",
            &[("cost", "1"), ("name", "Spark")],
        )
        .card("tinder", "energy 1", &[("name", "Tinder")])
        .card("once", "draw 2", &[("exhaust", "true")])
        .enemy("ogre", 40, "Hit: damage 1", &[])
}

#[test]
fn a_fight_that_cannot_end_and_hooks_that_run_away_name_their_rows() {
    let tables = Tables::blank()
        .enemy("wall", 50, "Hit: damage 1", &[])
        .card(
            "echo",
            "block 1",
            &[("hooks", "block_gained anywhere: block 1")],
        );
    let finding = |deck| {
        let report = study(&fights(deck, "wall", "random", 2), |lab| {
            lab.report(&version(&tables), &mut |_| {})
        });
        let Finding {
            oddity, games: 2, ..
        } = &report.findings[0]
        else {
            panic!()
        };
        (oddity.kind, oddity.rows.last().unwrap().id.to_string())
    };
    assert_eq!(finding("defend"), (OddityKind::Stalemate, "defend".into()));
    assert_eq!(finding("echo"), (OddityKind::Runaway, "echo".into()));
}

#[test]
fn a_figure_leads_to_the_moment_behind_it_and_unseen_rows_are_listed() {
    let tables = Tables::blank()
        .card("gem", "damage 9", &[("rarity", "rare")])
        .setting("rare_weight", "0");
    let report = study(&runs(4), |lab| lab.report(&version(&tables), &mut |_| {}));
    assert!(
        report.never_seen.iter().any(|row| row.id == "gem")
            && report.never_seen.iter().all(|row| row.id != "bash")
    );
    let cards = report
        .listings
        .iter()
        .find(|listing| listing.name == "cards")
        .unwrap();
    let played = cards
        .statistics
        .iter()
        .position(|statistic| statistic.name == "played")
        .unwrap();
    let example = cards
        .entries
        .iter()
        .find(|entry| entry.id == "bash")
        .unwrap()
        .cells[played]
        .example
        .as_ref()
        .unwrap();
    assert!(
        log_of(&tables, example)
            .iter()
            .any(|(action, line)| *action == example.action && line.contains("You play Bash"))
    );
}

#[test]
fn names_stay_text_in_the_page_and_the_sheets_and_no_other_file_is_replaced() {
    let tables = Tables::blank().row("cards", "strike", &[("name", "=1+<script>")]);
    let report = study(&runs(2), |lab| lab.report(&version(&tables), &mut |_| {}));
    let folder = tempfile::tempdir().unwrap();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let home = Home::at(folder.path().join("home"));
    for _ in 0..2 {
        report
            .write_page(
                &folder.path().join("a.html"),
                "<b>",
                &home,
                Overwrite::Refuse,
            )
            .unwrap();
        report
            .write_sheets(folder.path(), &home, Overwrite::Refuse)
            .unwrap();
    }
    assert!(
        read("a.html").contains("=1+&lt;script&gt;")
            && !read("a.html").contains("<script")
            && read("a.html").contains("<h1>&lt;b&gt;")
    );
    assert!(read("report_cards.csv").contains("strike,'=1+<script>,"));
    let edited = read("report_cards.csv") + "my own line";
    std::fs::write(folder.path().join("report_cards.csv"), &edited).unwrap();
    assert!(
        report
            .write_sheets(folder.path(), &home, Overwrite::Refuse)
            .is_err()
    );
    assert!(
        report
            .write_page(
                &folder.path().join("report_cards.csv"),
                "",
                &home,
                Overwrite::Refuse
            )
            .is_err()
    );
    assert_eq!(read("report_cards.csv"), edited);
}

#[test]
fn a_study_shows_its_result_so_far_and_can_be_stopped() {
    let batch = fights("blow", "doom", "random", 1_000_000_000);
    let progress = Progress::default();
    let mut seen = Vec::new();
    let mut show = |so_far: Summary| {
        seen.push(so_far.games);
        if seen.len() == 2 {
            progress.stop();
        }
    };
    assert_eq!(
        Lab {
            batch: &batch,
            progress: &progress
        }
        .summary(&version(&gamble(4)), &mut show),
        Err(Failure::Stopped)
    );
    assert!(matches!(seen[..], [first, second] if first < second));
}

#[test]
fn scenarios_pass_fail_and_follow_a_rename() {
    let fight = [
        ("enemies", "doom"),
        ("deck", "blow"),
        ("no_relics", "true"),
        ("seed", "2"),
    ];
    let with = |more: &[(&'static str, &'static str)]| [&fight, more].concat();
    let tables = |damage| {
        gamble(damage)
            .row(
                "scenarios",
                "band",
                &with(&[("games", "400"), ("expect", "win_rate = 90 to 100%")]),
            )
            .row(
                "scenarios",
                "kill",
                &with(&[
                    ("games", "0"),
                    ("actions", "play card=blow"),
                    ("expect", "phase = victory; hp = at least 70"),
                ]),
            )
    };
    let run = |tables: &Tables| {
        scenarios::run(&version(tables), &[], &Progress::default(), &mut |_| {}).unwrap()
    };
    assert!(
        run(&tables(10))
            .iter()
            .map(|verdict| verdict.passed)
            .eq([true, true])
    );
    let broken = run(&tables(0));
    assert_eq!(
        broken[0].details().collect::<Vec<_>>(),
        ["expected win_rate = 90 to 100%, found 0.0% (0.0 to 1.0) by greedy"]
    );
    assert_eq!(
        (broken[1].passed, broken[1].accepted.as_deref()),
        (false, Some("phase = combat; hp = at least 70"))
    );
    let dear = run(&tables(10).row("cards", "blow", &[("cost", "9")]));
    assert!(
        dear[1]
            .error
            .as_ref()
            .unwrap()
            .starts_with("action 1 is no longer possible")
    );

    let mut renamed = tables(10);
    let at = renamed.0.named("cards").rows().len() - 1;
    crate::table::references::rename(&renamed.0, renamed.0.id_of("cards"), at, "big blow")
        .unwrap()
        .apply(&mut renamed.0);
    assert!(run(&renamed).iter().all(|verdict| verdict.passed));
    let misfit = tables(10)
        .row("scenarios", "kill", &[("expect", "win_rate = 5")])
        .report();
    assert!(misfit.errors().any(|problem| {
        problem
            .to_string()
            .contains("`win_rate` is measured over a batch")
    }));
}

#[test]
fn a_comparison_that_recalls_its_baseline_is_the_same() {
    let batch = fights("blow", "doom", "greedy", 200);
    let before = version(&gamble(3));
    let after = version(&gamble(6));
    let recall = BaselineGames::of(&batch);
    let plain = study(&batch, |lab| lab.compare(&before, &after, &mut |_| {}));
    assert_eq!(
        study(&batch, |lab| lab.baseline(&before, &recall, &mut |_| {})).wins,
        plain.before.wins
    );
    // With `after` in the place of `before`, only what is recalled can give these figures.
    let recalled = study(&batch, |lab| {
        lab.compare_without_learning(&after, &recall, &after, &mut |_| {})
    });
    let figures = |both: &Comparison| {
        [
            both.before.win_rate,
            both.after.win_rate,
            both.contrast.shift(Measure::HpLost).value,
        ]
    };
    assert_eq!(figures(&recalled), figures(&plain));
}

#[test]
fn one_game_detects_nothing() {
    let batch = fights("blow", "doom", "greedy", 1);
    let contrast = study(&batch, |lab| {
        lab.compare(&version(&gamble(0)), &version(&gamble(10)), &mut |_| {})
    })
    .contrast;
    let shift = contrast.shift(Measure::HpLost);
    assert!(shift.value == -70.0 && !shift.is_detectable());
}

#[test]
fn a_scenario_that_checks_nothing_fails() {
    let error = |expect| {
        let tables = gamble(1).row(
            "scenarios",
            "a",
            &[("enemies", "doom"), ("games", "0"), ("expect", expect)],
        );
        scenarios::run(&version(&tables), &[], &Progress::default(), &mut |_| {})
            .unwrap()
            .pop()
            .unwrap()
            .error
    };
    assert_eq!(error(";").unwrap(), "it expects nothing");
    assert!(
        error("combat.enemys[0].hp = 0")
            .unwrap()
            .contains("`enemies`")
    );
    assert_eq!(
        error(
            "combat.enemies[4].statuses.weak = 0; combat.player.statuses.weak = 0; shop.relic.price = 0"
        ),
        None
    );
}

//! The lab, on games whose answers are known.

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
    let ([before, after], mut covered) = ([4, 6].map(|damage| version(&gamble(damage))), [0; 4]);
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
    let (before, after, batch) = (
        version(&gamble(4)),
        version(&gamble(6)),
        fights("blow", "doom", "greedy", 200),
    );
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
fn power_ranks_a_planted_marvel_first_and_a_planted_blight_last() {
    let tables = Tables::of("deck")
        .card(
            "marvel",
            "damage 60",
            &[("target", "all"), ("rarity", "special")],
        )
        .card(
            "blight",
            "",
            &[
                ("unplayable", "true"),
                ("type", "status"),
                ("hooks", "card_drawn: lose_hp 9"),
            ],
        );
    let only = words("marvel blight strike defend bash ember_heart");
    let power = study(&runs(50), |lab| {
        lab.power(&version(&tables), &only, Measure::WinRate, &mut |_| {})
    });
    let ends = [&power.ranking[0], &power.ranking[5]]
        .map(|effect| (effect.row.id.as_str(), effect.verdict(Measure::WinRate)));
    assert_eq!(ends, [("marvel", "helps"), ("blight", "harms")]);
    let log = log_of(&tables, power.ranking[0].contrast.better.as_ref().unwrap());
    assert!(
        log.iter().any(|(_, line)| line.contains("You play marvel")),
        "{log:?}"
    );
}

#[test]
fn tune_finds_a_planted_answer_beyond_its_first_range_and_confirms_it_on_other_seeds() {
    let tables = gamble(10).row("enemies", "doom", &[("hp_max", "50")]);
    let parameter =
        TunedParameter::named(&tables.0, "cards", "blow", Some("effects[0].amount")).unwrap();
    let request = Request {
        parameter,
        range: None,
        points: USUAL_POINTS,
        measure: Measure::WinRate,
        target: Some(0.9),
    };
    let tuning = study(&fights("blow", "doom", "random", 2500), |lab| {
        lab.tune(&version(&tables), &request, &mut |_| {})
    });
    let answer = tuning.answer.as_ref().unwrap();
    assert!(
        answer.value == 45 && answer.in_reach && answer.meets_target && answer.confirmed.seed != 1,
        "{:?}",
        tuning.conclusion()
    );

    let narrow = Request {
        range: Some(0..=20),
        ..request
    };
    let tuning = study(&fights("blow", "doom", "random", 100), |lab| {
        lab.tune(&version(&tables), &narrow, &mut |_| {})
    });
    assert!(
        tuning
            .conclusion()
            .unwrap()
            .starts_with("No value that was tried reaches 90.0%. The nearest, 20 gives")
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
fn an_endless_combo_is_reported_with_its_cards_although_it_wins_before_any_cap() {
    let tables = with_combo();
    let report = study(
        &fights("spark spark tinder tinder once", "ogre", "greedy", 10),
        |lab| lab.report(&version(&tables), &mut |_| {}),
    );
    let [found] = &report.findings[..] else {
        panic!("{}", report.json()["findings"])
    };
    assert_eq!(
        (
            found.oddity.summary.as_str(),
            found.games,
            report.summary.stalls
        ),
        ("Spark and Tinder can be played without end.", 10, 0)
    );
    assert!(
        log_of(&tables, &found.example)
            .iter()
            .filter(|(_, line)| line.contains("You play Spark"))
            .count()
            >= 20
    );
}

#[test]
fn a_long_turn_that_must_end_is_no_loop() {
    let batch = fights("spark spark", "ogre", "greedy", 5);
    let report = study(&batch, |lab| {
        lab.report(&version(&with_combo().setting("energy", "20")), &mut |_| {})
    });
    assert!(report.findings.is_empty() && report.summary.actions > 5 * 40);
}

#[test]
fn a_combo_that_no_game_comes_upon_is_found_among_the_pairs() {
    let report = study(&runs(1), |lab| {
        lab.loops(&version(&with_combo()), &mut |_| {})
    });
    let found: Vec<_> = report
        .findings
        .iter()
        .map(|found| found.oddity.summary.as_str())
        .collect();
    assert_eq!(found, ["Spark and Tinder can be played without end."]);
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
fn a_report_adds_up_and_is_the_same_on_any_number_of_threads() {
    for template in ["deck", "advanced"] {
        let (tables, batch) = (Tables::of(template), runs(12));
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| study(&batch, |lab| lab.report(&version(&tables), &mut |_| {})))
        };
        let (report, json) = (on(1), on(3).json());
        assert_eq!(report.json(), json);
        assert_eq!(
            report.summary,
            study(&batch, |lab| lab.summary(&version(&tables), &mut |_| {}))
        );
        let sum = |table: &str, of: &dyn Fn(&serde_json::Value) -> f64| {
            json["report"][table]
                .as_array()
                .unwrap()
                .iter()
                .map(of)
                .sum::<f64>()
                .round()
        };
        let number = |row: &serde_json::Value, name: &str| row[name].as_f64().unwrap_or_default();
        assert_eq!(
            sum("floors", &|row| 12.0 * number(row, "ended")),
            12.0 - report.summary.wins as f64
        );
        assert_eq!(
            sum("encounters", &|row| number(row, "deaths")),
            report.summary.losses as f64
        );
        assert_eq!(
            sum("encounters", &|row| number(row, "turns")
                * number(row, "fights")),
            (12.0 * report.summary.turns.mean).round()
        );
        assert!(
            sum("cards", &|row| number(row, "picked")) > 24.0
                && sum("cards", &|row| f64::from(
                    number(row, "picked") > number(row, "offered")
                )) == 0.0
        );
    }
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
    let (report, folder) = (
        study(&runs(2), |lab| lab.report(&version(&tables), &mut |_| {})),
        tempfile::tempdir().unwrap(),
    );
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
    let (batch, progress, mut seen) = (
        fights("blow", "doom", "random", 1_000_000_000),
        Progress::default(),
        Vec::new(),
    );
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
    let (batch, before, after) = (
        fights("blow", "doom", "greedy", 200),
        version(&gamble(3)),
        version(&gamble(6)),
    );
    let (recall, plain) = (
        BaselineGames::of(&batch),
        study(&batch, |lab| lab.compare(&before, &after, &mut |_| {})),
    );
    assert_eq!(
        study(&batch, |lab| lab.baseline(&before, &recall, &mut |_| {})).wins,
        plain.before.wins
    );
    // With `after` in the place of `before`, only what is recalled can give these figures.
    let recalled = study(&batch, |lab| {
        lab.compare_recalling(&after, Some(&recall), &after, &mut |_| {})
    });
    assert_eq!(serde_json::json!(recalled), serde_json::json!(plain));
}

#[test]
fn the_hunt_for_combos_takes_in_every_card_when_one_fight_is_played() {
    let tables = Tables::blank().card("echo", "draw 2", &[("cost", "0"), ("rarity", "common")]);
    let batch = Batch {
        setup: Setup {
            encounter: Some("rat_pair".into()),
            ..Setup::default()
        },
        ..runs(4)
    };
    let findings = study(&batch, |lab| lab.loops(&version(&tables), &mut |_| {})).findings;
    assert_eq!(
        Vec::from_iter(
            findings
                .iter()
                .map(|finding| finding.oddity.rows[0].id.as_str())
        ),
        ["echo"]
    );
}

#[test]
fn power_picks_a_relic_up_wherever_the_game_starts() {
    let tables = Tables::blank()
        .with("relics anvil: hooks=pickup: max_hp 50; upgrade [deck choose 1]")
        .enemy("doom", 99, "End: damage 999", &[]);
    let from_a_floor = Batch {
        setup: Setup {
            floor: Some(2),
            ..Setup::default()
        },
        ..runs(3)
    };
    for batch in [
        fights("strike defend", "doom", "greedy", 3),
        fights("strike defend", "doom", "random", 3),
        from_a_floor,
    ] {
        let power = study(&batch, |lab| {
            lab.power(
                &version(&tables),
                &words("anvil"),
                Measure::HpLost,
                &mut |_| {},
            )
        });
        let contrast = &power.ranking[0].contrast;
        let log = log_of(
            &tables,
            contrast
                .worse
                .as_ref()
                .or(contrast.better.as_ref())
                .unwrap(),
        );
        assert!(
            log.iter()
                .any(|(action, line)| *action <= 1 && line.contains("50")),
            "{log:?}"
        );
    }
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
fn tune_breaks_no_row_outside_its_fight_and_leaves_a_number_that_changes_nothing() {
    let tables = gamble(5).with("enemies rat: hp_min=20 | hp_max=22");
    let parameter = TunedParameter::named(&tables.0, "enemies", "rat", Some("hp_max")).unwrap();
    let request = Request {
        parameter,
        range: Some(1..=4),
        points: 4,
        measure: Measure::WinRate,
        target: Some(0.5),
    };
    let tuning = study(&fights("blow", "doom", "greedy", 20), |lab| {
        lab.tune(&version(&tables), &request, &mut |_| {})
    });
    assert_eq!(
        Vec::from_iter(tuning.refused.iter().map(|refused| refused.value)),
        [1, 2]
    );
    assert!(
        tuning
            .conclusion()
            .unwrap()
            .starts_with("No value that was tried changes these games, and 22 gives")
    );
}

#[test]
fn a_report_leaves_no_sheet_of_an_earlier_one_and_its_figures_are_numbers() {
    let (tables, folder) = (gamble(0), tempfile::tempdir().unwrap());
    for (batch, has_floors) in [
        (runs(2), true),
        (fights("blow", "doom", "greedy", 2), false),
    ] {
        let report = study(&batch, |lab| lab.report(&version(&tables), &mut |_| {}));
        report
            .write_sheets(
                folder.path(),
                &Home::at(folder.path().join("home")),
                Overwrite::Refuse,
            )
            .unwrap();
        assert_eq!(folder.path().join("report_floors.csv").exists(), has_floors);
    }
    let summary = std::fs::read_to_string(folder.path().join("report_summary.csv")).unwrap();
    assert!(
        summary.contains("\r\ngreedy,1,2,0,2,0,0,0,0,0.6576,70,1,"),
        "{summary}"
    );
}

#[test]
fn a_combo_with_a_relic_is_found_and_its_game_shows_it() {
    let tables = Tables::blank()
        .card("idle", "block 0", &[("rarity", "common")])
        .with("relics top: hooks=card_played: draw 1");
    let batch = Batch {
        setup: Setup {
            relics: Some(words("top")),
            ..Setup::default()
        },
        ..runs(1)
    };
    let findings = study(&batch, |lab| lab.loops(&version(&tables), &mut |_| {})).findings;
    let log = log_of(&tables, &findings[0].example);
    assert!(
        log.iter()
            .filter(|(_, line)| line.contains("You play idle"))
            .count()
            > 100
    );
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

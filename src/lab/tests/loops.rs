//! Endless combos, and games that cannot end.

use super::*;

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
            >= 60
    );
}

/// The rows of the smallest loop, which its replay must really play.
fn loop_in(tables: &Tables) -> Vec<String> {
    let batch = Batch {
        bot: "random".into(),
        ..runs(1)
    };
    let findings = study(&batch, |lab| lab.loops(&version(tables), &mut |_| {})).findings;
    let Some(finding) = findings.iter().find(|finding| finding.games == 0) else {
        return Vec::new();
    };
    let replay = finding.example.replay();
    let last_turn = replay
        .actions
        .iter()
        .rev()
        .take_while(|command| command.name() != "end_turn");
    assert!(last_turn.count() > 12 && !log_of(tables, &finding.example).is_empty());
    finding
        .oddity
        .rows
        .iter()
        .map(|row| row.id.to_string())
        .collect()
}

fn with_offered(cards: &[(&str, &str, &str)]) -> Tables {
    let tables = Tables::blank().with("enemies rat: hp_min=500 | hp_max=500");
    cards.iter().fold(tables, |tables, (id, cost, effects)| {
        let is_a_power = id.ends_with("_power");
        let kind = if is_a_power { "power" } else { "skill" };
        let target = if effects.contains("damage") {
            "enemy"
        } else {
            "self"
        };
        tables.card(
            id,
            effects,
            &[
                ("cost", cost),
                ("rarity", "rare"),
                ("type", kind),
                ("target", target),
            ],
        )
    })
}

#[test]
fn a_loop_is_found_through_a_power_that_takes_a_whole_turn_to_play() {
    let tables = with_offered(&[
        ("thrift_power", "3", "apply thrift 1"),
        ("dig", "1", "damage 1; draw 2"),
    ]);
    assert_eq!(
        loop_in(
            &tables
                .clone()
                .with("statuses thrift: hooks=card_played: block 1")
        ),
        [""; 0]
    );
    assert_eq!(
        loop_in(&tables.with("statuses thrift: hooks=card_drawn: energy 1")),
        ["dig", "thrift_power"]
    );
}

#[test]
fn a_loop_is_found_through_a_relic() {
    let tables = with_offered(&[("flick", "0", "damage 1")])
        .with("relics top: rarity=rare | hooks=card_played: draw 1");
    assert_eq!(loop_in(&tables), ["flick", "top"]);
}

#[test]
fn a_loop_is_found_that_needs_three_kinds_of_card_in_the_right_order() {
    let cards = [
        ("survey", "2", "damage 1; draw 3"),
        ("wind", "0", "apply spring 1"),
        (
            "release",
            "0",
            "energy (2 * self.state(spring)); apply spring -99",
        ),
    ];
    let tables = with_offered(&cards).row("statuses", "spring", &[]);
    assert_eq!(loop_in(&tables), ["release", "survey", "wind"]);
}

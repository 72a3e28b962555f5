//! What the words of a profile are in the deck game.

use super::kit::Tables;
use crate::engine::{Action, Seed, Silent};
use crate::game::script::Scripted;
use crate::game::{Bot, Game, HasBots, Setup};
use crate::lab::{Batch, Lab, Progress, Version};
use crate::table::references;

fn tables(cells: &[(&str, &str)]) -> Tables {
    Tables::blank()
        .enemy("ogre", 90, "Hit: damage 9", &[("race", "giant")])
        .enemy("gnat", 30, "Hit: damage 2", &[("starts_with", "thorns 1")])
        .card("salve", "heal 1", &[("cost", "1"), ("target", "self")])
        .card(
            "cleave",
            "damage 1",
            &[("cost", "1"), ("type", "attack"), ("target", "all")],
        )
        .row("profiles", "mine", cells)
}

/// Its first turn, against an ogre and a gnat.
fn turn(cells: &[(&str, &str)]) -> String {
    let mut game =
        tables(cells).fight_with("strike strike defend salve cleave", "ogre gnat", |setup| {
            setup.hp = Some(30)
        });
    let mut bot = game.game.bot("mine").unwrap();
    let mut captions = Vec::new();
    while let Some(action) = bot
        .decide(&game.game, &game.run)
        .filter(|action| *action != Action::EndTurn)
    {
        captions.push(
            game.game
                .caption(&game.run, &action)
                .replace("Play ", "")
                .to_lowercase(),
        );
        game.act(&action);
    }
    captions.join(", ")
}

#[test]
fn actions_targets_and_subjects_mean_what_the_manual_says() {
    for (rules, wanted) in [
        ("", "defend, strike at ogre, strike at ogre"),
        (
            "attack target=lowestLifeEnemy",
            "strike at gnat, strike at gnat, cleave",
        ),
        (
            "cast spell=weapon target=mostDangerousEnemy; heal",
            "strike at ogre, strike at ogre, salve",
        ),
        (
            "heal if self.life < 31; buff if self.shield < 1; endTurn",
            "salve, defend",
        ),
        (
            "cast spell=weapon target=fighter:1 if self.ap > 2; endTurn",
            "strike at gnat",
        ),
        (
            "avoid spell=weapon; avoid spell=defend; avoid spell=cleave",
            "salve",
        ),
        (
            "avoid target=race:giant; avoid spell=salve",
            "defend, strike at gnat, strike at gnat",
        ),
        (
            "focus target=monster:gnat; focus target=monster:gnat",
            "defend, strike at gnat, strike at gnat",
        ),
        (
            "endTurn if enemy.state is thorns and enemy.race is giant and enemies.count is 2 and allies.count is 0",
            "",
        ),
        (
            "retreat; attack target=closestEnemy; endTurn if self.mp < 9 or enemies.within cells 9 <= 9",
            "defend, strike at ogre, strike at ogre",
        ),
    ] {
        assert_eq!(turn(&[("rules", rules)]), wanted, "{rules}");
    }
    assert_eq!(
        turn(&[("opening", "cleave, weapon"), ("rules", "endTurn")]),
        "cleave, strike at ogre"
    );
    let only_the_weak = r#"{"spell":"strike","when":{"target.life":{"below":31}}}"#;
    let played = turn(&[("spells", only_the_weak)]);
    assert!(
        played.contains("strike at gnat") && !played.contains("ogre"),
        "{played}"
    );
}

#[test]
fn what_the_game_lacks_and_rows_that_are_missing_are_warnings() {
    let report = tables(&[
        ("rules", "retreat if self.mp < 1; cast spell=bsh"),
        ("opening", "weapon"),
    ])
    .report();
    let found = report
        .problems()
        .iter()
        .filter(|problem| problem.table == "profiles");
    assert_eq!(
        found
            .map(|problem| (problem.is_error(), problem.finding.message.to_string()))
            .collect::<Vec<_>>(),
        [
            "this game has no `retreat`, so the rule is passed over",
            "this game has no `self.mp`, so it never holds",
            "no card `bsh`; did you mean `bash`?",
        ]
        .map(|message| (false, message.to_owned()))
    );
    assert_eq!(
        Tables::blank()
            .row("profiles", "greedy", &[])
            .report()
            .errors()
            .count(),
        1
    );
}

#[test]
fn a_renamed_card_or_enemy_follows_into_profiles() {
    let mut document = tables(&[
        (
            "rules",
            "cast spell=salve target=monster:gnat if enemy.monster is gnat",
        ),
        ("opening", "salve"),
    ])
    .0;
    for (table, from, to) in [("cards", "salve", "balm"), ("enemies", "gnat", "sand fly")] {
        let at = document
            .named(table)
            .rows()
            .iter()
            .position(|row| row.id() == from)
            .unwrap();
        references::rename(&document, document.id_of(table), at, to)
            .unwrap()
            .apply(&mut document);
    }
    assert_eq!(
        crate::language::profile::sentences(document.named("profiles").rows()[0].record())[..2],
        [
            "Open with balm.",
            "1. When sand fly is among the enemies, use balm on sand fly."
        ]
    );
}

#[test]
fn a_profile_of_no_rules_is_greedy_and_an_opening_is_played_in_every_fight() {
    let tables = Tables::of("deck").row("profiles", "empty", &[]).row(
        "profiles",
        "basher",
        &[
            ("opening", "bash"),
            (
                "rules",
                "avoid spell=bash if fight.round >= 99; heal if fight.round >= 99",
            ),
        ],
    );
    let batch = Batch {
        setup: Setup::default(),
        bot: "greedy".into(),
        games: 6,
        seed: Seed::FIXED,
    };
    let lab = Lab {
        batch: &batch,
        progress: &Progress::default(),
    };
    let version = Version::checked(tables.0.clone());
    let entrants = lab
        .contest(&version, &["empty".into()], &mut |_| {})
        .unwrap();
    assert_eq!(
        (entrants[0].summary.actions, entrants[0].summary.hp_lost),
        (entrants[1].summary.actions, entrants[1].summary.hp_lost)
    );

    let game = tables.prepare(&Setup::default()).unwrap();
    let mut bot = game.bot("basher").unwrap();
    let mut run = game.start(batch.seed, &mut Silent);
    let mut openings = Vec::new();
    while let Some(action) = bot.decide(&game, &run) {
        let reasons = bot
            .reasons(&game, &run)
            .map(|reasons| reasons.lines)
            .unwrap_or_default();
        openings.extend(
            reasons
                .contains(&"The opening has bash.".into())
                .then(|| run.floor()),
        );
        game.act(&mut run, &action, &mut Silent).unwrap();
    }
    assert!(
        openings.len() > 2 && openings.is_sorted_by(|a, b| a < b),
        "{openings:?}"
    );
}

#[test]
fn the_report_counts_each_rule_and_names_those_that_never_fired() {
    let tables = tables(&[("rules", "endTurn if fight.round <= 2; heal")]);
    let setup = Setup {
        encounter: Some("rat_pair".into()),
        ..Setup::default()
    };
    let batch = Batch {
        setup,
        bot: "mine".into(),
        games: 5,
        seed: Seed::FIXED,
    };
    let report = Lab {
        batch: &batch,
        progress: &Progress::default(),
    }
    .report(&Version::checked(tables.0), &mut |_| {})
    .unwrap();
    let rules = &report.json()["report"]["rules"];
    assert_eq!(
        (rules[0]["fired"].as_u64(), rules[1]["held"].as_u64()),
        (Some(10), Some(report.summary.actions))
    );
    assert_eq!(report.never_fired, ["2. Heal."]);
}

//! What the language does at its edges. `census` has its everyday use.

use super::kit::{Playing, Tables, words};
use super::scenario;
use crate::deck::DeckGame;
use crate::deck::statuses::Status;
use crate::engine::{Action, Event, Keyword};
use crate::game::Setup;
use crate::game::preview::Previews;
use crate::table::check::{CheckContext, Checker};
use crate::table::{Column, Row, references};

fn base() -> Tables {
    Tables::blank().enemy("dummy", 100, "Wait:", &[])
}

#[track_caller]
fn expect(tables: &Tables, line: &str) {
    assert!(scenario::run(tables, line).unwrap() > 0);
}

fn stall(game: &Playing) -> &str {
    game.run.why_stalled.as_deref().unwrap()
}

#[test]
fn hooks_that_set_each_other_off_are_named() {
    let tables = (base().card("go", "apply ping; apply pong; block 1", &[]))
        .row(
            "statuses",
            "ping",
            &[("hooks", "block_gained: apply strength 1")],
        )
        .row(
            "statuses",
            "pong",
            &[(
                "hooks",
                "status_gained if event.status is strength: block 1",
            )],
        );
    assert_eq!(
        stall(tables.fight("go", "dummy").play("go")),
        "stopped at the cap of 40 hooks and cards that set each other off, in go → ping → pong → ping"
    );
    let mut echo = base()
        .card("echo", "repeat [this] x2", &[])
        .fight("echo", "dummy");
    assert!(stall(echo.play("echo")).ends_with("in echo → echo"));
}

#[test]
fn a_formula_without_an_answer_stops_the_game_and_is_quoted() {
    for (cells, why) in [
        (
            &[("effects", "damage (6 / self.shield)")][..],
            "`6 / self.shield` divides by zero, in odd",
        ),
        (
            &[("effects", "block (self.life * 1000000 * 1000)")],
            "`self.life * 1000000 * 1000` goes beyond the limit of 1,000,000,000, in odd",
        ),
        (
            &[("cost", "1 % self.shield")],
            "`1 % self.shield` divides by zero, in odd",
        ),
        (
            &[("play_if", "1 / self.shield > 0")],
            "`1 / self.shield > 0` divides by zero, in odd",
        ),
    ] {
        assert_eq!(
            stall(
                base()
                    .card("odd", "", cells)
                    .fight("odd", "dummy")
                    .play("odd")
            ),
            format!("stopped because {why}")
        );
    }
    let mut many = base()
        .card("many", "block 1 x(1000000 * 1000)", &[])
        .fight("many", "dummy");
    assert_eq!(
        stall(many.play("many")),
        "stopped at the cap of 1,000,000 effects in one fight, in many"
    );
}

#[test]
fn a_summon_without_end_is_stopped() {
    let mut breeding = base()
        .enemy("hydra", 5, "Grow: summon hydra", &[])
        .fight("strike", "hydra");
    assert_eq!(
        stall(breeding.play(&"end ".repeat(6))),
        "stopped at the cap of 32 living enemies, in hydra"
    );
    let mut relay = base()
        .enemy("relay", 5, "Pass: summon relay; flee", &[])
        .fight("strike", "relay");
    assert_eq!(
        stall(relay.play(&"end ".repeat(250))),
        "stopped at the cap of 250 enemies in one fight, in relay"
    );
}

#[test]
fn a_choice_suspends_the_action_and_tells_each_event_once() {
    let tables = base().card(
        "sift",
        "damage 3; move_cards [hand choose 2] >exhaust; block (4 * last.count)",
        &[],
    );
    let mut game = tables.fight("sift strike defend bash", "dummy");
    let mut events = std::mem::take(&mut game.play("sift").events);
    assert_eq!(
        (
            game.hp()[1],
            game.block()[0],
            game.run.choice().unwrap().left
        ),
        (97, 0, 2)
    );
    for refused in [
        Action::EndTurn,
        Action::Select { answer: None },
        Action::Select { answer: Some(1) },
    ] {
        let before = game.run.clone();
        assert!(game.attempt(&refused).is_err() && game.run == before);
    }
    for id in ["bash", "strike"] {
        events.append(
            &mut game
                .act(&Action::Select {
                    answer: Some(game.uid(id)),
                })
                .events,
        );
    }
    assert_eq!(
        (
            game.hp()[1],
            game.block()[0],
            game.hand(),
            game.run.choice()
        ),
        (97, 8, "defend".into(), None)
    );
    assert_eq!(
        events
            .iter()
            .filter(|event| matches!(event, Event::Damage { .. } | Event::Play { .. }))
            .count(),
        2
    );
}

#[test]
fn a_choice_can_come_as_a_fight_starts_and_between_fights() {
    let tables = (base().row(
        "relics",
        "sieve",
        &[("hooks", "combat_start: move_cards [draw up_to 1] >exhaust")],
    ))
    .row(
        "relics",
        "forge",
        &[(
            "hooks",
            "pickup: upgrade [deck choose 1]; move_cards [deck choose 1] >gone",
        )],
    );
    expect(
        &tables,
        "deck strike bash; relics sieve; ? hand -, choice strike bash; select none; ? hand strike bash",
    );
    expect(
        &tables,
        "run; deck strike bash defend; relics forge; select bash defend; ? deck strike bash+, phase map",
    );
}

#[test]
fn marks_last_as_long_as_they_say() {
    let tables = (base().card(
        "cheap",
        "set_cost [hand card=bash] 1; set_cost [hand card=bash] 0 lasts=turn",
        &[],
    ))
    .card(
        "once",
        "set_cost [hand] 0 lasts=until_played; upgrade [hand] lasts=turn",
        &[],
    )
    .card(
        "grow",
        "damage (var(n) + 100); add_var n 1 lasts=run; upgrade [hand] lasts=run; block (var(n))",
        &[],
    );
    expect(
        &tables,
        "deck cheap bash; play cheap; ? cost.bash 0; play end; ? cost.bash 1",
    );
    expect(
        &tables,
        "deck once bash; play once end; ? hand once bash, cost.bash 0; play bash end; ? cost.bash 2",
    );

    let lone = ["rat_pair", "rat_swarm"].iter().fold(tables, |tables, id| {
        tables.row("encounters", id, &[("enemies", "rat")])
    });
    expect(
        &lone,
        "run; deck grow bash; jump fight; play grow@0; ? deck grow bash+; jump boss; give e0.hp 900; play grow@0; ? block 2",
    );
}

#[test]
fn modifiers_add_then_scale_then_set_then_bound() {
    let with = |modifiers| base().row("relics", "lens", &[("modifiers", modifiers)]);
    for (modifiers, hp) in [
        ("hit_dealt percent 150 | hit_dealt add 1", 90),
        (
            "hit_dealt at_most 8 | hit_dealt set 20 | hit_dealt add 1",
            92,
        ),
        ("hit_dealt add -9 | hit_dealt at_least 2", 98),
    ] {
        expect(
            &with(modifiers),
            &format!("deck strike; relics lens; play strike; ? e0.hp {hp}"),
        );
    }
}

#[test]
fn a_death_hook_can_save_its_owner() {
    let tables = base().enemy("biter", 9, "Bite: damage 50", &[]).row(
        "relics",
        "tail",
        &[("hooks", "death if var(used) is 0: heal 10; set_var used")],
    );
    expect(
        &tables,
        "hp 5; vs biter; relics tail; play end; ? hp 10; play end; ? phase defeat",
    );
}

#[test]
fn a_row_takes_the_place_of_a_built_in_status() {
    let tables = base().row(
        "statuses",
        "vulnerable",
        &[
            ("debuff", "true"),
            ("modifiers", "hit_taken percent 200"),
            ("max", "1"),
        ],
    );
    expect(
        &tables,
        "deck bash strike; play bash end strike; ? e0.hp 80, e0.vulnerable 1",
    );
}

#[test]
fn a_character_has_its_own_start_and_rewards() {
    let tables = (base()
        .row(
            "characters",
            "red",
            &[("deck", "strike x2"), ("max_hp", "50")],
        )
        .row("characters", "blue", &[("deck", "defend")]))
    .card("mine", "", &[("character", "blue")])
    .card("ours", "", &[])
    .card("gift", "copy_cards [pool] >hand", &[("rarity", "special")]);
    let as_ = |id: &str, deck: Option<&str>| {
        Setup {
            character: Some(id.into()),
            deck: deck.map(words),
            ..Setup::default()
        }
        .against(words("dummy"))
    };
    let red = tables.start(&Setup::default(), 1).run.hero;
    assert_eq!((red.max_hp, red.deck.len(), red.relics.len()), (50, 2, 0));
    let pools =
        ["red", "blue"].map(|id| tables.start(&as_(id, Some("gift")), 1).play("gift").hand());
    assert!(
        !pools[0].contains("mine") && pools[0].contains("ours") && pools[1].contains("mine ours"),
        "{pools:?}"
    );
}

#[test]
fn a_rename_reaches_into_formulas_and_conditions() {
    let line = "apply heat 1; damage (2 * self.state(heat)) if target.state is heat or self.state(heat) > 1";
    let mut document = base()
        .row("statuses", "heat", &[])
        .card("flare", line, &[])
        .0;
    references::rename(&document, document.id_of("statuses"), 0, "slow burn")
        .unwrap()
        .apply(&mut document);
    assert_eq!(
        Column::named("effects").text(document.named("cards").find("flare").unwrap()),
        line.replace("heat", "\"slow burn\"")
    );
}

#[test]
fn each_slip_in_the_language_gets_its_own_problem() {
    for (cells, expected) in [
        (
            &[("effects", "apply waek")][..],
            "missing-reference effects[0].status: no status `waek`; did you mean `weak`?",
        ),
        (
            &[("effects", "damage (self.state(posion))")],
            "missing-reference effects[0].amount: no status `posion`; did you mean `poison`?",
        ),
        (
            &[("cost", "1 + slef.energy"), ("effects", "draw 1")],
            "bad-formula cost: `slef.energy` is neither a number nor a subject; did you mean `self.energy`? (at character 5)",
        ),
        (
            &[
                ("effects", "draw 1"),
                ("tags", "fire"),
                ("play_if", "cards(tag: fier) > 0"),
            ],
            "unknown-name play_if: no row has the tag `fier`; did you mean `fire`?",
        ),
        (
            &[("hooks", "rested: draw 1")],
            "no-effect hooks[0].do[0].op: this `draw` makes no difference outside a fight",
        ),
        (
            &[("effects", "block stacks")],
            "no-effect effects[0].amount: only a status has `stacks`",
        ),
        (
            &[("text", "{2}"), ("effects", "draw 1")],
            "idle-placeholder text: {2} shows 0",
        ),
    ] {
        let report = Tables::blank().card("odd", "", cells).report();
        let found: Vec<_> = report
            .problems()
            .iter()
            .map(|problem| &problem.finding)
            .map(|found| format!("{} {}: {}", found.code.name, found.path, found.message))
            .collect();
        assert!(
            matches!(&found[..], [only] if only.starts_with(expected)),
            "{found:?}"
        );
    }
}

#[test]
fn a_jengine_target_names_each_extension_once() {
    let tables = (Tables::blank().row("statuses", "heat", &[])).card(
        "odd",
        "damage (self.shield) @ally; apply heat; flee if self.life < 5",
        &[
            ("cost", "X"),
            ("hooks", "turn_end: max_hp (gold)"),
            ("innate", "false"),
        ],
    );
    let report = Checker::new(CheckContext {
        for_jengine: true,
        ..CheckContext::default()
    })
    .check(&tables.0);
    let found: Vec<_> = report
        .errors()
        .map(|problem| problem.to_string().replace("a jengine game ", ""))
        .collect();
    assert_eq!(
        found,
        [
            "cards › odd › cost: has no formulas",
            "cards › odd › effects[0].amount: has no formulas",
            "cards › odd › effects[0].target: has no target `ally`",
            "cards › odd › effects[1].status: has no status `heat`",
            "cards › odd › effects[2].op: has no op `flee`",
            "cards › odd › effects[2].when: has no field `when`",
            "cards › odd › hooks: has no field `hooks`",
            "statuses › heat › id: reads no `statuses` table",
        ]
    );
}

#[test]
fn text_is_written_from_the_effects() {
    for (effects, cells, expected) in [
        (
            "damage 3 x2; apply weak 1; block 4",
            &[][..],
            "Deal {d} damage {x} times. Apply {m} Weak. Gain {b} block.",
        ),
        (
            "damage self.shield @all; draw 1 if last.kills",
            &[],
            "Deal damage equal to your block to all enemies. If that is fatal, draw {m} card.",
        ),
        (
            "damage 5 x(X)",
            &[("cost", "X")],
            "Deal {d} damage X times.",
        ),
        (
            "move_cards [hand choose 2 type=attack] >exhaust",
            &[("hooks", "card_drawn: energy -1")],
            "Exhaust 2 attacks from your hand. When you draw this, lose 1 energy.",
        ),
    ] {
        let tables = Tables::blank().card("new", effects, cells);
        let composed = DeckGame::compose(
            &tables.0,
            tables.0.id_of("cards"),
            tables.0.named("cards").find("new").unwrap(),
        );
        assert_eq!(
            composed,
            [("text", expected.into()), ("plus_text", String::new())]
        );
        assert_eq!(
            tables
                .row("cards", "new", &[("text", expected)])
                .report()
                .problems(),
            []
        );
    }
}

#[test]
fn numbered_placeholders_follow_formulas_and_earlier_effects() {
    let tables = base().card(
        "ram",
        "block 7; damage (2 * self.shield); damage 1; heal last.damage",
        &[("text", "{1} {2} {3} {4}")],
    );
    assert_eq!(tables.fight("ram", "dummy").text("ram", None), "7 14 1 1");
}

#[test]
fn every_recipe_in_the_cookbook_does_what_it_says() {
    let mut tables = base();
    let mut row = ("", "");
    let mut scenarios = Vec::new();
    let page = include_str!("../../../docs/cookbook.md");
    for line in page.lines() {
        if let Some(named) = line.split_once(" › ") {
            row = named;
        } else if let Some(cell) = line
            .strip_prefix("  ")
            .and_then(|cell| cell.split_once(": "))
        {
            tables = tables.row(row.0, row.1, &[cell]);
        }
        scenarios.extend(
            line.strip_prefix("<!-- ")
                .and_then(|line| line.strip_suffix(" -->")),
        );
    }
    assert_eq!(scenarios.len(), page.matches("```rows").count());
    scenarios.into_iter().for_each(|line| expect(&tables, line));
}

#[test]
fn the_built_in_rows_are_those_that_the_schema_names() {
    let tables = Tables::blank();
    let schema = tables.0.named("statuses").schema;
    assert_eq!(schema.built_in_ids().collect::<Vec<_>>(), Status::NAMES);
    for (status, row) in Status::ALL.iter().zip(&schema.built_in) {
        assert_eq!(status.is_debuff(), schema.record(row).flag("debuff"));
        assert!(
            Row::new(schema, row.clone())
                .analysis()
                .findings
                .iter()
                .all(|finding| finding.code.name == "beyond-jengine")
        );
    }
}

#[test]
fn a_card_that_costs_x_is_never_too_dear() {
    let tables = base().card("all_in", "damage X", &[("cost", "X")]).row(
        "relics",
        "tax",
        &[("modifiers", "card_cost add 1")],
    );
    expect(
        &tables,
        "deck all_in; relics tax; play all_in; ? e0.hp 97, energy 0",
    );
}

#[test]
fn the_first_pattern_passes_over_a_weight_that_comes_to_nothing() {
    expect(
        &base().enemy(
            "shy",
            9,
            "Hide ((self.shield)): | Peek: block 1",
            &[("pattern", "first")],
        ),
        "vs shy; ? e0.move Peek; play end; ? e0.move Hide",
    );
}

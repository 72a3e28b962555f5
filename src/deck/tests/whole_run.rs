//! Acts, events, menus, potions, pools, levels and unlocks.

use super::kit::Tables;
use super::whole_fight::{base, expect};
use crate::game::Setup;

const SKIP: &str = r#"do {"cmd":"pick","index":-1}"#;

fn three_acts() -> Tables {
    base()
        .row("relics", "key", &[("energy", "1"), ("rarity", "special")])
        .row(
            "encounters",
            "moon",
            &[("pool", "boss"), ("enemies", "dummy")],
        )
        .row(
            "acts",
            "cellar",
            &[("settings", "floors=4, treasure_row=0")],
        )
        .row(
            "acts",
            "attic",
            &[
                ("rooms", "shop, boss"),
                ("effects", "heal 999"),
                ("settings", "remove_price=7"),
            ],
        )
        .row(
            "acts",
            "roof",
            &[
                ("rooms", "boss"),
                ("encounters", "moon"),
                ("when", "relic is key"),
            ],
        )
}

#[test]
fn a_run_goes_through_the_acts_whose_conditions_hold() {
    let to_the_attic = format!("jump boss; win; ? phase reward, state.act 1; {SKIP}");
    let tables = three_acts();
    expect(
        &tables,
        &format!(
            "run; hp 9; {to_the_attic}; ? state.act 2, state.floor 4, hp 80; jump shop; ? state.floor 5, remove_price 7; jump boss; win; ? phase victory"
        ),
    );
    expect(
        &tables,
        &format!(
            "run; relics key; {to_the_attic}; jump boss; win; {SKIP}; jump boss; ? state.act 3, state.floor 7, e0.id dummy; win; ? phase victory"
        ),
    );
}

#[test]
fn a_late_floor_lies_in_its_own_act() {
    let details = crate::deck::setup::DeckDetails {
        from_floor: Some(6),
        ..Default::default()
    };
    let game = three_acts().start(&Setup::default().with_details(&details), 1);
    assert_eq!((game.run.act.number(), game.run.floor()), (2, 5));
    assert_eq!(
        game.run.map[game.run.next_rooms().next().unwrap() as usize].kind,
        crate::engine::RoomKind::Boss
    );
}

#[test]
fn an_encounter_rolls_its_line_up() {
    let tables = base().row(
        "encounters",
        "pack",
        &[
            ("pool", "easy"),
            ("enemies", "biter"),
            ("rolls", "2 different of hound / dummy, dummy"),
        ],
    );
    let line_ups: std::collections::BTreeSet<_> = (1..20)
        .map(|seed| {
            tables
                .start(
                    &Setup {
                        encounter: Some("pack".into()),
                        ..Setup::default()
                    },
                    seed,
                )
                .hp()[1..]
                .to_vec()
        })
        .collect();
    assert_eq!(
        line_ups,
        [vec![100, 12, 100, 100], vec![100, 100, 100, 12]].into()
    );
}

fn well() -> Tables {
    let options = "Drink (id=drink): heal 15 | Toss (id=toss, cost=(gold 30)): ~ It glows.: max_hp 1 ~ Never (0): lose_hp 9 \
        | Climb (id=climb, next=bottom) if self.life > 20: lose_hp 8 | Fight (page=bottom, fight=eel, next=hoard):";
    base()
        .row(
            "encounters",
            "eel",
            &[
                ("pool", "event"),
                ("enemies", "hound"),
                ("on_win", "gold 5"),
            ],
        )
        .row(
            "events",
            "well",
            &[("options", options), ("pages", "bottom: | hoard: gold 100")],
        )
}

#[test]
fn an_events_options_have_conditions_costs_outcomes_and_pages() {
    let tables = well();
    expect(
        &tables,
        r#"event well; hp 10; gold 29; ? phase event, state.event.options.*.affordable true false; deny {"cmd":"option","id":"toss"}; deny {"cmd":"leave"}; option drink; ? hp 25, phase map"#,
    );
    expect(
        &tables,
        "event well; gold 30; option toss; ? gold 0, max_hp 81, state.event.told It glows.; leave; ? phase map",
    );
    expect(
        &tables,
        "event well; gold 0; option climb; ? hp 72, state.event.page bottom; option 0; ? e0.id hound; win; ? gold 105, state.event.page hoard; leave; ? phase map",
    );
}

#[test]
fn an_event_comes_once_and_then_its_room_is_a_fight() {
    let tables = well().row("acts", "only", &[("rooms", "event, boss")]);
    expect(
        &tables,
        "run; jump event; option drink; jump event; ? phase combat",
    );
    expect(
        &tables.clone().row("events", "well", &[("repeats", "true")]),
        "run; jump event; option drink; jump event; ? phase event",
    );
    expect(
        &tables.setting("event_shop_percent", "100"),
        "run; jump event; ? phase shop",
    );
}

#[test]
fn an_event_with_no_way_out_ends_as_a_stall() {
    let tables = base().row("events", "maze", &[("options", "On (next=start):")]);
    let why = super::scenario::run(
        &tables,
        &format!("event maze{}", "; option 0".repeat(2_002)),
    )
    .unwrap_err();
    assert!(why.contains("the game is over"), "{why}");
}

#[test]
fn relics_add_and_remove_options() {
    let tables = base()
        .row("relics", "weights", &[("options", "Lift (id=lift) if var(lifts) < 1: add_var lifts; max_hp 3 | Muse (menu=reward): max_hp 2")])
        .row("relics", "coffee", &[("modifiers", "option_allowed set 0 if event.option is heal")]);
    expect(
        &tables,
        "run; relics weights; jump rest; option lift; ? max_hp 83, phase map; jump rest; ? state.rest.options.# 0",
    );
    expect(
        &tables.clone().card("prize", "damage 1", &[]),
        "run; relics weights; jump fight; win; option 0; ? max_hp 82, phase map, #deck 10",
    );
    expect(
        &tables,
        r#"run; relics coffee; deck strike+; jump rest; deny {"cmd":"rest","choice":"heal"}; leave; ? phase map"#,
    );
}

fn with_potions() -> Tables {
    base()
        .row(
            "potions",
            "fire",
            &[("target", "enemy"), ("effects", "damage 20 raw")],
        )
        .row(
            "potions",
            "tonic",
            &[("effects", "heal 15"), ("usable", "anywhere")],
        )
        .row(
            "potions",
            "fairy",
            &[
                ("usable", "never"),
                (
                    "hooks",
                    "death if self.life is 0: heal 9; lose_potion fairy",
                ),
            ],
        )
}

#[test]
fn potions_are_used_where_their_rows_allow_and_work_while_held() {
    let tables = with_potions();
    expect(
        &tables,
        "potions tonic fire; vs dummy dummy; use fire@1; ? e1.hp 80, state.potions.*.id tonic - -",
    );
    expect(
        &tables,
        r#"run; hp 9; potions fire tonic; deny {"cmd":"potion","slot":0}; use tonic; ? hp 24; do {"cmd":"potion","kind":"discard","slot":0}; ? state.potions.*.id - - -"#,
    );
    expect(
        &tables,
        "hp 5; potions fairy fairy; vs biter; play end; ? hp 9, state.potions.*.id - fairy -",
    );
    expect(&base(), "? state.potions.# 0");
}

#[test]
fn a_potion_waits_in_the_reward_for_a_slot_and_shops_sell_them() {
    let tables = with_potions()
        .setting("potion_percent", "100")
        .setting("potion_slots", "1");
    let take = r#"{"cmd":"potion","kind":"take"}"#;
    expect(
        &tables,
        &format!(
            r#"run; potions fire; jump fight; win; deny {take}; do {{"cmd":"potion","kind":"discard","slot":0}}; do {take}; deny {take}; ? state.reward.potion_waits false"#
        ),
    );
    let buy = |id| format!(r#"{{"cmd":"buy","kind":"potion","id":"{id}"}}"#);
    expect(
        &tables,
        &format!(
            "run; gold 200; jump shop; do {}; deny {}; ? gold 150, state.potions.*.id tonic",
            buy("tonic"),
            buy("fire")
        ),
    );
}

#[test]
fn effects_gain_lose_and_choose_relics() {
    let tables = |effects: &str| {
        base()
            .row("rarities", "boss", &[])
            .row(
                "relics",
                "crown",
                &[
                    ("rarity", "boss"),
                    ("energy", "1"),
                    ("hooks", "pickup: max_hp 5"),
                ],
            )
            .row("relics", "sceptre", &[("rarity", "boss"), ("energy", "1")])
            .row("pools", "regalia", &[("rarity", "boss")])
            .row(
                "events",
                "gift",
                &[("options", &format!("Take: {effects}"))],
            )
    };
    expect(
        &tables("gain_relic from=regalia pick=choose"),
        "event gift; option 0; ? state.choice.options.# 2; select crown; ? state.relics.*.id crown, max_hp 85",
    );
    expect(
        &tables("gain_relic crown; lose_relic sceptre"),
        "event gift; relics crown sceptre; option 0; ? state.relics.*.id crown",
    );
}

#[test]
fn a_pool_is_drawn_from_by_its_weights() {
    let tables = base()
        .card("likely", "damage 1", &[])
        .card("unlikely", "damage 1", &[])
        .card("go", "move_cards [pool random 1 from=odds] x500", &[])
        .row(
            "pools",
            "odds",
            &[("cards", "likely 4, unlikely"), ("exclusive", "true")],
        );
    let mut game = tables
        .clone()
        .fight_with("go", "dummy", |setup| setup.stacked = false);
    game.play("go");
    let likely = game
        .fight()
        .discard_pile()
        .iter()
        .filter(|card| game.game.content()[card.def].label.id == "likely");
    assert!((370..430).contains(&likely.count()));
    expect(
        &tables,
        "run; jump fight; win; ? state.reward.cards.*.id go",
    );
    expect(
        &tables.setting("reward_pool", "odds"),
        "run; jump fight; win; ? state.reward.cards.# 2",
    );
}

#[test]
fn levels_add_up_and_formulas_read_them() {
    let tables = base()
        .enemy("climber", 10, "Hit (attack): damage (10 + run.level)", &[])
        .row("levels", "tough", &[("modifiers", "enemy_hp percent 150")])
        .row(
            "levels",
            "weary",
            &[
                ("settings", "energy=2, starting_gold=1"),
                ("effects", "max_hp -5"),
            ],
        );
    expect(&tables, "vs climber; ? e0.hp 10, incoming 10");
    expect(
        &tables,
        "vs climber; level 2; ? e0.hp 15, incoming 12, energy 2",
    );
    expect(&tables, "run; level 2; ? max_hp 75, gold 1");
    let refusal = tables
        .prepare(&Setup {
            level: Some(3),
            ..Setup::default()
        })
        .err()
        .unwrap();
    assert_eq!(
        refusal.to_string(),
        "there is no level 3; the project has 2 levels"
    );
}

#[test]
fn what_is_still_locked_is_not_offered() {
    let tables = base()
        .card("early", "damage 1", &[])
        .card("late", "damage 1", &[])
        .row("unlocks", "first", &[("cards", "late")]);
    for (unlocks, offered) in [(Some(0), 1), (Some(1), 2), (None, 2)] {
        let game = tables
            .prepare(&Setup {
                unlocks,
                ..Setup::default()
            })
            .unwrap();
        assert_eq!(
            game.content()[crate::engine::PoolId::USUAL]
                .cards
                .rows()
                .count(),
            offered
        );
    }
}

#[test]
fn a_companion_comes_to_every_fight() {
    let tables = base().row("events", "stray", &[("options", "Feed it: summon hound")]);
    expect(
        &tables,
        "event stray; option 0; jump fight; ? state.combat.allies.*.id hound; win; jump elite; ? state.combat.allies.*.hp 12",
    );
}

#[test]
fn mistakes_in_the_new_tables_are_named() {
    let tables = well()
        .row(
            "events",
            "well",
            &[("options", "Go (next=botom): damage 3")],
        )
        .row("acts", "short", &[("rooms", "fight, rest")])
        .row("rarities", "odd", &[("colour", "red")])
        .row("cards", "strike", &[("type", "atack")]);
    let problems = tables.problems();
    for wanted in [
        "missing-reference at events › well › options[0].next",
        "no-effect at events › well › options[0].effects[0].op",
        "unreached at events › well › pages[0].id",
        "unreached at encounters › eel › id",
        "missing-value at acts › short › rooms",
        "wrong-type at rarities › odd › colour",
        "unknown-keyword at cards › strike › type",
    ] {
        assert!(
            problems.iter().any(|problem| problem == wanted),
            "{wanted} is not among {problems:#?}"
        );
    }
}

#[test]
fn the_bots_use_potions_and_weigh_options_by_what_they_do() {
    use crate::game::{Bot, HasBots};

    let tables = with_potions().row("events", "shrine", &[("options", "Bleed: lose_hp 30 | Go on (next=in): | Grow (page=in): max_hp 20 | Wilt (page=in): max_hp -20 | Leave:"), ("pages", "in:")]).setting("floors", "4");
    let details = crate::deck::setup::DeckDetails {
        event: Some("shrine".into()),
        ..Default::default()
    };
    let mut game = tables.start(&Setup::default().with_details(&details), 1);
    let mut bot = game.game.bot("greedy").unwrap();
    while game.phase() == "event" {
        game.act(&bot.decide(&game.game, &game.run).unwrap());
    }
    assert_eq!(game.run.hero.max_hp, 90);

    let mut game = tables
        .enemy("giant", 20, "Crush (attack): damage 500", &[])
        .fight_with("defend", "giant", |setup| {
            setup.potions = Some(vec!["fire".into()])
        });
    let mut bot = game.game.bot("greedy").unwrap();
    game.act(&bot.decide(&game.game, &game.run).unwrap());
    assert_eq!(game.phase(), "victory");
}

#[test]
fn a_bot_reaches_for_a_potion_in_a_later_turn_that_would_kill() {
    use crate::game::{Bot, HasBots};

    // The potion cannot kill it until its first move has cost it HP.
    let moves = "Swell (buff): lose_hp 15 | Crush (attack): damage 500";
    let mut game =
        with_potions()
            .enemy("giant", 35, moves, &[])
            .fight_with("defend", "giant", |setup| {
                setup.potions = Some(vec!["fire".into()])
            });
    game.act(&crate::engine::Action::EndTurn);
    let mut bot = game.game.bot("greedy").unwrap();
    game.act(&bot.decide(&game.game, &game.run).unwrap());
    assert_eq!(game.phase(), "victory");
}

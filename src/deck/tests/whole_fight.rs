//! Allies, zones, groups, signals, the course of a turn, and a designer's own kinds.

use super::kit::Tables;
use super::scenario;

/// `dummy` does nothing, `biter` hits for 10, and `hound` is a small one that hits for 3.
pub(super) fn base() -> Tables {
    Tables::blank()
        .enemy("dummy", 100, "Wait:", &[])
        .enemy("biter", 100, "Bite (attack): damage 10", &[])
        .enemy("hound", 12, "Nip (attack): damage 3", &[])
}

#[track_caller]
pub(super) fn expect(tables: &Tables, line: &str) {
    assert!(scenario::run(tables, line).unwrap() > 0);
}

fn with_a_card(effects: &str) -> Tables {
    base().card("go", effects, &[])
}

#[test]
fn a_players_summon_is_an_ally_that_acts_and_takes_the_blows() {
    let tables = with_a_card("summon hound");
    expect(
        &tables,
        "deck go; vs biter; play go; ? enemies 1, incoming 0, state.combat.enemies.0.intent.other_target ally:0, state.combat.allies.0.intent.other_hits.0 3",
    );
    expect(
        &tables,
        "deck go; vs biter; play go end; ? e0.hp 97, hp 80, state.combat.allies.0.hp 2; play end end; ? hp 70, e0.hp 94",
    );
    expect(
        &with_a_card("summon hound side=enemies"),
        "deck go; play go; ? enemies 2",
    );
    expect(
        &with_a_card("summon hound x9"),
        "deck go; play go; ? state.combat.allies.# 4",
    );
}

#[test]
fn enemies_choose_whom_to_go_for() {
    for (aim, wanted) in [
        ("front", "10 15, hp 80"),
        ("weakest", "20 5, hp 80"),
        ("back", "20 15, hp 70"),
        ("player", "20 15, hp 70"),
    ] {
        let tables = with_a_card("summon hound 20; summon hound 15").row(
            "enemies",
            "biter",
            &[("aim", aim)],
        );
        expect(
            &tables,
            &format!("deck go; vs biter; play go end; ? state.combat.allies.*.hp {wanted}"),
        );
    }
}

#[test]
fn front_and_back_can_be_addressed_on_both_sides() {
    let tables = with_a_card(
        "damage 1 @front; damage 2 @back; damage 4 @weakest; summon hound x2; block 3 @front_ally; block 5 @chosen_ally",
    );
    expect(
        &tables,
        "deck go; vs dummy hound dummy; play go@0; select 1; ? state.combat.enemies.*.hp 99 8 98, state.combat.allies.*.block 3 5",
    );
}

#[test]
fn a_collapsed_enemy_cannot_be_reached_and_may_come_back() {
    let undying = |how: &str| {
        with_a_card("damage 50").enemy(
            "ghoul",
            20,
            "Wait (next=Wait): | Rise: heal 9",
            &[(
                "hooks",
                &format!("death if var(fell) is 0: set_var fell; {how}; set_move Rise"),
            )],
        )
    };
    expect(
        &undying("collapse"),
        "deck go; vs ghoul; play go; ? phase victory",
    );
    expect(
        &undying("collapse"),
        "deck go go; vs ghoul dummy; play go@0; refuse go@0; play end; ? e0.hp 9, enemies 2",
    );
    expect(
        &undying("collapse holds"),
        "deck go go; vs ghoul; play go; ? phase combat; refuse go; play end go; ? phase victory",
    );
}

fn with_orbs(effects: &str) -> Tables {
    with_a_card(effects)
        .row("zones", "orbs", &[("slots", "2")])
        .row(
            "statuses",
            "spark",
            &[
                ("zone", "orbs"),
                ("hooks", "turn_end: damage 1 raw | released: damage 10 raw"),
            ],
        )
        .row(
            "statuses",
            "gloom",
            &[
                ("zone", "orbs"),
                ("hooks", "turn_end: charge 2 | released: block stacks raw"),
            ],
        )
        .row(
            "statuses",
            "bomb",
            &[
                ("zone", "orbs"),
                ("decay", "turn_end"),
                ("hooks", "released: damage 40 raw"),
            ],
        )
}

#[test]
fn a_full_zone_releases_its_oldest_and_each_slot_keeps_its_own_stacks() {
    let held = "state.combat.player.zones.orbs.held.*";
    expect(
        &with_orbs("apply spark; apply gloom 5; apply gloom 1"),
        &format!("deck go; play go; ? e0.hp 90; play end; ? {held}.stacks 7 3"),
    );
    expect(
        &with_orbs("apply spark x2"),
        "deck go; play go end; ? e0.hp 98",
    );
    expect(
        &with_orbs("apply bomb 2"),
        "deck go; play go end; ? e0.hp 100; play end; ? e0.hp 60",
    );
    for (op, hp, left) in [
        ("release", 90, "gloom"),
        ("drop", 100, "gloom"),
        ("trigger", 90, "spark gloom"),
        ("requeue", 90, "gloom spark"),
    ] {
        expect(
            &with_orbs(&format!("apply spark; apply gloom; {op} orbs")),
            &format!("deck go; play go; ? e0.hp {hp}, {held}.status {left}"),
        );
    }
    expect(
        &with_orbs(
            "slots orbs 1; apply spark x3; damage (self.zone(orbs) + 10 * self.kinds(orbs)); slots orbs -2",
        ),
        &format!("deck go; play go; ? e0.hp 87, {held}.status spark"),
    );
}

#[test]
fn statuses_of_a_group_end_each_other() {
    let stances = |effects| {
        with_a_card(effects)
            .row(
                "statuses",
                "calm",
                &[
                    ("group", "stance"),
                    ("max", "1"),
                    ("hooks", "ended: energy 2"),
                ],
            )
            .row(
                "statuses",
                "wrath",
                &[
                    ("group", "stance"),
                    ("max", "1"),
                    ("hooks", "started: damage 5"),
                ],
            )
            .row(
                "relics",
                "beads",
                &[("hooks", "group_changed if event.group is stance: block 1")],
            )
    };
    expect(
        &stances("apply calm x2; apply wrath"),
        "deck go; relics beads; play go; ? calm 0, wrath 1, energy 5, e0.hp 95, block 2",
    );
    expect(
        &stances("apply calm; leave stance; leave stance"),
        "deck go; relics beads; play go; ? calm 0, energy 5, block 2",
    );
}

#[test]
fn a_signal_reaches_only_the_hooks_that_ask_for_it() {
    let tables = with_a_card("signal bell 4; signal horn 9").row(
        "relics",
        "ear",
        &[(
            "hooks",
            "signal if event.signal is bell: block event.amount",
        )],
    );
    expect(&tables, "deck go; relics ear; play go; ? block 4");
}

#[test]
fn a_card_can_end_the_turn_or_take_another() {
    expect(
        &with_a_card("end_turn; damage 5"),
        "deck go; vs biter; play go; ? hp 70, e0.hp 95, state.combat.turn 2",
    );
    expect(
        &with_a_card("extra_turn"),
        "deck go; vs biter; play go; ? incoming 0; play end; ? hp 80; play end; ? hp 70",
    );
}

#[test]
fn the_draw_pile_can_be_looked_through_and_ordered() {
    let deck = "deck go strike strike strike strike defend bash strike";
    expect(
        &with_a_card("scry 2"),
        &format!(
            "{deck}; play go; ? choice defend bash; select bash none; ? draw defend strike, discard bash go"
        ),
    );
    expect(
        &with_a_card("move_cards [draw choose 1 depth=2] >bottom"),
        &format!("{deck}; play go; select defend; ? draw bash strike defend"),
    );
    expect(
        &with_a_card("shuffle"),
        &format!("{deck}; play strike go; ? draw defend bash strike strike"),
    );
}

#[test]
fn cards_take_marks_and_repeated_upgrades() {
    let tables = with_a_card("mark wet [hand] 3; upgrade [hand] x5").card(
        "blow",
        "damage (10 * card.upgraded + card.var(wet))",
        &[("max_upgrades", "4")],
    );
    expect(&tables, "deck go blow; play go blow+; ? e0.hp 57");
    let again = r#"jump rest; do {"cmd":"rest","choice":"upgrade","uid":1}"#;
    expect(
        &tables,
        &format!(
            "run; deck blow; {again}; {again}; jump boss; give e0.hp 90; play blow+@0; ? e0.hp 70"
        ),
    );
}

#[test]
fn a_card_can_ask_about_the_one_before_and_be_played_twice() {
    let tables = with_a_card("damage (1 + 10 * cards(pile: previous, type: attack))").row(
        "relics",
        "echo",
        &[("modifiers", "card_plays add 1 if card.id is strike")],
    );
    expect(
        &tables,
        "deck go strike go; relics echo; play go strike go; ? e0.hp 76, energy 2",
    );
}

#[test]
fn hidden_intents_are_hidden_from_scripts_and_bots_alike() {
    let tables = base()
        .enemy(
            "coin",
            50,
            "Heads (attack, max_repeat=0): damage 9 | Tails (defend, max_repeat=0): block 9",
            &[("pattern", "random")],
        )
        .row("relics", "dome", &[("modifiers", "intents_shown set 0")]);
    expect(
        &tables,
        "vs biter; relics dome; ? incoming 0, state.combat.enemies.0.intent.hidden true; play end; ? hp 70",
    );
    let game = tables.fight_with("strike", "coin", |setup| {
        setup.relics = Some(vec!["dome".into()])
    });
    let mut luck = crate::engine::Seed::FIXED.stream(0, 0);
    let guesses: std::collections::BTreeSet<_> = (0..20)
        .map(|_| game.fight().sample(game.game.content(), &mut luck)[game.enemy(0)].next_move)
        .collect();
    assert_eq!(guesses.len(), 2);
}

#[test]
fn a_type_of_ones_own_says_where_its_cards_go() {
    let tables = base()
        .row(
            "card_types",
            "boomerang",
            &[("after_play", "top"), ("attack", "true")],
        )
        .card("go", "damage 1", &[("type", "boomerang")])
        .row(
            "relics",
            "drum",
            &[("hooks", "attack_played if card.type is boomerang: block 2")],
        );
    expect(
        &tables,
        "deck go; relics drum; play go; ? draw go, block 2, state.deck.0.type boomerang",
    );
}

#[test]
fn a_keyword_lends_its_rules_and_its_name_to_a_card() {
    let tables = base()
        .row(
            "keywords",
            "leech",
            &[
                ("name", "Leech"),
                ("effects", "heal last.damage"),
                ("exhaust", "true"),
            ],
        )
        .card("go", "damage 4", &[("keywords", "leech")]);
    expect(
        &tables,
        "deck go; hp 50; ? state.deck.0.text Deal 4 damage.; play go; ? hp 54, exhaust go",
    );
    let game = tables.fight("go", "dummy");
    assert_eq!(
        game.game.face(game.fight().hand()[0].def).keywords,
        ["Leech"]
    );
}

#[test]
fn a_resource_refills_is_spent_and_lasts_as_its_row_says() {
    let with_steam = |lasts| {
        base()
            .row(
                "resources",
                "steam",
                &[("refill", "1"), ("max", "3"), ("lasts", lasts)],
            )
            .card("go", "damage 5", &[("other_costs", "steam 2, hp 3")])
    };
    expect(
        &with_steam("fight"),
        "deck go; refuse go; play end go; ? state.resources.steam 0, hp 77, e0.hp 95; play end end end end; ? state.resources.steam 3",
    );
    expect(
        &with_steam("turn"),
        "deck go; play end end; ? state.resources.steam 1",
    );
    expect(&with_steam("fight"), "deck go; hp 3; play end; refuse go");
    expect(
        &base().row("resources", "energy", &[("lasts", "fight")]),
        "play end; ? energy 6",
    );
}

#[test]
fn a_menu_on_a_card_is_aimed_where_the_card_is() {
    let tables = with_a_card("menu fork").row(
        "menus",
        "fork",
        &[(
            "options",
            "Hit (id=hit): damage 7 | Hide (id=hide): block 7 | Buy (cost=(gold 500)): heal 1",
        )],
    );
    expect(
        &tables,
        "deck go; vs dummy dummy; play go@1; ? state.choice.options.*.id hit hide; select hit; ? e0.hp 100, e1.hp 93",
    );
}

#[test]
fn one_that_is_summoned_ahead_acts_before_its_summoner() {
    let tables = base().enemy(
        "chief",
        50,
        "Call (next=Cheer): summon hound ahead | Cheer: apply strength 5 @allies",
        &[],
    );
    expect(&tables, "vs chief; play end end; ? hp 77, e1.strength 5");
}

#[test]
fn last_holds_the_cards_of_every_repeat() {
    expect(
        &with_a_card("add_card strike x2 >hand; move_cards [last] >exhaust"),
        "deck go; play go; ? exhaust strike strike",
    );
}

#[test]
fn modifiers_reach_raw_damage_and_cards_that_would_not_exhaust() {
    let tables = with_a_card("block 3; damage 9 raw @self").row(
        "relics",
        "veil",
        &[(
            "modifiers",
            "damage_taken at_most 1 | exhaust_chance add 100",
        )],
    );
    expect(
        &tables,
        "deck go; relics veil; play go; ? block 2, hp 80, exhaust go",
    );
}

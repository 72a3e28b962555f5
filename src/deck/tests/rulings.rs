//! Cases where a plausible reading of the rules gives a wrong result.

use std::collections::BTreeSet;

use super::generate::ContentGenerator;
use super::kit::{Tables, words};
use super::scenario;
use crate::engine::{
    Action, Candidate, EnemyId, Fight, FightSide, HookEvent, Keyword, Opening, Quantity, Seed,
    StateKind,
};
use crate::game::{Game, HasBots, Setup};
use crate::rule_sets::random_play;

fn base() -> Tables {
    Tables::blank().enemy("dummy", 100, "Wait:", &[])
}

#[track_caller]
fn expect(tables: &Tables, line: &str) {
    assert!(scenario::run(tables, line).unwrap() > 0);
}

#[test]
fn a_batch_plays_as_a_watched_game_does_under_every_hook_and_modifier() {
    let mut met = BTreeSet::new();
    for seed in 1..=120 {
        let game = ContentGenerator::new(seed)
            .tables()
            .prepare(&Setup::default())
            .unwrap();
        let content = game.content();
        let statuses = content.statuses.iter().map(|status| &status.behaviour);
        for behaviour in statuses.chain(content.relics.iter().map(|relic| &relic.behaviour)) {
            met.extend(behaviour.hooks.iter().map(|hook| ("on", hook.on.name())));
            met.extend(
                behaviour
                    .modifiers
                    .iter()
                    .map(|modifier| ("of", modifier.of.name())),
            );
        }
        let mut bot = game.bot("random").unwrap();
        random_play::plays_alike_unwatched(&game, &mut bot, Seed::given_or_fresh(seed), 60);
    }
    assert_eq!(met.len(), HookEvent::ALL.len() + Quantity::ALL.len());
}

#[test]
fn a_status_hears_of_its_own_arrival_when_nobody_watches() {
    let tables = base()
        .card("go", "apply ward", &[])
        .with("statuses ward: hooks=status_gained: block 7");
    let game = tables.fight("go", "dummy");
    let mut fight = game.fight().clone();
    let play = fight.legal_plays(game.game.content()).next().unwrap();
    fight.try_play(game.game.content(), play, 0);
    assert_eq!(fight.player().block, 7);
}

#[test]
fn a_hook_that_asks_about_its_event_first_asks_the_rest_too() {
    for (condition, block) in [
        ("event.status is weak and event.amount > 1", 1),
        ("event.amount > 1 and event.amount < 3", 1),
        ("event.amount > 0 and self.block is 0", 1),
        ("event.status is weak and event.status is frail", 0),
        ("not event.status is weak", 1),
        ("not event.amount % 2 is 0", 2),
    ] {
        let tables = base()
            .card(
                "go",
                "apply weak 1 @self; apply weak 2 @self; apply frail 3 @self",
                &[],
            )
            .with(&format!(
                "relics ear: hooks=status_gained if {condition}: block 1 raw"
            ));
        let mut game = tables.fight_with("go", "dummy", |setup| {
            setup.relics = Some(vec!["ear".into()])
        });
        assert_eq!(game.play("go").fight().player().block, block, "{condition}");
    }
}

#[test]
fn an_intent_is_what_lands() {
    let tables = base()
        .enemy("twin", 50, "Hit: damage 4; damage 9", &[])
        .enemy("monk", 50, "Lash: damage 5 @self; damage 3", &[])
        .enemy("chief", 50, "Order: set_move Big @allies", &[])
        .enemy("grunt", 50, "Small: damage 2 | Big: damage 20", &[]);
    expect(&tables, "vs twin; ? incoming 13; play end; ? hp 67");
    expect(
        &tables,
        "vs monk; ? incoming 3; play end; ? hp 77, e0.hp 45",
    );
    expect(&tables, "vs chief grunt; ? incoming 20; play end; ? hp 60");
    let game = tables.fight("strike", "twin");
    assert_eq!(
        game.fight().intents(game.game.content())[0].hits_in_words(),
        "4+9"
    );
}

#[test]
fn a_status_does_not_decay_at_the_event_that_brings_it() {
    let tables = base()
        .with("statuses haze: decay=turn_end")
        .with("statuses idle: hooks=turn_end: gold 1")
        .with("statuses fog: hooks=turn_end: apply haze 2 @self")
        .with("relics lamp: hooks=turn_end: apply haze 2 @self");
    for start in [
        "relics lamp",
        "relics lamp; give idle 1",
        "give fog 1",
        "give fog 1; give idle 1",
    ] {
        expect(
            &tables,
            &format!("{start}; play end; ? haze 2; play end; ? haze 3"),
        );
    }
}

#[test]
fn a_death_hook_reads_the_statuses_of_the_dead() {
    let tables = base()
        .card("slay", "damage 999", &[])
        .with("relics urn: hooks=enemy_died: block target.state(poison)");
    expect(
        &tables,
        "deck slay; vs dummy dummy; relics urn; give e0.poison 6; play slay@0; ? block 6",
    );
    // It is still the dead that `target` means when the effect lands on someone else.
    expect(
        &tables.with("relics urn: hooks=enemy_died: apply poison target.state(poison) @random"),
        "deck slay; vs dummy dummy; relics urn; give e0.poison 6; play slay@0; ? e1.poison 6",
    );
}

#[test]
fn a_card_added_as_a_fight_is_won_joins_the_deck() {
    let tables = base()
        .card("slay", "damage 999", &[])
        .with("relics urn: hooks=combat_end: add_card bash");
    expect(
        &tables,
        "deck slay; relics urn; play slay; ? deck slay bash",
    );
}

#[test]
fn a_late_floor_keeps_what_lasts_for_the_run() {
    let tables = Tables::blank()
        .with("relics urn: hooks=combat_end: add_var wins 1; set_cost [deck card=bash] 0")
        .setting("starting_relics", "urn");
    let game = tables.start(
        &Setup {
            floor: Some(3),
            ..Setup::default()
        },
        1,
    );
    let kinds: Vec<_> = game
        .run
        .hero
        .states
        .iter()
        .map(|state| state.kind)
        .collect();
    assert!(kinds.contains(&StateKind::Cost), "{kinds:?}");
    assert!(
        kinds
            .iter()
            .any(|kind| matches!(kind, StateKind::Counter(_))),
        "{kinds:?}"
    );
}

#[test]
fn a_fight_is_won_the_moment_that_a_round_ends_it() {
    let tables = base()
        .with("relics urn: hooks=round_end: damage 999 @all")
        .with("relics leech: hooks=before_draw if fight.turn > 1: lose_hp 999");
    expect(
        &tables,
        "relics urn leech; play end; ? phase victory, hp 80",
    );
}

#[test]
fn a_repeat_finds_a_living_enemy() {
    let tables = base()
        .card("slay", "damage 999", &[])
        .with("relics echo: hooks=card_played: repeat [event]");
    expect(
        &tables,
        "deck slay; vs dummy dummy dummy; relics echo; play slay@0; ? enemies 1",
    );
}

#[test]
fn what_is_accepted_does_something_or_is_a_problem() {
    for cells in [
        "effects=move_cards [draw top 3 up_to 3] >hand",
        "effects=move_cards [hand choose 0] >discard",
        "effects=block -5",
        "effects=heal 0",
        "effects=block 5 | modifiers=hit_dealt add 3",
        "effects=",
        "effects=collapse",
        "effects=charge 1",
        "effects=flee",
        "effects=damage stacks",
        "effects=damage 3 @attacker",
    ] {
        let problems = Tables::blank()
            .with(&format!("cards odd: cost=1 | {cells}"))
            .problems();
        assert!(
            problems
                .iter()
                .any(|problem| problem.contains("cards › odd")),
            "{cells}"
        );
    }
    let unplayable = "cards odd: unplayable=true | effects=block 5";
    assert_eq!(Tables::blank().with(unplayable).problems().len(), 1);
    let repeated = format!("{unplayable} | hooks=card_drawn: repeat [this]");
    assert_eq!(Tables::blank().with(&repeated).problems(), [""; 0]);
}

#[test]
fn a_choice_can_be_of_an_enemy() {
    let tables = base().card("zap", "damage 9 @chosen", &[("target", "none")]);
    let mut game = tables.fight("zap", "dummy dummy");
    let second = Candidate::Fighter(game.enemy(1), crate::engine::FightSide::Enemies, 1);
    assert_eq!(game.play("zap").run.choice().unwrap().candidates[1], second);
    let legal = game.game.legal_actions(&game.run);
    assert_eq!(
        legal,
        [0, 1].map(|index| Action::Select {
            answer: Some(index)
        })
    );
    assert_eq!(game.act(&legal[1]).hp(), [70, 100, 91]);
}

#[test]
fn the_players_side_can_hold_several() {
    let game = base().enemy("wolf", 9, "Bite: damage 60", &[]).fight_with(
        "strike",
        "dummy wolf",
        |setup| {
            setup.relics = Some(words(""));
        },
    );
    let content = game.game.content();
    let [dummy, wolf]: [EnemyId; 2] = [0, 1].map(|index| game.fight()[game.enemy(index)].def);
    let opening = Opening {
        allies: &[wolf],
        enemies: &[dummy],
        ..Opening::of(&game.run.hero)
    };
    let mut fight = Fight::rehearse(content, &opening);
    assert_eq!(fight.living_on(FightSide::Player).count(), 2);
    fight.try_ending_turn(content);
    assert_eq!(
        (fight.player().hp, fight[fight.enemy(0).unwrap()].hp),
        (70, 40)
    );
}

#[test]
fn a_card_without_text_says_what_it_does() {
    let game = base()
        .card("jab", "damage 3; draw 1", &[])
        .fight("jab", "dummy");
    assert_eq!(game.text("jab", None), "Deal 3 damage. Draw 1 card.");
}

use super::{Playing, cast, meeting, open, row, row_in};
use crate::engine::Seed;
use crate::game::{Bot, Game, HasBots, Setup};
use crate::lab::{Batch, Lab, Progress, Version};
use crate::line::LineGame;
use crate::rule_sets::kit::Tables;
use crate::rule_sets::random_play;

impl Playing {
    fn choice_of(&self, bot: &str) -> String {
        self.caption(
            &self
                .game
                .bot(bot)
                .unwrap()
                .decide(&self.game, &self.battle)
                .unwrap(),
        )
    }

    /// With `bot` laying for the party, and `greedy` for the foes.
    fn row_by(mut self, bot: &str) -> String {
        while self.now().starts_with("laying") {
            let name = if self.now().ends_with("first") {
                bot
            } else {
                "greedy"
            };
            let action = self
                .game
                .bot(name)
                .unwrap()
                .decide(&self.game, &self.battle)
                .unwrap();
            self.game
                .act(&mut self.battle, &action, &mut self.events)
                .unwrap();
        }
        self.battle
            .row
            .iter()
            .map(|card| self.id(*card))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn following(rules: &str) -> Tables {
    cast().row("profiles", "p", &[("rules", rules)])
}

#[test]
fn greedy_spends_its_points_to_shelter_its_caster() {
    assert!(
        open(&meeting(cast(), "fighter, mage", "troll, troll"), &[8, 2])
            .row_by("greedy")
            .starts_with("mage fighter")
    );
}

#[test]
fn greedy_finishes_the_wounded_heals_the_dying_and_saves_its_blast_for_a_mob() {
    assert_eq!(
        row("*orc fighter *knight")
            .play("hurt knight 2; wait")
            .choice_of("greedy"),
        "fighter attacks knight"
    );
    let mut hurt = row("archer priest troll *orc");
    assert_eq!(
        hurt.play("hurt troll 2; wait").choice_of("greedy"),
        "priest casts cure on troll"
    );
    assert_eq!(
        row("mage *orc *goblins").choice_of("greedy"),
        "mage casts blast on goblins"
    );
}

#[test]
fn greedy_defends_with_a_card_that_has_nothing_better_to_do() {
    let far = |tables: Tables| tables.setting("melee_distance", "0");
    assert_eq!(
        row_in(far(cast()), "*archer fighter")
            .play("attack fighter")
            .choice_of("greedy"),
        "fighter defends"
    );
    assert_eq!(
        row("*archer fighter")
            .play("attack fighter")
            .choice_of("greedy"),
        "fighter does not defend"
    );
}

/// The troll is too strong to beat, but it flees at its side's first death.
fn troll_with_a_pet() -> Tables {
    cast().with("units pet: hp=1 | morale=2\nunits troll: morale=2")
}

#[test]
fn search_finds_the_blow_that_breaks_the_other_sides_morale() {
    let mut party = row_in(troll_with_a_pet(), "archer *pet *troll");
    assert_eq!(party.choice_of("greedy"), "archer shoots troll");
    assert_eq!(party.choice_of("search"), "archer shoots pet");
    party = row_in(troll_with_a_pet(), "*archer pet troll");
    assert_eq!(party.choice_of("search"), "archer shoots pet");
}

#[test]
fn search_does_not_know_the_dice_to_come() {
    // The dart cannot miss. The bolt would do as well for someone who knew that it was to hit.
    let tables = cast().with("units mage: spells=bolt, dart\nunits orc: hp=2 | melee=9 | thac0=2");
    for faces in ["fix 20", "fix 1"] {
        let mut game = row_in(tables.clone(), "mage *orc");
        assert_eq!(
            game.play(faces).choice_of("search"),
            "mage casts dart on orc"
        );
    }
}

#[test]
fn search_wins_a_battle_that_greedy_misreads() {
    let tables = meeting(troll_with_a_pet(), "archer, fighter", "pet, troll");
    let [greedy, search] = ["greedy", "search"].map(|bot| win_rate_in(&tables, bot, "greedy", 20));
    assert!(search > greedy + 0.2, "{search} {greedy}");
}

#[test]
fn a_profile_heals_an_ally_and_waits_for_the_pass_that_its_rule_needs() {
    let tables =
        following("heal target=lowestLifeAlly if ally.life < 95%").with("units priest: missile=9");
    let mut game = row_in(tables, "fighter priest knight *orc");
    assert_eq!(game.choice_of("p"), "priest shoots orc");
    assert_eq!(game.play("hurt knight 9").choice_of("p"), "priest waits");
    assert_eq!(
        game.play("wait").choice_of("p"),
        "priest casts cure on knight"
    );
}

#[test]
fn a_profile_reads_the_row() {
    let holds = |when: &str, first: &str| {
        let mut game = row_in(
            following(&format!("endTurn if {when}")),
            "*goblins *archer fighter archer *orc *troll",
        );
        game.play(first).choice_of("p") == "archer 1 waits"
    };
    for (when, is_so) in [
        ("enemies.within cells 2 >= 2", true),
        ("enemies.within cells 1 >= 2", false),
        ("allies.within cells 1 >= 1", true),
        ("allies.count is 1 and enemies.count is 4", true),
        ("enemy.monster is troll and fight.turn is 1", true),
        ("enemy.race is fighter", false),
        ("ally.state is defending", false),
    ] {
        assert_eq!(holds(when, "wait"), is_so, "{when}");
    }
    assert!(holds("ally.state is defending", "attack fighter; defend"));
}

#[test]
fn a_profile_picks_its_targets_and_keeps_a_spell_for_short_range() {
    let shot = |rules: &str| {
        row_in(
            following(rules).with("units knight: hp=2"),
            "archer *orc *troll *knight",
        )
        .choice_of("p")
    };
    assert_eq!(shot("attack target=closestEnemy"), "archer shoots orc");
    assert_eq!(
        shot("attack target=mostDangerousEnemy"),
        "archer shoots troll"
    );
    assert_eq!(shot("attack target=race:fighter"), "archer shoots knight");
    assert_eq!(
        shot("avoid target=monster:knight; avoid target=fighter:1"),
        "archer shoots troll"
    );
    let tables = following("cast spell=blast").row(
        "profiles",
        "p",
        &[(
            "spells",
            r#"{"spell":"blast","when":{"target.distance":{"below":2}}}"#,
        )],
    );
    assert_eq!(
        row_in(tables, "mage *orc *goblins").choice_of("p"),
        "mage casts blast on orc"
    );
}

#[test]
fn a_profile_defends_when_told_to_buff_and_opens_as_told() {
    assert_eq!(
        row_in(following("buff"), "*orc fighter")
            .play("attack fighter")
            .choice_of("p"),
        "fighter defends"
    );
    let mut game = row_in(
        following("")
            .with("profiles p: opening=ward")
            .setting("lay_each_round", "false"),
        "mage *troll",
    );
    let mut bot = game.game.bot("p").unwrap();
    let first = bot.decide(&game.game, &game.battle).unwrap();
    assert_eq!(game.caption(&first), "mage casts ward on mage");
    game.play("cast ward mage; wait");
    assert!(
        game.caption(&bot.decide(&game.game, &game.battle).unwrap())
            .ends_with("on troll")
    );
}

#[test]
fn movement_rules_choose_when_a_card_is_laid() {
    let place_of_the_mage = |rule: &str| {
        let tables = following(&format!("{rule} if self.life < 5"));
        let row = open(
            &meeting(
                tables,
                "mage, fighter, archer, priest, knight",
                "troll, orc",
            ),
            &[1, 2],
        )
        .row_by("p");
        let row: Vec<_> = row.split(' ').collect();
        let at = row.iter().position(|unit| *unit == "mage").unwrap();
        let nearest = ["troll", "orc"].map(|foe| {
            row.iter()
                .position(|unit| *unit == foe)
                .unwrap()
                .abs_diff(at)
        });
        nearest[0].min(nearest[1])
    };
    assert_eq!(place_of_the_mage("approach"), 1);
    assert_eq!(place_of_the_mage("keepDistance min=2 max=2"), 2);
    assert!(place_of_the_mage("keepDistance min=3") >= 3);
    assert!(place_of_the_mage("retreat to=outOfReach") >= 2);
    assert!(place_of_the_mage("retreat to=cover") >= 2);
}

fn win_rate(bot: &str, opponent: &str, games: u64) -> f64 {
    win_rate_in(&Tables::of("line"), bot, opponent, games)
}

fn win_rate_in(tables: &Tables, bot: &str, opponent: &str, games: u64) -> f64 {
    let setup = Setup {
        opponent: Some(opponent.into()),
        ..Setup::default()
    };
    let batch = Batch {
        setup,
        bot: bot.into(),
        games,
        seed: Seed::FIXED,
    };
    let summary = Lab {
        batch: &batch,
        progress: &Progress::default(),
    }
    .summary(&Version::checked(tables.0.clone()), &mut |_| {})
    .unwrap();
    assert_eq!(summary.stalls, 0);
    summary.win_rate
}

#[test]
fn the_template_is_an_even_match_and_skill_tells() {
    let even = win_rate("greedy", "greedy", 240);
    assert!((0.2..0.8).contains(&even), "{even}");
    assert!(
        win_rate("random", "greedy", 120) < even - 0.25
            && win_rate("greedy", "random", 120) > even + 0.2
    );
}

#[test]
fn any_legal_play_works() {
    let readings = [
        "lay_each_round",
        "defending_is_action",
        "cover_needs_shield",
        "cover_adds_up",
    ];
    let other = readings
        .into_iter()
        .fold(Tables::of("line"), |tables, reading| {
            tables.setting(reading, "false")
        });
    for tables in [Tables::of("line"), other] {
        let game: LineGame = tables.game(&Setup::default()).unwrap();
        (1..18).for_each(|seed| random_play::play(&game, seed, 150));
    }
}

#[test]
fn a_bot_strikes_the_helpless_card_that_it_could_hardly_hit_awake() {
    let tables = cast().with("units orc: ac=-20\nunits knight: ac=-20");
    for sleeper in ["orc", "knight"] {
        let mut game = row_in(tables.clone(), "mage *orc fighter *knight");
        game.play(&format!("fix 1; cast sleep {sleeper}"));
        if sleeper == "knight" {
            game.play("wait");
        }
        assert_eq!(
            game.choice_of("greedy"),
            format!("fighter attacks {sleeper}")
        );
    }
}

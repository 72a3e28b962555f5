use super::kit::{Playing, Tables, words};
use crate::deck::DeckGame;
use crate::deck::bot::fingerprint;
use crate::engine::{Action, Seed, Silent};
use crate::game::{Bot, Game, HasBots, Setup};

fn wins(tables: &Tables, character: Option<&str>, bot: &str, runs: u64) -> usize {
    let game = tables
        .prepare(&Setup {
            character: character.map(String::from),
            ..Setup::default()
        })
        .unwrap();
    let mut bot = game.bot(bot).unwrap();
    let won = |seed: &Seed| {
        let mut run = game.start(*seed, &mut Silent);
        bot.begin(*seed);
        while let Some(action) = bot.decide(&game, &run) {
            game.act(&mut run, &action, &mut Silent).unwrap();
        }
        run.phase.name() == "victory"
    };
    (1..=runs).map(Seed::given_or_fresh).filter(won).count()
}

fn choice_of(bot: &str, game: &Playing) -> Action {
    game.game
        .bot(bot)
        .unwrap()
        .decide(&game.game, &game.run)
        .unwrap()
}

fn greedy_choice(game: &Playing) -> Action {
    choice_of("greedy", game)
}

#[test]
fn the_starter_game_can_be_won_but_not_always_nor_by_luck() {
    let starter = Tables::of("deck");
    let won = wins(&starter, None, "greedy", 40);
    assert!((10..=32).contains(&won), "{won} of 40");
    assert!(wins(&starter, None, "random", 40) < 4);
}

#[test]
fn greedy_takes_a_kill_blocks_a_big_hit_and_spares_itself() {
    let tables = Tables::blank()
        .enemy("gnat", 6, "Hit: damage 9", &[])
        .enemy("ogre", 90, "Hit: damage 9", &[])
        .card("cut", "lose_hp 5", &[]);
    let kill = tables.clone().fight("defend strike", "ogre gnat");
    assert_eq!(
        greedy_choice(&kill),
        Action::Play {
            uid: kill.uid("strike"),
            target: Some(1)
        }
    );
    let guard = tables
        .clone()
        .fight_with("strike defend", "ogre", |setup| setup.hp = Some(8));
    assert_eq!(
        greedy_choice(&guard),
        Action::Play {
            uid: guard.uid("defend"),
            target: None
        }
    );
    assert_eq!(
        greedy_choice(&tables.fight("cut defend", "dummy")),
        Action::EndTurn
    );
}

#[test]
fn greedy_values_a_lasting_effect_in_a_long_fight() {
    let tables = Tables::blank()
        .card(
            "might",
            "apply strength 3",
            &[("cost", "1"), ("target", "self")],
        )
        .enemy("ogre", 200, "Hit: damage 9", &[]);
    let game = tables.fight("strike might", "ogre");
    assert_eq!(
        greedy_choice(&game),
        Action::Play {
            uid: game.uid("might"),
            target: None
        }
    );
}

#[test]
fn what_is_hidden_changes_no_decision() {
    let mut luck = Seed::given_or_fresh(9).stream(0, 0);
    for (seed, template) in (1..).zip(["deck", "deck", "advanced", "advanced"]) {
        let mut game = Tables::of(template).start(&Setup::default(), seed);
        let bots = ["greedy", "random", "search"].map(|name| game.game.bot(name).unwrap());
        let choice_of = |bot: &<DeckGame as HasBots>::Bot, game: &Playing| {
            bot.clone().decide(&game.game, &game.run).unwrap()
        };
        while game.run.result().is_none() {
            let bots = bots
                .iter()
                .take(if game.run.combat().is_some() { 3 } else { 1 });
            let choices: Vec<_> = bots.clone().map(|bot| choice_of(bot, &game)).collect();
            let real = game.run.clone();
            game.run
                .fight
                .iter_mut()
                .for_each(|fight| fight.reorder_hidden(game.game.content(), &mut luck));
            assert_eq!(
                bots.map(|bot| choice_of(bot, &game)).collect::<Vec<_>>(),
                choices
            );
            game.run = real;
            game.act(&choices[0]);
        }
    }
}

#[test]
fn either_character_of_the_advanced_game_can_win_but_not_always() {
    for character in ["cook", "postmistress"] {
        let won = wins(&Tables::of("advanced"), Some(character), "greedy", 40);
        assert!((10..=32).contains(&won), "{character}: {won} of 40");
    }
}

#[test]
fn search_loses_less_than_greedy_where_a_turn_has_many_orders() {
    let deck = "strike strike defend defend bash scout scout spark spark jab jab";
    let tables = Tables::blank()
        .card("scout", "draw 2", &[("cost", "1"), ("target", "self")])
        .card("spark", "energy 1", &[("target", "self")])
        .card("jab", "damage 3", &[])
        .enemy("ogre", 45, "Hit: damage 9", &[]);
    let setup = Setup {
        deck: Some(words(deck)),
        hp: Some(300),
        ..Setup::default()
    };
    let game = tables.prepare(&setup.against(words("ogre ogre"))).unwrap();
    let [greedy, search] = ["greedy", "search"].map(|bot| super::optimum::mean_hp_lost(&game, bot));
    assert!(search < 0.98 * greedy, "{search} against {greedy}");
}

#[test]
fn search_finds_the_order_that_kills() {
    let tables = Tables::blank()
        .card("jab", "damage 7", &[("cost", "1")])
        .card("swing", "damage 17", &[("cost", "3")])
        .card("mark", "apply vulnerable 1", &[("cost", "1")])
        .enemy("troll", 20, "Hit: damage 1", &[]);
    let game = tables.fight("jab jab swing mark", "troll");
    assert_eq!(
        choice_of("search", &game),
        Action::Play {
            uid: game.uid("mark"),
            target: Some(0)
        }
    );
}

#[test]
fn a_bot_that_could_block_for_ever_still_kills_an_enemy_that_leaves_others_behind() {
    let tables = Tables::blank()
        .enemy("wasp", 12, "Sting: damage 9", &[])
        .enemy(
            "nest",
            20,
            "Hum: damage 1",
            &[("hooks", "death: summon wasp x3")],
        );
    let game = tables
        .prepare(&Setup::default().against(words("nest")))
        .unwrap();
    let mut bot = game.bot("greedy").unwrap();
    let mut run = game.start(Seed::FIXED, &mut Silent);
    while run.result().is_none() {
        bot.advance(&game, &mut run, &mut Silent);
    }
    assert_eq!(run.phase.name(), "victory");
}

#[test]
fn positions_differ_by_who_has_a_counter_and_by_its_name() {
    let tables = Tables::blank()
        .card("mark", "add_var mark 1 @opponent", &[])
        .card("brand", "add_var brand 1 @opponent", &[]);
    let after = |plays: &str| {
        let mut game = tables.clone().fight("mark brand", "dummy dummy");
        fingerprint::of_position(game.play(plays).fight())
    };
    assert_ne!(after("mark@0"), after("mark@1"));
    assert_ne!(after("mark@0 brand@1"), after("mark@1 brand@0"));
    assert_eq!(after("mark@0 brand@1"), after("brand@1 mark@0"));
}

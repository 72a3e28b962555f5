use super::{Playing, board, board_in, board_with, cast};
use crate::board::BoardGame;
use crate::board::squares::Square;
use crate::engine::Seed;
use crate::game::script::Scripted;
use crate::game::{Bot, Game, HasBots, Setup, Side};
use crate::lab::{Batch, Lab, Progress, Summary, Version};
use crate::rule_sets::kit::Tables;
use crate::rule_sets::random_play;

impl Playing {
    /// With only these cards in white's hand.
    fn holding(&mut self, cards: &str) -> &mut Self {
        let Self { game, duel, .. } = self;
        duel.players[Side::First].hand.retain(|held| {
            cards
                .split(' ')
                .any(|id| game.content[held.card].label.id == id)
        });
        self
    }

    /// All that `bot` does in this phase.
    fn phase_by(&mut self, bot: &str) -> Vec<String> {
        let (mut bot, mut captions) = (self.game.bot(bot).unwrap(), Vec::new());
        loop {
            let action = bot.decide(&self.game, &self.duel).unwrap();
            if action == crate::board::action::Action::Next {
                return captions;
            }
            captions.push(self.game.caption(&self.duel, &action));
            self.game
                .act(&mut self.duel, &action, &mut self.events)
                .unwrap();
            if self.duel.ending.is_some() {
                return captions;
            }
        }
    }
}

fn following(rules: &str, pieces: &str) -> Playing {
    let mut game = board_in(&cast().row("profiles", "p", &[("rules", rules)]), pieces);
    game.holding("");
    game
}

/// Where white's first piece ends the turn.
fn destination(rules: &str, pieces: &str) -> Square {
    let mut game = following(rules, pieces);
    game.play("fight").phase_by("p");
    game.duel.pieces_of(Side::First).next().unwrap().1.square
}

fn steps(from: Square, to: &str) -> i32 {
    from.distance(to.parse().unwrap())
}

#[test]
fn greedy_builds_its_economy_first_and_at_the_back() {
    let mut game = board_with("settings starting_energy: value=3", "");
    assert!(game.holding("well ogre").phase_by("greedy")[0].starts_with("Play well"));
    assert!(
        game.duel
            .pieces_of(Side::First)
            .all(|(_, piece)| piece.square.row() < 2)
    );
}

#[test]
fn greedy_attacks_what_it_beats_and_finishes_with_a_spell() {
    let mut game = board("ogre c4, pawn h4, *pawn c5, *wall d5, *ogre h5");
    assert_eq!(
        game.holding("").phase_by("greedy"),
        ["ogre (c4) at pawn (c5)"]
    );
    let mut game = board("");
    game.play("cheat kind=life side=second amount=3")
        .holding("spark ogre well")
        .phase_by("greedy");
    assert_eq!(game.state()["phase"], "victory");
}

#[test]
fn greedy_blocks_with_what_holds_and_wastes_no_piece() {
    let blocks = |guards: &str| {
        board(&format!("ogre e8, {guards}"))
            .play("attack e8 e9; next")
            .phase_by("greedy")
    };
    assert_eq!(blocks("*pawn d9, *wall g9"), ["wall (g9) blocks ogre (e8)"]);
    assert_eq!(blocks("*pawn d9"), [""; 0]);
}

#[test]
fn greedy_does_not_dig_in_for_nothing() {
    let mut game = board_in(&Tables::of("board"), "siege_crab h4");
    assert_eq!(game.play("fight; next").phase_by("greedy"), [""; 0]);
}

#[test]
fn search_leaves_alone_what_is_deadly_to_attack() {
    let attacks = |bot: &str| {
        let rows = "cards kettle: triggers=attacked: destroy @other";
        let mut game = board_with(rows, "ogre c4, ogre h4, *kettle c5, *pawn h5");
        game.holding("").phase_by(bot)
    };
    assert_eq!(attacks("greedy").len(), 2);
    assert_eq!(attacks("search"), ["ogre (h4) at pawn (h5)"]);
}

#[test]
fn search_gives_up_a_piece_when_that_saves_the_game() {
    // The ogre goes through the wall, so only the life that blocking gives makes it worth while.
    let blocks = |bot: &str| {
        let rows = "cards wall: attack=1 | defence=30 | attack_range=1 | move=1 | triggers=blocks: life 50 @own_seat\ncards ogre: attack=30";
        let mut game = board_with(rows, "ogre e8, *wall g9");
        game.holding("")
            .play("cheat kind=life side=second amount=28; attack e8 e9; next")
            .phase_by(bot)
    };
    assert_eq!(blocks("greedy"), [""; 0]);
    assert_eq!(blocks("search"), ["wall (g9) blocks ogre (e8)"]);
}

#[test]
fn a_guess_comes_from_the_deck_and_not_from_the_real_hand_or_box() {
    let guess = |boxed: &str, held: &str, seed: u64| {
        let rows = "decks one: cards=pawn, ogre, hawk, spark";
        let mut game = board_with(rows, &format!("*pawn a9, *?{boxed} c6"));
        let hand = &mut game.duel.players[Side::Second].hand;
        hand.retain(|holding| game.game.content[holding.card].label.id == held);
        let content = &game.game.content;
        let guess = game
            .duel
            .guessed_by(content, Side::First, Seed::given_or_fresh(seed));
        let in_box = guess[guess.piece_at("c6".parse().unwrap()).unwrap()].card;
        let in_hand = guess.players[Side::Second].hand[0].card;
        let ids = [in_box, in_hand].map(|card| content[card].label.id.to_string());
        (guess, ids.join(" "))
    };
    let mut seen = std::collections::BTreeSet::new();
    for seed in 1..=16 {
        let first = guess("well", "bolt", seed);
        assert_eq!(guess("kettle", "rage", seed), first);
        seen.insert(first.1);
    }
    assert_eq!(
        Vec::from_iter(seen),
        ["hawk ogre", "hawk spark", "ogre hawk", "ogre spark"]
    );
}

#[test]
fn a_profile_approaches_keeps_its_distance_and_gets_out_of_reach() {
    assert_eq!(
        steps(destination("approach", "pawn c4, *ogre c1, *wall j9"), "c1"),
        1
    );
    assert_eq!(
        steps(
            destination(
                "approach target=monster:wall",
                "pawn c4, *ogre c2, *wall j4"
            ),
            "j4"
        ),
        5
    );
    assert_eq!(
        steps(
            destination("keepDistance min=3 max=3", "pawn c4, *ogre c6"),
            "c6"
        ),
        3
    );
    assert_eq!(
        steps(
            destination("retreat to=outOfReach", "ogre c4, *archer c7"),
            "c7"
        ),
        4
    );
}

#[test]
fn a_profile_retreats_to_cover() {
    // Every square that it can get to is in a line with an archer, and only one has the wall
    // between.
    let pieces = "ogre a0, wall b4, *archer a9, *archer b9, *archer j1";
    assert_eq!(destination("retreat to=cover", pieces).to_string(), "b0");
}

#[test]
fn a_profile_counts_who_is_near_and_only_its_first_movement_rule_applies() {
    let rules = "keepDistance min=4 if enemies.within cells 2 >= 2 and allies.within cells 1 <= 0; approach";
    let gap = |others: &str| {
        steps(
            destination(rules, &format!("pawn c4, *wall c6, {others}")),
            "c6",
        )
    };
    assert_eq!(
        ["*wall d6", "*wall f6", "*wall d6, wall b4"].map(gap),
        [4, 1, 1]
    );
}

#[test]
fn a_profiles_rules_are_about_each_piece_in_its_own_turn() {
    let mut game = following(
        "endTurn if self.life < 3; attack target=closestEnemy",
        "pawn b4, ogre h4, *well b5, *wall h5",
    );
    assert_eq!(game.phase_by("p"), ["ogre (h4) at wall (h5)"]);
    let mut game = following("endTurn if fight.turn is 1 and self.life < 9", "");
    assert_eq!(
        game.play("cheat kind=card card=archer; play archer c3; pass; play well c6; pass")
            .phase_by("p")
            .len(),
        1
    );
}

#[test]
fn a_profile_casts_as_told_and_knows_states_and_alignments() {
    let casts = |when: &str| {
        let mut game = following(
            &format!("cast spell=bolt target=monster:wall if {when}; endTurn"),
            "*wall a9, *kettle b9, *?pawn c9",
        );
        game.play("cheat kind=card card=bolt").phase_by("p") == ["Play bolt at wall (a9)"]
    };
    assert!(casts("enemy.race is wild") && casts("enemy.state is boxed") && casts("self.ap > 19"));
    assert!(!casts("enemy.race is grove") && !casts("enemy.monster is pawn"));
}

#[test]
fn an_opening_is_played_once_and_forces_nothing_on_pieces() {
    let mut game = board_with("profiles p: opening=pike, weapon", "pawn c4, *ogre c5");
    assert_eq!(
        game.holding("pike").phase_by("p"),
        ["Play pike at pawn (c4)"]
    );
    assert_eq!(game.play("fight; next").phase_by("p"), [""; 0]);
}

fn batch(bot: &str, opponent: &str, games: u64) -> Summary {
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
    Lab {
        batch: &batch,
        progress: &Progress::default(),
    }
    .summary(&Version::checked(Tables::of("board").0), &mut |_| {})
    .unwrap()
}

#[test]
fn the_colours_are_even_games_end_and_greedy_beats_random() {
    let even = batch("greedy", "greedy", 72);
    assert!(
        (0.35..0.65).contains(&even.win_rate) && even.stalls <= 3,
        "{} {}",
        even.win_rate,
        even.stalls
    );
    assert!(batch("greedy", "random", 12).wins + batch("random", "greedy", 12).losses >= 22);
}

#[test]
fn search_beats_greedy_in_either_colour() {
    assert_eq!(batch("search", "greedy", 2).wins, 2);
    assert_eq!(batch("greedy", "search", 2).losses, 2);
}

#[test]
fn any_legal_play_works() {
    let template = Tables::of("board");
    let everything = template
        .0
        .named("cards")
        .rows()
        .iter()
        .map(|row| row.id().to_string())
        .collect::<Vec<_>>();
    let rich = template
        .clone()
        .setting("seat_energy", "9")
        .setting("seat_mana", "7");
    for (tables, hands) in [
        (template, None),
        (rich, Some([everything.clone(), everything])),
    ] {
        let game: BoardGame = tables
            .game(&Setup::default().with_details(&crate::game::SideDetails {
                hands,
                ..Default::default()
            }))
            .unwrap();
        (1..8).for_each(|seed| random_play::play(&game, seed, 150));
        // `search` takes part in this game, and is slow with every card in hand.
        random_play::play(&game, 8, 40);
    }
}

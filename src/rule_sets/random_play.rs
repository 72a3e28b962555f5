//! The one test that every game must pass: any legal play works, and nothing else changes anything.

use crate::engine::{Seed, Silent};
use crate::game::replay::Playback;
use crate::game::script::Scripted;
use crate::game::{BOTS, Bot};

/// Plays one game at random, now and then asking each bot, and trying actions that were legal
/// earlier.
pub fn play<G: Scripted>(game: &G, seed: u64, most_actions: usize) {
    play_with(game, seed, most_actions, |name| game.bot(name).unwrap());
}

/// The same, with the bots that `bot_named` makes.
pub fn play_with<G: Scripted>(
    game: &G,
    seed: u64,
    most_actions: usize,
    bot_named: impl Fn(&str) -> G::Bot,
) {
    let seed = Seed::given_or_fresh(seed);
    let mut chance = seed.stream(u32::MAX, 0);
    // A bot that looks far ahead is slow, and gets only some of the games.
    let is_in = |name: &&&str| **name != "search" || seed.get().is_multiple_of(8);
    let mut bots: Vec<_> = BOTS
        .iter()
        .filter(is_in)
        .map(|name| bot_named(name))
        .collect();
    let mut events = Vec::new();
    let mut state = game.start(seed, &mut events);
    let mut taken = Vec::new();
    let mut once_legal = Vec::new();
    for _ in 0..most_actions {
        let legal = game.legal_actions(&state);
        assert_eq!(legal.is_empty(), G::result(&state).is_some());
        assert!(game.state_json(&state).is_object());
        for event in events.drain(..) {
            game.event_json(&state, &event);
        }

        if let Some(stale) = chance.pick(once_legal.iter()) {
            let mut tried = state.clone();
            let is_accepted = game.act(&mut tried, stale, &mut events).is_ok();
            assert!(
                is_accepted || tried == state && events.is_empty(),
                "refusing {stale:?}"
            );
            assert!(
                is_accepted || !legal.contains(stale),
                "{stale:?} is listed as legal"
            );
            events.clear();
        }
        let Some(mut action) = chance.pick(legal.iter()).cloned() else {
            break;
        };
        if let Some(bot) = bots.get_mut(chance.index(2 * BOTS.len())) {
            action = bot.decide(game, &state).expect("the game is not over");
        }
        assert!(legal.contains(&action), "{action:?} is not listed as legal");
        if chance.index(8) == 0 {
            goes_on_alike_from_a_save(game, &state, &action);
        }
        taken.push(game.write_action(&state, &action));
        game.act(&mut state, &action, &mut events)
            .unwrap_or_else(|refusal| panic!("{action:?}: {refusal}"));
        once_legal.extend(chance.pick(legal.into_iter()));
    }
    let again = Playback::of(game, seed, &taken);
    assert!(
        again.refusal.is_none() && again.state == state,
        "the same commands gave another game"
    );
    let at = chance.index(bots.len());
    plays_alike_unwatched(game, &mut bots[at], seed, most_actions as u64);
}

fn goes_on_alike_from_a_save<G: Scripted>(game: &G, state: &G::State, action: &G::Action) {
    let Some(saved) = game.save(state) else {
        return;
    };
    let read_back = serde_json::from_str(&saved.to_string()).unwrap();
    let loaded = game
        .load(&read_back)
        .unwrap_or_else(|refusal| panic!("{refusal}: {saved}"));
    assert_eq!(game.state_json(&loaded), game.state_json(state));
    let [original, loaded] = [state.clone(), loaded].map(|mut state| {
        game.act(&mut state, action, &mut Silent).unwrap();
        game.save(&state)
    });
    assert_eq!(original, loaded);
}

/// A batch, which nobody listens to, must come to what a watched game does.
pub fn plays_alike_unwatched<G: Scripted>(
    game: &G,
    bot: &mut G::Bot,
    seed: Seed,
    most_actions: u64,
) {
    bot.begin(seed);
    let mut twin = bot.clone();
    let mut events = Vec::new();
    let mut actions = 0;
    let mut silent = game.start(seed, &mut Silent);
    let mut watched = game.start(seed, &mut events);
    while G::result(&silent).is_none() && actions < most_actions {
        for _ in 0..bot.advance(game, &mut silent, &mut Silent) {
            let action = twin
                .decide(game, &watched)
                .expect("the watched game ended sooner");
            game.act(&mut watched, &action, &mut events).unwrap();
            events.clear();
            actions += 1;
        }
        assert!(
            silent == watched,
            "after {actions} actions: {silent:?} {watched:?}"
        );
    }
}

//! A realistic start for a late floor: what a bot really has when it gets there.

use super::bot::DeckBot;
use super::game::DeckGame;
use super::setup::RunCounter;
use crate::engine::{Hero, Phase, Seed, Silent, Stream};
use crate::game::{Bot, Game, Setup, SetupError, Style};

/// How many runs the bot may lose on the way before it gives up.
const ATTEMPTS: u32 = 200;
/// Once it is known to get there, it keeps at it for each game, or many would have the same hero.
const PATIENCE: u32 = 50 * ATTEMPTS;

pub struct Arrival {
    /// A whole run, on the same content as the game that it leads to.
    climb: DeckGame,
    bot: DeckBot,
    floor: u32,
    /// It stands in when every attempt of one game fails, so that starting cannot.
    known: Hero,
}

impl Arrival {
    pub fn new(
        climb: DeckGame,
        known_climb: Option<&DeckGame>,
        floor: u32,
    ) -> Result<Self, SetupError> {
        let mut bot = DeckBot::new(&climb, Style::Greedy);
        if let Some(known_climb) = known_climb {
            bot.take_lessons(&climb, &[&DeckBot::new(known_climb, Style::Greedy)]);
        }
        let mut arrival = Self {
            known: climb.departure.hero.clone(),
            climb,
            bot,
            floor,
        };
        arrival.known = arrival.reach(Seed::FIXED, ATTEMPTS).ok_or_else(|| {
            let reason = format!("the bot did not reach floor {floor} in {ATTEMPTS} runs");
            SetupError::Request(format!("{reason}; give a deck or a loadout instead"))
        })?;
        Ok(arrival)
    }

    /// What the user has `asked` for outranks what the bot brings. `given` is the hero that the
    /// set-up alone would make.
    pub fn hero(&self, seed: Seed, asked: &Setup, given: &Hero) -> Hero {
        let content = self.climb.content();
        let arrived = self
            .reach(seed, PATIENCE)
            .unwrap_or_else(|| self.known.clone());
        let max_hp = asked
            .max_hp
            .unwrap_or(arrived.max_hp.max(asked.hp.unwrap_or_default()));
        let mut hero = Hero::new(asked.hp.unwrap_or(arrived.hp).min(max_hp), max_hp);
        hero.gold = arrived.gold;
        hero.companions.clone_from(&arrived.companions);
        hero.potions.clone_from(if asked.potions.is_some() {
            &given.potions
        } else {
            &arrived.potions
        });
        hero.relics = if asked.relics.is_some() {
            given
        } else {
            &arrived
        }
        .relics
        .clone();
        // The cards are numbered afresh, as the same deck would be if it were spelt out.
        for card in &if asked.deck.is_some() {
            given
        } else {
            &arrived
        }
        .deck
        {
            hero.add_card(card.def);
        }
        // A counter comes from wherever its card or relic does.
        let is_asked_for = |counter: &RunCounter| {
            !counter.card.is_empty() && asked.deck.is_some()
                || !counter.relic.is_empty() && asked.relics.is_some()
        };
        let brought = RunCounter::all_of(content, &arrived)
            .into_iter()
            .filter(|each| !is_asked_for(each));
        let counters = brought.chain(
            RunCounter::all_of(content, given)
                .into_iter()
                .filter(is_asked_for),
        );
        hero.states = counters
            .filter_map(|counter| counter.state(content, &hero))
            .collect();
        hero
    }

    /// The hero of the first of the bot's runs that gets to choose a room on the floor.
    fn reach(&self, seed: Seed, attempts: u32) -> Option<Hero> {
        let mut bot = self.bot.clone();
        let learner = seed.turn_among(bot.learners());
        let mut seeds = seed.stream(Stream::Arrival as u32, 0);
        (0..attempts).find_map(|_| {
            // The same learner climbs for a game as plays it, so that intervals allow for its luck
            // too.
            let seed = Seed::drawn_from(&mut seeds).of_learner(learner, 0);
            bot.begin(seed);
            let mut run = self.climb.start(seed, &mut Silent);
            while run.phase != Phase::Map || run.choice().is_some() || run.floor() + 1 < self.floor
            {
                if run.result().is_some() {
                    return None;
                }
                bot.advance(&self.climb, &mut run, &mut Silent);
            }
            Some(run.hero)
        })
    }
}

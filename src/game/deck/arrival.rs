//! A realistic start for a late floor: what a bot really has when it gets there.

use super::DeckGame;
use super::bot::DeckBot;
use super::fight::Hero;
use super::run::{Phase, Run, Stream};
use crate::game::{Bot, Seed, Setup, SetupError, Silent};

/// How many runs the bot may lose on the way before it gives up.
const ATTEMPTS: u32 = 200;
/// Once it is known to get there, it keeps at it for each game, or many games would have the same hero.
const PATIENCE: u32 = 50 * ATTEMPTS;

pub struct Arrival {
    /// A whole run, on the same content as the game that it leads to.
    climb: DeckGame,
    floor: u32,
    /// What the user has asked for outranks what the bot brings.
    asked: Setup,
    /// Stands in when every attempt of one game fails, so that starting cannot.
    known: Hero,
}

impl Arrival {
    pub fn new(climb: DeckGame, floor: u32, asked: Setup) -> Result<Self, SetupError> {
        let failure = || {
            SetupError::Request(format!(
                "the bot did not reach floor {floor} in {ATTEMPTS} runs; give a deck or a loadout instead"
            ))
        };
        let known = reach(&climb, floor, Seed::given_or_fresh(1), ATTEMPTS).ok_or_else(failure)?;
        Ok(Self { climb, floor, asked, known })
    }

    /// `given` is the hero that the set-up alone would make.
    pub fn hero(&self, seed: Seed, given: &Hero) -> Hero {
        let arrived = reach(&self.climb, self.floor, seed, PATIENCE).unwrap_or_else(|| self.known.clone());
        let asked = &self.asked;
        let max_hp = asked.max_hp.unwrap_or(arrived.max_hp.max(asked.hp.unwrap_or_default()));
        let mut hero = Hero::new(asked.hp.unwrap_or(arrived.hp).min(max_hp), max_hp);
        hero.gold = arrived.gold;
        hero.relics = if asked.relics.is_some() { given } else { &arrived }.relics.clone();
        // Numbered afresh, as the same deck would be if it were spelt out.
        hero.deck = if asked.deck.is_some() { given } else { &arrived }
            .deck
            .iter()
            .map(|card| hero.mint(card.def))
            .collect();
        hero
    }
}

/// The hero of the first of the bot's runs that gets to choose a room on `floor`.
fn reach(climb: &DeckGame, floor: u32, seed: Seed, attempts: u32) -> Option<Hero> {
    let mut bot = DeckBot::new(crate::game::Style::Greedy);
    let mut seeds = seed.stream(Stream::Arrival as u32, 0);
    (0..attempts).find_map(|_| {
        let seed = Seed::given_or_fresh(seeds.below(u64::MAX) + 1);
        bot.begin(seed);
        let mut run = Run::start(climb, seed, &mut Silent);
        while run.phase != Phase::Map || run.choice().is_some() || run.floor() + 1 < floor {
            run.act(climb, &bot.decide(climb, &run)?, &mut Silent).ok()?;
        }
        Some(run.hero)
    })
}

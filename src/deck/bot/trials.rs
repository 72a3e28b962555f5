//! What a card does for a deck, found once per content by fighting hard fights with it and without.

use std::sync::OnceLock;

use super::worth::Worth;
use super::{DeckBot, judge};
use crate::deck::game::DeckGame;
use crate::engine::{
    CardId, EncounterId, Fight, Hero, Opening, Phase, RoomKind, Seed, Silent, bounded,
};
use crate::game::{Bot, Game, Style};

/// The fights that each card is tried in, and the most runs that are played to find them.
/// Tests are not optimised, and make do with fewer.
const BOUTS: usize = if cfg!(test) { 16 } else { 256 };

pub struct Trials {
    bouts: Vec<(Bout, i32)>,
    /// By card.
    savings: Vec<OnceLock<f32>>,
}

/// A fight that `greedy` came to, with the deck that it had then.
struct Bout {
    hero: Hero,
    encounter: EncounterId,
    floor: u32,
    seed: Seed,
}

impl Trials {
    pub fn of(game: &DeckGame) -> Self {
        // Games that differ in their extra share these trials, so none of them may leave its mark.
        let game = &DeckGame {
            extra: None,
            ..game.clone()
        };
        let bot = DeckBot::new(game, Style::Greedy);
        let worth = bot.knowledge.worth();
        let seeds = (1..=BOUTS as u64).map(|index| Seed::given_or_fresh(u64::MAX).of_game(index));
        let bouts = seeds
            .flat_map(|seed| hard_fights(game, bot.clone(), seed))
            .take(BOUTS);
        Self {
            bouts: bouts
                .map(|bout| {
                    let cost = bout.cost(game, worth, None);
                    (bout, cost)
                })
                .collect(),
            savings: game
                .content()
                .cards
                .iter()
                .map(|_| OnceLock::new())
                .collect(),
        }
    }

    /// The HP that one more of `card` saves in such a fight.
    pub fn saving(&self, game: &DeckGame, worth: &Worth, card: CardId) -> f32 {
        *self.savings[card.0 as usize].get_or_init(|| {
            let savings = self
                .bouts
                .iter()
                .map(|(bout, usual)| *usual as f32 - bout.cost(game, worth, Some(card)) as f32);
            super::stand_ins::mean(savings).unwrap_or_default()
        })
    }
}

/// The elites and the boss of one run, and whatever it fought in the upper half of the map.
fn hard_fights(game: &DeckGame, mut bot: DeckBot, seed: Seed) -> Vec<Bout> {
    let (mut run, mut bouts) = (game.start(seed, &mut Silent), Vec::new());
    let halfway = run.map.last().map_or(0, |boss| boss.row / 2);
    bot.begin(seed);
    while run.result().is_none() {
        let before = (run.phase == Phase::Map).then(|| run.hero.clone());
        bot.advance(game, &mut run, &mut Silent);
        let is_hard = run.combat().is_some()
            && run
                .room()
                .is_some_and(|room| room.kind != RoomKind::Fight || room.row > halfway);
        if let Some((hero, encounter)) = before.zip(run.encounter).filter(|_| is_hard) {
            bouts.push(Bout {
                hero,
                encounter,
                floor: run.floor(),
                seed: seed.of_game(run.floor().into()),
            });
        }
    }
    bouts
}

impl Bout {
    fn cost(&self, game: &DeckGame, worth: &Worth, extra: Option<CardId>) -> i32 {
        let (content, mut hero) = (game.content(), self.hero.clone());
        let card = extra.map(|card| hero.mint(card));
        hero.deck.extend(card);
        // With HP to spare, a fight that would be lost still tells by how much.
        hero.max_hp = bounded(hero.max_hp, hero.max_hp);
        hero.hp = hero.max_hp;
        let (def, [card_luck, enemy_luck, luck]) = (
            &content[self.encounter],
            [0, 1, 2].map(|purpose| self.seed.stream(purpose, 0)),
        );
        let opening = Opening {
            enemies: &def.enemies,
            room: Some(def.room),
            floor: self.floor,
            card_luck,
            enemy_luck,
            ..Opening::of(&hero)
        };
        let mut fight = Fight::rehearse(content, &opening);
        let mut scratch = fight.clone();
        while fight.counters.ending.is_none() {
            let play = judge::best_play(content, worth, &fight, &luck, &mut scratch);
            fight.try_out(content, play);
        }
        hero.hp - fight.player().hp
    }
}

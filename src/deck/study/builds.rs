//! Which decks and pairs are worth trying, by what a bot's learners think together.

use std::collections::BTreeMap;

use crate::deck::bot::{DeckBot, Future, RowNumbers, RunValue};
use crate::deck::game::{DeckGame, Extra};
use crate::engine::{
    ActId, CardId, Departure, EncounterId, EncounterPool, FighterId, Hero, Phase, Plan, Rules, Run,
    Seed, Silent, Stream,
};
use crate::game::study::{DeckBuilding, RowLabel};
use crate::game::{Bot, Game};

const CORES: usize = 8;
const PAIRS: usize = 12;
/// How many of the best single cards are tried as halves of a core.
const BEST_CARDS: usize = 24;
/// Less strength than this between two cards is likely to be luck.
const SLIGHT_SYNERGY: f32 = 0.03;
/// A pair is tried with so many copies of each card.
const COPIES: usize = 2;
/// A fight that tries a pair is given up after so many turns.
const MOST_TURNS: u32 = 40;

pub struct DeckSuggestions {
    game: DeckGame,
    bot: DeckBot,
    bosses: Vec<EncounterId>,
    /// Every pair that some learner has found, with its strength. The best come first.
    synergies: Vec<([Extra; 2], f32)>,
    cores: Vec<Vec<Extra>>,
}

impl DeckSuggestions {
    pub fn of(game: &DeckGame, bot: &DeckBot) -> Option<Self> {
        let Plan::Run(rules) = &game.rules.plan else {
            return None;
        };
        let values = bot.run_values();
        values.first()?;
        let offered = rules.offered(game.content(), |pool| &pool.cards);
        let mut builds = Self {
            game: game.clone(),
            bot: bot.clone(),
            bosses: rules[ActId::default()].encounters[EncounterPool::Boss as usize].clone(),
            synergies: synergies(game, &values),
            cores: Vec::new(),
        };
        builds.cores = builds.find_cores(&offered);
        Some(builds)
    }

    /// Of the starting deck with one of each of `rows`.
    fn strength(&self, rows: &[Extra]) -> f32 {
        let mut hero = self.game.departure.hero.clone();
        for row in rows {
            row.give(&mut hero, 1);
        }
        let strength = |value: &RunValue| {
            let length = value.ahead.first().map_or(0.0, |ahead| ahead.length);
            value.strength.of(
                self.game.content(),
                &value.trials,
                &hero,
                Future::nothing_but(length),
            )
        };
        let values = self.bot.run_values();
        values.iter().map(|value| strength(value)).sum::<f32>() / values.len() as f32
    }

    fn synergy(&self, first: Extra, second: Extra) -> f32 {
        let pair = self
            .synergies
            .iter()
            .find(|(rows, _)| *rows == [first, second] || *rows == [second, first]);
        pair.map_or(0.0, |(_, strength)| *strength)
    }

    /// Cards that need each other make more of an archetype than cards that are merely good, so
    /// what they gain from each other counts again.
    fn find_cores(&self, offered: &[CardId]) -> Vec<Vec<Extra>> {
        let mut singles: Vec<_> = offered
            .iter()
            .map(|card| (Extra::Card(*card), self.strength(&[Extra::Card(*card)])))
            .collect();
        singles.sort_by(|a, b| b.1.total_cmp(&a.1));
        let is_offered = |row: &Extra| singles.iter().any(|(card, _)| card == row);
        let learnt = self
            .synergies
            .iter()
            .map(|(rows, _)| *rows)
            .filter(|rows| rows.iter().all(is_offered));
        let best = &singles[..singles.len().min(BEST_CARDS)];
        let plain = (0..best.len())
            .flat_map(|second| (0..second).map(move |first| [best[first].0, best[second].0]));
        let appeal = |rows: [Extra; 2]| {
            (
                rows,
                self.strength(&rows) + 2.0 * self.synergy(rows[0], rows[1]),
            )
        };
        let mut pairs: Vec<_> = learnt.chain(plain).map(appeal).collect();
        pairs.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut cores: Vec<Vec<Extra>> = Vec::new();
        for (pair, _) in &pairs {
            let is_free = |card: &Extra| !cores.iter().flatten().any(|taken| taken == card);
            if cores.len() == CORES || !pair.iter().all(is_free) {
                continue;
            }
            let is_tied_to_both = |card: &Extra| {
                pair.iter()
                    .all(|member| self.synergy(*member, *card) > SLIGHT_SYNERGY)
            };
            let third = singles
                .iter()
                .map(|(card, _)| *card)
                .find(|card| is_free(card) && is_tied_to_both(card));
            cores.push(pair.iter().copied().chain(third).collect());
        }
        cores
    }

    fn labels(&self, rows: &[Extra]) -> Vec<RowLabel> {
        rows.iter()
            .map(|row| row.label(self.game.content()))
            .collect()
    }

    fn tried_pairs(&self) -> impl Iterator<Item = [Extra; 2]> {
        self.synergies.iter().take(PAIRS).map(|(rows, _)| *rows)
    }

    /// The bot's hero as it comes to the first boss, or as it falls on the way.
    fn late_hero(&self, bot: &mut DeckBot, seed: Seed) -> Hero {
        bot.begin(seed);
        let mut run = self.game.start(seed, &mut Silent);
        let is_at_the_top = |run: &Run| {
            run.phase == Phase::Map
                && run.choice().is_none()
                && run
                    .next_rooms()
                    .all(|id| run.map[id as usize].next.is_empty())
        };
        while run.result().is_none() && !is_at_the_top(&run) {
            bot.advance(&self.game, &mut run, &mut Silent);
        }
        run.hero
    }

    /// The player's HP is put back before each turn, so that a lost fight has a measure too.
    fn hp_lost(&self, bot: &mut DeckBot, game: &DeckGame, mut hero: Hero, seed: Seed) -> f64 {
        hero.hp = hero.max_hp;
        bot.begin(seed);
        let mut run = Run::start(
            &game.rules,
            Departure {
                hero,
                rows_skipped: 0,
                new_relics: 0,
            },
            seed,
            &mut Silent,
        );
        let mut turn = 0;
        while run.result().is_none() && turn <= MOST_TURNS {
            if let Some(fight) = run
                .fight
                .as_mut()
                .filter(|fight| fight.counters.turn > turn)
            {
                turn = fight.counters.turn;
                fight[FighterId::PLAYER].hp = fight.player().max_hp;
            }
            crate::game::take_one_action(bot, game, &mut run, &mut Silent);
        }
        run.fight.map_or(0.0, |fight| fight.counters.hp_lost as f64)
    }
}

fn synergies(game: &DeckGame, values: &[&RunValue]) -> Vec<([Extra; 2], f32)> {
    let numbers = RowNumbers::of(game.content());
    let row_at = |row| {
        numbers
            .relic_at(row)
            .map_or(Extra::Card(CardId(row as u32)), Extra::Relic)
    };
    let mut sums = BTreeMap::<_, f32>::new();
    for pair in values.iter().flat_map(|value| &value.strength.pairs) {
        let mut rows = pair.rows.map(row_at);
        rows.sort();
        *sums.entry(rows).or_default() += pair.strength / values.len() as f32;
    }
    // Every deck has the starting kit, so what goes with that is simply good.
    let start = &game.departure.hero;
    let is_a_given = |row: &Extra| match *row {
        Extra::Card(card) => start
            .deck
            .iter()
            .any(|held| game.content().base_of(held.def) == card),
        Extra::Relic(relic) => start.relics.contains(&relic),
    };
    let mut synergies: Vec<_> = sums
        .into_iter()
        .filter(|(rows, _)| !rows.iter().any(is_a_given))
        .collect();
    synergies.sort_by(|a, b| b.1.total_cmp(&a.1));
    synergies
}

impl DeckBuilding for DeckSuggestions {
    fn cores(&self) -> Vec<Vec<RowLabel>> {
        self.cores.iter().map(|core| self.labels(core)).collect()
    }

    /// Its two best partners if it has any, and otherwise the core that it adds most to.
    fn best_company(&self, row: &RowLabel) -> Vec<RowLabel> {
        let Some(row) = self.game.extra_named(row) else {
            return Vec::new();
        };
        let partner = |([first, second], _): &([Extra; 2], f32)| {
            (*first == row)
                .then_some(*second)
                .or((*second == row).then_some(*first))
        };
        let partners: Vec<_> = self.synergies.iter().filter_map(partner).take(2).collect();
        if !partners.is_empty() {
            return self.labels(&partners);
        }
        let gain = |core: &[Extra]| self.strength(&[core, &[row]].concat()) - self.strength(core);
        let others = self.cores.iter().filter(|core| !core.contains(&row));
        crate::game::best(others.map(|core| (core, gain(core))))
            .map_or(Vec::new(), |(core, _)| self.labels(core))
    }

    fn pairs(&self) -> Vec<[RowLabel; 2]> {
        self.tried_pairs()
            .map(|pair| pair.map(|row| row.label(self.game.content())))
            .collect()
    }

    fn try_pairs(&self, seed: Seed) -> Vec<f64> {
        let content = self.game.content();
        let mut bot = self.bot.clone();
        let late = self.late_hero(&mut bot, seed);
        let Some(boss) = seed
            .stream(Stream::Encounter as u32, 0)
            .pick(self.bosses.iter())
        else {
            return Vec::new();
        };
        let game = DeckGame {
            rules: Rules {
                plan: Plan::Fight(*boss),
                ..self.game.rules.clone()
            },
            ..self.game.clone()
        };
        // The logarithm needs something to stand on when a fight costs nothing.
        let footing = 0.15 * f64::from(late.max_hp);
        let gain = |pair: [Extra; 2]| {
            let mut bare = late.clone();
            bare.deck
                .retain(|card| !pair.contains(&Extra::Card(content.base_of(card.def))));
            bare.relics
                .retain(|relic| !pair.contains(&Extra::Relic(*relic)));
            let [neither, first, second, both] = [&pair[..0], &pair[..1], &pair[1..], &pair[..]]
                .map(|rows| {
                    let mut hero = bare.clone();
                    for row in rows.iter() {
                        row.give(&mut hero, COPIES);
                    }
                    libm::log(self.hp_lost(&mut bot, &game, hero, seed) + footing)
                });
            first + second - neither - both
        };
        self.tried_pairs().map(gain).collect()
    }
}

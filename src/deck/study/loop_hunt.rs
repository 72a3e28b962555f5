//! Endless combos that the rows allow, whether or not any game comes upon them.
//!
//! A loop must give back both the cards and the energy that it uses. So the hunt first finds, by
//! playing them, the rows and pairs that keep a hand going if energy is no object, and those that
//! give energy back. Then it tries each of the first with each of the second, and with each relic
//! and power.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::endless::{ENDLESS, is_endless, longest_line};
use super::loops::combo;
use crate::deck::bot::distinct_plays;
use crate::deck::game::{DeckGame, Extra};
use crate::deck::setup::DeckDetails;
use crate::engine::{
    Action, CardId, Content, EnemyId, Fight, FighterId, Hero, Play, RelicId, Run, Seed, Silent,
};
use crate::game::study::PossibleLoops;
use crate::game::{Game, Setup};

/// No stage of the hunt tries more sets of rows than this, which takes some seconds.
const SETS_TRIED: usize = 150_000;
const COMBOS_LISTED: usize = 200;
/// How many turns may go into playing powers before a loop must start.
const TURNS_TO_PREPARE: usize = 3;
/// So many plays with all the energy that they need show that a hand keeps going.
const KEEPS_GOING: usize = 24;
const AMPLE_ENERGY: i32 = 500;
/// How many plays of a loop its replay shows.
const PLAYS_SHOWN: usize = 60;

type Rows = Vec<Extra>;

struct Hunt<'a> {
    game: &'a DeckGame,
    content: &'a Content,
    stop: &'a (dyn Fn() -> bool + Sync),
    has_left_sets_untried: AtomicBool,
}

/// What playing one card leaves behind for other cards.
#[derive(PartialEq, Eq, Hash)]
struct Traces {
    statuses: Vec<(FighterId, u16, i32)>,
    /// The card itself, if it changes or makes other cards, since no two do that alike.
    changer: Option<CardId>,
    is_spent: bool,
}

impl Hunt<'_> {
    /// A deck of two copies of each card, with the starting relics and these.
    fn hero(&self, rows: &[Extra]) -> Hero {
        let mut hero = self.game.departure.hero.clone();
        hero.deck.clear();
        for row in rows.iter().chain(rows) {
            row.give(&mut hero, 1);
        }
        hero
    }

    fn fight(&self, rows: &[Extra]) -> Fight {
        Fight::practice(self.content, &self.hero(rows), &[EnemyId::DUMMY]).against_the_undying()
    }

    fn rich_fight(&self, rows: &[Extra]) -> Fight {
        let mut fight = self.fight(rows);
        fight.counters.energy = AMPLE_ENERGY;
        fight
    }

    fn traces(&self, card: CardId) -> Option<Traces> {
        let before = self.rich_fight(&[Extra::Card(card)]);
        let play = distinct_plays(self.content, &before).next()?;
        let mut after = before.clone();
        after.try_play(self.content, play, 0);
        let is_new = |held: &&crate::engine::ActiveStatus| {
            held.stacks != before.stacks(held.owner, held.status)
        };
        let changes_cards =
            after.states() != before.states() || after.card_count() > before.card_count();
        let traces = Traces {
            statuses: after
                .all_statuses()
                .filter(is_new)
                .map(|held| (held.owner, held.status.0, held.stacks))
                .collect(),
            changer: changes_cards.then_some(card),
            is_spent: after
                .card_in_circulation(before.hand()[play.slot].uid)
                .is_none(),
        };
        (!traces.statuses.is_empty() || changes_cards).then_some(traces)
    }

    fn keeps_going(&self, rows: &[Extra]) -> bool {
        longest_line(self.content, &self.rich_fight(rows), |_| true, KEEPS_GOING).len()
            == KEEPS_GOING
    }

    /// Whether one of the first few plays takes less energy than its card says.
    fn gives_energy(&self, rows: &[Extra]) -> bool {
        fn within(content: &Content, before: &Fight, plays: usize) -> bool {
            plays > 0
                && distinct_plays(content, before).any(|play| {
                    let printed = content[before.hand()[play.slot].def].cost.fixed();
                    let mut after = before.clone();
                    after.try_play(content, play, 0);
                    let taken = before.counters.energy - after.counters.energy;
                    printed.is_some_and(|printed| taken < printed)
                        || within(content, &after, plays - 1)
                })
        }
        within(self.content, &self.rich_fight(rows), 3)
    }

    fn is_a_loop(&self, rows: &[Extra]) -> bool {
        let mut fight = self.fight(rows);
        for _ in 0..TURNS_TO_PREPARE {
            if is_endless(self.content, &fight, |_| true) {
                return true;
            }
            let powers = std::iter::from_fn(|| {
                let play = next_power(self.content, &fight)?;
                Some(fight.try_play(self.content, play, 0))
            });
            if powers.take(ENDLESS).count() == 0 || fight.counters.ending.is_some() {
                return false;
            }
            fight.try_ending_turn(self.content);
        }
        false
    }

    fn sets_where(
        &self,
        mut sets: impl Iterator<Item = Rows>,
        holds: impl Fn(&[Extra]) -> bool + Sync,
    ) -> Vec<Rows> {
        let tried: Vec<_> = sets.by_ref().take(SETS_TRIED).collect();
        if sets.next().is_some() {
            self.has_left_sets_untried.store(true, Ordering::Relaxed);
        }
        tried
            .into_par_iter()
            .filter(|rows| !(self.stop)() && holds(rows))
            .collect()
    }

    /// The cards of which it `holds`, and the pairs of a helper and a card of which it only holds
    /// together.
    fn smallest(
        &self,
        cards: &[Extra],
        helpers: &[Extra],
        holds: impl Fn(&[Extra]) -> bool + Sync,
    ) -> Vec<Rows> {
        let mut found = self.sets_where(cards.iter().map(|card| vec![*card]), &holds);
        let alone: FxHashSet<_> = found.iter().flatten().copied().collect();
        let is_open = |row: &&Extra| !alone.contains(row);
        let pairs = helpers.iter().filter(is_open).flat_map(|helper| {
            cards
                .iter()
                .filter(is_open)
                .filter(move |card| *card != helper)
                .map(move |card| vec![*helper, *card])
        });
        found.extend(self.sets_where(pairs, &holds));
        found
    }

    fn loops(&self) -> Vec<Rows> {
        let content = self.content;
        let cards = (0..content.cards.len() as u32)
            .map(CardId)
            .filter(|card| !content[*card].label.id.is_empty() && !content[*card].unplayable);
        let relics = (0..content.relics.len() as u32)
            .map(RelicId)
            .filter(|relic| !self.game.departure.hero.relics.contains(relic));
        let mut helpers: Vec<_> = relics.map(Extra::Relic).collect();
        let mut lasting = helpers.clone();
        let mut known = FxHashSet::default();
        for (card, traces) in cards
            .clone()
            .filter_map(|card| Some((Extra::Card(card), self.traces(card)?)))
        {
            let is_spent = traces.is_spent;
            if known.insert(traces) {
                helpers.push(card);
                lasting.extend(is_spent.then_some(card));
            }
        }
        let cards: Vec<_> = cards.map(Extra::Card).collect();
        let engines = self.smallest(&cards, &helpers, |rows| self.keeps_going(rows));
        let mut fuels = self.smallest(&cards, &helpers, |rows| self.gives_energy(rows));
        fuels.extend(lasting.into_iter().map(|row| vec![row]));
        fuels.sort_by_key(Vec::len);

        let mut loops = self.sets_where(engines.iter().cloned(), |rows| self.is_a_loop(rows));
        let wanting: Vec<_> = engines
            .iter()
            .filter(|engine| !loops.contains(engine))
            .collect();
        let joined = fuels.iter().flat_map(|fuel| {
            wanting.iter().map(move |engine| {
                fuel.iter()
                    .filter(|row| !engine.contains(row))
                    .chain(*engine)
                    .copied()
                    .collect::<Rows>()
            })
        });
        let is_new = |rows: &Rows| {
            !loops
                .iter()
                .take(COMBOS_LISTED)
                .any(|known| self.includes(rows, known))
        };
        let larger = self.sets_where(joined.filter(is_new), |rows| self.is_a_loop(rows));
        loops.extend(larger);
        self.without_needless(loops)
    }

    /// An upgrade adds nothing to a combo that its card has already.
    fn includes(&self, rows: &[Extra], part: &[Extra]) -> bool {
        let stands_for = |row: &Extra, wanted: &Extra| {
            row == wanted
                || matches!(row, Extra::Card(card) if Extra::Card(self.content.base_of(*card)) == *wanted)
        };
        part.iter()
            .all(|wanted| rows.iter().any(|row| stands_for(row, wanted)))
    }

    fn without_needless(&self, mut loops: Vec<Rows>) -> Vec<Rows> {
        let upgrades = |rows: &Rows| {
            rows.iter()
                .filter(|row| matches!(row, Extra::Card(card) if self.content[*card].upgraded))
                .count()
        };
        loops.sort_by_key(|rows| (rows.len(), upgrades(rows)));
        let mut kept: Vec<Rows> = Vec::new();
        for rows in loops {
            if kept.len() < COMBOS_LISTED && !kept.iter().any(|known| self.includes(&rows, known)) {
                kept.push(rows);
            }
        }
        kept
    }
}

/// A play after which its card is gone for the fight.
fn next_power(content: &Content, fight: &Fight) -> Option<Play> {
    distinct_plays(content, fight).find(|play| {
        let mut after = fight.against_the_undying();
        after.try_play(content, *play, 0);
        after
            .card_in_circulation(fight.hand()[play.slot].uid)
            .is_none()
    })
}

/// Each loop, with a fight against the toughest enemy to show it in.
pub fn possible(game: &DeckGame, setup: &Setup, stop: &(dyn Fn() -> bool + Sync)) -> PossibleLoops {
    let content = game.content();
    let hunt = Hunt {
        game,
        content,
        stop,
        has_left_sets_untried: AtomicBool::new(false),
    };
    let enemies = content
        .enemies
        .iter()
        .filter(|enemy| !enemy.label.id.is_empty());
    let enemies = Vec::from_iter(
        enemies
            .max_by_key(|enemy| enemy.hp_min)
            .map(|enemy| enemy.label.id.to_string()),
    );
    let shown = |rows: &Rows| {
        let mut shown = Setup {
            encounter: setup.encounter.clone(),
            stacked: true,
            ..game.belongings(&hunt.hero(rows))
        };
        shown.set_details(&DeckDetails {
            enemies: enemies.clone(),
            ..shown.deck_details()
        });
        (combo(content, rows), shown)
    };
    let found = hunt.loops().iter().map(shown).collect();
    PossibleLoops {
        found,
        is_partial: hunt.has_left_sets_untried.load(Ordering::Relaxed),
    }
}

/// Plays the powers, over a few turns if need be, and then the loop.
pub fn demonstrate(game: &DeckGame, seed: Seed) -> Vec<Action> {
    let content = game.content();
    let mut run = game.start(seed, &mut Silent);
    let mut actions = Vec::new();
    let mut line = Vec::new().into_iter();
    let mut is_looping = false;
    let mut next = |run: &Run| {
        if run.choice().is_some() {
            return run.legal_actions(&game.rules).first().copied();
        }
        let fight = run.combat()?;
        if !is_looping {
            let longest = longest_line(content, fight, |_| true, PLAYS_SHOWN);
            is_looping = longest.len() == PLAYS_SHOWN;
            if !is_looping {
                return (fight.counters.turn as usize <= TURNS_TO_PREPARE)
                    .then(|| fight.action(next_power(content, fight)));
            }
            line = longest.into_iter();
        }
        let play = line
            .next()
            .filter(|play| fight.legal_plays(content).any(|legal| legal == *play))?;
        Some(fight.action(Some(play)))
    };
    while let Some(action) = next(&run).filter(|_| actions.len() < ENDLESS) {
        if run.apply(&game.rules, action, &mut Silent).is_err() {
            break;
        }
        actions.push(action);
    }
    actions
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deck::tests::kit::Tables;

    #[test]
    fn a_hunt_knows_when_it_has_left_decks_untried() {
        let game: DeckGame = Tables::blank().game(&Setup::default()).unwrap();
        for (sets, is_partial) in [(SETS_TRIED, false), (SETS_TRIED + 1, true)] {
            let hunt = Hunt {
                game: &game,
                content: game.content(),
                stop: &|| false,
                has_left_sets_untried: AtomicBool::new(false),
            };
            hunt.sets_where(std::iter::repeat_n(Rows::new(), sets), |_| false);
            assert_eq!(hunt.has_left_sets_untried.into_inner(), is_partial);
        }
    }
}

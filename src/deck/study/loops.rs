//! Endless combos, and fights that cannot end.
//!
//! A combo that deals damage wins long before any cap, so it is not waited for. Once a card comes round again
//! and again in one turn, the cards of that turn are played on against enemies that cannot die.

use crate::deck::game::DeckGame;
use crate::deck::setup::DeckDetails;
use crate::engine::{
    Behaviour, Cap, Card, CardId, Cause, Content, Effect, EffectField, Ending, EnemyId, Fight,
    Hero, Phase, Run, Seed,
};
use crate::game::Setup;
use crate::game::study::{Ledger, Oddity, OddityKind, RowLabel};

/// So many plays in one turn are taken to be endless.
const ENDLESS: u32 = 200;
/// So many plays of one kind of card in a turn are worth a look, and then twice as many.
const SUSPICIOUS: usize = 4;
/// The hunt takes a few seconds for so many.
const PAIRS_TRIED: usize = 300_000;
const COMBOS_LISTED: usize = 200;

#[derive(Default)]
pub struct LoopDetector {
    /// In this turn, with how often.
    played: Vec<(CardId, usize)>,
    /// In this fight, after its first few turns.
    lately: Vec<CardId>,
    turn_began: u32,
    suspects: bool,
    has_looped: bool,
}

impl LoopDetector {
    pub fn new_turn(&mut self, turn: u32, action: u32) {
        if turn <= 20 {
            self.lately.clear();
        }
        self.lately.extend(
            self.played
                .drain(..)
                .map(|(card, _)| card)
                .filter(|_| turn > 20),
        );
        self.lately.sort_unstable();
        self.lately.dedup();
        (self.turn_began, self.suspects) = (action, false);
    }

    pub fn played(&mut self, card: Card) {
        match self.played.iter_mut().find(|(known, _)| *known == card.def) {
            Some((_, times)) => {
                *times += 1;
                self.suspects |= *times >= SUSPICIOUS && times.is_power_of_two();
            }
            None => self.played.push((card.def, 1)),
        }
    }

    fn repeated(&self) -> Vec<CardId> {
        self.played
            .iter()
            .filter(|(_, times)| *times > 1)
            .map(|(card, _)| *card)
            .collect()
    }

    /// `entered` is the action that led into the room.
    pub fn look(&mut self, content: &Content, run: &Run, entered: u32, ledger: &mut Ledger) {
        let found = match (&run.phase, &run.fight) {
            (Phase::Over(Ending::Stall(Cap::Plays)), _) if self.has_looped => None,
            (Phase::Over(Ending::Stall(Cap::Plays)), _) => {
                Some((combo(content, &self.repeated()), self.turn_began))
            }
            (Phase::Over(Ending::Stall(cap)), _) => Some((self.stall(content, run, *cap), entered)),
            (Phase::Combat, Some(fight))
                if std::mem::take(&mut self.suspects) && !self.has_looped =>
            {
                let mut cards = self.repeated();
                self.has_looped = is_endless(content, fight, &cards);
                // Only those that it cannot do without.
                for card in if self.has_looped {
                    cards.clone()
                } else {
                    Vec::new()
                } {
                    let others: Vec<_> = cards
                        .iter()
                        .copied()
                        .filter(|other| *other != card)
                        .collect();
                    if is_endless(content, fight, &others) {
                        cards = others;
                    }
                }
                self.has_looped
                    .then(|| (combo(content, &cards), self.turn_began))
            }
            _ => None,
        };
        ledger.oddities.extend(found);
    }

    fn stall(&self, content: &Content, run: &Run, cap: Cap) -> Oddity {
        let why = run.why_stalled.as_deref().unwrap_or_default();
        match run
            .encounter
            .filter(|_| cap == Cap::Turns)
            .map(|encounter| &content[encounter].label)
        {
            Some(encounter) => Oddity {
                kind: OddityKind::Stalemate,
                summary: format!(
                    "Nobody wins against {}: the fight is {why}.",
                    encounter.name
                ),
                rows: [encounter.in_table("encounters")]
                    .into_iter()
                    .chain(labels(
                        content,
                        self.lately.iter().copied().map(Cause::Card),
                    ))
                    .collect(),
            },
            None => Oddity {
                kind: OddityKind::Runaway,
                summary: format!("The game is {why}."),
                rows: labels(content, run.fight.iter().flat_map(Fight::blamed).copied()),
            },
        }
    }
}

fn labels(content: &Content, causes: impl Iterator<Item = Cause>) -> Vec<RowLabel> {
    let label = |cause| match cause {
        Cause::Rules => None,
        Cause::Card(id) => Some(content[id].label.in_table("cards")),
        Cause::Relic(id) => Some(content[id].label.in_table("relics")),
        Cause::Status(id) => Some(content[id].label.in_table("statuses")),
        Cause::Enemy(id) => Some(content[id].label.in_table("enemies")),
    };
    causes
        .filter_map(label)
        .collect::<std::collections::BTreeSet<_>>()
        .into_iter()
        .collect()
}

fn combo(content: &Content, cards: &[CardId]) -> Oddity {
    let rows = labels(content, cards.iter().copied().map(Cause::Card));
    let names: Vec<_> = rows.iter().map(|row| row.name.as_str()).collect();
    Oddity {
        kind: OddityKind::Loop,
        summary: format!("{} can be played without end.", names.join(" and ")),
        rows,
    }
}

/// Whether the turn can go on for ever with nothing but `cards`. Each of a few is given the first say in
/// turn, and then they are played at random; a combo that needs a cleverer order is missed.
fn is_endless(content: &Content, fight: &Fight, cards: &[CardId]) -> bool {
    let mut favourites = cards.iter().take(8).map(Some).chain([None]);
    favourites.any(|favourite| {
        let (mut fight, mut luck) = (fight.against_the_undying(), Seed::FIXED.stream(0, 0));
        (0..ENDLESS).all(|_| {
            let slots =
                (0..fight.hand().len()).filter(|slot| cards.contains(&fight.hand()[*slot].def));
            let plays = slots.flat_map(|slot| fight.plays_of(content, slot));
            let favoured = plays
                .clone()
                .find(|play| Some(&fight.hand()[play.slot].def) == favourite);
            favoured
                .or_else(|| luck.pick(plays))
                .map(|play| fight.try_play(content, play, 0))
                .is_some()
        })
    })
}

/// Decks of two copies each of one card or of two. One of them must bring cards into the hand, unless a relic
/// does.
pub fn possible(game: &DeckGame, setup: &Setup, stop: &dyn Fn() -> bool) -> Vec<(Oddity, Setup)> {
    let content = game.content();
    let cards: Vec<_> = (0..content.cards.len() as u32)
        .map(CardId)
        .filter(|card| !content[*card].label.id.is_empty() && !content[*card].unplayable)
        .collect();
    let brings = |effect: &Effect| {
        let op = effect.op.def();
        op.name == "draw" || op.has(EffectField::Card) || op.has(EffectField::Cards)
    };
    let hooks_bring = |behaviour: &Behaviour| {
        behaviour
            .hooks
            .iter()
            .flat_map(|hook| &hook.effects)
            .any(brings)
    };
    let a_relic_does = game
        .departure
        .hero
        .relics
        .iter()
        .any(|relic| hooks_bring(&content[*relic].behaviour));
    let brings_cards = |card: &CardId| {
        a_relic_does
            || content[*card].effects.iter().any(brings)
            || hooks_bring(&content[*card].behaviour)
    };
    let singles = cards
        .iter()
        .copied()
        .filter(brings_cards)
        .map(|card| vec![card]);
    let pairs = cards
        .iter()
        .copied()
        .filter(brings_cards)
        .flat_map(|first| {
            let partners = cards.iter().filter(move |second| {
                **second > first || **second < first && !brings_cards(second)
            });
            partners.map(move |second| vec![first, *second])
        });
    let hero_with = |cards: &[CardId]| {
        let mut hero = game.departure.hero.clone();
        hero.deck = cards
            .repeat(2)
            .into_iter()
            .map(|card| hero.mint(card))
            .collect();
        hero
    };
    let mut found: Vec<(Vec<CardId>, Hero)> = Vec::new();
    for deck in singles
        .chain(pairs)
        .take(PAIRS_TRIED)
        .take_while(|_| !stop())
    {
        // An upgrade comes after its card, and adds nothing to a combo that the card has already.
        let has = |known: &CardId| {
            deck.iter()
                .any(|card| card == known || content.base_of(*card) == *known)
        };
        if found.len() < COMBOS_LISTED && !found.iter().any(|(known, _)| known.iter().all(has)) {
            let hero = hero_with(&deck);
            if is_endless(
                content,
                &Fight::practice(content, &hero, &[EnemyId::DUMMY]),
                &deck,
            ) {
                found.push((deck, hero));
            }
        }
    }
    let toughest = content
        .enemies
        .iter()
        .filter(|enemy| !enemy.label.id.is_empty())
        .max_by_key(|enemy| enemy.hp_min);
    let enemies = Vec::from_iter(toughest.map(|enemy| enemy.label.id.to_string()));
    let shown = |hero: &Hero| {
        let mut shown = Setup {
            encounter: setup.encounter.clone(),
            ..game.belongings(hero)
        };
        shown.set_details(&DeckDetails {
            enemies: enemies.clone(),
            ..shown.deck_details()
        });
        shown
    };
    found
        .iter()
        .map(|(deck, hero)| (combo(content, deck), shown(hero)))
        .collect()
}

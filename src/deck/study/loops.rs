//! Endless combos, and fights that cannot end.
//!
//! A combo that deals damage wins long before any cap, so it is not waited for. Once a card comes
//! round again and again in one turn, the cards of that turn are played on against enemies that
//! cannot die.

use super::endless::is_endless;
use crate::deck::game::Extra;
use crate::engine::{Cap, Card, CardId, Cause, Content, Ending, Fight, Phase, Run};
use crate::game::study::{Ledger, Oddity, OddityKind, RowLabel};

/// So many plays of one kind of card in a turn are worth a look, and then twice as many.
const SUSPICIOUS: usize = 4;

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
        self.turn_began = action;
        self.suspects = false;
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
                Some((combo_of_cards(content, &self.repeated()), self.turn_began))
            }
            (Phase::Over(Ending::Stall(cap)), _) => Some((self.stall(content, run, *cap), entered)),
            (Phase::Combat, Some(fight))
                if std::mem::take(&mut self.suspects) && !self.has_looped =>
            {
                let mut cards = self.repeated();
                self.has_looped = is_endless(content, fight, |card| cards.contains(&card));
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
                    if is_endless(content, fight, |card| others.contains(&card)) {
                        cards = others;
                    }
                }
                self.has_looped
                    .then(|| (combo_of_cards(content, &cards), self.turn_began))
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
        Cause::Potion(id) => Some(content[id].label.in_table("potions")),
        Cause::Level(id) => Some(content[id].label.in_table("levels")),
        Cause::Act(id) => Some(content[id].label.in_table("acts")),
        Cause::Menu(id) => Some(content[id].label.in_table(if content[id].is_event {
            "events"
        } else {
            "menus"
        })),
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

pub fn combo(content: &Content, rows: &[Extra]) -> Oddity {
    let rows: std::collections::BTreeSet<_> = rows.iter().map(|row| row.label(content)).collect();
    let [cards, relics] = ["cards", "relics"].map(|table| {
        let names = rows
            .iter()
            .filter(|row| row.table == table)
            .map(|row| row.name.as_str());
        names.collect::<Vec<_>>().join(" and ")
    });
    let with = if relics.is_empty() { "" } else { " with " };
    Oddity {
        kind: OddityKind::Loop,
        summary: format!("{cards} can be played without end{with}{relics}."),
        rows: rows.into_iter().collect(),
    }
}

fn combo_of_cards(content: &Content, cards: &[CardId]) -> Oddity {
    combo(
        content,
        &cards.iter().copied().map(Extra::Card).collect::<Vec<_>>(),
    )
}

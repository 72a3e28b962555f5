//! The numbers in card text and in intents, found by letting the rules play them on a copy.

use super::ops::Landing;
use super::resolver::{Dialogue, Focus, Resolver};
use super::source::Source;
use super::subjects::Reader;
use super::{Fight, Fighter, Mode};
use crate::engine::chance::Seed;
use crate::engine::content::{Aim, Content, Effect, EnemyId, MoveId, Target};
use crate::engine::event::Event;
use crate::engine::pieces::{Card, FightSide, FighterId};

/// What one effect is about to land.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forecast {
    pub doer: FighterId,
    pub amount: i32,
    pub times: i32,
    /// Whether its condition holds.
    pub happens: bool,
}

/// What an enemy or an ally will do if the turn ends now.
#[derive(Clone, Debug, PartialEq)]
pub struct Intent {
    pub who: FighterId,
    pub next_move: MoveId,
    /// Whether it lives to make that move.
    pub acts: bool,
    /// The player may not see it, so all else says nothing.
    pub is_hidden: bool,
    /// Its hits on anyone but the player, and whom the first of those reaches.
    pub other_hits: Vec<i32>,
    pub other_target: Option<FighterId>,
    /// Each loss of HP that it will cause the player, with what block would take of it.
    pub hits: Vec<i32>,
    /// The HP that those will really take.
    pub gets_through: i64,
    /// One for each effect of the move that it gets to.
    pub effects: Vec<Forecast>,
}

impl Intent {
    fn idle(who: FighterId, next_move: MoveId) -> Self {
        Self {
            who,
            next_move,
            acts: false,
            is_hidden: false,
            other_hits: Vec::new(),
            other_target: None,
            hits: Vec::new(),
            gets_through: 0,
            effects: Vec::new(),
        }
    }

    fn take_in(&mut self, event: &Event, fight: &Fight) {
        let (to, amount, blocked) = match *event {
            Event::EnemyMove { who, made } if who == self.who => {
                self.next_move = made;
                self.acts = true;
                return;
            }
            Event::Damage {
                from,
                to,
                amount,
                blocked,
                ..
            } if from == self.who => (to, amount, blocked),
            Event::HpLoss {
                from, to, amount, ..
            } if from == self.who => (to, amount, 0),
            _ => return,
        };
        if fight[to].side == fight[self.who].side {
            return;
        }
        if to == FighterId::PLAYER {
            self.hits.push(amount + blocked);
            self.gets_through += i64::from(amount);
        } else {
            self.other_hits.push(amount + blocked);
            self.other_target.get_or_insert(to);
        }
    }

    pub fn incoming(&self) -> i64 {
        self.hits.iter().copied().map(i64::from).sum()
    }

    pub fn total(intents: &[Self]) -> i64 {
        intents.iter().map(Self::incoming).sum()
    }

    /// Its hits as a size and a count. Hits of different sizes count as one.
    pub fn amount_and_times(&self) -> (i64, usize) {
        match self.hits.first() {
            None => (0, 0),
            Some(first) if self.hits.iter().all(|hit| hit == first) => {
                (i64::from(*first), self.hits.len())
            }
            Some(_) => (self.incoming(), 1),
        }
    }

    /// `6`, `6×2` or `4+9`; empty if nothing lands.
    pub fn hits_in_words(&self) -> String {
        let run = |same: &[i32]| match same.len() {
            1 => same[0].to_string(),
            times => format!("{}×{times}", same[0]),
        };
        let hits = if self.hits.is_empty() {
            &self.other_hits
        } else {
            &self.hits
        };
        let runs: Vec<_> = hits.chunk_by(|a, b| a == b).map(run).collect();
        if runs.len() > 2 {
            hits.iter().copied().map(i64::from).sum::<i64>().to_string()
        } else {
            runs.join("+")
        }
    }
}

impl Fight {
    /// What each of `card`'s effects would land against `pointed_at`, or else the only living
    /// enemy, or else one with no statuses.
    pub fn forecast(
        &self,
        content: &Content,
        card: Card,
        pointed_at: Option<FighterId>,
    ) -> Vec<Forecast> {
        let mut copy = self.copy_in(Mode::CardText);
        // Text must give away neither the order of the draw pile nor the next roll.
        if !copy.counters.stacked {
            copy.draw.sort_unstable_by_key(|card| card.uid);
        }
        copy.counters.card_luck = Seed::FIXED.stream(0, 0);
        let against = pointed_at
            .filter(|who| self[*who].is_alive())
            .or(self.only_enemy())
            .unwrap_or_else(|| {
                let hp = self
                    .living_enemies()
                    .map(|who| self[who].hp)
                    .max()
                    .unwrap_or(1);
                copy.add_fighter(Fighter::new(
                    content,
                    EnemyId::DUMMY,
                    FightSide::Enemies,
                    hp,
                ))
            });
        copy.counters.phantom =
            Some(against).filter(|_| copy.fighters().len() > self.fighters().len());
        let aim = (content[card.def].aim == Aim::Enemy).then_some(against);
        let mut dialogue = Dialogue {
            forecasts: Some(Vec::new()),
            shown_against: against,
            ..Dialogue::default()
        };
        copy.resolve(content, &mut dialogue, |resolver| {
            // A faulty cost is shown as such, and the text is still worth having.
            let spent = resolver.pay_for(card, aim).unwrap_or_default();
            resolver.fight.take(card.uid);
            resolver.resolve_card(card, aim, spent)
        });
        dialogue.forecasts.unwrap_or_default()
    }

    /// One for each enemy in their order, the fallen too.
    pub fn intents(&self, content: &Content) -> Vec<Intent> {
        if self.shows_intents(content) {
            return self.intents_of(content, self.enemies());
        }
        let hidden = |who| Intent {
            is_hidden: true,
            ..Intent::idle(who, MoveId(0))
        };
        self.enemies().map(hidden).collect()
    }

    pub fn ally_intents(&self, content: &Content) -> Vec<Intent> {
        self.intents_of(content, self.allies())
    }

    fn intents_of(
        &self,
        content: &Content,
        fighters: impl Iterator<Item = FighterId>,
    ) -> Vec<Intent> {
        let mut intents: Vec<_> = fighters
            .map(|who| Intent::idle(who, self[who].next_move))
            .collect();
        if self.counters.ending.is_some() || intents.is_empty() {
            return intents;
        }
        let mut dialogue = Dialogue {
            forecasts: Some(Vec::new()),
            ..Dialogue::new(true)
        };
        let mut copy = self.copy_in(Mode::Intents);
        copy.resolve(content, &mut dialogue, |resolver| resolver.finish_round());
        let forecasts = dialogue.forecasts.unwrap_or_default();
        let events = dialogue.events.unwrap_or_default();
        let enemies_turn = events.iter().position(|event| *event == Event::EnemiesTurn);
        let (ours, theirs) = events.split_at(enemies_turn.unwrap_or(events.len()));
        for intent in &mut intents {
            intent.effects.extend(
                forecasts
                    .iter()
                    .filter(|forecast| forecast.doer == intent.who),
            );
            let is_an_enemy = self[intent.who].side == FightSide::Enemies;
            for event in if is_an_enemy { theirs } else { ours } {
                intent.take_in(event, &copy);
            }
        }
        intents
    }
}

impl Resolver<'_> {
    /// Notes what `effect` is about to land, if it is the card's or the move's own. A faulty
    /// formula shows as 0, and is reported when it is played.
    #[cold]
    pub(super) fn forecast(&mut self, effect: &Effect, source: &Source) {
        if self.depth > 0 {
            return;
        }
        let doer = source.doer;
        let ally = self
            .fight
            .living_on(self.fight[doer].side)
            .find(|who| *who != doer);
        let to = match effect.target {
            Target::Doer => doer,
            Target::Player => FighterId::PLAYER,
            Target::Ally
            | Target::Allies
            | Target::FrontAlly
            | Target::BackAlly
            | Target::WeakestAlly
            | Target::ChosenAlly => ally.unwrap_or(doer),
            Target::Opponent
            | Target::All
            | Target::Random
            | Target::Chosen
            | Target::Attacker
            | Target::Front
            | Target::Back
            | Target::Weakest => source.aim.unwrap_or(self.dialogue.shown_against),
        };
        let mut luck = self.fight.luck_of(doer).clone();
        let mut reader = Reader::new(self.content, self.fight, source);
        reader.focus = Focus::Fighter(to);
        // A card's roll is shown at its middle. An intent is a promise.
        reader.luck = Some(&mut luck).filter(|_| doer != FighterId::PLAYER);
        let times = reader.amount(effect.times).unwrap_or(0).max(0);
        let happens = reader.holds(effect.when).unwrap_or(false);
        let amount = reader.amount(effect.amount).unwrap_or(0);
        let query = (effect.op.def().shown)(&Landing {
            effect,
            source,
            to,
            amount,
        });
        let amount = query.map_or(amount, |query| {
            self.fight.modified(self.content, &query).unwrap_or(0)
        });
        let amount = if effect.op.def().amount.is_signed() {
            amount
        } else {
            amount.max(0)
        };
        self.dialogue
            .forecasts
            .get_or_insert_default()
            .push(Forecast {
                doer,
                amount,
                times,
                happens,
            });
    }
}

//! The course of a round: surprise, initiative, laying the row, and going along it three times.

use super::{Battle, CardId, Lead, Step, Turn};
use crate::engine::{Keyword, Sink};
use crate::game::Side;
use crate::line::action::{Ending, Event, Pass};
use crate::line::content::{Ambush, Content};
use crate::line::dice::{Dice, Occasion};

impl Battle {
    pub(super) fn meet(&mut self, content: &Content, events: &mut impl Sink<Event>) {
        let lineup = &content[self.lineup];
        let rolls = (lineup.ambush == Ambush::Rolled).then(|| [self.cup.die(6), self.cup.die(6)]);
        let surprised = match rolls.map(|rolls| rolls.map(|roll| roll <= content.rules.surprise_on))
        {
            Some([true, false]) => Some(Side::First),
            Some([false, true]) => Some(Side::Second),
            _ => lineup.ambush.surprised(),
        };
        events.emit(|| Event::Surprise { rolls, surprised });
        self.surprised = surprised;
        self.distance = lineup
            .distance
            .unwrap_or_else(|| 10 * self.cup.roll(Dice::of(2, 6)));
    }

    pub(super) fn begin_round(&mut self, content: &Content, events: &mut impl Sink<Event>) {
        self.round += 1;
        self.points = [0; 2];
        events.emit(|| Event::Round {
            round: self.round,
            distance: self.distance,
        });
        let lays_anew = content.rules.lay_each_round || self.round == 1;
        for (at, card) in self.cards.iter_mut().enumerate() {
            card.acted = false;
            card.defending = false;
            self.hands[card.side].set(at, lays_anew && card.alive > 0);
        }
        if !lays_anew {
            return self.step = Step::Laid;
        }
        self.row.truncate(0);
        self.standing = Default::default();
        match self.caught_off_guard() {
            Some(side) => self.pass_the_lay(content, side.other(), Lead::Surprise),
            None => {
                let winner = self.roll_initiative(content, events);
                self.pass_the_lay(content, winner, Lead::Points);
            }
        }
    }

    fn roll_initiative(&mut self, content: &Content, events: &mut impl Sink<Event>) -> Side {
        self.cup.shake_for(Occasion::Initiative, self.round);
        loop {
            let rolls = [(); 2].map(|()| self.cup.die(content.rules.initiative_die));
            events.emit(|| Event::Initiative { rolls });
            if rolls[0] != rolls[1] {
                let winner = if rolls[0] > rolls[1] {
                    Side::First
                } else {
                    Side::Second
                };
                self.points[winner] = rolls[winner] - rolls[winner.other()];
                return winner;
            }
        }
    }

    /// The cards that `side` could lay by that right.
    pub fn layable(
        &self,
        content: &Content,
        side: Side,
        lead: Lead,
    ) -> impl Iterator<Item = CardId> + Clone {
        self.hand(side).filter(move |card| {
            lead != Lead::Points || content[self[*card].unit].cost <= self.points[side]
        })
    }

    /// Passes the lay to `side`, unless it has nothing to lay by that right.
    fn pass_the_lay(&mut self, content: &Content, side: Side, lead: Lead) {
        self.step = match side.other() {
            _ if self.layable(content, side, lead).next().is_some() => Step::Laying(side, lead),
            other if !self.hands[other].is_empty() => Step::Laying(other, Lead::InTurn),
            _ if !self.hands[side].is_empty() => Step::Laying(side, Lead::InTurn),
            _ => Step::Laid,
        };
    }

    /// `None` spends no more points. It rolls no dice, so a bot may try it on a copy.
    pub fn lay(&mut self, content: &Content, card: Option<CardId>, events: &mut impl Sink<Event>) {
        let Step::Laying(side, lead) = self.step else {
            return;
        };
        if let Some(card) = card {
            let cost = (lead == Lead::Points).then(|| content[self[card].unit].cost);
            events.emit(|| Event::Lay { card, cost });
            self.points[side] -= cost.unwrap_or(0);
            self.hands[side].set(card.0.into(), false);
            self.standing[side].set(self.row.len(), true);
            self.row.push(card);
        }
        match (card, lead) {
            (Some(_), Lead::Points | Lead::Surprise) => self.pass_the_lay(content, side, lead),
            _ => self.pass_the_lay(content, side.other(), Lead::InTurn),
        }
    }

    /// Plays on until someone has something to decide.
    pub(super) fn proceed(&mut self, content: &Content, events: &mut impl Sink<Event>) {
        loop {
            match self.step {
                Step::Laid => {
                    self.step = Step::Acting(Turn {
                        pass: Pass::Missile,
                        place: 0,
                    })
                }
                Step::Acting(Turn { pass, place }) if place == self.row.len() => {
                    match Pass::ALL.get(pass as usize + 1) {
                        Some(next) => {
                            self.step = Step::Acting(Turn {
                                pass: *next,
                                place: 0,
                            })
                        }
                        None => self.end_round(content, events),
                    }
                }
                Step::Acting(turn) if !self.has_an_action(content, turn) => {
                    self.step = Step::Acting(turn.next())
                }
                _ => return,
            }
        }
    }

    fn end_round(&mut self, content: &Content, events: &mut impl Sink<Event>) {
        if self.round >= content.rules.round_limit {
            return self.end(Ending::Stall, events);
        }
        while let Some(at) = self
            .charms
            .iter()
            .position(|charm| charm.last_round <= self.round)
        {
            let charm = self.charms.remove(at);
            if self[charm.card].alive > 0 {
                events.emit(|| Event::WearsOff {
                    card: charm.card,
                    spell: charm.spell,
                });
            }
            self.sum_charms(content, charm.card);
        }
        self.distance = (self.distance - content.rules.closing).max(0);
        self.begin_round(content, events);
    }

    /// Returns the battle for a view that is still showing the last action of `round`.
    pub fn as_round_ended(&self, round: u32, row: &[CardId]) -> Self {
        Self {
            round,
            row: row.iter().copied().collect(),
            step: Step::Laid,
            standing: Default::default(),
            hands: Default::default(),
            ..self.clone()
        }
    }

    pub(super) fn end(&mut self, ending: Ending, events: &mut impl Sink<Event>) {
        events.emit(|| Event::End(ending));
        self.step = Step::Over(ending);
    }
}

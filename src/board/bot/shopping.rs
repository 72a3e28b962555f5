//! What to spend on: cards, calls and fired triggers, each tried on a copy, and what is worth
//! saving for.

use smallvec::SmallVec;

use super::judge::Judge;
use super::worth::{RESOURCE, body};
use crate::board::action::{Action, Play};
use crate::board::content::{CardId, Resources, Stats};
use crate::board::duel::{Duel, PieceId, each_of};
use crate::board::squares::Squares;
use crate::board::vocabulary::{Aim, CardType};
use crate::game::{Side, best};

/// It saves for nothing that is more turns away.
const LONGEST_WAIT: i32 = 8;

pub struct Prospect {
    pub action: Action,
    /// What is played, or what has the trigger.
    pub card: CardId,
    /// Its worth for what it costs; 0 if the cost is better saved.
    pub score: f32,
    /// Whether it gives its side life, and whether it takes life or a piece from the other.
    pub heals: bool,
    pub harms: bool,
    cost: Resources,
    wait: i32,
}

pub type Prospects = SmallVec<[Prospect; 24]>;

impl Judge<'_> {
    fn income(&self) -> [f32; 2] {
        let seat = self.content.rules.income;
        let habits = self
            .own()
            .filter(|(_, piece)| !piece.boxed)
            .map(|(_, piece)| self.worth.habit(piece.card).income);
        habits.fold([seat.energy as f32, seat.mana as f32], |sum, more| {
            [sum[0] + more[0], sum[1] + more[1]]
        })
    }

    fn prospect(&self, action: Action, card: CardId, cost: Resources, before: f32) -> Prospect {
        let after = self.after(&action, |copy| {
            copy.players[self.side].resources.gain(cost, 1)
        });
        let (life, enemy) = (
            |duel: &Duel, side: Side| duel.players[side].life,
            self.side.other(),
        );
        let harms = life(&after, enemy) < life(self.duel, enemy)
            || !(self.duel.held_by(enemy) - after.held_by(enemy)).is_empty();
        let heals = life(&after, self.side) > life(self.duel, self.side);
        Prospect {
            action,
            card,
            score: self.worth.of_duel(&after, self.side) - before,
            heals,
            harms,
            cost,
            wait: 0,
        }
    }

    /// A piece's square is left for [`Self::placed`] to find.
    pub fn purchases(&self) -> Prospects {
        let (duel, content, income) = (self.duel, self.content, self.income());
        let (purse, before) = (
            duel.players[self.side].resources,
            self.worth.of_duel(duel, self.side),
        );
        let turns = |lack: i32, income: f32| {
            if lack <= 0 {
                0
            } else {
                (lack as f32 / income.max(0.01)).ceil() as i32
            }
        };
        let mut all = Prospects::new();
        for (card, temple) in duel.offers(content) {
            let (def, habit, landings) = (
                &content[card],
                self.worth.habit(card),
                duel.landings(content, card),
            );
            let play = Play {
                card,
                temple: temple.map(|id| duel[id].square),
                at: None,
                boxed: habit.is_trap && temple.is_none(),
            };
            let cost = duel.price(content, card, play.boxed);
            let wait = turns(cost.energy - purse.energy, income[0])
                .max(turns(cost.mana - purse.mana, income[1]));
            let is_kept_up =
                income[0] >= def.upkeep.energy as f32 && income[1] >= def.upkeep.mana as f32;
            if wait > LONGEST_WAIT || !is_kept_up || landings.is_some_and(Squares::is_empty) {
                continue;
            }
            let first = all.len();
            if def.kind.is_piece() {
                // The less comes in, the more a generator is wanted.
                let need: f32 = (0..2)
                    .map(|at| {
                        habit.income[at].max(0.0) * (28.0 / (2.0 + income[at].max(0.0)) - 3.0)
                    })
                    .sum();
                let is_second_temple =
                    def.god.is_some() && self.own().any(|(_, piece)| piece.card == card);
                let score = (body(&def.stats) + habit.gift + need)
                    * if is_second_temple { 0.3 } else { 1.0 };
                all.push(Prospect {
                    action: Action::Play(play),
                    card,
                    score,
                    heals: false,
                    harms: false,
                    cost,
                    wait,
                });
            } else {
                let lasts = if def.duration > 0 {
                    (0.2 + def.duration as f32 / 5.0).min(1.0)
                } else {
                    1.0
                };
                let spots = each_of(landings).take(if def.aim == Aim::Square {
                    1
                } else {
                    usize::MAX
                });
                all.extend(spots.map(|at| {
                    self.prospect(Action::Play(Play { at, ..play }), card, cost, before)
                }));
                for prospect in all[first..].iter_mut() {
                    prospect.score *= lasts;
                }
            }
            let fancy = 0.8 + 0.4 * self.fancy(2 << 16 | card.0);
            for prospect in &mut all[first..] {
                let is_a_waste =
                    prospect.score < 0.5 * RESOURCE * cost.total() as f32 && !def.kind.is_piece();
                let rate = prospect.score / (cost.total() + 1) as f32 * fancy * 0.8_f32.powi(wait);
                (prospect.score, prospect.wait) = (if is_a_waste { 0.0 } else { rate }, wait);
            }
        }
        self.save_up(&mut all, income);
        all
    }

    /// If the best must wait, nothing is bought that would make it wait longer.
    fn save_up(&self, all: &mut Prospects, income: [f32; 2]) {
        let goal = best(
            all.iter()
                .map(|prospect| ((prospect.cost, prospect.wait), prospect.score)),
        );
        all.retain(|prospect| prospect.wait == 0);
        if let Some(((price, wait @ 1..), _)) = goal {
            let purse = self.duel.players[self.side].resources;
            let spare = |held: i32, income: f32, price: i32| {
                ((held - price) as f32 + income * wait as f32).max(0.0) as i32
            };
            let spare = Resources {
                energy: spare(purse.energy, income[0], price.energy),
                mana: spare(purse.mana, income[1], price.mana),
            };
            for prospect in all
                .iter_mut()
                .filter(|prospect| !spare.covers(prospect.cost))
            {
                prospect.score = 0.0;
            }
        }
    }

    /// With its square, if it is a piece that is played.
    pub fn placed(&self, action: Action) -> Action {
        let Action::Play(play) = action else {
            return action;
        };
        let (card, open) = (
            &self.content[play.card],
            self.duel
                .landings(self.content, play.card)
                .unwrap_or_default(),
        );
        // A trap goes where a guard would.
        let stats = if play.boxed {
            Stats {
                defence_range: 3,
                ..card.stats
            }
        } else {
            card.stats
        };
        if card.kind.is_piece() || card.aim == Aim::Square {
            let worth = body(&card.stats) + self.worth.habit(play.card).gift;
            Action::Play(Play {
                at: self.best_square(&stats, worth, open, &self.threats()),
                ..play
            })
        } else {
            action
        }
    }

    pub fn merger(&self) -> Option<Action> {
        self.content
            .god_ids()
            .find(|god| self.duel.merger(self.content, *god).is_ok())
            .map(Action::Merge)
    }

    /// What a piece can fire, switch or give away now.
    pub fn devices(&self, id: PieceId) -> Prospects {
        let (duel, content, mut all) = (self.duel, self.content, Prospects::new());
        let before = std::cell::LazyCell::new(|| self.worth.of_duel(duel, self.side));
        for (trigger, wire) in duel
            .wires_of(id)
            .filter(|(_, wire)| duel.check_firing(content, wire).is_ok())
        {
            let (cost, card) = (
                wire.trigger(content)
                    .map(|row| row.cost)
                    .unwrap_or_default(),
                wire.origin.map_or(duel[id].card, |(card, _)| card),
            );
            for at in each_of(duel.wire_aims(content, wire)) {
                let prospect = self.prospect(Action::Fire { trigger, at }, card, cost, *before);
                all.push(Prospect {
                    score: prospect.score - 0.7 * RESOURCE * cost.total() as f32,
                    ..prospect
                });
            }
        }
        for card in duel
            .borne_by(id)
            .map(|borne| borne.card)
            .filter(|card| content[*card].kind == CardType::Equipment)
        {
            let piece = duel[id].square;
            let actions = self
                .own()
                .map(|(_, other)| Action::Give {
                    piece,
                    card,
                    to: other.square,
                })
                .chain([Action::Switch { piece, card }]);
            all.extend(
                actions
                    .filter(|action| duel.check(content, action).is_ok())
                    .map(|action| self.prospect(action, card, Resources::default(), *before)),
            );
        }
        all
    }
}

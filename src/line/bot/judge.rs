//! What an action is worth: the share of a card's HP that it is likely to take or give, times how
//! dangerous that card is.

use crate::engine::{InlineVec, Keyword, Silent};
use crate::game::Side;
use crate::line::action::{Action, ActionKind, CardAction, Pass};
use crate::line::battle::{Aim, Battle, CardId, Roll, Step, Turn};
use crate::line::content::{Changes, Content, Spell};
use crate::line::dice::Dice;

/// How many rounds of a condition count.
const HORIZON: f32 = 3.0;

pub struct Judge<'a> {
    pub content: &'a Content,
    /// By card: the damage that one of its members is likely to deal in a round.
    threats: InlineVec<f32, 16>,
}

impl<'a> Judge<'a> {
    pub fn new(content: &'a Content, battle: &Battle) -> Self {
        let armour = Side::BOTH.map(|side| {
            let (sum, count) = battle.living(side).fold((0, 0), |(sum, count), card| {
                (sum + content[battle[card].unit].ac, count + 1)
            });
            sum / count.max(1)
        });
        let helpless_share = Side::BOTH.map(|side| {
            let helpless = battle
                .living(side)
                .filter(|card| battle[*card].is_helpless())
                .count();
            helpless as f32 / battle.living(side).count().max(1) as f32
        });
        let threat = |id| {
            let (card, unit) = (&battle[id], &content[battle[id].unit]);
            let ac = armour[card.side.other()];
            let chance = Roll::Attack {
                modifier: card.changes.to_hit,
                ac,
                needed: unit.thac0 - ac,
            }
            .chance();
            let mean = |dice: Option<Dice>| {
                dice.map_or(0.0, |dice| dice.plus(card.changes.to_damage).rough_mean())
            };
            let magic = battle
                .castings(content, id)
                .map(|spell| content[spell].amount.map_or(4.0, Dice::rough_mean))
                .sum::<f32>();
            let melee_chance = chance + (1.0 - chance) * helpless_share[card.side.other()];
            let melee = melee_chance * (mean(unit.melee) * unit.attacks as f32);
            let damage =
                (chance * mean(unit.missile)).max(melee) + magic / HORIZON / f32::from(unit.count);
            (0.1 + damage) * if card.changes.disables { 0.25 } else { 1.0 }
        };
        Self {
            content,
            threats: battle.cards().map(threat).collect(),
        }
    }

    /// Of all its living members.
    fn threat(&self, battle: &Battle, card: CardId) -> f32 {
        self.threats[usize::from(card.0)] * f32::from(battle[card].alive)
    }

    /// The mean damage of an action, however little HP its target has.
    pub fn damage(&self, battle: &Battle, actor: CardId, aim: Aim) -> f32 {
        let (dice, blows) = battle.blows(self.content, actor, aim.card_action.means);
        dice.map_or(0.0, Dice::rough_mean)
            * blows as f32
            * battle.roll_for(self.content, actor, aim).chance()
    }

    pub fn worth(&self, battle: &Battle, actor: CardId, aim: Aim) -> f32 {
        let CardAction { means, target } = aim.card_action;
        let spell = if let ActionKind::Spell(spell) = means {
            Some(&self.content[spell])
        } else {
            None
        };
        let (roll, (dice, blows)) = (
            battle.roll_for(self.content, actor, aim),
            battle.blows(self.content, actor, means),
        );
        let (members, mean) = (battle.members(target), dice.map_or(0.0, Dice::rough_mean));
        let reached = &members[if spell.is_some_and(|spell| spell.area) {
            0
        } else {
            members.len() - 1
        }..];
        let lives: f32 = if spell.is_some_and(Spell::is_friendly) {
            let restored =
                |hp: f32, lack: f32| mean.min(lack).powi(2) / (hp + mean.min(lack)) / mean.max(1.0);
            reached
                .iter()
                .map(|member| restored(member.hp as f32, (member.max_hp - member.hp) as f32))
                .sum()
        } else {
            let on_a_save = if matches!(roll, Roll::Save { half: true, .. }) {
                mean / 2.0
            } else {
                0.0
            };
            let taken = |hp: f32| {
                roll.chance() * (mean / hp).min(1.0)
                    + (1.0 - roll.chance()) * (on_a_save / hp).min(1.0)
            };
            (reached
                .iter()
                .map(|member| taken(member.hp as f32))
                .sum::<f32>()
                * blows as f32)
                .min(members.len() as f32)
        };
        let lasting = spell.map_or(0.0, |spell| {
            roll.chance() * self.condition_share(battle, spell, target)
        });
        lives * self.threats[usize::from(target.0)] + lasting * self.threat(battle, target)
    }

    /// How much of the card a spell's condition is worth to the caster.
    fn condition_share(&self, battle: &Battle, spell: &Spell, card: CardId) -> f32 {
        let is_new = |name: &str| {
            !battle[card].changes.disables
                && battle
                    .conditions(self.content, card)
                    .all(|held| held.name != name)
        };
        let Some(condition) = spell
            .condition
            .as_ref()
            .filter(|condition| is_new(&condition.name))
        else {
            return 0.0;
        };
        let Changes {
            disables,
            armour,
            to_hit,
            to_damage,
        } = condition.changes;
        let gain = if disables {
            -1.0
        } else {
            (0.08 * (armour + to_hit) as f32 + 0.15 * to_damage as f32).clamp(-1.0, 1.0)
        };
        let lasts = if condition.rounds == 0 {
            1.0
        } else {
            (condition.rounds as f32 / HORIZON).min(1.0)
        };
        gain * lasts * if spell.is_friendly() { 1.0 } else { -1.0 }
    }

    /// Every action that the card at `place` still has a turn for, from `now` on.
    pub fn each_prospect(
        &self,
        battle: &Battle,
        place: usize,
        now: Turn,
        mut visit: impl FnMut(Aim, f32),
    ) {
        for pass in Pass::ALL
            .iter()
            .copied()
            .filter(|pass| (*pass, place) >= (now.pass, now.place))
        {
            battle.each_deed(self.content, Turn { pass, place }, |aim| {
                visit(aim, self.worth(battle, battle.row[place], aim))
            });
        }
    }

    fn best_prospect(&self, battle: &Battle, place: usize, now: Turn) -> Option<(Aim, f32)> {
        let mut best = None;
        self.each_prospect(battle, place, now, |aim, worth| {
            if worth > best.map_or(0.0, |(_, most)| most) {
                best = Some((aim, worth));
            }
        });
        best
    }

    /// What defending takes from the worth of the attack that is being asked about.
    pub fn defence(
        &self,
        battle: &Battle,
        turn: Turn,
        card_action: CardAction,
        asked: usize,
    ) -> f32 {
        let mut braced = battle.clone();
        braced.defend(self.content, battle.row[asked], &mut Silent);
        let worth = |battle: &Battle| {
            battle
                .aim(self.content, turn.place, card_action)
                .map_or(0.0, |aim| self.worth(battle, battle.row[turn.place], aim))
        };
        // Where it helps nobody now, it still may later in the round.
        worth(battle) - worth(&braced) + 0.001
    }

    /// A card waits when its best action comes in a later pass, and defends when that beats its
    /// best action.
    pub fn best_action(&self, battle: &Battle) -> Option<Action> {
        Some(match battle.step {
            Step::Acting(turn) => match self.best_prospect(battle, turn.place, turn) {
                Some((aim, _)) if aim.card_action.means.pass() == turn.pass => {
                    Action::Use(aim.card_action)
                }
                _ => Action::Wait,
            },
            Step::Asking {
                turn,
                card_action,
                asked,
            } => {
                let given_up = self
                    .best_prospect(battle, asked, turn)
                    .filter(|_| self.content.rules.defending_is_action);
                if self.defence(battle, turn, card_action, asked)
                    > given_up.map_or(0.0, |(_, worth)| worth)
                {
                    Action::Defend
                } else {
                    Action::Decline
                }
            }
            _ => return None,
        })
    }

    /// What `side` gains over the other in a round on this row, where those who strike first weaken
    /// the rest.
    pub fn forecast(&self, battle: &Battle, side: Side) -> f32 {
        let start = Turn {
            pass: Pass::Missile,
            place: 0,
        };
        let ready = (0..battle.row.len()).filter(|place| battle.is_ready(battle.row[*place]));
        let mut plans: smallvec::SmallVec<[_; 16]> = ready
            .filter_map(|place| Some((place, self.best_prospect(battle, place, start)?)))
            .collect();
        plans.sort_by_key(|(_, (aim, _))| aim.card_action.means.pass());
        let (mut standing, mut balance) = (
            battle
                .row
                .iter()
                .map(|_| 1.0)
                .collect::<InlineVec<f32, 16>>(),
            0.0,
        );
        for (place, (aim, worth)) in plans {
            let (own, mut gain) = (battle[battle.row[place]].side, worth * standing[place]);
            if battle[aim.card_action.target].side != own {
                let whole = self.threat(battle, aim.card_action.target);
                gain *= standing[aim.place];
                standing[aim.place] = (standing[aim.place] - gain / whole).max(0.0);
            }
            balance += if own == side { gain } else { -gain };
        }
        balance
    }

    /// How much it invites attack: dangerous, and quick to kill.
    pub fn frailty(&self, battle: &Battle, card: CardId) -> f32 {
        // This is how many faces of the d20 hit it, for a beginner.
        let faces = if battle[card].is_helpless() {
            20
        } else {
            battle.ac(self.content, card) + 2
        };
        let exposure = faces.max(1) as f32;
        exposure * self.threat(battle, card)
            / battle
                .members(card)
                .iter()
                .map(|member| member.hp)
                .sum::<i32>() as f32
    }
}

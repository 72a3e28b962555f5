//! Whom a card can reach along the row, and what must then be rolled.

use super::places::Places;
use super::{Battle, Card, CardId, Turn};
use crate::line::action::{ActionKind, CardAction, Pass};
use crate::line::content::{Content, Delivery};
use crate::line::dice::Dice;

/// An action that is within reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub card_action: CardAction,
    /// The target's.
    pub place: usize,
    /// The living enemy cards in between.
    passed: Places,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Roll {
    /// The attacker's d20 and the modifier must come to `needed`.
    Attack {
        modifier: i32,
        ac: i32,
        needed: i32,
    },
    /// The target's d20 and the modifier must come to `needed`.
    Save {
        modifier: i32,
        needed: i32,
        half: bool,
    },
    None,
}

impl Roll {
    /// Whether the action takes full effect with this on the d20.
    pub fn works_on(self, face: i32) -> bool {
        match self {
            Self::Attack {
                modifier, needed, ..
            } => face == 20 || face != 1 && face + modifier >= needed,
            Self::Save {
                modifier, needed, ..
            } => face + modifier < needed,
            Self::None => true,
        }
    }

    /// The share of the d20's faces that it works on.
    pub fn chance(self) -> f32 {
        let faces = match self {
            Self::Attack {
                modifier, needed, ..
            } => (21 + modifier - needed).clamp(1, 19),
            Self::Save {
                modifier, needed, ..
            } => (needed - modifier - 1).clamp(0, 20),
            Self::None => 20,
        };
        faces as f32 / 20.0
    }
}

impl ActionKind {
    pub fn delivery(self, content: &Content) -> Delivery {
        if let Self::Spell(spell) = self {
            content[spell].delivery
        } else {
            Delivery::Attack
        }
    }
}

impl Battle {
    /// Lists each of the card's means of acting once.
    pub fn means(
        &self,
        content: &Content,
        card: CardId,
        pass: Pass,
    ) -> impl Iterator<Item = ActionKind> {
        let unit = &content[self[card].unit];
        let spent = self[card].spent;
        // A bit for each casting that is left, or one for the weapon.
        let mut left = match pass {
            Pass::Missile => u32::from(unit.missile.is_some()),
            Pass::Melee => {
                u32::from(unit.melee.is_some() && self.distance <= content.rules.melee_distance)
            }
            Pass::Magic => !spent & !u32::MAX.unbounded_shl(unit.spells.len() as u32),
        };
        std::iter::from_fn(move || {
            let (means, alike) = match pass {
                _ if left == 0 => return None,
                Pass::Missile => (ActionKind::Missile, 1),
                Pass::Melee => (ActionKind::Melee, 1),
                Pass::Magic => {
                    let spell = unit.spells[left.trailing_zeros() as usize];
                    (
                        ActionKind::Spell(spell),
                        unit.spells
                            .iter()
                            .rfold(0, |bits, other| bits << 1 | u32::from(*other == spell)),
                    )
                }
            };
            left &= !alike;
            Some(means)
        })
    }

    /// The places that the card at `place` can use `means` on.
    fn reach(&self, content: &Content, place: usize, means: ActionKind) -> Places {
        let side = self[self.row[place]].side;
        let friends = self.standing[side];
        let enemies = self.standing[side.other()];
        let mut reach = match means.delivery(content) {
            Delivery::Touch { on_caster } => {
                let mut near = friends.nearest_to(place);
                near.set(place, on_caster);
                near
            }
            Delivery::Attack | Delivery::Resisted { .. } if means != ActionKind::Melee => enemies,
            _ => enemies.nearest_to(place),
        };
        if matches!(means, ActionKind::Spell(_)) {
            for at in reach.iter() {
                reach.set(
                    at,
                    self.has_a_hold(
                        content,
                        CardAction {
                            means,
                            target: self.row[at],
                        },
                    ),
                );
            }
        }
        reach
    }

    fn aim_at(&self, from: usize, means: ActionKind, place: usize) -> Aim {
        let target = self.row[place];
        Aim {
            card_action: CardAction { means, target },
            place,
            passed: self.standing[self[target].side].between(from, place),
        }
    }

    /// Visits what the card at `place` can aim at: itself and outwards to the left, and then to the
    /// right.
    pub fn each_aim(
        &self,
        content: &Content,
        place: usize,
        means: ActionKind,
        mut visit: impl FnMut(Aim),
    ) {
        let reach = self.reach(content, place, means);
        for at in reach.left_of(place + 1).iter().rev() {
            visit(self.aim_at(place, means, at));
        }
        for at in reach.right_of(place).iter() {
            visit(self.aim_at(place, means, at));
        }
    }

    /// A spell is not cast where it could do nothing at all.
    pub(super) fn has_a_hold(
        &self,
        content: &Content,
        CardAction { means, target }: CardAction,
    ) -> bool {
        let ActionKind::Spell(spell) = means else {
            return true;
        };
        let spell = &content[spell];
        let is_hurt = || {
            self.members(target)
                .iter()
                .any(|member| member.hp < member.max_hp)
        };
        spell
            .max_level
            .is_none_or(|most| content[self[target].unit].level <= most)
            && (!spell.is_friendly() || spell.condition.is_some() || is_hurt())
    }

    pub fn each_deed(
        &self,
        content: &Content,
        Turn { pass, place }: Turn,
        mut visit: impl FnMut(Aim),
    ) {
        for means in self.means(content, self.row[place], pass) {
            self.each_aim(content, place, means, &mut visit);
        }
    }

    pub(super) fn has_an_action(&self, content: &Content, Turn { pass, place }: Turn) -> bool {
        let card = self.row[place];
        self.is_ready(card)
            && self
                .means(content, card, pass)
                .any(|means| !self.reach(content, place, means).is_empty())
    }

    /// `None` if it is out of reach.
    pub fn aim(
        &self,
        content: &Content,
        place: usize,
        CardAction { means, target }: CardAction,
    ) -> Option<Aim> {
        let at = self
            .place_of(target)
            .filter(|at| self.reach(content, place, means).has(*at))?;
        Some(self.aim_at(place, means, at))
    }

    /// Returns a card's armour class, with its conditions and its own defence.
    pub fn ac(&self, content: &Content, card: CardId) -> i32 {
        let Card {
            unit,
            changes,
            defending,
            ..
        } = self[card];
        content[unit].ac - changes.armour - i32::from(defending) * content.rules.defence_bonus
    }

    /// Melee cannot miss a helpless card. Missiles and spells still have to be aimed.
    pub fn hits_without_a_roll(&self, card_action: CardAction) -> bool {
        card_action.means == ActionKind::Melee && self[card_action.target].is_helpless()
    }

    pub fn roll_for(&self, content: &Content, actor: CardId, aim: Aim) -> Roll {
        let rules = &content.rules;
        let target = aim.card_action.target;
        let range = aim.passed.iter().count() as i32 * rules.range_penalty;
        match aim.card_action.means.delivery(content) {
            Delivery::Attack if self.hits_without_a_roll(aim.card_action) => Roll::None,
            Delivery::Attack => {
                let passed = aim.passed.iter().map(|place| self.row[place]);
                let covering = passed
                    .filter(|card| self[*card].defending && self.gives_cover(content, *card))
                    .count() as i32;
                let covers = if rules.cover_adds_up {
                    covering
                } else {
                    covering.min(1)
                };
                let ac = self.ac(content, target) - covers * rules.defence_bonus;
                Roll::Attack {
                    modifier: self[actor].changes.to_hit - range,
                    ac,
                    needed: content[self[actor].unit].thac0 - ac,
                }
            }
            Delivery::Resisted { by, half } => Roll::Save {
                modifier: range,
                needed: content[self[target].unit].saves[by as usize],
                half,
            },
            Delivery::Unerring | Delivery::Touch { .. } => Roll::None,
        }
    }

    /// What each roll deals or heals, and how many rolls there are.
    pub fn blows(
        &self,
        content: &Content,
        actor: CardId,
        means: ActionKind,
    ) -> (Option<Dice>, i32) {
        let card = &self[actor];
        let unit = &content[self[actor].unit];
        let weapon = |dice: Option<Dice>, each| {
            (
                dice.map(|dice| dice.plus(card.changes.to_damage)),
                each * i32::from(card.alive),
            )
        };
        match means {
            ActionKind::Missile => weapon(unit.missile, 1),
            ActionKind::Melee => weapon(unit.melee, unit.attacks),
            ActionKind::Spell(spell) => (content[spell].amount, 1),
        }
    }

    /// Whether it would, once it defends.
    pub fn gives_cover(&self, content: &Content, card: CardId) -> bool {
        content[self[card].unit].shield || !content.rules.cover_needs_shield
    }
}

//! Whom a card can reach along the row, and what must then be rolled.

use super::{Battle, Card, CardId, Turn};
use crate::game::line::action::{Deed, Means, Pass};
use crate::game::line::content::{Content, Delivery};
use crate::game::line::dice::Dice;

/// A deed that is within reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub deed: Deed,
    /// The target's.
    pub place: usize,
    /// The living enemy cards in between.
    passed: i32,
    /// Those of them that are defending and give cover.
    covering: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Roll {
    /// The attacker's d20 and the modifier must come to `needed`.
    Attack {
        modifier: i32,
        ac: i32,
        needed: i32,
    },
    /// Likewise the target's.
    Save {
        modifier: i32,
        needed: i32,
        half: bool,
    },
    None,
}

impl Roll {
    /// Whether the deed takes full effect with this on the d20.
    pub fn works_on(self, face: i32) -> bool {
        match self {
            Self::Attack { modifier, needed, .. } => face == 20 || face != 1 && face + modifier >= needed,
            Self::Save { modifier, needed, .. } => face + modifier < needed,
            Self::None => true,
        }
    }

    /// The share of the d20's faces that it works on.
    pub fn chance(self) -> f32 {
        let faces = match self {
            Self::Attack { modifier, needed, .. } => (21 + modifier - needed).clamp(1, 19),
            Self::Save { modifier, needed, .. } => (needed - modifier - 1).clamp(0, 20),
            Self::None => 20,
        };
        faces as f32 / 20.0
    }
}

impl Means {
    pub fn delivery(self, content: &Content) -> Delivery {
        if let Self::Spell(spell) = self { content[spell].delivery } else { Delivery::Attack }
    }
}

impl Battle {
    /// Each once.
    pub fn means(&self, content: &Content, card: CardId, pass: Pass) -> impl Iterator<Item = Means> {
        let unit = &content[self[card].unit];
        let weapon = match pass {
            Pass::Missile => unit.missile.map(|_| Means::Missile),
            Pass::Melee => {
                unit.melee.filter(|_| self.distance <= content.rules.melee_distance).map(|_| Means::Melee)
            }
            Pass::Magic => None,
        };
        let castings = self.castings(content, card).take(if pass == Pass::Magic { usize::MAX } else { 0 });
        let distinct = castings
            .clone()
            .enumerate()
            .filter(move |(at, spell)| !castings.clone().take(*at).any(|earlier| earlier == *spell));
        weapon.into_iter().chain(distinct.map(|(_, spell)| Means::Spell(spell)))
    }

    /// Of the card at `place`: outwards to the left, and then to the right.
    pub fn each_aim(&self, content: &Content, place: usize, means: Means, mut visit: impl FnMut(Aim)) {
        let (side, delivery) = (self[self.row[place]].side, means.delivery(content));
        let wanted = if matches!(delivery, Delivery::Touch { .. }) { side } else { side.other() };
        let goes_on =
            means != Means::Melee && matches!(delivery, Delivery::Attack | Delivery::Resisted { .. });
        let mut offer = |place, passed, covering| {
            let deed = Deed { means, target: self.row[place] };
            if self.has_a_hold(content, deed) {
                visit(Aim { deed, place, passed, covering });
            }
        };
        if delivery == (Delivery::Touch { on_caster: true }) {
            offer(place, 0, 0);
        }
        for way in [-1, 1] {
            let (mut at, mut passed, mut covering) = (place.wrapping_add_signed(way), 0, 0);
            while at < self.row.len() && (goes_on || passed == 0) {
                let card = &self[self.row[at]];
                if card.side == wanted && card.alive > 0 {
                    offer(at, passed, covering);
                    passed += 1;
                    covering += i32::from(card.defending && gives_cover(content, card));
                }
                at = at.wrapping_add_signed(way);
            }
        }
    }

    /// A spell is not cast where it could do nothing at all.
    pub(super) fn has_a_hold(&self, content: &Content, Deed { means, target }: Deed) -> bool {
        let Means::Spell(spell) = means else { return true };
        let spell = &content[spell];
        let is_hurt = || self.members(target).iter().any(|member| member.hp < member.max_hp);
        spell.max_level.is_none_or(|most| content[self[target].unit].level <= most)
            && (!spell.is_friendly() || spell.condition.is_some() || is_hurt())
    }

    pub fn each_deed(&self, content: &Content, Turn { pass, place }: Turn, mut visit: impl FnMut(Aim)) {
        self.means(content, self.row[place], pass)
            .for_each(|means| self.each_aim(content, place, means, &mut visit));
    }

    pub(super) fn has_a_deed(&self, content: &Content, turn: Turn) -> bool {
        let mut found = false;
        if self.is_ready(self.row[turn.place]) {
            self.each_deed(content, turn, |_| found = true);
        }
        found
    }

    /// `None` if it is out of reach.
    pub fn aim(&self, content: &Content, place: usize, deed: Deed) -> Option<Aim> {
        let mut found = None;
        self.each_aim(content, place, deed.means, |aim| {
            found = found.or(Some(aim).filter(|aim| aim.deed == deed))
        });
        found
    }

    /// With its conditions and its own defence.
    pub fn ac(&self, content: &Content, card: CardId) -> i32 {
        let Card { unit, changes, defending, .. } = self[card];
        content[unit].ac - changes.armour - i32::from(defending) * content.rules.defence_bonus
    }

    pub fn roll_for(&self, content: &Content, actor: CardId, aim: Aim) -> Roll {
        let (rules, target) = (&content.rules, aim.deed.target);
        let range = aim.passed * rules.range_penalty;
        match aim.deed.means.delivery(content) {
            Delivery::Attack => {
                let covers = if rules.cover_adds_up { aim.covering } else { aim.covering.min(1) };
                let ac = self.ac(content, target) - covers * rules.defence_bonus;
                Roll::Attack {
                    modifier: self[actor].changes.to_hit - range,
                    ac,
                    needed: content[self[actor].unit].thac0 - ac,
                }
            }
            Delivery::Resisted { by, half } => {
                Roll::Save { modifier: range, needed: content[self[target].unit].saves[by as usize], half }
            }
            Delivery::Unerring | Delivery::Touch { .. } => Roll::None,
        }
    }

    /// What each roll deals or heals, and how many rolls there are.
    pub fn blows(&self, content: &Content, actor: CardId, means: Means) -> (Option<Dice>, i32) {
        let (card, unit) = (&self[actor], &content[self[actor].unit]);
        let weapon = |dice: Option<Dice>, each| {
            (dice.map(|dice| dice.plus(card.changes.to_damage)), each * i32::from(card.alive))
        };
        match means {
            Means::Missile => weapon(unit.missile, 1),
            Means::Melee => weapon(unit.melee, unit.attacks),
            Means::Spell(spell) => (content[spell].amount, 1),
        }
    }

    /// Whether it would, once it defends.
    pub fn gives_cover(&self, content: &Content, card: CardId) -> bool {
        gives_cover(content, &self[card])
    }
}

fn gives_cover(content: &Content, card: &Card) -> bool {
    content[card.unit].shield || !content.rules.cover_needs_shield
}

//! An action from its declaration on: who defends, the dice, and the wounds.

use super::{Battle, CardId, LastingSpell, Roll, Step, Turn};
use crate::engine::Sink;
use crate::game::Side;
use crate::line::action::{ActionKind, CardAction, Event};
use crate::line::content::{Changes, Content, Delivery, SpellId};
use crate::line::dice::{Dice, Occasion};

impl Battle {
    pub(super) fn declare(
        &mut self,
        content: &Content,
        turn: Turn,
        card_action: CardAction,
        events: &mut impl Sink<Event>,
    ) {
        let card = self.row[turn.place];
        events.emit(|| Event::CardAction { card, card_action });
        self[card].acted = true;
        if let ActionKind::Spell(spell) = card_action.means {
            let spent = self[card].spent;
            let mut entries = content[self[card].unit].spells.iter().zip(0..);
            let entry = entries.find(|(known, bit)| **known == spell && spent >> bit & 1 == 0);
            self[card].spent |= entry.map_or(0, |(_, bit)| 1 << bit);
        }
        self.ask_beyond(content, turn, card_action, turn.place, events);
    }

    /// Asks the next card on the way from `place` to the target that may defend. With none, the
    /// dice fall.
    pub(super) fn ask_beyond(
        &mut self,
        content: &Content,
        turn: Turn,
        card_action: CardAction,
        mut place: usize,
        events: &mut impl Sink<Event>,
    ) {
        let goal = self
            .place_of(card_action.target)
            .expect("a target is in the row");
        while place != goal && card_action.means.delivery(content) == Delivery::Attack {
            place = if place < goal { place + 1 } else { place - 1 };
            let card = self.row[place];
            if self[card].side == self[card_action.target].side
                && self.is_ready(card)
                && !self[card].defending
            {
                return self.step = Step::Asking {
                    turn,
                    card_action,
                    asked: place,
                };
            }
        }
        let aim = self
            .aim(content, turn.place, card_action)
            .expect("a declared action stays in reach");
        let actor = self.row[turn.place];
        self.step = Step::Acting(turn.next());
        self.cup
            .shake_for(Occasion::CardAction, self.round << 8 | u32::from(actor.0));
        let before = self[card_action.target];
        if self.hits_without_a_roll(card_action) {
            events.emit(|| Event::Helpless {
                card: card_action.target,
            });
        }
        self.resolve(
            content,
            actor,
            card_action,
            self.roll_for(content, actor, aim),
            events,
        );
        let after = self[card_action.target];
        if after.alive < before.alive || after.able() < before.able() {
            self.face_losses(content, after.side, events);
        }
    }

    pub fn defend(&mut self, content: &Content, card: CardId, events: &mut impl Sink<Event>) {
        events.emit(|| Event::Defend { card });
        self[card].defending = true;
        self[card].acted = content.rules.defending_is_action;
    }

    fn resolve(
        &mut self,
        content: &Content,
        actor: CardId,
        CardAction { means, target }: CardAction,
        roll: Roll,
        events: &mut impl Sink<Event>,
    ) {
        let (dice, blows) = self.blows(content, actor, means);
        let spell = if let ActionKind::Spell(spell) = means {
            Some(spell)
        } else {
            None
        };
        let (area, heals) = spell.map_or((false, false), |spell| {
            (content[spell].area, content[spell].is_friendly())
        });
        for _ in 0..blows {
            if self[target].alive == 0 {
                break;
            }
            let works = self.throw(actor, target, roll, events);
            match dice {
                Some(dice) if heals => self.heal(actor, target, dice, area, events),
                Some(dice) if works || matches!(roll, Roll::Save { half: true, .. }) => {
                    let amount = (self.cup.roll(dice) / if works { 1 } else { 2 }).max(1);
                    let alive = self[target].alive;
                    for member in (if area { 0 } else { alive - 1 }..alive).rev() {
                        let lost = self.members(target)[usize::from(member)].hp.min(amount);
                        events.emit(|| Event::Damage {
                            from: actor,
                            to: target,
                            dice,
                            amount,
                            lost,
                        });
                        self.wound(target, member, lost, events);
                    }
                }
                _ => {}
            }
            if let Some(spell) = spell.filter(|_| works) {
                self.charm(content, target, spell, events);
            }
        }
    }

    fn throw(
        &mut self,
        actor: CardId,
        target: CardId,
        against: Roll,
        events: &mut impl Sink<Event>,
    ) -> bool {
        let roll = if against == Roll::None {
            0
        } else {
            self.cup.die(20)
        };
        let works = against.works_on(roll);
        match against {
            Roll::Attack {
                modifier,
                ac,
                needed,
            } => events.emit(|| Event::Attack {
                card: actor,
                roll,
                modifier,
                ac,
                needed,
                hit: works,
            }),
            Roll::Save {
                modifier, needed, ..
            } => events.emit(|| Event::Save {
                card: target,
                roll,
                modifier,
                needed,
                saved: !works,
            }),
            Roll::None => {}
        }
        works
    }

    fn wound(&mut self, card: CardId, member: u8, lost: i32, events: &mut impl Sink<Event>) {
        let first = usize::from(self[card].first_member);
        self.hp_lost += if self[card].side == Side::First {
            lost as u64
        } else {
            0
        };
        self.members[first + usize::from(member)].hp -= lost;
        if self.members[first + usize::from(member)].hp == 0 {
            let left = self[card].alive - 1;
            self[card].alive = left;
            let side = self[card].side;
            let place = self.place_of(card).expect("a target is in the row");
            self.standing[side].set(place, left > 0);
            self.members[first..][member.into()..=left.into()].rotate_left(1);
            events.emit(|| Event::Death { card, left });
        }
    }

    /// The member that lacks most, or with `area` all that lack any.
    fn heal(
        &mut self,
        from: CardId,
        to: CardId,
        dice: Dice,
        area: bool,
        events: &mut impl Sink<Event>,
    ) {
        let rolled = self.cup.roll(dice);
        let first = usize::from(self[to].first_member);
        let alive = usize::from(self[to].alive);
        let members = &mut self.members[first..][..alive];
        let worst = (0..alive).max_by_key(|at| members[*at].max_hp - members[*at].hp);
        for (_, member) in members
            .iter_mut()
            .enumerate()
            .filter(|(at, member)| (area || Some(*at) == worst) && member.hp < member.max_hp)
        {
            let amount = rolled.min(member.max_hp - member.hp);
            member.hp += amount;
            events.emit(|| Event::Heal {
                from,
                to,
                dice,
                amount,
            });
        }
    }

    /// A condition takes the place of one of the same name.
    fn charm(
        &mut self,
        content: &Content,
        card: CardId,
        spell: SpellId,
        events: &mut impl Sink<Event>,
    ) {
        let Some(condition) = content[spell]
            .condition
            .as_ref()
            .filter(|_| self[card].alive > 0)
        else {
            return;
        };
        events.emit(|| Event::Condition { card, spell });
        self.charms.retain(|charm| {
            charm.card != card
                || content[charm.spell]
                    .condition
                    .as_ref()
                    .is_none_or(|old| old.name != condition.name)
        });
        let last_round = if condition.rounds == 0 {
            u32::MAX
        } else {
            self.round + condition.rounds - 1
        };
        self.charms.push(LastingSpell {
            card,
            spell,
            last_round,
        });
        self.sum_charms(content, card);
    }

    pub(super) fn sum_charms(&mut self, content: &Content, card: CardId) {
        self[card].changes = self
            .conditions(content, card)
            .fold(Changes::default(), |sum, condition| sum + condition.changes);
    }

    pub fn conditions<'a>(
        &self,
        content: &'a Content,
        card: CardId,
    ) -> impl Iterator<Item = &'a crate::line::content::Condition> {
        self.charms
            .iter()
            .filter(move |charm| charm.card == card)
            .filter_map(|charm| content[charm.spell].condition.as_ref())
    }

    pub(super) fn set_hp(&mut self, card: CardId, hp: i32, events: &mut impl Sink<Event>) {
        events.emit(|| Event::HpSet { card, hp });
        let at = usize::from(self[card].first_member) + usize::from(self[card].alive) - 1;
        self.members[at].hp = hp;
        self.members[at].max_hp = self.members[at].max_hp.max(hp);
    }
}

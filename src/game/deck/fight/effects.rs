//! What each effect does, and to whom.

use super::{Cap, Ending, Fight, Flow, Mode, Resolver, WORK_LIMIT, Who, Working, bounded};
use crate::game::Sink;
use crate::game::deck::content::{Content, Does, Effect, Moment, StatusId};
use crate::game::deck::event::Event;
use crate::game::deck::vocabulary::Target;

/// Where effects come from.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub doer: Who,
    /// Who "the other side" is, when that is one fighter.
    pub aim: Option<Who>,
    /// The status whose hook this is, and its stacks.
    pub status: Option<StatusId>,
    pub stacks: i32,
}

impl Source {
    pub fn of(doer: Who, aim: Option<Who>) -> Self {
        Self { doer, aim, status: None, stacks: 0 }
    }
}

impl<S: Sink<Event>> Resolver<'_, S> {
    pub(super) fn effects(&mut self, effects: &[Effect], source: Source) -> Flow {
        // A hook may fire for the dead, as thorns do. It is dying on the way that cuts effects short.
        let was_alive = self.fight[source.doer].is_alive();
        for effect in effects {
            for _ in 0..effect.times {
                self.aim(effect, source)?;
                if was_alive && !self.fight[source.doer].is_alive() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn aim(&mut self, effect: &Effect, source: Source) -> Flow {
        let to = match (effect.target, source.aim) {
            (Target::Doer, _) => source.doer,
            _ if source.doer != Who::PLAYER => Who::PLAYER,
            (Target::Opponent, Some(aim)) => aim,
            (Target::Random, _) => {
                let nth = self.fight.counters.card_luck.index(self.fight.counters.living_enemies as usize);
                self.fight.living_enemies().nth(nth).unwrap_or(Who::enemy(0))
            }
            (Target::Opponent | Target::All, _) => {
                return (0..self.fight.enemies().len())
                    .try_for_each(|index| self.land(effect, source, Who::enemy(index)));
            }
        };
        self.land(effect, source, to)
    }

    fn land(&mut self, effect: &Effect, source: Source, to: Who) -> Flow {
        self.spend_work(1)?;
        if !self.fight[to].is_alive() {
            return Ok(());
        }
        let amount = effect.amount.with(source.stacks);
        match effect.does {
            Does::Hit => return self.hit(source, to, amount),
            Does::RawDamage => {
                self.damage(source, to, amount.max(0), |_| Working::plain(amount));
                return self.bury_if_dead(to);
            }
            Does::LoseHp => {
                self.lose_hp(source, to, amount.max(0));
                return self.bury_if_dead(to);
            }
            Does::Block => {
                let gained = self.fight.block_size(self.content, to, amount);
                self.gain_block(source, to, gained, |scene| {
                    scene.fight.block_working(scene.content, to, amount)
                });
            }
            Does::RawBlock => self.gain_block(source, to, amount.max(0), |_| Working::plain(amount)),
            Does::Apply(status) => self.add_status(to, status, amount),
            Does::Heal => self.heal(to, amount),
            Does::Draw => self.draw(amount),
            Does::AddCard(card, pile) => return self.add_cards(card, pile, amount),
            Does::Energy => {
                let amount = gain(&mut self.fight.counters.energy, amount);
                self.events.emit(|| Event::Energy { amount });
            }
            Does::Gold => {
                let amount = gain(&mut self.fight.counters.gold, amount);
                self.events.emit(|| Event::Gold { amount });
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn spend_work(&mut self, work: u32) -> Flow {
        self.fight.counters.work += work;
        if self.fight.counters.work > WORK_LIMIT { Err(Ending::Stall(Cap::Work)) } else { Ok(()) }
    }

    fn hit(&mut self, source: Source, to: Who, base: i32) -> Flow {
        let from = source.doer;
        let size = self.fight.hit_size(self.content, from, to, base);
        self.damage(source, to, size, |scene| scene.fight.hit_working(scene.content, from, to, base));
        // Even a killing hit is answered, so the dead are buried afterwards.
        if from != to {
            self.fire(Moment::Attacked, to, Some(from))?;
        }
        self.bury_if_dead(to)
    }

    fn damage(&mut self, source: Source, to: Who, size: i32, working: impl FnOnce(Scene) -> Working) {
        let blocked = size.min(self.fight[to].block);
        self.fight[to].block -= blocked;
        self.take_hp(to, size - blocked);
        let scene = Scene { content: self.content, fight: self.fight };
        let (from, cause) = (source.doer, source.status);
        self.events.emit(|| Event::Damage {
            from,
            to,
            amount: size - blocked,
            blocked,
            cause,
            working: working(scene),
        });
    }

    fn lose_hp(&mut self, source: Source, to: Who, amount: i32) {
        self.take_hp(to, amount);
        self.events.emit(|| Event::HpLoss { to, amount, cause: source.status });
    }

    #[inline]
    fn take_hp(&mut self, from: Who, amount: i32) {
        if self.fight.counters.mode == Mode::Harmless {
            return;
        }
        let lost = amount.min(self.fight[from].hp);
        self.fight[from].hp -= lost;
        if from == Who::PLAYER {
            self.fight.counters.hp_lost += lost as u64;
        }
    }

    #[inline]
    fn bury_if_dead(&mut self, who: Who) -> Flow {
        if self.fight[who].is_alive() {
            return Ok(());
        }
        self.events.emit(|| Event::Death { who });
        if who == Who::PLAYER {
            return Err(Ending::Defeat);
        }
        self.fight.counters.living_enemies -= 1;
        self.fight.held.retain(|held| held.who != who);
        let dead = &mut self.fight[who];
        (dead.block, dead.interests) = Default::default();
        Ok(())
    }

    fn gain_block(&mut self, source: Source, to: Who, amount: i32, working: impl FnOnce(Scene) -> Working) {
        let amount = gain(&mut self.fight[to].block, amount);
        let scene = Scene { content: self.content, fight: self.fight };
        self.events.emit(|| Event::Block { to, amount, cause: source.status, working: working(scene) });
    }

    fn heal(&mut self, to: Who, amount: i32) {
        let fighter = &mut self.fight[to];
        let amount = amount.min(fighter.max_hp - fighter.hp).max(0);
        fighter.hp += amount;
        self.events.emit(|| Event::Heal { to, amount });
    }
}

/// What an explanation may look at.
struct Scene<'a> {
    content: &'a Content,
    fight: &'a Fight,
}

/// Adds to a quantity that stops at zero, and returns by how much it really changed.
pub fn gain(quantity: &mut i32, amount: i32) -> i32 {
    let before = std::mem::replace(quantity, bounded(*quantity, amount).max(0));
    *quantity - before
}

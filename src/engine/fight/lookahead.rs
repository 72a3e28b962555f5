//! Copies of a fight to try things on. None of them asks the player anything.

use super::modifiers::{ApplicableModifier, Query, Sum};
use super::ops::{Landing, Role};
use super::resolver::{Dialogue, Resolver};
use super::source::Source;
use super::subjects::Reader;
use super::{Fight, Hero, Mode, Opening, Play};
use crate::engine::chance::Rng;
use crate::engine::content::{Cause, Content, Effect, EnemyId, HookEvent, StatusId, Target};
use crate::engine::pieces::{FighterId, NUMBER_LIMIT, WORK_LIMIT};

/// A look ahead is made so often that it may not take all the work that a fight may.
const WORK_AHEAD: u32 = 40_000;

impl Fight {
    fn look_ahead(&mut self, mode: Mode) {
        self.counters.mode = mode;
        self.counters.work = WORK_LIMIT - WORK_AHEAD;
    }

    pub(super) fn copy_in(&self, mode: Mode) -> Self {
        let mut copy = self.clone();
        copy.look_ahead(mode);
        copy
    }

    /// Starts a fight outside any run.
    pub fn rehearse(content: &Content, opening: &Opening) -> Self {
        let mut place = None;
        let fight = Self::set_up(&mut place, content, opening);
        fight.look_ahead(Mode::Practice);
        fight.resolve(content, &mut Dialogue::default(), |resolver| {
            resolver.open(opening)
        });
        fight.clone()
    }

    /// A stacked fight against `enemies`, in which the dummy has the hero's HP.
    pub fn practice(content: &Content, hero: &Hero, enemies: &[EnemyId]) -> Self {
        let mut fight = Self::rehearse(
            content,
            &Opening {
                enemies,
                stacked: true,
                ..Opening::of(hero)
            },
        );
        for who in fight.fighters() {
            let fighter = &mut fight[who];
            if fighter.def == EnemyId::DUMMY && fighter.is_alive() {
                fighter.hp = hero.hp;
                fighter.max_hp = hero.max_hp;
            }
        }
        fight
    }

    /// Makes a play that nobody watches, or with `None` ends the turn.
    #[inline]
    pub fn try_out(&mut self, content: &Content, play: Option<Play>) {
        self.apply(content, play, &mut Dialogue::default());
    }

    /// Lets the player do `effects` to the first enemy, outside any card.
    pub fn perform(&mut self, content: &Content, effects: &[Effect]) {
        let mut source = Source {
            aim: self.enemy(0),
            ..Source::new(FighterId::PLAYER, Cause::Rules)
        };
        self.resolve(content, &mut Dialogue::default(), |resolver| {
            resolver.run_effects(effects, &mut source)
        });
    }

    /// Adds stacks that nothing modifies or hears of.
    pub fn give(&mut self, content: &Content, to: FighterId, status: StatusId, stacks: i32) {
        Resolver {
            content,
            fight: self,
            dialogue: &mut Dialogue::default(),
            depth: 0,
        }
        .add_status(to, status, stacks);
    }

    /// Becomes a copy of `real` that reveals no card, and whose chance is `luck`.
    #[inline]
    pub fn imagine(&mut self, real: &Self, luck: &Rng) {
        self.copy_from(real);
        self.look_ahead(Mode::Blind);
        self.counters.card_luck = luck.clone();
        self.counters.enemy_luck = luck.clone();
    }

    /// One way that things could be, for all that the player knows: the draw pile in some order,
    /// and other luck.
    pub fn sample(&self, luck: &mut Rng) -> Self {
        let mut copy = self.copy_in(Mode::Practice);
        copy.reorder_hidden(luck);
        copy
    }

    /// Changes all that the player cannot see, in a way that does not depend on how it was.
    pub fn reorder_hidden(&mut self, luck: &mut Rng) {
        self.draw.sort_unstable_by_key(|card| card.uid);
        self.counters.card_luck = luck.fork();
        self.counters.enemy_luck = luck.fork();
        luck.shuffle(&mut self.draw);
    }

    pub fn work_since(&self, before: &Self) -> u32 {
        self.counters.work - before.counters.work
    }

    /// Whether anything was drawn or rolled.
    pub fn took_chances_since(&self, before: &Self) -> bool {
        self.draw.len() != before.draw.len() || self.counters.card_luck != before.counters.card_luck
    }

    /// A copy whose living enemies have more HP than a turn can take.
    pub fn against_the_undying(&self) -> Self {
        let mut copy = self.copy_in(Mode::Practice);
        copy.counters.plays = 0;
        for who in self.living_enemies() {
            copy[who].hp = NUMBER_LIMIT;
            copy[who].max_hp = NUMBER_LIMIT;
        }
        copy
    }

    /// All the damage of `who`'s next move, as things stand once the player's debuffs have run
    /// down.
    pub fn threat(&self, content: &Content, who: FighterId) -> f32 {
        let source = &Source::new(who, Cause::Enemy(self[who].def));
        let mut threat = 0.0;
        for effect in &self.next_move(content, who).effects {
            let op = effect.op.def();
            let is_at_the_player = matches!(
                effect.target,
                Target::Opponent | Target::All | Target::Random | Target::Player
            );
            let mut reader = Reader::new(content, self, source);
            if op.role == Role::Damage
                && is_at_the_player
                && reader.holds(effect.when).unwrap_or(false)
            {
                let amount = reader.amount(effect.amount).unwrap_or(0);
                let query = (op.shown)(&Landing {
                    effect,
                    source,
                    to: FighterId::PLAYER,
                    amount,
                });
                let size = query.map_or(amount, |query| self.hit_after_decay(content, &query));
                threat +=
                    size.max(0) as f32 * reader.amount(effect.times).unwrap_or(0).max(0) as f32;
            }
        }
        threat
    }

    fn hit_after_decay(&self, content: &Content, query: &Query) -> i32 {
        let ends = |applying: &ApplicableModifier| {
            let Cause::Status(status) = applying.term.cause else {
                return false;
            };
            let decay = content[status]
                .decay
                .filter(|decay| decay.on == HookEvent::TurnEnd && decay.when.is_none());
            applying.owner == FighterId::PLAYER
                && decay
                    .is_some_and(|decay| decay.by.fixed().is_none_or(|by| by >= applying.stacks))
        };
        let mut sum = Sum::of(query.info.amount);
        let summed = self.for_each_modifier(content, query, |applying| {
            if !ends(&applying) {
                sum.take(applying.term);
            }
        });
        summed.map_or(query.info.amount, |()| sum.result())
    }
}

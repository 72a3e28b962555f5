//! Copies of a fight to try things on. None of them asks the player anything.

use super::resolver::Dialogue;
use super::{Fight, Hero, Mode, Opening, Play};
use crate::engine::chance::Rng;
use crate::engine::content::{CardId, Content, EnemyId, StatusId};
use crate::engine::pieces::{Card, FighterId, NUMBER_LIMIT, WORK_LIMIT};
use crate::engine::{FightSide, PotionUse, Quantity};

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

    /// Makes a play that nobody watches. If it asks a question, the candidate at `preferred` is
    /// taken first. Returns how many candidates there were to prefer.
    #[inline]
    pub fn try_play(&mut self, content: &Content, play: Play, preferred: usize) -> usize {
        let mut dialogue = Dialogue {
            preferred,
            ..Dialogue::default()
        };
        self.apply(content, Some(play), &mut dialogue);
        dialogue.alternatives
    }

    pub fn try_potion(&mut self, content: &Content, using: PotionUse) {
        self.apply_potion(content, using, &mut Dialogue::default());
    }

    pub fn try_ending_turn(&mut self, content: &Content) {
        self.apply(content, None, &mut Dialogue::default());
    }

    /// Ends the turn and lets the enemies act, but stops before the next turn begins and draws.
    #[inline]
    pub fn pass_round(&mut self, content: &Content) {
        self.resolve(content, &mut Dialogue::default(), |resolver| {
            resolver.pass_round()
        });
    }

    /// Puts a new copy of `def` in the hand, in the place of the card in `slot`.
    pub fn replace_in_hand(&mut self, slot: usize, def: CardId) -> Card {
        self.hand[slot] = self.mint(def);
        self.hand[slot]
    }

    /// Adds stacks that nothing modifies.
    pub fn give(&mut self, content: &Content, to: FighterId, status: StatusId, stacks: i32) {
        // A cheat asks no questions, so hooks that would are answered as in a look ahead.
        let mode = std::mem::replace(&mut self.counters.mode, Mode::Practice);
        self.resolve(content, &mut Dialogue::default(), |resolver| {
            resolver.change_status(to, status, stacks)?;
            resolver.win_if_cleared()
        });
        self.counters.mode = mode;
    }

    /// One way that things could be, for all that the player knows: the draw pile in some order,
    /// and other luck.
    pub fn sample(&self, content: &Content, luck: &mut Rng) -> Self {
        let mut copy = self.clone();
        copy.become_sample(content, luck);
        copy
    }

    /// A copy that keeps what is hidden, and so is not for deciding a real game on.
    pub fn practice_copy(&self) -> Self {
        self.copy_in(Mode::Practice)
    }

    pub(super) fn become_sample(&mut self, content: &Content, luck: &mut Rng) {
        self.look_ahead(Mode::Practice);
        self.reorder_hidden(content, luck);
    }

    /// How much work the rules have done since this copy was made.
    pub fn work_ahead(&self) -> u32 {
        self.counters.work.saturating_sub(WORK_LIMIT - WORK_AHEAD)
    }

    /// Changes all that the player cannot see, in a way that does not depend on how it was.
    pub fn reorder_hidden(&mut self, content: &Content, luck: &mut Rng) {
        self.counters.card_luck = luck.fork();
        self.counters.enemy_luck = luck.fork();
        if !self.shows_draw_order(content) {
            self.draw.sort_unstable_by_key(|card| card.uid);
            luck.shuffle(&mut self.draw);
        }
        if !self.shows_intents(content) {
            self.guess_intents(content);
        }
    }

    /// Lets each enemy choose again, from the last move that it was seen to make.
    fn guess_intents(&mut self, content: &Content) {
        let seen = self.rare().moves_seen.clone();
        self.resolve(content, &mut Dialogue::default(), |resolver| {
            for (who, last, streak) in seen {
                let fighter = &mut resolver.fight[who];
                if fighter.side == FightSide::Enemies && fighter.acts() && !fighter.bidden {
                    fighter.next_move = last;
                    fighter.streak = streak;
                    resolver.choose_move(who)?;
                }
            }
            Ok(())
        });
    }

    pub fn shows_intents(&self, content: &Content) -> bool {
        self.quantity(content, Quantity::IntentsShown, 1) > 0
    }

    pub fn shows_draw_order(&self, content: &Content) -> bool {
        self.quantity(content, Quantity::DrawOrderShown, 0) > 0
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
}

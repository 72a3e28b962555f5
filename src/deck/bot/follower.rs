//! A bot that fights by a profile, with `greedy`'s scores for its moves.

use std::sync::Arc;

use super::fight::{FightValue, Judge, distinct_plays};
use crate::deck::game::DeckGame;
use crate::deck::log::name_of;
use crate::deck::vocabulary::Rarity;
use crate::engine::{self, Content, Fight, Keyword, Play, Rng, Seed, StatusId};
use crate::game::{Reasons, SetupError, profiles};
use crate::language::profile::{
    Arena, Fighter, FighterId, Memory, Move, Name, Noun, Profile, Purposes, Reach, Thought,
};

/// An enemy's is its index.
const PLAYER: FighterId = -1;

#[derive(Clone)]
pub struct Follower {
    pub profile: Arc<Profile>,
    weighs_hits: bool,
    memory: Memory,
    pub thought: Thought<Play>,
}

struct Table<'a> {
    content: &'a Content,
    fight: &'a Fight,
    /// They are worked out only if a rule asks.
    intents: std::cell::OnceCell<Vec<engine::Intent>>,
}

impl<'a> Table<'a> {
    fn new(content: &'a Content, fight: &'a Fight) -> Self {
        Self {
            content,
            fight,
            intents: Default::default(),
        }
    }
    fn id_of(&self, who: engine::FighterId) -> FighterId {
        self.fight
            .enemy_index(who)
            .map_or(PLAYER, |index| index as FighterId)
    }

    fn who(&self, id: FighterId) -> engine::FighterId {
        usize::try_from(id)
            .ok()
            .and_then(|index| self.fight.enemy(index))
            .unwrap_or(engine::FighterId::PLAYER)
    }

    fn view_of(&self, who: engine::FighterId) -> Fighter {
        let fighter = &self.fight[who];
        Fighter {
            id: self.id_of(who),
            is_enemy: who != engine::FighterId::PLAYER,
            life: fighter.hp,
            max_life: fighter.max_hp,
            shield: fighter.block,
        }
    }

    /// What a play is for, told from what it does to `world`. It has no score yet.
    fn describe(&self, play: Play, world: &mut Fight) -> Move<Play> {
        const SELF: engine::FighterId = engine::FighterId::PLAYER;
        let before = self.fight;
        let card = &self.content[before.hand()[play.slot].def];
        world.try_play(self.content, play, 0);
        let is_boon = |held: &engine::ActiveStatus| {
            !self.content[held.status].debuff && held.stacks > before.stacks(SELF, held.status)
        };
        let is_hurt = |who| world[who].hp < before[who].hp || world[who].block < before[who].block;
        let purposes = Purposes {
            attacks: before.living_enemies().any(is_hurt),
            heals: world[SELF].hp > before[SELF].hp && world.counters.ending.is_none(),
            buffs: world[SELF].block > before[SELF].block || world.statuses(SELF).any(is_boon),
        };
        let reach = match play.aim {
            Some(aim) => Reach::One(self.id_of(aim)),
            None if self.enemies_touched(world).next().is_some() => Reach::Enemies,
            None => Reach::One(PLAYER),
        };
        Move {
            action: play,
            spell: Name(card.key.0),
            is_weapon: card.is_attack && self.content[card.rarity] == Rarity::Starter.name(),
            purposes,
            reach,
            score: 0.0,
            hits: Default::default(),
        }
    }

    fn enemies_touched(&self, after: &Fight) -> impl Iterator<Item = engine::FighterId> + Clone {
        let before = self.fight;
        before.living_enemies().filter(move |who| {
            after[*who].hp != before[*who].hp
                || after[*who].block != before[*who].block
                || !after.statuses(*who).eq(before.statuses(*who))
        })
    }
}

impl Arena for Table<'_> {
    fn actor(&self) -> Fighter {
        self.view_of(engine::FighterId::PLAYER)
    }

    fn fighters(&self) -> impl Iterator<Item = Fighter> {
        [engine::FighterId::PLAYER]
            .into_iter()
            .chain(self.fight.living_enemies())
            .map(|who| self.view_of(who))
    }

    fn is(&self, id: FighterId, noun: Noun, Name(name): Name) -> bool {
        let enemy = &self.content[self.fight[self.who(id)].def];
        match noun {
            Noun::State => u16::try_from(name)
                .is_ok_and(|status| self.fight.stacks(self.who(id), StatusId(status)) != 0),
            Noun::Monster => enemy.key.0 == name,
            Noun::Race => enemy.race.0 == name,
            Noun::Spell => false,
        }
    }

    fn distance(&self, _: FighterId) -> Option<i32> {
        None
    }

    fn danger(&self, enemy: FighterId) -> f32 {
        let intents = self
            .intents
            .get_or_init(|| self.fight.intents(self.content));
        intents
            .get(enemy as usize)
            .map_or(0.0, |intent| intent.incoming() as f32)
    }

    fn ap(&self) -> i32 {
        self.fight.counters.energy
    }

    fn mp(&self) -> Option<i32> {
        None
    }

    fn round(&self) -> i32 {
        self.fight.counters.turn as i32
    }

    fn turn(&self) -> i32 {
        self.round()
    }
}

impl Follower {
    pub fn of(game: &DeckGame, id: &str) -> Result<Self, SetupError> {
        let content = game.content();
        let resolve = |noun, name: &str| {
            let found = match noun {
                Noun::State => content
                    .statuses
                    .iter()
                    .position(|status| status.label.id == name),
                _ => content.names.iter().position(|known| known == name),
            };
            found
                .filter(|_| !name.is_empty())
                .map_or(Name::NONE, |at| Name(at as u32))
        };
        let profile = profiles::read(&game.profiles, id, resolve)?;
        Ok(Self {
            weighs_hits: profile.weighs_hits(),
            profile: Arc::new(profile),
            memory: Memory::default(),
            thought: Thought::default(),
        })
    }

    fn forget_if_new(&mut self, fight: &Fight) {
        if (fight.counters.turn, fight.counters.plays) == (1, 0) {
            self.memory = Memory::default();
        }
    }

    /// `None` ends the turn.
    pub fn witness(&mut self, content: &Content, fight: &Fight, play: Option<Play>) {
        self.forget_if_new(fight);
        if let Some(play) = play {
            let table = Table::new(content, fight);
            let made = table.describe(
                play,
                &mut fight.sample(content, &mut Seed::FIXED.stream(0, 0)),
            );
            self.memory.note(&self.profile, PLAYER, &made);
        }
    }

    /// A move scores the HP that it saves for its energy. The one that `greedy` has `planned`
    /// scores most, so that a profile without rules plays as it does.
    pub fn next_play(
        &mut self,
        content: &Content,
        value: &FightValue,
        fight: &Fight,
        planned: Option<Play>,
        luck: &Rng,
    ) -> Option<Play> {
        let table = Table::new(content, fight);
        let world = fight.sample(content, &mut luck.clone());
        let mut judge = Judge::new(content, value, fight);
        let mut after = world.clone();
        let mut scratch = world.clone();
        let passing = judge.cost_of_ending(&world, &mut scratch);
        let moves = &mut self.thought.moves;
        moves.clear();
        for play in distinct_plays(content, fight) {
            after.copy_from(&world);
            let mut each = table.describe(play, &mut after);
            let price = fight.cost_of(content, fight.hand()[play.slot]).unwrap_or(0) as f32 + 0.3;
            each.score = (passing - judge.cost_of_ending(&after, &mut scratch)) / price;
            if planned.is_none() {
                each.score = each.score.min(0.0);
            }
            if self.weighs_hits {
                // What a hit costs the player, as thorns do, is no part of what a `focus`
                // multiplies.
                let guard = |fight: &Fight| fight.player().hp as f32 + fight.player().block as f32;
                let backlash = (guard(&world) - guard(&after)).max(0.0) / price;
                let touched = table.enemies_touched(&after);
                let share = backlash / touched.clone().count().max(1) as f32;
                each.hits
                    .extend(touched.map(|who| (table.id_of(who), share)));
            }
            moves.push(each);
        }
        let top = moves.iter().map(|each| each.score).fold(0.0, f32::max);
        for each in moves {
            if Some(each.action) == planned {
                each.score = 1.05 * top + 0.05;
            }
            let share = each.score.max(0.0) / each.hits.len().max(1) as f32;
            for (_, part) in &mut each.hits {
                *part += share;
            }
        }
        self.forget_if_new(fight);
        self.profile.decide(&table, &self.memory, &mut self.thought);
        let chosen = self.thought.chosen()?;
        self.memory.note(&self.profile, PLAYER, chosen);
        Some(chosen.action)
    }

    pub fn reasons(&self, content: &Content, fight: &Fight) -> Reasons {
        let name = |each: &Move<Play>| {
            let at = each
                .action
                .aim
                .filter(|_| fight.only_enemy().is_none())
                .map(|aim| format!(" at {}", name_of(content, fight, aim)));
            format!(
                "{}{}",
                content[fight.hand()[each.action.slot].def].label.name,
                at.unwrap_or_default()
            )
        };
        Reasons::of(&self.profile, &self.thought, fight.counters.turn, name)
    }
}

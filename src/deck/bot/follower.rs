//! A bot that fights by a profile, with `greedy`'s scores for its moves.

use std::sync::Arc;

use super::judge::{Judge, cost_in, distinct_plays};
use super::worth::Worth;
use crate::deck::game::DeckGame;
use crate::deck::log::name_of;
use crate::engine::{
    CardType, Content, Effect, Fight, Play, Rarity, Rng, StatusId, Target, {self},
};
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
}

impl Table<'_> {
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

    /// With no score yet.
    fn describe(&self, play: Play) -> Move<Play> {
        let card = &self.content[self.fight.hand()[play.slot].def];
        let (mut purposes, mut is_at_enemies) = (Purposes::default(), false);
        for Effect {
            op,
            arguments,
            target,
            amount,
            ..
        } in &card.effects
        {
            let (is_own, is_gain) = (
                matches!(target, Target::Doer | Target::Player),
                amount.fixed().is_none_or(|amount| amount > 0),
            );
            match op.def().name {
                "damage" | "lose_hp" => purposes.attacks |= !is_own,
                "heal" => {
                    purposes.heals |= is_own && self.fight.player().hp < self.fight.player().max_hp
                }
                "block" => purposes.buffs |= is_own,
                "apply" => {
                    purposes.buffs |= is_own && is_gain && !self.content[arguments.status].debuff
                }
                _ => continue,
            }
            is_at_enemies |= !is_own;
        }
        Move {
            action: play,
            spell: Name(card.key.0),
            is_weapon: card.kind == CardType::Attack && card.known_rarity == Some(Rarity::Starter),
            purposes,
            reach: play.aim.map_or(
                if is_at_enemies {
                    Reach::Enemies
                } else {
                    Reach::One(PLAYER)
                },
                |aim| Reach::One(self.id_of(aim)),
            ),
            score: 0.0,
            hits: Default::default(),
        }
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
        self.fight.threat(self.content, self.who(enemy))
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
        play.into_iter().for_each(|play| {
            self.memory.note(
                &self.profile,
                PLAYER,
                &Table { content, fight }.describe(play),
            )
        });
    }

    #[inline(never)]
    pub fn next_play(
        &mut self,
        game: &DeckGame,
        worth: &Worth,
        fight: &Fight,
        luck: &Rng,
        scratch: &mut Fight,
    ) -> Option<Play> {
        let (content, moves) = (game.content(), &mut self.thought.moves);
        let table = Table { content, fight };
        moves.clear();
        distinct_plays(content, fight).for_each(|play| moves.push(table.describe(play)));
        if !moves.is_empty() {
            let judge = Judge::new(content, worth, fight);
            let before = judge.score(fight);
            for each in moves {
                let price = cost_in(content, fight, fight.hand()[each.action.slot]) as f32 + 0.3;
                each.score = judge.gain(fight, before, each.action, luck, scratch) / price;
                if self.weighs_hits && each.reach != Reach::One(PLAYER) {
                    let part = |enemy| {
                        (
                            table.id_of(enemy),
                            (judge.share(scratch, enemy) - judge.share(fight, enemy)) / price,
                        )
                    };
                    each.hits.extend(
                        fight
                            .living_enemies()
                            .map(part)
                            .filter(|(_, part)| *part > 0.0),
                    );
                }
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

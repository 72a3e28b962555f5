//! What would happen: found by letting the rules play it on a copy.

use super::effects::Source;
use super::{Fight, Fighter, Hero, Mode, Opening, Resolver, Who};
use crate::game::deck::content::{CardDef, Content, Does, Effect, EnemyId, Moment, Move, StatusId};
use crate::game::deck::text::Family;
use crate::game::deck::vocabulary::{Aim, Target};
use crate::game::{Rng, Seed, Silent};

/// What an enemy is about to do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Intent {
    /// Its move's first damage effect as it will land; both 0 if it has none.
    pub amount: i32,
    pub times: i32,
    /// `amount` times `times`, if that is aimed at the player.
    pub incoming: i64,
    /// The number that each effect of the move will land.
    pub landing: Vec<i32>,
}

impl Fight {
    /// A fight with no cards against `enemies`, in which everyone has `hp`.
    pub fn sandbox(content: &Content, enemies: &[EnemyId], hp: i32) -> Self {
        let luck = || Seed::given_or_fresh(1).stream(0, 0);
        let hero = &Hero::new(hp, hp);
        let opening =
            Opening { hero, enemies, on_top: &[], stacked: true, card_luck: luck(), enemy_luck: luck() };
        let mut fight = Self::start(content, opening, &mut Silent);
        fight.fighters.iter_mut().for_each(|fighter| (fighter.hp, fighter.max_hp) = (hp, hp));
        fight
    }

    /// Lets the player do `effects` to the first enemy, outside any card.
    pub fn perform(&mut self, content: &Content, effects: &[Effect]) {
        self.resolve(content, &mut Silent, |resolver| {
            resolver.effects(effects, Source::of(Who::PLAYER, Some(Who::enemy(0))))
        });
    }

    pub fn give(&mut self, content: &Content, to: Who, status: StatusId, stacks: i32) {
        Resolver { content, fight: self, events: &mut Silent }.add_status(to, status, stacks);
    }

    /// A copy for a bot to try things on. It reveals no card, and its chance is `luck` and not the game's.
    #[inline]
    pub fn imagine(&self, luck: &Rng) -> Self {
        let mut copy = self.clone();
        copy.counters.mode = Mode::Blind;
        (copy.counters.card_luck, copy.counters.enemy_luck) = (luck.clone(), luck.clone());
        copy
    }

    fn rehearsal(&self) -> Self {
        let mut copy = self.clone();
        (copy.counters.mode, copy.counters.work) = (Mode::Harmless, 0);
        copy
    }

    /// The number that each of `card`'s effects would land, against `pointed_at`, or else the only living
    /// enemy, or else one with no statuses.
    pub fn landing(&self, content: &Content, card: &CardDef, pointed_at: Option<Who>) -> Vec<i32> {
        let mut copy = self.rehearsal();
        let only = self.living_enemies().next().filter(|_| self.counters.living_enemies == 1);
        let against = pointed_at.filter(|who| self[*who].is_alive()).or(only).unwrap_or_else(|| {
            copy.fighters.push(Fighter::new(EnemyId::DUMMY, 1, 1));
            copy.counters.living_enemies += 1;
            Who::enemy(self.enemies().len())
        });
        let source = Source::of(Who::PLAYER, (card.aim == Aim::Enemy).then_some(against));
        Resolver { content, fight: &mut copy, events: &mut Silent }.rehearse(&card.effects, source, against)
    }

    /// One for each enemy; a dead one's is empty.
    pub fn intents(&self, content: &Content) -> Vec<Intent> {
        let mut copy = self.rehearsal();
        let mut resolver = Resolver { content, fight: &mut copy, events: &mut Silent };
        // Only a cap can end a rehearsal, and what was measured up to then is still the best answer.
        resolver.end_player_turn().ok();
        let mut intents = vec![Intent::default(); self.enemies().len()];
        for who in self.living_enemies() {
            let effects = &self.next_move(content, who).effects;
            resolver.pass(Moment::Upkeep, who).ok();
            let landing = resolver.rehearse(effects, Source::of(who, None), Who::PLAYER);
            resolver.pass(Moment::TurnEnd, who).ok();
            let hit = effects.iter().zip(&landing).find(|(effect, _)| effect.does.family() == Family::Damage);
            let (amount, times) = hit.map_or((0, 0), |(effect, amount)| (*amount, effect.times.into()));
            let at_player = hit.is_some_and(|(effect, _)| effect.target != Target::Doer);
            let incoming = if at_player { i64::from(amount) * i64::from(times) } else { 0 };
            intents[who.enemy_index().unwrap_or_default()] = Intent { amount, times, incoming, landing };
        }
        intents
    }

    pub fn next_move<'a>(&self, content: &'a Content, who: Who) -> &'a Move {
        &content[self[who].def].moves[self[who].next_move as usize]
    }

    /// All the hits of `who`'s next move, as things stand. Quicker than [`Self::intents`], for not playing it through.
    #[inline]
    pub fn threat(&self, content: &Content, who: Who) -> f32 {
        let hits = self.next_move(content, who).effects.iter();
        let hits = hits.filter(|effect| effect.does == Does::Hit && effect.target != Target::Doer);
        hits.map(|hit| self.coming_hit_size(content, who, hit.amount.with(0)) as f32 * f32::from(hit.times))
            .sum()
    }
}

impl Resolver<'_, Silent> {
    fn rehearse(&mut self, effects: &[Effect], source: Source, against: Who) -> Vec<i32> {
        let measure = |effect: &Effect| {
            let to = if effect.target == Target::Doer { source.doer } else { against };
            let amount = effect.amount.with(source.stacks);
            let landing = match effect.does {
                Does::Hit => self.fight.hit_size(self.content, source.doer, to, amount),
                Does::Block => self.fight.block_size(self.content, to, amount),
                _ => amount,
            };
            // Where a random effect falls is not known yet, so it is not counted on.
            let uncertain = effect.target == Target::Random
                && source.doer == Who::PLAYER
                && self.fight.counters.living_enemies > 1;
            if !uncertain {
                self.effects(std::slice::from_ref(effect), source).ok();
            }
            landing
        };
        effects.iter().map(measure).collect()
    }
}

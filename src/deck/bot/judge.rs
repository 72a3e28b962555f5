//! How good a position in a fight is, counted in the player's HP, and so which card to play.

use super::worth::{HORIZON, Worth};
use crate::engine::{
    ActiveStatus, Card, Content, EffectField, Ending, Fight, Fighter, FighterId, InlineVec, Play,
    Rng,
};

/// More than any difference in HP can make up for.
const DECISIVE: f32 = 1e4;
/// Past this many plays in a turn, more cards and energy are only going round in circles.
pub const PATIENCE: u32 = 40;
const GOLD: f32 = 0.08;

/// The rates of exchange for one decision. They stay fixed while its options are compared.
pub struct Judge<'a> {
    content: &'a Content,
    worth: &'a Worth,
    /// How many more rounds the fight should last.
    rounds: usize,
    /// What a point of damage is worth, in general and against each enemy.
    damage: f32,
    damage_to: InlineVec<f32, 6>,
}

impl<'a> Judge<'a> {
    pub fn new(content: &'a Content, worth: &'a Worth, fight: &Fight) -> Self {
        let (mut hp, mut danger) = (0.0, 0.0);
        for enemy in fight.living_enemies().map(|who| &fight[who]) {
            hp += enemy.hp as f32;
            danger += worth.danger(enemy.def);
        }
        // Damage shortens the fight, which saves whatever part of the enemies' attacks gets through.
        let damage = (0.6 * danger / worth.pace).clamp(0.35, 1.4);
        // In a fight that drags on, caution has to give way, or two who can block each other never finish.
        let damage = damage * (1.0 + 0.1 * fight.counters.turn.saturating_sub(15).min(100) as f32);
        let urgency = |enemy: &Fighter| {
            (worth.danger(enemy.def) * hp / (danger * enemy.hp as f32 + 1.0)).min(2.0)
        };
        let mut damage_to = InlineVec::default();
        fight
            .enemies()
            .for_each(|who| damage_to.push(damage * (0.75 + 0.25 * urgency(&fight[who]))));
        Self {
            content,
            worth,
            rounds: ((hp / worth.pace) as usize + 1).min(HORIZON),
            damage,
            damage_to,
        }
    }

    pub fn typical(content: &'a Content, worth: &'a Worth) -> Self {
        Self {
            content,
            worth,
            rounds: 4,
            damage: 0.8,
            damage_to: InlineVec::default(),
        }
    }

    pub fn score(&self, fight: &Fight) -> f32 {
        let player = fight.player();
        let kept = player.hp as f32 + GOLD * fight.counters.gold as f32;
        match fight.counters.ending {
            Some(Ending::Victory) => return kept + DECISIVE,
            Some(_) => return f32::MIN,
            None => {}
        }
        let (mut score, mut incoming) = (kept, 0.0);
        for who in fight.enemies() {
            if fight[who].is_alive() {
                incoming += fight.threat(self.content, who);
                score -= self.burden(fight, who);
            }
        }
        let unblocked = (incoming - player.block as f32).max(0.0);
        score -= unblocked
            + if unblocked >= player.hp as f32 {
                0.1 * DECISIVE + 2.0 * unblocked
            } else {
                0.0
            };
        fight
            .all_statuses()
            .fold(score, |score, held| score + self.status(fight, held))
    }

    /// The part of the score that is about one enemy's own state. It is 0 for a dead one.
    pub fn share(&self, fight: &Fight, who: FighterId) -> f32 {
        if !fight[who].is_alive() {
            return 0.0;
        }
        fight
            .statuses(who)
            .map(|held| self.status(fight, held))
            .sum::<f32>()
            - self.burden(fight, who)
    }

    #[inline(always)]
    fn burden(&self, fight: &Fight, who: FighterId) -> f32 {
        // One that has just been summoned has no rate of its own.
        let (enemy, rate) = (
            &fight[who],
            self.damage_to
                .get(fight.enemy_index(who).unwrap_or_default())
                .unwrap_or(&self.damage),
        );
        rate * (enemy.hp as f32 + 0.5 * enemy.block as f32) + 0.3 * self.worth.danger(enemy.def)
    }

    #[inline(always)]
    fn status(&self, fight: &Fight, held: &ActiveStatus) -> f32 {
        let (dealt, saved) = self.worth.status(held, self.rounds);
        self.damage
            * if held.owner == FighterId::PLAYER {
                dealt
            } else {
                dealt.min(fight[held.owner].hp as f32)
            }
            + saved
    }

    /// What playing a card does to the score, and what the cards and energy that it brings are worth.
    /// It is played on `after`.
    pub fn gain(
        &self,
        before: &Fight,
        score_before: f32,
        play: Play,
        luck: &Rng,
        after: &mut Fight,
    ) -> f32 {
        after.imagine(before, luck);
        after.try_out(self.content, Some(play));
        let played = before.hand()[play.slot];
        let gain = self.score(after) - score_before + self.handiwork(before, after, played);
        let cost = |card: &Card| cost_in(self.content, after, *card);
        let energy = after.counters.energy
            - (before.counters.energy - cost_in(self.content, before, played));
        let into_hand = (after.hand().len() + 1).saturating_sub(before.hand().len());
        let (unseen, added) = (
            after.counters.unseen as i32,
            after.card_count().saturating_sub(before.card_count()),
        );
        if (energy, unseen, added) == (0, 0, 0)
            || after.counters.ending.is_some()
            || before.counters.plays > PATIENCE
        {
            return gain;
        }
        let playable = after
            .hand()
            .iter()
            .filter(|card| !self.content[card.def].unplayable);
        let to_spend = playable.map(cost).fold(unseen, i32::saturating_add);
        let useful_energy = energy
            .min(to_spend - (after.counters.energy - energy))
            .max(energy.min(0));
        let spare = after.counters.energy - (to_spend - unseen);
        let per_draw = if after.counters.energy == 0 {
            0.05
        } else if spare > 0 {
            0.7
        } else {
            0.3
        };
        let new_cards = after.hand()[after.hand().len() - into_hand..]
            .iter()
            .map(|card| self.worth.net(card.def));
        let clutter = if added > into_hand {
            self.worth
                .clutter(self.content, before.hand()[play.slot].def)
        } else {
            0.0
        };
        gain + self.worth.energy
            * (useful_energy as f32 + per_draw * unseen as f32 + 0.01 * energy as f32)
            + new_cards.map(|net| net.max(0.0)).sum::<f32>()
            + clutter * (self.rounds - 1) as f32 / 3.0
    }

    /// What a play leaves for later turns, which no score shows.
    pub fn aftermath(&self, before: &Fight, after: &Fight, played: Card) -> f32 {
        let adds = after.card_count() > before.card_count();
        let clutter = if adds {
            self.worth.clutter(self.content, played.def) * (self.rounds - 1) as f32 / 3.0
        } else {
            0.0
        };
        // Of two turns that come to the same, the shorter is better.
        clutter + 0.3 * self.handiwork(before, after, played) - 0.002
    }

    /// What a card has done to the others in the hand, by upgrading them, making them cheaper or taking them
    /// away.
    #[inline]
    fn handiwork(&self, before: &Fight, after: &Fight, played: Card) -> f32 {
        if !self.content[played.def]
            .effects
            .iter()
            .any(|effect| effect.op.def().has(EffectField::Cards))
        {
            return 0.0;
        }
        let worth = |fight: &Fight, card: Card| {
            let saving = self.content[card.def]
                .cost
                .fixed()
                .map_or(0, |cost| cost - cost_in(self.content, fight, card));
            self.worth.net(card.def) + self.worth.energy * (0.4 + saving as f32)
        };
        let change = |card: &Card| {
            after
                .hand()
                .iter()
                .find(|now| now.uid == card.uid)
                .map_or(0.0, |now| worth(after, *now))
                - worth(before, *card)
        };
        0.05 + 0.6
            * before
                .hand()
                .iter()
                .filter(|card| **card != played)
                .map(change)
                .sum::<f32>()
    }
}

#[inline]
pub fn cost_in(content: &Content, fight: &Fight, card: Card) -> i32 {
    fight.cost_of(content, card).unwrap_or(0)
}

/// Of several copies of a card, only the first.
#[inline(always)]
pub fn distinct_plays(content: &Content, fight: &Fight) -> impl Iterator<Item = Play> {
    (0..fight.hand().len())
        .filter(|slot| is_option(content, fight, *slot))
        .flat_map(|slot| fight.plays_of(content, slot))
}

#[inline(always)]
fn is_option(content: &Content, fight: &Fight, slot: usize) -> bool {
    let (hand, card) = (fight.hand(), fight.hand()[slot]);
    fight.can_play(content, card)
        && (hand[..slot].iter().all(|earlier| earlier.def != card.def)
            || !fight.states().is_empty())
}

/// The play that gains most for its energy. `None` when none gains anything.
pub fn best_play(
    content: &Content,
    worth: &Worth,
    fight: &Fight,
    luck: &Rng,
    scratch: &mut Fight,
) -> Option<Play> {
    let hand = fight.hand();
    let first = (0..hand.len()).find(|slot| fight.can_play(content, hand[*slot]))?;
    let judge = Judge::new(content, worth, fight);
    let before = judge.score(fight);
    let mut best = (0.0, None);
    for (slot, card) in hand.iter().enumerate().skip(first) {
        if slot > first && !is_option(content, fight, slot) {
            continue;
        }
        let cost = cost_in(content, fight, *card) as f32 + 0.3;
        fight.plays_of(content, slot).for_each(|play| {
            let rate = judge.gain(fight, before, play, luck, scratch) / cost;
            if rate > best.0 {
                best = (rate, Some(play));
            }
        });
    }
    best.1
}

//! Learning what positions cost, by playing fights and seeing what they went on to cost.

use std::collections::VecDeque;

use super::super::fight::network::Inputs;
use super::super::fight::{
    Effort, FightPlayer, FightTotals, FightValue, HealingSources, distinct_plays,
};
use crate::engine::{Content, Ending, Fight, FighterId, Play, Rng, Rules, Run, Silent};

/// A practice fight is given up after so many turns.
const MOST_TURNS: u32 = 45;
/// A card that has been played so many times is tried in half of the turns that would leave it.
const CURIOSITY: f32 = 8.0;
const LEAST_CURIOSITY: f32 = 0.03;
/// The size of the first steps of learning. The last are a tenth of it.
const FIRST_RATE: f32 = 0.35;
/// How far a position is judged by what really followed, and not by what was thought of the next.
const LAMBDA: f32 = 0.8;
const POSITIONS_REMEMBERED: usize = 3000;
/// For each new position, so many earlier ones are learnt again.
const REVISIONS: usize = 3;
/// The share of the first fights against several enemies in which one is picked on.
const FOCUSED_FIGHTS: f32 = 0.25;
/// For so many turns an enemy may be attacked as an experiment.
const FOCUSED_TURNS: u32 = 3;

/// A position between two turns of the fight under way.
struct PositionBetweenTurns {
    inputs: Inputs,
    sources: HealingSources,
    lost: f64,
    healed: f64,
    /// Whether the turn after it was an experiment, which says nothing of what good play costs.
    was_spoilt: bool,
}

pub struct FightResult {
    pub lost: f32,
    pub healed: f32,
    pub turns: u32,
}

pub struct FightPractice {
    pub value: FightValue,
    pub player: FightPlayer,
    /// How far the practice has got, from 0 to 1. Its steps get smaller as it goes.
    pub progress: f32,
    /// Games at the start of a turn, from the latest fights.
    pub turns_seen: VecDeque<Run>,
    luck: Rng,
    /// The latest positions, each with what it went on to cost.
    memory: VecDeque<(Inputs, f32)>,
    /// For each card, how often it has been played.
    plays: Vec<u32>,
}

impl FightPractice {
    pub fn new(content: &Content, mut luck: Rng) -> Self {
        Self {
            value: FightValue::untrained(content, &mut luck),
            player: FightPlayer::new(Effort::PRACTICE),
            progress: 0.0,
            turns_seen: VecDeque::new(),
            luck,
            memory: VecDeque::new(),
            plays: vec![0; content.cards.len()],
        }
    }

    /// How many positions have been weighed, which is the measure of its work.
    pub fn work(&self) -> u64 {
        self.player.search.positions
    }

    /// Plays the fight that `run` is in, and learns from it. The player's HP is put back before
    /// each turn, so that even a hopeless fight is played to its end and tells how hopeless it is.
    pub fn fight(&mut self, rules: &Rules, run: &mut Run, most_work: u64) -> Option<FightResult> {
        let content = &*rules.content;
        let start = FightTotals::of(run.combat()?);
        let health = 0.45 + 0.5 * self.luck.fraction();
        let mut pauses: Vec<PositionBetweenTurns> = Vec::new();
        let focus = self.pick_focus(run.combat()?);
        let mut given = 0.0;
        let mut turn = 0;
        while run.combat().is_some() && turn <= MOST_TURNS && self.work() < most_work {
            if run.choice().is_some() {
                let answer = self
                    .player
                    .answer(rules, &self.value, run, &mut self.luck)?;
                run.apply(rules, answer, &mut Silent).ok()?;
                continue;
            }
            let fight = run.fight.as_mut()?;
            let mut play = None;
            if std::mem::replace(&mut turn, fight.counters.turn) != turn {
                let player = &mut fight[FighterId::PLAYER];
                let hp = (health * player.max_hp as f32).ceil() as i32;
                given += f64::from(hp - std::mem::replace(&mut player.hp, hp));
                play = self.experiment(content, fight);
                if let Some(last) = pauses.last_mut() {
                    last.was_spoilt = play.is_some();
                }
                self.note_turn(run);
            }
            let fight = run.combat()?;
            let trials =
                self.player
                    .try_potions(content, &self.value, fight, |_| true, &mut self.luck);
            for trial in trials.iter() {
                self.value.learn_potion(trial, fight);
            }
            // Now and then one is used whatever it seems to save, or its lasting effects would
            // never be seen.
            let on_a_whim = trials
                .first()
                .filter(|_| self.luck.fraction() < LEAST_CURIOSITY);
            if let Some(using) = self
                .value
                .best_use(rules, run, &trials)
                .or(on_a_whim.map(|trial| trial.using))
            {
                if let Some(last) = pauses.last_mut() {
                    last.was_spoilt = true;
                }
                let action = fight.potion_action(using);
                run.apply(rules, action, &mut Silent).ok()?;
                continue;
            }
            let play = play.or_else(|| {
                self.player
                    .next_play(content, &self.value, fight, &mut self.luck)
            });
            let turned = play.and_then(|play| turned_on(content, fight, play, focus?));
            if let Some(last) = pauses.last_mut() {
                last.was_spoilt |= turned.is_some();
            }
            let play = turned.or(play);
            match play {
                Some(play) => self.plays[fight.hand()[play.slot].def.0 as usize] += 1,
                None => pauses.extend(self.pause_after(content, fight, given)),
            }
            let action = fight.action(play);
            run.apply(rules, action, &mut Silent).ok()?;
        }
        let fight = run.fight.as_ref()?;
        let end = FightTotals::of(fight);
        let is_won = fight.counters.ending == Some(Ending::Victory);
        let unfinished = if is_won {
            0.0
        } else {
            self.value
                .network
                .answer(&self.value.features(content, fight).inputs())
        };
        self.learn(pauses, end.lost, end.healed - given, unfinished);
        Some(FightResult {
            lost: (end.lost - start.lost) as f32 + unfinished,
            healed: (end.healed - given - start.healed) as f32,
            turns: fight.counters.turn,
        })
    }

    /// Now and then one of several enemies is attacked first whatever the search says, since a bot
    /// that always begins with the same one never sees how the other way goes.
    fn pick_focus(&mut self, fight: &Fight) -> Option<FighterId> {
        let is_wanted = self.luck.fraction() < FOCUSED_FIGHTS * (1.0 - self.progress);
        self.luck
            .pick(fight.living_enemies())
            .filter(|_| is_wanted && fight.only_enemy().is_none())
    }

    fn note_turn(&mut self, run: &Run) {
        if !run.map.is_empty() && self.luck.index(8) == 0 {
            self.turns_seen.push_front(run.clone());
            self.turns_seen.truncate(64);
        }
    }

    /// Now and then a card is played that the best line would leave, and the more often the less
    /// it has been played. Otherwise a card that only pays later would never be found out.
    fn experiment(&mut self, content: &Content, fight: &Fight) -> Option<Play> {
        let planned = self
            .player
            .plan_ahead(content, &self.value, fight, &mut self.luck);
        let card_of = |play: &Play| fight.hand()[play.slot].def;
        let left: smallvec::SmallVec<[Play; 8]> = distinct_plays(content, fight)
            .filter(|play| !planned.contains(&card_of(play)))
            .collect();
        let plays = |play: &Play| self.plays[card_of(play).0 as usize];
        let least = left.iter().map(plays).min()?;
        let curiosity = CURIOSITY / (CURIOSITY + least as f32) + LEAST_CURIOSITY;
        let play = self
            .luck
            .pick(left.iter().filter(|play| plays(play) == least));
        let play = play.copied().filter(|_| self.luck.fraction() < curiosity)?;
        self.player.forget_plan();
        Some(play)
    }

    fn pause_after(
        &mut self,
        content: &Content,
        fight: &Fight,
        given: f64,
    ) -> Option<PositionBetweenTurns> {
        let mut after = fight.practice_copy();
        after.pass_round(content);
        let tally = FightTotals::of(&after);
        after
            .counters
            .ending
            .is_none()
            .then(|| PositionBetweenTurns {
                inputs: self.value.features(content, &after).inputs(),
                sources: self.value.healing_sources(&after),
                lost: tally.lost,
                healed: tally.healed - given,
                was_spoilt: false,
            })
    }

    /// Each position is to cost what the next turn cost, and then a blend of what the next position
    /// is thought to cost and what it did cost. This is known as TD(λ).
    fn learn(
        &mut self,
        pauses: Vec<PositionBetweenTurns>,
        mut lost: f64,
        healed: f64,
        mut onward: f32,
    ) {
        let rate = FIRST_RATE * (1.0 - 0.9 * self.progress);

        let mut fresh = 0;
        for pause in pauses.into_iter().rev() {
            let thought = self.value.network.answer(&pause.inputs);
            let cost = (lost - pause.lost).max(0.0) as f32 + onward;
            lost = pause.lost;
            onward = thought;
            if !pause.was_spoilt {
                onward += LAMBDA * (cost - thought);
                self.value.network.learn(&pause.inputs, cost, rate);
                self.value.learn_healing(
                    &pause.sources,
                    (healed - pause.healed) as f32,
                    0.1 * rate,
                );
                self.memory.push_front((pause.inputs, cost));
                fresh += 1;
            }
        }
        self.memory.truncate(POSITIONS_REMEMBERED);
        for _ in 0..fresh * REVISIONS {
            let (inputs, cost) = &self.memory[self.luck.index(self.memory.len())];
            self.value.network.learn(inputs, *cost, rate);
        }
    }
}

/// The same card at `focus`, if that is another play and a legal one.
fn turned_on(content: &Content, fight: &Fight, play: Play, focus: FighterId) -> Option<Play> {
    let is_early = fight.counters.turn <= FOCUSED_TURNS;
    fight
        .plays_of(content, play.slot)
        .find(|other| is_early && *other != play && other.aim == Some(focus))
}

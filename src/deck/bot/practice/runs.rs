//! Learning what decks and rooms are worth, by playing runs in which the player cannot wear out.

use std::sync::Arc;

use super::super::rows::{ByRow, RowNumbers};
use super::super::run::{Ahead, CardTrials, DeckStrength, Outlook, PracticeFight, RunValue, Visit};
use super::fights::{FightPractice, FightResult};
use super::themes::Themes;
use crate::deck::bot::run::Foresight;
use crate::engine::{
    ActId, Action, Departure, EncounterId, EncounterPool, Hero, Phase, Plan, Rng, Rules, Run,
    RunRules, Seed, Silent,
};

/// After each round the decks are judged anew, and the next round builds better ones.
pub struct Round {
    /// The share of all the work at which it ends.
    pub end: f32,
    /// How many turns each card is then tried in, or 0 to keep the trials that there are.
    trial_turns: usize,
}

pub const ROUNDS: [Round; 5] = [
    Round {
        end: 0.15,
        trial_turns: 10,
    },
    Round {
        end: 0.35,
        trial_turns: 0,
    },
    Round {
        end: 0.6,
        trial_turns: 12,
    },
    Round {
        end: 0.8,
        trial_turns: 0,
    },
    Round {
        end: 1.0,
        trial_turns: 28,
    },
];
const THEMES_PER_FIGHT: f32 = 0.7;
/// Up to so much strength is added to each choice at random, so that every card gets its turn.
const WHIM: f32 = 0.06;

/// A room as it was played. What it did to the player's strength is worked out afterwards, by
/// what has been learnt by then.
struct RoomPlayed {
    visit: Visit,
    before: Hero,
    after: Hero,
    encounter: Option<EncounterId>,
    cards_offered: usize,
}

struct RoomResult {
    fought: Option<FightResult>,
    cards_offered: usize,
    /// The HP that entering the next act gave.
    healed_later: i32,
}

pub struct RunPractice<'a> {
    rules: &'a Rules,
    run_rules: &'a RunRules,
    pub themes: Themes,
    /// `None` until the first round is over. Till then every choice is made at random.
    pub value: Option<RunValue>,
    luck: Rng,
    round: usize,
    bouts: Vec<PracticeFight>,
    /// Of this round.
    rooms: Vec<RoomPlayed>,
    runs: usize,
}

impl<'a> RunPractice<'a> {
    pub fn new(rules: &'a Rules, run_rules: &'a RunRules, luck: Rng) -> Self {
        let themes = Themes::of(&rules.content, run_rules);
        Self {
            rules,
            run_rules,
            themes,
            value: None,
            luck,
            round: 0,
            bouts: Vec::new(),
            rooms: Vec::new(),
            runs: 0,
        }
    }

    pub fn play_run(&mut self, fights: &mut FightPractice, departure: Departure, most_work: u64) {
        let mut run = Run::start(
            self.rules,
            departure,
            Seed::drawn_from(&mut self.luck),
            &mut Silent,
        );
        self.runs += 1;
        if self
            .finish_room(fights, &mut run, false, most_work)
            .is_none()
        {
            return;
        }
        while run.phase == Phase::Map && fights.work() < most_work {
            let Some(room) = self.play_room(fights, &mut run, most_work) else {
                return;
            };
            if let Some(encounter) = room.encounter
                && self.luck.fraction() < THEMES_PER_FIGHT
            {
                self.play_theme(fights, &room, encounter, most_work);
            }
            self.rooms.push(room);
        }
    }

    /// The room is picked at random, and entered at half health so that any healing shows.
    fn play_room(
        &mut self,
        fights: &mut FightPractice,
        run: &mut Run,
        most_work: u64,
    ) -> Option<RoomPlayed> {
        let node = self.luck.pick(run.next_rooms())?;
        let was_careful = self.luck.index(2) == 0;
        run.hero.hp = (run.hero.max_hp + 1) / 2;
        let before = run.hero.clone();
        let lost_before = run.hp_lost;
        run.apply(self.rules, Action::Choose { node }, &mut Silent)
            .ok()?;
        let encounter = run.encounter.filter(|_| run.fight.is_some());
        let floor = run.floor() as usize;
        let kind = run.room()?.kind;
        let RoomResult {
            fought,
            cards_offered,
            healed_later,
        } = self.finish_room(fights, run, was_careful, most_work)?;
        let lost = (run.hp_lost - lost_before) as f32;
        let healed = (run.hero.hp - before.hp) as f32 + lost;
        let [lost, healed] = fought
            .as_ref()
            .map_or([lost, healed], |fought| [fought.lost, fought.healed]);
        if let Some((fought, encounter)) = fought.as_ref().zip(encounter) {
            self.note_bout(before.clone(), encounter, fought);
        }
        let max_hp = before.max_hp.max(1) as f32;
        let visit = Visit {
            floor,
            kind,
            was_careful,
            was_a_fight: fought.is_some(),
            strength: 0.0,
            lost: lost / max_hp,
            healed: (healed + healed_later as f32) / max_hp,
            strength_gained: 0.0,
        };
        Some(RoomPlayed {
            visit,
            before,
            after: run.hero.clone(),
            encounter,
            cards_offered,
        })
    }

    /// Plays on until the map is reached again.
    fn finish_room(
        &mut self,
        fights: &mut FightPractice,
        run: &mut Run,
        is_careful: bool,
        most_work: u64,
    ) -> Option<RoomResult> {
        let mut fought: Option<FightResult> = None;
        let mut cards_offered = 0;
        let mut after_the_fight = None;
        while run.choice().is_some() || !matches!(run.phase, Phase::Map | Phase::Over(_)) {
            if run.phase == Phase::Combat {
                let result = fights.fight(self.rules, run, most_work);
                if run.phase == Phase::Combat {
                    fought = result.or(fought);
                    break;
                }
                fought = fought.or(result);
                // Whatever heals on the way to the next act is to show in full.
                if matches!(&run.phase, Phase::Reward(reward) if reward.next_act.is_some())
                    && run.choice().is_none()
                {
                    run.hero.hp = (run.hero.max_hp + 3) / 4;
                    after_the_fight = Some(run.hero.hp);
                }
                continue;
            }
            cards_offered = cards_offered.max(match &run.phase {
                Phase::Reward(reward) => reward.cards.len(),
                // A player can pay for only a few.
                Phase::Shop(shop) => shop.cards.len() / 2,
                _ => 0,
            });
            let action = self.choose(run, is_careful)?;
            run.apply(self.rules, action, &mut Silent).ok()?;
        }
        let healed_later = after_the_fight.map_or(0, |hp| (run.hero.hp - hp).max(0));
        Some(RoomResult {
            fought,
            cards_offered,
            healed_later,
        })
    }

    /// A careful player goes for HP, and any other for strength.
    fn choose(&mut self, run: &Run, is_careful: bool) -> Option<Action> {
        let Some(value) = &self.value else {
            let actions = run.legal_actions(self.rules).into_iter();
            return self
                .luck
                .pick(actions.filter(|action| !matches!(action, Action::DiscardPotion { .. })));
        };
        let mut noise = self.luck.fork();
        let health_worth = if is_careful { 3.0 } else { 0.05 };
        let mut worth = |hero: &Hero| {
            let standing = value.standing(&self.rules.content, hero, run.floor());
            standing.strength + health_worth * standing.health + WHIM * noise.fraction()
        };
        Foresight {
            rules: self.rules,
            fights: &value.trials.value,
            worth: &mut worth,
        }
        .best_action(run, &mut self.luck)
    }

    /// A fight with a theme added to the deck, mostly against an elite or a boss, since
    /// what needs building up shows in long fights.
    fn play_theme(
        &mut self,
        fights: &mut FightPractice,
        room: &RoomPlayed,
        own: EncounterId,
        most_work: u64,
    ) {
        let promising = self
            .value
            .as_ref()
            .map_or(&[][..], |value| &value.strength.pairs);
        let hero =
            self.themes
                .with_theme(&self.rules.content, &room.before, promising, &mut self.luck);
        let hard = [EncounterPool::Elite, EncounterPool::Boss]
            .into_iter()
            .flat_map(|pool| {
                &self.run_rules[self.run_rules.act_of(room.visit.floor)].encounters[pool as usize]
            })
            .copied();
        let encounter = self
            .luck
            .pick(hard)
            .filter(|_| self.luck.fraction() < 0.6)
            .unwrap_or(own);
        let rules = Rules {
            plan: Plan::Fight(encounter),
            ..self.rules.clone()
        };
        let departure = Departure {
            hero: hero.clone(),
            rows_skipped: room.visit.floor,
            new_relics: 0,
        };
        let mut run = Run::start(
            &rules,
            departure,
            Seed::drawn_from(&mut self.luck),
            &mut Silent,
        );
        if let Some(fought) = fights.fight(&rules, &mut run, most_work) {
            self.note_bout(hero, encounter, &fought);
        }
    }

    fn note_bout(&mut self, hero: Hero, encounter: EncounterId, fought: &FightResult) {
        self.bouts.push(PracticeFight {
            hero,
            encounter,
            hp_lost: fought.lost - fought.healed,
            turns: fought.turns,
            round: self.round,
        });
    }

    /// Works out what all the fights so far say of decks.
    pub fn end_round(&mut self, fights: &mut FightPractice) {
        let trial_turns = ROUNDS[self.round].trial_turns;
        let content = &self.rules.content;
        let trials = match &self.value {
            Some(value) if trial_turns == 0 => value.trials.clone(),
            _ => {
                let turns = fights
                    .turns_seen
                    .iter()
                    .take(trial_turns)
                    .cloned()
                    .collect();
                Arc::new(CardTrials::new(content, fights.value.clone(), turns))
            }
        };
        let strength = DeckStrength::learn(content, &trials, &self.bouts);
        let mut value = RunValue {
            trials,
            strength,
            outlook: Outlook::default(),
            ahead: Vec::new(),
            offered: self.offered(),
        };
        value.ahead = self.ahead(&value);
        if let Some(room) = self.rooms.first() {
            let gold_worth = value
                .ahead
                .get(room.visit.floor)
                .map_or(0.0, |ahead| ahead.gold_worth);
            fights.value.hp_per_gold = gold_worth * room.before.max_hp as f32 * 0.5;
        }
        if self.round + 1 == ROUNDS.len() {
            let visit = |room: &RoomPlayed| {
                let floor = room.visit.floor as u32;
                let strength = value
                    .standing(content, &room.before, floor.saturating_sub(1))
                    .strength;
                let strength_gained =
                    value.standing(content, &room.after, floor).strength - strength;
                Visit {
                    strength,
                    strength_gained,
                    ..room.visit
                }
            };
            value.outlook = Outlook::learn(&self.rooms.iter().map(visit).collect::<Vec<_>>());
        }

        self.value = Some(value);
        self.round += 1;
        // The last two rounds together give enough visits for the outlook.
        if self.round + 1 < ROUNDS.len() {
            self.rooms.clear();
            self.runs = 0;
        }
        // The first round was played too badly to say much of decks.
        if self.round == 2 {
            self.bouts.retain(|bout| bout.round > 0);
        }
    }

    /// How often a whole run offers each card, by the odds of its rarity.
    fn offered(&self) -> ByRow<f32> {
        let rows = RowNumbers::of(&self.rules.content);
        let in_a_run = self
            .rooms
            .iter()
            .map(|room| room.cards_offered)
            .sum::<usize>() as f32
            / self.runs.max(1) as f32;
        let content = &self.rules.content;
        let first = ActId::default();
        let cards = content.shelves(self.run_rules[first].fight_reward.pool, |pool| &pool.cards);
        let mut offered = ByRow::default();
        for (card, chance) in cards.chances(&content[first].rarities) {
            *offered.entry(rows.card(card)) = in_a_run * chance;
        }
        offered
    }

    fn ahead(&self, value: &RunValue) -> Vec<Ahead> {
        let spent = |room: &RoomPlayed| (room.before.gold - room.after.gold).max(0) as f32;
        let strength = |hero| value.standing(&self.rules.content, hero, 0).strength;
        let purchases = self.rooms.iter().filter(|room| spent(room) > 0.0);
        let bought: f32 = purchases
            .clone()
            .map(|room| strength(&room.after) - strength(&room.before))
            .sum();
        let gold_worth = (bought / purchases.clone().map(spent).sum::<f32>().max(1.0)).max(0.0);
        let all_offers = self
            .rooms
            .iter()
            .map(|room| room.cards_offered)
            .sum::<usize>()
            .max(1);
        let floors = 0..=self.run_rules.floors();
        let ahead_of = |floor| {
            let later = self.rooms.iter().filter(|room| room.visit.floor > floor);
            let fights = later.clone().filter_map(|room| {
                Some((room.visit.lost, value.strength.length_of(room.encounter?)))
            });
            let (weighted, weight) = fights
                .fold((0.0, f32::EPSILON), |(sum, weight), (lost, length)| {
                    (sum + lost * length, weight + lost)
                });
            let chances_to_spend = later.clone().filter(|room| spent(room) > 0.0).count() as f32
                / self.runs.max(1) as f32;
            Ahead {
                length: weighted / weight,
                offers: later.map(|room| room.cards_offered).sum::<usize>() as f32
                    / all_offers as f32,
                // Gold that is kept buys what is left once the best has been bought.
                gold_worth: 0.5 * gold_worth * chances_to_spend.min(1.0),
            }
        };
        floors.map(ahead_of).collect()
    }
}

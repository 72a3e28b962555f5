//! Players that play themselves. They see only what a person would, and never read what a row
//! says: they value a thing by what happens when the rules are played, so a new effect needs
//! nothing here.

mod fight;
mod follower;
mod learners;
mod practice;
mod rows;
mod run;

use fight::{Effort, FightPlayer};
pub use fight::{distinct_plays, fingerprint};
use follower::Follower;
use learners::{Learner, Learners};
pub use rows::RowNumbers;
pub use run::{Future, RunValue};

use super::game::DeckGame;
use crate::engine::{
    Action, Card, CardId, Content, Event, Fight, Hero, Keyword, Play, Rng, Rules, Run, Seed, Sink,
    StateOwner, Stream,
};
use crate::game::study::RowLabel;
use crate::game::{Bot, HasBots, LearningProgress, Reasons, SetupError, Style, take_one_action};
use crate::language::profile::{Profile, Standing};

/// `search` practises so many times as long as `greedy`.
const SEARCH_DILIGENCE: u64 = 3;
/// Of very many answers to a question, only so many are weighed.
const MOST_ALTERNATIVES: usize = 40;

#[derive(Clone)]
pub struct DeckBot {
    luck: Rng,
    /// `None` for the bot that plays at random.
    mind: Option<Box<Mind>>,
}

#[derive(Clone)]
struct Mind {
    learners: Learners,
    /// The one that plays this game.
    learner: usize,
    fights: FightPlayer,
    /// A profile has the last word in fights.
    follower: Option<Follower>,
    /// Cards that it takes whenever it can, until it has one of each.
    wanted: Vec<CardId>,
}

impl DeckBot {
    pub fn new(game: &DeckGame, style: Style) -> Self {
        Self::practising(game, style, 100)
    }

    /// One that practises for so many percent of the usual time.
    pub fn practising(game: &DeckGame, style: Style, percent: u64) -> Self {
        let mind = |effort, diligence| {
            Box::new(Mind {
                learners: Learner::all_of(game, diligence * percent),
                learner: 0,
                fights: FightPlayer::new(effort),
                follower: None,
                wanted: Vec::new(),
            })
        };
        Self {
            luck: Seed::FIXED.stream(Stream::Player as u32, 0),
            mind: match style {
                Style::Random => None,
                Style::Greedy => Some(mind(Effort::QUICK, 1)),
                Style::Search => Some(mind(Effort::THOROUGH, SEARCH_DILIGENCE)),
            },
        }
    }

    /// What each learner knows of runs. It is empty for one fight, and for the `random` bot.
    pub fn run_values(&self) -> Vec<&RunValue> {
        let learners = self.mind.iter().flat_map(|mind| mind.learners.iter());
        learners
            .filter_map(|learner| learner.knowledge().runs.as_ref())
            .collect()
    }

    fn follower(&self) -> Option<&Follower> {
        self.mind.as_ref()?.follower.as_ref()
    }
}

impl Mind {
    /// `None` ends the turn.
    fn next_play(&mut self, content: &Content, fight: &Fight, luck: &mut Rng) -> Option<Play> {
        let value = &self.learners[self.learner].knowledge().fights;
        let planned = self.fights.next_play(content, value, fight, luck);
        let Some(follower) = &mut self.follower else {
            return planned;
        };
        follower.next_play(content, value, fight, planned, luck)
    }

    fn next_potion(&mut self, rules: &Rules, run: &Run, luck: &mut Rng) -> Option<Action> {
        let fight = run.combat()?;
        let value = &self.learners[self.learner].knowledge().fights;
        let using = self.fights.next_potion(rules, value, run, luck)?;
        Some(fight.potion_action(using))
    }

    /// Anything but a play or the end of a turn.
    fn choose(&mut self, rules: &Rules, run: &Run, luck: &mut Rng) -> Option<Action> {
        if let Some(follower) = &mut self.follower {
            follower.thought.standings.clear();
        }
        let knowledge = self.learners[self.learner].knowledge();
        let wanted_held = |hero: &Hero| {
            let is_held = |wanted: &&CardId| {
                hero.deck
                    .iter()
                    .any(|card| rules.content.base_of(card.def) == **wanted)
            };
            self.wanted.iter().filter(is_held).count() as f32
        };
        let chosen = match &knowledge.runs {
            _ if run.combat().is_some() => self.fights.answer(rules, &knowledge.fights, run, luck),
            Some(runs) => runs.decide(rules, run, luck, wanted_held),
            None => None,
        };
        chosen.or_else(|| run.legal_actions(rules).pop())
    }
}

/// The legal actions outside a turn, without those that do the same to another copy of a card or
/// throw a potion away.
fn distinct_actions(rules: &Rules, run: &Run) -> Vec<Action> {
    let offered = run
        .choice()
        .map(|choice| choice.cards())
        .unwrap_or_default();
    let states = run.combat().map_or(&run.hero.states[..], Fight::states);
    let kind_of = |cards: &[Card], uid: u32| {
        let is_marked = states
            .iter()
            .any(|state| state.owner == StateOwner::Card(uid));
        cards
            .iter()
            .find(|card| card.uid == uid && !is_marked)
            .map(|card| card.def)
    };
    let mut seen = rustc_hash::FxHashSet::default();
    let mut actions = run.legal_actions(rules);
    actions.retain(|action| {
        let kind = match *action {
            Action::Upgrade { uid } | Action::Remove { uid } => kind_of(&run.hero.deck, uid),
            Action::Select { answer: Some(uid) } => kind_of(&offered, uid),
            Action::DiscardPotion { .. } => return false,
            _ => None,
        };
        kind.is_none_or(|kind| seen.insert((std::mem::discriminant(action), kind)))
    });
    actions.drain(..actions.len().saturating_sub(MOST_ALTERNATIVES));
    actions
}

impl DeckBot {
    /// `None` ends the turn.
    #[inline(always)]
    fn next_play(&mut self, content: &Content, fight: &Fight) -> Option<Play> {
        match &mut self.mind {
            None => fight.random_play(content, &mut self.luck),
            Some(mind) => mind.next_play(content, fight, &mut self.luck),
        }
    }
}

impl HasBots for DeckGame {
    type Bot = DeckBot;

    fn bot(&self, name: &str) -> Result<DeckBot, SetupError> {
        if let Some(style) = Style::named(name) {
            return Ok(DeckBot::new(self, style));
        }
        let follower = Follower::of(self, name)?;
        let mut bot = DeckBot::new(self, Style::Greedy);
        if let Some(mind) = &mut bot.mind {
            mind.follower = Some(follower);
        }
        Ok(bot)
    }
}

impl Bot<DeckGame> for DeckBot {
    #[inline]
    fn begin(&mut self, seed: Seed) {
        self.luck = seed.stream(Stream::Player as u32, 0);
        if let Some(mind) = &mut self.mind {
            mind.learner = seed.turn_among(mind.learners.len());
            mind.fights.forget_plan();
        }
    }

    fn learners(&self) -> usize {
        self.mind.as_ref().map_or(0, |mind| mind.learners.len())
    }

    fn learn(&self, learner: usize, progress: &dyn LearningProgress) -> bool {
        self.mind
            .as_ref()
            .is_none_or(|mind| mind.learners[learner].learn(progress).is_some())
    }

    fn has_learnt(&self, learner: usize) -> bool {
        self.mind
            .as_ref()
            .is_none_or(|mind| mind.learners[learner].has_learnt())
    }

    fn take_lessons(&mut self, game: &DeckGame, teachers: &[&Self]) {
        let taught = teachers
            .iter()
            .flat_map(|teacher| &teacher.mind)
            .flat_map(|mind| mind.learners.iter());
        if let Some(mind) = &mut self.mind {
            mind.learners = taught.map(|learner| learner.carried_to(game)).collect();
        }
    }

    fn aim_for(&mut self, game: &DeckGame, cards: &[RowLabel]) {
        if let Some(mind) = &mut self.mind {
            mind.wanted = cards
                .iter()
                .filter_map(|card| game.card_named(&card.id))
                .collect();
        }
    }

    fn decide(&mut self, game: &DeckGame, run: &Run) -> Option<Action> {
        match (
            run.combat().filter(|_| run.choice().is_none()),
            &mut self.mind,
        ) {
            (Some(fight), mind) => {
                let potion = mind
                    .as_mut()
                    .and_then(|mind| mind.next_potion(&game.rules, run, &mut self.luck));
                potion.or_else(|| Some(fight.action(self.next_play(game.content(), fight))))
            }
            (None, Some(mind)) => mind.choose(&game.rules, run, &mut self.luck),
            (None, None) => self.luck.pick(run.legal_actions(&game.rules).into_iter()),
        }
    }

    fn witness(&mut self, game: &DeckGame, run: &Run, action: &Action) {
        let follower = self.mind.as_mut().and_then(|mind| mind.follower.as_mut());
        let Some((follower, fight)) = follower.zip(run.combat()) else {
            return;
        };
        let content = game.content();
        match *action {
            Action::Play { uid, target } => {
                follower.witness(content, fight, fight.check_play(content, uid, target).ok())
            }
            Action::EndTurn => follower.witness(content, fight, None),
            _ => {}
        }
    }

    fn profile(&self) -> Option<(&Profile, &[Standing])> {
        self.follower()
            .map(|follower| (&*follower.profile, &follower.thought.standings[..]))
    }

    fn reasons(&self, game: &DeckGame, run: &Run) -> Option<Reasons> {
        let fight = run.combat().filter(|_| run.choice().is_none())?;
        Some(self.follower()?.reasons(game.content(), fight))
    }

    #[inline]
    fn advance(&mut self, game: &DeckGame, run: &mut Run, events: &mut impl Sink<Event>) -> u64 {
        let mut actions = 0;
        let may_use_potions = self.mind.is_some() && !run.hero.potions.is_empty();
        let has_fought = !may_use_potions
            && run.fight_through(&game.rules, events, |fight| {
                actions += 1;
                self.next_play(game.content(), fight)
            });
        if has_fought {
            actions
        } else {
            take_one_action(self, game, run, events)
        }
    }
}

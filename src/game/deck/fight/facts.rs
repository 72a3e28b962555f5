//! Working out formulas and conditions against a fight.

use super::source::Source;
use super::{Bearer, Card, Fight, Marking, Misfire, Who, bounded};
use crate::game::Rng;
use crate::game::deck::content::{Amount, Cause, ConditionId, Content, StatusId};
use crate::game::deck::subjects::{Subject, Trait, Whose};
use crate::game::deck::vocabulary::Origin;
use crate::rules::{Facts, Reading};

pub(super) struct Reader<'a> {
    pub content: &'a Content,
    pub fight: &'a Fight,
    pub source: &'a Source,
    /// Whom the effect is landing on, if that is someone else than the doer.
    pub target: Option<Who>,
    /// The card that a selector is looking at.
    pub candidate: Option<Card>,
    /// A cost is being worked out, so asking for one gives the printed number.
    pub costing: bool,
    /// Without it a roll is its middle, so that merely looking changes nothing.
    pub luck: Option<&'a mut Rng>,
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn new(content: &'a Content, fight: &'a Fight, source: &'a Source) -> Self {
        Self { content, fight, source, target: None, candidate: None, costing: false, luck: None }
    }

    #[inline]
    pub fn amount(&mut self, amount: Amount) -> Result<i32, Misfire> {
        match amount {
            Amount::Fixed(amount) => Ok(amount),
            Amount::Stacks => Ok(self.source.stacks),
            Amount::Formula(id) => {
                self.content[id].resolved.evaluate(self).map_err(|fault| Misfire::Formula(id, fault))
            }
        }
    }

    #[inline]
    pub fn holds(&mut self, when: Option<ConditionId>) -> Result<bool, Misfire> {
        let Some(id) = when else { return Ok(true) };
        self.content[id].resolved.holds(self).map_err(|fault| Misfire::Condition(id, fault))
    }

    fn fighters(&self, whose: Whose) -> impl Iterator<Item = Who> + use<'a> {
        let (fight, doer) = (self.fight, self.source.doer);
        let is_player = doer == Who::PLAYER;
        let only = || if is_player { fight.only_enemy() } else { Some(Who::PLAYER) };
        let (one, all_enemies) = match whose {
            Whose::Doer => (Some(doer), false),
            Whose::Player => (Some(Who::PLAYER), false),
            Whose::Target => {
                (self.target.or(self.source.aim).or(self.source.event.other).or_else(only), false)
            }
            Whose::Enemy => ((!is_player).then_some(Who::PLAYER), is_player),
            Whose::Ally => (None, !is_player),
        };
        one.into_iter().chain(fight.living_enemies().take(if all_enemies { usize::MAX } else { 0 }).filter(
            move |who| *who != doer && !(fight.counters.has_a_phantom && who.0 + 1 == fight.fighters.len()),
        ))
    }

    fn of_a_fighter(&self, who: Who, what: Trait) -> i32 {
        let (content, fight, fighter) = (self.content, self.fight, &self.fight[who]);
        let enemy = (who != Who::PLAYER).then(|| &content[fighter.def]);
        match what {
            Trait::Life => fighter.hp,
            Trait::MaxLife => fighter.max_hp,
            Trait::Shield => fighter.block,
            Trait::State(status) => fight.stacks(who, status),
            Trait::Debuffs => {
                fight.statuses(who).filter(|held| content[held.status].debuff == (held.stacks > 0)).count()
                    as i32
            }
            Trait::Var(var) => fight.mark(Bearer::Fighter(who), Marking::Var(var)).unwrap_or(0),
            Trait::Intent(purpose) => {
                (enemy.is_some() && fight.next_move(content, who).purposes.contains(&purpose)).into()
            }
            Trait::Monster(id) => enemy.is_some_and(|enemy| enemy.family == id).into(),
            Trait::Race(race) => enemy.is_some_and(|enemy| enemy.race == race).into(),
        }
    }

    fn card(&self) -> Option<Card> {
        self.candidate.or(self.source.event.card).or(self.source.own_card())
    }

    fn cost(&self, card: Card) -> i32 {
        let printed = self.content[card.def].cost.fixed().unwrap_or(0);
        if self.costing { printed } else { self.fight.cost_of(self.content, card).unwrap_or(printed) }
    }
}

impl Facts<Subject> for Reader<'_> {
    fn read(&mut self, subject: &Subject) -> i32 {
        let (content, fight, source) = (self.content, self.fight, self.source);
        let (counters, event) = (&fight.counters, &source.event);
        match *subject {
            // Of several, their sum.
            Subject::Of(whose, what) => {
                self.fighters(whose).map(|who| self.of_a_fighter(who, what)).fold(0, bounded)
            }
            Subject::Count(whose) => self.fighters(whose).count() as i32,
            Subject::Energy => counters.energy,
            Subject::Gold => counters.gold,
            Subject::Stacks => source.stacks,
            Subject::Spent => source.spent,
            Subject::Var(var) => fight.mark(source.bearer(), Marking::Var(var)).unwrap_or(0),
            Subject::Streak(name)
                if source.doer != Who::PLAYER && fight.next_move(content, source.doer).key == name =>
            {
                fight[source.doer].streak as i32
            }
            Subject::Streak(_) | Subject::Tally { .. } => 0,
            Subject::Cards(place, filter) => fight
                .cards_in(content, place, source)
                .filter(|card| filter.admits(&content[card.def]))
                .count() as i32,
            Subject::CardIs(filter) => {
                self.card().is_some_and(|card| filter.admits(&content[card.def])).into()
            }
            Subject::CardCost => self.card().map_or(0, |card| self.cost(card)),
            Subject::CardUpgraded => self.card().is_some_and(|card| content[card.def].upgraded).into(),
            Subject::CardSpendsAll => self.card().is_some_and(|card| content[card.def].spends_all).into(),
            Subject::CardVar(var) => self
                .card()
                .and_then(|card| fight.mark(Bearer::Card(card.uid), Marking::Var(var)))
                .unwrap_or(0),
            Subject::Turn => counters.turn as i32,
            Subject::EnemiesAct => counters.enemies_act.into(),
            Subject::Floor => counters.floor.into(),
            Subject::Room(room) => (counters.room == Some(room)).into(),
            Subject::LastAmount => source.last.amount,
            Subject::LastDamage => source.last.damage,
            Subject::LastKills => source.last.kills,
            Subject::LastCount => source.last.count,
            Subject::EventAmount => event.amount,
            Subject::EventStatus(status) => (event.status == Some(status)).into(),
            Subject::EventDebuff => {
                let harms = |status: StatusId| {
                    if content[status].debuff {
                        event.amount > 0
                    } else {
                        event.amount < 0 && content[status].least < 0
                    }
                };
                event.status.is_some_and(harms).into()
            }
            Subject::EventOrigin(origin) => matches!(
                (origin, event.cause),
                (Origin::Card, Cause::Card(_))
                    | (Origin::Relic, Cause::Relic(_))
                    | (Origin::Status, Cause::Status(_))
                    | (Origin::Enemy, Cause::Enemy(_))
            )
            .into(),
            Subject::EventWare(ware) => (event.ware == Some(ware)).into(),
        }
    }

    fn any(&mut self, subject: &Subject, test: impl Fn(Reading) -> bool) -> bool {
        let Subject::Of(whose, what) = *subject else { return test(self.read(subject).into()) };
        self.fighters(whose)
            .any(|who| test(Reading { value: self.of_a_fighter(who, what), whole: self.fight[who].max_hp }))
    }

    fn roll(&mut self, least: i32, most: i32) -> i32 {
        self.luck.as_mut().map_or(least.midpoint(most), |luck| luck.between(least, most))
    }
}

//! Numbers as modifiers leave them. This is the only place where a hit, block or a cost is worked out.

use super::facts::Reader;
use super::source::{Occasion, Source};
use super::{Bearer, Card, Fight, Marking, Misfire, NUMBER_LIMIT, Who};
use crate::game::deck::content::{Amount, Behaviour, Cause, Content, Interests, Modifier, Scale};
use crate::game::deck::vocabulary::{How, Moment, Quantity};

/// How a number came about, for the log.
#[derive(Clone, Debug, PartialEq)]
pub struct Working {
    pub base: i32,
    pub terms: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    pub cause: Cause,
    pub how: How,
    pub amount: i32,
}

/// A number on its way through the modifiers of one fighter, or of both ends of a hit.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub of: Quantity,
    pub who: Who,
    /// The quantity that the occasion's `other` fighter has a say in.
    pub of_other: Option<Quantity>,
    /// Its amount is the number before any modifier.
    pub occasion: Occasion,
}

/// A modifier that applies.
pub(super) struct Applying<'c> {
    pub modifier: &'c Modifier,
    pub who: Who,
    pub stacks: i32,
    pub term: Term,
}

impl Query {
    #[inline(always)]
    pub fn new(of: Quantity, who: Who, occasion: Occasion) -> Self {
        Self { of, who, of_other: None, occasion }
    }

    #[inline(always)]
    pub fn plain(of: Quantity, who: Who, amount: i32) -> Self {
        Self::new(of, who, Occasion { amount, ..Occasion::default() })
    }

    #[inline(always)]
    pub fn hit(source: &Source, to: Who, base: i32) -> Self {
        Self {
            of_other: Some(Quantity::HitTaken),
            ..Self::new(Quantity::HitDealt, source.doer, source.occasion(base, to))
        }
    }

    #[inline(always)]
    pub fn block(source: &Source, to: Who, base: i32) -> Self {
        Self::new(Quantity::BlockGained, to, source.occasion(base, source.doer))
    }

    /// Each quantity, with whose modifiers count for it.
    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = (Quantity, Who)> {
        [(self.of, self.who)].into_iter().chain(self.of_other.zip(self.occasion.other))
    }

    /// What a modifier of `who`'s knows.
    pub fn source_for(&self, who: Who, cause: Cause, stacks: i32) -> Source {
        let other = if who == self.who { self.occasion.other } else { Some(self.who) };
        Source { stacks, event: Occasion { other, ..self.occasion }, ..Source::new(who, cause) }
    }
}

/// Every addition, then every percentage, rounded down once; then what sets it, and then its bounds.
struct Sum {
    total: i64,
    numerator: i64,
    denominator: i64,
    set: Option<i32>,
    least: i32,
    most: i32,
}

impl Sum {
    #[inline]
    fn of(base: i32) -> Self {
        Self {
            total: base.into(),
            numerator: 1,
            denominator: 1,
            set: None,
            least: -NUMBER_LIMIT,
            most: NUMBER_LIMIT,
        }
    }

    #[inline]
    fn take(&mut self, Term { how, amount, .. }: Term) {
        match how {
            How::Add => self.total += i64::from(amount),
            // Past four percentages, more digits would only overflow.
            How::Percent if self.denominator >= 100_000_000 => {
                self.numerator = self.numerator.saturating_mul(amount.max(0).into()) / 100
            }
            How::Percent => {
                (self.numerator, self.denominator) =
                    (self.numerator.saturating_mul(amount.max(0).into()), self.denominator * 100)
            }
            How::Set => self.set = Some(amount),
            How::AtLeast => self.least = self.least.max(amount),
            How::AtMost => self.most = self.most.min(amount),
        }
    }

    #[inline]
    fn result(&self) -> i32 {
        let scaled = if self.denominator == 1 {
            self.total
        } else {
            self.total.saturating_mul(self.numerator) / self.denominator
        };
        self.set.map_or(scaled, i64::from).max(self.least.into()).min(self.most.into()) as i32
    }
}

#[inline(always)]
fn scaled(base: i32, a: Scale, b: Scale) -> Option<i32> {
    const ONE: u64 = Scale::ONE as u64;
    let mut total = (i64::from(base) + i64::from(a.add) + i64::from(b.add)).max(0) as u64;
    if (a.factor, b.factor) != (Scale::ONE, Scale::ONE) {
        total = total * u64::try_from(a.factor).ok()? * u64::try_from(b.factor).ok()? / (ONE * ONE);
    }
    Some(total.min(NUMBER_LIMIT as u64) as i32)
}

impl Fight {
    /// The rows that act for `who` beside its statuses: its own, or the player's relics.
    pub(super) fn own_behaviours<'c>(
        &self,
        content: &'c Content,
        who: Who,
    ) -> impl Iterator<Item = (Cause, &'c Behaviour)> {
        let (def, relics) =
            if who == Who::PLAYER { (None, &self.relics[..]) } else { (Some(self[who].def), &[][..]) };
        let own = def.map(|def| (Cause::Enemy(def), &content[def].behaviour));
        own.into_iter().chain(relics.iter().map(|relic| (Cause::Relic(*relic), &content[*relic].behaviour)))
    }

    #[inline(always)]
    pub(super) fn is_modified(&self, query: &Query) -> bool {
        let cares = |of, who: Who| self[who].interests.meets(Interests::modifier(of));
        cares(query.of, query.who)
            || query.of_other.zip(query.occasion.other).is_some_and(|(of, who)| cares(of, who))
    }

    #[inline]
    pub(super) fn each_modifier<'c>(
        &self,
        content: &'c Content,
        query: &Query,
        mut visit: impl FnMut(Applying<'c>),
    ) -> Result<(), Misfire> {
        for (of, who) in query.parts() {
            let interest = Interests::modifier(of);
            if !self[who].interests.meets(interest) {
                continue;
            }
            let mut look_into = |behaviour: &'c Behaviour, cause, stacks| {
                for modifier in behaviour.modifiers.iter().filter(|modifier| modifier.of == of) {
                    let amount = match (modifier.when, modifier.amount) {
                        (None, Amount::Fixed(amount)) => Some(amount),
                        (None, Amount::Stacks) => Some(stacks),
                        _ => self.weigh(content, modifier, &query.source_for(who, cause, stacks))?,
                    };
                    amount.into_iter().for_each(|amount| {
                        visit(Applying {
                            modifier,
                            who,
                            stacks,
                            term: Term { cause, how: modifier.how, amount },
                        })
                    });
                }
                Ok(())
            };
            for held in self.statuses(who) {
                look_into(&content[held.status].behaviour, Cause::Status(held.status), held.stacks)?;
            }
            if self.own_interests(content, who).meets(interest) {
                self.own_behaviours(content, who)
                    .try_for_each(|(cause, behaviour)| look_into(behaviour, cause, 0))?;
            }
        }
        Ok(())
    }

    /// Its amount, if its condition holds.
    #[inline(never)]
    fn weigh(&self, content: &Content, modifier: &Modifier, source: &Source) -> Result<Option<i32>, Misfire> {
        let mut reader =
            Reader { costing: modifier.of == Quantity::CardCost, ..Reader::new(content, self, source) };
        reader.holds(modifier.when)?.then(|| reader.amount(modifier.amount)).transpose()
    }

    /// Sums up `who`'s statuses and own rows anew, after one has come or gone.
    pub(super) fn take_stock(&mut self, content: &Content, who: Who) {
        let (mut interests, mut scales) = (self.own_interests(content, who), [Scale::default(); 3]);
        if interests.meets(Interests::SCALING) {
            self.own_behaviours(content, who).for_each(|(_, behaviour)| behaviour.scale(&mut scales, 0, 0));
        }
        for held in self.statuses(who) {
            interests = interests | content[held.status].behaviour.interests;
            content[held.status].behaviour.scale(&mut scales, 0, held.stacks);
        }
        (self[who].interests, self[who].scales) = (interests, scales);
    }

    /// What a hit or block comes to, if the modifiers of it are all summed up. Otherwise it takes a [`Query`].
    #[inline(always)]
    pub(super) fn scaled_hit(&self, from: Who, to: Who, base: i32) -> Option<i32> {
        scaled(base, self[from].scales[0], self[to].scales[1])
    }

    #[inline(always)]
    pub(super) fn scaled_block(&self, who: Who, base: i32) -> Option<i32> {
        scaled(base, self[who].scales[2], Scale::default())
    }

    /// It may be below zero.
    #[inline]
    pub(super) fn modified(&self, content: &Content, query: &Query) -> Result<i32, Misfire> {
        if self.is_modified(query) { self.sum(content, query, |_| true) } else { Ok(query.occasion.amount) }
    }

    fn sum(
        &self,
        content: &Content,
        query: &Query,
        counts: impl Fn(&Applying) -> bool,
    ) -> Result<i32, Misfire> {
        let mut sum = Sum::of(query.occasion.amount);
        self.each_modifier(content, query, |applying| {
            if counts(&applying) {
                sum.take(applying.term);
            }
        })?;
        Ok(sum.result())
    }

    pub(super) fn working(&self, content: &Content, query: &Query) -> Working {
        let mut working = Working { base: query.occasion.amount, terms: Vec::new() };
        // A misfire is reported where the number is worked out.
        self.each_modifier(content, query, |applying| working.terms.push(applying.term)).ok();
        working
    }

    /// An enemy's hit on the player, without the player's statuses that end with this turn.
    #[inline(always)]
    pub(super) fn coming_hit_size(&self, content: &Content, from: Who, base: i32) -> i32 {
        let is_exposed = self.player().interests.meets(Interests::modifier(Quantity::HitTaken));
        self.scaled_hit(from, Who::PLAYER, base)
            .filter(|_| !is_exposed)
            .unwrap_or_else(|| self.hit_after_decay(content, from, base))
    }

    #[inline(never)]
    fn hit_after_decay(&self, content: &Content, from: Who, base: i32) -> i32 {
        let ends = |applying: &Applying| {
            let Cause::Status(status) = applying.term.cause else { return false };
            let decay =
                content[status].decay.filter(|decay| decay.on == Moment::TurnEnd && decay.when.is_none());
            applying.who == Who::PLAYER
                && decay.is_some_and(|decay| decay.by.fixed().is_none_or(|by| by >= applying.stacks))
        };
        let query = Query::hit(&Source::new(from, Cause::Enemy(self[from].def)), Who::PLAYER, base);
        self.sum(content, &query, |applying| !ends(applying)).unwrap_or(base).max(0)
    }

    #[inline(always)]
    pub fn cost_of(&self, content: &Content, card: Card) -> Result<i32, Misfire> {
        match content[card.def].cost {
            Amount::Fixed(cost) if !self.player().interests.meets(Interests::PRICING) => Ok(cost),
            _ => self.intricate_cost(content, card),
        }
    }

    #[inline(never)]
    fn intricate_cost(&self, content: &Content, card: Card) -> Result<i32, Misfire> {
        Ok(self.payable(content, card, self.modified(content, &self.cost_query(content, card)?)?))
    }

    /// Nothing makes a card that costs X too dear.
    pub(super) fn payable(&self, content: &Content, card: Card, cost: i32) -> i32 {
        if content[card.def].spends_all { cost.min(self.counters.energy) } else { cost }.max(0)
    }

    pub(super) fn cost_query(&self, content: &Content, card: Card) -> Result<Query, Misfire> {
        // In a cost, X is all the energy that there is.
        let source = Source::of_card(card, None, self.counters.energy);
        let printed =
            || Reader { costing: true, ..Reader::new(content, self, &source) }.amount(content[card.def].cost);
        let amount = self.mark(Bearer::Card(card.uid), Marking::Cost).map_or_else(printed, Ok)?;
        Ok(Query::new(
            Quantity::CardCost,
            Who::PLAYER,
            Occasion { amount, card: Some(card), cause: source.cause, ..Occasion::default() },
        ))
    }
}

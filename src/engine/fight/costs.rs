//! Resources: what there is of each, and gaining and paying them.

use super::Fight;
use super::modifiers::Query;
use super::rare::FormulaFault;
use super::resolver::{Flow, Resolver};
use super::source::{EventInfo, Source};
use super::subjects::Reader;
use crate::engine::Cause;
use crate::engine::content::{Content, Cost, HookEvent, KeptAs, Quantity, ResourceId};
use crate::engine::event::Event;
use crate::engine::pieces::{FighterId, StateKind, StateOwner, TimedState, bounded, gain};
use crate::engine::say;

const PLAYER: FighterId = FighterId::PLAYER;

/// A cost, worked out.
pub type Bill = smallvec::SmallVec<[(ResourceId, i32); 2]>;

impl Fight {
    pub fn resource(&self, content: &Content, resource: ResourceId) -> i32 {
        let def = &content[resource];
        match def.kept_as {
            KeptAs::Energy => self.counters.energy,
            KeptAs::Gold => self.counters.gold,
            KeptAs::Hp => self.player().hp,
            KeptAs::MaxHp => self.player().max_hp,
            KeptAs::Counter => self
                .state(StateOwner::Fighter(PLAYER), StateKind::Counter(def.key))
                .unwrap_or(def.start),
        }
    }

    /// How much there is of each of the designer's own.
    pub fn own_resources(&self, content: &Content) -> impl Iterator<Item = (ResourceId, i32)> {
        let all = (0..content.resources.len() as u32).map(ResourceId);
        let own = all.filter(|resource| content[*resource].kept_as == KeptAs::Counter);
        own.map(|resource| (resource, self.resource(content, resource)))
    }

    /// Costs in the same resource are added up.
    pub(super) fn bill(
        &self,
        content: &Content,
        costs: &[Cost],
        source: &Source,
    ) -> Result<Bill, FormulaFault> {
        let mut bill = Bill::new();
        for cost in costs {
            let amount = Reader::new(content, self, source)
                .amount(cost.amount)?
                .max(0);
            match bill
                .iter_mut()
                .find(|(resource, _)| *resource == cost.resource)
            {
                Some((_, total)) => *total = bounded(*total, amount),
                None => bill.push((cost.resource, amount)),
            }
        }
        Ok(bill)
    }

    /// The first part of `bill` that cannot be paid. Nobody can pay with their last HP.
    pub(super) fn shortfall(&self, content: &Content, bill: &Bill) -> Option<(ResourceId, i32)> {
        bill.iter().copied().find(|(resource, amount)| {
            let is_life = matches!(content[*resource].kept_as, KeptAs::Hp | KeptAs::MaxHp);
            *amount > self.resource(content, *resource) - i32::from(is_life)
        })
    }
}

impl Resolver<'_> {
    pub(super) fn pay(&mut self, costs: &[Cost], source: &Source) -> Flow {
        let bill = self.fight.bill(self.content, costs, source);
        for (resource, amount) in self.or_stall(bill)? {
            if amount > 0 {
                self.gain_resource(resource, -amount, source)?;
            }
        }
        Ok(())
    }

    /// Returns by how much it really changed.
    pub(super) fn gain_resource(
        &mut self,
        resource: ResourceId,
        amount: i32,
        source: &Source,
    ) -> Flow<i32> {
        let def = &self.content[resource];
        match def.kept_as {
            KeptAs::Energy => Ok(self.gain_energy(amount)),
            KeptAs::Gold => self.gain_gold(amount, source),
            KeptAs::Hp if amount < 0 => Ok(-self.lose_hp(source, PLAYER, -amount)?),
            KeptAs::Hp => self.heal(source, PLAYER, amount),
            KeptAs::MaxHp => Ok(self.gain_max_hp(PLAYER, amount)),
            KeptAs::Counter => {
                let before = self.fight.resource(self.content, resource);
                let value = bounded(before, amount).clamp(0, def.most);
                self.fight.set_state(TimedState {
                    owner: StateOwner::Fighter(PLAYER),
                    kind: StateKind::Counter(def.key),
                    value,
                    lasts: self.fight.lasting(def.lasts),
                });
                let amount = value - before;
                self.emit(|| Event::Resource { resource, amount });
                Ok(amount)
            }
        }
    }

    pub(super) fn gain_energy(&mut self, amount: i32) -> i32 {
        let amount = gain(&mut self.fight.counters.energy, amount);
        self.emit(|| Event::Energy { amount });
        amount
    }

    pub(super) fn gain_gold(&mut self, mut amount: i32, source: &Source) -> Flow<i32> {
        if amount > 0 {
            amount = self
                .modify(Query::new(
                    Quantity::GoldGained,
                    PLAYER,
                    source.event_info(amount, PLAYER),
                ))?
                .max(0);
        }
        let amount = gain(&mut self.fight.counters.gold, amount);
        self.emit(|| Event::Gold { amount });
        if amount > 0 {
            self.announce(HookEvent::GoldGained, || EventInfo {
                amount,
                cause: source.cause,
                ..EventInfo::NONE
            })?;
        }
        Ok(amount)
    }

    #[inline(never)]
    pub(super) fn refill_resources(&mut self) -> Flow {
        let source = Source::new(PLAYER, Cause::Rules);
        for (resource, def) in (0..).map(ResourceId).zip(&self.content.resources) {
            if def.refill != 0 {
                self.gain_resource(resource, def.refill, &source)?;
            }
        }
        Ok(())
    }
}

impl Content {
    /// `50 gold and 5 HP`
    pub fn bill_in_words(&self, bill: &Bill) -> String {
        let parts = bill
            .iter()
            .map(|(resource, amount)| format!("{amount} {}", self.resource_noun(*resource)));
        parts
            .reduce(|all, next| say!(self, "{1} and {2}", all, next))
            .unwrap_or_default()
    }
}

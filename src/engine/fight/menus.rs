//! Which options of a page are open, and what taking one does.

use super::Fight;
use super::choice::{Candidate, Choice, Listed};
use super::costs::Bill;
use super::modifiers::Query;
use super::resolver::{Flow, Focus, Resolver};
use super::source::{EventInfo, Source};
use super::subjects::Reader;
use crate::engine::content::{
    Cause, Content, Effect, EncounterId, MenuId, Name, OptionId, PageDef, Quantity,
};
use crate::engine::event::Event;
use crate::engine::pieces::{CHOICE_LIMIT, Cap, FighterId};

/// An option that the player is shown.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenOption {
    pub option: OptionId,
    pub bill: Bill,
    pub is_affordable: bool,
}

/// Where an option has led.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Onward {
    pub outcome: Option<usize>,
    pub fight: Option<EncounterId>,
    pub next: Option<Name>,
}

fn allowance(content: &Content, option: OptionId) -> Query {
    let def = &content[option];
    let info = EventInfo {
        amount: 1,
        name: def.key,
        cause: def.cause,
        ..EventInfo::NONE
    };
    Query::new(Quantity::OptionAllowed, FighterId::PLAYER, info)
}

impl Fight {
    /// The page's own options, and on a menu's first page those that relics add. One with a faulty
    /// formula is open, since taking it is how the fault is reported.
    pub fn open_options(&self, content: &Content, menu: MenuId, page: &PageDef) -> Vec<OpenOption> {
        let def = &content[menu];
        let is_added_to = !def.is_event && def.pages[0].key == page.key;
        let of_relics = self
            .relics
            .iter()
            .flat_map(|relic| &content[*relic].options);
        let added = of_relics
            .filter(|(key, _)| is_added_to && *key == def.key)
            .map(|(_, option)| option);
        let options = page.options.iter().chain(added);
        options
            .filter_map(|option| self.open_option(content, *option))
            .collect()
    }

    fn open_option(&self, content: &Content, option: OptionId) -> Option<OpenOption> {
        let def = &content[option];
        let source = Source::new(FighterId::PLAYER, def.cause);
        let holds = Reader::new(content, self, &source)
            .holds(def.when)
            .unwrap_or(true);
        if !holds
            || self
                .modified(content, &allowance(content, option))
                .unwrap_or(1)
                <= 0
        {
            return None;
        }
        let bill = self.option_bill(content, option);
        Some(OpenOption {
            option,
            is_affordable: self.shortfall(content, &bill).is_none(),
            bill,
        })
    }

    pub fn option_bill(&self, content: &Content, option: OptionId) -> Bill {
        let def = &content[option];
        self.bill(
            content,
            &def.costs,
            &Source::new(FighterId::PLAYER, def.cause),
        )
        .unwrap_or_default()
    }
}

impl Resolver<'_> {
    /// `source` is whatever opened the menu, so that a card's options are aimed where the card is.
    pub(super) fn take_option(&mut self, option: OptionId, source: &Source) -> Flow<Onward> {
        let def = &self.content[option];
        let own = Source::new(FighterId::PLAYER, def.cause);
        self.holds(def.when, &own, Focus::Nothing)?;
        self.modify(allowance(self.content, option))?;
        let mut weights = Vec::new();
        for outcome in &def.outcomes {
            let is_possible = self.holds(outcome.when, &own, Focus::Nothing)?;
            weights.push(if is_possible {
                self.amount(outcome.weight, &own, Focus::Nothing)?.max(0) as u32
            } else {
                0
            });
        }
        let outcome = self
            .fight
            .counters
            .card_luck
            .weighted(weights.into_iter().enumerate());
        self.emit(|| Event::OptionTaken { option, outcome });
        self.pay(&def.costs, &own)?;
        let mut source = if matches!(def.cause, Cause::Relic(_)) {
            own
        } else {
            *source
        };
        let mut onward = Onward {
            outcome,
            ..Onward::default()
        };
        for sequel in [
            Some(&def.sequel),
            outcome.map(|at| &def.outcomes[at].sequel),
        ]
        .into_iter()
        .flatten()
        {
            self.nested(|resolver| resolver.run_effects(&sequel.effects, &mut source))?;
            onward.fight = sequel.fight.or(onward.fight);
            onward.next = sequel.next.or(onward.next);
        }
        Ok(onward)
    }

    /// Goes through a menu page by page, asking at each.
    pub(super) fn open_menu(&mut self, effect: &Effect, source: &Source) -> Flow {
        let content = self.content;
        let menu = effect.arguments.menu;
        let mut next = content[menu].pages.first();
        for _ in 0..CHOICE_LIMIT {
            let Some(page) = next else { return Ok(()) };
            self.nested(|resolver| resolver.run_effects(&page.effects, &mut { *source }))?;
            let open = self.fight.open_options(content, menu, page);
            let affordable = open.iter().filter(|open| open.is_affordable).zip(0..);
            let candidates =
                affordable.map(|(open, at)| Candidate::Listed(Listed::Option(open.option), at));
            let choice = Choice {
                page: Some((menu, page.key)),
                ..Choice::of_one(candidates.collect(), effect, source)
            };
            let [Candidate::Listed(Listed::Option(option), _)] = self.ask(choice)?[..] else {
                return Ok(());
            };
            next = self
                .take_option(option, source)?
                .next
                .and_then(|key| content[menu].page(key));
        }
        Err(Cap::Choices.into())
    }
}

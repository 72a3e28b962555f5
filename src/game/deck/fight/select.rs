//! Effects on cards: finding them, asking the player among them, and what is then done to each.

use smallvec::SmallVec;

use super::ending::CHOICE_LIMIT;
use super::resolver::{Flow, Halt, Resolver};
use super::source::Source;
use super::{Bearer, Cap, Card, Mark, Marking, Mode, Who};
use crate::game::Sink;
use crate::game::deck::content::{Amount, CardOp, Cause, Interests, Selector, SelectorId};
use crate::game::deck::event::Event;
use crate::game::deck::vocabulary::{Aim, Lasts, Moment, Pick, Pile, Place};

pub(super) type Cards = SmallVec<[Card; 16]>;

/// A question to the player: which one of these cards? Several are chosen one after the other.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub cards: Vec<Card>,
    pub from: Place,
    /// What will be done to it, and by what.
    pub op: CardOp,
    pub cause: Cause,
    /// How many are still to be chosen, this one included.
    pub left: u32,
    /// Whether the player may stop here.
    pub optional: bool,
}

impl<S: Sink<Event>> Resolver<'_, S> {
    /// Returns how many cards it concerned.
    #[inline(never)]
    pub(super) fn do_to_cards(
        &mut self,
        selector: SelectorId,
        op: CardOp,
        amount: Amount,
        source: &Source,
    ) -> Flow<i32> {
        let changes_the_deck = matches!(
            op,
            CardOp::Move(Pile::Gone) | CardOp::Copy { .. } | CardOp::Upgrade(_) | CardOp::SetCost(_)
        );
        if self.fight.counters.between_fights && !changes_the_deck {
            return Ok(0);
        }
        let selected = self.select(&self.content[selector], op, source)?;
        let mut concerned = Cards::new();
        let is_new = self.content[selector].place == Place::Pool;
        for mut card in selected {
            self.spend_work(1 + self.fight.counters.cards / 64)?;
            let amount = self.amount(amount, source, None, Some(card))?;
            match op {
                CardOp::Copy { pile, upgraded } => {
                    let def = self.content[card.def].upgrade.filter(|_| upgraded).unwrap_or(card.def);
                    for _ in 0..amount {
                        concerned.push(self.fight.mint(def));
                        self.add_card(concerned[concerned.len() - 1], pile)?;
                    }
                    continue;
                }
                CardOp::Move(pile) if is_new && pile != Pile::Gone => {
                    card = self.fight.mint(card.def);
                    self.add_card(card, pile)?;
                }
                CardOp::Move(pile) => self.move_card(card.uid, pile, source.cause)?,
                CardOp::Upgrade(lasts) => card = self.upgrade(card.uid, lasts).unwrap_or(card),
                CardOp::SetCost(lasts) => self.set_cost(card, amount.max(0), lasts),
                CardOp::Retain => self.fight.set_mark(Mark {
                    on: Bearer::Card(card.uid),
                    what: Marking::Retained,
                    value: 1,
                    lasts: Lasts::Turn,
                }),
                CardOp::Play => {
                    if is_new {
                        card = self.fight.mint(card.def);
                        self.add_card(card, Pile::Top)?;
                    }
                    self.nested(|resolver| resolver.play_for_free(card, source))?;
                }
                CardOp::Repeat => self.nested(|resolver| resolver.repeat(card, source))?,
            }
            concerned.push(card);
        }
        self.remember(|_| concerned.to_vec());
        Ok(concerned.len() as i32)
    }

    fn select(&mut self, selector: &Selector, op: CardOp, source: &Source) -> Flow<Cards> {
        let count = self.amount(selector.count, source, None, None)?.max(0) as usize;
        let is_hidden = matches!(selector.place, Place::Draw | Place::Deck);
        if is_hidden && selector.pick == Pick::Top {
            if self.fight.counters.mode == Mode::Blind {
                return Ok(Cards::new());
            }
            if self.fight.draw.is_empty() {
                self.reshuffle()?;
            }
        }
        let content = self.content;
        let fits = |card: &Card| {
            selector.filter.admits(&content[card.def])
                && !(matches!(op, CardOp::Upgrade(_)) && content[card.def].upgrade.is_none())
        };
        let place = if is_hidden && selector.pick == Pick::Top { Place::Draw } else { selector.place };
        let mut fitting: Cards = self.fight.cards_in(content, place, source).filter(fits).collect();
        self.spend_work((self.fight.counters.cards + content.pool.len() as u32) / 64)?;
        if is_hidden && selector.pick != Pick::Top {
            // The order of the draw pile is not to show in what happens, nor in what the player is offered.
            fitting.sort_unstable_by_key(|card| card.uid);
        }
        let mut cards = Cards::new();
        for card in fitting {
            cards.extend(self.holds(selector.when, source, None, Some(card))?.then_some(card));
        }
        if selector.among > 0 {
            self.keep_at_random(&mut cards, selector.among);
        }
        match selector.pick {
            Pick::All => {}
            Pick::Random => self.keep_at_random(&mut cards, count),
            Pick::Choose if cards.len() <= count => {}
            Pick::Choose | Pick::UpTo if self.fight.counters.mode == Mode::Real => {
                let left = count.min(cards.len()) as u32;
                return self.ask(Choice {
                    cards: cards.to_vec(),
                    from: selector.place,
                    op,
                    cause: source.cause,
                    left,
                    optional: selector.pick == Pick::UpTo,
                });
            }
            Pick::Top | Pick::Choose | Pick::UpTo => cards.truncate(count),
        }
        Ok(cards)
    }

    /// In a stacked fight, the first.
    fn keep_at_random(&mut self, cards: &mut Cards, count: usize) {
        for at in (0..count.min(cards.len())).filter(|_| !self.fight.counters.stacked) {
            let other = at + self.fight.counters.card_luck.index(cards.len() - at);
            cards.swap(at, other);
        }
        cards.truncate(count);
    }

    fn ask(&mut self, mut choice: Choice) -> Flow<Cards> {
        let mut chosen = Cards::new();
        while choice.left > 0 {
            self.choices += 1;
            if self.choices > CHOICE_LIMIT {
                return Err(Cap::Choices.into());
            }
            let Some(answer) = self.events.answer() else {
                self.fight.extra_mut().choice = Some(Box::new(choice));
                return Err(Halt::Asks);
            };
            let Some(at) = choice.cards.iter().position(|card| Some(card.uid) == answer) else { break };
            chosen.push(choice.cards.remove(at));
            choice.left -= 1;
        }
        Ok(chosen)
    }

    fn move_card(&mut self, uid: u32, pile: Pile, cause: Cause) -> Flow {
        let is_there = pile == Pile::Exhaust && self.fight.exhausted.iter().any(|card| card.uid == uid);
        let Some((card, was_unplayed)) = (!is_there).then(|| self.fight.take(uid)).flatten() else {
            return Ok(());
        };
        if pile == Pile::Exhaust {
            return self.exhaust(card, cause);
        }
        let (landed, between_fights) = (self.put(card, pile), self.fight.counters.between_fights);
        self.events.emit(|| {
            if between_fights { Event::Removed { card } } else { Event::MoveCard { card, pile: landed } }
        });
        if pile == Pile::Discard && was_unplayed {
            self.announce_card(Moment::CardDiscarded, card, cause)
        } else {
            Ok(())
        }
    }

    fn upgrade(&mut self, uid: u32, lasts: Lasts) -> Option<Card> {
        let card = self.fight.find_mut(uid)?;
        let def = self.content[card.def].upgrade?;
        card.def = def;
        self.events.emit(|| Event::Upgraded { card: Card { uid, def } });
        if lasts != Lasts::Fight && !self.fight.counters.between_fights {
            self.fight.set_mark(Mark { on: Bearer::Card(uid), what: Marking::Upgraded, value: 1, lasts });
        }
        Some(Card { uid, def })
    }

    fn set_cost(&mut self, card: Card, cost: i32, lasts: Lasts) {
        let lasts = if self.fight.counters.between_fights { Lasts::Run } else { lasts };
        self.fight.set_mark(Mark { on: Bearer::Card(card.uid), what: Marking::Cost, value: cost, lasts });
        self.fight.take_interest(Interests::PRICING);
        self.events.emit(|| Event::Cost { card, cost });
    }

    /// The enemy that `source` concerns, or else one at random.
    fn aim_for(&mut self, card: Card, source: &Source) -> Option<Who> {
        let concerned = source.aim.or(source.event.other).filter(|who| *who != Who::PLAYER);
        (self.content[card.def].aim == Aim::Enemy)
            .then(|| concerned.or_else(|| self.fight.random_enemy(Who::PLAYER)))
            .flatten()
    }

    fn play_for_free(&mut self, card: Card, source: &Source) -> Flow {
        if self.content[card.def].unplayable {
            return self.move_card(card.uid, Pile::Discard, source.cause);
        }
        let Some((card, _)) = self.fight.take(card.uid) else { return Ok(()) };
        // A repeat dies with its target, but a card that is played goes for the living.
        let aim = self.aim_for(card, source).and_then(|who| {
            if self.fight[who].is_alive() { Some(who) } else { self.fight.random_enemy(Who::PLAYER) }
        });
        self.resolve_card(card, aim, 0)
    }

    /// Its effects alone, which is no play of it.
    fn repeat(&mut self, card: Card, source: &Source) -> Flow {
        let aim = self.aim_for(card, source);
        let spent = if source.event.card == Some(card) { source.event.amount } else { 0 };
        self.events.emit(|| Event::Repeat { card });
        self.effects(&self.content[card.def].effects, &mut Source::of_card(card, aim, spent))
    }
}

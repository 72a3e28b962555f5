//! Drawing, shuffling and adding cards.

use super::{CARD_LIMIT, Cap, Card, Ending, Flow, Mode, Resolver};
use crate::game::Sink;
use crate::game::deck::content::CardId;
use crate::game::deck::event::Event;
use crate::game::deck::vocabulary::Pile;

impl<S: Sink<Event>> Resolver<'_, S> {
    fn room_in_hand(&self) -> usize {
        self.content
            .rules
            .hand_limit
            .saturating_sub(self.fight.hand.len() + self.fight.counters.unseen as usize)
    }

    pub(super) fn draw(&mut self, count: i32) {
        let count = self.room_in_hand().min(count.max(0) as usize);
        if self.fight.counters.mode == Mode::Blind {
            let left = (self.fight.draw.len() + self.fight.discard.len())
                .saturating_sub(self.fight.counters.unseen as usize);
            self.fight.counters.unseen += count.min(left) as u32;
            return;
        }
        for _ in 0..count {
            if self.fight.draw.is_empty() && !self.fight.discard.is_empty() {
                self.fight.draw.extend_from_slice(&self.fight.discard);
                self.fight.discard.clear();
                self.shuffle_draw_pile();
                self.events.emit(|| Event::Shuffle);
            }
            let Some(card) = self.fight.draw.pop() else { return };
            self.fight.hand.push(card);
            self.events.emit(|| Event::Draw { card });
        }
    }

    pub(super) fn shuffle_draw_pile(&mut self) {
        if self.fight.counters.stacked {
            // The top is the end, and the first card in is to be the first out.
            self.fight.draw.reverse();
        } else {
            self.fight.counters.card_luck.shuffle(&mut self.fight.draw);
        }
    }

    pub(super) fn mint(&mut self, def: CardId) -> Card {
        self.fight.counters.next_uid += 1;
        Card { uid: self.fight.counters.next_uid - 1, def }
    }

    pub(super) fn add_cards(&mut self, def: CardId, pile: Pile, copies: i32) -> Flow {
        for _ in 0..copies {
            if self.fight.counters.cards as usize >= CARD_LIMIT {
                return Err(Ending::Stall(Cap::Cards));
            }
            self.fight.counters.cards += 1;
            let card = self.mint(def);
            let pile = if pile == Pile::Hand && self.room_in_hand() == 0 { Pile::Discard } else { pile };
            match pile {
                Pile::Hand => self.fight.hand.push(card),
                Pile::Discard => self.fight.discard.push(card),
                Pile::Draw if self.fight.counters.stacked => self.fight.draw.push(card),
                Pile::Draw => {
                    let at = self.fight.counters.card_luck.index(self.fight.draw.len() + 1);
                    self.fight.draw.insert(at, card);
                }
            }
            self.events.emit(|| Event::AddCard { card, pile });
        }
        Ok(())
    }
}

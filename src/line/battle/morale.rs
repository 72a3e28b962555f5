//! Whether a side fights on after its losses.

use super::Battle;
use crate::engine::Sink;
use crate::game::Side;
use crate::line::action::{Ending, Event};
use crate::line::content::Content;
use crate::line::dice::{Dice, Occasion};

const FEARLESS: i32 = 12;

/// Which of its two occasions for a test a side has been through. Neither comes twice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoraleTests {
    first_death: bool,
    half_down: bool,
}

impl Battle {
    /// Ends the battle if `side` is slain or flees. An action that brings both occasions calls for
    /// one test.
    pub(super) fn face_losses(
        &mut self,
        content: &Content,
        side: Side,
        events: &mut impl Sink<Event>,
    ) {
        let mut members = 0;
        let mut alive = 0;
        let mut able = 0;
        let mut score = 0;
        for card in self.cards.iter().filter(|card| card.side == side) {
            members += u32::from(content[card.unit].count);
            alive += u32::from(card.alive);
            able += u32::from(card.able());
            if card.able() > 0 {
                score = score.max(content[card.unit].morale);
            }
        }
        if alive == 0 {
            return self.end(Ending::Slain(side), events);
        }
        // The helpless cannot run away.
        if able == 0 {
            return;
        }
        let before = self.morale_tests[side];
        let now = MoraleTests {
            first_death: alive < members,
            half_down: before.half_down || 2 * able <= members,
        };
        self.morale_tests[side] = now;
        if now == before || score >= FEARLESS {
            return;
        }
        let is_second_test = before != MoraleTests::default();
        self.cup.shake_for(
            Occasion::Morale,
            2 * u32::from(is_second_test) + side as u32,
        );
        let roll = self.cup.roll(Dice::of(2, 6));
        events.emit(|| Event::Morale { side, roll, score });
        if roll > score {
            self.end(Ending::Fled(side), events);
        }
    }
}

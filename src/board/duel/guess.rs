//! Making up what a player cannot see, so that a bot can play a game on in its head.

use super::{Duel, PieceId};
use crate::board::content::{CardId, Content, Holding};
use crate::board::vocabulary::TriggerEvent;
use crate::engine::{Rng, Seed};
use crate::game::Side;

/// More cards than this would not be played while a bot looks ahead.
const LARGEST_GUESSED_HAND: u32 = 100;

impl Duel {
    /// A duel that `viewer` could be in, for all that it can see. The other side's boxes and hand
    /// are drawn from the list of its deck, less its pieces in the open, and formulas roll anew.
    pub fn guessed_by(&self, content: &Content, viewer: Side, seed: Seed) -> Self {
        let other = viewer.other();
        let mut guess = self.seen_by(content, viewer);
        let mut luck = seed.stream(0, 0);
        let mut unseen = content[self.players[other].deck].cards.clone();
        for (_, piece) in self.pieces_of(other).filter(|(_, piece)| !piece.boxed) {
            take_out(&mut unseen, piece.card);
        }
        for (id, _) in self.pieces_of(other).filter(|(_, piece)| piece.boxed) {
            let [least, most] = self.leaked(content, id);
            let fits = |card: CardId| {
                content[card].kind.is_piece()
                    && (least..=most).contains(&content[card].stats.attack)
            };
            if let Some(card) = draw(&mut unseen, &mut luck, fits) {
                guess.fill_box(content, id, card);
            }
        }
        guess.players[other].hand.truncate(0);
        let cards_in_hand = self.players[other].cards_in_hand();
        for _ in 0..cards_in_hand.min(LARGEST_GUESSED_HAND) {
            if let Some(card) = draw(&mut unseen, &mut luck, |_| true) {
                guess.players[other].add(card);
            }
        }
        guess.luck = luck;
        guess
    }

    /// A box is taken to be a trap, whose lid opens when it is attacked.
    fn fill_box(&mut self, content: &Content, id: PieceId, card: CardId) {
        self[id].card = card;
        self.sum_stats(content, id);
        self.wire_up(content, id, card, 0);
        self.wire_a_lid(id);
        if let Some(lid) = self.wires.last_mut() {
            lid.on = TriggerEvent::Attacked;
        }
    }
}

fn draw(cards: &mut [Holding], luck: &mut Rng, fits: impl Fn(CardId) -> bool) -> Option<CardId> {
    let fitting = cards.iter().filter(|holding| fits(holding.card));
    let card = luck.weighted(fitting.map(|holding| (holding.card, holding.count)))?;
    take_out(cards, card);
    Some(card)
}

fn take_out(cards: &mut [Holding], card: CardId) {
    if let Some(holding) = cards.iter_mut().find(|holding| holding.card == card) {
        holding.count = holding.count.saturating_sub(1);
    }
}

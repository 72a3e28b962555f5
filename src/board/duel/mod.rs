//! One duel in progress.

mod battle;
mod effects;
mod facts;
mod guess;
mod legality;
mod options;
mod pieces;
mod secrets;
mod triggers;
mod turn;

pub use options::each_of;
pub use pieces::{Attachment, Piece, PieceId};
pub use triggers::TriggerLink;

use super::action::{Ending, Event, Phase};
use super::content::{CardId, Content, DeckId, GodId, Holding, Resources};
use super::squares::{Square, Squares};
use crate::engine::{GameResult, InlineVec, Outcome, Rng, Seed, Sink};
use crate::game::Side;

#[derive(Clone, Debug, PartialEq)]
pub struct Duel {
    pub seed: Seed,
    /// Both sides' turns together, from 0.
    pub ply: u32,
    pub phase: Phase,
    pub ending: Option<Ending>,
    pub players: [Player; 2],
    /// They are kept in the order of the battle.
    pub attacks: InlineVec<Pair, 8>,
    /// Each blocker with its attacker, in the order that they are met.
    pub blocks: InlineVec<Pair, 8>,
    pub attachments: InlineVec<Attachment, 8>,
    /// Every trigger on the board.
    pub wires: InlineVec<TriggerLink, 24>,
    /// The global leak factor, in percent.
    pub leak: i32,
    /// The seats are the first two.
    pieces: InlineVec<Piece, 28>,
    occupied: [Squares; 2],
    /// The half gods that have been destroyed.
    fallen: InlineVec<GodId, 2>,
    attachments_made: u32,
    actions_this_turn: u32,
    life_lost: u64,
    /// This gives the numbers for `roll` in formulas. The rules themselves have no chance in them.
    luck: Rng,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub deck: DeckId,
    pub life: i32,
    pub resources: Resources,
    pub hand: InlineVec<Holding, 20>,
}

/// A piece, and the one that it is set against.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pair {
    pub piece: PieceId,
    pub against: PieceId,
}

/// A duel while one action is carried out.
struct DuelResolver<'a, S> {
    duel: &'a mut Duel,
    content: &'a Content,
    events: &'a mut S,
    /// The effects and triggers so far, and how deep in each other they are.
    work: u32,
    depth: u32,
    /// Set by a mirror, for the attack or the spell that is under way.
    reflected: bool,
}

impl Duel {
    pub fn start(
        content: &Content,
        hands: [(DeckId, &[Holding]); 2],
        seed: Seed,
        events: &mut impl Sink<Event>,
    ) -> Self {
        let rules = &content.rules;
        let player = |(deck, cards): (DeckId, &[Holding])| Player {
            deck,
            life: rules.life,
            resources: rules.start,
            hand: cards.iter().copied().collect(),
        };
        let mut duel = Self {
            seed,
            ply: 0,
            phase: Phase::Harvest,
            ending: None,
            players: hands.map(player),
            attacks: InlineVec::default(),
            blocks: InlineVec::default(),
            attachments: InlineVec::default(),
            wires: InlineVec::default(),
            leak: rules.leak,
            pieces: InlineVec::default(),
            occupied: Default::default(),
            fallen: InlineVec::default(),
            attachments_made: 0,
            actions_this_turn: 0,
            life_lost: 0,
            luck: seed.stream(0, 0),
        };
        duel.players[Side::Second].resources.energy += rules.black_bonus;
        for side in Side::BOTH {
            duel.put(
                content,
                content.seat_card(),
                side,
                Square::seat(side),
                false,
            );
        }
        duel.engine(content, events).harvest();
        duel
    }

    fn engine<'a, S>(&'a mut self, content: &'a Content, events: &'a mut S) -> DuelResolver<'a, S> {
        DuelResolver {
            duel: self,
            content,
            events,
            work: 0,
            depth: 0,
            reflected: false,
        }
    }

    /// Whose turn it is.
    pub fn side(&self) -> Side {
        Side::BOTH[self.ply as usize % 2]
    }

    /// Each side's own, from 1.
    pub fn turn(&self) -> u32 {
        self.ply / 2 + 1
    }

    pub fn side_to_act(&self) -> Side {
        if self.phase == Phase::Defence {
            self.side().other()
        } else {
            self.side()
        }
    }

    pub fn result(&self) -> Option<GameResult> {
        let outcome = match self.ending? {
            Ending::Won(Side::First) => Outcome::Win,
            Ending::Won(Side::Second) => Outcome::Loss,
            Ending::Draw => Outcome::Draw,
            _ => Outcome::Stall,
        };
        Some(GameResult {
            outcome,
            hp_lost: self.life_lost,
            turns: self.turn(),
        })
    }
}

impl Player {
    pub fn holds(&self, card: CardId) -> bool {
        self.hand.iter().any(|holding| holding.card == card)
    }

    pub fn cards_in_hand(&self) -> u32 {
        self.hand.iter().map(|holding| holding.count).sum()
    }

    pub fn add(&mut self, card: CardId) {
        match self.hand.iter_mut().find(|holding| holding.card == card) {
            Some(holding) => holding.count += 1,
            None => self.hand.push(Holding { card, count: 1 }),
        }
    }

    fn give_up(&mut self, card: CardId) {
        for holding in self.hand.iter_mut().filter(|holding| holding.card == card) {
            holding.count -= 1;
        }
        self.hand.retain(|holding| holding.count > 0);
    }
}

impl<S: Sink<Event>> DuelResolver<'_, S> {
    fn emit(&mut self, event: impl FnOnce(&Duel, &Content) -> Event) {
        self.events.emit(|| event(self.duel, self.content));
    }

    fn is_over(&self) -> bool {
        self.duel.ending.is_some()
    }

    fn end(&mut self, ending: Ending) {
        if !self.is_over() {
            self.duel.ending = Some(ending);
            self.events.emit(|| Event::End(ending));
        }
    }

    /// Only once a spell, an attack or a harvest is whole, so that both can be at 0 together.
    fn look_at_life(&mut self) {
        match self.duel.players.each_ref().map(|player| player.life > 0) {
            [true, true] => {}
            [false, false] => self.end(Ending::Draw),
            [white, _] => self.end(Ending::Won(Side::BOTH[usize::from(!white)])),
        }
    }
}

//! The tables as the rules use them.

use smol_str::SmolStr;

use super::vocabulary::{Aim, CardType, Op, Rank, Reach, Subject, TriggerEvent, Watch};
use crate::engine::{Label, row_numbers};
use crate::language::{Condition, Expression, Formula, Term};

/// Beside `neutral`.
pub const ALIGNMENT_LIMIT: usize = 127;
pub const EVADER_LIMIT: usize = 64;
pub const TRIGGER_LIMIT: usize = 16;

pub struct Content {
    /// The rows, and then the stand-ins for a seat and for what is in a box.
    pub cards: Vec<Card>,
    /// `neutral` is the first.
    pub alignments: Vec<Alignment>,
    pub gods: Vec<God>,
    pub decks: Vec<Deck>,
    /// There is one name for each bit.
    pub evaders: Vec<SmolStr>,
    pub rules: Rules,
}

row_numbers! {
    Content:
    CardId(u32) => cards: Card;
    AlignmentId(u8) => alignments: Alignment;
    GodId(u32) => gods: God;
    DeckId(u32) => decks: Deck;
}

pub struct Card {
    pub label: Label,
    pub kind: CardType,
    pub cost: Resources,
    pub upkeep: Resources,
    pub stats: Stats,
    pub attack_delay: u32,
    /// These are the alignments that were written on the card.
    pub own_alignments: Vec<AlignmentId>,
    /// These include all that its own alignments inherit.
    pub alignments: Alignments,
    pub fails_against: Alignments,
    pub aim: Aim,
    pub effects: Vec<Effect>,
    pub triggers: Vec<Trigger>,
    /// 0 for good.
    pub duration: u32,
    pub god: Option<GodId>,
    pub level: u32,
    pub set: SmolStr,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Resources {
    pub energy: i32,
    pub mana: i32,
}

/// A piece's, or what a powerup adds to them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats {
    pub attack: i32,
    pub defence: i32,
    pub movement: i32,
    pub attack_range: i32,
    pub defence_range: i32,
    pub evaders: u64,
    pub indestructible: bool,
    pub unblockable: bool,
    pub unbounded: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Alignments(pub u128);

pub struct Effect {
    pub op: Op,
    pub amount: Phrase<Expression<Subject>, Formula<Term<Subject>>>,
    pub card: CardId,
    pub reach: Option<Reach>,
    /// 0 for any distance.
    pub within: i32,
    pub when: Option<When>,
}

pub struct Trigger {
    pub on: TriggerEvent,
    pub watch: Watch,
    pub cost: Resources,
    pub aim: Aim,
    /// 0 for any distance.
    pub range: i32,
    /// 0 for any number of times.
    pub limit: u8,
    pub open: bool,
    pub when: Option<When>,
    pub effects: Vec<Effect>,
}

/// A formula or a condition in two forms: one that the rules work out, and one for its wording.
pub struct Phrase<R, W> {
    pub resolved: R,
    pub worded: W,
}

pub type When = Phrase<Expression<Subject>, Condition<Term<Subject>>>;

pub struct Alignment {
    pub label: Label,
    pub parents: Vec<AlignmentId>,
    /// This includes the alignment itself.
    pub ancestry: Alignments,
}

pub struct God {
    pub label: Label,
    pub rank: Rank,
    /// What a call in its temple can bring, each with whose it is: its own, and its half gods.
    pub offers: Vec<(CardId, GodId)>,
    pub temple: Option<CardId>,
    /// The gods whose temples merge into its own.
    pub lesser: Vec<GodId>,
}

pub struct Deck {
    pub label: Label,
    pub cards: Vec<Holding>,
    /// Empty for the usual bot.
    pub profile: SmolStr,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Holding {
    pub card: CardId,
    pub count: u32,
}

pub struct Rules {
    pub life: i32,
    pub start: Resources,
    pub black_bonus: i32,
    pub income: Resources,
    pub box_cost: i32,
    pub box_width: i32,
    pub leak: i32,
    pub turn_limit: u32,
    pub deck_limit: u32,
}

impl Content {
    pub fn seat_card(&self) -> CardId {
        CardId(self.cards.len() as u32 - 2)
    }

    pub fn box_card(&self) -> CardId {
        CardId(self.cards.len() as u32 - 1)
    }

    /// Those that are rows.
    pub fn card_ids(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..self.seat_card().0).map(CardId)
    }

    pub fn god_ids(&self) -> impl Iterator<Item = GodId> + use<> {
        (0..self.gods.len() as u32).map(GodId)
    }
}

impl Holding {
    /// The copies of each card together, in the order of their first.
    pub fn gather(cards: impl IntoIterator<Item = (CardId, u32)>) -> Vec<Self> {
        let mut held = Vec::<Self>::new();
        for (card, count) in cards {
            match held.iter_mut().find(|holding| holding.card == card) {
                Some(holding) => holding.count += count,
                None => held.push(Self { card, count }),
            }
        }
        held
    }
}

impl Alignments {
    pub fn has(self, alignment: AlignmentId) -> bool {
        self.0 >> alignment.0 & 1 == 1
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Resources {
    pub fn covers(self, cost: Self) -> bool {
        self.energy >= cost.energy && self.mana >= cost.mana
    }

    pub fn total(self) -> i32 {
        self.energy.saturating_add(self.mana)
    }

    /// Each stays between 0 and the limit.
    pub fn gain(&mut self, more: Self, times: i32) {
        let add = |held: i32, more: i32| {
            held.saturating_add(more.saturating_mul(times))
                .clamp(0, crate::language::LIMIT)
        };
        *self = Self {
            energy: add(self.energy, more.energy),
            mana: add(self.mana, more.mana),
        };
    }
}

impl std::fmt::Display for Resources {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.energy, self.mana) {
            (0, 0) => f.write_str("nothing"),
            (energy, 0) => write!(f, "{energy} energy"),
            (0, mana) => write!(f, "{mana} mana"),
            (energy, mana) => write!(f, "{energy} energy and {mana} mana"),
        }
    }
}

impl Stats {
    pub fn with(self, bonus: &Self) -> Self {
        Self {
            attack: self.attack.saturating_add(bonus.attack),
            defence: self.defence.saturating_add(bonus.defence),
            movement: self.movement + bonus.movement,
            attack_range: self.attack_range + bonus.attack_range,
            defence_range: self.defence_range + bonus.defence_range,
            evaders: self.evaders | bonus.evaders,
            indestructible: self.indestructible || bonus.indestructible,
            unblockable: self.unblockable || bonus.unblockable,
            unbounded: self.unbounded || bonus.unbounded,
        }
    }

    /// Limits the stats to those that a piece can have.
    pub fn within_bounds(self) -> Self {
        let [movement, attack_range, defence_range] =
            [self.movement, self.attack_range, self.defence_range].map(|range| range.max(0));
        let most = crate::language::LIMIT;
        Self {
            attack: self.attack.clamp(0, most),
            defence: self.defence.clamp(1, most),
            movement,
            attack_range,
            defence_range,
            ..self
        }
    }

    pub fn destroys(&self, other: &Self) -> bool {
        self.attack >= other.defence && !other.indestructible
    }

    pub fn can_attack(&self) -> bool {
        self.attack > 0 && (self.attack_range > 0 || self.unbounded)
    }
}

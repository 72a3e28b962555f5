//! The tables compiled for play: names resolved to indices, and valid by construction.

use smol_str::SmolStr;

use super::text::Template;
use super::vocabulary::{Aim, CardType, Pattern, Pile, Target, Trigger};

pub struct Content {
    /// A card and its upgrade are two entries.
    pub cards: Vec<CardDef>,
    pub enemies: Vec<EnemyDef>,
    pub relics: Vec<RelicDef>,
    pub encounters: Vec<EncounterDef>,
    pub statuses: Vec<StatusDef>,
    pub rules: FightRules,
}

macro_rules! indices {
    ($($id:ident($int:ty) => $list:ident: $def:ty;)+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(pub $int);

        impl std::ops::Index<$id> for Content {
            type Output = $def;

            #[inline]
            fn index(&self, id: $id) -> &$def {
                &self.$list[id.0 as usize]
            }
        }
    )+};
}

indices! {
    CardId(u32) => cards: CardDef;
    EnemyId(u32) => enemies: EnemyDef;
    RelicId(u32) => relics: RelicDef;
    EncounterId(u32) => encounters: EncounterDef;
    StatusId(u16) => statuses: StatusDef;
}

impl EnemyId {
    /// An enemy that is in no table: what text is measured against, and what bots practise on.
    pub const DUMMY: Self = Self(0);
}

#[derive(Clone, Copy)]
pub struct FightRules {
    pub energy: i32,
    pub draw: i32,
    pub hand_limit: usize,
}

/// What a row is called and how it looks. The rules never read it.
#[derive(Clone, Default)]
pub struct Label {
    pub id: SmolStr,
    pub name: SmolStr,
    pub art: SmolStr,
}

#[derive(Clone)]
pub struct CardDef {
    pub label: Label,
    pub kind: CardType,
    pub rarity: SmolStr,
    pub cost: i32,
    pub aim: Aim,
    pub text: Template,
    pub effects: Vec<Effect>,
    pub exhaust: bool,
    pub unplayable: bool,
    pub upgrade: Option<CardId>,
    pub upgraded: bool,
}

impl CardDef {
    /// As a set-up or a command names it: `bash`, or `bash+` for the upgrade.
    pub fn spelt(&self) -> String {
        format!("{}{}", self.label.id, if self.upgraded { "+" } else { "" })
    }
}

pub struct EnemyDef {
    pub label: Label,
    pub hp_min: i32,
    pub hp_max: i32,
    /// Never empty.
    pub moves: Vec<Move>,
    pub pattern: Pattern,
    pub first_move: Option<usize>,
    pub starts_with: Vec<(StatusId, i32)>,
}

#[derive(Default)]
pub struct Move {
    pub name: SmolStr,
    pub intent: SmolStr,
    pub weight: u32,
    pub effects: Vec<Effect>,
}

pub struct RelicDef {
    pub label: Label,
    pub text: SmolStr,
    pub hooks: Vec<Hook>,
    pub energy: i32,
}

pub struct EncounterDef {
    pub label: Label,
    pub enemies: Vec<EnemyId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub does: Does,
    pub amount: Amount,
    /// At least 1.
    pub times: u16,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Does {
    Hit,
    /// Damage that block absorbs, but that nothing modifies or answers.
    RawDamage,
    Block,
    /// Block that nothing modifies.
    RawBlock,
    Apply(StatusId),
    Draw,
    Energy,
    Heal,
    LoseHp,
    AddCard(CardId, Pile),
    Gold,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Fixed(i32),
    /// As many as the owner has of the status that this belongs to.
    Stacks,
}

impl Amount {
    #[inline]
    pub fn with(self, stacks: i32) -> i32 {
        match self {
            Self::Fixed(amount) => amount,
            Self::Stacks => stacks,
        }
    }
}

pub struct StatusDef {
    pub label: Label,
    pub help: SmolStr,
    /// Goes to the other side unless an effect says otherwise.
    pub debuff: bool,
    /// Can go below zero.
    pub signed: bool,
    /// It loses a stack at this moment, after every hook of that moment has fired.
    pub runs_down: Option<Moment>,
    pub modifiers: Vec<Modifier>,
    pub hooks: Vec<Hook>,
    pub interests: Interests,
}

pub struct Hook {
    pub on: Moment,
    pub effects: Vec<Effect>,
}

/// A point in a fight at which hooks fire, for the fighter that it concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    CombatStart,
    FirstTurn,
    /// The start of its turn, before any cards are drawn.
    Upkeep,
    TurnStart,
    TurnEnd,
    AttackPlayed,
    /// It was hit; "the other side" is then the attacker.
    Attacked,
    CombatEnd,
    Pickup,
}

impl From<Trigger> for Moment {
    fn from(trigger: Trigger) -> Self {
        match trigger {
            Trigger::CombatStart => Self::CombatStart,
            Trigger::FirstTurn => Self::FirstTurn,
            Trigger::TurnStart => Self::TurnStart,
            Trigger::CombatEnd => Self::CombatEnd,
            Trigger::AttackPlayed => Self::AttackPlayed,
            Trigger::Pickup => Self::Pickup,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Modifier {
    pub of: Quantity,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    HitDealt,
    HitTaken,
    BlockGained,
}

#[derive(Clone, Copy)]
pub enum Change {
    Add(Amount),
    Percent(i32),
}

/// The moments and quantities that something has a say in, so that the engine can skip the rest in one test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interests(u64);

impl Interests {
    const fn bit(group: u32, index: u32) -> Self {
        Self(1 << (group + index))
    }

    pub const fn hook(moment: Moment) -> Self {
        Self::bit(0, moment as u32)
    }

    pub const fn modifier(quantity: Quantity) -> Self {
        Self::bit(32, quantity as u32)
    }

    pub const RUNS_DOWN: Self = Self::bit(63, 0);

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl std::ops::BitOr for Interests {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Interests> for Interests {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        all.into_iter().fold(Self::default(), std::ops::BitOr::bitor)
    }
}

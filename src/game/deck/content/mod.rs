//! The tables compiled for play: names resolved to indices, and valid by construction.

mod behaviour;
mod effect;

pub use behaviour::{Behaviour, Hook, Interests, Modifier, Scale};
pub use effect::{Amount, CardOp, Does, Effect, Family, Filter, Selector, Shortcut, VarChange};
use smol_str::SmolStr;

use super::subjects::Subject;
use super::text::Template;
use super::vocabulary::{Aim, CardType, Moment, Pattern, Purpose, Rarity, RoomKind};
pub use crate::game::Label;
use crate::game::Odds;
use crate::game::catalogue::row_numbers;
use crate::rules::{Condition, Formula, Term};

#[derive(Default)]
pub struct Content {
    /// A card and its upgrade are two entries, the upgrade second.
    pub cards: Vec<CardDef>,
    pub enemies: Vec<EnemyDef>,
    pub relics: Vec<RelicDef>,
    pub encounters: Vec<EncounterDef>,
    /// The built-in ones, and then one for each row. A row that nothing needs has an empty id.
    pub statuses: Vec<StatusDef>,
    pub formulas: Vec<FormulaDef>,
    pub conditions: Vec<ConditionDef>,
    pub selectors: Vec<Selector>,
    pub names: Vec<SmolStr>,
    /// The cards that rewards offer, if some selector looks among them.
    pub pool: Vec<CardId>,
    pub rules: FightRules,
    pub uses: Uses,
}

row_numbers! {
    Content:
    CardId(u32) => cards: CardDef;
    EnemyId(u32) => enemies: EnemyDef;
    RelicId(u32) => relics: RelicDef;
    EncounterId(u32) => encounters: EncounterDef;
    StatusId(u16) => statuses: StatusDef;
    FormulaId(u32) => formulas: FormulaDef;
    ConditionId(u32) => conditions: ConditionDef;
    SelectorId(u32) => selectors: Selector;
    Name(u32) => names: SmolStr;
}

impl Name {
    /// The empty one, which is the first that the compiler makes.
    pub const NONE: Self = Self(0);
}

impl EnemyId {
    /// An enemy that is in no table: what text is measured against, and what bots practise on.
    pub const DUMMY: Self = Self(0);
}

#[derive(Default)]
pub struct FightRules {
    pub energy: i32,
    pub draw: i32,
    pub hand_limit: usize,
    /// The player's own hooks, which count the events that formulas ask about.
    pub tallies: Behaviour,
}

/// What the content has anywhere, so that a fight can skip what it has not.
#[derive(Default)]
pub struct Uses {
    pub anything: Interests,
    /// The hooks of cards that hear of other things than themselves.
    pub from_hand: Interests,
    pub from_anywhere: Interests,
    pub modifiers_with_effects: Interests,
    pub choices: bool,
    pub last_cards: bool,
    pub innate: bool,
    /// Whether any card may do something else than be discarded as the turn ends.
    pub lingering: bool,
}

/// The row that something comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cause {
    #[default]
    Rules,
    Card(CardId),
    Relic(RelicId),
    Status(StatusId),
    Enemy(EnemyId),
}

impl Content {
    pub fn name_of(&self, cause: Cause) -> &str {
        match cause {
            Cause::Rules => "the rules",
            Cause::Card(id) => &self[id].label.name,
            Cause::Relic(id) => &self[id].label.name,
            Cause::Status(id) => &self[id].label.name,
            Cause::Enemy(id) => &self[id].label.name,
        }
    }

    /// The card itself, unless it is an upgrade.
    #[inline]
    pub fn base_of(&self, card: CardId) -> CardId {
        CardId(card.0 - u32::from(self[card].upgraded))
    }

    /// Those that have been compiled.
    pub fn known_statuses(&self) -> impl Iterator<Item = (StatusId, &StatusDef)> + Clone {
        (0..).map(StatusId).zip(&self.statuses).filter(|(_, status)| !status.label.id.is_empty())
    }
}

/// A formula or a condition, as the engine works it out and as it is put in words.
pub struct Written<T, W> {
    pub line: SmolStr,
    pub resolved: T,
    pub worded: W,
}

pub type FormulaDef = Written<Formula<Subject>, Formula<Term<Subject>>>;
pub type ConditionDef = Written<Condition<Subject>, Condition<Term<Subject>>>;

#[derive(Clone)]
pub struct CardDef {
    pub label: Label,
    /// Its id, which its upgrade shares.
    pub family: Name,
    pub kind: CardType,
    pub rarity: SmolStr,
    pub known_rarity: Option<Rarity>,
    pub tags: Vec<Name>,
    pub cost: Amount,
    /// Its cost is X.
    pub spends_all: bool,
    /// Its cost, if that is all that decides whether it can be played; above any energy if it is unplayable.
    pub plain_cost: Option<i32>,
    pub aim: Aim,
    pub text: Template,
    pub effects: Vec<Effect>,
    pub play_if: Option<ConditionId>,
    pub behaviour: Behaviour,
    pub exhaust: bool,
    pub unplayable: bool,
    pub ethereal: bool,
    pub innate: bool,
    pub retain: bool,
    pub upgrade: Option<CardId>,
    pub upgraded: bool,
}

impl CardDef {
    /// A free skill that does nothing.
    pub fn nameless() -> Self {
        Self {
            label: Label::default(),
            family: Name::NONE,
            kind: CardType::Skill,
            rarity: SmolStr::default(),
            known_rarity: None,
            tags: Vec::new(),
            cost: Amount::Fixed(0),
            spends_all: false,
            plain_cost: Some(0),
            aim: Aim::Nothing,
            text: Template::default(),
            effects: Vec::new(),
            play_if: None,
            behaviour: Behaviour::default(),
            exhaust: false,
            unplayable: false,
            ethereal: false,
            innate: false,
            retain: false,
            upgrade: None,
            upgraded: false,
        }
    }

    /// As a set-up or a command names it: `bash`, or `bash+` for the upgrade.
    pub fn spelt(&self) -> String {
        format!("{}{}", self.label.id, if self.upgraded { "+" } else { "" })
    }
}

pub struct EnemyDef {
    pub label: Label,
    /// Its id.
    pub family: Name,
    pub race: Name,
    pub hp_min: i32,
    pub hp_max: i32,
    /// Never empty.
    pub moves: Vec<Move>,
    pub pattern: Pattern,
    pub first_move: Option<usize>,
    /// Whether its choice of move depends on the fight.
    pub looks_around: bool,
    /// The weights of its moves, unless it looks around.
    pub odds: Odds,
    pub starts_with: Vec<(StatusId, i32)>,
    pub behaviour: Behaviour,
}

pub struct Move {
    pub name: SmolStr,
    pub key: Name,
    pub intent: SmolStr,
    pub purposes: Vec<Purpose>,
    pub weight: Amount,
    pub when: Option<ConditionId>,
    pub max_repeat: u32,
    pub next: Option<usize>,
    pub effects: Vec<Effect>,
}

pub struct RelicDef {
    pub label: Label,
    pub text: SmolStr,
    pub behaviour: Behaviour,
    pub energy: i32,
}

pub struct EncounterDef {
    pub label: Label,
    /// Where it is taken to be when it is fought on its own.
    pub room: RoomKind,
    pub enemies: Vec<EnemyId>,
}

#[derive(Default)]
pub struct StatusDef {
    pub label: Label,
    /// With `{n}` for its stacks.
    pub text: SmolStr,
    pub icon: SmolStr,
    /// Goes to the other side unless an effect says otherwise.
    pub debuff: bool,
    pub least: i32,
    pub most: i32,
    pub decay: Option<Decay>,
    pub behaviour: Behaviour,
}

/// A status loses stacks at this moment, after its owner's hooks for it have fired.
#[derive(Clone, Copy)]
pub struct Decay {
    pub on: Moment,
    pub by: Amount,
    pub when: Option<ConditionId>,
}

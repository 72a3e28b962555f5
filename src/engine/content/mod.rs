//! The tables compiled for play: names resolved to indices, and valid by construction.

mod behaviour;
mod calculation;
mod effect;
mod hook_events;
mod hook_test;
mod kinds;
mod menus;
mod outlook;
mod pools;
mod quantities;
mod rows;
mod survey;
mod vocabulary;

use std::sync::Arc;

pub use behaviour::{Behaviour, EventSet, Hook, Interests, Modifier, Steady};
pub use calculation::{Calculation, CounterSet, LineId, Usual, Written};
pub use effect::{
    Amount, Arguments, Effect, EffectField, Filter, OpId, Selector, Shortcut, Subject, Whose,
};
pub use hook_events::{About, HookEvent, HookListeners};
pub use hook_test::HookTest;
pub use kinds::{CardLooks, Cost, KeptAs, KeywordDef, Look, ResourceDef, ZoneDef};
pub use menus::{MenuDef, OptionDef, OutcomeDef, PageDef, Sequel, UsualRest};
pub use outlook::Outlooks;
pub(super) use outlook::{Outlook, Pending, Prospect};
pub use pools::{PoolDef, RarityTerms, Shelf, Shelves};
pub use quantities::{ModifierOwners, Quantity, QuantityWords};
pub use rows::{
    ActDef, CardDef, Decay, EncounterDef, EnemyDef, LevelDef, LineUpRoll, MoveDef, PotionDef,
    RelicDef, StatusDef,
};
use smol_str::SmolStr;
pub use survey::Uses;
pub use vocabulary::*;

use super::Translation;
use super::formula::{Condition, Formula};
use super::rows::row_numbers;

#[derive(Clone, Default)]
pub struct Content {
    /// A card and its upgrade are two entries, the upgrade second.
    pub cards: Vec<CardDef>,
    pub enemies: Vec<EnemyDef>,
    pub moves: Vec<MoveDef>,
    pub relics: Vec<RelicDef>,
    pub encounters: Vec<EncounterDef>,
    pub potions: Vec<PotionDef>,
    /// Those that are in force, from the lowest.
    pub levels: Vec<LevelDef>,
    /// A project with no acts has one all the same.
    pub acts: Vec<ActDef>,
    /// The events are among them.
    pub menus: Vec<MenuDef>,
    pub options: Vec<OptionDef>,
    pub pools: Vec<PoolDef>,
    pub keywords: Vec<KeywordDef>,
    pub resources: Vec<ResourceDef>,
    pub zones: Vec<ZoneDef>,
    /// The built-in ones, and then one for each row. A row that nothing needs has an empty id.
    pub statuses: Vec<StatusDef>,
    pub formulas: Vec<Written<Formula<Subject>>>,
    pub conditions: Vec<Written<Condition<Subject>>>,
    pub selectors: Vec<Selector>,
    pub names: Vec<SmolStr>,
    /// The cards that rewards offer, if some selector looks among them.
    pub offered_cards: Vec<CardId>,
    pub settings: FightSettings,
    pub uses: Uses,
    /// Set once its names and texts have been put in another language.
    pub translation: Option<Arc<Translation>>,
}

row_numbers! {
    Content:
    CardId(u32) => cards: CardDef;
    EnemyId(u32) => enemies: EnemyDef;
    MoveId(u32) => moves: MoveDef;
    RelicId(u32) => relics: RelicDef;
    EncounterId(u32) => encounters: EncounterDef;
    StatusId(u16) => statuses: StatusDef;
    PotionId(u32) => potions: PotionDef;
    LevelId(u32) => levels: LevelDef;
    ActId(u8) => acts: ActDef;
    MenuId(u32) => menus: MenuDef;
    OptionId(u32) => options: OptionDef;
    PoolId(u32) => pools: PoolDef;
    KeywordId(u32) => keywords: KeywordDef;
    ResourceId(u32) => resources: ResourceDef;
    ZoneId(u32) => zones: ZoneDef;
    FormulaId(u32) => formulas: Written<Formula<Subject>>;
    ConditionId(u32) => conditions: Written<Condition<Subject>>;
    SelectorId(u32) => selectors: Selector;
    Name(u32) => names: SmolStr;
}

impl Name {
    /// The empty name, which every content has first.
    pub const NONE: Self = Self(0);
}

impl PoolId {
    /// All that is offered by its rarity. It is empty in content that never draws from it.
    pub const USUAL: Self = Self(0);
}

impl ActId {
    /// Its number, counted from 1.
    pub fn number(self) -> u32 {
        u32::from(self.0) + 1
    }

    pub fn is_first(&self) -> bool {
        self.0 == 0
    }
}

impl EnemyId {
    /// An enemy that is in no table and does nothing. Card text is measured against it.
    pub const DUMMY: Self = Self(0);
}

#[derive(Clone, Default)]
pub struct FightSettings {
    pub energy: i32,
    pub draw: i32,
    pub hand_limit: usize,
    pub keeps_energy: bool,
    pub ally_limit: u8,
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
    Potion(PotionId),
    Level(LevelId),
    Menu(MenuId),
    Act(ActId),
}

impl Cause {
    pub fn origin(self) -> Option<Origin> {
        match self {
            Self::Rules => None,
            Self::Card(_) => Some(Origin::Card),
            Self::Relic(_) => Some(Origin::Relic),
            Self::Status(_) => Some(Origin::Status),
            Self::Enemy(_) => Some(Origin::Enemy),
            Self::Potion(_) => Some(Origin::Potion),
            Self::Level(_) => Some(Origin::Level),
            Self::Menu(_) => Some(Origin::Menu),
            Self::Act(_) => Some(Origin::Act),
        }
    }
}

impl Content {
    pub fn name_of(&self, cause: Cause) -> &str {
        match cause {
            Cause::Rules => "the rules",
            Cause::Card(id) => &self[id].label.name,
            Cause::Relic(id) => &self[id].label.name,
            Cause::Status(id) => &self[id].label.name,
            Cause::Enemy(id) => &self[id].label.name,
            Cause::Potion(id) => &self[id].label.name,
            Cause::Level(id) => &self[id].label.name,
            Cause::Menu(id) => &self[id].label.name,
            Cause::Act(id) => &self[id].label.name,
        }
    }

    /// A status's name as it stands in a sentence.
    pub fn status_name(&self, id: StatusId) -> String {
        self[id].label.name.to_lowercase()
    }

    /// The card itself, unless it is an upgrade.
    pub fn base_of(&self, card: CardId) -> CardId {
        CardId(card.0 - u32::from(self[card].upgraded))
    }

    /// The statuses that have been compiled.
    pub fn known_statuses(&self) -> impl Iterator<Item = (StatusId, &StatusDef)> + Clone {
        let all = (0..).map(StatusId).zip(&self.statuses);
        all.filter(|(_, status)| !status.label.id.is_empty())
    }

    pub fn moves_of(&self, enemy: EnemyId) -> &[MoveDef] {
        let moves = &self[enemy].moves;
        &self.moves[moves.start as usize..moves.end as usize]
    }
}

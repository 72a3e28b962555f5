//! Each kind of row, compiled.

use std::ops::Range;

use smol_str::SmolStr;

use super::{
    Aim, Amount, Behaviour, CardId, CardType, ConditionId, Effect, EnemyId, HookEvent, MoveId,
    Name, Pattern, Purpose, Rarity, RoomKind, StatusId,
};
use crate::engine::chance::Odds;
use crate::engine::rows::Label;

#[derive(Clone)]
pub struct CardDef {
    pub label: Label,
    /// Its id, which its upgrade shares.
    pub key: Name,
    pub kind: CardType,
    pub rarity: SmolStr,
    pub known_rarity: Option<Rarity>,
    pub tags: Vec<Name>,
    pub cost: Amount,
    pub costs_x: bool,
    /// Its cost, if that is all that decides whether it can be played. An unplayable card's is
    /// above any energy.
    pub plain_cost: Option<i32>,
    pub aim: Aim,
    /// The text is kept as the designer wrote it, with its placeholders.
    pub text: SmolStr,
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

impl Default for CardDef {
    /// A free skill that does nothing.
    fn default() -> Self {
        Self {
            label: Label::default(),
            key: Name::NONE,
            kind: CardType::Skill,
            rarity: SmolStr::default(),
            known_rarity: None,
            tags: Vec::new(),
            cost: Amount::Fixed(0),
            costs_x: false,
            plain_cost: Some(0),
            aim: Aim::Nothing,
            text: SmolStr::default(),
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
}

impl CardDef {
    /// Names the card as a set-up, a command or a save does: `bash`, or `bash+` for the upgrade.
    pub fn spelt(&self) -> String {
        format!("{}{}", self.label.id, if self.upgraded { "+" } else { "" })
    }
}

#[derive(Clone)]
pub struct EnemyDef {
    pub label: Label,
    /// Its id.
    pub key: Name,
    pub race: Name,
    pub hp_min: i32,
    pub hp_max: i32,
    /// The numbers of its moves. There is at least one.
    pub moves: Range<u32>,
    pub pattern: Pattern,
    pub first_move: Option<MoveId>,
    /// Whether its choice of move depends on the fight.
    pub looks_around: bool,
    /// The weights of its moves, unless it looks around.
    pub odds: Odds,
    pub starts_with: Vec<(StatusId, i32)>,
    pub behaviour: Behaviour,
}

#[derive(Clone)]
pub struct MoveDef {
    pub name: SmolStr,
    /// Its id and its name. Effects and conditions may call it by either.
    pub keys: [Name; 2],
    pub intent: SmolStr,
    pub purposes: Vec<Purpose>,
    pub weight: Amount,
    pub when: Option<ConditionId>,
    pub max_repeat: u32,
    pub next: Option<MoveId>,
    pub effects: Vec<Effect>,
}

#[derive(Clone)]
pub struct RelicDef {
    pub label: Label,
    pub text: SmolStr,
    pub behaviour: Behaviour,
    pub energy: i32,
}

#[derive(Clone)]
pub struct EncounterDef {
    pub label: Label,
    /// Where it is taken to be when it is fought on its own.
    pub room: RoomKind,
    pub enemies: Vec<EnemyId>,
}

#[derive(Clone, Default)]
pub struct StatusDef {
    pub label: Label,
    /// The text has `{n}` in the place of its stacks.
    pub text: SmolStr,
    pub icon: SmolStr,
    /// It goes to the other side unless an effect says otherwise.
    pub debuff: bool,
    pub least: i32,
    pub most: i32,
    pub decay: Option<Decay>,
    pub behaviour: Behaviour,
}

/// A status loses stacks at this event, after its owner's hooks for it have fired.
#[derive(Clone, Copy)]
pub struct Decay {
    pub on: HookEvent,
    pub by: Amount,
    pub when: Option<ConditionId>,
}

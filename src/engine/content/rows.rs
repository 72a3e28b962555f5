//! Each kind of row, compiled.

use std::ops::Range;

use smol_str::SmolStr;

use super::{
    Aim, Amount, Behaviour, CardId, ConditionId, Effect, EnemyId, HookEvent, Interests, MoveId,
    Name, Outlooks, Pattern, Purpose, RoomKind, StatusId, Steady, Usual,
};
use crate::engine::rows::Label;
use crate::engine::{
    ActId, CardLooks, Cost, ENEMY_LIMIT, KeywordId, OptionId, Pile, PoolId, RarityTerms, Rng,
    Target, Usable, ZoneId,
};

#[derive(Clone)]
pub struct CardDef {
    pub label: Label,
    /// Its id, which its upgrade shares.
    pub key: Name,
    /// The ids of its type and its rarity.
    pub kind: Name,
    pub rarity: Name,
    pub looks: CardLooks,
    pub is_attack: bool,
    /// Where it goes once it has been played.
    pub after_play: Pile,

    pub tags: Vec<Name>,
    pub keywords: Vec<KeywordId>,
    /// What it costs beside energy.
    pub other_costs: Vec<Cost>,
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
    /// How many of its effects and its hooks are its own. The rest are its keywords'.
    pub own_effects: usize,
    pub own_hooks: usize,
    pub is_removable: bool,
    /// How often it can be upgraded, if it has an upgrade.
    pub most_upgrades: i32,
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
            kind: Name::NONE,
            rarity: Name::NONE,
            looks: CardLooks::default(),
            is_attack: false,
            after_play: Pile::Discard,
            tags: Vec::new(),
            keywords: Vec::new(),
            other_costs: Vec::new(),
            cost: Amount::Fixed(0),
            costs_x: false,
            plain_cost: Some(0),
            aim: Aim::Nothing,
            text: SmolStr::default(),
            effects: Vec::new(),
            play_if: None,
            behaviour: Behaviour::default(),
            own_effects: 0,
            own_hooks: 0,
            is_removable: true,
            most_upgrades: 1,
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
    /// Whom its moves go for, unless one says otherwise.
    pub aim: Target,
    pub first_move: Option<MoveId>,
    /// Whether its choice of move depends on the fight.
    pub looks_around: bool,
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
    pub aim: Option<Target>,
    pub effects: Vec<Effect>,
    /// What may follow it.
    pub outlooks: Outlooks,
}

#[derive(Clone, Default)]
pub struct RelicDef {
    pub label: Label,
    pub key: Name,
    pub rarity: Name,
    pub text: SmolStr,
    pub behaviour: Behaviour,
    pub energy: i32,
    /// The options that it adds, each with the id of its menu.
    pub options: Vec<(Name, OptionId)>,
    /// While it is owned, the cards of rewards come from this pool.
    pub reward_pool: Option<PoolId>,
}

#[derive(Clone)]
pub struct PotionDef {
    pub label: Label,
    pub key: Name,
    pub rarity: Name,
    pub text: SmolStr,
    pub aim: Aim,
    pub usable: Usable,
    pub effects: Vec<Effect>,
    /// What it does while it is held.
    pub behaviour: Behaviour,
}

#[derive(Clone)]
pub struct LevelDef {
    pub label: Label,
    /// What happens as a run starts.
    pub effects: Vec<Effect>,
    pub behaviour: Behaviour,
}

#[derive(Clone, Default)]
pub struct ActDef {
    pub label: Label,
    pub when: Option<ConditionId>,
    /// What happens on entering it.
    pub effects: Vec<Effect>,
    /// One for each rarity, in the order of their rows.
    pub rarities: Vec<RarityTerms>,
}

#[derive(Clone)]
pub struct EncounterDef {
    pub label: Label,
    /// Where it is taken to be when it is fought on its own.
    pub room: RoomKind,
    pub act: ActId,
    pub weight: u32,
    pub enemies: Vec<EnemyId>,
    pub rolls: Vec<LineUpRoll>,
    pub allies: Vec<EnemyId>,
    /// What winning it in a run gives, beyond what its room does.
    pub reward: Vec<Effect>,
}

/// Enemies who join an encounter by chance.
#[derive(Clone)]
pub struct LineUpRoll {
    pub count: usize,
    /// No entry is taken twice.
    pub is_different: bool,
    pub among: Vec<Vec<EnemyId>>,
}

impl EncounterDef {
    /// Its fixed enemies, and then those that are rolled.
    pub fn line_up(&self, luck: &mut Rng) -> Vec<EnemyId> {
        let mut enemies = Vec::with_capacity(8);
        enemies.extend_from_slice(&self.enemies);
        for roll in &self.rolls {
            let mut left: smallvec::SmallVec<[_; 8]> = roll.among.iter().collect();
            for _ in 0..roll.count {
                let at = luck.index(left.len());
                enemies.extend(left.get(at).copied().into_iter().flatten());
                if roll.is_different && at < left.len() {
                    left.remove(at);
                }
            }
        }
        enemies.truncate(ENEMY_LIMIT);
        enemies
    }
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
    /// A fighter has at most one status of a group. Most have [`Name::NONE`].
    pub group: Name,
    /// If it has one, each gain takes a slot there and does not add to the earlier ones.
    pub zone: Option<ZoneId>,
    /// It has no group or zone, and hears neither of its start nor of its end.
    pub is_plain: bool,
    pub steady: Steady,
    /// The interests of its behaviour without its decay.
    pub hooked: Interests,
    /// Whether any hook could answer a gain of it, in the player's turn and in the enemies'.
    pub gain_is_heard: [bool; 2],
    pub behaviour: Behaviour,
}

/// A status loses stacks at this event, after its owner's hooks for it have fired.
#[derive(Clone, Copy)]
pub struct Decay {
    pub on: HookEvent,
    pub by: Amount,
    pub when: Option<ConditionId>,
    /// The most that a plain status loses, where that takes no working out.
    pub usual: Usual,
}

//! The tables as the rules use them. Whatever is wrong in a row is left out, so that a preview can
//! show the rest.

use smol_str::SmolStr;

use super::dice::Dice;
use crate::engine::{Label, keywords, row_numbers};
use crate::game::Side;
use crate::game::catalogue::Catalogue;
use crate::table::Record;

pub const CARDS_A_SIDE: usize = 16;
/// The most spells that one unit has.
pub const CASTINGS: usize = 32;

keywords! {
    SpellTarget { Enemy = "enemy", Friend = "friend" }
    Save { Death = "death", Wands = "wands", Paralysis = "paralysis", Breath = "breath", Spells = "spells" }
    Ambush { Party = "party", Foes = "foes", Neither = "neither", Rolled = "rolled" }
}

pub struct Content {
    pub units: Vec<Unit>,
    pub spells: Vec<Spell>,
    pub battles: Vec<Lineup>,
    pub rules: Rules,
}

row_numbers! {
    Content:
    UnitId(u32) => units: Unit;
    SpellId(u32) => spells: Spell;
    LineupId(u32) => battles: Lineup;
}

pub struct Unit {
    pub label: Label,
    /// `None` for a monster.
    pub class: Option<Label>,
    pub level: i32,
    pub count: u8,
    pub cost: i32,
    pub hp: Dice,
    pub ac: i32,
    pub thac0: i32,
    pub melee: Option<Dice>,
    pub attacks: i32,
    pub missile: Option<Dice>,
    pub shield: bool,
    pub spells: Vec<SpellId>,
    pub morale: i32,
    /// They are indexed by [`Save`].
    pub saves: [i32; 5],
}

pub struct Spell {
    pub label: Label,
    pub delivery: Delivery,
    /// Damage to an enemy, or healing for a friend.
    pub amount: Option<Dice>,
    pub area: bool,
    pub max_level: Option<i32>,
    pub condition: Option<Condition>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    Attack,
    Resisted { by: Save, half: bool },
    Unerring,
    Touch { on_caster: bool },
}

pub struct Condition {
    pub name: SmolStr,
    /// 0 for the whole battle.
    pub rounds: u32,
    pub changes: Changes,
}

/// What one condition does to a card, or all of them together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Changes {
    pub disables: bool,
    pub armour: i32,
    pub to_hit: i32,
    pub to_damage: i32,
}

/// A row of `battles`.
pub struct Lineup {
    pub label: Label,
    pub sides: [Vec<UnitId>; 2],
    pub distance: Option<i32>,
    pub ambush: Ambush,
}

pub struct Rules {
    pub surprise_on: i32,
    pub closing: i32,
    pub melee_distance: i32,
    pub initiative_die: i32,
    pub lay_each_round: bool,
    pub range_penalty: i32,
    pub defence_bonus: i32,
    pub defending_is_action: bool,
    pub cover_needs_shield: bool,
    pub cover_adds_up: bool,
    pub round_limit: u32,
}

fn given(record: Record, field: &str) -> Option<i32> {
    record.written(field).map(|_| record.int(field))
}

impl Content {
    pub fn compile(rows: &Catalogue) -> Self {
        Self {
            units: rows.compile("units", |unit| Unit::compile(rows, unit)),
            spells: rows.compile("spells", Spell::compile),
            battles: rows.compile("battles", |battle| Lineup::compile(rows, battle)),
            rules: Rules {
                surprise_on: rows.amount("surprise_on"),
                closing: rows.amount("closing"),
                melee_distance: rows.amount("melee_distance"),
                initiative_die: rows.amount("initiative_die"),
                lay_each_round: rows.is_on("lay_each_round"),
                range_penalty: rows.amount("range_penalty"),
                defence_bonus: rows.amount("defence_bonus"),
                defending_is_action: rows.is_on("defending_is_action"),
                cover_needs_shield: rows.is_on("cover_needs_shield"),
                cover_adds_up: rows.is_on("cover_adds_up"),
                round_limit: rows.amount("round_limit") as u32,
            },
        }
    }
}

impl Unit {
    fn compile(rows: &Catalogue, unit: Record) -> Self {
        let class = unit
            .written("class")
            .and_then(|_| rows.lookup.find("classes", &unit.id("class")))
            .map(|row| row.record());
        let level = unit.int("level");
        let as_a_monster = || rows.amount("monster_cost") + level * rows.amount("cost_per_hit_die");
        Self {
            label: Label::of(unit),
            class: class.map(Label::of),
            level,
            count: unit.int("count") as u8,
            cost: given(unit, "cost")
                .or(class.map(|class| class.int("cost")))
                .unwrap_or_else(as_a_monster),
            hp: Dice::read(unit, "hp").unwrap_or(if level > 0 {
                Dice::of(level, 8)
            } else {
                Dice::of(1, 4)
            }),
            ac: unit.int("ac"),
            thac0: unit.int("thac0"),
            melee: Dice::read(unit, "melee"),
            attacks: unit.int("attacks"),
            missile: Dice::read(unit, "missile"),
            shield: unit.flag("shield"),
            spells: unit
                .ids("spells")
                .filter_map(|id| rows.number("spells", &id))
                .map(SpellId)
                .take(CASTINGS)
                .collect(),
            morale: unit.int("morale"),
            saves: [
                "vs_death",
                "vs_wands",
                "vs_paralysis",
                "vs_breath",
                "vs_spells",
            ]
            .map(|save| unit.int(save)),
        }
    }

    pub fn kind(&self) -> &'static str {
        if self.class.is_some() {
            "character"
        } else {
            "monster"
        }
    }
}

impl Spell {
    fn compile(spell: Record) -> Self {
        let is_friendly = spell.keyword::<SpellTarget>("target") == Some(SpellTarget::Friend);
        let name = spell.text("condition").trim();
        let changes = Changes {
            disables: spell.flag("disables"),
            armour: spell.int("armour"),
            to_hit: spell.int("to_hit"),
            to_damage: spell.int("to_damage"),
        };
        Self {
            label: Label::of(spell),
            delivery: match spell.keyword::<Save>("save") {
                _ if is_friendly => Delivery::Touch {
                    on_caster: spell.flag("on_caster"),
                },
                Some(by) => Delivery::Resisted {
                    by,
                    half: spell.flag("half"),
                },
                None if spell.flag("unerring") => Delivery::Unerring,
                None => Delivery::Attack,
            },
            amount: Dice::read(spell, if is_friendly { "heal" } else { "damage" }),
            area: spell.flag("area"),
            max_level: given(spell, "max_level"),
            condition: (!name.is_empty()).then(|| Condition {
                name: name.into(),
                rounds: spell.int("rounds") as u32,
                changes,
            }),
        }
    }

    pub fn is_friendly(&self) -> bool {
        matches!(self.delivery, Delivery::Touch { .. })
    }
}

impl Lineup {
    fn compile(rows: &Catalogue, battle: Record) -> Self {
        let side = |side| {
            battle
                .ids(side)
                .filter_map(|id| rows.number("units", &id))
                .map(UnitId)
                .take(CARDS_A_SIDE)
                .collect()
        };
        Self {
            label: Label::of(battle),
            sides: ["party", "foes"].map(side),
            distance: given(battle, "distance"),
            ambush: battle
                .keyword::<Ambush>("surprised")
                .unwrap_or(Ambush::Rolled),
        }
    }
}

impl Ambush {
    pub fn surprised(self) -> Option<Side> {
        Side::BOTH.get(self as usize).copied()
    }
}

impl std::ops::Add for Changes {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self {
            disables: self.disables || more.disables,
            armour: self.armour + more.armour,
            to_hit: self.to_hit + more.to_hit,
            to_damage: self.to_damage + more.to_damage,
        }
    }
}

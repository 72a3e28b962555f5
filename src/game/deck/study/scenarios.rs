//! How a scenario's game starts.

use crate::game::Setup;
use crate::game::deck::loadouts;
use crate::game::deck::notation::DeckLine;
use crate::game::deck::schema::DECK_ENTRY;
use crate::game::scenario::{self, ActionsLine};
use crate::table::{Document, Field, Kind, Record, TableSchema, Value};

pub fn table() -> TableSchema {
    let rows = |table| Kind::list_of(Kind::Reference(table));
    let fields = [
        Field::new(
            "encounter",
            Kind::Reference("encounters"),
            "The one fight that is played. Left empty, a run.",
        ),
        Field::new("character", Kind::Reference("characters"), "Who plays. Left empty, the first."),
        Field::new(
            "loadout",
            Kind::Reference("loadouts"),
            "Gives whatever of the deck, the relics and the HP is left out.",
        ),
        Field::new(
            "floor",
            Kind::at_least(0),
            "A bot plays up to this floor, and hands over what is still left out.",
        ),
        Field::new(
            "deck",
            Kind::list_of(Kind::Record(DECK_ENTRY.clone())),
            "The deck. Left empty, as a run starts.",
        )
        .notation(&DeckLine),
        Field::new("relics", rows("relics"), "The relics. Left empty, as a run starts."),
        Field::new("no_relics", Kind::Flag, "It starts with no relic at all."),
        Field::new("new_relic", Kind::Flag, "The last relic is picked up at the start, even of one fight."),
        Field::new("hp", Kind::at_least(0), "HP at the start; 0 for the maximum."),
        Field::new("max_hp", Kind::at_least(0), "The maximum HP; 0 for the usual."),
        Field::new("gold", Kind::at_least(-1), "Gold at the start; -1 for the usual.")
            .default(-1)
            .meaning("usual"),
        Field::new("stacked", Kind::Flag, "Nothing is shuffled."),
        Field::new("from_floor", Kind::at_least(0), "The floor on which the run starts."),
        Field::new("enemies", rows("enemies"), "Enemies to fight in place of an encounter's."),
        Field::new("on_top", rows("cards"), "Cards beyond the deck that are drawn first."),
        Field::new(
            "statuses",
            Kind::list_of(crate::game::deck::schema::status("").kind),
            "Statuses that the fight opens with, three of each.",
        ),
    ];
    scenario::table(
        fields.map(Field::optional).into(),
        &ActionsLine(&[("card", "cards"), ("relic", "relics"), ("status", "statuses")]),
    )
}

pub fn read(scenario: Record) -> Setup {
    let id = |field| scenario.written(field).map(|_| scenario.id(field).into());
    let ids = |field| scenario.ids(field).map(String::from).collect();
    let floor = |field| Some(scenario.int(field) as u32).filter(|floor| *floor > 0);
    let kit = loadouts::read(scenario);
    Setup {
        encounter: id("encounter"),
        loadout: id("loadout"),
        floor: floor("floor"),
        from_floor: floor("from_floor"),
        deck: kit.deck.filter(|deck| !deck.is_empty()),
        relics: kit.relics.filter(|relics| !relics.is_empty() || scenario.flag("no_relics")),
        gold: Some(scenario.int("gold")).filter(|gold| *gold >= 0),
        stacked: scenario.flag("stacked"),
        new_relic: scenario.flag("new_relic"),
        enemies: ids("enemies"),
        on_top: ids("on_top"),
        statuses: ids("statuses"),
        ..kit
    }
}

pub fn write(document: &Document, setup: &Setup) -> Value {
    let id = |id: &Option<String>| id.as_deref().unwrap_or_default().into();
    let ids = |ids: &[String]| ids.iter().map(|id| id.as_str().into()).collect();
    let floor = |floor: Option<u32>| i64::from(floor.unwrap_or(0)).into();
    let own = Value::object([
        ("encounter", id(&setup.encounter)),
        ("loadout", id(&setup.loadout)),
        ("floor", floor(setup.floor)),
        ("from_floor", floor(setup.from_floor)),
        ("no_relics", setup.relics.as_ref().is_some_and(Vec::is_empty).into()),
        ("gold", setup.gold.unwrap_or(-1).into()),
        ("stacked", setup.stacked.into()),
        ("new_relic", setup.new_relic.into()),
        ("enemies", ids(&setup.enemies)),
        ("on_top", ids(&setup.on_top)),
        ("statuses", ids(&setup.statuses)),
    ]);
    let (kit, shape) = (loadouts::write(document, setup), &document.named(scenario::TABLE).schema.shape);
    let is_set = |(key, value): &&(_, Value)| {
        shape.field(smol_str::SmolStr::as_str(key)).is_some_and(|field| field.default != *value)
    };
    Value::object(own.pairs().iter().chain(kit.pairs()).filter(is_set).cloned())
}

//! A set-up as the fields of a scenario.

use crate::deck::loadouts;
use crate::deck::setup::DeckDetails;
use crate::game::{Setup, scenario};
use crate::table::{Document, Record, Value};

pub fn read(scenario: Record) -> Setup {
    let id = |field| scenario.written(field).map(|_| scenario.id(field).into());
    let ids = |field| scenario.ids(field).map(String::from).collect();
    let floor = |field| Some(scenario.int(field) as u32).filter(|floor| *floor > 0);
    let mut setup = loadouts::read(scenario);
    setup.encounter = id("encounter");
    setup.loadout = id("loadout");
    setup.floor = floor("floor");
    setup.level = floor("level");
    setup.unlocks = u32::try_from(scenario.int("unlocks")).ok();
    setup.deck.take_if(|deck| deck.is_empty());
    setup
        .relics
        .take_if(|relics| relics.is_empty() && !scenario.flag("no_relics"));
    setup.stacked = scenario.flag("stacked");
    setup.set_details(&DeckDetails {
        from_floor: floor("from_floor"),
        gold: Some(scenario.int("gold")).filter(|gold| *gold >= 0),
        new_relic: scenario.flag("new_relic"),
        enemies: ids("enemies"),
        on_top: ids("on_top"),
        statuses: ids("statuses"),
        event: id("event"),
        ..setup.deck_details()
    });
    setup
}

pub fn write(document: &Document, setup: &Setup) -> Value {
    let id = |id: &Option<String>| id.as_deref().unwrap_or_default().into();
    let ids = |ids: &[String]| ids.iter().map(|id| id.as_str().into()).collect();
    let floor = |floor: Option<u32>| i64::from(floor.unwrap_or(0)).into();
    let details = setup.deck_details();
    let own = Value::object([
        ("encounter", id(&setup.encounter)),
        ("loadout", id(&setup.loadout)),
        ("floor", floor(setup.floor)),
        ("level", floor(setup.level)),
        ("unlocks", setup.unlocks.map_or(-1, i64::from).into()),
        ("event", id(&details.event)),
        ("from_floor", floor(details.from_floor)),
        (
            "no_relics",
            setup.relics.as_ref().is_some_and(Vec::is_empty).into(),
        ),
        ("gold", details.gold.unwrap_or(-1).into()),
        ("stacked", setup.stacked.into()),
        ("new_relic", details.new_relic.into()),
        ("enemies", ids(&details.enemies)),
        ("on_top", ids(&details.on_top)),
        ("statuses", ids(&details.statuses)),
    ]);
    let kit = loadouts::write(document, setup);
    let shape = &document.named(scenario::TABLE).schema.shape;
    let is_set = |(key, value): &&(_, Value)| {
        shape
            .field(smol_str::SmolStr::as_str(key))
            .is_some_and(|field| field.default != *value)
    };
    Value::object(
        own.pairs()
            .iter()
            .chain(kit.pairs())
            .filter(is_set)
            .cloned(),
    )
}

//! How a row is tried at once.

use crate::deck::compile::Compiler;
use crate::deck::setup::DeckDetails;
use crate::deck::start::Start;
use crate::engine::EncounterPool;
use crate::game::Setup;
use crate::table::check::DocumentIndex;
use crate::table::{Document, Row, TableId};

pub(super) fn trial(document: &Document, table: TableId, row: &Row, base: &Setup) -> Option<Setup> {
    let id = row.id().to_string();
    let lookup = DocumentIndex::of(document);
    let mut setup = base.clone();
    let mut details = base.deck_details();
    details.enemies.clear();
    details.on_top.clear();
    details.statuses.clear();
    details.event = None;
    if setup.deck.is_none()
        && row.record().shape.field("character").is_some()
        && row.record().written("character").is_some()
    {
        setup.character = Some(row.record().id("character").into());
    }
    match document[table].schema.name {
        "cards" => details.on_top.push(id),
        "enemies" => details.enemies.push(id),
        "statuses" => details.statuses.push(id),
        "characters" => {
            setup = Setup {
                character: Some(id),
                encounter: setup.encounter,
                ..Setup::default()
            };
            details = Default::default();
        }
        "encounters" => setup.encounter = Some(id),
        "potions" => setup.potions = Some(vec![id]),
        "events" | "acts" | "levels" => {
            let mut run = base.whole_run();
            let place = document[table].live().position(|other| other.is(row))?;
            let mut details = DeckDetails::default();
            match document[table].schema.name {
                "events" => details.event = Some(id),
                "levels" => run.level = Some(place as u32 + 1),
                _ => {
                    details.from_floor =
                        Some(Compiler::new(&lookup).floors_before(place) as u32 + 1)
                            .filter(|floor| *floor > 1)
                }
            }
            return Some(run.with_details(&details));
        }
        "loadouts" => {
            setup = Setup {
                loadout: Some(id),
                encounter: setup.encounter,
                stacked: setup.stacked,
                ..Setup::default()
            };
            details = Default::default();
        }
        "relics" => {
            let usual = Start::for_setup(&lookup, &setup).relics();
            let relics = setup.relics.get_or_insert(usual);
            details.new_relic = !relics.contains(&id);
            relics.extend(details.new_relic.then_some(id));
        }
        _ => return None,
    }
    if setup
        .encounter
        .as_ref()
        .is_none_or(|id| lookup.find("encounters", id).is_none())
    {
        let gentlest = document.named("encounters").live().min_by_key(|row| {
            row.record()
                .keyword::<EncounterPool>("pool")
                .map_or(u8::MAX, |pool| pool as u8)
        });
        setup.encounter = Some(gentlest.map(|row| row.id().to_string()).unwrap_or_default());
    }
    setup.set_details(&details);
    Some(setup)
}

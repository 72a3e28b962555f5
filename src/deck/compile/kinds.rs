//! Keywords, resources and zones. They are few, so each has its place from the start.

use super::Compiler;
use crate::deck::offers::rows_in_force;
use crate::deck::reading::{colour, word};
use crate::deck::vocabulary::UsualResource;
use crate::engine::{
    Cost, KeptAs, Keyword, KeywordDef, KeywordId, Label, Lasts, NUMBER_LIMIT, Name, ResourceDef,
    ResourceId, ZoneDef, ZoneId,
};
use crate::table::Record;

impl<'a> Compiler<'a> {
    pub(super) fn place_kinds(&mut self) {
        let document = self.lookup.document;
        self.keyword_rows = rows_in_force(document, "keywords");
        for row in self.keyword_rows.clone() {
            let def = KeywordDef {
                label: Label::of(row.record),
                key: self.name(&row.id),
                text: row.record.text("text").into(),
            };
            self.content.keywords.push(def);
        }
        for row in rows_in_force(document, "resources") {
            let def = self.resource_def(row.record);
            self.content.settings.keeps_energy |=
                def.kept_as == KeptAs::Energy && def.lasts != Lasts::Turn;
            // One that refills takes part in every fight, whether or not anything names it.
            self.read.extend(row.key.filter(|_| def.refill != 0));
            self.content.resources.push(def);
            self.resource_keys.push(row.key);
        }
        for row in document.named("zones").live() {
            let zone = row.record();
            let def = ZoneDef {
                label: Label::of(zone),
                key: self.name(row.id()),
                slots: zone.int("slots"),
                most_slots: zone.int("max_slots"),
            };
            self.content.zones.push(def);
        }
    }

    fn resource_def(&mut self, resource: Record) -> ResourceDef {
        let id = resource.id("id");
        let kept_as = match UsualResource::named(&id) {
            Some(UsualResource::Energy) => KeptAs::Energy,
            Some(UsualResource::Gold) => KeptAs::Gold,
            Some(UsualResource::Hp) => KeptAs::Hp,
            Some(UsualResource::MaxHp) => KeptAs::MaxHp,
            None => KeptAs::Counter,
        };
        let most = Some(resource.int("max"))
            .filter(|most| *most > 0)
            .unwrap_or(NUMBER_LIMIT);
        ResourceDef {
            label: Label::of(resource),
            key: self.name(&id),
            icon: resource.text("icon").trim().into(),
            colour: colour(resource.text("colour")),
            kept_as,
            start: resource.int("start").min(most),
            refill: if kept_as == KeptAs::Counter {
                resource.int("refill")
            } else {
                0
            },
            most,
            lasts: resource.keyword("lasts").unwrap_or_default(),
        }
    }

    pub fn keyword(&mut self, id: &str) -> Option<KeywordId> {
        let place = self.keyword_rows.iter().position(|row| row.id == id)?;
        self.read.extend(self.keyword_rows[place].key);
        Some(KeywordId(place as u32))
    }

    pub(super) fn resource(&mut self, id: &str) -> Option<ResourceId> {
        let place = self
            .content
            .resources
            .iter()
            .position(|resource| resource.label.id == id)?;
        self.read.extend(self.resource_keys[place]);
        Some(ResourceId(place as u32))
    }

    pub(super) fn zone(&mut self, id: &str) -> Option<ZoneId> {
        let place = self
            .content
            .zones
            .iter()
            .position(|zone| zone.label.id == id && !id.is_empty())?;
        self.read
            .extend(self.lookup.find("zones", id).map(|row| row.key()));
        Some(ZoneId(place as u32))
    }

    pub(super) fn costs(&mut self, owner: Record<'a>, list: &str) -> Vec<Cost> {
        let cost = |cost: Record| {
            Some(Cost {
                resource: self.resource(&word(cost, "resource"))?,
                amount: self.amount(cost, "amount"),
            })
        };
        owner.records(list).filter_map(cost).collect()
    }

    /// The name of a row of `table`. A built-in type or rarity may be written in any case.
    pub(super) fn row_name(&mut self, table: &str, id: &str) -> Name {
        let schema = self.lookup.document.named(table).schema;
        let built_in = schema
            .built_in_ids()
            .find(|known| schema.holds_kinds.is_some() && known.eq_ignore_ascii_case(id));
        self.name(built_in.unwrap_or(id))
    }
}

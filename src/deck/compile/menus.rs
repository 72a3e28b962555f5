//! Menus and events.

use super::{Compiler, Job};
use crate::deck::offers::rows_in_force;
use crate::deck::vocabulary::FIRST_PAGE;
use crate::engine::{
    Cause, Label, MenuDef, MenuId, OptionDef, OptionId, OutcomeDef, PageDef, Sequel, UsualRest,
};
use crate::table::{Record, Row};

impl<'a> Compiler<'a> {
    /// A row of the events or of the menus.
    pub fn menu(&mut self, row: &'a Row) -> MenuId {
        let (index, is_new) = self.claim(row, self.content.menus.len());
        if is_new {
            self.place_menu(row.record());
        }
        MenuId(index)
    }

    /// A row of the menus, which may be a built-in one.
    pub(super) fn named_menu(&mut self, id: &str) -> Option<MenuId> {
        let written = self.lookup.find("menus", id);
        if let Some(row) = written.filter(|row| !row.is_draft()) {
            return Some(self.menu(row));
        }
        let Some(built_in) = rows_in_force(self.lookup.document, "menus")
            .into_iter()
            .find(|row| row.id == id)
        else {
            return written.map(|draft| self.menu(draft));
        };
        if !self.usual_menus.contains_key(id) {
            let menu = self.place_menu(built_in.record);
            self.usual_menus.insert(id.into(), menu);
        }
        self.usual_menus.get(id).copied()
    }

    fn place_menu(&mut self, menu: Record<'a>) -> MenuId {
        let id = MenuId(self.content.menus.len() as u32);
        let def = MenuDef {
            label: Label::of(menu),
            key: self.name(&menu.id("id")),
            is_event: menu.shape.noun == "event",
            ..MenuDef::default()
        };
        self.content.menus.push(def);
        self.unfinished.push(Job::Menu(id, menu));
        id
    }

    pub(super) fn fill_menu(&mut self, id: MenuId, menu: Record<'a>) {
        let first = self.page(menu, FIRST_PAGE);
        let mut pages = vec![first];
        pages.extend(
            menu.records("pages")
                .map(|page| self.page(page, page.text("id"))),
        );
        let is_a_rest = !self.content[id].is_event && menu.id("id") == "rest";
        for record in menu.records("options") {
            let option = self.option(record, Cause::Menu(id));
            if is_a_rest {
                self.content.options[option.0 as usize].usual_rest = usual_rest(record);
            }
            let key = self.name(
                record
                    .written("page")
                    .map_or(FIRST_PAGE, |_| record.text("page")),
            );
            if let Some(page) = pages.iter_mut().find(|page| page.key == key) {
                page.options.push(option);
            }
        }
        self.content.menus[id.0 as usize].pages = pages;
        if self.content[id].is_event {
            let when = self.condition(menu, "when");
            let def = &mut self.content.menus[id.0 as usize];
            def.when = when;
            def.weight = menu.int("weight") as u32;
            def.repeats = menu.flag("repeats");
        }
    }

    fn page(&mut self, page: Record<'a>, id: &str) -> PageDef {
        PageDef {
            key: self.name(id),
            text: page.text("text").into(),
            effects: self.effects(page, "effects"),
            options: Vec::new(),
        }
    }

    pub(super) fn option(&mut self, option: Record<'a>, cause: Cause) -> OptionId {
        let outcome = |outcome: Record<'a>| OutcomeDef {
            text: outcome.text("text").into(),
            weight: self.amount(outcome, "weight"),
            when: self.condition(outcome, "when"),
            sequel: self.sequel(outcome),
        };
        let def = OptionDef {
            outcomes: option.records("outcomes").map(outcome).collect(),
            key: self.name(option.text("id")),
            id: option
                .text(if option.text("id").is_empty() {
                    "text"
                } else {
                    "id"
                })
                .into(),
            text: option.text("text").into(),
            cause,
            when: self.condition(option, "when"),
            costs: self.costs(option, "cost"),
            sequel: self.sequel(option),
            usual_rest: None,
        };
        self.content.options.push(def);
        OptionId(self.content.options.len() as u32 - 1)
    }

    fn sequel(&mut self, part: Record<'a>) -> Sequel {
        let named = |field| part.sets(field).then(|| part.id(field));
        let fight = named("fight").and_then(|id| self.lookup.find("encounters", &id));
        Sequel {
            effects: self.effects(part, "effects"),
            fight: fight.map(|row| self.encounter(row)),
            next: named("next").map(|page| self.name(&page)),
        }
    }
}

/// `heal` and `upgrade` are what they usually are for as long as they do nothing else.
fn usual_rest(option: Record) -> Option<UsualRest> {
    match option.text("id") {
        _ if ["effects", "cost", "outcomes"]
            .into_iter()
            .any(|field| option.sets(field)) =>
        {
            None
        }
        "heal" => Some(UsualRest::Heal),
        "upgrade" => Some(UsualRest::Upgrade),
        _ => None,
    }
}

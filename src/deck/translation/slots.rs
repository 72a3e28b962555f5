//! Every place in compiled content that holds words for the player. Collecting the texts and
//! putting in their translations both go through here, so the two cannot disagree.

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};

use crate::engine::{Cause, Content, Dictionary, Label};
use crate::table::translations::text_key;

pub struct TextSlot<'a> {
    pub table: &'static str,
    pub row: &'a str,
    /// The way from the row to the text, such as `moves.2.name`.
    pub path: &'a str,
    /// Whether generated text can quote it.
    pub is_a_name: bool,
    pub text: &'a mut SmolStr,
}

impl TextSlot<'_> {
    pub fn key(&self) -> String {
        text_key(self.table, self.row, self.path)
    }

    pub fn translation(&self, dictionary: &Dictionary) -> Option<SmolStr> {
        dictionary.get(&self.key(), self.text).cloned()
    }
}

struct Walk<'a>(&'a mut dyn FnMut(TextSlot));

impl Walk<'_> {
    fn slot(
        &mut self,
        table: &'static str,
        row: &str,
        path: &str,
        is_a_name: bool,
        text: &mut SmolStr,
    ) {
        if !row.is_empty() && !text.trim().is_empty() {
            (self.0)(TextSlot {
                table,
                row,
                path,
                is_a_name,
                text,
            });
        }
    }

    fn name(&mut self, table: &'static str, label: &mut Label) {
        self.slot(table, &label.id, "name", true, &mut label.name);
    }

    fn name_and_text(&mut self, table: &'static str, label: &mut Label, text: &mut SmolStr) {
        self.name(table, label);
        self.slot(table, &label.id, "text", false, text);
    }

    fn cards(&mut self, content: &mut Content) {
        // The base card's name before and after, and its text before.
        let mut base: [SmolStr; 3] = Default::default();
        for card in &mut content.cards {
            let id = &card.label.id.clone();
            let [old_name, new_name, old_text] = &base;
            if card.upgraded {
                if card.label.name.strip_suffix('+') == Some(old_name) {
                    card.label.name = format_smolstr!("{new_name}+");
                } else {
                    self.slot("cards", id, "plus.name", true, &mut card.label.name);
                }
                let path = if card.text == *old_text {
                    "text"
                } else {
                    "plus_text"
                };
                self.slot("cards", id, path, false, &mut card.text);
            } else {
                let before = (card.label.name.clone(), card.text.clone());
                self.name_and_text("cards", &mut card.label, &mut card.text);
                base = [before.0, card.label.name.clone(), before.1];
            }
            let [kind, rarity] =
                [card.kind, card.rarity].map(|name| &content.names[name.0 as usize]);
            self.slot("card_types", kind, "name", false, &mut card.looks.kind.name);
            self.slot(
                "rarities",
                rarity,
                "name",
                false,
                &mut card.looks.rarity.name,
            );
        }
    }

    fn enemies(&mut self, content: &mut Content) {
        for enemy in &mut content.enemies {
            self.name("enemies", &mut enemy.label);
            for (number, at) in (1..).zip(enemy.moves.clone()) {
                let name = &mut content.moves[at as usize].name;
                self.slot(
                    "enemies",
                    &enemy.label.id,
                    &format!("moves.{number}.name"),
                    false,
                    name,
                );
            }
        }
    }

    fn menus(&mut self, content: &mut Content) {
        let table_of = |is_event| if is_event { "events" } else { "menus" };
        for menu in &mut content.menus {
            let table = table_of(menu.is_event);
            self.name(table, &mut menu.label);
            for (number, page) in menu.pages.iter_mut().enumerate() {
                let path = match number {
                    0 => "text".into(),
                    _ => format!("pages.{number}.text"),
                };
                self.slot(table, &menu.label.id, &path, false, &mut page.text);
            }
        }
        let mut numbers = FxHashMap::<_, usize>::default();
        for option in &mut content.options {
            let (table, row) = match option.cause {
                Cause::Relic(relic) => ("relics", &content.relics[relic.0 as usize].label.id),
                Cause::Menu(menu) => {
                    let menu = &content.menus[menu.0 as usize];
                    (table_of(menu.is_event), &menu.label.id)
                }
                _ => continue,
            };
            let number = numbers.entry((table, row)).or_default();
            *number += 1;
            self.slot(
                table,
                row,
                &format!("options.{number}.text"),
                true,
                &mut option.text,
            );
            for (at, outcome) in (1..).zip(&mut option.outcomes) {
                let path = format!("options.{number}.outcomes.{at}.text");
                self.slot(table, row, &path, false, &mut outcome.text);
            }
        }
    }
}

/// Visits those that are not blank. A key comes more than once where several places share a text.
pub fn for_each_text(content: &mut Content, visit: &mut dyn FnMut(TextSlot)) {
    let mut walk = Walk(visit);
    walk.cards(content);
    for relic in &mut content.relics {
        walk.name_and_text("relics", &mut relic.label, &mut relic.text);
    }
    for potion in &mut content.potions {
        walk.name_and_text("potions", &mut potion.label, &mut potion.text);
    }
    for status in &mut content.statuses {
        walk.name_and_text("statuses", &mut status.label, &mut status.text);
    }
    for keyword in &mut content.keywords {
        walk.name_and_text("keywords", &mut keyword.label, &mut keyword.text);
    }
    walk.enemies(content);
    walk.menus(content);
    let labels = (content
        .encounters
        .iter_mut()
        .map(|row| ("encounters", &mut row.label)))
    .chain(
        content
            .resources
            .iter_mut()
            .map(|row| ("resources", &mut row.label)),
    )
    .chain(
        content
            .zones
            .iter_mut()
            .map(|row| ("zones", &mut row.label)),
    )
    .chain(content.acts.iter_mut().map(|row| ("acts", &mut row.label)))
    .chain(
        content
            .levels
            .iter_mut()
            .map(|row| ("levels", &mut row.label)),
    )
    .chain(
        content
            .pools
            .iter_mut()
            .map(|row| ("pools", &mut row.label)),
    );
    for (table, label) in labels {
        walk.name(table, label);
    }
}

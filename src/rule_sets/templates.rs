//! The starter projects, which are built into the binary.

use super::RuleSet;
use crate::table::{Document, Table};

pub struct Template {
    pub name: &'static str,
    pub summary: &'static str,
    rule_set: RuleSet,
    /// Each table's name and text.
    tables: &'static [(&'static str, &'static str)],
}

macro_rules! tables {
    ($folder:literal: $($table:literal),+) => {
        &[$(($table, include_str!(concat!("../../data/", $folder, $table, ".data")))),+]
    };
}

/// The first is the sample that a new user sees.
pub static TEMPLATES: &[Template] = &[
    Template {
        name: "deck",
        summary: "A complete deckbuilder to play, study and change",
        rule_set: RuleSet::Deck,
        tables: tables!("": "cards", "enemies", "relics", "encounters", "profiles", "scenarios"),
    },
    Template {
        name: "advanced",
        summary: "A whole game of three acts that teaches every mechanism",
        rule_set: RuleSet::Deck,
        tables: tables!("templates/advanced/": "cards", "enemies", "relics", "encounters", "statuses", "potions", "zones", "acts",
            "events", "menus", "pools", "levels", "unlocks", "card_types", "rarities", "keywords", "resources", "characters", "settings"),
    },
    Template {
        name: "line",
        summary: "Old-school party combat as a row of cards",
        rule_set: RuleSet::Line,
        tables: tables!("templates/line/": "units", "spells", "classes", "battles", "profiles", "scenarios"),
    },
    Template {
        name: "board",
        summary: "A duel of cards and pieces on a board, with tournaments",
        rule_set: RuleSet::Board,
        tables: tables!("templates/board/": "cards", "alignments", "gods", "decks", "tournaments", "profiles", "scenarios"),
    },
    Template {
        name: "blank",
        summary: "The smallest deckbuilder that can be played",
        rule_set: RuleSet::Deck,
        tables: tables!("templates/blank/": "cards", "enemies", "relics", "encounters"),
    },
];

impl Template {
    pub fn named(name: &str) -> Option<&'static Self> {
        TEMPLATES.iter().find(|template| template.name == name)
    }

    /// The smallest deck game.
    pub fn blank() -> &'static Self {
        Self::named("blank").expect("it is among the templates")
    }

    pub fn is_sample(&self) -> bool {
        self.name == TEMPLATES[0].name
    }

    pub fn document(&self) -> Document {
        Document::build(self.rule_set.schema(), |schema| {
            match self.tables.iter().find(|(name, _)| *name == schema.name) {
                Some((name, text)) => Table::from_bytes(schema, name, text.as_bytes()),
                None => Table::empty(schema),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::check::Checker;

    #[test]
    fn no_template_has_a_problem() {
        for template in TEMPLATES {
            assert_eq!(
                Checker::default().check(&template.document()).problems(),
                [],
                "{}",
                template.name
            );
        }
    }

    #[test]
    fn templates_are_in_the_layout_that_saving_writes() {
        for template in TEMPLATES {
            let document = template.document();
            for (name, text) in template.tables {
                assert!(
                    document.named(name).to_text() == text.replace("\r\n", "\n"),
                    "{}: {name}",
                    template.name
                );
            }
        }
    }
}

//! The rule sets that there are, for code that learns which one it has only when a project is
//! opened.

pub mod exported;
pub mod templates;

#[cfg(test)]
pub mod kit;
#[cfg(test)]
pub mod random_play;

use crate::game::{FromTables, Game};
use crate::table::{Document, Schema};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSet {
    Deck,
    Line,
    Board,
}

/// Evaluates `$body` with `$game` naming the rule set's [`Game`] type.
macro_rules! with_game {
    ($rule_set:expr, $game:ident => $body:expr) => {
        match $rule_set {
            $crate::rule_sets::RuleSet::Deck => {
                type $game = $crate::deck::DeckGame;
                $body
            }
            $crate::rule_sets::RuleSet::Board => {
                type $game = $crate::board::BoardGame;
                $body
            }
            $crate::rule_sets::RuleSet::Line => {
                type $game = $crate::line::LineGame;
                $body
            }
        }
    };
}
pub(crate) use with_game;

impl RuleSet {
    pub const ALL: [Self; 3] = [Self::Deck, Self::Line, Self::Board];

    pub fn is_two_sided(self) -> bool {
        with_game!(self, G => G::is_two_sided())
    }

    pub fn schema(self) -> &'static Schema {
        with_game!(self, G => G::schema())
    }

    pub fn schemas() -> Vec<&'static Schema> {
        Self::ALL.map(Self::schema).to_vec()
    }

    pub fn of(document: &Document) -> Self {
        let described = |rule_set: &Self| {
            with_game!(rule_set, G => G::schema_to_play()).game == document.schema.game
        };
        Self::ALL
            .into_iter()
            .find(described)
            .expect("every document is built from a rule set's schema")
    }
}

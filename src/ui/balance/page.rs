//! The list of the balance tab's pages.

use super::tournaments;
use crate::game::study::Studied;
use crate::rule_sets::{RuleSet, with_game};
use crate::table::Document;
use crate::ui::commands::Command;

#[derive(Clone, Copy, PartialEq)]
pub enum BalancePage {
    Report,
    Compare,
    Bots,
    Power,
    BestDecks,
    Levels,
    Tune,
    Loops,
    Scenarios,
    Testers,
    Crosstable,
    Tournaments,
}

impl BalancePage {
    /// They are in the order of the tab's list.
    pub const ALL: [Self; 12] = [
        Self::Report,
        Self::Compare,
        Self::Bots,
        Self::Power,
        Self::BestDecks,
        Self::Levels,
        Self::Tune,
        Self::Loops,
        Self::Scenarios,
        Self::Testers,
        Self::Crosstable,
        Self::Tournaments,
    ];

    pub fn opened_by(command: Command) -> Option<Self> {
        Self::ALL.into_iter().find(|page| page.command() == command)
    }

    pub fn command(self) -> Command {
        match self {
            Self::Report => Command::Report,
            Self::Compare => Command::Compare,
            Self::Bots => Command::Bots,
            Self::Power => Command::Power,
            Self::BestDecks => Command::BestDecks,
            Self::Levels => Command::Levels,
            Self::Tune => Command::Tune,
            Self::Loops => Command::Loops,
            Self::Scenarios => Command::Scenarios,
            Self::Testers => Command::Testers,
            Self::Crosstable => Command::Crosstable,
            Self::Tournaments => Command::Tournaments,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Report => "Report",
            Self::Compare => "Compare",
            Self::Bots => "Bots",
            Self::Power => "Power",
            Self::BestDecks => "Best decks",
            Self::Levels => "Levels",
            Self::Tune => "Tune",
            Self::Loops => "Loops",
            Self::Scenarios => "Scenarios",
            Self::Testers => "Testers",
            Self::Crosstable => "Decks",
            Self::Tournaments => "Tournaments",
        }
    }

    /// Whether this project has what the page studies.
    pub fn applies_to(self, document: &Document) -> bool {
        match self {
            Self::Crosstable => {
                with_game!(RuleSet::of(document), G => !G::contenders(document).is_empty())
            }
            Self::BestDecks => RuleSet::of(document) == RuleSet::Deck,
            Self::Levels => !crate::lab::level_names(document).is_empty(),
            Self::Tournaments => document.table(tournaments::TABLE).is_some(),
            Self::Report
            | Self::Compare
            | Self::Bots
            | Self::Power
            | Self::Tune
            | Self::Loops
            | Self::Scenarios
            | Self::Testers => true,
        }
    }
}

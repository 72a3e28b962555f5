//! Results in words, the same in the window, the terminal and a page.

use super::{Estimate, Summary};
use crate::engine::Keyword;
use crate::game::study::RowLabel;
use crate::game::{FromTables, Measure, Setup};
use crate::rule_sets::{RuleSet, with_game};
use crate::table::Document;
use crate::table::words::{counted, label};

impl Measure {
    /// One fight of a run is nearly always won, and the question is at what price.
    pub fn usual(document: &Document, setup: &Setup) -> Self {
        if with_game!(RuleSet::of(document), G => G::is_one_fight(setup)) {
            Self::HpLost
        } else {
            Self::WinRate
        }
    }

    pub fn title(self) -> String {
        label(self.name())
    }

    /// 1 if more is better for the player, and otherwise -1.
    pub fn direction(self) -> f64 {
        if self == Self::WinRate { 1.0 } else { -1.0 }
    }

    /// From the number in JSON to the one that people read and type.
    pub fn scale(self) -> f64 {
        if self == Self::WinRate { 100.0 } else { 1.0 }
    }

    /// `52.1%`, `12.4`
    pub fn level(self, value: f64) -> String {
        format!(
            "{:.1}{}",
            value * self.scale(),
            if self == Self::WinRate { "%" } else { "" }
        )
    }

    /// `50.0 to 54.3`
    pub fn interval(self, estimate: Estimate) -> String {
        format!(
            "{:.1} to {:.1}",
            estimate.ci[0] * self.scale(),
            estimate.ci[1] * self.scale()
        )
    }

    /// `+3.1`, in points for a rate.
    pub fn shift(self, value: f64) -> String {
        let tenths = (value * self.scale() * 10.0).round();
        if tenths == 0.0 {
            "0.0".into()
        } else {
            format!("{:+.1}", tenths / 10.0)
        }
    }

    pub fn shift_interval(self, shift: Estimate) -> String {
        format!("{} to {}", self.shift(shift.ci[0]), self.shift(shift.ci[1]))
    }

    /// `up 3.1 points`, `no detectable change`
    pub fn verdict(self, shift: Estimate) -> String {
        if !shift.is_detectable() {
            return "no detectable change".into();
        }
        let way = if shift.value > 0.0 { "up" } else { "down" };
        let size = shift.value.abs() * self.scale();
        let digits = if size < 0.1 { 2 } else { 1 };
        format!(
            "{way} {size:.digits$}{}",
            if self == Self::WinRate { " points" } else { "" }
        )
    }
}

/// `Bash + Strike`
pub fn names(rows: &[RowLabel]) -> String {
    rows.iter()
        .map(|row| row.name.as_str())
        .collect::<Vec<_>>()
        .join(" + ")
}

impl Summary {
    /// `2,000 games by the greedy bot, seed 1`
    pub(crate) fn provenance(&self) -> String {
        let against = self
            .opponent
            .as_ref()
            .map(|bot| format!(" against {bot}"))
            .unwrap_or_default();
        format!(
            "{}{} by the {} bot{against}, seed {}",
            counted(self.games as usize, "game"),
            self.scope,
            self.bot,
            self.seed
        )
    }
}

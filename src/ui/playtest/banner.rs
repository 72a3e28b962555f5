//! The strip that tells what an edit did to the game in progress.

use egui::{Frame, Panel, Ui, vec2};

use super::timeline::Timeline;
use crate::game::SetupError;
use crate::table::diff::{self, Difference};
use crate::table::words::counted;
use crate::ui::theme::{Palette, SMALL};
use crate::ui::widgets::{self, Icon};

/// A state's numbers, by name.
pub type Facts = Vec<(String, String)>;

pub enum Banner {
    Replayed {
        edits: Vec<Difference>,
        before: Facts,
        after: Facts,
    },
    /// The game goes on with the tables as they last were playable.
    Unplayable(SetupError),
    OtherContent,
}

impl Banner {
    fn lines(&self, timeline: &Timeline) -> [String; 2] {
        let is_ahead = matches!(self, Self::OtherContent) || timeline.wanted > timeline.taken();
        let stop = timeline.refusal.as_ref().filter(|_| is_ahead);
        let stop = stop.map(|reason| {
            format!(
                "Action {} is no longer possible, so the game stops before it: {reason}.",
                timeline.captions.len() + 1
            )
        });
        match self {
            Self::Replayed { edits, before, after } => {
                let edits =
                    if let [only] = edits.as_slice() { only.to_string() } else { diff::summary(edits) };
                [format!("Played again with {edits}"), stop.unwrap_or_else(|| differences(before, after))]
            }
            Self::Unplayable(error) => {
                let cause = match error {
                    SetupError::Content(errors) if let [only] = errors.as_slice() => only.to_string(),
                    SetupError::Content(errors) => format!(
                        "{}, such as {}",
                        counted(errors.len(), "error"),
                        errors.first().map(ToString::to_string).unwrap_or_default()
                    ),
                    SetupError::Request(reason) => reason.clone(),
                };
                ["The edit cannot be played yet, so the game keeps the numbers that it had".into(), cause]
            }
            Self::OtherContent => [
                "This replay was recorded on different content".into(),
                stop.unwrap_or(
                    "All its actions are still possible, but they may have turned out otherwise.".into(),
                ),
            ],
        }
    }

    /// Returns whether it is to stay.
    pub fn show(&self, ui: &mut Ui, timeline: &Timeline) -> bool {
        let palette = Palette::of(ui);
        let went_well = matches!(self, Self::Replayed { .. }) && timeline.wanted == timeline.taken();
        let (symbol, colour) = if went_well {
            (Icon::RefreshCw, palette.accent)
        } else {
            (Icon::TriangleAlert, palette.warning)
        };
        let frame =
            Frame::new().fill(palette.canvas.lerp_to_gamma(colour, 0.13)).inner_margin(vec2(12.0, 4.0));
        let ([title, detail], mut stays) = (self.lines(timeline), true);
        Panel::top("banner").frame(frame).show(ui, |ui| {
            let words = |ui: &mut Ui| {
                ui.label(widgets::icon(symbol).color(colour));
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.add(
                        egui::Label::new(widgets::strong(format!("{title:.400}")).size(SMALL + 1.0))
                            .truncate(),
                    );
                    ui.add(
                        egui::Label::new(egui::RichText::new(format!("{detail:.600}")).size(SMALL + 1.0))
                            .truncate(),
                    );
                });
            };
            egui::Sides::new()
                .height(32.0)
                .shrink_left()
                .show(ui, words, |ui| stays = !widgets::icon_button(ui, Icon::X, "Dismiss").clicked());
        });
        stays
    }
}

/// `Rat's HP 16 → 10 · Incoming 12 → 6`. A number that only one side has is 0 on the other.
fn differences(before: &Facts, after: &Facts) -> String {
    fn value<'a>(facts: &'a Facts, name: &str) -> Option<&'a str> {
        facts.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }
    let names = after
        .iter()
        .chain(before.iter().filter(|(name, _)| value(after, name).is_none()))
        .map(|(name, _)| name);
    let pairs = names.map(|name| (name, [before, after].map(|facts| value(facts, name).unwrap_or("0"))));
    let changed: Vec<_> = pairs
        .filter(|(_, [old, new])| old != new)
        .map(|(name, [old, new])| format!("{name} {old} → {new}"))
        .collect();
    if changed.is_empty() { "The game so far comes out the same.".into() } else { changed.join("  ·  ") }
}

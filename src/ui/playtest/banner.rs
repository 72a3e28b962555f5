//! The strip that tells what an edit did to the game in progress.

use egui::{Frame, Panel, Ui, vec2};

use crate::engine::Outcome;
use crate::game::SetupError;
use crate::game::timeline::Timeline;
use crate::table::diff::{self, Difference};
use crate::table::words::counted;
use crate::view::theme::{Palette, SMALL};
use crate::view::widgets::{self, Icon};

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
    /// A replay has been opened that was recorded on other content, or by older rules.
    OtherReplay {
        same_content: bool,
        same_rules: bool,
        /// These are the recorded outcome and the present one, if they differ.
        outcomes: Option<[Option<Outcome>; 2]>,
    },
}

/// What the user has done about a banner.
#[derive(PartialEq)]
pub enum Reaction {
    Dismissed,
    /// The earlier rooms are to be played again too.
    WholeRun,
}

impl Banner {
    fn lines(&self, timeline: &Timeline) -> [String; 2] {
        let is_ahead = matches!(self, Self::OtherReplay { .. }) || timeline.is_cut_short();
        let stop = timeline
            .obstacle()
            .filter(|_| is_ahead)
            .map(|(action, reason)| {
                format!(
                    "Action {action} is no longer possible, so the game stops before it: {reason}."
                )
            });
        match self {
            Self::Replayed {
                edits,
                before,
                after,
            } => {
                let edits = if let [only] = edits.as_slice() {
                    only.to_string()
                } else {
                    diff::summary(edits)
                };
                let what = if timeline.keeps_earlier_rooms() {
                    "This room played"
                } else {
                    "Played"
                };
                [
                    format!("{what} again with {edits}"),
                    stop.unwrap_or_else(|| differences(before, after)),
                ]
            }
            Self::Unplayable(error) => {
                let cause = match error {
                    SetupError::Content(errors) if let [only] = errors.as_slice() => {
                        only.to_string()
                    }
                    SetupError::Content(errors) => format!(
                        "{}, such as {}",
                        counted(errors.len(), "error"),
                        errors.first().map(ToString::to_string).unwrap_or_default()
                    ),
                    SetupError::Request(reason) => reason.clone(),
                };
                [
                    "The edit cannot be played yet, so the game keeps the numbers that it had"
                        .into(),
                    cause,
                ]
            }
            Self::OtherReplay {
                same_content,
                same_rules,
                outcomes,
            } => {
                let title = match (same_content, same_rules) {
                    (true, false) => "The rules have changed since this replay was recorded",
                    (false, false) => {
                        "This replay was recorded on different content, and the rules have changed \
                         since"
                    }
                    (_, true) => "This replay was recorded on different content",
                };
                let ending = match outcomes.map(|both| both.map(Outcome::in_words)) {
                    Some([then, now]) => {
                        format!("As recorded the game was {then}; now it is {now}.")
                    }
                    None => "All its actions are still possible, but they may have turned out \
                        otherwise."
                        .into(),
                };
                [title.into(), stop.unwrap_or(ending)]
            }
        }
    }

    pub fn show(&self, ui: &mut Ui, timeline: &Timeline) -> Option<Reaction> {
        let palette = Palette::of(ui);
        let went_well = matches!(self, Self::Replayed { .. }) && !timeline.is_cut_short();
        let (symbol, colour) = if went_well {
            (Icon::RefreshCw, palette.accent)
        } else {
            (Icon::TriangleAlert, palette.warning)
        };
        let frame = Frame::new()
            .fill(palette.canvas.lerp_to_gamma(colour, 0.13))
            .inner_margin(vec2(12.0, 4.0));
        let [title, detail] = self.lines(timeline);
        let mut reaction = None;
        Panel::top("banner").frame(frame).show(ui, |ui| {
            let words = |ui: &mut Ui| {
                ui.label(widgets::icon(symbol).color(colour));
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.add(
                        egui::Label::new(
                            widgets::strong(format!("{title:.400}")).size(SMALL + 1.0),
                        )
                        .truncate(),
                    );
                    ui.add(
                        egui::Label::new(
                            egui::RichText::new(format!("{detail:.600}")).size(SMALL + 1.0),
                        )
                        .truncate(),
                    );
                });
            };
            let buttons = |ui: &mut Ui| {
                if widgets::icon_button(ui, Icon::X, "Dismiss").clicked() {
                    reaction = Some(Reaction::Dismissed);
                }
                let help = "The earlier rooms stand as you played them. This plays them again too, \
                    on the tables as they are now, and may stop at an action that is no longer \
                    possible.";
                if matches!(self, Self::Replayed { .. })
                    && timeline.keeps_earlier_rooms()
                    && ui
                        .button("Play the whole run again")
                        .on_hover_text(help)
                        .clicked()
                {
                    reaction = Some(Reaction::WholeRun);
                }
            };
            egui::Sides::new()
                .height(32.0)
                .shrink_left()
                .show(ui, words, buttons);
        });
        reaction
    }
}

/// `Rat's HP 16 → 10 · Incoming 12 → 6`. A number that only one side has is 0 on the other.
fn differences(before: &Facts, after: &Facts) -> String {
    fn value<'a>(facts: &'a Facts, name: &str) -> Option<&'a str> {
        facts
            .iter()
            .find(|(known, _)| known == name)
            .map(|(_, value)| value.as_str())
    }
    let names = after
        .iter()
        .chain(
            before
                .iter()
                .filter(|(name, _)| value(after, name).is_none()),
        )
        .map(|(name, _)| name);
    let pairs = names.map(|name| {
        (
            name,
            [before, after].map(|facts| value(facts, name).unwrap_or("0")),
        )
    });
    let changed: Vec<_> = pairs
        .filter(|(_, [old, new])| old != new)
        .map(|(name, [old, new])| format!("{name} {old} → {new}"))
        .collect();
    if changed.is_empty() {
        "The game so far comes out the same.".into()
    } else {
        changed.join("  ·  ")
    }
}

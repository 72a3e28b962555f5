//! Keeps fast typing in order.
//!
//! Shortcuts are read at the start of a frame and text fields later, so "type, Enter, type"
//! arriving in one slow frame would be taken out of order. Each key that commands something
//! therefore gets a frame to itself.

use egui::{Event, Key};

#[derive(Default)]
pub struct Pacing {
    waiting: Vec<Event>,
}

#[derive(Clone, Copy, PartialEq)]
enum InputKind {
    Text,
    /// Repeats of one arrow key can share a frame, or holding it would build a backlog.
    Arrow(Key),
    Command,
}

fn class(event: &Event) -> Option<InputKind> {
    match event {
        Event::Text(_) | Event::Ime(_) => Some(InputKind::Text),
        Event::Copy | Event::Cut | Event::Paste(_) => Some(InputKind::Command),
        Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } => match key {
            _ if modifiers.command || modifiers.alt => Some(InputKind::Command),
            Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight => {
                Some(InputKind::Arrow(*key))
            }
            Key::Backspace => Some(InputKind::Text),
            Key::Enter | Key::Tab | Key::Escape | Key::Delete | Key::F2 => Some(InputKind::Command),
            _ => None,
        },
        _ => None,
    }
}

impl Pacing {
    /// Leaves in `events` those for this frame. Returns whether more are waiting.
    pub fn admit(&mut self, events: &mut Vec<Event>) -> bool {
        events.splice(0..0, self.waiting.drain(..));
        let mut classes = events
            .iter()
            .enumerate()
            .filter_map(|(at, event)| Some((at, class(event)?)));
        let first = classes.next().map(|(_, class)| class);
        let cut = classes
            .find(|(_, class)| Some(*class) != first || *class == InputKind::Command)
            .map(|(at, _)| at);
        self.waiting = events.split_off(cut.unwrap_or(events.len()));
        !self.waiting.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_and_commands_reach_separate_frames_in_order() {
        let text = |text: &str| Event::Text(text.into());
        let key = |key| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: egui::Modifiers::NONE,
        };
        let frames = [
            vec![text("1"), text("2")],
            vec![key(Key::Enter)],
            vec![key(Key::Enter)],
            vec![key(Key::ArrowUp); 2],
            vec![text("3")],
        ];
        let mut pacing = Pacing::default();
        let mut events = frames.concat();
        for (at, expected) in frames.iter().enumerate() {
            assert_eq!(pacing.admit(&mut events), at < 4);
            assert_eq!(std::mem::take(&mut events), *expected);
        }
    }
}

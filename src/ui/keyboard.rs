//! Corrections to how egui hears the keyboard, for the whole window.

use egui::{Context, Event, FullOutput, ImeEvent, Key, Modifiers, RawInput};

#[derive(Default)]
pub struct Keyboard {
    /// Text comes without modifiers, and perhaps a frame after its key.
    modifiers: Modifiers,
    /// Whether this frame brings text that an input method is still composing.
    is_composing: bool,
}

/// Whether `event` brings text that an input method is still composing.
pub fn is_composition(event: &Event) -> bool {
    matches!(event, Event::Ime(ImeEvent::Preedit { text, .. }) if !text.is_empty())
}

impl Keyboard {
    /// egui takes Alt+F for an `f` and Alt+F4 for F4, though they are meant for the desktop.
    fn is_for_the_desktop(&mut self, event: &Event) -> bool {
        if let Event::ModifiersChanged(modifiers)
        | Event::Key {
            modifiers,
            pressed: true,
            ..
        } = event
        {
            self.modifiers = *modifiers;
        }
        if !self.modifiers.alt || self.modifiers.ctrl {
            return false;
        }
        match event {
            Event::Text(_) => true,
            // With Alt, these move rows, break lines and edit words.
            Event::Key {
                key: Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight,
                ..
            } => false,
            Event::Key {
                key: Key::Enter | Key::Backspace | Key::Delete,
                ..
            } => false,
            Event::Key { pressed, .. } => *pressed,
            _ => false,
        }
    }
}

impl egui::Plugin for Keyboard {
    fn debug_name(&self) -> &'static str {
        "Keyboard"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        // On a Mac that key is Option, which is how `@` and `é` are typed.
        if !ctx.os().is_mac() {
            input.events.retain(|event| !self.is_for_the_desktop(event));
        }
        self.is_composing = input.events.iter().any(is_composition);
    }

    /// egui ends a composition whenever the focus moves, but its first key is what opens a cell's
    /// field.
    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        if self.is_composing
            && let Some(input_method) = &mut output.platform_output.ime
        {
            input_method.should_interrupt_composition = false;
        }
    }
}

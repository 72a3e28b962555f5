//! Pieces that every game's table has.

use egui::{Frame, Key, Margin, Modifiers, Panel, Ui};

use super::{Control, Move, Stage};
use crate::game::Game;
use crate::view::theme::{self, Palette};
use crate::view::widgets::{self, Icon};

pub const DIGITS: [Key; 10] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
    Key::Num0,
];

impl Stage<'_> {
    pub fn log_panel(&mut self, ui: &mut Ui) {
        let Some(log) = &mut self.log else { return };
        // Beside a form in a small window, the table needs the room more.
        if ui.available_width() < 760.0
            && ui.available_width() < ui.ctx().content_rect().width() - 100.0
        {
            return;
        }
        let frame = Frame::new()
            .fill(Palette::of(ui).panel)
            .inner_margin(Margin {
                left: 12,
                right: 2,
                top: 0,
                bottom: 0,
            });
        let width = (ui.available_width() * 0.23).clamp(230.0, 340.0).round();
        Panel::right("log")
            .resizable(false)
            .exact_size(width)
            .frame(frame)
            .show(ui, |ui| log(ui));
    }

    /// Whether the person at the screen has something to decide.
    pub fn awaits_a_person(&self) -> bool {
        self.control == Control::Person && !self.busy
    }

    pub fn pressed(&self, ui: &Ui, key: Key) -> bool {
        self.keyboard
            && self.awaits_a_person()
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
    }

    /// Shows what takes the place of a person's controls.
    pub fn while_the_bot_acts<G: Game>(&self, ui: &mut Ui) -> Option<Move<G>> {
        let is_asked = self.control == Control::PausedBot
            && !self.busy
            && widgets::button(ui, Icon::StepForward, "Let the bot move").clicked();
        is_asked.then_some(Move::BotStep)
    }

    pub fn play_anew<G: Game>(&self, ui: &mut Ui) -> Option<Move<G>> {
        let is_asked = widgets::primary(ui, None, &self.anew).clicked();
        is_asked.then_some(Move::PlayAnew)
    }
}

/// Whether there is only a phone's width to lay things out in.
pub fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < 700.0
}

/// From the right: the steps of a round, with the one that it is at.
pub fn steps(ui: &mut Ui, names: &[String], now: Option<usize>) {
    let palette = Palette::of(ui);
    ui.spacing_mut().item_spacing.x = 2.0;
    for (at, name) in names.iter().enumerate().rev() {
        let (fill, ink) = if Some(at) == now {
            (palette.accent, palette.on_accent)
        } else {
            (theme::CLEAR, palette.muted)
        };
        let text = ui
            .painter()
            .layout_no_wrap(name.clone(), theme::bold(theme::SMALL + 0.5), ink);
        let (_, rect) = ui.allocate_space(egui::vec2(text.size().x + 16.0, 22.0));
        ui.painter().rect_filled(rect, 11, fill);
        ui.painter()
            .galley(rect.center() - text.size() / 2.0, text, ink);
    }
}

/// What is being asked, with a line under it, and its buttons from the right.
pub fn question(ui: &mut Ui, title: &str, detail: &str, buttons: impl FnOnce(&mut Ui)) {
    let words = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.add_space(4.0);
            ui.add(egui::Label::new(egui::RichText::new(title).font(theme::bold(15.0))).truncate());
            ui.add(egui::Label::new(egui::RichText::new(detail).weak()).truncate());
        })
    };
    egui::Sides::new()
        .height(46.0)
        .shrink_left()
        .show(ui, words, buttons);
}

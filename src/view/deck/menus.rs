//! Options to choose from: an event's page, and the lists that rest sites, rewards and effects
//! offer.

use egui::{Align, Frame, Layout, Sense, Ui, UiBuilder, vec2};

use super::Table;
use super::rooms::heading;
use crate::engine::say;
use crate::engine::{Action, Choice, EventVisit, Listed};
use crate::view::is_narrow;
use crate::view::parts::DIGITS;
use crate::view::theme::{self, Palette};
use crate::view::widgets::{self, Icon};

/// Lines of text are hard to read when they are wider than this.
const READING_WIDTH: f32 = 620.0;

impl Table<'_, '_> {
    pub(super) fn event(&mut self, ui: &mut Ui, visit: &EventVisit) {
        let content = self.game.content();
        let label = &content[visit.event].label;
        heading(ui, Icon::MessageCircleQuestionMark, &label.name, "", None);
        let side = (ui.available_width() * 0.28)
            .min(ui.available_height())
            .min(240.0)
            .floor();
        let (layout, size) = if is_narrow(ui) {
            (
                Layout::top_down(Align::Min),
                vec2(ui.available_width(), 140.0),
            )
        } else {
            (Layout::left_to_right(Align::Min), vec2(side, side))
        };
        let spare =
            (ui.available_size() - vec2(side + 22.0 + READING_WIDTH, 420.0)).max(egui::Vec2::ZERO);
        ui.add_space(if is_narrow(ui) { 0.0 } else { 0.3 * spare.y }.round());
        ui.with_layout(layout, |ui| {
            ui.add_space((spare.x / 2.0).round());
            ui.spacing_mut().item_spacing.x = 22.0;
            let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
            self.stage
                .gallery
                .paint(ui.painter(), rect, 12, &label.art("event"));
            self.edit_on_right_click(&response, "events", label);
            ui.vertical(|ui| {
                egui::ScrollArea::vertical().show(ui, |ui| {
                    ui.set_max_width(ui.available_width().min(READING_WIDTH));
                    story(ui, &visit.told);
                    story(ui, visit.page(content).map_or("", |page| &page.text));
                    self.options(ui, 0);
                    if self.is_legal(Action::Leave)
                        && (widgets::primary(ui, None, &say!(self, "Go on")).clicked()
                            || self.is_entered(ui))
                    {
                        self.act(Action::Leave);
                    }
                });
            });
        });
    }

    /// Those of the room, one under the other. So many number keys are taken by other things.
    pub(super) fn options(&mut self, ui: &mut Ui, keys_taken: u32) {
        for (open, index) in self.run.options(&self.game.rules).iter().zip(0..) {
            self.entry(
                ui,
                Listed::Option(open.option),
                keys_taken + index,
                Action::Option { index },
            );
        }
    }

    /// A choice among options, relics or potions.
    pub(super) fn listed_choice(&mut self, ui: &mut Ui, choice: &Choice) {
        let page = choice
            .page
            .and_then(|(menu, page)| self.game.content()[menu].page(page));
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                reading_column(ui, |ui| {
                    story(ui, page.map_or("", |page| &page.text));
                    for (nth, (listed, number)) in (0..).zip(choice.listed()).take(200) {
                        self.entry(
                            ui,
                            listed,
                            nth,
                            Action::Select {
                                answer: Some(number),
                            },
                        );
                    }
                });
            });
    }

    /// A wide button with a name, what it does and what it costs. The key of its number presses it.
    fn entry(&mut self, ui: &mut Ui, listed: Listed, nth: u32, action: Action) {
        let palette = Palette::of(ui);
        let content = self.game.content();
        let (name, does) = content.listed_in_words(listed, self.run.stage());
        let cost = content.bill_in_words(&self.run.bill_for(&self.game.rules, listed));
        let art = match listed {
            Listed::Option(_) => None,
            Listed::Relic(relic) => Some(content[relic].label.art("relic")),
            Listed::Potion(potion) => Some(content[potion].label.art("potion")),
        };
        let is_open = self.is_legal(action);
        let builder = UiBuilder::new()
            .id_salt(("entry", nth))
            .sense(Sense::click());
        let shown = ui.scope_builder(if is_open { builder } else { builder.disabled() }, |ui| {
            let is_lit = is_open && (ui.response().hovered() || ui.response().has_focus());
            ui.style_mut().interaction.selectable_labels = false;
            let frame = Frame::new().corner_radius(8).inner_margin(vec2(12.0, 7.0));
            let frame = if is_lit {
                frame.fill(palette.hover).stroke((1.0, palette.accent))
            } else {
                frame.fill(palette.raised).stroke((1.0, palette.line))
            };
            frame.show(ui, |ui| {
                ui.take_available_width();
                ui.spacing_mut().item_spacing = vec2(10.0, 1.0);
                ui.spacing_mut().interact_size.y = 20.0;
                ui.horizontal_top(|ui| {
                    ui.weak((nth + 1).to_string());
                    if let Some(art) = &art {
                        let (_, rect) = ui.allocate_space(vec2(40.0, 40.0));
                        self.stage.gallery.paint(ui.painter(), rect, 6, art);
                    }
                    ui.vertical(|ui| {
                        ui.horizontal_wrapped(|ui| {
                            ui.label(widgets::strong(name));
                            if !cost.is_empty() {
                                ui.colored_label(
                                    if is_open { palette.gold } else { palette.error },
                                    say!(content, "Costs {1}", cost),
                                );
                            }
                        });
                        if !does.is_empty() {
                            ui.add(egui::Label::new(egui::RichText::new(&does).weak()).wrap());
                        }
                    });
                });
            });
        });
        let is_keyed = DIGITS
            .get(nth as usize)
            .is_some_and(|key| self.stage.pressed(ui, *key));
        if is_open
            && (widgets::named(shown.response, &format!("Choose {name}")).clicked() || is_keyed)
        {
            self.act(action);
        }
    }
}

/// Shows `contents` in the middle, no wider than is good to read.
pub(super) fn reading_column(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let width = ui.available_width().min(READING_WIDTH);
    ui.horizontal_top(|ui| {
        ui.add_space((ui.available_width() - width) / 2.0);
        ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), contents);
    });
}

fn story(ui: &mut Ui, text: &str) {
    if !text.is_empty() {
        ui.add(
            egui::Label::new(
                egui::RichText::new(format!("{text:.4000}")).font(theme::regular(15.5)),
            )
            .wrap(),
        );
        ui.add_space(6.0);
    }
}

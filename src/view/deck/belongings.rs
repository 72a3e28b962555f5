//! The strip of what the player has, whatever room they are in.

use egui::{Align, Frame, Key, Layout, Panel, Sense, Ui, vec2};

use super::Table;
use super::piles::Browser;
use crate::deck::wording::level_in_words;
use crate::engine::say;
use crate::engine::{
    Content, FighterId, Lasts, NUMBER_LIMIT, Phase, Plan, RelicId, ResourceId, StateOwner,
};
use crate::game::preview::Art;
use crate::view::is_narrow;
use crate::view::theme::{self, Palette};
use crate::view::widgets::touch;
use crate::view::widgets::{self, Icon};

impl Table<'_, '_> {
    pub(super) fn belongings(&mut self, ui: &mut Ui) {
        let frame = Frame::new()
            .fill(Palette::of(ui).canvas)
            .inner_margin(vec2(12.0, 4.0));
        Panel::top("belongings").frame(frame).show(ui, |ui| {
            if is_narrow(ui) {
                ui.horizontal_wrapped(|ui| {
                    self.health_and_wealth(ui);
                    self.whereabouts(ui);
                });
                ui.horizontal(|ui| {
                    self.potion_slots(ui);
                    self.deck_and_relics(ui);
                });
                return;
            }
            ui.horizontal(|ui| {
                self.health_and_wealth(ui);
                self.potion_slots(ui);
                self.whereabouts(ui);
                self.encounter_name(ui);
                self.deck_and_relics(ui);
            });
        });
    }

    fn health_and_wealth(&self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        let hero = &self.run.hero;
        ui.spacing_mut().item_spacing.x = 16.0;
        let shown = self
            .screen
            .scene
            .vitals(FighterId::PLAYER)
            .filter(|_| self.stage.busy);
        let hp = shown.map_or(hero.hp, |vitals| vitals.hp);
        widgets::fact(
            ui,
            Icon::Heart,
            &say!(self, "{1}/{2} HP", hp, hero.max_hp),
            palette.error,
        );
        widgets::fact(
            ui,
            Icon::Coins,
            &say!(self, "{1} gold", hero.gold),
            palette.gold,
        );
        self.lasting_resources(ui);
    }

    fn encounter_name(&self, ui: &mut Ui) {
        let is_at_hand = matches!(
            self.run.phase,
            Phase::Combat | Phase::Reward(_) | Phase::Over(_)
        );
        if let Some(encounter) = self.run.encounter
            && self.run.fight.is_some()
            && is_at_hand
            && ui.available_width() > 620.0
        {
            let name = format!("{:.32}", self.game.content()[encounter].label.name.as_str());
            widgets::fact(ui, Icon::Swords, &name, Palette::of(ui).text);
        }
    }

    fn deck_and_relics(&mut self, ui: &mut Ui) {
        let hero = &self.run.hero;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let mut deck = say!(self, "Deck {1}", hero.deck.len());
            if !self.game.rules.on_top.is_empty() {
                deck += &format!(" + {} on trial", self.game.rules.on_top.len());
            }
            if widgets::button(ui, Icon::Layers, &deck).clicked() || self.stage.pressed(ui, Key::D)
            {
                self.screen.browser = Some(Browser::Deck);
            }
            if !self.run.map.is_empty()
                && self.run.phase != Phase::Map
                && (widgets::button(ui, Icon::Map, &say!(self, "Map")).clicked()
                    || self.stage.pressed(ui, Key::M))
            {
                self.screen.browser = Some(Browser::Map);
                self.screen.has_found_the_way = false;
            }
            self.relic_row(ui, &hero.relics);
        });
    }

    fn whereabouts(&self, ui: &mut Ui) {
        let Plan::Run(rules) = &self.game.rules.plan else {
            return;
        };
        let content = self.game.content();
        let run = self.run;
        let mut words = match rules.acts.len() {
            1 => say!(self, "Floor {1} of {2}", run.floor(), rules.floors()),
            _ => say!(self, "Act {1}, floor {2}", run.act.number(), run.floor()),
        };
        if !content.levels.is_empty() {
            words = say!(self, "{1}, level {2}", words, content.levels.len());
        }
        let response = widgets::fact(ui, Icon::Footprints, &words, Palette::of(ui).text);
        if !content.levels.is_empty() {
            touch::explain(&response, |ui| {
                for (at, level) in content.levels.iter().enumerate().take(30) {
                    ui.label(widgets::strong(level.label.name.as_str()));
                    ui.label(
                        content.worded(|content| {
                            level_in_words(content, &content.levels[at]).join(" ")
                        }),
                    );
                }
            });
        }
    }

    /// Between fights, those of the designer's own resources that last for the run.
    fn lasting_resources(&self, ui: &mut Ui) {
        if self.run.phase != Phase::Combat {
            self.run.look(&self.game.rules, |fight, content| {
                for (resource, amount) in fight
                    .own_resources(content)
                    .filter(|(resource, _)| content[*resource].lasts == Lasts::Run)
                {
                    resource_fact(ui, content, resource, amount);
                }
            });
        }
    }

    /// From the right, in the order owned; those that do not fit are counted.
    fn relic_row(&mut self, ui: &mut Ui, relics: &[RelicId]) {
        ui.spacing_mut().item_spacing.x = 3.0;
        let room = ((ui.available_width() - 30.0) / 29.0).max(0.0) as usize;
        if let Some(hidden) = relics.get(room..).filter(|hidden| !hidden.is_empty()) {
            let names: Vec<_> = hidden
                .iter()
                .take(40)
                .map(|relic| self.game.content()[*relic].label.name.as_str())
                .collect();
            touch::explain(&ui.weak(format!("+{}", hidden.len())), |ui| {
                ui.label(names.join(", "));
            });
        }
        for relic in relics.iter().take(room).rev() {
            self.relic(ui, *relic, 26.0);
        }
    }

    pub(super) fn relic(&mut self, ui: &mut Ui, id: RelicId, side: f32) {
        let relic = &self.game.content()[id];
        let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::CLICK);
        self.edit_on_right_click(&response, "relics", &relic.label);
        self.stage
            .gallery
            .paint(ui.painter(), rect, 6, &relic.label.art("relic"));
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, &relic.label.name));
        let marks = self
            .run
            .combat()
            .map_or(&self.run.hero.states[..], |fight| fight.states());
        let counters = self.game.content().counters(marks, StateOwner::Relic(id));
        if let Some((_, value)) = counters.first() {
            let text =
                ui.painter()
                    .layout_no_wrap(value.to_string(), theme::bold(10.0), theme::ON_ART);
            let badge = egui::Align2::RIGHT_BOTTOM
                .anchor_size(rect.right_bottom() + vec2(-1.0, 2.0), text.size());
            ui.painter()
                .rect_filled(badge.expand2(vec2(2.5, 0.0)), 5, theme::BEHIND_ART);
            ui.painter().galley(badge.min, text, theme::ON_ART);
        }
        touch::explain(&response, |ui| {
            ui.label(widgets::strong(relic.label.name.as_str()));
            ui.label(self.game.content().relic_text(id));
            for (name, value) in counters.iter() {
                ui.weak(format!("{name}: {value}"));
            }
        });
    }
}

pub(super) fn resource_fact(ui: &mut Ui, content: &Content, id: ResourceId, amount: i32) {
    let resource = &content[id];
    let palette = Palette::of(ui);
    let symbol = widgets::emblem::icon_of(&Art {
        icon: resource.icon.to_string(),
        ..resource.label.art("generator")
    });
    let most = if resource.most < NUMBER_LIMIT {
        format!("/{}", resource.most)
    } else {
        String::new()
    };
    let colour = resource
        .colour
        .map_or(palette.mana, |own| palette.of_rgb(own));
    widgets::fact(
        ui,
        symbol,
        &format!("{amount}{most} {:.16}", content.resource_noun(id)),
        colour,
    );
}

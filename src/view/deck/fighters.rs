//! One fighter: its intent, portrait, health and statuses.

use egui::{Align2, Color32, Painter, Rect, Response, Sense, StrokeKind, Ui, pos2, vec2};

use super::Table;
use super::scene::Vitals;
use crate::deck::log::name_of;
use crate::engine::say;
use crate::engine::{
    Content, Effect, Fight, FightSide, FighterId, Intent, MoveDef, StateOwner, Target,
};
use crate::game::preview::Art;
use crate::table::words::label;
use crate::view::theme::{self, BODY, Palette, SMALL};
use crate::view::widgets::touch;
use crate::view::widgets::{self, Icon};

const INTENT_HEIGHT: f32 = 44.0;
/// The name, the bar and two lines of statuses.
const UNDER_PORTRAIT: f32 = 92.0;

/// Those of the words in a move's intent, or else of what it does.
fn intent_icons(content: &Content, next: &MoveDef, palette: &Palette) -> Vec<(Icon, Color32)> {
    let icon = |word| match word {
        "attack" => Some((Icon::Sword, palette.error)),
        "defend" | "block" => Some((Icon::Shield, palette.block)),
        "buff" => Some((Icon::ChevronsUp, palette.good)),
        "debuff" => Some((Icon::ChevronsDown, palette.warning)),
        "heal" => Some((Icon::HeartPlus, palette.good)),
        "unknown" => Some((Icon::CircleHelp, palette.muted)),
        "summon" => Some((Icon::UsersRound, palette.warning)),
        "flee" | "escape" => Some((Icon::LogOut, palette.muted)),
        "sleep" | "stun" => Some((Icon::Moon, palette.muted)),
        _ => None,
    };
    let label = next.intent.to_lowercase();
    let mut icons: Vec<_> = label
        .split(|c: char| !c.is_alphabetic())
        .filter_map(icon)
        .collect();
    if icons.is_empty() {
        let purposes: std::collections::BTreeSet<_> = next
            .effects
            .iter()
            .map(|effect| purpose(content, effect))
            .collect();
        icons.extend(purposes.into_iter().filter_map(icon));
    }
    icons.truncate(3);
    if icons.is_empty() {
        vec![(Icon::Hourglass, palette.muted)]
    } else {
        icons
    }
}

/// The word that an intent would have for this effect.
fn purpose(content: &Content, effect: &Effect) -> &'static str {
    let op = effect.op.def();
    let is_hostile = effect.target != Target::Doer && !effect.target.is_among_allies();
    match op.name {
        "block" | "heal" | "summon" | "flee" => op.name,
        "damage" | "lose_hp" if is_hostile => "attack",
        "apply" if content[effect.arguments.status].debuff => "debuff",
        _ if is_hostile || !op.has_target() => "debuff",
        _ => "buff",
    }
}

impl Table<'_, '_> {
    pub(super) fn fighter(
        &mut self,
        ui: &Ui,
        fight: &Fight,
        who: FighterId,
        place: Rect,
        // With the key that aims at it.
        intent: Option<(&Intent, usize)>,
    ) -> Response {
        let palette = Palette::of(ui);
        let content = self.game.content();
        let vitals = self
            .screen
            .scene
            .vitals(who)
            .filter(|_| self.stage.busy)
            .cloned()
            .unwrap_or_else(|| Vitals::of(fight, who));
        let side = (place.width() - 22.0)
            .min(place.height() - INTENT_HEIGHT - UNDER_PORTRAIT - 12.0)
            .clamp(40.0, 170.0)
            .floor();
        let whole = Rect::from_center_size(
            place.center(),
            vec2(place.width() - 8.0, INTENT_HEIGHT + side + UNDER_PORTRAIT),
        );
        // Where room is short the statuses are cut off, since the intent matters more.
        let whole = whole.translate(vec2(0.0, (place.top() - whole.top()).max(0.0)));
        let portrait = Rect::from_min_size(
            pos2(whole.center().x - side / 2.0, whole.top() + INTENT_HEIGHT).round(),
            vec2(side, side),
        );
        let portrait = portrait.translate(self.screen.scene.jolt(ui, who, fight[who].side));
        let name = match who {
            FighterId::PLAYER => say!(self, "You"),
            _ => name_of(content, fight, who),
        };
        let response = ui.interact(whole, ui.scope_id().with(who), Sense::click());
        let response = widgets::named(
            response,
            &format!("{name}, {} of {} HP", vitals.hp, fight[who].max_hp),
        );

        let mut painter = ui.painter().clone();
        painter.set_opacity(match vitals.hp {
            1.. => 1.0,
            _ if fight[who].is_down() => 0.55,
            _ => 0.3,
        });
        let art = if who == FighterId::PLAYER {
            self.game.character.as_ref().map_or(
                Art {
                    kind: "player",
                    ..Art::default()
                },
                |label| label.art("player"),
            )
        } else {
            content[fight[who].def]
                .label
                .art(if fight[who].side == FightSide::Player {
                    "character"
                } else {
                    "enemy"
                })
        };
        self.stage.gallery.paint(&painter, portrait, 12, &art);
        let line = |from: f32, height: f32| {
            Rect::from_min_size(
                pos2(whole.left(), whole.top() + INTENT_HEIGHT + side + from),
                vec2(whole.width(), height),
            )
        };
        let size = if widgets::fitted(
            &painter,
            &name,
            theme::bold(BODY),
            palette.text,
            whole.width(),
            1,
        )
        .elided
        {
            SMALL
        } else {
            BODY
        };
        widgets::paint_line(
            &painter,
            line(3.0, 20.0),
            Align2::CENTER_CENTER,
            &widgets::shortened(&painter, &name, &theme::bold(size), whole.width()),
            theme::bold(size),
            palette.text,
        );
        health_bar(
            &painter,
            palette,
            line(25.0, 17.0).shrink2(vec2(((whole.width() - side) / 2.0 - 8.0).max(2.0), 0.0)),
            &vitals,
            fight[who].max_hp,
        );
        self.statuses(ui, who, &vitals, line(47.0, 45.0));
        self.passives(ui, fight, who, portrait);

        let above = whole.with_max_y(portrait.top() - 4.0);
        self.stance(ui, &vitals, portrait);
        if vitals.hp > 0 {
            // The player has no intent, so there is room above.
            self.zones(
                ui,
                fight,
                who,
                if who == FighterId::PLAYER {
                    above
                } else {
                    portrait.shrink(4.0).with_min_y(portrait.bottom() - 28.0)
                },
            );
        }
        match (
            &self.screen.scene.acting,
            intent.filter(|_| vitals.hp > 0 || fight[who].is_down()),
        ) {
            (Some((actor, action)), _) if self.stage.busy && *actor == who => {
                painter.rect_stroke(portrait, 12, (3.0, palette.warning), StrokeKind::Outside);
                widgets::paint_line(
                    &painter,
                    above.translate(vec2(0.0, -3.0)),
                    Align2::CENTER_BOTTOM,
                    action,
                    theme::bold(BODY),
                    palette.warning,
                );
            }
            (_, Some((intent, key))) if !self.stage.busy && fight.counters.ending.is_none() => {
                self.intent(ui, fight, above, intent);
                if vitals.hp > 0 && self.side_aimed_at() == Some(fight[who].side) {
                    target_mark(
                        &painter,
                        palette,
                        portrait,
                        key,
                        response.contains_pointer(),
                    );
                }
            }
            _ => {}
        }
        self.screen.scene.floaters.paint(ui, who, portrait);
        response
    }

    fn intent(&self, ui: &Ui, fight: &Fight, rect: Rect, intent: &Intent) {
        let who = intent.who;
        let next = &self.game.content()[intent.next_move];
        let palette = Palette::of(ui);
        let painter = ui.painter();
        let amount = intent.hits_in_words();
        let icons = if intent.is_hidden {
            vec![(Icon::EyeOff, palette.muted)]
        } else {
            intent_icons(self.game.content(), next, palette)
        };
        let number = widgets::fitted(
            painter,
            &amount,
            theme::bold(17.0),
            palette.error,
            rect.width() - 21.0 * icons.len() as f32,
            1,
        );
        let (top, bottom) = rect.split_top_bottom_at_y(rect.top() + 23.0);
        let mut x = top.center().x - (number.size().x + 21.0 * icons.len() as f32) / 2.0;
        painter.galley(
            pos2(x, top.center().y - number.size().y / 2.0),
            number.clone(),
            palette.error,
        );
        x += number.size().x;
        for (at, (symbol, colour)) in icons.into_iter().enumerate() {
            widgets::paint_icon(
                painter,
                pos2(x + 12.0 + 21.0 * at as f32, top.center().y),
                symbol,
                18.0,
                colour,
            );
        }
        let name = if next.name.is_empty() {
            &next.intent
        } else {
            &next.name
        };
        let title = &match intent.other_target.filter(|_| intent.hits.is_empty()) {
            _ if intent.is_hidden => say!(self, "Hidden"),
            Some(target)
                if fight[who].side == FightSide::Enemies || fight.only_enemy().is_none() =>
            {
                format!("{name} → {}", name_of(self.game.content(), fight, target))
            }
            _ => name.to_string(),
        };
        widgets::paint_line(
            painter,
            bottom,
            Align2::CENTER_CENTER,
            title,
            theme::regular(SMALL),
            palette.muted,
        );
        let response = ui.interact(rect, ui.scope_id().with((who, "intent")), Sense::hover());
        response.widget_info(|| {
            egui::WidgetInfo::labeled(
                egui::Role::Label,
                true,
                format!("Intends {title} {amount}").trim(),
            )
        });
        touch::explain(&response, |ui| {
            ui.label(widgets::strong(title.as_str()));
            if !intent.acts && !intent.is_hidden {
                ui.label(say!(
                    self,
                    "If the turn ends now, it will not get to do this."
                ));
            }
            for (effect, forecast) in next
                .effects
                .iter()
                .zip(&intent.effects)
                .filter(|(_, forecast)| forecast.happens && forecast.times > 0)
                .take(12)
            {
                ui.label(
                    self.game
                        .content()
                        .forecast_in_words(fight[who].side, effect, *forecast),
                );
            }
        });
    }

    fn statuses(&self, ui: &Ui, who: FighterId, vitals: &Vitals, room: Rect) {
        let palette = Palette::of(ui);
        let longest = vitals
            .statuses
            .iter()
            .map(|(_, stacks)| stacks.to_string().len())
            .max()
            .unwrap_or(1);
        let width = 24.0 + 7.0 * longest as f32;
        let per_line = ((room.width() / (width + 2.0)) as usize).max(1);
        for (line, chips) in vitals.statuses.chunks(per_line).enumerate() {
            for (at, (id, stacks)) in chips.iter().enumerate() {
                let x = room.center().x + (width + 2.0) * (at as f32 - chips.len() as f32 / 2.0);
                let status = &self.game.content()[*id];
                let rect = Rect::from_min_size(
                    pos2(x, room.top() + 22.0 * line as f32),
                    vec2(width, 20.0),
                );
                let colour = if status.debuff == (*stacks > 0) {
                    palette.warning
                } else {
                    palette.good
                };
                ui.painter()
                    .rect_filled(rect, theme::RADIUS, colour.gamma_multiply(0.15));
                widgets::paint_icon(
                    ui.painter(),
                    rect.left_center() + vec2(11.0, 0.0),
                    widgets::emblem::icon_of(&status.art()),
                    13.0,
                    colour,
                );
                ui.painter().text(
                    rect.right_center() - vec2(4.0, 0.0),
                    Align2::RIGHT_CENTER,
                    stacks,
                    theme::bold(SMALL),
                    colour,
                );
                let response = ui.interact(rect, ui.scope_id().with((who, id)), Sense::hover());
                let title = format!("{} {stacks}", label(&status.label.name));
                response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &title));
                touch::explain(&response, |ui| {
                    ui.label(widgets::strong(&title));
                    ui.label(self.game.content().status_text(*id, stacks));
                });
            }
        }
    }

    /// A mark on the portrait of whoever has rules or counters of its own.
    fn passives(&self, ui: &Ui, fight: &Fight, who: FighterId, portrait: Rect) {
        let content = self.game.content();
        let counters = content.counters(fight.states(), StateOwner::Fighter(who));
        let behaviour = &content[fight[who].def].behaviour;
        if !fight[who].is_alive()
            || counters.is_empty() && behaviour.hooks.is_empty() && behaviour.modifiers.is_empty()
        {
            return;
        }
        let rect =
            Rect::from_center_size(portrait.right_top() + vec2(-13.0, 13.0), vec2(20.0, 20.0));
        widgets::paint_icon(ui.painter(), rect.center(), Icon::Info, 15.0, theme::ON_ART);
        let response = ui.interact(rect, ui.scope_id().with((who, "passives")), Sense::hover());
        let lines = || {
            Some(content.passives_in_words(fight[who].def))
                .filter(|words| !words.is_empty())
                .into_iter()
                .chain(
                    counters
                        .iter()
                        .map(|(name, value)| format!("{name}: {value}")),
                )
        };
        response.widget_info(|| {
            egui::WidgetInfo::labeled(
                egui::Role::Label,
                true,
                lines().collect::<Vec<_>>().join(" "),
            )
        });
        touch::explain(&response, |ui| {
            for line in lines().take(16) {
                ui.label(line);
            }
        });
    }
}

fn health_bar(painter: &Painter, palette: &Palette, mut bar: Rect, vitals: &Vitals, max_hp: i32) {
    if vitals.block > 0 {
        let amount = painter.layout_no_wrap(
            vitals.block.to_string(),
            theme::bold(SMALL + 1.0),
            palette.block,
        );
        widgets::paint_icon(
            painter,
            bar.left_center() + vec2(7.0, 0.0),
            Icon::Shield,
            14.0,
            palette.block,
        );
        let taken = amount.size().x + 20.0;
        painter.galley(
            bar.left_center() + vec2(16.0, -amount.size().y / 2.0),
            amount,
            palette.block,
        );
        bar.min.x = (bar.min.x + taken).min(bar.max.x - 30.0);
    }
    widgets::health_bar(painter, bar, vitals.hp, max_hp);
}

/// Shows that the picked card can go here, and the key that sends it.
fn target_mark(painter: &Painter, palette: &Palette, portrait: Rect, key: usize, pointed_at: bool) {
    painter.rect_stroke(
        portrait,
        12,
        (if pointed_at { 4.0 } else { 2.0 }, palette.accent),
        StrokeKind::Outside,
    );
    if key <= 10 {
        let corner = portrait.left_top() + vec2(13.0, 13.0);
        painter.circle_filled(corner, 10.0, palette.accent);
        painter.text(
            corner,
            Align2::CENTER_CENTER,
            key % 10,
            theme::bold(SMALL + 1.0),
            palette.on_accent,
        );
    }
}

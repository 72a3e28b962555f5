//! What a fighter wears beside its statuses: the slots of its zones, and its stance.

use egui::{Align2, Rect, Sense, StrokeKind, Ui, pos2, vec2};

use super::Table;
use super::scene::Vitals;
use crate::engine::{Fight, FighterId, Name, Slotted, StatusId, ZoneId};
use crate::view::theme::{self, Palette};
use crate::view::widgets;
use crate::view::widgets::touch;

/// A zone with more slots than this is a queue, whose empty slots are not worth showing.
const MOST_SHOWN: usize = 10;

impl Table<'_, '_> {
    /// The oldest is on the right, since it is the next to be released.
    pub(super) fn zones(&self, ui: &Ui, fight: &Fight, who: FighterId, room: Rect) {
        let content = self.game.content();
        let mut slots = Vec::new();
        for zone in (0..content.zones.len() as u32).map(ZoneId) {
            let held: Vec<_> = fight
                .in_zone(content, who, zone)
                .take(MOST_SHOWN)
                .map(Some)
                .collect();
            let count = fight.slots(content, who, zone) as usize;
            // Every fighter has the slots, but only those who use them are to be seen with them.
            let is_in_use = !held.is_empty() || count as i32 != content[zone].slots;
            let empty = if is_in_use && count <= MOST_SHOWN {
                count.saturating_sub(held.len())
            } else {
                0
            };
            slots.extend(held.into_iter().chain(std::iter::repeat_n(None, empty)));
        }
        let step = (room.width() / slots.len().max(1) as f32)
            .min(room.height() + 3.0)
            .min(34.0);
        for (at, slot) in slots.iter().enumerate() {
            let centre = pos2(
                room.center().x + step * ((slots.len() - 1) as f32 / 2.0 - at as f32),
                room.bottom() - step / 2.0,
            );
            self.slot(
                ui,
                *slot,
                Rect::from_center_size(centre, vec2(step - 3.0, step - 3.0)),
            );
        }
    }

    fn slot(&self, ui: &Ui, slot: Option<Slotted>, rect: Rect) {
        let palette = Palette::of(ui);
        let painter = ui.painter();
        let Some(Slotted {
            uid,
            status,
            stacks,
            ..
        }) = slot
        else {
            painter.circle(
                rect.center(),
                rect.width() / 2.0,
                palette.canvas,
                (1.0, palette.muted.gamma_multiply(0.6)),
            );
            return;
        };
        let def = &self.game.content()[status];
        painter.circle(
            rect.center(),
            rect.width() / 2.0,
            palette.raised,
            (1.5, palette.mana),
        );
        widgets::paint_icon(
            painter,
            rect.center(),
            widgets::emblem::icon_of(&def.art()),
            rect.width() * 0.55,
            palette.mana,
        );
        if stacks != 1 || def.decay.is_some() {
            widgets::badge(
                painter,
                rect.right_bottom() + vec2(0.0, 2.0),
                Align2::RIGHT_BOTTOM,
                &stacks.to_string(),
                60.0,
                theme::ON_ART,
            );
        }
        let response = ui.interact(rect, ui.scope_id().with(("slot", uid)), Sense::hover());
        let title = format!("{} {stacks}", def.label.name);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &title));
        touch::explain(&response, |ui| {
            ui.label(widgets::strong(&title));
            ui.label(self.game.content().status_text(status, &stacks));
        });
    }

    /// A status of a group rings the portrait and names itself there.
    pub(super) fn stance(&self, ui: &Ui, vitals: &Vitals, portrait: Rect) {
        let content = self.game.content();
        let is_of_a_group = |status: &&(StatusId, i32)| content[status.0].group != Name::NONE;
        if let Some((status, _)) = vitals.statuses.iter().find(is_of_a_group) {
            let painter = ui.painter();
            painter.rect_stroke(
                portrait,
                12,
                (2.5, Palette::of(ui).gold),
                StrokeKind::Inside,
            );
            let name = &content[*status].label.name;
            widgets::badge(
                painter,
                portrait.center_top() + vec2(0.0, 6.0),
                Align2::CENTER_TOP,
                name,
                portrait.width() - 16.0,
                theme::ON_ART,
            );
        }
    }
}

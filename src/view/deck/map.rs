//! The map, which leads from left to right, or on a phone downwards.

use egui::{Align2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::Table;
use crate::engine::say;
use crate::engine::{Action, Keyword, Room, RoomKind};
use crate::view::is_narrow;
use crate::view::theme::{self, Palette, SMALL};
use crate::view::widgets::map::look;
use crate::view::widgets::{self};

/// In floors: room for the paths from every lane to reach the boss without touching other rooms.
const BOSS_GAP: f32 = 0.7;

impl Table<'_, '_> {
    pub(super) fn map(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        let run = self.run;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(16.0, 0.0);
            for kind in RoomKind::ALL
                .iter()
                .filter(|kind| run.map.iter().any(|room| room.kind == **kind))
            {
                let (symbol, colour) = look(*kind, palette);
                widgets::fact(ui, symbol, &self.room_name(*kind), colour);
            }
        });
        let extent =
            |of: fn(&Room) -> usize| run.map.iter().map(of).max().unwrap_or_default() as f32 + 1.0;
        let floors = extent(|room| room.row);
        let lanes = extent(|room| room.col);
        // The map is worked out from left to right, and then turned if need be.
        let is_upright = is_narrow(ui);
        let turned = |size: Vec2| if is_upright { size.yx() } else { size };
        let room = turned(ui.available_size());
        let step = vec2(
            (room.x / (floors + BOSS_GAP)).clamp(if is_upright { 62.0 } else { 42.0 }, 180.0),
            ((room.y - 40.0) / lanes).clamp(40.0, 96.0),
        )
        .floor();
        let radius = (step.min_elem() * if is_upright { 0.4 } else { 0.3 })
            .clamp(15.0, 23.0)
            .round();
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let (_, area) = ui.allocate_space(turned(vec2(
                step.x * (floors + BOSS_GAP),
                step.y * lanes + 24.0,
            )));
            let place = |floor: f32, across: f32| {
                let along = floor - 0.5 + if floor == floors { BOSS_GAP } else { 0.0 };
                area.min + turned(vec2(along * step.x, across))
            };
            let centre = |room: &Room| {
                place(
                    room.row as f32 + 1.0,
                    24.0 + (room.col as f32 + 0.5) * step.y,
                )
            };
            if !std::mem::replace(&mut self.screen.has_found_the_way, true) {
                let next = (run.floor() + 1).saturating_sub(run.floors_before);
                let around = Rect::from_center_size(place(next as f32, 12.0), Vec2::splat(1.0));
                ui.scroll_to_rect(around, Some(egui::Align::Center));
            }
            for floor in 1..=floors as u32 {
                let number = run.floors_before + floor;
                let colour = if number == run.floor() + 1 {
                    palette.accent
                } else {
                    palette.muted
                };
                ui.painter().text(
                    place(floor as f32, 12.0),
                    Align2::CENTER_CENTER,
                    number,
                    theme::bold(SMALL),
                    colour,
                );
            }
            let ahead = self.rooms_ahead();
            for (id, room) in (0..).zip(run.map.iter()) {
                for next in &room.next {
                    let ends = [centre(room), centre(&run.map[*next as usize])];
                    let open = ahead[id as usize] || run.trail.last() == Some(&id);
                    if run.trail.contains(&id) && run.trail.contains(next) {
                        ui.painter()
                            .line_segment(ends, Stroke::new(3.0, palette.accent));
                    } else {
                        let stroke = Stroke::new(
                            1.5,
                            palette.muted.gamma_multiply(if open { 0.8 } else { 0.22 }),
                        );
                        ui.painter()
                            .extend(Shape::dashed_line(&ends, stroke, 5.0, 4.0));
                    }
                }
            }
            for (id, room) in (0..).zip(run.map.iter()) {
                let radius = if room.kind == RoomKind::Boss {
                    radius + 6.0
                } else {
                    radius
                };
                self.room_on_map(
                    ui,
                    id,
                    Rect::from_center_size(centre(room), vec2(2.0 * radius, 2.0 * radius)),
                    ahead[id as usize],
                );
            }
        });
    }

    fn room_name(&self, kind: RoomKind) -> String {
        match kind {
            RoomKind::Fight => say!(self, "Fight"),
            RoomKind::Elite => say!(self, "Elite"),
            RoomKind::Rest => say!(self, "Rest"),
            RoomKind::Shop => say!(self, "Shop"),
            RoomKind::Treasure => say!(self, "Treasure"),
            RoomKind::Event => say!(self, "Event"),
            RoomKind::Boss => say!(self, "Boss"),
        }
    }

    /// Tells for each room whether some path still leads there.
    fn rooms_ahead(&self) -> Vec<bool> {
        let mut ahead = vec![false; self.run.map.len()];
        for id in self.run.open_rooms(&self.game.rules) {
            ahead[id as usize] = true;
        }
        for (id, room) in self.run.map.iter().enumerate() {
            if ahead[id] {
                for next in room.next.iter() {
                    ahead[*next as usize] = true;
                }
            }
        }
        ahead
    }

    fn room_on_map(&mut self, ui: &Ui, id: u32, rect: Rect, ahead: bool) {
        let palette = Palette::of(ui);
        let room = &self.run.map[id as usize];
        let open = self.is_legal(Action::Choose { node: id });
        let visited = self.run.trail.contains(&id);
        let response = ui.interact(
            rect,
            ui.scope_id().with(id),
            if open { Sense::click() } else { Sense::hover() },
        );
        let (symbol, colour) = look(room.kind, palette);
        let (fill, outline, colour) = match (open, visited) {
            (true, _) if response.hovered() || response.has_focus() => {
                (palette.hover, Stroke::new(4.0, palette.accent), colour)
            }
            (true, _) => (palette.raised, Stroke::new(2.5, palette.accent), colour),
            (_, true) => (palette.accent, Stroke::NONE, palette.on_accent),
            _ if ahead => (palette.panel, Stroke::new(1.0, palette.line), colour),
            _ => (
                palette.canvas,
                Stroke::new(1.0, palette.line.gamma_multiply(0.6)),
                palette.muted.gamma_multiply(0.4),
            ),
        };
        ui.painter()
            .circle(rect.center(), rect.width() / 2.0, fill, outline);
        widgets::paint_icon(
            ui.painter(),
            rect.center(),
            symbol,
            rect.width() * 0.54,
            colour,
        );
        let name = format!(
            "{}{} on floor {}, lane {}",
            if open { "Enter the " } else { "" },
            room.kind.name(),
            self.run.floors_before as usize + room.row + 1,
            room.col + 1
        );
        let lanes_above = self.legal.iter().filter(|action| match action {
            Action::Choose { node } => self.run.map[*node as usize].col < room.col,
            _ => false,
        });
        let is_keyed = open && self.has_key(ui, lanes_above.count(), rect.expand(2.0));
        if widgets::named(response, &name)
            .on_hover_text(self.room_name(room.kind))
            .clicked()
            || is_keyed
        {
            self.act(Action::Choose { node: id });
        }
    }
}

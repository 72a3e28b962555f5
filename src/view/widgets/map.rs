//! How rooms look, and a whole map in small.

use egui::{Color32, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::{Icon, paint_icon};
use crate::engine::words::counted;
use crate::engine::{Room, RoomKind};
use crate::view::theme::Palette;

pub fn look(kind: RoomKind, palette: &Palette) -> (Icon, Color32) {
    match kind {
        RoomKind::Fight => (Icon::Swords, palette.text),
        RoomKind::Elite => (Icon::Skull, palette.error),
        RoomKind::Rest => (Icon::FlameKindling, palette.good),
        RoomKind::Shop => (Icon::Store, palette.block),
        RoomKind::Treasure => (Icon::Gem, palette.gold),
        RoomKind::Event => (Icon::MessageCircleQuestionMark, palette.power),
        RoomKind::Boss => (Icon::Crown, palette.error),
    }
}

/// It takes the whole width, and at most `height`.
pub fn sample(ui: &mut Ui, rooms: &[Room], height: f32) {
    let palette = Palette::of(ui);
    let extent = |of: fn(&Room) -> usize| rooms.iter().map(of).max().unwrap_or_default() + 1;
    let floors = extent(|room| room.row);
    let lanes = extent(|room| room.col) as f32;
    let step = vec2(
        ui.available_width() / floors as f32,
        (height / lanes).min(30.0),
    );
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), step.y * lanes), Sense::hover());
    let centre = |room: &Room| {
        pos2(
            area.left() + (room.row as f32 + 0.5) * step.x,
            area.top() + (room.col as f32 + 0.5) * step.y,
        )
    };
    for room in rooms {
        for next in &room.next {
            ui.painter().line_segment(
                [centre(room), centre(&rooms[*next as usize])],
                Stroke::new(1.0, palette.muted.gamma_multiply(0.5)),
            );
        }
    }
    let radius = (step.min_elem() * 0.44).clamp(2.0, 12.0);
    for room in rooms {
        let (symbol, colour) = look(room.kind, palette);
        ui.painter()
            .circle(centre(room), radius, palette.canvas, (1.0, palette.line));
        paint_icon(ui.painter(), centre(room), symbol, 1.3 * radius, colour);
    }
    response.widget_info(|| {
        WidgetInfo::labeled(
            Role::Image,
            true,
            format!("A map of {}", counted(floors, "floor")),
        )
    });
}

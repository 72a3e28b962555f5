//! What is painted on and between the fighters of any game.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::{fitted, paint_line};
use crate::view::theme::{self, SMALL};

pub fn health_bar(painter: &Painter, bar: Rect, hp: i32, max_hp: i32) {
    painter.rect_filled(bar, 5, theme::DARK.hover);
    if hp > 0 {
        let filled = (bar.width() * (hp as f32 / max_hp as f32).min(1.0)).max(4.0);
        painter.rect_filled(bar.with_max_x(bar.left() + filled), 5, theme::DARK.health);
    }
    paint_line(
        painter,
        bar,
        Align2::CENTER_CENTER,
        &format!("{hp}/{max_hp}"),
        theme::bold(SMALL),
        theme::ON_ART,
    );
}

/// A word or a number that can be read on any picture.
pub fn badge(painter: &Painter, at: Pos2, anchor: Align2, text: &str, width: f32, colour: Color32) {
    let text = fitted(painter, text, theme::bold(SMALL), colour, width - 6.0, 1);
    let rect = anchor.anchor_size(at, text.size());
    painter.rect_filled(
        rect.expand2(vec2(3.0, 0.5)),
        6,
        theme::BEHIND_ART.gamma_multiply(0.88),
    );
    painter.galley(rect.min, text, colour);
}

/// What a cost is written on. That of a game's second resource differs in shape as well as in
/// colour.
pub fn gem(painter: &Painter, centre: Pos2, radius: f32, is_second: bool) {
    let palette = theme::Palette::in_context(painter.ctx());
    if is_second {
        painter.rect_filled(
            Rect::from_center_size(centre, Vec2::splat(1.85 * radius)),
            0.35 * radius,
            palette.mana,
        )
    } else {
        painter.circle_filled(centre, radius, palette.accent)
    };
}

/// `heading` has a length of 1.
pub fn arrowhead(painter: &Painter, tip: Pos2, heading: Vec2, colour: Color32) {
    let base = tip - 11.0 * heading;
    let across = 6.0 * heading.rot90();
    painter.add(Shape::convex_polygon(
        vec![tip, base - across, base + across],
        colour,
        Stroke::NONE,
    ));
}

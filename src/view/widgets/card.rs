//! A card that looks like a card, at any size.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align, Align2, Color32, Galley, Painter, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui,
    Vec2, WidgetInfo, pos2, vec2,
};

use super::art::Gallery;
use super::{Icon, fitted, paint_icon, paint_line, touch};
use crate::game::preview::{CardFace, Emphasis};
use crate::table::words::label;
use crate::view::theme::{self, Palette};

/// The width at which the measures below are in points.
pub const WIDTH: f32 = 160.0;

/// A poker card's proportions, or a little taller when it is small, to leave room for its text.
pub fn size(width: f32) -> Vec2 {
    vec2(width, width * if width < 120.0 { 1.56 } else { 1.4 }).round()
}

/// The widest card that is no higher than this.
pub fn width_within(height: f32) -> f32 {
    if height < 120.0 * 1.4 {
        height / 1.56
    } else {
        height / 1.4
    }
    .floor()
}

/// All that the card says, as a screen reader or a test hears it.
pub fn spoken(face: &CardFace) -> String {
    format!("{}: {}", face.name, face.plain_text())
}

pub fn show(
    ui: &mut Ui,
    gallery: &mut Gallery,
    face: &CardFace,
    width: f32,
    sense: Sense,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(size(width), sense);
    if ui.is_rect_visible(rect) {
        let lit = sense.senses_click() && (touch::is_pointed_at(&response) || response.has_focus());
        paint(ui.painter(), Palette::of(ui), gallery, rect, face, lit);
    }
    let role = if sense.senses_click() {
        Role::Button
    } else {
        Role::Image
    };
    response.widget_info(|| WidgetInfo::labeled(role, ui.is_enabled(), spoken(face)));
    if !face.explanations.is_empty() {
        touch::explain(&response, |ui| explain(ui, face));
    }
    response
}

/// What its keywords mean.
pub fn explain(ui: &mut Ui, face: &CardFace) {
    for (word, meaning) in face.explanations.iter().take(8) {
        ui.label(super::strong(word));
        ui.label(meaning);
    }
}

/// The designer's own colour, or else the theme's for that word.
fn colour_of(palette: &Palette, own: Option<[u8; 3]>, word: &str) -> Color32 {
    own.map(|own| palette.of_rgb(own))
        .or(palette.of_word(word))
        .unwrap_or(palette.muted)
}

pub fn border_colour(palette: &Palette, face: &CardFace) -> Color32 {
    palette
        .panel
        .lerp_to_gamma(colour_of(palette, face.type_colour, face.art.kind), 0.6)
}

/// What had no room on a card.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Overflow {
    pub name: bool,
    pub text: bool,
}

pub fn paint(
    painter: &Painter,
    palette: &Palette,
    gallery: &mut Gallery,
    rect: Rect,
    face: &CardFace,
    lit: bool,
) -> Overflow {
    let scale = rect.width() / WIDTH;
    let points =
        |at_full_size: f32, least: f32| ((at_full_size * scale).max(least) * 2.0).round() / 2.0;
    let tint = colour_of(palette, face.type_colour, face.art.kind);
    let edge = if lit {
        Stroke::new(2.5, palette.accent)
    } else {
        Stroke::new(1.5, border_colour(palette, face))
    };
    painter.rect(
        rect,
        points(10.0, 6.0),
        palette.field.lerp_to_gamma(tint, 0.1),
        edge,
        StrokeKind::Inside,
    );

    let inner = rect.shrink(points(8.0, 5.0));
    let gem = points(12.0, 8.5);
    let (top, below) = inner.split_top_bottom_at_y(inner.top() + (2.0 * gem).max(23.0));
    let mut left = top.left();
    for (cost, is_second) in [
        (face.cost.as_deref(), false),
        (face.second_cost.as_deref().or(Some("")), true),
    ] {
        if cost != Some("") {
            paint_cost(
                painter,
                palette,
                pos2(left + gem, top.center().y),
                gem,
                cost,
                is_second,
            );
            left += 2.0 * gem + points(3.0, 2.0);
        }
    }
    let name_room = top.with_min_x(left + points(3.0, 1.0));
    let name_colour = if face.upgraded {
        palette.good
    } else {
        palette.text
    };
    let one_line = |size: f32| {
        fitted(
            painter,
            &face.name,
            theme::bold(size),
            name_colour,
            name_room.width(),
            1,
        )
    };
    let name = [points(14.0, 11.0), points(12.0, 10.0)]
        .map(one_line)
        .into_iter()
        .find(|name| !name.elided);
    let name = name.unwrap_or_else(|| {
        let font = theme::bold(points(10.5, 9.5));
        let name = super::shortened(painter, &face.name, &font, 1.6 * name_room.width());
        fitted(painter, &name, font, name_colour, name_room.width(), 2)
    });
    let name_is_cut = name.elided || name.text().contains('…') && !face.name.contains('…');
    painter.galley(
        Align2::LEFT_CENTER
            .align_size_within_rect(name.size(), name_room)
            .min,
        name,
        name_colour,
    );

    // Long text first shrinks, and then takes room from the picture.
    let gap = points(6.0, 3.0);
    let type_height = points(20.0, 14.0);
    let room = below.height() - gap - type_height;
    let text = rules_text(
        painter,
        palette,
        face,
        inner.width(),
        [room * 0.52, room * 0.78],
        [points(14.0, 11.0), points(10.0, 9.0)],
    );
    let art_height = (room * 0.48)
        .min(room - text.size().y - 2.0)
        .max(room * 0.2);
    let art = Rect::from_min_size(below.min + vec2(0.0, gap), vec2(inner.width(), art_height));
    gallery.paint(painter, art, 4, &face.art);
    if let Some(power) = &face.power {
        super::badge(
            painter,
            art.right_bottom() - vec2(6.0, 3.0),
            Align2::RIGHT_BOTTOM,
            power,
            art.width(),
            theme::ON_ART,
        );
    }

    let type_line = Rect::from_min_size(art.left_bottom(), vec2(inner.width(), type_height));
    let font = theme::bold(points(11.0, 8.5));
    paint_line(
        painter,
        type_line,
        Align2::LEFT_CENTER,
        &face.type_label(),
        font.clone(),
        tint,
    );
    let taken = fitted(
        painter,
        &face.type_label(),
        font.clone(),
        tint,
        type_line.width(),
        1,
    )
    .size()
    .x;
    let rarity_room = type_line.with_min_x(type_line.left() + taken + 4.0);
    paint_line(
        painter,
        rarity_room,
        Align2::RIGHT_CENTER,
        &label(&face.rarity),
        font,
        colour_of(palette, face.rarity_colour, &face.rarity),
    );

    let overflow = Overflow {
        name: name_is_cut,
        text: text.elided,
    };
    let text_room = inner.with_min_y(type_line.bottom());
    painter.galley(
        pos2(
            text_room.center().x,
            text_room.center().y - text.size().y / 2.0,
        ),
        text,
        palette.text,
    );
    overflow
}

fn paint_cost(
    painter: &Painter,
    palette: &Palette,
    centre: egui::Pos2,
    radius: f32,
    cost: Option<&str>,
    is_second: bool,
) {
    let Some(cost) = cost else {
        return paint_icon(painter, centre, Icon::Ban, 1.6 * radius, palette.muted);
    };

    super::gem(painter, centre, radius, is_second);
    let size = (radius * 1.25)
        .min(3.0 * radius / cost.chars().count() as f32)
        .round()
        .max(4.0);
    painter.text(
        centre,
        Align2::CENTER_CENTER,
        cost,
        theme::bold(size),
        palette.on_accent,
    );
}

/// At the largest of `sizes` that fits the usual height; failing that at the smallest, cut to the
/// most height.
fn rules_text(
    painter: &Painter,
    palette: &Palette,
    face: &CardFace,
    width: f32,
    [usual, most]: [f32; 2],
    [largest, smallest]: [f32; 2],
) -> Arc<Galley> {
    let layout = |size: f32, max_rows: usize| {
        let mut job = LayoutJob {
            halign: Align::Center,
            ..Default::default()
        };
        job.wrap.max_width = width;
        job.wrap.max_rows = max_rows;
        for span in face.text.iter().take(200) {
            let (font, colour) = match span.emphasis {
                Emphasis::Plain => (theme::regular(size), palette.text),
                Emphasis::Number => (theme::bold(size), palette.text),
                Emphasis::Keyword => (theme::bold(size), palette.gold),
                Emphasis::Raised => (theme::bold(size), palette.good),
                Emphasis::Lowered => (theme::bold(size), palette.error),
            };
            job.append(
                &span.text.chars().take(600).collect::<String>(),
                0.0,
                TextFormat::simple(font.clone(), colour),
            );
            // Colour alone would not tell everyone which way the number went.
            let arrow = [(Emphasis::Raised, "↑"), (Emphasis::Lowered, "↓")]
                .into_iter()
                .find(|(when, _)| *when == span.emphasis);
            if let Some((_, arrow)) = arrow {
                job.append(
                    arrow,
                    0.0,
                    TextFormat::simple(theme::bold(size - 2.0), colour),
                );
            }
        }
        for keyword in &face.keywords {
            let line = format!("{}{keyword}.", if job.is_empty() { "" } else { "\n" });
            job.append(
                &line,
                0.0,
                TextFormat::simple(theme::bold(size), palette.muted),
            );
        }
        painter.layout_job(job)
    };
    let mut sizes = std::iter::successors(Some(largest), |size| Some(size - 0.5))
        .take_while(|size| *size >= smallest);
    let fitting =
        sizes.find_map(|size| Some(layout(size, usize::MAX)).filter(|text| text.size().y <= usual));
    fitting.unwrap_or_else(|| layout(smallest, ((most / (smallest * 1.22)) as usize).max(1)))
}

//! The board: its squares, the pieces on them, and the arrows between them.

use egui::{Align2, Color32, Rect, Sense, StrokeKind, Ui, UiBuilder, Vec2, vec2};

use super::Table;
use crate::board::action::{Action, Seen};
use crate::board::duel::{Pair, PieceId};
use crate::board::log;
use crate::board::squares::{SIDE, Square, Squares};
use crate::game::Side;
use crate::table::words::counted;
use crate::view::Move;
use crate::view::theme::{self, Palette, SMALL};
use crate::view::widgets::{self, Icon};

const BAR: f32 = 30.0;
/// This margin holds the letters and the numbers.
const RIM: f32 = 16.0;

/// Where the squares are on the screen.
#[derive(Clone, Copy)]
struct Layout {
    rect: Rect,
    is_flipped: bool,
}

impl Layout {
    fn step(self) -> f32 {
        self.rect.width() / f32::from(SIDE)
    }

    fn cell(self, column: u8, row: u8) -> Rect {
        let (across, down) = if self.is_flipped {
            (SIDE - 1 - column, row)
        } else {
            (column, SIDE - 1 - row)
        };
        Rect::from_min_size(
            self.rect.min + self.step() * vec2(across.into(), down.into()),
            Vec2::splat(self.step()),
        )
    }

    fn of(self, square: Square) -> Rect {
        let is_seat = Side::BOTH.map(Square::seat).contains(&square);
        self.cell(square.column(), square.row())
            .union(self.cell(square.column() + u8::from(is_seat), square.row()))
    }
}

fn colour_of(side: Side) -> Color32 {
    [theme::ON_ART, theme::BEHIND_ART][side]
}

fn tile_in(square: Rect) -> Rect {
    square.shrink(square.height() * 0.06)
}

/// Where a piece has its picture and its numbers, and how large those are.
fn parts_of(square: Rect) -> (Rect, Rect, egui::FontId) {
    let tile = tile_in(square);
    let font = theme::bold((square.height() * 0.2).clamp(9.0, 13.0).round());
    let (picture, foot) = tile
        .shrink(2.5)
        .split_top_bottom_at_y(tile.bottom() - font.size - 4.0);
    (picture, foot, font)
}

impl Table<'_, '_> {
    pub(super) fn board(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        let room = ui.max_rect().shrink2(vec2(10.0, 2.0));
        let side = (((room.width() - RIM).min(room.height() - 2.0 * BAR - RIM) / f32::from(SIDE))
            .floor()
            * f32::from(SIDE))
        .max(100.0);
        let rect = Rect::from_min_size(
            (room.center() - Vec2::splat(side) / 2.0 + vec2(RIM, -RIM) / 2.0).round(),
            Vec2::splat(side),
        );
        let layout = Layout {
            rect,
            is_flipped: self.stage.person == Some(Side::Second),
        };
        let bars =
            Rect::from_center_size(rect.center(), vec2(side.max(430.0).min(room.width()), BAR));
        for (player, y) in
            Side::BOTH
                .into_iter()
                .zip(if layout.is_flipped { [0, 1] } else { [1, 0] })
        {
            let top = [rect.top() - BAR, rect.bottom() + RIM][y];
            ui.scope_builder(
                UiBuilder::new().max_rect(bars.translate(vec2(0.0, top - bars.top()))),
                |ui| ui.horizontal_centered(|ui| self.player(ui, player)),
            );
        }
        for line in 0..SIDE {
            let marks = [
                (
                    egui::pos2(layout.cell(line, 0).center().x, rect.bottom() + RIM / 2.0),
                    b'a',
                ),
                (
                    egui::pos2(rect.left() - RIM / 2.0, layout.cell(0, line).center().y),
                    b'0',
                ),
            ];
            for (at, first) in marks {
                _ = ui.painter().text(
                    at,
                    Align2::CENTER_CENTER,
                    char::from(first + line),
                    theme::regular(SMALL),
                    palette.muted,
                );
            }
        }
        for square in Squares::ALL.iter() {
            self.square(ui, layout, square);
        }
        self.arrows(ui, layout);
        for (id, piece) in self.duel.everyone().filter(|(id, _)| !id.is_seat()) {
            self.numbers(ui, layout.of(piece.square), id);
        }
        for square in Squares::ALL.iter() {
            self.screen.floaters.paint(ui, square, layout.of(square));
        }
    }

    fn player(&self, ui: &mut Ui, side: Side) {
        let palette = Palette::of(ui);
        let player = &self.duel.players[side];
        let is_hidden = side != self.viewer && self.duel.has_a_box(side);
        let amount = |amount: i32, noun| {
            if is_hidden {
                format!("? {noun}")
            } else {
                format!("{amount} {noun}")
            }
        };
        ui.spacing_mut().item_spacing.x = 12.0;
        ui.label(
            widgets::strong(log::colour(side)).color(if self.duel.side_to_act() == side {
                palette.accent
            } else {
                palette.text
            }),
        );
        widgets::fact(
            ui,
            Icon::Heart,
            &format!("{} life", player.life),
            palette.error,
        );
        let purse = [
            (
                Icon::Zap,
                amount(player.resources.energy, "energy"),
                palette.accent,
            ),
            (
                Icon::Sparkles,
                amount(player.resources.mana, "mana"),
                palette.mana,
            ),
        ];
        for (symbol, text, colour) in purse {
            let response = widgets::fact(ui, symbol, &text, colour);
            is_hidden.then(|| {
                response.on_hover_text(
                    "Hidden while this side has a box, since its price would tell what is in it.",
                )
            });
        }
        let held = format!(
            "{} · {:.30}",
            counted(player.cards_in_hand() as usize, "card"),
            self.content[player.deck].label.name.as_str()
        );
        ui.add(egui::Label::new(egui::RichText::new(held).weak()).truncate());
    }

    fn square(&mut self, ui: &Ui, layout: Layout, square: Square) {
        let palette = Palette::of(ui);
        let rect = layout.of(square);
        let occupant = self.duel.piece_at(square);
        let is_buffer = Side::BOTH
            .iter()
            .all(|side| !Squares::territory(*side).has(square));
        let shade = [0.55, 0.85][usize::from((square.column() + square.row()) % 2)];
        let ground = palette.panel.lerp_to_gamma(palette.hover, shade);
        ui.painter().rect_filled(
            rect,
            0,
            if is_buffer {
                ground.lerp_to_gamma(palette.gold, 0.09)
            } else {
                ground
            },
        );
        let name = occupant.map_or_else(
            || square.to_string(),
            |id| {
                log::name(
                    self.content,
                    Seen {
                        card: self.duel[id].card,
                        ..self.duel.seen(self.content, id)
                    },
                )
            },
        );
        let response = widgets::named(
            ui.interact(rect, ui.scope_id().with(square), Sense::CLICK),
            &name,
        );
        if let Some(id) = occupant {
            self.piece(ui, rect, id);
        }
        match self.action_at(square).filter(|action| self.allows(action)) {
            Some(Action::Move { .. } | Action::Play(_)) if occupant.is_none() => {
                ui.painter().circle_filled(
                    rect.center(),
                    layout.step() * if response.hovered() { 0.22 } else { 0.11 },
                    palette.accent,
                );
            }
            Some(action) => {
                let colour = if matches!(action, Action::Attack { .. }) {
                    palette.error
                } else {
                    palette.accent
                };
                ui.painter().rect(
                    rect.shrink(1.0),
                    8,
                    colour.gamma_multiply(if response.hovered() { 0.3 } else { 0.12 }),
                    (3.0, colour),
                    StrokeKind::Inside,
                );
            }
            None if occupant.is_some() && occupant == self.inspected() => {
                _ = ui.painter().rect_stroke(
                    rect.shrink(1.0),
                    8,
                    (3.0, palette.warning),
                    StrokeKind::Inside,
                )
            }
            None if occupant.is_some_and(|id| self.is_ready(id)) => {
                _ = ui.painter().rect_stroke(
                    rect.shrink(0.5),
                    8,
                    (2.0, palette.good),
                    StrokeKind::Inside,
                )
            }
            None => {}
        }
        if response.clicked() {
            self.click(square);
        }
        let Some(id) = occupant.filter(|id| !id.is_seat()) else {
            return;
        };
        let row = &self.content[self.duel[id].card].label.id;
        if response.secondary_clicked() && !row.is_empty() {
            self.asked = Some(Move::Edit(("cards", row.clone())));
        }
        response.on_hover_ui(|ui| self.portrait(ui, id, 170.0));
    }

    fn piece(&mut self, ui: &Ui, square: Rect, id: PieceId) {
        let painter = ui.painter();
        let piece = &self.duel[id];
        let rect = tile_in(square);
        let own = colour_of(piece.side);
        let ink = colour_of(piece.side.other());
        painter.rect(rect, 7, own, (1.0, theme::DARK.muted), StrokeKind::Inside);
        let (picture, ..) = parts_of(square);
        if id.is_seat() {
            let life = self.duel.players[piece.side].life.to_string();
            widgets::paint_icon(
                painter,
                rect.center() - vec2(rect.width() * 0.26, 0.0),
                Icon::Crown,
                rect.height() * 0.45,
                ink,
            );
            widgets::paint_line(
                painter,
                rect.with_min_x(rect.left() + rect.width() * 0.38),
                Align2::CENTER_CENTER,
                &life,
                theme::bold((rect.height() * 0.38).round()),
                ink,
            );
        } else if piece.card == self.content.box_card() {
            widgets::paint_icon(
                painter,
                picture.center(),
                Icon::Package,
                picture.height() * 0.75,
                ink,
            );
        } else {
            let card = &self.content[piece.card];
            // A small square has room for the picture alone.
            let (picture, name) = picture.split_top_bottom_at_y(
                picture.bottom() - if square.height() < 50.0 { 0.0 } else { 10.0 },
            );
            self.stage.gallery.paint(painter, picture, 5, &card.art());
            if name.height() > 0.0 {
                widgets::paint_line(
                    painter,
                    name.expand2(vec2(1.5, 0.0)),
                    Align2::CENTER_CENTER,
                    &card.label.name,
                    theme::regular(9.0),
                    ink,
                );
            }
        }
        let is_waiting = piece.stats.can_attack()
            && !piece.boxed
            && self.duel.age(id) < self.content[piece.card].attack_delay;
        let marks = [
            (piece.boxed && piece.side == self.viewer, Icon::Package),
            (is_waiting, Icon::Hourglass),
            (self.duel.borne_by(id).next().is_some(), Icon::Sparkles),
        ];
        for (at, (_, symbol)) in marks.into_iter().filter(|(is_so, _)| *is_so).enumerate() {
            let size = (square.height() * 0.13).clamp(5.0, 7.5);
            let centre = rect.right_top() + size * vec2(-0.9, 0.9 + 1.9 * at as f32);
            painter.circle_filled(centre, size, theme::BEHIND_ART);
            widgets::paint_icon(
                painter,
                centre,
                symbol,
                (1.35 * size).round(),
                theme::DARK.gold,
            );
        }
    }

    /// Call this after the arrows, which pass under them.
    fn numbers(&self, ui: &Ui, square: Rect, id: PieceId) {
        let piece = &self.duel[id];
        let (_, foot, font) = parts_of(square);
        let text = match (piece.card == self.content.box_card())
            .then(|| self.duel.leaked(self.content, id))
        {
            Some([least, most]) if least == most => least.to_string(),
            Some([least, most]) => format!("{least}–{most}"),
            None => format!("{}/{}", piece.stats.attack, piece.stats.defence),
        };
        let ink = colour_of(piece.side.other());
        let text = widgets::fitted(ui.painter(), &text, font, ink, foot.width() + 4.0, 1);
        let place = Align2::CENTER_CENTER.anchor_size(foot.center(), text.size());
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(place.x_range(), foot.y_range()),
            2,
            colour_of(piece.side),
        );
        ui.painter().galley(place.min, text, ink);
    }

    fn arrows(&self, ui: &Ui, layout: Layout) {
        let palette = Palette::of(ui);
        let duel = self.duel;
        for (ends, is_attack) in &self.screen.traces {
            let colour = if *is_attack {
                palette.error
            } else {
                palette.muted
            };
            arrow(ui, layout, *ends, colour.gamma_multiply(0.7));
        }
        let badge = |pair: &Pair, colour| {
            let corner =
                layout.of(duel[pair.piece].square).left_top() + Vec2::splat(layout.step() * 0.16);
            arrow(
                ui,
                layout,
                [pair.piece, pair.against].map(|id| duel[id].square),
                colour,
            );
            ui.painter()
                .circle_filled(corner, (layout.step() * 0.14).clamp(6.5, 8.0), colour);
            corner
        };
        for block in duel.blocks.iter() {
            widgets::paint_icon(
                ui.painter(),
                badge(block, palette.block),
                Icon::Shield,
                11.0,
                palette.on_accent,
            );
        }
        for (attack, number) in duel.attacks.iter().zip(1..) {
            let corner = badge(attack, palette.error);
            ui.painter().text(
                corner,
                Align2::CENTER_CENTER,
                number,
                theme::bold(SMALL),
                palette.on_accent,
            );
        }
    }
}

/// It stops short at both ends, and at a seat meets the nearer half.
fn arrow(ui: &Ui, layout: Layout, ends: [Square; 2], colour: Color32) {
    let [from, to] = ends.map(|square| layout.of(square));
    let step = layout.step();
    let from = from.center();
    let to = to.shrink(step / 2.0).clamp(from);
    let heading = (to - from).normalized();
    let inset = 0.3 * step * heading / heading.abs().max_elem().max(0.5);
    let start = from + inset;
    let tip = to - inset;
    ui.painter()
        .line_segment([start, tip - 9.0 * heading], (3.0, colour));
    widgets::arrowhead(ui.painter(), tip, heading, colour);
}

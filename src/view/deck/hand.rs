//! The hand: cards side by side, to be clicked or dragged.

use egui::{Align2, LayerId, Order, Rect, Response, Sense, Ui, vec2};

use super::fight::{Arena, notice};
use super::{Table, has_keys};
use crate::engine::say;
use crate::engine::{Action, Card, Fight};
use crate::game::preview::CardFace;
use crate::view::is_narrow;
use crate::view::theme::{self, Palette, SMALL};
use crate::view::widgets::touch;
use crate::view::widgets::{self, card};

const GAP: f32 = 5.0;
/// Narrower than this a card cannot be read, so a larger hand scrolls.
const NARROWEST: f32 = 88.0;

impl Table<'_, '_> {
    pub(super) fn hand(&mut self, ui: &mut Ui, fight: &Fight, widest: f32, arena: &Arena) {
        let hand = fight.hand();
        if hand.is_empty() {
            return notice(
                ui,
                "",
                &say!(self, "Your hand is empty. End the turn."),
                |_| {},
            );
        }
        let room = ui.max_rect();
        let rows = if is_narrow(ui) && hand.len() > 3 {
            2
        } else {
            1
        };
        let across = hand.len().div_ceil(rows);
        let row_height = room.height() / rows as f32;
        let widest = if is_narrow(ui) {
            card::width_within(row_height - GAP).min(widest)
        } else {
            widest
        };
        let size = card::size(
            ((room.width() + GAP) / across as f32 - GAP)
                .min(widest)
                .max(NARROWEST)
                .floor(),
        );
        let spread = |cards: usize| cards as f32 * (size.x + GAP) - GAP;
        let lift = if rows == 1 { 5.0 } else { 0.0 };
        egui::ScrollArea::horizontal()
            .auto_shrink(false)
            .show(ui, |ui| {
                let (_, area) = ui.allocate_space(vec2(
                    spread(across).max(room.width() - 1.0),
                    ui.available_height(),
                ));
                for (slot, card) in hand.iter().enumerate() {
                    let row = slot / across;
                    let in_the_row = (hand.len() - row * across).min(across);
                    let corner = area.center_top()
                        + vec2(
                            (slot % across) as f32 * (size.x + GAP) - spread(in_the_row) / 2.0,
                            (row as f32 + 0.5) * area.height() / rows as f32 - size.y / 2.0 - lift,
                        );
                    self.card_in_hand(
                        ui,
                        fight,
                        slot,
                        *card,
                        Rect::from_min_size(corner.round(), size),
                        arena,
                    );
                }
            });
    }

    fn card_in_hand(
        &mut self,
        ui: &Ui,
        fight: &Fight,
        slot: usize,
        card: Card,
        rect: Rect,
        arena: &Arena,
    ) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        let palette = Palette::of(ui);
        let face = self.game.face_in(fight, card, arena.pointed_at);
        let response = ui.interact(
            rect,
            egui::Id::unique(("hand", card.uid)),
            Sense::click_and_drag(),
        );
        let response = widgets::named(response, &format!("Play {}", card::spoken(&face)));
        let playable = self.can_play(card);
        let picked = self.screen.picked == Some(card.uid);
        let mut painter = ui.painter().clone();
        painter.set_opacity(if playable {
            1.0
        } else if ui.visuals().dark_mode {
            0.45
        } else {
            0.62
        });
        let lit = picked
            || playable
                && (touch::is_pointed_at(&response) || response.has_focus() || response.dragged());
        card::paint(&painter, palette, self.stage.gallery, rect, &face, lit);
        if slot < 10 && self.screen.picked.is_none() && has_keys(ui) && !is_narrow(ui) {
            ui.painter().text(
                rect.center_bottom() + vec2(0.0, 1.0),
                Align2::CENTER_TOP,
                (slot + 1) % 10,
                theme::regular(SMALL - 1.0),
                palette.muted,
            );
        }
        if !picked && (touch::is_inspected(&response) || response.hovered() && rect.width() < 112.0)
        {
            self.enlarge(ui, rect, &face);
        }
        if picked || playable && response.dragged() {
            aiming_line(ui, rect);
        }
        if !face.explanations.is_empty() && self.screen.picked.is_none() {
            touch::explain(&response, |ui| card::explain(ui, &face));
        }
        self.handle(ui, fight, card, &response, arena);
    }

    fn enlarge(&mut self, ui: &Ui, over: Rect, face: &CardFace) {
        let large = Align2::CENTER_BOTTOM
            .anchor_size(over.center_top() - vec2(0.0, 6.0), card::size(card::WIDTH));
        let screen = ui.ctx().content_rect().shrink(4.0);
        let large = large.translate(vec2(
            (screen.left() - large.left()).max(0.0) + (screen.right() - large.right()).min(0.0),
            0.0,
        ));
        let painter = ui
            .ctx()
            .layer_painter(LayerId::new(Order::Tooltip, egui::Id::unique("enlarged")));
        card::paint(
            &painter,
            Palette::of(ui),
            self.stage.gallery,
            large,
            face,
            false,
        );
    }

    fn handle(&mut self, ui: &Ui, fight: &Fight, card: Card, response: &Response, arena: &Arena) {
        self.edit_on_right_click(response, "cards", &self.game.content()[card.def].label);
        // A card that is aimed is chosen only by the tap on its target.
        if touch::is_chosen(response) || response.clicked() && self.needs_aiming(fight, card) {
            self.choose_card(fight, card);
        } else if response.clicked() {
            self.screen.picked = None;
        } else if response.drag_started() {
            self.screen.picked = Some(card.uid).filter(|_| self.needs_aiming(fight, card));
        } else if response.drag_stopped() {
            self.screen.picked = None;
            let in_arena = ui
                .ctx()
                .pointer_interact_pos()
                .is_some_and(|pointer| arena.rect.contains(pointer));
            let target = arena
                .pointed_at
                .and_then(|who| fight.enemy_index(who))
                .map(|index| index as u32);
            if in_arena && (target.is_some() || !self.needs_aiming(fight, card)) {
                self.act(Action::Play {
                    uid: card.uid,
                    target,
                });
            }
        }
    }
}

fn aiming_line(ui: &Ui, from: Rect) {
    let Some(pointer) = ui
        .ctx()
        .pointer_latest_pos()
        .filter(|pointer| pointer.y < from.top())
    else {
        return;
    };
    let accent = Palette::of(ui).accent;
    let start = from.center_top();
    let painter = ui
        .ctx()
        .layer_painter(LayerId::new(Order::Foreground, egui::Id::unique("aim")));
    let bend = [start, egui::pos2(start.x, pointer.y), pointer];
    painter.add(egui::epaint::QuadraticBezierShape::from_points_stroke(
        bend,
        false,
        theme::CLEAR,
        (3.0, accent),
    ));
    painter.circle_filled(pointer, 6.0, accent);
}

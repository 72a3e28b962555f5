//! The row, with each side's hand above and below it.

use egui::{Align2, Color32, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use super::Table;
use crate::game::{Game, Side};
use crate::line::LineGame;
use crate::line::action::Action;
use crate::line::battle::{Aim, CardId, Lead, Roll, Step};
use crate::line::log::name_of;
use crate::line::preview::{changes_in_words, rank, spell_list, unit_face};
use crate::table::words::counted;
use crate::view::Move;
use crate::view::parts::DIGITS;
use crate::view::theme::{self, BODY, Palette, SMALL};
use crate::view::widgets::{self, Icon, card};

const GAP: f32 = 8.0;
/// Above the row, for the chances and the arrow.
const HEADROOM: f32 = 44.0;
/// In the row each card is nearer to its own side by half of this, so that colour is not all that
/// tells.
const STAGGER: f32 = 20.0;
/// Under a card's picture: its name, its HP and its AC.
const LEGEND: f32 = 62.0;

fn colour_of(palette: &Palette, side: Side) -> Color32 {
    palette
        .of_word(["character", "monster"][side])
        .unwrap_or(palette.muted)
}

/// Side by side in the middle of `room`, overlapping if they must.
fn spread(room: Rect, count: usize, size: Vec2) -> impl Iterator<Item = Rect> {
    let step = (size.x + GAP).min((room.width() - size.x) / (count.max(2) - 1) as f32);
    let left = room.center().x - (size.x + step * count.saturating_sub(1) as f32) / 2.0;
    (0..count).map(move |at| {
        Rect::from_min_size(
            pos2(left + step * at as f32, room.center().y - size.y / 2.0).round(),
            size,
        )
    })
}

impl Table<'_, '_> {
    pub(super) fn cards(&mut self, ui: &mut Ui) {
        let whole = ui.max_rect().shrink2(vec2(14.0, 8.0));
        let hand_height = ((whole.height() - HEADROOM - STAGGER) * 0.3)
            .min(168.0)
            .floor();
        let (foes, rest) = whole.split_top_bottom_at_y(whole.top() + hand_height);
        let (row, party) = rest.split_top_bottom_at_y(whole.bottom() - hand_height);
        self.hand(ui, Side::Second, foes);
        self.hand(ui, Side::First, party);
        self.row(ui, row.shrink2(vec2(0.0, 6.0)));
    }

    fn hand(&mut self, ui: &Ui, side: Side, room: Rect) {
        let palette = Palette::of(ui);
        let content = self.content;
        let battle = self.battle;
        let lead = if let Step::Laying(to_act, lead) = battle.step {
            Some(lead).filter(|_| to_act == side)
        } else {
            None
        };
        let (caption, room) = room.split_left_right_at_x(room.left() + 84.0);
        let note = match lead {
            _ if battle.caught_off_guard() == Some(side) => "Surprised".into(),
            Some(Lead::Points) => counted(battle.points[side] as usize, "point"),
            _ if battle.hand(side).next().is_none() => String::new(),
            _ => format!("{} in hand", battle.hand(side).count()),
        };
        let (above, below) = caption.split_top_bottom_at_fraction(0.5);
        widgets::paint_line(
            ui.painter(),
            above,
            Align2::LEFT_BOTTOM,
            LineGame::SIDES[side as usize],
            theme::bold(15.0),
            colour_of(palette, side),
        );
        widgets::paint_line(
            ui.painter(),
            below,
            Align2::LEFT_TOP,
            &note,
            theme::regular(BODY),
            if lead.is_some() {
                palette.accent
            } else {
                palette.muted
            },
        );
        let hand = Vec::from_iter(battle.hand(side));
        let size = vec2(
            (room.height() * 0.8).clamp(88.0, 120.0).floor(),
            room.height(),
        );
        for (key, (id, rect)) in hand
            .iter()
            .copied()
            .zip(spread(
                room.with_max_x(room.right() - 84.0),
                hand.len(),
                size,
            ))
            .enumerate()
        {
            let is_offered = self.stage.awaits_a_person()
                && lead
                    .is_some_and(|lead| battle.layable(content, side, lead).any(|card| card == id));
            let response = self.card(
                ui,
                id,
                rect,
                is_offered,
                lead.is_some() && !is_offered && self.stage.awaits_a_person(),
            );
            let gem = rect.left_top() + vec2(15.0, 15.0);
            ui.painter().circle_filled(
                gem,
                10.0,
                if lead == Some(Lead::Points) {
                    palette.accent
                } else {
                    palette.muted
                },
            );
            ui.painter().text(
                gem,
                Align2::CENTER_CENTER,
                content[battle[id].unit].cost,
                theme::bold(SMALL + 1.0),
                palette.on_accent,
            );
            let is_pressed = is_offered
                && DIGITS
                    .get(key)
                    .is_some_and(|key| self.stage.pressed(ui, *key));
            if is_pressed || response.clicked() && self.stage.awaits_a_person() {
                self.act(Action::Lay(id));
            }
        }
    }

    fn row(&mut self, ui: &Ui, room: Rect) {
        let palette = Palette::of(ui);
        let content = self.content;
        let battle = self.battle;
        ui.painter().rect_filled(room, 10, palette.panel);
        let room = room
            .shrink2(vec2(10.0, 8.0))
            .with_min_y(room.top() + HEADROOM);
        let count = battle.row.len()
            + Side::BOTH
                .iter()
                .map(|side| battle.hand(*side).count())
                .sum::<usize>();
        let width = ((room.width() + GAP) / count.max(1) as f32 - GAP)
            .clamp(56.0, 136.0)
            .floor();
        let lean = |at: usize| {
            battle
                .row
                .get(at)
                .map_or(0.0, |id| [0.5, -0.5][battle[*id].side] * STAGGER)
        };
        let places = spread(
            room,
            count,
            vec2(width, (room.height() - STAGGER).min(width + LEGEND).floor()),
        );
        let places: Vec<_> = places
            .enumerate()
            .map(|(at, place)| place.translate(vec2(0.0, lean(at))))
            .collect();
        for (at, empty) in places.iter().enumerate().skip(battle.row.len()) {
            ui.painter().rect_stroke(
                *empty,
                8,
                (
                    1.0,
                    if at == battle.row.len() {
                        palette.accent
                    } else {
                        palette.line
                    },
                ),
                StrokeKind::Inside,
            );
        }
        let mut aims = Vec::new();
        if let Step::Acting(turn) = battle.step
            && let Some(means) = self.means(turn).filter(|_| self.stage.awaits_a_person())
        {
            battle.each_aim(content, turn.place, means, |aim| aims.push(aim));
            aims.sort_by_key(|aim| aim.place);
        }
        for (place, (id, rect)) in battle.row.iter().copied().zip(&places).enumerate() {
            let aim = aims.iter().position(|aim| aim.place == place);
            let response = self.card(ui, id, *rect, aim.is_some(), battle[id].alive == 0);
            if battle.actor() == Some(id) {
                ui.painter()
                    .rect_stroke(*rect, 8, (2.5, palette.warning), StrokeKind::Outside);
            }
            if let Some(key) = aim {
                self.chance(ui, *rect, aims[key], key);
            }
            let is_pressed = aim
                .and_then(|key| DIGITS.get(key))
                .is_some_and(|key| self.stage.pressed(ui, *key));
            // One that is out of reach is tried too, so that the refusal says why.
            if let Some(aim) = aims.first().filter(|_| is_pressed || response.clicked()) {
                self.act(Action::Use(crate::line::action::CardAction {
                    target: id,
                    ..aim.card_action
                }));
            }
        }
        let shown = if let Step::Asking {
            turn, card_action, ..
        } = battle.step
        {
            Some((battle.row[turn.place], card_action))
        } else {
            self.screen.shown
        };
        let top_of = |card| Some(places[battle.place_of(card)?].center_top() - vec2(0.0, 4.0));
        if let Some((from, to)) = shown
            .filter(|_| aims.is_empty())
            .and_then(|(card, card_action)| top_of(card).zip(top_of(card_action.target)))
        {
            arc(ui, from, to, palette.warning);
        }
    }

    fn chance(&self, ui: &Ui, card: Rect, aim: Aim, key: usize) {
        let palette = Palette::of(ui);
        let Some(actor) = self.battle.actor() else {
            return;
        };
        let roll = self.battle.roll_for(self.content, actor, aim);
        let text = format!("{:.0}%", 100.0 * roll.chance());
        let badge = Rect::from_center_size(
            card.center_top() - vec2(0.0, 17.0),
            vec2(card.width().min(70.0), 22.0),
        );
        ui.painter().rect_filled(badge, 11, palette.accent);
        ui.painter().text(
            badge.center(),
            Align2::CENTER_CENTER,
            &text,
            theme::bold(BODY),
            palette.on_accent,
        );
        let response = ui.interact(
            badge,
            ui.scope_id().with(("chance", aim.place)),
            Sense::hover(),
        );
        let name = name_of(self.content, self.battle, aim.card_action.target);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{text} against {name}"))
        });
        let needs = match roll {
            Roll::Attack {
                modifier,
                ac,
                needed,
            } => {
                format!("d20{modifier:+} must come to {needed}, for AC {ac}")
            }
            Roll::Save {
                modifier, needed, ..
            } => format!("It saves if d20{modifier:+} comes to {needed}"),
            Roll::None if self.battle.hits_without_a_roll(aim.card_action) => {
                "It is helpless, so melee hits without a roll".into()
            }
            Roll::None => "It needs no roll".into(),
        };
        response.on_hover_text(format!("{needs}. Key: {}", (key + 1) % 10));
    }

    fn card(
        &mut self,
        ui: &Ui,
        id: CardId,
        rect: Rect,
        is_offered: bool,
        is_dim: bool,
    ) -> Response {
        let palette = Palette::of(ui);
        let content = self.content;
        let battle = self.battle;
        let card = &battle[id];
        let unit = &content[battle[id].unit];
        let health = battle.health(content, id);
        let name = name_of(content, battle, id);
        let response = widgets::named(
            ui.interact(rect, ui.scope_id().with(id), Sense::click()),
            &format!("{name}, {} of {} HP", health.hp, health.max_hp),
        );
        let mut painter = ui.painter().clone();
        let tint = colour_of(palette, card.side);
        painter.set_opacity(if is_dim { 0.35 } else { 1.0 });
        let edge = if is_offered {
            (if response.hovered() { 3.0 } else { 2.0 }, palette.accent)
        } else {
            (1.5, palette.panel.lerp_to_gamma(tint, 0.7))
        };
        painter.rect(
            rect,
            8,
            palette.field.lerp_to_gamma(tint, 0.14),
            edge,
            StrokeKind::Inside,
        );
        let inner = rect.shrink(5.0);
        let (picture, legend) = inner.split_top_bottom_at_y(inner.bottom() - LEGEND + 6.0);
        self.stage
            .gallery
            .paint(&painter, picture, 5, &unit.label.art(unit.kind()));
        let line = |top: f32, height: f32| {
            Rect::from_min_size(legend.min + vec2(0.0, top), vec2(legend.width(), height))
        };
        let font = theme::bold(if rect.width() < 110.0 {
            SMALL
        } else {
            BODY - 0.5
        });
        widgets::paint_line(
            &painter,
            line(2.0, 18.0),
            Align2::CENTER_CENTER,
            &widgets::shortened(&painter, &name, &font, legend.width()),
            font,
            palette.text,
        );
        widgets::health_bar(&painter, line(22.0, 16.0), health.hp, health.max_hp);
        let ac = battle.ac(content, id);
        let small = theme::regular(SMALL);
        let fits = |text: &String| {
            painter
                .layout_no_wrap(text.clone(), small.clone(), palette.muted)
                .size()
                .x
                <= legend.width()
        };
        let standing = Some(format!("AC {ac} · {}", rank(unit)))
            .filter(fits)
            .unwrap_or_else(|| format!("AC {ac}"));
        widgets::paint_line(
            &painter,
            line(40.0, 16.0),
            Align2::CENTER_CENTER,
            &standing,
            small,
            if ac == unit.ac {
                palette.muted
            } else {
                palette.block
            },
        );
        let notes = [
            card.defending
                .then(|| ("defending".into(), theme::DARK.block)),
            (card.acted && !card.defending && card.alive > 0)
                .then(|| ("has acted".into(), theme::DARK.muted)),
        ];
        let conditions = battle
            .conditions(content, id)
            .map(|condition| (condition.name.to_string(), theme::DARK.warning));
        for (at, (word, colour)) in conditions
            .chain(notes.into_iter().flatten())
            .take((picture.height() / 17.0) as usize)
            .enumerate()
        {
            widgets::badge(
                &painter,
                picture.center_bottom() - vec2(0.0, 2.0 + 17.0 * at as f32),
                Align2::CENTER_BOTTOM,
                &word,
                picture.width(),
                colour,
            );
        }
        if unit.count > 1 {
            widgets::badge(
                &painter,
                picture.right_top() + vec2(-5.0, 3.0),
                Align2::RIGHT_TOP,
                &format!("×{}", card.alive),
                picture.width(),
                theme::ON_ART,
            );
        }
        if unit.shield {
            widgets::paint_icon(
                &painter,
                picture.right_top() + vec2(-10.0, if unit.count > 1 { 29.0 } else { 11.0 }),
                Icon::Shield,
                14.0,
                theme::ON_ART,
            );
        }
        self.screen.floaters.paint(ui, id, picture);
        if response.secondary_clicked() {
            self.asked = Some(Move::Edit(("units", unit.label.id.clone())));
        }
        response.on_hover_ui(|ui| self.details(ui, id))
    }

    fn details(&mut self, ui: &mut Ui, id: CardId) {
        let content = self.content;
        let battle = self.battle;
        let unit = &content[battle[id].unit];
        card::show(
            ui,
            self.stage.gallery,
            &unit_face(content, unit),
            176.0,
            Sense::hover(),
        );
        ui.set_max_width(176.0);
        if unit.count > 1 {
            ui.label(format!(
                "HP: {}",
                battle
                    .members(id)
                    .iter()
                    .rev()
                    .map(|member| member.hp.to_string())
                    .collect::<Vec<_>>()
                    .join(", ")
            ));
        }
        if !unit.spells.is_empty() {
            let left = spell_list(content, battle.castings(content, id));
            ui.label(format!(
                "Spells left: {}",
                if left.is_empty() { "none" } else { &left }
            ));
        }
        for condition in battle.conditions(content, id) {
            ui.label(format!(
                "{}: {}",
                condition.name,
                changes_in_words(condition.changes)
            ));
        }
    }
}

/// Draws an arc from the top of one card to that of another.
fn arc(ui: &Ui, from: Pos2, to: Pos2, colour: Color32) {
    let lift = vec2(0.0, HEADROOM - 4.0);
    let apart = vec2(if from == to { 14.0 } else { 0.0 }, 0.0);
    let from = from - apart;
    let to = to + apart;
    let curve = egui::epaint::CubicBezierShape::from_points_stroke(
        [from, from - lift, to - lift, to - vec2(0.0, 6.0)],
        false,
        theme::CLEAR,
        (2.0, colour),
    );
    ui.painter().add(curve);
    widgets::arrowhead(ui.painter(), to, Vec2::DOWN, colour);
}

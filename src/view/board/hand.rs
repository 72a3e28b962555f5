//! The viewer's hand, and what its temples offer.

use egui::{Align2, Sense, Ui, vec2};

use super::Table;
use super::picking::Pick;
use crate::board::action::{Action, Phase, Play};
use crate::board::content::{CardId, Resources};
use crate::board::squares::Square;
use crate::board::{log, preview};
use crate::view::Move;
use crate::view::theme::{self, BODY, Palette, SMALL};
use crate::view::widgets::{self, Icon, card};

impl Table<'_, '_> {
    pub(super) fn hand(&mut self, ui: &mut Ui) {
        let duel = self.duel;
        let content = self.content;
        ui.spacing_mut().item_spacing.y = 2.0;
        egui::Sides::new().show(
            ui,
            |ui| {
                ui.label(widgets::strong(format!(
                    "{}'s hand",
                    log::colour(self.viewer)
                )))
            },
            |ui| {
                ui.checkbox(&mut self.screen.boxing, "In a box").on_hover_text(
                    "The pieces that you place are hidden, and do nothing until they are opened.",
                )
            },
        );
        let mut hand = duel.players[self.viewer].hand.to_vec();
        hand.sort_by_key(|holding| {
            (
                content[holding.card].kind as u8,
                content[holding.card].cost.total(),
            )
        });
        for holding in hand.iter() {
            self.offer(ui, holding.card, None, holding.count);
        }
        if hand.is_empty() {
            ui.weak("No cards are left.");
        }
        for (_, temple) in duel
            .pieces_of(self.viewer)
            .filter(|(_, piece)| !piece.boxed)
        {
            let Some(god) = content[temple.card].god else {
                continue;
            };
            ui.add_space(8.0);
            ui.add(
                egui::Label::new(widgets::strong(format!(
                    "{} ({})",
                    content[god].label.name, temple.square
                )))
                .truncate(),
            );
            for (card, _) in content[god].offers.iter() {
                self.offer(ui, *card, Some(temple.square), 1);
            }
        }
        for god in content.god_ids() {
            if self.allows(&Action::Merge(god))
                && widgets::button(
                    ui,
                    Icon::Merge,
                    &format!("Merge for {:.24}", content[god].label.name.as_str()),
                )
                .clicked()
            {
                self.act(Action::Merge(god));
            }
        }
    }

    fn offer(&mut self, ui: &mut Ui, id: CardId, temple: Option<Square>, count: u32) {
        let palette = Palette::of(ui);
        let duel = self.duel;
        let card = &self.content[id];
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::click());
        let first = duel
            .landings(self.content, id)
            .map(|open| open.iter().next());
        let play = Action::Play(Play {
            card: id,
            temple,
            at: first.flatten(),
            boxed: false,
        });
        let is_playable = self.allows(&play);
        let is_picked = self.screen.pick == Some(Pick::Card(id, temple));
        if is_picked || response.hovered() || response.has_focus() {
            widgets::paint_highlight(ui, rect, is_picked);
        }
        let mut painter = ui.painter().clone();
        painter.set_opacity(
            if is_playable || duel.phase != Phase::Setup || !self.is_deciding() {
                1.0
            } else {
                0.55
            },
        );
        let (picture, mut words) = rect.shrink(2.0).split_left_right_at_x(rect.left() + 26.0);
        self.stage.gallery.paint(&painter, picture, 5, &card.art());
        let Resources { energy, mana } = card.cost;
        for (amount, is_second) in [(mana, true), (energy, false)]
            .into_iter()
            .filter(|(amount, _)| *amount > 0)
        {
            let gem;
            (words, gem) = words.split_left_right_at_x(words.right() - 22.0);
            widgets::gem(&painter, gem.center(), 9.5, is_second);
            widgets::paint_line(
                &painter,
                gem,
                Align2::CENTER_CENTER,
                &amount.to_string(),
                theme::bold(SMALL),
                palette.on_accent,
            );
        }
        let name = if count > 1 {
            format!("{count} × {}", card.label.name)
        } else {
            card.label.name.to_string()
        };
        widgets::paint_line(
            &painter,
            words.with_min_x(words.left() + 7.0),
            Align2::LEFT_CENTER,
            &name,
            theme::regular(BODY),
            palette.text,
        );
        let response = widgets::named(response, &format!("Play {}", card.label.name));
        match (
            response.clicked() && self.is_deciding(),
            is_playable && first.is_some() && !card.aim.is_a_seat(),
        ) {
            (true, true) => self.screen.pick = (!is_picked).then_some(Pick::Card(id, temple)),
            // One that cannot be played is tried, so that the refusal says why.
            (true, false) => self.act(play),
            _ if response.secondary_clicked() => {
                self.asked = Some(Move::Edit(("cards", card.label.id.clone())))
            }
            _ => {}
        }
        response.on_hover_ui(|ui| {
            card::show(
                ui,
                self.stage.gallery,
                &preview::face(self.content, card),
                190.0,
                Sense::hover(),
            );
        });
    }
}

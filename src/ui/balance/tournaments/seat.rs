//! A person's seat: taking it, the next game, and the deck.

use egui::{DragValue, Id, Ui};

use super::{Page, bring_a_player};
use crate::board::tournament::{Entrant, Standings, Tournament};
use crate::ui::balance::parts::panel;
use crate::ui::context::UiContext;
use crate::view::widgets::{
    Choice, Icon, Picker, {self},
};

impl Page {
    pub(super) fn seat(&mut self, ui: &mut Ui, context: &mut UiContext, tournament: &Tournament) {
        let Some(standings) = self.standings.clone() else {
            return;
        };
        ui.horizontal(|ui| {
            if standings.person().is_none() {
                let picker = Picker {
                    blank: "Take a seat with…",
                    ..Picker::new(Id::unique("seat with"), "Take a seat", "", 160.0)
                };
                if let (_, Some(deck)) = picker.show(ui, || {
                    Choice::rows(context.workspace.document().named("decks"))
                }) {
                    self.change(context, |tournament, standings| {
                        tournament.admit(standings, tournament.newcomer(&deck)?)
                    });
                }
            }
            if widgets::button(ui, Icon::UserPlus, "Bring a player…")
                .on_hover_text("One that was saved from another tournament")
                .clicked()
            {
                bring_a_player(context);
            }
        });
        let Some(person) = standings.person() else {
            return;
        };
        panel(ui, |ui| {
            if let Some(call) = call(&standings) {
                ui.horizontal(|ui| {
                    if widgets::primary(ui, Some(Icon::Swords), "Play your game").clicked() {
                        self.begin_awaited_game(context);
                    }
                    ui.label(call);
                });
            }
            let mut entrant = standings.players[person].entrant.clone();
            let title = format!(
                "Your deck, for rounds to come: {} cards",
                entrant.cards.values().sum::<u32>()
            );
            egui::CollapsingHeader::new(title)
                .id_salt("your deck")
                .show(ui, |ui| deck(ui, context, tournament, &mut entrant));
            let cards = context.workspace.document().named("cards");
            let spare = entrant
                .templates
                .iter()
                .filter(|id| !entrant.cards.contains_key(*id));
            let spare: Vec<_> = spare
                .filter_map(|id| Some(cards.find(id)?.record().title()))
                .collect();
            if !spare.is_empty() {
                ui.weak(format!("Yours, and not in it: {:.300}.", spare.join(", ")));
            }
            if entrant != standings.players[person].entrant {
                self.change(context, |tournament, standings| {
                    tournament
                        .check_deck(&entrant)
                        .map(|()| standings.players[person].entrant = entrant)
                });
            }
        });
    }
}

/// Who the person is to play.
pub(super) fn call(standings: &Standings) -> Option<String> {
    let game = standings.awaited()?;
    let is_white = Some(game.players[0]) == standings.person();
    let rival = &standings.players[game.players[usize::from(is_white)]]
        .entrant
        .name;
    Some(format!(
        "Round {}: you are {} against {rival:.60}.",
        game.round,
        if is_white { "white" } else { "black" }
    ))
}

fn deck(ui: &mut Ui, context: &UiContext, tournament: &Tournament, entrant: &mut Entrant) {
    let cards = context.workspace.document().named("cards");
    let templates = Vec::from_iter(entrant.templates.clone());
    let across = ((ui.available_width() / 230.0) as usize).max(1);
    ui.columns(across, |columns| {
        for (ui, part) in columns
            .iter_mut()
            .zip(templates.chunks(templates.len().div_ceil(across).max(1)))
        {
            for id in part {
                let mut count = entrant.cards.get(id).copied().unwrap_or(0);
                ui.horizontal(|ui| {
                    ui.add(DragValue::new(&mut count).range(0..=100).speed(0.1))
                        .accessible_name(format!("Copies of {id}"));
                    let name = cards
                        .find(id)
                        .map_or(id.as_str(), |row| row.record().title());
                    let is_allowed = tournament.allows(entrant, id);
                    ui.add_enabled(is_allowed, egui::Label::new(name).truncate())
                        .on_disabled_hover_text(
                            "Its set has not been opened, so it stays out of ladder games.",
                        );
                });
                entrant.cards.insert(id.clone(), count);
            }
        }
    });
    entrant.cards.retain(|_, count| *count > 0);
}

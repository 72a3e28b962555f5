//! The form that sets up a duel, and the cheats.

use egui::{Id, Ui};

use crate::board::action::Cheat;
use crate::board::content::Resources;
use crate::board::duel::Duel;
use crate::board::{BoardGame, log};
use crate::game::{Setup, Side, pairing};
use crate::table::Document;
use crate::ui::context::UiContext;
use crate::ui::playtest::parts::{row_or, section, section_title};
use crate::view::widgets::{self, Choice, Picker};

/// To choose one deck is to choose both, and to clear one is to clear both.
pub fn pairing_line(ui: &mut Ui, document: &Document, setup: &mut Setup, width: f32) {
    let current = setup
        .encounter
        .as_deref()
        .and_then(|pairing| pairing.split_once(':'));
    let before = current.map_or([None, None], |(white, black)| {
        [white, black].map(|deck| Some(deck.to_owned()))
    });
    let mut decks = before.clone();
    for side in Side::BOTH {
        let name = format!("{}'s deck", log::colour(side));
        ui.weak(&name);
        row_or(
            ui,
            &name,
            "each in turn",
            document.named("decks"),
            &mut decks[side],
            width,
        );
    }
    let rival = |of: &str| {
        document
            .named("decks")
            .live()
            .map(|row| row.id().to_string())
            .find(|id| id != of)
            .unwrap_or_else(|| of.into())
    };
    setup.encounter = match &decks {
        _ if decks == before => return,
        [Some(white), Some(black)] => Some(pairing(white, black)),
        [Some(white), None] if current.is_none() => Some(pairing(white, &rival(white))),
        [None, Some(black)] if current.is_none() => Some(pairing(&rival(black), black)),
        _ => None,
    };
}

pub fn form(ui: &mut Ui, context: &mut UiContext, setup: &mut Setup) {
    let document = context.workspace.document();
    section(ui, |ui| {
        ui.horizontal(|ui| {
            pairing_line(ui, document, setup, 160.0);
            ui.weak("White also holds");
            let mut extra = setup.side_details().extra.first().cloned();
            row_or(
                ui,
                "Also holds",
                "nothing",
                document.named("cards"),
                &mut extra,
                150.0,
            );
            *setup = setup.with_extra(extra);
        });
    });
    let decks: Vec<_> = setup
        .encounter
        .iter()
        .flat_map(|pairing| pairing.split(':'))
        .filter_map(|id| document.named("decks").find(id))
        .collect();
    ui.columns(2, |columns| {
        for (ui, deck) in columns.iter_mut().zip(decks) {
            section(ui, |ui| {
                section_title(ui, deck.record().title());
                for entry in deck.record().records("cards").take(60) {
                    let card = document.named("cards").find(&entry.id("card"));
                    ui.add(
                        egui::Label::new(format!(
                            "{} × {}",
                            entry.int("count"),
                            card.map_or("?", |card| card.record().title())
                        ))
                        .truncate(),
                    );
                }
            });
        }
    });
}

pub fn cheats(ui: &mut Ui, game: &BoardGame, duel: &Duel) -> Option<Cheat> {
    let cards = game
        .reserves
        .iter()
        .map(|card| (*card, &game.content[*card].label));
    let purse = duel.players[duel.side_to_act()].resources;
    let picker = Picker {
        blank: "Add a card…",
        ..Picker::new(Id::unique("cheat card"), "Add a card", "", 130.0)
    };
    let (_, chosen) = picker.show(ui, || {
        cards
            .clone()
            .map(|(_, label)| Choice {
                value: label.id.to_string(),
                detail: label.name.to_string(),
            })
            .collect()
    });
    let mut number = |name: &str, value| {
        ui.weak(name);
        widgets::committed_number(ui, name, value)
    };
    let asked = [
        cards
            .clone()
            .find(|(_, label)| Some(label.id.as_str()) == chosen.as_deref())
            .map(|(card, _)| Cheat::AddCard(card)),
        number("Energy", purse.energy)
            .map(|energy| Cheat::Resources(Resources { energy, ..purse })),
        number("Mana", purse.mana).map(|mana| Cheat::Resources(Resources { mana, ..purse })),
    ];
    let lives = Side::BOTH.map(|side| {
        number(
            &format!("{}'s life", log::colour(side)),
            duel.players[side].life,
        )
        .map(|life| Cheat::Life(side, life))
    });
    asked.into_iter().chain(lives).flatten().next()
}

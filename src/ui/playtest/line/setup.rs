//! The form that sets up a battle, and the cheats.

use egui::{Id, Sense, Ui};
use smol_str::SmolStr;

use super::Screen;
use crate::engine::Seed;
use crate::game::{FromTables, Game, Setup, Side};
use crate::line::LineGame;
use crate::line::action::Action;
use crate::line::battle::Battle;
use crate::line::content::Content;
use crate::line::log::name_of;
use crate::line::preview::unit_face;
use crate::table::Document;
use crate::ui::context::UiContext;
use crate::ui::playtest::parts::{row_or, section, section_title};
use crate::view::widgets::{self, Choice, Icon, Picker, card};

const BATTLES_LISTED: usize = 40;

pub fn form(ui: &mut Ui, context: &mut UiContext, setup: &mut Setup) {
    let document = &context.workspace.document().clone();
    setup
        .encounter
        .take_if(|id| document.named("battles").find(id).is_none());
    section(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label("Battle");
            row_or(
                ui,
                "Battle",
                "any, by the seed",
                document.named("battles"),
                &mut setup.encounter,
                240.0,
            );
            ui.add_space(16.0);
            ui.label("The party is joined by");
            let mut guest = setup.side_details().extra.first().cloned();
            row_or(
                ui,
                "Joined by",
                "nobody",
                document.named("units"),
                &mut guest,
                170.0,
            );
            *setup = setup.with_extra(guest);
        });
    });
    if setup.encounter.is_none() {
        return section(ui, |ui| setup.encounter = battles(ui, document));
    }
    // A battle with errors has no cards to show. Starting it lists the errors.
    let Ok(game) = LineGame::prepare(document, context.workspace.report(), setup) else {
        return;
    };
    let battle = game.start(Seed::FIXED, &mut crate::engine::Silent);
    for side in Side::BOTH {
        section(ui, |ui| {
            section_title(ui, LineGame::SIDES[side as usize]);
            ui.horizontal_wrapped(|ui| {
                for id in battle.cards().filter(|card| battle[*card].side == side) {
                    card::show(
                        ui,
                        &mut context.gallery,
                        &unit_face(&game.content, &game.content[battle[id].unit]),
                        148.0,
                        Sense::hover(),
                    );
                }
            });
        });
    }
}

/// Returns the one that was clicked.
fn battles(ui: &mut Ui, document: &Document) -> Option<String> {
    section_title(ui, "Battles");
    let mut chosen = None;
    for battle in document.named("battles").live().take(BATTLES_LISTED) {
        let [party, foes] = ["party", "foes"].map(|side| {
            let ids: Vec<_> = battle.record().ids(side).collect();
            let name = |copies: &[SmolStr]| {
                let title = document
                    .named("units")
                    .find(&copies[0])
                    .map_or("?", |unit| unit.record().title());
                if copies.len() > 1 {
                    format!("{title} ×{}", copies.len())
                } else {
                    title.into()
                }
            };
            ids.chunk_by(|a, b| a == b)
                .map(name)
                .collect::<Vec<_>>()
                .join(", ")
        });
        ui.add_space(2.0);
        if ui
            .link(format!("{:.60}", battle.record().title()))
            .clicked()
        {
            chosen = Some(battle.id().to_string());
        }
        ui.add_space(-4.0);
        ui.add(egui::Label::new(widgets::caption(format!("{party} against {foes}"))).truncate());
    }
    chosen
}

pub fn cheats(
    ui: &mut Ui,
    content: &Content,
    screen: &mut Screen,
    battle: &Battle,
) -> Option<Action> {
    let living: Vec<_> = battle
        .cards()
        .filter(|card| battle[*card].alive > 0)
        .collect();
    let card = living
        .iter()
        .copied()
        .find(|card| *card == screen.cheated)
        .or(living.first().copied())?;
    let name = |card| name_of(content, battle, card);
    let (_, chosen) =
        Picker::new(Id::unique("cheated"), "Card", &name(card), 150.0).show(ui, || {
            living
                .iter()
                .map(|card| Choice::plain(&name(*card)))
                .collect()
        });
    screen.cheated = living
        .iter()
        .copied()
        .find(|card| Some(name(*card)) == chosen)
        .unwrap_or(card);
    ui.weak("HP");
    let hp = widgets::committed_number(ui, "HP", battle.members(card).last()?.hp);
    ui.add_space(16.0);
    ui.weak("The next dice show");
    let field = ui
        .add(
            widgets::text_field(&mut screen.faces)
                .hint_text("20 6")
                .desired_width(110.0),
        )
        .accessible_name("The next dice");
    let faces: Option<Vec<_>> = screen
        .faces
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok())
        .collect();
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    let is_asked = ui
        .add_enabled_ui(faces.is_some(), |ui| {
            widgets::button(ui, Icon::Dices, "Fix them")
        })
        .inner
        .clicked()
        || is_entered;
    hp.map(|hp| Action::SetHp(card, hp))
        .or(faces.filter(|_| is_asked).map(Action::Fix))
}

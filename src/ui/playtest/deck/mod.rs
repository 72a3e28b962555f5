//! The deck game's table.

mod belongings;
mod cheats;
mod choice;
mod fight;
mod fighters;
mod hand;
mod map;
mod menus;
mod piles;
mod potions;
mod rooms;
mod scene;
mod setup;
mod shop;
mod zones;

use egui::Ui;
use piles::Browser;
use scene::Scene;

use super::{Move, RowName, Stage, View};
use crate::deck::statuses::Status;
use crate::deck::{DeckGame, loadouts};
use crate::engine::{Action, Card, Event, Keyword, Label, Phase, Plan, Run};
use crate::game::Setup;
use crate::table::{Document, TableId, Value};
use crate::ui::context::UiContext;
use crate::ui::playtest::parts::DIGITS;
use crate::ui::theme::{self, Palette};

#[derive(Default)]
pub struct Screen {
    /// The uid of the card that is waiting for a target.
    picked: Option<u32>,
    scene: Scene,
    browser: Option<Browser>,
    ending_turn: bool,
}

/// The deck game at work on the screen for one frame.
struct Table<'a, 'b> {
    game: &'a DeckGame,
    run: &'a Run,
    /// What is offered to the player is what the rules list.
    legal: Vec<Action>,
    screen: &'a mut Screen,
    stage: &'a mut Stage<'b>,
    asked: Option<Move<DeckGame>>,
}

impl View for DeckGame {
    type Screen = Screen;

    fn setup_form(ui: &mut Ui, context: &mut UiContext, setup: &mut Setup, seed: u64) {
        setup::form(ui, context, setup, seed);
    }

    fn batch_form(ui: &mut Ui, document: &Document, setup: &mut Setup) {
        setup::line(ui, document, setup);
    }

    fn cheats(&self, ui: &mut Ui, _: &mut Screen, run: &Run) -> Option<Action> {
        cheats::strip(ui, self, run).map(Action::Cheat)
    }

    fn rows_in_play(&self, run: &Run) -> Vec<RowName> {
        let content = self.content();
        let fight = run.fight.as_ref();
        let enemies = fight
            .into_iter()
            .flat_map(|fight| fight.fighters().skip(1).map(|who| &fight[who]))
            .map(|enemy| ("enemies", &content[enemy.def].label));
        let cards = fight
            .into_iter()
            .flat_map(|fight| {
                [
                    fight.hand(),
                    fight.discard_pile(),
                    fight.exhaust_pile(),
                    &fight.draw_pile(),
                ]
                .concat()
            })
            .chain(run.hero.deck.iter().copied())
            .map(|card| ("cards", &content[card.def].label));
        let relics = run
            .hero
            .relics
            .iter()
            .map(|relic| ("relics", &content[*relic].label));

        let event = match &run.phase {
            Phase::Event(visit) => Some(("events", &content[visit.event].label)),
            _ => None,
        };
        enemies
            .chain(cards)
            .chain(relics)
            .chain(
                run.hero
                    .potions
                    .iter()
                    .flatten()
                    .map(|potion| ("potions", &content[*potion].label)),
            )
            .chain(event)
            .chain(
                fight
                    .into_iter()
                    .flat_map(|fight| fight.all_statuses())
                    .filter(|held| usize::from(held.status.0) >= Status::ALL.len())
                    .map(|held| ("statuses", &content[held.status].label)),
            )
            .map(|(table, label)| (table, label.id.clone()))
            .collect()
    }

    fn loadout(&self, document: &Document, run: &Run) -> Option<(TableId, Value)> {
        Some((
            document.id_of("loadouts"),
            loadouts::write(document, &self.belongings(&run.hero)),
        ))
    }

    fn anticipate(&self, screen: &mut Screen, run: &Run, action: &Action) -> bool {
        screen.picked = None;
        screen.browser = None;
        screen.scene.set(run.combat());
        // An answer goes on with whatever asked.
        screen.ending_turn = *action == Action::EndTurn
            || screen.ending_turn && matches!(action, Action::Select { .. });
        screen.ending_turn
    }

    fn witness(&self, screen: &mut Screen, event: &Event, now: f64) -> bool {
        screen.scene.witness(self.content(), event, now)
    }

    fn show(
        &self,
        ui: &mut Ui,
        screen: &mut Screen,
        run: &Run,
        stage: &mut Stage,
    ) -> Option<Move<Self>> {
        let mut table = Table {
            game: self,
            run,
            legal: run.legal_actions(&self.rules),
            screen,
            stage,
            asked: None,
        };
        table.belongings(ui);
        let in_fight = run.phase == Phase::Combat
            || table.stage.busy
            || matches!(self.rules.plan, Plan::Fight(_));
        match run.fight.as_ref().filter(|_| in_fight) {
            Some(fight) => table.fight(ui, fight),
            None => {
                table.stage.log_panel(ui);
                table.room(ui);
            }
        }
        table.browse(ui);
        table.asked
    }
}

impl Table<'_, '_> {
    fn act(&mut self, action: Action) {
        self.asked = Some(Move::Act(action));
    }

    /// Shows the number key of what is `nth` on the screen, from 0, under `rect`. Returns whether it was
    /// pressed.
    fn has_key(&self, ui: &Ui, nth: usize, rect: egui::Rect) -> bool {
        let Some(key) = DIGITS.get(nth).filter(|_| self.screen.browser.is_none()) else {
            return false;
        };
        ui.painter().text(
            rect.center_bottom() + egui::vec2(0.0, 1.0),
            egui::Align2::CENTER_TOP,
            (nth + 1) % 10,
            theme::regular(theme::SMALL),
            Palette::of(ui).muted,
        );
        self.stage.pressed(ui, *key)
    }

    /// Enter presses a screen's main button, unless the keyboard is on some other control.
    fn is_entered(&self, ui: &Ui) -> bool {
        self.screen.browser.is_none()
            && ui.memory(|memory| memory.focused().is_none())
            && self.stage.pressed(ui, egui::Key::Enter)
    }

    fn is_legal(&self, action: Action) -> bool {
        self.legal.contains(&action)
    }

    fn can_play(&self, card: Card) -> bool {
        self.legal
            .iter()
            .any(|action| matches!(action, Action::Play { uid, .. } if *uid == card.uid))
    }

    fn edit_on_right_click(
        &mut self,
        response: &egui::Response,
        table: &'static str,
        label: &Label,
    ) {
        // While a card is being aimed, that click puts it back.
        if response.secondary_clicked() && self.screen.picked.is_none() {
            self.asked = Some(Move::Edit((table, label.id.clone())));
        }
    }
}

//! The deck game's table.

mod belongings;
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
mod shop;
mod zones;

use egui::Ui;
use piles::Browser;
use scene::Scene;

use super::{Move, Stage, View};
use crate::deck::DeckGame;
use crate::engine::{Action, Card, Dictionary, Event, Label, Phase, Plan, Run};
use crate::view::parts::DIGITS;
use crate::view::theme::{self, Palette};

#[derive(Default)]
pub struct Screen {
    /// The uid of the card that is waiting for a target.
    picked: Option<u32>,
    scene: Scene,
    browser: Option<Browser>,
    ending_turn: bool,
    /// The map has been scrolled to the open rooms since the last action.
    has_found_the_way: bool,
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

    const NARROWEST: f32 = 430.0;

    fn scenery(run: &Run) -> u32 {
        run.act.0.into()
    }

    fn anticipate(&self, screen: &mut Screen, run: &Run, action: &Action) -> bool {
        screen.picked = None;
        screen.browser = None;
        screen.has_found_the_way = false;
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

impl<'a> Table<'a, '_> {
    fn dictionary(&self) -> &'a Dictionary {
        self.game.content().dictionary()
    }

    fn act(&mut self, action: Action) {
        self.asked = Some(Move::Act(action));
    }

    /// Shows the number key of what is `nth` on the screen, from 0, under `rect`. Returns whether
    /// it was pressed.
    fn has_key(&self, ui: &Ui, nth: usize, rect: egui::Rect) -> bool {
        let Some(key) = DIGITS.get(nth).filter(|_| self.screen.browser.is_none()) else {
            return false;
        };
        if has_keys(ui) {
            ui.painter().text(
                rect.center_bottom() + egui::vec2(0.0, 1.0),
                egui::Align2::CENTER_TOP,
                (nth + 1) % 10,
                theme::regular(theme::SMALL),
                Palette::of(ui).muted,
            );
        }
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

/// A phone has no keys to be told of.
fn has_keys(ui: &Ui) -> bool {
    !super::is_narrow(ui) || !ui.input(|input| input.has_touch_screen())
}

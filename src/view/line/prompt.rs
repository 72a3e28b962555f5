//! What the side to act is asked.

use egui::{Key, Ui};

use super::Table;
use crate::engine::{Keyword, Outcome, Silent};
use crate::game::Game;
use crate::line::LineGame;
use crate::line::action::{Action, ActionKind, CardAction};
use crate::line::battle::{Battle, Lead, Step, Turn};
use crate::line::dice::Dice;
use crate::line::log::{self, name_of};
use crate::line::preview::spell_text;
use crate::table::words::counted;
use crate::view::parts::question;
use crate::view::widgets::{self, Icon};

impl Table<'_, '_> {
    pub(super) fn prompt(&mut self, ui: &mut Ui) {
        let (title, detail) = self.words();
        question(ui, &title, &detail, |ui| match self.battle.step {
            Step::Over(_) => self.asked = self.stage.play_anew(ui),
            _ if !self.stage.awaits_a_person() => self.asked = self.stage.while_the_bot_acts(ui),
            Step::Laying(_, Lead::Points) => {
                self.offer(ui, Icon::Check, "Spend no more", Key::E, Action::Done)
            }
            Step::Acting(turn) => {
                self.offer(ui, Icon::Hourglass, "Wait", Key::E, Action::Wait);
                self.spells(ui, turn);
            }
            Step::Asking { .. } => {
                self.offer(ui, Icon::X, "Do not defend", Key::N, Action::Decline);
                self.offer(ui, Icon::Shield, "Defend", Key::D, Action::Defend);
            }
            _ => {}
        });
    }

    fn offer(&mut self, ui: &mut Ui, symbol: Icon, text: &str, key: Key, action: Action) {
        if widgets::button(ui, symbol, text)
            .on_hover_text(format!("{text} ({})", key.name()))
            .clicked()
            || self.stage.pressed(ui, key)
        {
            self.act(action);
        }
    }

    /// Each that has a target.
    fn usable(&self, turn: Turn) -> Vec<ActionKind> {
        let mut usable = Vec::new();
        self.battle
            .each_deed(self.content, turn, |aim| usable.push(aim.card_action.means));
        usable.dedup();
        usable
    }

    pub(super) fn means(&self, turn: Turn) -> Option<ActionKind> {
        self.screen.means.or(self.usable(turn).first().copied())
    }

    fn spells(&mut self, ui: &mut Ui, turn: Turn) {
        ui.add_space(8.0);
        for means in self.usable(turn).into_iter().rev() {
            if let ActionKind::Spell(spell) = means
                && ui
                    .add(
                        egui::Button::new(self.content[spell].label.name.as_str())
                            .selected(self.means(turn) == Some(means)),
                    )
                    .clicked()
            {
                self.screen.means = Some(means);
            }
        }
    }

    fn words(&self) -> (String, String) {
        let content = self.content;
        let battle = self.battle;
        let side = LineGame::SIDES[battle.side_to_act() as usize];
        let name = |place: usize| name_of(content, battle, battle.row[place]);
        match battle.step {
            Step::Laying(to_act, Lead::Points) => (
                format!(
                    "{side}: {} to lay cards ahead",
                    counted(battle.points[to_act] as usize, "point")
                ),
                "A card goes at the right end. Those further left act first.".into(),
            ),
            Step::Laying(_, Lead::Surprise) => (
                format!("{side}: a free round"),
                "Lay every card. The other side is surprised, and does not act.".into(),
            ),
            Step::Laid => ("The round ends".into(), String::new()),
            Step::Laying(..) => (
                format!("{side}: lay a card"),
                "It goes at the right end. Melee reaches only the nearest enemy on either side."
                    .into(),
            ),
            Step::Acting(turn) => {
                let unit = &content[battle[battle.row[turn.place]].unit];
                let deals = |dice: Option<Dice>| {
                    dice.map(|dice| format!("A hit deals {dice}. "))
                        .unwrap_or_default()
                };
                let detail = match self.means(turn) {
                    Some(ActionKind::Spell(spell)) => {
                        format!(
                            "{}: {}",
                            content[spell].label.name,
                            spell_text(&content[spell])
                        )
                    }
                    Some(ActionKind::Melee) => {
                        format!(
                            "{}Choose a target. A card that waits can still defend.",
                            deals(unit.melee)
                        )
                    }
                    _ => format!(
                        "{}Choose a target, or wait for a later pass.",
                        deals(unit.missile)
                    ),
                };
                (
                    format!(
                        "{} may act in the {} pass",
                        name(turn.place),
                        turn.pass.name()
                    ),
                    detail,
                )
            }
            Step::Asking {
                turn,
                card_action,
                asked,
            } => (
                format!("Will {} defend?", name(asked)),
                self.stakes(turn, card_action, asked),
            ),
            Step::Over(ending) => {
                let result = battle.result().expect("the battle is over");
                let verdict = match result.outcome {
                    Outcome::Win => "Victory",
                    Outcome::Stall => "Stalled",
                    _ => "Defeat",
                };
                (
                    verdict.into(),
                    format!(
                        "{}. The party lost {} HP in {}.",
                        log::ending(ending),
                        result.hp_lost,
                        counted(result.turns as usize, "round")
                    ),
                )
            }
        }
    }

    fn stakes(&self, turn: Turn, card_action: CardAction, asked: usize) -> String {
        let content = self.content;
        let battle = self.battle;
        let attacker = self.battle.row[turn.place];
        let mut braced = battle.clone();
        braced.defend(content, battle.row[asked], &mut Silent);
        let chance = |battle: &Battle| {
            battle
                .aim(content, turn.place, card_action)
                .map_or(0.0, |aim| {
                    100.0 * battle.roll_for(content, attacker, aim).chance()
                })
        };
        let price = if content.rules.defending_is_action {
            " Defending is the action for this round."
        } else {
            ""
        };
        format!(
            "{}: {:.0}% to hit, or {:.0}% if defended.{price}",
            log::clause(
                content,
                battle,
                attacker,
                &log::card_action(content, battle, card_action)
            ),
            chance(battle),
            chance(&braced)
        )
    }
}

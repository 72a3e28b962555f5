//! What may be done now, and why anything else may not.

use super::{Battle, CardId, Lead, Step, Turn};
use crate::engine::{Keyword, Refusal};
use crate::line::action::{Action, ActionKind, CardAction};
use crate::line::content::{Content, Delivery};
use crate::table::QUANTITY_LIMIT;
use crate::table::words::{counted, grouped};

const MOST_FIXED: usize = 100;

impl Battle {
    /// Visits every legal action, without the cheats.
    pub fn each_action(&self, content: &Content, mut visit: impl FnMut(Action)) {
        match self.step {
            Step::Laying(side, lead) => {
                for card in self.layable(content, side, lead) {
                    visit(Action::Lay(card));
                }
                if lead == Lead::Points {
                    visit(Action::Done);
                }
            }
            Step::Acting(turn) => {
                self.each_deed(content, turn, |aim| visit(Action::Use(aim.card_action)));
                visit(Action::Wait);
            }
            Step::Asking { .. } => [Action::Defend, Action::Decline]
                .into_iter()
                .for_each(visit),
            Step::Laid | Step::Over(_) => {}
        }
    }

    pub fn actions(&self, content: &Content) -> Vec<Action> {
        let mut actions = Vec::new();
        self.each_action(content, |action| actions.push(action));
        actions
    }

    pub fn check(&self, content: &Content, action: &Action) -> Result<(), Refusal> {
        let name = |card: CardId| &content[self[card].unit].label.name;
        let reason = match (action, self.step) {
            (_, Step::Over(_)) => "the battle is over".into(),
            (
                Action::Lay(card)
                | Action::SetHp(card, _)
                | Action::Use(CardAction { target: card, .. }),
                _,
            ) if usize::from(card.0) >= self.cards.len() => {
                format!("there is no card {}", card.0)
            }
            (
                Action::Lay(card)
                | Action::SetHp(card, _)
                | Action::Use(CardAction { target: card, .. }),
                _,
            ) if self[*card].alive == 0 => {
                format!("{} is dead", name(*card))
            }
            (Action::Fix(faces), _) if faces.len() > MOST_FIXED => {
                format!("at most {MOST_FIXED} dice can be fixed")
            }
            (Action::SetHp(_, hp), _) if !(1..=QUANTITY_LIMIT).contains(hp) => {
                format!("HP must be from 1 to {}", grouped(QUANTITY_LIMIT.into()))
            }
            (Action::Lay(card), Step::Laying(side, _)) if self[*card].side != side => {
                format!("{} is the other side's", name(*card))
            }
            (Action::Lay(card), Step::Laying(..)) if self.place_of(*card).is_some() => {
                format!("{} is in the row already", name(*card))
            }
            (Action::Lay(card), Step::Laying(side, Lead::Points))
                if content[self[*card].unit].cost > self.points[side] =>
            {
                let cost = counted(content[self[*card].unit].cost as usize, "point");
                format!(
                    "{} costs {cost}, and the side has {}",
                    name(*card),
                    self.points[side]
                )
            }
            (Action::Use(card_action), Step::Acting(turn)) => {
                return self
                    .check_card_action(content, turn, *card_action)
                    .map_err(Refusal);
            }
            (Action::Fix(_) | Action::SetHp(..), _)
            | (Action::Lay(_), Step::Laying(..))
            | (Action::Done, Step::Laying(_, Lead::Points))
            | (Action::Wait, Step::Acting(_))
            | (Action::Defend | Action::Decline, Step::Asking { .. }) => return Ok(()),
            (_, Step::Laying(..) | Step::Laid) => "a card must be laid now".into(),
            (_, Step::Acting(turn)) => {
                format!("{} must act or wait now", name(self.row[turn.place]))
            }
            (_, Step::Asking { asked, .. }) => {
                format!("{} must defend or decline now", name(self.row[asked]))
            }
        };
        Err(Refusal(reason))
    }

    fn check_card_action(
        &self,
        content: &Content,
        Turn { pass, place }: Turn,
        card_action: CardAction,
    ) -> Result<(), String> {
        let [actor, target] =
            [self.row[place], card_action.target].map(|card| &content[self[card].unit].label.name);
        if !self
            .means(content, self.row[place], pass)
            .any(|means| means == card_action.means)
        {
            return Err(match card_action.means {
                ActionKind::Spell(spell) if card_action.means.pass() == pass => {
                    format!("{actor} has no {} to cast", content[spell].label.name)
                }
                _ => format!("this is the {} pass", pass.name()),
            });
        }
        if self.aim(content, place, card_action).is_some() {
            return Ok(());
        }
        Err(match card_action.means.delivery(content) {
            _ if !self.has_a_hold(content, card_action) => {
                format!("that spell could do nothing to {target}")
            }
            Delivery::Touch { .. } => {
                format!("{target} is not the nearest friend on either side of {actor}")
            }
            _ if self[card_action.target].side == self[self.row[place]].side => {
                format!("{target} is no enemy")
            }
            _ => format!("{target} is not the nearest enemy on either side of {actor}"),
        })
    }
}

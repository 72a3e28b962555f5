//! Hooks and modifiers.

use super::Voice;
use super::effects::without_minus;
use crate::game::deck::content::{CardDef, Hook, Modifier};
use crate::game::deck::vocabulary::{How, Moment, Quantity, Scope};

impl Voice<'_> {
    /// `card` is what the card of an event is called.
    pub(super) fn occasion(self, moment: Moment, card: &str) -> String {
        let (you, your, are, s) =
            if self.as_player { ("you", "your", "are", "") } else { ("it", "its", "is", "s") };
        match moment {
            Moment::CombatStart => "as each fight starts".into(),
            Moment::FirstTurn => "on the first turn of each fight".into(),
            Moment::BeforeDraw if self.as_player => "before you draw each turn".into(),
            Moment::BeforeDraw | Moment::TurnStart if !self.as_player => "at the start of its turn".into(),
            Moment::BeforeDraw | Moment::TurnStart => "at the start of each turn".into(),
            Moment::TurnEnd => format!("at the end of {your} turn"),
            Moment::RoundEnd => "at the end of each round".into(),
            Moment::CombatEnd => "when you win a fight".into(),
            Moment::BeforePlay => format!("as you play {card}"),
            Moment::CardPlayed => format!("after you play {card}"),
            Moment::AttackPlayed => {
                format!("after you play {}", if card == "this" { card } else { "an attack" })
            }
            Moment::CardDrawn => format!("when you draw {card}"),
            Moment::CardDiscarded => format!("when you discard {card}"),
            Moment::CardExhausted => format!("when {card} is exhausted"),
            Moment::Shuffle => "when you shuffle".into(),
            Moment::Attacked => format!("when {you} {are} hit"),
            Moment::DamageDealt => format!("when {you} land{s} a hit"),
            Moment::HpLost => format!("when {you} lose{s} HP"),
            Moment::Healed => format!("when {you} heal{s}"),
            Moment::BlockGained => format!("when {you} gain{s} block"),
            Moment::StatusGained => format!("when {you} gain{s} a status"),
            Moment::Death => format!("when {you} die{s}"),
            Moment::EnemyDied => format!("when {} dies", if self.as_player { "an enemy" } else { "an ally" }),
            Moment::Pickup => "when you gain this".into(),
            Moment::RoomEntered => "when you enter a room".into(),
            Moment::Rested => "when you rest".into(),
            Moment::CardGained => format!("when {card} joins your deck"),
            Moment::Bought => "when you buy something".into(),
        }
    }

    pub(super) fn hook(self, hook: &Hook) -> String {
        format!("{}, {}", self.occasion(hook.on, "a card"), self.answer(hook))
    }

    fn answer(self, hook: &Hook) -> String {
        self.provided(hook.when, Self { moment: Some(hook.on), ..self }.effects(&hook.effects))
    }

    pub(super) fn card_hooks(self, card: &CardDef) -> impl Iterator<Item = String> {
        card.behaviour.hooks.iter().map(move |hook| match hook.scope {
            None => format!("{}, {}", self.occasion(hook.on, "this"), self.answer(hook)),
            Some(Scope::Hand) => {
                format!("{} with this in your hand, {}", self.occasion(hook.on, "a card"), self.answer(hook))
            }
            Some(Scope::Anywhere) => self.hook(hook),
        })
    }

    pub(super) fn modifier(self, modifier: &Modifier) -> String {
        let (you, your, s) = if self.as_player { ("you", "your", "") } else { ("it", "its", "s") };
        let then = if modifier.effects.is_empty() {
            String::new()
        } else {
            format!("; each time, {}", self.effects(&modifier.effects))
        };
        let is_allowed =
            modifier.how != How::AtMost && modifier.amount.fixed().is_some_and(|amount| amount > 0);
        let verdict = |yes: &str, no: &str| {
            self.provided(modifier.when, format!("a card {}{then}", if is_allowed { yes } else { no }))
        };
        let what = match modifier.of {
            Quantity::HitDealt => format!("the damage of {your} hits"),
            Quantity::HitTaken => format!("the damage that {you} take{s} from a hit"),
            Quantity::HitUnblocked => format!("the damage of {your} hits past block"),
            Quantity::HpLost => format!("any HP that {you} lose{s}"),
            Quantity::Healing => format!("{your} healing"),
            Quantity::BlockGained => format!("the block that {you} gain{s}"),
            Quantity::BlockKept => format!("the block that {you} keep{s} between turns"),
            Quantity::StatusGiven => format!("the amount of a status that {you} give{s}"),
            Quantity::StatusReceived => format!("the amount of a status that {you} receive{s}"),
            Quantity::Energy => "your energy each turn".into(),
            Quantity::HandSize => "the size of each new hand".into(),
            Quantity::CardsDrawn => "the number of cards that you draw".into(),
            Quantity::CardCost => "a card's cost".into(),
            Quantity::CardPlayable => return verdict("can be played", "cannot be played"),
            Quantity::EnemyHp => "each enemy's HP".into(),
            Quantity::CardsGained => return verdict("joins your deck", "does not join your deck"),
            Quantity::Price => "a shop's price".into(),
        };
        let amount = self.amount(modifier.amount);
        let change = match (modifier.how, without_minus(&amount), modifier.amount.fixed()) {
            (How::Add, Some(less), _) => format!("is lowered by {less}"),
            (How::Add, ..) => format!("is raised by {amount}"),
            (How::Percent, _, Some(percent)) => {
                format!("is {}% {}", (percent - 100).abs(), if percent < 100 { "less" } else { "more" })
            }
            (How::Percent, ..) => format!("is scaled to {amount} percent"),
            (How::Set, ..) => format!("is {amount}"),
            (How::AtLeast, ..) => format!("is at least {amount}"),
            (How::AtMost, ..) => format!("is at most {amount}"),
        };
        self.provided(modifier.when, format!("{what} {change}{then}"))
    }
}

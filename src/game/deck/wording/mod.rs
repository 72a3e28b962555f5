//! Rows in English, from what they really do: for tooltips, previews, paper, and text that is written for the
//! designer.

mod behaviour;
mod effects;
mod subjects;

use super::content::{Amount, Behaviour, CardId, Content, Effect, Family, RelicId, StatusId};
use super::fight::{Bearer, Landing, Mark, Marking};
use super::text::Placeholder;
use super::vocabulary::{Aim, Moment};
use crate::table::words::capitalised;

/// Who is spoken of, and on what occasion.
#[derive(Clone, Copy)]
pub struct Voice<'a> {
    content: &'a Content,
    /// The doer is "you". Otherwise it is an enemy, and "you" is the player.
    as_player: bool,
    /// There is one opponent, who needs no naming.
    aimed: bool,
    moment: Option<Moment>,
}

impl<'a> Voice<'a> {
    pub fn player(content: &'a Content) -> Self {
        Self { content, as_player: true, aimed: false, moment: None }
    }

    pub fn enemy(content: &'a Content) -> Self {
        Self { as_player: false, ..Self::player(content) }
    }

    /// One effect, with the numbers that it is about to land.
    pub fn landing(self, effect: &Effect, landing: Landing) -> String {
        self.effect(
            &Effect {
                amount: Amount::Fixed(landing.amount),
                times: Amount::Fixed(landing.times),
                when: None,
                ..*effect
            },
            [None, None],
        )
    }

    /// `a, then b`
    pub fn effects(self, effects: &[Effect]) -> String {
        effects.iter().map(|effect| self.effect(effect, [None, None])).collect::<Vec<_>>().join(", then ")
    }

    /// A sentence for each modifier and hook.
    pub fn behaviour(self, behaviour: &Behaviour) -> Vec<String> {
        let hooks =
            behaviour.hooks.iter().filter(|hook| !hook.effects.is_empty()).map(|hook| self.hook(hook));
        behaviour
            .modifiers
            .iter()
            .map(|modifier| self.modifier(modifier))
            .chain(hooks)
            .map(sentence)
            .collect()
    }
}

fn sentence(words: String) -> String {
    capitalised(&words) + "."
}

/// With a placeholder wherever one can stand, so that the text follows the numbers.
pub fn card_text(content: &Content, id: CardId) -> String {
    let card = &content[id];
    let voice = Voice { aimed: card.aim == Aim::Enemy, ..Voice::player(content) };
    let families = || card.effects.iter().map(|effect| effect.does.family());
    let effects = card.effects.iter().enumerate().map(|(at, effect)| {
        let stands = |placeholder: &Placeholder| placeholder.behind(families()) == Some(at);
        let amount = [Placeholder::Damage, Placeholder::Block, Placeholder::Other].into_iter().find(stands);
        let times =
            Some(Placeholder::Hits).filter(|hits| stands(hits) && effect.does.family() == Family::Damage);
        voice.effect(effect, [amount, times])
    });
    let condition = card.play_if.map(|when| format!("can only be played if {}", voice.condition(when)));
    let cost = (card.cost.fixed().is_none() && !card.spends_all)
        .then(|| format!("costs {}", voice.amount(card.cost)));
    let sentences = cost.into_iter().chain(condition).chain(effects).map(sentence);
    sentences.chain(Voice::player(content).card_hooks(card).map(sentence)).collect::<Vec<_>>().join(" ")
}

pub fn relic_in_words(content: &Content, id: RelicId) -> Vec<String> {
    let relic = &content[id];
    let energy = format!(
        "Every turn, have {} {} energy.",
        relic.energy.abs(),
        if relic.energy > 0 { "more" } else { "less" }
    );
    Voice::player(content)
        .behaviour(&relic.behaviour)
        .into_iter()
        .chain((relic.energy != 0).then_some(energy))
        .collect()
}

/// With `{n}` for its stacks, as its owner would hear it.
pub fn status_in_words(content: &Content, id: StatusId) -> Vec<String> {
    let (status, voice) = (&content[id], Voice::player(content));
    let decay = status.decay.map(|decay| {
        let name = content.status_name(id);
        let loss = if decay.by == Amount::Stacks {
            format!("{name} ends")
        } else {
            format!("{name} falls by {}", voice.amount(decay.by))
        };
        sentence(format!("{}, {}", voice.occasion(decay.on, "a card"), voice.provided(decay.when, loss)))
    });
    voice.behaviour(&status.behaviour).into_iter().chain(decay).collect()
}

impl Content {
    /// Its own text, or else what it does.
    pub fn relic_text(&self, id: RelicId) -> String {
        if self[id].text.is_empty() { relic_in_words(self, id).join(" ") } else { self[id].text.to_string() }
    }

    /// As [`Self::relic_text`]. `stacks` is what `{n}` shows as.
    pub fn status_text(&self, id: StatusId, stacks: &dyn std::fmt::Display) -> String {
        let text = if self[id].text.is_empty() {
            status_in_words(self, id).join(" ")
        } else {
            self[id].text.to_string()
        };
        text.replace("{n}", &stacks.to_string())
    }

    /// Those of the content's own making, by name.
    pub fn counters(&self, marks: &[Mark], on: Bearer) -> Vec<(&str, i32)> {
        let counter = |mark: &Mark| {
            if let Marking::Var(var) = mark.what { Some((self[var].as_str(), mark.value)) } else { None }
        };
        marks
            .iter()
            .filter(|mark| mark.on == on)
            .filter_map(counter)
            .filter(|(name, _)| !name.starts_with('\0'))
            .collect()
    }

    /// As it stands in a sentence.
    pub fn status_name(&self, id: StatusId) -> String {
        self[id].label.name.to_lowercase()
    }
}

pub use effects::pile_name;

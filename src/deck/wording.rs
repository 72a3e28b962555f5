//! Rows in English, from what they really do: for tooltips, previews, paper, and text that is
//! written for the designer. Each op, event, quantity and subject brings its own words.

use smol_str::SmolStr;

use super::markup;
use super::text::Placeholder;
use crate::engine::{
    Aim, Amount, Behaviour, CardDef, CardId, Content, Effect, EffectField, EncounterDef, EnemyId,
    FightSide, FighterId, Forecast, Hook, HookEvent, How, KeptAs, LevelDef, Listed, Modifier, Name,
    OptionDef, OptionId, OutcomeDef, Phrase, PotionId, QuantityWords, RelicId, Scope, Sequel,
    Speaker, Stage, StateKind, StateOwner, StatusId, Target, TimedState, without_minus,
};
use crate::table::words::capitalised;

/// Who is spoken of, and on what occasion.
#[derive(Clone, Copy)]
pub struct Voice<'a> {
    pub speaker: Speaker<'a>,
    /// There is one opponent, who needs no naming.
    is_aimed: bool,
    event: Option<HookEvent>,
    stage: Stage,
}

impl<'a> Voice<'a> {
    pub fn player(content: &'a Content) -> Self {
        Self {
            speaker: Speaker::player(content),
            is_aimed: false,
            event: None,
            stage: Stage::Fighting,
        }
    }

    pub fn enemy(content: &'a Content) -> Self {
        Self {
            speaker: Speaker {
                content,
                as_player: false,
            },
            ..Self::player(content)
        }
    }

    pub fn ally(content: &'a Content) -> Self {
        Self {
            is_aimed: true,
            ..Self::player(content)
        }
    }

    pub fn between_fights(content: &'a Content) -> Self {
        Self {
            stage: Stage::BetweenFights,
            ..Self::player(content)
        }
    }

    pub fn amount(self, amount: Amount) -> String {
        self.speaker.amount(amount)
    }

    fn effect(self, effect: &Effect, placeholders: [Option<Placeholder>; 2]) -> String {
        let Self {
            speaker,
            is_aimed,
            event,
            stage,
        } = self;
        let placeholders = placeholders.map(|each| each.map(|placeholder| placeholder.to_string()));
        Phrase {
            speaker,
            effect,
            is_aimed,
            event,
            stage,
            placeholders,
        }
        .in_words()
    }

    /// One effect, with the numbers that it is about to land.
    pub fn forecast(self, effect: &Effect, Forecast { amount, times, .. }: Forecast) -> String {
        let certain = Effect {
            amount: Amount::Fixed(amount),
            times: Amount::Fixed(times),
            when: None,
            ..*effect
        };
        self.effect(&certain, [None, None])
    }

    /// `a, then b`
    pub fn effects(self, effects: &[Effect]) -> String {
        effects
            .iter()
            .map(|effect| self.effect(effect, [None, None]))
            .collect::<Vec<_>>()
            .join(", then ")
    }

    /// A sentence for each modifier and hook.
    pub fn behaviour(self, behaviour: &Behaviour) -> Vec<String> {
        let modifiers = behaviour
            .modifiers
            .iter()
            .map(|modifier| self.modifier(modifier));
        let hooks = behaviour
            .hooks
            .iter()
            .filter(|hook| !hook.effects.is_empty())
            .map(|hook| self.hook(hook));
        modifiers.chain(hooks).map(sentence).collect()
    }

    /// `after you play a card`, or `after you play this` for a card that hears of itself.
    fn occasion(self, event: HookEvent, is_about_itself: bool) -> String {
        let [card, attack] = if is_about_itself {
            ["this"; 2]
        } else {
            ["a card", "an attack"]
        };
        self.speaker
            .choose(event.def().words)
            .replace("{card}", card)
            .replace("{attack}", attack)
    }

    fn hook(self, hook: &Hook) -> String {
        format!("{}, {}", self.occasion(hook.on, false), self.answer(hook))
    }

    fn answer(self, hook: &Hook) -> String {
        self.speaker.provided(
            hook.when,
            Self {
                event: Some(hook.on),
                stage: hook.on.stage(),
                ..self
            }
            .effects(&hook.effects),
        )
    }

    fn card_hooks(self, hooks: &[Hook]) -> impl Iterator<Item = String> {
        hooks.iter().map(move |hook| match hook.scope {
            None => format!("{}, {}", self.occasion(hook.on, true), self.answer(hook)),
            Some(Scope::Hand) => {
                format!(
                    "{} with this in your hand, {}",
                    self.occasion(hook.on, false),
                    self.answer(hook)
                )
            }
            Some(Scope::Anywhere) => format!(
                "{}, wherever this is, {}",
                self.occasion(hook.on, false),
                self.answer(hook)
            ),
        })
    }

    fn modifier(self, modifier: &Modifier) -> String {
        let mut words = match modifier.of.def().words {
            QuantityWords::Number(names) => {
                format!("{} {}", self.speaker.choose(names), self.change(modifier))
            }
            QuantityWords::Permission([allowed, forbidden]) => {
                let allows = modifier.how != How::AtMost
                    && modifier.amount.fixed().is_some_and(|amount| amount > 0);
                if allows { allowed } else { forbidden }.to_owned()
            }
        };
        if !modifier.effects.is_empty() {
            words += &format!("; each time, {}", self.effects(&modifier.effects));
        }
        self.speaker.provided(modifier.when, words)
    }

    fn change(self, modifier: &Modifier) -> String {
        let amount = self.amount(modifier.amount);
        match (
            modifier.how,
            without_minus(&amount),
            modifier.amount.fixed(),
        ) {
            (How::Add, Some(less), _) => format!("is lowered by {less}"),
            (How::Add, ..) => format!("is raised by {amount}"),
            (How::Percent, _, Some(percent)) => {
                format!(
                    "is {}% {}",
                    (percent - 100).abs(),
                    if percent < 100 { "less" } else { "more" }
                )
            }
            (How::Percent, ..) => format!("is scaled to {amount} percent"),
            (How::Set, ..) => format!("is {amount}"),
            (How::AtLeast, ..) => format!("is at least {amount}"),
            (How::AtMost, ..) => format!("is at most {amount}"),
        }
    }
}

pub fn sentence(words: String) -> String {
    capitalised(&words) + "."
}

/// It has a placeholder wherever one can stand, so that the text follows the numbers.
pub fn card_text(content: &Content, id: CardId) -> String {
    let card = &content[id];
    let voice = Voice {
        is_aimed: card.aim == Aim::Enemy,
        ..Voice::player(content)
    };
    let word = |at: usize| {
        let effect = &Effect {
            when: None,
            ..card.effects[at]
        };
        let amount =
            Placeholder::lettered(at, card.effects.iter().map(|effect| effect.op.def().role));
        let times = Some(Placeholder::Hits).filter(|_| amount == Some(Placeholder::Damage));
        lasting_rule(content, card, effect, amount)
            .unwrap_or_else(|| voice.effect(effect, [amount, times]))
    };
    // Effects that follow each other under one condition share a sentence.
    let proviso = |at: usize| {
        card.effects[at]
            .when
            .map(|when| voice.speaker.condition(when))
    };
    let places: Vec<_> = (0..card.own_effects).collect();
    let effects = places
        .chunk_by(|a, b| proviso(*a).is_some() && proviso(*a) == proviso(*b))
        .map(|places| {
            let words: Vec<_> = places.iter().copied().map(word).collect();
            voice
                .speaker
                .provided(card.effects[places[0]].when, words.join(" and "))
        });
    let condition = card
        .play_if
        .map(|when| format!("can only be played if {}", voice.speaker.condition(when)));
    let cost = (card.cost.fixed().is_none() && !card.costs_x)
        .then(|| format!("costs {}", voice.amount(card.cost)));
    let sentences = cost
        .into_iter()
        .chain(condition)
        .chain(effects)
        .map(sentence);
    sentences
        .chain(
            Voice::player(content)
                .card_hooks(&card.behaviour.hooks[..card.own_hooks])
                .map(sentence),
        )
        .collect::<Vec<_>>()
        .join(" ")
}

/// A card that gives its player a status of its own name says what that status does.
fn lasting_rule(
    content: &Content,
    card: &CardDef,
    effect: &Effect,
    stacks: Option<Placeholder>,
) -> Option<String> {
    let status = effect.arguments.status;
    let is_its_own = effect.op.def().has(EffectField::Status)
        && effect.target == Target::Doer
        && effect.times == Amount::Fixed(1)
        && content[status].label.name == card.label.name.trim_end_matches('+');
    let amount = effect
        .amount
        .fixed()
        .filter(|amount| is_its_own && *amount > 0)?;
    let text = content.status_text(
        status,
        &stacks.map_or(amount.to_string(), |stacks| stacks.to_string()),
    );
    Some(text.trim_end_matches('.').to_owned()).filter(|text| !text.is_empty())
}

pub fn relic_in_words(content: &Content, id: RelicId) -> Vec<String> {
    let relic = &content[id];
    let mut sentences = Voice::player(content).behaviour(&relic.behaviour);
    for (menu, option) in &relic.options {
        let place = match content[*menu].as_str() {
            "rest" => "At a rest site".into(),
            "reward" => "In place of a card reward".into(),
            other => format!("In {}", other.replace('_', " ")),
        };
        sentences.push(
            format!(
                "{place}, you can choose “{}”. {}",
                content[*option].text,
                option_in_words(content, *option, Stage::BetweenFights)
            )
            .trim_end()
            .into(),
        );
    }
    sentences.extend(
        relic
            .reward_pool
            .map(|pool| format!("Card rewards come from {}.", content[pool].label.name)),
    );
    if relic.energy != 0 {
        let way = if relic.energy > 0 { "more" } else { "less" };
        sentences.push(format!(
            "Every turn, have {} {way} energy.",
            relic.energy.abs()
        ));
    }
    sentences
}

pub fn potion_in_words(content: &Content, id: PotionId) -> String {
    let potion = &content[id];
    let voice = Voice {
        is_aimed: potion.aim == Aim::Enemy,
        ..Voice::player(content)
    };
    let effects = potion
        .effects
        .iter()
        .map(|effect| sentence(voice.effect(effect, [None, None])));
    effects
        .chain(Voice::player(content).behaviour(&potion.behaviour))
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn level_in_words(content: &Content, level: &LevelDef) -> Vec<String> {
    let start = Some(&level.effects).filter(|effects| !effects.is_empty());
    let start = start.map(|effects| {
        format!(
            "As a run starts, {}.",
            Voice::between_fights(content).effects(effects)
        )
    });
    Voice::player(content)
        .behaviour(&level.behaviour)
        .into_iter()
        .chain(start)
        .collect()
}

/// What the keywords of `card` add to its effects and its hooks.
pub fn keywords_in_words(content: &Content, card: CardId) -> String {
    let card = &content[card];
    let voice = Voice {
        is_aimed: true,
        ..Voice::player(content)
    };
    let effects = Some(&card.effects[card.own_effects..]).filter(|effects| !effects.is_empty());
    let effects = effects.map(|effects| format!("when you play this, {}", voice.effects(effects)));
    let hooks = Voice::player(content).card_hooks(&card.behaviour.hooks[card.own_hooks..]);
    effects
        .into_iter()
        .chain(hooks)
        .map(sentence)
        .collect::<Vec<_>>()
        .join(" ")
}

/// `lose 5 HP, then fight Bandits`. It is empty if nothing happens.
pub fn sequel_in_words(content: &Content, sequel: &Sequel, stage: Stage) -> String {
    let effects = Some(
        Voice {
            stage,
            ..Voice::player(content)
        }
        .effects(&sequel.effects),
    )
    .filter(|words| !words.is_empty());
    let fight = sequel.fight.map(|encounter| match &content[encounter] {
        EncounterDef { label, reward, .. } if reward.is_empty() => format!("fight {}", label.name),
        EncounterDef { label, reward, .. } => format!(
            "fight {} (if you win, {})",
            label.name,
            Voice::between_fights(content).effects(reward)
        ),
    });
    effects
        .into_iter()
        .chain(fight)
        .collect::<Vec<_>>()
        .join(", then ")
}

/// `75%`, if no formula has a say in the odds of the option's outcomes.
pub fn chance_in_words(option: &OptionDef, outcome: &OutcomeDef) -> Option<String> {
    let weight = |outcome: &OutcomeDef| {
        outcome
            .weight
            .fixed()
            .filter(|_| outcome.when.is_none())
            .map(f64::from)
    };
    let total: f64 = option.outcomes.iter().map(weight).sum::<Option<_>>()?;
    Some(format!("{:.0}%", 100.0 * weight(outcome)? / total.max(1.0)))
}

/// What taking an option does, its cost aside.
pub fn option_in_words(content: &Content, id: OptionId, stage: Stage) -> String {
    let option = &content[id];
    let sure =
        Some(sequel_in_words(content, &option.sequel, stage)).filter(|words| !words.is_empty());
    let outcome = |outcome: &OutcomeDef| {
        let words = match sequel_in_words(content, &outcome.sequel, stage) {
            words if !words.is_empty() => words,
            _ if outcome.sequel.next.is_some() => "there is more to come".into(),
            _ => "nothing".into(),
        };
        format!(
            "{}: {words}",
            chance_in_words(option, outcome).unwrap_or("maybe".into())
        )
    };
    let outcomes = option.outcomes.iter().map(outcome);
    sure.into_iter()
        .chain(outcomes)
        .map(sentence)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Words a status as its owner would hear it, with `{n}` for its stacks.
pub fn status_in_words(content: &Content, id: StatusId) -> Vec<String> {
    let status = &content[id];
    let voice = Voice::player(content);
    let mut sentences = voice.behaviour(&status.behaviour);
    if let Some(decay) = status.decay {
        let name = &status.label.name;
        let loss = match decay.by {
            Amount::Stacks if status.zone.is_some() => format!("{name} is released"),
            Amount::Stacks => format!("{name} ends"),
            by => format!("{name} falls by {}", voice.amount(by)),
        };
        let loss = voice.speaker.provided(decay.when, loss);
        sentences.push(sentence(format!(
            "{}, {loss}",
            voice.occasion(decay.on, false)
        )));
    }
    if status.group != Name::NONE {
        sentences.push(format!(
            "It ends any other {}.",
            content[status.group].replace('_', " ")
        ));
    }
    sentences
}

impl Content {
    /// A card's own text, or else what it does. Either has placeholders for its numbers.
    pub fn card_template(&self, id: CardId) -> SmolStr {
        if self[id].text.trim().is_empty() {
            self.worded(|content| card_text(content, id)).into()
        } else {
            self[id].text.clone()
        }
    }

    /// A relic's own text, or else what it does.
    pub fn relic_text(&self, id: RelicId) -> String {
        if self[id].text.is_empty() {
            self.worded(|content| relic_in_words(content, id).join(" "))
        } else {
            markup::plain(&self[id].text)
        }
    }

    /// A potion's own text, or else what it does.
    pub fn potion_text(&self, id: PotionId) -> String {
        if self[id].text.is_empty() {
            self.worded(|content| potion_in_words(content, id))
        } else {
            markup::plain(&self[id].text)
        }
    }

    /// What one of a choice's list is called, and what it does.
    pub fn listed_in_words(&self, listed: Listed, stage: Stage) -> (&str, String) {
        match listed {
            Listed::Option(option) => (
                &self[option].text,
                self.worded(|content| option_in_words(content, option, stage)),
            ),
            Listed::Relic(relic) => (&self[relic].label.name, self.relic_text(relic)),
            Listed::Potion(potion) => (&self[potion].label.name, self.potion_text(potion)),
        }
    }

    /// A status's own text, or else what it does. `stacks` is what `{n}` shows as.
    pub fn status_text(&self, id: StatusId, stacks: &dyn std::fmt::Display) -> String {
        let own = &self[id].text;
        let text = if own.is_empty() {
            self.worded(|content| status_in_words(content, id).join(" "))
        } else {
            markup::plain(own)
        };
        let stacks = stacks.to_string();
        let plurals = &self.dictionary().plurals;
        plurals
            .agree(&text, |name| (name == "n").then(|| stacks.clone()))
            .replace("{n}", &stacks)
    }

    /// What an enemy or an ally does beside its moves.
    pub fn passives_in_words(&self, id: EnemyId) -> String {
        self.worded(|content| {
            Voice::enemy(content)
                .behaviour(&content[id].behaviour)
                .join(" ")
        })
    }

    /// One effect of the next move of someone on this side. An ally speaks of the enemies as the
    /// player does.
    pub fn forecast_in_words(
        &self,
        side: FightSide,
        effect: &Effect,
        forecast: Forecast,
    ) -> String {
        self.worded(|content| {
            let voice = match side {
                FightSide::Player => Voice::ally(content),
                FightSide::Enemies => Voice::enemy(content),
            };
            format!("It will {}.", voice.forecast(effect, forecast))
        })
    }

    /// The counters that `owner` has, by name.
    pub fn counters(&self, states: &[TimedState], owner: StateOwner) -> Vec<(&str, i32)> {
        let counter = |state: &TimedState| {
            let StateKind::Counter(name) = state.kind else {
                return None;
            };
            // A resource is shown as such.
            let is_a_resource = self
                .resources
                .iter()
                .any(|resource| resource.key == name && resource.kept_as == KeptAs::Counter);
            (!is_a_resource || owner != StateOwner::Fighter(FighterId::PLAYER))
                .then(|| (self[name].as_str(), state.value))
        };
        states
            .iter()
            .filter(|state| state.owner == owner)
            .filter_map(counter)
            .collect()
    }
}

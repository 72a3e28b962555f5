//! The parts that an op puts its wording together from.

use crate::engine::content::{Amount, Effect, HookEvent, Pick, Place, Stage, Target};
use crate::engine::fight::Speaker;
use crate::engine::keywords::Keyword;
use crate::engine::words::{for_each, with_article};
use crate::engine::{About, PoolId, ZoneId};

/// One effect that is being put in words.
pub struct Phrase<'a> {
    pub speaker: Speaker<'a>,
    pub effect: &'a Effect,
    /// There is one opponent, who needs no naming.
    pub is_aimed: bool,
    /// The event that it answers, if it belongs to a hook.
    pub event: Option<HookEvent>,
    pub stage: Stage,
    /// What stands for its amount and its times in a card's text, where they are plain numbers.
    pub placeholders: [Option<String>; 2],
}

/// `None` unless the sign is that of the whole amount.
pub fn without_minus(words: &str) -> Option<&str> {
    let rest = words.strip_prefix('-').or(words.strip_prefix("minus "))?;
    Some(rest).filter(|rest| !rest.contains(" plus ") && !rest.contains(" minus "))
}

/// How much of something, without its sign.
pub(super) struct Size {
    pub words: String,
    pub is_one: bool,
    pub is_negative: bool,
    /// It can stand before its noun, as `3` and `X` can.
    is_short: bool,
}

impl Size {
    /// `3 block`, or `block equal to your HP`.
    pub fn of(&self, noun: &str) -> String {
        if self.is_short {
            format!("{} {noun}", self.words)
        } else {
            format!("{noun} equal to {}", self.words)
        }
    }

    /// `a card`, or `3 cards`.
    pub fn count(&self, one: &str, many: &str) -> String {
        if self.is_one {
            with_article(one)
        } else {
            self.of(many)
        }
    }
}

impl Phrase<'_> {
    /// The whole effect, as in `if you have block, deal 6 damage to all enemies 2 times`.
    pub fn in_words(&self) -> String {
        let once = (self.effect.op.def().words)(self);
        let times = self.size_of(self.effect.times, &self.placeholders[1]);
        let repeated = match for_each(&times.words) {
            _ if times.is_one => once,
            _ if times.words == "2" => format!("{once} twice"),
            _ if times.is_short => format!("{once} {} times", times.words),
            Some(each) => format!("{once} for each {each}"),
            None => format!("{once} as many times as {}", times.words),
        };
        self.speaker.provided(self.effect.when, repeated)
    }

    fn size_of(&self, amount: Amount, placeholder: &Option<String>) -> Size {
        let signed = self.speaker.amount(amount);
        let unsigned = without_minus(&signed);
        let words = unsigned.unwrap_or(&signed);
        Size {
            is_one: words == "1",
            is_negative: unsigned.is_some(),
            is_short: !words.contains(' '),
            words: placeholder
                .clone()
                .filter(|_| amount.fixed().is_some())
                .unwrap_or_else(|| words.into()),
        }
    }

    /// The effect's amount. Only an op that can also take away drops the sign.
    pub(super) fn size(&self) -> Size {
        let size = self.size_of(self.effect.amount, &self.placeholders[0]);
        if size.is_negative && !self.effect.op.def().amount.is_signed() {
            return Size {
                words: self.speaker.amount(self.effect.amount),
                is_one: false,
                ..size
            };
        }
        size
    }

    /// `gain 2 energy`, or `lose 2 energy`.
    pub(super) fn gain_or_lose(&self, noun: &str) -> String {
        let size = self.size();
        format!(
            "{} {}",
            if size.is_negative { "lose" } else { "gain" },
            size.of(noun)
        )
    }

    /// Whom the effect reaches. `None` for the doer.
    pub(super) fn whom(&self) -> Option<&'static str> {
        let as_player = self.speaker.as_player;
        Some(match self.effect.target {
            Target::Doer => return None,
            Target::Player if as_player => return None,
            Target::ChosenAlly if !as_player => Target::FrontAlly.in_words(),
            Target::Front if !as_player => "your front fighter",
            Target::Weakest if !as_player => "your weakest fighter",
            Target::Attacker if self.event != Some(HookEvent::Attacked) => "the other fighter",
            Target::Opponent
            | Target::All
            | Target::Random
            | Target::Chosen
            | Target::Back
            | Target::Player
                if !as_player =>
            {
                "you"
            }
            Target::Opponent if self.event == Some(HookEvent::Attacked) => {
                Target::Attacker.in_words()
            }
            Target::Opponent
                if !self.is_aimed
                    && self
                        .event
                        .is_none_or(|event| event.def().about != About::Hit) =>
            {
                Target::All.in_words()
            }
            target => target.in_words(),
        })
    }

    /// ` to all enemies`, or nothing for the doer and for the enemy that a card is aimed at.
    pub(super) fn to_whom(&self) -> String {
        let goes_without_saying = self.is_aimed && self.effect.target == Target::Opponent;
        self.whom()
            .filter(|_| !goes_without_saying)
            .map(|whom| format!(" to {whom}"))
            .unwrap_or_default()
    }

    /// `action`, done by whomever the effect reaches.
    pub(super) fn by_target(&self, action: String) -> String {
        self.whom()
            .map_or(action.clone(), |whom| format!("make {whom} {action}"))
    }

    /// `action`, done by the player.
    pub(super) fn by_player(&self, action: String) -> String {
        if self.speaker.as_player {
            action
        } else {
            format!("make you {action}")
        }
    }

    /// The counter, the group or the signal that the effect names.
    pub(super) fn name(&self) -> String {
        self.speaker.content[self.effect.arguments.name].replace('_', " ")
    }

    /// `your orbs`
    pub(super) fn zone(&self, zone: ZoneId) -> String {
        let owner = match self.whom() {
            None => self.speaker.choose(["your", "its"]).into(),
            Some("you") => "your".into(),
            Some(whom) => format!("{whom}'s"),
        };
        format!(
            "{owner} {}",
            self.speaker.content[zone].label.name.to_lowercase()
        )
    }

    /// Where new cards go.
    pub(super) fn destination(&self) -> &'static str {
        let is_for_good = self.stage != Stage::Fighting;
        if is_for_good {
            "your deck"
        } else {
            self.effect.arguments.pile.in_words()
        }
    }

    /// The selected cards. `preposition` leads to their pile.
    pub(super) fn cards(&self, preposition: &str) -> String {
        let speaker = self.speaker;
        let selector = &speaker.content[self.effect.arguments.cards];
        let count = self.size_of(selector.count, &None);
        let kind = selector.filter.kind.map_or("card".into(), |kind| {
            speaker.content[kind].replace('_', " ")
        });
        let noun = format!("{}{kind}", speaker.adjectives(&selector.filter));
        let plural = format!("{noun}{}", if noun.ends_with('s') { "es" } else { "s" });
        let condition = selector.when.map(|when| speaker.condition(when));
        if let Place::This | Place::Event = selector.place {
            let which = if selector.place == Place::This {
                "this"
            } else {
                "that"
            };
            let is_one = (noun != "card").then(|| format!("it is {}", with_article(&noun)));
            let tests: Vec<_> = is_one.into_iter().chain(condition).collect();
            let proviso = if tests.is_empty() {
                String::new()
            } else {
                format!(" (if {})", tests.join(" and "))
            };
            return format!("{which} card{proviso}");
        }
        let counted = if count.is_one {
            noun.clone()
        } else {
            count.of(&plural)
        };
        let which = match selector.pick {
            Pick::All if selector.place == Place::Last && noun == "card" && condition.is_none() => {
                return "it".into();
            }
            Pick::All => format!("all {plural}"),
            Pick::Random => count.count(&format!("random {noun}"), &format!("random {plural}")),
            Pick::Top => format!("the top {counted}"),
            Pick::Choose => count.count(&noun, &plural),
            Pick::UpTo => format!("up to {}{counted}", if count.is_one { "1 " } else { "" }),
        };
        let among = if selector.among > 0 {
            format!(" out of {}", selector.among)
        } else {
            String::new()
        };
        let proviso = condition
            .map(|condition| format!(" where {condition}"))
            .unwrap_or_default();
        let place = match selector.from {
            Some(pool) if pool != PoolId::USUAL => {
                format!(" from {}", speaker.content[pool].label.name)
            }
            _ if selector.depth > 0 => format!(
                " among the top {} of your {} pile",
                selector.depth,
                selector.place.name()
            ),
            _ => selector.place.in_words(preposition),
        };
        format!("{which}{among}{place}{proviso}")
    }
}

//! What one sentence says, before it is known whether its row can do that.

use super::english::ENGLISH;
use super::grammar::Words;
use super::tokens::Token;
use crate::deck::subjects::VOCABULARY;
use crate::engine::{HookEvent, Keyword};
use crate::table::scan::Piece;

/// No rule of a card is longer, and a longer sentence would be slow to read.
const WORD_LIMIT: usize = 64;

/// Its lines have `#3#` for the number that is the token at place 3.
#[derive(Default)]
pub struct Meaning {
    pub tokens: Vec<Token>,
    pub effects: Vec<String>,
    /// From `!if`: all of the effects happen only if this holds.
    pub condition: Option<String>,
    /// From `!on`, and the items that follow it.
    pub trigger: Option<Trigger>,
    /// From `!keyword`.
    pub keywords: Vec<String>,
    /// From `!play_if`.
    pub play_if: Option<String>,
    /// From `!then`: it goes on from the sentence before.
    pub follows: bool,
    /// From `!taught`: the designer has said what it does, so nothing in it is a guess.
    pub is_taught: bool,
}

pub struct Trigger {
    pub event: HookEvent,
    pub condition: Option<String>,
    /// From `!itself`: the event is about this very card.
    pub is_about_itself: bool,
    /// From `!scope`: where the card must lie.
    pub scope: Option<String>,
    /// From `!for_a_turn`.
    pub is_for_a_turn: bool,
}

impl Meaning {
    pub fn of(tokens: &[Token], words: &dyn Words) -> Option<Self> {
        if tokens.len() > WORD_LIMIT {
            return None;
        }
        let read = |tokens: Vec<Token>| Self::from_output(&ENGLISH.parse(&tokens, words)?, tokens);
        read(tokens.to_vec()).or_else(|| read(with_verbs_repeated(tokens)?))
    }

    fn from_output(output: &str, tokens: Vec<Token>) -> Option<Self> {
        let output = &with_statuses_by_name(output);
        let mut meaning = Self {
            tokens,
            ..Self::default()
        };
        for item in Piece::whole(output).split(|c| c == ';') {
            let (mark, rest) = item.text.split_once(' ').unwrap_or((item.text, ""));
            let text = rest.trim().to_owned();
            match mark {
                "!if" => meaning.condition = Some(text),
                "!keyword" => meaning
                    .keywords
                    .push(Piece::whole(rest).name().ok()?.to_id()?.into()),
                "!play_if" => meaning.play_if = Some(text),
                "!then" => meaning.follows = true,
                "!taught" => meaning.is_taught = true,
                "!on" => meaning.trigger = Some(Trigger::from_output(rest)?),
                "!itself" => meaning.trigger.as_mut()?.is_about_itself = true,
                "!scope" => meaning.trigger.as_mut()?.scope = Some(text),
                "!for_a_turn" => meaning.trigger.as_mut()?.is_for_a_turn = true,
                _ => meaning.effects.push(item.text.into()),
            }
        }
        // A card cannot have a keyword only sometimes.
        let is_plain = meaning.condition.is_none() && meaning.trigger.is_none();
        (is_plain || meaning.keywords.is_empty()).then_some(meaning)
    }

    pub fn is_only_keywords(&self) -> bool {
        !self.keywords.is_empty() && self.effects.is_empty()
    }

    /// `line`, with each number as `value` gives it from its token's place.
    pub fn filled(line: &str, value: impl Fn(usize) -> String) -> String {
        let mut filled = String::new();
        let mut rest = line;
        while let Some((before, after)) = rest.split_once('#') {
            filled += before;
            match after
                .split_once('#')
                .and_then(|(place, after)| Some((place.parse().ok()?, after)))
            {
                Some((place, after)) => {
                    filled += &value(place);
                    rest = after;
                }
                None => {
                    filled.push('#');
                    rest = after;
                }
            }
        }
        filled + rest
    }

    /// The places of the tokens whose numbers stand in `line`.
    pub fn numbers_in(line: &str) -> impl Iterator<Item = usize> {
        line.split('#')
            .skip(1)
            .step_by(2)
            .filter_map(|place| place.parse().ok())
    }

    pub fn number(&self, place: usize) -> String {
        let number = self
            .tokens
            .get(place)
            .and_then(|token| token.number.as_ref());
        number
            .map(|number| number.value.to_string())
            .unwrap_or_default()
    }
}

impl Trigger {
    fn from_output(output: &str) -> Option<Self> {
        let (event, condition) = output
            .split_once(" if ")
            .map_or((output, None), |(event, condition)| {
                (event, Some(condition.into()))
            });
        Some(Self {
            event: HookEvent::named(event.trim())?,
            condition,
            is_about_itself: false,
            scope: None,
            is_for_a_turn: false,
        })
    }
}

/// `self.state(weak)` as `self.weak`, wherever that means the same.
fn with_statuses_by_name(output: &str) -> String {
    let mut parts = output.split(".state(");
    let mut shortened = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_plain = |id: &str| {
            id.chars().all(|c| c.is_alphabetic() || c == '_')
                && VOCABULARY.find(&format!("self.{id}")).is_none()
        };
        shortened += &match part.split_once(')').filter(|(id, _)| is_plain(id)) {
            Some((id, rest)) => format!(".{id}{rest}"),
            None => format!(".state({part}"),
        };
    }
    shortened
}

/// `Gain 5 Block and 1 Strength` as `Gain 5 Block and gain 1 Strength`. A verb is repeated with its
/// subject, or what `All enemies lose` would be lost by the player. `None` if no verb is left out.
fn with_verbs_repeated(tokens: &[Token]) -> Option<Vec<Token>> {
    let mut whole: Vec<Token> = Vec::new();
    let mut clause_start = 0;
    let mut verb: &[Token] = &[];
    for (at, token) in tokens.iter().enumerate() {
        let follows_a_joint = whole
            .last()
            .is_some_and(|last| last.word == "and" || last.word == ",");
        let has_a_noun = tokens.get(at + 1).is_some_and(|next| next.word != "times");
        if token.number.is_some() && follows_a_joint && has_a_noun {
            whole.extend_from_slice(verb);
        } else if follows_a_joint && token.word != "and" {
            (clause_start, verb) = (at, &[]);
        }
        match token.word.as_str() {
            "gain" | "gains" | "lose" | "loses" | "apply" | "inflict" => {
                verb = &tokens[clause_start..=at];
            }
            // These end a trigger that has no comma after it.
            "turn" | "combat" | "then" => clause_start = at + 1,
            _ => {}
        }
        whole.push(token.clone());
    }
    (whole.len() > tokens.len()).then_some(whole)
}

//! Formulas and conditions.

use super::Voice;
use crate::game::Keyword;
use crate::game::deck::content::{Amount, ConditionId};
use crate::game::deck::subjects::{Subject, Trait, Whose};
use crate::game::deck::vocabulary::{Moment, Place};
use crate::rules::{Phrasing, Term};

pub(super) fn with_article(noun: &str) -> String {
    format!(
        "{} {noun}",
        if noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U']) { "an" } else { "a" }
    )
}

/// What follows "cards" to say where they are.
pub(super) fn lying_in(place: Place, preposition: &str) -> String {
    match place {
        Place::Hand | Place::Deck => format!(" {preposition} your {}", place.name()),
        Place::Draw | Place::Discard | Place::Exhaust => format!(" {preposition} your {} pile", place.name()),
        Place::Aside => " set aside".into(),
        Place::Last => " among those".into(),
        Place::Pool | Place::This | Place::Event => String::new(),
    }
}

fn counted_as(moment: Moment) -> String {
    let words: Vec<_> = moment.name().split('_').collect();
    match (moment, words.as_slice()) {
        (Moment::HpLost, _) => "times that you lost HP".into(),
        (Moment::Attacked, _) => "hits taken".into(),
        (Moment::DamageDealt, _) => "hits dealt".into(),
        (_, [noun @ ("card" | "attack"), verb]) => format!("{noun}s {verb}"),
        _ => format!("{}s", words.join(" ")),
    }
}

impl Voice<'_> {
    pub fn amount(self, amount: Amount) -> String {
        match amount {
            Amount::Fixed(amount) => amount.to_string(),
            Amount::Stacks => "{n}".into(),
            Amount::Formula(id) => self.content[id].worded.in_words(&self),
        }
    }

    pub fn condition(self, id: ConditionId) -> String {
        self.content[id].worded.in_words(&self)
    }

    pub(super) fn provided(self, when: Option<ConditionId>, words: String) -> String {
        when.map_or(words.clone(), |when| format!("if {}, {words}", self.condition(when)))
    }

    fn filled(self, template: &str, term: &Term<Subject>) -> String {
        let status = self.content.known_statuses().find(|(_, status)| status.label.id == term.name());
        let name = match term.word.meaning {
            Subject::Of(_, Trait::State(_)) | Subject::EventStatus(_) if let Some((id, _)) = status => {
                self.content.status_name(id)
            }
            Subject::Tally { .. } if let Some(moment) = Moment::named(term.name()) => counted_as(moment),
            Subject::CardIs(_) if term.word.name.ends_with("tag") || term.word.name.ends_with("rarity") => {
                format!("{} card", term.name())
            }
            _ => term.name().replace('_', " "),
        };
        let text = template.replace("{a}", &with_article(&name)).replace("{}", &name);
        match (self.as_player, text.strip_prefix("your "), text.strip_prefix("you have ")) {
            (false, Some(rest), _) => format!("its {rest}"),
            (false, _, Some(rest)) => format!("it has {rest}"),
            // An enemy's enemy is the player.
            (false, ..) if matches!(term.word.meaning, Subject::Of(Whose::Enemy, _)) => {
                text.replacen("an enemy's", "your", 1).replacen("an enemy has", "you have", 1)
            }
            _ => text,
        }
    }
}

impl Phrasing<Term<Subject>> for Voice<'_> {
    fn phrase(&self, term: &Term<Subject>) -> String {
        match term.word.meaning {
            Subject::Stacks => "{n}".into(),
            Subject::Cards(usual, _) => {
                let kinds: String = ["rarity", "tag", "id", "type"]
                    .iter()
                    .filter_map(|key| Some(format!("{} ", term.filter(key)?.replace('_', " "))))
                    .collect();
                format!(
                    "the number of {kinds}cards{}",
                    lying_in(term.filter("pile").and_then(Place::named).unwrap_or(usual), "in")
                )
            }
            _ => self.filled(&term.word.phrase, term),
        }
    }

    fn claim(&self, term: &Term<Subject>) -> String {
        self.filled(&term.word.claim, term)
    }
}

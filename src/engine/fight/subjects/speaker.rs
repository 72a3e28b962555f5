//! Formulas and conditions in English.

use super::{Needs, Takes};
use crate::engine::content::{Amount, ConditionId, Content, Filter, HookEvent, Subject, Whose};
use crate::engine::formula::Phrasing;
use crate::engine::keywords::Keyword;
use crate::engine::words::with_article;

/// Words what a row does, as the player is told it.
#[derive(Clone, Copy)]
pub struct Speaker<'a> {
    pub content: &'a Content,
    /// The doer is "you". Otherwise it is an enemy, and "you" is the player.
    pub as_player: bool,
}

impl<'a> Speaker<'a> {
    pub fn player(content: &'a Content) -> Self {
        Self {
            content,
            as_player: true,
        }
    }

    /// Picks the player's or an enemy's of two wordings.
    pub fn choose(self, [players, enemys]: [&'static str; 2]) -> &'static str {
        if self.as_player { players } else { enemys }
    }

    /// A status's stacks show as `{n}`.
    pub fn amount(self, amount: Amount) -> String {
        match amount {
            Amount::Fixed(amount) => amount.to_string(),
            Amount::Stacks => "{n}".into(),
            Amount::Formula(id) => self.content[id].parsed.in_words(&self),
        }
    }

    pub fn condition(self, id: ConditionId) -> String {
        self.content[id].parsed.in_words(&self)
    }

    /// `words`, after the condition if there is one.
    pub fn provided(self, when: Option<ConditionId>, words: String) -> String {
        match when {
            Some(when) => format!("if {}, {words}", self.condition(when)),
            None => words,
        }
    }

    /// What a filter asks for beside a type, with a space after each word.
    pub(in crate::engine::fight) fn adjectives(self, filter: &Filter) -> String {
        [filter.rarity, filter.tag, filter.key]
            .into_iter()
            .flatten()
            .map(|name| self.content[name].replace('_', " ") + " ")
            .collect()
    }

    /// All that a filter asks for, with a space after each word.
    fn kind_of_card(self, filter: &Filter) -> String {
        let kind = filter
            .kind
            .map(|kind| self.content[kind].replace('_', " ") + " ");
        self.adjectives(filter) + &kind.unwrap_or_default()
    }

    fn fill(self, template: &str, subject: &Subject) -> String {
        let option = usize::from(subject.option);
        let name = match subject.def().takes {
            Takes::Nothing | Takes::Filters => String::new(),
            Takes::Status => self.content[subject.status].label.name.to_string(),
            Takes::Row(_) | Takes::Coined(_) => self.content[subject.name].replace('_', " "),
            Takes::Word(words) => words[option].replace('_', " "),
            Takes::Event => HookEvent::ALL[option].def().counted.into(),
        };
        let [owns, has] = subject.whose.in_words(self.as_player);
        let template = template.replace("{owns}", owns).replace("{has}", has);
        template
            .replace("{a}", &with_article(&name))
            .replace("{}", &name)
    }
}

impl Whose {
    /// `your` and `you have`, and their like.
    pub fn in_words(self, as_player: bool) -> [&'static str; 2] {
        match (self, as_player) {
            // An enemy's enemy is the player.
            (Self::Doer, true) | (Self::Enemy, false) => ["your", "you have"],
            (Self::Doer, false) => ["its", "it has"],
            (Self::Enemy, true) => ["an enemy's", "an enemy has"],
            (Self::Target, _) => ["the target's", "the target has"],
            (Self::Player, _) => ["the player's", "the player has"],
            (Self::Ally, _) => ["an ally's", "an ally has"],
        }
    }
}

impl Phrasing<Subject> for Speaker<'_> {
    fn phrase(&self, subject: &Subject) -> String {
        let def = subject.def();
        if def.needs == Needs::Status {
            return self.amount(Amount::Stacks);
        }
        if def.takes != Takes::Filters {
            return self.fill(def.phrase, subject);
        }
        format!(
            "the number of {}cards{}",
            self.kind_of_card(&subject.filter),
            subject.place.in_words("in")
        )
    }

    fn claim(&self, subject: &Subject) -> String {
        let def = subject.def();
        match def.takes {
            Takes::Filters => {
                let card = with_article(&format!("{}card", self.kind_of_card(&subject.filter)));
                format!("you have {card}{}", subject.place.in_words("in"))
            }
            Takes::Event => def.claim_about(HookEvent::ALL[usize::from(subject.option)]),
            _ => self.fill(def.claim, subject),
        }
    }
}

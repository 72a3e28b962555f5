//! A project's own words: the names of its rows, and the phrases that its designer has taught.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::as_read;
use super::grammar::{Matches, Terminal, Words};
use super::phrases::{self, Phrase};
use super::tokens::{Face, Token, tokens, words_of};
use crate::deck::statuses::Status;
use crate::deck::vocabulary::UsualResource;
use crate::engine::Keyword;
use crate::engine::words::singular;
use crate::table::Names;
use crate::table::check::DocumentIndex;
use crate::table::scan::spell;

/// Names are indexed only once a sentence asks for one with that initial, since a table may have
/// 100,000 and most edits need none.
pub struct Lexicon<'a> {
    pub lookup: &'a DocumentIndex<'a>,
    by_initial: RefCell<FxHashMap<(&'static str, char), Rc<NameIndex>>>,
    phrases: OnceCell<Vec<Phrase>>,
}

#[derive(Default)]
struct NameIndex {
    /// Each id as a line spells it, by the words of its name with spaces between them.
    ids: FxHashMap<String, String>,
    most_words: usize,
}

impl NameIndex {
    fn add(&mut self, name: &str, id: &str) {
        let words = words_of(name);
        self.most_words = self.most_words.max(words.len());
        self.ids.entry(words.join(" ")).or_insert_with(|| spell(id));
    }

    /// The last word may be a plural.
    fn matches(&self, tokens: &[Token], at: usize) -> Matches {
        let mut found = Vec::new();
        let mut name = String::new();
        for (end, token) in (at + 1..).zip(&tokens[at..]).take(self.most_words) {
            name += &token.word;
            let id = self
                .ids
                .get(&name)
                .or_else(|| self.ids.get(&singular(&name)))
                .or_else(|| self.ids.get(&format!("{name}s")));
            found.extend(id.map(|id| (end, id.clone())));
            name.push(' ');
        }
        found
    }
}

fn initial(name: &str) -> Option<char> {
    name.chars()
        .find(|c| c.is_alphanumeric())?
        .to_lowercase()
        .next()
}

impl<'a> Lexicon<'a> {
    pub fn of(lookup: &'a DocumentIndex<'a>) -> Self {
        Self {
            lookup,
            by_initial: RefCell::default(),
            phrases: OnceCell::new(),
        }
    }

    pub fn is_debuff(&self, status: &str) -> bool {
        match self.lookup.find("statuses", status) {
            Some(row) => row.record().flag("debuff"),
            None => Status::named(status).is_some_and(Status::is_debuff),
        }
    }

    /// The id of the row of `table` that is called just this, as a line spells it.
    pub fn row_called(&self, table: &'static str, name: &str) -> Option<String> {
        let words = tokens(name, Face::PLAIN);
        words.first()?;
        let mut found = self.names(Names::Rows(table), &words, 0).into_iter();
        found.find(|(end, _)| *end == words.len()).map(|(_, id)| id)
    }

    fn names(&self, names: Names, tokens: &[Token], at: usize) -> Matches {
        let (Names::Rows(key) | Names::Coined(key), Some(first)) =
            (names, initial(&tokens[at].word))
        else {
            return Vec::new();
        };
        let index = || {
            let mut index = NameIndex::default();
            let all = self.lookup.document.spell_out(names);
            // A name comes before another row's id.
            let spellings = all
                .iter()
                .map(|(id, name)| (name, id))
                .chain(all.iter().map(|(id, _)| (id, id)));
            for (name, id) in spellings
                .filter(|(name, id)| initial(name) == Some(first) && self.is_a_word(names, id))
            {
                index.add(name, id);
            }
            Rc::new(index)
        };
        let index = self
            .by_initial
            .borrow_mut()
            .entry((key, first))
            .or_insert_with(index)
            .clone();
        index.matches(tokens, at)
    }

    /// The usual resources have ops of their own, and a status that was made for a card is only
    /// that card's text.
    fn is_a_word(&self, names: Names, id: &str) -> bool {
        match names {
            Names::Rows("resources") => UsualResource::named(id).is_none(),
            Names::Rows("statuses") => !self
                .lookup
                .find("statuses", id)
                .is_some_and(as_read::was_read),
            _ => true,
        }
    }

    fn menus(&self, tokens: &[Token], at: usize) -> Matches {
        let mut index = NameIndex::default();
        for menu in self.lookup.document.named("menus").live() {
            let options = menu
                .record()
                .records("options")
                .filter(|option| !option.sets("page"));
            let texts: Vec<_> = options
                .map(|option| option.text("text").trim_end_matches('.'))
                .collect();
            index.add(&texts.join(" or "), menu.id());
        }
        index.matches(tokens, at)
    }
}

impl Words for Lexicon<'_> {
    fn matches(&self, terminal: Terminal, tokens: &[Token], at: usize) -> Matches {
        let token = &tokens[at];
        let only =
            |holds: bool, end, output: String| Vec::from_iter(holds.then_some((end, output)));
        match terminal {
            Terminal::Number => only(token.number.is_some(), at + 1, format!("#{at}#")),
            Terminal::AnyWord => only(
                token.word.starts_with(char::is_alphabetic),
                at + 1,
                spell(&token.word),
            ),
            Terminal::Name(names) => self.names(names, tokens, at),
            Terminal::Menu => self.menus(tokens, at),
            Terminal::NotOwn => {
                let is_own = ["statuses", "resources"]
                    .into_iter()
                    .any(|table| !self.names(Names::Rows(table), tokens, at).is_empty());
                only(!is_own, at, String::new())
            }
            Terminal::Taught => {
                let rows = || self.lookup.document.named(phrases::TABLE).live();
                let phrases = self
                    .phrases
                    .get_or_init(|| rows().filter_map(Phrase::of).collect());
                phrases
                    .iter()
                    .filter_map(|phrase| phrase.matches(tokens, at))
                    .collect()
            }
        }
    }
}

/// A lexicon that also takes some words for the name of a row, to find out whether that is all
/// that a sentence lacks.
pub struct WithRow<'a> {
    pub lexicon: &'a Lexicon<'a>,
    pub table: &'static str,
    /// The places of the words among the tokens.
    pub name: Range<usize>,
}

impl Words for WithRow<'_> {
    fn matches(&self, terminal: Terminal, tokens: &[Token], at: usize) -> Matches {
        match terminal {
            Terminal::Name(Names::Rows(table)) if table == self.table && at == self.name.start => {
                vec![(self.name.end, spell(&tokens[at].word))]
            }
            _ => self.lexicon.matches(terminal, tokens, at),
        }
    }
}

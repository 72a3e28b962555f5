//! Rules that turn words into lines of effects.
//!
//! A rule is a pattern and an output, as in `draw {amount} card~` and `draw {amount}`.
//!
//! | In a pattern | Matches |
//! |---|---|
//! | `add\|put` | One of these words. `_` joins the words of one choice, as in `draw_pile\|deck` |
//! | `card~` | The word, with or without an `s` |
//! | `{whom}` | Any rule of that category, whose output takes its place in this rule's. `{whom2}` is a second one |
//! | `again?` | That, or nothing |
//!
//! Where several rules match the same words, the first counts.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::tokens::Token;
use crate::table::Names;

/// A category that no rules make up.
#[derive(Clone, Copy)]
pub enum Terminal {
    /// Its output is `#` and the number's place among the tokens.
    Number,
    AnyWord,
    /// Its output is the id.
    Name(Names),
    /// A menu, by the texts of its options.
    Menu,
    /// It takes no words, and fails where the project has a meaning of its own for the next one.
    NotOwn,
    /// A row of the phrases.
    Taught,
}

/// Each way in which something matches: the place of the next token, and the output.
pub type Matches = Vec<(usize, String)>;

/// What a project adds to a grammar.
pub trait Words {
    fn matches(&self, terminal: Terminal, tokens: &[Token], at: usize) -> Matches;
}

#[derive(Default)]
pub struct Grammar {
    names: Vec<String>,
    categories: Vec<Category>,
}

#[derive(Default)]
struct Category {
    terminal: Option<Terminal>,
    rules: Vec<Rule>,
    /// The places of the rules that can start with each word, in their order.
    by_first_word: FxHashMap<SmolStr, Vec<usize>>,
    /// Those of the rules that can start with any word. Each list above has them too.
    open: Vec<usize>,
}

impl Category {
    fn add(&mut self, rule: Rule) {
        let place = self.rules.len();
        match rule.pattern.first() {
            Some(Element {
                wanted: Wanted::Words(choices),
                is_optional: false,
            }) => {
                for first in choices.iter().filter_map(|words| words.first()) {
                    let places = self
                        .by_first_word
                        .entry(first.clone())
                        .or_insert_with(|| self.open.clone());
                    if places.last() != Some(&place) {
                        places.push(place);
                    }
                }
            }
            _ => {
                for places in self.by_first_word.values_mut().chain([&mut self.open]) {
                    places.push(place);
                }
            }
        }
        self.rules.push(rule);
    }
}

struct Rule {
    pattern: Vec<Element>,
    output: Vec<OutputPart>,
}

struct Element {
    wanted: Wanted,
    is_optional: bool,
}

enum Wanted {
    /// Any one of these runs of words.
    Words(Vec<Vec<SmolStr>>),
    Category(usize),
}

enum OutputPart {
    Text(String),
    /// The output of the element at this place in the pattern.
    Element(usize),
}

impl Grammar {
    /// The category's place, which it is given when it is first named.
    fn category(&mut self, name: &str) -> usize {
        self.names
            .iter()
            .position(|known| known == name)
            .unwrap_or_else(|| {
                self.names.push(name.into());
                self.categories.push(Category::default());
                self.names.len() - 1
            })
    }

    pub fn add_terminal(&mut self, name: &str, terminal: Terminal) {
        let at = self.category(name);
        self.categories[at].terminal = Some(terminal);
    }

    pub fn add(&mut self, category: &str, pattern: &str, output: &str) {
        let at = self.category(category);
        let written: Vec<_> = pattern.split_whitespace().collect();
        let pattern = written
            .iter()
            .map(|element| self.element(element))
            .collect();
        let output = output.split_inclusive('}').flat_map(|part| {
            let (text, slot) = part.split_at(part.find('{').unwrap_or(part.len()));
            let element = written
                .iter()
                .position(|element| element.trim_end_matches('?') == slot);
            assert!(
                element.is_some() || slot.is_empty(),
                "`{slot}` is not in {written:?}"
            );
            [OutputPart::Text(text.into())]
                .into_iter()
                .chain(element.map(OutputPart::Element))
        });
        let rule = Rule {
            pattern,
            output: output.collect(),
        };
        self.categories[at].add(rule);
    }

    fn element(&mut self, written: &str) -> Element {
        let core = written.trim_end_matches('?');
        let wanted = match core
            .strip_prefix('{')
            .and_then(|name| name.strip_suffix('}'))
        {
            Some(name) => Wanted::Category(self.category(name.trim_end_matches(char::is_numeric))),
            None => {
                let forms = core.split('|').flat_map(|choice| {
                    let plural = choice.contains('~').then(|| choice.replace('~', "s"));
                    [choice.replace('~', "")].into_iter().chain(plural)
                });
                Wanted::Words(
                    forms
                        .map(|form| form.split('_').map(SmolStr::new).collect())
                        .collect(),
                )
            }
        };
        Element {
            wanted,
            is_optional: core.len() < written.len(),
        }
    }

    /// The categories that a rule asks for and nothing makes up.
    #[cfg(test)]
    pub fn undefined(&self) -> Vec<&str> {
        let is_empty = |(_, category): &(_, &Category)| {
            category.terminal.is_none() && category.rules.is_empty()
        };
        self.names
            .iter()
            .zip(&self.categories)
            .filter(is_empty)
            .map(|(name, _)| name.as_str())
            .collect()
    }

    /// The output for all of `tokens`, as the category that was named first.
    pub fn parse(&self, tokens: &[Token], words: &dyn Words) -> Option<String> {
        let mut parser = Parser {
            grammar: self,
            tokens,
            words,
            known: FxHashMap::default(),
        };
        let found = parser.category(0, 0);
        found
            .iter()
            .find(|(end, _)| *end == tokens.len())
            .map(|(_, output)| output.clone())
    }
}

struct Parser<'a> {
    grammar: &'a Grammar,
    tokens: &'a [Token],
    words: &'a dyn Words,
    /// Each category is tried once at each place, which keeps any sentence quick.
    known: FxHashMap<(usize, usize), Rc<Matches>>,
}

impl Parser<'_> {
    fn category(&mut self, category: usize, at: usize) -> Rc<Matches> {
        if let Some(known) = self.known.get(&(category, at)) {
            return known.clone();
        }
        let Category {
            terminal,
            rules,
            by_first_word,
            open,
        } = &self.grammar.categories[category];
        let mut found = terminal.map_or_else(Vec::new, |terminal| {
            self.words.matches(terminal, self.tokens, at)
        });
        let mut outputs = Vec::new();
        for place in by_first_word.get(&self.tokens[at].word).unwrap_or(open) {
            self.rule(&rules[*place], at, &mut outputs, &mut found);
        }
        let found = Rc::new(found);
        self.known.insert((category, at), found.clone());
        found
    }

    /// Goes on with `rule` after the elements that have given `outputs`.
    fn rule(&mut self, rule: &Rule, at: usize, outputs: &mut Vec<String>, found: &mut Matches) {
        let Some(element) = rule.pattern.get(outputs.len()) else {
            if found.iter().all(|(end, _)| *end != at) {
                let parts = rule.output.iter().map(|part| match part {
                    OutputPart::Text(text) => text.as_str(),
                    OutputPart::Element(element) => &outputs[*element],
                });
                found.push((at, parts.collect()));
            }
            return;
        };
        let mut go_on = |parser: &mut Self, end: usize, output: &str| {
            outputs.push(output.into());
            parser.rule(rule, end, outputs, found);
            outputs.pop();
        };
        match &element.wanted {
            _ if at == self.tokens.len() => {}
            Wanted::Words(choices) => {
                for words in choices {
                    let here = self.tokens.get(at..at + words.len()).unwrap_or_default();
                    if here.iter().map(|token| &token.word).eq(words) {
                        go_on(self, at + words.len(), "");
                    }
                }
            }
            Wanted::Category(category) => {
                for (end, output) in self.category(*category, at).iter() {
                    go_on(self, *end, output);
                }
            }
        }
        if element.is_optional {
            go_on(self, at, "");
        }
    }
}

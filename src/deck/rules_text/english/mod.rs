//! The grammar of rules text. Ops, targets, piles, events and subjects bring the words that they
//! are written with, and the files here add what joins them and how else people say it.

mod nouns;
mod numbers;
mod sentences;

use std::sync::LazyLock;

use super::grammar::{Grammar, Terminal};
use super::tokens::words_of;
use crate::engine::formula::denied;
use crate::engine::words::for_each;
use crate::engine::{HookEvent, Keyword, Lasts, OpId, Pile, Place, Subject, Takes, Target};
use crate::table::Names;

/// Each category with its rules, and each rule as its pattern and its output.
type Categories = &'static [(&'static str, &'static [(&'static str, &'static str)])];

/// The categories that are names, each with what it names.
const NAMED: [(&str, Names); 14] = [
    ("status", Names::Rows("statuses")),
    ("card", Names::Rows("cards")),
    ("keyword", Names::Rows("keywords")),
    ("own_resource", Names::Rows("resources")),
    ("enemy", Names::Rows("enemies")),
    ("relic", Names::Rows("relics")),
    ("potion", Names::Rows("potions")),
    ("zone", Names::Rows("zones")),
    ("pool", Names::Rows("pools")),
    ("card_type", Names::Rows("card_types")),
    ("rarity", Names::Rows("rarities")),
    ("tag", Names::Coined("tag")),
    ("group", Names::Coined("group")),
    ("known_counter", Names::Coined("counter")),
];

pub static ENGLISH: LazyLock<Grammar> = LazyLock::new(|| {
    let mut grammar = Grammar::default();
    for (category, rules) in [sentences::RULES, numbers::RULES, nouns::RULES].concat() {
        for (pattern, output) in rules {
            grammar.add(category, pattern, output);
        }
    }
    let terminals = [
        ("number", Terminal::Number),
        ("word", Terminal::AnyWord),
        ("not_own", Terminal::NotOwn),
        ("taught", Terminal::Taught),
        ("menu", Terminal::Menu),
        ("move", Terminal::Name(Names::Coined("move"))),
    ];
    for (name, terminal) in terminals
        .into_iter()
        .chain(NAMED.map(|(name, names)| (name, Terminal::Name(names))))
    {
        grammar.add_terminal(name, terminal);
    }
    add_ops(&mut grammar);
    add_places(&mut grammar);
    add_events(&mut grammar);
    for subject in Subject::all() {
        add_subject(&mut grammar, subject);
    }
    grammar
});

/// The tables that have the names which sentences are read with.
pub fn tables_of_names() -> impl Iterator<Item = &'static str> {
    let tables = NAMED.into_iter().filter_map(|(_, names)| match names {
        Names::Rows(table) => Some(table),
        Names::Coined(_) | Names::Words(_) => None,
    });
    tables.chain(["menus"])
}

/// Words as a pattern that matches just them, and any `{category}` among them.
fn literal(words: &str) -> String {
    let element = |word: &str| {
        if word.starts_with('{') {
            return word.to_owned();
        }
        let parts = words_of(word);
        match parts.join(" ").as_str() {
            "a" | "an" => "a|an".into(),
            "you've" => "you've|you_have|you".into(),
            "haven't" => "haven't|have_not".into(),
            "when" => "{when}".into(),
            other => other.into(),
        }
    };
    words.split(' ').map(element).collect::<Vec<_>>().join(" ")
}

/// Wherever `3 block` can stand, so can `block equal to your HP`.
fn add_ops(grammar: &mut Grammar) {
    for (pattern, output) in OpId::all().flat_map(|op| op.def().reads) {
        grammar.add("action", pattern, output);
        let Some((before, after)) = pattern.split_once("{amount} ") else {
            continue;
        };
        let mut after: Vec<_> = after.split(' ').collect();
        let noun = after
            .iter()
            .position(|element| !element.ends_with('?'))
            .unwrap_or_default();
        after.insert(noun + 1, "equal to {formula}");
        grammar.add(
            "action",
            &format!("{before}{}", after.join(" ")),
            &output.replace("{amount}", "{formula}"),
        );
    }
}

fn add_places(grammar: &mut Grammar) {
    for target in Target::ALL {
        grammar.add(
            "whom",
            &literal(target.in_words()),
            &format!("@{}", target.name()),
        );
    }
    for pile in Pile::ALL {
        grammar.add(
            "pile",
            &literal(pile.in_words()),
            &format!(">{}", pile.name()),
        );
    }
    for (place, preposition) in Place::ALL
        .iter()
        .flat_map(|place| [(place, "in"), (place, "from")])
    {
        let words = place.in_words(preposition);
        if !words.is_empty() {
            grammar.add("place", &literal(words.trim()), place.name());
        }
    }
    for lasts in Lasts::ALL
        .iter()
        .filter(|lasts| !lasts.in_words().is_empty())
    {
        grammar.add(
            "lasting",
            &literal(lasts.in_words().trim()),
            &format!("lasts={}", lasts.name()),
        );
    }
}

fn add_events(grammar: &mut Grammar) {
    for event in HookEvent::ALL {
        let [words, _] = event.def().words;
        let of_any = words
            .replace("{card}", "a card")
            .replace("{attack}", "an attack");
        grammar.add(
            "occasion",
            &literal(&of_any),
            &format!("!on {}", event.name()),
        );
        if event.is_about_a_card() {
            let of_itself = words.replace("{card}", "this").replace("{attack}", "this");
            grammar.add(
                "occasion",
                &literal(&of_itself),
                &format!("!on {}; !itself", event.name()),
            );
        }
    }
}

fn add_subject(grammar: &mut Grammar, subject: Subject) {
    let def = subject.def();
    let [owns, has] = subject.whose.in_words(true);
    let name = subject.name();
    let mut add = |about: &str, claim: &str, formula: String| {
        let filled = |template: &str| {
            let template = template.replace("{owns}", owns).replace("{has}", has);
            template.replace("{a}", "a {}").replace("{}", about)
        };
        let phrase = filled(def.phrase);
        grammar.add("subject", &literal(&phrase), &formula);
        if let Some(each) = for_each(&phrase) {
            grammar.add("counted", &literal(&each), &formula);
        }
        if !claim.is_empty() {
            grammar.add("claim", &literal(&filled(claim)), &format!("{formula} > 0"));
            grammar.add(
                "claim",
                &literal(&denied(&filled(claim), true)),
                &format!("not ({formula} > 0)"),
            );
        }
    };
    let names = match def.takes {
        Takes::Nothing => return add("", def.claim, name),
        Takes::Filters => return,
        Takes::Word(words) => {
            return words.iter().for_each(|word| {
                add(
                    &word.replace('_', " "),
                    def.claim,
                    format!("{name}({word})"),
                )
            });
        }
        Takes::Event => {
            return HookEvent::ALL.iter().for_each(|event| {
                add(
                    event.def().counted,
                    &def.claim_about(*event),
                    format!("{name}({})", event.name()),
                )
            });
        }
        Takes::Status => Names::Rows("statuses"),
        Takes::Row(table) => Names::Rows(table),
        Takes::Coined(noun) => Names::Coined(noun),
    };
    if let Some((category, _)) = NAMED.iter().find(|(_, named)| *named == names) {
        add(
            &format!("{{{category}}}"),
            def.claim,
            format!("{name}({{{category}}})"),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_category_that_a_rule_asks_for_is_there() {
        assert_eq!(ENGLISH.undefined(), [""; 0]);
    }
}

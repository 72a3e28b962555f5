//! Ways to damage a text, a word or a sign at a time, so that most of it still parses.

use crate::engine::Rng;

const ODD: &[&str] = &[
    "",
    "0",
    "-1",
    "1",
    "100",
    "1000",
    "1000000",
    "-1000000",
    "2147483647",
    "-2147483648",
    "99999999999999999999",
    "1e99",
    "0.5",
    "50%",
    "null",
    "true",
    "[]",
    "{}",
    "\"",
    "\\",
    "(",
    ")",
    "[",
    "{",
    ":",
    ";",
    ",",
    "|",
    "@",
    "=",
    "-",
    "*",
    "/",
    "+",
    "x",
    "d",
    " if ",
    " not ",
    "\n",
    "\t",
    "\0",
    "é",
    "火",
    "İ",
    "\u{a0}",
    "\u{feff}",
    "🂡",
];

/// Each run of letters, each run of digits, and each other character.
pub fn tokens(text: &str) -> Vec<&str> {
    let class = |c: char| (c.is_alphanumeric() || c == '_').then_some(c.is_numeric());
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = rest
            .find(|c| class(c).is_none() || class(c) != class(first))
            .unwrap_or(rest.len())
            .max(first.len_utf8());
        tokens.push(&rest[..length]);
        rest = &rest[length..];
    }
    tokens
}

/// `donor` is a text of the same kind, which lends its words and phrases.
pub fn damaged(text: &str, donor: &str, luck: &mut Rng) -> String {
    let mut text = tokens(text);
    let donor = tokens(donor);
    for _ in 0..=luck.index(3) {
        let at = luck.index(text.len() + 1);
        let words = (at..text.len()).filter(|at| text[*at].starts_with(char::is_alphanumeric));
        let number = words
            .clone()
            .find(|at| text[*at].starts_with(char::is_numeric));
        let [number, word] =
            [number, words.clone().next()].map(|found| found.map_or(at..at, |at| at..at + 1));
        let span = at..text.len().min(at + 1 + luck.index(6));
        let lent = donor[luck.index(donor.len())..].iter().copied();
        let (place, new): (_, Vec<_>) = match luck.index(12) {
            0 => (span, Vec::new()),
            1 => (at..text.len(), Vec::new()),
            2 => (at..at, text[span].repeat([1, 3, 70, 3000][luck.index(4)])),
            3 => (at..at, vec![ODD[luck.index(ODD.len())]]),
            4 => (word, vec![ODD[luck.index(ODD.len())]]),
            5..=7 => (number, vec![ODD[1 + luck.index(9)]]),
            8 | 9 => (
                word,
                lent.filter(|token| token.starts_with(char::is_alphabetic))
                    .take(1)
                    .collect(),
            ),
            _ => (at..at, lent.take(1 + luck.index(12)).collect()),
        };
        text.splice(place, new);
    }
    text.concat()
}

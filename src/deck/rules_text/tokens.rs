//! Cutting rules text into sentences, and those into words and numbers.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use smol_str::{SmolStr, StrExt, ToSmolStr};

use crate::deck::markup::{self, Style};
use crate::deck::text::Pair;

/// What stands for the numbers of a sentence in its shape, in their order.
pub const NUMBER_LETTERS: [&str; 4] = ["N", "M", "K", "L"];

/// No more of a text is cut into words, since each takes many times its bytes in memory.
const BYTES_READ: usize = 100_000;
/// It stands for the rest of a longer text, so that a sentence which was cut is not understood.
const THE_REST: &str = "more…";

const NUMBER_WORDS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

/// The upgrade's number after the base card's: `(9)`, `(+3)`, `/9` or `→ 9`.
static UPGRADE: LazyLock<Regex> = LazyLock::new(|| {
    let space = r"[ \x{a0}\x{2000}-\x{200a}\x{202f}\x{205f}\x{3000}]?";
    Regex::new(&format!(
        r"^(?:{space}[(\[（](\+)?([0-9]{{1,7}})[)\]）]|(?:/|{space}(?:->|→){space})([0-9]{{1,7}}))"
    ))
    .expect("the pattern is valid")
});

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    /// It is in lower case.
    pub word: SmolStr,
    /// Its bytes in the text.
    pub span: Range<usize>,
    pub number: Option<Number>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// Digits, or the formula in brackets that a placeholder stands for.
    pub value: SmolStr,
    pub written: Written,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Written {
    Digits,
    /// Digits with those of the upgrade, as in `6 (9)`.
    Pair,
    Placeholder,
    /// A word, or a row of icons.
    Otherwise,
}

/// Which numbers a text has on one face of a card.
#[derive(Clone, Copy)]
pub struct Face<'a> {
    pub upgraded: bool,
    /// Gives the value of what stands in a placeholder's braces.
    pub placeholder: &'a dyn Fn(&str) -> Option<SmolStr>,
}

impl Token {
    pub fn is_a_pair(&self) -> bool {
        matches!(&self.number, Some(number) if number.written == Written::Pair)
    }
}

impl Face<'_> {
    /// For names and phrases, which have no placeholders.
    pub const PLAIN: Face<'static> = Face {
        upgraded: false,
        placeholder: &|_| None,
    };
}

pub struct Sentence {
    /// They leave out the mark that ends it.
    pub tokens: Vec<Token>,
    /// Whether a full stop or its like ends it, and not just the end of a line.
    pub is_closed: bool,
}

/// Chinese and Japanese have no spaces, so each of their signs is a word.
fn is_a_letter(c: char) -> bool {
    c.is_alphabetic() && c < '\u{2e80}'
}

pub fn tokens(text: &str, face: Face) -> Vec<Token> {
    let mut found: Vec<Token> = Vec::new();
    let mut icons = 0;
    let (text, rest) = text.split_at(text.floor_char_boundary(BYTES_READ));
    for (bytes, style) in markup::stretches(text) {
        let before = found.len();
        match style {
            Style::Icon(icon) => {
                icons += 1;
                push_icon(&mut found, icon.word, bytes, icons);
                continue;
            }
            Style::Bracketed => scan(text, bytes.start + 1..bytes.end - 1, face, &mut found),
            Style::Plain | Style::Bold => scan(text, bytes, face, &mut found),
        }
        if found.len() > before {
            // An icon may have its own word after it.
            if icons > 0 && found[before].word == found[before - 1].word {
                found.remove(before);
            }
            icons = 0;
        }
    }
    if let Some(next) = rest.chars().next() {
        found.push(Token {
            word: THE_REST.into(),
            span: text.len()..text.len() + next.len_utf8(),
            number: None,
        });
    }
    found
}

/// `⚡⚡` is `2 energy`, and so is `2 ⚡`. `nth` is the icon's place in its row, from 1.
fn push_icon(found: &mut Vec<Token>, word: &str, span: Range<usize>, nth: usize) {
    let count = |span| Token {
        word: nth.to_smolstr(),
        span,
        number: Some(Number {
            value: nth.to_smolstr(),
            written: Written::Otherwise,
        }),
    };
    let is_counted = |token: &Token| {
        token.number.is_some()
            || ["x", "less", "more", "additional", "your", "no"].contains(&token.word.as_str())
    };
    match found.as_mut_slice() {
        [.., number, last] if nth > 1 && last.word == word && number.span == last.span => {
            last.span.end = span.end;
            *number = count(last.span.clone());
            return;
        }
        [.., last] if is_counted(last) => {}
        _ => found.push(count(span.clone())),
    }
    found.push(Token {
        word: word.into(),
        span,
        number: None,
    });
}

fn scan(text: &str, bytes: Range<usize>, face: Face, found: &mut Vec<Token>) {
    let mut at = bytes.start;
    while let Some(first) = text[at..bytes.end].chars().next() {
        let rest = &text[at..bytes.end];
        let (length, word, number) = match first {
            '0'..='9' => digits(rest, face.upgraded),
            '{' if let Some(pair) = pair_in_braces(rest, face.upgraded) => pair,
            '{' | '!' if let Some(placeholder) = placeholder(rest, face) => placeholder,
            _ if is_a_letter(first) => word(rest),
            _ => (first.len_utf8(), sign(first), None),
        };
        if !word.is_empty() {
            found.push(Token {
                word,
                span: at..at + length,
                number,
            });
        }
        at += length;
    }
}

/// A token's length in bytes, its word, which is empty if it does not count, and its number.
type Scanned = (usize, SmolStr, Option<Number>);

fn sign(sign: char) -> SmolStr {
    match sign {
        '\n' => "\n".into(),
        '*' | '_' | '•' | '"' | '“' | '”' | '\u{200b}' => SmolStr::default(),
        _ if sign.is_whitespace() => SmolStr::default(),
        '。' | '!' | '！' => ".".into(),
        '，' | '、' => ",".into(),
        '：' => ":".into(),
        '–' | '—' | '−' => "-".into(),
        '×' => "x".into(),
        '&' => "and".into(),
        _ => sign.to_smolstr(),
    }
}

fn digits(rest: &str, upgraded: bool) -> Scanned {
    let end_of_digits = |from: usize| {
        rest[from..]
            .find(|c: char| !c.is_ascii_digit())
            .map_or(rest.len(), |end| from + end)
    };
    let length = end_of_digits(0);
    let base = rest[..length].parse::<u32>().ok();
    if rest[length..].starts_with('.') && end_of_digits(length + 1) > length + 1 {
        let length = end_of_digits(length + 1);
        return (length, rest[..length].into(), None);
    }
    let Some(base) = base.map(u64::from) else {
        return (length, rest[..length].into(), None);
    };
    let may_be_a_pair = rest[length..]
        .trim_start()
        .starts_with(['(', '[', '（', '/', '-', '→']);
    let pair = may_be_a_pair
        .then(|| UPGRADE.captures(&rest[length..]))
        .flatten();
    let (length, value, written) = match pair {
        Some(pair) => {
            let second: u64 = pair
                .get(2)
                .or(pair.get(3))
                .and_then(|second| second.as_str().parse().ok())
                .unwrap_or(base);
            let second = if pair.get(1).is_some() {
                base + second
            } else {
                second
            };
            (
                length + pair[0].len(),
                if upgraded { second } else { base },
                Written::Pair,
            )
        }
        None => (length, base, Written::Digits),
    };
    (
        length,
        value.to_smolstr(),
        Some(Number {
            value: value.to_smolstr(),
            written,
        }),
    )
}

fn pair_in_braces(rest: &str, upgraded: bool) -> Option<Scanned> {
    let inside = rest.strip_prefix('{')?;
    let (length, word, number) = digits(inside, upgraded);
    let is_a_pair = Pair::named(&inside[..length]).is_some() && inside[length..].starts_with('}');
    is_a_pair.then_some((length + 2, word, number))
}

/// Both numbers of a token that is [`Written::Pair`].
pub fn pair_of(written: &str) -> Option<Pair> {
    let number = |upgraded| {
        digits(written.trim_start_matches('{'), upgraded)
            .1
            .parse()
            .ok()
    };
    Some(Pair {
        base: number(false)?,
        upgraded: number(true)?,
    })
}

/// `{d}`, `{Damage}` or `!D!`. One that has no value is a word that nothing reads.
fn placeholder(rest: &str, face: Face) -> Option<Scanned> {
    let closing = if rest.starts_with('{') { '}' } else { '!' };
    let name_length = rest[1..]
        .find(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|length| *length > 0)?;
    if !rest[1 + name_length..].starts_with(closing) {
        return None;
    }
    // With its mark, `!M!` is no placeholder of a card's, and can only name a column.
    let name = if closing == '!' {
        &rest[..=name_length]
    } else {
        &rest[1..=name_length]
    };
    let value = (face.placeholder)(&name.to_lowercase());
    let number = value.map(|value| Number {
        value,
        written: Written::Placeholder,
    });
    Some((name_length + 2, rest[..name_length + 2].into(), number))
}

fn word(rest: &str) -> Scanned {
    let mut length = rest
        .find(|c| !is_a_letter(c) && !matches!(c, '\'' | '’'))
        .unwrap_or(rest.len());
    if &rest[..length] == "NL" {
        return (length, "\n".into(), None);
    }
    let mut word = rest[..length].to_lowercase_smolstr();
    if word.contains('’') {
        word = word.replace('’', "'").into();
    }
    if rest[length..].starts_with("(s)") {
        length += "(s)".len();
        word = format!("{word}s").into();
    }
    let number = NUMBER_WORDS.iter().position(|known| *known == word);
    (
        length,
        word,
        number.map(|value| Number {
            value: value.to_smolstr(),
            written: Written::Otherwise,
        }),
    )
}

/// A line that goes on in lower case, or after a comma, is the same sentence.
pub fn sentences(text: &str, face: Face) -> Vec<Sentence> {
    let mut found = Vec::new();
    let mut open: Vec<Token> = Vec::new();
    let mut all = tokens(text, face).into_iter().peekable();
    while let Some(token) = all.next() {
        let is_closed = token.word == ".";
        let goes_on = || {
            open.last()
                .is_some_and(|last| [",", "and", "then", "to", "or"].contains(&last.word.as_str()))
        };
        let is_lower = |next: &Token| {
            text[next.span.clone()].starts_with(char::is_lowercase)
                && open
                    .first()
                    .is_some_and(|first| text[first.span.clone()].starts_with(char::is_uppercase))
        };
        if token.word == "\n" && (goes_on() || all.peek().is_some_and(is_lower)) {
            continue;
        }
        if is_closed || token.word == "\n" {
            found.push(Sentence {
                tokens: std::mem::take(&mut open),
                is_closed,
            });
        } else if !(open.is_empty() && token.word == "-" && text[token.span.end..].starts_with(' '))
        {
            open.push(token);
        }
    }
    found.push(Sentence {
        tokens: open,
        is_closed: false,
    });
    // What is left of a sentence in brackets after its full stop says nothing.
    found.retain(|sentence| {
        sentence
            .tokens
            .iter()
            .any(|token| token.word.contains(char::is_alphanumeric))
    });
    found
}

impl Sentence {
    pub fn span(&self) -> Range<usize> {
        let start = self.tokens.first().map_or(0, |first| first.span.start);
        start..self.tokens.last().map_or(start, |last| last.span.end)
    }

    /// The sentence with letters for its numbers, as in `Scry N`.
    pub fn shape(&self, text: &str) -> String {
        let mut letters = NUMBER_LETTERS.into_iter();
        let mut shape = String::new();
        let mut end = self.span().start;
        for token in &self.tokens {
            let shares_an_icon = token.span.start < end;
            if shares_an_icon || text[end..token.span.start].contains(char::is_whitespace) {
                shape.push(' ');
            }
            let written = &text[token.span.clone()];
            let is_an_icon = written.starts_with(['[', ':']) && written.len() > 1;
            shape += match token.number.as_ref().and_then(|_| letters.next()) {
                Some(letter) => letter,
                None if is_an_icon => &token.word,
                None => written,
            };
            end = token.span.end;
        }
        shape
    }
}

/// The words of a name or a header, spelt as they are in a sentence's tokens.
pub fn words_of(text: &str) -> Vec<SmolStr> {
    tokens(text, Face::PLAIN)
        .into_iter()
        .map(|token| token.word)
        .collect()
}

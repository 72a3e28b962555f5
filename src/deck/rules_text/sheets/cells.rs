//! How the sheets of other engines write a cell.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::deck::vocabulary::{OP_NAMES, UsualKeyword};
use crate::engine::{Keyword, OpId};
use crate::table::suggest::nearest;

/// Whether a cell under a header such as Effect is rules text, and no line of effects.
pub fn is_prose(cell: &str) -> bool {
    let words: Vec<_> = cell.split_whitespace().collect();
    let [first, rest @ ..] = &words[..] else {
        return false;
    };
    if first.starts_with(['[', '{']) && cell.contains('"')
        || cell.contains(['@', '=']) && !cell.contains('<')
    {
        return false;
    }
    let is_capitalised = !first.starts_with(|c: char| c.is_ascii_lowercase());
    let is_a_noun = |word: &&str| {
        word.starts_with(char::is_alphabetic)
            && !["if", "raw"].contains(word)
            && !word.starts_with(['x', 'X'])
    };
    let counts_something =
        matches!(rest, [number, noun, ..] if number.parse::<u32>().is_ok() && is_a_noun(noun));
    let op = first.to_lowercase();
    let is_an_op = OpId::named(op.trim_end_matches(';')).is_some()
        || nearest(&op, OP_NAMES.iter().copied()).is_some() && rest.len() < 2;
    let is_a_sentence = cell.trim_end().ends_with(['.', '。', '!']);
    let is_one_code_word =
        rest.is_empty() && first.is_ascii() && UsualKeyword::named(&op).is_none();
    is_a_sentence
        || counts_something && !cell.contains(';') && (is_capitalised || op != "apply")
        || !is_an_op && !is_one_code_word && (is_capitalised || rest.len() > 1)
}

/// Game engines' sheets have `\n` or `<br>` where a line ends.
pub fn line_breaks(text: &str) -> Option<String> {
    static BREAK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r" ?(?:\\r)?\\n ?| ?(?i:<br ?/?>) ?| NL ").expect("the pattern is valid")
    });
    BREAK
        .is_match(text)
        .then(|| BREAK.replace_all(text, "\n").into())
}

/// Other engines' words for what a card is aimed at.
pub fn target_shorthand(text: &str) -> Option<Vec<(&'static str, String)>> {
    let word: String = text
        .to_lowercase()
        .chars()
        .filter(|c| c.is_alphabetic())
        .collect();
    let aim = match word.as_str() {
        "allenemy" | "allenemies" | "enemies" | "aoe" | "everyone" | "enemyall" => "all",
        "singleenemy" | "single" | "oneenemy" | "selfandenemy" | "anyenemy" | "opponent"
        | "target" => "enemy",
        "player" | "myself" | "caster" => "self",
        "random" | "randomenemy" | "notarget" => "none",
        _ => return None,
    };
    Some(vec![("target", aim.into())])
}

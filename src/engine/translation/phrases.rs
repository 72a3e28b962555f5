//! Generated text as phrases: whole sentences, with their numbers and names taken out. A translator
//! can then put the words in any order, and one phrase serves every row that says the like.

use smol_str::{SmolStr, format_smolstr};

use super::Dictionary;

/// A mark is a name's number between these two, which are kept for private use.
const MARK_START: char = '\u{e000}';
const MARK_END: char = '\u{e001}';

/// After a number these are always plural in a phrase, so that one phrase serves for any number.
const COUNTED: [&str; 6] = ["card", "time", "slot", "relic", "potion", "option"];

pub fn name_mark(number: usize) -> SmolStr {
    format_smolstr!("{MARK_START}{number}{MARK_END}")
}

pub struct GeneratedSentence {
    /// Such as `Apply {1} {2}.`
    pattern: String,
    arguments: Vec<String>,
}

impl GeneratedSentence {
    /// `names` are what the marks in `text` stand for.
    pub fn all_in(text: &str, names: &[SmolStr]) -> Vec<Self> {
        text.split_inclusive(". ")
            .map(|sentence| Self::read(sentence.trim_end(), names))
            .collect()
    }

    fn read(mut rest: &str, names: &[SmolStr]) -> Self {
        let mut pattern = String::new();
        let mut arguments = Vec::new();
        while let Some(first) = rest.chars().next() {
            let (argument, after) = argument_at(rest, names).unzip();
            rest = after.unwrap_or(&rest[first.len_utf8()..]);
            match argument {
                Some(argument) => {
                    arguments.push(argument);
                    pattern += &format!("{{{}}}", arguments.len());
                }
                None => pattern.push(first),
            }
        }
        Self { pattern, arguments }
    }

    /// What a translator is given. `None` for a sentence with no words of its own.
    pub fn phrase(&self) -> Option<String> {
        let mut phrase = self.pattern.clone() + " ";
        for noun in COUNTED {
            for end in [' ', '.', ','] {
                phrase = phrase.replace(&format!("}} {noun}{end}"), &format!("}} {noun}s{end}"));
            }
        }
        phrase.pop();
        phrase.contains(char::is_alphabetic).then_some(phrase)
    }

    pub fn in_english(&self) -> String {
        Dictionary::english()
            .plurals
            .fill(&self.pattern, &self.arguments)
    }

    pub(super) fn translated(&self, dictionary: &Dictionary) -> String {
        match self.phrase().and_then(|phrase| dictionary.get("", &phrase)) {
            Some(translation) => dictionary.plurals.fill(translation, &self.arguments),
            None => self.in_english(),
        }
    }
}

/// The name, placeholder or number that `text` starts with, and what follows it.
fn argument_at<'a>(text: &'a str, names: &[SmolStr]) -> Option<(String, &'a str)> {
    if let Some(marked) = text.strip_prefix(MARK_START) {
        let (number, rest) = marked.split_once(MARK_END)?;
        let name = names.get(number.parse::<usize>().ok()?)?;
        return Some(match rest.strip_prefix('+') {
            Some(rest) => (format!("{name}+"), rest),
            None => (name.to_string(), rest),
        });
    }
    let length = match text.strip_prefix('{') {
        Some(inside) => 2 + inside.bytes().take(4).position(|byte| byte == b'}')?,
        None => text.bytes().take_while(u8::is_ascii_digit).count(),
    };
    let (argument, rest) = text.split_at(length);
    (length > 0).then(|| (argument.into(), rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_names_are_taken_out_of_a_sentence() {
        let text = format!("Draw 1 card. Add {{m}} {}+ (75%). 3.", name_mark(0));
        let sentences = GeneratedSentence::all_in(&text, &["Dr. 9".into()]);
        let phrases: Vec<_> = sentences
            .iter()
            .filter_map(GeneratedSentence::phrase)
            .collect();
        assert_eq!(phrases, ["Draw {1} cards.", "Add {1} {2} ({3}%)."]);
        assert_eq!(sentences[0].in_english(), "Draw 1 card.");
        assert_eq!(sentences[1].in_english(), "Add {m} Dr. 9+ (75%).");
    }
}

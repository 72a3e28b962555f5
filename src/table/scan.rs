//! Cutting a line of notation into pieces, without losing the place of any.

use super::{NotationError, Value, json};

/// A stretch of a line, with no space at either end.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    line: &'a str,
    start: usize,
    pub text: &'a str,
}

impl<'a> Piece<'a> {
    pub fn whole(line: &'a str) -> Self {
        Self {
            line,
            start: 0,
            text: line,
        }
        .slice(0, line.len())
    }

    /// Cuts out a part, counting bytes from this piece's start.
    pub fn slice(self, from: usize, to: usize) -> Self {
        let text = &self.text[from..to];
        let lead = text.len() - text.trim_start().len();
        Self {
            line: self.line,
            start: self.start + from + lead,
            text: text.trim(),
        }
    }

    pub fn strip_prefix(self, prefix: char) -> Option<Self> {
        self.text
            .starts_with(prefix)
            .then(|| self.slice(prefix.len_utf8(), self.text.len()))
    }

    pub fn strip_suffix(self, suffix: char) -> Option<Self> {
        self.text
            .strip_suffix(suffix)
            .map(|rest| self.slice(0, rest.len()))
    }

    /// The characters that stand outside all quotes and brackets, opening brackets included, with
    /// their offsets.
    pub fn outermost(self) -> impl Iterator<Item = (usize, char)> {
        let mut depth = 0_usize;
        let mut quoted = false;
        let mut escaped = false;
        self.text.char_indices().filter(move |(_, c)| {
            let outside = depth == 0 && !quoted && *c != '"';
            match c {
                _ if escaped => escaped = false,
                '\\' if quoted => escaped = true,
                '"' => quoted = !quoted,
                '(' | '[' | '{' if !quoted => depth += 1,
                ')' | ']' | '}' if !quoted => depth = depth.saturating_sub(1),
                _ => {}
            }
            outside
        })
    }

    /// The pieces between separators, leaving out empty ones.
    pub fn split(self, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Piece<'a>> {
        let separators = self
            .outermost()
            .filter(move |(_, c)| is_separator(*c))
            .map(|(at, c)| (at, at + c.len_utf8()));
        let mut from = 0;
        let pieces = separators.chain([(self.text.len(), self.text.len())]);
        pieces
            .map(move |(to, next)| self.slice(std::mem::replace(&mut from, next), to))
            .filter(|piece| !piece.text.is_empty())
    }

    pub fn words(self) -> impl Iterator<Item = Piece<'a>> {
        self.split(char::is_whitespace)
    }

    pub fn split_once(self, separator: char) -> Option<(Self, Self)> {
        let (at, _) = self.outermost().find(|(_, c)| *c == separator)?;
        Some((
            self.slice(0, at),
            self.slice(at + separator.len_utf8(), self.text.len()),
        ))
    }

    /// What is inside, if the whole piece stands in one pair of these brackets.
    pub fn enclosed(self, open: char, close: char) -> Option<Self> {
        self.strip_prefix(open)?
            .strip_suffix(close)
            .filter(|_| self.outermost().count() == 1)
    }

    /// What comes before and after the first `word` that stands alone.
    pub fn split_at_word(self, word: &str) -> Option<(Self, Self)> {
        let found = self
            .words()
            .find(|each| each.text.eq_ignore_ascii_case(word))?;
        let at = found.start - self.start;
        Some((
            self.slice(0, at),
            self.slice(at + word.len(), self.text.len()),
        ))
    }

    /// Its bytes in the line.
    pub fn span(self) -> std::ops::Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn error(self, cause: impl Into<String>) -> NotationError {
        NotationError {
            at: self.line[..self.start].chars().count(),
            cause: cause.into(),
        }
    }

    pub fn number(self) -> Option<i64> {
        self.text.parse().ok()
    }

    /// The number in `x3`.
    pub fn repeat(self) -> Option<i64> {
        self.text.strip_prefix(['x', 'X', '×', '*'])?.parse().ok()
    }

    /// A name, which is in double quotes if it is anything but a plain word.
    pub fn name(self) -> Result<Value, NotationError> {
        if self.text.starts_with('"') {
            self.json()
        } else {
            Ok(self.text.into())
        }
    }

    pub fn json(self) -> Result<Value, NotationError> {
        json::parse(self.text).map_err(|error| self.error(error.cause))
    }
}

/// `name` as [`Piece::name`] reads it back, and as nothing else could be taken.
pub fn spell(name: &str) -> String {
    let piece = Piece::whole(name);
    let is_word = name
        .chars()
        .all(|c| c.is_alphanumeric() || "_-./".contains(c));
    let is_a_joint = ["if", "and", "or", "not", "is"]
        .iter()
        .any(|joint| joint.eq_ignore_ascii_case(name));
    let plain = is_word
        && !is_a_joint
        && !name.is_empty()
        && piece.number().is_none()
        && piece.repeat().is_none();
    if plain {
        name.into()
    } else {
        Value::from(name).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_count_only_outside_quotes_and_brackets() {
        let pieces: Vec<_> = Piece::whole(r#" é "a;\"b" ; [c;d] ;; e "#)
            .split(|c| c == ';')
            .collect();
        assert_eq!(
            pieces.iter().map(|piece| piece.text).collect::<Vec<_>>(),
            [r#"é "a;\"b""#, "[c;d]", "e"]
        );
        assert_eq!(pieces[1].error("").at, 13);
    }

    #[test]
    fn odd_names_are_quoted() {
        assert_eq!(
            ["slime", "big slime", "12", "x2", ""].map(spell),
            ["slime", "\"big slime\"", "\"12\"", "\"x2\"", "\"\""]
        );
    }
}

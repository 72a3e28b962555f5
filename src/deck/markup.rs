//! The markup of rules text: `**bold**`, `[Keyword]` and `:icon:`, and the tags that game engines
//! use for the same.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

/// Each with the word that it stands for, and the sign that is shown.
const ICONS: [Icon; 5] = [
    Icon {
        word: "energy",
        sign: "⚡",
    },
    Icon {
        word: "hp",
        sign: "♥",
    },
    Icon {
        word: "block",
        sign: "🛡",
    },
    Icon {
        word: "damage",
        sign: "⚔",
    },
    Icon {
        word: "gold",
        sign: "💰",
    },
];

/// The tags in angle brackets that are markup. Any other is a designer's own text.
const TAGS: [&str; 8] = ["b", "strong", "i", "em", "u", "color", "size", "span"];

static MARK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\*\*|:[a-z]{2,6}:|</?[a-z]+(?:[= ][^<>]{0,60})?>|\[/?[A-Za-z\x{c0}-\x{10ffff}][^\[\]]{0,60}\]")
        .expect("the pattern is valid")
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Icon {
    pub word: &'static str,
    pub sign: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain,
    Bold,
    /// A word with its square brackets, which is a keyword if the project has one of that name.
    Bracketed,
    Icon(Icon),
}

/// The stretches of `text` that are shown, by their bytes. The marks lie between them.
pub fn stretches(text: &str) -> Vec<(Range<usize>, Style)> {
    let mut found = Vec::new();
    let mut from = 0;
    let mut style = Style::Plain;
    let has_marks = text.contains(['*', ':', '<', '[']);
    for mark in has_marks
        .then(|| MARK.find_iter(text))
        .into_iter()
        .flatten()
    {
        let before = (from..mark.start(), style);
        let written = mark.as_str();
        if let Some(icon) = icon(written) {
            found.extend([before, (mark.range(), Style::Icon(icon))]);
        } else if let Some(next) = style_after(written, style, &text[mark.end()..]) {
            found.push(before);
            style = next;
        } else if written.starts_with('[') {
            found.extend([before, (mark.range(), Style::Bracketed)]);
        } else {
            continue;
        }
        from = mark.end();
    }
    found.push((from..text.len(), style));
    found.retain(|(bytes, _)| !bytes.is_empty());
    found
}

fn icon(mark: &str) -> Option<Icon> {
    let word = match mark {
        // Slay the Spire and its mods write energy as the letter of a colour.
        "[E]" | "[R]" | "[G]" | "[B]" | "[W]" => "energy",
        _ => mark.strip_prefix(':')?.strip_suffix(':')?,
    };
    ICONS.into_iter().find(|icon| icon.word == word)
}

/// `None` if `mark` opens nothing that is closed in `rest`, and closes nothing.
fn style_after(mark: &str, style: Style, rest: &str) -> Option<Style> {
    /// A closing mark is looked for only so far, which keeps any text quick to read.
    const REACH: usize = 2_000;
    let rest = &rest[..rest.floor_char_boundary(REACH)];
    if mark == "**" {
        return if style == Style::Bold {
            Some(Style::Plain)
        } else {
            rest.contains("**").then_some(Style::Bold)
        };
    }
    let inside = &mark[1..mark.len() - 1];
    let name = inside.trim_start_matches('/').split(['=', ' ']).next()?;
    let closing = match &mark[..1] {
        "[" => format!("[/{name}]"),
        "<" if TAGS.contains(&name) => format!("</{name}>"),
        _ => return None,
    };
    match name {
        _ if mark == closing => Some(Style::Plain),
        _ if !rest.contains(&closing) => None,
        "i" | "em" | "u" | "size" => Some(style),
        _ => Some(Style::Bold),
    }
}

/// The words that stand in square brackets.
pub fn bracketed(text: &str) -> impl Iterator<Item = &str> {
    let marked = stretches(text)
        .into_iter()
        .filter(|(_, style)| *style == Style::Bracketed);
    marked.map(|(bytes, _)| text[bytes].trim_matches(['[', ']']))
}

/// Whether a word in square brackets means the row with this id and this name.
pub fn calls(bracketed: &str, id: &str, name: &str) -> bool {
    let word = bracketed.trim().to_lowercase();
    word == name.to_lowercase() || word.replace([' ', '-'], "_") == id
}

/// The text for a place that has one style only.
pub fn plain(text: &str) -> String {
    let shown = |(bytes, style): (Range<usize>, Style)| match style {
        Style::Icon(icon) => icon.sign,
        Style::Plain | Style::Bold | Style::Bracketed => &text[bytes],
    };
    stretches(text).into_iter().map(shown).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_hidden_only_where_they_are_marks() {
        for (written, shown) in [
            ("Gain **5** :energy: [R].", "Gain 5 ⚡ ⚡."),
            (
                "<color=#f00>Hot</color> [b]and[/b] [gold]rich[/gold]",
                "Hot and rich",
            ),
            (
                "2 ** 3 <script> a:b:c <b> [note]",
                "2 ** 3 <script> a:b:c <b> [note]",
            ),
        ] {
            assert_eq!(plain(written), shown);
        }
        assert_eq!(
            stretches("a **b**"),
            [(0..2, Style::Plain), (4..5, Style::Bold)]
        );
    }
}

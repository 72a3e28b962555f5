//! Card text: its placeholders, and the numbers that fill them.

use smol_str::SmolStr;

use super::content::{CardDef, Family};
use super::fight::Landing;
use crate::game::Keyword;
use crate::game::preview::{CardFace, Emphasis, Span};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placeholder {
    /// The first damage effect's hit.
    Damage,
    /// How often that hit lands.
    Hits,
    Block,
    /// The size of the first effect that is neither damage nor block.
    Other,
    /// That of an effect by its place, from 1.
    Nth(u8),
}

impl Placeholder {
    const LETTERS: [(&str, Self); 4] =
        [("d", Self::Damage), ("x", Self::Hits), ("b", Self::Block), ("m", Self::Other)];

    fn named(name: &str) -> Option<Self> {
        let numbered = name.parse().ok().filter(|nth| *nth > 0 && !name.starts_with('+')).map(Self::Nth);
        Self::LETTERS
            .into_iter()
            .find(|(letter, _)| *letter == name)
            .map(|(_, placeholder)| placeholder)
            .or(numbered)
    }

    /// The place of the effect that it speaks of.
    pub fn behind(self, mut effects: impl Iterator<Item = Family>) -> Option<usize> {
        let family = match self {
            Self::Damage | Self::Hits => Family::Damage,
            Self::Block => Family::Block,
            Self::Other => Family::Other,
            Self::Nth(nth) => return Some(usize::from(nth) - 1).filter(|at| *at < effects.count()),
        };
        effects.position(|each| each == family)
    }
}

impl std::fmt::Display for Placeholder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Nth(nth) => write!(f, "{{{nth}}}"),
            _ => Self::LETTERS
                .iter()
                .filter(|(_, known)| known == self)
                .try_for_each(|(letter, _)| write!(f, "{{{letter}}}")),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template(pub Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Words(SmolStr),
    Number(Placeholder),
    /// Braces, as written, that hold no placeholder.
    Unknown(SmolStr),
}

impl Template {
    pub fn parse(text: &str) -> Self {
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some(open) = rest.find('{') {
            parts.extend((open > 0).then(|| Part::Words(rest[..open].into())));
            let inside = &rest[open + 1..];
            let length = match inside.find(['{', '}']) {
                Some(end) if inside[end..].starts_with('}') => end + 1,
                _ => inside.find(|c: char| !c.is_alphanumeric()).unwrap_or(inside.len()),
            };
            let name = inside[..length].strip_suffix('}');
            parts.push(match name.and_then(Placeholder::named) {
                Some(placeholder) => Part::Number(placeholder),
                None => Part::Unknown(rest[open..=open].chars().chain(inside[..length].chars()).collect()),
            });
            rest = &inside[length..];
        }
        parts.extend((!rest.is_empty()).then(|| Part::Words(rest.into())));
        Self(parts)
    }
}

impl CardDef {
    /// `landing` holds what each effect would land now.
    pub fn face(&self, landing: &[Landing], cost: String) -> CardFace {
        let span = |part: &Part| match part {
            Part::Words(text) | Part::Unknown(text) => {
                Span { text: text.to_string(), emphasis: Emphasis::Plain }
            }
            Part::Number(placeholder) => self.number(*placeholder, landing),
        };
        let keywords = [
            ("Unplayable", self.unplayable),
            ("Innate", self.innate),
            ("Retain", self.retain),
            ("Ethereal", self.ethereal),
            ("Exhaust", self.exhaust),
        ];
        let text: Vec<_> = self.text.0.iter().map(span).collect();
        // Many designers write these words into the text themselves.
        let said = |keyword: &str| {
            text.iter()
                .flat_map(|span| span.text.split(['.', ',', '\n']))
                .any(|sentence| sentence.trim().eq_ignore_ascii_case(keyword))
        };
        CardFace {
            name: self.label.name.to_string(),
            cost: (!self.unplayable).then_some(cost),
            rarity: self.rarity.to_string(),
            art: self.label.art(self.kind.name()),
            keywords: keywords
                .into_iter()
                .filter(|(word, applies)| *applies && !said(word))
                .map(|(word, _)| word)
                .collect(),
            text,
            upgraded: self.upgraded,
            ..CardFace::default()
        }
    }

    fn number(&self, placeholder: Placeholder, landing: &[Landing]) -> Span {
        let at = placeholder.behind(self.effects.iter().map(|effect| effect.does.family()));
        let (printed, now) = match (at.and_then(|at| self.effects.get(at).zip(landing.get(at))), placeholder)
        {
            (None, _) => (0, 0),
            (Some((_, now)), Placeholder::Hits) => (now.times, now.times),
            (Some((effect, now)), _) if effect.does.family() == Family::Other => {
                (now.amount.abs(), now.amount.abs())
            }
            (Some((effect, now)), _) => (effect.amount.fixed().unwrap_or(now.amount).max(0), now.amount),
        };
        let emphasis = match now.cmp(&printed) {
            std::cmp::Ordering::Less => Emphasis::Lowered,
            std::cmp::Ordering::Equal => Emphasis::Number,
            std::cmp::Ordering::Greater => Emphasis::Raised,
        };
        Span { text: now.to_string(), emphasis }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_at_its_braces() {
        let words = |text: &str| Part::Words(text.into());
        let unknown = |text: &str| Part::Unknown(text.into());
        assert_eq!(Template::parse("é{d}}").0, [words("é"), Part::Number(Placeholder::Damage), words("}")]);
        assert_eq!(
            Template::parse("{dmg} {d dmg {").0,
            [unknown("{dmg}"), words(" "), unknown("{d"), words(" dmg "), unknown("{")]
        );
    }
}

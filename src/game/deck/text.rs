//! Card text: its placeholders, and the numbers that fill them.

use smol_str::SmolStr;

use super::content::{CardDef, Does};
use crate::game::preview::{CardFace, Emphasis, Span};
use crate::game::{Keyword, keywords};

keywords! {
    Placeholder {
        /// The first damage effect's hit.
        Damage = "d",
        /// How often that hit lands.
        Hits = "x",
        Block = "b",
        /// The size of the first effect that is neither damage nor block.
        Other = "m",
    }
}

/// Which placeholder can speak of an effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Damage,
    Block,
    Other,
}

impl Placeholder {
    pub fn family(self) -> Family {
        match self {
            Self::Damage | Self::Hits => Family::Damage,
            Self::Block => Family::Block,
            Self::Other => Family::Other,
        }
    }
}

impl Does {
    pub fn family(self) -> Family {
        match self {
            Self::Hit | Self::RawDamage => Family::Damage,
            Self::Block | Self::RawBlock => Family::Block,
            _ => Family::Other,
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
            parts.push(match Placeholder::ALL.iter().find(|known| Some(known.name()) == name) {
                Some(placeholder) => Part::Number(*placeholder),
                None => Part::Unknown(rest[open..=open].chars().chain(inside[..length].chars()).collect()),
            });
            rest = &inside[length..];
        }
        parts.extend((!rest.is_empty()).then(|| Part::Words(rest.into())));
        Self(parts)
    }
}

impl CardDef {
    /// `landing` holds, for each effect, the number that would land now.
    pub fn face(&self, landing: &[i32]) -> CardFace {
        let span = |part: &Part| match part {
            Part::Words(text) | Part::Unknown(text) => {
                Span { text: text.to_string(), emphasis: Emphasis::Plain }
            }
            Part::Number(placeholder) => self.number(*placeholder, landing),
        };
        let keywords = [("Unplayable", self.unplayable), ("Exhaust", self.exhaust)];
        let text: Vec<_> = self.text.0.iter().map(span).collect();
        // Many designers write these words into the text themselves.
        let said = |keyword: &str| {
            text.iter().any(|span| span.text.to_lowercase().contains(&keyword.to_lowercase()))
        };
        CardFace {
            name: self.label.name.to_string(),
            cost: (!self.unplayable).then(|| self.cost.to_string()),
            rarity: self.rarity.to_string(),
            art: self.label.art(self.kind.name()),
            keywords: keywords
                .into_iter()
                .filter(|(word, applies)| *applies && !said(word))
                .map(|(word, _)| word)
                .collect(),
            text,
            upgraded: self.upgraded,
        }
    }

    fn number(&self, placeholder: Placeholder, landing: &[i32]) -> Span {
        let behind =
            self.effects.iter().zip(landing).find(|(effect, _)| effect.does.family() == placeholder.family());
        let (printed, now) = match (behind, placeholder) {
            (None, _) => (0, 0),
            (Some((effect, _)), Placeholder::Hits) => (effect.times.into(), effect.times.into()),
            (Some((effect, now)), Placeholder::Other) => (effect.amount.with(0).abs(), now.abs()),
            (Some((effect, now)), _) => (effect.amount.with(0).max(0), *now),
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

//! The placeholders of card text.

use smol_str::SmolStr;

use crate::engine::{Amount, Effect, Role};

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
    const LETTERS: [(&str, Self); 4] = [
        ("d", Self::Damage),
        ("x", Self::Hits),
        ("b", Self::Block),
        ("m", Self::Other),
    ];

    pub fn named(name: &str) -> Option<Self> {
        let numbered = name
            .parse()
            .ok()
            .filter(|nth| *nth > 0 && !name.starts_with('+'))
            .map(Self::Nth);
        Self::LETTERS
            .into_iter()
            .find(|(letter, _)| *letter == name)
            .map(|(_, placeholder)| placeholder)
            .or(numbered)
    }

    /// The letter that stands for the amount of the effect at this place, if one does.
    pub fn lettered(at: usize, effects: impl Iterator<Item = Role> + Clone) -> Option<Self> {
        [Self::Damage, Self::Block, Self::Other]
            .into_iter()
            .find(|letter| letter.place_among_roles(effects.clone()) == Some(at))
    }

    /// The field of an effect's record that holds its number.
    pub fn field(self) -> &'static str {
        if self == Self::Hits {
            "times"
        } else {
            "amount"
        }
    }

    /// Its number in a compiled effect.
    pub fn amount_in(self, effect: &Effect) -> Amount {
        if self == Self::Hits {
            effect.times
        } else {
            effect.amount
        }
    }

    /// The place of the effect that it speaks of.
    pub fn among(self, effects: &[Effect]) -> Option<usize> {
        self.place_among_roles(effects.iter().map(|effect| effect.op.def().role))
    }

    /// Finds the place of the effect that it speaks of, from the effects' roles alone.
    pub fn place_among_roles(self, mut effects: impl Iterator<Item = Role>) -> Option<usize> {
        let role = match self {
            Self::Damage | Self::Hits => Role::Damage,
            Self::Block => Role::Block,
            Self::Other => Role::Other,
            Self::Nth(nth) => return Some(usize::from(nth) - 1).filter(|at| *at < effects.count()),
        };
        effects.position(|each| each == role)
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

/// `{2/3}`: a number that follows no effect, with the upgrade's after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub base: u32,
    pub upgraded: u32,
}

impl Pair {
    pub fn named(name: &str) -> Option<Self> {
        let (base, upgraded) = name.split_once('/').filter(|_| !name.contains('+'))?;
        Some(Self {
            base: base.parse().ok()?,
            upgraded: upgraded.parse().ok()?,
        })
    }

    pub fn on_face(self, is_upgraded: bool) -> u32 {
        if is_upgraded {
            self.upgraded
        } else {
            self.base
        }
    }
}

impl std::fmt::Display for Pair {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{{{}/{}}}", self.base, self.upgraded)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template(pub Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Words(SmolStr),
    Number(Placeholder),
    Pair(Pair),
    /// Braces, as written, that hold no placeholder.
    Unknown(SmolStr),
}

impl Template {
    pub fn parse(text: &str) -> Self {
        let mut parts = Vec::new();
        let mut rest = text;
        while let Some(open) = rest.find('{') {
            parts.extend((open > 0).then(|| Part::Words(rest[..open].into())));
            let inside = &rest[open + 1..];
            let length = match inside.find(['{', '}']) {
                Some(end) if inside[end..].starts_with('}') => end + 1,
                _ => inside
                    .find(|c: char| !c.is_alphanumeric())
                    .unwrap_or(inside.len()),
            };
            let name = inside[..length].strip_suffix('}');
            parts.push(match name.and_then(Placeholder::named) {
                Some(placeholder) => Part::Number(placeholder),
                None if let Some(pair) = name.and_then(Pair::named) => Part::Pair(pair),
                None => Part::Unknown(
                    rest[open..=open]
                        .chars()
                        .chain(inside[..length].chars())
                        .collect(),
                ),
            });
            rest = &inside[length..];
        }
        parts.extend((!rest.is_empty()).then(|| Part::Words(rest.into())));
        Self(parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_at_its_braces() {
        let words = |text: &str| Part::Words(text.into());
        let unknown = |text: &str| Part::Unknown(text.into());
        assert_eq!(
            Template::parse("é{d}}").0,
            [words("é"), Part::Number(Placeholder::Damage), words("}")]
        );
        assert_eq!(
            Template::parse("{dmg} {d dmg {").0,
            [
                unknown("{dmg}"),
                words(" "),
                unknown("{d"),
                words(" dmg "),
                unknown("{")
            ]
        );
    }
}

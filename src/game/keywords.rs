//! Enums that tables spell as words, declared once for the schema, the compiler and the JSON.

use crate::table::Record;

pub trait Keyword: Copy + 'static {
    const ALL: &'static [Self];
    /// In the order of [`Self::ALL`].
    const NAMES: &'static [&'static str];

    fn name(self) -> &'static str;

    fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|known| known.name() == word)
    }

    /// The value of a field that was described with [`Self::NAMES`].
    fn read(record: Record, field: &str) -> Option<Self> {
        record.option(field).map(|at| Self::ALL[at])
    }
}

macro_rules! keywords {
    ($($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $variant:ident = $word:literal),+ $(,)? })+) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$note])* #[serde(rename = $word)] $variant),+
        }

        impl $crate::game::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($word),+];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    )+};
}
pub(crate) use keywords;

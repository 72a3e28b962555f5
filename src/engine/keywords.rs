//! Enums that tables spell as words, declared once for the schema, the compiler and the JSON.

pub trait Keyword: Copy + 'static {
    const ALL: &'static [Self];
    /// The names are in the order of [`Self::ALL`].
    const NAMES: &'static [&'static str];

    fn name(self) -> &'static str;

    fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|known| known.name() == word)
    }
}

macro_rules! keywords {
    ($($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $variant:ident = $word:literal),+ $(,)? })+) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$note])* #[serde(rename = $word)] $variant),+
        }

        impl $crate::engine::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($word),+];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    )+};
}
pub(crate) use keywords;

/// Declares a keyword whose every word comes with a description, which its `def` method gives.
macro_rules! described_keyword {
    ($(#[$about:meta])* $name:ident: $def:ty { $($variant:ident = $word:literal => $described:expr,)+ }) => {
        $crate::engine::keywords! { $(#[$about])* $name { $($variant = $word),+ } }

        impl $name {
            pub fn def(self) -> &'static $def {
                const DEFS: &[$def] = &[$($described),+];
                &DEFS[self as usize]
            }
        }
    };
}
pub(crate) use described_keyword;

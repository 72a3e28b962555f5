//! Names and numbers as they stand in a sentence.

pub use crate::engine::words::{capitalised, counted, grouped, quoted, singular, with_article};

/// `plus_cost` as `Upgraded cost`, and `hp_min` as `HP min`.
pub fn label(name: &str) -> String {
    let spelt = |word: &str| {
        if matches!(word, "hp" | "ac" | "thac0") {
            word.to_uppercase()
        } else if word == "plus" && name != word {
            "upgraded".into()
        } else {
            word.into()
        }
    };
    let words: Vec<_> = name.split('_').map(spelt).collect();
    capitalised(&words.join(" "))
}

/// `just now`, `5 minutes ago`, `2 days ago`.
pub fn ago(millis: u64) -> String {
    let units = [(86_400_000, "day"), (3_600_000, "hour"), (60_000, "minute")];
    let unit = units.into_iter().find(|(length, _)| millis >= *length);
    unit.map_or("just now".into(), |(length, name)| {
        format!("{} ago", counted((millis / length) as usize, name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_read_naturally() {
        assert_eq!(
            [label("hp_min"), label("plus_cost")],
            ["HP min", "Upgraded cost"]
        );
        assert_eq!(
            [59_000, 60_000, 200_000_000].map(ago),
            ["just now", "1 minute ago", "2 days ago"]
        );
    }
}

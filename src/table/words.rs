//! Names and numbers as they stand in a sentence.

/// User's text in backticks, cut short so that a message stays one readable line.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 48;
    let shown: String = text.chars().take(SHOWN).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let cut = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("`{shown}{cut}`")
}

/// `plus_cost` as `Plus cost`, and `hp_min` as `HP min`.
pub fn label(name: &str) -> String {
    let spelt =
        |word: &str| if matches!(word, "hp" | "ac" | "thac0") { word.to_uppercase() } else { word.into() };
    let words: Vec<_> = name.split('_').map(spelt).collect();
    capitalised(&words.join(" "))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// `1000000` as `1,000,000`.
pub fn grouped(number: i64) -> String {
    match number.abs() {
        0..1000 => number.to_string(),
        size => format!("{},{:03}", grouped(number / 1000), size % 1000),
    }
}

/// `1 error`, `2 errors`, `3 enemies`.
pub fn counted(count: usize, noun: &str) -> String {
    let number = grouped(count as i64);
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        _ if noun.ends_with('s') => format!("{number} {noun}es"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{number} {stem}ies"),
        _ => format!("{number} {noun}s"),
    }
}

/// For a page, where users' text is to stay text.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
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
        assert_eq!([grouped(-1_000_000), grouped(999), grouped(10_050)], ["-1,000,000", "999", "10,050"]);
        assert_eq!(
            [counted(1, "enemy"), counted(2, "enemy"), counted(0, "key")],
            ["1 enemy", "2 enemies", "0 keys"]
        );
        assert_eq!([label("hp_min"), label("plus_cost")], ["HP min", "Plus cost"]);
        assert_eq!(quoted("a\nb"), "`a b`");
        assert_eq!([59_000, 60_000, 200_000_000].map(ago), ["just now", "1 minute ago", "2 days ago"]);
    }
}

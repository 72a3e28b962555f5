//! Names and numbers as they stand in a sentence.

/// User's text in backticks, cut short so that a message stays one readable line.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 48;
    let shown: String = text
        .chars()
        .take(SHOWN)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    let cut = if text.chars().nth(SHOWN).is_some() {
        "…"
    } else {
        ""
    };
    format!("`{shown}{cut}`")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .map(|first| first.to_uppercase().chain(letters).collect())
        .unwrap_or_default()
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

/// `a rat`, `an imp`.
pub fn with_article(noun: &str) -> String {
    let starts_with_a_vowel = noun.starts_with(|first| "aeiouAEIOU".contains(first));
    format!("{} {noun}", if starts_with_a_vowel { "an" } else { "a" })
}

/// `enemy` for `enemies`.
pub fn singular(plural: &str) -> String {
    match plural.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None if plural.ends_with("uses") => plural.trim_end_matches("es").into(),
        None => plural.strip_suffix('s').unwrap_or(plural).into(),
    }
}

/// What follows "for each" in the place of `the number of …`. `None` if `amount` is no such count.
pub fn for_each(amount: &str) -> Option<String> {
    let things = amount.strip_prefix("the number of ")?;
    if ["those ", "your ", "its ", "the ", "an "]
        .iter()
        .any(|start| things.starts_with(start))
    {
        return Some(format!("of {things}"));
    }
    let plural = things
        .split(' ')
        .find(|word| *word == "cards")
        .or(things.split(' ').next())?;
    Some(things.replacen(plural, &singular(plural), 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_read_naturally() {
        assert_eq!(
            [-1_000_000, 999, 10_050].map(grouped),
            ["-1,000,000", "999", "10,050"]
        );
        assert_eq!(counted(1, "enemy"), "1 enemy");
        assert_eq!(counted(2, "enemy"), "2 enemies");
        assert_eq!(counted(0, "key"), "0 keys");
        assert_eq!(quoted("a\nb"), "`a b`");
        assert_eq!(["rat", "Imp"].map(with_article), ["a rat", "an Imp"]);
    }
}

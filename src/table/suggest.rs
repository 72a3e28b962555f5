//! "Did you mean …?"

/// Longer words are not typos of anything, and comparing them is slow.
const LONGEST: usize = 64;

/// The candidate that `word` is most likely a slip for: at most one wrong letter in three.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |text: &str| text.trim().to_lowercase().replace([' ', '-'], "_");
    if word.len() > LONGEST {
        return None;
    }
    let word = plain(word);
    let allowed = (word.chars().count() / 3).clamp(1, 3);
    let close = candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= 4 * allowed);
    let own = letters(&word);
    let scored = close.filter_map(|candidate| {
        let plain = plain(candidate);
        // A slip brings one letter at most and takes one away, which is quicker to count than the
        // slips.
        let other = letters(&plain);
        let fits = |odd: u128| odd.count_ones() as usize <= allowed;
        (fits(own & !other) && fits(other & !own))
            .then(|| (strsim::osa_distance(&word, &plain), candidate))
    });
    // Changing every letter of a short word is no slip.
    let plausible =
        scored.filter(|(distance, _)| *distance <= allowed && *distance < word.chars().count());
    plausible
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// A bit for each letter. Those beyond ASCII share theirs, so two words can only seem more alike
/// than they are.
fn letters(word: &str) -> u128 {
    word.chars()
        .fold(0, |set, letter| set | 1 << (letter as u32 % u128::BITS))
}

/// The end of a message: a suggestion, or nothing.
pub fn did_you_mean(suggestion: Option<&str>) -> String {
    suggestion
        .map(|word| format!("; did you mean `{word}`?"))
        .unwrap_or_default()
}

/// Finds near misses among any number of words in logarithmic time.
///
/// A slip leaves either the start or the end of a word intact, so the word meant sorts close to it,
/// read forwards or backwards.
pub struct Speller {
    forwards: Vec<String>,
    /// Each word reversed, with its place in `forwards`.
    backwards: Vec<(String, usize)>,
}

impl Speller {
    pub fn new<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut forwards: Vec<String> = words.into_iter().map(String::from).collect();
        forwards.sort_unstable();
        let mut backwards: Vec<_> = forwards
            .iter()
            .map(|word| reversed(word))
            .zip(0..)
            .collect();
        backwards.sort_unstable();
        Self {
            forwards,
            backwards,
        }
    }

    pub fn nearest(&self, word: &str) -> Option<&str> {
        const COMPARED_WHOLE: usize = 300;
        const NEIGHBOURS: usize = 4;
        let count = self.forwards.len();
        if count <= COMPARED_WHOLE {
            return nearest(word, self.forwards.iter().map(String::as_str));
        }
        let around = |at: usize| at.saturating_sub(NEIGHBOURS)..(at + NEIGHBOURS).min(count);
        let ending = reversed(word);
        let by_start = around(self.forwards.partition_point(|known| known.as_str() < word));
        let by_end = around(self.backwards.partition_point(|(known, _)| *known < ending));
        let places = by_start.chain(by_end.map(|at| self.backwards[at].1));
        nearest(word, places.map(|at| self.forwards[at].as_str()))
    }
}

fn reversed(word: &str) -> String {
    word.chars().rev().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_miss_gets_a_suggestion() {
        let known = ["slime", "rat", "cave_bat", "d"];
        for (typed, meant) in [
            ("slme", "slime"),
            ("rta", "rat"),
            ("Cave Bat", "cave_bat"),
            ("D", "d"),
        ] {
            assert_eq!(nearest(typed, known), Some(meant));
        }
        for typed in ["dragon", "q", ""] {
            assert_eq!(nearest(typed, known), None);
        }
    }

    #[test]
    fn as_many_new_letters_as_slips_are_allowed() {
        assert_eq!(nearest("abcdefxyz", ["abcdefghi"]), Some("abcdefghi"));
        assert_eq!(nearest("abcdewxyz", ["abcdefghi"]), None);
        assert_eq!(nearest("агонь", ["вода", "огонь"]), Some("огонь"));
    }

    #[test]
    fn a_large_table_finds_slips_at_either_end() {
        let ids: Vec<String> = (0..5000).map(|n| format!("card_{n}_of_fire")).collect();
        let speller = Speller::new(ids.iter().map(String::as_str));
        assert_eq!(
            speller.nearest("crad_1234_of_fire"),
            Some("card_1234_of_fire")
        );
        assert_eq!(
            speller.nearest("card_1234_of_fier"),
            Some("card_1234_of_fire")
        );
    }
}

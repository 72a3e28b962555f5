//! Names for files that are called after whatever users have typed.

use rustc_hash::FxHashSet;

/// Windows has devices by these names, whatever the ending.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];
const LONGEST_STEM: usize = 100;

/// The nearest to `text` that is a file's name, without its ending, on every system.
pub fn safe_stem(text: &str) -> String {
    let cut = &text[..text.floor_char_boundary(LONGEST_STEM)];
    let stem = cut.replace(
        |letter: char| letter.is_control() || r#"<>:"/\|?*"#.contains(letter),
        "_",
    );
    let stem = stem.trim_matches(['.', ' ']);
    let (first, rest) = stem.split_at(stem.find('.').unwrap_or(stem.len()));
    let word = first.trim_end().to_lowercase();
    let is_numbered = |device: &str| {
        word.strip_prefix(device).is_some_and(|number| {
            number.chars().count() == 1 && number.starts_with(char::is_numeric)
        })
    };
    if stem.is_empty()
        || DEVICES.contains(&word.as_str())
        || NUMBERED_DEVICES.into_iter().any(is_numbered)
    {
        return format!("{first}_{rest}");
    }
    stem.into()
}

/// Hands out paths that differ even where letter case does not count.
#[derive(Default)]
pub struct FileNames(FxHashSet<String>);

impl FileNames {
    pub fn take(&mut self, folder: &str, wanted: &str, ending: &str) -> String {
        let stem = safe_stem(wanted);
        let mut path = format!("{folder}/{stem}.{ending}");
        let mut number = 1;
        while !self.0.insert(path.to_lowercase()) {
            number += 1;
            path = format!("{folder}/{stem} ({number}).{ending}");
        }
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_id_gets_a_file_of_its_own_inside_the_folder() {
        let mut names = FileNames::default();
        let ids = [
            "strike+", "CON", "aux.x", "com1", "combo", "../a:b", "..", "Rat", "rat",
        ];
        assert_eq!(
            ids.map(|id| names.take("cards", id, "png")[6..].to_owned()),
            [
                "strike+.png",
                "CON_.png",
                "aux_.x.png",
                "com1_.png",
                "combo.png",
                "_a_b.png",
                "_.png",
                "Rat.png",
                "rat (2).png"
            ]
        );
    }
}

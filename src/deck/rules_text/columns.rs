//! A designer's own columns of numbers, such as Damage, Hits and Block.

use smol_str::SmolStr;

use super::lexicon::Lexicon;
use super::tokens::{Face, tokens, words_of};
use crate::table::{Record, Value, cell};

pub const DAMAGE: &[&str] = &["damage", "dmg", "attack damage"];
pub const HITS: &[&str] = &["hits", "hit count", "times", "damage times", "repeats"];
pub const BLOCK: &[&str] = &["block", "blk", "defend"];

/// The headers that stand for an effect, each with its line.
const EFFECTS: [(&[&str], &str); 7] = [
    (DAMAGE, "damage N"),
    (&["aoe", "aoe damage", "damage all"], "damage N @all"),
    (BLOCK, "block N"),
    (&["draw", "draw cards", "cards drawn"], "draw N"),
    (&["heal", "healing"], "heal N"),
    (&["energy gain", "gain energy", "mana gain"], "energy N"),
    (&["self damage", "hp loss", "lose hp"], "lose_hp N"),
];

/// Those of one face of a row, in their order: the words of each header, and its cell.
pub struct NumberColumns(Vec<(String, String)>);

/// `UpgradedDamageValue` as `damage`, and whether it is the upgrade's.
fn header_words(header: &str) -> (String, bool) {
    let mut spaced = String::new();
    for letter in header.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let mut words = words_of(&spaced);
    let is_of_the_upgrade =
        |word: &SmolStr| ["+", "plus", "upgrade", "upgraded"].contains(&word.as_str());
    let is_upgraded = words.iter().any(is_of_the_upgrade);
    words.retain(|word| {
        !is_of_the_upgrade(word)
            && !["(", ")", "base", "value", "amount", "apply", "stacks"].contains(&word.as_str())
    });
    (words.join(" "), is_upgraded)
}

/// `honey`, of the header words `honey cost` or `cost honey`.
fn paid_in(header: &str) -> Option<&str> {
    header
        .strip_suffix(" cost")
        .or(header.strip_prefix("cost "))
}

/// The filled cells of a row under the designer's own headers.
fn own_cells<'a>(row: Record<'a>) -> impl Iterator<Item = &'a (SmolStr, Value)> {
    /// A sheet may have thousands of columns, and those of a card's numbers come early.
    const LOOKED_AT: usize = 64;
    let pairs = row.value.pairs().iter();
    pairs
        .filter(move |(key, value)| !value.is_absent() && row.shape.field(key).is_none())
        .take(LOOKED_AT)
}

/// What a row's columns of costs name, in lower case, whether or not the project has it.
pub fn currencies(row: Record) -> impl Iterator<Item = String> {
    own_cells(row).filter_map(|(key, _)| paid_in(&header_words(key).0).map(String::from))
}

impl NumberColumns {
    pub fn of(row: Record, upgraded: bool) -> Self {
        let mut cells: Vec<_> = own_cells(row)
            .map(|(key, value)| (header_words(key), cell::print_plain(value)))
            .collect();
        cells.sort_by_key(|((_, is_upgraded), _)| *is_upgraded);
        let mut columns: Vec<(String, String)> = Vec::new();
        for ((header, is_upgraded), text) in cells {
            let text = match &tokens(
                &text,
                Face {
                    upgraded,
                    ..Face::PLAIN
                },
            )[..]
            {
                [only] if only.number.is_some() => only.word.to_string(),
                _ => text.trim().into(),
            };
            match columns.iter_mut().find(|(known, _)| *known == header) {
                _ if is_upgraded && !upgraded => {}
                Some((_, base)) if is_upgraded => *base = text,
                Some(_) => {}
                None => columns.push((header, text)),
            }
        }
        Self(columns)
    }

    pub fn cell(&self, headers: &[&str]) -> Option<&str> {
        self.0
            .iter()
            .find(|(header, _)| headers.contains(&header.as_str()))
            .map(|(_, text)| text.as_str())
    }

    /// `None` for a cell that is 0, or no whole number.
    pub fn number(&self, headers: &[&str]) -> Option<i32> {
        self.cell(headers)?
            .parse()
            .ok()
            .filter(|number| *number != 0)
    }

    /// The number for a placeholder such as `{damage}`, or `{d}` on a card that has no effects yet.
    pub fn named(&self, placeholder: &str) -> Option<SmolStr> {
        let (header, _) = header_words(placeholder.trim_start_matches('!'));
        let headers = match header.as_str() {
            "d" => DAMAGE,
            "b" => BLOCK,
            "x" => HITS,
            "m" => &["magic", "magic number"],
            other => &[other],
        };
        self.cell(headers)
            .filter(|text| text.parse::<u32>().is_ok())
            .map(SmolStr::new)
    }

    /// The cost that each column such as `Honey cost` gives, where the project has that resource.
    pub fn costs(&self, lexicon: &Lexicon) -> Vec<String> {
        let cost = |(header, _): &(String, String)| {
            let resource = lexicon.row_called("resources", paid_in(header)?)?;
            let amount = self.number(&[header]).filter(|amount| *amount > 0)?;
            Some(format!("{resource} {amount}"))
        };
        self.0.iter().filter_map(cost).collect()
    }

    pub fn effects(&self, lexicon: &Lexicon) -> Vec<String> {
        let hits = self
            .number(HITS)
            .filter(|hits| *hits > 1)
            .map(|hits| format!(" x{hits}"))
            .unwrap_or_default();
        let effect = |(header, _): &(String, String)| {
            let number = self.number(&[header])?;
            if let Some(status) = lexicon.row_called("statuses", header) {
                return Some(format!("apply {status} {number}"));
            }
            let (_, line) = EFFECTS
                .iter()
                .find(|(headers, _)| headers.contains(&header.as_str()))?;
            Some(
                line.replace('N', &number.to_string())
                    + if line.starts_with("damage") {
                        &hits
                    } else {
                        ""
                    },
            )
        };
        self.0.iter().filter_map(effect).collect()
    }
}

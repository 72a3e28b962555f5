//! Cells as designers fill them in, made into cells as the grid takes them.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::delimited::with_plain_line_ends;
use super::guard::guarded;
use super::numbers::{UNCALCULATED, plain_number};
use crate::table::cell::RowCells;
use crate::table::{Column, Kind, TableSchema, Value, rows};

/// `Twin Fang` as `twin_fang`. Latin letters lose their accents, and other scripts stay as they
/// are.
pub fn id_from_name(name: &str) -> String {
    let mut id = String::new();
    for letter in name
        .to_lowercase()
        .chars()
        .filter(|c| !matches!(c, '\'' | '’' | '\u{300}'..='\u{36f}'))
    {
        match deunicode::deunicode_char(letter).filter(|_| letter < '\u{250}') {
            _ if !letter.is_alphanumeric() => {
                id.extend((!id.is_empty() && !id.ends_with('_')).then_some('_'))
            }
            Some(plain) => id.extend(plain.chars().filter(char::is_ascii_alphanumeric)),
            None => id.push(letter),
        }
    }
    id.trim_end_matches('_').to_lowercase()
}

/// Writes some cells of one row. A cell that says what the row says already is left exactly as it
/// is.
///
/// `separator` is that of the text which the cells came from. A semicolon is used where the comma
/// is the decimal mark.
pub fn write_cells(
    schema: &TableSchema,
    row: &mut Value,
    cells: &[(&Column, &str)],
    separator: Option<u8>,
) {
    let before = row.clone();
    let mut implied = Vec::new();
    let mut own_cells = Vec::new();
    for &(column, text) in cells {
        let Some(field) = schema.record(row).shape.field(&column.name) else {
            own_cells.push((column, text));
            continue;
        };
        let shorthand = field.shorthand;
        let is_a_number = matches!(field.kind, Kind::Int(_));
        if says_the_same(&column.text_in(schema, row), text) {
            continue;
        }
        let text = trimmed(text);
        if let Some(meaning) = shorthand.and_then(|expand| expand(text)) {
            implied.extend(
                meaning
                    .into_iter()
                    .map(|(name, text)| (Column::named(name), text, column)),
            );
        } else if is_a_number {
            column.write(schema, row, &plain_number(text, separator == Some(b';')));
        } else {
            column.write(schema, row, text);
        }
    }
    // A field's own cell outranks what a shorthand says of it, unless it is blank.
    for (column, text, source) in implied {
        if column == *source
            || !cells
                .iter()
                .any(|(own, text)| **own == column && !text.trim().is_empty())
        {
            column.write(schema, row, &text);
        }
    }
    rows::follow_items(schema.record(&before), row);
    write_own_cells(schema, row, &own_cells);
}

/// All in one pass over the row, since there may be thousands of them.
fn write_own_cells(schema: &TableSchema, row: &mut Value, cells: &[(&Column, &str)]) {
    if cells.is_empty() {
        return;
    }
    let old = RowCells::of(schema.record(row));
    // `None` removes the key.
    let mut changes: FxHashMap<SmolStr, Option<Value>> = FxHashMap::default();
    for (column, text) in cells {
        if says_the_same(&old.text(&column.name), text) {
            continue;
        }
        let mut alone = Value::object(
            old.value(&column.name)
                .map(|value| (column.name.clone(), value.clone())),
        );
        column.write(schema, &mut alone, trimmed(text));
        if alone.get(&column.name) != old.value(&column.name) {
            changes.insert(column.name.clone(), alone.get(&column.name).cloned());
        }
    }
    if changes.is_empty() {
        return;
    }
    let mut pairs = Vec::with_capacity(row.pairs().len());
    for (key, value) in row.pairs() {
        let value = changes
            .get_mut(key)
            .map_or_else(|| Some(value.clone()), Option::take);
        pairs.extend(value.map(|value| (key.clone(), value)));
    }
    for (column, _) in cells {
        pairs.extend(
            changes
                .remove(&column.name)
                .flatten()
                .map(|value| (column.name.clone(), value)),
        );
    }
    pairs.shrink_to_fit();
    *row = Value::Object(pairs);
}

/// A CSV export that was saved again as a workbook still has the apostrophes that guarded its text.
pub(super) fn says_the_same(old: &str, text: &str) -> bool {
    let old = with_plain_line_ends(old);
    old == text || text.strip_prefix('\'') == Some(&*old) && guarded(&old) == text
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}

/// By its shape, as in `#REF!` and `#NAME?`, since spreadsheets translate these words and add to
/// them.
pub fn is_failed_formula(text: &str) -> bool {
    let word = text
        .strip_prefix('#')
        .and_then(|rest| rest.strip_suffix(['!', '?']))
        .unwrap_or_default();
    text == "#N/A"
        || text.starts_with(UNCALCULATED)
        || word.starts_with(char::is_uppercase)
            && word.chars().all(|c| c.is_uppercase() || "/0".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_an_id() {
        let names = [
            "Twin Fang",
            " Thief’s  Épée! ",
            "Straße-2",
            "Огненный шар",
            "???",
        ];
        assert_eq!(
            names.map(id_from_name),
            ["twin_fang", "thiefs_epee", "strasse_2", "огненный_шар", ""]
        );
    }
}

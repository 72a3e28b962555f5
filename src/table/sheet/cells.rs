//! Cells as designers fill them in, made into cells as the grid takes them.

use std::borrow::Cow;

use super::delimited::with_plain_line_ends;
use crate::table::{Column, Kind, TableSchema, Value, rows};

/// `Twin Fang` as `twin_fang`. Latin letters lose their accents, and other scripts stay as they are.
pub fn id_from_name(name: &str) -> String {
    let mut id = String::new();
    for letter in name.to_lowercase().chars().filter(|c| !matches!(c, '\'' | '’' | '\u{300}'..='\u{36f}')) {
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

/// Writes some cells of one row. A cell that says what the row says already is left exactly as it is.
///
/// `separator` is that of the text which the cells came from. A semicolon is used where the comma is the
/// decimal mark.
pub fn write_cells(schema: &TableSchema, row: &mut Value, cells: &[(&Column, &str)], separator: Option<u8>) {
    let (mut implied, before) = (Vec::new(), row.clone());
    for (column, text) in cells {
        if with_plain_line_ends(&column.text_in(schema, row)) == *text {
            continue;
        }
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
        match schema.shape_of(&schema.record(row).id("id")).field(&column.name) {
            Some(field) if let Some(meaning) = field.shorthand.and_then(|expand| expand(text)) => {
                implied.extend(meaning.into_iter().map(|(name, text)| (Column::named(name), text, *column)));
            }
            Some(field) if matches!(field.kind, Kind::Int(_)) => {
                column.write(schema, row, &plain_number(text, separator == Some(b';')))
            }
            _ => column.write(schema, row, text),
        }
    }
    // A field's own cell outranks what a shorthand says of it, unless it is blank.
    for (column, text, source) in implied {
        if column == *source || !cells.iter().any(|(own, text)| **own == column && !text.trim().is_empty()) {
            column.write(schema, row, &text);
        }
    }
    rows::follow_items(schema.record(&before), row);
}

/// `1,000`, `1 000` and `−6,0` as a spreadsheet's number format leaves them.
fn plain_number(text: &str, decimal_comma: bool) -> Cow<'_, str> {
    let (group_mark, decimal_mark) = if decimal_comma { ('.', ',') } else { (',', '.') };
    let (sign, size) = text.strip_prefix(['-', '−', '–']).map_or(("", text), |size| ("-", size));
    let whole = match size.rsplit_once(['.', ',']) {
        Some((whole, zeros))
            if zeros.bytes().all(|digit| digit == b'0')
                && (zeros.len() < 3 || size[whole.len()..].starts_with(decimal_mark)) =>
        {
            whole
        }
        _ => size,
    };
    let groups: Vec<_> = whole.split([group_mark, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let is_digits = |group: &&str| !group.is_empty() && group.bytes().all(|digit| digit.is_ascii_digit());
    let is_number = groups.iter().all(is_digits) && groups[1..].iter().all(|group| group.len() == 3);
    if is_number { format!("{sign}{}", groups.concat()).into() } else { text.into() }
}

/// By its shape, as in `#REF!` and `#NAME?`, since spreadsheets translate these words and add to them.
pub fn is_failed_formula(text: &str) -> bool {
    let word = text.strip_prefix('#').and_then(|rest| rest.strip_suffix(['!', '?'])).unwrap_or_default();
    text == "#N/A"
        || word.starts_with(char::is_uppercase) && word.chars().all(|c| c.is_uppercase() || "/0".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_an_id() {
        let names = ["Twin Fang", " Thief’s  Épée! ", "Straße-2", "Огненный шар", "???"];
        assert_eq!(names.map(id_from_name), ["twin_fang", "thiefs_epee", "strasse_2", "огненный_шар", ""]);
    }

    #[test]
    fn a_formatted_number_is_read_by_its_files_convention() {
        assert_eq!(
            ["1,200", "1 200", "−6,0", "1,200.00", "2.000"].map(|text| plain_number(text, false)),
            ["1200", "1200", "-6", "1200", "2"]
        );
        assert_eq!(
            ["1.000", "1.200,00", "2,000"].map(|text| plain_number(text, true)),
            ["1000", "1200", "2"]
        );
        for kept in ["1,5", "1.200", "1,2,3", "X", "-", ""] {
            assert_eq!(plain_number(kept, false), kept);
        }
    }
}

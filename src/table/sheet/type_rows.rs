//! The rows under a sheet's headers that only say what each column holds.

use super::{Line, Sheet};

/// What people write in a row that gives each column's type.
const TYPE_NAMES: &[&str] = &[
    "array", "asset", "bool", "boolean", "double", "enum", "flag", "float", "id", "int", "integer",
    "json", "key", "list", "long", "number", "object", "ref", "str", "string", "text", "uint",
];

/// So many of the rows below tell which columns hold numbers.
const ROWS_LOOKED_AT: usize = 20;

pub fn is_a_row_of_types(sheet: &Sheet, index: usize) -> bool {
    let line = &sheet.rows[index];
    line.filled().all(|(_, cell)| is_a_type_name(cell))
        || labels_numbers(line, &sheet.rows[index + 1..])
}

/// In a language that is not known, such a row shows by its words over columns of numbers. A card
/// can have a word for its cost too, so one word in Latin letters is not enough.
fn labels_numbers(line: &Line, below: &[Line]) -> bool {
    let is_a_number = |cell: &str| cell.parse::<f64>().is_ok();
    let holds_numbers = |column: usize| {
        let cells = below
            .iter()
            .take(ROWS_LOOKED_AT)
            .map(|line| line.cell(column).trim())
            .filter(|cell| !cell.is_empty());
        let (numbers, others): (Vec<_>, Vec<_>) = cells.partition(|cell| is_a_number(cell));
        numbers.len() > others.len()
    };
    let is_a_label = |cell: &str| cell.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let cells: Vec<_> = line.filled().take(100).collect();
    let over_numbers: Vec<_> = cells
        .iter()
        .filter(|(column, _)| holds_numbers(*column))
        .map(|(_, cell)| *cell)
        .collect();
    let is_repeated = |cell: &str| {
        cells.iter().filter(|(_, other)| *other == cell).count() > 1 + usize::from(cells.len() > 3)
    };
    let is_sure = match over_numbers[..] {
        [] => false,
        [only] => {
            only.chars().any(|c| c > '\u{24f}') || cells.iter().any(|(_, cell)| is_repeated(cell))
        }
        _ => true,
    };
    is_sure
        && over_numbers.into_iter().all(is_a_label)
        && cells.iter().all(|(_, cell)| !is_a_number(cell))
}

fn is_a_type_name(cell: &str) -> bool {
    let word = cell
        .split(['[', '<', '(', ':', '?'])
        .next()
        .unwrap_or_default();
    TYPE_NAMES.contains(
        &word
            .trim()
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .to_lowercase()
            .as_str(),
    )
}

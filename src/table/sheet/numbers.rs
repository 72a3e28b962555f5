//! Whole numbers as spreadsheets format them, and text that only looks like one.

use std::borrow::Cow;

use crate::table::words::quoted;

/// Stands before a workbook's formula that was saved without its value.
pub(super) const UNCALCULATED: &str = "#UNCALCULATED!";

/// `1,000`, `1 000` and `−6,0` as bare digits. What is not surely one whole number stays as it is.
pub(super) fn plain_number(text: &str, has_decimal_comma: bool) -> Cow<'_, str> {
    let narrow: String = text.chars().map(ordinary_digit).collect();
    let size = narrow
        .strip_prefix(['-', '−', '–', '－'])
        .unwrap_or(&narrow);
    let sign = if size.len() < narrow.len() { "-" } else { "" };
    let digits = match doubtful_mark(size) {
        Some(mark) if (mark == '.') == has_decimal_comma => Some(size.replace(mark, "")),
        Some(_) => None,
        None => whole_number(size, ',', '.').or_else(|| whole_number(size, '.', ',')),
    };
    digits.map_or(text.into(), |digits| format!("{sign}{digits}").into())
}

/// Why this text cannot be trusted in a number's field, though it could be worked out to some
/// number.
pub fn doubt_about(text: &str) -> Option<String> {
    let text = text.trim();
    let size = text.strip_prefix(['-', '−', '–', '+']).unwrap_or(text);
    let cause = if text.starts_with(UNCALCULATED) {
        "is a formula that was saved without its value; open the workbook in a spreadsheet and save it again"
    } else if doubtful_mark(size).is_some() {
        "could be thousands or have decimals; write the whole number with no mark in it"
    } else if is_several_numbers(size) {
        "could be a pair, a range, a date or a time; write the one number that is meant"
    } else if text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .is_some_and(is_digits)
    {
        "could be a negative number, as accountants write it; write the number without brackets"
    } else {
        return None;
    };
    Some(format!("{} {cause}", quoted(text)))
}

/// The mark in `2.000` or `1,250`, which sets off thousands in one country and decimals in the
/// next.
fn doubtful_mark(size: &str) -> Option<char> {
    let (before, after) = size.split_once(['.', ','])?;
    let is_doubtful = is_first_group(before) && after.len() == 3 && is_digits(after);
    size[before.len()..].chars().next().filter(|_| is_doubtful)
}

fn whole_number(size: &str, group_mark: char, decimal_mark: char) -> Option<String> {
    let (whole, decimals) = size.split_once(decimal_mark).unwrap_or((size, ""));
    let groups: Vec<_> = whole
        .split([group_mark, ' ', '\u{a0}', '\u{202f}', '\'', '’'])
        .collect();
    let is_whole = match groups.as_slice() {
        [only] => is_digits(only),
        [first, rest @ ..] => {
            is_first_group(first)
                && rest
                    .iter()
                    .all(|group| group.len() == 3 && is_digits(group))
        }
        [] => false,
    };
    (is_whole && decimals.bytes().all(|digit| digit == b'0')).then(|| groups.concat())
}

/// `3/2`, `1-2`, `2026-02-01` and `1:30`.
fn is_several_numbers(size: &str) -> bool {
    const MARKS: [char; 4] = ['/', '-', '–', ':'];
    size.contains(MARKS)
        && size
            .split(MARKS)
            .all(|part| is_digits(&part.replace(' ', "")))
}

fn is_first_group(text: &str) -> bool {
    is_digits(text) && text.len() <= 3 && !text.starts_with('0')
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// An input method for Chinese or Japanese types full-width digits.
fn ordinary_digit(letter: char) -> char {
    let digit = u32::from(letter)
        .checked_sub('０'.into())
        .and_then(|digit| char::from_digit(digit, 10));
    digit.unwrap_or(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formatted_number_is_read_where_it_has_one_meaning() {
        for has_decimal_comma in [false, true] {
            for text in [
                "1200",
                "1 200",
                "1'200",
                "1,200.00",
                "1.200,00",
                "1200.000",
                "1200,0",
                "１２００",
            ] {
                assert_eq!(plain_number(text, has_decimal_comma), "1200", "{text}");
            }
            assert_eq!(plain_number("−1.000.000", has_decimal_comma), "-1000000");
            for kept in ["1,5", "0,500", "1,2,3", "X", "-", ""] {
                assert_eq!(plain_number(kept, has_decimal_comma), kept);
            }
        }
    }

    #[test]
    fn one_mark_before_three_digits_is_thousands_only_by_the_files_convention() {
        assert_eq!(
            ["2,000", "2.000"].map(|text| plain_number(text, false)),
            ["2000", "2.000"]
        );
        assert_eq!(
            ["2,000", "2.000"].map(|text| plain_number(text, true)),
            ["2,000", "2000"]
        );
    }

    #[test]
    fn what_could_mean_something_else_is_doubted() {
        for text in [
            "3/2",
            "3 / 2",
            "1-2",
            "1–2",
            "-1/2",
            "1 1/2",
            "2026-02-01 1:30",
            "2.000",
            "-2,000",
            "(5)",
        ] {
            assert!(doubt_about(text).is_some(), "{text}");
        }
        for text in [
            "-1",
            "2.0",
            "0.000",
            "1 + 2",
            "2 * 3",
            "stacks / 2",
            "x - 1",
            "1d6-1",
            "-",
            "",
        ] {
            assert_eq!(doubt_about(text), None, "{text}");
        }
    }
}

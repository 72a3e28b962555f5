//! Sheets as text: CSV and TSV files, and what a spreadsheet puts on the clipboard.

use std::borrow::Cow;

use super::guard::{guarded, unguarded};
use super::raw_cells::{Quoting, RawCell, RawCells};
use super::{LINE_LIMIT, Line, Sheet, SheetError, check_cell, check_size};

/// Of two that fit equally well, the later wins.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];
/// How much of a file is enough to tell its separator.
const SAMPLE_BYTES: usize = 1 << 20;
const SAMPLE_LINES: usize = 200;

/// What wrote the text, which decides what its quotes mean.
#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    /// Quotes around a cell are never part of it.
    Csv,
    /// Only a cell that holds a tab, a line break or a quote is put in quotes, so other quotes are
    /// the user's own.
    Tsv,
    /// Cells are parted by tabs, and empty rows count.
    Clipboard,
}

pub fn read(text: &str) -> Result<Sheet, SheetError> {
    // Excel obeys a first line of `sep=;`, so some programs write one.
    if let Some((first, rest)) = text.split_once('\n')
        && let [b's', b'e', b'p', b'=', separator] = first.trim_matches(['"', '\r']).as_bytes()
    {
        return split(rest, *separator, Dialect::Csv);
    }
    let separator = likeliest_separator(text);
    // Some programs quote a TSV file as they do a CSV file. One stray quote shows that this is not
    // one of those.
    let is_stray = |cell: RawCell| {
        matches!(
            cell.quoting,
            Quoting::NeverClosed | Quoting::GoesOnAfterClosing
        )
    };
    let is_tsv =
        separator == b'\t' && text.contains('"') && RawCells::new(text, b"\t").any(is_stray);
    split(
        text,
        separator,
        if is_tsv { Dialect::Tsv } else { Dialect::Csv },
    )
}

/// A range that was copied in a spreadsheet, or any other text.
pub fn from_clipboard(text: &str) -> Result<Sheet, SheetError> {
    split(text, b'\t', Dialect::Clipboard)
}

pub fn to_clipboard(sheet: &Sheet) -> String {
    let cell = |text: &str| {
        let text = guarded(text);
        if text.contains(['\t', '\n', '\r']) || text.trim_start().starts_with('"') {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text.into_owned()
        }
    };
    let lines: Vec<_> = sheet
        .rows
        .iter()
        .map(|line| line.texts().map(cell).collect::<Vec<_>>().join("\t"))
        .collect();
    // A last line that is empty would not count as one.
    lines.join("\n")
        + if lines.last().is_some_and(String::is_empty) {
            "\n"
        } else {
            ""
        }
}

/// With a byte-order mark, without which Excel takes the file for Windows-1252.
pub fn write(sheet: &Sheet) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for line in &sheet.rows {
        writer
            .write_record(line.texts().map(|text| guarded(text).into_owned()))
            .expect("the rows are of one length");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

pub(super) fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// The one that stands outside quotes in the most lines, and as often in each.
fn likeliest_separator(text: &str) -> u8 {
    let text = text.trim_start_matches(['\r', '\n']);
    let mut lines = Vec::new();
    let mut counts = [0_usize; SEPARATORS.len()];
    for cell in RawCells::new(&text[..text.floor_char_boundary(SAMPLE_BYTES)], &SEPARATORS) {
        if let Some(index) = SEPARATORS
            .iter()
            .position(|separator| cell.separator == Some(*separator))
        {
            counts[index] += 1;
        } else if counts.iter().any(|count| *count > 0) {
            lines.push(std::mem::take(&mut counts));
        }
        if lines.len() == SAMPLE_LINES {
            break;
        }
    }
    let fit = |index: &usize| {
        let counts: Vec<_> = lines
            .iter()
            .map(|counts| counts[*index])
            .filter(|count| *count > 0)
            .collect();
        let alike = counts.iter().map(|count| {
            (
                counts.iter().filter(|other| *other == count).count(),
                *count,
            )
        });
        let (lines_alike, count) = alike.max().unwrap_or_default();
        (counts.len() + lines_alike, count)
    };
    SEPARATORS[(0..SEPARATORS.len()).max_by_key(fit).unwrap_or_default()]
}

fn split(text: &str, separator: u8, dialect: Dialect) -> Result<Sheet, SheetError> {
    let separators = [separator];
    let mut cells = RawCells::new(text, &separators);
    let mut rows = Vec::new();
    let mut line = Line::numbered(1);
    let mut filled_cells = 0;
    let mut width = 0;
    loop {
        line.length += cells.skip_empty(separator);
        let (read, _) = cells.read_and_unread();
        let Some(cell) = cells.next() else {
            return Ok(Sheet {
                rows,
                separator: Some(separator),
            });
        };
        let text = text_of(&cell, dialect).map_err(|cause| {
            let number = line.number.max(read.matches('\n').count() + 1);
            SheetError(format!("line {number}: a cell {cause}"))
        })?;
        let plain = with_plain_line_ends(&text);
        let plain = unguarded(&plain);
        check_cell(line.number, line.length, plain)?;
        line.push(plain);
        if !text.is_empty() {
            filled_cells += 1;
            check_size(rows.len() + 1, line.length, filled_cells)?;
        }
        if cell.separator.is_some() {
            continue;
        }
        width = width.max(line.length);
        cells.line_feeds_are_text = separator == b'\t' && next_row_holds_line_feeds(&cells, width);
        let next = Line::numbered(line.number + 1);
        if !line.is_blank() || dialect == Dialect::Clipboard && rows.len() < LINE_LIMIT {
            line.cells.shrink_to_fit();
            rows.push(line);
        }
        line = next;
    }
}

/// A program that quotes nothing may still end its rows with CRLF, and break the lines within a
/// cell with LF.
fn next_row_holds_line_feeds(cells: &RawCells, width: usize) -> bool {
    let (read, unread) = cells.read_and_unread();
    if width < 2 || !read.ends_with("\r\n") {
        return false;
    }
    let row = unread.split_once('\r').map_or(unread, |(row, _)| row);
    row.contains('\n')
        && !row.starts_with('\n')
        && !row.ends_with('\n')
        && row.matches('\t').count() + 1 == width
}

fn text_of<'a>(cell: &RawCell<'a>, dialect: Dialect) -> Result<Cow<'a, str>, &'static str> {
    let needs_quotes =
        || cell.written.contains(['\t', '\n', '\r']) || cell.written.contains("\"\"");
    match cell.quoting {
        Quoting::Quoted(inner) if dialect == Dialect::Csv || needs_quotes() => {
            Ok(inner.replace("\"\"", "\"").into())
        }
        Quoting::NeverClosed if dialect == Dialect::Csv => {
            Err("opens a quote that is never closed")
        }
        Quoting::GoesOnAfterClosing if dialect == Dialect::Csv => {
            Err("goes on after its closing quote; a quote inside a cell is written twice")
        }
        _ => Ok(cell.written.into()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::table::fixture::seeded;

    fn cells(sheet: Result<Sheet, SheetError>) -> Vec<String> {
        sheet
            .unwrap()
            .rows
            .iter()
            .map(|line| Vec::from_iter(line.texts()).join("¦"))
            .collect()
    }

    fn written(sheet: &Sheet) -> String {
        String::from_utf8(write(sheet))
            .unwrap()
            .strip_prefix('\u{feff}')
            .unwrap()
            .into()
    }

    #[test]
    fn the_separator_is_not_confused_with_those_in_the_cells() {
        for text in [
            "id,does\na,x; y; z\nb,x; y; z",
            "id;does\na;\"x; y; z\"\nb;\"x; y; z\"",
            "sep=:\r\nid:does\na:x; y; z\nb:x; y; z",
            "id\tdoes\ra\tx; y; z\rb\tx; y; z\r",
            "id,does\na, \"x; y; z\"\nb,\"x; y; z\" \n",
        ] {
            assert_eq!(
                cells(read(text)),
                ["id¦does", "a¦x; y; z", "b¦x; y; z"],
                "{text}"
            );
        }
        assert_eq!(
            cells(read("id,notes\na,\"1; a\n2; b\n3; c\n4; d\"")),
            ["id¦notes", "a¦1; a\n2; b\n3; c\n4; d"]
        );
    }

    #[test]
    fn a_stray_quote_is_located_unless_the_file_quotes_nothing() {
        assert!(
            read("id,name\na,\"Big\nb,Bash\n")
                .unwrap_err()
                .0
                .starts_with("line 2: a cell opens")
        );
        assert!(
            read("id,name\n\na,\"Big\" Bash\n")
                .unwrap_err()
                .0
                .starts_with("line 3: a cell goes on")
        );
        assert_eq!(
            cells(read("a,5\" blade,\"\"\"x\"\"\",\"\"")),
            ["a¦5\" blade¦\"x\"¦"]
        );
        assert_eq!(
            cells(read("\"Big\" Bash\t\"Never.\"")),
            ["\"Big\" Bash¦\"Never.\""]
        );
        assert_eq!(cells(read("Bash\t\"Hit, hard\"")), ["Bash¦Hit, hard"]);
    }

    #[test]
    fn a_line_feed_within_a_row_that_ends_in_crlf_is_text() {
        assert_eq!(
            cells(read(
                "id\ttext\tnotes\r\na\tUp.\n\nDown.\tx\r\nb\ty\tIn.\nOut.\r\nc\t1\t2\nd\t3\t4\r\n"
            )),
            [
                "id¦text¦notes",
                "a¦Up.\n\nDown.¦x",
                "b¦y¦In.\nOut.",
                "c¦1¦2",
                "d¦3¦4"
            ]
        );
    }

    #[test]
    fn empty_rows_and_cells_are_not_kept_and_count_toward_no_limit() {
        let text = format!(
            "id,name\n{}a,b{}",
            ",\n".repeat(LINE_LIMIT),
            ",".repeat(100_000)
        );
        let sheet = read(&text).unwrap();
        let kept = Vec::from_iter(
            sheet
                .rows
                .iter()
                .map(|line| (line.number, line.cells.len())),
        );
        assert_eq!(kept, [(1, 2), (LINE_LIMIT + 2, 2)]);
        assert!(
            read(&format!("{text}c"))
                .unwrap_err()
                .0
                .contains("16,384 columns")
        );
    }

    #[test]
    fn no_cell_becomes_a_formula_or_a_date() {
        let row = [
            "=1+1", "@x", " +a", "-1", "007", "3/4", "'=a", "'tis", "12", "1.5",
        ]
        .map(String::from);
        assert_eq!(
            written(&Sheet::new([row.into()])),
            "'=1+1,'@x,' +a,-1,'007,'3/4,''=a,''tis,12,1.5\r\n"
        );
    }

    #[test]
    fn the_clipboard_keeps_empty_cells_and_the_users_own_quotes() {
        assert_eq!(
            cells(from_clipboard("a\r\n\r\n\"b\nc\"\r\n")),
            ["a", "", "b\nc"]
        );
        assert_eq!(cells(from_clipboard("\"Big\" Bash\t2")), ["\"Big\" Bash¦2"]);
        assert_eq!(
            cells(from_clipboard("\"Never again.\"\r\n")),
            ["\"Never again.\""]
        );
    }

    #[test]
    fn a_pasted_line_break_stays_in_its_cell_whatever_quotes_the_others_have() {
        assert_eq!(
            cells(from_clipboard(
                "\"Big\" Bash\t\"Up.\nDown.\"\n\"Open\t\"In.\nOut.\"\nJab\t\"Never.\"\n"
            )),
            [
                "\"Big\" Bash¦Up.\nDown.",
                "\"Open¦In.\nOut.",
                "Jab¦\"Never.\""
            ]
        );
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn any_cells_come_back_from_a_csv_file_and_from_the_clipboard(
            rows in vec(vec("['\"=+;,|\t\n a1é]{0,6}", 2), 1..5),
        ) {
            let headers = ["id", "name", "notes"].map(String::from).into();
            let rows = rows.into_iter().map(|cells| [vec!["a".into()], cells].concat());
            let sheet = Sheet::new(std::iter::once(headers).chain(rows));
            prop_assert_eq!(&read(&written(&sheet)).unwrap().rows, &sheet.rows);
            prop_assert_eq!(&from_clipboard(&to_clipboard(&sheet)).unwrap().rows, &sheet.rows);
        }
    }
}

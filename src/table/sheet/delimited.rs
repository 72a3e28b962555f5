//! Sheets as text: CSV and TSV files, and what a spreadsheet puts on the clipboard.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::guard::{guarded, unguarded};
use super::{COLUMN_LIMIT, LINE_LIMIT, Sheet, SheetError};
use crate::table::json;

/// Of two that fit equally well, the later wins.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];
/// How much of a file is enough to tell its separator.
const SAMPLE: usize = 1 << 16;

pub fn read(bytes: &[u8]) -> Result<Sheet, SheetError> {
    let text = with_plain_line_ends(&decode(bytes)?);
    if text.contains('\0') {
        return Err(SheetError("it is neither text nor an XLSX workbook".into()));
    }
    // Excel obeys a first line of `sep=;`, so some programs write one.
    let (separator, text) =
        match text.split_once('\n').map(|(first, rest)| (first.trim_matches('"').as_bytes(), rest)) {
            Some(([b's', b'e', b'p', b'=', separator], rest)) => (*separator, rest),
            _ => (likeliest_separator(&text), text.as_str()),
        };
    match misquoted(text, separator) {
        Some(error) => Err(error),
        None => split(text, separator, true),
    }
}

/// A range that was copied in a spreadsheet, or any other text.
pub fn from_clipboard(text: &str) -> Result<Sheet, SheetError> {
    let text = with_plain_line_ends(text);
    // Spreadsheets quote only the cells that hold a tab or a line break, so other quotes are the user's own.
    let mut sheet = split(&text, b'\t', misquoted(&text, b'\t').is_none())?;
    if !sheet.rows.iter().flatten().any(|cell| cell.contains(['\t', '\n'])) && !text.contains("\"\"") {
        sheet = split(&text, b'\t', false)?;
    }
    let width = sheet.width().max(1);
    sheet.rows.iter_mut().for_each(|cells| cells.resize(width, String::new()));
    Ok(sheet)
}

pub fn to_clipboard(sheet: &Sheet) -> String {
    let line = |cells: &Vec<String>| {
        let cell = |text: &String| match guarded(text) {
            text if text.contains(['\t', '\n', '\r']) || text.starts_with('"') => {
                format!("\"{}\"", text.replace('"', "\"\""))
            }
            text => text.into_owned(),
        };
        cells.iter().map(cell).collect::<Vec<_>>().join("\t")
    };
    let lines: Vec<_> = sheet.rows.iter().map(line).collect();
    // A last line that is empty would not count as one.
    lines.join("\n") + if lines.last().is_some_and(String::is_empty) { "\n" } else { "" }
}

/// With a byte-order mark, without which Excel takes the file for Windows-1252.
pub fn write(sheet: &Sheet) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for cells in &sheet.rows {
        writer
            .write_record(cells.iter().map(|text| guarded(text).into_owned()))
            .expect("the rows are of one length");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

pub(super) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn decode(bytes: &[u8]) -> Result<String, SheetError> {
    let fault = match json::decode(bytes) {
        Ok(text) => return Ok(text),
        Err(fault) => fault,
    };
    // Letters in UTF-8 before the bad byte mean that two encodings are mixed, and any guess would garble one.
    let has_unicode = bytes.utf8_chunks().next().is_some_and(|chunk| !chunk.valid().is_ascii());
    let mostly_unicode = || {
        let count = |of: fn(std::str::Utf8Chunk) -> usize| bytes.utf8_chunks().map(of).sum::<usize>();
        count(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count())
            > count(|chunk| chunk.invalid().len())
    };
    if Encoding::for_bom(bytes).is_some() || has_unicode && mostly_unicode() {
        return Err(SheetError(fault.to_string()));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(16 * SAMPLE)], bytes.len() <= 16 * SAMPLE);
    Ok(detector.guess(None, Utf8Detection::Deny).decode_without_bom_handling(bytes).0.into_owned())
}

fn reader(text: &str, separator: u8, quoting: bool) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .quoting(quoting)
        .from_reader(text.as_bytes())
}

/// The one that cuts the most rows into the same number of cells.
fn likeliest_separator(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let fit = |separator: &u8| {
        let rows = reader(sample, *separator, true).into_byte_records().flatten().take(200);
        let widths: Vec<_> = rows.map(|row| row.len()).collect();
        // The headers are as many as the cells of a full row, and come before any row of data.
        let first = widths.iter().position(|width| *width > 1).map(std::cmp::Reverse);
        let alike = widths
            .iter()
            .filter(|width| **width > 1)
            .map(|width| widths.iter().filter(|other| *other == width).count());
        (alike.max(), first, widths.iter().max().copied())
    };
    SEPARATORS.into_iter().max_by_key(fit).unwrap_or(b',')
}

/// The `csv` crate reads past a quote that is never closed, and rows would vanish into one cell.
fn misquoted(text: &str, separator: u8) -> Option<SheetError> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let ends_cell = |byte: &u8| *byte == separator || *byte == b'\n';
    while at < bytes.len() {
        let start = at;
        while bytes.get(at) == Some(&b'"') {
            at += bytes[at + 1..]
                .iter()
                .position(|byte| *byte == b'"')
                .map_or(bytes.len(), |length| length + 2);
        }
        let rest = bytes.get(at..).map(|rest| &rest[..rest.iter().position(ends_cell).unwrap_or(rest.len())]);
        let cause = match rest {
            Some(rest) if at == start || rest.trim_ascii().is_empty() => {
                at += rest.len() + 1;
                continue;
            }
            Some(_) => "goes on after its closing quote; a quote inside a cell is written twice",
            None => "opens a quote that is never closed",
        };
        let line = bytes[..start].iter().filter(|byte| **byte == b'\n').count() + 1;
        return Some(SheetError(format!("line {line}: a cell {cause}")));
    }
    None
}

fn split(text: &str, separator: u8, quoting: bool) -> Result<Sheet, SheetError> {
    let (mut reader, mut record, mut rows) =
        (reader(text, separator, quoting), csv::StringRecord::new(), Vec::new());
    loop {
        // The reader passes over empty lines, but rows are to keep their numbers.
        let ahead = text.as_bytes().get(reader.position().byte() as usize..).unwrap_or_default();
        let empty_lines = ahead.iter().take_while(|byte| **byte == b'\n').count();
        rows.resize((rows.len() + empty_lines).min(LINE_LIMIT), Vec::new());
        if !reader.read_record(&mut record).map_err(|error| SheetError(error.to_string()))? {
            return Ok(Sheet { rows, separator: Some(separator) });
        }
        if rows.len() >= LINE_LIMIT || record.iter().skip(COLUMN_LIMIT).any(|cell| !cell.is_empty()) {
            return Err(SheetError::too_large());
        }
        rows.push(record.iter().take(COLUMN_LIMIT).map(|cell| unguarded(cell).to_owned()).collect());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(sheet: Result<Sheet, SheetError>) -> Vec<String> {
        sheet.unwrap().rows.iter().map(|cells| cells.join("¦")).collect()
    }

    #[test]
    fn the_separator_is_not_confused_with_those_in_the_cells() {
        for text in [
            "id,does\na,x; y; z\nb,x; y; z",
            "id;does\na;\"x; y; z\"\nb;\"x; y; z\"",
            "sep=:\nid:does\na:x; y; z\nb:x; y; z",
            "id\tdoes\ra\tx; y; z\rb\tx; y; z\r",
        ] {
            assert_eq!(cells(read(text.as_bytes())), ["id¦does", "a¦x; y; z", "b¦x; y; z"], "{text}");
        }
    }

    #[test]
    fn old_encodings_are_recognised() {
        for (encoding, name) in [
            (encoding_rs::WINDOWS_1252, "Épée"),
            (encoding_rs::WINDOWS_1251, "Огненный шар"),
            (encoding_rs::SHIFT_JIS, "ほのおの剣"),
        ] {
            assert_eq!(
                cells(read(&encoding.encode(&format!("id,name\na,{name}")).0))[1],
                format!("a¦{name}")
            );
        }
        let mixed = ["id,name\na,Épée\nb,".as_bytes(), b"\xc9"].concat();
        assert!(read(&mixed).unwrap_err().0.starts_with("line 3, column 3"));
    }

    #[test]
    fn a_stray_quote_is_located() {
        assert!(read(b"id,name\na,\"Big\nb,Bash\n").unwrap_err().0.starts_with("line 2: a cell opens"));
        assert!(read(b"id,name\n\na,\"Big\" Bash\n").unwrap_err().0.starts_with("line 3: a cell goes on"));
        assert_eq!(cells(read(b"a,5\" blade,\"\"\"x\"\"\",\"\"")), ["a¦5\" blade¦\"x\"¦"]);
    }

    #[test]
    fn no_cell_becomes_a_formula_or_a_date() {
        let row =
            ["=1+1", "@x", " +a", "-1", "007", "3/4", "'=a", "'tis", "12", "1.5"].map(String::from).to_vec();
        let sheet = Sheet { rows: vec![row], separator: Some(b',') };
        assert_eq!(
            String::from_utf8(write(&sheet)).unwrap(),
            "\u{feff}'=1+1,'@x,' +a,-1,'007,'3/4,''=a,'tis,12,1.5\r\n"
        );
        assert_eq!(read(&write(&sheet)), Ok(sheet));
    }

    #[test]
    fn the_clipboard_keeps_empty_cells_and_the_users_own_quotes() {
        assert_eq!(cells(from_clipboard("a\r\n\r\n\"b\nc\"\r\n")), ["a", "", "b\nc"]);
        assert_eq!(cells(from_clipboard("\"Big\" Bash\t2")), ["\"Big\" Bash¦2"]);
        assert_eq!(cells(from_clipboard("\"Never again.\"\r\n")), ["\"Never again.\""]);
        let sheet = Sheet {
            rows: ["\"a\"", "b\tc", ""].map(|cell| vec![cell.into()]).to_vec(),
            separator: Some(b'\t'),
        };
        assert_eq!(from_clipboard(&to_clipboard(&sheet)), Ok(sheet));
    }
}

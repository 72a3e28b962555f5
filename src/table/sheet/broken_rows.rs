//! Rows of text that a separator or a line break within a cell has put out of shape.
//!
//! A spreadsheet makes every line equally long, and puts such a cell in quotes. People and scripts
//! may do neither.

use super::{Headers, Line, Sheet, SheetError, letters};
use crate::table::record::option_among;
use crate::table::words::{counted, quoted};
use crate::table::{Column, Kind, TableSchema, Value, cell};

/// A row is not thought to be broken into more lines than this.
const MOST_PIECES: usize = 40;

impl Sheet {
    /// Before it is pasted as a range, in which each line goes to the next row whatever it holds.
    pub fn check_rectangular(&self) -> Result<(), SheetError> {
        let width = self.width();
        match self
            .rows
            .iter()
            .find(|line| line.length < width && !line.is_blank())
        {
            Some(line) => Err(SheetError(format!(
                "line {} has {} where others have {width}, so the rows below could shift. A cell that holds a line \
                 break must stand in double quotes",
                line.number,
                counted(line.length, "cell")
            ))),
            None => Ok(()),
        }
    }
}

pub struct RowShapes<'a> {
    pub sheet: &'a Sheet,
    pub headers: &'a Headers,
    pub schema: &'a TableSchema,
}

impl RowShapes<'_> {
    /// Refuses the sheet's row at `index` if it is too long, or could be the start of a row that
    /// goes on below.
    ///
    /// `is_known` says whether a line names a row that the table has.
    pub fn check(&self, index: usize, is_known: impl Fn(&Line) -> bool) -> Result<(), SheetError> {
        let Some(separator) = self.sheet.separator else {
            return Ok(());
        };
        let line = &self.sheet.rows[index];
        let width = self.sheet.rows[self.headers.row].length;
        if let Some((at, text)) = line.filled().find(|(at, _)| *at >= width) {
            return Err(SheetError(format!(
                "row {} has more cells than there are headers ({} in column {}); a cell that holds {:?} must \
                 stand in double quotes",
                line.number,
                quoted(text),
                letters(at),
                char::from(separator)
            )));
        }
        let pieces = self.pieces_of_one_row(index, width, separator);
        let [first, .., last] = pieces else {
            return Ok(());
        };
        if is_known(last) || self.read_better_apart(pieces, width) {
            return Ok(());
        }
        Err(SheetError(format!(
            "rows {} to {} could be one row, with a line break in its {} cell. If so, put that cell in double \
             quotes. If not, give each row all {width} cells, even empty ones",
            first.number,
            last.number,
            quoted(self.sheet.cell(self.headers.row, first.length - 1).trim())
        )))
    }

    /// The lines from `index` on that together have one cell for each header, if there are such.
    fn pieces_of_one_row(&self, index: usize, width: usize, separator: u8) -> &[Line] {
        let lines = &self.sheet.rows[index..];
        let [first, second, ..] = lines else {
            return &[];
        };
        if first.length < 2 {
            return &[];
        }
        if first.length == width {
            // A line of one cell is usually a heading, which in a CSV file is often typed with no
            // commas.
            let rest = second.cell(0).trim();
            let could_go_on = second.length == 1
                && !first.cell(width - 1).is_empty()
                && rest.contains(char::is_alphanumeric)
                && (separator == b'\t' || rest.ends_with(['.', '!', '?']));
            return if could_go_on { &lines[..2] } else { &[] };
        }
        let mut cells = 1;
        for (count, line) in lines.iter().enumerate().take(MOST_PIECES) {
            cells += line.length - 1;
            if cells >= width {
                return if cells == width {
                    &lines[..=count]
                } else {
                    &[]
                };
            }
        }
        &[]
    }

    /// Whether the cells suit their columns clearly better if each line is a row, or a heading, of
    /// its own.
    fn read_better_apart(&self, pieces: &[Line], width: usize) -> bool {
        let mut joined: Vec<String> = Vec::with_capacity(width);
        let mut misfits_apart = 0;
        for line in pieces {
            let mut texts = line.texts();
            if let Some(broken) = joined.last_mut() {
                broken.push('\n');
                broken.push_str(texts.next().unwrap_or_default());
            }
            joined.extend(texts.map(String::from));
            if line.length > 1 {
                misfits_apart += self.misfits(line.texts());
            }
        }
        2 * misfits_apart < self.misfits(joined.iter().map(String::as_str))
    }

    fn misfits<'t>(&self, cells: impl Iterator<Item = &'t str>) -> usize {
        let is_misfit = |(at, text): &(usize, &str)| {
            !text.is_empty()
                && self
                    .headers
                    .column_at(*at)
                    .is_some_and(|column| !self.suits(column, text))
        };
        cells.map(str::trim).enumerate().filter(is_misfit).count()
    }

    fn suits(&self, column: &Column, text: &str) -> bool {
        let is_a_number = |text: &str| text.trim().parse::<f64>().is_ok();
        let Some(field) = column.field(self.schema) else {
            return !text
                .split_once('\n')
                .is_some_and(|(start, _)| is_a_number(start));
        };
        match field.kind {
            Kind::Prose => true,
            Kind::Keyword(options, _) => option_among(options, text).is_some(),
            Kind::Int(_) | Kind::Flag | Kind::List(_) | Kind::Record(_) => {
                cell::parse(field, text, &Value::Null).as_text().is_none()
            }
            _ => {
                !(text.contains('\n') || is_a_number(text) || column.is_id() && text.contains(' '))
            }
        }
    }
}

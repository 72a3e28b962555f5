//! Excel's workbooks.

use std::io::{Cursor, Read};

use calamine::{DataRef, Reader as _, SheetType, SheetVisible};
use rust_xlsxwriter::{
    DataValidation, DocProperties, ExcelDateTime, Format, FormatAlign, Worksheet, XlsxError,
};
use rustc_hash::FxHashSet;

use super::delimited::with_plain_line_ends;
use super::{COLUMN_LIMIT, LINE_LIMIT, Sheet, SheetError, letters};
use crate::table::store::table_file::SIZE_LIMIT;
use crate::table::words::grouped;
use crate::table::{Kind, Table};

/// A workbook is compressed XML, which is several times the size of the same table in JSON.
const UNPACKED_LIMIT: u64 = 4 * SIZE_LIMIT;
/// The most characters that Excel keeps in one cell.
const CELL_LIMIT: usize = 32_767;

/// Cells that only have a format are without a value too, and there may be any number of them.
const VALUELESS_KEPT: usize = 1 << 20;

pub struct Reader {
    workbook: calamine::Xlsx<Cursor<Vec<u8>>>,
    /// Hidden sheets last.
    names: Vec<String>,
}

fn damaged(cause: impl std::fmt::Display) -> SheetError {
    SheetError(format!("it cannot be read as an XLSX workbook ({cause}); save it again as XLSX or CSV"))
}

impl Reader {
    pub fn new(bytes: Vec<u8>) -> Result<Self, SheetError> {
        check_unpacked_size(&bytes)?;
        let workbook = calamine::Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut sheets: Vec<_> =
            workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).collect();
        sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        let names: Vec<_> = sheets.into_iter().map(|sheet| sheet.name.clone()).collect();
        if names.is_empty() { Err(damaged("it has no sheet")) } else { Ok(Self { workbook, names }) }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Cell by cell, since one stray cell in a far corner would make a whole range too large to hold.
    pub fn sheet(&mut self, name: &str) -> Result<Sheet, SheetError> {
        let mut filling = Filling::default();
        let mut cells = self.workbook.worksheet_cells_reader(name).map_err(damaged)?;
        let mut valueless = FxHashSet::default();
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            valueless.extend(
                (*cell.get_value() == DataRef::Empty && valueless.len() < VALUELESS_KEPT)
                    .then(|| cell.get_position()),
            );
            filling.put(cell.get_position(), text_of(cell.get_value()))?;
        }
        drop(cells);
        self.put_formulas(name, &valueless, &mut filling)?;
        // A cell that is merged downwards, as a rarity often is, holds for each row that it covers.
        for merged in self.workbook.merge_cells_by_sheet_name(name).map_err(damaged)? {
            let ((top, column), (bottom, right)) = (merged.start, merged.end);
            let text = filling.sheet.cell(top as usize, column as usize).to_owned();
            let below = top.saturating_add(1)..bottom.saturating_add(1).min(filling.sheet.rows.len() as u32);
            if column == right && !text.is_empty() {
                below.into_iter().try_for_each(|row| filling.put((row, column), text.clone()))?;
            }
        }
        Ok(filling.sheet)
    }

    /// A program that writes a formula may leave out its value. It is kept as text, since a blank
    /// would be the default.
    fn put_formulas(
        &mut self,
        name: &str,
        valueless: &FxHashSet<(u32, u32)>,
        filling: &mut Filling,
    ) -> Result<(), SheetError> {
        let mut cells = self.workbook.worksheet_cells_reader(name).map_err(damaged)?;
        while !valueless.is_empty()
            && let Some(cell) = cells.next_formula().map_err(damaged)?
        {
            if !cell.get_value().is_empty() && valueless.contains(&cell.get_position()) {
                filling.put(cell.get_position(), format!("={}", cell.get_value()))?;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Filling {
    sheet: Sheet,
    /// About the memory that it takes.
    bytes: usize,
}

impl Filling {
    fn put(&mut self, (row, column): (u32, u32), text: String) -> Result<(), SheetError> {
        let (row, column, rows) = (row as usize, column as usize, &mut self.sheet.rows);
        if text.is_empty() {
            return Ok(());
        }
        if row >= LINE_LIMIT || column >= COLUMN_LIMIT {
            return Err(SheetError(format!(
                "cell {}{} is filled, so {}",
                letters(column),
                row + 1,
                SheetError::too_large()
            )));
        }
        rows.resize_with(rows.len().max(row + 1), Vec::new);
        let gap = (column + 1).saturating_sub(rows[row].len());
        self.bytes += text.len() + gap * size_of::<String>();
        if self.bytes as u64 > UNPACKED_LIMIT {
            return Err(too_large_unpacked());
        }
        rows[row].extend(std::iter::repeat_n(String::new(), gap));
        rows[row][column] = text;
        Ok(())
    }
}

fn too_large_unpacked() -> SheetError {
    SheetError(format!("unpacked, it is larger than the limit of {} MiB", UNPACKED_LIMIT >> 20))
}

/// By unpacking it, since the sizes that an archive states need not be true.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), SheetError> {
    let (mut archive, mut left) =
        (zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, UNPACKED_LIMIT);
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(left + 1);
        let size = std::io::copy(&mut part, &mut std::io::sink()).map_err(damaged)?;
        left = left.checked_sub(size).ok_or_else(too_large_unpacked)?;
    }
    Ok(())
}

/// A formula gives the value that it had when the file was saved.
fn text_of(cell: &DataRef) -> String {
    match cell {
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            with_plain_line_ends(text)
        }
        DataRef::SharedString(text) => with_plain_line_ends(text),
        DataRef::Int(number) => number.to_string(),
        // Excel shows 15 digits, so a computed 5.999999999999999 is the 6 that the designer sees.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::DateTime(date) if (0.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        DataRef::DateTime(date) => date.as_f64().to_string(),
        DataRef::Error(error) => error.to_string(),
    }
}

/// A sheet for each table. Text is stored as text, so no cell becomes a formula.
pub fn write<'a>(tables: impl Iterator<Item = &'a Table>) -> Result<Vec<u8>, SheetError> {
    let failed = |error: XlsxError| SheetError(error.to_string());
    let mut workbook = rust_xlsxwriter::Workbook::new();
    // Left to itself it stamps the time, and no two exports would be the same.
    workbook.set_properties(
        &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1).map_err(failed)?),
    );
    for table in tables {
        let sheet = Sheet::of(table);
        for (cells, row) in sheet.rows.iter().skip(1).zip(table.rows()) {
            if let Some(column) = cells.iter().position(|text| text.chars().count() > CELL_LIMIT) {
                let (place, limit) = (
                    format!("{} › {} › {}", table.schema.name, row.id(), sheet.cell(0, column)),
                    grouped(CELL_LIMIT as i64),
                );
                return Err(SheetError(format!(
                    "{place} is longer than Excel's limit of {limit} characters; CSV has none"
                )));
            }
        }
        fill(workbook.add_worksheet(), table, &sheet).map_err(failed)?;
    }
    workbook.save_to_buffer().map_err(failed)
}

fn fill(page: &mut Worksheet, table: &Table, sheet: &Sheet) -> Result<(), XlsxError> {
    let (general, heading) = (Format::new().set_align(FormatAlign::Top), Format::new().set_bold());
    let as_text = general.clone().set_num_format("@");
    page.set_name(table.schema.name)?.set_freeze_panes(1, 1)?;
    for (at, column) in (0..).zip(table.columns()) {
        let (kind, is_own) = (column.kind(table.schema), column.field(table.schema).is_none());
        let texts = || sheet.rows.iter().map(|cells| cells[usize::from(at)].as_str());
        let longest = texts().map(|text| text.chars().count()).max().unwrap_or_default();
        // The column's format also holds for what the designer types there later.
        page.set_column_format(
            at,
            if is_own || matches!(kind, Kind::Int(_) | Kind::Flag) { &general } else { &as_text },
        )?;
        page.set_column_width(at, longest.clamp(6, 50) as u32 + 2)?.write_string_with_format(
            0,
            at,
            column.name.as_str(),
            &heading,
        )?;
        for (row, text) in (0..).zip(texts()).skip(1).filter(|(_, text)| !text.is_empty()) {
            let number = text.parse::<i32>().ok().filter(|number| number.to_string() == text);
            match (number, text.parse()) {
                (Some(number), _) if is_own || matches!(kind, Kind::Int(_)) => {
                    page.write_number(row, at, number)
                }
                (_, Ok(flag)) if matches!(kind, Kind::Flag) => page.write_boolean(row, at, flag),
                _ => page.write_string_with_format(row, at, text, &as_text),
            }?;
        }
        // Excel refuses a list of more than 255 characters, and that column simply has no drop-down.
        if let Kind::Keyword(options, _) = kind
            && let Ok(choices) = DataValidation::new().allow_list_strings(options)
        {
            page.add_data_validation(
                1,
                at,
                sheet.rows.len() as u32 + 1_000,
                at,
                &choices.show_error_message(false),
            )?;
        }
    }
    Ok(())
}

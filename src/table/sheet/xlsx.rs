//! Excel's workbooks.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use calamine::{DataRef, Reader as _, SheetType, SheetVisible};
use rust_xlsxwriter::{
    DataValidation, DocProperties, ExcelDateTime, Format, FormatAlign, Worksheet, XlsxError,
};
use smol_str::SmolStr;

use super::delimited::with_plain_line_ends;
use super::numbers::UNCALCULATED;
use super::{Line, SHEET_WIDTH_LIMIT, Sheet, SheetError, all_columns, check_cell, check_size};
use crate::table::store::table_file::SIZE_LIMIT;
use crate::table::words::grouped;
use crate::table::{Kind, Table};

/// A workbook is compressed XML, which is several times the size of the same table in JSON.
const UNPACKED_LIMIT: u64 = 4 * SIZE_LIMIT;
/// The most characters that Excel keeps in one cell.
const CELL_LIMIT: usize = 32_767;

pub struct Reader {
    workbook: calamine::Xlsx<Cursor<Vec<u8>>>,
    /// Hidden sheets last.
    names: Vec<String>,
}

fn damaged(cause: impl std::fmt::Display) -> SheetError {
    SheetError(format!(
        "it cannot be read as an XLSX workbook ({cause}); save it again as XLSX or CSV"
    ))
}

impl Reader {
    pub fn new(bytes: Vec<u8>) -> Result<Self, SheetError> {
        check_unpacked_size(&bytes)?;
        let workbook = calamine::Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut sheets: Vec<_> = workbook
            .sheets_metadata()
            .iter()
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .collect();
        sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        let names: Vec<_> = sheets.into_iter().map(|sheet| sheet.name.clone()).collect();
        if names.is_empty() {
            Err(damaged("it has no sheet"))
        } else {
            Ok(Self { workbook, names })
        }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Cell by cell, since one stray cell in a far corner would make a whole range too large to
    /// hold.
    pub fn sheet(&mut self, name: &str) -> Result<Sheet, SheetError> {
        let mut filling = SparseCells::default();
        let mut cells = self
            .workbook
            .worksheet_cells_reader(name)
            .map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
            let text = match (&cell.value, &cell.formula) {
                // A program that writes a formula may leave out its value. A blank would be the
                // default.
                (DataRef::Empty, Some(formula)) => format!("{UNCALCULATED} ={formula}"),
                (value, _) => text_of(value),
            };
            filling.put(cell.pos, &text)?;
        }
        drop(cells);
        // A cell that is merged downwards, as a rarity often is, holds for each row that it covers.
        for merged in self
            .workbook
            .merge_cells_by_sheet_name(name)
            .map_err(damaged)?
        {
            let (top, column) = merged.start;
            let (bottom, right) = merged.end;
            let text = filling
                .rows
                .get(&top)
                .and_then(|cells| cells.get(&column))
                .cloned();
            if let Some(text) = text.filter(|_| column == right && top < bottom) {
                let below: Vec<u32> = filling
                    .rows
                    .range(top + 1..=bottom)
                    .map(|(row, _)| *row)
                    .collect();
                for row in below {
                    filling.put((row, column), &text)?;
                }
            }
        }
        Ok(filling.into_sheet())
    }
}

/// A workbook may list its cells in any order.
#[derive(Default)]
struct SparseCells {
    rows: BTreeMap<u32, BTreeMap<u32, SmolStr>>,
    cells: usize,
    /// Many cells can share one long text, so the size of the file does not bound this.
    bytes: u64,
}

impl SparseCells {
    fn put(&mut self, (row, column): (u32, u32), text: &str) -> Result<(), SheetError> {
        if text.is_empty() {
            return Ok(());
        }
        check_cell(row as usize + 1, column as usize, text)?;
        self.rows
            .entry(row)
            .or_default()
            .insert(column, text.into());
        self.cells += 1;
        self.bytes += text.len() as u64;
        if self.bytes > UNPACKED_LIMIT {
            return Err(too_large_unpacked());
        }
        check_size(self.rows.len(), column as usize + 1, self.cells)
    }

    fn into_sheet(self) -> Sheet {
        let mut sheet = Sheet::default();
        for (row, cells) in self.rows {
            let mut line = Line::numbered(row as usize + 1);
            for (column, text) in cells {
                line.length = column as usize;
                line.push(&text);
            }
            if !line.is_blank() {
                sheet.rows.push(line);
            }
        }
        sheet
    }
}

fn too_large_unpacked() -> SheetError {
    SheetError(format!(
        "unpacked, it is larger than the limit of {} MiB",
        UNPACKED_LIMIT >> 20
    ))
}

/// By unpacking it, since the sizes that an archive states need not be true.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), SheetError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = UNPACKED_LIMIT;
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
            with_plain_line_ends(text).into()
        }
        DataRef::SharedString(text) => with_plain_line_ends(text).into(),
        DataRef::Int(number) => number.to_string(),
        // Excel shows 15 digits, so a computed 5.999999999999999 is the 6 that the designer sees.
        DataRef::Float(number) => format!("{number:.14e}")
            .parse()
            .unwrap_or(*number)
            .to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::DateTime(date) => date_or_time(date),
        DataRef::Error(error) => error.to_string(),
    }
}

/// Never the bare count of days that is stored, which would pass for a number that the designer
/// typed.
fn date_or_time(date: &calamine::ExcelDateTime) -> String {
    let days = date.as_f64();
    if date.is_duration() || !(1.0..3e6).contains(&days) {
        let sign = if days < 0.0 { "-" } else { "" };
        let seconds = (days.abs() * 86_400.0).round() as u64;
        return format!(
            "{sign}{}",
            clock(seconds / 3_600, seconds / 60 % 60, seconds % 60)
        );
    }
    let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
    let day = format!("{year}-{month:02}-{day:02}");
    if days.fract() == 0.0 {
        day
    } else {
        format!("{day} {}", clock(hour.into(), minute.into(), second.into()))
    }
}

fn clock(hours: u64, minutes: u64, seconds: u64) -> String {
    if seconds == 0 {
        format!("{hours}:{minutes:02}")
    } else {
        format!("{hours}:{minutes:02}:{seconds:02}")
    }
}

/// A sheet for each table. Text is stored as text, so no cell becomes a formula.
pub fn write<'a>(tables: impl Iterator<Item = &'a Table>) -> Result<Vec<u8>, SheetError> {
    let failed = |error: XlsxError| SheetError(error.to_string());
    let mut workbook = rust_xlsxwriter::Workbook::new();
    // Left to itself it stamps the time, and no two exports would be the same.
    workbook.set_properties(
        &DocProperties::new()
            .set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1).map_err(failed)?),
    );
    for table in tables {
        let sheet = Sheet::of(table);
        if sheet.width() > SHEET_WIDTH_LIMIT {
            return Err(SheetError(format!(
                "{} has more columns than Excel's limit of {}",
                table.schema.name,
                grouped(SHEET_WIDTH_LIMIT as i64)
            )));
        }
        for (line, row) in sheet.rows.iter().skip(1).zip(table.rows()) {
            if let Some(column) = line
                .texts()
                .position(|text| text.chars().count() > CELL_LIMIT)
            {
                let place = format!(
                    "{} › {} › {}",
                    table.schema.name,
                    row.id(),
                    sheet.cell(0, column)
                );
                let limit = grouped(CELL_LIMIT as i64);
                return Err(SheetError(format!(
                    "{place} is longer than Excel's limit of {limit} characters; CSV holds more"
                )));
            }
        }
        fill(workbook.add_worksheet(), table, &sheet).map_err(failed)?;
    }
    workbook.save_to_buffer().map_err(failed)
}

fn fill(page: &mut Worksheet, table: &Table, sheet: &Sheet) -> Result<(), XlsxError> {
    let general = Format::new().set_align(FormatAlign::Top);
    let heading = Format::new().set_bold();
    let as_text = general.clone().set_num_format("@");
    page.set_name(table.schema.name)?.set_freeze_panes(1, 1)?;
    for (at, column) in (0..).zip(all_columns(table)) {
        let kind = column.kind(table.schema);
        let is_own = column.field(table.schema).is_none();
        let texts = || sheet.rows.iter().map(|line| line.cell(usize::from(at)));
        let longest = texts()
            .map(|text| text.chars().count())
            .max()
            .unwrap_or_default();
        // The column's format also holds for what the designer types there later.
        page.set_column_format(
            at,
            if is_own || matches!(kind, Kind::Int(_) | Kind::Flag) {
                &general
            } else {
                &as_text
            },
        )?;
        page.set_column_width(at, longest.clamp(6, 50) as u32 + 2)?
            .write_string_with_format(0, at, column.name.as_str(), &heading)?;
        for (row, text) in (0..)
            .zip(texts())
            .skip(1)
            .filter(|(_, text)| !text.is_empty())
        {
            let number = text
                .parse::<i32>()
                .ok()
                .filter(|number| number.to_string() == text);
            match (number, text.parse()) {
                (Some(number), _) if is_own || matches!(kind, Kind::Int(_)) => {
                    page.write_number(row, at, number)
                }
                (_, Ok(flag)) if matches!(kind, Kind::Flag) => page.write_boolean(row, at, flag),
                _ => page.write_string_with_format(row, at, text, &as_text),
            }?;
        }
        // Excel refuses a list of more than 255 characters, and that column simply has no
        // drop-down.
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

//! `deckbench import`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use encoding_rs::Encoding;
use rustc_hash::FxHashSet;

use super::{ExitStatus, terminal};
use crate::game::SetupError;
use crate::table::check::Report;
use crate::table::diff::Difference;
use crate::table::readiness::{Readiness, UnreadShape};
use crate::table::rules_text::PHRASES;
use crate::table::sheet::{Choices, Headers, ProjectImport, Workbook, all_columns, encoding};
use crate::table::store::{Home, Risk};
use crate::table::words::{counted, quoted};
use crate::table::{Document, Table, TableId, diff};
use crate::{Error, Project};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// The table to merge into, such as cards; then an XLSX, CSV or TSV file, or a profile as JSON.
    /// With no table, each sheet of a workbook goes to the table that it is called after
    #[arg(required = true, num_args = 1..=2, value_names = ["TABLE", "FILE"])]
    table_and_file: Vec<PathBuf>,
    /// Say what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Send the column under HEADER to FIELD; with nothing after the =, leave it out
    #[arg(long, value_name = "HEADER=FIELD", value_parser = mapping)]
    map: Vec<(String, Option<String>)>,
    /// The sheet of a workbook [default: the one named after the table, else the only one that fits
    /// it]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The encoding of a CSV or TSV file, such as utf-8, windows-1252 or shift_jis [default:
    /// detected]
    #[arg(long, value_name = "NAME", value_parser = known_encoding)]
    encoding: Option<&'static Encoding>,
    /// Write into a jengine game's live files even if that brings in errors or drafts, or into a
    /// table that deckbench.json puts outside the project
    #[arg(long)]
    force: bool,
}

fn mapping(text: &str) -> Result<(String, Option<String>), &'static str> {
    let (header, field) = text
        .rsplit_once('=')
        .ok_or("expected a header, `=` and a field, as in Mana=cost")?;
    Ok((
        header.into(),
        Some(field.trim().to_owned()).filter(|field| !field.is_empty()),
    ))
}

fn known_encoding(name: &str) -> Result<&'static Encoding, String> {
    encoding::named(name).ok_or_else(|| {
        let common: Vec<_> = encoding::COMMON.iter().map(|(name, _)| *name).collect();
        format!("expected an encoding, such as {}", common.join(", "))
    })
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let mut store = Project::open(&arguments.project)?.store;
    let before = store.saved().clone();
    let (table, file) = match &arguments.table_and_file[..] {
        [table, file] => (Some(table_called(&before, &table.to_string_lossy())?), file),
        files => (None, &files[0]),
    };
    let mut import = ProjectImport::into(&before, store.surroundings().for_jengine);
    let rows_read = add_sheets(arguments, table, file, &mut import, out)
        .with_context(|| format!("{} was not imported", file.display()))?;
    let document = import.finish();
    let differences = diff::between(&before, &document);
    differences
        .iter()
        .try_for_each(|difference| writeln!(out, "{difference}"))?;
    let report = crate::facade::checker(store.surroundings()).check(&document);
    let problems = diff::problems_in(&differences, &report);
    problems
        .iter()
        .try_for_each(|problem| writeln!(out, "{}", super::check::line(problem)))?;
    print_what_is_left(&document, &differences, &report, out)?;
    let has_errors = problems.iter().any(|problem| problem.is_error());
    let summary = format!(
        "Read {}: {}",
        counted(rows_read, "row"),
        diff::summary(&differences)
    );
    if arguments.dry_run {
        writeln!(
            out,
            "{summary}. This was a dry run, and nothing was written."
        )?;
    } else {
        let is_unfinished = has_errors
            || differences
                .iter()
                .any(|difference| difference.row.is_draft());
        anyhow::ensure!(
            arguments.force || !(is_unfinished && store.layout().in_jengine_game()),
            "nothing was written: these are a game's live files, and it would get errors or drafts. --force \
             writes them anyway"
        );
        if arguments.force {
            store.consent_to(Risk::OutsideProject);
        }
        store.save(&document, &Home::of_user())?;
        writeln!(out, "{summary}.")?;
    }
    Ok(if has_errors {
        ExitStatus::Failed
    } else {
        ExitStatus::Fine
    })
}

fn table_called(document: &Document, name: &str) -> Result<TableId, Error> {
    let tables = document.schema.tables.iter().map(|table| table.name);
    document
        .schema
        .id_of(&name.to_lowercase())
        .ok_or_else(|| SetupError::unknown("table", name, tables).into())
}

/// Returns how many rows were read.
fn add_sheets(
    arguments: &Arguments,
    table: Option<TableId>,
    file: &Path,
    import: &mut ProjectImport,
    out: &mut impl Write,
) -> anyhow::Result<usize> {
    let mut workbook = open(arguments, file)?;
    let choices = Choices::from_iter(arguments.map.clone());
    let document = import.document().clone();
    let sheets = match (table, &arguments.sheet) {
        (Some(table), Some(name)) => vec![(name.clone(), Some(table))],
        (Some(table), None) => {
            let name = workbook
                .sheet_for(&document[table], &document, &choices)
                .map_err(|error| {
                    anyhow::anyhow!("{error}\nA sheet is chosen with --sheet NAME.")
                })?;
            vec![(name, Some(table))]
        }
        (None, None) if choices.is_empty() => workbook.sheets_by_table(&document),
        (None, _) => {
            return Err(Error::from(SetupError::Request(
                "--sheet and --map need a table before the file".into(),
            ))
            .into());
        }
    };
    anyhow::ensure!(
        sheets.iter().any(|(_, table)| table.is_some()),
        "it has no sheet that is called after a table; name the table before the file, as in `cards {}`",
        file.display()
    );
    let mut rows_read = 0;
    for (name, table) in &sheets {
        let Some(table) = *table else {
            writeln!(
                out,
                "Skipped the sheet {}, which is called after no table",
                quoted(name)
            )?;
            continue;
        };
        if workbook.sheet_names().len() > 1 && arguments.sheet.is_none() {
            terminal::note(&format!("Reading the sheet {}.", quoted(name)));
        }
        let sheet = workbook.sheet(name)?;
        let headers = Headers::find(&sheet, &import.document()[table], &choices);
        if let Err(error) = headers.check(&import.document()[table], &choices)
            && !headers.columns.is_empty()
        {
            anyhow::bail!("{error}\nA column is mapped with --map HEADER=FIELD.");
        }
        print_headers(&headers, &import.document()[table], out)?;
        let added = import.add(table, &sheet, &choices)?;
        added
            .remarks
            .iter()
            .try_for_each(|remark| writeln!(out, "{remark}"))?;
        added
            .skipped
            .iter()
            .try_for_each(|skipped| writeln!(out, "Skipped {skipped}"))?;
        rows_read += added.read;
    }
    Ok(rows_read)
}

fn open(arguments: &Arguments, file: &Path) -> anyhow::Result<Workbook> {
    let mut workbook = Workbook::open(file, crate::language::profile::RULES)?;
    if let Workbook::Delimited(file) = &mut workbook {
        if let Some(encoding) = arguments.encoding {
            file.set_encoding(encoding);
        }
        let name = file.encoding().name();
        terminal::note(&format!(
            "Reading the file as {name}. If letters come out wrong, give --encoding."
        ));
    } else if arguments.encoding.is_some() {
        anyhow::bail!("--encoding is only for CSV and TSV files, and this is neither");
    }
    Ok(workbook)
}

fn print_what_is_left(
    document: &Document,
    differences: &[Difference],
    report: &Report,
    out: &mut impl Write,
) -> std::io::Result<()> {
    const SHAPES_SHOWN: usize = 10;
    let shapes = UnreadShape::among(diff::problems_in(differences, report));
    if !shapes.is_empty() {
        writeln!(
            out,
            "The commonest sentences that were not understood, which rows of `{PHRASES}` can teach:"
        )?;
    }
    for shape in shapes.iter().take(SHAPES_SHOWN) {
        writeln!(out, "  {:.100}: {}", shape.shape, shape.count(document))?;
    }
    let cards = Readiness::of(diff::rows_in(differences, "cards"), report);
    if cards.rows > 0 && document.schema.rules_text.is_some() {
        writeln!(out, "{}.", cards.in_words("card"))?;
    }
    Ok(())
}

/// Only where it is not plain from the header.
fn print_headers(headers: &Headers, table: &Table, out: &mut impl Write) -> std::io::Result<()> {
    let known: FxHashSet<_> = all_columns(table).into_iter().collect();
    for found in &headers.columns {
        let fate = match &found.column {
            None => "left out".into(),
            Some(column) if !known.contains(column) => {
                format!("kept as the extra field {}", quoted(&column.name))
            }
            Some(column) if column.name.eq_ignore_ascii_case(&found.header) => continue,
            Some(column) => format!("read as {}", quoted(&column.name)),
        };
        writeln!(out, "The column {} is {fate}", quoted(&found.header))?;
    }
    Ok(())
}

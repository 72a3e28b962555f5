//! `deckbench import`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use encoding_rs::Encoding;
use rustc_hash::FxHashSet;

use super::ExitStatus;
use crate::game::SetupError;
use crate::table::check::Checker;
use crate::table::sheet::{Choices, Headers, Import, Workbook, all_columns, encoding};
use crate::table::store::{Home, Risk};
use crate::table::words::{counted, quoted};
use crate::table::{Document, Edit, Table, diff};
use crate::{Error, Project};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// The table to merge into, such as cards
    table: String,
    /// An XLSX, CSV or TSV file, or a profile as JSON
    file: PathBuf,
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
    let mut document = store.saved().clone();
    let unknown = || {
        Error::from(SetupError::unknown(
            "table",
            &arguments.table,
            document.schema.tables.iter().map(|table| table.name),
        ))
    };
    let table = document
        .schema
        .id_of(&arguments.table.to_lowercase())
        .ok_or_else(unknown)?;
    let (headers, import) = plan(arguments, &document, &document[table])
        .with_context(|| format!("{} was not imported", arguments.file.display()))?;
    let differences = diff::of_rows(
        document[table].schema.name,
        document[table].rows(),
        &import.rows,
    );

    print_headers(&headers, &document[table], out)?;
    import
        .remarks
        .iter()
        .try_for_each(|remark| writeln!(out, "{remark}"))?;
    import
        .skipped
        .iter()
        .try_for_each(|skipped| writeln!(out, "Skipped {skipped}"))?;
    differences
        .iter()
        .try_for_each(|difference| writeln!(out, "{difference}"))?;
    Edit::rearrange(&document, table, import.rows).apply(&mut document);
    let report = Checker::new(store.surroundings()).check(&document);
    let problems = diff::problems_in(&differences, &report);
    problems
        .iter()
        .try_for_each(|problem| writeln!(out, "{}", super::check::line(problem)))?;

    let has_errors = problems.iter().any(|problem| problem.is_error());
    let summary = format!(
        "Read {}: {}",
        counted(import.read, "row"),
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

fn plan(
    arguments: &Arguments,
    document: &Document,
    table: &Table,
) -> anyhow::Result<(Headers, Import)> {
    let mut workbook = Workbook::open(&arguments.file, crate::language::profile::RULES)?;
    if let Workbook::Delimited(file) = &mut workbook {
        if let Some(encoding) = arguments.encoding {
            file.set_encoding(encoding);
        }
        let name = file.encoding().name();
        writeln!(
            std::io::stderr(),
            "Reading the file as {name}. If letters come out wrong, give --encoding."
        )?;
    } else if arguments.encoding.is_some() {
        anyhow::bail!("--encoding is only for CSV and TSV files, and this is neither");
    }
    let choices = Choices::from_iter(arguments.map.clone());
    let name = match &arguments.sheet {
        Some(name) => name.clone(),
        None => workbook
            .sheet_for(table, document, &choices)
            .map_err(|error| anyhow::anyhow!("{error}\nA sheet is chosen with --sheet NAME."))?,
    };
    if workbook.sheet_names().len() > 1 && arguments.sheet.is_none() {
        writeln!(std::io::stderr(), "Reading the sheet {}.", quoted(&name))?;
    }
    let sheet = workbook.sheet(&name)?;
    drop(workbook);
    let headers = Headers::find(&sheet, table, &choices);
    if let Err(error) = headers.check(table, &choices)
        && !headers.columns.is_empty()
    {
        anyhow::bail!("{error}\nA column is mapped with --map HEADER=FIELD.");
    }
    let mut import = Import::plan(&sheet, table, &choices)?;
    if let Some(other) = headers.likelier_table(&sheet, document, table, &choices) {
        import.remarks.push(format!(
            "These headers fit the table {} better",
            quoted(other)
        ));
    }
    Ok((headers, import))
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

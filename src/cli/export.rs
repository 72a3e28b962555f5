//! `deckbench export`

use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::ExitStatus;
use crate::table::words::counted;
use crate::{Error, ErrorKind, ExportOptions, Format, Project};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What to write [default: data, or jengine with a jengine target]
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// Replace files that are not an earlier export's, after backing them up
    #[arg(long)]
    force: bool,
    /// The language of paper and pictures, and the one that a playable build starts in
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Add a border for the printer to cut off to each side of a picture; 3 is usual
    #[arg(long, value_name = "MM", default_value_t = 0.0)]
    bleed: f32,
    /// The game's name in a playable build and on the cards' back [default: the project's folder]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let known = Format::ALL.map(|format| PossibleValue::new(format.name()).help(format.summary()));
    PossibleValuesParser::new(known).try_map(|name| Format::named(&name).ok_or("no such format"))
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let options = ExportOptions {
        format: arguments.format,
        force: arguments.force,
        language: arguments.language.clone(),
        bleed: arguments.bleed,
        title: arguments.title.clone(),
        players: None,
    };
    let exported = Project::open(&arguments.project)?
        .export(&arguments.out, &options)
        .map_err(advising_force)?;
    writeln!(
        out,
        "Exported {} to {}",
        counted(exported.files.len(), "file"),
        arguments.out.display()
    )?;
    for reason in exported.left_out {
        writeln!(out, "Left out: {reason}")?;
    }
    for warning in exported.warnings {
        writeln!(out, "Warning: {warning}")?;
    }
    if let Some(backup) = exported.backup {
        writeln!(
            out,
            "The files that were replaced are in {}",
            backup.display()
        )?;
    }
    Ok(ExitStatus::Fine)
}

pub(super) fn advising_force(error: Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::WouldOverwrite => {
            anyhow::anyhow!("{error}\nWith --force they are backed up and replaced.")
        }
        _ => error.into(),
    }
}

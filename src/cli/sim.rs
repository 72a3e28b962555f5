//! `deckbench sim`

use std::io::Write;
use std::path::PathBuf;

use super::batch::BatchFlags;
use super::columns::table;
use super::loops::findings_text;
use super::{ExitStatus, terminal};
use crate::game::Measure;
use crate::lab::{Listing, Report};
use crate::table::export::Overwrite;
use crate::table::store::Home;
use crate::table::words::label;
use crate::{Error, Project, Summary};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// Also tell what happened on each floor and to each row
    #[arg(long)]
    report: bool,
    /// Write the report into this folder, a CSV file for each table
    #[arg(long, value_name = "DIR")]
    csv: Option<PathBuf>,
    /// Write the report as one page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replace files that are not as an earlier report left them, after backing them up
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    batch: BatchFlags,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let Arguments {
        csv, html, batch, ..
    } = arguments;
    let project = Project::open(&arguments.project)?;
    let version = project.playable()?;
    if !arguments.report && csv.is_none() && html.is_none() {
        let summary = batch.study(|lab| lab.summary(&version, &mut |_| {}))?;
        batch.work.print(out, &summary, || summary_text(&summary))?;
        return Ok(ExitStatus::Fine);
    }
    let report = batch.study(|lab| lab.report(&version, &mut |_| {}))?;
    if arguments.report {
        batch
            .work
            .print(out, &report.json(), || report_text(&report))?
    } else {
        batch
            .work
            .print(out, &report.summary, || summary_text(&report.summary))?
    }
    let home = Home::of_user();
    let name = project.store.layout().name();
    let overwrite = if arguments.force {
        Overwrite::AfterBackup
    } else {
        Overwrite::Refuse
    };
    let sheets = csv
        .iter()
        .map(|folder| report.write_sheets(folder, &home, overwrite));
    let page = html
        .iter()
        .map(|file| report.write_page(file, &name, &home, overwrite));
    for delivery in sheets.chain(page) {
        if let Some(backup) = delivery
            .map_err(Error::from)
            .map_err(super::export::advising_force)?
            .backup
        {
            terminal::note(&format!(
                "The files that were replaced are in {}",
                backup.display()
            ));
        }
    }
    Ok(ExitStatus::Fine)
}

fn summary_text(summary: &Summary) -> String {
    let Summary {
        wins,
        losses,
        draws,
        stalls,
        hp_lost,
        turns,
        ..
    } = summary;
    let rate = summary.estimate(Measure::WinRate);
    let mut lines = vec![
        summary.provenance(),
        format!(
            "Win rate  {}  (95% interval {})",
            Measure::WinRate.level(rate.value),
            Measure::WinRate.interval(rate)
        ),
        format!("Outcomes  {wins} won, {losses} lost, {draws} drawn, {stalls} stalled"),
        format!("HP lost   {:.1}  (sd {:.1})", hp_lost.mean, hp_lost.sd),
        format!("Turns     {:.1}  (sd {:.1})", turns.mean, turns.sd),
    ];
    let seeds: Vec<_> = summary.stall_seeds.iter().map(u64::to_string).collect();
    lines.extend((!seeds.is_empty()).then(|| {
        format!(
            "Stalled with --seed {}; `deckbench loops` tells why",
            seeds.join(", ")
        )
    }));
    lines.join("\n") + "\n"
}

fn report_text(report: &Report) -> String {
    let listing = |listing: &Listing| {
        let headers = [listing.noun]
            .into_iter()
            .chain(listing.statistics.iter().map(|statistic| statistic.name))
            .map(label);
        let rows = listing.entries.iter().map(|entry| {
            let figures = listing
                .statistics
                .iter()
                .zip(&entry.cells)
                .map(|(statistic, cell)| statistic.text(cell.value));
            [if listing.name == "rules" {
                format!("{:.80}", entry.name.as_str())
            } else {
                entry.id.to_string()
            }]
            .into_iter()
            .chain(figures)
            .collect()
        });
        let misleading = listing
            .statistics
            .iter()
            .filter(|statistic| statistic.may_mislead());
        table(1, headers, rows)
            + &misleading
                .map(|statistic| format!("{}: {}\n", label(statistic.name), statistic.help))
                .collect::<String>()
    };
    let unseen = report
        .never_seen
        .chunk_by(|a, b| a.table == b.table)
        .map(|rows| {
            format!(
                "Never seen in {}: {}\n",
                rows[0].table,
                rows.iter()
                    .map(|row| row.id.as_str())
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        });
    let unfired = report
        .never_fired
        .iter()
        .map(|rule| format!("Never fired: {rule}\n"));
    let unused = report.not_judged.iter().map(|unused| {
        format!(
            "Not judged: {} was {}\n",
            unused.row.id,
            unused.reason.in_words()
        )
    });
    let ending =
        unused.chain(unseen).chain(unfired).collect::<String>() + &findings_text(&report.findings);
    report
        .warning()
        .map(|warning| warning + "\n")
        .into_iter()
        .chain([summary_text(&report.summary)])
        .chain(report.listings.iter().map(listing))
        .chain([ending])
        .collect::<Vec<_>>()
        .join("\n")
}

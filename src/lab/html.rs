//! A report as one page, with no script and nothing that it has to fetch.

use super::listing::Entry;
use super::{Listing, Report};
use crate::game::study::{Chart, Statistic};
use crate::game::{Keyword, Measure};
use crate::table::words::{counted, escaped, label};

/// The drawing area of a chart.
const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 170.0;

pub fn page(report: &Report, project: &str) -> String {
    let (summary, project) = (&report.summary, escaped(project));
    let figure = |measure: &Measure| {
        let estimate = summary.estimate(*measure);
        format!(
            "<div><h3>{}</h3><b>{}</b><small>95% interval {}</small></div>",
            measure.title(),
            measure.level(estimate.value),
            measure.interval(estimate)
        )
    };
    let findings = report.findings.iter().map(|found| {
        format!(
            "{} <small>{}, such as seed {}</small>",
            escaped(&found.oddity.summary),
            counted(found.games as usize, "game"),
            found.example.seed
        )
    });
    let unseen =
        report.never_seen.iter().map(|row| format!("{} <small>{}</small>", escaped(&row.name), row.table));
    format!(
        "<!DOCTYPE html><!-- A Deckbench report -->\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta \
         name=\"viewport\" content=\"width=device-width\"><title>{project}: balance \
         report</title>\n<style>\n{}</style></head><body>\n<h1>{project}</h1><p>{}: {} won, {} lost, {} \
         drawn, {} stalled.</p>\n<div class=\"figures\">{}</div>\n{}{}{}</body></html>\n",
        include_str!("../../assets/report.css"),
        escaped(&summary.provenance()),
        summary.wins,
        summary.losses,
        summary.draws,
        summary.stalls,
        Measure::ALL.iter().map(figure).collect::<String>(),
        list("Loops and stalls", findings),
        report.listings.iter().map(section).collect::<String>(),
        list(
            "Never seen",
            unseen.chain(
                report.never_fired.iter().map(|rule| format!("{} <small>never fired</small>", escaped(rule)))
            )
        ),
    )
}

fn list(title: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("<li>{item}</li>")).collect();
    format!(
        "<h2>{title}</h2>{}\n",
        if items.is_empty() { "<p>None.</p>".into() } else { format!("<ul>{items}</ul>") }
    )
}

fn section(listing: &Listing) -> String {
    let statistics = listing.statistics;
    let charts = listing.charts().map(|(kind, column, points)| chart(kind, &statistics[column], &points));
    let headers = statistics.iter().map(|statistic| format!("<th>{}</th>", label(statistic.name)));
    let row = |entry: &Entry| {
        let cells = statistics
            .iter()
            .zip(&entry.cells)
            .map(|(statistic, cell)| format!("<td>{}</td>", statistic.text(cell.value)));
        format!("<tr><th>{}</th>{}</tr>\n", escaped(&entry.name), cells.collect::<String>())
    };
    let notes = statistics
        .iter()
        .map(|statistic| format!("<b>{}:</b> {} ", label(statistic.name), escaped(statistic.help)));
    format!(
        "<h2>{}</h2><div class=\"charts\">{}</div>\n<p \
         class=\"notes\">{}</p><table><thead><tr><th>{}</th>{}</tr></thead><tbody>\n{}</tbody></table>\n",
        label(listing.name),
        charts.collect::<String>(),
        notes.collect::<String>(),
        label(listing.noun),
        headers.collect::<String>(),
        listing.entries.iter().map(row).collect::<String>(),
    )
}

fn chart(kind: Chart, statistic: &Statistic, points: &[(&Entry, f64)]) -> String {
    let most = points.iter().map(|(_, value)| *value).fold(f64::MIN_POSITIVE, f64::max);
    let drawing = if let Chart::Ranking(_) = kind {
        let bar = |(entry, value): &(&Entry, f64)| {
            format!(
                "<span>{}</span><span><i style=\"width:{:.1}%\"></i>{}</span>",
                escaped(&entry.name),
                78.0 * value / most,
                statistic.text(Some(*value))
            )
        };
        format!("<div class=\"ranking\">{}</div>", points.iter().map(bar).collect::<String>())
    } else {
        let step = WIDTH / points.len() as f64;
        let place = |at: usize| (step * (at as f64 + 0.5), HEIGHT * (1.0 - points[at].1 / most));
        let mark = |(at, (entry, value)): (usize, &(&Entry, f64))| {
            let ((x, y), text) = (place(at), statistic.text(Some(*value)));
            let shape = match kind {
                Chart::Line(_) => {
                    let (from_x, from_y) = place(at.saturating_sub(1));
                    format!(
                        "<path d=\"M{from_x:.1} {from_y:.1}L{x:.1} {y:.1}\"/><circle cx=\"{x:.1}\" \
                         cy=\"{y:.1}\" r=\"3\"/>"
                    )
                }
                _ => format!(
                    "<rect x=\"{:.1}\" y=\"{y:.1}\" width=\"{:.1}\" height=\"{:.1}\"/>",
                    x - 0.4 * step,
                    0.8 * step,
                    HEIGHT - y
                ),
            };
            let labels = format!(
                "<text x=\"{x:.1}\" y=\"{:.1}\">{text}</text><text x=\"{x:.1}\" y=\"{}\">{}</text>",
                y - 7.0,
                HEIGHT + 15.0,
                escaped(&entry.id)
            );
            // Where they would run into each other, only some have them.
            let has_labels = at % (28.0 / step).ceil() as usize == 0;
            format!(
                "<g><title>{}: {text}</title>{shape}{}</g>",
                escaped(&entry.name),
                if has_labels { &labels } else { "" }
            )
        };
        format!(
            "<svg viewBox=\"0 -20 {WIDTH} {}\">{}</svg>",
            HEIGHT + 40.0,
            points.iter().enumerate().map(mark).collect::<String>()
        )
    };
    format!("<figure><figcaption>{}</figcaption>{drawing}</figure>", kind.title())
}

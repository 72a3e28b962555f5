//! A report as one page, with no script and nothing that it has to fetch.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::listing::Entry;
use super::{Listing, Report};
use crate::engine::Keyword;
use crate::game::Measure;
use crate::game::study::{Chart, Statistic};
use crate::table::words::{counted, label};

/// The drawing area of a chart.
const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 170.0;

pub fn page(report: &Report, project: &str) -> String {
    let summary = &report.summary;
    let findings = report.findings.iter().map(|found| {
        html! {
            (found.oddity.summary) " "
            small { (counted(found.games as usize, "game")) ", such as seed " (found.example.seed.to_string()) }
        }
    });
    let unseen = report
        .never_seen
        .iter()
        .map(|row| html! { (row.name.as_str()) " " small { (row.table) } });
    let unused = report.not_judged.iter().map(
        |unused| html! { (unused.row.name.as_str()) " " small { (unused.reason.in_words()) } },
    );
    let unfired = report
        .never_fired
        .iter()
        .map(|rule| html! { (rule) " " small { "never fired" } });
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                title { (project) ": balance report" }
                style { (PreEscaped(include_str!("../../assets/report.css"))) }
            }
            body {
                h1 { (project) }
                @if let Some(warning) = report.warning() {
                    p.warning { (warning) }
                }
                p {
                    (summary.provenance()) ": " (summary.wins) " won, " (summary.losses) " lost, "
                    (summary.draws) " drawn, " (summary.stalls) " stalled."
                }
                div.figures {
                    @for measure in Measure::ALL {
                        @let estimate = summary.estimate(*measure);
                        div {
                            h3 { (measure.title()) }
                            b { (measure.level(estimate.value)) }
                            small { "95% interval " (measure.interval(estimate)) }
                        }
                    }
                }
                (list("Loops and stalls", findings.collect()))
                @for listing in &report.listings { (section(listing)) }
                (list("Not judged", unused.collect()))
                (list("Never seen", unseen.chain(unfired).collect()))
            }
        }
    };
    page.into_string()
}

fn list(title: &str, items: Vec<Markup>) -> Markup {
    html! {
        h2 { (title) }
        @if items.is_empty() {
            p { "None." }
        } @else {
            ul { @for item in items { li { (item) } } }
        }
    }
}

fn section(listing: &Listing) -> Markup {
    let statistics = listing.statistics;
    html! {
        h2 { (label(listing.name)) }
        div.charts {
            @for (kind, column, points) in listing.charts() { (chart(kind, &statistics[column], &points)) }
        }
        p.notes {
            @for statistic in statistics { b { (label(statistic.name)) ":" } " " (statistic.help) " " }
        }
        table {
            thead {
                tr {
                    th { (label(listing.noun)) }
                    @for statistic in statistics { th { (label(statistic.name)) } }
                }
            }
            tbody {
                @for entry in &listing.entries {
                    tr {
                        th { (entry.name.as_str()) }
                        @for (statistic, cell) in statistics.iter().zip(&entry.cells) {
                            td { (statistic.text(cell.value)) }
                        }
                    }
                }
            }
        }
    }
}

fn chart(kind: Chart, statistic: &Statistic, points: &[(&Entry, f64)]) -> Markup {
    let most = points
        .iter()
        .map(|(_, value)| *value)
        .fold(f64::MIN_POSITIVE, f64::max);
    html! {
        figure {
            figcaption { (kind.title()) }
            @if let Chart::Ranking(_) = kind {
                div.ranking {
                    @for (entry, value) in points {
                        span { (entry.name.as_str()) }
                        span {
                            i style={ "width:" (rounded(78.0 * value / most)) "%" } {}
                            (statistic.text(Some(*value)))
                        }
                    }
                }
            } @else {
                (plot(kind, statistic, points, most))
            }
        }
    }
}

/// A line or bars, on which `most` reaches the top.
fn plot(kind: Chart, statistic: &Statistic, points: &[(&Entry, f64)], most: f64) -> Markup {
    let step = WIDTH / points.len() as f64;
    let x = |at: usize| step * (at as f64 + 0.5);
    let y = |at: usize| HEIGHT * (1.0 - points[at].1 / most);
    let point = |at: usize| format!("{} {}", rounded(x(at)), rounded(y(at)));
    // Where labels would run into each other, only some points have them.
    let has_labels = |at: usize| at.is_multiple_of((28.0 / step).ceil() as usize);
    html! {
        svg viewBox={ "0 -20 " (WIDTH) " " (HEIGHT + 40.0) } {
            @for (at, (entry, value)) in points.iter().enumerate() {
                @let shown = statistic.text(Some(*value));
                g {
                    title { (entry.name.as_str()) ": " (shown) }
                    @if let Chart::Line(_) = kind {
                        path d={ "M" (point(at.saturating_sub(1))) "L" (point(at)) } {}
                        circle cx=(rounded(x(at))) cy=(rounded(y(at))) r="3" {}
                    } @else {
                        rect x=(rounded(x(at) - 0.4 * step)) y=(rounded(y(at)))
                            width=(rounded(0.8 * step)) height=(rounded(HEIGHT - y(at))) {}
                    }
                    @if has_labels(at) {
                        text x=(rounded(x(at))) y=(rounded(y(at) - 7.0)) { (shown) }
                        text x=(rounded(x(at))) y=(HEIGHT + 15.0) { (entry.id.as_str()) }
                    }
                }
            }
        }
    }
}

fn rounded(length: f64) -> String {
    format!("{length:.1}")
}

//! `deckbench tune`

use std::io::Write;
use std::path::PathBuf;

use super::batch::{BatchFlags, measure};
use super::columns::table;
use super::{ExitStatus, terminal};
use crate::game::Measure;
use crate::lab::tune::{Point, Request, TunedParameter, Tuning, USUAL_POINTS};
use crate::table::store::{Home, Risk};
use crate::{Error, Project};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// The table, such as enemies or settings
    table: String,
    /// The row's id
    row: String,
    /// The number in it, such as hp_min or moves[0].effects[0].amount; a setting needs none
    path: Option<String>,
    /// The lowest value to try [default: half the present one]
    #[arg(long, value_name = "N")]
    from: Option<i32>,
    /// The highest value to try [default: one and a half times the present one]
    #[arg(long, value_name = "N")]
    to: Option<i32>,
    /// How many values to spread over that range
    #[arg(long, value_name = "N", default_value_t = USUAL_POINTS, value_parser = clap::value_parser!(u32).range(2..=200))]
    points: u32,
    /// Find the value that gives this: 55% for a win rate, or a number for the other measures
    #[arg(long, value_name = "GOAL", value_parser = goal)]
    target: Option<Goal>,
    /// win_rate, hp_lost or turns [default: win_rate, and for one fight hp_lost unless the target
    /// has a %]
    #[arg(long, value_name = "NAME", value_parser = measure)]
    measure: Option<Measure>,
    /// Save the value that was found, if the target is in reach
    #[arg(long, requires = "target")]
    apply: bool,
    /// Save even into a table that deckbench.json puts outside the project
    #[arg(long, requires = "apply")]
    force: bool,
    #[command(flatten)]
    batch: BatchFlags,
}

#[derive(Clone, Copy)]
struct Goal {
    number: f64,
    is_percent: bool,
}

fn goal(text: &str) -> Result<Goal, &'static str> {
    let number = text
        .trim()
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number >= 0.0);
    Ok(Goal {
        number: number.ok_or("expected a number, as in 55% or 12")?,
        is_percent: text.trim().ends_with('%'),
    })
}

fn request(
    arguments: &Arguments,
    parameter: TunedParameter,
    usual: Measure,
) -> Result<Request, crate::game::SetupError> {
    let Arguments {
        from, to, target, ..
    } = *arguments;
    let implied = target
        .filter(|goal| goal.is_percent)
        .map(|_| Measure::WinRate);
    let measure = arguments.measure.or(implied).unwrap_or(usual);
    if target.is_some_and(|goal| {
        goal.is_percent != (measure == Measure::WinRate) || goal.is_percent && goal.number > 100.0
    }) {
        let advice = "a win rate's target is from 0% to 100%, with its %; any other has none, and \
            may need --measure";
        return Err(crate::game::SetupError::Request(advice.into()));
    }
    let usual = parameter.usual_range();
    let span = usual.end() - usual.start();
    // An end that is left out must not come on the wrong side of the other.
    let range = match (from, to) {
        (None, None) => None,
        (Some(from), None) if from >= *usual.end() => {
            Some(from..=from.saturating_add(span).min(*parameter.limits.end()))
        }
        (None, Some(to)) if to <= *usual.start() => Some(
            *parameter
                .within_limits(to.saturating_sub(span)..=to)
                .start()..=to,
        ),
        _ => Some(from.unwrap_or(*usual.start())..=to.unwrap_or(*usual.end())),
    };
    Ok(Request {
        parameter,
        range,
        points: arguments.points,
        measure,
        target: target.map(|goal| goal.number / measure.scale()),
    })
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let mut project = Project::open(&arguments.project)?;
    let version = project.playable()?;
    let parameter = TunedParameter::named(
        &version.document,
        &arguments.table,
        &arguments.row,
        arguments.path.as_deref(),
    );
    let request = parameter
        .and_then(|parameter| {
            request(
                arguments,
                parameter,
                arguments.batch.usual_measure(&version),
            )
        })
        .map_err(Error::from)?;
    let tuning = arguments
        .batch
        .study(|lab| lab.tune(&version, &request, &mut |_| {}))?;
    arguments
        .batch
        .work
        .print(out, &tuning, || text(&tuning, &request.parameter))?;
    let answer = tuning
        .answer
        .as_ref()
        .filter(|answer| answer.is_worth_applying());
    if let Some(answer) = answer.filter(|_| arguments.apply) {
        let mut document = version.document.clone();
        request
            .parameter
            .turn(&version.document, answer.value)
            .apply(&mut document);
        if arguments.force {
            project.store.consent_to(Risk::OutsideProject);
        }
        project.store.save(&document, &Home::of_user())?;
        terminal::note(&format!("Saved {} = {}", tuning.cell, answer.value));
    }
    Ok(
        if tuning.points.is_empty() || tuning.target.is_some() && answer.is_none() {
            ExitStatus::Failed
        } else {
            ExitStatus::Fine
        },
    )
}

fn text(tuning: &Tuning, parameter: &TunedParameter) -> String {
    let measure = tuning.measure;
    let row = |point: &Point| {
        let estimate = tuning.estimate(point);
        let mark = if point.value == tuning.current {
            "now"
        } else {
            ""
        };
        vec![
            mark.into(),
            point.value.to_string(),
            measure.level(estimate.value),
            measure.interval(estimate),
        ]
    };
    let mut lines = Vec::from_iter(
        tuning
            .points
            .first()
            .map(|point| format!("{}, for each value", point.summary.provenance())),
    );
    lines.push(format!("{}{}", tuning.cell, parameter.partner_note()));
    lines.push(
        table(
            1,
            ["", "Value", &measure.title(), "95% interval"],
            tuning.points.iter().map(row),
        )
        .trim_end()
        .into(),
    );
    lines.extend(
        tuning
            .refused
            .iter()
            .map(|refused| format!("{} cannot be played: {}", refused.value, refused.reason)),
    );
    lines.extend(tuning.conclusion());
    lines.join("\n") + "\n"
}

//! `deckbench new`

use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};

use super::ExitStatus;
use crate::Project;
use crate::rule_sets::templates::TEMPLATES;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that has no tables yet
    dir: PathBuf,
    /// What to start from
    #[arg(long, value_name = "NAME", default_value = TEMPLATES[0].name, value_parser = templates())]
    template: String,
}

fn templates() -> PossibleValuesParser {
    PossibleValuesParser::new(
        TEMPLATES
            .iter()
            .map(|template| PossibleValue::new(template.name).help(template.summary)),
    )
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    Project::create(&arguments.dir, &arguments.template)?;
    let dir = arguments.dir.display();
    writeln!(
        out,
        "Wrote the `{}` template to {dir}. Open it with: deckbench {dir}",
        arguments.template
    )?;
    Ok(ExitStatus::Fine)
}

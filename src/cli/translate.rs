//! `deckbench translate`

use std::io::Write;
use std::path::PathBuf;

use super::ExitStatus;
use crate::game::SetupError;
use crate::table::store::{Home, Risk};
use crate::table::translations;
use crate::table::words::grouped;
use crate::{Error, Project};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// The languages to add, by codes such as de or pt-BR
    #[arg(value_name = "CODE")]
    languages: Vec<String>,
    /// Write the table even if deckbench.json puts it outside the project
    #[arg(long)]
    force: bool,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let refusal = |reason: String| Error::from(SetupError::Request(reason));
    let mut store = Project::open(&arguments.project)?.store;
    let mut document = store.saved().clone();
    let Some(collect) = document.schema.source_texts else {
        return Err(refusal(format!(
            "a `{}` game cannot be translated",
            document.schema.game
        ))
        .into());
    };
    if let Some(objection) = arguments
        .languages
        .iter()
        .find_map(|code| translations::objection(code))
    {
        return Err(refusal(objection).into());
    }
    if let Some(fault) = document.first_fault() {
        anyhow::bail!("the texts cannot be collected: {fault}");
    }
    translations::update(&document, &arguments.languages).apply(&mut document);
    let languages = translations::languages(&document);
    if languages.is_empty() {
        return Err(
            refusal("the project has no language yet; give a code, such as `de`".into()).into(),
        );
    }
    if arguments.force {
        store.consent_to(Risk::OutsideProject);
    }
    store.save(&document, &Home::of_user())?;
    let texts = collect(&document);
    for language in languages {
        let dictionary = language.dictionary(&document);
        let done = texts
            .iter()
            .filter(|text| dictionary.get(&text.key, &text.text).is_some())
            .count();
        let [done, all] = [done, texts.len()].map(|count| grouped(count as i64));
        writeln!(
            out,
            "{}: {done} of {all} texts are translated",
            language.code
        )?;
    }
    Ok(ExitStatus::Fine)
}

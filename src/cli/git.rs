//! `deckbench git-setup` and `deckbench merge`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{ExitStatus, terminal};
use crate::Project;
use crate::rule_sets::RuleSet;
use crate::table::TableSchema;
use crate::table::git::{self, GitError};
use crate::table::store::layout::absolute;

#[derive(clap::Args)]
pub struct SetUpArguments {
    /// A project's folder, in a git repository
    project: PathBuf,
}

#[derive(clap::Args)]
pub struct MergeArguments {
    /// The table as both sides found it
    base: PathBuf,
    /// Our version, which is replaced by the result
    ours: PathBuf,
    /// Their version
    theirs: PathBuf,
    /// The table's file in its project, which tells what kind of table it is [default: OURS]
    #[arg(long, value_name = "FILE")]
    name: Option<PathBuf>,
}

pub(super) fn set_up(
    arguments: &SetUpArguments,
    out: &mut impl Write,
) -> anyhow::Result<ExitStatus> {
    let store = Project::open(&arguments.project)?.store;
    git::set_up(store.layout(), &std::env::current_exe()?)?;
    writeln!(
        out,
        "Git now merges this project's tables by row and field. Commit .gitattributes, and have everyone on the team run this once."
    )?;
    Ok(ExitStatus::Fine)
}

pub(super) fn merge(
    arguments: &MergeArguments,
    out: &mut impl Write,
) -> anyhow::Result<ExitStatus> {
    let name = arguments.name.as_ref().unwrap_or(&arguments.ours);
    let files = [&arguments.base, &arguments.ours, &arguments.theirs].map(PathBuf::as_path);
    let is_clean = match git::merge_files(schema_of(name), files) {
        Ok(conflicts) => {
            for conflict in &conflicts {
                writeln!(
                    out,
                    "Conflict in {}: {:.60} or {:.60}",
                    conflict.location(),
                    conflict.ours,
                    conflict.theirs
                )?;
            }
            conflicts.is_empty()
        }
        Err(GitError::Unreadable(fault)) => {
            terminal::note(&format!(
                "{} is merged by its lines, since one side cannot be read: {}",
                name.display(),
                fault.cause
            ));
            git::merge_lines(files)?
        }
        Err(error) => return Err(error.into()),
    };
    Ok(if is_clean {
        ExitStatus::Fine
    } else {
        ExitStatus::Failed
    })
}

/// The schema only tells which spellings mean the same, so any will do for a file of no project.
fn schema_of(file: &Path) -> &'static TableSchema {
    let in_its_project = Project::open(file).ok().and_then(|project| {
        let at = project
            .store
            .layout()
            .files
            .iter()
            .position(|table| *table == absolute(file))?;
        project.store.saved().schema.tables.get(at)
    });
    let mut tables = RuleSet::schemas()
        .into_iter()
        .flat_map(|schema| &schema.tables);
    let by_name = || tables.find(|table| file.file_stem().is_some_and(|stem| stem == table.name));
    in_its_project
        .or_else(by_name)
        .unwrap_or(&RuleSet::Deck.schema().tables[0])
}

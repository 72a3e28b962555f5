//! Tables in git: merging them by row and field.

use std::path::Path;
use std::process::Command;

use rustc_hash::FxHashSet;
use similar::{DiffTag, TextDiff};

use super::check::codes;

use super::merge::{Conflict, Merged, merge};
use super::store::atomic::{self, WriteError};
use super::store::layout::{Layout, relative};
use super::store::table_file::{file_name, read_bytes};
use super::{Table, TableSchema, Unreadable};

const DRIVER: &str = "deckbench";
#[cfg(windows)]
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("git could not be run: {0}")]
    NotRun(#[from] std::io::Error),
    #[error("the project has to be in a git repository of yours. git says: {0}")]
    Refused(String),
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// Makes git merge the project's tables with `program`. The repository names the driver, and each
/// person's own settings say where it is.
pub fn set_up(layout: &Layout, program: &Path) -> Result<(), GitError> {
    // Git hands the line to a shell, even on Windows, and takes `%` for its own.
    let program = program
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    let program = program.replace('\'', r"'\''").replace('%', "%%");
    let settings = [
        ("name", "Deckbench's tables, by row and field".into()),
        ("driver", format!("'{program}' merge %O %A %B --name %P")),
    ];
    for (key, value) in settings {
        let key = format!("merge.{DRIVER}.{key}");
        let mut git = Command::new("git");
        // Started from the window, it would flash a console of its own.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut git, CREATE_NO_WINDOW);
        let done = git
            .current_dir(&layout.folder)
            .args(["config", "--local", &key, &value])
            .output()?;
        if !done.status.success() {
            return Err(GitError::Refused(
                String::from_utf8_lossy(&done.stderr).trim().into(),
            ));
        }
    }
    let file = layout.folder.join(".gitattributes");
    let attributes = with_attributes(read_bytes(&file)?.unwrap_or_default(), layout);
    Ok(atomic::write(&file, &attributes)?)
}

/// `old`, with a line for each table that it lacks.
fn with_attributes(mut old: Vec<u8>, layout: &Layout) -> Vec<u8> {
    let known = String::from_utf8_lossy(&old).into_owned();
    for file in layout
        .files
        .iter()
        .filter(|file| file.starts_with(&layout.folder))
    {
        let pattern = relative(file, &layout.folder).replace(' ', "[[:space:]]");
        let line = format!("/{pattern} merge={DRIVER}");
        if known.lines().all(|other| other != line) {
            old.extend(old.last().filter(|last| **last != b'\n').map(|_| b'\n'));
            old.extend(line.bytes().chain([b'\n']));
        }
    }
    old
}

/// Merges as git's driver: the result goes into `ours`. Returns the conflicts, which stand there
/// between markers.
pub fn merge_files(
    schema: &'static TableSchema,
    [base, ours, theirs]: [&Path; 3],
) -> Result<Vec<Conflict>, GitError> {
    let read = |file: &Path| -> Result<_, Unreadable> {
        let bytes = read_bytes(file)?.ok_or_else(|| {
            Unreadable::new(
                &codes::UNREADABLE,
                &file_name(file),
                "there is no such file",
            )
        })?;
        // A file that both sides added has an empty ancestor. An empty side is a damaged file, and
        // not a wish to delete every row.
        let table = if bytes.is_empty() && file == base {
            Table::empty(schema)
        } else {
            Table::from_bytes(schema, &file_name(file), &bytes)
        };
        table
            .unreadable
            .as_deref()
            .cloned()
            .map_or(Ok((table.clone(), bytes)), Err)
    };
    let (base_table, _) = read(base)?;
    let (our_table, layout) = read(ours)?;
    let our_table = our_table.recognising(&[&base_table]);
    let their_table = read(theirs)?.0.recognising(&[&base_table, &our_table]);
    let merged = |yielded| merge(&base_table, &our_table, &their_table, &yielded);
    let Merged { table, conflicts } = merged(FxHashSet::default());
    let mut bytes = table.to_file(ours, Some(&layout))?;
    if !conflicts.is_empty() {
        let other = merged(
            conflicts
                .iter()
                .map(|conflict| conflict.site.clone())
                .collect(),
        )
        .table
        .to_file(ours, Some(&layout))?;
        bytes = with_markers(
            &String::from_utf8_lossy(&bytes),
            &String::from_utf8_lossy(&other),
        )
        .into();
    }
    atomic::write(ours, &bytes)?;
    Ok(conflicts)
}

/// Git's own merge by lines, for files that are no tables. Returns whether it was clean.
pub fn merge_lines([base, ours, theirs]: [&Path; 3]) -> Result<bool, GitError> {
    Ok(Command::new("git")
        .args(["merge-file", "--"])
        .args([ours, base, theirs])
        .status()?
        .success())
}

fn with_markers(ours: &str, theirs: &str) -> String {
    let diff = TextDiff::from_lines(ours, theirs);
    let whole_lines = |lines: &[&str]| {
        lines
            .iter()
            .map(|line| line.trim_end_matches('\n').to_owned() + "\n")
            .collect::<String>()
    };
    let part = |op: &similar::DiffOp| match op.as_tag_tuple() {
        (DiffTag::Equal, same, _) => diff.old_slices()[same].concat(),
        (_, old, new) => format!(
            "<<<<<<< ours\n{}=======\n{}>>>>>>> theirs\n",
            whole_lines(&diff.old_slices()[old]),
            whole_lines(&diff.new_slices()[new])
        ),
    };
    diff.ops().iter().map(part).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::conflict_markers::MarkedFile;
    use crate::table::fixture::SCHEMA;
    use crate::table::store::Manifest;

    fn file(rows: &str) -> String {
        Table::from_text(&SCHEMA.tables[0], "", &format!("[{rows}]"))
            .unwrap()
            .to_text()
    }

    /// What the driver leaves in our file, and how many conflicts it reports.
    fn driven(sides: [&str; 3]) -> (String, usize) {
        let folder = tempfile::tempdir().unwrap();
        let files = ["base", "ours", "theirs"].map(|name| folder.path().join(name));
        files
            .iter()
            .zip(sides)
            .for_each(|(path, rows)| std::fs::write(path, file(rows)).unwrap());
        let conflicts = merge_files(
            &SCHEMA.tables[0],
            files.each_ref().map(|path| path.as_path()),
        )
        .unwrap();
        (std::fs::read_to_string(&files[1]).unwrap(), conflicts.len())
    }

    #[test]
    fn neighbouring_cells_and_rows_added_at_the_end_merge() {
        let merged = driven([
            r#"{"id":"a","age":1,"name":"A"}"#,
            r#"{"id":"a","age":2,"name":"A"},{"id":"b"}"#,
            r#"{"id":"a","age":1,"name":"B"},{"id":"c"}"#,
        ]);
        assert_eq!(
            merged,
            (
                file(r#"{"id":"a","age":2,"name":"B"},{"id":"b"},{"id":"c"}"#),
                0
            )
        );
    }

    #[test]
    fn a_conflict_is_marked_and_reads_back_as_a_choice_for_that_cell() {
        let (text, conflicts) = driven([
            r#"{"id":"a","age":1,"name":"A"},{"id":"b"}"#,
            r#"{"id":"a","age":2,"name":"A"}"#,
            r#"{"id":"a","age":3,"name":"B"},{"id":"b","age":4}"#,
        ]);
        let fault = Table::from_bytes(&SCHEMA.tables[0], "pets.data", text.as_bytes())
            .unreadable
            .unwrap();
        assert_eq!((conflicts, fault.code.name), (2, "merge-conflict"));
        let marked = MarkedFile::read(&SCHEMA.tables[0], &text).unwrap();
        let usual = marked.resolved(&marked.usual_choices());
        let sides: Vec<_> = usual
            .conflicts
            .iter()
            .map(|each| format!("{} / {}", each.ours, each.theirs))
            .collect();
        assert_eq!(sides, ["2 / 3", "no such row / the row"]);
        assert_eq!(
            usual.table.to_text(),
            file(r#"{"id":"a","age":2,"name":"B"},{"id":"b","age":4}"#)
        );
        let other = marked.resolved(&[usual.conflicts[0].site.clone()].into_iter().collect());
        assert_eq!(
            other.table.to_text(),
            file(r#"{"id":"a","age":3,"name":"B"}"#)
        );
    }

    #[test]
    fn a_side_that_is_an_empty_file_deletes_no_rows() {
        let folder = tempfile::tempdir().unwrap();
        let files = ["base", "ours", "theirs"].map(|name| folder.path().join(name));
        let ours = file(r#"{"id":"a"},{"id":"b"}"#);
        for (path, text) in files.iter().zip([&*file(r#"{"id":"a"}"#), &ours, ""]) {
            std::fs::write(path, text).unwrap();
        }
        let paths = files.each_ref().map(|path| path.as_path());
        let outcome = merge_files(&SCHEMA.tables[0], paths);
        assert!(matches!(outcome, Err(GitError::Unreadable(_))));
        assert_eq!(std::fs::read_to_string(&files[1]).unwrap(), ours);
    }

    #[test]
    fn attributes_are_added_once_and_after_what_is_there() {
        let folder = tempfile::tempdir().unwrap();
        let layout = Layout::new(folder.path(), &SCHEMA, &Manifest::default()).unwrap();
        let once = with_attributes(b"*.png binary".into(), &layout);
        assert!(once.starts_with(b"*.png binary\n/pets.data merge=deckbench\n"));
        assert_eq!(with_attributes(once.clone(), &layout), once);
    }
}

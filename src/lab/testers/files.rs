//! Reading the files that testers send.

use std::path::Path;

use crate::game::playable::{RUNS_ENDING, RunsFile, TesterRun};
use crate::game::{Setup, stored};
use crate::table::store::table_file::file_name;
use crate::table::words::quoted;
use crate::table::{Document, folder};

#[derive(Clone, Default)]
pub struct SentRuns {
    pub runs: Vec<SentRun>,
    /// Why each file or run that does not count was skipped.
    pub skipped: Vec<String>,
}

#[derive(Clone)]
pub struct SentRun {
    pub file: String,
    /// Its place in that file, from 1.
    pub number: usize,
    pub tester: String,
    pub run: TesterRun,
}

impl SentRun {
    pub fn skipped_because(&self, cause: impl std::fmt::Display) -> String {
        format!("{}, run {}: {cause}", self.file, self.number)
    }
}

pub fn is_a_runs_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case(RUNS_ENDING))
}

impl SentRuns {
    /// Adds a file, or every file of runs in a folder.
    pub fn add(&mut self, path: &Path, document: &Document) {
        if path.is_dir() {
            let mut files: Vec<_> = folder::entries(path)
                .iter()
                .map(|entry| entry.path())
                .collect();
            files.retain(|file| is_a_runs_file(file) && !file.is_dir());
            files.sort();
            return files.iter().for_each(|file| self.add(file, document));
        }
        match stored::read(path, "a file of runs") {
            Ok(file) => self.add_runs(&file_name(path), file, document),
            Err(fault) => self.skipped.push(fault.to_string()),
        }
    }

    pub fn add_runs(&mut self, name: &str, file: RunsFile, document: &Document) {
        let game = document.schema.game;
        if file.game != game {
            let other = quoted(&file.game);
            return self.skipped.push(format!(
                "{name}: it is of the rule set {other}, and this project's is `{game}`"
            ));
        }
        for (number, run) in (1..).zip(file.runs) {
            let sent = SentRun {
                file: name.into(),
                number,
                tester: file.tester.clone(),
                run,
            };
            if is_as_a_build_plays(&sent.run) {
                self.runs.push(sent);
            } else {
                self.skipped.push(
                    sent.skipped_because("it has cheats, or a start that a build does not offer"),
                );
            }
        }
        self.keep_each_run_once();
    }

    /// Every file of a tester holds all their runs so far, and a later one may have more of the
    /// last.
    fn keep_each_run_once(&mut self) {
        let mut places = rustc_hash::FxHashMap::default();
        let mut once: Vec<SentRun> = Vec::new();
        for sent in self.runs.drain(..) {
            let replay = &sent.run.replay;
            let identity = (
                replay.seed.get(),
                replay.content.short().to_owned(),
                replay.setup.scope(),
            );
            let at = *places.entry(identity).or_insert(once.len());
            let worth = |sent: &SentRun| (sent.run.replay.actions.len(), sent.run.remark.len());
            match once.get_mut(at) {
                Some(earlier) if worth(&sent) > worth(earlier) => *earlier = sent,
                Some(_) => {}
                None => once.push(sent),
            }
        }
        self.runs = once;
    }
}

fn is_as_a_build_plays(run: &TesterRun) -> bool {
    let replay = &run.replay;
    let offered = Setup {
        character: replay.setup.character.clone(),
        level: replay.setup.level,
        ..Setup::default()
    };
    replay.setup == offered
        && replay.start.is_none()
        && replay
            .actions
            .iter()
            .all(|command| command.name() != "cheat")
}

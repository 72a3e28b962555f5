//! New, open, save and replays, with the questions that they ask on the way.

use std::path::Path;
use std::rc::Rc;

use super::app::App;
use super::dialogs::{Answer, PathRequest, Question, Wanted};
use super::workspace::Workspace;
use crate::game::replay::{self, Replay};
use crate::rule_sets::RuleSet;
use crate::table::check::Tally;
use crate::table::git;
use crate::table::store::{SaveError, Store};
use crate::table::words::counted;

impl App {
    /// Goes on with `then` once unsaved work has been saved or given up.
    pub fn after_unsaved_work(&mut self, then: impl Fn(&mut App) + 'static) {
        let then: Rc<dyn Fn(&mut App)> = Rc::new(then);
        if !self.balance.tournaments.is_unsaved() {
            return self.after_unsaved_tables(then);
        }
        self.dialogs.open(Question {
            title: "Leave the tournament?".into(),
            body: "Its standings are not saved. That is done under Balance › Tournaments.".into(),
            details: Vec::new(),
            answers: vec![Answer::new("Lose the standings", move |app| {
                app.after_unsaved_tables(then.clone())
            })],
        });
    }

    fn after_unsaved_tables(&mut self, then: Rc<dyn Fn(&mut App)>) {
        let workspace = &self.context.workspace;
        if !workspace.is_modified() {
            return then(self);
        }
        let changed = workspace
            .document()
            .tables()
            .filter(|(id, table)| **table != workspace.saved()[*id]);
        let changed: Vec<_> = changed.map(|(_, table)| table.schema.name).collect();
        let after_saving = then.clone();
        self.dialogs.open(Question {
            title: format!("Save the changes to {}?", workspace.name()),
            body: format!("There are unsaved changes in: {}.", changed.join(", ")),
            details: Vec::new(),
            answers: vec![
                Answer::new("Save", move |app| {
                    app.save_then(move |app| after_saving(app))
                }),
                Answer::new("Don't save", move |app| then(app)),
            ],
        });
    }

    pub fn open(&mut self) {
        self.ask_for_path(PathRequest::new(
            "Open a project",
            Wanted::Folder,
            |app, path| app.open_path(path),
        ));
    }

    pub fn open_path(&mut self, path: &Path) -> anyhow::Result<()> {
        // Read now to refuse a wrong path at once, and again later in case saving has changed it.
        Store::open(path, &RuleSet::schemas())?;
        let path = path.to_owned();
        self.after_unsaved_work(move |app| match Store::open(&path, &RuleSet::schemas()) {
            Ok(store) => app.adopt(Workspace::of_store(store)),
            Err(error) => app.report_failure("Not opened", &error),
        });
        Ok(())
    }

    pub fn save_then(&mut self, then: impl Fn(&mut App) + 'static) {
        if !self.merge_from_disk() {
            return;
        }
        let workspace = &self.context.workspace;
        let Some(store) = workspace.store() else {
            return self.save_as_then(then);
        };
        let live = || {
            workspace
                .document()
                .tables()
                .filter(|(_, table)| table.schema.in_jengine)
        };
        let drafts = live()
            .flat_map(|(_, table)| table.rows())
            .filter(|row| row.is_draft())
            .count();
        let errors = Tally::of(workspace.report().problems()).errors;
        if !(store.layout().in_jengine_game() && workspace.is_modified() && errors + drafts > 0) {
            return self.save_now(&then);
        }
        let unfinished = [(errors, "error"), (drafts, "draft")]
            .into_iter()
            .filter(|(count, _)| *count > 0);
        let unfinished: Vec<_> = unfinished
            .map(|(count, noun)| counted(count, noun))
            .collect();
        self.dialogs.open(Question {
            title: "Save into the game's own files?".into(),
            body: format!(
                "The project has {}. The game may refuse to load errors, and it plays drafts like \
                 any other row.",
                unfinished.join(" and ")
            ),
            details: workspace
                .report()
                .errors()
                .map(ToString::to_string)
                .collect(),
            answers: vec![Answer::new("Save anyway", move |app| app.save_now(&then))],
        });
    }

    fn save_now(&mut self, then: &dyn Fn(&mut App)) {
        let elsewhere = Answer::new("Save elsewhere…", |app| app.save_as_then(|_| {}));
        let (body, answers) = match self.context.workspace.save(&self.home) {
            Ok(()) => {
                let unread = self.context.workspace.document().first_fault().cloned();
                match unread {
                    Some(fault) => self.context.refuse(format!(
                        "Saved, except {}, which is not mended yet",
                        fault.file
                    )),
                    None => self.context.tell("Saved"),
                }
                return then(self);
            }
            Err(SaveError::ChangedOnDisk(file)) => (
                format!(
                    "{file} has changed on disk and cannot be read now, so your edits cannot be \
                     merged with it. Mend it there and save again, or replace it with the table \
                     as you have it."
                ),
                vec![
                    elsewhere,
                    Answer::new("Back up and replace", App::overrule_the_disk),
                ],
            ),
            Err(SaveError::NeedsConsent { risk, reason }) => {
                let anyway = Answer::new("Save anyway", move |app| {
                    app.context.workspace.consent_to(risk);
                    app.save_then(|_| {});
                });
                (
                    format!("Your changes are still here, but {reason}"),
                    vec![elsewhere, anyway],
                )
            }
            Err(error) => (
                format!("{error}\n\nYour changes are still here, and no file is half written."),
                vec![
                    Answer::new("Try again", |app| app.save_then(|_| {})),
                    elsewhere,
                ],
            ),
        };
        log::error!("Not saved: {}", body.replace("\n\n", " "));
        self.dialogs.open(Question {
            title: "Not saved".into(),
            body,
            details: Vec::new(),
            answers,
        });
    }

    fn overrule_the_disk(&mut self) {
        match self.context.workspace.overrule_the_disk(&self.home) {
            Ok(()) => self.save_then(|_| {}),
            Err(error) => self.report_failure("Not backed up, and so not replaced", &error),
        }
    }

    pub fn save_as_then(&mut self, then: impl Fn(&mut App) + 'static) {
        self.ask_for_path(PathRequest::new(
            "Save the project in a folder of its own",
            Wanted::Folder,
            move |app, folder| {
                app.context.workspace.save_as(folder)?;
                app.remember_project();
                app.context.tell(format!("Saved in {}", folder.display()));
                then(app);
                Ok(())
            },
        ));
    }

    pub fn toggle_jengine(&mut self) {
        let now = !self.context.workspace.surroundings().for_jengine;
        if let Err(error) = self
            .context
            .workspace
            .update_manifest(|manifest| manifest.set_targets_jengine(now))
        {
            self.report_failure("The target was not changed", &error);
        }
    }

    pub fn set_up_git(&mut self) {
        let Some(store) = self.context.workspace.store() else {
            return;
        };
        let done = std::env::current_exe()
            .map_err(git::GitError::from)
            .and_then(|program| git::set_up(store.layout(), &program));
        match done {
            Ok(()) => self.context.tell(
                "Git now merges the tables by row and field. Commit .gitattributes, and have your \
                 team do this too.",
            ),
            Err(error) => self.report_failure("Merging was not set up", &error),
        }
    }

    pub fn save_replay(&mut self) {
        let wanted = Wanted::NewFile("Replays", replay::ENDING);
        self.ask_for_path(PathRequest::new(
            "Save the replay",
            wanted,
            move |app, file| {
                let file = wanted.completed(file);
                let mut notice = format!("Saved {}", file.display());
                if let Some(replay) = app.playtest.replay() {
                    replay.write(&file)?;
                    if replay.start.is_some() {
                        notice +=
                            ". It starts in mid-run, at the earliest room that plays the same now.";
                    }
                }
                app.context.tell(notice);
                Ok(())
            },
        ));
    }

    pub fn ask_for_replay(&mut self) {
        self.ask_for_path(PathRequest::new(
            "Open a replay",
            Wanted::File("Replays", &[replay::ENDING]),
            Self::open_replay,
        ));
    }

    pub fn open_replay(&mut self, file: &Path) -> anyhow::Result<()> {
        let replay = Replay::read(file, self.context.workspace.document())?;
        self.playtest
            .open_replay(&self.context, replay, usize::MAX)?;
        self.switch_to(super::app::Tab::Playtest);
        Ok(())
    }

    pub fn report_failure(&mut self, title: &str, cause: &dyn std::fmt::Display) {
        log::error!("{title}: {cause:#}");
        self.dialogs.open(Question {
            title: title.into(),
            body: format!("{cause:#}"),
            details: Vec::new(),
            answers: Vec::new(),
        });
    }
}

//! The runs that the user is in the middle of. They outlast other games, and the program itself.

use std::path::{Path, PathBuf};

use egui::{Id, Ui};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::session::PlaytestSession;
use super::{Playtested, Playtester};
use crate::game::timeline::Timeline;
use crate::game::{Setup, stored};
use crate::table::diff::Renaming;
use crate::table::store::table_file::VERSION;
use crate::table::words::counted;
use crate::ui::context::UiContext;
use crate::view::widgets::{Choice, Picker};

const WHAT: &str = "a run in progress";
const WHAT_OF_EARLIER: &str = "a list of unfinished runs";
const EARLIER_RUNS_KEPT: usize = 20;

#[derive(Clone, Serialize, Deserialize)]
struct KeptRun {
    version: i64,
    setup: Setup,
    timeline: Timeline,
}

/// The runs that were left for another, with the newest first. They have a file of their own, since
/// the run in progress is written after every action.
#[derive(Serialize, Deserialize)]
struct EarlierRuns {
    version: i64,
    runs: Vec<KeptRun>,
}

fn file_of_earlier_runs(file: &Path) -> PathBuf {
    file.with_extension("earlier.json")
}

/// A file that cannot be read is moved aside, since nothing could be kept in its place.
fn read<T: DeserializeOwned>(file: &Path, what: &str) -> Option<T> {
    if !file.exists() {
        return None;
    }
    let read = stored::read(file, what);
    if let Err(error) = &read {
        log::warn!("{error}");
        if let Err(error) = std::fs::rename(file, file.with_extension("unread")) {
            log::warn!("{} could not be moved aside: {error}", file.display());
        }
    }
    read.ok()
}

#[derive(Default)]
pub struct RunKeeper {
    /// `None` until the project is known.
    file: Option<PathBuf>,
    run: Option<KeptRun>,
    earlier: Vec<KeptRun>,
    /// The game on the table is that run.
    is_on_the_table: bool,
    /// The length of that game and the place in it, when it was last kept.
    kept_at: (usize, usize),
}

impl RunKeeper {
    pub fn in_file(file: PathBuf) -> Self {
        let earlier = read::<EarlierRuns>(&file_of_earlier_runs(&file), WHAT_OF_EARLIER);
        Self {
            run: read(&file, WHAT),
            earlier: earlier.map(|earlier| earlier.runs).unwrap_or_default(),
            file: Some(file),
            ..Self::default()
        }
    }

    /// Whether there is a run to go back to.
    pub fn is_waiting(&self) -> bool {
        self.run.is_some() && !self.is_on_the_table
    }

    pub fn follow<G: Playtested>(&mut self, renaming: &Renaming) {
        for run in self.run.iter_mut().chain(&mut self.earlier) {
            G::follow(&mut run.setup, renaming);
            run.timeline.follow::<G>(renaming);
        }
        if self.run.is_some() {
            self.write();
        }
        if !self.earlier.is_empty() {
            self.write_earlier();
        }
    }

    /// Takes note of the game on the table. A run becomes the kept one once a person acts in it.
    pub fn note<G: Playtested>(&mut self, session: &PlaytestSession<G>) {
        let is_a_run = !G::is_two_sided() && !G::is_one_fight(&session.setup);
        let place = (session.timeline.recorded(), session.taken());
        let is_news = !self.is_on_the_table || self.kept_at != place;
        if is_a_run && session.is_played_by_hand && is_news {
            let run = || KeptRun {
                version: VERSION,
                setup: session.setup.clone(),
                timeline: session.timeline.clone(),
            };
            if !self.is_on_the_table
                && let Some(left) = self.run.take()
            {
                self.earlier.insert(0, left);
                self.earlier.truncate(EARLIER_RUNS_KEPT);
                self.write_earlier();
            }
            self.run = (!session.is_over()).then(run);
            self.is_on_the_table = true;
            self.kept_at = place;
            self.write();
        }
    }

    fn write_earlier(&self) {
        let Some(file) = &self.file else { return };
        let earlier = EarlierRuns {
            version: VERSION,
            runs: self.earlier.clone(),
        };
        if let Err(error) = stored::write(&file_of_earlier_runs(file), WHAT_OF_EARLIER, &earlier) {
            log::warn!("the unfinished runs could not be kept: {error}");
        }
    }

    fn write(&self) {
        let Some(file) = &self.file else { return };
        let outcome = match &self.run {
            Some(run) => stored::write(file, WHAT, run).map_err(|error| error.to_string()),
            None if file.exists() => std::fs::remove_file(file).map_err(|error| error.to_string()),
            None => Ok(()),
        };
        if let Err(error) = outcome {
            log::warn!("the run in progress could not be kept: {error}");
        }
    }
}

impl<G: Playtested> Playtester<G> {
    /// Puts another game on the table. A run that was there is kept.
    pub(super) fn put_on_the_table(&mut self, mut session: PlaytestSession<G>) {
        self.keep_the_run();
        self.keeper.is_on_the_table = false;
        // Otherwise its first frame would show a bot's hand.
        session.seat(&self.seats);
        self.session = Some(session);
        self.failure = None;
        self.setting_up = false;
    }

    pub(super) fn keep_the_run(&mut self) {
        if let Some(session) = &self.session {
            self.keeper.note(session);
        }
    }

    pub(super) fn back_to_the_run(&mut self, context: &mut UiContext) {
        self.keep_the_run();
        if let Some(run) = self.keeper.run.clone()
            && self.take_up(context, run)
        {
            self.keeper.is_on_the_table = true;
            self.keep_the_run();
        }
    }

    pub(super) fn earlier_runs_picker(&mut self, ui: &mut Ui, context: &mut UiContext) {
        if self.keeper.earlier.is_empty() {
            return;
        }
        let mut choices = Vec::new();
        for (number, run) in (1..).zip(&self.keeper.earlier) {
            choices.push(Choice {
                value: format!("{number}. Seed {}", run.timeline.seed()),
                detail: counted(run.timeline.recorded(), "action"),
            });
        }
        let picker = Picker {
            blank: "Go on with an earlier run…",
            ..Picker::new(Id::unique("earlier runs"), "Earlier runs", "", 260.0)
        };
        let (_, chosen) = picker.show(ui, || choices.clone());
        let is_chosen = |choice: &Choice| Some(&choice.value) == chosen.as_ref();
        let Some(at) = choices.iter().position(is_chosen) else {
            return;
        };
        let run = self.keeper.earlier.remove(at);
        if self.take_up(context, run.clone()) {
            self.keep_the_run();
        } else {
            self.keeper.earlier.insert(at, run);
        }
        self.keeper.write_earlier();
    }

    /// Returns whether the run is on the table now.
    fn take_up(&mut self, context: &mut UiContext, run: KeptRun) -> bool {
        match PlaytestSession::open(&context.workspace, run.setup, run.timeline) {
            Ok(mut session) => {
                session.is_played_by_hand = true;
                self.put_on_the_table(session);
                self.bot_due = None;
                true
            }
            Err(error) => {
                context.refuse(format!("The run cannot go on yet: {error}"));
                false
            }
        }
    }
}

impl<G: Playtested> Drop for Playtester<G> {
    fn drop(&mut self) {
        self.keep_the_run();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deck::DeckGame;
    use crate::rule_sets::kit::Tables;

    #[test]
    fn a_run_that_an_earlier_release_kept_goes_on() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.2");
        let mut run: KeptRun = stored::read(&folder.join("kept_run.json"), WHAT).unwrap();
        let tables = Tables::in_folder(&folder.join("deck"));
        let game: DeckGame = tables.game(&run.setup).unwrap();
        run.timeline.play_all(&game).unwrap();
        assert_eq!((run.timeline.taken(), run.timeline.recorded()), (6, 6));
    }
}

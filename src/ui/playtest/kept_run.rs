//! The run that the user is in the middle of. It outlasts other games, and the program itself.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::session::PlaytestSession;
use super::{Playtested, Playtester};
use crate::game::timeline::Timeline;
use crate::game::{Setup, stored};
use crate::table::diff::Renaming;
use crate::table::store::table_file::VERSION;
use crate::ui::context::UiContext;

const WHAT: &str = "a run in progress";

#[derive(Clone, Serialize, Deserialize)]
struct KeptRun {
    version: i64,
    setup: Setup,
    timeline: Timeline,
}

#[derive(Default)]
pub struct RunKeeper {
    /// `None` until the project is known.
    file: Option<PathBuf>,
    run: Option<KeptRun>,
    /// The game on the table is that run.
    is_on_the_table: bool,
    /// The length of that game and the place in it, when it was last kept.
    kept_at: (usize, usize),
}

impl RunKeeper {
    pub fn in_file(file: PathBuf) -> Self {
        let read = file.exists().then(|| stored::read(&file, WHAT));
        let run = read.and_then(|read| read.inspect_err(|error| log::warn!("{error}")).ok());
        Self {
            file: Some(file),
            run,
            ..Self::default()
        }
    }

    /// Whether there is a run to go back to.
    pub fn is_waiting(&self) -> bool {
        self.run.is_some() && !self.is_on_the_table
    }

    pub fn follow<G: Playtested>(&mut self, renaming: &Renaming) {
        if let Some(run) = &mut self.run {
            G::follow(&mut run.setup, renaming);
            run.timeline.follow::<G>(renaming);
            self.write();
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
            self.run = (!session.is_over()).then(run);
            self.is_on_the_table = true;
            self.kept_at = place;
            self.write();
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
        let Some(KeptRun {
            setup, timeline, ..
        }) = self.keeper.run.clone()
        else {
            return;
        };
        match PlaytestSession::open(&context.workspace, setup, timeline) {
            Ok(mut session) => {
                session.is_played_by_hand = true;
                self.put_on_the_table(session);
                self.bot_due = None;
                self.keep_the_run();
            }
            Err(error) => context.refuse(format!("The run cannot go on yet: {error}")),
        }
    }
}

impl<G: Playtested> Drop for Playtester<G> {
    fn drop(&mut self) {
        self.keep_the_run();
    }
}

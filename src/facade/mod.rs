//! The public API: a few calls over the folders below, which the command line uses too.

#[cfg(feature = "gui")]
mod builds;
mod error;
mod exports;
mod problem;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use error::{Error, ErrorKind};
pub use exports::ExportOptions;
pub(crate) use exports::MOST_BLEED;
pub use problem::Problem;

use crate::engine::Seed;
use crate::game::session::{self, Script, SessionOptions};
use crate::game::{BOTS, Setup, SetupError};
use crate::lab::{Batch, Lab, Progress, Summary, Version};
use crate::rule_sets::templates::{TEMPLATES, Template};
use crate::rule_sets::{RuleSet, with_game};
use crate::table::Document;
use crate::table::check::{CheckContext, Checker, Report};
use crate::table::export::{Export, Format, Overwrite};
use crate::table::store::{Home, Store};

/// Every check that this build has. Without the window there are no fonts to measure text in.
pub(crate) fn checker(surroundings: CheckContext) -> Checker {
    let checker = Checker::new(surroundings);
    #[cfg(feature = "gui")]
    let checker = checker.and(crate::view::pictures::TranslationsFit::default());
    checker
}

/// A folder of tables, as it was when it was opened.
pub struct Project {
    pub(crate) store: Store,
    pub(crate) report: Arc<Report>,
}

/// What an export wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// Each file, by its path from the export's folder.
    pub files: Vec<String>,
    /// The folder that holds the files which `force` replaced.
    pub backup: Option<PathBuf>,
    /// Why a table got no sheet, or a picture was not copied.
    pub left_out: Vec<String>,
    /// What was exported, but not as it should be, such as a text that does not fit on its card.
    pub warnings: Vec<String>,
}

/// A batch of games for a bot to play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Simulation {
    /// How each game starts.
    pub setup: Setup,
    /// How many games; 1,000 by default.
    pub games: u64,
    /// The bot's name; `greedy` by default.
    pub bot: String,
    /// 0, the default, picks one.
    pub seed: u64,
}

impl Default for Simulation {
    fn default() -> Self {
        Self {
            setup: Setup::default(),
            games: 1000,
            bot: BOTS[0].into(),
            seed: 0,
        }
    }
}

/// A game in progress, driven by the JSON commands of `deckbench play`.
pub struct Session(pub(crate) Box<dyn Script>);

impl Session {
    /// The state, and the events of the last command, as one line of JSON.
    pub fn reply(&self) -> String {
        self.0.reply().to_string()
    }

    /// Carries out one command and returns the reply. A refused command is reported in the reply's
    /// `error`.
    pub fn send(&mut self, command: &str) -> String {
        self.0.send(command);
        self.reply()
    }

    /// Each command that [`Self::send`] would accept now, cheats aside, as a line of JSON. There is
    /// none once the game has ended, and only then.
    pub fn legal(&self) -> Vec<String> {
        self.0.legal().iter().map(ToString::to_string).collect()
    }

    /// The game as it stands, as one line of JSON. Only the deck game can be saved.
    pub fn save(&self) -> Result<String, Error> {
        Ok(self.0.save().map_err(SetupError::from)?.to_string())
    }

    /// Goes on from what [`Self::save`] gave, even if the tables have been edited since. A save
    /// that is damaged, or that needs a row which is gone, changes nothing.
    pub fn load(&mut self, save: &str) -> Result<(), Error> {
        let damaged = |error| SetupError::Request(format!("the save is damaged: {error}"));
        let save = serde_json::from_str(save).map_err(damaged)?;
        Ok(self.0.load(save).map_err(SetupError::from)?)
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}

impl std::fmt::Debug for Project {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Project")
            .field("folder", &self.store.layout().folder)
            .finish_non_exhaustive()
    }
}

impl Project {
    /// Opens a project's folder, a table file in it, or the root of a jengine game. A project with
    /// errors opens too; see [`Self::problems`]. Only a broken `deckbench.json` keeps it from
    /// opening, and is then among [`Error::problems`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::checked(Store::open(
            path.as_ref(),
            &RuleSet::schemas(),
        )?))
    }

    /// Writes the named starter project, such as `deck` or `blank`, into a folder that has no
    /// tables.
    pub fn create(folder: impl AsRef<Path>, template: &str) -> Result<Self, Error> {
        let unknown = || {
            SetupError::unknown(
                "template",
                template,
                TEMPLATES.iter().map(|known| known.name),
            )
        };
        let document = Template::named(template).ok_or_else(unknown)?.document();
        Ok(Self::checked(Store::create(
            folder.as_ref(),
            &document,
            None,
        )?))
    }

    fn checked(store: Store) -> Self {
        Self {
            report: Arc::new(checker(store.surroundings()).check(store.saved())),
            store,
        }
    }

    fn document(&self) -> &Document {
        self.store.saved()
    }

    /// Every problem, by table and then by row.
    pub fn problems(&self) -> Vec<Problem> {
        self.report
            .problems()
            .iter()
            .cloned()
            .map(Problem)
            .collect()
    }

    /// Writes the files that a game loads. With an error in the project it writes nothing, unless
    /// it writes sheets.
    pub fn export(
        &self,
        folder: impl AsRef<Path>,
        options: &ExportOptions,
    ) -> Result<Exported, Error> {
        let format = options
            .format
            .unwrap_or_else(|| Format::usual(&self.store.surroundings()));
        let export = Export {
            document: self.document(),
            store: Some(&self.store),
            format,
            folder: folder.as_ref(),
            game: options,
        };
        let overwrite = if options.force {
            Overwrite::AfterBackup
        } else {
            Overwrite::Refuse
        };
        let delivery = export.write(&Home::of_user(), overwrite)?;
        Ok(Exported {
            files: delivery.files,
            backup: delivery.backup,
            left_out: delivery.left_out,
            warnings: delivery.warnings,
        })
    }

    /// Starts a game. A `seed` of 0 picks one.
    pub fn play(&self, setup: &Setup, seed: u64) -> Result<Session, Error> {
        self.play_with(setup, seed, SessionOptions::default())
    }

    pub(crate) fn play_with(
        &self,
        setup: &Setup,
        seed: u64,
        options: SessionOptions,
    ) -> Result<Session, Error> {
        self.require_no_errors()?;
        let seed = Seed::given_or_fresh(seed);
        with_game!(RuleSet::of(self.document()), G => {
            let session = session::Session::<G>::start(
                self.document(),
                &self.report,
                setup,
                options,
                seed,
            )?;
            Ok(Session(Box::new(session)))
        })
    }

    /// Lets a bot play many games, on every core.
    pub fn simulate(&self, simulation: &Simulation) -> Result<Summary, Error> {
        let Simulation {
            setup,
            games,
            bot,
            seed,
        } = simulation.clone();
        let batch = Batch {
            setup,
            bot,
            games,
            seed: Seed::given_or_fresh(seed),
        };
        Ok(Lab {
            batch: &batch,
            progress: &Progress::default(),
        }
        .summary(&self.playable()?, &mut |_| {})?)
    }

    pub(crate) fn version(&self) -> Version {
        Version {
            document: self.document().clone(),
            problems: self.report.clone(),
        }
    }

    pub(crate) fn playable(&self) -> Result<Version, Error> {
        self.require_no_errors()?;
        Ok(self.version())
    }

    fn require_no_errors(&self) -> Result<(), SetupError> {
        let errors: Vec<_> = self.report.errors().cloned().collect();
        if errors.is_empty() {
            Ok(())
        } else {
            Err(SetupError::Content(errors))
        }
    }
}

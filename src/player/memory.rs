//! What the tester's device keeps. Nothing of it goes anywhere else unless they save a file.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Host;
use crate::game::playable::TesterRun;
use crate::table::Digest;

const SETTINGS: &str = "settings";
/// It is kept apart from the others, since it is written after every action.
const RUN_IN_PROGRESS: &str = "run";
const EARLIER_RUNS: &str = "runs";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub language: Option<String>,
    pub character: Option<String>,
    pub level: u32,
    pub tester: String,
    pub is_fast: bool,
    pub shows_log: bool,
}

impl Settings {
    /// The seconds between the steps of an enemy's turn.
    pub fn pace(&self) -> f32 {
        if self.is_fast { 0.15 } else { 0.45 }
    }
}

pub struct Memory {
    pub host: Box<dyn Host>,
    /// Many games may share one web host, and a game's builds share its title.
    prefix: String,
    /// What the device would not take, so that it can still be saved as a file.
    refused: RefCell<BTreeMap<String, String>>,
    /// The names that the device failed to read. Writing to one would destroy what it holds.
    unreadable: RefCell<BTreeSet<String>>,
}

fn is_the_same(a: &TesterRun, b: &TesterRun) -> bool {
    (a.replay.seed, &a.replay.content) == (b.replay.seed, &b.replay.content)
}

impl Memory {
    pub fn of(title: &str, host: Box<dyn Host>) -> Self {
        Self {
            host,
            refused: RefCell::default(),
            unreadable: RefCell::default(),
            prefix: format!("deckbench-{}", Digest::of(title.as_bytes()).short()),
        }
    }

    fn load(&self, name: &str) -> Option<String> {
        match self.host.load(name) {
            Ok(text) => {
                self.unreadable.borrow_mut().remove(name);
                text
            }
            Err(error) => {
                if self.unreadable.borrow_mut().insert(name.into()) {
                    log::warn!("what is kept as {name} cannot be read: {error}");
                }
                None
            }
        }
    }

    fn recall<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let name = format!("{}-{name}", self.prefix);
        let refused = self.refused.borrow().get(&name).cloned();
        let text = refused.or_else(|| self.load(&name))?;
        let read = serde_json::from_str(&text);
        // It is about to be replaced, and may be all that there is of someone's runs.
        if read.is_err()
            && let Err(error) = self.host.store(&format!("{name}-damaged"), &text)
        {
            log::warn!("what is kept as {name} is damaged, and cannot be set aside: {error}");
        }
        read.ok()
    }

    fn keep(&self, name: &str, value: &impl Serialize) -> anyhow::Result<()> {
        let name = format!("{}-{name}", self.prefix);
        let text = serde_json::to_string(value)?;
        let kept = if self.unreadable.borrow().contains(&name) {
            Err(anyhow::anyhow!("what it kept before cannot be read"))
        } else {
            self.host.store(&name, &text)
        };
        match kept {
            Ok(()) => self.refused.borrow_mut().remove(&name),
            Err(_) => self.refused.borrow_mut().insert(name, text),
        };
        kept
    }

    pub fn settings(&self) -> Option<Settings> {
        self.recall(SETTINGS)
    }

    pub fn keep_settings(&self, settings: &Settings) -> anyhow::Result<()> {
        self.keep(SETTINGS, settings)
    }

    fn latest_run(&self) -> Option<TesterRun> {
        self.recall::<Option<_>>(RUN_IN_PROGRESS)?
    }

    pub fn run_in_progress(&self) -> Option<TesterRun> {
        self.latest_run().filter(|run| run.replay.outcome.is_none())
    }

    /// The oldest comes first. They are read anew each time, since another tab may have added some.
    pub fn runs(&self) -> Vec<TesterRun> {
        let mut runs: Vec<TesterRun> = self.recall(EARLIER_RUNS).unwrap_or_default();
        if let Some(latest) = self
            .latest_run()
            .filter(|run| !run.replay.actions.is_empty())
        {
            runs.retain(|run| !is_the_same(run, &latest));
            runs.push(latest);
        }
        runs
    }

    /// The run that it takes the place of joins the earlier ones, finished or not.
    pub fn keep_run(&self, mut run: TesterRun) -> anyhow::Result<()> {
        let mut filed = Ok(());
        match self.latest_run() {
            Some(latest) if is_the_same(&latest, &run) => run.remark = latest.remark,
            Some(_) => filed = self.keep(EARLIER_RUNS, &self.runs()),
            None => {}
        }
        filed.and(self.keep(RUN_IN_PROGRESS, &run))
    }

    pub fn keep_remark(&self, of: &TesterRun) -> anyhow::Result<()> {
        if let Some(latest) = self.latest_run().filter(|latest| is_the_same(latest, of)) {
            return self.keep(
                RUN_IN_PROGRESS,
                &TesterRun {
                    remark: of.remark.clone(),
                    ..latest
                },
            );
        }
        let mut runs: Vec<TesterRun> = self.recall(EARLIER_RUNS).unwrap_or_default();
        for run in runs.iter_mut().filter(|run| is_the_same(run, of)) {
            run.remark = of.remark.clone();
        }
        self.keep(EARLIER_RUNS, &runs)
    }

    /// Makes room, once those have been saved as a file.
    pub fn forget_earlier_runs(&self) -> anyhow::Result<()> {
        self.keep(EARLIER_RUNS, &[(); 0])
    }
}

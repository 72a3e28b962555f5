//! What every subcommand of the lab shares: its flags, its threads and its progress bar.

use std::io::Write;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::setup::SetupFlags;
use crate::Error;
use crate::engine::{Keyword, Seed};
use crate::game::{BOTS, Measure, Setup};
use crate::lab::{Batch, Failure, Lab, Progress, Version};
use crate::table::json;

#[derive(clap::Args)]
pub struct BotFlags {
    /// How many games to play; in a comparison, of each kind
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    games: u64,
    /// Who plays: greedy, search, random, or a profile's id
    #[arg(long, value_name = "NAME", default_value = BOTS[0])]
    bot: String,
}

impl BotFlags {
    pub fn batch(&self, setup: Setup, seed: u64) -> Batch {
        Batch {
            setup,
            bot: self.bot.clone(),
            games: self.games,
            seed: Seed::given_or_fresh(seed),
        }
    }
}

#[derive(clap::Args)]
pub struct BatchFlags {
    #[command(flatten)]
    bot: BotFlags,
    #[command(flatten)]
    pub work: WorkFlags,
    #[command(flatten)]
    setup: SetupFlags,
}

#[derive(clap::Args)]
pub struct WorkFlags {
    /// How many threads to use; 0 means one for each core. The result is the same for any number
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=1024))]
    threads: u16,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn measure(word: &str) -> Result<Measure, String> {
    Measure::named(&word.replace('-', "_"))
        .ok_or_else(|| format!("expected one of {}", Measure::NAMES.join(", ")))
}

impl BatchFlags {
    pub fn usual_measure(&self, version: &Version) -> Measure {
        Measure::usual(&version.document, &self.setup.setup())
    }

    pub fn study<T: Send>(
        &self,
        study: impl FnOnce(Lab) -> Result<T, Failure> + Send,
    ) -> anyhow::Result<T> {
        let batch = self.bot.batch(self.setup.setup(), self.setup.seed);
        self.work.run(|progress| {
            study(Lab {
                batch: &batch,
                progress,
            })
        })
    }
}

impl WorkFlags {
    pub fn run<T: Send>(
        &self,
        work: impl FnOnce(&Progress) -> Result<T, Failure> + Send,
    ) -> anyhow::Result<T> {
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.into())
            .build()?;
        let style = ProgressStyle::with_template("{wide_bar} {msg}")?;
        let bar = ProgressBar::new(1000).with_style(style);
        let progress = &Progress::default();
        let (working, finished) = channel::<()>();
        let outcome = std::thread::scope(|scope| {
            scope.spawn(move || {
                while !bar.is_hidden()
                    && finished.recv_timeout(Duration::from_millis(100))
                        == Err(RecvTimeoutError::Timeout)
                {
                    let (done, words) = progress.in_words();
                    bar.set_position((1000.0 * done) as u64);
                    bar.set_message(words);
                }
                bar.finish_and_clear();
            });
            let _working = working;
            threads.install(|| work(progress))
        });
        Ok(outcome.map_err(Error::from)?)
    }

    /// As JSON if that was asked for, and otherwise as `text` puts it.
    pub fn print(
        &self,
        out: &mut impl Write,
        result: &impl serde::Serialize,
        text: impl FnOnce() -> String,
    ) -> std::io::Result<()> {
        out.write_all(
            if self.json {
                json::pretty(result)
            } else {
                text()
            }
            .as_bytes(),
        )
    }
}

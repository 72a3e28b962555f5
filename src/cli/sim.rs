//! `deckbench sim`

use std::io::Write;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::Verdict;
use super::setup::SetupFlags;
use crate::table::json;
use crate::table::words::counted;
use crate::{Project, Simulation, Summary};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, a table in it, or a jengine game
    project: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    games: u64,
    /// Who plays: greedy or random
    #[arg(long, value_name = "NAME", default_value = "greedy")]
    bot: String,
    /// How many threads to use; 0 means one for each core. The result is the same for any number
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=1024))]
    threads: u16,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: SetupFlags,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<Verdict> {
    let project = Project::open(&arguments.project)?;
    let Arguments { games, bot, flags, .. } = arguments;
    let simulation = Simulation { setup: flags.setup(), games: *games, bot: bot.clone(), seed: flags.seed };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.into()).build()?;
    let bar = ProgressBar::new(*games)
        .with_style(ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?);
    let summary = threads.install(|| project.simulate_with(&simulation, |games| bar.inc(games)));
    bar.finish_and_clear();
    if arguments.json {
        out.write_all(json::pretty(&summary?).as_bytes())?;
    } else {
        print(&summary?, out)?;
    }
    Ok(Verdict::Fine)
}

fn print(summary: &Summary, out: &mut impl Write) -> std::io::Result<()> {
    let Summary { games, wins, losses, stalls, hp_lost, turns, bot, seed, .. } = summary;
    let [rate, low, high] =
        [summary.win_rate, summary.win_rate_ci[0], summary.win_rate_ci[1]].map(|rate| 100.0 * rate);
    writeln!(out, "{} by the `{bot}` bot, seed {seed}", counted(*games as usize, "game"))?;
    writeln!(out, "Win rate  {rate:.1}%  (95% interval {low:.1} to {high:.1})")?;
    writeln!(out, "Outcomes  {wins} won, {losses} lost, {stalls} stalled")?;
    writeln!(out, "HP lost   {:.1}  (sd {:.1})", hp_lost.mean, hp_lost.sd)?;
    writeln!(out, "Turns     {:.1}  (sd {:.1})", turns.mean, turns.sd)?;
    if !summary.stall_seeds.is_empty() {
        let seeds: Vec<_> = summary.stall_seeds.iter().map(u64::to_string).collect();
        writeln!(out, "Stalled with --seed {}", seeds.join(", "))?;
    }
    Ok(())
}

//! `deckbench ladder`

use std::io::Write;
use std::path::PathBuf;

use super::batch::WorkFlags;
use super::columns::table;
use super::{ExitStatus, terminal};
use crate::board::tournament::{Entrant, Format, ROUND_LIMIT, Standings, Tournament};
use crate::engine::Seed;
use crate::game::replay::{self, Replay};
use crate::game::{BOTS, Measure, Setup, SetupError};
use crate::lab::{Batch, Crosstable, Lab, Version};
use crate::table::words::counted;
use crate::{Error, Project};

#[derive(clap::Args)]
pub struct Arguments {
    /// A board game's folder, or a table in it
    project: PathBuf,
    /// The id of a row in `tournaments` [default: that of the standings, or the first]
    tournament: Option<String>,
    /// Go on from these standings if the file is there, and save them to it
    #[arg(long, value_name = "FILE")]
    standings: Option<PathBuf>,
    /// How many rounds to play now [default: the tournament's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(ROUND_LIMIT)))]
    rounds: Option<u32>,
    /// Decides all chance in a new tournament; 0 picks one
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Let the player in this file enter
    #[arg(long, value_name = "FILE")]
    bring: Vec<PathBuf>,
    /// In the end, write a player's deck and templates to a file
    #[arg(long, num_args = 2, value_names = ["NAME", "FILE"])]
    keep: Vec<String>,
    /// Take a seat yourself, with this deck
    #[arg(long, value_name = "DECK", requires = "standings")]
    seat: Option<String>,
    /// The replay of the game that you were to play
    #[arg(long, value_name = "FILE", requires = "standings")]
    result: Option<PathBuf>,
    /// Play no tournament, but each deck against each
    #[arg(long, conflicts_with_all = ["tournament", "standings", "rounds", "bring", "keep"])]
    table: bool,
    /// How many games that table has in all
    #[arg(long, value_name = "N", default_value_t = 1600, requires = "table", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    #[command(flatten)]
    work: WorkFlags,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitStatus> {
    let version = Project::open(&arguments.project)?.playable()?;
    let work = &arguments.work;
    let seed = Seed::given_or_fresh(arguments.seed);
    if arguments.table {
        let batch = Batch {
            setup: Setup::default(),
            bot: BOTS[0].into(),
            games: arguments.games,
            seed,
        };
        let table = work.run(|progress| {
            Lab {
                batch: &batch,
                progress,
            }
            .crosstable(&version, &mut |_| {})
        })?;
        work.print(out, &table, || table_text(&table))?;
        return Ok(ExitStatus::Fine);
    }
    let (tournament, mut standings) = begin(arguments, &version, seed)?;
    if let Some(warning) = tournament.warning(&standings) {
        terminal::note(&warning);
    }
    // Before any round is played, so that a typo changes nothing.
    let kept = arguments
        .keep
        .as_chunks()
        .0
        .iter()
        .map(|[name, file]| Ok((place_of(&standings, name)?, file)));
    let kept = kept.collect::<Result<Vec<_>, Error>>()?;
    let rounds = arguments.rounds.unwrap_or(tournament.rounds);
    work.run(|progress| {
        let games = standings.players.len() as u64 / 2;
        progress.expect_games(if tournament.format == Format::Knockout {
            2 * games
        } else {
            games * u64::from(rounds)
        });
        Ok(tournament.play_rounds(&mut standings, rounds, |_| {
            progress.count(games);
            true
        })?)
    })?;
    arguments
        .standings
        .iter()
        .try_for_each(|file| standings.write(file))?;
    work.print(out, &standings, || standings_text(&standings))?;
    kept.into_iter()
        .try_for_each(|(at, file)| standings.players[at].entrant.write(file.as_ref()))?;
    if let Some(game) = standings.awaited() {
        let file = arguments
            .standings
            .as_deref()
            .unwrap_or("your_game".as_ref())
            .with_extension(format!("{}.{}", game.seed, replay::ENDING));
        if !file.exists() {
            tournament
                .replay(&standings, game)
                .map_err(Error::from)?
                .write(&file)?;
        }
        terminal::note(&format!(
            "It is your turn. Open {} in the window, play it, save the replay, and give that as --result.",
            file.display()
        ));
    }
    Ok(ExitStatus::Fine)
}

fn place_of(standings: &Standings, name: &str) -> Result<usize, SetupError> {
    let names = || {
        standings
            .players
            .iter()
            .map(|player| player.entrant.name.as_str())
    };
    names()
        .position(|known| known == name)
        .ok_or_else(|| SetupError::unknown("player", name, names()))
}

/// New or resumed, with all who are to enter and any result that is brought.
fn begin(
    arguments: &Arguments,
    version: &Version,
    seed: Seed,
) -> anyhow::Result<(Tournament, Standings)> {
    let saved = arguments
        .standings
        .as_ref()
        .filter(|file| file.exists())
        .map(|file| Standings::read(file))
        .transpose()?;
    let id = arguments
        .tournament
        .as_deref()
        .or(saved.as_ref().map(|saved| saved.tournament.as_str()));
    if let Some(saved) = saved
        .as_ref()
        .filter(|saved| Some(saved.tournament.as_str()) != id)
    {
        return Err(Error::from(SetupError::Request(format!(
            "those are the standings of `{}`",
            saved.tournament
        )))
        .into());
    }
    let tournament =
        Tournament::named(&version.document, &version.problems, id).map_err(Error::from)?;
    let mut standings = saved
        .map_or_else(|| tournament.open(seed), Ok)
        .map_err(Error::from)?;
    let mut entrants = arguments
        .bring
        .iter()
        .map(|file| Entrant::read(file))
        .collect::<Result<Vec<_>, _>>()?;
    entrants.extend(
        arguments
            .seat
            .as_deref()
            .map(|deck| tournament.newcomer(deck))
            .transpose()
            .map_err(Error::from)?,
    );
    entrants
        .into_iter()
        .try_for_each(|entrant| tournament.admit(&mut standings, entrant))?;
    if let Some(file) = &arguments.result {
        tournament.record(&mut standings, &Replay::read(file, &version.document)?)?;
    }
    Ok((tournament, standings))
}

fn standings_text(standings: &Standings) -> String {
    let row = |at: usize| {
        let player = &standings.players[at];
        let entrant = &standings.players[at].entrant;
        let counts = [
            player.wins,
            player.losses,
            player.draws,
            entrant.templates.len() as u32,
        ]
        .map(|count| count.to_string());
        [
            entrant.name.clone(),
            standings.fate(player),
            entrant.level.to_string(),
        ]
        .into_iter()
        .chain(counts)
        .collect()
    };
    let decks = standings.rise_of_decks().into_iter().map(|(deck, wins)| {
        vec![
            deck.into(),
            format!("{:.1}", wins[standings.round as usize]),
        ]
    });
    let bracket = standings
        .matches
        .iter()
        .filter(|_| standings.format == Format::Knockout);
    format!(
        "{} after {}, seed {}\n{}\n{}{}",
        standings.tournament,
        counted(standings.round as usize, "round"),
        standings.seed,
        table(
            2,
            Standings::HEADERS,
            standings.ranking().into_iter().map(row)
        ),
        table(1, ["Deck", "Mean wins"], decks),
        bracket
            .map(|game| format!("Round {}: {}\n", game.round, standings.account(game)))
            .collect::<String>(),
    )
}

fn table_text(crosstable: &Crosstable) -> String {
    let Crosstable {
        decks, pairings, ..
    } = crosstable;
    let row = |at: usize| {
        let rates = pairings[at]
            .iter()
            .map(|pairing| Some(pairing.win_rate))
            .chain([crosstable.overall(at)]);
        [decks[at].id.to_string()]
            .into_iter()
            .chain(rates.map(|rate| rate.map_or("–".into(), |rate| Measure::WinRate.level(rate))))
            .collect()
    };
    let headers = ["As white, against"]
        .into_iter()
        .chain(decks.iter().map(|deck| deck.id.as_str()))
        .chain(["Both colours"]);
    format!(
        "{}, for each pairing\n{}",
        pairings[0][0].provenance(),
        table(1, headers, (0..decks.len()).map(row))
    )
}

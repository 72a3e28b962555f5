//! The hunt for endless combos, beyond those that a batch comes upon.

use super::{Example, Failure, Finding, Lab, Report, Version};
use crate::engine::Seed;
use crate::game::Setup;
use crate::game::replay::Replay;
use crate::game::study::Studied;
use crate::rule_sets::with_game;

impl Lab<'_> {
    /// A report whose findings go on with the endless combos that no game came upon.
    pub fn loops(self, version: &Version, show: &mut dyn FnMut(Report)) -> Result<Report, Failure> {
        with_game!(version.rule_set(), G => self.loops_of::<G>(version, show))
    }

    fn loops_of<G: Studied>(
        self,
        version: &Version,
        show: &mut dyn FnMut(Report),
    ) -> Result<Report, Failure> {
        let batch = self.batch;
        let player = self.player::<G>(version, &batch.setup, &batch.bot)?;
        let mut report = self.report_on(&player, show)?;
        // One fight is compiled with its own deck alone, and the hunt is for every card.
        let whole_run = Setup {
            encounter: None,
            ..batch.setup.clone()
        };
        let whole = version.prepare::<G>(&whole_run).ok();
        let game = whole.as_ref().unwrap_or(&player.game);
        let possible = game.possible_loops(&batch.setup, &|| self.progress.is_stopped());
        report.hunt_is_partial = possible.is_partial;
        for (oddity, setup) in possible.found {
            if report.findings.iter().all(|seen| seen.oddity != oddity) {
                let example = example_of_loop::<G>(version, setup, batch.seed)?;
                report.findings.push(Finding {
                    oddity,
                    games: 0,
                    example,
                });
            }
        }
        if self.progress.is_stopped() {
            Err(Failure::Stopped)
        } else {
            Ok(report)
        }
    }
}

fn example_of_loop<G: Studied>(
    version: &Version,
    setup: Setup,
    seed: Seed,
) -> Result<Example, Failure> {
    let game: G = version.prepare(&setup)?;
    let mut replay = Replay::begin::<G>(&version.document, setup, seed);
    let mut actions = game.show_loop(seed).into_iter();
    replay.record(&game, |_| actions.next());
    Ok(Example::of(replay))
}

//! Each deck against each, in both colours.

use super::compare::Arm;
use super::player::{Example, Player};
use super::{Batch, Failure, Lab, Summary, Version};
use crate::game::study::{RowLabel, Studied};
use crate::game::{Setup, pairing};
use crate::rule_sets::with_game;

/// A table takes the first so many.
const CONTENDERS: usize = 16;

/// It serialises as `deckbench ladder --table --json` prints it.
#[derive(Clone, serde::Serialize)]
pub struct Crosstable {
    pub decks: Vec<RowLabel>,
    /// By the first side, and then by the second.
    pub pairings: Vec<Vec<Summary>>,
    #[serde(skip)]
    pub examples: Vec<Example>,
}

impl Crosstable {
    /// Against all the others, in both colours.
    pub fn overall(&self, deck: usize) -> Option<f64> {
        let others = (0..self.decks.len()).filter(|other| *other != deck);
        let (wins, games) = others.fold((0, 0), |(wins, games), other| {
            let first = &self.pairings[deck][other];
            let second = &self.pairings[other][deck];
            (
                wins + first.wins + second.losses,
                games + first.games + second.games,
            )
        });
        (games > 0).then(|| wins as f64 / games as f64)
    }
}

impl Lab<'_> {
    /// The batch's games are shared out among the pairings.
    pub fn crosstable(
        self,
        version: &Version,
        show: &mut dyn FnMut(Crosstable),
    ) -> Result<Crosstable, Failure> {
        with_game!(version.rule_set(), G => self.crosstable_of::<G>(version, show))
    }

    fn crosstable_of<G: Studied>(
        self,
        version: &Version,
        show: &mut dyn FnMut(Crosstable),
    ) -> Result<Crosstable, Failure> {
        let mut decks = G::contenders(&version.document);
        decks.truncate(CONTENDERS);
        if decks.is_empty() {
            return Err(Failure::request(
                "this project has no decks that can meet each other",
            ));
        }
        let batch = &Batch {
            games: self.batch.games.div_ceil(decks.len().pow(2) as u64),
            ..self.batch.clone()
        };
        let meetings = decks
            .iter()
            .flat_map(|first| decks.iter().map(|second| pairing(&first.id, &second.id)));
        let player = |meeting| {
            Player::<G>::new(
                version,
                &Setup {
                    encounter: Some(meeting),
                    ..batch.setup.clone()
                },
                &batch.bot,
            )
        };
        let players = meetings.map(player).collect::<Result<Vec<_>, _>>()?;
        let table = |arms: &[Arm]| Crosstable {
            decks: decks.clone(),
            pairings: arms
                .chunks(decks.len())
                .map(|row| {
                    row.iter()
                        .map(|arm| arm.totals.summary::<G>(batch))
                        .collect()
                })
                .collect(),
            examples: players
                .iter()
                .map(|player| player.example(batch.seed, 0))
                .collect(),
        };
        Ok(table(&Lab { batch, ..self }.side_by_side(
            &players,
            None,
            |arms| show(table(arms)),
        )?))
    }
}

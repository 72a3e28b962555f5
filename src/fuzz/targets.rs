//! Each reader, with all that is then done with what it has read.

use std::sync::Arc;

use super::damage::damaged;
use crate::board::tournament::{Standings, Tournament};
use crate::engine::{Rng, Seed};
use crate::game::preview::PreviewInputs;
use crate::game::replay::{Replay, ReplayResult};
use crate::game::script::Scripted;
use crate::game::session::{Script, Session, SessionOptions};
use crate::game::{Previews, Setup, profiles, stored};
use crate::rule_sets::{RuleSet, with_game};
use crate::table::check::{Checker, Report};
use crate::table::sheet::{Choices, Import, Sheet, Workbook, delimited};
use crate::table::{Document, Edit, Table, TableId};

/// A template, with a game that was played on it.
pub struct Sample {
    pub document: Document,
    pub report: Arc<Report>,
    pub replay: Replay,
}

pub fn session<G: Scripted + Previews>(
    document: &Document,
    report: &Arc<Report>,
    setup: &Setup,
    bot: &str,
    seed: u64,
) -> Option<Session<G>> {
    Session::start(
        document,
        report,
        setup,
        SessionOptions::with_bot(bot),
        Seed::given_or_fresh(seed),
    )
    .ok()
}

pub fn auto(steps: usize) -> String {
    format!(r#"{{"cmd":"auto","steps":{steps}}}"#)
}

impl Sample {
    pub fn of(document: Document) -> Self {
        let report = Arc::new(Checker::default().check(&document));
        let replay = with_game!(RuleSet::of(&document), G => {
            let mut game = session::<G>(&document, &report, &Setup::default(), "random", 5).unwrap();
            game.send(&auto(60));
            game.replay()
        });
        Self {
            document,
            report,
            replay,
        }
    }

    /// It writes to `input` what it is about to try.
    pub fn attempt<G: Scripted + Previews>(&self, luck: &mut Rng, input: &mut String) {
        let tables = self
            .document
            .tables()
            .filter(|(_, table)| !table.rows().is_empty() || table.schema.is_settings());
        let (id, table) = luck.pick(Vec::from_iter(tables).into_iter()).unwrap();
        match luck.index(18) {
            0 => {
                *input = damaged(&table.to_text(), &table.to_text(), luck);
                self.use_table::<G>(
                    id,
                    Table::from_bytes(table.schema, "file", input.as_bytes()),
                    None,
                    luck,
                );
            }
            1 => {
                let sheet = String::from_utf8(delimited::write(&Sheet::of(table))).unwrap();
                *input = damaged(&sheet, &sheet, luck);
                imported(table, input)
                    .into_iter()
                    .for_each(|table| self.use_table::<G>(id, table, None, luck));
            }
            2 => self.replay::<G>(luck, input),
            3 => self.command::<G>(luck, input),
            4 if self.document.schema.id_of("tournaments").is_some() => self.standings(luck, input),
            5 => self.content_file(luck, input),
            6 => self.save::<G>(luck, input),
            7 => self.runs_file(luck, input),
            8 => self.merge(table, luck, input),
            9 if self.document.schema.source_texts.is_some() => self.translations(luck, input),
            10 if self.document.schema.rules_text.is_some() => self.rules_text(luck, input),
            11 if self.document.schema.rules_text.is_some() => self.sheet_of_words(luck, input),
            12 => self.kept_run::<G>(luck, input),
            _ => self.cells::<G>(id, luck, input),
        }
    }

    /// Effects, formulas, conditions, dice and rules are all typed into cells.
    fn cells<G: Scripted + Previews>(&self, id: TableId, luck: &mut Rng, input: &mut String) {
        let mut document = self.document.clone();
        let schema = self.document[id].schema;
        let settings = schema
            .settings
            .iter()
            .map(|setting| crate::table::Row::new(schema, setting.default_row()));
        Edit::insert(id, 0, settings.collect()).apply(&mut document);
        let rows = document[id].rows().to_vec();
        let columns = document[id].columns();
        let [at, donor] = [(); 2].map(|()| luck.index(rows.len()));
        let is_of_interest = |column: &&crate::table::Column| {
            let has_a_say =
                !column.text(&rows[at]).is_empty() || !column.text(&rows[donor]).is_empty();
            has_a_say && !["id", "name", "notes"].contains(&column.name.as_str())
        };
        let has_a_notation = |column: &&crate::table::Column| {
            column
                .field(schema)
                .is_some_and(|field| field.notation.is_some())
        };
        let chosen = [
            luck.pick(columns.iter().filter(is_of_interest).filter(has_a_notation)),
            luck.pick(columns.iter().filter(is_of_interest)),
        ];
        for column in chosen.into_iter().flatten().take(1 + luck.index(2)) {
            let text = damaged(&column.text(&rows[at]), &column.text(&rows[donor]), luck);
            *input += &format!(
                "{} {} {}={text:?} ",
                schema.name,
                rows[at].id(),
                column.name
            );
            if let Some(notation) = column.field(schema).and_then(|field| field.notation) {
                notation.complete(&text);
            }
            Edit::update(&document, id, at, |row| column.write(schema, row, &text))
                .apply(&mut document);
        }
        self.use_table::<G>(id, document[id].clone(), Some(at), luck);
    }

    /// Checks it, shows a row, saves it, and lets a bot play with that row.
    fn use_table<G: Scripted + Previews>(
        &self,
        id: TableId,
        table: Table,
        row: Option<usize>,
        luck: &mut Rng,
    ) {
        assert!(
            table.unreadable.is_some()
                || Table::from_text(table.schema, "file", &table.to_text())
                    .is_ok_and(|again| again == table)
        );
        let mut document = self.document.clone();
        Edit::replace_table(id, table.clone()).apply(&mut document);
        let report = Arc::new(Checker::default().check(&document));
        let Some(row) = table
            .rows()
            .get(row.unwrap_or_else(|| luck.index(table.rows().len())))
        else {
            return;
        };
        table
            .columns()
            .iter()
            .for_each(|column| drop(column.text(row)));
        G::preview(&document, id, row, &PreviewInputs::default());
        if report.errors().next().is_none() {
            G::compose(&document, id, row);
        }
        let setup = G::trial(&document, id, row, &Setup::default()).unwrap_or_default();
        let is_a_profile = profiles::bots(&document).contains(&row.id().as_str());
        let bot = if is_a_profile {
            row.id()
        } else {
            ["greedy", "random"][luck.index(2)]
        };
        if let Some(mut game) = session::<G>(&document, &report, &setup, bot, 1 + luck.below(99)) {
            game.send(&auto(120));
            assert!(game.reply()["state"].is_object());
        }
    }

    fn replay<G: Scripted + Previews>(&self, luck: &mut Rng, input: &mut String) {
        *input = damaged(&self.replay.to_text(), &self.replay.to_text(), luck);
        match stored::parse::<Replay>("a.replay".as_ref(), input.as_bytes(), "a replay") {
            Ok(replay) => {
                if let Ok(verdict) = ReplayResult::of::<G>(&replay, &self.document, &self.report) {
                    assert_eq!(
                        verdict.played == replay.actions.len(),
                        verdict.refusal.is_none()
                    );
                }
            }
            Err(fault) => assert!(fault.to_string().starts_with("a.replay")),
        }
    }

    /// A refused one changes nothing.
    fn command<G: Scripted + Previews>(&self, luck: &mut Rng, input: &mut String) {
        let lines: Vec<_> = self
            .replay
            .actions
            .iter()
            .map(|command| serde_json::to_string(command).unwrap())
            .collect();
        let at = luck.index(lines.len());
        let mut game =
            session::<G>(&self.document, &self.report, &Setup::default(), "random", 5).unwrap();
        lines[..at].iter().for_each(|line| game.send(line));
        for _ in 0..20 {
            let before = game.replay().actions.len();
            let line = [&lines[at], CHEATS[luck.index(CHEATS.len())]][luck.index(4) / 3];
            *input = damaged(line, &lines[luck.index(lines.len())], luck);
            game.send(input);
            assert!(game.reply()["state"]["error"] == "" || game.replay().actions.len() == before);
        }
        game.send(&auto(40));
    }

    fn standings(&self, luck: &mut Rng, input: &mut String) {
        let rows = self.document.named("tournaments").rows();
        let tournament = Tournament::named(
            &self.document,
            &self.report,
            Some(rows[luck.index(rows.len())].id()),
        )
        .unwrap();
        let mut standings = tournament.open(Seed::FIXED).unwrap();
        standings.players.truncate(3);
        standings.players[1..]
            .iter_mut()
            .for_each(|player| player.entrant.bot = None);
        tournament.play_round(&mut standings).unwrap();
        let text = serde_json::to_string(&standings).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        *input = damaged(&text, &text, luck);
        std::fs::write(&file, &input).unwrap();
        if let Ok(mut standings) = Standings::read(file.path()) {
            // Damaged standings may be refused, but they must not cause a panic.
            if let Err(error) = tournament.play_round(&mut standings) {
                log::debug!("the round was refused: {error:?}");
            }
            assert_eq!(standings.ranking().len(), standings.players.len());
            standings.rise_of_decks();
            standings
                .awaited()
                .map(|game| tournament.replay(&standings, game));
        }
    }
}

const CHEATS: &[&str] = &[
    r#"{"cmd":"cheat","kind":"hp","amount":5,"target":0}"#,
    r#"{"cmd":"cheat","kind":"status","status":"strength","amount":5}"#,
    r#"{"cmd":"cheat","kind":"energy","amount":5}"#,
    r#"{"cmd":"cheat","kind":"gold","amount":5}"#,
    r#"{"cmd":"cheat","kind":"jump","node":5}"#,
    r#"{"cmd":"cheat","kind":"resources","energy":5,"mana":5}"#,
    r#"{"cmd":"cheat","kind":"life","side":"first","amount":5}"#,
    r#"{"cmd":"fix","dice":[20,6]}"#,
    r#"{"cmd":"set_hp","card":0,"hp":3}"#,
    r#"{"cmd":"new_run","seed":7}"#,
];

fn imported(table: &Table, sheet: &str) -> Option<Table> {
    let sheet = Workbook::from_bytes(sheet.into())
        .ok()?
        .sheet(table.schema.name)
        .ok()?;
    Some(table.with_rows(Import::plan(&sheet, table, &Choices::new()).ok()?.rows))
}

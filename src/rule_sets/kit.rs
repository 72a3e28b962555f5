//! Tables for tests, written a row to a line.

use std::sync::Arc;

use super::templates::Template;
use super::{RuleSet, with_game};
use crate::game::print::{self, Printable};
use crate::game::{FromTables, Setup, SetupError};
use crate::table::check::{Checker, Report};
use crate::table::sheet::{Choices, ProjectImport, delimited};
use crate::table::store::Store;
use crate::table::{Column, Document, Edit, Row, Table, Value, translations};

#[derive(Clone)]
pub struct Tables(pub Document);

impl Tables {
    pub fn empty<G: FromTables>() -> Self {
        Self(Document::build(G::schema(), Table::empty))
    }

    pub fn of(template: &str) -> Self {
        Self(Template::named(template).unwrap().document())
    }

    pub fn in_folder(folder: &std::path::Path) -> Self {
        Self(
            Store::open(folder, &RuleSet::schemas())
                .unwrap()
                .saved()
                .clone(),
        )
    }

    /// Types `cells` into the row with this id, which is added if need be.
    pub fn row(mut self, table: &str, id: &str, cells: &[(&str, &str)]) -> Self {
        let table = self.0.id_of(table);
        let schema = self.0[table].schema;
        if self.0[table].find(id).is_none() {
            let row = Row::new(schema, Value::object([("id", id.into())]));
            Edit::insert(table, self.0[table].rows().len(), vec![row]).apply(&mut self.0);
        }
        let at = self.0[table]
            .rows()
            .iter()
            .position(|row| row.id() == id)
            .unwrap();
        let write = |row: &mut Value| {
            for (column, text) in cells.iter() {
                Column::named(column).write(schema, row, text);
            }
        };
        Edit::update(&self.0, table, at, write).apply(&mut self.0);
        self
    }

    pub fn setting(self, id: &str, value: &str) -> Self {
        self.row("settings", id, &[("value", value)])
    }

    pub fn report(&self) -> Arc<Report> {
        Arc::new(Checker::default().check(&self.0))
    }

    /// Merges in a sheet whose cells are separated by tabs.
    pub fn import(mut self, table: &str, text: &str) -> Self {
        let table = self.0.id_of(table);
        let sheet = delimited::from_clipboard(text).unwrap();
        let mut import = ProjectImport::into(&self.0, false);
        assert_eq!(
            import.add(table, &sheet, &Choices::new()).unwrap().skipped,
            []
        );
        self.0 = import.finish();
        self
    }

    /// Adds or changes rows, from lines such as `units orc: hp=4 | melee=1d6`.
    pub fn with(self, lines: &str) -> Self {
        lines
            .lines()
            .filter_map(|line| line.trim().split_once(':'))
            .fold(self, |tables, (place, cells)| {
                let (table, id) = place.split_once(' ').unwrap();
                tables.row(
                    table,
                    id,
                    &cells
                        .split(" | ")
                        .filter_map(|cell| cell.trim().split_once('='))
                        .collect::<Vec<_>>(),
                )
            })
    }

    pub fn game<G: FromTables>(&self, setup: &Setup) -> Result<G, SetupError> {
        G::prepare(&self.0, &self.report(), setup)
    }

    /// Adds languages, or with none only collects the texts again.
    pub fn collected(mut self, codes: &[&str]) -> Self {
        let codes: Vec<_> = codes.iter().map(ToString::to_string).collect();
        translations::update(&self.0, &codes).apply(&mut self.0);
        self
    }

    /// Adds a language in which every text is its source in capitals, so that whatever has not been
    /// translated stands out.
    pub fn in_capitals(self, code: &str) -> Self {
        let mut tables = self.collected(&[code]);
        let table = tables.0.id_of(translations::TABLE);
        let placeholder = regex::Regex::new(r"\{[A-Z]\}").unwrap();
        let translated = |row: &Row| {
            let capitals = row.record().text("source").to_uppercase();
            let text = placeholder
                .replace_all(&capitals, |found: &regex::Captures| found[0].to_lowercase());
            let mut value = row.value().clone();
            *value.slot(code) = (*text).into();
            row.with_value(value)
        };
        let rows = tables.0[table].rows().iter().map(translated).collect();
        Edit::rearrange(&tables.0, table, rows).apply(&mut tables.0);
        tables
    }

    pub fn print_page(&self) -> String {
        let stacks = with_game!(RuleSet::of(&self.0), G => G::printable(&self.0, None));
        print::page(&stacks.unwrap(), None)
    }

    /// Each as `code at table › id › path`.
    pub fn problems(&self) -> Vec<String> {
        self.report()
            .problems()
            .iter()
            .map(|problem| format!("{} at {}", problem.finding.code.name, problem.location()))
            .collect()
    }
}

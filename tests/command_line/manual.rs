//! The examples of the README and the manual, as a reader would try them.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use regex::Regex;
use serde_json::Value;

use crate::shell::Shell;

const DECK_FIELDS: &str = include_str!("../../docs/deck-fields.md");
const BOARD_FIELDS: &str = include_str!("../../docs/board-fields.md");

/// The path and the text of the README and of each page.
fn pages() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut paths = vec!["README.md".to_owned()];
    for file in fs::read_dir(root.join("docs")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".md") {
            paths.push(format!("docs/{name}"));
        }
    }
    let mut pages = Vec::new();
    for path in paths {
        let text = fs::read_to_string(root.join(&path)).unwrap();
        pages.push((path, text));
    }
    pages
}

/// The lines of all the page's code blocks that are marked with this language.
fn block_lines<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let mut lines = Vec::new();
    let mut is_inside = false;
    for line in page.lines() {
        if let Some(mark) = line.strip_prefix("```") {
            is_inside = mark == language;
        } else if is_inside {
            lines.push(line);
        }
    }
    lines
}

/// Unlike [`Shell::run`], this allows any status, and spaces in an argument. Returns the status and
/// standard output followed by standard error.
fn deckbench(shell: &Shell, arguments: &[&str]) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_deckbench"))
        .current_dir(shell.path(""))
        .env("DECKBENCH_HOME", shell.path("home"))
        .args(arguments)
        .output()
        .unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code(), said)
}

/// The arguments of a line, with only a few games of the quickest bot where it plays a batch.
fn cheap_arguments(line: &str) -> Vec<&str> {
    let word = Regex::new(r#""[^"]*"|\S+"#).unwrap();
    let mut arguments: Vec<&str> = word
        .find_iter(line)
        .map(|found| found.as_str().trim_matches('"'))
        .collect();
    let is_batch = ["sim", "power", "tune"].contains(&arguments[0]);
    if is_batch || arguments.contains(&"--table") {
        if let Some(at) = arguments.iter().position(|word| *word == "--games") {
            arguments[at + 1] = "16";
        } else {
            arguments.extend(["--games", "16"]);
        }
    }
    if is_batch && !arguments.contains(&"--bot") {
        arguments.extend(["--bot", "random"]);
    }
    for flag in ["--rounds", "--floor"] {
        if let Some(at) = arguments.iter().position(|word| *word == flag) {
            arguments[at + 1] = "1";
        }
    }
    arguments
}

/// Makes what the page's prose has told its reader to make.
fn prepare(shell: &Shell, path: &str, page: &str) {
    if path == "docs/lab.md" {
        shell.run("new my-game", 0);
    } else if !page.contains("deckbench new my-game") {
        shell.run("new my-game --template blank", 0);
    }
    if path == "docs/sheets.md" {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        let sheet = workbook.add_worksheet();
        sheet.write_row(0, 0, ["Name", "Price"]).unwrap();
        sheet.write_row(1, 0, ["Strike", "2"]).unwrap();
        workbook.save(shell.path("ideas.xlsx")).unwrap();
    }
    if path == "docs/sharing.md" {
        shell.run("translate my-game de", 0);
    }
}

#[test]
fn every_command_in_the_manual_runs() {
    let mut count = 0;
    for (path, page) in pages() {
        let lines: Vec<&str> = block_lines(&page, "sh")
            .into_iter()
            .filter_map(|line| line.strip_prefix("deckbench "))
            .collect();
        if lines.is_empty() {
            continue;
        }
        let shell = Shell::new();
        prepare(&shell, &path, &page);
        for line in lines {
            // Only a build with the window can draw cards.
            if line.contains("--format png") && !cfg!(feature = "gui") {
                continue;
            }
            let (status, said) = deckbench(&shell, &cheap_arguments(line));
            // Both come after the arguments were accepted. Tests have no player to export, and a
            // few random games need not reach a target.
            let is_excused = said.contains("player has not been built")
                || (line.contains("--target") && said.contains("No value"));
            assert!(status == Some(0) || is_excused, "{path}: {line}\n{said}");
            count += 1;
        }
    }
    assert!(count >= 20, "only {count} commands were found");
}

/// One row, as it is typed into the grid.
struct TypedRow {
    table: String,
    /// Each field's name and text. The first is the id.
    cells: Vec<(String, String)>,
}

impl TypedRow {
    fn new(table: &str, id: &str) -> Self {
        Self {
            table: table.to_owned(),
            cells: vec![("id".to_owned(), id.to_owned())],
        }
    }

    /// An import reads cells as the grid does. Its status is not checked here, since a row may name
    /// one that comes later.
    fn import(&self, shell: &Shell) {
        let mut sheet = csv::Writer::from_path(shell.path("row.csv")).unwrap();
        sheet
            .write_record(self.cells.iter().map(|cell| &cell.0))
            .unwrap();
        sheet
            .write_record(self.cells.iter().map(|cell| &cell.1))
            .unwrap();
        sheet.flush().unwrap();
        let table = self.table.as_str();
        let (_, said) = deckbench(shell, &["import", "my-game", table, "row.csv"]);
        let stored = fs::read_to_string(shell.path(&format!("my-game/{table}.data")));
        let id = format!("\"{}\"", self.cells[0].1);
        assert!(stored.is_ok_and(|text| text.contains(&id)), "{id}: {said}");
    }
}

/// A `rows` block has `table › id`, and under it `  field: text`. A line that is indented further
/// goes on with that text.
fn typed_rows(page: &str) -> Vec<TypedRow> {
    let mut rows: Vec<TypedRow> = Vec::new();
    for line in block_lines(page, "rows") {
        if let Some((table, id)) = line.split_once(" › ") {
            rows.push(TypedRow::new(table, id));
            continue;
        }
        let cells = &mut rows.last_mut().unwrap().cells;
        if let Some(more) = line.strip_prefix("   ") {
            cells.last_mut().unwrap().1.push_str(more);
        } else {
            let (field, text) = line.trim().split_once(": ").unwrap();
            cells.push((field.to_owned(), text.to_owned()));
        }
    }
    rows
}

/// The errors that `check` finds in `my-game`.
fn errors(shell: &Shell) -> Vec<Value> {
    let (_, said) = deckbench(shell, &["check", "my-game", "--json"]);
    let report: Value = serde_json::from_str(&said).unwrap();
    let mut problems = report["problems"].as_array().unwrap().clone();
    problems.retain(|problem| problem["severity"] == "error");
    problems
}

#[test]
fn every_row_in_the_manual_can_be_typed_in() {
    let mut count = 0;
    for (path, page) in pages() {
        let rows = typed_rows(&page);
        if rows.is_empty() {
            continue;
        }
        let shell = Shell::new();
        let (template, fields) = if path == "docs/board-game.md" {
            ("board", BOARD_FIELDS)
        } else {
            ("blank", DECK_FIELDS)
        };
        shell.run(&format!("new my-game --template {template}"), 0);
        for row in rows {
            // An import would keep any other name as a column of the designer's own.
            for (field, _) in &row.cells {
                assert!(
                    fields.contains(&format!("\n| `{field}`")),
                    "{path}: {field}"
                );
            }
            row.import(&shell);
            count += 1;
        }
        let errors = errors(&shell);
        assert!(errors.is_empty(), "{path}: {errors:#?}");
    }
    assert!(count >= 40, "only {count} rows were found");
}

/// Whether the deck game's field reference gives this word as a choice for that field.
fn is_choice_for(field: &str, word: &str) -> bool {
    let start = format!("| `{field}` |");
    let choice = format!("`{word}`");
    DECK_FIELDS
        .lines()
        .filter_map(|line| line.strip_prefix(start.as_str()))
        .any(|rest| rest.split('|').next().unwrap().contains(&choice))
}

/// The table and the field that a piece of code in a sentence is meant for, judged by how it starts.
fn place_of(code: &str) -> Option<(&'static str, &'static str)> {
    let (first, rest) = code.split_once(' ')?;
    let changes = ["add ", "percent ", "set ", "at_least ", "at_most "];
    // These start like effects, but are a phrase's pattern and a scenario's actions.
    let is_lookalike = code == "scry N" || code.starts_with("play card=");
    if is_lookalike || code.contains('…') {
        None
    } else if is_choice_for("of", first) && changes.iter().any(|how| rest.starts_with(*how)) {
        Some(("statuses", "modifiers"))
    } else if is_choice_for("on", first.trim_end_matches(':')) && code.contains(": ") {
        Some(("cards", "hooks"))
    } else if is_choice_for("op", first) {
        Some(("cards", "effects"))
    } else {
        None
    }
}

#[test]
fn every_effect_hook_and_modifier_in_a_sentence_can_be_read() {
    let span = Regex::new("`([^`\n]+)`").unwrap();
    let shell = Shell::new();
    shell.run("new my-game --template blank", 0);
    let mut count = 0;
    for (path, page) in pages() {
        let other_notations = ["board", "line", "profiles", "architecture"];
        if other_notations.iter().any(|name| path.contains(*name)) {
            continue;
        }
        for found in span.captures_iter(&page) {
            let code = &found[1];
            if let Some((table, field)) = place_of(code) {
                count += 1;
                let mut row = TypedRow::new(table, &format!("example_{count}"));
                row.cells.push((field.to_owned(), code.to_owned()));
                row.import(&shell);
            }
        }
    }
    let mut errors = errors(&shell);
    // A sentence may name a card or a status of its own invention.
    errors.retain(|problem| problem["code"] != "missing-reference");
    assert!(errors.is_empty(), "{errors:#?}");
    assert!(count >= 80, "only {count} examples were found");
}

//! The manual's reference pages are written from the schemas, and these tests keep them so.
//! `UPDATE_MANUAL=1 cargo test manual` rewrites them.

use std::fmt::Write;
use std::path::Path;

use crate::rule_sets::RuleSet;
use crate::table::words::{grouped, label};
use crate::table::{Field, Kind, Severity, Shape, Strictness, cell};

fn assert_current(page: &str, expected: &str) {
    assert_file_is_current(&format!("docs/{page}"), expected);
}

fn assert_file_is_current(path: &str, expected: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        std::fs::write(&file, expected).unwrap();
    }
    assert!(
        std::fs::read_to_string(file).unwrap() == expected,
        "{path} is stale; run `UPDATE_MANUAL=1 cargo test manual`"
    );
}

fn holds(kind: &Kind) -> String {
    match kind {
        Kind::Int(range) => {
            format!(
                "{} to {}",
                grouped((*range.start()).into()),
                grouped((*range.end()).into())
            )
        }
        Kind::Keyword(options, strictness) => {
            let options: Vec<_> = options.iter().map(|option| format!("`{option}`")).collect();
            format!(
                "{}{}",
                options.join(", "),
                match strictness {
                    Strictness::Free => ", or any text".into(),
                    Strictness::OrRow(table) => format!(", or an id in `{table}`"),
                    _ => String::new(),
                }
            )
        }
        Kind::Reference(table) => format!("an id in `{table}`"),
        Kind::ItemOf(list) => format!("the name or index of one of its `{list}`"),
        Kind::List(item) => format!("a list, each {}", holds(item)),
        Kind::Record(shape) => format!("[{}](#{})", shape.noun, shape.noun.replace(' ', "-")),
        Kind::Condition(_) => "a [condition](language.md#conditions)".into(),
        Kind::Order(_) => "an [action](profiles.md#actions)".into(),
        plain => plain.expectation().into(),
    }
}

fn section<'a>(
    page: &mut String,
    title: &str,
    fields: impl Iterator<Item = (&'a str, &'a Field)>,
    inner: &mut Vec<&'a Shape>,
) {
    write!(
        page,
        "\n## {title}\n\n| Name | Holds | Default | Meaning |\n|---|---|---|---|\n"
    )
    .unwrap();
    for (name, field) in fields {
        let default = match cell::print_value(field, &field.default) {
            _ if field.required => "required".into(),
            text if text.is_empty() => text,
            text => format!("`{text}`"),
        };
        let mark = if field.extension { " †" } else { "" };
        let or_formula = field
            .notation
            .filter(|_| field.takes_formulas())
            .map(|notation| format!(", or {}", notation.noun()))
            .unwrap_or_default();
        writeln!(
            page,
            "| `{name}`{mark} | {}{or_formula} | {default} | {} |",
            holds(&field.kind),
            field.help
        )
        .unwrap();
        let kind = if let Kind::List(item) = &field.kind {
            item
        } else {
            &field.kind
        };
        if let Kind::Record(shape) = kind
            && inner.iter().all(|known| known.noun != shape.noun)
        {
            inner.push(shape);
        }
    }
}

#[test]
fn the_field_references_are_current() {
    RuleSet::schemas()
        .into_iter()
        .for_each(assert_fields_are_current);
}

fn assert_fields_are_current(schema: &'static crate::table::Schema) {
    const ON_EVERY_ROW: [&str; 3] = ["id", "notes", "draft"];
    let game = schema.game;
    let daggers = if schema.is_default {
        " The game engine [jengine](glossary.md#files-and-sharing) has no field that is marked †."
    } else {
        ""
    };
    let mut page = format!(
        "# Fields of the {game} game\n\nA field that is left out, `null` or `\"\"` has its default. [The \
         {game} game]({game}-game.md) gives the rules.{daggers}\n"
    );
    let named = |shape: &'static Shape| {
        shape
            .fields
            .iter()
            .filter(|field| field.presence.is_shown())
            .map(|field| (field.name, field))
    };
    let mut inner = Vec::new();
    section(
        &mut page,
        "Every row",
        named(&schema.tables[0].shape).filter(|(name, _)| ON_EVERY_ROW.contains(name)),
        &mut inner,
    );
    for table in &schema.tables {
        let own = named(&table.shape).filter(|(name, _)| !ON_EVERY_ROW.contains(name));
        section(
            &mut page,
            &label(table.name),
            own.chain(
                table
                    .settings
                    .iter()
                    .map(|setting| (setting.id, setting.field())),
            ),
            &mut inner,
        );
        if table.is_settings() {
            let example = table.settings[0].default_row();
            writeln!(
                page,
                "\nEach setting is a row, as in `{example}`. One without a row has its default."
            )
            .unwrap();
        }
    }
    for at in 0.. {
        let Some(shape) = inner.get(at).copied() else {
            break;
        };
        section(&mut page, &label(shape.noun), named(shape), &mut inner);
    }
    assert_current(&format!("{game}-fields.md"), &page);
}

#[test]
fn the_list_of_problems_is_current() {
    let mut page = "# Problems\n\nThe window and `deckbench check` find every problem in one pass. Each has \
                    a code that never changes, a table, and either a row and a path such as \
                    `moves[0].effects[1].status`, or a line and a column.\n\nAn error stops a run and an \
                    export; a single fight in the window needs only its own rows. A warning stops nothing. \
                    Whatever is wrong with a draft counts as a warning, and `--deny-warnings` lets it \
                    pass.\n\nSome problems concern only games that are made with the engine \
                    [jengine](glossary.md#files-and-sharing).\n"
        .to_owned();
    let codes = || {
        crate::table::check::codes::ALL
            .iter()
            .chain(crate::deck::checks::CODES)
            .chain(crate::line::checks::CODES)
            .chain(crate::board::checks::CODES)
    };
    for (title, severity) in [("Errors", Severity::Error), ("Warnings", Severity::Warning)] {
        write!(page, "\n## {title}\n\n| Code | Meaning |\n|---|---|\n").unwrap();
        for code in codes().filter(|code| code.severity == severity) {
            writeln!(page, "| `{}` | {} |", code.name, code.meaning).unwrap();
        }
    }
    assert_current("problems.md", &page);
}

#[test]
fn the_language_page_has_every_op_event_quantity_and_subject() {
    use crate::engine::{HookEvent, Keyword, OpId, Quantity, Subject};
    let page = include_str!("../docs/language.md");
    let ops = OpId::all().map(|op| op.def().name);
    let subjects = Subject::all().map(|subject| subject.def().name);
    let keywords = HookEvent::NAMES.iter().chain(Quantity::NAMES).copied();
    let is_shown =
        |name: &&str| page.contains(&format!("`{name}")) || page.contains(&format!(".{name}"));
    let missing: Vec<_> = ops
        .chain(subjects)
        .chain(keywords)
        .filter(|name| !is_shown(name))
        .collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn translators_are_given_every_text_of_the_interface() {
    let said = regex::Regex::new(r#"say!\(\s*\w+,\s*"([^"]+)""#).unwrap();
    let mut texts = std::collections::BTreeSet::new();
    for (_, code) in crate::layers::code_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        texts.extend(
            said.captures_iter(&code)
                .map(|found| format!("{}\n", &found[1])),
        );
    }
    assert_file_is_current("data/built-in/interface.txt", &String::from_iter(texts));
}

//! Missing, outdated and faulty translations.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::update::changed_row;
use super::{
    Language, NAMES_ROW, Origin, SourceText, TABLE, cell, is_marked_outdated, languages, new_row,
    outdated_mark, source,
};
use crate::table::check::{DocumentIndex, codes};
use crate::table::words::{counted, quoted};
use crate::table::{Finding, Fix, Path, Problem, Row, Value};

pub fn check(lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
    let document = lookup.document;
    let languages = languages(document);
    let Some(collect) = document
        .schema
        .source_texts
        .filter(|_| !languages.is_empty())
    else {
        return;
    };
    let texts = collect(document);
    let codes: Vec<_> = languages
        .iter()
        .map(|language| language.code.clone())
        .collect();
    let mut uncollected = FxHashSet::default();
    for language in &languages {
        let dictionary = language.dictionary(document);
        let is_translated = |text: &SourceText| dictionary.get(&text.key, &text.text).is_some();
        // A game that never uses the playable build has no need of its words.
        let is_interface = |text: &SourceText| matches!(text.origin, Origin::Interface);
        let wants_interface = texts
            .iter()
            .any(|text| is_interface(text) && is_translated(text));
        for (at, text) in texts.iter().enumerate() {
            let is_missing = !is_translated(text) && (wants_interface || !is_interface(text));
            match lookup.find(TABLE, &text.key) {
                Some(row) => {
                    let finding = fault(language, &codes, text, row, is_missing);
                    problems.extend(finding.map(|finding| finding.in_row(TABLE, row)));
                }
                None => uncollected.extend(is_missing.then_some(at)),
            }
        }
    }
    let uncollected = (0..).zip(&texts).filter(|(at, _)| uncollected.contains(at));
    without_rows(lookup, uncollected.map(|(_, text)| text), problems);

    let keys: FxHashSet<_> = texts
        .iter()
        .map(|text| text.key.as_str())
        .chain([NAMES_ROW])
        .collect();
    for row in document
        .named(TABLE)
        .live()
        .filter(|row| !keys.contains(row.id().as_str()))
    {
        let message = "no text of the game has this key any more";
        problems.push(
            codes::UNUSED
                .at(Path::field("id"), message)
                .in_row(TABLE, row),
        );
    }
}

fn fault(
    language: &Language,
    codes: &[SmolStr],
    text: &SourceText,
    row: &Row,
    is_missing: bool,
) -> Option<Finding> {
    let path = Path::field(&language.code);
    let Some(translation) = cell(row, &language.code) else {
        let message = || {
            format!(
                "{} has no translation, so players see it as it is",
                quoted(&text.text)
            )
        };
        return is_missing.then(|| codes::MISSING_TRANSLATION.at(path, message()));
    };
    let has_changed = source(row) != text.text;
    if has_changed || is_marked_outdated(row, &language.code, &translation) {
        let mut confirmed = if has_changed {
            changed_row(text, Some(row), None, codes)
        } else {
            row.value().clone()
        };
        let mark = Value::Text(outdated_mark(&language.code, &translation));
        if let Value::List(marks) = confirmed.slot("outdated") {
            marks.retain(|each| *each != mark);
        }
        let message = format!(
            "the text has changed to {}, so this is not used",
            quoted(&text.text)
        );
        let fix = Fix::Elsewhere {
            label: "It is still right",
            path: Path::default(),
            value: confirmed,
        };
        return Some(codes::OUTDATED_TRANSLATION.at(path, message).fixed_by(fix));
    }
    let fault = language.fault_in(&text.text, &translation)?;
    Some(codes::TRANSLATION_PLACEHOLDERS.at(path, format!("{fault}, so this is not used")))
}

/// A text that the table has no row for is reported where it is written.
fn without_rows<'a>(
    lookup: &DocumentIndex,
    texts: impl Iterator<Item = &'a SourceText>,
    problems: &mut Vec<Problem>,
) {
    let mut others = 0;
    for text in texts {
        if let Origin::Cell { table, row, field } = &text.origin
            && let Some(row) = lookup.find(table, row)
        {
            let message = format!("{} is not among the translations yet", quoted(&text.text));
            let fix = Fix::create(TABLE, new_row(text));
            let finding = codes::MISSING_TRANSLATION.at(Path::field(field), message);
            problems.push(finding.fixed_by(fix).in_row(table, row));
        } else {
            others += 1;
        }
    }
    if others > 0 {
        let message = format!(
            "the table lacks {}; collect the texts again",
            counted(others, "phrase")
        );
        problems.push(
            codes::MISSING_TRANSLATION
                .at(Path::default(), message)
                .in_table(TABLE),
        );
    }
}

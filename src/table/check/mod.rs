//! Finds every problem in a document in one pass.

mod analysis;
pub mod codes;
mod index;
pub mod pictures;
mod report;
#[cfg(test)]
mod tests;
mod walk;

use std::path::PathBuf;

pub use analysis::Analysis;
use analysis::Reference;
pub use index::DocumentIndex;
use pictures::Pictures;
pub use report::{Report, Tally};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::rules_text::TextChecker;
use super::suggest::{Speller, did_you_mean, nearest};
use super::words::quoted;
use super::{
    Document, Finding, Fix, Names, Path, Problem, Row, Table, Unreadable, Value, translations,
};

/// What the checks need to know beyond the tables.
#[derive(Clone, Default, PartialEq)]
pub struct CheckContext {
    /// The folder that picture paths start from.
    pub art_root: Option<PathBuf>,
    /// Whether a jengine game must be able to play the content.
    pub for_jengine: bool,
    /// Set when the project's own settings file could not be read.
    pub manifest: Option<Unreadable>,
    /// The tables whose files a jengine game would not load, each with a message.
    pub skipped_by_jengine: Vec<(&'static str, String)>,
}

/// Keeps what is slow to work out from one check to the next.
#[derive(Default)]
pub struct Checker {
    surroundings: CheckContext,
    pictures: Pictures,
    text: Option<Box<dyn TextChecker>>,
    further: Option<Box<dyn TextChecker>>,
    spelling: FxHashMap<&'static str, Spelling>,
    /// The last document that was checked, with the problems that each of its rows has of its own.
    last: Option<(Document, Vec<Vec<Vec<Problem>>>)>,
}

/// The suggestions for one table, good for as long as its ids stay the same.
struct Spelling {
    ids: Vec<SmolStr>,
    speller: Speller,
    answers: FxHashMap<SmolStr, Option<SmolStr>>,
}

impl Checker {
    pub fn new(surroundings: CheckContext) -> Self {
        Self {
            surroundings,
            ..Self::default()
        }
    }

    /// Adds a check that needs more than the tables, such as fonts.
    pub fn and(self, further: impl TextChecker + 'static) -> Self {
        Self {
            further: Some(Box::new(further)),
            ..self
        }
    }

    pub fn is_for_jengine(&self) -> bool {
        self.surroundings.for_jengine
    }

    pub fn check(&mut self, document: &Document) -> Report {
        self.spelling.retain(|table, known| {
            document
                .named(table)
                .rows()
                .iter()
                .map(Row::id)
                .eq(&known.ids)
        });
        let lookup = DocumentIndex::of(document);

        let mut across = Vec::new();
        self.starters(&lookup, &mut across);
        uncoined(document, &mut across);
        (document.schema.check)(&lookup, &mut across);
        if let Some(rules_text) = document.schema.rules_text {
            self.text
                .get_or_insert_with(|| rules_text.checker())
                .check(&lookup, &mut across);
        }
        translations::check(&lookup, &mut across);
        if let Some(further) = &mut self.further {
            further.check(&lookup, &mut across);
        }
        let mut pending = FxHashMap::<_, Vec<Problem>>::default();
        for problem in across {
            pending
                .entry((problem.table, problem.row()))
                .or_default()
                .push(problem);
        }

        let mut problems = Vec::new();
        problems.extend(
            self.surroundings
                .manifest
                .iter()
                .map(|fault| Problem::in_file(super::store::MANIFEST, fault)),
        );
        let own = self.rows(&lookup);
        for ((_, table), own) in document.tables().zip(&own) {
            let name = table.schema.name;
            problems.extend(
                table
                    .unreadable
                    .iter()
                    .map(|fault| Problem::in_file(name, fault)),
            );
            for (_, message) in self
                .surroundings
                .skipped_by_jengine
                .iter()
                .filter(|(of, _)| *of == name)
            {
                problems.push(
                    codes::SKIPPED_BY_JENGINE
                        .at(Path::default(), message.as_str())
                        .in_table(name),
                );
            }
            problems.extend(pending.remove(&(name, None)).into_iter().flatten());
            for (row, own) in table.rows().iter().zip(own) {
                problems.extend_from_slice(own);
                problems.extend(
                    pending
                        .remove(&(name, Some(row.key())))
                        .into_iter()
                        .flatten(),
                );
            }
        }
        self.last = Some((document.clone(), own));
        // What is left was found in settings that have no row.
        let mut implied: Vec<_> = pending.into_values().flatten().collect();
        implied.sort_by_cached_key(Problem::to_string);
        problems.extend(implied);
        let mut waived = (document.schema.waived)(&lookup);
        waived.extend((!self.surroundings.for_jengine).then_some(&codes::BEYOND_JENGINE));
        problems.retain(|problem| {
            !waived
                .iter()
                .any(|code| std::ptr::eq(*code, problem.finding.code))
        });
        Report::new(problems)
    }

    /// Returns the problems by table and row. A row's own problems can only change with it, or with
    /// which ids there are.
    fn rows(&mut self, lookup: &DocumentIndex) -> Vec<Vec<Vec<Problem>>> {
        let document = lookup.document;
        let same_ids = |last: &Document| {
            document.tables().all(|(id, table)| {
                let alike = |(a, b): (&Row, &Row)| {
                    a.is(b) || (a.id(), a.is_draft()) == (b.id(), b.is_draft())
                };
                let old = last[id].rows();
                let new = table.rows();
                last[id].unreadable == table.unreadable
                    && old.len() == new.len()
                    && old.iter().zip(new).all(alike)
            })
        };
        let (last, own) = self.last.take().filter(|(last, _)| same_ids(last)).unzip();
        let mut own = own.unwrap_or_else(|| {
            document
                .tables()
                .map(|(_, table)| vec![Vec::new(); table.rows().len()])
                .collect()
        });
        for ((id, table), own) in document.tables().zip(&mut own) {
            for (at, (row, own)) in table.rows().iter().zip(own).enumerate() {
                if last
                    .as_ref()
                    .is_none_or(|last| !last[id].rows()[at].is(row))
                {
                    own.clear();
                    self.row(lookup, table, row, &mut |finding| {
                        own.push(finding.in_row(table.schema.name, row))
                    });
                }
            }
        }
        own
    }

    fn row(
        &mut self,
        lookup: &DocumentIndex,
        table: &Table,
        row: &Row,
        report: &mut impl FnMut(Finding),
    ) {
        let analysis = row.analysis();
        let owner = lookup.find(table.schema.name, row.id());
        if !row.id().is_empty() && owner.is_some_and(|owner| owner.key() != row.key()) {
            let mut message = format!(
                "another {} already has the id {}",
                table.schema.shape.noun,
                quoted(row.id())
            );
            if self.surroundings.for_jengine && table.schema.in_jengine {
                message += ", so a jengine game skips the whole table";
            }
            report(codes::DUPLICATE_ID.at(Path::field("id"), message));
        }
        analysis.findings.iter().cloned().for_each(&mut *report);
        for reference in &analysis.references {
            match (
                self.reference(lookup, row, reference),
                table.schema.loose_names,
            ) {
                (Some(finding), None) => report(finding),
                (Some(finding), Some(free)) if !free.contains(&reference.id.as_str()) => {
                    report(Finding {
                        code: &codes::NO_EFFECT,
                        ..finding
                    })
                }
                _ => {}
            }
        }
        for (path, file) in &analysis.pictures {
            // A jengine game looks its pictures up by keys, such as `sword`, which only that game
            // knows.
            if self.surroundings.for_jengine && !pictures::is_picture(file) {
                continue;
            }
            if let Some(fault) = self
                .pictures
                .fault(self.surroundings.art_root.as_deref(), file)
            {
                let fix = fault.correction.map(|file| Fix::Set(file.as_str().into()));
                report(codes::PICTURE.at(path.clone(), fault.message).fixed_by(fix));
            }
        }
    }

    fn reference(&mut self, lookup: &DocumentIndex, from: &Row, to: &Reference) -> Option<Finding> {
        let target = lookup.document.named(to.table);
        let noun = target.schema.shape.noun;
        let kinds = target.schema.holds_kinds;
        let is_meant = |id: &str| id == to.id || kinds.is_some() && id.eq_ignore_ascii_case(&to.id);
        let create = || Fix::create(to.table, Value::object([("id", to.id.as_str().into())]));
        match lookup.find(to.table, &to.id) {
            _ if target.schema.built_in_ids().any(is_meant) => None,
            Some(row) if row.is_draft() && !from.is_draft() => {
                let message = format!(
                    "the {noun} {} is a draft, so it is left out of the game",
                    quoted(&to.id)
                );
                Some(codes::DRAFT_REFERENCE.at(to.path.clone(), message))
            }
            None if let Some(strictness) = kinds.filter(|_| target.unreadable.is_none()) => {
                let own = target
                    .live()
                    .map(|row| row.id().as_str())
                    .take(KINDS_SUGGESTED);
                let options: Vec<_> = target.schema.built_in_ids().chain(own).collect();
                let (code, message, meant) = walk::unknown_word(noun, &to.id, &options, strictness);
                let written = to.path.get(from.value()).unwrap_or(&Value::Null);
                Some(
                    code.at(to.path.clone(), message)
                        .fixed_by(meant.map(|id| Fix::Set(to.repointed(written, id))))
                        .fixed_by(create()),
                )
            }
            // An unreadable table has its own error; the id may well be in it.
            None if target.unreadable.is_none() => {
                // In a formula, what was taken for a row's name may be a slip for one of its own
                // words.
                let word = || {
                    let words = to.within?.complete("self.").words;
                    nearest(
                        &to.id,
                        words
                            .iter()
                            .map(|(word, _)| word.as_str())
                            .filter(|word| !word.ends_with('(')),
                    )
                    .map(SmolStr::new)
                };
                let own_word = word().filter(|_| to.table == "statuses");
                let meant = own_word.clone().or_else(|| self.suggestion(target, &to.id));
                let message = format!(
                    "no {noun} {}{}",
                    quoted(&to.id),
                    did_you_mean(meant.as_deref())
                );
                let written = to.path.get(from.value()).unwrap_or(&Value::Null);
                let fix = meant
                    .filter(|_| !written.is_absent() && own_word.is_none())
                    .map(|id| Fix::Set(to.repointed(written, &id)));
                Some(
                    codes::MISSING_REFERENCE
                        .at(to.path.clone(), message)
                        .fixed_by(fix)
                        .fixed_by(create()),
                )
            }
            _ => None,
        }
    }

    fn suggestion(&mut self, table: &Table, missing: &SmolStr) -> Option<SmolStr> {
        let Spelling {
            speller, answers, ..
        } = self
            .spelling
            .entry(table.schema.name)
            .or_insert_with(|| Spelling {
                ids: table.rows().iter().map(Row::id).cloned().collect(),
                speller: Speller::new(
                    table
                        .rows()
                        .iter()
                        .map(|row| row.id().as_str())
                        .chain(table.schema.built_in_ids()),
                ),
                answers: FxHashMap::default(),
            });
        answers
            .entry(missing.clone())
            .or_insert_with(|| speller.nearest(missing).map(SmolStr::new))
            .clone()
    }

    /// A setting left at its default still names rows, which must exist.
    fn starters(&mut self, lookup: &DocumentIndex, problems: &mut Vec<Problem>) {
        let readable = lookup
            .defaults_in_force()
            .filter(|(table, _)| lookup.document[*table].unreadable.is_none());
        for (_, setting) in readable {
            for to in &setting.analysis().references {
                if self.reference(lookup, setting, to).is_some() {
                    let noun = lookup.document.named(to.table).schema.shape.noun;
                    let id = quoted(&to.id);
                    let setting = setting.id();
                    let message = format!(
                        "a game starts with the {noun} {id}; add it, or change the setting `{setting}`"
                    );
                    problems.push(
                        codes::MISSING_STARTER
                            .at(Path::default(), message)
                            .in_table(to.table),
                    );
                }
            }
        }
    }
}

/// An unknown kind is compared with so many rows of its table.
const KINDS_SUGGESTED: usize = 30;

/// A coined word that is asked for and never given is most likely a slip.
fn uncoined(document: &Document, problems: &mut Vec<Problem>) {
    let mut known = FxHashMap::<_, (FxHashSet<_>, Option<Speller>)>::default();
    let rows = document
        .tables()
        .flat_map(|(_, table)| table.rows().iter().map(move |row| (table.schema.name, row)));
    for (table, row) in rows {
        for word in row
            .analysis()
            .coined
            .iter()
            .filter(|word| !word.coinage.coins)
        {
            let noun = word.coinage.noun;
            let spell_out = || {
                (
                    document
                        .spell_out(Names::Coined(noun))
                        .into_iter()
                        .map(|(name, _)| name)
                        .collect(),
                    None,
                )
            };
            let (names, speller) = known.entry(noun).or_insert_with(spell_out);
            if !names.contains(word.name.as_str()) {
                let meant = speller
                    .get_or_insert_with(|| Speller::new(names.iter().copied()))
                    .nearest(&word.name);
                let message = format!(
                    "no row has the {noun} {}{}",
                    quoted(&word.name),
                    did_you_mean(meant)
                );
                problems.push(
                    codes::UNCOINED
                        .at(word.path.clone(), message)
                        .in_row(table, row),
                );
            }
        }
    }
}

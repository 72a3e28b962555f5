//! Goes through one row along its shape.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::analysis::{Analysis, Coined, Reference};
use super::codes;
use crate::table::record::option_among;
use crate::table::sheet::is_failed_formula;
use crate::table::sheet::numbers::doubt_about;
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::translations;
use crate::table::words::{grouped, quoted};
use crate::table::{
    Code, CoinedName, Field, Fix, Kind, Names, Notation, Path, Presence, Record, Setting, Step,
    Strictness, TableSchema, Value, canonical, json,
};

impl Analysis {
    pub fn of(schema: &TableSchema, row: Record) -> Self {
        let mut walk = Walk {
            seeks_extensions: schema.in_jengine,
            ..Walk::default()
        };
        walk.record(row);
        // The translations reach such a game as its string table.
        let is_read = schema.in_jengine || schema.name == translations::TABLE;
        if !(is_read || schema.for_testing || schema.is_settings()) {
            let message = format!("a jengine game reads no `{}` table", schema.name);
            walk.found
                .findings
                .push(codes::BEYOND_JENGINE.at(Path::field("id"), message));
        }
        if schema.is_settings() {
            walk.setting(schema, row);
        }
        let keys = row.value.pairs().iter().map(|(key, _)| key);
        Self {
            extra_keys: keys
                .filter(|key| row.shape.field(key).is_none())
                .cloned()
                .collect(),
            ..walk.found
        }
    }
}

#[derive(Default)]
struct Walk<'a> {
    path: Path,
    found: Analysis,
    /// Off inside an extension, where one finding says it all.
    seeks_extensions: bool,
    /// The field that is being gone through.
    field: Option<&'a Field>,
}

impl<'a> Walk<'a> {
    /// An error that neither names a likely word nor shows a valid one gets an example.
    fn report(&mut self, code: &'static Code, mut message: String, fix: impl Into<Option<Fix>>) {
        let wants_an_example = [
            &codes::WRONG_TYPE,
            &codes::BAD_FORMULA,
            &codes::MISSING_VALUE,
        ]
        .contains(&code);
        let has_advice = [
            "as in `",
            "like `",
            "such as",
            "did you mean",
            "one of",
            "write ",
        ]
        .iter()
        .any(|words| message.contains(words));
        if let Some(field) = self.field.filter(|_| wants_an_example && !has_advice) {
            let example = if code == &codes::BAD_FORMULA && field.takes_formulas() {
                field
                    .example()
                    .map(|number| format!("{number}` or `2 * fight.turn"))
            } else {
                field.example()
            };
            message.extend(example.map(|example| format!("; write something like `{example}`")));
        }
        self.found
            .findings
            .push(code.at(self.path.clone(), message).fixed_by(fix));
    }

    fn within(&mut self, step: Step, visit: impl FnOnce(&mut Self)) {
        self.path.push(step);
        visit(self);
        self.path.pop();
    }

    fn record(&mut self, record: Record<'a>) {
        let Value::Object(pairs) = record.value else {
            let message = format!(
                "expected an object for this {}, not {}",
                record.shape.noun,
                record.value.describe()
            );
            return self.report(&codes::WRONG_TYPE, message, None);
        };
        self.repeated_keys(pairs);
        for field in &record.shape.fields {
            self.within(Step::Key(SmolStr::new_static(field.name)), |walk| {
                let outer = walk.field.replace(field);
                walk.field(record, field);
                walk.field = outer;
            });
        }
        for (key, value) in pairs
            .iter()
            .filter(|(key, _)| record.shape.field(key).is_none())
        {
            self.within(Step::Key(key.clone()), |walk| {
                walk.extra(record, key, value)
            });
        }
        if let Some(check) = record.shape.check {
            let first = self.found.findings.len();
            check(record, &mut self.found.findings);
            for finding in &mut self.found.findings[first..] {
                let inner = std::mem::replace(&mut finding.path, self.path.clone());
                for step in inner.steps().iter() {
                    finding.path.push(step.clone());
                }
            }
        }
    }

    fn repeated_keys(&mut self, pairs: &[(SmolStr, Value)]) {
        let mut seen = FxHashSet::with_capacity_and_hasher(pairs.len(), Default::default());
        let mut reported = FxHashSet::default();
        for (key, value) in pairs {
            if !seen.insert(key) && reported.insert(key) {
                let first = pairs
                    .iter()
                    .find(|(name, _)| name == key)
                    .map_or(value, |(_, first)| first);
                let message = format!(
                    "{} is given twice: {} and {}",
                    quoted(key),
                    first.describe(),
                    value.describe()
                );
                let fix = Fix::Set(first.clone());
                self.within(Step::Key(key.clone()), |walk| {
                    walk.report(&codes::DUPLICATE_KEY, message, fix)
                });
            }
        }
    }

    fn extra(&mut self, record: Record, key: &str, value: &Value) {
        // `Cost 2` is the second column of a sheet that had two under one header.
        let is_a_twin = key
            .rsplit_once(' ')
            .is_some_and(|(_, copy)| copy.parse::<u32>().is_ok());
        let is_a_language =
            record.shape.noun == translations::NOUN && translations::objection(key).is_none();
        if !is_a_twin
            && !is_a_language
            && let Some(meant) = nearest(
                key,
                record
                    .shape
                    .fields
                    .iter()
                    .filter(|field| field.presence != Presence::Bookkeeping)
                    .map(|field| field.name),
            )
        {
            let message = format!(
                "a {} has no field {}{}",
                record.shape.noun,
                quoted(key),
                did_you_mean(Some(meant))
            );
            // Renaming it must not cost the row what it has there already.
            self.report(
                &codes::MISSPELT_FIELD,
                message,
                record
                    .written(meant)
                    .is_none()
                    .then_some(Fix::RenameKey(meant)),
            );
        }
        self.failed_formula(value.as_text().unwrap_or_default());
        self.unknown(value);
    }

    /// Where any text is allowed, nothing else would keep it from being printed on a card.
    fn failed_formula(&mut self, text: &str) {
        if is_failed_formula(text) {
            let message = format!(
                "{} is what a spreadsheet shows for a formula that failed",
                quoted(text)
            );
            self.report(&codes::FAILED_FORMULA, message, None);
        }
    }

    /// The user's own data is theirs to shape, but no game could read a repeated key.
    fn unknown(&mut self, value: &Value) {
        self.repeated_keys(value.pairs());
        for (key, inner) in value.pairs() {
            self.within(Step::Key(key.clone()), |walk| walk.unknown(inner));
        }
        for (index, inner) in value.items().iter().enumerate() {
            self.within(Step::Index(index), |walk| walk.unknown(inner));
        }
    }

    fn field(&mut self, record: Record<'a>, field: &'a Field) {
        let applies = field.applies_to(record);
        let value = record.written(field.name);
        let blank = value.is_none_or(|value| match value {
            Value::List(items) => items.is_empty(),
            Value::Text(text) => text.trim().is_empty(),
            _ => false,
        });
        if blank && field.required && applies {
            let message = format!(
                "this {} needs `{}`{}",
                record.shape.noun,
                field.name,
                choices(&field.kind)
            );
            return self.report(&codes::MISSING_VALUE, message, None);
        }
        // A default can name rows too, as a setting's does.
        let value = value.unwrap_or(&field.default);
        if value.is_absent() {
            return;
        }
        let extension = (self.seeks_extensions && applies)
            .then(|| extension_in(record, field))
            .flatten();
        let seeks = std::mem::replace(&mut self.seeks_extensions, extension.is_none());
        self.seeks_extensions &= seeks;
        if let Some(what) = extension {
            self.report(
                &codes::BEYOND_JENGINE,
                format!("a jengine game has no {what}"),
                None,
            );
        }
        if let Some(coinage) = field.coinage.filter(|_| applies) {
            let words = [value]
                .into_iter()
                .chain(value.items())
                .filter_map(Value::as_text);
            self.found.coined.extend(words.map(|name| Coined {
                path: self.path.clone(),
                coinage,
                name: name.into(),
            }));
        }
        match (&field.kind, value) {
            _ if !applies => self.ignored(record, field, value),
            (Kind::ItemOf(list), _) => self.item_of(record, field, list, value),
            (Kind::List(_) | Kind::Record(_), Value::Text(line)) => self.unread_line(field, line),
            (Kind::Prose, Value::Text(_)) if let Some(notation) = field.notation => {
                self.phrase(notation, value)
            }
            (Kind::Condition(notation) | Kind::Order(notation), _) => self.phrase(*notation, value),
            (Kind::Int(_), Value::Text(text)) if let Some(doubt) = doubt_about(text) => {
                self.report(&codes::WRONG_TYPE, doubt, None)
            }
            (Kind::Int(_), _)
                if let Some(notation) = field
                    .notation
                    .filter(|_| record.formula(field.name).is_some()) =>
            {
                self.phrase(notation, value)
            }
            (kind, _) => self.value(
                if field.name == "op" {
                    "effect"
                } else {
                    field.name
                },
                kind,
                value,
            ),
        }
        self.seeks_extensions = seeks;
    }

    /// A formula, a condition, or text in some other little language.
    fn phrase(&mut self, notation: &'static dyn Notation, value: &Value) {
        let Some(line) = notation.print(value) else {
            return self.report(&codes::BAD_FORMULA, notation.expectation().into(), None);
        };
        for caution in notation.cautions(&line) {
            self.report(&codes::NO_EFFECT, caution, None);
        }
        let mentions = notation
            .mentions(&line)
            .map_err(|error| self.report(&codes::BAD_FORMULA, error.to_string(), None));
        for mention in mentions.unwrap_or_default() {
            let path = self.path.clone();
            let name = mention.name;
            match mention.among {
                Names::Rows(table) => self.found.references.push(Reference {
                    path,
                    table,
                    id: name,
                    within: Some(notation),
                }),
                Names::Coined(noun) => self.found.coined.push(Coined {
                    path,
                    coinage: CoinedName { noun, coins: false },
                    name,
                }),
                Names::Words(_) => {}
            }
        }
    }

    fn ignored(&mut self, record: Record, field: &Field, value: &Value) {
        let well_typed = match field.kind {
            Kind::Int(_) => {
                value.to_int().is_some() || field.takes_formulas() && value.as_text().is_some()
            }
            Kind::Reference(_) => value.to_id().is_some(),
            Kind::Keyword(..) => value.as_text().is_some(),
            _ => true,
        };
        let clear = Fix::Set(field.default.clone());
        if !well_typed {
            let message = format!(
                "expected {}, not {}",
                field.kind.expectation(),
                value.describe()
            );
            self.report(&codes::WRONG_TYPE, message, clear);
        } else if canonical::value(&field.kind, value) != field.default {
            let message = format!("this {} ignores `{}`", record.shape.noun, field.name);
            self.report(&codes::IGNORED_FIELD, message, clear);
        }
    }

    fn item_of(&mut self, record: Record, field: &Field, list: &str, value: &Value) {
        if record.item(field.name).is_some() || value.to_int() == Some(-1) {
            return;
        }
        let words = record
            .get(list)
            .items()
            .iter()
            .flat_map(|item| [item.get("name"), item.get("id")]);
        let names = words.flatten().filter_map(Value::as_text);
        let meant = value.as_text().and_then(|name| nearest(name, names));
        let message = format!(
            "{} is not one of its {list}{}",
            value.describe(),
            did_you_mean(meant)
        );
        self.report(
            &codes::MISSING_REFERENCE,
            message,
            meant.map(|name| Fix::Set(name.into())),
        );
    }

    /// Text where a structure belongs is a line that was typed and not understood.
    fn unread_line(&mut self, field: &Field, line: &str) {
        let cause = match field.notation {
            _ if line.trim_start().starts_with(['[', '{']) => {
                json::parse(line).err().map(|error| error.to_string())
            }
            Some(notation) => notation.parse(line).err().map(|error| error.to_string()),
            None => None,
        };
        let parsed = crate::table::cell::parse(field, line, &Value::Null);
        let fix = parsed.as_text().is_none().then_some(Fix::Set(parsed));
        let message = cause.unwrap_or_else(|| {
            format!(
                "expected {}, not {}",
                field.kind.expectation(),
                quoted(line)
            )
        });
        self.report(&codes::WRONG_TYPE, message, fix);
    }

    fn value(&mut self, name: &str, kind: &'a Kind, value: &'a Value) {
        match (kind, value) {
            (Kind::Text | Kind::Prose, Value::Text(text)) => self.failed_formula(text),
            (Kind::Flag, _) if value.to_flag().is_some() => {}
            (Kind::Picture, Value::Text(file)) => {
                self.found.pictures.push((self.path.clone(), file.clone()))
            }
            (Kind::Int(range), _) if let Some(number) = value.to_int() => {
                let least = i64::from(*range.start());
                let most = i64::from(*range.end());
                let bound = number.clamp(least, most);
                if bound != number {
                    let side = if number < least {
                        "below the least allowed,"
                    } else {
                        "above the limit of"
                    };
                    let message = format!(
                        "{} is {side} {}; write a number from {} to {}",
                        value.describe(),
                        grouped(bound),
                        grouped(least),
                        grouped(most)
                    );
                    self.report(&codes::OUT_OF_RANGE, message, None);
                }
            }
            (Kind::Keyword(options, strictness), Value::Text(word)) => {
                self.keyword(name, options, *strictness, word)
            }
            (Kind::Reference(table), _)
                if let Some(id) = value.to_id().filter(|id| !id.is_empty()) =>
            {
                self.found.references.push(Reference {
                    path: self.path.clone(),
                    table,
                    id,
                    within: None,
                });
            }
            (Kind::List(item), Value::List(items)) => {
                for (index, each) in items.iter().enumerate() {
                    self.within(Step::Index(index), |walk| walk.value(name, item, each));
                }
            }
            (Kind::Record(shape), _) => self.record(Record { shape, value }),
            _ if value.is_absent() => self.report(
                &codes::MISSING_VALUE,
                "this entry is empty".into(),
                Fix::Remove,
            ),
            _ => {
                let as_text = matches!(
                    (kind, value),
                    (Kind::Text | Kind::Prose, Value::Number(_) | Value::Bool(_))
                );
                let fix = as_text.then(|| Fix::Set(value.to_string().as_str().into()));
                self.report(
                    &codes::WRONG_TYPE,
                    format!("expected {}, not {}", kind.expectation(), value.describe()),
                    fix,
                );
            }
        }
    }

    fn keyword(&mut self, name: &str, options: &[&str], strictness: Strictness, word: &str) {
        match strictness {
            Strictness::OrRow(table) => {
                let id = option_among(options, word)
                    .map_or(word.trim(), |at| options[at])
                    .into();
                self.found.references.push(Reference {
                    path: self.path.clone(),
                    table,
                    id,
                    within: None,
                });
            }
            _ if option_among(options, word).is_some() => {}
            Strictness::Free => self.failed_formula(word),
            Strictness::Error | Strictness::Warning(_) => {
                let (code, message, meant) = unknown_word(name, word, options, strictness);
                self.report(code, message, meant.map(|word| Fix::Set(word.into())));
            }
        }
    }

    fn setting(&mut self, schema: &TableSchema, row: Record) {
        let Some(id) = row.written("id").and_then(Value::as_text) else {
            return;
        };
        let finding = match schema.setting(id).map(Setting::field) {
            Some(field)
                if canonical::field(row, field)
                    == canonical::value(&field.kind, &field.default) =>
            {
                return;
            }
            Some(field) => {
                let fixed = crate::table::cell::print_value(field, &field.default);
                let message = format!(
                    "a jengine game reads no settings, and always plays this as {}",
                    quoted(&fixed)
                );
                codes::BEYOND_JENGINE
                    .at(Path::field(Setting::VALUE), message)
                    .fixed_by(Fix::Set(field.default.clone()))
            }
            None => {
                let meant = nearest(id, schema.settings.iter().map(|setting| setting.id));
                let message = format!("there is no setting {}{}", quoted(id), did_you_mean(meant));
                codes::UNKNOWN_SETTING
                    .at(Path::field("id"), message)
                    .fixed_by(meant.map(|id| Fix::Set(id.into())))
            }
        };
        self.found.findings.push(finding);
    }
}

/// What this field asks of a game beyond jengine's vocabulary.
fn extension_in(record: Record, field: &Field) -> Option<String> {
    let name = field.name;
    let word = || quoted(record.text(field.name).trim());
    match field.kind {
        _ if field.extension => record.sets(name).then(|| format!("field `{name}`")),
        Kind::Int(_) => field
            .notation?
            .mentions(record.formula(name)?)
            .ok()
            .map(|_| "formulas".into()),
        Kind::Keyword(_, Strictness::OrRow(_)) => (record.option(name).unwrap_or(usize::MAX)
            >= field.extended_after?)
            .then(|| format!("{name} {}", word())),
        Kind::Keyword(..) => {
            (record.option(name)? >= field.extended_after?).then(|| format!("{name} {}", word()))
        }
        _ => None,
    }
}

/// The problem with a word that is none of `options`, and the one that may have been meant.
pub(super) fn unknown_word<'a>(
    name: &str,
    word: &str,
    options: &[&'a str],
    strictness: Strictness,
) -> (&'static Code, String, Option<&'a str>) {
    let (code, consequence) = match strictness {
        Strictness::Warning(consequence) => {
            (&codes::UNUSUAL_KEYWORD, format!(", so {consequence}"))
        }
        Strictness::Error | Strictness::Free | Strictness::OrRow(_) => {
            (&codes::UNKNOWN_KEYWORD, String::new())
        }
    };
    let meant = nearest(word, options.iter().copied()).or_else(|| abbreviated(word, options));
    let advice = meant.map_or_else(
        || format!("; use one of {}", options.join(", ")),
        |_| did_you_mean(meant),
    );
    (
        code,
        format!("unknown {name} {}{consequence}{advice}", quoted(word)),
        meant,
    )
}

fn choices(kind: &Kind) -> String {
    match kind {
        Kind::Keyword(options, _) => format!(": one of {}", options.join(", ")),
        _ => String::new(),
    }
}

/// The one option that starts with the first word of `text`, as in `C` or `All enemies`.
fn abbreviated<'a>(text: &str, options: &[&'a str]) -> Option<&'a str> {
    let first = text
        .split([' ', '_'])
        .find(|word| !word.is_empty())?
        .to_lowercase();
    let mut fitting = options
        .iter()
        .copied()
        .filter(|option| option.starts_with(&first));
    fitting.next().filter(|_| fitting.next().is_none())
}

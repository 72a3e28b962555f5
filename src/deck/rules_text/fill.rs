//! Writing what a text says into its row, wherever nobody has typed effects.

use std::ops::Range;

use super::TABLES;
use super::as_read::{self, AsRead};
use super::changed_words::ChangedWords;
use super::lexicon::Lexicon;
use super::made_statuses::MadeStatuses;
use super::reading::{Reader, Reading};
use super::tokens::pair_of;
use crate::deck::reading::{is_a_card, is_a_relic, is_op, op_of};
use crate::deck::text::{Part, Placeholder, Template};
use crate::deck::vocabulary::{CardType, Trigger, UsualKeyword};
use crate::engine::{Aim, Keyword, Target};
use crate::table::check::DocumentIndex;
use crate::table::rules_text::EditSource;
use crate::table::{Document, Edit, Record, Row, TableId, TableSchema, Value, diff};

/// With any of these typed, the row is the designer's own.
const RULES: [&str; 6] = [
    "effects",
    "plus_effects",
    "hooks",
    "plus.hooks",
    "modifiers",
    "options",
];

/// Reads the rows whose text has changed since `before`, or may now read otherwise.
pub fn changed_rows(before: &Document, document: &mut Document, source: &EditSource) {
    let changed_words = ChangedWords::between(before, document);
    let mut due = Vec::new();
    for table in TABLES.map(|name| document.id_of(name)) {
        let rows = diff::with_earlier(before[table].rows(), document[table].rows()).enumerate();
        let rows = rows.filter(|(_, (row, old))| is_due(row, *old, &changed_words));
        due.push((
            table,
            rows.map(|(at, (_, old))| (at, old)).collect::<Vec<_>>(),
        ));
    }
    due.retain(|(_, rows)| !rows.is_empty());
    if due.is_empty() {
        return;
    }
    let lookup = DocumentIndex::of(document);
    let lexicon = Lexicon::of(&lookup);
    let mut statuses = MadeStatuses::of(&lookup);
    let mut edit = Edit::default();
    for (table, due) in due {
        let mut rows = document[table].rows().to_vec();
        let mut filler = Filler {
            lexicon: &lexicon,
            statuses: &mut statuses,
            source,
            table,
            schema: document[table].schema,
        };
        for (at, old) in due {
            let value = filler
                .filled(&rows[at])
                .or_else(|| with_old_placeholders(&rows[at], old?).filter(|_| source.is_a_sheet()));
            if let Some(value) = value.filter(|value| value != rows[at].value()) {
                rows[at] = rows[at].with_value(value);
            }
        }
        edit = edit.then(Edit::rearrange(document, table, rows));
    }
    statuses.finish().then(edit).apply(document);
}

fn is_due(row: &Row, old: Option<&Row>, changed_words: &ChangedWords) -> bool {
    let is_touched = || {
        !changed_words.is_empty() && changed_words.touch(*row.derived()) && as_read::was_read(row)
    };
    let Some(old) = old else {
        // A new row that has a note is a copy, or has only its sample text.
        return !as_read::was_read(row);
    };
    if old.is(row) {
        return is_touched();
    }
    let differs = |field: &str| old.value().get(field) != row.value().get(field);
    let record = row.record();
    let mut own_columns = old
        .value()
        .pairs()
        .iter()
        .chain(row.value().pairs())
        .map(|(key, _)| key.as_str())
        .filter(|key| record.shape.field(key).is_none())
        .take(128);
    let could_read_more =
        as_read::was_read(row) && !record.sets("effects") && (differs("type") || differs("cost"));
    !differs(as_read::FIELD)
        && (differs("text")
            || differs("plus_text")
            || own_columns.any(differs)
            || could_read_more
            || is_touched())
}

/// A sheet's `Deal 6 damage.` leaves `Deal {d} damage.` as it is, if that is what it shows.
fn with_old_placeholders(row: &Row, old: &Row) -> Option<Value> {
    let record = row.record();
    let roles = || {
        record
            .records("effects")
            .filter_map(op_of)
            .map(|op| op.def().role)
    };
    let shown = |part: Part| match part {
        Part::Words(words) | Part::Unknown(words) => Some(words.to_string()),
        Part::Pair(pair) => Some(format!("{} ({})", pair.base, pair.upgraded)),
        Part::Number(placeholder) => {
            let effect = record
                .records("effects")
                .nth(placeholder.place_among_roles(roles())?)?;
            Some(effect.get(placeholder.field()).to_int()?.abs().to_string())
        }
    };
    let old_text = old.record().text("text");
    let old_shown: String = Template::parse(old_text)
        .0
        .into_iter()
        .map(shown)
        .collect::<Option<_>>()?;
    let mut value = row.value().clone();
    *value.slot("text") = old_text.into();
    (!old_text.is_empty() && old_shown == record.text("text")).then_some(value)
}

struct Filler<'a, 'b> {
    lexicon: &'a Lexicon<'a>,
    statuses: &'b mut MadeStatuses<'a>,
    source: &'b EditSource,
    table: TableId,
    schema: &'static TableSchema,
}

/// A row that is being filled in.
struct Draft {
    schema: &'static TableSchema,
    value: Value,
    note: AsRead,
}

impl Draft {
    fn record(&self) -> Record<'_> {
        self.schema.record(&self.value)
    }

    fn write(&mut self, name: &str, value: Value) {
        self.note.write(self.schema, &mut self.value, name, value);
    }

    fn write_list(&mut self, name: &str, items: &[Value]) {
        if !items.is_empty() {
            self.write(name, Value::List(items.to_vec()));
        }
    }
}

impl Filler<'_, '_> {
    /// `None` if the row is to stay as it is.
    fn filled(&mut self, row: &Row) -> Option<Value> {
        let record = row.record();
        let note = AsRead::of(record);
        let is_card = is_a_card(record);
        let has_energy = is_a_relic(record) && record.sets("energy");
        if !matches!(row.value(), Value::Object(_))
            || has_energy
            || RULES.iter().any(|name| note.is_typed(record, name))
        {
            return None;
        }
        let is_open = |field: &str| {
            let is_unsaid = || {
                !as_read::was_read(row)
                    && !record.sets(field)
                    && !self.source.gives(self.table, field)
            };
            record.shape.field(field).is_some()
                && note
                    .get(field)
                    .map_or_else(is_unsaid, |read| read == record.text(field))
        };
        let [is_type_open, is_target_open] = ["type", "target"].map(is_open);
        let reader = Reader {
            lexicon: self.lexicon,
            row: record,
            upgraded: false,
            is_type_open,
            reads_columns: true,
        };
        let mut base = reader.read();
        // A blank text asks to be written from the effects, and a placeholder's number is kept only
        // there.
        let has_nothing = reader.text().trim().is_empty() && !base.is_from_columns;
        if has_nothing
            || record.sets("effects") && base.unread.iter().any(|unread| unread.has_a_placeholder)
        {
            return None;
        }
        let plus_reader = Reader {
            upgraded: true,
            ..reader
        };
        let may_differ =
            base.has_pairs || base.is_from_columns || reader.text().contains(['{', '!']);
        let mut plus =
            (is_card && (may_differ || record.sets("plus_text"))).then(|| plus_reader.read());
        self.statuses
            .make(row, [Some(&mut base), plus.as_mut()].into_iter().flatten());

        let mut draft = Draft {
            schema: self.schema,
            value: row.value().clone(),
            note,
        };
        draft.note.take_back(self.schema, &mut draft.value);
        write_rules(&mut draft, &base);
        if is_type_open {
            draft.write("type", card_type(reader, &base).name().into());
        }
        if is_target_open {
            draft.write("target", aim(reader, &base).name().into());
        }
        if is_card {
            write_costs(&mut draft, reader, plus_reader);
            self.write_card(
                &mut draft,
                (reader, &base),
                plus.as_ref().map(|plus| (plus_reader, plus)),
                is_target_open,
            );
        }
        draft.note.store(&mut draft.value);
        Some(draft.value)
    }

    fn write_card(
        &self,
        draft: &mut Draft,
        (reader, base): (Reader, &Reading),
        plus: Option<(Reader, &Reading)>,
        is_target_open: bool,
    ) {
        let text = self.with_placeholders(reader, base);
        if text != reader.text() {
            *draft.value.slot("text") = text.as_str().into();
        }
        let Some((plus_reader, plus)) = plus else {
            return;
        };
        if reader.row.sets("plus_text") {
            let plus_text = self.with_placeholders(plus_reader, plus);
            let is_needless = plus_text == text && plus.effects != base.effects;
            *draft.value.slot("plus_text") = if is_needless { "" } else { &plus_text }.into();
        }
        write_upgrade(draft, base, plus);
        let plus_aim = aim(plus_reader, plus);
        if is_target_open && plus_aim != aim(reader, base) && !plus.effects.is_empty() {
            draft.write("plus.target", plus_aim.name().into());
        }
    }

    /// The text, with a placeholder for each number that one can stand for.
    fn with_placeholders(&self, reader: Reader, reading: &Reading) -> String {
        let roles = reading
            .effects
            .iter()
            .filter_map(|effect| op_of(reader.effect(effect)))
            .map(|op| op.def().role);
        let mut text = reader.text().to_owned();
        let mut numbers: Vec<(&Range<usize>, String)> = Vec::new();
        for number in &reading.numbers {
            let letter = Placeholder::lettered(number.effect, roles.clone());
            let placeholder = if number.is_times {
                (letter == Some(Placeholder::Damage)).then_some(Placeholder::Hits)
            } else {
                letter.or(u8::try_from(number.effect + 1)
                    .ok()
                    .filter(|_| !self.source.for_jengine)
                    .map(Placeholder::Nth))
            };
            if let Some(placeholder) =
                placeholder.filter(|_| numbers.iter().all(|(span, _)| **span != number.span))
            {
                numbers.push((&number.span, placeholder.to_string()));
            }
        }
        for span in reading
            .pairs_read
            .iter()
            .filter(|_| !self.source.for_jengine)
        {
            if numbers.iter().all(|(taken, _)| *taken != span) {
                numbers.extend(pair_of(&text[span.clone()]).map(|pair| (span, pair.to_string())));
            }
        }
        numbers.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        for (span, placeholder) in numbers {
            text.replace_range(span.clone(), &placeholder);
        }
        text
    }
}

fn write_rules(draft: &mut Draft, reading: &Reading) {
    draft.write_list("effects", &reading.effects);
    match &reading.hooks[..] {
        // A jengine game knows a relic only in this form.
        [only]
            if is_a_relic(draft.record())
                && only.get("when").is_none()
                && let Some(on) = only
                    .get("on")
                    .filter(|on| on.as_text().and_then(Trigger::named).is_some()) =>
        {
            draft.write("trigger", on.clone());
            draft.write_list("effects", only.get("do").map_or(&[], Value::items));
        }
        hooks => draft.write_list("hooks", hooks),
    }
    let (flags, own): (Vec<_>, Vec<_>) = reading
        .keywords
        .iter()
        .partition(|id| UsualKeyword::named(id).is_some());
    for flag in flags {
        if !draft.record().flag(flag) {
            draft.write(flag, true.into());
        }
    }
    if !own.is_empty() && !draft.record().sets("keywords") {
        draft.write(
            "keywords",
            own.into_iter().map(|id| Value::from(id.as_str())).collect(),
        );
    }
    if let Some(condition) = reading
        .play_if
        .clone()
        .filter(|_| !draft.record().sets("play_if"))
    {
        draft.write("play_if", condition);
    }
}

fn write_costs(draft: &mut Draft, base: Reader, plus: Reader) {
    if draft.record().sets("other_costs") {
        return;
    }
    let [costs, plus_costs] = [base, plus].map(Reader::costs_in_columns);
    draft.write_list("other_costs", &costs);
    if plus_costs != costs && !draft.note.is_typed(draft.record(), "plus.other_costs") {
        draft.write("plus.other_costs", Value::List(plus_costs));
    }
}

/// Writes where the upgrade's reading differs from the base card's.
fn write_upgrade(draft: &mut Draft, base: &Reading, plus: &Reading) {
    if plus.effects != base.effects {
        draft.write_list("plus_effects", &plus.effects);
    }
    if plus.hooks != base.hooks {
        draft.write("plus.hooks", Value::List(plus.hooks.clone()));
    }
    let says = |reading: &Reading, keyword: &str| reading.keywords.iter().any(|id| id == keyword);
    for flag in UsualKeyword::NAMES
        .iter()
        .filter(|flag| says(base, flag) != says(plus, flag))
    {
        let name = format!("plus.{flag}");
        if !draft.note.is_typed(draft.record(), &name) {
            draft.write(&name, says(plus, flag).into());
        }
    }
    let own = |reading: &Reading| -> Value {
        reading
            .keywords
            .iter()
            .filter(|id| UsualKeyword::named(id).is_none())
            .map(|id| Value::from(id.as_str()))
            .collect()
    };
    if own(base) != own(plus) {
        draft.write("plus.keywords", own(plus));
    }
    if plus.play_if != base.play_if {
        // A condition with no tests always holds.
        draft.write(
            "plus.play_if",
            plus.play_if.clone().unwrap_or(Value::Object(Vec::new())),
        );
    }
}

fn card_type(reader: Reader, reading: &Reading) -> CardType {
    let hits = |effect: &Value| {
        is_op(reader.effect(effect), "damage")
            && reader.target(reader.effect(effect)) != Target::Doer
    };
    if reading.effects.iter().any(hits) {
        CardType::Attack
    } else if reading.lasting.iter().any(|(_, rule)| rule.until.is_none()) {
        CardType::Power
    } else {
        CardType::Skill
    }
}

fn aim(reader: Reader, reading: &Reading) -> Aim {
    let targets: Vec<_> = reading
        .effects
        .iter()
        .map(|effect| reader.target(reader.effect(effect)))
        .collect();
    match &targets[..] {
        _ if reading.is_aimed => Aim::Enemy,
        _ if targets.contains(&Target::All) => Aim::All,
        [_, ..] if targets.iter().all(|target| *target == Target::Doer) => Aim::Player,
        _ => Aim::Nothing,
    }
}

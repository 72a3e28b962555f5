//! Adding to, or scaling, the numbers in a range.

use std::collections::BTreeSet;

use super::{Range, Rewrite};
use crate::table::{Document, Field, Kind, Record, Value};

/// The field that holds the size of an item in a list, as an effect's does.
const AMOUNT: &str = "amount";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    Add(f64),
    Scale(f64),
}

impl Adjustment {
    /// Reads `+2`, `-1`, `*1.5`, `x2`, `/2`, `+10%` and `80%`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.replace(' ', "").replace(',', ".").replace('−', "-");
        let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
        let signed = text.starts_with(['+', '-']);
        Some(if let Some(percent) = text.strip_suffix('%') {
            Self::Scale(number(percent)? / 100.0 + f64::from(u8::from(signed)))
        } else if let Some(factor) = text.strip_prefix(['*', 'x', 'X', '×']) {
            Self::Scale(number(factor)?)
        } else if let Some(divisor) = text.strip_prefix(['/', '÷']) {
            Self::Scale(number(divisor).filter(|divisor| *divisor != 0.0)?.recip())
        } else {
            Self::Add(number(&text)?)
        })
    }

    /// Rounds the result to the nearest whole number, a half going away from zero.
    fn of(self, number: i64) -> i64 {
        let exact = match self {
            Self::Add(more) => number as f64 + more,
            Self::Scale(factor) => number as f64 * factor,
        };
        // 50 × 1.15 comes out a hair under 57.5.
        (exact * (1.0 + 1e-12)).round() as i64
    }
}

/// What the amounts inside the range's lists are amounts of, such as `damage` and `weak`.
pub fn amounts_in(document: &Document, range: &Range) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for row in range
        .positions
        .iter()
        .map(|at| &document[range.table].rows()[*at])
    {
        let record = row.record();
        for field in range
            .columns
            .iter()
            .filter_map(|column| record.shape.field(&column.name))
        {
            visit_amounts(
                &field.kind,
                &mut record.get(field.name).clone(),
                &mut |of, _, _| {
                    found.insert(of);
                },
            );
        }
    }
    found
}

fn visit_amounts(
    kind: &Kind,
    value: &mut Value,
    visit: &mut impl FnMut(String, &Field, &mut Value),
) {
    match (kind, &mut *value) {
        (Kind::List(item), Value::List(items)) => {
            for each in items.iter_mut() {
                visit_amounts(item, each, visit);
            }
        }
        (Kind::Record(shape), Value::Object(_)) => {
            let record = Record { shape, value };
            // The last word that it needs is the most telling: `weak` in `apply weak 2`.
            let mut words = shape.fields.iter().filter(|field| {
                field.required
                    && field.applies_to(record)
                    && matches!(field.kind, Kind::Keyword(..))
            });
            let of = words.next_back().map_or(shape.noun.into(), |field| {
                record.text(field.name).trim().to_lowercase()
            });
            let Value::Object(pairs) = value else { return };
            for (key, inner) in pairs {
                match shape.field(key) {
                    Some(field) if field.name == AMOUNT => visit(of.clone(), field, inner),
                    Some(field) => visit_amounts(&field.kind, inner, visit),
                    None => {}
                }
            }
        }
        _ => {}
    }
}

fn adjust(field: Option<&Field>, value: &mut Value, by: Adjustment) {
    let Some(number) = value.to_int() else { return };
    let new = match field.map(|field| (&field.kind, field.default.to_int())) {
        // A negative default stands for "not set", which is no quantity.
        Some((_, Some(default @ ..0))) if number == default => return,
        Some((Kind::Int(range), default)) => {
            let least = default
                .filter(|default| *default < 0)
                .map_or((*range.start()).into(), |unset| unset + 1);
            by.of(number)
                .clamp(least.min(number), number.max((*range.end()).into()))
        }
        Some(_) => return,
        None => by.of(number),
    };
    if new != number {
        *value = new.into();
    }
}

impl Rewrite<'_> {
    /// Changes the cells that are numbers, and those amounts inside lists that are of something in
    /// `amounts`. Results stay within what their fields allow.
    pub fn adjust(self, range: &Range, by: Adjustment, amounts: &BTreeSet<String>) -> Self {
        self.each(range, |row, value| {
            for column in range.without_id() {
                let field = row.record().shape.field(&column.name);
                let written = row.record().written(&column.name);
                let Some(old) = written.or(field
                    .filter(|field| !field.required)
                    .map(|field| &field.default))
                else {
                    continue;
                };
                let mut new = old.clone();
                adjust(field, &mut new, by);
                if let Some(field) = field {
                    visit_amounts(&field.kind, &mut new, &mut |of, field, amount| {
                        if amounts.contains(&of) {
                            adjust(Some(field), amount, by);
                        }
                    });
                }
                if new != *old {
                    *value.slot(&column.name) = new;
                }
            }
        })
    }
}

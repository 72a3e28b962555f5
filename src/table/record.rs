//! Reads an object through its shape.

use smol_str::SmolStr;

use super::{Field, Kind, Path, Shape, Value};

/// Every accessor is total: what is absent or wrong reads as the default, and numbers stay in
/// range. Saying what is wrong is the job of the checks.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub shape: &'a Shape,
    pub value: &'a Value,
}

impl<'a> Record<'a> {
    fn field(self, name: &str) -> &'a Field {
        self.shape
            .field(name)
            .unwrap_or_else(|| panic!("a {} has no field `{name}`", self.shape.noun))
    }

    /// The value as written, unless it is absent.
    pub fn written(self, name: &str) -> Option<&'a Value> {
        self.value.get(name).filter(|value| !value.is_absent())
    }

    pub fn get(self, name: &str) -> &'a Value {
        self.written(name)
            .unwrap_or_else(|| &self.field(name).default)
    }

    pub fn text(self, name: &str) -> &'a str {
        self.get(name).as_text().unwrap_or_default()
    }

    /// Its `name`, or failing that its `id`.
    pub fn title(self) -> &'a str {
        ["name", "id"]
            .iter()
            .find_map(|key| self.written(key)?.as_text())
            .unwrap_or_default()
    }

    pub fn int(self, name: &str) -> i32 {
        let field = self.field(name);
        let Kind::Int(range) = &field.kind else {
            return 0;
        };
        let number = self
            .get(name)
            .to_int()
            .or_else(|| field.default.to_int())
            .unwrap_or_default();
        number.clamp((*range.start()).into(), (*range.end()).into()) as i32
    }

    /// The text of a number's field, if it holds a formula.
    pub fn formula(self, name: &str) -> Option<&'a str> {
        let value = self.written(name)?;
        value
            .as_text()
            .filter(|text| value.to_int().is_none() && !text.trim().is_empty())
    }

    /// The object in a field, if there is one.
    pub fn inner(self, name: &str) -> Option<Record<'a>> {
        match (&self.field(name).kind, self.written(name)?) {
            (Kind::Record(shape), value @ Value::Object(_)) => Some(Record { shape, value }),
            _ => None,
        }
    }

    /// Whether the field is there, and says something else than its absence would.
    pub fn sets(self, name: &str) -> bool {
        let set = |(field, value): (&Field, &Value)| {
            super::canonical::value(&field.kind, value) != field.default
        };
        self.written(name).is_some_and(|value| {
            self.shape
                .field(name)
                .map(|field| (field, value))
                .is_some_and(set)
        })
    }

    /// Every object inside this one, however deep, with its path.
    pub fn visit(self, path: &Path, visit: &mut impl FnMut(Record<'a>, &Path)) {
        for (key, value) in self.value.pairs() {
            let mut enter = |shape, value, path: Path| {
                visit(Record { shape, value }, &path);
                Record { shape, value }.visit(&path, visit);
            };
            match self.shape.field(key).map(|field| &field.kind) {
                Some(Kind::Record(shape)) => enter(shape, value, path.key(key)),
                Some(Kind::List(item)) if let Kind::Record(shape) = &**item => {
                    for (at, each) in (0..).zip(value.items()) {
                        enter(shape, each, path.key(key).index(at));
                    }
                }
                _ => {}
            }
        }
    }

    pub fn flag(self, name: &str) -> bool {
        self.get(name).to_flag().unwrap_or_default()
    }

    /// The position of the word among the keyword's options.
    pub fn option(self, name: &str) -> Option<usize> {
        let Kind::Keyword(options, _) = self.field(name).kind else {
            return None;
        };
        option_among(options, self.text(name))
    }

    pub fn id(self, name: &str) -> SmolStr {
        self.get(name).to_id().unwrap_or_default()
    }

    pub fn ids(self, name: &str) -> impl Iterator<Item = SmolStr> + use<'a> {
        self.get(name).items().iter().filter_map(Value::to_id)
    }

    pub fn records(self, name: &str) -> impl Iterator<Item = Record<'a>> + Clone + use<'a> {
        let shape = match &self.field(name).kind {
            Kind::List(item) if let Kind::Record(shape) = &**item => Some(shape),
            _ => None,
        };
        self.get(name).items().iter().filter_map(move |value| {
            Some(Record {
                shape: shape?,
                value,
            })
        })
    }

    /// `value`, taken as an item of this list of records.
    pub fn item_of(self, list: &str, value: &'a Value) -> Record<'a> {
        match &self.field(list).kind {
            Kind::List(item) if let Kind::Record(shape) = &**item => Record { shape, value },
            _ => panic!("a {}'s `{list}` is no list of records", self.shape.noun),
        }
    }

    /// The index that an [`Kind::ItemOf`] field points at.
    pub fn item(self, name: &str) -> Option<usize> {
        let Kind::ItemOf(list) = self.field(name).kind else {
            return None;
        };
        self.find_item(list, self.written(name)?)
    }

    /// An id comes before a name, and a name before an index.
    pub fn find_item(self, list: &str, wanted: &Value) -> Option<usize> {
        let items = self.get(list).items();
        let having = |key| items.iter().position(|item| item.get(key) == Some(wanted));
        let index = || {
            usize::try_from(wanted.to_int()?)
                .ok()
                .filter(|index| *index < items.len())
        };
        having("id").or_else(|| having("name")).or_else(index)
    }
}

/// Finds a keyword whatever its case and the spaces around it.
pub fn option_among(options: &[&str], word: &str) -> Option<usize> {
    let word = word.trim();
    options
        .iter()
        .position(|option| option.eq_ignore_ascii_case(word))
}

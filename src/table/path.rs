//! The place of a value inside a row, such as `moves[0].effects[1].status`.

use smallvec::{SmallVec, smallvec};
use smol_str::SmolStr;

use super::Value;
use super::words::quoted;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Key(SmolStr),
    Index(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(SmallVec<[Step; 3]>);

impl Path {
    pub fn field(name: &str) -> Self {
        Self(smallvec![Step::Key(name.into())])
    }

    pub fn key(&self, name: &str) -> Self {
        self.with(Step::Key(name.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.with(Step::Index(index))
    }

    fn with(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn push(&mut self, step: Step) {
        self.0.push(step);
    }

    pub fn pop(&mut self) -> Option<Step> {
        self.0.pop()
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn starts_with(&self, outer: &Path) -> bool {
        self.0.starts_with(&outer.0)
    }

    /// The row's own field that this path lies in.
    pub fn column(&self) -> Option<&str> {
        match self.0.first()? {
            Step::Key(name) => Some(name),
            Step::Index(_) => None,
        }
    }

    pub fn get<'a>(&self, root: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(root, |value, step| match step {
            Step::Key(name) => value.get(name),
            Step::Index(index) => value.items().get(*index),
        })
    }

    /// The slot at this path, making what is missing on the way. An index past the end appends.
    pub fn slot<'a>(&self, root: &'a mut Value) -> &'a mut Value {
        self.0.iter().fold(root, |value, step| match step {
            Step::Key(name) => value.slot(name),
            Step::Index(index) => {
                if !matches!(value, Value::List(_)) {
                    *value = Value::List(Vec::new());
                }
                let Value::List(items) = value else {
                    unreachable!("it was just made a list")
                };
                let at = (*index).min(items.len());
                if at == items.len() {
                    items.push(Value::Null);
                }
                &mut items[at]
            }
        })
    }

    /// Takes the key or the item at this path out of its object or list.
    pub fn remove(&self, root: &mut Value) {
        if self.get(root).is_none() {
            return;
        }
        let mut parent = self.clone();
        match (parent.pop(), parent.slot(root)) {
            (Some(Step::Key(name)), object) => object.remove(&name),
            (Some(Step::Index(index)), Value::List(items)) => {
                items.remove(index);
            }
            _ => {}
        }
    }
}

impl std::fmt::Display for Path {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0
            .iter()
            .enumerate()
            .try_for_each(|(depth, step)| match step {
                Step::Key(name) if depth == 0 => write!(f, "{name}"),
                Step::Key(name) => write!(f, ".{name}"),
                Step::Index(index) => write!(f, "[{index}]"),
            })
    }
}

impl std::str::FromStr for Path {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let step = |part: &str| match part.strip_suffix(']') {
            Some(index) => index.parse().ok().map(Step::Index),
            None => (!part.is_empty() && !part.contains(']')).then(|| Step::Key(part.into())),
        };
        let steps: Option<_> = text.trim().split(['.', '[']).map(step).collect();
        steps
            .map(Self)
            .ok_or_else(|| format!("{} is not a path such as `effects[0].amount`", quoted(text)))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_path_reads_writes_and_removes() {
        let path = Path::field("moves").index(0).key("weight");
        let mut row = Value::from(json!({ "id": "rat" }));
        *path.slot(&mut row) = 3.into();
        assert_eq!(path.to_string(), "moves[0].weight");
        assert_eq!("moves[0].weight".parse(), Ok(path.clone()));
        assert!(
            ["", "a..b", "a[x]", "a[1]b"]
                .iter()
                .all(|text| text.parse::<Path>().is_err())
        );
        assert_eq!(path.get(&row), Some(&3.into()));
        path.remove(&mut row);
        assert_eq!(row, json!({ "id": "rat", "moves": [{}] }).into());
    }
}

//! What one row says about itself: its own problems, and what it refers to.

use smol_str::SmolStr;

use crate::table::{CoinedName, Finding, Names, Notation, Path, Value, scan};

#[derive(Default)]
pub struct Analysis {
    pub findings: Vec<Finding>,
    pub references: Vec<Reference>,
    pub coined: Vec<Coined>,
    pub pictures: Vec<(Path, SmolStr)>,
    /// The row's keys that its schema does not have.
    pub extra_keys: Vec<SmolStr>,
}

pub struct Reference {
    pub path: Path,
    pub table: &'static str,
    pub id: SmolStr,
    /// Set when the id stands inside a formula or a condition.
    pub within: Option<&'static dyn Notation>,
}

pub struct Coined {
    pub path: Path,
    pub coinage: CoinedName,
    pub name: SmolStr,
}

impl Reference {
    /// `written`, the value at this reference's path, made to point at `id`.
    pub fn repointed(&self, written: &Value, id: &str) -> Value {
        let Some(notation) = self.within else {
            return written.pointed_at(id);
        };
        let mut line = notation.print(written).unwrap_or_default();
        let mut mentions = notation.mentions(&line).unwrap_or_default();
        mentions
            .retain(|mention| mention.among == Names::Rows(self.table) && mention.name == self.id);
        mentions.sort_by_key(|mention| std::cmp::Reverse(mention.span.start));
        // After a dot only a plain word can stand, and none that a formula has a use for.
        let stands_alone = || {
            notation
                .mentions(&format!("self.{id}"))
                .is_ok_and(|found| found.len() == 1 && found[0].name == id)
        };
        for mention in mentions {
            let is_after_a_dot = line[..mention.span.start].ends_with('.');
            let name = scan::spell(id);
            let name = if is_after_a_dot && !stands_alone() {
                format!("state({name})")
            } else {
                name
            };
            line.replace_range(mention.span, &name);
        }
        notation.parse(&line).unwrap_or_else(|_| written.clone())
    }
}

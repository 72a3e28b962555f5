//! `Bite (attack): damage 6 | Curl Up (defend, 3): block 5`

use super::GRAMMAR;
use super::headed::Headed;
use crate::deck::schema::MOVE;
use crate::table::scan::Piece;
use crate::table::spelling::faithful_line;
use crate::table::{Completions, Notation, NotationError, Value};
use std::sync::LazyLock;

pub struct MovesLine;

static HEADED: LazyLock<Headed> = LazyLock::new(|| Headed {
    shape: &MOVE,
    title: "name",
    example: "Bite: damage 6",
});

impl Notation for MovesLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        Piece::whole(text)
            .split(|c| matches!(c, '|' | '\n'))
            .map(|line| HEADED.parse(line))
            .collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, &MOVE, value, " | ", |each| HEADED.print(each))
    }

    fn example(&self) -> &'static str {
        "Bite (attack): damage 6 | Curl (defend, 2): block 5"
    }

    fn complete(&self, typed: &str) -> Completions {
        GRAMMAR.complete_item(typed, &[])
    }
}

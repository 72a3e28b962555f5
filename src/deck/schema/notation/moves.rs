//! `Bite (attack): damage 6 | Curl Up (defend, 3): block 5`

use super::GRAMMAR;
use super::effects::parse_effects;
use super::headed::Headed;
use crate::deck::schema::{LazyLock, MOVE};
use crate::language::grammar::{Given, condition_of, take_condition};
use crate::table::scan::{Piece, spell};
use crate::table::spelling::{defaults, faithful_line, parse_pair, print_pair, set, text_of};
use crate::table::{Completions, Notation, NotationError, Value};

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

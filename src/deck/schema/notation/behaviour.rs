//! `hp_lost if self.hp < 50%: set_move Split | death: …`, and `hit_dealt add stacks | …`

use std::sync::LazyLock;

use super::GRAMMAR;
use crate::deck::schema::{CARD_HOOK, HOOK, MODIFIER};
use crate::engine::{HookEvent, How, Keyword, Quantity, Scope};
use crate::language::grammar::items;
use crate::table::spelling::faithful_line;
use crate::table::{Completions, Notation, NotationError, Shape, Value};

pub static HOOKS: HooksLine = HooksLine(&HOOK);
pub static CARD_HOOKS: HooksLine = HooksLine(&CARD_HOOK);

pub struct HooksLine(&'static LazyLock<Shape>);

pub struct ModifiersLine;

impl Notation for HooksLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        items(text)
            .map(|line| GRAMMAR.parse_item(self.0, line, &["on", "scope"], self.example()))
            .collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, self.0, value, " | ", |hook| {
            GRAMMAR.print_item(self.0, hook, &["on", "scope"])
        })
    }

    fn example(&self) -> &'static str {
        "turn_end if self.block is 0: block 3"
    }

    fn complete(&self, typed: &str) -> Completions {
        GRAMMAR.complete_item(
            typed,
            &[
                HookEvent::NAMES,
                if self.0.field("scope").is_some() {
                    Scope::NAMES
                } else {
                    &[]
                },
            ],
        )
    }
}

impl Notation for ModifiersLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        items(text)
            .map(|line| {
                GRAMMAR.parse_item(&MODIFIER, line, &["of", "how", "amount"], self.example())
            })
            .collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, &MODIFIER, value, " | ", |modifier| {
            GRAMMAR.print_item(&MODIFIER, modifier, &["of", "how", "amount"])
        })
    }

    fn example(&self) -> &'static str {
        "hit_dealt add 2 if self.hp < 50%"
    }

    fn complete(&self, typed: &str) -> Completions {
        GRAMMAR.complete_item(typed, &[Quantity::NAMES, How::NAMES])
    }
}

//! `Pay (cost=(gold 50)): heal 20 | Pry it open: ~ It gives (2): gold 60 ~ It bites: lose_hp 5`

use std::sync::LazyLock;

use super::GRAMMAR;
use super::headed::Headed;
use crate::deck::schema::menus::{ADDED_OPTION, EVENT_OPTION, MENU_OPTION, PAGE};
use crate::language::grammar::items;
use crate::table::scan::Piece;
use crate::table::spelling::faithful_line;
use crate::table::{Completions, Kind, Notation, NotationError, Shape, Value};

pub static EVENT_OPTIONS: OptionsLine = OptionsLine(&EVENT_OPTION);
pub static MENU_OPTIONS: OptionsLine = OptionsLine(&MENU_OPTION);
pub static ADDED_OPTIONS: OptionsLine = OptionsLine(&ADDED_OPTION);

pub struct OptionsLine(&'static LazyLock<Shape>);

pub struct PagesLine;

impl OptionsLine {
    fn option(&self) -> Headed<'static> {
        Headed {
            shape: self.0,
            title: "text",
            example: "Drink: heal 10",
        }
    }

    fn outcome(&self) -> Headed<'static> {
        let option = self.option();
        let shape = match option.shape.field("outcomes").map(|field| &field.kind) {
            Some(Kind::List(item)) if let Kind::Record(shape) = &**item => shape,
            _ => option.shape,
        };
        Headed {
            shape,
            example: "~ It bites: lose_hp 5",
            ..option
        }
    }

    fn parse_option(&self, line: Piece) -> Result<Value, NotationError> {
        let mut parts = line.split(|c| c == '~');
        let mut option = self.option().parse(parts.next().unwrap_or(line))?;
        let outcomes: Value = parts
            .map(|part| self.outcome().parse(part))
            .collect::<Result<_, _>>()?;
        if !outcomes.items().is_empty() {
            *option.slot("outcomes") = outcomes;
        }
        Ok(option)
    }

    fn print_option(&self, option: &Value) -> Option<String> {
        let outcomes = option.get("outcomes").map_or(&[][..], Value::items);
        let outcomes = outcomes.iter().map(|outcome| self.outcome().print(outcome));
        Some(
            [self.option().print(option)]
                .into_iter()
                .chain(outcomes)
                .collect::<Option<Vec<_>>>()?
                .join(" ~ "),
        )
    }
}

impl Notation for OptionsLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        items(text).map(|line| self.parse_option(line)).collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, self.0, value, " | ", |option| {
            self.print_option(option)
        })
    }

    fn example(&self) -> &'static str {
        "Pay (cost=(gold 50)): heal 20 | Leave:"
    }

    fn complete(&self, typed: &str) -> Completions {
        GRAMMAR.complete_item(typed, &[])
    }
}

impl PagesLine {
    fn page(&self) -> Headed<'static> {
        Headed {
            shape: &PAGE,
            title: "id",
            example: self.example(),
        }
    }
}

impl Notation for PagesLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        items(text).map(|line| self.page().parse(line)).collect()
    }

    fn print(&self, value: &Value) -> Option<String> {
        faithful_line(self, &PAGE, value, " | ", |page| self.page().print(page))
    }

    fn example(&self) -> &'static str {
        r#"inside (text="It is dark."): gold 20"#
    }

    fn complete(&self, typed: &str) -> Completions {
        GRAMMAR.complete_item(typed, &[])
    }
}

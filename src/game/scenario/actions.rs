//! Commands on one line: `play card=strike uid=3 target=0; end_turn`.

use crate::game::script::Command;
use crate::table::scan::{Piece, spell};
use crate::table::{Mention, Names, Notation, NotationError, Value};

/// The notation for actions holds the keys that name rows, each with its table.
pub struct ActionsLine(pub &'static [(&'static str, &'static str)]);

pub(super) fn entries(text: &str) -> impl Iterator<Item = Piece<'_>> {
    Piece::whole(text).split(|c| matches!(c, ';' | '\n'))
}

fn pairs(
    command: Piece<'_>,
) -> impl Iterator<Item = Result<(Piece<'_>, Piece<'_>), NotationError>> {
    let pair = |word: Piece| word.error("expected a field and its value, as in `card=strike`");
    command
        .words()
        .skip(1)
        .map(move |word| word.split_once('=').ok_or_else(|| pair(word)))
}

/// A name, and the `+` of an upgrade, which stands outside any quotes.
fn name_in(value: Piece<'_>) -> (Piece<'_>, &'static str) {
    value
        .strip_suffix('+')
        .map_or((value, ""), |name| (name, "+"))
}

pub(super) fn parse(text: &str) -> Result<Vec<Command>, NotationError> {
    let command = |command: Piece| {
        let mut fields = Value::object([(
            "cmd",
            command.words().next().map_or("", |word| word.text).into(),
        )]);
        for pair in pairs(command) {
            let (key, value) = pair?;
            let (name, plus) = name_in(value);
            *fields.slot(key.text) = match value.number() {
                Some(number) => number.into(),
                None => format!("{}{plus}", name.name()?.as_text().unwrap_or_default())
                    .as_str()
                    .into(),
            };
        }
        Ok(Command::from(fields))
    };
    entries(text).map(command).collect()
}

pub fn print(commands: &[Command]) -> String {
    let pair = |key: &str, value: &Value| match value.as_text() {
        Some(text) if let Some(name) = text.strip_suffix('+') => format!(" {key}={}+", spell(name)),
        Some(text) => format!(" {key}={}", spell(text)),
        None => format!(" {key}={value}"),
    };
    let command = |command: &Command| {
        let arguments = command.arguments().map(|(key, value)| pair(key, value));
        format!("{}{}", command.name(), arguments.collect::<String>())
    };
    commands.iter().map(command).collect::<Vec<_>>().join("; ")
}

impl Notation for ActionsLine {
    fn parse(&self, text: &str) -> Result<Value, NotationError> {
        parse(text).map(|_| text.into())
    }

    fn print(&self, value: &Value) -> Option<String> {
        value.as_text().map(String::from)
    }

    fn example(&self) -> &'static str {
        "play card=strike target=0; end_turn"
    }

    fn mentions(&self, line: &str) -> Result<Vec<Mention>, NotationError> {
        let mut mentions = Vec::new();
        for pair in entries(line).flat_map(pairs) {
            let (key, value) = pair?;
            let (piece, _) = name_in(value);
            let name = piece.name()?.to_id().unwrap_or_default();
            let table = self.0.iter().find(|(noun, _)| *noun == key.text);
            mentions.extend(table.map(|(_, table)| Mention {
                among: Names::Rows(table),
                name,
                span: piece.span(),
            }));
        }
        Ok(mentions)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_survive_the_line_whatever_their_cards_are_called() {
        let line =
            r#"play uid=3 card=bash+ target=-1; pick card="a; b"+; play card="12"; end_turn"#;
        let commands = parse(line).unwrap();
        assert_eq!(commands[1].to_string(), r#"{"cmd":"pick","card":"a; b+"}"#);
        assert_eq!(print(&commands), line);
        let mentions = ActionsLine(&[("card", "cards")]).mentions(line).unwrap();
        assert_eq!(
            mentions
                .iter()
                .map(|each| each.name.as_str())
                .collect::<Vec<_>>(),
            ["bash", "a; b", "12"]
        );
        assert_eq!(parse("play strike").unwrap_err().at, 5);
    }
}

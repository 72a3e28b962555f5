//! Everything that the command line prints goes through here, so that no user's text can steer the
//! terminal.

use std::io::{self, Write};

/// Writes control characters as `\u001b`. That is also how JSON spells them, so JSON output keeps
/// its meaning.
pub struct EscapeControls<W>(pub W);

impl<W: Write> Write for EscapeControls<W> {
    /// Each call must bring whole characters, as `write!` does.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut shown = String::with_capacity(bytes.len());
        for character in String::from_utf8_lossy(bytes).chars() {
            if steers(character) {
                shown += &format!("\\u{:04x}", u32::from(character));
            } else {
                shown.push(character);
            }
        }
        self.0.write_all(shown.as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn steers(character: char) -> bool {
    let reorders_the_line = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders_the_line || character.is_control() && !matches!(character, '\n' | '\t')
}

/// Prints a line on standard error.
pub fn note(line: &str) {
    if let Err(error) = writeln!(EscapeControls(io::stderr()), "{line}") {
        log::warn!("cannot write to standard error: {error}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        let mut out = EscapeControls(Vec::new());
        write!(out, "{text}").unwrap();
        String::from_utf8(out.0).unwrap()
    }

    #[test]
    fn control_characters_are_spelt_out_and_json_means_the_same() {
        let name = "é\u{1b}[31m\u{9b}2J\r\u{202e}\n";
        assert_eq!(shown(name), "é\\u001b[31m\\u009b2J\\u000d\\u202e\n");
        let json = shown(&serde_json::to_string(name).unwrap());
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), name);
    }
}

//! Cuts delimited text into cells, and tells how each was quoted and what ended it.
//!
//! The `csv` crate hides both: it reads on past a quote that is never closed, so that rows vanish
//! into one cell, and it takes a line break within a cell of a TSV file for the end of the row.

pub struct RawCells<'a> {
    text: &'a str,
    separators: &'a [u8],
    at: usize,
    /// After a separator there is one more cell, even at the end of the text.
    is_within_line: bool,
    /// Whether a line feed with no carriage return before it is part of a cell.
    pub line_feeds_are_text: bool,
}

pub struct RawCell<'a> {
    /// This includes the cell's quotes.
    pub written: &'a str,
    pub quoting: Quoting<'a>,
    /// `None` for the last cell of a line.
    pub separator: Option<u8>,
}

/// A cell that is not properly quoted ends where it would if quotes meant nothing.
#[derive(Clone, Copy)]
pub enum Quoting<'a> {
    Unquoted,
    /// What stands between the quotes, where a quote is still written twice.
    Quoted(&'a str),
    NeverClosed,
    GoesOnAfterClosing,
}

impl<'a> RawCells<'a> {
    /// The separators are ASCII.
    pub fn new(text: &'a str, separators: &'a [u8]) -> Self {
        Self {
            text,
            separators,
            at: 0,
            is_within_line: false,
            line_feeds_are_text: false,
        }
    }

    /// The text before the next cell, and the text from it on.
    pub fn read_and_unread(&self) -> (&'a str, &'a str) {
        self.text.split_at(self.at)
    }

    /// Passes quickly over the empty cells that come next, short of the line's last, and counts
    /// them.
    pub fn skip_empty(&mut self, separator: u8) -> usize {
        let bytes = self.text.as_bytes();
        let start = self.at;
        while self.at < bytes.len() && bytes[self.at] == separator {
            self.at += 1;
            self.is_within_line = true;
        }
        self.at - start
    }

    fn end_of_cell(&self, from: usize) -> usize {
        let ends_it = |byte: &u8| match byte {
            b'\r' => true,
            b'\n' => !self.line_feeds_are_text,
            _ => self.separators.contains(byte),
        };
        let rest = &self.text.as_bytes()[from..];
        from + rest.iter().position(ends_it).unwrap_or(rest.len())
    }

    fn closing_quote(&self, opening: usize) -> Option<usize> {
        let mut at = opening + 1;
        loop {
            at += self.text[at..].find('"')?;
            if !self.text[at + 1..].starts_with('"') {
                return Some(at);
            }
            at += 2;
        }
    }

    /// The next cell's quoting, and where it ends.
    fn measure(&self) -> (Quoting<'a>, usize) {
        let unquoted_end = self.end_of_cell(self.at);
        // People type a space after a separator, and so before the quote.
        let unindented = self.text[self.at..unquoted_end].trim_start_matches(' ');
        if !unindented.starts_with('"') {
            return (Quoting::Unquoted, unquoted_end);
        }
        let opening = unquoted_end - unindented.len();
        let fault = match self.closing_quote(opening) {
            None => Quoting::NeverClosed,
            Some(closing) => {
                let end = self.end_of_cell(closing + 1);
                if self.text[closing + 1..end].trim().is_empty() {
                    return (Quoting::Quoted(&self.text[opening + 1..closing]), end);
                }
                Quoting::GoesOnAfterClosing
            }
        };
        (
            if opening == self.at {
                fault
            } else {
                Quoting::Unquoted
            },
            unquoted_end,
        )
    }
}

impl<'a> Iterator for RawCells<'a> {
    type Item = RawCell<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.at == self.text.len() && !self.is_within_line {
            return None;
        }
        let (quoting, end) = self.measure();
        let written = &self.text[self.at..end];
        let (ending_length, separator) = match &self.text.as_bytes()[end..] {
            [] => (0, None),
            [b'\r', b'\n', ..] => (2, None),
            [b'\r' | b'\n', ..] => (1, None),
            [separator, ..] => (1, Some(*separator)),
        };
        self.at = end + ending_length;
        self.is_within_line = separator.is_some();
        Some(RawCell {
            written,
            quoting,
            separator,
        })
    }
}

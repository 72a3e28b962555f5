//! The bytes of a CSV or TSV file as text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::SheetError;

/// The encodings that spreadsheets save in, each with the languages that it is for.
pub const COMMON: &[(&str, &str)] = &[
    ("UTF-8", "Any language"),
    ("windows-1252", "Western European"),
    ("windows-1250", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("windows-1257", "Baltic"),
    ("windows-1258", "Vietnamese"),
    ("windows-874", "Thai"),
    ("GBK", "Simplified Chinese"),
    ("Big5", "Traditional Chinese"),
    ("Shift_JIS", "Japanese"),
    ("EUC-KR", "Korean"),
    ("macintosh", "Western, old Mac"),
    ("UTF-16LE", "Any language"),
];

/// A region whose old files are Western, for a user whose locale names none.
const WESTERN_REGION: &str = "us";
/// The detector is slow, and this many bytes past the first that is not ASCII are plenty for it.
const SAMPLE: usize = 1 << 20;

pub struct TextFile {
    bytes: Vec<u8>,
    encoding: &'static Encoding,
}

impl TextFile {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self::in_locale(bytes, &sys_locale::get_locale().unwrap_or_default())
    }

    fn in_locale(bytes: Vec<u8>, locale: &str) -> Self {
        let end = bytes
            .len()
            .min(Encoding::ascii_valid_up_to(&bytes) + SAMPLE);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end], end == bytes.len());
        let encoding = detector.guess(Some(region_of(locale).as_bytes()), Utf8Detection::Allow);
        Self { bytes, encoding }
    }

    /// The one that [`Self::text`] uses, where a byte-order mark outranks any guess or choice.
    pub fn encoding(&self) -> &'static Encoding {
        Encoding::for_bom(&self.bytes).map_or(self.encoding, |(marked, _)| marked)
    }

    pub fn set_encoding(&mut self, encoding: &'static Encoding) {
        self.encoding = encoding;
    }

    pub fn text(&self) -> Result<Cow<'_, str>, SheetError> {
        let (text, used, has_errors) = self.encoding.decode(&self.bytes);
        let is_not_text = |c: char| c == '\0' || has_errors && c == char::REPLACEMENT_CHARACTER;
        let Some(at) = text.find(is_not_text) else {
            return Ok(text);
        };
        let line = text[..at].matches('\n').count() + 1;
        let cause = if text[at..].starts_with('\0') {
            "holds a zero byte, which is"
        } else {
            "is"
        };
        Err(SheetError(format!(
            "line {line} {cause} not text in {}; choose the encoding that the file was saved in, or save it again \
             as XLSX",
            used.name()
        )))
    }
}

/// By any of its usual names, such as `utf-8`, `cp1252` or `latin1`.
pub fn named(name: &str) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes())
}

/// `cn` for `zh-Hans-CN`, as the detector wants it.
fn region_of(locale: &str) -> String {
    let is_region =
        |part: &&str| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    locale
        .split('-')
        .skip(1)
        .find(is_region)
        .unwrap_or(WESTERN_REGION)
        .to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_in_the_encoding_that_it_was_saved_in() {
        for (locale, encoding, name) in [
            ("C", "windows-1252", "Grâce"),
            ("en-US", "windows-1252", "£5 Bribe"),
            ("en-GB", "windows-1252", "Naïve"),
            ("fr", "windows-1252", "Épée"),
            ("", "UTF-8", "Grâce"),
            ("ru-RU", "UTF-8", "Огонь"),
            ("en-US", "windows-1251", "Огненный шар"),
            ("en-US", "Shift_JIS", "ほのおの剣"),
            ("zh-Hans-CN", "GBK", "打击"),
            ("cs-CZ", "windows-1250", "Meč"),
        ] {
            let text = format!("id,name\na,{name}\n");
            let file = TextFile::in_locale(named(encoding).unwrap().encode(&text).0.into(), locale);
            assert_eq!(
                (file.encoding().name(), &*file.text().unwrap()),
                (encoding, text.as_str())
            );
        }
    }

    #[test]
    fn a_chosen_encoding_is_used_or_refused_at_its_line() {
        let mut file = TextFile::in_locale(b"id,name\na,Me\xe8".into(), "en-US");
        file.set_encoding(named("cp1250").unwrap());
        assert_eq!(file.text().unwrap(), "id,name\na,Meč");
        file.set_encoding(named("utf8").unwrap());
        assert!(
            file.text()
                .unwrap_err()
                .0
                .starts_with("line 2 is not text in UTF-8")
        );
        assert!(
            TextFile::new(b"id\na\0".into())
                .text()
                .unwrap_err()
                .0
                .starts_with("line 2 holds a zero byte")
        );
    }

    #[test]
    fn each_encoding_on_offer_has_the_name_that_is_shown_for_it() {
        for (name, _) in COMMON {
            assert_eq!(named(name).map(Encoding::name), Some(*name));
        }
    }
}

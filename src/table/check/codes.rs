//! The kinds of problem that any table can have.

use crate::table::Code;

pub static SYNTAX: Code = Code::error("syntax", "The file is not valid JSON, or not Unicode.");
pub static CONFLICT: Code = Code::error(
    "merge-conflict",
    "The file has git's conflict markers. The window offers a choice for each cell.",
);
pub static UNREADABLE: Code = Code::error(
    "unreadable-file",
    "The file cannot be opened, or does not hold a table.",
);
pub static VERSION: Code = Code::error("unsupported-version", "The file's `version` is not 1.");
pub static LIMIT: Code = Code::error("limit", "The file is too large, or has too many rows.");
pub static WRONG_TYPE: Code = Code::error(
    "wrong-type",
    "A value of the wrong type, or a line that cannot be read.",
);
pub static BAD_FORMULA: Code = Code::error(
    "bad-formula",
    "A formula, a condition, dice or a scenario's line that cannot be read.",
);
pub static MISSING_VALUE: Code = Code::error("missing-value", "A required field is empty.");
pub static OUT_OF_RANGE: Code =
    Code::error("out-of-range", "A number outside what its field allows.");
pub static UNKNOWN_KEYWORD: Code = Code::error(
    "unknown-keyword",
    "A word that is not among the field's choices.",
);
pub static DUPLICATE_ID: Code =
    Code::error("duplicate-id", "Two rows of a table have the same id.");
pub static DUPLICATE_KEY: Code = Code::error("duplicate-key", "An object has the same key twice.");
pub static MISSING_REFERENCE: Code =
    Code::error("missing-reference", "An id or name that nothing has.");
pub static DRAFT_REFERENCE: Code = Code::error("draft-reference", "A live row refers to a draft.");
pub static MISSING_STARTER: Code = Code::error(
    "missing-starter",
    "A row that the default settings need is missing.",
);
pub static BEYOND_JENGINE: Code = Code::error(
    "beyond-jengine",
    "With a jengine target or export: that game would misplay this.",
);
pub static UNUSUAL_KEYWORD: Code = Code::warning(
    "unusual-keyword",
    "A word that is allowed, but means nothing.",
);
pub static MISSPELT_FIELD: Code = Code::warning(
    "misspelt-field",
    "An extra field whose name is near a known one.",
);
pub static FAILED_FORMULA: Code = Code::warning(
    "failed-formula",
    "Text that a spreadsheet shows for a failed formula, such as `#REF!`.",
);
pub static UNCOINED: Code = Code::warning(
    "unknown-name",
    "A tag, counter, race, move or condition that no row has.",
);
pub static UNKNOWN_SETTING: Code =
    Code::warning("unknown-setting", "A row of `settings` that nothing reads.");
pub static IGNORED_FIELD: Code = Code::warning(
    "ignored-field",
    "A field that is set, but means nothing here.",
);
pub static NO_EFFECT: Code = Code::warning(
    "no-effect",
    "Something can never make a difference, as when a profile speaks of what this game has not.",
);
pub static UNUSED: Code = Code::warning(
    "unused-row",
    "Nothing refers to a row, so no game meets it.",
);
pub static PICTURE: Code = Code::warning(
    "missing-picture",
    "A picture that is missing, misspelt or out of reach.",
);
pub static SKIPPED_BY_JENGINE: Code = Code::warning(
    "skipped-by-jengine",
    "With a jengine target: that game would not load this file, as when it starts with a byte-order mark.",
);

pub static MISSING_TRANSLATION: Code = Code::warning(
    "missing-translation",
    "A text has no translation into one of the project's languages.",
);
pub static OUTDATED_TRANSLATION: Code = Code::warning(
    "outdated-translation",
    "The text has changed since it was translated. Players see the text, and not the translation.",
);
pub static TRANSLATION_PLACEHOLDERS: Code = Code::warning(
    "translation-placeholders",
    "A translation has other placeholders than its source, or too few or too many forms of a word. It is not used.",
);
pub static TRANSLATION_OVERFLOW: Code = Code::warning(
    "translation-overflow",
    "A translated name or text does not fit on its card.",
);

#[cfg(test)]
pub static ALL: &[&Code] = &[
    &SYNTAX,
    &CONFLICT,
    &UNREADABLE,
    &VERSION,
    &LIMIT,
    &WRONG_TYPE,
    &BAD_FORMULA,
    &MISSING_VALUE,
    &OUT_OF_RANGE,
    &UNKNOWN_KEYWORD,
    &DUPLICATE_ID,
    &DUPLICATE_KEY,
    &MISSING_REFERENCE,
    &DRAFT_REFERENCE,
    &MISSING_STARTER,
    &BEYOND_JENGINE,
    &UNUSUAL_KEYWORD,
    &MISSPELT_FIELD,
    &FAILED_FORMULA,
    &UNCOINED,
    &UNKNOWN_SETTING,
    &IGNORED_FIELD,
    &NO_EFFECT,
    &UNUSED,
    &PICTURE,
    &SKIPPED_BY_JENGINE,
    &MISSING_TRANSLATION,
    &OUTDATED_TRANSLATION,
    &TRANSLATION_PLACEHOLDERS,
    &TRANSLATION_OVERFLOW,
];

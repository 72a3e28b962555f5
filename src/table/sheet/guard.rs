//! Keeps text from turning into a formula, a date or a number in a spreadsheet that guesses what a
//! cell is.

use std::borrow::Cow;

/// A spreadsheet knows them in its user's language, which need not be that of whoever exports.
/// Names that two languages share are listed once.
const MONTHS: &str = "\
    january february march april may june july august september october november december \
    januar jänner februar märz mrz mai juni juli oktober dezember \
    januari februari maart mrt mei augustus marts maj augusti desember \
    janvier février mars avril juin juillet août septembre octobre novembre décembre \
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre \
    janeiro fevereiro março maio junho julho setembro outubro novembro dezembro \
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre \
    styczeń luty marzec kwiecień czerwiec lipiec sierpień wrzesień październik listopad grudzień \
    leden únor březen duben květen červen červenec srpen září říjen prosinec \
    tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta \
    syyskuuta lokakuuta marraskuuta joulukuuta \
    ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık \
    январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь \
    января февраля марта апреля мая июня июля августа сентября октября ноября декабря \
    січень лютий березень квітень травень червень липень серпень вересень жовтень листопад грудень";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
/// What may stand among the digits of a date, a time, a fraction or an amount of money.
const MARKS: &str = ".,/-:%()$€£¥年月日년월일";

/// A leading apostrophe is how spreadsheets mark a cell as text.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if would_be_altered(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| would_be_altered(rest))
        .unwrap_or(text)
}

fn would_be_altered(text: &str) -> bool {
    // A spreadsheet may take the text's own apostrophe for that mark, and drop it.
    if text.starts_with('\'') {
        return true;
    }
    let is_plain_number = text
        .parse::<f64>()
        .is_ok_and(|number| number.abs() < 1e15 && number.to_string() == text);
    // In lower case it is how a tick is written, and is meant to be taken so.
    let is_like_a_tick = ["true", "false"]
        .iter()
        .any(|tick| text != *tick && text.eq_ignore_ascii_case(tick));
    !is_plain_number
        && (is_like_a_tick
            || is_like_a_number(text)
            || text.starts_with(['\t', '\r', '\n'])
            || text.trim_start().starts_with(['=', '+', '-', '@']))
}

/// Dates and times are numbers to a spreadsheet. Programs differ in what they take, so this errs
/// towards yes.
fn is_like_a_number(text: &str) -> bool {
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let text = text.trim().to_lowercase().replace("e+", "e");
    let text = ["am", "pm", " a", " p"]
        .iter()
        .find_map(|half| text.strip_suffix(half))
        .unwrap_or(&text);
    let is_numeric = |c: char| c.is_ascii_digit() || c.is_whitespace() || MARKS.contains(c);
    let mut words = text.split(is_numeric).filter(|word| !word.is_empty());
    let is_among = |names: &str, word: &str| {
        word.chars().nth(2).is_some() && names.split(' ').any(|name| name.starts_with(word))
    };
    if words.clone().any(|word| is_among(MONTHS, word)) {
        return words.all(|word| is_among(MONTHS, word) || is_among(WEEKDAYS, word));
    }
    // The `e` of an exponent, and the `t` between a date and its time.
    !text.starts_with(char::is_alphabetic)
        && words.all(|word| word == "e" || word == "t" && text.contains(':'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_spreadsheet_would_change_is_guarded_and_comes_back() {
        let dates = [
            "May 5",
            "5 May",
            "Mar-1",
            "SEPT1",
            "Sept. 5",
            "5. Mai",
            "déc 3",
            "3 мая",
            "5月3日",
            "Monday, May 5, 2025",
            "2020-01-01T10:00",
        ];
        let numbers = [
            "5pm", "1:30 AM", "1 1/2", "$5", "5 €", "(5)", ".5", "50 %", "1E+5", " 5", "5-", "007",
        ];
        for text in dates
            .into_iter()
            .chain(numbers)
            .chain(["True", "=1+1", "'May 5", "'tis", "'", "''a", "'12"])
        {
            assert_eq!(guarded(text), format!("'{text}"));
            assert_eq!(unguarded(&guarded(text)), text);
        }
    }

    #[test]
    fn other_text_is_left_alone() {
        let names = [
            "May",
            "may_5",
            "Marauder 2",
            "March of 1000",
            "Sun 5",
            "e5",
            "2a",
            "Team 5",
            "o'er",
        ];
        for text in names
            .into_iter()
            .chain(["1d6", "2 * 3", "1+2", "damage 6", "true", "-1", "1.5", ""])
        {
            assert_eq!((guarded(text).as_ref(), unguarded(text)), (text, text));
        }
        assert_eq!(
            unguarded("'tis"),
            "'tis",
            "another program's file has no guard to take off"
        );
    }
}

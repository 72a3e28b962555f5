//! Rules text, a designer's phrases and translations.

use super::damage::damaged;
use super::targets::Sample;
use crate::deck::translation;
use crate::engine::Rng;
use crate::rule_sets::kit::Tables;
use crate::table::rules_text::EditSource;
use crate::table::sheet::{Choices, ProjectImport, delimited};
use crate::table::{Edit, translations};

const SENTENCES: &[&str] = &[
    "Deal 6 (9) damage to ALL enemies twice. Exhaust.",
    "Whenever you play a Skill, gain {b} Block and draw 1/2 cards.",
    "If the enemy is [Vulnerable], gain :energy:. Add 2 Wounds to your discard pile.",
    "At the start of your turn, lose 1 HP. Deal damage equal to your **Block**. Foresee 3.",
];
const PHRASES: [&str; 2] = ["Foresee N and M", "scry N; draw M xN if hp < M"];
const PLURAL: &str = "{d} {d:раз|раза|раз} {1} {2:a|b|c} {n}";
const SHEETS: [(&str, &str); 4] = [
    (
        "cards",
        "Name,Cost,Description,Damage,Hits,Weak,Exhaust\nJab,1 (0),,4,2,1,x\nJab+,,,6,,,\n\
         Hew,X,Deal {Damage} damage X times. Apply 2 Chill.,7 (10),,,\n",
    ),
    (
        "relics",
        "Name,Text\nHorn,\"At the start of each combat, gain 2 Strength.\"\n",
    ),
    ("phrases", "id,text,effects\nsee,Foresee N,scry N\n"),
    (
        "translations",
        "id,source,ru\n_name,English,Русский\ncards.strike.text,Deal {d} damage.,{d} {d:а|б|в}\n",
    ),
];

impl Sample {
    /// A sheet as a designer or a translator sends it, whose words are read as it is imported.
    pub fn sheet_of_words(&self, luck: &mut Rng, input: &mut String) {
        let (table, text) = SHEETS[luck.index(SHEETS.len())];
        *input = damaged(text, SENTENCES[luck.index(SENTENCES.len())], luck);
        let Ok(sheet) = delimited::read(input) else {
            return;
        };
        let mut import = ProjectImport::into(&self.document, false);
        let table = self.document.id_of(table);
        if import.add(table, &sheet, &Choices::new()).is_ok() {
            Tables(import.finish()).report();
        }
    }

    pub fn rules_text(&self, luck: &mut Rng, input: &mut String) {
        let mut sentence = || SENTENCES[luck.index(SENTENCES.len())];
        let (sentence, donor) = (sentence(), sentence());
        let text = damaged(sentence, donor, luck);
        let mut phrase = PHRASES.map(String::from);
        let part = luck.index(2);
        phrase[part] = damaged(PHRASES[part], PHRASES[1 - part], luck);
        let table = ["cards", "relics", "potions"][luck.index(3)];
        *input = format!("{table} {text:?} with {phrase:?}");
        let typed = Tables(self.document.clone())
            .row(
                "phrases",
                "own",
                &[("text", &phrase[0]), ("effects", &phrase[1])],
            )
            .row(table, "fuzzed", &[("text", &text)]);
        let mut read = Tables(self.document.clone());
        let edit = Edit::between(&self.document, &typed.0)
            .with_text_read(&self.document, &EditSource::default());
        let undo = edit.apply(&mut read.0);
        read.report();
        // Reading turns numbers into placeholders, and leaves every word.
        let placeholder = regex_lite::Regex::new(r"\{\w+\}|!\w+!").unwrap();
        let words = |tables: &Tables| {
            let row = tables.0.named(table).find("fuzzed").unwrap();
            let text = placeholder.replace_all(row.record().text("text"), "");
            String::from_iter(text.chars().filter(|c| c.is_alphabetic()))
        };
        assert_eq!(words(&read), words(&typed));
        undo.apply(&mut read.0);
        assert!(read.0 == self.document);
    }

    /// Collecting twice is as good as once.
    pub fn translations(&self, luck: &mut Rng, input: &mut String) {
        let mut tables = Tables(self.document.clone()).collected(&["ru"]);
        for _ in 0..30 {
            let row = luck
                .pick(tables.0.named(translations::TABLE).rows().iter())
                .unwrap()
                .clone();
            let column = ["ru", "ru", "ru", "source", "outdated", "id"][luck.index(6)];
            let text = damaged(row.record().text("source"), PLURAL, luck);
            *input += &format!("{} {column}={text:?} ", row.id());
            tables = tables.row(translations::TABLE, row.id(), &[(column, &text)]);
        }
        tables.report();
        translation::string_table(&tables.0);
        translations::with_only_texts_in_use(&tables.0);
        for language in translations::languages(&tables.0) {
            translation::translated_cards(&tables.0, &language);
        }
        let once = tables.collected(&[]);
        assert!(once.clone().collected(&[]).0 == once.0);
    }
}

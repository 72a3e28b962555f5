//! The engine's subjects, as the words that formulas and conditions are parsed with.

use std::sync::LazyLock;

use crate::engine::{HookEvent, Keyword, Place, Subject, Takes};
use crate::language::{Conditions, Formulas, Vocabulary, Word};
use crate::table::Names;

pub static FORMULAS: Formulas<Subject> = Formulas(&VOCABULARY);
pub static CONDITIONS: Conditions<Subject> = Conditions(&VOCABULARY);

pub static VOCABULARY: LazyLock<Vocabulary<Subject>> =
    LazyLock::new(|| Vocabulary(Subject::all().map(word).collect()));

fn word(subject: Subject) -> Word<Subject> {
    let def = subject.def();
    let [owns, has] = subject.whose.in_words(true);
    let filled = |template: &str| template.replace("{owns}", owns).replace("{has}", has);
    let word = Word {
        has_whole: def.has_whole,
        other_name: (!def.stored_name.is_empty())
            .then(|| subject.name().replace(def.name, def.stored_name)),
        is_tacit: def.is_of_a_fighter() && def.takes == Takes::Status,
        ..Word::new(subject.name(), subject, filled(def.phrase))
    };
    let names = match def.takes {
        Takes::Nothing => return word.claiming(&filled(def.claim)),
        Takes::Filters => {
            return word.filtered_by(vec![
                ("pile", Names::Words(Place::NAMES)),
                ("type", Names::Rows("card_types")),
                ("rarity", Names::Rows("rarities")),
                ("tag", Names::Coined("tag")),
                ("id", Names::Rows("cards")),
            ]);
        }
        Takes::Status => Names::Rows("statuses"),
        Takes::Row(table) => Names::Rows(table),
        Takes::Coined(noun) => Names::Coined(noun),
        Takes::Word(words) => Names::Words(words),
        Takes::Event => Names::Words(HookEvent::NAMES),
    };
    word.about(names, filled(def.claim))
}

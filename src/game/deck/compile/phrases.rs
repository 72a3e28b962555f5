//! Formulas and conditions.

use super::Compiler;
use crate::game::Keyword;
use crate::game::deck::content::{
    Amount, Behaviour, ConditionId, Does, Effect, Filter, FormulaId, Hook, VarChange, Written,
};
use crate::game::deck::subjects::{CONDITIONS, Subject, Trait, VOCABULARY, Whose};
use crate::game::deck::vocabulary::{CardType, Lasts, Moment, Place, Rarity, Target};
use crate::rules::{Formula, Term};
use crate::table::{Notation, Record};

impl Compiler<'_> {
    pub(super) fn amount(&mut self, record: Record, field: &str) -> Amount {
        let mut compiled = |line: &str| {
            let worded = VOCABULARY.formula(line).ok()?;
            let resolved = worded.resolve(&mut |term| self.subject(term))?;
            if matches!(resolved, Formula::Subject(Subject::Stacks)) {
                return Some(Amount::Stacks);
            }
            self.content.formulas.push(Written { line: line.trim().into(), resolved, worded });
            Some(Amount::Formula(FormulaId(self.content.formulas.len() as u32 - 1)))
        };
        record.formula(field).and_then(&mut compiled).unwrap_or_else(|| Amount::Fixed(record.int(field)))
    }

    pub(super) fn condition(&mut self, record: Record, field: &str) -> Option<ConditionId> {
        let line = CONDITIONS.print(record.written(field)?)?;
        let worded = VOCABULARY.condition(&line).ok()?;
        let resolved = worded.resolve(&mut |term| self.subject(term))?;
        self.content.conditions.push(Written { line: line.into(), resolved, worded });
        Some(ConditionId(self.content.conditions.len() as u32 - 1))
    }

    fn subject(&mut self, term: &Term<Subject>) -> Option<Subject> {
        let name = term.name();
        Some(match term.word.meaning {
            Subject::Of(whose, what) => Subject::Of(whose, self.of_a_fighter(what, name)?),
            Subject::Var(_) => Subject::Var(self.name(name)),
            Subject::CardVar(_) => Subject::CardVar(self.name(name)),
            Subject::Streak(_) => Subject::Streak(self.name(name)),
            Subject::Cards(usual, _) => Subject::Cards(
                self.place(term.filter("pile").and_then(Place::named).unwrap_or(usual)),
                self.filter(|key| term.filter(key)),
            ),
            Subject::CardIs(_) => {
                Subject::CardIs(self.filter(|key| term.word.name.ends_with(key).then_some(name)))
            }
            Subject::Tally { this_turn } => {
                self.tally(Moment::named(name)?, if this_turn { Lasts::Turn } else { Lasts::Fight })
            }
            Subject::Room(_) => Subject::Room(Keyword::named(name)?),
            Subject::EventStatus(_) => Subject::EventStatus(self.status(name)?),
            Subject::EventOrigin(_) => Subject::EventOrigin(Keyword::named(name)?),
            Subject::EventWare(_) => Subject::EventWare(Keyword::named(name)?),
            plain => plain,
        })
    }

    fn of_a_fighter(&mut self, what: Trait, name: &str) -> Option<Trait> {
        Some(match what {
            Trait::State(_) => Trait::State(self.status(name)?),
            Trait::Var(_) => Trait::Var(self.name(name)),
            Trait::Intent(_) => Trait::Intent(Keyword::named(name)?),
            Trait::Monster(_) => Trait::Monster(self.name(name)),
            Trait::Race(_) => Trait::Race(self.name(name)),
            plain => plain,
        })
    }

    fn filter<'t>(&mut self, given: impl Fn(&str) -> Option<&'t str>) -> Filter {
        Filter {
            kind: given("type").and_then(CardType::named),
            rarity: given("rarity").and_then(Rarity::named),
            tag: given("tag").map(|tag| self.name(tag)),
            family: given("id").map(|id| self.name(id)),
        }
    }

    /// A counter on the player, with a hook that counts. So only what is asked about is ever counted.
    fn tally(&mut self, on: Moment, lasts: Lasts) -> Subject {
        let var = self.name(&format!("\0{} {}", on.name(), lasts.name()));
        let effects =
            vec![Effect::new(Does::Var(VarChange { var, adds: true, lasts, own: false }), 1, Target::Doer)];
        let mut hooks = std::mem::take(&mut self.content.rules.tallies.hooks);
        hooks.retain(|hook| hook.effects != effects);
        hooks.push(Hook { on, scope: None, when: None, effects });
        self.content.rules.tallies = Behaviour::new(hooks, Vec::new());
        Subject::Of(Whose::Player, Trait::Var(var))
    }
}

//! The subjects that a profile's conditions can test, each with the tests that it takes.

use smol_str::SmolStr;

use super::{Arena, Fighter, Name, Noun};
use crate::engine::formula::Bound;
use crate::language::{Clause, Comparison, Condition, Facts, Formula, Phrasing, Reading, parse};
use crate::table::scan::Piece;
use crate::table::words::quoted;
use crate::table::{NotationError, Record};

/// `N` is a name: as it was written, or as the game numbers it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject<N> {
    Life(Whose),
    Shield,
    Ap,
    Mp,
    Is(Whose, Noun, N),
    /// Within so many cells, if that is given.
    Count(Whose, Option<i32>),
    Round,
    Turn,
    Distance,
    /// It never holds.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whose {
    Actor,
    Ally,
    Enemy,
    Target,
}

/// Each with its name, and how it reads in a sentence.
pub const SUBJECTS: [(&str, Subject<()>, &str); 18] = [
    ("self.life", Subject::Life(Whose::Actor), "its life"),
    ("self.shield", Subject::Shield, "its shield"),
    ("self.ap", Subject::Ap, "its AP"),
    ("self.mp", Subject::Mp, "its MP"),
    (
        "self.state",
        Subject::Is(Whose::Actor, Noun::State, ()),
        "it has {}",
    ),
    (
        "enemy.state",
        Subject::Is(Whose::Enemy, Noun::State, ()),
        "an enemy has {}",
    ),
    (
        "ally.state",
        Subject::Is(Whose::Ally, Noun::State, ()),
        "an ally has {}",
    ),
    ("ally.life", Subject::Life(Whose::Ally), "an ally's life"),
    (
        "enemies.count",
        Subject::Count(Whose::Enemy, None),
        "the number of enemies",
    ),
    (
        "allies.count",
        Subject::Count(Whose::Ally, None),
        "the number of allies",
    ),
    (
        "enemies.within",
        Subject::Count(Whose::Enemy, Some(0)),
        "the number of enemies within {}",
    ),
    (
        "allies.within",
        Subject::Count(Whose::Ally, Some(0)),
        "the number of allies within {}",
    ),
    (
        "enemy.monster",
        Subject::Is(Whose::Enemy, Noun::Monster, ()),
        "{} is among the enemies",
    ),
    (
        "enemy.race",
        Subject::Is(Whose::Enemy, Noun::Race, ()),
        "an enemy is of the race {}",
    ),
    ("fight.round", Subject::Round, "the round"),
    ("fight.turn", Subject::Turn, "its turn"),
    (
        "target.life",
        Subject::Life(Whose::Target),
        "the target's life",
    ),
    (
        "target.distance",
        Subject::Distance,
        "the target's distance",
    ),
];

/// A subject as it stands in a line.
#[derive(Clone)]
pub struct Written<'a> {
    pub word: Piece<'a>,
    pub subject: Subject<(SmolStr, Piece<'a>)>,
}

impl<N> Subject<N> {
    fn map<M>(&self, name: impl FnOnce(Noun, &N) -> M) -> Subject<M> {
        match *self {
            Self::Is(whose, noun, ref written) => Subject::Is(whose, noun, name(noun, written)),
            Self::Life(whose) => Subject::Life(whose),
            Self::Shield => Subject::Shield,
            Self::Ap => Subject::Ap,
            Self::Mp => Subject::Mp,
            Self::Count(whose, cells) => Subject::Count(whose, cells),
            Self::Round => Subject::Round,
            Self::Turn => Subject::Turn,
            Self::Distance => Subject::Distance,
            Self::Unknown => Subject::Unknown,
        }
    }

    fn tests(&self) -> &'static [Comparison] {
        use Comparison::*;
        match self {
            Self::Life(_) | Self::Shield | Self::Ap | Self::Mp | Self::Distance => &[Below, Above],
            Self::Is(..) => &[Is],
            Self::Count(_, Some(_)) => &[Cells, AtLeast, AtMost],
            Self::Count(..) | Self::Round | Self::Turn => &[Is, AtLeast, AtMost],
            Self::Unknown => &Comparison::ALL,
        }
    }

    pub fn is_about_the_target(&self) -> bool {
        matches!(self, Self::Life(Whose::Target) | Self::Distance)
    }
}

impl Subject<SmolStr> {
    pub fn resolve(&self, resolve: &impl Fn(Noun, &str) -> Name) -> Subject<Name> {
        self.map(|noun, name| resolve(noun, name))
    }
}

pub fn parse(line: &str) -> Result<Condition<Written<'_>>, NotationError> {
    condition(&Clause::parse(parse::whole(line)?, 0)?)
}

fn condition<'a>(clause: &Clause<Piece<'a>>) -> Result<Condition<Written<'a>>, NotationError> {
    let each = |parts: &[Clause<Piece<'a>>]| parts.iter().map(condition).collect::<Result<_, _>>();
    match clause {
        Clause::All(parts) => each(parts).map(Condition::All),
        Clause::Any(parts) => each(parts).map(Condition::Any),
        Clause::Not(inner) => Ok(Condition::Not(Box::new(condition(inner)?))),
        Clause::Test(word, tests) => test(*word, tests),
    }
}

fn test<'a>(
    word: Piece<'a>,
    tests: &[(Comparison, Piece<'a>)],
) -> Result<Condition<Written<'a>>, NotationError> {
    let Some((name, known, _)) = SUBJECTS.iter().find(|(name, ..)| *name == word.text) else {
        return Ok(Condition::Is(Written {
            word,
            subject: Subject::Unknown,
        }));
    };
    let taken = || {
        known
            .tests()
            .iter()
            .map(|test| format!("`{}`", test.key()))
            .collect::<Vec<_>>()
            .join(", ")
    };
    if let Some((test, bound)) = tests.iter().find(|(test, _)| !known.tests().contains(test)) {
        return Err(bound.error(format!(
            "`{name}` takes no `{}`, only {}",
            test.key(),
            taken()
        )));
    }
    let Some((_, first)) = tests.iter().find(|(test, _)| *test != Comparison::Cells) else {
        return Err(word.error(format!("`{name}` needs a test: {}", taken())));
    };
    let number = |piece: &Piece| {
        piece.text.parse().map_err(|_| {
            piece.error(format!(
                "`{name}` is tested against a whole number, not {}",
                quoted(piece.text)
            ))
        })
    };
    let mut subject = known.map(|_, ()| (SmolStr::default(), *first));
    match (
        &mut subject,
        tests.iter().find(|(test, _)| *test == Comparison::Cells),
    ) {
        (Subject::Is(_, _, (id, piece)), _) => {
            *id = piece.name()?.to_id().unwrap_or_default();
            return Ok(Condition::Is(Written { word, subject }));
        }
        (Subject::Count(_, Some(cells)), Some((_, written))) => *cells = number(written)?,
        (Subject::Count(_, Some(_)), None) => {
            return Err(word.error(format!(
                "`{name}` needs `cells`, the distance that it counts within"
            )));
        }
        _ => {}
    }
    let bound = |(test, piece): &(Comparison, Piece)| match piece.strip_suffix('%') {
        Some(percent) if matches!(known, Subject::Life(_) | Subject::Shield) => {
            Ok((*test, Bound::Percent(number(&percent)?)))
        }
        Some(_) => Err(piece.error(format!("`{name}` takes no percentage"))),
        None => Ok((*test, Bound::Amount(Formula::Number(number(piece)?)))),
    };
    let bounds = tests
        .iter()
        .filter(|(test, _)| *test != Comparison::Cells)
        .map(bound)
        .collect::<Result<_, _>>()?;
    Ok(Condition::Test(
        Formula::Subject(Written { word, subject }),
        bounds,
    ))
}

fn line_of(owner: Record) -> Option<String> {
    owner
        .shape
        .field("when")?
        .notation?
        .print(owner.written("when")?)
}

/// The `when` of a rule or of a spell.
pub fn read(owner: Record, in_spell: bool) -> Option<Condition<Subject<SmolStr>>> {
    parse(&line_of(owner)?).ok()?.resolve(&mut |written| {
        let subject = written.subject.map(|_, (id, _)| id.clone());
        Some(if subject.is_about_the_target() && !in_spell {
            Subject::Unknown
        } else {
            subject
        })
    })
}

pub fn in_words(owner: Record) -> Option<String> {
    let line = line_of(owner).filter(|line| !line.trim().is_empty())?;
    Some(parse(&line).map_or_else(|_| line.clone(), |condition| condition.in_words(&English)))
}

struct English;

impl Phrasing<Written<'_>> for English {
    fn phrase(&self, Written { word, subject }: &Written) -> String {
        let Some((.., words)) = SUBJECTS.iter().find(|(name, ..)| *name == word.text) else {
            return format!("the unknown {} holds", word.text);
        };
        match subject {
            Subject::Is(_, _, (id, _)) => words.replace("{}", id),
            Subject::Count(_, Some(cells)) => words.replace(
                "{}",
                &crate::table::words::counted(*cells.max(&0) as usize, "cell"),
            ),
            _ => (*words).into(),
        }
    }

    fn claim(&self, written: &Written) -> String {
        if matches!(written.subject, Subject::Is(..) | Subject::Unknown) {
            self.phrase(written)
        } else {
            String::new()
        }
    }
}

/// An arena, as conditions read it.
pub struct Scene<'a, A> {
    pub arena: &'a A,
    pub target: Option<Fighter>,
}

impl<A: Arena> Scene<'_, A> {
    fn fighters(&self, whose: Whose) -> impl Iterator<Item = Fighter> {
        let actor = self.arena.actor().id;
        let target = self.target.map(|target| target.id);
        self.arena.fighters().filter(move |fighter| match whose {
            Whose::Actor => fighter.id == actor,
            Whose::Ally => fighter.id != actor && !fighter.is_enemy,
            Whose::Enemy => fighter.is_enemy,
            Whose::Target => Some(fighter.id) == target,
        })
    }
}

impl<A: Arena> Facts<Subject<Name>> for Scene<'_, A> {
    fn any(&mut self, subject: &Subject<Name>, test: impl Fn(Reading) -> bool) -> bool {
        let arena = self.arena;
        let part = |value, of: Fighter| {
            test(Reading {
                value,
                whole: of.max_life,
            })
        };
        let number = match *subject {
            Subject::Life(Whose::Actor) => return part(arena.actor().life, arena.actor()),
            Subject::Life(Whose::Target) => {
                return self.target.is_some_and(|target| part(target.life, target));
            }
            Subject::Life(whose) => {
                return self
                    .fighters(whose)
                    .any(|fighter| part(fighter.life, fighter));
            }
            Subject::Shield => return part(arena.actor().shield, arena.actor()),
            Subject::Is(whose, noun, name) => Some(
                self.fighters(whose)
                    .any(|fighter| arena.is(fighter.id, noun, name))
                    .into(),
            ),
            Subject::Ap => Some(arena.ap()),
            Subject::Mp => arena.mp(),
            Subject::Count(whose, None) => Some(self.fighters(whose).count() as i32),
            Subject::Count(whose, Some(cells)) => {
                let is_near = |fighter: &Fighter| {
                    arena
                        .distance(fighter.id)
                        .is_some_and(|distance| distance <= cells)
                };
                arena
                    .distance(arena.actor().id)
                    .map(|_| self.fighters(whose).filter(is_near).count() as i32)
            }
            Subject::Round => Some(arena.round()),
            Subject::Turn => Some(arena.turn()),
            Subject::Distance => self.target.and_then(|target| arena.distance(target.id)),
            Subject::Unknown => None,
        };
        number.is_some_and(|number| test(number.into()))
    }

    fn read(&mut self, _: &Subject<Name>) -> i32 {
        unreachable!("a profile's bounds are plain numbers")
    }

    fn roll(&mut self, _: i32, _: i32) -> i32 {
        unreachable!("a profile's bounds are plain numbers")
    }
}

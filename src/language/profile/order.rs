//! What a rule says to do. It is stored as `{"focus": {"target": {"monster": "rat"}}}`, and typed
//! as `focus target=monster:rat`.

use smol_str::SmolStr;

use super::{FighterId, Name, Noun};
use crate::table::scan::{Piece, spell};
use crate::table::suggest::{did_you_mean, nearest};
use crate::table::words::{counted, quoted};
use crate::table::{NotationError, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Cast,
    Attack,
    Heal,
    Buff,
    Retreat,
    Approach,
    KeepDistance,
    Focus,
    Avoid,
    EndTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Spell,
    Target,
    To,
    Min,
    Max,
    After,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Order<N> {
    pub verb: Verb,
    pub spell: Option<Spell<N>>,
    pub target: Option<Target<N>>,
    pub to_cover: bool,
    pub min: i32,
    /// 0 for no limit.
    pub max: i32,
    /// Seconds.
    pub after: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spell<N> {
    Weapon,
    Named(N),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target<N> {
    Role(Role),
    /// An enemy of that monster or race.
    Of(Noun, N),
    Fighter(FighterId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Actor,
    LowestLifeEnemy,
    LowestLifeAlly,
    ClosestEnemy,
    MostDangerousEnemy,
}

const ROLES: [(&str, Role, &str); 5] = [
    ("self", Role::Actor, "itself"),
    (
        "lowestLifeEnemy",
        Role::LowestLifeEnemy,
        "the enemy with the least life",
    ),
    (
        "lowestLifeAlly",
        Role::LowestLifeAlly,
        "the ally with the least life",
    ),
    ("closestEnemy", Role::ClosestEnemy, "the closest enemy"),
    (
        "mostDangerousEnemy",
        Role::MostDangerousEnemy,
        "the most dangerous enemy",
    ),
];

pub const WEAPON: &str = "weapon";

impl Verb {
    pub const ALL: [Self; 10] = [
        Self::Cast,
        Self::Attack,
        Self::Heal,
        Self::Buff,
        Self::Retreat,
        Self::Approach,
        Self::KeepDistance,
        Self::Focus,
        Self::Avoid,
        Self::EndTurn,
    ];

    pub fn name(self) -> &'static str {
        [
            "cast",
            "attack",
            "heal",
            "buff",
            "retreat",
            "approach",
            "keepDistance",
            "focus",
            "avoid",
            "endTurn",
        ][self as usize]
    }

    pub fn needs(self, setting: Setting) -> bool {
        matches!(
            (self, setting),
            (Self::Cast, Setting::Spell) | (Self::Focus | Self::Retreat, _)
        )
    }

    pub fn settings(self) -> &'static [Setting] {
        match self {
            Self::Cast | Self::Avoid => &[Setting::Spell, Setting::Target],
            Self::Attack | Self::Heal | Self::Buff | Self::Approach | Self::Focus => {
                &[Setting::Target]
            }
            Self::Retreat => &[Setting::To],
            Self::KeepDistance => &[Setting::Min, Setting::Max],
            Self::EndTurn => &[Setting::After],
        }
    }

    /// What makes it whole.
    pub fn sample(self) -> Value {
        let settings = match self {
            Self::Cast | Self::Avoid => Some(("spell", WEAPON.into())),
            Self::Focus => Some(("target", ROLES[1].0.into())),
            Self::Retreat => Some(("to", Setting::To.words()[0].into())),
            Self::KeepDistance => Some(("min", 2.into())),
            _ => None,
        };
        Value::object([(self.name(), Value::object(settings))])
    }

    pub fn is_movement(self) -> bool {
        matches!(self, Self::Retreat | Self::Approach | Self::KeepDistance)
    }
}

impl Setting {
    /// What it comes to when it is not given.
    pub fn left_out(self) -> &'static str {
        match self {
            Self::Spell => "no spell",
            Self::To => "outOfReach",
            _ => "anyone",
        }
    }

    /// The words after which it takes a name.
    pub fn kinds(self) -> &'static [&'static str] {
        if self == Self::Target {
            &["monster", "race"]
        } else {
            &[]
        }
    }

    pub fn name(self) -> &'static str {
        ["spell", "target", "to", "min", "max", "after"][self as usize]
    }

    /// Those that it takes, beside any names.
    pub fn words(self) -> Vec<&'static str> {
        match self {
            Self::Spell => vec![WEAPON],
            Self::Target => ROLES.map(|(name, ..)| name).into(),
            Self::To => vec!["outOfReach", "cover"],
            Self::Min | Self::Max | Self::After => Vec::new(),
        }
    }
}

impl Spell<SmolStr> {
    pub fn named(id: SmolStr) -> Self {
        if id == WEAPON {
            Self::Weapon
        } else {
            Self::Named(id)
        }
    }

    pub fn resolve(&self, resolve: &impl Fn(Noun, &str) -> Name) -> Spell<Name> {
        if let Self::Named(id) = self {
            Spell::Named(resolve(Noun::Spell, id))
        } else {
            Spell::Weapon
        }
    }
}

/// `None` if it is not one action with its settings.
pub fn line_of(value: &Value) -> Option<String> {
    let plain = |value: &Value| match value {
        Value::Text(word) => Some(spell(word)),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let setting = |(key, value): &(SmolStr, Value)| match value.pairs() {
        [(kind, inner)] => Some(format!(" {}={}:{}", spell(key), spell(kind), plain(inner)?)),
        _ => Some(format!(" {}={}", spell(key), plain(value)?)),
    };
    match (value, value.pairs()) {
        (Value::Text(line), _) => Some(line.to_string()),
        (_, [(verb, settings @ (Value::Object(_) | Value::Null))]) => {
            let given = settings
                .pairs()
                .iter()
                .filter(|(_, value)| !value.is_absent());
            Some(spell(verb) + &given.map(setting).collect::<Option<String>>()?)
        }
        _ => None,
    }
}

/// A line as it reads: its JSON, its meaning, and the names in it.
pub struct Reading<'a> {
    pub json: Value,
    pub order: Order<SmolStr>,
    pub names: Vec<(Noun, SmolStr, Piece<'a>)>,
}

fn one_of(piece: Piece, what: &str, known: &[&str]) -> Result<usize, NotationError> {
    known
        .iter()
        .position(|word| *word == piece.text)
        .ok_or_else(|| {
            let meant = nearest(piece.text, known.iter().copied());
            let advice = meant.map_or_else(
                || format!("; use one of {}", known.join(", ")),
                |_| did_you_mean(meant),
            );
            piece.error(format!("{what} {}{advice}", quoted(piece.text)))
        })
}

pub fn parse(line: Piece<'_>) -> Result<Reading<'_>, NotationError> {
    let first = line.words().next().unwrap_or(line);
    let verb = Verb::ALL[one_of(first, "no action", &Verb::ALL.map(Verb::name))?];
    let mut order = Order {
        verb,
        spell: None,
        target: None,
        to_cover: false,
        min: 0,
        max: 0,
        after: 0.0,
    };
    let mut settings = Value::Object(Vec::new());
    let mut names = Vec::new();
    let keys: Vec<_> = verb
        .settings()
        .iter()
        .map(|setting| setting.name())
        .collect();
    for word in line.words().skip(1) {
        let (key, value) = word.split_once('=').ok_or_else(|| {
            word.error(format!(
                "expected a setting and its value, as in `{}=…`",
                keys[0]
            ))
        })?;
        let setting =
            verb.settings()[one_of(key, &format!("`{}` has no setting", verb.name()), &keys)?];
        let json_of = |piece: Piece| piece.json().or_else(|_| piece.name());
        let mut name = |noun, piece: Piece<'_>, at| {
            let id = json_of(piece)?.to_id().unwrap_or_default();
            names.extend((noun != Noun::Spell || id != WEAPON).then(|| (noun, id.clone(), at)));
            Ok(id)
        };
        let count = || {
            value
                .text
                .parse::<u16>()
                .map(i32::from)
                .map_err(|_| value.error(format!("`{}` is a whole number of cells", key.text)))
        };
        *settings.slot(key.text) = match value.split_once(':') {
            Some((kind, inner)) => Value::object([(kind.text, json_of(inner)?)]),
            None => json_of(value)?,
        };
        match (setting, value.split_once(':')) {
            (Setting::Spell, _) => {
                order.spell = Some(Spell::named(name(Noun::Spell, value, value)?))
            }
            (Setting::Target, None) => {
                order.target = Some(Target::Role(
                    ROLES[one_of(value, "no target", &setting.words())?].1,
                ))
            }
            (Setting::Target, Some((kind, inner))) => {
                order.target = Some(
                    match [Some(Noun::Monster), Some(Noun::Race), None]
                        [one_of(kind, "no kind of target", &["monster", "race", "fighter"])?]
                    {
                        Some(noun) => Target::Of(noun, name(noun, inner, inner)?),
                        None => Target::Fighter(
                            inner
                                .text
                                .parse()
                                .map_err(|_| inner.error("a fighter's id is a whole number"))?,
                        ),
                    },
                )
            }
            (Setting::To, _) => {
                order.to_cover =
                    one_of(value, "no place to retreat to is called", &setting.words())? == 1
            }
            (Setting::Min, _) => order.min = count()?,
            (Setting::Max, _) => order.max = count()?,
            (Setting::After, _) => {
                let seconds = value
                    .text
                    .parse()
                    .ok()
                    .filter(|seconds| (0.0..=3600.0).contains(seconds));
                order.after =
                    seconds.ok_or_else(|| value.error("`after` is from 0 to 3,600 seconds"))?;
            }
        }
    }
    let fault = match verb {
        Verb::Cast if order.spell.is_none() => "needs a `spell`",
        Verb::Focus if order.target.is_none() => "needs a `target`",
        Verb::Avoid if order.spell.is_none() && order.target.is_none() => {
            "needs a `spell` or a `target`"
        }
        Verb::KeepDistance if order.max > 0 && order.min > order.max => {
            "has a `min` above its `max`"
        }
        _ => {
            return Ok(Reading {
                json: Value::object([(verb.name(), settings)]),
                order,
                names,
            });
        }
    };
    Err(first.error(format!("`{}` {fault}", verb.name())))
}

impl Order<SmolStr> {
    pub fn read(value: &Value) -> Option<Self> {
        Some(parse(Piece::whole(&line_of(value)?)).ok()?.order)
    }

    pub(super) fn resolve(&self, resolve: &impl Fn(Noun, &str) -> Name) -> Order<Name> {
        let Self {
            verb,
            to_cover,
            min,
            max,
            after,
            ..
        } = *self;
        let target = self.target.as_ref().map(|target| match target {
            Target::Role(role) => Target::Role(*role),
            Target::Of(noun, id) => Target::Of(*noun, resolve(*noun, id)),
            Target::Fighter(id) => Target::Fighter(*id),
        });
        Order {
            verb,
            spell: self.spell.as_ref().map(|spell| spell.resolve(resolve)),
            target,
            to_cover,
            min,
            max,
            after,
        }
    }

    pub(super) fn in_words(&self) -> String {
        let spell = self.spell.as_ref().map(|spell| {
            if let Spell::Named(id) = spell {
                id.as_str()
            } else {
                "the weapon"
            }
        });
        let target = self.target.as_ref().map(|target| match target {
            Target::Role(role) => ROLES[*role as usize].2.to_owned(),
            Target::Of(Noun::Race, race) => format!("an enemy of the race {race}"),
            Target::Of(_, monster) => monster.to_string(),
            Target::Fighter(id) => format!("fighter {id}"),
        });
        let on = |joint: &str| {
            target
                .as_ref()
                .map(|target| format!("{joint}{target}"))
                .unwrap_or_default()
        };
        let cells = |cells: i32| counted(cells as usize, "cell");
        match (self.verb, spell) {
            (Verb::Cast, _) => format!("use {}{}", spell.unwrap_or_default(), on(" on ")),
            (Verb::Attack | Verb::Heal | Verb::Buff, _) => {
                format!("{}{}", self.verb.name(), on(" "))
            }
            (Verb::Retreat, _) => if self.to_cover {
                "retreat to cover"
            } else {
                "retreat out of reach"
            }
            .into(),
            (Verb::Approach, _) => format!(
                "approach {}",
                target.as_deref().unwrap_or("the nearest enemy")
            ),
            (Verb::KeepDistance, _) if self.max == 0 => {
                format!("keep at least {} from the nearest enemy", cells(self.min))
            }
            (Verb::KeepDistance, _) => {
                format!(
                    "keep {} to {} from the nearest enemy",
                    self.min,
                    cells(self.max)
                )
            }
            (Verb::Focus, _) => on("focus on "),
            (Verb::Avoid, Some(spell)) => {
                format!("do not use {spell}{}", on(", and do not bother with "))
            }
            (Verb::Avoid, None) => on("do not bother with "),
            (Verb::EndTurn, _) if self.after > 0.0 => {
                format!("end the turn after {} s", self.after)
            }
            (Verb::EndTurn, _) => "end the turn".into(),
        }
    }
}

//! One decision: the opening, then the first forcing rule that can be played, then whatever scores
//! best.

use super::order::{Order, Role, Spell, Target, Verb};
use super::subject::{Scene, Subject};
use super::{Arena, Fighter, FighterId, Move, Name, Place, Profile, Reach};
use crate::language::Expression;

/// Less than this is what is left of a score that has been taken away again.
const WORTHLESS: f32 = 1e-4;

/// What lasts through one fight: who has used which entry of the opening.
#[derive(Clone, Default)]
pub struct Memory(Vec<(FighterId, usize)>);

/// A decision with all its reasons. It is used again and again, for its memory.
#[derive(Clone)]
pub struct Thought<A> {
    /// One for each rule.
    pub standings: Vec<Standing>,
    /// The moves have their scores as the rules leave them.
    pub moves: Vec<Move<A>>,
    /// For each move, this says why it may not be made.
    pub(super) bars: Vec<Option<Bar>>,
    pub choice: Choice,
    pub(super) opening: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Move(usize),
    /// A rule passes, once the turn has lasted so many seconds.
    Pass(f32),
    /// Nothing is worth doing.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    DoesNotHold,
    /// It chose the action, or changed how actions or places are weighed.
    Fired,
    TargetAbsent,
    Unplayable,
    /// The opening, or a rule above it, came first.
    Outranked,
    /// It holds, and will apply when there are places to choose from.
    Waiting,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bar {
    Avoided(usize),
    SpellCondition,
}

impl<A> Default for Thought<A> {
    fn default() -> Self {
        Self {
            standings: Vec::new(),
            moves: Vec::new(),
            bars: Vec::new(),
            choice: Choice::Nothing,
            opening: None,
        }
    }
}

impl<A> Thought<A> {
    pub fn chosen(&self) -> Option<&Move<A>> {
        if let Choice::Move(at) = self.choice {
            self.moves.get(at)
        } else {
            None
        }
    }

    /// The first of the best that `fits`.
    fn best(&self, fits: impl Fn(&Move<A>) -> bool) -> Option<usize> {
        let open =
            (0..self.moves.len()).filter(|at| self.bars[*at].is_none() && fits(&self.moves[*at]));
        open.reduce(|best, at| {
            if self.moves[at].score > self.moves[best].score {
                at
            } else {
                best
            }
        })
    }
}

impl<A> Move<A> {
    fn uses(&self, spell: Spell<Name>) -> bool {
        if let Spell::Named(name) = spell {
            self.spell == name
        } else {
            self.is_weapon
        }
    }

    fn reaches(&self, fighter: &Fighter) -> bool {
        self.reach == Reach::One(fighter.id) || self.reach == Reach::Enemies && fighter.is_enemy
    }
}

fn holds(
    condition: &Expression<Subject<Name>>,
    arena: &impl Arena,
    target: Option<Fighter>,
) -> bool {
    condition.holds(&mut Scene { arena, target }) == Ok(true)
}

/// Of two fighters that tie, this finds the one with the lower id.
fn find(arena: &impl Arena, target: Target<Name>) -> Option<Fighter> {
    let actor = arena.actor();
    let enemies = || arena.fighters().filter(|fighter| fighter.is_enemy);
    match target {
        Target::Role(Role::Actor) => Some(actor),
        Target::Role(Role::LowestLifeEnemy) => enemies().min_by_key(|enemy| enemy.life),
        Target::Role(Role::LowestLifeAlly) => arena
            .fighters()
            .filter(|ally| !ally.is_enemy && ally.id != actor.id)
            .min_by_key(|ally| ally.life),
        Target::Role(Role::ClosestEnemy) => enemies()
            .filter(|enemy| arena.distance(enemy.id).is_some())
            .min_by_key(|enemy| arena.distance(enemy.id)),
        Target::Role(Role::MostDangerousEnemy) => {
            enemies().min_by(|a, b| arena.danger(b.id).total_cmp(&arena.danger(a.id)))
        }
        Target::Of(noun, name) => enemies().find(|enemy| arena.is(enemy.id, noun, name)),
        Target::Fighter(id) => arena.fighter(id),
    }
}

impl Memory {
    /// Skips the opening for an actor that it is not meant for.
    pub fn excuse(&mut self, profile: &Profile, actor: FighterId) {
        if self.0.iter().all(|(known, _)| *known != actor) {
            self.0
                .extend((0..profile.opening.len()).map(|at| (actor, at)));
        }
    }

    /// Takes note of a move that was made, by the profile or by anyone else.
    pub fn note<A>(&mut self, profile: &Profile, actor: FighterId, made: &Move<A>) {
        let used = (0..profile.opening.len())
            .find(|at| made.uses(profile.opening[*at].0) && !self.0.contains(&(actor, *at)));
        self.0.extend(used.map(|at| (actor, at)));
    }
}

impl Profile {
    /// Whether it needs to know what each move does to each fighter.
    pub fn weighs_hits(&self) -> bool {
        self.rules.iter().any(|rule| {
            matches!(rule.order.verb, Verb::Focus | Verb::Avoid) && rule.order.target.is_some()
        })
    }

    pub fn has_movement(&self) -> bool {
        self.rules.iter().any(|rule| rule.order.verb.is_movement())
    }

    fn look_at_rules<A>(&self, arena: &impl Arena, thought: &mut Thought<A>) {
        let standing = |when: &Option<_>| {
            if when.as_ref().is_none_or(|when| holds(when, arena, None)) {
                Standing::Outranked
            } else {
                Standing::DoesNotHold
            }
        };
        thought.standings.clear();
        thought
            .standings
            .extend(self.rules.iter().map(|rule| standing(&rule.when)));
    }

    /// Chooses among `thought.moves`, which the game has filled in, targets by rising id.
    pub fn decide<A>(&self, arena: &impl Arena, memory: &Memory, thought: &mut Thought<A>) {
        self.look_at_rules(arena, thought);
        let is_held_back = |each: &Move<A>| {
            let mut conditions = self.spells.iter().filter(|(spell, _)| each.uses(*spell));
            conditions.any(|(_, when)| match each.reach {
                Reach::One(id) => !holds(when, arena, arena.fighter(id)),
                Reach::Enemies => !arena
                    .fighters()
                    .any(|target| target.is_enemy && holds(when, arena, Some(target))),
            })
        };
        thought.bars.clear();
        thought.bars.extend(
            thought
                .moves
                .iter()
                .map(|each| is_held_back(each).then_some(Bar::SpellCondition)),
        );
        self.weigh(arena, thought);

        let actor = arena.actor().id;
        let mut unused = (0..self.opening.len()).filter(|at| !memory.0.contains(&(actor, *at)));
        let opening =
            unused.find_map(|at| Some((at, thought.best(|each| each.uses(self.opening[at].0))?)));
        thought.opening = opening.map(|(at, _)| at);
        let forced = opening
            .map(|(_, best)| Choice::Move(best))
            .or_else(|| self.force(arena, thought));
        thought.choice = forced
            .or_else(|| {
                thought
                    .best(|each| each.score > WORTHLESS)
                    .map(Choice::Move)
            })
            .unwrap_or(Choice::Nothing);
    }

    /// Each focus counts a hit once more, and an avoided target counts for nothing whatever else is
    /// said of it.
    fn weigh<A>(&self, arena: &impl Arena, thought: &mut Thought<A>) {
        let mut weights = smallvec::SmallVec::<[(FighterId, Verb); 4]>::new();
        for (at, (rule, standing)) in self.rules.iter().zip(&mut thought.standings).enumerate() {
            let Order {
                verb,
                spell,
                target,
                ..
            } = rule.order;
            match (verb, *standing) {
                (Verb::Focus | Verb::Avoid, Standing::Outranked) => {
                    let target = target.and_then(|target| find(arena, target));
                    *standing = if target.is_some() || spell.is_some() {
                        Standing::Fired
                    } else {
                        Standing::TargetAbsent
                    };
                    weights.extend(target.map(|target| (target.id, verb)));
                    let avoided = thought
                        .moves
                        .iter()
                        .zip(&mut thought.bars)
                        .filter(|(each, _)| spell.is_some_and(|spell| each.uses(spell)));
                    avoided.for_each(|(_, bar)| *bar = Some(Bar::Avoided(at)));
                }
                (_, Standing::Outranked) if verb.is_movement() => *standing = Standing::Waiting,
                _ => {}
            }
        }
        for each in thought.moves.iter_mut().filter(|_| !weights.is_empty()) {
            let count = |id, verb| {
                weights
                    .iter()
                    .filter(|weight| **weight == (id, verb))
                    .count() as f32
            };
            each.score += each
                .hits
                .iter()
                .map(|(id, part)| {
                    part * if count(*id, Verb::Avoid) > 0.0 {
                        -1.0
                    } else {
                        count(*id, Verb::Focus)
                    }
                })
                .sum::<f32>();
        }
    }

    fn force<A>(&self, arena: &impl Arena, thought: &mut Thought<A>) -> Option<Choice> {
        for (at, rule) in self.rules.iter().enumerate() {
            let Order {
                verb,
                spell,
                target,
                after,
                ..
            } = rule.order;
            if thought.standings[at] != Standing::Outranked {
                continue;
            }
            let found = target.map(|target| find(arena, target));
            let fits = |each: &Move<A>| {
                found.flatten().is_none_or(|target| each.reaches(&target))
                    && match verb {
                        Verb::Attack => each.purposes.attacks,
                        Verb::Heal => each.purposes.heals,
                        Verb::Buff => each.purposes.buffs,
                        _ => spell.is_some_and(|spell| each.uses(spell)),
                    }
            };
            let (standing, choice) = match (verb, found) {
                (Verb::EndTurn, _) => (Standing::Fired, Some(Choice::Pass(after))),
                (_, Some(None)) => (Standing::TargetAbsent, None),
                _ => thought
                    .best(fits)
                    .map_or((Standing::Unplayable, None), |best| {
                        (Standing::Fired, Some(Choice::Move(best)))
                    }),
            };
            thought.standings[at] = standing;
            if choice.is_some() {
                return choice;
            }
        }
        None
    }

    /// Which of `places` to end the turn in. Only the first movement rule that holds has a say, and
    /// the game's own score settles what that leaves open.
    pub fn choose_place<A, P: Place>(
        &self,
        arena: &impl Arena,
        places: &[P],
        thought: &mut Thought<A>,
    ) -> Option<usize> {
        self.look_at_rules(arena, thought);
        thought.moves = Vec::new();
        thought.bars = Vec::new();
        thought.choice = Choice::Nothing;
        thought.opening = None;
        let mut ruling = None;
        for (rule, standing) in self
            .rules
            .iter()
            .zip(&mut thought.standings)
            .filter(|(_, standing)| **standing == Standing::Outranked)
        {
            let target = rule.order.target.map(|target| find(arena, target));
            *standing = match (rule.order.verb.is_movement(), ruling, target) {
                (false, ..) => Standing::Waiting,
                (true, Some(_), _) => Standing::Outranked,
                (true, None, Some(None)) => Standing::TargetAbsent,
                (true, None, _) => {
                    ruling = Some((&rule.order, target.flatten()));
                    Standing::Fired
                }
            };
        }
        let nearest = |place: &P| {
            arena
                .fighters()
                .filter(|fighter| fighter.is_enemy)
                .map(|enemy| place.distance(enemy.id))
                .min()
                .unwrap_or(0)
        };
        let faults = |place: &P| match ruling {
            None => [0.0; 2],
            Some((order, target)) => match order.verb {
                Verb::Retreat => [
                    f32::from(order.to_cover && !place.is_in_cover()),
                    place.danger(),
                ],
                Verb::Approach => [
                    target.map_or_else(|| nearest(place), |target| place.distance(target.id))
                        as f32,
                    0.0,
                ],
                _ => [
                    (order.min - nearest(place))
                        .max(if order.max > 0 {
                            nearest(place) - order.max
                        } else {
                            0
                        })
                        .max(0) as f32,
                    0.0,
                ],
            },
        };
        let rank = |at: &usize| (faults(&places[*at]), -places[*at].score());
        (0..places.len()).min_by(|a, b| {
            rank(a)
                .partial_cmp(&rank(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        })
    }
}

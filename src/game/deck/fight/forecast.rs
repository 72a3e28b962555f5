//! What would happen: found by letting the rules play it on a copy.

use super::ending::WORK_LIMIT;
use super::facts::Reader;
use super::numbers::Query;
use super::resolver::Resolver;
use super::source::{Occasion, Source};
use super::{Card, Fight, Fighter, Hero, Mode, NUMBER_LIMIT, Opening, Who};
use crate::game::deck::content::{Amount, Cause, Content, Does, Effect, EnemyId, Family, Move, StatusId};
use crate::game::deck::vocabulary::{Aim, Moment, Quantity, Target};
use crate::game::{Rng, Seed, Silent};

/// A look ahead is made so often that it may not take all the work that a fight may.
const WORK_AHEAD: u32 = 40_000;

/// What one effect would come to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Landing {
    pub amount: i32,
    pub times: i32,
    /// Whether its condition holds.
    pub happens: bool,
}

/// What an enemy is about to do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Intent {
    /// Its move's first damage effect as it will land; both 0 if it has none.
    pub amount: i32,
    pub times: i32,
    /// All the hits of its first damage effect that is aimed at the player.
    pub incoming: i64,
    /// One for each effect of the move.
    pub landing: Vec<Landing>,
}

impl Intent {
    pub fn total(intents: &[Self]) -> i64 {
        intents.iter().map(|intent| intent.incoming).fold(0, i64::saturating_add)
    }
}

fn reaches_the_player(effect: &Effect) -> bool {
    matches!(effect.target, Target::Opponent | Target::All | Target::Random | Target::Player)
}

impl Fight {
    /// A fight that asks no questions.
    pub fn rehearse_from(content: &Content, opening: &Opening) -> Self {
        let mut fight = Self::before(content, opening);
        (fight.counters.mode, fight.counters.work) = (Mode::Practice, WORK_LIMIT - WORK_AHEAD);
        fight.resolve(content, &mut Silent, |resolver| resolver.open(opening));
        fight
    }

    /// A stacked fight against `enemies` that asks no questions. The player and the dummy have the hero's HP.
    pub fn practice(content: &Content, hero: &Hero, enemies: &[EnemyId]) -> Self {
        let mut fight =
            Self::rehearse_from(content, &Opening { enemies, stacked: true, ..Opening::of(hero) });
        for who in (0..fight.fighters.len()).map(Who) {
            if fight[who].def == EnemyId::DUMMY && fight[who].is_alive() {
                (fight[who].hp, fight[who].max_hp) = (hero.hp, hero.max_hp);
            }
        }
        fight
    }

    /// As [`Self::practice`], with no cards.
    pub fn sandbox(content: &Content, enemies: &[EnemyId], hp: i32) -> Self {
        Self::practice(content, &Hero::new(hp, hp), enemies)
    }

    /// Lets the player do `effects` to the first enemy, outside any card.
    pub fn perform(&mut self, content: &Content, effects: &[Effect]) {
        let mut source = Source { aim: Some(Who::enemy(0)), ..Source::new(Who::PLAYER, Cause::Rules) };
        self.resolve(content, &mut Silent, |resolver| resolver.effects(effects, &mut source));
    }

    pub fn give(&mut self, content: &Content, to: Who, status: StatusId, stacks: i32) {
        Resolver::new(content, self, &mut Silent).add_status(to, status, stacks);
    }

    /// Becomes a copy of `real` for a bot to try things on. It reveals no card, and its chance is `luck`.
    #[inline]
    pub fn imagine(&mut self, real: &Self, luck: &Rng) {
        self.copy_from(real);
        (self.counters.mode, self.counters.work) = (Mode::Blind, WORK_LIMIT - WORK_AHEAD);
        (self.counters.card_luck, self.counters.enemy_luck) = (luck.clone(), luck.clone());
    }

    /// One way that things could be, for all that the player knows: the draw pile in some order, and other
    /// luck.
    pub fn sample(&self, luck: &mut Rng) -> Self {
        let mut copy = self.clone();
        (copy.counters.mode, copy.counters.work) = (Mode::Practice, WORK_LIMIT - WORK_AHEAD);
        copy.draw.sort_unstable_by_key(|card| card.uid);
        (copy.counters.card_luck, copy.counters.enemy_luck) = (luck.fork(), luck.fork());
        luck.shuffle(&mut copy.draw);
        copy
    }

    pub fn work_since(&self, before: &Self) -> u32 {
        self.counters.work - before.counters.work
    }

    /// Whether anything was drawn or rolled.
    pub fn took_chances_since(&self, before: &Self) -> bool {
        self.draw.len() != before.draw.len() || self.counters.card_luck != before.counters.card_luck
    }

    /// A copy that asks no questions, and whose living enemies have more HP than a turn can take.
    pub fn against_the_undying(&self) -> Self {
        let mut copy = self.clone();
        (copy.counters.mode, copy.counters.work, copy.counters.plays) =
            (Mode::Practice, WORK_LIMIT - WORK_AHEAD, 0);
        self.living_enemies().for_each(|who| (copy[who].hp, copy[who].max_hp) = (NUMBER_LIMIT, NUMBER_LIMIT));
        copy
    }

    fn rehearsal(&self) -> Self {
        let mut copy = self.clone();
        (copy.counters.mode, copy.counters.work) = (Mode::Harmless, WORK_LIMIT - WORK_AHEAD);
        copy
    }

    /// What each of `card`'s effects would land, against `pointed_at`, or else the only living enemy, or else
    /// one with no statuses.
    pub fn landing(&self, content: &Content, card: Card, pointed_at: Option<Who>) -> Vec<Landing> {
        let (mut copy, def) = (self.rehearsal(), &content[card.def]);
        // Text must give away neither the order of the draw pile nor the next roll.
        if !copy.counters.stacked {
            copy.draw.sort_unstable_by_key(|card| card.uid);
        }
        copy.counters.card_luck = Seed::given_or_fresh(1).stream(0, 0);
        let against =
            pointed_at.filter(|who| self[*who].is_alive()).or(self.only_enemy()).unwrap_or_else(|| {
                let hp = self.living_enemies().map(|who| self[who].hp).max().unwrap_or(1);
                (copy.counters.living_enemies, copy.counters.has_a_phantom) =
                    (copy.counters.living_enemies + 1, true);
                copy.fighters.push(Fighter::new(EnemyId::DUMMY, hp, hp))
            });
        let aim = (def.aim == Aim::Enemy).then_some(against);
        let mut events = Silent;
        let mut resolver = Resolver::new(content, &mut copy, &mut events);
        // Only a cap can end a rehearsal, and what was measured up to then is still the best answer.
        let spent = resolver.pay_for(card, aim).unwrap_or_default();
        resolver.fight.take(card.uid);
        resolver.fight.counters.playing = Some(card);
        resolver.fight.counters.cards += 1;
        resolver.remember(|_| Vec::new());
        let source = Source::of_card(card, aim, spent);
        resolver
            .announce(Moment::BeforePlay, || Occasion { other: aim, ..source.occasion(spent, against) })
            .ok();
        resolver.rehearse(&def.effects, source, against)
    }

    /// One for each enemy; a dead one's is empty.
    pub fn intents(&self, content: &Content) -> Vec<Intent> {
        let (mut copy, mut events) = (self.rehearsal(), Silent);
        let mut resolver = Resolver::new(content, &mut copy, &mut events);
        resolver.end_player_turn().ok();
        self.living_enemies().for_each(|who| _ = resolver.drop_block(who));
        let mut intents = vec![Intent::default(); self.enemies().len()];
        for who in self.living_enemies() {
            let effects = &self.next_move(content, who).effects;
            [Moment::BeforeDraw, Moment::TurnStart]
                .into_iter()
                .for_each(|moment| _ = resolver.tell(moment, who, Occasion::default));
            let landing =
                resolver.rehearse(effects, Source::new(who, Cause::Enemy(self[who].def)), Who::PLAYER);
            resolver.tell(Moment::TurnEnd, who, Occasion::default).ok();
            resolver.choose_move(who).ok();
            let mut hits = effects
                .iter()
                .zip(&landing)
                .filter(|(effect, landing)| effect.does.family() == Family::Damage && landing.happens);
            let (amount, times) =
                hits.clone().next().map_or((0, 0), |(_, landing)| (landing.amount, landing.times));
            let incoming = hits
                .find(|(effect, _)| reaches_the_player(effect))
                .map_or(0, |(_, hit)| i64::from(hit.amount) * i64::from(hit.times));
            intents[who.enemy_index().unwrap_or_default()] = Intent { amount, times, incoming, landing };
        }
        intents
    }

    #[inline]
    pub fn next_move<'a>(&self, content: &'a Content, who: Who) -> &'a Move {
        &content[self[who].def].moves[self[who].next_move as usize]
    }

    /// All the damage of `who`'s next move, as things stand. Quicker than [`Self::intents`], for not playing
    /// it through.
    #[inline(always)]
    pub fn threat(&self, content: &Content, who: Who) -> f32 {
        let mut threat = 0.0;
        let harms = |effect: &&Effect| effect.does.family() == Family::Damage && reaches_the_player(effect);
        for effect in self.next_move(content, who).effects.iter().filter(harms) {
            let Landing { amount, times, happens } = match (effect.amount, effect.times, effect.when) {
                (Amount::Fixed(amount), Amount::Fixed(times), None) => {
                    Landing { amount, times, happens: true }
                }
                _ => {
                    glance(Reader::new(content, self, &Source::new(who, Cause::Enemy(self[who].def))), effect)
                }
            };
            let size = if effect.does == Does::Hit {
                self.coming_hit_size(content, who, amount)
            } else {
                amount.max(0)
            };
            threat += if happens { size as f32 * times as f32 } else { 0.0 };
        }
        threat
    }
}

/// Before any modifier.
#[inline(never)]
fn glance(mut reader: Reader, effect: &Effect) -> Landing {
    Landing {
        times: reader.amount(effect.times).unwrap_or(0).max(0),
        happens: reader.holds(effect.when).unwrap_or(false),
        amount: reader.amount(effect.amount).unwrap_or(0),
    }
}

impl Resolver<'_, Silent> {
    fn rehearse(&mut self, effects: &[Effect], mut source: Source, against: Who) -> Vec<Landing> {
        let measure = |effect: &Effect| {
            let to = match effect.target {
                Target::Doer => source.doer,
                Target::Player => Who::PLAYER,
                Target::Ally | Target::Allies if source.doer != Who::PLAYER => {
                    self.fight.living_enemies().find(|who| *who != source.doer).unwrap_or(source.doer)
                }
                _ => against,
            };
            let mut luck = self.fight.luck_of(source.doer).clone();
            let reader = Reader {
                target: Some(to).filter(|to| *to != source.doer),
                // A card's roll is shown at its middle. An intent is a promise.
                luck: Some(&mut luck).filter(|_| source.doer != Who::PLAYER),
                ..Reader::new(self.content, self.fight, &source)
            };
            let mut landing = glance(reader, effect);
            let modified = |query| self.fight.modified(self.content, &query).unwrap_or(0).max(0);
            landing.amount = match effect.does {
                Does::Hit => modified(Query::hit(&source, to, landing.amount)),
                Does::Block => modified(Query::block(&source, to, landing.amount)),
                Does::RawDamage | Does::RawBlock => landing.amount.max(0),
                Does::Heal => {
                    modified(Query::new(Quantity::Healing, to, source.occasion(landing.amount, source.doer)))
                }
                // As it is given, whatever the other end then makes of it.
                Does::Apply(status) => {
                    let occasion = Occasion { status: Some(status), ..source.occasion(landing.amount, to) };
                    self.fight
                        .modified(self.content, &Query::new(Quantity::StatusGiven, source.doer, occasion))
                        .unwrap_or(landing.amount)
                }
                _ => landing.amount,
            };
            // Where a random effect falls is not known yet, so it is not counted on.
            let uncertain = effect.target == Target::Random
                && source.doer == Who::PLAYER
                && self.fight.counters.living_enemies > 1;
            if !uncertain {
                self.effects(std::slice::from_ref(effect), &mut source).ok();
            }
            landing
        };
        effects.iter().map(measure).collect()
    }
}

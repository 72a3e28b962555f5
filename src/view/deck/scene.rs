//! The fighters as they stand partway through an action, and the numbers that float off them.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use egui::{Ui, Vec2, vec2};

use crate::engine::{Content, Event, Fight, FightSide, FighterId, StatusId, say};
use crate::view::widgets::floaters::{FloaterKind, Floaters};

const BLOW_SECONDS: f64 = 0.28;

#[derive(Clone)]
pub struct Vitals {
    pub hp: i32,
    pub block: i32,
    pub statuses: Vec<(StatusId, i32)>,
}

#[derive(Default)]
pub struct Scene {
    vitals: BTreeMap<FighterId, Vitals>,
    /// Who is making a move, and which.
    pub acting: Option<(FighterId, String)>,
    pub floaters: Floaters<FighterId>,
    /// Who struck the last blow, whom it hit, and when.
    blow: Option<(FighterId, FighterId, f64)>,
}

impl Vitals {
    pub fn of(fight: &Fight, who: FighterId) -> Self {
        Self {
            hp: fight[who].hp,
            block: fight[who].block,
            statuses: fight
                .statuses(who)
                .map(|held| (held.status, held.stacks))
                .collect(),
        }
    }
}

impl Scene {
    /// Sets the scene to the fight as it is before an action.
    pub fn set(&mut self, fight: Option<&Fight>) {
        let everyone = |fight| Fight::fighters(fight).map(move |who| (who, Vitals::of(fight, who)));
        self.vitals = fight.into_iter().flat_map(everyone).collect();
        self.acting = None;
        if fight.is_none() {
            self.floaters = Floaters::default();
        }
    }

    pub fn vitals(&self, who: FighterId) -> Option<&Vitals> {
        self.vitals.get(&who)
    }

    /// How far a fighter is out of its place, as it lunges or is shaken.
    pub fn jolt(&self, ui: &Ui, who: FighterId, side: FightSide) -> Vec2 {
        let now = ui.input(|input| input.time);
        let blow = self
            .blow
            .filter(|(from, to, at)| from != to && now - at < BLOW_SECONDS);
        let Some((from, to, at)) = blow else {
            return Vec2::ZERO;
        };
        ui.ctx().request_repaint();
        let done = ((now - at) / BLOW_SECONDS) as f32;
        let forward = if side == FightSide::Player { 1.0 } else { -1.0 };
        let by = match who {
            _ if who == from => 16.0 * forward * (done * PI).sin(),
            _ if who == to => -7.0 * forward * (1.0 - done) * (5.0 * done * PI).sin(),
            _ => 0.0,
        };
        vec2(by.round(), 0.0)
    }

    fn change(&mut self, who: FighterId, change: impl FnOnce(&mut Vitals)) {
        self.vitals.get_mut(&who).map(change);
    }

    /// Returns whether the event deserves a pause.
    pub fn witness(&mut self, content: &Content, event: &Event, now: f64) -> bool {
        let (over, text, mood) = match *event {
            Event::Damage {
                from,
                to,
                amount,
                blocked,
                ..
            } => {
                self.blow = Some((from, to, now));
                self.change(to, |vitals| {
                    vitals.hp = (vitals.hp - amount).max(0);
                    vitals.block -= blocked;
                });
                if amount > 0 || blocked == 0 {
                    (to, format!("−{amount}"), FloaterKind::Hurt)
                } else {
                    (to, say!(content, "Blocked"), FloaterKind::Shielded)
                }
            }
            Event::HpLoss { to, amount, .. } => {
                self.change(to, |vitals| vitals.hp = (vitals.hp - amount).max(0));
                (to, format!("−{amount}"), FloaterKind::Hurt)
            }
            Event::Heal { to, amount } if amount > 0 => {
                self.change(to, |vitals| vitals.hp += amount);
                (to, say!(content, "+{1} HP", amount), FloaterKind::Healed)
            }
            Event::Block { to, amount, .. } => {
                self.change(to, |vitals| vitals.block += amount);
                (
                    to,
                    say!(content, "+{1} block", amount),
                    FloaterKind::Shielded,
                )
            }
            Event::Status {
                to,
                status,
                amount,
                stacks,
            } => {
                self.change(to, |vitals| {
                    vitals.statuses.retain(|(held, _)| *held != status);
                    vitals
                        .statuses
                        .extend((stacks != 0).then_some((status, stacks)));
                    vitals.statuses.sort_unstable();
                });
                // Running down is routine.
                if amount == -1 && content[status].decay.is_some() {
                    return false;
                }
                (
                    to,
                    format!("{amount:+} {}", content[status].label.name),
                    FloaterKind::Changed,
                )
            }
            Event::AddCard { card, .. } => (
                FighterId::PLAYER,
                format!("+ {}", content[card.def].label.name),
                FloaterKind::Changed,
            ),
            Event::EnemyMove { who, made } => {
                self.acting = Some((who, content[made].name.to_string()));
                return true;
            }
            Event::BlockGone { who, kept } => {
                self.change(who, |vitals| vitals.block = kept);
                return false;
            }
            Event::Turn { .. } => {
                self.acting = None;
                return false;
            }
            Event::MaxHp { to, amount } => {
                self.change(to, |vitals| vitals.hp += amount.max(0));
                (
                    to,
                    say!(content, "{1} max HP", format!("{amount:+}")),
                    FloaterKind::Healed,
                )
            }
            Event::Summon { who, hp, .. } => {
                self.vitals.insert(
                    who,
                    Vitals {
                        hp,
                        block: 0,
                        statuses: Vec::new(),
                    },
                );
                (who, say!(content, "Summoned"), FloaterKind::Changed)
            }
            Event::Flee { who } => {
                self.change(who, |vitals| {
                    *vitals = Vitals {
                        hp: 0,
                        block: 0,
                        statuses: Vec::new(),
                    }
                });
                (who, say!(content, "Gone"), FloaterKind::Changed)
            }
            Event::Collapse { who } => (who, say!(content, "Down"), FloaterKind::Changed),
            Event::Release { who, status } => (
                who,
                content[status].label.name.to_string(),
                FloaterKind::Changed,
            ),
            Event::ExtraTurn => (
                FighterId::PLAYER,
                say!(content, "Another turn"),
                FloaterKind::Changed,
            ),
            Event::Death { .. } => return true,
            _ => return false,
        };
        self.floaters.add(over, text, mood, now);
        true
    }
}

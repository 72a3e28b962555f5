//! The strip of cheats. Each is an action, so it is rewound and replayed like any other.

use egui::{Id, Ui};

use crate::deck::DeckGame;
use crate::deck::log::name_of;
use crate::engine::Phase;
use crate::engine::{
    CardId, Cheat, Fight, FighterId, Keyword, Label, MenuId, PotionId, RelicId, Run, StatusId,
};
use crate::view::widgets::{self, Choice, Picker};

pub fn strip(ui: &mut Ui, game: &DeckGame, run: &Run) -> Option<Cheat> {
    let content = game.content();
    let mut asked = Vec::new();
    egui::ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let cards = || {
                content
                    .cards
                    .iter()
                    .take_while(|card| !card.label.id.is_empty())
                    .map(|card| Choice {
                        value: card.spelt(),
                        detail: card.label.name.to_string(),
                    })
                    .collect()
            };
            asked.push(
                pick(ui, "Add a card", "", cards).map(|at| Cheat::AddCard(CardId(at as u32))),
            );
            if run.hero.has_room_for_a_potion() {
                let potions = || {
                    content
                        .potions
                        .iter()
                        .map(|potion| named(&potion.label))
                        .collect()
                };
                asked.push(
                    pick(ui, "Add a potion", "", potions)
                        .map(|at| Cheat::AddPotion(PotionId(at as u32))),
                );
            }
            let events = || {
                (0..)
                    .map(MenuId)
                    .zip(&content.menus)
                    .filter(|(_, menu)| menu.is_event)
            };
            if run.phase == Phase::Map && events().next().is_some() {
                let chosen = pick(ui, "Meet an event", "", || {
                    events().map(|(_, event)| named(&event.label)).collect()
                });
                asked.push(
                    chosen
                        .and_then(|at| events().nth(at))
                        .map(|(event, _)| Cheat::Event(event)),
                );
            }
            match run.combat() {
                Some(fight) => {
                    asked.push(fighter(ui, game, fight));
                    asked.push(number(ui, "Energy", fight.counters.energy).map(Cheat::Energy));
                }
                None => {
                    let relics = || {
                        content
                            .relics
                            .iter()
                            .map(|relic| named(&relic.label))
                            .collect()
                    };
                    asked.push(
                        pick(ui, "Add a relic", "", relics)
                            .map(|at| Cheat::AddRelic(RelicId(at as u32))),
                    );
                    asked.push(number(ui, "HP", run.hero.hp).map(|amount| Cheat::Hp {
                        target: None,
                        amount,
                    }));
                }
            }
            asked.push(number(ui, "Gold", run.hero.gold).map(Cheat::Gold));
            if !run.map.is_empty() {
                let rooms = || {
                    run.map
                        .iter()
                        .map(|room| {
                            Choice::plain(&format!(
                                "Floor {}: {}, lane {}",
                                run.floors_before as usize + room.row + 1,
                                room.kind.name(),
                                room.col + 1
                            ))
                        })
                        .collect()
                };
                asked
                    .push(pick(ui, "Jump to", "", rooms).map(|at| Cheat::Jump { node: at as u32 }));
            }
        })
    });
    asked.into_iter().flatten().next()
}

fn named(label: &Label) -> Choice {
    Choice {
        value: label.id.to_string(),
        detail: label.name.to_string(),
    }
}

/// A choice of fighter, with its HP and one of its statuses.
fn fighter(ui: &mut Ui, game: &DeckGame, fight: &Fight) -> Option<Cheat> {
    let content = game.content();
    let memory = Id::unique("cheated");
    let everyone: Vec<_> = [FighterId::PLAYER]
        .into_iter()
        .chain(fight.living_enemies())
        .collect();
    let remembered = ui.data(|data| data.get_temp::<(FighterId, StatusId)>(memory));
    let mut who = remembered
        .map(|(who, _)| who)
        .filter(|who| everyone.contains(who))
        .unwrap_or(FighterId::PLAYER);
    let mut status = remembered
        .map(|(_, status)| status)
        .filter(|status| content.known_statuses().any(|(known, _)| known == *status))
        .unwrap_or(StatusId(0));
    ui.separator();
    let names = || {
        everyone
            .iter()
            .map(|who| Choice::plain(&name_of(content, fight, *who)))
            .collect()
    };
    who = pick(ui, "Whose", &name_of(content, fight, who), names).map_or(who, |at| everyone[at]);
    let target = fight.enemy_index(who).map(|index| index as u32);
    let hp = number(ui, "HP", fight[who].hp).map(|amount| Cheat::Hp { target, amount });
    let statuses = || {
        content
            .known_statuses()
            .map(|(_, status)| Choice::plain(&status.label.id))
            .collect()
    };
    status = pick(ui, "Which status", &content[status].label.id, statuses)
        .and_then(|at| content.known_statuses().nth(at))
        .map_or(status, |(id, _)| id);
    let held = fight.stacks(who, status);
    let stacks = widgets::committed_number(ui, "Set stacks", held).map(|amount| Cheat::Status {
        target,
        status,
        amount,
    });
    ui.separator();
    ui.data_mut(|data| data.insert_temp(memory, (who, status)));
    hp.or(stacks)
}

/// Returns the position of the choice that was made.
fn pick(
    ui: &mut Ui,
    name: &str,
    current: &str,
    choices: impl Fn() -> Vec<Choice>,
) -> Option<usize> {
    let picker = Picker {
        blank: &format!("{name}…"),
        ..Picker::new(
            Id::unique(("cheat", name)),
            name,
            current,
            widgets::width_for(ui, name, 48.0).max(112.0),
        )
    };
    let chosen = picker.show(ui, &choices).1?;
    choices().iter().position(|choice| choice.value == chosen)
}

fn number(ui: &mut Ui, name: &str, value: i32) -> Option<i32> {
    ui.weak(name);
    widgets::committed_number(ui, &format!("Set {name}"), value)
}

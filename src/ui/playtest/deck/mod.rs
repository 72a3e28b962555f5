//! The deck game's table.

mod cheats;
mod choice;
mod fight;
mod fighters;
mod hand;
mod map;
mod piles;
mod rooms;
mod scene;
mod setup;

use egui::{Align, Frame, Layout, Panel, Sense, Ui, vec2};
use piles::Browser;
use scene::Scene;

use super::{Move, RowName, Stage, View};
use crate::deck::statuses::Status;
use crate::deck::{DeckGame, loadouts};
use crate::engine::{
    Action, Card, Event, FighterId, Keyword, Label, Phase, Plan, RelicId, Run, StateOwner,
};
use crate::game::Setup;
use crate::table::{Document, TableId, Value};
use crate::ui::context::UiContext;
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::{self, Icon};

#[derive(Default)]
pub struct Screen {
    /// The uid of the card that is waiting for a target.
    picked: Option<u32>,
    scene: Scene,
    browser: Option<Browser>,
    ending_turn: bool,
}

/// The deck game at work on the screen for one frame.
struct Table<'a, 'b> {
    game: &'a DeckGame,
    run: &'a Run,
    /// What is offered to the player is what the rules list.
    legal: Vec<Action>,
    screen: &'a mut Screen,
    stage: &'a mut Stage<'b>,
    asked: Option<Move<DeckGame>>,
}

impl View for DeckGame {
    type Screen = Screen;

    fn setup_form(ui: &mut Ui, context: &mut UiContext, setup: &mut Setup, seed: u64) {
        setup::form(ui, context, setup, seed);
    }

    fn batch_form(ui: &mut Ui, document: &Document, setup: &mut Setup) {
        setup::line(ui, document, setup);
    }

    fn cheats(&self, ui: &mut Ui, _: &mut Screen, run: &Run) -> Option<Action> {
        cheats::strip(ui, self, run).map(Action::Cheat)
    }

    fn rows_in_play(&self, run: &Run) -> Vec<RowName> {
        let content = self.content();
        let fight = run.fight.as_ref();
        let enemies = fight
            .into_iter()
            .flat_map(|fight| fight.enemies().map(|who| &fight[who]))
            .map(|enemy| ("enemies", &content[enemy.def].label));
        let cards = fight
            .into_iter()
            .flat_map(|fight| {
                [
                    fight.hand(),
                    fight.discard_pile(),
                    fight.exhaust_pile(),
                    &fight.draw_pile(),
                ]
                .concat()
            })
            .chain(run.hero.deck.iter().copied())
            .map(|card| ("cards", &content[card.def].label));
        let relics = run
            .hero
            .relics
            .iter()
            .map(|relic| ("relics", &content[*relic].label));

        enemies
            .chain(cards)
            .chain(relics)
            .chain(
                fight
                    .into_iter()
                    .flat_map(|fight| fight.all_statuses())
                    .filter(|held| usize::from(held.status.0) >= Status::ALL.len())
                    .map(|held| ("statuses", &content[held.status].label)),
            )
            .map(|(table, label)| (table, label.id.clone()))
            .collect()
    }

    fn loadout(&self, document: &Document, run: &Run) -> Option<(TableId, Value)> {
        Some((
            document.id_of("loadouts"),
            loadouts::write(document, &self.belongings(&run.hero)),
        ))
    }

    fn anticipate(&self, screen: &mut Screen, run: &Run, action: &Action) -> bool {
        screen.picked = None;
        screen.browser = None;
        screen.scene.set(run.combat());
        // An answer goes on with whatever asked.
        screen.ending_turn = *action == Action::EndTurn
            || screen.ending_turn && matches!(action, Action::Select { .. });
        screen.ending_turn
    }

    fn witness(&self, screen: &mut Screen, event: &Event, now: f64) -> bool {
        screen.scene.witness(self.content(), event, now)
    }

    fn show(
        &self,
        ui: &mut Ui,
        screen: &mut Screen,
        run: &Run,
        stage: &mut Stage,
    ) -> Option<Move<Self>> {
        let mut table = Table {
            game: self,
            run,
            legal: run.legal_actions(&self.rules),
            screen,
            stage,
            asked: None,
        };
        table.belongings(ui);
        let in_fight = run.phase == Phase::Combat
            || table.stage.busy
            || matches!(self.rules.plan, Plan::Fight(_));
        match run.fight.as_ref().filter(|_| in_fight) {
            Some(fight) => table.fight(ui, fight),
            None => {
                table.stage.log_panel(ui);
                table.room(ui);
            }
        }
        table.browse(ui);
        table.asked
    }
}

impl Table<'_, '_> {
    fn act(&mut self, action: Action) {
        self.asked = Some(Move::Act(action));
    }

    fn is_legal(&self, action: Action) -> bool {
        self.legal.contains(&action)
    }

    fn can_play(&self, card: Card) -> bool {
        self.legal
            .iter()
            .any(|action| matches!(action, Action::Play { uid, .. } if *uid == card.uid))
    }

    fn edit_on_right_click(
        &mut self,
        response: &egui::Response,
        table: &'static str,
        label: &Label,
    ) {
        // While a card is being aimed, that click puts it back.
        if response.secondary_clicked() && self.screen.picked.is_none() {
            self.asked = Some(Move::Edit((table, label.id.clone())));
        }
    }

    /// What the player has, whatever room they are in.
    fn belongings(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        let hero = &self.run.hero;
        let content = self.game.content();
        Panel::top("belongings")
            .frame(
                Frame::new()
                    .fill(palette.canvas)
                    .inner_margin(vec2(12.0, 4.0)),
            )
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 16.0;
                    let hp = self
                        .screen
                        .scene
                        .vitals(FighterId::PLAYER)
                        .filter(|_| self.stage.busy)
                        .map_or(hero.hp, |vitals| vitals.hp);
                    widgets::fact(
                        ui,
                        Icon::Heart,
                        &format!("{hp}/{} HP", hero.max_hp),
                        palette.error,
                    );
                    widgets::fact(
                        ui,
                        Icon::Coins,
                        &format!("{} gold", hero.gold),
                        palette.gold,
                    );
                    if let Plan::Run(rules) = &self.game.rules.plan {
                        widgets::fact(
                            ui,
                            Icon::Footprints,
                            &format!("Floor {} of {}", self.run.floor(), rules.map.floors),
                            palette.text,
                        );
                    }
                    if let Some(encounter) = self
                        .run
                        .encounter
                        .filter(|_| self.run.fight.is_some() && self.run.phase != Phase::Map)
                    {
                        let name: String = content[encounter].label.name.chars().take(32).collect();
                        widgets::fact(ui, Icon::Swords, &name, palette.text);
                    }
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.spacing_mut().item_spacing.x = 6.0;
                        let on_trial = match self.game.rules.on_top.len() {
                            0 => String::new(),
                            cards => format!(" + {cards} on trial"),
                        };
                        if widgets::button(
                            ui,
                            Icon::Layers,
                            &format!("Deck {}{on_trial}", hero.deck.len()),
                        )
                        .clicked()
                        {
                            self.screen.browser = Some(Browser::Deck);
                        }
                        if !self.run.map.is_empty()
                            && self.run.phase != Phase::Map
                            && widgets::button(ui, Icon::Map, "Map").clicked()
                        {
                            self.screen.browser = Some(Browser::Map);
                        }
                        self.relic_row(ui, &hero.relics);
                    });
                });
            });
    }

    /// From the right, in the order owned; those that do not fit are counted.
    fn relic_row(&mut self, ui: &mut Ui, relics: &[RelicId]) {
        ui.spacing_mut().item_spacing.x = 3.0;
        let room = ((ui.available_width() - 30.0) / 29.0).max(0.0) as usize;
        if let Some(hidden) = relics.get(room..).filter(|hidden| !hidden.is_empty()) {
            let names: Vec<_> = hidden
                .iter()
                .take(40)
                .map(|relic| self.game.content()[*relic].label.name.as_str())
                .collect();
            ui.weak(format!("+{}", hidden.len()))
                .on_hover_text(names.join(", "));
        }
        relics
            .iter()
            .take(room)
            .rev()
            .for_each(|relic| self.relic(ui, *relic, 26.0));
    }

    fn relic(&mut self, ui: &mut Ui, id: RelicId, side: f32) {
        let relic = &self.game.content()[id];
        let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::CLICK);
        self.edit_on_right_click(&response, "relics", &relic.label);
        self.stage
            .gallery
            .paint(ui.painter(), rect, 6, &relic.label.art("relic"));
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, &relic.label.name));
        let marks = self
            .run
            .combat()
            .map_or(&self.run.hero.states[..], |fight| fight.states());
        let counters = self.game.content().counters(marks, StateOwner::Relic(id));
        if let Some((_, value)) = counters.first() {
            let text =
                ui.painter()
                    .layout_no_wrap(value.to_string(), theme::bold(10.0), theme::ON_ART);
            let badge = egui::Align2::RIGHT_BOTTOM
                .anchor_size(rect.right_bottom() + vec2(-1.0, 2.0), text.size());
            ui.painter()
                .rect_filled(badge.expand2(vec2(2.5, 0.0)), 5, theme::BEHIND_ART);
            ui.painter().galley(badge.min, text, theme::ON_ART);
        }
        response.on_hover_ui(|ui| {
            ui.label(widgets::strong(relic.label.name.as_str()));
            ui.label(self.game.content().relic_text(id));
            counters
                .iter()
                .for_each(|(name, value)| drop(ui.weak(format!("{name}: {value}"))));
        });
    }
}

//! One piece: its card, what it bears, its triggers, and all that can be done with those.

use egui::{Id, Sense, Ui};

use super::Table;
use super::picking::Pick;
use crate::board::action::{Action, Phase, Source, TriggerOf};
use crate::board::duel::{PieceId, TriggerLink};
use crate::board::vocabulary::{CardType, TriggerEvent, Watch};
use crate::board::{log, preview, wording};
use crate::engine::Keyword;
use crate::table::words::counted;
use crate::view::widgets::{self, Choice, Icon, Picker, card};

const A_PIECE: &str = "a piece…";

impl Table<'_, '_> {
    /// Its card as it is now, or what its box leaks.
    pub(super) fn portrait(&mut self, ui: &mut Ui, id: PieceId, width: f32) {
        let content = self.content;
        let piece = &self.duel[id];
        if piece.card != content.box_card() {
            let mut face = preview::face(content, &content[piece.card]);
            face.power = Some(format!("{}/{}", piece.stats.attack, piece.stats.defence));
            card::show(ui, self.stage.gallery, &face, width, Sense::hover());
        }
        if piece.boxed {
            let [least, most] = self.duel.leaked(content, id);
            let who = if piece.side == self.viewer {
                "It is in a box. The other side sees only"
            } else {
                "A box. It leaks"
            };
            ui.add(
                egui::Label::new(format!(
                    "{who} that its attack power is from {least} to {most}."
                ))
                .wrap(),
            );
        }
    }

    pub(super) fn details(&mut self, ui: &mut Ui, id: PieceId) {
        let duel = self.duel;
        let content = self.content;
        let piece = &self.duel[id];
        egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(widgets::strong(log::name(content, duel.seen(content, id)))),
            |ui| {
                widgets::icon_button(ui, Icon::X, "Back to the hand")
                    .clicked()
                    .then(|| self.screen.pick = None)
            },
        );
        self.orders(ui, id);
        for (trigger, wire) in duel
            .wires_of(id)
            .filter(|(_, wire)| wire.is_open(content) || wire.on == TriggerEvent::Fired)
        {
            ui.push_id(trigger.number, |ui| self.trigger(ui, trigger, wire));
            ui.separator();
        }
        for borne in duel.borne_by(id) {
            let card = &content[borne.card];
            let lasts = borne
                .until
                .map(|until| counted((until - duel.ply).div_ceil(2) as usize, "turn"));
            let state = [(!borne.is_on).then(|| "off".into()), lasts]
                .into_iter()
                .flatten()
                .map(|state: String| format!(", {state}"))
                .collect::<String>();
            ui.label(format!("{:.40}{state}", card.label.name.as_str()));
            ui.add(
                egui::Label::new(widgets::caption(format!(
                    "{:.300}",
                    wording::rules(content, card)
                )))
                .wrap(),
            );
            let is_time = self.is_deciding() && matches!(duel.phase, Phase::Setup | Phase::Firing);
            if card.kind == CardType::Equipment && piece.side == self.viewer && is_time {
                ui.horizontal(|ui| {
                    self.button(
                        ui,
                        Icon::Power,
                        if borne.is_on {
                            "Switch off"
                        } else {
                            "Switch on"
                        },
                        Action::Switch {
                            piece: piece.square,
                            card: borne.card,
                        },
                    );
                    let can_give = duel.pieces_of(self.viewer).any(|(_, to)| {
                        self.allows(&Action::Give {
                            piece: piece.square,
                            card: borne.card,
                            to: to.square,
                        })
                    });
                    can_give.then(|| {
                        self.picker_button(
                            ui,
                            Icon::HandHelping,
                            "Give",
                            Pick::Giving(piece.square, borne.card),
                        )
                    });
                });
            }
            ui.separator();
        }
        if !id.is_seat() {
            self.portrait(ui, id, ui.available_width().min(190.0));
            if piece.card != content.box_card() && piece.stats != content[piece.card].stats {
                ui.weak(format!(
                    "Now: {}  {}",
                    preview::ranges(&piece.stats, 0),
                    wording::traits(content, &piece.stats).join(", ")
                ));
            }
        }
        if piece.count != 0 {
            ui.weak(format!("Its count is {}.", piece.count));
        }
    }

    /// Shown only if it is legal.
    fn button(&mut self, ui: &mut Ui, symbol: Icon, text: &str, action: Action) {
        if self.allows(&action) && widgets::button(ui, symbol, text).clicked() {
            self.act(action);
        }
    }

    fn picker_button(&mut self, ui: &mut Ui, symbol: Icon, text: &str, pick: Pick) {
        if widgets::button(ui, symbol, text).clicked() {
            self.screen.pick = Some(pick);
        }
    }

    fn orders(&mut self, ui: &mut Ui, id: PieceId) {
        let piece = self.duel[id].square;
        let place = self
            .duel
            .attacks
            .iter()
            .position(|attack| attack.piece == id)
            .map(|place| place as u32);
        let order =
            |position: Option<u32>| position.map(|position| Action::Order { piece, position });
        let orders = [
            (Icon::Ban, "Hold", Some(Action::Hold(piece))),
            (
                Icon::ChevronUp,
                "Earlier",
                order(place.and_then(|place| place.checked_sub(1))),
            ),
            (
                Icon::ChevronDown,
                "Later",
                order(place.map(|place| place + 1)),
            ),
            (Icon::LogOut, "Dismiss", Some(Action::Dismiss(piece))),
        ];
        if orders
            .iter()
            .any(|(.., action)| action.as_ref().is_some_and(|action| self.allows(action)))
        {
            ui.horizontal_wrapped(|ui| {
                for (symbol, text, action) in orders {
                    if let Some(action) = action {
                        self.button(ui, symbol, text, action);
                    }
                }
            });
        }
    }

    fn trigger(&mut self, ui: &mut Ui, trigger: TriggerOf, wire: &TriggerLink) {
        let duel = self.duel;
        let content = self.content;
        let (watch, watched) = match wire.source {
            Source::Any(watch) => (watch, None),
            Source::Piece(id) => (
                if duel[id].side == duel[wire.holder].side {
                    Watch::Friend
                } else {
                    Watch::Enemy
                },
                Some(log::name(content, duel.seen(content, id))),
            ),
        };
        let does = wire
            .trigger(content)
            .map_or(": open the box.".into(), |row| {
                wording::consequence(content, row)
            });
        let pointed = wire
            .target
            .map(|id| {
                format!(
                    " It is pointed at {}.",
                    log::name(content, duel.seen(content, id))
                )
            })
            .unwrap_or_default();
        ui.label(format!(
            "{}{does:.300}{pointed}",
            wording::occasion(wire.on, watch, watched.as_deref())
        ));
        let aims = duel.wire_aims(content, wire);
        if self.allows(&Action::Connect {
            trigger,
            on: wire.on,
            source: Source::default(),
        }) {
            ui.horizontal(|ui| self.connections(ui, trigger, wire));
            if aims.is_some_and(|aims| !(aims - duel.empty()).is_empty()) {
                self.picker_button(ui, Icon::Crosshair, "Point it", Pick::Pointing(trigger));
            }
        }
        if aims.is_some_and(|aims| aims.is_empty()) {
            ui.weak("It has no target now.");
        }
        let name = if wire.origin.is_none() {
            "Open the box"
        } else {
            "Fire"
        };
        let first = aims.and_then(|aims| aims.iter().next());
        match aims.filter(|aims| {
            aims.iter().nth(1).is_some() && self.allows(&Action::Fire { trigger, at: first })
        }) {
            Some(_) => self.picker_button(ui, Icon::Zap, name, Pick::Firing(trigger)),
            None => self.button(ui, Icon::Zap, name, Action::Fire { trigger, at: first }),
        }
    }

    fn connections(&mut self, ui: &mut Ui, trigger: TriggerOf, wire: &TriggerLink) {
        let width = (ui.available_width() - 62.0) / 2.0;
        let words = |words: &[&str]| {
            words
                .iter()
                .map(|word| Choice::plain(word))
                .collect::<Vec<_>>()
        };
        let (source, whom) = match wire.source {
            Source::Any(watch) => (Source::Any(watch), watch.name().into()),
            Source::Piece(id) => (
                Source::Piece(self.duel[id].square),
                self.duel[id].square.to_string(),
            ),
        };
        ui.weak("On");
        let (_, on) = Picker::new(
            Id::unique(("event", trigger.number)),
            "Event",
            wire.on.name(),
            width,
        )
        .show(ui, || words(TriggerEvent::NAMES));
        ui.weak("of");
        let (_, watch) = Picker::new(Id::unique(("watch", trigger.number)), "Watch", &whom, width)
            .show(ui, || words(&[Watch::NAMES, &[A_PIECE]].concat()));
        match (
            on.as_deref().and_then(TriggerEvent::named),
            watch.as_deref().map(Watch::named),
        ) {
            (Some(on), _) => self.act(Action::Connect {
                trigger,
                on,
                source,
            }),
            (_, Some(Some(watch))) => self.act(Action::Connect {
                trigger,
                on: wire.on,
                source: Source::Any(watch),
            }),
            (_, Some(None)) => self.screen.pick = Some(Pick::Watching(trigger, wire.on)),
            _ => {}
        }
    }
}

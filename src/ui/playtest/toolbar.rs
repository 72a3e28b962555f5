//! The strip over a game: starting again, the bot, and the pace.

use egui::{Align, Frame, Id, Layout, Panel, Ui};

use super::{Playtest, Playtested, Playtester};
use crate::ui::commands::Command;
use crate::ui::context::UiContext;
use crate::view::theme::Palette;
use crate::view::widgets::{self, Choice, Icon, Picker};

/// The seconds between steps.
const PACES: [(&str, f32); 4] = [
    ("slow", 0.9),
    ("normal", 0.45),
    ("fast", 0.15),
    ("instant", 0.0),
];

impl<G: Playtested> Playtester<G> {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, context: &mut UiContext) {
        let Some((single, seed)) = self
            .session
            .as_ref()
            .map(|session| (G::is_one_fight(&session.setup), session.seed()))
        else {
            return;
        };
        let frame = Frame::new()
            .fill(Palette::of(ui).panel)
            .inner_margin(egui::vec2(10.0, 5.0));
        Panel::top("playtest").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                command_button(ui, context, Command::SetUp, Command::SetUp.icon(), "Set up");
                command_button(
                    ui,
                    context,
                    Command::PlayAgain,
                    Command::PlayAgain.icon(),
                    if G::is_two_sided() {
                        "Again"
                    } else if single {
                        "Fight again"
                    } else {
                        "Run again"
                    },
                );
                if widgets::icon_button(
                    ui,
                    Command::PlayAnew.icon(),
                    &Command::PlayAnew.hint(ui.ctx()),
                )
                .clicked()
                {
                    context.run(Command::PlayAnew);
                }
                self.back_to_the_run_button(ui, context);
                let room = ui.available_width();
                let for_seats = if G::is_two_sided() { 150.0 } else { 0.0 };
                let roomy = room > if G::is_two_sided() { 720.0 } else { 560.0 };
                if room > 720.0 + for_seats || !roomy && room > 480.0 {
                    ui.add(
                        egui::Label::new(widgets::caption(format!("Seed {seed}"))).selectable(true),
                    );
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.bot_controls(ui, context, roomy);
                    ui.separator();
                    self.tools(ui, context, roomy);
                    if ui.available_width() > 100.0 {
                        crate::ui::languages::picker(ui, context, "playtest");
                    }
                });
            });
        });
    }

    pub(super) fn back_to_the_run_button(&mut self, ui: &mut Ui, context: &mut UiContext) {
        let help = "Go on with the run that you were playing.";
        if self.keeper.is_waiting()
            && widgets::button(ui, Icon::Undo2, "Back to the run")
                .on_hover_text(help)
                .clicked()
        {
            self.back_to_the_run(context);
        }
    }

    /// Lays out the tools from the right.
    fn tools(&mut self, ui: &mut Ui, context: &mut UiContext, roomy: bool) {
        let commands = [
            Command::SaveReplay,
            Command::KeepScenario,
            Command::KeepLoadout,
            Command::Cheats,
        ];
        for command in commands
            .into_iter()
            .filter(|command| self.can_run(*command))
        {
            if widgets::icon_button(ui, command.icon(), &command.hint(ui.ctx())).clicked() {
                context.run(command);
            }
        }
        let Some(session) = self.session.as_ref().filter(|_| roomy) else {
            return;
        };
        let rows = || {
            let mut seen = rustc_hash::FxHashSet::default();
            session
                .game
                .rows_in_play(&session.state)
                .into_iter()
                .filter(move |row| seen.insert(row.clone()))
                .map(|(table, id)| (format!("{table} › {id}"), (table, id)))
        };
        let picker = Picker {
            blank: "Edit a row…",
            ..Picker::new(Id::unique("edit beside"), "Edit a row", "", 106.0)
        };
        let (response, chosen) = picker.show(ui, || {
            rows().map(|(name, _)| Choice::plain(&name)).collect()
        });
        response.on_hover_text(
            "Change a row and see this game played again on it. A right click on a card, an enemy \
             or a relic does the same.",
        );
        if let Some((_, row)) = chosen.and_then(|chosen| rows().find(|(name, _)| *name == chosen)) {
            super::session::edit_beside(context, row);
        }
    }

    fn speed(ui: &mut Ui, context: &mut UiContext) {
        let pace = &mut context.preferences.pace;
        let current = PACES
            .iter()
            .find(|(_, seconds)| *seconds <= *pace)
            .map_or("", |(name, _)| name);
        let (response, chosen) = Picker::new(Id::unique("pace"), "Speed", current, 84.0)
            .show(ui, || PACES.map(|(name, _)| Choice::plain(name)).to_vec());
        response.on_hover_text("The speed of enemy turns and of the bot");
        *pace = PACES
            .iter()
            .find(|(name, _)| Some(*name) == chosen.as_deref())
            .map_or(*pace, |(_, seconds)| *seconds);
    }

    fn bot_controls(&mut self, ui: &mut Ui, context: &mut UiContext, roomy: bool) {
        if roomy {
            Self::speed(ui, context);
        }
        let (symbol, text) = if self.bot_due.is_some() {
            (Icon::Pause, "Take over")
        } else {
            (Icon::FastForward, "Play on")
        };
        command_button(ui, context, Command::BotPlay, symbol, text);
        command_button(
            ui,
            context,
            Command::BotStep,
            Command::BotStep.icon(),
            "Step",
        );
        if !roomy {
            return;
        }
        if G::is_two_sided() {
            for side in [1, 0] {
                self.seat_picker(ui, context, side, 92.0);
                ui.weak(G::SIDES[side]);
            }
            return;
        }
        let bots = || {
            crate::game::profiles::bots(context.workspace.document())
                .into_iter()
                .map(Choice::plain)
                .collect()
        };
        let (_, chosen) =
            Picker::new(Id::unique("bot"), "Bot", &self.seats[0].bot, 96.0).show(ui, bots);
        if let Some(bot) = chosen {
            self.seats[0].bot = bot;
        }
        ui.label(widgets::icon(Icon::Bot).weak())
            .on_hover_text("The bot");
    }
}

fn command_button(
    ui: &mut Ui,
    context: &mut UiContext,
    command: Command,
    symbol: Icon,
    text: &str,
) {
    if widgets::button(ui, symbol, text)
        .on_hover_text(command.hint(ui.ctx()))
        .clicked()
    {
        context.run(command);
    }
}

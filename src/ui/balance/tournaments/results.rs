//! The standings as a plot, a table and a list of games.

use egui::Ui;
use egui_plot::{Corner, Legend, Line};

use super::ask;
use crate::board::tournament::{Match, PLAYER_ENDING, Standings, Tournament};
use crate::table::words::counted;
use crate::ui::balance::figure::{round_numbers, still_plot};
use crate::ui::balance::grid::{Entry, Grid};
use crate::ui::balance::parts::panel;
use crate::ui::context::UiContext;
use crate::ui::dialogs::Wanted;
use crate::view::theme::Palette;
use crate::view::widgets::{
    Icon, {self},
};

/// A line is drawn through no more points than this.
const POINTS: usize = 300;

/// Returns the game that was clicked.
pub fn show<'a>(
    ui: &mut Ui,
    context: &mut UiContext,
    tournament: &Tournament,
    standings: &'a Standings,
) -> Option<&'a Match> {
    let mut clicked = None;
    if standings.round > 0 {
        panel(ui, |ui| plot(ui, context, standings));
    }
    let over = if tournament.is_over(standings) {
        "; it is over"
    } else {
        ""
    };
    ui.label(widgets::caption(format!(
        "{:.60} after {}, seed {}{over}",
        standings.tournament,
        counted(standings.round as usize, "round"),
        standings.seed
    )));
    if let Some(warning) = tournament.warning(standings) {
        ui.colored_label(Palette::of(ui).warning, warning);
    }
    players(ui, context, standings);
    for games in standings.matches.chunk_by(|a, b| a.round == b.round).rev() {
        ui.add_space(6.0);
        ui.label(widgets::strong(format!("Round {}", games[0].round)));
        ui.horizontal_wrapped(|ui| {
            for game in games {
                let is_of_bots = game
                    .players
                    .iter()
                    .all(|at| standings.players[*at].entrant.bot.is_some());
                let button = egui::Button::new((
                    widgets::icon(Icon::Play).weak(),
                    format!("{:.90}", standings.account(game)),
                ))
                .wrap_mode(egui::TextWrapMode::Extend);
                if ui
                    .add_enabled(is_of_bots, button)
                    .accessible_name(standings.account(game))
                    .on_hover_text("Watch it")
                    .clicked()
                {
                    clicked = Some(game);
                }
            }
        });
    }
    clicked
}

fn plot(ui: &mut Ui, context: &UiContext, standings: &Standings) {
    let palette = Palette::of(ui);
    let title = "Mean wins of each deck's players, by round";
    ui.label(widgets::strong(title));
    let colours = [
        palette.accent,
        palette.gold,
        palette.good,
        palette.error,
        palette.mana,
        palette.block,
        palette.warning,
        palette.muted,
    ];
    let whole = |input| {
        round_numbers(input)
            .into_iter()
            .filter(|mark| mark.value.fract() == 0.0)
            .collect()
    };
    let plot = still_plot(ui, title, 220.0).legend(
        Legend::default()
            .position(Corner::LeftTop)
            .follow_insertion_order(true)
            .background_alpha(1.0),
    );
    let shown = plot
        .include_y(1.0)
        .show_grid([false, true])
        .x_grid_spacer(whole)
        .y_grid_spacer(whole)
        .show(ui, |plot| {
            for ((deck, wins), colour) in standings
                .rise_of_decks()
                .into_iter()
                .zip(colours.into_iter().cycle())
            {
                let points: Vec<_> = (0..wins.len())
                    .rev()
                    .step_by(wins.len().div_ceil(POINTS))
                    .map(|round| [round as f64, wins[round]])
                    .collect();
                let name = context
                    .workspace
                    .document()
                    .named("decks")
                    .find(deck)
                    .map_or(deck, |row| row.record().title());
                plot.line(
                    Line::new(format!("{name:.30}"), points)
                        .color(colour)
                        .width(2.0),
                );
            }
        });
    widgets::named(shown.response, &format!("Plot: {title}"));
}

fn players(ui: &mut Ui, context: &mut UiContext, standings: &Standings) {
    let palette = Palette::of(ui);
    let ranking = standings.ranking();
    let headers = Standings::HEADERS.into_iter().chain(["Deck"]);
    let grid = Grid {
        headers: headers.map(|title| (title.into(), "")).collect(),
        rows: ranking.len(),
        sorted: None,
    };
    let clicked = grid.show(ui, |row, column| {
        let player = &standings.players[ranking[row]];
        match column {
            0 => Entry::plain(&player.entrant.name).coloured(if player.entrant.bot.is_none() {
                palette.gold
            } else {
                palette.text
            }),
            1 => Entry::plain(standings.fate(player)).coloured(palette.muted),
            2 => Entry::plain(player.entrant.level),
            3..=6 => Entry::plain(
                [
                    player.wins,
                    player.losses,
                    player.draws,
                    player.entrant.templates.len() as u32,
                ][column - 3]
                    .to_string(),
            ),
            _ => Entry::linked(
                "Save…",
                "Save it with its deck and templates, for another tournament",
            )
            .coloured(palette.accent),
        }
    });
    if let Some((row, _)) = clicked {
        let entrant = standings.players[ranking[row]].entrant.clone();
        ask(
            context,
            "Save the player",
            Wanted::NewFile("Players", PLAYER_ENDING),
            move |_, context, file| {
                entrant.write(file)?;
                context.tell(format!("Saved {}", file.display()));
                Ok(())
            },
        );
    }
}

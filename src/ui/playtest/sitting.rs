//! One game at the table: its actions so far, and the events that have yet to play out.

use std::collections::VecDeque;

use egui::{Frame, Panel, Ui};

use super::adviser::Adviser;
use super::banner::{Banner, Facts};
use super::log::Log;
use super::seats::{Control, Seat};
use super::timeline::Timeline;
use super::{Move, RowName, Stage, View};
use crate::game::replay::{Playback, Replay};
use crate::game::{Bot, Refusal, Seed, Setup, SetupError, Side, Silent};
use crate::table::{Document, Place, Problem, Severity, diff};
use crate::ui::desk::{Desk, Request};
use crate::ui::theme::Palette;
use crate::ui::workspace::Workspace;

/// An action with more events than this is shown at once.
const MOST_EVENTS_PLAYED_OUT: usize = 150;

pub struct Sitting<G: View> {
    /// It depends on no loadout and no bot, so that playing again gives the same start.
    pub setup: Setup,
    seed: Seed,
    pub game: G,
    pub state: G::State,
    pub timeline: Timeline,
    /// What `game` was compiled from, and the last revision that was looked at.
    document: Document,
    revision: u64,
    /// How things stood before the edits that the banner tells of.
    baseline: Option<(Document, Facts)>,
    banner: Option<Banner>,
    seats: [Seat; 2],
    advisers: [Option<Adviser<G>>; 2],
    /// The turn that the bot last acted in, and when it first did.
    turn: (u32, f64),
    screen: G::Screen,
    log: Log,
    waiting: VecDeque<G::Event>,
    /// When the next event is shown, if they are playing out one by one.
    next_beat: Option<f64>,
}

fn prepare<G: View>(workspace: &Workspace, setup: &Setup) -> Result<G, SetupError> {
    G::prepare(workspace.document(), workspace.report(), &setup.allowing_cheats())
}

impl<G: View> Sitting<G> {
    pub fn start(workspace: &Workspace, asked: Setup, seed: Seed) -> Result<Self, SetupError> {
        let game: G = prepare(workspace, &asked)?;
        let setup = game.spelt_out(&asked, seed);
        let game = if setup == asked { game } else { prepare(workspace, &setup)? };
        let mut sitting = Self {
            state: game.start(seed, &mut Silent),
            setup,
            seed,
            game,
            timeline: Timeline::default(),
            document: workspace.document().clone(),
            revision: workspace.history().revision(),
            baseline: None,
            banner: None,
            seats: Default::default(),
            advisers: [None, None],
            turn: (0, 0.0),
            screen: G::Screen::default(),
            log: Log::default(),
            waiting: VecDeque::new(),
            next_beat: None,
        };
        sitting.play_again();
        Ok(sitting)
    }

    pub fn of_replay(workspace: &Workspace, replay: Replay, actions: usize) -> Result<Self, SetupError> {
        let mut sitting = Self::start(workspace, replay.setup.clone(), replay.seed)?;
        let same_content = replay.was_played_on(workspace.document());
        sitting.timeline = Timeline {
            wanted: replay.actions.len().min(actions),
            commands: replay.actions,
            ..Timeline::default()
        };
        sitting.play_again();
        sitting.banner =
            (!same_content || sitting.timeline.refusal.is_some()).then_some(Banner::OtherContent);
        Ok(sitting)
    }

    pub fn replay(&self) -> Replay {
        let mut replay = Replay::begin(&self.document, self.setup.clone(), self.seed);
        replay.actions = self.timeline.commands[..self.taken()].to_vec();
        replay.outcome = G::result(&self.state).map(|result| result.outcome);
        replay
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn taken(&self) -> usize {
        self.timeline.taken()
    }

    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn is_over(&self) -> bool {
        G::result(&self.state).is_some()
    }

    /// From the start, to the place that the timeline wants.
    fn play_again(&mut self) {
        let Timeline { commands, wanted, .. } = &self.timeline;
        let mut playback = Playback::of(&self.game, self.seed, commands);
        let (captions, refusal) = (std::mem::take(&mut playback.captions), playback.refusal.take());
        if *wanted < captions.len() {
            playback = Playback::of(&self.game, self.seed, &commands[..*wanted]);
        }
        (self.timeline.captions, self.timeline.refusal, self.state) = (captions, refusal, playback.state);
        (self.screen, self.log, self.waiting) = Default::default();
        let taken = &self.timeline.commands[..self.timeline.taken()];
        self.advisers = Side::BOTH.map(|side| {
            let (adviser, reasons) =
                Adviser::after(&self.game, &self.seats[side].bot, side, self.seed, taken)?;
            playback.log.extend(reasons.into_iter().filter(|_| self.may_explain(side)));
            Some(adviser)
        });
        // A reason comes after all that the action before its own brought about.
        playback.log.sort_by_key(|(action, _)| *action);
        playback.log.into_iter().for_each(|(action, line)| self.log.push(action, line));
    }

    pub fn seat(&mut self, seats: &[Seat; 2]) {
        if self.seats != *seats {
            self.seats = seats.clone();
            self.play_again();
        }
    }

    fn person(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| !self.seats[*side].is_bot && self.seats[side.other()].is_bot)
    }

    /// A bot's reasons would tell its opponent what it holds.
    fn may_explain(&self, side: Side) -> bool {
        !G::HAS_SECRETS || self.person() != Some(side.other())
    }

    pub fn control(&self) -> Control {
        match self.seats[G::side_to_act(&self.state)].is_bot {
            false => Control::Person,
            true if self.taken() < self.timeline.commands.len() => Control::PausedBot,
            true => Control::Bot,
        }
    }

    /// To where `actions` had been taken.
    pub fn go_to(&mut self, actions: usize) {
        (self.timeline.wanted, self.baseline) = (actions.min(self.timeline.captions.len()), None);
        self.banner.take_if(|banner| matches!(banner, Banner::Replayed { .. }));
        self.play_again();
    }

    /// If the tables have changed, plays the same seed and actions on them.
    pub fn follow_edits(&mut self, workspace: &Workspace) {
        if std::mem::replace(&mut self.revision, workspace.history().revision())
            == workspace.history().revision()
        {
            return;
        }
        let (then, before) = self
            .baseline
            .get_or_insert_with(|| (self.document.clone(), self.game.facts(&self.state)))
            .clone();
        if let Err(error) = self.recompile(workspace) {
            return self.banner = Some(Banner::Unplayable(error));
        }
        self.play_again();
        let mut edits = diff::between(&then, &self.document);
        edits.retain(|edit| !self.document.named(edit.table).schema.for_testing);
        let after = self.game.facts(&self.state);
        self.banner =
            (!edits.is_empty() || before != after).then_some(Banner::Replayed { edits, before, after });
    }

    /// Changes nothing if the rows that this game has used cannot be played now.
    fn recompile(&mut self, workspace: &Workspace) -> Result<(), SetupError> {
        let (document, mut setup, mut commands) =
            (workspace.document(), self.setup.clone(), self.timeline.commands.clone());
        for renaming in diff::renamings(&self.document, document) {
            setup.follow(&renaming);
            commands.iter_mut().for_each(|command| command.follow(&renaming));
        }
        let game = prepare(workspace, &setup)?;
        let in_use = |problem: &&Problem| match (&problem.place, document.schema.id_of(problem.table)) {
            (Place::Row { id, .. }, Some(table)) if problem.finding.code.severity == Severity::Error => {
                !id.is_empty()
                    && commands.iter().any(|command| command.names(document[table].schema.shape.noun, id))
            }
            _ => false,
        };
        let errors: Vec<_> = workspace.report().problems().iter().filter(in_use).cloned().collect();
        if !errors.is_empty() {
            return Err(SetupError::Content(errors));
        }
        (self.game, self.document, self.setup, self.timeline.commands) =
            (game, document.clone(), setup, commands);
        Ok(())
    }

    /// With `now`, it keeps to a profile's delay, and returns the seconds that are still to be waited.
    pub fn bot_step(&mut self, now: Option<f64>) -> Result<Option<f64>, SetupError> {
        let side = G::side_to_act(&self.state);
        let fresh = || {
            self.game.bot(&self.seats[side].bot).map(|mut bot| {
                bot.begin(self.seed.of_game(self.taken() as u64));
                bot
            })
        };
        let mut bot = self.advisers[side].as_ref().map_or_else(fresh, |adviser| Ok(adviser.bot()))?;
        let Some(action) = bot.decide(&self.game, &self.state) else { return Ok(None) };
        match now.zip(bot.reasons(&self.game, &self.state)) {
            Some((now, reasons)) => {
                if self.turn.0 != reasons.turn {
                    self.turn = (reasons.turn, now);
                }
                let left = self.turn.1 + f64::from(reasons.delay) - now;
                if left > 0.0 {
                    return Ok(Some(left));
                }
            }
            None => self.turn.0 = 0,
        }
        self.act(&action).expect("a bot's actions are legal");
        Ok(None)
    }

    fn act(&mut self, action: &G::Action) -> Result<(), Refusal> {
        self.play_out(f64::MIN, 0.0);
        let (command, caption) =
            (self.game.write_action(&self.state, action), self.game.caption(&self.state, action));
        let (in_steps, mut events) =
            (self.game.anticipate(&mut self.screen, &self.state, action), Vec::new());
        let side = G::side_to_act(&self.state);
        let before = self.advisers[side].is_some().then(|| self.state.clone());
        self.game.act(&mut self.state, action, &mut events)?;
        if let Some((adviser, before)) = self.advisers[side].as_mut().zip(before) {
            let lines = adviser.witness(&self.game, &before, action);
            if self.may_explain(side) {
                lines.into_iter().for_each(|line| self.log.push(self.timeline.taken(), line));
            }
        }
        self.timeline.record(command, caption);
        self.baseline = None;
        self.banner.take_if(|banner| !matches!(banner, Banner::Unplayable(_)));
        self.next_beat = (in_steps && events.len() <= MOST_EVENTS_PLAYED_OUT).then_some(f64::MIN);
        self.waiting = events.into();
        Ok(())
    }

    /// Shows the events that are due, leaving `pause` seconds after each that the view dwells on.
    fn play_out(&mut self, now: f64, pause: f64) {
        while (pause == 0.0 || self.next_beat.is_none_or(|due| now >= due))
            && let Some(event) = self.waiting.pop_front()
        {
            self.game
                .describe(&self.state, &event)
                .into_iter()
                .for_each(|line| self.log.push(self.timeline.taken(), line));
            if self.game.witness(&mut self.screen, &event, now) {
                self.next_beat = self.next_beat.map(|_| now + pause);
            }
        }
    }

    /// Returns whether the user has taken over.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, keyboard: bool, cheating: bool) -> bool {
        let now = ui.input(|input| input.time);
        let skips = ui.input(|input| keyboard && input.key_pressed(egui::Key::Space));
        self.play_out(now, if skips { 0.0 } else { desk.preferences.pace.into() });
        if let Some(due) = self.next_beat.filter(|_| self.is_busy()) {
            ui.ctx().request_repaint_after_secs((due - now) as f32);
        }
        // Before the cheats, whose fields let go of the keyboard on the key that ends them.
        let keyboard = keyboard && !ui.ctx().text_edit_focused() && !egui::Popup::is_any_open(ui.ctx());
        let frame = Frame::new().fill(Palette::of(ui).panel).inner_margin(egui::vec2(10.0, 4.0));
        let cheat = cheating.then(|| {
            Panel::top("cheats")
                .frame(frame)
                .show(ui, |ui| {
                    // They show what the side that is to act has.
                    if !self.may_explain(G::side_to_act(&self.state)) {
                        ui.set_invisible();
                    }
                    self.game.cheats(ui, &mut self.screen, &self.state)
                })
                .inner
        });
        self.banner.take_if(|banner| !banner.show(ui, &self.timeline));

        let mut rewind = None;
        let mut stage = Stage {
            busy: self.is_busy(),
            control: self.control(),
            person: self.person(),
            gallery: &mut desk.gallery,
            log: &mut |ui| rewind = self.timeline.show(ui).or(self.log.show(ui)),
            keyboard,
        };
        let asked = self.game.show(ui, &mut self.screen, &self.state, &mut stage);
        match (cheat.flatten().map(Move::Act).or(asked), rewind) {
            (Some(Move::Act(action)), _) => self.act(&action).unwrap_or_else(|refusal| desk.refuse(refusal)),
            (Some(Move::Run(command)), _) => desk.run(command),
            (Some(Move::Edit(row)), _) => edit_beside(desk, row),
            (None, Some(actions)) => self.go_to(actions),
            (None, None) => return false,
        }
        ui.ctx().request_repaint();
        true
    }
}

pub fn edit_beside(desk: &mut Desk, (table, id): RowName) {
    let document = desk.workspace.document();
    let request =
        document.named(table).find(&id).map(|row| Request::EditBeside(document.id_of(table), row.key()));
    desk.requests.extend(request);
}

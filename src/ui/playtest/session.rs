//! One game at the table: its actions so far, and the events that have yet to play out.

use egui::{Frame, Panel, Ui};

use super::adviser::Adviser;
use super::banner::{Banner, Facts, Reaction};
use super::seats::Seat;
use super::{Playtested, timeline};
use crate::engine::{Refusal, Seed};
use crate::game::replay::{Playback, Replay};
use crate::game::timeline::Timeline;
use crate::game::{Bot, Setup, SetupError, Side};
use crate::table::{Document, Place, Problem, Severity, diff};
use crate::ui::commands::Command;
use crate::ui::context::{Request, UiContext};
use crate::ui::workspace::Workspace;
use crate::view::Control;
use crate::view::theme::Palette;
use crate::view::{Move, Playout, RowName, Stage};

pub struct PlaytestSession<G: Playtested> {
    /// It depends on no loadout and no bot, so that playing again gives the same start.
    pub setup: Setup,
    pub game: G,
    pub state: G::State,
    pub timeline: Timeline,
    /// Whether a person has acted in it.
    pub is_played_by_hand: bool,
    /// What `game` was compiled from, and the last revision that was looked at.
    document: Document,
    revision: u64,
    language: Option<String>,
    /// How things stood before the edits that the banner tells of.
    baseline: Option<(Document, Facts)>,
    banner: Option<Banner>,
    seats: [Seat; 2],
    advisers: [Option<Adviser<G>>; 2],
    /// Each side's bot, once it has been asked for. It keeps what it has learnt of the content.
    bots: [Option<G::Bot>; 2],
    /// The turn that the bot last acted in, and when it first did.
    turn: (u32, f64),
    playout: Playout<G>,
}

fn prepare<G: Playtested>(workspace: &Workspace, setup: &Setup) -> Result<G, SetupError> {
    G::prepare_to_show(
        workspace.document(),
        workspace.report(),
        setup,
        workspace.language(),
    )
}

impl<G: Playtested> PlaytestSession<G> {
    pub fn start(workspace: &Workspace, asked: Setup, seed: Seed) -> Result<Self, SetupError> {
        Self::open(workspace, asked, Timeline::new(seed, None, Vec::new(), 0))
    }

    pub fn open(
        workspace: &Workspace,
        asked: Setup,
        mut timeline: Timeline,
    ) -> Result<Self, SetupError> {
        let game: G = prepare(workspace, &asked)?;
        let setup = game.spelt_out(&asked, timeline.seed());
        let game = if setup == asked {
            game
        } else {
            prepare(workspace, &setup)?
        };
        let mut session = Self {
            state: timeline.play_all(&game)?,
            setup,
            game,
            timeline,
            is_played_by_hand: false,
            document: workspace.document().clone(),
            revision: workspace.history().revision(),
            language: workspace.language().map(String::from),
            baseline: None,
            banner: None,
            seats: Default::default(),
            advisers: [None, None],
            bots: [None, None],
            turn: (0, 0.0),
            playout: Playout::default(),
        };
        session.redraw();
        Ok(session)
    }

    pub fn of_replay(
        workspace: &Workspace,
        replay: Replay,
        actions: usize,
    ) -> Result<Self, SetupError> {
        let Replay {
            seed,
            start,
            outcome: recorded,
            ..
        } = &replay;
        let timeline = Timeline::new(*seed, start.clone(), replay.actions.clone(), actions);
        let mut session = Self::open(workspace, replay.setup.clone(), timeline)?;
        let whole = Playback::from(&session.game, *seed, start.as_ref(), &replay.actions)?;
        let outcome = G::result(&whole.state).map(|result| result.outcome);
        // A scenario records no outcome.
        let outcomes = (recorded.is_some() && outcome != *recorded).then_some([*recorded, outcome]);
        let differs = whole.refusal.is_some() || outcomes.is_some();
        let same_content = replay.was_played_on(workspace.document());
        let same_rules = replay.was_played_by_the_rules_of::<G>() || !differs;
        session.banner = (!same_content || differs).then_some(Banner::OtherReplay {
            same_content,
            same_rules,
            outcomes,
        });
        Ok(session)
    }

    /// The game up to where it stands.
    pub fn replay(&self) -> Replay {
        let mut replay = Replay::begin::<G>(&self.document, self.setup.clone(), self.seed());
        let (start, actions) = self.timeline.longest_replay(&self.game, &self.state);
        replay.start = start;
        replay.actions = actions;
        replay.outcome = G::result(&self.state).map(|result| result.outcome);
        replay
    }

    pub fn seed(&self) -> Seed {
        self.timeline.seed()
    }

    pub fn taken(&self) -> usize {
        self.timeline.taken()
    }

    pub fn is_busy(&self) -> bool {
        self.playout.is_busy()
    }

    pub fn is_over(&self) -> bool {
        G::result(&self.state).is_some()
    }

    /// Shows the game afresh, after it has been played again.
    pub fn redraw(&mut self) {
        self.playout = Playout::default();
        let mut lines: Vec<_> = self
            .timeline
            .log()
            .map(|(action, line)| (action, line.clone()))
            .collect();
        self.advisers = Side::BOTH.map(|side| {
            let (adviser, reasons) =
                Adviser::after(&self.game, &self.seats[side].bot, side, &self.timeline)?;
            lines.extend(reasons.into_iter().filter(|_| self.may_explain(side)));
            Some(adviser)
        });
        // A reason comes after all that the action before its own brought about.
        lines.sort_by_key(|(action, _)| *action);
        for (action, line) in lines {
            self.playout.log.push(action, line);
        }
    }

    pub fn seat(&mut self, seats: &[Seat; 2]) {
        if self.seats != *seats {
            self.seats = seats.clone();
            self.bots = [None, None];
            self.redraw();
        }
    }

    fn person(&self) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|side| !self.seats[*side].is_bot && self.seats[side.other()].is_bot)
    }

    /// A bot's reasons would tell its opponent what it holds.
    fn may_explain(&self, side: Side) -> bool {
        !G::HAS_SECRETS || self.person() != Some(side.other())
    }

    pub fn control(&self) -> Control {
        match self.seats[G::side_to_act(&self.state)].is_bot {
            false => Control::Person,
            true if self.taken() < self.timeline.recorded() => Control::PausedBot,
            true => Control::Bot,
        }
    }

    /// Goes to where `actions` had been taken.
    pub fn go_to(&mut self, actions: usize) -> Result<(), Refusal> {
        self.change_timeline(|timeline| timeline.go_to(actions))?;
        self.baseline = None;
        self.banner
            .take_if(|banner| matches!(banner, Banner::Replayed { .. }));
        Ok(())
    }

    /// Changes nothing if the room that the timeline then stands in cannot be played.
    fn change_timeline(&mut self, change: impl FnOnce(&mut Timeline)) -> Result<(), Refusal> {
        let mut timeline = self.timeline.clone();
        change(&mut timeline);
        self.state = timeline.play_again(&self.game)?;
        self.timeline = timeline;
        self.redraw();
        Ok(())
    }

    /// If the tables have changed, plays this room again on them.
    pub fn follow_edits(&mut self, workspace: &Workspace) {
        if self.revision == workspace.history().revision() {
            if self.language.as_deref() != workspace.language() {
                self.baseline = None;
                self.banner = self.recompile(workspace).err().map(Banner::Unplayable);
            }
            return;
        }
        self.revision = workspace.history().revision();
        self.baseline
            .get_or_insert_with(|| (self.document.clone(), self.game.facts(&self.state)));
        self.banner = match self.recompile(workspace) {
            Ok(()) => self.what_has_changed(),
            Err(error) => Some(Banner::Unplayable(error)),
        };
    }

    fn what_has_changed(&self) -> Option<Banner> {
        let (then, before) = self.baseline.clone()?;
        let mut edits = diff::between(&then, &self.document);
        edits.retain(|edit| !self.document.named(edit.table).schema.for_testing);
        let after = self.game.facts(&self.state);
        (!edits.is_empty() || before != after).then_some(Banner::Replayed {
            edits,
            before,
            after,
        })
    }

    /// Changes nothing if the rows that this room has used cannot be played now.
    fn recompile(&mut self, workspace: &Workspace) -> Result<(), SetupError> {
        self.language = workspace.language().map(String::from);
        let document = workspace.document();
        let mut setup = self.setup.clone();
        let mut timeline = self.timeline.clone();
        for renaming in diff::renamings(&self.document, document) {
            G::follow(&mut setup, &renaming);
            timeline.follow::<G>(&renaming);
        }
        let game = prepare(workspace, &setup)?;
        let in_use =
            |problem: &&Problem| match (&problem.place, document.schema.id_of(problem.table)) {
                (Place::Row { id, .. }, Some(table))
                    if problem.finding.code.severity == Severity::Error =>
                {
                    let noun = document[table].schema.shape.noun;
                    !id.is_empty()
                        && timeline
                            .commands_of_the_room()
                            .iter()
                            .any(|command| command.names(noun, id))
                }
                _ => false,
            };
        let errors: Vec<_> = workspace
            .report()
            .problems()
            .iter()
            .filter(in_use)
            .cloned()
            .collect();
        if !errors.is_empty() {
            return Err(SetupError::Content(errors));
        }
        self.state = timeline.play_again(&game)?;
        self.game = game;
        self.document = document.clone();
        self.setup = setup;
        self.timeline = timeline;
        self.bots = [None, None];
        self.redraw();
        Ok(())
    }

    /// The bot of `side`, ready to decide.
    fn bot(&mut self, side: Side) -> Result<G::Bot, SetupError> {
        if let Some(adviser) = &self.advisers[side] {
            return Ok(adviser.bot());
        }
        let mut bot = self.bots[side]
            .clone()
            .map_or_else(|| self.game.bot(&self.seats[side].bot), Ok)?;
        self.bots[side] = Some(bot.clone());
        // One learner plays it all, so that only one has to learn.
        bot.begin(self.seed().of_learner(0, self.taken() as u64));
        Ok(bot)
    }

    /// The bot that is to act, if it has yet to learn these tables.
    pub fn untaught_bot(&mut self) -> Option<G::Bot> {
        // A bot that cannot be had says why when it is asked to play.
        self.bot(G::side_to_act(&self.state))
            .ok()
            .filter(|bot| !bot.has_learnt(0))
    }

    /// With `now`, it keeps to a profile's delay, and returns the seconds that are still to be
    /// waited.
    pub fn bot_step(&mut self, now: Option<f64>) -> Result<Option<f64>, SetupError> {
        let mut bot = self.bot(G::side_to_act(&self.state))?;
        let Some(action) = bot.decide(&self.game, &self.state) else {
            return Ok(None);
        };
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
        let command = self.game.write_action(&self.state, action);
        let caption = self.game.caption(&self.state, action);
        let side = G::side_to_act(&self.state);
        let before = self.advisers[side].is_some().then(|| self.state.clone());
        let number = self.timeline.taken() + 1;
        let lines = self
            .playout
            .act(&self.game, &mut self.state, action, number)?;
        if let Some((adviser, before)) = self.advisers[side].as_mut().zip(before) {
            let lines = adviser.witness(&self.game, &before, action);
            if self.may_explain(side) {
                for line in lines {
                    self.playout.log.push(self.timeline.taken(), line);
                }
            }
        }
        self.timeline
            .record(&self.game, &self.state, command, caption, lines);
        self.baseline = None;
        self.banner
            .take_if(|banner| !matches!(banner, Banner::Unplayable(_)));
        Ok(())
    }

    /// Returns whether the user has taken over.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut UiContext,
        keyboard: bool,
        cheating: bool,
    ) -> bool {
        self.playout
            .keep_pace(ui, &self.game, context.preferences.pace, keyboard);
        // Before the cheats, whose fields let go of the keyboard on the key that ends them.
        let keyboard =
            keyboard && !ui.ctx().text_edit_focused() && !egui::Popup::is_any_open(ui.ctx());
        let frame = Frame::new()
            .fill(Palette::of(ui).panel)
            .inner_margin(egui::vec2(10.0, 4.0));
        let cheat = cheating.then(|| {
            Panel::top("cheats")
                .frame(frame)
                .show(ui, |ui| {
                    // They show what the side that is to act has.
                    if !self.may_explain(G::side_to_act(&self.state)) {
                        ui.set_invisible();
                    }
                    self.game.cheats(ui, &mut self.playout.screen, &self.state)
                })
                .inner
        });
        match self
            .banner
            .as_ref()
            .and_then(|banner| banner.show(ui, &self.timeline))
        {
            Some(Reaction::Dismissed) => self.banner = None,
            Some(Reaction::WholeRun) => match self.change_timeline(Timeline::join_rooms) {
                Ok(()) => self.banner = self.what_has_changed(),
                Err(refusal) => context.refuse(refusal),
            },
            None => {}
        }

        let mut rewind = None;
        let mut stage = Stage {
            busy: self.is_busy(),
            control: self.control(),
            person: self.person(),
            anew: if G::is_two_sided() || G::is_one_fight(&self.setup) {
                "Again with a new seed"
            } else {
                "Start another run"
            }
            .into(),
            gallery: &mut context.gallery,
            log: Some(&mut |ui| {
                rewind = timeline::show(ui, &self.timeline).or(self.playout.log.show(ui))
            }),
            keyboard,
        };
        let asked = self
            .game
            .show(ui, &mut self.playout.screen, &self.state, &mut stage);
        match (cheat.flatten().map(Move::Act).or(asked), rewind) {
            (Some(Move::Act(action)), _) => match self.act(&action) {
                Ok(()) => self.is_played_by_hand = true,
                Err(refusal) => context.refuse(refusal),
            },
            (Some(Move::BotStep), _) => context.run(Command::BotStep),
            (Some(Move::PlayAnew), _) => context.run(Command::PlayAnew),
            (Some(Move::Edit(row)), _) => edit_beside(context, row),
            (None, Some(actions)) => self
                .go_to(actions)
                .unwrap_or_else(|refusal| context.refuse(refusal)),
            (None, None) => return false,
        }
        ui.ctx().request_repaint();
        true
    }
}

pub fn edit_beside(context: &mut UiContext, (table, id): RowName) {
    let document = context.workspace.document();
    let request = document
        .named(table)
        .find(&id)
        .map(|row| Request::EditBeside(document.id_of(table), row.key()));
    context.requests.extend(request);
}

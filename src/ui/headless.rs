//! The window without a screen, for the benchmarks.

use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Context, Event, RawInput, Rect, pos2, vec2};

use super::app::App;
use super::balance::LiveEstimate;
use super::dialogs::FileDialogs;
use crate::rule_sets::RuleSet;
use crate::table::store::{Home, Store};
use crate::table::{Column, TableId};

/// A project open in a window of 1400 × 880 that is never painted.
pub struct Headless {
    app: App,
    ctx: Context,
    opened: Instant,
}

impl Headless {
    /// Reads and checks the project, up to its first frame. `home` stands in for Deckbench's own
    /// folder.
    pub fn open(project: &Path, home: &Path) -> anyhow::Result<Self> {
        let store = Store::open(project, &RuleSet::schemas())?;
        let mut window = Self {
            app: App::new(Home::at(home), Some(store), FileDialogs::InWindow),
            ctx: Context::default(),
            opened: Instant::now(),
        };
        window.app.configure_context(&window.ctx);
        window.frame(Vec::new());
        Ok(window)
    }

    /// Types into a cell of the first table, and draws the frame that shows it. Returns the number
    /// of problems.
    pub fn edit(&mut self, row: usize, column: &str, text: &str) -> usize {
        let workspace = &mut self.app.context.workspace;
        let table = TableId(0);
        let schema = workspace.document()[table].schema;
        let row = workspace.document()[table].rows()[row].clone();
        workspace.update(table, &row, "Edit", None, |value| {
            Column::named(column).write(schema, value, text)
        });
        self.frame(Vec::new());
        self.app.context.workspace.report().problems().len()
    }

    /// One frame in which the grid scrolls down by `points`. Returns the number of meshes to paint.
    pub fn scroll(&mut self, points: f32) -> usize {
        let wheel = Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: vec2(0.0, -points),
            phase: egui::TouchPhase::Move,
            modifiers: egui::Modifiers::NONE,
            source: egui::MouseWheelSource::Wheel,
        };
        self.frame(vec![Event::PointerMoved(pos2(400.0, 400.0)), wheel])
    }

    /// Draws sixty frames a second until the live estimate has all its games.
    pub fn await_estimate(&mut self) {
        self.draw_until(LiveEstimate::is_settled);
    }

    /// Draws sixty frames a second until the live estimate has a figure for the last edit.
    pub fn await_first_figure(&mut self) {
        self.draw_until(|estimate| estimate.is_current() || estimate.is_settled());
    }

    fn draw_until(&mut self, is_done: impl Fn(&LiveEstimate) -> bool) {
        self.frame(Vec::new());
        while !is_done(&self.app.balance.estimate) {
            std::thread::sleep(Duration::from_millis(16));
            self.frame(Vec::new());
        }
    }

    fn frame(&mut self, events: Vec<Event>) -> usize {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1400.0, 880.0))),
            events,
            time: Some(self.opened.elapsed().as_secs_f64()),
            ..RawInput::default()
        };
        let mut output = self.ctx.run_ui(input, |ui| self.app.show(ui));
        output.textures_delta.clear();
        self.ctx
            .tessellate(output.shapes, output.pixels_per_point)
            .len()
    }
}

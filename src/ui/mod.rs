//! The window. `editor` is driven by schemas alone, and `playtest` has a view for each game.

mod app;
mod art;
mod balance;
mod bars;
mod commands;
mod context;
mod dialogs;
mod dispatch;
mod dropped;
mod editor;
mod exporting;
mod failure;
mod files;
pub mod headless;
mod job;
mod keyboard;
mod languages;
mod pacing;
mod playtest;
mod preferences;
mod renames;
mod safety;
mod table;
mod tabs;
mod watch;
mod workspace;

#[cfg(test)]
mod tests;

use app::App;
use pacing::Pacing;

use crate::table::store::{Home, Store};

const NO_WINDOW: &str = "Deckbench needs a desktop with OpenGL 2. On Linux that means an X11 or Wayland \
                         session, and for X11 the packages libxkbcommon-x11-0, libxcursor1, libxi6 and \
                         libgl1 (as Debian names them).\nThe subcommands need none of this: see `deckbench \
                         --help`.";

struct Window {
    app: App,
    pacing: Pacing,
    watcher: watch::Watcher,
}

impl eframe::App for Window {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.app.hear_while_hidden(ctx);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.app.safety.disk_may_have_changed |= self.watcher.take_change(ui.ctx());
        self.app.show(ui);
        self.watcher.watch(self.app.folders_in_use());
    }

    fn raw_input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        if self.pacing.admit(&mut input.events) {
            ctx.request_repaint();
        }
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.app.leave();
    }
}

/// Opens the window on `project`, or else on the last one, or else on the sample.
pub fn run(project: Option<Store>) -> anyhow::Result<()> {
    let app = App::new(Home::of_user(), project, dialogs::FileDialogs::Native);
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("deckbench")
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!(
            "../../assets/icon.png"
        ))?)
        .with_inner_size(app.context.preferences.window_size)
        .with_min_inner_size([900.0, 560.0]);
    let options = eframe::NativeOptions {
        viewport,
        // The system's own menu would take Cmd+Q, and quit without asking about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let create = |context: &eframe::CreationContext| {
        app.configure_context(&context.egui_ctx);
        Ok(Box::new(Window {
            app,
            pacing: Pacing::default(),
            watcher: watch::Watcher::new(&context.egui_ctx),
        }) as Box<dyn eframe::App>)
    };
    eframe::run_native("Deckbench", options, Box::new(create))
        .map_err(|error| anyhow::anyhow!("cannot open a window.\n{NO_WINDOW}\nThe cause: {error}"))
}

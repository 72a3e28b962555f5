//! The player in a browser.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context as _;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys;

use super::{Host, Screen, Window, open, read_build};
use crate::engine::Seed;
use crate::game::playable::{BUILD_FILE, GAME_FOLDER};
use crate::view::fetch::{self, browser_error, window};

struct Browser;

fn page() -> anyhow::Result<web_sys::Document> {
    window()?.document().context("there is no page")
}

fn storage() -> anyhow::Result<web_sys::Storage> {
    window()?
        .local_storage()
        .map_err(browser_error)?
        .context("the browser has no storage")
}

impl Host for Browser {
    fn load(&self, name: &str) -> anyhow::Result<Option<String>> {
        storage()?.get_item(name).map_err(browser_error)
    }

    fn store(&self, name: &str, text: &str) -> anyhow::Result<()> {
        storage()?.set_item(name, text).map_err(browser_error)
    }

    fn save_file(&self, name: &str, text: &str) -> anyhow::Result<String> {
        // With any other type, some browsers add an ending of their own to the name.
        let options = web_sys::BlobPropertyBag::new();
        options.set_type("application/octet-stream");
        let parts = js_sys::Array::of1(&JsValue::from_str(text));
        let blob = web_sys::Blob::new_with_str_sequence_and_options(&parts, &options)
            .map_err(browser_error)?;
        let link: web_sys::HtmlAnchorElement = page()?
            .create_element("a")
            .map_err(browser_error)?
            .unchecked_into();
        link.set_href(&web_sys::Url::create_object_url_with_blob(&blob).map_err(browser_error)?);
        link.set_download(name);
        link.click();
        Ok(name.into())
    }

    fn fresh_seed(&self) -> Seed {
        // WebAssembly has no source of chance, so the browser's is used.
        let drawn = js_sys::Math::random() * Seed::LARGEST_FRESH as f64;
        Seed::given_or_fresh(1 + drawn as u64)
    }

    fn art_root(&self) -> PathBuf {
        GAME_FOLDER.into()
    }

    fn language(&self) -> Option<String> {
        window().ok()?.navigator().language()
    }
}

/// A desktop browser that poses as a phone gives the canvas too few pixels, and every tap then
/// lands beside its mark. Designers try their builds that way.
fn keep_sharp(canvas: &web_sys::HtmlCanvasElement, ctx: &egui::Context) {
    let ratio = window().map_or(1.0, |window| window.device_pixel_ratio());
    let [width, height] = [canvas.client_width(), canvas.client_height()]
        .map(|side| (f64::from(side) * ratio).round() as u32);
    if canvas.width().abs_diff(width) > 4 {
        canvas.set_width(width);
        canvas.set_height(height);
        ctx.request_repaint();
    }
}

async fn start() -> anyhow::Result<()> {
    let build = fetch::bytes(&format!("{GAME_FOLDER}/{BUILD_FILE}")).await;
    let screen = build.and_then(|bytes| open(read_build(&bytes)?, Browser));
    let canvas: web_sys::HtmlCanvasElement = page()?
        .get_element_by_id("game")
        .context("the page has no canvas")?
        .unchecked_into();
    let screen = screen.map(|mut show| {
        let canvas = canvas.clone();
        Box::new(move |ui: &mut egui::Ui| {
            keep_sharp(&canvas, ui.ctx());
            show(ui);
        }) as Screen
    });
    let create = |context: &eframe::CreationContext| {
        Ok(Box::new(Window::of(&context.egui_ctx, screen)) as Box<dyn eframe::App>)
    };
    let runner = eframe::WebRunner::new();
    let started = runner
        .start(
            canvas.clone(),
            eframe::WebOptions::default(),
            Box::new(create),
        )
        .await;
    started
        .map_err(browser_error)
        .context("the game needs a browser with WebGL")?;
    if let Some(loading) = page()?.get_element_by_id("loading") {
        loading.remove();
    }
    canvas.focus().map_err(browser_error)
}

/// Plays the game that lies beside the page.
pub fn run_player() -> ExitCode {
    wasm_bindgen_futures::spawn_local(async {
        if let Err(error) = start().await
            && let Some(status) = page()
                .ok()
                .and_then(|page| page.get_element_by_id("status"))
        {
            status.set_text_content(Some(&format!("{error:#}")));
        }
    });
    ExitCode::SUCCESS
}

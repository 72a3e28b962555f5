//! Files from the host of the page.

use anyhow::{anyhow, ensure};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{Uint8Array, encode_uri_component};

pub fn browser_error(error: JsValue) -> anyhow::Error {
    anyhow!("{error:?}")
}

pub fn window() -> anyhow::Result<web_sys::Window> {
    web_sys::window().ok_or_else(|| anyhow!("this is not a web page"))
}

/// `path` starts at the page's folder.
pub async fn bytes(path: &str) -> anyhow::Result<Vec<u8>> {
    let parts: Vec<String> = path
        .split('/')
        .map(|part| encode_uri_component(part).into())
        .collect();
    // Asking the host each time keeps a tester from playing a build that has been replaced.
    let options = web_sys::RequestInit::new();
    options.set_cache(web_sys::RequestCache::NoCache);
    let request = window()?.fetch_with_str_and_init(&parts.join("/"), &options);
    let response: web_sys::Response = JsFuture::from(request)
        .await
        .map_err(browser_error)?
        .unchecked_into();
    ensure!(
        response.ok(),
        "{path} cannot be loaded: {}",
        response.status()
    );
    let buffer = JsFuture::from(response.array_buffer().map_err(browser_error)?).await;
    Ok(Uint8Array::new(&buffer.map_err(browser_error)?).to_vec())
}

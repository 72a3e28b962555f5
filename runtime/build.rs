//! Makes the WebAssembly smaller to download.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The linker pads every address to five bytes unless it is told not to, and it can only do
    // without that where there is no debug information.
    if var("CARGO_CFG_TARGET_FAMILY").as_deref() == Ok("wasm")
        && var("DEBUG").as_deref() == Ok("false")
    {
        println!("cargo::rustc-link-arg-cdylib=--compress-relocations");
        println!("cargo::rustc-link-arg-cdylib=--strip-debug");
    }
}

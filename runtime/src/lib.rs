//! The C boundary of Deckbench's rules. `include/deckbench.h` declares these functions, and tells
//! how to use them.

#[cfg(test)]
mod boundary_tests;
#[cfg(target_family = "wasm")]
mod memory;

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use deckbench::internals::ExportedGame;

/// The reply when there is no handle to keep one in.
const NO_GAME: &CStr = cr#"{"state":{"version":1,"phase":"loading","error":"","load_error":"the game is a null pointer"},"events":[]}"#;

/// What a handle points to. The lock makes it harmless to pass one from thread to thread.
pub struct Handle(Mutex<OpenGame>);

struct OpenGame {
    game: ExportedGame,
    /// The caller reads this until its next call.
    reply: CString,
}

/// A panic may have left the game half changed, so that game goes no further.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, ExportedGame> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let cause = owned.or(panic.downcast_ref().copied()).unwrap_or_default();
        ExportedGame::failed(format!(
            "the game was stopped by a fault in Deckbench: {cause}"
        ))
    })
}

/// A null pointer reads as an empty string.
///
/// # Safety
///
/// `text` is null, or points to a string that ends with a zero and outlives `'a`.
unsafe fn bytes<'a>(text: *const c_char) -> &'a [u8] {
    if text.is_null() {
        return &[];
    }
    // SAFETY: The caller has promised it.
    unsafe { CStr::from_ptr(text) }.to_bytes()
}

/// # Safety
///
/// `game` is null, or an open handle.
unsafe fn answer(
    game: *const Handle,
    reply: impl FnOnce(&mut ExportedGame) -> String,
) -> *const c_char {
    // SAFETY: The caller has promised it.
    let Some(Handle(game)) = (unsafe { game.as_ref() }) else {
        return NO_GAME.as_ptr();
    };
    let mut open = game.lock().unwrap_or_else(PoisonError::into_inner);
    let text = guarded(|| reply(&mut open.game)).unwrap_or_else(|failed| {
        open.game = failed;
        open.game.reply()
    });
    // JSON spells a zero out, so the text has none.
    open.reply = CString::new(text).unwrap_or_default();
    open.reply.as_ptr()
}

/// Opens a game, and never returns null.
///
/// # Safety
///
/// Each argument is null, or a string that ends with a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn deckbench_open(
    content_json: *const c_char,
    setup_json: *const c_char,
) -> *mut Handle {
    // SAFETY: The caller has promised it, and neither is kept.
    let (content, setup) = unsafe { (bytes(content_json), bytes(setup_json)) };
    let game = guarded(|| ExportedGame::open(content, setup)).unwrap_or_else(|failed| failed);
    Box::into_raw(Box::new(Handle(Mutex::new(OpenGame {
        game,
        reply: CString::default(),
    }))))
}

/// Carries out one command, and returns its reply.
///
/// # Safety
///
/// `game` is null or an open handle, and `command_json` is null or a string that ends with a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn deckbench_send(
    game: *mut Handle,
    command_json: *const c_char,
) -> *const c_char {
    // SAFETY: The caller has promised both.
    unsafe { answer(game, |game| game.send(bytes(command_json))) }
}

/// Returns the latest reply again, which at first tells how the game starts.
///
/// # Safety
///
/// `game` is null, or an open handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn deckbench_reply(game: *mut Handle) -> *const c_char {
    // SAFETY: The caller has promised it.
    unsafe { answer(game, |game| game.reply()) }
}

/// Frees a game.
///
/// # Safety
///
/// `game` is null, or an open handle that is never used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn deckbench_close(game: *mut Handle) {
    if !game.is_null() {
        // SAFETY: It came from `Box::into_raw`, and the caller gives it up.
        drop(unsafe { Box::from_raw(game) });
    }
}

use std::ptr::{null, null_mut};

use deckbench::{ExportOptions, Format, Project};
use serde_json::Value;

use super::*;

fn content() -> CString {
    let folder = tempfile::tempdir().unwrap();
    let mut options = ExportOptions::default();
    options.format = Some(Format::Json);
    let project = Project::create(folder.path().join("game"), "deck").unwrap();
    project.export(folder.path(), &options).unwrap();
    CString::new(std::fs::read(folder.path().join("content.json")).unwrap()).unwrap()
}

fn read(reply: *const c_char) -> Value {
    // SAFETY: Every reply is a string, and no call has been made since.
    serde_json::from_slice(unsafe { bytes(reply) }).unwrap()
}

#[test]
fn null_pointers_are_answered() {
    // SAFETY: Each argument is null or an open handle.
    unsafe {
        let game = deckbench_open(null(), null());
        for game in [game, null_mut()] {
            assert_ne!(
                read(deckbench_send(game, null()))["state"]["load_error"],
                ""
            );
            assert_eq!(read(deckbench_reply(game))["state"]["phase"], "loading");
            deckbench_close(game);
        }
    }
}

#[test]
fn a_panic_ends_its_own_game_and_no_other() {
    let content = content();
    // SAFETY: The handles are open until the end.
    unsafe {
        let [broken, sound] = [(); 2].map(|()| deckbench_open(content.as_ptr(), null()));
        answer(broken, |_| panic!("on purpose"));
        let error = |game| {
            read(deckbench_send(game, cr#"{"cmd":"legal"}"#.as_ptr()))["state"]["load_error"]
                .clone()
        };
        assert!(error(broken).as_str().unwrap().ends_with("on purpose"));
        assert_eq!(error(sound), "");
        [broken, sound]
            .into_iter()
            .for_each(|game| deckbench_close(game));
    }
}

#[test]
fn games_on_several_threads_come_out_as_one_alone_does() {
    let content = content();
    let play = || {
        // SAFETY: The strings outlive the calls, and the handle is this thread's own.
        unsafe {
            let game = deckbench_open(content.as_ptr(), cr#"{"seed":7,"bot":"random"}"#.as_ptr());
            let reply = read(deckbench_send(
                game,
                cr#"{"cmd":"auto","steps":9999}"#.as_ptr(),
            ));
            deckbench_close(game);
            reply
        }
    };
    let alone = play();
    assert_eq!(alone["state"]["phase"], "defeat");
    std::thread::scope(|scope| {
        for thread in [(); 4].map(|()| scope.spawn(play)) {
            assert_eq!(thread.join().unwrap(), alone);
        }
    });
}

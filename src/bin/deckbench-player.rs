//! The program of a playable build. It plays the game in the folder beside it.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    deckbench::internals::run_player()
}

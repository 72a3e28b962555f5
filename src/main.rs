//! The `deckbench` command.

fn main() -> std::process::ExitCode {
    deckbench::internals::start_log();
    deckbench::internals::main()
}

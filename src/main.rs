//! The `deckbench` command.

fn main() -> std::process::ExitCode {
    deckbench::internals::main()
}

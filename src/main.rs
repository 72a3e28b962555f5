//! The `deckbench` command.

#![cfg_attr(feature = "gui", windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    #[cfg(windows)]
    print_where_it_was_started();
    deckbench::internals::start_log();
    deckbench::internals::main()
}

/// Windows gives a program with a window no console, so it borrows that of whoever started it.
#[cfg(windows)]
fn print_where_it_was_started() {
    use std::os::windows::io::AsRawHandle;
    // Output that goes to a file or a pipe is to stay there.
    if std::io::stdout().as_raw_handle().is_null() {
        // After a double click there is no console, and nothing to print.
        let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    }
}

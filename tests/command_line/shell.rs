//! Running the binary in a folder of its own.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// A folder with the `blank` template in `game`.
pub struct Shell(pub TempDir);

pub struct CommandOutput {
    pub out: String,
    pub err: String,
}

impl Shell {
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.run("new game --template blank", 0);
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn replace(&self, name: &str, from: &str, to: &str) {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(from), "{from}");
        fs::write(self.path(name), text.replacen(from, to, 1)).unwrap();
    }

    #[track_caller]
    pub fn run(&self, arguments: &str, status: i32) -> CommandOutput {
        self.feed(arguments, b"", status)
    }

    #[track_caller]
    pub fn feed(&self, arguments: &str, input: &[u8], status: i32) -> CommandOutput {
        let mut command = Command::new(env!("CARGO_BIN_EXE_deckbench"));
        command
            .current_dir(self.0.path())
            .env("DECKBENCH_HOME", self.path("home"))
            .args(arguments.split(' '));
        let output = command
            .write_stdin(input)
            .assert()
            .code(status)
            .get_output()
            .clone();
        CommandOutput {
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl CommandOutput {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    pub fn lines(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

/// The row of `game/cards.data` that has this id.
pub fn card(shell: &Shell, id: &str) -> Value {
    let table: Value =
        serde_json::from_slice(&fs::read(shell.path("game/cards.data")).unwrap()).unwrap();
    table["rows"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["id"] == id)
        .unwrap()
        .clone()
}

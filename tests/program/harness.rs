//! Runs the program in an empty folder.

use std::path::{Path, PathBuf};

use serde_json::Value;

pub fn repo(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path).display().to_string()
}

/// The seed that `.ci/slow` was given.
pub fn slow_seed() -> u64 {
    std::env::var("SEED").map_or(0, |seed| seed.parse().unwrap())
}

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.pipe("", arguments)
    }

    /// Runs it in a folder inside this one.
    pub fn run_in(&self, folder: &str, arguments: &[&str]) -> Output {
        Output::of(self.command(folder).args(arguments))
    }

    /// What a shell would be offered for the last word.
    pub fn complete(&self, words: &[&str]) -> Vec<String> {
        let offers =
            Output::of(self.command("").env("INDES_COMPLETE", "fish").args(["--", "indes"]).args(words));
        offers.with(0).lines().map(|line| line.split('\t').next().unwrap().to_owned()).collect()
    }

    pub fn command(&self, folder: &str) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_indes"));
        command.current_dir(self.path(folder)).env("XDG_CONFIG_HOME", self.path("config"));
        command
    }

    pub fn pipe(&self, input: &str, arguments: &[&str]) -> Output {
        self.pipe_bytes(input.as_bytes(), arguments)
    }

    pub fn pipe_bytes(&self, input: &[u8], arguments: &[&str]) -> Output {
        Output::of(self.command("").args(arguments).write_stdin(input))
    }
}

impl Output {
    pub fn of(command: &mut assert_cmd::Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }
    /// Standard output, which must have come with this exit status.
    #[track_caller]
    pub fn with(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}\n{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn objects(self) -> Vec<Value> {
        self.with(0).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

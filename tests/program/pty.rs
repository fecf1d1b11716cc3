//! A pseudo-terminal that answers no query. It waits on the screen, and never on time.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::harness::Folder;

/// Only a hang gets anywhere near this.
pub const PATIENCE: Duration = Duration::from_mins(1);
pub const FRAME_BEGINS: &[u8] = b"\x1b[?2026h";
pub const FRAME_ENDS: &[u8] = b"\x1b[?2026l";

pub struct Terminal {
    pub master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    pub parser: vt100::Parser,
    pub raw: Vec<u8>,
}

pub fn command(folder: &Folder, script: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_indes")]);
    command.cwd(folder.path(""));
    command.env_remove("NO_COLOR");
    command.env_remove("ZELLIJ");
    command.env("TERM", "xterm-256color");
    for variable in ["HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME"] {
        command.env(variable, folder.path("home"));
    }
    command
}

pub fn emulator() -> vt100::Parser {
    vt100::Parser::new(36.try_into().unwrap(), 120.try_into().unwrap(), 0)
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Terminal {
    /// Runs a shell script in which `$0` is the program.
    pub fn shell(folder: &Folder, script: &str) -> Self {
        let pair = native_pty_system().openpty(size(120, 36)).unwrap();
        let child = pair.slave.spawn_command(command(folder, script)).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                _ = sender.send(bytes[..count].to_vec());
            }
        });
        Self {
            keys: pair.master.take_writer().unwrap(),
            master: pair.master,
            child,
            output,
            parser: emulator(),
            raw: Vec::new(),
        }
    }

    pub fn play(folder: &Folder, arguments: &str) -> Self {
        let mut terminal = Self::shell(folder, &format!("exec \"$0\" {arguments}"));
        terminal.see("? help");
        terminal
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn read(&mut self) -> bool {
        let Ok(bytes) = self.output.recv_timeout(PATIENCE) else { return false };
        self.parser.process(&bytes);
        self.raw.extend(bytes);
        true
    }

    /// Part of a frame may show the new text beside the old.
    fn is_mid_frame(&self) -> bool {
        self.raw.windows(FRAME_BEGINS.len()).rfind(|&code| code == FRAME_BEGINS || code == FRAME_ENDS)
            == Some(FRAME_BEGINS)
    }

    #[track_caller]
    pub fn see(&mut self, text: &str) -> &mut Self {
        let deadline = std::time::Instant::now() + PATIENCE;
        while self.is_mid_frame() || !self.parser.screen().contents().contains(text) {
            assert!(
                self.read() && std::time::Instant::now() < deadline,
                "no `{text}` on:\n{}",
                self.parser.screen().contents()
            );
        }
        self
    }

    #[track_caller]
    pub fn see_no(&mut self, text: &str) -> &mut Self {
        while self.is_mid_frame() || self.parser.screen().contents().contains(text) {
            assert!(self.read(), "still `{text}` on:\n{}", self.parser.screen().contents());
        }
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    #[track_caller]
    pub fn assert_usable(&self) {
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        assert!(
            modes.contains("ICANON")
                && !self.parser.screen().alternate_screen()
                && !self.parser.screen().hide_cursor(),
            "{modes}"
        );
        let raw = String::from_utf8_lossy(&self.raw);
        assert_eq!(
            raw.matches("\x1b[>15u").count(),
            raw.matches("\x1b[<1u").count(),
            "the keyboard flags were left pushed"
        );
    }

    #[track_caller]
    pub fn finish(&mut self) -> u32 {
        while self.read() {}
        self.assert_usable();
        self.child.wait().unwrap().exit_code()
    }
}

pub fn kept(folder: &Folder) -> Vec<String> {
    let files = std::fs::read_dir(folder.path("home/indes/fights")).into_iter().flatten();
    files.map(|entry| entry.unwrap().path().display().to_string()).collect()
}

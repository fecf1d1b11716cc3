//! The program in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::channel;

use portable_pty::native_pty_system;

use crate::harness::{Folder, assert_has};
use crate::pty::{FRAME_BEGINS, FRAME_ENDS, PATIENCE, Terminal, command, emulator, kept, size};

#[test]
fn a_hit_reaches_the_side_panel_and_the_played_fight_replays_to_the_same_hash() {
    let folder = Folder::new();
    let mut terminal = Terminal::play(&folder, "play training");
    terminal
        .send("w ")
        .see("@ thrust → 1")
        .see("✓ damage")
        .send("\r")
        .see("RECEIPT")
        .send("x\x13")
        .see("Saved training-1.fight");
    assert_eq!(terminal.send("\x03").finish(), 0);
    assert_has(&folder.read("training-1.fight"), &["expect hit by=hero", "\nhash "]);
    assert_has(&folder.run(&["test", "training-1.fight", &kept(&folder)[0]]).with(0), &["2 passed"]);
}

#[test]
fn a_real_release_switches_to_hold_mode() {
    let folder = Folder::new();
    Terminal::play(&folder, "play training")
        .see("input step")
        .send("\x1b[119;1:1u\x1b[119;1:3u")
        .see("input hold")
        .send("\x03")
        .finish();
}

#[test]
fn losing_focus_pauses_and_escape_never_quits() {
    let folder = Folder::new();
    let mut terminal = Terminal::play(&folder, "play training");
    terminal
        .send("j")
        .see("guard  left")
        .send("\x1b[O")
        .see("PAUSED")
        .send("\x1b")
        .see("P pause")
        .send("\x03")
        .finish();
}

#[test]
fn quitting_works_straight_after_escape() {
    assert_eq!(Terminal::play(&Folder::new(), "play training").send("\x1b\x03").finish(), 0);
}

#[test]
fn a_signal_restores_the_terminal_and_keeps_the_fight() {
    for signal in ["TERM", "HUP", "INT"] {
        let folder = Folder::new();
        Terminal::play(&folder, "play training").send("j").see("guard  left").signal(signal).finish();
        assert_eq!(kept(&folder).len(), 1, "{signal}");
    }
}

#[test]
fn only_the_last_ten_fights_with_input_are_kept() {
    let folder = Folder::new();
    Terminal::play(&folder, "").send("\x03").finish();
    assert!(kept(&folder).is_empty());
    let mut terminal = Terminal::play(&folder, "play training");
    for _ in 0..12 {
        terminal.send("j").see("guard  left").send("r").see("Press any key").see("guard  none");
    }
    terminal.send("\x03").finish();
    assert_eq!(kept(&folder).len(), 10);
}

#[test]
fn a_closed_terminal_ends_the_process_and_keeps_the_fight() {
    let folder = Folder::new();
    let pair = native_pty_system().openpty(size(120, 36)).unwrap();
    let mut child = pair.slave.spawn_command(command(&folder, "exec \"$0\" play training")).unwrap();
    let (mut reader, mut keys, mut parser) =
        (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap(), emulator());
    for (seen, key) in [("? help", "j"), ("guard  left", "")] {
        while !parser.screen().contents().contains(seen) {
            let mut bytes = [0; 8192];
            let count = reader.read(&mut bytes).unwrap();
            assert!(count > 0);
            parser.process(&bytes[..count]);
        }
        keys.write_all(key.as_bytes()).unwrap();
    }
    drop((reader, keys, pair));
    let (sender, ended) = channel();
    std::thread::spawn(move || sender.send(child.wait().unwrap()));
    assert_eq!(ended.recv_timeout(PATIENCE).unwrap().to_string(), "Success");
    assert_eq!(kept(&folder).len(), 1);
}

#[test]
fn suspending_gives_the_shell_back_and_resuming_is_paused() {
    let folder = Folder::new();
    let mut terminal = Terminal::shell(&folder, "set -m; \"$0\" play training; echo stopped; read line; fg");
    terminal.see("? help").send("j").see("guard  left").send("\x1a").see("stopped").assert_usable();
    assert_eq!(terminal.send("\n").see("PAUSED").see("FOOTWORK").send("\x03").finish(), 0);
}

#[test]
fn a_tiny_window_says_so_and_recovers() {
    let folder = Folder::new();
    let mut terminal = Terminal::play(&folder, "");
    terminal.master.resize(size(30, 5)).unwrap();
    terminal.see("needs 80x24").master.resize(size(120, 36)).unwrap();
    terminal.see("FOOTWORK").send("\x03").finish();
}

#[test]
fn under_no_color_bodies_are_still_in_reverse_video() {
    let folder = Folder::new();
    let mut terminal = Terminal::shell(&folder, "NO_COLOR=1 exec \"$0\"");
    let screen = terminal.see("? help").parser.screen();
    let cells: Vec<_> =
        (0..36).flat_map(|row| (0..120).filter_map(move |column| screen.cell(row, column))).collect();
    assert!(
        cells
            .iter()
            .all(|cell| cell.fgcolor() == vt100::Color::Default && cell.bgcolor() == vt100::Color::Default)
    );
    assert!(cells.iter().any(|cell| cell.contents() == "@" && cell.inverse()));
    terminal.send("\x03").finish();
}

#[test]
fn reloading_outlasts_a_remade_folder_a_link_and_a_broken_layer() {
    let folder = Folder::new();
    let script = |end: u32| format!("0 foe move stop\n{end} end");
    folder.write("real/s.fight", script(100));
    std::os::unix::fs::symlink("real/s.fight", folder.path("s.fight")).unwrap();
    let mut terminal = Terminal::play(&folder, "watch s.fight --at 50");
    terminal.see("PAUSED 50/100");
    folder.write("real/s.fight", script(110));
    terminal.see("PAUSED 50/110");

    std::fs::remove_dir_all(folder.path("real")).unwrap();
    terminal.see("last good version");
    folder.write("real/s.fight", script(120));
    terminal.see("PAUSED 50/120");

    folder
        .write("layers/mine.ron", "(combat: (hit_kk: 1))")
        .write("real/s.fight", format!("tuning layers/mine.ron\n{}", script(130)));
    terminal.see("hit_kk");
    folder.write("layers/mine.ron", "()");
    terminal.see("PAUSED 50/130");

    folder.write("tuning/combat.ron", "(base_hitt: 1)");
    terminal.see("base_hitt").send("\x03").finish();
}

#[test]
fn a_file_saved_by_renaming_is_reloaded_and_a_broken_one_is_shown() {
    let folder = Folder::new();
    let mut terminal =
        Terminal::play(folder.write("s.fight", "0 foe move stop\n100 end"), "watch s.fight --at 50");
    let save = |text: &str| {
        std::fs::rename(folder.write("s.new", text).path("s.new"), folder.path("s.fight")).unwrap();
    };
    terminal.see("PAUSED 50/100");
    save("0 foe move stop\n200 end");
    terminal.see("PAUSED 50/200");
    save("0 foe mvoe stop");
    terminal.see("s.fight:1: unknown action").see("PAUSED 50/200").send("\x03").finish();
}

#[test]
fn colors_asked_for_override_no_color_and_frames_are_synchronized() {
    let folder = Folder::new();
    let mut terminal = Terminal::shell(&folder, "NO_COLOR=1 exec \"$0\" --colors truecolor");
    let corner = terminal.see("? help").parser.screen().cell(0, 0).unwrap();
    assert!(matches!(corner.bgcolor(), vt100::Color::Rgb(..)));
    terminal.send("\x03").finish();
    let count = |code: &[u8]| terminal.raw.windows(code.len()).filter(|&found| found == code).count();
    let [begun, ended] = [FRAME_BEGINS, FRAME_ENDS].map(count);
    assert!(begun > 0 && begun == ended, "{begun} and {ended}");
}

#[test]
fn a_dumb_terminal_is_told_so_and_sent_no_escape_code() {
    let folder = Folder::new();
    let mut terminal = Terminal::shell(&folder, "TERM=dumb exec \"$0\"");
    assert_eq!(terminal.see("TERM is `dumb`").finish(), 2);
    assert!(!terminal.raw.contains(&0x1b));
}

#[test]
fn a_held_save_key_writes_one_file_and_a_russian_layout_quits() {
    for held in ["\x13".repeat(16), format!("\x1b[115;5u{}", "\x1b[115;5:2u".repeat(15))] {
        let folder = Folder::new();
        let mut terminal = Terminal::play(&folder, "play training");
        terminal.send("о").see("guard  left").send(&held).see("Saved training-1.fight");
        assert_eq!(terminal.send("\x1b[1089::99;5u").finish(), 0);
        assert!(!folder.path("training-2.fight").exists());
    }
}

#[test]
fn a_terminal_that_always_reports_releases_starts_in_hold_mode() {
    let folder = Folder::new();
    Terminal::shell(&folder, "TERM=xterm-kitty exec \"$0\"").see("input hold").send("\x03").finish();
}

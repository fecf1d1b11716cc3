//! Two real programs, each in a pseudo-terminal, joined on 127.0.0.1.

use std::io::Write;
use std::net::{TcpStream, UdpSocket};

use crate::harness::{Folder, assert_has};
use crate::pty::{Terminal, kept};

struct Player {
    folder: Folder,
    screen: Terminal,
}

/// A host that is waiting, with its address and its code.
fn host_in(folder: Folder, arguments: &str) -> (Player, [String; 2]) {
    let mut screen = Terminal::shell(&folder, &format!("exec \"$0\" host --listen 127.0.0.1:0 {arguments}"));
    let text = screen.see("indes join 127.0.0.1:").see("-").parser.screen().contents();
    let mut words = text.split_whitespace().skip_while(|word| *word != "join").skip(1).map(str::to_owned);
    (Player { folder, screen }, [(); 2].map(|()| words.next().unwrap()))
}

fn join(arguments: &str) -> Player {
    let folder = Folder::new();
    Player { screen: Terminal::shell(&folder, &format!("exec \"$0\" join {arguments}")), folder }
}

fn pair(hosting: &str, joining: &str) -> [Player; 2] {
    let (host, invitation) = host_in(Folder::new(), hosting);
    let mut both = [host, join(&format!("{} {joining}", invitation.join(" ")))];
    for player in &mut both {
        player.screen.see("round 1  0-0").see("Get ready").see_no("Get ready");
    }
    both
}

impl Player {
    /// The first fight that it kept, which must replay.
    fn recording(&self) -> String {
        let path = kept(&self.folder).into_iter().min().unwrap();
        self.folder.run(&["test", &path]).with(0);
        std::fs::read_to_string(path).unwrap()
    }
}

#[test]
fn two_terminals_fight_to_the_end_on_a_bad_line_keep_one_recording_and_have_a_rematch() {
    let near = "salle --set 'fighters.foe.at=(7.7, 5)' --set fighters.hero.stats.health=1";
    let [mut host, mut guest] = pair(near, "--lag 100 --loss 10");
    host.screen.send("k").see("guard  low");
    guest.screen.send("w ").see("VICTORY").see("round 1  1-0");
    host.screen.see("DEFEAT").see("round 1  0-1").send("r").see("You have offered a rematch");
    guest.screen.see("A rematch is offered").send("r").see("round 2  1-0");
    host.screen.see("round 2  0-1");
    assert_has(&host.recording(), &["expect hit by=foe to=hero", "hero   guard low"]);
    assert_eq!(host.recording(), guest.recording());
    guest.screen.send("\x03").finish();
    assert_eq!(host.screen.see("The other player has left").send("\x03").finish(), 0);
}

#[test]
fn together_they_face_the_warden_and_either_can_pause_but_neither_rewind() {
    let [mut host, mut guest] = pair("warden --together", "");
    guest.screen.see("@ ally").send("j").see("guard  left").send("p");
    host.screen.see("@ hero").see("PAUSED").send("\x1b[D").see("That is off while two play").send("p");
    guest.screen.see_no("PAUSED").send("\x03").finish();
    host.screen.see("has left").send("\x03").finish();
    assert_has(&host.recording(), &["name: \"ally\"", "ally   guard left"]);
}

#[test]
fn whichever_is_killed_the_other_is_told_and_keeps_what_was_played() {
    for victim in [0, 1] {
        let mut both = pair("salle --as foe", "");
        both[0].screen.see("@ foe").send("ia ");
        both[1].screen.see("@ hero").see("sweep").see("4.0");
        both[victim].screen.signal("KILL");
        let survivor = &mut both[1 - victim];
        survivor.screen.see("The other player has left");
        assert_has(&survivor.recording(), &["foe    guard high", "foe    strike"]);
        assert_eq!(survivor.screen.send("\x03").finish(), 0);
    }
}

#[test]
fn wrong_codes_noise_and_silent_callers_keep_nobody_out_and_change_nothing() {
    let (mut host, [address, code]) = host_in(Folder::new(), "salle");
    let _silent = TcpStream::connect(&address).unwrap();
    for noise in [vec![0xff; 100_000], b"{\"code\": 7}\n".to_vec(), b"GET / HTTP/1.1\r\n\r\n".to_vec()] {
        _ = TcpStream::connect(&address).unwrap().write_all(&noise);
    }
    assert_eq!(join(&format!("{address} AAA-AAA-AAA")).screen.see("the code is wrong").finish(), 2);
    assert_eq!(join(&format!("{address} {code} --as fo")).screen.see("`foe`").finish(), 2);
    let old = format!("{{\"version\": \"0.0.1\", \"code\": \"{code}\"}}\n");
    TcpStream::connect(&address).unwrap().write_all(old.as_bytes()).unwrap();
    host.screen.see("the guest has 0.0.1");

    let mut guest = join(&format!("{address} {}", code.to_lowercase()));
    guest.screen.see("Get ready");
    let stranger = UdpSocket::bind("127.0.0.1:0").unwrap();
    for length in [0, 1, 17, 400, 9000] {
        _ = stranger.send_to(&vec![7; length], &address);
    }
    assert_eq!(join(&format!("{address} {code}")).screen.see("already has a guest").finish(), 2);
    guest.screen.see_no("Get ready").send("w ");
    host.screen.see("thrust").send("\x03").finish();
    guest.screen.see("has left").send("\x03").finish();
}

#[test]
fn a_file_saved_on_the_host_applies_to_both_from_the_next_round() {
    let (folder, layer) =
        (Folder::new(), |health| format!("(fighters: {{foe: (stats: (health: {health}))}})"));
    folder.write("mine.ron", layer(321));
    let (mut host, invitation) = host_in(folder, "salle --tuning mine.ron");
    let mut guest = join(&invitation.join(" "));
    guest.screen.see("321");
    host.screen.see("Get ready").see_no("Get ready");
    host.folder.write("mine.ron", layer(654));
    host.screen.see("from the next round").see("321").send("r");
    guest
        .screen
        .see("A rematch is offered")
        .see("321")
        .send("r")
        .see("round 2")
        .see("654")
        .send("\x03")
        .finish();
    host.screen.see("has left").send("\x03").finish();
}

#[test]
fn a_win_in_the_salle_is_remembered() {
    let folder = Folder::new();
    let frail =
        "play salle --tuning no_dice --set 'fighters.foe.at=(7.7, 5)' --set fighters.foe.stats.health=1";
    let mut first = Terminal::play(
        &folder,
        &format!("{frail} --set 'brains.novice.rules=[(name: still, then: [\"move stop\"])]'"),
    );
    first.send("w ").see("next: duelist").send("\x03").finish();
    Terminal::play(&folder, "play salle").send("x").see("duelist:").send("\x03").finish();
    Terminal::play(&Folder::new(), "play salle").send("x").see("novice:").send("\x03").finish();
}

//! What goes by TCP: one JSON object a line.

use std::io::{self, BufRead, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::code::Code;
use crate::basics::{Name, VERSION, printable};
use crate::play::{GameText, Session};
use crate::text::{Error, MAX_FILE_BYTES};

const HELLO_BYTES: u64 = 4096;
pub const MOST_DELAY: u8 = 30;

/// A guest's first line. `version` and `code` keep their names for good, so that any other version
/// can be refused by name.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Hello {
    pub version: String,
    pub code: String,
    pub udp_port: u16,
    pub fighter: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Round {
    pub game: GameText,
    pub seed: u64,
    /// The host's fighter, and the guest's.
    pub fighters: [Name; 2],
    /// In ticks, for both.
    pub delay: u8,
    /// It keys the tags of this round's packets.
    pub secret: u64,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    Refused(String),
    Round(Round),
    Rematch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    WrongCode,
    OtherVersion(String),
}

pub fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    to.write_all(&line)
}

fn receive<T: DeserializeOwned>(from: &mut impl BufRead, most_bytes: u64) -> io::Result<T> {
    let mut line = Vec::new();
    from.take(most_bytes).read_until(b'\n', &mut line)?;
    if line.last() != Some(&b'\n') {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(serde_json::from_slice(&line)?)
}

impl Hello {
    pub fn read(from: &mut impl BufRead) -> io::Result<Self> {
        receive(from, HELLO_BYTES)
    }

    /// One without the code learns nothing else.
    pub fn check(&self, code: &Code) -> Result<(), Refusal> {
        match () {
            () if !code.is(&self.code) => Err(Refusal::WrongCode),
            () if self.version != VERSION => Err(Refusal::OtherVersion(printable(&self.version))),
            () => Ok(()),
        }
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::WrongCode => f.write_str("the code is wrong"),
            Self::OtherVersion(other) => {
                write!(f, "the host has indes {VERSION}, and the guest has {other}: both need the same")
            }
        }
    }
}

impl Message {
    pub fn read(from: &mut impl BufRead) -> io::Result<Self> {
        receive(from, MAX_FILE_BYTES)
    }
}

impl Round {
    /// The host opens it from the text too, so that both have the very same game.
    pub fn open(&self, seat: usize) -> Result<Session, Error> {
        if self.delay > MOST_DELAY || self.fighters[0] == self.fighters[1] {
            return Err(Error::new("the host sent a round that can't be played"));
        }
        let mut session = Session::seating(self.game.open("<the host's game>")?, self.seed, &self.fighters)?;
        session.watch(session.seated()[seat]);
        Ok(session)
    }
}

/// Takes some bytes for a guest's first line, and then for a host's.
#[cfg(any(test, fuzzing))]
pub fn shake_hands(bytes: &[u8]) -> bool {
    let is_let_in = Hello::read(&mut &*bytes).is_ok_and(|hello| hello.check(&Code::from_random(1)).is_ok());
    let session = match Message::read(&mut &*bytes) {
        Ok(Message::Round(round)) => round.open(1).ok(),
        _ => None,
    };
    is_let_in || session.map(|mut session| session.step(&[crate::play::Pad::default(); 2])).is_some()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::script::Options;

    fn line(message: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::new();
        send(&mut bytes, message).unwrap();
        bytes
    }

    fn round() -> Round {
        let game = GameText::of(&Options::new().open_arena("salle").unwrap());
        Round { game, seed: 1, fighters: ["hero", "foe"].map(Name::new), delay: 2, secret: 0 }
    }

    fn hello(version: &str, code: &str) -> Hello {
        Hello { version: version.into(), code: code.into(), ..Hello::default() }
    }

    #[test]
    fn only_the_right_code_and_version_get_in() {
        let code = Code::from_random(1);
        let typed = code.to_string().to_lowercase().replace('-', " ");
        assert_eq!(hello(VERSION, &typed).check(&code), Ok(()));
        assert_eq!(hello("0.0.1", "").check(&code), Err(Refusal::WrongCode));
        assert!(hello("0.0.1", &typed).check(&code).unwrap_err().to_string().contains("the guest has 0.0.1"));
        assert!(!shake_hands(&line(&hello(VERSION, &(typed + &" ".repeat(5000))))), "too long");
    }

    #[test]
    fn nothing_that_a_host_sends_is_taken_for_a_path() {
        let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
        std::fs::write(&file, "()").unwrap();
        let (honest, path) = (round(), file.path().display().to_string().replace('\\', "/"));
        let text = &honest.game.0;
        assert!(honest.open(1).is_ok());
        for game in [
            format!("{text}\ntuning {path}"),
            format!("arena {path}"),
            text.replace("arena (", &format!("arena (tuning: {path:?},")),
            text.replace("arena (", &format!("arena (keyboard_tuning: {path:?},")),
        ] {
            let error = Round { game: GameText(game), ..honest.clone() }.open(1).unwrap_err();
            assert!(error.message().contains("needs no other file"), "{error}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]
        #[test]
        fn a_damaged_handshake_panics_nothing_and_a_cut_one_starts_nothing(at: proptest::sample::Index, byte: u8) {
            for mut bytes in [line(&hello(VERSION, &Code::from_random(1).to_string())), line(&Message::Round(round()))] {
                let at = at.index(bytes.len());
                prop_assert!(!shake_hands(&bytes[..at]));
                bytes[at] = byte;
                shake_hands(&bytes);
            }
        }
    }
}

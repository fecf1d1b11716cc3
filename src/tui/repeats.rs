//! Tells a held key from new presses, on a terminal that sends both alike.

use std::time::{Duration, Instant};

use super::keymap::Key;
use crate::play::Command;

/// Keyboards repeat at least this quickly, and fingers don't.
const SLOWEST_REPEAT: Duration = Duration::from_millis(100);
/// Keys that come closer together were sent at once: by a program, or after a stall.
const BURST: Duration = Duration::from_millis(8);
/// The first repeat comes after a wait, and looks like a second press. Only a save can afford to lose one.
const LONGEST_WAIT: Duration = Duration::from_millis(750);

#[derive(Clone, Copy, Debug)]
struct KeyPress {
    key: Key,
    at: Instant,
    is_repeat: bool,
}

#[derive(Debug, Default)]
pub struct Repeats {
    last: Option<KeyPress>,
}

impl Repeats {
    pub fn is_repeat(&mut self, key: Key, command: Option<Command>, at: Instant) -> bool {
        let is_repeat = self.last.filter(|last| last.key == key).is_some_and(|last| {
            let gap = at.saturating_duration_since(last.at);
            match command {
                Some(Command::SaveRecording | Command::SaveTest | Command::SavePosition) => {
                    gap < LONGEST_WAIT
                }
                // A quick second tap is how one feints and presses.
                Some(Command::Strike | Command::Heavy) | None => false,
                _ if gap < BURST => last.is_repeat,
                _ => gap < SLOWEST_REPEAT,
            }
        });
        self.last = Some(KeyPress { key, at, is_repeat });
        is_repeat
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn presses(command: Command, times_ms: &[u64]) -> usize {
        let (mut repeats, start, key) =
            (Repeats::default(), Instant::now(), Key::try_from("p".to_owned()).unwrap());
        let times = times_ms.iter().map(|&ms| start + Duration::from_millis(ms));
        times.filter(|&at| !repeats.is_repeat(key, Some(command), at)).count()
    }

    #[test]
    fn a_held_key_saves_once_and_taps_all_count() {
        let held = [0, 660, 700, 740, 741, 780, 820];
        assert_eq!([Command::SaveRecording, Command::Restart].map(|command| presses(command, &held)), [1, 2]);
        assert_eq!(presses(Command::SaveRecording, &[0, 1000]), 2);
        assert_eq!(presses(Command::Pause, &[0, 1, 150, 300]), 4);
        assert_eq!(presses(Command::Strike, &[0, 60, 120]), 3);
    }
}

//! Running a script whole, which takes the measuring tools as well as the fight.

use crate::script::{Failure, Script, Transcript};
use crate::search::Intentions;

impl Script {
    /// Runs the script, checks its expectations, and measures its requirements.
    #[must_use]
    pub fn run(&self) -> Transcript {
        let mut transcript = self.play();
        let invalid = |error| vec![Failure { error, notes: Vec::new(), tick: 0, is_requirement: true }];
        transcript.failures.extend(Intentions::failures(self).unwrap_or_else(invalid));
        transcript
    }
}

//! `require`: design intent as a test. Each line names a tool, picks some of its rows, and says
//! what must be true of them.

mod line;
mod measure;
mod variation;
mod verdict;

pub(super) use self::line::Requirement;
pub(super) use self::measure::{Measurer, Sampling};
pub(super) use self::variation::Variation;
pub(super) use self::verdict::Verdict;
use crate::script::{Failure, Script, Transcript};
use crate::text::Error;

/// A script's `require` and `vary` lines, checked against its arena and tuning.
pub struct Intentions {
    pub(super) requirements: Vec<Requirement>,
    pub(super) variations: Vec<Variation>,
}

impl Intentions {
    pub fn read(script: &Script) -> Result<Self, Error> {
        let mut measurer = Measurer::new(&script.content, script.seed, Sampling::UntilClear);
        let requirements =
            script.requirements.iter().map(|line| Requirement::read(line, script, &mut measurer));
        Ok(Self {
            requirements: requirements.collect::<Result<_, _>>()?,
            variations: Variation::read_all(script)?,
        })
    }

    fn failures(script: &Script) -> Result<Vec<Failure>, Error> {
        let (mut measurer, mut failures) =
            (Measurer::new(&script.content, script.seed, Sampling::UntilClear), Vec::new());
        for requirement in &Self::read(script)?.requirements {
            let verdict = measurer.judge(requirement)?;
            if !verdict.is_met() {
                let failure =
                    Failure::new(&requirement.span, verdict.summary(), 0, verdict.further_figures());
                failures.push(Failure { is_requirement: true, ..failure });
            }
        }
        Ok(failures)
    }

    /// The fight that best shows the figure of the `require` on a line, as a script.
    pub fn scene_at(script: &Script, line: usize) -> Result<String, Error> {
        let requirements = Self::read(script)?.requirements;
        let requirement = requirements.iter().find(|requirement| requirement.span.line() == line);
        let requirement = requirement
            .ok_or_else(|| Error::new(format!("line {line} of {} is not a `require`", script.source.name)))?;
        let mut measurer = Measurer::new(&script.content, script.seed, Sampling::UntilClear);
        let verdict = measurer.judge(requirement)?;
        measurer
            .scene(&verdict)?
            .ok_or_else(|| requirement.span.error("this picks no row, so there is no fight to show"))
    }
}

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

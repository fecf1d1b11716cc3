//! `require`: design intent as a test. Each line names a tool, picks some of its rows, and says
//! what must be true of them.

mod balance;
mod line;
mod measure;
mod requirement;
mod row;
mod variation;
mod verdict;

pub(super) use self::measure::{Measurer, Sampling};
pub(super) use self::requirement::Requirement;
pub(super) use self::variation::Variation;
pub(super) use self::verdict::Verdict;
use super::Progress;
use crate::script::{Failure, Script};
use crate::text::Error;

/// A script's `require` and `vary` lines, checked against its arena and tuning.
pub struct Intentions {
    pub(super) requirements: Vec<Requirement>,
    pub(super) variations: Vec<Variation>,
}

fn measurer_for(script: &Script) -> Measurer<'_> {
    Measurer::new(&script.content, script.seed, Sampling::UntilClear, Progress::unwatched())
}

impl Intentions {
    pub fn read(script: &Script) -> Result<Self, Error> {
        Self::read_with(script, &mut measurer_for(script))
    }

    fn read_with(script: &Script, measurer: &mut Measurer<'_>) -> Result<Self, Error> {
        let requirements = script.requirements.iter().map(|line| line::read(line, script, measurer));
        Ok(Self {
            requirements: requirements.collect::<Result<_, _>>()?,
            variations: Variation::read_all(script)?,
        })
    }

    /// Measures a script's requirements, and returns those that it misses.
    pub fn failures(script: &Script) -> Result<Vec<Failure>, Error> {
        let (mut measurer, mut failures) = (measurer_for(script), Vec::new());
        for requirement in &Self::read_with(script, &mut measurer)?.requirements {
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
        let mut measurer = measurer_for(script);
        let requirements = Self::read_with(script, &mut measurer)?.requirements;
        let requirement = requirements.iter().find(|requirement| requirement.span.line() == line);
        let requirement = requirement
            .ok_or_else(|| Error::new(format!("line {line} of {} is not a `require`", script.source.name)))?;
        let verdict = measurer.judge(requirement)?;
        measurer
            .scene(&verdict)?
            .ok_or_else(|| requirement.span.error("this picks no row, so there is no fight to show"))
    }
}

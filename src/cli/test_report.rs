//! The results of `indes test`, as text, JSON or JUnit XML.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::ExitStatus;
use super::shared::{Shared, shell_word};
use crate::basics::printable;
use crate::script::{Failure, Jitter};
use crate::text::Error;

#[derive(Debug)]
pub enum TestVerdict {
    Passed,
    Failed(Vec<Failure>),
    Invalid(Error),
}

#[derive(Debug)]
pub struct Case {
    pub name: String,
    pub verdict: TestVerdict,
    pub blessed: Vec<String>,
    pub jitter: Option<Jitter>,
}

impl Case {
    pub(super) fn status(&self) -> ExitStatus {
        match self.verdict {
            TestVerdict::Passed => ExitStatus::Fine,
            TestVerdict::Failed(_) => ExitStatus::Failed,
            TestVerdict::Invalid(_) => ExitStatus::BadInput,
        }
    }

    fn watch(&self, failure: &Failure, shared: &Shared) -> String {
        let place = if failure.is_requirement {
            format!("--line {}", failure.line())
        } else {
            format!("--at {}", failure.tick())
        };
        format!("indes watch {} {place}{}", shell_word(&self.name), shared.spelt())
    }

    /// Everything there is to say beyond the verdict.
    fn details(&self, shared: &Shared) -> Vec<String> {
        let mut lines: Vec<String> =
            self.blessed.iter().map(|change| format!("  {}", printable(change))).collect();
        match &self.verdict {
            TestVerdict::Passed => {}
            TestVerdict::Failed(failures) => lines.extend(
                failures
                    .iter()
                    .map(|failure| format!("{failure}\n  watch: {}\n", self.watch(failure, shared))),
            ),
            TestVerdict::Invalid(error) => lines.push(format!("{error}\n")),
        }
        if let Some(Jitter { runs, passed, brittlest }) = &self.jitter {
            lines.push(format!("  with jitter, {passed} of {runs} runs pass ({}%)", 100 * passed / runs));
            lines.extend(brittlest.iter().map(|brittle| {
                let (line, text) = (brittle.line.line(), printable(brittle.line.text()));
                format!(
                    "  most brittle: line {line}, `{text}`, which can be {} ticks early or {} late",
                    brittle.early, brittle.late
                )
            }));
        }
        lines
    }
}

fn count_passed(cases: &[Case]) -> usize {
    cases.iter().filter(|case| case.status() == ExitStatus::Fine).count()
}

pub fn text(cases: &[Case], shared: &Shared, out: &mut impl Write) -> io::Result<()> {
    for case in cases {
        let word = match case.verdict {
            TestVerdict::Passed if case.blessed.is_empty() => "ok",
            TestVerdict::Passed => "blessed",
            TestVerdict::Failed(_) => "FAILED",
            TestVerdict::Invalid(_) => "INVALID",
        };
        writeln!(out, "{word:<8}{}", case.name)?;
        if let TestVerdict::Invalid(error) = &case.verdict {
            out.flush()?;
            super::say(error);
        } else {
            case.details(shared).iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
    }
    writeln!(out, "\n{} passed, {} failed", count_passed(cases), cases.len() - count_passed(cases))
}

pub fn json(cases: &[Case], shared: &Shared, out: &mut impl Write) -> io::Result<()> {
    for case in cases {
        let (status, failures) = match &case.verdict {
            TestVerdict::Passed => ("passed", Vec::new()),
            TestVerdict::Failed(failures) => {
                let describe = |failure: &Failure| json!({"line": failure.line(), "tick": failure.tick(), "message": failure.message(), "notes": failure.notes, "watch": case.watch(failure, shared)});
                ("failed", failures.iter().map(describe).collect())
            }
            TestVerdict::Invalid(error) => (
                "invalid",
                vec![json!({"file": error.file(), "line": error.line(), "message": error.message()})],
            ),
        };
        let jitter = case.jitter.as_ref().map(|jitter| {
            let brittlest = jitter.brittlest.as_ref().map(
                |brittle| json!({"line": brittle.line.line(), "early": brittle.early, "late": brittle.late}),
            );
            json!({"runs": jitter.runs, "passed": jitter.passed, "most_brittle": brittlest})
        });
        writeln!(
            out,
            "{}",
            json!({"script": case.name, "status": status, "failures": failures, "blessed": case.blessed, "jitter": jitter})
        )?;
    }
    writeln!(out, "{}", json!({"passed": count_passed(cases), "failed": cases.len() - count_passed(cases)}))
}

pub fn junit(cases: &[Case], shared: &Shared, out: &mut impl Write) -> io::Result<()> {
    let mut suite = TestSuite::new("indes");
    for case in cases {
        let (mut status, message) = match &case.verdict {
            TestVerdict::Passed => (TestCaseStatus::success(), ""),
            TestVerdict::Failed(failures) => (
                TestCaseStatus::non_success(NonSuccessKind::Failure),
                failures.first().map_or("", Failure::message),
            ),
            TestVerdict::Invalid(error) => {
                (TestCaseStatus::non_success(NonSuccessKind::Error), error.message())
            }
        };
        status.set_message(message).set_description(case.details(shared).join("\n"));
        suite.add_test_case(TestCase::new(case.name.as_str(), status));
    }
    out.write_all(
        Report::new("indes").add_test_suite(suite).to_string().map_err(io::Error::other)?.as_bytes(),
    )
}

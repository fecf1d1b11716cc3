//! `indes serve`.

use std::io::{self, Write};

use clap::Args;

use super::shared::Shared;
use super::{Done, ExitStatus};
use crate::serve::converse;

#[derive(Debug, Args)]
#[command(after_help = r#"Requests:
  {"op": "open", "arena": "salle", "seed": 1, "tuning": [], "set": [], "control": ["hero"]}
  {"op": "step", "orders": ["hero move forward", "hero strike"], "ticks": 4}
  {"op": "save"}
  {"op": "restore", "state": 1}
  {"op": "forget", "state": 1}
  {"op": "record"}"#)]
pub struct Serve {}

pub fn run(shared: &Shared, out: &mut impl Write) -> Done {
    converse(io::stdin(), out, shared.options())?;
    Ok(ExitStatus::Fine)
}

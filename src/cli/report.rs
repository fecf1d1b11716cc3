//! `indes report`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{MultiProgress, ProgressStyle};

use super::files::{Force, read_script};
use super::shared::{Jobs, Shared, progress};
use super::{Done, ExitStatus};
use crate::basics::printable;
use crate::report::{self, Budget, Meter, Study, Versions};
use crate::store;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  indes report salle --output salle.html
  indes report salle --against slower.ron --quick --output slower.html
  indes report parry.fight --output parry.html")]
pub struct Page {
    /// A shipped arena's name or a path; or a .fight file, or - for standard input, for the player alone
    #[arg(default_value = "duel", value_name = "ARENA|SCRIPT")]
    subject: String,
    /// The page to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Show what an overlay changes, with the old fights as ghosts
    #[arg(long, value_name = "OVERLAY")]
    against: Option<String>,
    /// Leave out the searches: solve and exploit
    #[arg(long)]
    quick: bool,
    /// How many fights balance is measured on [default: 400 for a duel, and fewer for a crowd]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    fights: Option<u64>,
    /// Thousands of fights to spend on exploits [default: 10 for a duel, and fewer for a crowd]
    #[arg(long, value_name = "N", conflicts_with = "quick", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    effort: Option<u32>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    jobs: Jobs,
}

/// A labelled bar among others.
fn meter(bars: &MultiProgress, task: &'static str, steps: u64) -> Meter {
    let style = ProgressStyle::with_template("{prefix:10} {wide_bar} {pos:>5}/{len:5}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = bars.add(progress(steps).with_style(style).with_prefix(task));
    bar.tick();
    Box::new(move |steps| bar.inc(steps))
}

impl Page {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.jobs.start()?;
        store::check_writable(&self.output, self.force.existing())?;
        let (options, path) =
            (Versions::new(shared.options(), self.against.as_deref()), Path::new(&self.subject));
        let page =
            if self.subject == "-" || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("fight")) {
                report::of_script(&read_script(path)?, &options)?
            } else {
                let effort = Budget { fights: self.fights, search: self.effort, is_quick: self.quick };
                let (study, bars) = (Study::new(&self.subject, &options, effort)?, MultiProgress::new());
                report::of_arena(&study, &|task, steps| meter(&bars, task, steps))?
            };
        store::write(&self.output, &page, self.force.existing())?;
        let (name, size) =
            (printable(&self.output.display().to_string()), indicatif::DecimalBytes(page.len() as u64));
        writeln!(out, "wrote {name} ({size})")?;
        Ok(ExitStatus::Fine)
    }
}

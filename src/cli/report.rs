//! `indes report`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use indicatif::{MultiProgress, ProgressStyle};

use super::files::{Force, read_script};
use super::outputs::{OutputFile, inputs_of};
use super::shared::{Jobs, Shared, progress};
use super::{Done, ExitStatus, say};
use crate::basics::printable;
use crate::report::{self, Budget, Meter, ScriptPage, Study, Versions};
use crate::script::{Options, Script};
use crate::text::Error;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  indes report salle --output salle.html
  indes report salle --against slower.ron --quick --output slower.html
  indes report parry.fight --output parry.html")]
pub struct Page {
    /// An arena's name or a path; or a .fight file, or - for standard input, for the player alone [default: the whole game, or duel]
    #[arg(value_name = "ARENA|SCRIPT")]
    subject: Option<String>,
    /// The page to write, or - for standard output
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Show what an overlay changes, with the old fights as ghosts
    #[arg(long, value_name = "OVERLAY")]
    against: Option<String>,
    /// The brain that plays the hero in the fights of balance [default: as for `balance`]
    #[arg(long, value_name = "NAME")]
    brain: Option<String>,
    /// Leave out the searches: solve, exploit and worth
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

/// Keeps a page that could not go where it was meant to.
fn rescue(page: &str) {
    let file = tempfile::Builder::new().prefix("indes-").suffix(".html").tempfile().ok();
    if let Some((_, path)) =
        file.filter(|file| std::fs::write(file, page).is_ok()).and_then(|file| file.keep().ok())
    {
        say(&format_args!("the page is kept in {}", printable(&path.display().to_string())));
    }
}

impl Page {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.jobs.start()?;
        let subject = shared.options().arena(self.subject.as_deref())?;
        let project = shared.options().project_of("")?.filter(|_| self.subject.is_none());
        let (options, path) = (
            Versions::new(shared.options().hero_brain(self.brain.as_deref()), self.against.as_deref()),
            Path::new(&subject),
        );
        let read = self.against.iter().fold(shared.options(), Options::tuning);
        let claim = |inputs: &[PathBuf]| OutputFile::claim(&self.output, self.force.existing(), inputs);
        let (file, page) =
            if subject == "-" || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("fight")) {
                let source = read_script(path)?;
                let file = claim(&inputs_of(&Script::from_source(Arc::clone(&source), &read)?))?;
                let ScriptPage { html, failures } = report::of_script(&source, &options)?;
                if let Some(first) = failures.first() {
                    say(&format_args!(
                        "warning: the script fails {} of its checks, first: {}",
                        failures.len(),
                        printable(first)
                    ));
                }
                (file, html)
            } else {
                let others =
                    project.iter().map(|project| project.arenas()).collect::<Result<Vec<_>, _>>()?.concat();
                let arenas: Vec<String> = std::iter::once(subject.clone())
                    .chain(others.into_iter().filter(|other| *other != subject))
                    .collect();
                let paths = arenas.iter().map(|arena| Ok(read.open_arena(arena)?.paths));
                let file = claim(&paths.collect::<Result<Vec<_>, Error>>()?.concat())?;
                let effort = Budget { fights: self.fights, search: self.effort, is_quick: self.quick };
                let study = Study::new(project.map(|project| project.name()), &arenas, &options, effort)?;
                let bars = MultiProgress::new();
                (file, report::of_arenas(&study, &|task, steps| meter(&bars, task, steps))?)
            };
        if file.is_standard_output() {
            return file.write(&page, out).map(|()| ExitStatus::Fine);
        }
        file.write(&page, out).inspect_err(|_| rescue(&page))?;
        let (name, size) =
            (printable(&self.output.display().to_string()), indicatif::DecimalBytes(page.len() as u64));
        writeln!(out, "wrote {name} ({size})")?;
        Ok(ExitStatus::Fine)
    }
}

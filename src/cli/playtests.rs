//! `indes playtests`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::files::files_under;
use super::measuring::OutputOptions;
use super::outputs::OutputFile;
use super::shared::{Interrupt, progress};
use super::{Done, ExitStatus, say};
use crate::lab::contest::USUAL_LIMIT;
use crate::playtests::{self, Inbox, Version};
use crate::report;
use crate::search::ladder::Ladder;
use crate::text::Error;

const LADDER_FIGHTS: usize = 48;

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  indes playtests inbox/\n  indes playtests inbox/ --ladder --output playtests.html --write fights/"
)]
pub struct Playtests {
    /// .playtest files and the terminal's recordings, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Also write a page in which every figure plays one of its fights
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put the win rates of the beginner, the player and the expert beside the testers'
    #[arg(long)]
    ladder: bool,
    #[command(flatten)]
    report: OutputOptions,
}

impl Playtests {
    pub fn run(&self, out: &mut impl Write) -> Done {
        self.report.start()?;
        let files = self
            .paths
            .iter()
            .map(|path| files_under(path, &["playtest", "fight"]))
            .collect::<Result<Vec<_>, _>>()?
            .concat();
        let page = self
            .output
            .as_deref()
            .map(|path| OutputFile::claim(path, self.report.existing(), &files))
            .transpose()?;
        let mut folder = self
            .report
            .folder(|stem| stem.split_once('-').is_some_and(|(number, _)| number.parse::<u32>().is_ok()))?;
        let mut inbox = Inbox::default();
        for file in &files {
            inbox.add_file(file);
        }
        let bar = progress(inbox.count() as u64);
        let found = inbox.replay(move || bar.inc(1));
        for reason in &found.left_out {
            say(&format_args!("left out {reason}"));
        }
        if found.fights.is_empty() {
            return Err(
                Error::new("there is no fight to read: expected .playtest files, or recordings").into()
            );
        }
        let mut versions = found.versions();
        let status = if self.ladder { climb(&mut versions)? } else { ExitStatus::Fine };
        let mut games = BTreeMap::new();
        for (number, fight) in (1..).zip(&found.fights) {
            folder.offer(&format!("{number:04}-{}", fight.game.arena), || {
                fight.recording(
                    games
                        .entry(&fight.game.version)
                        .or_insert_with(|| fight.game.open())
                        .as_ref()
                        .map_err(Clone::clone)?,
                )
            });
        }
        let (table, is_printed) =
            (playtests::table(&versions), page.as_ref().is_none_or(|page| !page.is_standard_output()));
        let printed = if is_printed {
            self.report.finish(&table, folder, status, out)
        } else {
            Ok(folder.finish().map(|()| status)?)
        };
        if let Some(page) = page {
            page.write(&report::of_playtests(&found, &versions)?, out)?;
        }
        printed
    }
}

fn climb(versions: &mut [Version]) -> Done {
    let interrupt = Interrupt::catch()?;
    for version in versions {
        let mut content = version.game.open()?.content;
        content.restore_shipped_brains()?;
        match Ladder::new(&content, 0, USUAL_LIMIT) {
            Ok(mut ladder) => {
                interrupt.watching(None, |progress| ladder.climb(LADDER_FIGHTS, progress));
                version.add_ladder(&ladder);
            }
            Err(error) => say(&format_args!("no ladder for {}: {}", version.title(), error.message())),
        }
    }
    Ok(interrupt.status())
}

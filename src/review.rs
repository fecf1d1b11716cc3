//! What differs between two versions of a game: its keys, its frame data, its tests and who wins.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use strum::{Display, EnumIter};

use crate::basics::units::TICKS_PER_S;
use crate::basics::{Name, printable};
use crate::content::shipped::Shelf;
use crate::content::{Content, Project};
use crate::lab::contest::Contest;
use crate::lab::{Cell, Lineup, balance, frames};
use crate::script::{Options, Script};
use crate::search::Intentions;
use crate::text::{Error, Source};

const LIMIT_S: u32 = 180;

#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq, PartialOrd, Ord)]
#[strum(serialize_all = "snake_case")]
pub enum Topic {
    Test,
    Wins,
    Key,
    Frames,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub topic: Topic,
    /// An arena, a fighter or a script. Empty for a key of the whole game.
    pub place: String,
    pub name: String,
    pub before: Cell,
    pub after: Cell,
    pub note: String,
}

pub struct Review<'a> {
    /// The older first.
    pub versions: [&'a Arc<Project>; 2],
    pub options: &'a Options,
    pub seeds: RangeInclusive<u64>,
    /// The newer version's. Each is run against both.
    pub scripts: &'a [PathBuf],
}

impl Difference {
    pub const COLUMNS: [&str; 6] = ["kind", "where", "name", "before", "after", "note"];

    fn new(topic: Topic, place: &str, name: &str, [before, after]: [Cell; 2]) -> Self {
        Self { topic, place: printable(place), name: printable(name), before, after, note: String::new() }
    }

    pub fn row(&self) -> Vec<Cell> {
        let Self { topic, place, name, before, after, note } = self.clone();
        vec![Cell::text(&topic), Cell::Text(place), Cell::Text(name), before, after, Cell::Text(note)]
    }
}

fn keys(place: &str, [old, new]: [&Content; 2]) -> Vec<Difference> {
    let cell = |text: Option<String>| match text.filter(|text| text != "None") {
        Some(text) => text.parse().map_or_else(|_| Cell::Text(printable(&text)), Cell::exact),
        None => Cell::Empty,
    };
    let difference = |setting: &crate::content::Setting| {
        Difference::new(
            Topic::Key,
            place,
            setting.key(),
            [old.present_value(setting), Some(setting.value())].map(cell),
        )
    };
    old.changes(new).iter().map(difference).collect()
}

fn frame_data(versions: [&Content; 2]) -> Result<Vec<Difference>, Error> {
    let (old, new, mut found) = (Lineup::of(versions[0], 0)?, Lineup::of(versions[1], 0)?, Vec::new());
    let was_there = |name: &&Name| old.names().any(|own| own == *name);
    for fighter in new.kinds().iter().filter_map(|kind| kind.iter().find(was_there)).map(Name::as_str) {
        let (before, after) = (frames::of(&old, fighter)?.rows, frames::of(&new, fighter)?.rows);
        for row in &after {
            let Some(twin) = before.iter().find(|twin| twin[0] == row[0]) else { continue };
            let cells = frames::COLUMNS.iter().zip(twin.iter().zip(row));
            let moved = cells.filter(|(column, (old, new))| {
                !frames::DERIVED.contains(column) && old.to_string() != new.to_string()
            });
            found.extend(moved.map(|(column, (old, new))| {
                Difference::new(
                    Topic::Frames,
                    fighter,
                    &format!("{} {column}", row[0]),
                    [old.clone(), new.clone()],
                )
            }));
        }
    }
    Ok(found)
}

impl Review<'_> {
    fn options(&self, version: usize) -> Options {
        self.options.clone().in_project(Some(Arc::clone(self.versions[version])))
    }

    /// Fails unless the game and each of its arenas load.
    pub fn check(&self, version: usize) -> Result<(), Error> {
        Content::of_project(self.versions[version])?;
        let arenas = self.versions[version].arenas()?;
        arenas.iter().try_for_each(|arena| self.options(version).open_arena(arena)?.build().map(drop))
    }

    /// `done` is called after each pair of fights.
    pub fn differences(&self, done: impl Fn() + Sync) -> Result<Vec<Difference>, Error> {
        let [old_game, new_game] = self.versions.map(Content::of_project);
        let mut found = keys("", [&old_game?, &new_game?]);
        let of_game = found.clone();
        let [before, after] = [self.versions[0].arenas()?, self.versions[1].arenas()?];
        for arena in before.iter().chain(&after).collect::<BTreeSet<_>>() {
            let presence = [&before, &after]
                .map(|all| if all.contains(arena) { Cell::text("present") } else { Cell::Empty });
            if presence.contains(&Cell::Empty) {
                found.push(Difference::new(Topic::Key, arena, "the whole arena", presence));
                continue;
            }
            let (old, new) = (self.options(0).open_arena(arena)?, self.options(1).open_arena(arena)?);
            let changed = keys(arena, [&old, &new]);
            if !changed.is_empty() {
                let is_own = |key: &Difference| {
                    of_game.iter().all(|known| (&known.name, &known.after) != (&key.name, &key.after))
                };
                found.extend(changed.into_iter().filter(is_own));
                // A fighter who is in several arenas is listed once.
                let moved: Vec<_> =
                    frame_data([&old, &new])?.into_iter().filter(|row| !found.contains(row)).collect();
                found.extend(moved.into_iter().chain([self.wins(arena, [old, new], &done)?]));
            }
        }
        found.extend(self.overlays());
        if !found.is_empty() {
            found.extend(
                self.scripts.iter().map(|path| self.flips(path)).collect::<Result<Vec<_>, _>>()?.concat(),
            );
        }
        found.sort_by_key(|difference| difference.topic);
        Ok(found)
    }

    fn overlays(&self) -> Vec<Difference> {
        let text = |project: &Project, name: &str| {
            Some(Source::read(&project.find(Shelf::Overlays, name)?).ok()?.text.replace('\r', ""))
        };
        let names: BTreeSet<String> =
            self.versions.iter().flat_map(|project| project.names(Shelf::Overlays)).collect();
        let difference = |name: &String| {
            let [old, new] = self.versions.map(|project| text(project, name));
            let cell = |text: &Option<String>, word| text.as_ref().map_or(Cell::Empty, |_| Cell::text(word));
            let cells = [cell(&old, "present"), cell(&new, if old.is_some() { "edited" } else { "present" })];
            (old != new).then(|| Difference::new(Topic::Key, name, "the whole overlay", cells))
        };
        names.iter().filter_map(difference).collect()
    }

    fn wins(
        &self,
        arena: &str,
        [old, new]: [Content; 2],
        done: impl Fn() + Sync,
    ) -> Result<Difference, Error> {
        let (old, new) =
            (Contest::new(old, LIMIT_S * TICKS_PER_S)?, Contest::new(new, LIMIT_S * TICKS_PER_S)?);
        let ([before, after], change) = balance::paired_wins([&old, &new], &self.seeds, done);
        let verdict = if change.excludes_zero() { "" } else { ": no detectable change" };
        Ok(Difference {
            note: format!("{:+.0} points ({:+.0} to {:+.0}){verdict}", change.value, change.low, change.high),
            ..Difference::new(
                Topic::Wins,
                arena,
                "win_percent",
                [before, after].map(|rate| Cell::number(rate, 0)),
            )
        })
    }

    /// The lines that fail in one version only. A script that the older can't load is new.
    fn flips(&self, path: &std::path::Path) -> Result<Vec<Difference>, Error> {
        let (source, inside) =
            (Source::read(path)?, path.strip_prefix(&self.versions[1].folder).unwrap_or(path));
        let failures = |version: usize| {
            // Its paths lead to that version's files.
            let path = Some(self.versions[version].folder.join(inside));
            let source =
                Source { name: source.name.clone(), path, text: source.text.clone(), is_shipped: false };
            let script = Script::from_source(Arc::new(source), &self.options(version))?;
            Intentions::read(&script).map(|_| script.run().failures)
        };
        let (old, new) = (failures(0).ok(), failures(1)?);
        let lines: BTreeSet<usize> = old.iter().flatten().chain(&new).map(crate::Failure::line).collect();
        let flip = |line: usize| {
            let [was, is] = [old.as_deref().unwrap_or_default(), &new]
                .map(|all| all.iter().find(|failure| failure.line() == line));
            let word = |has_failed| Cell::text(if has_failed { "fails" } else { "passes" });
            let cells = [if old.is_some() { word(was.is_some()) } else { Cell::Empty }, word(is.is_some())];
            let text = source.text.lines().nth(line - 1).unwrap_or_default().trim();
            (was.is_some() != is.is_some()).then(|| Difference {
                note: is.map(|failure| failure.message().to_owned()).unwrap_or_default(),
                ..Difference::new(Topic::Test, &format!("{}:{line}", inside.display()), text, cells)
            })
        };
        Ok(lines.into_iter().filter_map(flip).collect())
    }
}

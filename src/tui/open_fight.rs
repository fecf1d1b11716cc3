//! What is being played or watched: loading it, loading it again, and keeping it.

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use super::record::{Record, state_folder};
use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::bout::{Bout, Cue, History, Input, Retune};
use crate::content::Content;
use crate::play::{Grade, Session};
use crate::script::{Failure, MAX_RETUNES, Options, Script, last_exchange, recording};
use crate::store;
use crate::text::{Error, Source};

const FIGHTS_KEPT: usize = 10;

#[derive(Clone, Debug)]
pub enum Opened {
    Arena { name: String, hero_brain: Option<String> },
    Script(Arc<Source>),
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub subject: Opened,
    pub options: Options,
    /// A shipped style from the arena chooser, which replaces any other.
    pub style: Option<&'static str>,
    /// The grade that the player has earned here. It applies if the arena opens on the easiest.
    pub earned: Option<Name>,
}

impl Origin {
    pub fn new(subject: Opened, options: Options) -> Self {
        Self { subject, options, style: None, earned: None }
    }

    /// The arena's name, if a person is to play it.
    pub fn arena_by_keyboard(&self) -> Option<&str> {
        if let Opened::Arena { name, hero_brain: None } = &self.subject { Some(name) } else { None }
    }

    pub fn with_record(self, record: &Record) -> Self {
        let is_chosen = self.options.grade.is_some()
            || self.options.settings.iter().any(|setting| setting.contains("brain"));
        Self {
            earned: self.arena_by_keyboard().filter(|_| !is_chosen).and_then(|name| record.earned(name)),
            ..self
        }
    }
}

/// A session, and where it came from.
pub struct OpenFight {
    pub origin: Origin,
    session: Session,
    /// The run as it went before the last reload.
    pub ghost: Option<History>,

    /// Where playback stops, until it is taken over.
    pub script_end: Option<Tick>,
    /// The first of a watched script's expectations that doesn't hold.
    pub failure: Option<Failure>,

    /// Between two terminals, the ticks from this one on rest on a guess, and are not saved.
    pub confirmed: Option<Tick>,
    /// The frontier when it was last kept.
    kept_at: Tick,
    /// What the files last said, without any retunes.
    on_disk: Content,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reloaded {
    Unchanged,
    FromNowOn,
    Replayed,
    Restarted,
}

impl Deref for OpenFight {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl DerefMut for OpenFight {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}

impl OpenFight {
    pub fn open(origin: Origin) -> Result<Self, Error> {
        // Seeds of a few digits are easy to pass on.
        let seed = origin.options.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 10_000);
        Self::with_seed(origin, seed)
    }

    /// The first round between two terminals.
    pub fn online(origin: Origin, session: Session) -> Self {
        let on_disk = session.history.first_content().clone();
        Self {
            origin,
            session,
            on_disk,
            ghost: None,
            script_end: None,
            failure: None,
            confirmed: Some(0),
            kept_at: 0,
        }
    }

    pub fn begin_round(&mut self, session: Session) {
        (self.session, self.confirmed, self.kept_at) = (session, Some(0), 0);
    }

    pub fn set_paths(&mut self, paths: Vec<PathBuf>) {
        self.on_disk.paths = paths;
    }

    fn with_seed(origin: Origin, seed: u64) -> Result<Self, Error> {
        let mut failure = None;
        let (mut history, script_end) = match &origin.subject {
            Opened::Arena { name, hero_brain } => {
                let mut content = origin.options.open_arena_to_play(name, hero_brain.is_none())?;
                origin.style.iter().try_for_each(|style| content.add_layer(style, Path::new("")))?;
                hero_brain.iter().try_for_each(|brain| content.give_hero_brain(brain))?;
                let mut bout = Bout::new(&content.build()?, seed);
                let is_easiest = Grade::of(&bout).is_some_and(|grade| grade.easier.is_none());
                let is_known = |grade: &&Name| bout.minds().brains().all.contains_key(grade);
                if let Some(grade) = origin.earned.as_ref().filter(|_| is_easiest).filter(is_known) {
                    content.give_foes_grade(grade)?;
                    bout = Bout::new(&content.build()?, seed);
                }
                // The hero's own brain is for the tools.
                let hero = bout.fight().setup().hero();
                bout.minds_mut().switch(hero, hero_brain.is_some());
                (History::new(content, bout, Vec::new()), None)
            }
            Opened::Script(source) => {
                let script = Script::from_source(Arc::clone(source), &origin.options)?;
                failure = script.play().failures.into_iter().next();
                let (history, _) = script.history();
                let end = history.frontier();
                (history, Some(end))
            }
        };
        history.seek(0);
        let hero = [history.fight().setup().hero()];
        let is_live = script_end.is_none() && !history.bout().minds().is_on(hero[0]);
        Ok(Self {
            origin,
            on_disk: history.first_content().clone(),
            session: Session::new(history, if is_live { &hero } else { &[] }, &hero),
            ghost: None,
            script_end,
            failure,
            confirmed: None,
            kept_at: 0,
        })
    }

    /// The origin as its files now are.
    pub fn fresh_origin(&self) -> Result<Origin, Error> {
        let mut origin = self.origin.clone();
        if let Opened::Script(source) = &mut origin.subject
            && let Some(path) = &source.path
        {
            *source = Source::read(path)?;
        }
        Ok(origin)
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        let script =
            if let Opened::Script(source) = &self.origin.subject { source.path.clone() } else { None };
        self.on_disk.paths.iter().cloned().chain(script).collect()
    }

    /// Gives way to another, which takes over the practice.
    pub fn replace(&mut self, mut other: Self) {
        other.practice = std::mem::take(&mut self.practice);
        *self = other;
    }

    /// Takes up changed files. If they are broken, nothing changes.
    /// Also gives the first attack that changed.
    pub fn reload(&mut self, is_running: bool) -> Result<(Reloaded, Option<Name>), Error> {
        let fresh = Self::with_seed(self.fresh_origin()?, self.history.fight().seed())?;
        let changes = self.on_disk.tuning_changes(&fresh.on_disk);
        let mut attacks = changes.iter().filter_map(|setting| setting.entry_of(&["melee", "attacks"]));
        let attack = attacks.find(|name| fresh.history.fight().rules().melee.attacks.contains_key(name));
        Ok((self.take_up(fresh, is_running)?, attack))
    }

    fn take_up(&mut self, mut fresh: Self, is_running: bool) -> Result<Reloaded, Error> {
        let (tick, changes) = (self.history.tick(), self.on_disk.changes(&fresh.on_disk));
        let is_watching = self.script_end.is_some();
        let is_same_script = match (&self.origin.subject, &fresh.origin.subject) {
            (Opened::Script(old), Opened::Script(new)) => old.text == new.text,
            _ => true,
        };
        if changes.is_empty() && (is_same_script || !is_watching) {
            return Ok(Reloaded::Unchanged);
        }
        let (old, new) = (self.history.fight().setup(), fresh.history.fight().setup());
        if !is_watching && !old.can_become(new) {
            self.keep()?;
            self.replace(fresh);
            return Ok(Reloaded::Restarted);
        }
        let is_retune = |cue: &&Cue| cue.input.retune().is_some();
        let has_room = self.history.cues().iter().filter(is_retune).count() < MAX_RETUNES;
        if is_running && !is_watching && !self.is_reviewing() && old.starts_like(new) && has_room {
            let (retune, _) = Retune::new(&self.history.content().settled()?, changes)?;
            self.history.give([Input::Retune(retune)]);
            (self.on_disk, self.origin) = (fresh.on_disk, fresh.origin);
            return Ok(Reloaded::FromNowOn);
        }
        if !is_watching {
            let cues = self.history.cues().iter().filter(|cue| !is_retune(cue)).cloned().collect();
            fresh.history = History::new(fresh.on_disk.clone(), fresh.history.first().clone(), cues);
            fresh.history.seek(self.history.frontier());

            (fresh.script_end, fresh.failure) = (None, None);
        }
        let end = fresh.history.frontier();
        fresh.history.seek(tick.min(end));
        // The same people stay in their seats.
        std::mem::swap(&mut self.session.history, &mut fresh.session.history);
        std::mem::swap(&mut self.session, &mut fresh.session);
        let old = std::mem::replace(self, fresh);
        self.ghost = Some(old.session.history);
        Ok(Reloaded::Replayed)
    }

    /// Gives the hero to the keyboard from this tick, and wakes every other brain.
    pub fn take_over(&mut self) -> Result<(), Error> {
        let kept = self.keep();
        self.history.cut();
        self.kept_at = self.history.frontier();
        let setup = Arc::clone(self.history.fight().setup());
        let is_thinker = |id: &FighterId| *id == setup.hero() || setup.entrants[id.0].spec.has_brain();
        let switches = setup.ids().filter(is_thinker).map(|by| (by, by != setup.hero()));
        let needed: Vec<_> =
            switches.filter(|&(by, is_on)| self.history.bout().minds().is_on(by) != is_on).collect();
        self.history.give(needed.into_iter().map(|(by, is_on)| Input::Brain { by, is_on }));
        self.sit(setup.hero());
        (self.script_end, self.ghost, self.failure) = (None, None, None);
        kept.map(drop)
    }

    /// Goes on from a saved history, under the files as they now are.
    pub fn resume(&mut self, history: History) -> Result<(), Error> {
        // A watched script's retunes are its own, and not changes to the files.
        let changes = if matches!(self.origin.subject, Opened::Arena { .. }) {
            history.content().changes(&self.on_disk)
        } else {
            history.first_content().changes(&self.on_disk)
        };
        let retune =
            (!changes.is_empty()).then(|| Retune::new(&history.content().settled()?, changes)).transpose()?;
        let has_room = history.cues().iter().filter(|cue| cue.input.retune().is_some()).count() < MAX_RETUNES;
        if retune
            .as_ref()
            .is_some_and(|(_, loaded)| !has_room || !history.fight().setup().can_become(&loaded.setup))
        {
            return Err(Error::new("The arena has changed too much since that position was saved."));
        }
        (self.kept_at, self.history) = (history.frontier(), history);
        self.take_over()?;
        self.history.give(retune.map(|(retune, _)| Input::Retune(retune)));
        Ok(())
    }

    /// Starts again from what was last loaded.
    pub fn rewind_to_start(&mut self) {
        self.history.seek(0);
        if self.script_end.is_none() {
            self.history.cut();
        }
        (self.has_had_input, self.kept_at, self.ghost) = (false, 0, None);
    }

    fn stem(&self) -> &str {
        self.history.fight().setup().name.as_str()
    }

    fn settled(&self) -> Cow<'_, History> {
        self.confirmed.map_or(Cow::Borrowed(&self.history), |tick| Cow::Owned(self.history.up_to(tick)))
    }

    pub fn save_recording(&self) -> Result<PathBuf, Error> {
        store::write_new(Path::new(""), self.stem(), &recording(&self.settled()))
    }

    pub fn save_test(&self) -> Result<PathBuf, Error> {
        store::write_new(Path::new(""), &format!("{}-test", self.stem()), &last_exchange(&self.settled())?)
    }

    /// Adds the fight to the last few in the user's state folder, if it had any input.
    pub fn keep(&mut self) -> Result<Option<PathBuf>, Error> {
        let frontier = self.confirmed.unwrap_or(self.history.frontier());
        if !self.has_had_input || std::mem::replace(&mut self.kept_at, frontier) == frontier {
            return Ok(None);
        }
        let folder = state_folder()?.join("fights");
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let path =
            store::write_new(&folder, &format!("{now:013}-{}", self.stem()), &recording(&self.settled()))?;

        // Only what was named here is pruned: a file that the user renamed is theirs.
        let is_ours = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            path.extension().is_some_and(|extension| extension == "fight")
                && name
                    .split_once('-')
                    .is_some_and(|(time, _)| time.len() == 13 && time.parse::<u64>().is_ok())
        };
        let mut kept: Vec<PathBuf> = std::fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .filter(is_ours)
            .collect();
        kept.sort();
        for old in kept.iter().rev().skip(FIGHTS_KEPT).filter(|old| **old != path) {
            _ = std::fs::remove_file(old);
        }
        Ok(Some(path))
    }
}

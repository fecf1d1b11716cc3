//! An arena's fighters, and which of them an attack is measured with.

use std::sync::{Arc, Mutex, PoisonError};

use super::bench::{Bench, Subject};
use super::usage::Usage;
use crate::basics::{Name, suggest};
use crate::content::{Content, Loaded, Setting};
use crate::fight::FighterSpec;
use crate::melee::Pick;
use crate::reach::Maker;
use crate::script::Options;
use crate::text::Error;

#[derive(Debug)]
pub struct Lineup {
    content: Content,
    loaded: Loaded,
    makers: Vec<Maker>,
    /// Settings for the two in the hall, who are `hero` and `foe` there.
    gear: Vec<String>,
    seed: u64,
    benches: Mutex<Vec<Arc<Bench>>>,
}

impl Lineup {
    /// Without an arena or a project they are two plain fighters with longswords. Dice are off unless the
    /// options turn them back on, so that geometry alone decides.
    pub fn open(arena: Option<&str>, gear: Vec<String>, options: &Options) -> Result<Self, Error> {
        let mut content = options.base(options.project_of(arena.unwrap_or_default())?)?;
        match arena {
            Some(arena) => content.open_arena(arena, "".as_ref())?,
            None if content.project.is_some() => content.open_arena(&content.usual_arena()?, "".as_ref())?,
            None => content.open_hall()?,
        }
        content.add_layer("no_dice", "".as_ref())?;
        options.apply(&mut content)?;
        Self::new(content, gear, options.seed.unwrap_or(0))
    }

    /// Of an arena that is already open.
    pub fn of(content: &Content, seed: u64) -> Result<Self, Error> {
        let mut content = content.clone();
        content.add_layer("no_dice", "".as_ref())?;
        Self::new(content, Vec::new(), seed)
    }

    fn new(content: Content, gear: Vec<String>, seed: u64) -> Result<Self, Error> {
        let loaded = content.build()?;
        Ok(Self { makers: loaded.makers(), content, loaded, gear, seed, benches: Mutex::default() })
    }

    /// A fighter in each of its phases, or else a template. Without a name it is the hero.
    fn versions_of(&self, name: Option<&str>) -> Result<Vec<&Maker>, Error> {
        let setup = &self.loaded.setup;
        let name = name.map_or_else(|| setup.name_of(setup.hero()).clone(), Name::new);
        let is_fighter = setup.find(&name).is_some();
        let is_it = |maker: &&Maker| maker.role.name == name && maker.role.phases.is_some() == is_fighter;
        let found: Vec<&Maker> = self.makers.iter().filter(is_it).collect();
        if found.is_empty() {
            return Err(Error::new(suggest("fighter", name.as_str(), self.names())));
        }
        Ok(found)
    }

    /// The arena's fighters.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.loaded.setup.entrants.iter().map(|entrant| &entrant.spec.name)
    }

    /// The arena's fighters, the hero first, grouped with those who differ only in name, side and place.
    pub fn kinds(&self) -> Vec<Vec<Name>> {
        let (setup, mut kinds) = (&self.loaded.setup, Vec::<Vec<&FighterSpec>>::new());
        let others = setup.ids().filter(|&id| id != setup.hero());
        for spec in std::iter::once(setup.hero()).chain(others).map(|id| &setup.entrants[id.0].spec) {
            match kinds.iter_mut().find(|kind| kind[0].is_of_a_kind_with(spec)) {
                Some(kind) => kind.push(spec),
                None => kinds.push(vec![spec]),
            }
        }
        kinds.into_iter().map(|kind| kind.into_iter().map(|spec| spec.name.clone()).collect()).collect()
    }

    fn hero(&self) -> Result<&Maker, Error> {
        Ok(self.versions_of(None)?[0])
    }

    /// The hero, unless it is on the same side; then the first who is not.
    fn opponent_of<'a>(&'a self, maker: &'a Maker) -> Result<&'a Maker, Error> {
        let setup = &self.loaded.setup;
        let team = maker.role.phases.and(setup.find(&maker.role.name)).map(|id| setup.starting_team_of(id));
        let foe = std::iter::once(setup.hero())
            .chain(setup.ids())
            .find(|&id| Some(setup.starting_team_of(id)) != team);
        foe.map_or(Ok(maker), |foe| Ok(self.versions_of(Some(setup.name_of(foe).as_str()))?[0]))
    }

    fn bench_of(&self, makers: [&Maker; 2]) -> Result<Arc<Bench>, Error> {
        let mut benches = self.benches.lock().unwrap_or_else(PoisonError::into_inner);
        let roles = makers.map(|maker| &maker.role);
        if let Some(known) =
            benches.iter().find(|bench| bench.makers.each_ref().map(|maker| &maker.role) == roles)
        {
            return Ok(Arc::clone(known));
        }
        let mut content = self.content.clone();
        content.move_to_hall(roles)?;
        self.gear.iter().try_for_each(|setting| content.set(&Setting::parse(setting)?))?;
        let bench =
            Arc::new(Bench::new(content, makers.map(Maker::clone), self.seed, self.loaded.setup.lag)?);
        benches.push(Arc::clone(&bench));
        Ok(bench)
    }

    fn attacking(&self, maker: &Maker) -> Result<Arc<Bench>, Error> {
        self.bench_of([maker, self.opponent_of(maker)?])
    }

    /// That fighter as it starts, against its opponent.
    pub fn bench(&self, by: Option<&str>) -> Result<Arc<Bench>, Error> {
        self.attacking(self.versions_of(by)?[0])
    }

    /// The same two, with the hero first if it is one of them.
    pub fn duel(&self, with: Option<&str>) -> Result<Arc<Bench>, Error> {
        let fighter = self.versions_of(with)?[0];
        let opponent = self.opponent_of(fighter)?;
        self.bench_of(if opponent.role == self.hero()?.role {
            [opponent, fighter]
        } else {
            [fighter, opponent]
        })
    }

    /// Some of a fighter's moves. An attack that it gains in a later phase is measured in that phase.
    pub fn subjects(&self, by: Option<&str>, moves: fn(&Bench) -> Vec<Pick>) -> Result<Vec<Subject>, Error> {
        let (rules, versions) = (&self.loaded.setup.rules, self.versions_of(by)?);
        let mut subjects: Vec<Subject> = Vec::new();
        for (index, &maker) in versions.iter().enumerate() {
            let is_new = |name: &Name| !versions[..index].iter().any(|earlier| earlier.can_make(name, rules));
            if index == 0 || maker.asks_for(rules).iter().any(is_new) {
                let (bench, known) = (self.attacking(maker)?, subjects.len());
                for choice in moves(&bench) {
                    if subjects[..known]
                        .iter()
                        .all(|earlier| earlier.choice.attack.name != choice.attack.name)
                    {
                        subjects.push(Subject { bench: Arc::clone(&bench), choice });
                    }
                }
            }
        }
        Ok(subjects)
    }

    /// The moves that a name means. Unless `by` says who makes them, the hero does if it can, and
    /// otherwise their owner. One that nobody has is the hero's.
    pub fn named(&self, text: &str, by: Option<&str>) -> Result<Vec<Subject>, Error> {
        let first = self.bench(by)?;
        let attack = match first.moves_named(text) {
            Ok(moves) => moves[0].attack.name.clone(),
            Err(unknown) => self.without_side(text).ok_or(unknown)?,
        };
        let bench = if first.every_attack().iter().any(|choice| choice.attack.name == attack) {
            first
        } else {
            self.owner_of(&attack, by)?.map_or(Ok(first), |owner| self.attacking(owner))?
        };
        let subject = |choice| Subject { bench: Arc::clone(&bench), choice };
        Ok(bench.moves_named(text)?.into_iter().map(subject).collect())
    }

    /// The move or the ability that a name means, unless an attack has that name. Its maker is
    /// `by`, or else the first who has it, or else the hero.
    pub fn usage(&self, text: &str, by: Option<&str>) -> Result<Option<Usage>, Error> {
        let rules = &self.loaded.setup.rules;
        let name = rules.usable(&Name::new(text)).ok().filter(|name| !rules.melee.attacks.contains_key(name));
        let Some(name) = name else { return Ok(None) };
        let versions = self.versions_of(by)?;
        let mut candidates = versions.iter().copied().chain(self.makers.iter().filter(|_| by.is_none()));
        match candidates.find(|maker| maker.asks_for(rules).contains(&name)) {
            None if !rules.melee.moves.contains_key(&name) => Err(Error::new(format!(
                "`{name}` is an ability that nobody measured here has: name it in a fighter's `abilities`"
            ))),
            maker => Ok(Some(Usage { bench: self.attacking(maker.unwrap_or(versions[0]))?, name })),
        }
    }

    fn without_side(&self, text: &str) -> Option<Name> {
        let name = Name::new(text.rsplit_once(['-', '_', ' '])?.0);
        self.loaded.setup.rules.melee.attacks.contains_key(&name).then_some(name)
    }

    fn owner_of(&self, attack: &Name, by: Option<&str>) -> Result<Option<&Maker>, Error> {
        let can_make = |maker: &&Maker| maker.can_make(attack, &self.loaded.setup.rules);
        let chosen = self.versions_of(by)?.into_iter().find(can_make);
        if chosen.is_some() || by.is_some() {
            return Ok(chosen);
        }
        let hero = &self.hero()?.role.name;
        let mut owners: Vec<&Maker> =
            self.makers.iter().filter(can_make).filter(|maker| maker.role.name != *hero).collect();
        // Fighters come before templates, and count instead of them.
        let has_fighter = owners.first().is_some_and(|first| first.role.phases.is_some());
        owners.retain(|maker| maker.role.phases.is_some() == has_fighter);
        owners.dedup_by_key(|maker| maker.role.name.clone());
        if let [first, _, ..] = owners.as_slice() {
            let names: Vec<&str> = owners.iter().take(8).map(|maker| maker.role.name.as_str()).collect();
            return Err(Error::new(format!(
                "`{attack}` is made by `{}`, and not by `{hero}`: choose one, as in `by {1}` after the names of a `require`, or `--fighter {1}`",
                names.join("`, `"),
                crate::text::quote(first.role.name.as_str()),
            )));
        }
        Ok(owners.pop())
    }
}

//! All that stays the same throughout a fight: its rules, the ground and the roster, checked.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::phases::Phase;
use super::plan::When;
use super::verbs::{Declared, Reader};
use super::waves::Arrival;
use super::{Condition, Difficulty, FighterSpec, Goal, Kit, MAX_FIGHTERS, Plan, Rules, Vocabulary};
use crate::arena::{Grid, Zone};
use crate::basics::settings::{Check, Fault};
use crate::basics::units::{Tick, ticks};
use crate::basics::{Catalog, FighterId, Name, printable, suggest};
use crate::resolution::Stat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeamId(pub usize);

#[derive(Clone, Debug)]
pub struct Entrant {
    pub spec: FighterSpec,
    pub team: TeamId,
    /// The wave that brings it, unless it is there from the start.
    pub wave: Option<usize>,
    pub kit: Arc<Kit>,
    pub(super) phases: Vec<Phase>,
    /// Its index in its wave's list, or in the arena's.
    listed_at: usize,
}

impl Entrant {
    /// Places a fault in this fighter's entry of the arena.
    pub fn blame(&self, fault: Fault) -> Fault {
        blame(fault, self.wave, self.listed_at)
    }

    /// The same, in what it is after this many phases.
    pub fn blame_after(&self, phases: usize, fault: Fault) -> Fault {
        self.blame(match phases.checked_sub(1) {
            Some(index) => fault.inside("fighter").inside(&index).inside("phases"),
            None => fault,
        })
    }
}

fn blame(fault: Fault, wave: Option<usize>, listed_at: usize) -> Fault {
    let fault = fault.inside(&listed_at).inside("fighters");
    match wave {
        Some(wave) => fault.inside(&wave).inside("waves"),
        None => fault,
    }
}

#[derive(Clone, Debug)]
pub struct Setup {
    pub rules: Arc<Rules>,
    pub name: Name,
    pub about: String,
    pub difficulty: Option<Difficulty>,
    pub grid: Grid,
    pub zones: Vec<Zone>,
    /// Everyone who will ever take part, later waves included.
    pub entrants: Vec<Entrant>,
    pub teams: Vec<Name>,
    pub waves: Vec<Arrival>,
    pub max_attackers: Option<u32>,
    pub goal: Goal,
    pub respawn_s: Option<f32>,
    pub refill_s: Option<f32>,
    /// What a fighter can be transformed into.
    pub forms: Catalog<Kit>,
    /// Whether attacks and moves can be made whatever their `when` and `costs`.
    pub waives: bool,
    /// How late the hero's intents act.
    pub lag: Tick,
    /// Those of every fighter and template, in order of name.
    pub meters: Vec<Declared>,
    pub triggers: BTreeSet<Name>,
    /// The `when` of each attack, move and effect, by its text.
    pub(super) conditions: BTreeMap<String, Condition>,
}

/// A fault, and where its path starts.
#[derive(Debug)]
pub enum SetupFault {
    Plan(Fault),
    Tuning(Fault),
}

impl From<Fault> for SetupFault {
    fn from(fault: Fault) -> Self {
        Self::Plan(fault)
    }
}

impl Setup {
    pub fn new(plan: Plan, default_name: &str, rules: Arc<Rules>) -> Result<Self, SetupFault> {
        let form = |name: &Name, spec| match Kit::new(spec, &rules) {
            Ok(kit) => Ok((name.clone(), Arc::new(kit))),
            Err(fault) => Err(fault.inside(name).inside("templates")),
        };
        let shared = rules.templates.iter().map(|(name, spec)| form(name, spec));
        let mut setup = Self {
            forms: shared
                .chain(plan.templates.iter().map(|(name, spec)| form(name, spec)))
                .collect::<Result<_, Fault>>()?,
            waives: plan.waive,
            lag: ticks(plan.lag_s),
            meters: Vec::new(),
            triggers: BTreeSet::new(),
            conditions: BTreeMap::new(),
            name: plan.name.unwrap_or_else(|| Name::new(default_name)),
            about: printable(&plan.about.split_whitespace().collect::<Vec<_>>().join(" ")),
            difficulty: plan.difficulty,
            grid: Grid::from_rows(&plan.map).map_err(|fault| fault.inside("map"))?,
            zones: plan.zones,
            entrants: Vec::new(),
            teams: Vec::new(),
            waves: Vec::new(),
            max_attackers: plan.max_attackers,
            goal: plan.win,
            respawn_s: plan.respawn_s,
            refill_s: plan.refill_s,
            rules,
        };
        let (rules, waves) = (Arc::clone(&setup.rules), plan.waves.iter().flat_map(|wave| &wave.fighters));
        let templates = rules.templates.values().map(Arc::as_ref).chain(plan.templates.values());
        setup.declare(plan.fighters.iter().chain(waves).chain(templates));
        let arrivals: Vec<When> = plan.waves.iter().map(|wave| wave.when.clone()).collect();
        let later = plan.waves.into_iter().enumerate().map(|(index, wave)| (Some(index), wave.fighters));
        for (wave, specs) in std::iter::once((None, plan.fighters)).chain(later) {
            for (listed_at, spec) in specs.into_iter().enumerate() {
                setup.enrol(spec, wave, listed_at).map_err(|fault| blame(fault, wave, listed_at))?;
            }
        }
        setup.check_names()?;
        // A fighter has a template's faults too, and the template is where they are written.
        setup.read_templates(&rules.templates).map_err(SetupFault::Tuning)?;
        setup.read_templates(&plan.templates)?;
        setup.read_conditions(&arrivals)?;
        setup.conditions.extend(setup.read_tuning().map_err(SetupFault::Tuning)?);
        Ok(setup)
    }

    /// These can name any fighter, so they are read once the roster is whole.
    fn read_conditions(&mut self, arrivals: &[When]) -> Check {
        for index in 0..self.entrants.len() {
            let entrant = &self.entrants[index];
            let mut reader = Reader::new(Vocabulary { is_in_use: !self.waives, ..Vocabulary::of(self) });
            let kit = reader.kit(&entrant.spec).map_err(|fault| entrant.blame(fault))?;
            let phases = Phase::all_of(&entrant.spec, &mut reader).map_err(|fault| entrant.blame(fault))?;
            self.conditions.extend(reader.conditions);
            (self.entrants[index].kit, self.entrants[index].phases) = (kit, phases);
        }
        for (index, when) in arrivals.iter().enumerate() {
            let arrival = Arrival::new(when, &Vocabulary::of(self));
            self.waves.push(arrival.map_err(|fault| fault.inside("when").inside(&index).inside("waves"))?);
        }
        Ok(())
    }

    /// No fighter here need be like one, so they can name fighters of other arenas.
    fn read_templates<T: Borrow<FighterSpec>>(&mut self, templates: &BTreeMap<Name, T>) -> Check {
        for (name, spec) in templates {
            let mut reader = Reader::new(Vocabulary { is_in_use: false, ..Vocabulary::of(self) });
            let kit = Phase::all_of(spec.borrow(), &mut reader).and_then(|_| reader.kit(spec.borrow()));
            self.conditions.extend(reader.conditions);
            self.forms.insert(name.clone(), kit.map_err(|fault| fault.inside(name).inside("templates"))?);
        }
        Ok(())
    }

    fn enrol(&mut self, spec: FighterSpec, wave: Option<usize>, listed_at: usize) -> Check {
        let kit = Kit::new(&spec, &self.rules)?;
        let radius_of = |kit: &Kit| self.rules.physics.body.radius_m * kit.stats[Stat::Size];
        let radius_m = radius_of(&kit);
        let overlaps = |other: &&Entrant| {
            other.wave == wave && other.spec.at.distance(spec.at) < radius_m + radius_of(&other.kit) - 1e-4
        };
        let refuse = |key: &str, message: String| Err(Fault::new(message).inside(key));
        if self.entrants.len() == MAX_FIGHTERS {
            return refuse("name", format!("too many fighters: the limit is {MAX_FIGHTERS}"));
        }
        if self.find(&spec.name).is_some() {
            return refuse("name", format!("there is already a fighter named `{}`", spec.name));
        }
        if !self.grid.has_room(spec.at, radius_m) {
            let size = self.grid.size();
            let advice =
                format!("it needs {radius_m:.2} m of floor all round, on a map of {} x {} m", size.x, size.y);
            return refuse(
                "at",
                format!("`{}` is inside a wall or pillar, or off the map: {advice}", spec.name),
            );
        }
        if let Some(other) = self.entrants.iter().find(overlaps) {
            return refuse(
                "at",
                format!(
                    "`{}` is inside `{}`: these two stand at least {} m apart",
                    spec.name,
                    other.spec.name,
                    radius_m + radius_of(&other.kit)
                ),
            );
        }
        let team = TeamId(self.teams.iter().position(|team| *team == spec.team).unwrap_or(self.teams.len()));
        self.teams.extend((team.0 == self.teams.len()).then(|| spec.team.clone()));
        self.entrants.push(Entrant { kit: Arc::new(kit), phases: Vec::new(), spec, team, wave, listed_at });
        Ok(())
    }

    fn check_names(&self) -> Check {
        if self.entrants.first().is_none_or(|first| first.wave.is_some()) {
            return Err(Fault::new("an arena needs a fighter, such as `fighters: [(name: \"hero\", team: \"blue\", at: (1.5, 1.5))]`").inside("fighters"));
        }
        for (index, zone) in self.zones.iter().enumerate() {
            if !zone.from.cmplt(self.grid.size()).all() {
                return Err(Fault::new("this zone lies wholly off the map")
                    .inside("from")
                    .inside(&index)
                    .inside("zones"));
            }
            if self.zones[..index].iter().any(|earlier| earlier.name == zone.name) {
                return Err(Fault::new(format!("there is already a zone named `{}`", zone.name))
                    .inside("name")
                    .inside(&index)
                    .inside("zones"));
            }
        }
        for entrant in &self.entrants {
            for (phases, spec) in entrant.spec.in_every_phase().enumerate() {
                for (index, name) in spec.consents.iter().enumerate() {
                    self.find_or_suggest(name).map_err(|message| {
                        entrant.blame_after(phases, Fault::new(message).inside(&index).inside("consents"))
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Whether a fight could go on under the other setup: the same people, phases, waves and zones.
    pub fn can_become(&self, other: &Self) -> bool {
        self.entrants.len() == other.entrants.len()
            && self.entrants.iter().zip(&other.entrants).all(|(old, new)| {
                (&old.spec.name, old.wave, old.phases.len()) == (&new.spec.name, new.wave, new.phases.len())
            })
            && self.waves.len() == other.waves.len()
            && self.zones.len() == other.zones.len()
    }

    /// Whether the other differs only in what can change in mid-fight, and not in how it starts.
    pub fn starts_like(&self, other: &Self) -> bool {
        let is_alike = |old: &FighterSpec, new: &FighterSpec| {
            (old.at, old.facing, old.flagged, &old.consents, old.has_brain())
                == (new.at, new.facing, new.flagged, &new.consents, new.has_brain())
        };
        self.can_become(other)
            && self.grid == other.grid
            && self.entrants.iter().zip(&other.entrants).all(|(old, new)| is_alike(&old.spec, &new.spec))
    }

    pub fn find(&self, name: &Name) -> Option<FighterId> {
        self.entrants.iter().position(|entrant| entrant.spec.name == *name).map(FighterId)
    }

    pub fn find_or_suggest(&self, name: &Name) -> Result<FighterId, String> {
        self.find(name).ok_or_else(|| {
            suggest("fighter", name.as_str(), self.entrants.iter().map(|entrant| &entrant.spec.name))
        })
    }

    /// A dominated fighter has another for a time: see `Fight::team_of`.
    pub fn starting_team_of(&self, id: FighterId) -> TeamId {
        self.entrants[id.0].team
    }

    pub fn name_of(&self, id: FighterId) -> &Name {
        &self.entrants[id.0].spec.name
    }

    pub fn ids(&self) -> impl Iterator<Item = FighterId> + Clone + use<> {
        (0..self.entrants.len()).map(FighterId)
    }

    /// The fighter that the keyboard drives: the first player character, or else the first listed.
    pub fn hero(&self) -> FighterId {
        FighterId(self.entrants.iter().position(|entrant| entrant.spec.player).unwrap_or(0))
    }

    /// The hero's team, which waves and goals are about.
    pub fn home_team(&self) -> TeamId {
        self.entrants[self.hero().0].team
    }
}

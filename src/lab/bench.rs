//! The empty hall in which attacks are measured, and the two who stand in it.

use std::sync::Arc;

use super::trial::{ATTACKER, DEFENDER, Staging};
use crate::basics::{Name, fold, suggest};
use crate::bout::Bout;
use crate::content::{Content, Setting};
use crate::fight::Fight;
use crate::melee::{MeleeTuning, Move};
use crate::reach::{Band, Gauge, Reach};
use crate::script::Options;
use crate::text::Error;

/// Who is measured. Without an arena they are two plain fighters with longswords.
#[derive(Clone, Debug, Default)]
pub struct Subjects {
    pub arena: Option<String>,
    /// The attacker, if it is not the arena's hero.
    pub fighter: Option<String>,
    /// Settings for the two, who are now `hero` and `foe`.
    pub gear: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Bench {
    pub content: Content,
    bout: Bout,
    pub gauge: Arc<Gauge>,
    /// What the two were called where they came from.
    pub names: [Name; 2],
}

impl Bench {
    /// Dice are off unless the options turn them back on, so that geometry alone decides.
    pub fn new(subjects: &Subjects, options: &Options) -> Result<Self, Error> {
        let mut content = options.base()?;
        match &subjects.arena {
            Some(arena) => content.open_arena(arena, "".as_ref())?,
            None => content.open_hall()?,
        }
        content.add_layer("no_dice", "".as_ref())?;
        options.apply(&mut content)?;
        Self::staging(
            content,
            subjects,
            subjects.arena.is_some() || subjects.fighter.is_some(),
            options.seed.unwrap_or(0),
        )
    }

    /// The hero of an arena that is already open, and its first foe.
    pub fn of(content: &Content, seed: u64) -> Result<Self, Error> {
        let mut content = content.clone();
        content.add_layer("no_dice", "".as_ref())?;
        Self::staging(content, &Subjects::default(), true, seed)
    }

    fn staging(
        mut content: Content,
        subjects: &Subjects,
        is_elsewhere: bool,
        seed: u64,
    ) -> Result<Self, Error> {
        let mut names = ["hero", "foe"].map(Name::new);
        if is_elsewhere {
            let setup = content.build()?.setup;
            let chosen = subjects.fighter.as_ref().map(|name| setup.find_or_suggest(&Name::new(name)));
            let attacker = chosen.transpose().map_err(Error::new)?.unwrap_or(setup.hero());
            let is_foe = |id: &_| setup.starting_team_of(*id) != setup.starting_team_of(attacker);
            let defender = std::iter::once(setup.hero()).chain(setup.ids()).find(is_foe).unwrap_or(attacker);
            names = [attacker, defender].map(|id| setup.name_of(id).clone());
            content.move_to_hall(names.each_ref())?;
        }
        subjects.gear.iter().try_for_each(|setting| content.set(&Setting::parse(setting)?))?;
        let bout = Bout::new(&content.build()?, seed);
        Ok(Self { gauge: bout.gauge(ATTACKER), names, bout, content })
    }

    pub fn fight(&self) -> &Fight {
        self.bout.fight()
    }

    pub fn tuning(&self) -> &MeleeTuning {
        &self.bout.fight().rules().melee
    }

    pub fn moves(&self) -> &[Move] {
        self.gauge.moves()
    }

    /// The moves that a name means: `sweep` is both sweeps, and `sweep-left` one. An attack that the
    /// moveset lacks is made by its name.
    pub fn moves_named(&self, text: &str) -> Result<Vec<Move>, Error> {
        let (tuning, written) = (self.tuning(), fold(text).replace(' ', "_"));
        let is_meant = |choice: &&Move| {
            choice.attack.name.is(text) || fold(&choice.attack.to_string()).replace(' ', "_") == written
        };
        let mut meant: Vec<Move> = self.moves().iter().filter(is_meant).cloned().collect();
        if meant.is_empty() {
            meant.extend(tuning.attack(&Name::new(text), None).map(Move::named));
        }
        let unknown = || Error::new(suggest("attack", text, tuning.attacks.keys()));
        Some(meant).filter(|meant| !meant.is_empty()).ok_or_else(unknown)
    }

    pub fn defenders_gauge(&self) -> Arc<Gauge> {
        self.bout.gauge(DEFENDER)
    }

    /// The distances from which the attack lands, less the very ends. If it lands from none, those
    /// at which its weapon might have.
    pub fn span(&self, choice: &Move) -> Band {
        const MARGIN_M: f32 = 0.05;
        let fight = self.bout.fight();
        let touching_m = fight.touching_m(ATTACKER, DEFENDER) + MARGIN_M;
        let inner = |reach: &Reach| Band {
            from_m: reach.lands.at(0.2).min(reach.best.distance_m).max(touching_m),
            to_m: (reach.lands.to_m - MARGIN_M).max(reach.best.distance_m).max(touching_m),
        };
        let guess = Band { from_m: touching_m, to_m: touching_m + fight.fighter(ATTACKER).fencer.length_m() };
        let (span, picked) =
            (self.gauge.reach(&choice.attack).map_or(guess, inner), self.gauge.band_of(choice));
        let [from_m, to_m] =
            [span.from_m, span.to_m].map(|distance_m| distance_m.min(picked.to_m).max(picked.from_m));
        Band { from_m, to_m }
    }

    pub fn best_m(&self, choice: &Move) -> f32 {
        let span = self.span(choice);
        self.gauge
            .reach(&choice.attack)
            .map_or(span.at(0.5), |reach| reach.best.distance_m.max(span.from_m).min(span.to_m))
    }

    pub fn describe(&self) -> String {
        format!("{} (tuning: {})", self.arms(), self.content.layers.join(", "))
    }

    pub fn arms(&self) -> String {
        let gear = |id| {
            let fencer = &self.bout.fight().fighter(id).fencer;
            let weapon = fencer.armament.as_ref().map_or("no weapon", |armament| armament.name.as_str());
            format!("{weapon}{}", if fencer.shield.is_some() { " and shield" } else { "" })
        };
        format!("{} against {}", gear(ATTACKER), gear(DEFENDER))
    }

    pub fn at(&self, distance_m: f32) -> Result<Staging, Error> {
        let from = self.fight().body(ATTACKER).position;
        self.with(&[format!("fighters.foe.at=({:.2}, {})", from.x + distance_m, from.y)])
    }

    /// With the defender's back to the wall.
    pub fn cornered(&self, distance_m: f32) -> Result<Staging, Error> {
        let (fight, y) = (self.fight(), self.fight().body(ATTACKER).position.y);
        let x = fight.setup().grid.size().x - fight.radius_m(DEFENDER) - 0.01;
        self.with(&[
            format!("fighters.hero.at=({:.2}, {y})", x - distance_m),
            format!("fighters.foe.at=({x:.2}, {y})"),
        ])
    }

    fn with(&self, settings: &[String]) -> Result<Staging, Error> {
        let mut content = self.content.clone();
        settings.iter().try_for_each(|setting| content.set(&Setting::parse(setting)?))?;
        Ok(Staging { loaded: content.build()?, content, seed: self.fight().seed() })
    }

    /// The same bench with one more setting.
    pub fn setting(&self, setting: String) -> Result<Self, Error> {
        let subjects = Subjects { gear: vec![setting], ..Subjects::default() };
        Ok(Self {
            names: self.names.clone(),
            ..Self::staging(self.content.clone(), &subjects, false, self.fight().seed())?
        })
    }
}

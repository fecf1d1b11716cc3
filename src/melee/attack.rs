//! An attack: an entry of the catalog, made to one side. What it is follows from its path.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::keyed::Pass;
use super::moves::MOST_COST;
use super::path::Path;
use super::{Beaten, Guard, Link, LinkOutcome, MeleeTuning, Side, Window};
use crate::basics::Name;
use crate::basics::settings::{Check, Checked, Ranged, require, settings};
use crate::physics::Hand;
use crate::resolution::{DamageKind, EffectRule};

/// The part that an attack strikes with.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub enum Part {
    /// The edge or the point, whichever its path leads with.
    #[default]
    Blade,
    Edge,
    Point,
    Pommel,
    Shield,
    /// A ball that is carried along the path: a fist, a foot or a set of jaws.
    Body {
        radius_m: f32,
    },
}

impl Checked for Part {
    fn check(&self) -> Check {
        let Self::Body { radius_m } = self else { return Ok(()) };
        radius_m.within(0.02, 1.0).map_err(|fault| fault.inside("radius_m"))
    }
}

settings! {
    pub struct AttackTuning also has_outcomes {
        #[serde(default)]
        about: String,
        #[serde(default)]
        reports_as: Option<Name>,
        #[serde(default)]
        with: Part,
        #[serde(default)]
        disguised_as: Option<Name>,
        windup_s: f32 [0.05, 5.0],
        disguise_s: f32 [0.0, 5.0],
        commit_lead_s: f32 [0.0, 5.0],
        active_s: f32 [0.1, 3.0],
        follow_through_s: f32 [0.0, 3.0],
        range_m: f32 [-2.0, 3.0],
        step_in_m: f32 [0.0, 3.0],
        travel_m_s: f32 [-6.0, 6.0],
        body_turn_deg: f32 [0.0, 120.0],
        strength: f32 [0.1, 5.0],
        budget_n_s: f32 [0.1, 500.0],
        press_s: f32 [0.0, 2.0],
        reference_speed_m_s: f32 [0.5, 50.0],
        damage: f32 [0.0, 10.0],
        poise: f32 [0.0, 10.0],
        shock: f32 [0.0, 10.0],
        path: Path,
        #[serde(default)]
        longest_arm_m: Option<f32> [0.0, 0.9],
        #[serde(default)]
        lunge_lead_s: f32 [0.0, 5.0],
        #[serde(default)]
        momentum: f32 [0.0, 1.0],
        #[serde(default)]
        hit_follow_s: Option<f32> [0.0, 3.0],
        #[serde(default)]
        block_follow_s: Option<f32> [0.0, 3.0],
        #[serde(default)]
        hit_stun_s: f32 [0.0, 5.0],
        #[serde(default)]
        block_stun_s: f32 [0.0, 5.0],
        #[serde(default)]
        hit_push_n_s: f32 [-1000.0, 1000.0],
        #[serde(default)]
        block_push_n_s: f32 [-1000.0, 1000.0],
        #[serde(default)]
        energy: f32 [0.0, 1000.0],
        #[serde(default)]
        block_energy: f32 [0.0, 1000.0],
        #[serde(default)]
        counter: Counter,
        #[serde(default)]
        fatigue: Option<Fatigue>,
        #[serde(default)]
        grabs: bool,
        #[serde(default)]
        hold_s: f32 [0.0, 5.0],
        #[serde(default)]
        held_damage: Option<f32> [0.0, 10.0],
        #[serde(default)]
        freeze_s: f32 [0.0, 0.5],
        #[serde(default)]
        kind: Option<DamageKind>,
        #[serde(default)]
        effects: Vec<EffectRule>,
        #[serde(default)]
        windows: Vec<Window>,
        #[serde(default)]
        links: Vec<Link>,
        #[serde(default)]
        when: Option<String>,
        #[serde(default)]
        costs: BTreeMap<Name, f32> [0.0, MOST_COST],
        #[serde(default)]
        cooldown_s: f32 [0.0, 3600.0],
        #[serde(default)]
        beats: Vec<Beaten>,
        #[serde(default)]
        fixed_damage: Option<f32> [0.0, 1e5],
    }

    /// What it costs to make an attack over and over.
    #[derive(Copy)]
    pub struct Fatigue {
        after: u32 [1.0, 100.0],
        rest_s: f32 [0.0, 60.0],
        follow_s: f32 [0.0, 5.0],
    }

    /// What a blow gains on a target that is winding up or recovering.
    #[derive(Copy)]
    #[serde(default)]
    pub struct Counter {
        damage: f32 [0.0, 10.0],
        stun_s: f32 [0.0, 5.0],
    }
}

impl Default for Counter {
    fn default() -> Self {
        Self { damage: 1.0, stun_s: 0.0 }
    }
}

impl AttackTuning {
    pub fn follow_through_s(&self, outcome: LinkOutcome) -> f32 {
        let own_s = match outcome {
            LinkOutcome::Hit => self.hit_follow_s,
            LinkOutcome::Block | LinkOutcome::Parried => self.block_follow_s,
            LinkOutcome::Whiff => None,
        };
        own_s.unwrap_or(self.follow_through_s)
    }

    pub(super) fn longest_arm_m(&self, tuning: &MeleeTuning) -> f32 {
        self.longest_arm_m.unwrap_or(tuning.swing.longest_arm_m).max(tuning.swing.shortest_arm_m)
    }

    fn has_outcomes(&self) -> Check {
        let message =
            "this link could never be taken: give it `on`, with `Hit`, `Block`, `Parried` or `Whiff`";
        self.links.iter().enumerate().try_for_each(|(index, link)| {
            require(!link.on.is_empty(), "on", message).map_err(|fault| fault.inside(&index).inside("links"))
        })
    }

    pub(super) fn check_references(&self, tuning: &MeleeTuning) -> Check {
        let mut disguise = self.disguised_as.iter();
        disguise.try_for_each(|name| tuning.check_attack(name)).map_err(|fault| fault.inside("disguised_as"))
    }
}

#[derive(Clone, Debug)]
pub struct Attack {
    pub name: Name,
    pub numbers: Arc<AttackTuning>,
    /// The way the fighter stepped.
    pub side: Option<Side>,
}

impl PartialEq for Attack {
    fn eq(&self, other: &Self) -> bool {
        self.side == other.side && self.name == other.name
    }
}

impl MeleeTuning {
    pub fn attack(&self, name: &Name, side: Option<Side>) -> Option<Attack> {
        let (name, numbers) = self.attacks.get_key_value(name)?;
        Some(Attack { name: name.clone(), numbers: Arc::clone(numbers), side })
    }
}

impl Attack {
    /// What events call it.
    pub fn reported_name(&self) -> &Name {
        self.numbers.reports_as.as_ref().unwrap_or(&self.name)
    }

    /// Never `Blade`, which the path settles.
    pub fn part(&self) -> Part {
        match self.numbers.with {
            Part::Blade if self.numbers.path.pass(0).is_some_and(|pass| pass.leads_with_edge) => Part::Edge,
            Part::Blade => Part::Point,
            part => part,
        }
    }

    pub fn is_cut(&self) -> bool {
        self.part() == Part::Edge
    }

    pub fn hand(&self) -> Hand {
        match self.numbers.with {
            Part::Shield => Hand::Shield,
            Part::Body { .. } => Hand::Body,
            Part::Blade | Part::Edge | Part::Point | Part::Pommel => Hand::Weapon,
        }
    }

    pub fn beats(&self, defence: Beaten) -> bool {
        self.numbers.beats.contains(&defence)
    }

    /// The line on which a cut arrives, as the guard of a defender who faces it. This is how
    /// people and brains read a wind-up; whether a guard works is the solver's business.
    pub fn line(&self) -> Option<Guard> {
        self.line_of_pass(0)
    }

    pub fn line_of_pass(&self, pass: usize) -> Option<Guard> {
        let is_swept = |pass: &Pass| self.is_cut() || (self.hand() == Hand::Body && pass.leads_with_edge);
        let line = self.numbers.path.pass(pass).filter(is_swept)?.line;
        let is_mirrored = self.side == Some(Side::Left) && matches!(line, Guard::Left | Guard::Right);
        Some(if is_mirrored { line.opposite() } else { line })
    }

    pub fn is_upward(&self) -> bool {
        self.line() == Some(Guard::Low)
    }

    /// Paths are written for the right side; this mirrors one for the left.
    pub(super) fn mirror(&self) -> f32 {
        if self.side == Some(Side::Left) { -1.0 } else { 1.0 }
    }
}

/// Its name and side. A variant of another attack is spelt as words, as in `upward diagonal left`.
impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.as_str();
        let name = if self.numbers.reports_as.is_some() { name.replace('_', " ") } else { name.to_owned() };
        f.pad(&self.side.map_or_else(|| name.clone(), |side| format!("{name} {side}")))
    }
}

//! Where an attack lands from, and where it is strong.

use glam::Vec3;

use crate::basics::math::lerp;
use crate::basics::units::Tick;

/// Distances are whole numbers of these.
pub(super) const STEP_M: f32 = 0.05;
/// The share of its best damage that an attack keeps in its strong band.
pub const STRONG: f32 = 0.8;
/// Damage this near the highest is as good as it.
const PEAK: f32 = 0.96;

/// Distances between centres at the strike, both ends included.
#[derive(Clone, Copy, Debug, serde::Serialize, PartialEq)]
pub struct Band {
    pub from_m: f32,
    pub to_m: f32,
}

impl Band {
    pub fn contains(self, distance_m: f32) -> bool {
        (self.from_m..=self.to_m).contains(&distance_m)
    }

    /// The distance a share of the way from its near end.
    pub fn at(self, share: f32) -> f32 {
        lerp(self.from_m, self.to_m, share)
    }

    pub fn shifted(self, by_m: f32) -> Self {
        Self { from_m: self.from_m + by_m, to_m: self.to_m + by_m }
    }

    fn spanning(samples: &[Probe]) -> Option<Self> {
        Some(Self { from_m: samples.first()?.distance_m, to_m: samples.last()?.distance_m })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub distance_m: f32,
    /// Before dice and armor; 0 for a whiff.
    pub damage: f32,
    /// What its speed and its place on the blade multiplied that by.
    pub quality: f32,
    /// Ticks from the strike to the contact, if there was one.
    pub startup: Option<Tick>,
}

/// Where the weapon was on one tick of a stroke, from where its maker stood at the strike.
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    pub butt: Vec3,
    pub point: Vec3,
    pub has_landed: bool,
}

#[derive(Clone, Debug)]
pub struct Reach {
    pub lands: Band,
    pub strong: Band,
    pub best: Probe,
    pub most_damage: f32,
    /// The stroke at its best distance, made to the right.
    pub outline: Vec<Trace>,
    /// Ticks from the strike until the path crosses the front.
    pub(super) crossing: Option<Tick>,
    /// From the nearest that lands to the furthest.
    samples: Vec<Probe>,
}

impl Reach {
    /// From samples in order of distance. None if none landed.
    pub(super) fn of(samples: &[Probe]) -> Option<Self> {
        let most_damage = samples.iter().map(|sample| sample.damage).fold(0.0, f32::max);
        let has_landed = |sample: &Probe| sample.startup.is_some();
        let samples =
            &samples[samples.iter().position(has_landed)?..=samples.iter().rposition(has_landed)?];
        let width_m = |run: &[Probe]| Band::spanning(run).map_or(-1.0, |band| band.to_m - band.from_m);
        let runs = samples.split(|sample| !has_landed(sample) || sample.damage < STRONG * most_damage);
        let run = runs.max_by(|a, b| width_m(a).total_cmp(&width_m(b)))?;
        let strong = Band::spanning(run)?;
        let peak = PEAK * run.iter().map(|sample| sample.damage).fold(0.0, f32::max);
        let off_centre_m = |sample: &&Probe| (sample.distance_m - strong.at(0.5)).abs();
        let peaks = run.iter().filter(|sample| sample.damage >= peak);
        let best = *peaks.min_by(|a, b| off_centre_m(a).total_cmp(&off_centre_m(b)))?;
        Some(Self {
            lands: Band::spanning(samples)?,
            strong,
            best,
            most_damage,
            outline: Vec::new(),
            crossing: None,
            samples: samples.to_vec(),
        })
    }

    /// The sample nearest to a distance.
    pub fn at(&self, distance_m: f32) -> Probe {
        let error_m = |sample: &&Probe| (sample.distance_m - distance_m).abs();
        *self.samples.iter().min_by(|a, b| error_m(a).total_cmp(&error_m(b))).unwrap_or(&self.best)
    }

    /// How many ticks after its path crosses the front it lands from a distance; negative if before.
    pub fn lateness(&self, distance_m: f32) -> Option<i32> {
        self.at(distance_m).startup?.checked_signed_diff(self.crossing?)
    }

    /// A landing's share of the best that the attack can do.
    pub fn share_of(&self, quality: f32) -> f32 {
        quality / self.samples.iter().map(|sample| sample.quality).fold(f32::MIN_POSITIVE, f32::max)
    }

    /// The least share of its best damage that it lands for.
    pub fn weakest_share(&self) -> f32 {
        let landed = self.samples.iter().filter(|sample| sample.startup.is_some());
        landed.map(|sample| self.share_at(sample.distance_m)).fold(1.0, f32::min)
    }

    /// The share of its best damage that it does from a distance.
    pub fn share_at(&self, distance_m: f32) -> f32 {
        let is_inside = Band { from_m: self.lands.from_m - STEP_M, ..self.lands }.contains(distance_m);
        if is_inside { self.at(distance_m).damage / self.most_damage.max(f32::MIN_POSITIVE) } else { 0.0 }
    }
}

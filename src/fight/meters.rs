//! Meters: the numbers that a designer gives a fighter, such as posture, flasks or a stance.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::wire::MeterName;
use super::{Fight, Fighter, Happening, Reading};
use crate::basics::settings::{Check, Checked, Fault, require, settings};
use crate::basics::units::{TICK_S, Tick, ticks};
use crate::basics::{FighterId, Name};

const MAX_METERS: usize = 16;
pub(super) const SHARE: &str = "_share";

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq)]
pub enum Shown {
    #[default]
    Bar,
    Pips,
    Hidden,
}

impl Checked for Shown {}

settings! {
    #[derive(Copy)]
    pub struct MeterSpec also starts_in_range {
        max: f32 [0.001, 1e6],
        #[serde(default)]
        start: f32 [0.0, 1e6],
        #[serde(default)]
        per_s: f32 [-1e6, 1e6],
        #[serde(default)]
        delay_s: f32 [0.0, 3600.0],
        #[serde(default)]
        shown: Shown,
        /// What one unit is worth to its owner, in health.
        #[serde(default)]
        worth: f32 [-1e5, 1e5],
    }
}

impl MeterSpec {
    fn starts_in_range(&self) -> Check {
        require(self.start <= self.max, "start", &format!("this is more than `max`, which is {}", self.max))
    }

    /// A meter's name becomes a field of conditions.
    pub(super) fn check_names(meters: &BTreeMap<Name, Self>) -> Check {
        let is_field = |name: &str| Reading::iter().any(|reading| Name::new(name).is(reading.schema().name));
        for (index, name) in meters.keys().enumerate() {
            let share = format!("{name}{SHARE}");
            let message = if index == MAX_METERS {
                format!("too many meters: the limit is {MAX_METERS} a fighter")
            } else if is_field(name.as_str()) {
                format!("every fighter already has a field `{name}`: give the meter another name")
            } else if meters.contains_key(&Name::new(&share)) {
                format!("`{share}` is how full this meter is, and can't be a meter too")
            } else if !name.as_str().chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter)) {
                "conditions name a meter, so its name has only letters, digits, `_` and `-`".to_owned()
            } else {
                continue;
            };
            return Err(Fault::new(message).inside(name));
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub struct Meter {
    pub name: Name,
    pub spec: MeterSpec,
    pub value: f32,
    /// Ticks until it drifts again.
    pub(super) still_for: Tick,
}

impl Meter {
    pub fn share(&self) -> f32 {
        self.value / self.spec.max
    }

    fn drift(&mut self) {
        match self.still_for.checked_sub(1) {
            Some(left) => self.still_for = left,
            None => self.value = (self.value + self.spec.per_s * TICK_S).clamp(0.0, self.spec.max),
        }
    }
}

impl Fighter {
    pub fn meter(&self, name: &Name) -> Option<&Meter> {
        self.meters.iter().find(|meter| meter.name == *name)
    }

    /// Those that it has already keep their values, as far as those fit.
    pub(super) fn fit_meters(&mut self, specs: BTreeMap<&Name, &MeterSpec>) {
        let fitted = |(name, &spec): (&Name, &MeterSpec)| {
            let (value, still_for) =
                self.meter(name).map_or((spec.start, 0), |old| (old.value.min(spec.max), old.still_for));
            Meter { name: name.clone(), spec, value, still_for }
        };
        self.meters = specs.into_iter().map(fitted).collect();
    }

    pub(super) fn drift_meters(&mut self) {
        self.meters.iter_mut().for_each(Meter::drift);
    }
}

impl Fight {
    /// One who lacks the meter is unchanged.
    pub(super) fn change_meter(&mut self, by: FighterId, name: &Name, change: f32) {
        let mut meters = self.fighters[by.0].meters.iter_mut();
        let Some(meter) = meters.find(|meter| meter.name == *name && change != 0.0) else { return };
        let value = (meter.value + change).clamp(0.0, meter.spec.max);
        let change = value - std::mem::replace(&mut meter.value, value);
        meter.still_for = ticks(meter.spec.delay_s);
        if change != 0.0 {
            let meter = MeterName(meter.name.clone());
            self.note(Happening::Meter { by, meter, value, change });
        }
    }
}

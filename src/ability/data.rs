//! An ability as written in `tuning/abilities.ron`.

use serde::{Deserialize, Serialize};

use crate::basics::settings::{Check, Checked, settings};
use crate::resolution::{Blow, BlowSource, DamageKind, EffectRule};

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq)]
pub enum Reaches {
    /// Everyone in the way but the caster.
    #[default]
    Anyone,
    Foes,
    /// The caster's team, itself included.
    Allies,
    Caster,
}

impl Checked for Reaches {}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq)]
pub enum AbilityShape {
    /// A strike with the weapon, picked by footwork as usual, that carries the ability with it.
    Melee,
    Projectile(Projectile),
    Beam(Beam),
    Shockwave(Shockwave),
    Explosion(Explosion),
    Arc(Chain),
    Pool(Pool),
}

settings! {
    pub struct Ability {
        #[serde(default)]
        about: String,
        #[serde(default)]
        energy: f32 [0.0, 1e5],
        #[serde(default)]
        cast_s: f32 [0.0, 60.0],
        #[serde(default)]
        cooldown_s: f32 [0.0, 3600.0],
        #[serde(default)]
        magic: bool,
        #[serde(default)]
        reaches: Reaches,
        shape: AbilityShape,
        #[serde(default)]
        kind: DamageKind,
        #[serde(default)]
        damage: f32 [0.0, 1e5],
        #[serde(default)]
        poise: f32 [0.0, 1e5],
        #[serde(default)]
        effects: Vec<EffectRule>,
    }

    #[derive(Copy)]
    pub struct Projectile {
        range_m: f32 [0.5, 100.0],
        speed_m_s: f32 [1.0, 100.0],
        #[serde(default)]
        mass_kg: f32 [0.0, 2.0],
    }

    #[derive(Copy)]
    pub struct Beam {
        range_m: f32 [0.5, 100.0],
        width_m: f32 [0.0, 10.0],
        duration_s: f32 [0.05, 60.0],
        pulse_s: f32 [0.05, 60.0],
    }

    #[derive(Copy)]
    pub struct Shockwave {
        range_m: f32 [0.5, 100.0],
        speed_m_s: f32 [1.0, 100.0],
        angle_deg: f32 [1.0, 360.0],
    }

    #[derive(Copy)]
    pub struct Explosion {
        #[serde(default)]
        range_m: f32 [0.0, 100.0],
        #[serde(default = "walking_pace")]
        speed_m_s: f32 [1.0, 100.0],
        radius_m: f32 [0.1, 50.0],
    }

    #[derive(Copy)]
    pub struct Chain {
        range_m: f32 [0.5, 100.0],
        jump_m: f32 [0.0, 50.0],
        jumps: u32 [0.0, 50.0],
    }

    #[derive(Copy)]
    pub struct Pool {
        range_m: f32 [0.0, 100.0],
        radius_m: f32 [0.1, 50.0],
        duration_s: f32 [0.05, 60.0],
        pulse_s: f32 [0.05, 60.0],
    }
}

fn walking_pace() -> f32 {
    2.0
}

impl Checked for AbilityShape {
    fn check(&self) -> Check {
        match self {
            Self::Melee => Ok(()),
            Self::Projectile(shape) => shape.check(),
            Self::Beam(shape) => shape.check(),
            Self::Shockwave(shape) => shape.check(),
            Self::Explosion(shape) => shape.check(),
            Self::Arc(shape) => shape.check(),
            Self::Pool(shape) => shape.check(),
        }
    }
}

impl AbilityShape {
    pub fn source(&self) -> BlowSource {
        match self {
            Self::Melee => BlowSource::Melee,
            Self::Projectile(_) => BlowSource::Projectile,
            Self::Beam(_) => BlowSource::Beam,
            Self::Shockwave(_) => BlowSource::Shockwave,
            Self::Explosion(_) => BlowSource::Explosion,
            Self::Arc(_) => BlowSource::Arc,
            Self::Pool(_) => BlowSource::Pool,
        }
    }

    /// How far from the caster it can be aimed.
    pub fn range_m(&self) -> f32 {
        match *self {
            Self::Melee => 0.0,
            Self::Projectile(Projectile { range_m, .. })
            | Self::Beam(Beam { range_m, .. })
            | Self::Shockwave(Shockwave { range_m, .. })
            | Self::Explosion(Explosion { range_m, .. })
            | Self::Arc(Chain { range_m, .. })
            | Self::Pool(Pool { range_m, .. }) => range_m,
        }
    }

    /// How far it spreads from where it lands.
    pub fn radius_m(&self) -> f32 {
        match *self {
            Self::Explosion(Explosion { radius_m, .. }) | Self::Pool(Pool { radius_m, .. }) => radius_m,
            _ => 0.0,
        }
    }
}

impl Ability {
    pub fn blow(&self) -> Blow {
        Blow {
            magic: self.magic,
            effects: self.effects.clone(),
            ..Blow::new(self.shape.source(), self.kind, self.damage, self.poise)
        }
    }

    pub fn is_hostile(&self) -> bool {
        self.shape == AbilityShape::Melee
            || self.damage > 0.0
            || self.poise > 0.0
            || self.effects.iter().any(EffectRule::is_hostile)
    }

    /// Whether it is meant for an enemy. What can reach only one's own side is meant to help,
    /// whatever the gate makes of its effects.
    pub fn is_for_foes(&self) -> bool {
        self.shape == AbilityShape::Melee
            || (self.is_hostile() && !matches!(self.reaches, Reaches::Allies | Reaches::Caster))
    }

    /// A weapon's blow with this ability riding on it. One with damage of its own adds that, and
    /// gives the whole blow its kind.
    pub fn empower(&self, mut blow: Blow) -> Blow {
        blow.magic = self.magic;
        blow.poise += self.poise;
        blow.effects.extend_from_slice(&self.effects);
        if self.damage <= 0.0 {
            return blow;
        }
        let gain = 1.0 + self.damage / blow.base().max(1e-3);
        Blow { kind: self.kind, ..blow }.scaled("ability", gain)
    }
}

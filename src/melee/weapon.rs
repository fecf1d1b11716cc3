//! Weapons as data, and how one handles, which follows from its mass, balance and length.

use std::sync::Arc;

use super::tuning::ArmsTuning;
use crate::basics::Name;
use crate::basics::settings::settings;
use crate::physics::{Held, Muscle, Pose, Shape};
use crate::resolution::{DamageKind, EffectRule, FlankMults};

settings! {
    pub struct Weapon {
        #[serde(default)]
        about: String,
        #[serde(default)]
        moveset: Option<Name>,
        mass_kg: f32 [0.1, 10.0],
        length_m: f32 [0.2, 2.5],
        butt_m: f32 [0.0, 0.6],
        balance: f32 [0.0, 0.8],
        head: f32 [0.05, 1.0],
        sweet_spot: f32 [0.0, 1.0],
        edged: bool,
        hewing: f32 [0.0, 100.0],
        cut: Strike,
        thrust: Strike,
        #[serde(default)]
        flank: FlankMults,
        #[serde(default)]
        precision_flank_invert: bool,
        #[serde(default)]
        effects: Vec<EffectRule>,
    }

    /// What the head does at the reference speed and mass.
    #[derive(Copy)]
    pub struct Strike {
        kind: DamageKind,
        damage: f32 [0.0, 1000.0],
        poise: f32 [0.0, 1000.0],
    }
}

/// A weapon in the hand.
#[derive(Clone, Debug, PartialEq)]
pub struct Armament {
    pub name: Name,
    pub weapon: Arc<Weapon>,
    /// The square root of its inertia about the hand, relative to the reference sword's.
    /// It scales the momentum behind a blow, and the leverage of a longer, two-handed grip.
    pub heft: f32,
    /// The square root of that again. It scales the time that each motion takes, so that every
    /// weapon asks the same share of the arm's strength and needs no poses of its own.
    pub pace: f32,
    inertia_kg_m2: f32,
}

impl Armament {
    pub fn new(name: Name, weapon: Arc<Weapon>, tuning: &ArmsTuning) -> Self {
        let (gyration_m, balance_m) = (tuning.gyration * weapon.length_m, weapon.balance * weapon.length_m);
        let inertia_kg_m2 = weapon.mass_kg * gyration_m * gyration_m;
        let heft = ((inertia_kg_m2 + weapon.mass_kg * balance_m * balance_m)
            / tuning.reference_inertia_kg_m2)
            .sqrt();
        Self { name, weapon, heft, pace: heft.sqrt().max(tuning.quickest_pace), inertia_kg_m2 }
    }

    pub fn length_m(&self) -> f32 {
        self.weapon.length_m
    }

    /// The wrist's share of the handling. Small weapons are held no more weakly than they are slow.
    pub fn grip(&self) -> f32 {
        self.pace * self.pace
    }

    pub(super) fn muscle(&self, base: Muscle, strength: f32) -> Muscle {
        // Stronger arms are stiffer too, or they would never be asked for their full strength.
        let (hand, wrist) = (strength.max(1.0), strength.max(1.0) * self.grip());
        Muscle {
            hand_stiffness_n_m: base.hand_stiffness_n_m * hand,
            wrist_stiffness_n_m: base.wrist_stiffness_n_m * wrist,
            wrist_damping_n_m_s: base.wrist_damping_n_m_s * self.grip() * self.pace,
            wrist_torque_n_m: base.wrist_torque_n_m * self.grip(),
            ..base
        }
        .at_strength(strength)
    }

    /// Puts it in a hand, or changes what is there into it.
    pub(super) fn fill(&self, hand: &mut Option<Held>, pose: Pose) {
        let Weapon { length_m, butt_m, balance, edged, mass_kg, .. } = *self.weapon;
        let shape = Shape::Rod { length_m, butt_m, balance_m: balance * length_m, edged };
        match hand {
            Some(held) => held.reshape(shape, mass_kg, self.inertia_kg_m2),
            None => *hand = Some(Held::new(shape, mass_kg, self.inertia_kg_m2, pose)),
        }
    }
}

//! Shields. One has no durability: it is so many kilograms of a material, and blows remove some.

use std::sync::Arc;

use crate::basics::settings::settings;
use crate::physics::{Held, Pose, Shape};

settings! {
    pub struct Shield {
        #[serde(default)]
        about: String,
        mass_kg: f32 [0.5, 15.0],
        radius_m: f32 [0.1, 0.6],
        softness_kg_n_s: f32 [0.0, 1.0],
        holds_arrows: bool,
    }
}

/// A shield as a fight has left it.
#[derive(Clone, Debug, PartialEq)]
pub struct WornShield {
    pub shield: Arc<Shield>,
    /// The share of its material that is left.
    pub left: f32,
    pub arrows: u32,
    arrows_kg: f32,
}

impl WornShield {
    pub fn new(shield: Arc<Shield>) -> Self {
        Self { shield, left: 1.0, arrows: 0, arrows_kg: 0.0 }
    }

    pub fn mass_kg(&self) -> f32 {
        self.shield.mass_kg * self.left + self.arrows_kg
    }

    /// The thickness stays, so the area shrinks with the material.
    pub fn radius_m(&self) -> f32 {
        self.shield.radius_m * self.left.sqrt()
    }

    /// How quickly it can be moved, relative to a fresh one.
    pub fn agility(&self) -> f32 {
        (self.shield.mass_kg * self.left) / self.mass_kg()
    }

    /// Takes a blow from a head of the given `hewing`, and returns the kilograms lost.
    pub fn hew(&mut self, impulse_n_s: f32, hewing: f32) -> f32 {
        let lost_kg =
            (impulse_n_s * hewing * self.shield.softness_kg_n_s).min(self.shield.mass_kg * self.left);
        self.left -= lost_kg / self.shield.mass_kg;
        lost_kg
    }

    /// Returns whether the arrow stuck.
    pub fn catch(&mut self, arrow_kg: f32) -> bool {
        let sticks = self.shield.holds_arrows && arrow_kg > 0.0;
        if sticks {
            self.arrows += 1;
            self.arrows_kg += arrow_kg;
        }
        sticks
    }

    /// Puts it in a hand, or changes what is there into it.
    pub(super) fn fill(&self, hand: &mut Option<Held>, pose: Pose) {
        let (radius_m, mass_kg) = (self.radius_m(), self.mass_kg());
        let (shape, inertia_kg_m2) = (Shape::Disc { radius_m }, mass_kg * radius_m * radius_m / 4.0);
        match hand {
            Some(held) => held.reshape(shape, mass_kg, inertia_kg_m2),
            None => *hand = Some(Held::new(shape, mass_kg, inertia_kg_m2, pose)),
        }
    }
}

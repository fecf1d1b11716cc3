//! The ability part of a fighter: the cast in progress, and the cooldowns.

use std::sync::Arc;

use glam::Vec2;

use super::Ability;
use crate::basics::Name;
use crate::basics::units::{Tick, ticks};

#[derive(Clone, Debug)]
pub struct Cast {
    pub name: Name,
    pub ability: Arc<Ability>,
    /// Without a point it aims at the caster's target, wherever that is when the cast ends.
    pub at: Option<Vec2>,
    pub elapsed: Tick,
    pub duration: Tick,
}

#[derive(Clone, Debug)]
struct Cooldown {
    name: Name,
    left: Tick,
}

#[derive(Clone, Debug, Default)]
pub struct Caster {
    pub cast: Option<Cast>,
    cooldowns: Vec<Cooldown>,
}

impl Caster {
    pub fn cooldown_left(&self, name: &Name) -> Tick {
        self.cooldowns.iter().find(|cooldown| cooldown.name == *name).map_or(0, |cooldown| cooldown.left)
    }

    /// The cooldown runs from the start of a cast, so an interrupted one is still spent.
    pub fn start_cooldown(&mut self, name: &Name, cooldown_s: f32) {
        self.cooldowns.push(Cooldown { name: name.clone(), left: ticks(cooldown_s) });
    }

    pub fn cooldowns(&self) -> impl Iterator<Item = (&Name, Tick)> {
        self.cooldowns.iter().map(|cooldown| (&cooldown.name, cooldown.left))
    }

    /// Lets a tick pass, and returns the cast that it completed.
    pub fn advance(&mut self) -> Option<Cast> {
        self.cooldowns.retain_mut(|cooldown| {
            cooldown.left = cooldown.left.saturating_sub(1);
            cooldown.left > 0
        });
        self.cast.take_if(|cast| {
            cast.elapsed += 1;
            cast.elapsed >= cast.duration
        })
    }
}

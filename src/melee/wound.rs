//! Turns a weapon's entry into a body into the blow that it brings.

use std::sync::Arc;

use strum::{Display, IntoStaticStr, VariantNames};

use super::swing::Landing;
use super::weapon::Strike;
use super::{Action, Armament, Fencer, MeleeTuning, Part, SwingPhase, Weapon};
use crate::basics::units::Real;
use crate::physics::Touch;
use crate::resolution::{Blow, BlowSource, DamageKind, Effect, EffectRule};

#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum BodyZone {
    Head,
    Torso,
    Legs,
}

impl BodyZone {
    pub fn at_height(height_m: f32, tuning: &MeleeTuning) -> Self {
        if height_m > tuning.wound.head_above_m {
            Self::Head
        } else if height_m < tuning.wound.legs_below_m {
            Self::Legs
        } else {
            Self::Torso
        }
    }
}

impl Fencer {
    /// The blow of a swing that has entered a body, unless it arrived too slowly to hurt.
    pub fn land(&mut self, touch: &Touch, target: &Self, tuning: &MeleeTuning) -> Option<Blow> {
        let Action::Swing(swing) = &mut self.action else { return None };

        let (part, numbers) = (swing.attack.part(), Arc::clone(&swing.attack.numbers));
        let speed_m_s = if part == Part::Point { touch.axial_speed } else { touch.velocity.length() };
        let speed = speed_m_s / numbers.reference_speed_m_s;
        let is_too_slow = speed < tuning.wound.least_speed;
        // A point that starts against a body is still gathering speed; a checked blade is not.
        if !is_too_slow || swing.is_checked() {
            swing.entered.push(touch.body);
        }
        if is_too_slow {
            return None;
        }
        let mut blow = match part {
            Part::Shield => bash(self.shield.as_ref()?.mass_kg(), speed, tuning),
            Part::Pommel | Part::Body { .. } => blunt(tuning),
            Part::Point => with_head(self.armament.as_ref()?, |weapon| weapon.thrust, tuning),
            Part::Edge | Part::Blade if numbers.fixed_damage.is_some() => {
                with_head(self.armament.as_ref()?, |weapon| weapon.cut, tuning)
            }
            Part::Edge | Part::Blade => cut(self.armament.as_ref()?, touch, tuning),
        };
        let speed = if let Some(damage) = numbers.fixed_damage {
            blow.factors = Blow::new(blow.source, blow.kind, damage, 0.0).factors;
            1.0
        } else {
            speed
        };
        let falloff = libm::powf(tuning.wound.falloff, swing.wounded.real());
        let [counter, string] = target.vulnerability(&numbers, tuning);
        let weapon = self
            .armament
            .as_ref()
            .map(|armament| &armament.weapon)
            .filter(|_| part == Part::Edge && numbers.fixed_damage.is_none());
        swing.note_landing(Landing {
            quality: speed * weapon.map_or(1.0, |weapon| place_share(weapon, touch, tuning)),
            is_cramped: match weapon {
                Some(weapon) => touch.along_m < weapon.sweet_spot * weapon.length_m,
                None => {
                    numbers.fixed_damage.is_none()
                        && swing.phase == SwingPhase::Active
                        && 2 * swing.elapsed < swing.active
                }
            },
        });
        blow.effects.extend_from_slice(&numbers.effects);
        let (force, held_damage) = (swing.force, swing.held_damage());
        let poise = blow.poise * speed * numbers.poise * force * falloff * held_damage;
        self.note_wound(touch.body);
        Some(
            Blow { poise, kind: numbers.kind.unwrap_or(blow.kind), ..blow }
                .scaled("speed", speed)
                .scaled("attack", if numbers.fixed_damage.is_some() { 1.0 } else { numbers.damage })
                .scaled("feint", force)
                .scaled("falloff", falloff)
                .scaled("held", held_damage)
                .scaled("counter", counter)
                .scaled("string", string),
        )
    }
}

/// A blow from the weapon's head, at the reference speed.
fn with_head(armament: &Armament, strike: fn(&Weapon) -> Strike, tuning: &MeleeTuning) -> Blow {
    let (weapon, strike) = (&armament.weapon, strike(&armament.weapon));
    let mass = (weapon.mass_kg / tuning.wound.reference_mass_kg).sqrt();
    Blow {
        flank: weapon.flank,
        precision_flank_invert: weapon.precision_flank_invert,
        effects: weapon.effects.clone(),
        ..Blow::new(BlowSource::Melee, strike.kind, strike.damage, strike.poise * mass).scaled("mass", mass)
    }
}

fn is_haft(weapon: &Weapon, touch: &Touch) -> bool {
    touch.along_m / weapon.length_m < 1.0 - weapon.head
}

/// The share of a cut's damage that its place on the weapon leaves.
fn place_share(weapon: &Weapon, touch: &Touch, tuning: &MeleeTuning) -> f32 {
    let off_centre = (touch.along_m / weapon.length_m - weapon.sweet_spot).abs().min(1.0);
    if is_haft(weapon, touch) {
        tuning.wound.haft_damage
    } else {
        1.0 - tuning.wound.place_falloff * off_centre
    }
}

fn cut(armament: &Armament, touch: &Touch, tuning: &MeleeTuning) -> Blow {
    let (weapon, numbers) = (&armament.weapon, &tuning.wound);
    let blow = with_head(armament, |weapon| weapon.cut, tuning);
    if is_haft(weapon, touch) {
        let poise = blow.poise * numbers.haft_damage;
        return Blow { kind: DamageKind::Crushing, effects: Vec::new(), poise, ..blow }
            .scaled("haft", numbers.haft_damage);
    }
    let blow = blow.scaled("place", place_share(weapon, touch, tuning));
    if weapon.edged && touch.edge < numbers.flat_below {
        return Blow { kind: DamageKind::Crushing, ..blow }.scaled("flat", numbers.flat_damage);
    }
    blow
}

fn blunt(tuning: &MeleeTuning) -> Blow {
    Blow::new(BlowSource::Melee, DamageKind::Crushing, tuning.wound.blunt_damage, tuning.wound.blunt_poise)
}

fn bash(shield_kg: f32, speed: f32, tuning: &MeleeTuning) -> Blow {
    let mass = (shield_kg / tuning.shield.bash_reference_mass_kg).sqrt();
    let knockback = EffectRule::from(Effect::Knockback(tuning.shield.bash_knockback * mass * speed));
    let blow = blunt(tuning);
    Blow { poise: blow.poise * mass, effects: vec![knockback], ..blow }.scaled("mass", mass)
}

/// The point pushed home from a bind. It is slow, so its force is the arm's and not its speed's.
pub fn wind(armament: &Armament, tuning: &MeleeTuning) -> Blow {
    with_head(armament, |weapon| weapon.thrust, tuning).scaled("wind", tuning.bind.wind_damage)
}

/// The dagger that every fighter carries for the grapple.
pub fn stab(tuning: &MeleeTuning) -> Blow {
    Blow::new(BlowSource::Melee, DamageKind::Piercing, tuning.grapple.stab_damage, tuning.grapple.stab_poise)
}

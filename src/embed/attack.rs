//! One attack, resolved on its own.

use super::Fight;
use crate::basics::dice::Dice;
use crate::basics::{Name, suggest};
use crate::resolution::{self, Blow, BlowSource, Circumstances, CombatTuning, DamageKind};
use crate::text::Error;

impl Fight {
    /// Runs one attack through the resolution pipeline, between two fighters as they are now.
    /// It changes nothing.
    ///
    /// # Errors
    /// If either fighter is unknown.
    pub fn apply_attack(&self, attacker: &str, target: &str, attack: &Attack) -> Result<Receipt, Error> {
        let (fight, by, to) = (self.bout.fight(), self.find(attacker)?, self.find(target)?);
        let circumstances = Circumstances {
            angle_deg: attack.angle_deg,
            ..fight.circumstances(by, to, fight.body(by).position)
        };
        let tuning = fight.rules().combat.clone();
        let (attacker, target) = (&fight.fighter(by).combatant, &fight.fighter(to).combatant);
        let dice = Dice::new(fight.seed()).keyed(attack.number);
        Ok(Receipt {
            receipt: resolution::apply_attack(
                attack.blow.clone(),
                attacker,
                target,
                &circumstances,
                dice,
                &tuning,
            ),
            tuning,
        })
    }
}

/// A blow to resolve with [`Fight::apply_attack`].
#[derive(Clone, Debug)]
pub struct Attack {
    blow: Blow,
    angle_deg: f32,
    number: u64,
}

fn named<T: strum::IntoEnumIterator + strum::VariantNames + Copy + Into<&'static str>>(
    what: &str,
    name: &str,
) -> Result<T, Error> {
    T::iter()
        .find(|&known| Name::new(known.into()).is(name))
        .ok_or_else(|| Error::new(suggest(what, name, T::VARIANTS)))
}

impl Attack {
    /// A blow from the front. `source` and `kind` are as in a `hit` event, such as `"melee"` and
    /// `"slashing"`.
    ///
    /// # Errors
    /// If either word is unknown, or a number is negative or not finite.
    pub fn new(source: &str, kind: &str, base: f32, poise_damage: f32) -> Result<Self, Error> {
        if ![base, poise_damage].iter().all(|number| (0.0..=f32::MAX).contains(number)) {
            return Err(Error::new("an attack's base and poise damage must be finite, and 0 or more"));
        }
        let blow = Blow::new(
            named::<BlowSource>("source", source)?,
            named::<DamageKind>("kind", kind)?,
            base,
            poise_damage,
        );
        Ok(Self { blow, angle_deg: 180.0, number: 0 })
    }

    /// Sets where it comes from: 0 degrees is directly behind the target, and 180 in front.
    #[must_use]
    pub fn angle(self, degrees: f32) -> Self {
        Self { angle_deg: degrees, ..self }
    }

    /// Sets which attack this is. The same number and seed always roll the same dice.
    #[must_use]
    pub fn number(self, number: u64) -> Self {
        Self { number, ..self }
    }
}

/// What an attack would do. Its `Display` gives every stage with its formula filled in.
#[derive(Clone, Debug)]
pub struct Receipt {
    receipt: resolution::Receipt,
    tuning: CombatTuning,
}

impl Receipt {
    /// Whether it was neither denied, dodged nor missed.
    #[must_use]
    pub fn landed(&self) -> bool {
        self.receipt.wound().is_some()
    }

    /// The damage after precision and every reduction.
    #[must_use]
    pub fn damage(&self) -> f32 {
        self.receipt.wound().map_or(0.0, |wound| wound.damage.amount)
    }

    /// All the health that the target would lose, from every stage.
    #[must_use]
    pub fn health_lost(&self) -> f32 {
        0.0 - self.receipt.health_change()
    }

    /// The poise damage after every reduction.
    #[must_use]
    pub fn poise_damage(&self) -> f32 {
        self.receipt.wound().map_or(0.0, |wound| wound.shock.damage)
    }
}

impl std::fmt::Display for Receipt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.receipt
            .stages(&self.tuning)
            .iter()
            .flat_map(resolution::ReceiptStage::lines)
            .try_for_each(|line| writeln!(f, "{line}"))
    }
}

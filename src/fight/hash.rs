//! Fingerprints of a fight's state. Recordings store them, so a released selection never changes.

use super::{Fight, Fighter, Rules};
use crate::basics::digest::Digest;
use crate::physics::Hand;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hashes {
    /// Of what moves, and the bars. Format 1 pins it.
    pub bodies: u64,
    /// Of that, and of every timer and engagement. Later formats pin it.
    pub whole: u64,
}

impl Fight {
    pub fn hashes(&self) -> Hashes {
        let mut digest = Digest::default();
        self.digest_bodies(&mut digest);
        let bodies = digest.finish();
        self.fighters.iter().for_each(|fighter| fighter.digest(&mut digest, self.rules()));
        self.digest_shared(&mut digest);
        Hashes { bodies, whole: digest.finish() }
    }

    /// What no recording pins, and two copies of one fight must still agree on.
    pub fn digest_the_unseen(&self, digest: &mut Digest) {
        digest.wide([self.hashes().whole, self.seed]);
        for fighter in &self.fighters {
            digest.counts([fighter.attacks, fighter.buffered.as_ref().map_or(0, |buffered| buffered.until)]);
            fighter.waiting().for_each(|intent| digest.word(intent.into()));
        }
    }

    fn digest_bodies(&self, digest: &mut Digest) {
        digest.counts([self.tick]);
        for id in self.setup.ids() {
            let (body, combatant) = (self.body(id), &self.fighter(id).combatant);
            digest.numbers([f32::from(body.present)]);
            digest.numbers([body.position, body.velocity, body.facing].iter().flat_map(glam::Vec2::to_array));
            let poise = combatant.poise;
            digest.numbers([combatant.health, combatant.energy, poise.value, f32::from(poise.state as u8)]);
            for held in
                [Hand::Weapon, Hand::Shield, Hand::Body].into_iter().filter_map(|hand| self.held(id, hand))
            {
                digest.numbers(held.pose().hand.to_array().into_iter().chain(held.pose().axis.to_array()));
            }
        }
        digest.numbers(self.spells.iter().flat_map(|spell| spell.point.to_array()));
    }

    /// What belongs to no one fighter.
    fn digest_shared(&self, digest: &mut Digest) {
        self.engagements.digest(digest, &self.rules().melee);
        digest.numbers(self.fallen.iter().flat_map(|fallen| fallen.position.to_array()));
        digest.counts(self.waves_come.iter().map(|&has_come| has_come.into()));
    }
}

impl Fighter {
    fn digest(&self, digest: &mut Digest, rules: &Rules) {
        let (combatant, standing) = (&self.combatant, &self.standing);
        self.fencer.digest(digest);
        digest.index(self.target.map(|target| target.0));
        digest.counts([combatant.poise.stagger_left, combatant.combo, combatant.winded_left]);
        for buff in combatant.buffs.all() {
            digest.word(buff.kind.into());
            digest.numbers([buff.strength]);
            digest.counts([buff.left]);
            digest.index(Some(buff.by.0));
        }
        for known in &self.kit.abilities {
            digest.counts([self.caster.cooldown_left(&known.name)]);
        }
        digest.counts([
            self.caster.cast.as_ref().map_or(0, |cast| cast.elapsed + 1),
            self.swayed.map_or(0, |swayed| swayed.left),
            self.form.as_ref().map_or(0, |form| form.left),
            standing.flagged.into(),
            standing.strikes,
            standing.protected_left,
            standing.suspended_left,
            standing.committed_left,
        ]);
        digest.numbers([standing.renown]);
        if self.phases_entered > 0 {
            digest.index(Some(self.phases_entered));
        }

        for meter in &self.meters {
            digest.numbers([meter.value]);
            digest.counts([meter.still_for]);
        }
        digest.counts(self.triggers.iter().flat_map(|armed| [armed.ready_at, armed.has_fired.into()]));
        let of_moves = self.caster.cooldowns().filter(|(name, _)| !rules.abilities.contains_key(name));
        digest.counts(of_moves.map(|(_, left)| left));
    }
}

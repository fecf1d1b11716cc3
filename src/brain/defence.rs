//! Answering a wind-up: a guard, a parry, a beat or a step out of the way.

use strum::IntoEnumIterator;

use super::mind::Thought;
use super::sight::SeenSwing;
use crate::basics::FighterId;
use crate::basics::math::lerp;
use crate::basics::units::{Real, Tick, ticks};
use crate::fight::{Aim, Intent};
use crate::melee::{Footwork, Guard, Part};

/// How long before a blow arrives a fencer has learned to parry it, beat it or step from it.
pub(super) const PARRY_LEAD: Tick = 9;
pub(super) const BEAT_LEAD: Tick = 12;
const SIDESTEP_LEAD: Tick = 18;
/// The longest reach that is watched for.
const WATCH_M: f32 = 6.0;
/// A blow that should fall short by less than this is still answered.
const WARY_M: f32 = 0.6;

impl Thought<'_> {
    /// The swing that will reach it first, and whose it is.
    fn threat(&self) -> Option<(FighterId, SeenSwing)> {
        let threats = self.fight.near(self.id, WATCH_M).filter_map(|other| {
            let seen = self.view.of(other);
            let swing = seen.swing.filter(|swing| swing.arrives_at > self.now)?;
            let (toward_me, distance_m) = (self.position - seen.position).normalize_and_length();
            let is_aimed = distance_m <= swing.reach_m + WARY_M && seen.facing.dot(toward_me) > 0.85;
            (is_aimed && !self.fight.are_allies(self.id, other)).then_some((other, swing))
        });
        threats.min_by_key(|&(other, swing)| (swing.arrives_at, other))
    }

    pub(super) fn defend(&mut self) {
        let Some((attacker, swing)) = self.threat() else { return };
        let is_known = |known: SeenSwing| {
            (known.attack, known.line) == (swing.attack, swing.line) && known.began_at == swing.began_at
        };
        let own = self.me.fencer.swing();
        let is_ahead = own.is_some_and(|own| {
            own.is_committed() || own.ticks_to_arrival().is_none_or(|left| self.now + left < swing.arrives_at)
        });
        // A held blow keeps coming later, and the guard stays up for it.
        if self.mind.answered.is_some_and(is_known) && self.now < self.mind.busy_until {
            self.mind.busy_until = swing.arrives_at + 6;
        }
        if is_ahead || self.mind.answered.is_some_and(is_known) {
            return;
        }
        self.remember(swing);
        if !self.chance(self.practised(self.brain.guard_skill)) {
            return;
        }
        self.drop_agenda();
        self.mind.plan = None;
        self.mind.busy_until = swing.arrives_at + 6;
        if self.me.target != Some(attacker) && self.fight.is_enemy(self.id, attacker) {
            self.order(Intent::Target(Aim::At(attacker)));
        }
        self.step(Footwork::Stop);
        let has_energy = self.me.combatant.energy >= self.fight.rules().melee.dodge.energy;
        if self.step_out(attacker, swing) {
            return;
        }
        let is_defenceless = self.me.fencer.armament.is_none()
            || (swing.line.is_some()
                && !self.view.gauge(self.id).can_guard_against(self.view.gauge(attacker)));
        if is_defenceless || (has_energy && self.chance(self.brain.dodge_skill)) {
            self.evade(swing, has_energy);
        } else if let Some(line) = swing.line {
            self.meet_cut(line, swing);
        } else {
            self.meet_point(swing);
        }
    }

    fn remember(&mut self, swing: SeenSwing) {
        // A diagonal that has just shown its line is not a second attack.
        let is_same_blow =
            self.mind.answered.replace(swing).is_some_and(|known| known.began_at == swing.began_at);
        if !is_same_blow {
            self.mind.recent.rotate_left(1);
        }
        if let Some(newest) = self.mind.recent.last_mut() {
            *newest = swing.attack;
        }
    }

    /// A skill, raised by how often it has lately met the attack that is coming now.
    fn practised(&self, skill: f32) -> f32 {
        let [earlier @ .., newest] = &self.mind.recent;
        let familiarity = earlier.iter().filter(|&kind| kind == newest).count().real() / earlier.len().real();
        lerp(skill, 1.0, self.brain.learning * familiarity * familiarity)
    }

    /// When it will act, meaning to be `lead` ahead of the blow. Practice halves its error.
    fn timed(&mut self, swing: SeenSwing, lead: Tick) -> Tick {
        let most_error_s = self.brain.timing_error_s * lerp(1.0, 0.5, self.practised(0.0));
        let error = ticks(self.between(0.0, 2.0 * most_error_s));
        (swing.arrives_at + error).saturating_sub(lead + ticks(most_error_s))
    }

    /// Raising a guard is also how its own wind-up is called off.
    pub(super) fn raise(&mut self, guard: Guard) {
        if self.me.fencer.swing().is_some() {
            self.guard = None;
        }
        self.hold(Some(guard));
    }

    fn meet_cut(&mut self, line: Guard, swing: SeenSwing) {
        self.raise(line);
        if self.chance(self.practised(self.brain.parry_skill)) {
            let tick = self.timed(swing, PARRY_LEAD);
            self.order_at(tick, Intent::Parry);
        }
    }

    /// No held blade stops a point, a pommel or a shield.
    fn meet_point(&mut self, swing: SeenSwing) {
        if self.me.fencer.shield.is_some() {
            self.raise(Guard::Left);
        } else if swing.part == Part::Point
            && self.chance(self.practised(f32::midpoint(self.brain.parry_skill, 0.5)))
        {
            self.raise(Guard::Right);
            let tick = self.timed(swing, BEAT_LEAD);
            self.order_at(tick, Intent::Beat);
        } else {
            self.evade(swing, false);
        }
    }

    fn evade(&mut self, swing: SeenSwing, dodges: bool) {
        let aside = if self.chance(0.5) { Footwork::Left } else { Footwork::Right };
        if self.me.fencer.swing().is_some() {
            self.raise(swing.line.unwrap_or(Guard::High));
        }
        let tick = self.timed(swing, if dodges { SIDESTEP_LEAD - 4 } else { SIDESTEP_LEAD });
        self.order_at(tick, Intent::Move(if swing.is_wide { Footwork::Back } else { aside }));
        if dodges {
            self.order_at(tick, Intent::Dodge);
        }
    }

    /// A guard to wait in, or none.
    pub(super) fn waiting_guard(&mut self) -> Option<Guard> {
        let has_shield = self.me.fencer.shield.is_some();
        let weight = move |guard| if has_shield && guard == Guard::Left { 6.0 } else { 1.0 };
        self.chance(self.brain.wariness)
            .then(|| self.pick(Guard::iter().map(|guard| (guard, weight(guard)))))
            .flatten()
    }
}

//! How soon a target who keeps striking will strike again, so that a mind doesn't attack into that blow.

use super::mind::Thought;
use super::sight::{GLANCE, SeenSwing};
use crate::basics::FighterId;
use crate::basics::units::{Tick, ticks};
use crate::melee::Attack;

/// The target's last blow, whether or not it came near, and the times between its last three.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tempo {
    of: FighterId,
    last: SeenSwing,
    gaps: [Option<Tick>; 2],
    /// For how long each of those three could still be stopped, the last first. It may take turns with its attacks.
    stoppable_for: [Tick; 3],
}

impl Thought<'_> {
    pub(super) fn note_tempo(&mut self) {
        let Some((of, last)) = self.me.target.and_then(|of| Some((of, self.sees.seen(of).swing?))) else {
            return;
        };
        let known = self.mind.habits.tempo.filter(|tempo| tempo.of == of);
        let gaps = known.map_or([None; 2], |known| match last.began_at.saturating_sub(known.last.began_at) {
            0 => known.gaps,
            gap => [Some(gap), known.gaps[0]],
        });
        let own = last.armor_after.unwrap_or(last.startup()).min(last.startup());
        let stoppable_for = known.map_or(
            [own; 3],
            |Tempo { last: before, stoppable_for: [newest, middle, oldest], .. }| {
                if last.began_at > before.began_at { [own, newest, middle] } else { [own, middle, oldest] }
            },
        );
        self.mind.habits.tempo = Some(Tempo { of, last, gaps, stoppable_for });
    }

    /// When a blow of its own must have landed, to stop the target's next. None if that is not due.
    pub(super) fn deadline(&self, target: FighterId) -> Option<Tick> {
        let (tactics, seen) = (&self.tactics.habits, self.sees.seen(target));
        let Tempo { last, gaps, stoppable_for, .. } =
            self.mind.habits.tempo.filter(|tempo| tempo.of == target)?;
        let [first, second] = [gaps[0]?, gaps[1]?];
        let (soonest, latest) = (first.min(second), first.max(second));
        // Waiting for its moment is worth it only while that is safe.
        let since = self.mind.attacked_at;
        let wounds =
            self.mind.habits.blows.iter().filter(|blow| blow.has_hurt && blow.swing.began_at > since);
        let patience_s =
            wounds.fold(tactics.tempo_patience_s, |left_s, _| left_s * tactics.tempo_after_wound);
        let is_heeded =
            self.brain.learning >= tactics.rhythm_learning && self.now < since + ticks(patience_s);
        let is_due = latest <= ticks(tactics.tempo_s)
            && seen.open_until <= self.now
            && !self.is_bluff(target, &last)
            && self.now <= last.began_at + latest + ticks(self.brain.reaction_s) + GLANCE;
        let free_at = seen.lapse.map_or(0, |lapse| lapse.after_block.min(lapse.after_whiff));
        let next = (last.began_at + soonest).max(free_at) + stoppable_for.into_iter().min()?;
        (is_heeded && is_due).then(|| next.saturating_sub(ticks(tactics.tempo_margin_s)))
    }

    /// Whether an attack begun now can be counted on to land before the target's next blow is past stopping.
    pub(super) fn is_timely(&self, attack: &Attack, target: FighterId) -> bool {
        let startup = || self.sees.own_gauge().reach(attack)?.best.startup;
        self.deadline(target).is_none_or(|deadline| {
            startup().is_some_and(|ticks| self.now + ticks <= deadline) && self.relies_on(attack)
        })
    }
}

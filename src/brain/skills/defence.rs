//! Answering a wind-up: a guard, a parry, a beat, a step out of the way, or a quicker blow.

use strum::IntoEnumIterator;

use crate::basics::FighterId;
use crate::basics::math::lerp;
use crate::basics::units::{Real, Tick, seconds, ticks};
use crate::brain::Intention;
use crate::brain::habits::SeenBlow;
use crate::brain::mind::Thought;
use crate::brain::sight::SeenSwing;
use crate::fight::{Aim, Intent};
use crate::melee::{Button, Footwork, Guard, LinkOutcome, Part, Request};

impl Thought<'_> {
    /// Returns whether its answer was to strike.
    pub(super) fn defend(&mut self) -> bool {
        let Some((attacker, swing)) = self.coming_blow() else {
            // What it was answering has been called off, or never came.
            if self.mind.answered.take_if(|answered| self.now < answered.arrives_at).is_some()
                && self.now < self.mind.busy_until
            {
                self.mind.drop_plans();
            }
            return false;
        };
        let until = swing.arrives_at + ticks(self.tactics.defence.linger_s);
        if self.mind.answered.is_some_and(|answered| self.is_same_blow(&answered, &swing)) {
            // A held blow keeps coming later, and the guard stays up for it.
            self.mind.busy_until = if self.now < self.mind.busy_until { until } else { 0 };
            self.mind.answered = Some(swing);
            self.note_answer(attacker, &swing);
            return false;
        }
        let own = self.me.fencer.swing().and_then(|own| Some((own.is_committed(), own.ticks_to_arrival()?)));
        // Landing first stops no blow that has armor.
        let is_first =
            own.is_some_and(|(_, left)| self.now + left < swing.arrives_at && swing.armor_after.is_none());
        let stuns = self.me.fencer.swing().is_some_and(|own| own.attack.numbers.hit_stun_s > 0.0);
        if own.is_some_and(|(is_committed, _)| is_committed) || (is_first && stuns) {
            return false;
        }
        self.mind.answered = Some(swing);
        if is_first && self.chance(self.tactics.defence.trade_chance) {
            return false;
        }
        let share =
            if self.mind.intention == Intention::Parting { self.tactics.clinch.answer_share } else { 1.0 };
        if !self.chance(self.practised(self.brain.guard_skill * share, &swing)) {
            return false;
        }
        // It is better to go on with its own blow than to call it off for nothing.
        let has_answer =
            |thought: &mut Self| thought.can_dodge(&swing) && !thought.chance(thought.boldness());
        if own.is_some() && self.usual_answer(attacker, &swing).is_none() && !has_answer(self) {
            return false;
        }
        self.mind.drop_plans();
        (self.mind.busy_until, self.mind.mood_until) = (until, until);
        if self.me.target != Some(attacker) && self.sees.is_enemy(attacker) {
            self.order(Intent::Target(Aim::At(attacker)));
        }
        self.step(Footwork::Stop);
        self.mind.intention = self.answer(attacker, &swing);
        self.note_answer(attacker, &swing);
        self.mind.intention == Intention::StopHit
    }

    /// Its likings decide, except that it gives up an answer that has failed against this attack.
    fn answer(&mut self, attacker: FighterId, swing: &SeenSwing) -> Intention {
        let fencer = &self.me.fencer;
        let usual = self.usual_answer(attacker, swing).filter(|&usual| !self.distrusts(usual, swing));
        let is_spent = self.me.combatant.energy < swing.block_energy;
        let wants = |thought: &mut Self, answer, skill: f32, is_forced: bool| {
            (is_forced || thought.chance(skill)) && !thought.distrusts(answer, swing)
        };
        let can_move = fencer.is_ready() || fencer.can_begin_afresh() || fencer.is_uncommitted();

        let stop_hit = self
            .practised(self.brain.stop_hit, swing)
            .min(self.brain.stop_hit * self.tactics.defence.stop_hit_gain);
        if fencer.is_ready()
            && wants(self, Intention::StopHit, stop_hit, usual.is_none() && stop_hit > 0.0)
            && self.stop_hit(attacker, swing)
        {
            Intention::StopHit
        } else if can_move
            && wants(self, Intention::SteppingOut, self.brain.step_skill, usual.is_none() || is_spent)
            && self.step_out(attacker, swing)
        {
            Intention::SteppingOut
        } else if self.can_dodge(swing)
            && wants(self, Intention::Dodging, self.brain.dodge_skill, usual.is_none())
        {
            self.evade(swing, true)
        } else if let Some(intention) = self.parry_by_move(attacker, swing) {
            intention
        } else {
            self.stand_ground(swing)
        }
    }

    /// How it would meet the blow without moving, if it can at all.
    fn usual_answer(&self, attacker: FighterId, swing: &SeenSwing) -> Option<Intention> {
        let fencer = &self.me.fencer;
        if self.window_against(Button::Parry, swing).is_some() {
            return Some(Intention::Parrying);
        }
        let holds = match swing.part {
            _ if !self.can_guard(swing) => false,
            _ if fencer.shield.is_some() => swing.part != Part::Shield,
            _ if fencer.armament.is_none() => false,
            Part::Point => return (!self.sees.has_own(Button::Parry)).then_some(Intention::Parrying),
            _ => swing.line.is_some() && self.sees.own_gauge().can_guard_against(self.sees.gauge(attacker)),
        };
        holds.then_some(Intention::Guarding)
    }

    fn stand_ground(&mut self, swing: &SeenSwing) -> Intention {
        let (fencer, tactics) = (&self.me.fencer, &self.tactics.defence);
        if !self.can_guard(swing) {
            return self.evade(swing, self.can_dodge(swing));
        }
        let (has_shield, can_parry) = (fencer.shield.is_some(), !self.sees.has_own(Button::Parry));
        if let Some(line) = swing.line.filter(|_| has_shield || fencer.armament.is_some()) {
            self.raise(line);
            let parries = can_parry
                && self.chance(self.practised(self.brain.parry_skill, swing))
                && !self.distrusts(Intention::Parrying, swing);
            let tilts = has_shield && !parries && self.chance(self.brain.tilt);
            self.tilt(tilts);
            return if parries {
                self.parry(swing, tactics.parry_lead_s, Intent::Parry)
            } else {
                Intention::Guarding
            };
        }
        // No held blade stops a point, a pommel or a shield.
        let beat_skill = self.practised(self.brain.parry_skill.midpoint(tactics.beat_skill), swing);
        if has_shield && swing.part != Part::Shield {
            self.tilt(false);
            self.raise(Guard::Left);
            Intention::Guarding
        } else if swing.part == Part::Point
            && can_parry
            && fencer.armament.is_some()
            && self.chance(beat_skill)
            && !self.distrusts(Intention::Parrying, swing)
        {
            self.raise(Guard::Right);
            self.parry(swing, tactics.beat_lead_s, Intent::Beat)
        } else {
            self.evade(swing, false)
        }
    }

    /// A parry that would come too late leaves it worse off than the guard that it is made from.
    fn parry(&mut self, swing: &SeenSwing, lead_s: f32, intent: Intent) -> Intention {
        let is_late = intent == Intent::Parry && self.now + ticks(lead_s) > swing.arrives_at;
        if is_late || !self.is_free_before(swing, Button::Parry) {
            return Intention::Guarding;
        }
        let tick = self.timed(swing, lead_s);
        self.order_at(tick, intent);
        Intention::Parrying
    }

    fn can_dodge(&self, swing: &SeenSwing) -> bool {
        let would_help = if self.sees.has_own(Button::Dodge) {
            self.sees.move_for(Button::Dodge).is_some()
        } else {
            self.me.combatant.energy >= self.sees.melee().dodge.energy
        };
        would_help && self.is_free_before(swing, Button::Dodge)
    }

    /// Whether its own swing or stun will be over, or can be cut short, before the blow arrives.
    pub(super) fn is_free_before(&self, swing: &SeenSwing, button: Button) -> bool {
        let fencer = &self.me.fencer;
        let own = fencer.swing().filter(|own| own.is_committed());
        let left = own.map_or(fencer.stun_left, |own| {
            own.ticks_left(LinkOutcome::Whiff) + ticks(self.tactics.sight.return_s)
        });
        self.now + left < swing.arrives_at
            || fencer.coming_link(&Request::Button(button), Footwork::Stop).is_some()
    }

    /// A skill, raised by how often it has lately met the attack that is coming now.
    pub(super) fn practised(&self, skill: f32, swing: &SeenSwing) -> f32 {
        lerp(skill, 1.0, self.familiarity(swing))
    }

    /// When it will act, meaning to be so far ahead of the blow. Practice lessens its error.
    pub(super) fn timed(&mut self, swing: &SeenSwing, lead_s: f32) -> Tick {
        let most_error_s = self.brain.timing_error_s
            * lerp(1.0, self.tactics.defence.practised_error, self.familiarity(swing));
        let error = ticks(self.between(0.0, 2.0 * most_error_s));
        (swing.arrives_at + error).saturating_sub(ticks(lead_s) + ticks(most_error_s))
    }

    fn evade(&mut self, swing: &SeenSwing, dodges: bool) -> Intention {
        let tactics = &self.tactics.defence;
        let sides = if self.chance(0.5) {
            [Footwork::Left, Footwork::Right]
        } else {
            [Footwork::Right, Footwork::Left]
        };
        let goes_back = swing.is_wide || (dodges && swing.part == Part::Shield);
        let has_room = |footwork: &Footwork| {
            let way = self.sees.body().direction_to_world(footwork.direction().extend(0.0)).truncate();
            self.sees.has_room(self.position + way * self.tactics.movement.probe_m)
        };
        let way = goes_back
            .then_some(Footwork::Back)
            .into_iter()
            .chain(sides)
            .find(has_room)
            .unwrap_or(Footwork::Back);
        // A dodge calls off a wind-up by itself, and leaves nothing to recover from first.
        if self.me.fencer.swing().is_some() && !dodges {
            self.raise(swing.line.unwrap_or(Guard::High));
        }
        // A shield would throw a held blade aside, and leave it open.
        if swing.part == Part::Shield {
            self.hold(None);
        }
        let dodge_lead_s = self
            .window_against(Button::Dodge, swing)
            .map_or(tactics.dodge_lead_s, |window| seconds(window.lead()));
        let tick = self.timed(swing, if dodges { dodge_lead_s } else { tactics.sidestep_lead_s });
        self.order_at(tick, Intent::Move(way));
        if dodges {
            self.order_at(tick, Intent::Dodge);
        }
        if dodges { Intention::Dodging } else { Intention::Sidestepping }
    }

    /// A guard to wait in, or none. It favours the lines of blows that came too fast to answer.
    pub(super) fn waiting_guard(&mut self) -> Option<Guard> {
        if !self.sees.melee().blades_meet {
            return None;
        }
        let (tactics, blows) = (&self.tactics.defence, &self.mind.habits.blows);
        let is_sudden =
            |blow: &&SeenBlow| blow.swing.startup() <= ticks(self.brain.reaction_s + tactics.sudden_s);
        let habit = |guard| {
            self.brain.learning
                * blows.iter().filter(is_sudden).filter(|blow| blow.swing.line == Some(guard)).count().real()
        };
        let shielded = |guard| {
            if self.me.fencer.shield.is_some() && guard == Guard::Left { tactics.shield_side } else { 1.0 }
        };
        let weights: Vec<(Guard, f32)> = Guard::iter()
            .map(|guard| (guard, shielded(guard) + tactics.habit_guard * habit(guard)))
            .collect();
        let alarm = Guard::iter().map(habit).sum::<f32>() / self.tactics.habits.lately.real();
        let is_wary = self.chance(lerp(self.brain.wariness, 1.0, alarm.min(1.0)));
        is_wary.then(|| self.pick(weights.into_iter())).flatten()
    }
}

//! Turns a fencer's action into this tick's orders for its legs and arms.

use glam::{Vec2, Vec3};

use super::stature::Stature;
use super::swing::ArmOrder;

use super::{Action, Engagement, Fencer, Figure, Guard, MeleeTuning, Part, Situation, Turn};
use crate::basics::math::left_of;
use crate::basics::quirks::Quirk;
use crate::basics::units::{TICK_S, Tick, ticks};
use crate::physics::{Body, Hand, Held, Legs, Muscle, Pose, Shape};

/// How long the legs lag behind a change of direction.
const LEG_LAG_S: f32 = 0.05;
/// The length of blade that the guards are posed for.
const GUARDED_LENGTH_M: f32 = 1.0;

/// What is the same for both arms, once it is known which is being aimed.
struct Limb {
    hand: Hand,
    stance: Pose,
    rest: Pose,
    attacking: Muscle,
    guarding: Muscle,
    /// Whether this is the hand that guards and parries: the shield's, if there is one.
    defends: bool,
    agility: f32,
}

impl Fencer {
    /// Makes the solver's objects match what the fencer holds.
    pub fn equip(&mut self, figure: &mut Figure<'_>, tuning: &MeleeTuning) {
        self.stature = Stature::guarding(figure.body.size, figure.body.size);
        let slack = tuning.arms.attacking;
        let (weapon_stance, shield_stance) = (self.weapon_stance(tuning), self.shield_stance(tuning));
        let (had_weapon, had_shield) = (figure.weapon.is_some(), figure.shield.is_some());
        match &self.armament {
            Some(armament) => armament.fill(figure.weapon, weapon_stance.to_world(figure.body)),
            None => *figure.weapon = None,
        }
        match &self.shield {
            Some(shield) => shield.fill(figure.shield, shield_stance.to_world(figure.body)),
            None => *figure.shield = None,
        }
        for (held, had, stance) in [
            (&mut *figure.weapon, had_weapon, weapon_stance),
            (&mut *figure.shield, had_shield, shield_stance),
        ] {
            if let Some(held) = held.as_mut().filter(|_| !had) {
                held.arm.hold(stance, slack);
            }
        }
    }

    /// Where the weapon belongs between actions. A shield does the guarding if there is one.
    pub(super) fn weapon_stance(&self, tuning: &MeleeTuning) -> Pose {
        let guard = self.guard.filter(|_| self.shield.is_none());
        let Some(guard) = guard else { return self.stature.pose(tuning.guards.idle) };
        let mut pose = self.guard_pose(guard, tuning.guards.of(guard).weapon, tuning);
        let shift_m = tuning.arms.guard_centring * 0.5 * (GUARDED_LENGTH_M - self.length_m());
        if shift_m > 0.0 {
            pose.hand += pose.axis * shift_m;
        }
        pose
    }

    pub(super) fn shield_stance(&self, tuning: &MeleeTuning) -> Pose {
        let Some(guard) = self.guard else { return self.stature.pose(tuning.shield.idle) };
        let poses = tuning.guards.of(guard);
        self.guard_pose(guard, if self.is_tilted { poses.tilted } else { poses.shield }, tuning)
    }

    fn guard_pose(&self, guard: Guard, pose: Pose, tuning: &MeleeTuning) -> Pose {
        if tuning.quirks.has(Quirk::LargeGuardsLeak) {
            self.stature.pose(pose)
        } else {
            self.stature.guard(guard, pose)
        }
    }

    /// About how long its arms need to get to their stances, unless they are there.
    pub(super) fn ticks_from_stance(&self, figure: &Figure<'_>, tuning: &MeleeTuning) -> Option<Tick> {
        const ARM_LAG: Tick = 3;
        let arms = &tuning.arms;
        let away = |held: &Option<Held>, stance: Pose| {
            let actual = held.as_ref()?.pose().to_local(figure.body);
            let hand_m = actual.hand.distance(stance.hand) - arms.ready_within_m;
            let axis_rad = actual.axis.distance(stance.axis) - arms.ready_within_rad;
            let away_s = (hand_m / arms.move_m_s).max(axis_rad / arms.turn_rad_s);
            (away_s > 0.0).then(|| ticks(away_s * self.pace().sqrt()) + ARM_LAG)
        };
        away(figure.weapon, self.weapon_stance(tuning)).max(away(figure.shield, self.shield_stance(tuning)))
    }

    pub fn steer(&mut self, figure: &mut Figure<'_>, situation: &Situation, tuning: &MeleeTuning) {
        self.stature =
            Stature::guarding(situation.size, situation.mark.map_or(situation.size, |mark| mark.size));

        if situation.size > 1.0 {
            self.stature =
                self.stature.at_distance(situation.distance_ahead(figure.body).unwrap_or(f32::MAX));
        }
        figure.body.legs = self.legs(figure.body, situation, tuning);
        if let (Some(held), Some(armament)) = (figure.weapon.as_mut(), &self.armament)
            && situation.engagement != Some(Engagement::Bind)
        {
            let effort = if matches!(self.action, Action::Parry(_)) { tuning.parry.strength } else { 1.0 };
            let limb = Limb {
                hand: Hand::Weapon,
                stance: self.weapon_stance(tuning),
                rest: tuning.guards.idle,
                attacking: armament.muscle(tuning.arms.attacking, situation.strength),
                guarding: armament.muscle(tuning.arms.guarding, situation.strength * effort),

                defends: self.shield.is_none(),
                agility: situation.haste / armament.pace.sqrt(),
            };
            self.aim(held, &limb, figure.body, situation, tuning);
            held.edge = figure.body.direction_to_world(self.edge(held.arm.target().axis, tuning));
        }
        if let (Some(held), Some(shield)) = (figure.shield.as_mut(), &self.shield) {
            let muscle = tuning.shield.arm.at_strength(situation.strength);
            let guarding =
                if self.is_braced() { muscle } else { muscle.at_strength(tuning.shield.unbraced_strength) };
            let limb = Limb {
                hand: Hand::Shield,
                stance: self.shield_stance(tuning),
                rest: tuning.shield.idle,
                attacking: muscle,
                guarding,

                defends: true,
                agility: situation.haste * shield.agility() * tuning.shield.agility,
            };
            self.aim(held, &limb, figure.body, situation, tuning);
        }
        self.steer_ball(figure, situation, tuning);
    }

    /// The ball is as heavy as the reference weapon, and is led as a hand is.
    fn steer_ball(&mut self, figure: &mut Figure<'_>, situation: &Situation, tuning: &MeleeTuning) {
        let Action::Swing(swing) = &mut self.action else { return *figure.ball = None };
        let Part::Body { radius_m } = swing.attack.numbers.with else { return *figure.ball = None };
        let (muscle, start) = (tuning.arms.attacking.at_strength(situation.strength), swing.first_pose());
        figure.ball.take_if(|_| swing.age == 0);
        let ball = figure.ball.get_or_insert_with(|| {
            let (mass_kg, inertia_kg_m2) =
                (tuning.wound.reference_mass_kg, tuning.arms.reference_inertia_kg_m2);
            let mut ball =
                Held::new(Shape::Ball { radius_m }, mass_kg, inertia_kg_m2, start.to_world(figure.body));
            ball.arm.hold(start, muscle);
            ball
        });
        let (actual, distance_m) = (ball.pose().to_local(figure.body), situation.distance_ahead(figure.body));
        swing.aim(ball.arm.target(), actual, muscle, distance_m, tuning).give(ball);
    }

    fn aim(
        &mut self,
        held: &mut Held,
        limb: &Limb,
        body: &Body,
        situation: &Situation,
        tuning: &MeleeTuning,
    ) {
        let arms = &tuning.arms;
        let (target, stature) = (held.arm.target(), self.stature);
        let actual = || held.pose().to_local(body);
        let toward = |goal: Pose, muscle| {
            let step = limb.agility * TICK_S;
            ArmOrder::Lead(
                target.moved_toward(goal, arms.move_m_s * stature.size * step, arms.turn_rad_s * step),
                muscle,
            )
        };
        let easy = limb.attacking.at_strength(arms.easy_strength);
        let lowered = || toward(stature.pose(limb.rest), easy);
        let on_guard = if self.guard.is_some() && limb.defends { limb.guarding } else { easy };
        let aim = match &mut self.action {
            Action::Swing(swing) if swing.hand() == limb.hand => {
                swing.aim(target, actual(), limb.attacking, situation.distance_ahead(body), tuning)
            }
            Action::Parry(parry)
                if if parry.guard.is_some() { limb.defends } else { limb.hand == Hand::Weapon } =>
            {
                parry.pose().map_or_else(lowered, |pose| toward(pose, limb.guarding))
            }
            Action::Recover(recovery) if recovery.is_stun() => {
                if recovery.limp_left > 0 || situation.is_reeling {
                    lowered()
                } else {
                    toward(limb.stance, on_guard)
                }
            }
            Action::Recover(recovery)
                if recovery.limp_left > 0 && (limb.hand == Hand::Weapon || recovery.is_open()) =>
            {
                // Carried by its own momentum and weight, with the hand damping it.
                let strength = if recovery.is_open() { arms.open_strength } else { arms.limp_strength };
                ArmOrder::Hold(actual(), limb.attacking.at_strength(strength))
            }
            Action::Swing(_) | Action::Cast | Action::Engaged => lowered(),
            _ if situation.is_reeling => lowered(),
            Action::Recover(recovery) if recovery.returning_for == 0 => ArmOrder::Hold(actual(), easy),
            Action::Recover(_) | Action::Move(_) => toward(limb.stance, easy),
            Action::Ready | Action::Parry(_) | Action::Dodge { .. } => toward(limb.stance, on_guard),
        };
        aim.give(held);
    }

    /// A cut leads with its edge, and a guard turns its edge to the blow unless it is tilted.
    fn edge(&self, axis: Vec3, tuning: &MeleeTuning) -> Vec3 {
        let outward = match (&self.action, self.guard) {
            (Action::Swing(swing), _) if tuning.swing.tilt_turns_cuts && self.shield.is_none() => {
                swing.edge(axis)
            }
            (Action::Swing(swing), _) => return swing.edge(axis),
            (Action::Parry(parry), None) => parry.push,
            (_, Some(guard)) => tuning.guards.of(guard).push * Vec3::new(0.5, 1.0, 1.0),
            (_, None) => Vec3::X,
        };
        if self.is_tilted { axis.cross(outward) } else { outward }
    }

    fn legs(&mut self, body: &Body, situation: &Situation, tuning: &MeleeTuning) -> Legs {
        let footwork = &tuning.footwork;
        let toward_mark =
            situation.mark.filter(|_| situation.is_locked).map(|mark| mark.position - body.position);
        let mut legs = match (toward_mark, self.turn) {
            (Some(offset), _) => Legs {
                facing: offset.normalize_or(body.facing),
                turn_rad_s: footwork.locked_turn_rad_s,
                ..body.legs
            },
            (None, Turn::Stop) if body.legs.turn_rad_s < footwork.locked_turn_rad_s => {
                Legs { facing: body.facing, turn_rad_s: footwork.locked_turn_rad_s, ..body.legs }
            }
            (None, Turn::Stop) => body.legs,
            (None, Turn::Left) => {
                Legs { facing: left_of(body.facing), turn_rad_s: footwork.free_turn_rad_s, ..body.legs }
            }
            (None, Turn::Right) => {
                Legs { facing: -left_of(body.facing), turn_rad_s: footwork.free_turn_rad_s, ..body.legs }
            }
        };
        legs.turn_rad_s *= situation.turn_speed;
        let run_m_s =
            if self.footwork.is_forward() { footwork.run_up_m_s * self.run_up.share(footwork) } else { 0.0 };
        let mut step =
            (self.footwork.velocity(footwork) + self.footwork.direction() * run_m_s) * situation.move_speed;
        let carried = self.carried();
        match &mut self.action {
            Action::Swing(swing) => {
                step = swing.travel(self.footwork, carried, body, situation, tuning)
                    * situation.move_speed.min(1.0);
                if swing.is_committed() {
                    legs.facing = swing.facing(body, toward_mark);
                    legs.turn_rad_s = footwork.locked_turn_rad_s;
                }
            }
            Action::Dodge { direction, elapsed } => {
                let speed_m_s =
                    if *elapsed < ticks(tuning.dodge.step_s) { tuning.dodge.speed_m_s } else { 0.0 };
                step = *direction * speed_m_s * situation.move_speed.min(1.0);
            }
            Action::Recover(_) | Action::Move(_) if self.stun_left > 0 => step *= tuning.stun.speed,
            Action::Recover(recovery) if recovery.is_turned => legs.facing = body.legs.facing,
            Action::Recover(recovery) if recovery.limp_left > 0 && !situation.is_staggered => {
                step *= footwork.open_speed;
            }
            Action::Cast | Action::Move(_) => step *= footwork.open_speed,
            Action::Engaged => step = Vec2::ZERO,
            Action::Ready | Action::Parry(_) | Action::Recover(_) => {}
        }
        if let Some(velocity) = carried.filter(|_| self.swing().is_none()) {
            step = velocity * situation.move_speed.min(1.0);
        }
        // Lagging legs would turn a circle into an outward spiral.
        step.x += toward_mark.map_or(0.0, |offset| step.y * step.y * LEG_LAG_S / offset.length().max(0.5));
        Legs { velocity: body.facing * step.x + left_of(body.facing) * step.y, ..legs }
    }
}

//! The numbers of `tuning/melee.ron`, which says what each one does.

use glam::Vec3;

use super::{AttackTuning, Guard, MoveTuning};
use crate::basics::quirks::Quirks;
use crate::basics::settings::{Check, require, settings};
use crate::basics::{Catalog, Name, look_up};
use crate::physics::{Muscle, Pose};

settings! {
    pub struct MeleeTuning also has_sound_references {
        default_moveset: Name,

        blades_meet: bool,
        footwork: FootworkTuning,
        dodge: DodgeTuning,
        arms: ArmsTuning,
        guards: GuardPoses,
        attacks: Catalog<AttackTuning>,
        swing: SwingTuning,
        stun: StunTuning,
        parry: ParryTuning,
        clash: ClashTuning,
        wound: WoundTuning,
        bind: BindTuning,
        shield: ShieldTuning,
        grapple: GrappleTuning,
        #[serde(skip)]
        quirks: Quirks,

        /// A layer gives these under a key of their own.
        #[serde(skip_deserializing)]
        moves: Catalog<MoveTuning>,
    }

    pub struct FootworkTuning {
        forward_m_s: f32 [0.0, 6.0],
        side_m_s: f32 [0.0, 6.0],
        back_m_s: f32 [0.0, 6.0],
        run_up_m_s: f32 [0.0, 4.0],
        run_up_from_s: f32 [0.0, 5.0],
        run_up_s: f32 [0.0, 5.0],
        run_up_pause_s: f32 [0.0, 2.0],
        tap_picks_s: f32 [0.0, 3.0],
        locked_turn_rad_s: f32 [0.0, 20.0],
        free_turn_rad_s: f32 [0.0, 20.0],
        rough_ground: f32 [0.0, 1.0],
        open_speed: f32 [0.0, 1.0],
        close_range_m: f32 [0.0, 5.0],
        range_per_threat: f32 [0.0, 1.0],
        near_m: f32 [0.0, 50.0],
        buffer_s: f32 [0.0, 2.0],
        pickup_reach_m: f32 [0.0, 5.0],
        pickup_s: f32 [0.0, 10.0],
    }

    pub struct DodgeTuning {
        energy: f32 [0.0, 1000.0],
        speed_m_s: f32 [0.0, 10.0],
        step_s: f32 [0.0, 2.0],
        recover_s: f32 [0.0, 2.0],
        untouchable_s: f32 [0.0, 2.0],
        follow_up_s: f32 [0.0, 2.0],
    }

    pub struct ArmsTuning {
        attacking: Muscle,
        guarding: Muscle,
        reference_inertia_kg_m2: f32 [0.01, 5.0],
        gyration: f32 [0.15, 0.5],
        quickest_pace: f32 [0.3, 1.0],
        guard_centring: f32 [0.0, 1.0],
        swing_torque_n_m: f32 [5.0, 500.0],
        move_m_s: f32 [0.5, 20.0],
        turn_rad_s: f32 [1.0, 40.0],
        easy_strength: f32 [0.05, 1.0],
        limp_strength: f32 [0.0, 1.0],
        open_strength: f32 [0.0, 1.0],
        ready_within_m: f32 [0.01, 1.0],
        ready_within_rad: f32 [0.01, 1.5],
        longest_return_s: f32 [0.0, 5.0],
    }

    pub struct GuardPoses {
        idle: Pose,
        high: GuardPose,
        low: GuardPose,
        left: GuardPose,
        right: GuardPose,
    }

    pub struct GuardPose {
        weapon: Pose,
        push: Vec3 [-10.0, 10.0],
        shield: Pose,
        tilted: Pose,
    }

    pub struct SwingTuning {
        raise_share: f32 [0.1, 1.0],
        sidestep_share: f32 [0.0, 1.0],
        step_share: f32 [0.0, 1.0],
        lunge_follows_through: bool,
        closing_gain_per_s: f32 [0.0, 20.0],
        closing_m_s: f32 [0.0, 6.0],
        lunge_stop_m: f32 [0.0, 3.0],
        shortest_arm_m: f32 [0.0, 0.4],
        longest_arm_m: f32 [0.4, 0.9],
        bite_m: f32 [-0.3, 0.5],
        leash_blade_rad: f32 [0.0, 1.5],
        leash_hand_rad: f32 [0.0, 1.5],
        coast_s: f32 [0.0, 2.0],
        tilt_turns_cuts: bool,
        feint_windup: f32 [0.1, 2.0],
        feint_shortest: f32 [0.0, 2.0],
        feint_cost: f32 [0.0, 1.0],
        feint_least_force: f32 [0.05, 1.0],
        riposte_windup: f32 [0.1, 2.0],
        riposte_window_s: f32 [0.0, 5.0],
    }

    pub struct StunTuning {
        speed: f32 [0.0, 1.0],
        guards_when_hit: bool,
        decay: f32 [0.0, 1.0],
        damage_decay: f32 [0.0, 1.0],
        guard_break_s: f32 [0.0, 5.0],
    }

    pub struct ParryTuning {
        push_m_s: f32 [0.0, 10.0],
        push_s: f32 [0.02, 1.0],
        hold_s: f32 [0.0, 1.0],
        spent_s: f32 [0.0, 2.0],
        strength: f32 [0.1, 10.0],
        beat_from: Pose,
        beat_push_s: f32 [0.02, 1.0],
    }

    pub struct ClashTuning also is_ordered {
        perfect_kept: f32 [-1.0, 1.0],
        glancing_kept: f32 [-1.0, 1.0],
        slide_kept: f32 [-1.0, 1.0],
        perfect_push_m_s: f32 [0.0, 10.0],
        perfect_deg: f32 [0.0, 90.0],
        perfect_m_s: f32 [0.0, 20.0],
        perfect_edge: f32 [0.0, 1.0],
        beaten_n_s: f32 [0.0, 100.0],
        block_poise_per_n_s: f32 [0.0, 20.0],
        parry_poise_per_n_s: f32 [0.0, 20.0],
        glancing_poise_per_m_s: f32 [0.0, 20.0],
        glancing_push_n_s: f32 [0.0, 500.0],
        glancing_open_s: f32 [0.0, 3.0],
        parried_poise: f32 [0.0, 1000.0],
        parried_poise_per_n_s: f32 [0.0, 20.0],
        parried_precision: f32 [0.0, 2.0],
        open_s: f32 [0.0, 3.0],
        open_s_per_m_s: f32 [0.0, 0.5],
        open_by_angle: f32 [0.0, 1.0],
        flat_shock: f32 [0.0, 1.0],
        disarm_n_m_s: f32 [0.1, 1000.0],
        wall_stop_n_s: f32 [0.0, 100.0],
    }

    pub struct WoundTuning {
        reference_mass_kg: f32 [0.1, 20.0],
        least_speed: f32 [0.0, 1.0],
        place_falloff: f32 [0.0, 1.0],
        haft_damage: f32 [0.0, 1.0],
        flat_below: f32 [0.0, 1.0],
        flat_damage: f32 [0.0, 1.0],
        falloff: f32 [0.0, 1.0],
        head_above_m: f32 [0.0, 2.5],
        legs_below_m: f32 [0.0, 2.5],
        blunt_damage: f32 [0.0, 1000.0],
        blunt_poise: f32 [0.0, 1000.0],
    }

    pub struct BindTuning {
        pommel: Name,
        freed_wind: Name,
        lock_edge: f32 [0.0, 1.0],
        press_strength: f32 [0.05, 2.0],
        longest_press_s: f32 [0.0, 5.0],
        settle_s: f32 [0.0, 2.0],
        settle_m_s: f32 [0.1, 20.0],
        lean_m: f32 [0.0, 0.2],
        slip_s: f32 [0.02, 2.0],
        slide_m_s: f32 [0.0, 2.0],
        step_m_s: f32 [0.0, 2.0],
        leave_s: f32 [0.0, 2.0],
        gather_s: f32 [0.0, 2.0],
        failure_poise: f32 [0.0, 1000.0],
        displace_s: f32 [0.05, 3.0],
        displace_m: f32 [0.0, 1.0],
        displace_strength: f32 [0.1, 5.0],
        displaced_rad: f32 [0.05, 1.5],
        displaced_s: f32 [0.0, 5.0],
        disarm_advantage: f32 [1.0, 100.0],
        overbear_strength: f32 [1.1, 1000.0],
        overbear_s: f32 [0.0, 60.0],
        wind_s: f32 [0.05, 3.0],
        wind_strength: f32 [0.1, 5.0],
        wind_room: f32 [0.0, 2.0],
        turned_aside_rad: f32 [0.01, 1.5],
        wind_thrust_s: f32 [0.05, 3.0],
        wind_thrust_m: f32 [0.0, 1.5],
        wind_damage: f32 [0.0, 10.0],
        withdraw_windup: f32 [0.1, 2.0],
        freed_wind_windup: f32 [0.0, 2.0],
        overshoot_s: f32 [0.0, 3.0],
        rush_s: f32 [0.0, 3.0],
        rush_m_s: f32 [0.0, 6.0],
    }

    pub struct ShieldTuning {
        bash: Name,
        arm: Muscle,
        idle: Pose,
        agility: f32 [0.1, 2.0],
        unbraced_strength: f32 [0.05, 1.0],
        face_shock: f32 [0.0, 1.0],
        poise_per_n_s: f32 [0.0, 20.0],
        heavy_blow_n_s: f32 [0.0, 500.0],
        reflected_poise: f32 [0.0, 1000.0],
        unbraced_push: f32 [0.0, 50.0],
        slid_open_s: f32 [0.0, 3.0],
        bash_reference_mass_kg: f32 [0.1, 50.0],
        bash_knockback: f32 [0.0, 30.0],
        guard_break_n_s: f32 [0.0, 500.0],
        breaks_below: f32 [0.05, 1.0],
    }

    pub struct GrappleTuning {
        reach_m: f32 [0.0, 3.0],
        longest_s: f32 [0.1, 60.0],
        stab_s: f32 [0.05, 10.0],
        stab_damage: f32 [0.0, 1000.0],
        stab_poise: f32 [0.0, 1000.0],
        absorb_s: f32 [0.05, 30.0],
        absorb_health: f32 [0.0, 1.0],
        absorb_energy: f32 [0.0, 1.0],
        escape_energy: f32 [0.0, 1000.0],
        escape_interval_s: f32 [0.0, 10.0],
        escape_effort: f32 [0.0, 1.0],
        escape_push_n_s: f32 [0.0, 1000.0],
        regrab_s: f32 [0.0, 30.0],
        outnumbered_within_m: f32 [0.0, 20.0],
    }
}

impl ClashTuning {
    fn is_ordered(&self) -> Check {
        let message = "thresholds are out of order: they must rise from `perfect_kept` through `glancing_kept` to `slide_kept`";
        require(self.perfect_kept <= self.glancing_kept, "perfect_kept", message)?;
        require(self.glancing_kept <= self.slide_kept, "slide_kept", message)
    }
}

impl GuardPoses {
    pub fn of(&self, guard: Guard) -> &GuardPose {
        match guard {
            Guard::High => &self.high,
            Guard::Low => &self.low,
            Guard::Left => &self.left,
            Guard::Right => &self.right,
        }
    }
}

impl MeleeTuning {
    /// Fails unless the catalog has an attack of this name.
    pub fn check_attack(&self, name: &Name) -> Check {
        look_up(&self.attacks, "attack", name).map(drop)
    }

    fn has_sound_references(&self) -> Check {
        let roles = [
            ("bind", "pommel", &self.bind.pommel),
            ("bind", "freed_wind", &self.bind.freed_wind),
            ("shield", "bash", &self.shield.bash),
        ];
        for (section, key, name) in roles {
            self.check_attack(name).map_err(|fault| fault.inside(key).inside(section))?;
        }
        self.attacks.iter().try_for_each(|(name, attack)| {
            attack.check_references(self).map_err(|fault| fault.inside(name).inside("attacks"))
        })
    }
}

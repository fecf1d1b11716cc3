//! The numbers of `tuning/combat.ron`.

use super::PoiseState;
use crate::basics::settings::{Check, require, settings};

settings! {
    pub struct CombatTuning also is_ordered {
        base_hit: f32 [0.0, 1.0],
        hit_k: f32 [0.0, 1.0],
        hit_floor: f32 [0.0, 1.0],
        hit_ceil: f32 [0.0, 1.0],
        gear_evasion_cap: f32 [-100.0, 100.0],
        gear_evasion_floor: f32 [-100.0, 100.0],
        gear_evasion_per_protection: f32 [0.0, 10.0],
        shield_evasion_penalty: f32 [0.0, 100.0],
        crit_chance_floor: f32 [0.0, 1.0],
        crit_chance_cap: f32 [0.0, 1.0],
        crit_damage_mult: f32 [1.0, 10.0],
        full_flank_angle: f32 [0.0, 180.0],
        partial_flank_angle: f32 [0.0, 180.0],
        max_back_flank_precision: f32 [0.0, 2.0],
        max_side_flank_precision: f32 [0.0, 2.0],
        imminent_critical_precision: f32 [0.0, 2.0],
        armor_half_protection: f32 [1.0, 10_000.0],
        aoe_resistance_cap: f32 [0.0, 1.0],
        piercing_penetration_fraction: f32 [0.0, 1.0],
        slashing_energy_fraction: f32 [0.0, 10.0],
        crushing_poise_fraction: f32 [0.0, 10.0],
        knockback_n_s: f32 [0.0, 200.0],
        energy_delay_s: f32 [0.0, 60.0],
        combo_s: f32 [0.0, 600.0],
        buff_half_strength: f32 [0.01, 100.0],
        frenzy_health_per_s: f32 [0.0, 100.0],
        level_soft_cap: u32 [1.0, 60.0],
        growth_past_soft_cap: f32 [0.0, 10.0],
        saving_throw: SavingThrowTuning,
        poise: PoiseTuning,
    }

    pub struct SavingThrowTuning also is_ordered {
        base: f32 [0.0, 1.0],
        per_point: f32 [0.0, 1.0],
        hopeless_deficit: f32 [0.0, 1000.0],
        resistance_cap: f32 [0.0, 1.0],
        fighting_penalty: f32 [0.0, 1.0],
        floor: f32 [0.0, 1.0],
        ceil: f32 [0.0, 1.0],
    }

    pub struct PoiseTuning also thresholds_descend {
        buffer_time_s: f32 [0.0, 60.0],
        regen_growth_per_s2: f32 [0.0, 1000.0],
        regen_cap_per_s: f32 [0.0, 1000.0],
        half_resilience: f32 [1.0, 10_000.0],
        immune_resilience: f32 [0.0, 10_000.0],
        interrupted: StaggerTuning,
        stunned: StaggerTuning,
        dazed: StaggerTuning,
        knocked_down: StaggerTuning,
    }

    pub struct StaggerTuning {
        threshold: f32 [0.0, 99.0],
        stun_s: f32 [0.0, 30.0],
        recover_s: f32 [0.0, 30.0],
        movement: f32 [0.0, 1.0],
        turning: f32 [0.0, 1.0],
        damage_multiplier: f32 [0.0, 10.0],
        precision: f32 [0.0, 2.0],
        knockback: f32 [0.0, 30.0],
    }
}

impl CombatTuning {
    fn is_ordered(&self) -> Check {
        require(self.hit_floor <= self.hit_ceil, "hit_floor", "`hit_floor` can't be above `hit_ceil`")?;
        require(
            self.gear_evasion_floor <= self.gear_evasion_cap,
            "gear_evasion_floor",
            "`gear_evasion_floor` can't be above `gear_evasion_cap`",
        )?;
        require(
            self.crit_chance_floor <= self.crit_chance_cap,
            "crit_chance_floor",
            "`crit_chance_floor` can't be above `crit_chance_cap`",
        )?;
        require(
            self.full_flank_angle <= self.partial_flank_angle,
            "full_flank_angle",
            "`full_flank_angle` can't be above `partial_flank_angle`",
        )
    }
}

impl SavingThrowTuning {
    fn is_ordered(&self) -> Check {
        require(self.floor <= self.ceil, "floor", "`floor` can't be above `ceil`")
    }
}

impl PoiseTuning {
    pub fn of(&self, state: PoiseState) -> Option<&StaggerTuning> {
        match state {
            PoiseState::Normal => None,
            PoiseState::Interrupted => Some(&self.interrupted),
            PoiseState::Stunned => Some(&self.stunned),
            PoiseState::Dazed => Some(&self.dazed),
            PoiseState::KnockedDown => Some(&self.knocked_down),
        }
    }

    fn thresholds_descend(&self) -> Check {
        let message = "thresholds are out of order: they must fall from `interrupted` through `stunned` and `dazed` to `knocked_down`";
        require(self.stunned.threshold < self.interrupted.threshold, "stunned", message)?;
        require(self.dazed.threshold < self.stunned.threshold, "dazed", message)?;
        require(self.knocked_down.threshold < self.dazed.threshold, "knocked_down", message)
    }
}

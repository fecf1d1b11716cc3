//! The numbers of `tuning/physics.ron`.

use crate::basics::settings::{Check, require, settings};

settings! {
    pub struct PhysicsTuning {
        substeps: u32 [1.0, 32.0],
        iterations: u32 [1.0, 32.0],
        gravity_m_s2: f32 [0.0, 30.0],
        restitution: f32 [0.0, 1.0],
        bounce_speed_m_s: f32 [0.1, 100.0],
        flat_friction: f32 [0.0, 2.0],
        edge_friction: f32 [0.0, 2.0],
        flesh_drag: f32 [0.0, 1.0],
        body: BodyTuning,
    }

    pub struct BodyTuning also is_upright {
        mass_kg: f32 [20.0, 500.0],
        radius_m: f32 [0.1, 0.45],
        inertia_kg_m2: f32 [0.5, 50.0],
        leg_gain_n_s_m: f32 [100.0, 10_000.0],
        leg_force_n: f32 [100.0, 10_000.0],
        turn_torque_n_m: f32 [10.0, 5000.0],
        shoulder_m: f32 [0.5, 2.0],
        arm_length_m: f32 [0.8, 2.0],
        hit_bottom_m: f32 [0.0, 2.0],
        hit_top_m: f32 [0.0, 2.5],
        hit_radius_m: f32 [0.05, 0.6],
    }
}

impl BodyTuning {
    fn is_upright(&self) -> Check {
        require(self.hit_bottom_m < self.hit_top_m, "hit_top_m", "`hit_top_m` must be above `hit_bottom_m`")
    }
}

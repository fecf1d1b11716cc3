//! Arms whose objects can meet nothing this tick, which most are.
//!
//! Two passes are enough for them: over two slices if the object is fast, or else over one.

use super::Held;
use super::arm_constraint::ArmConstraint;

/// Each pass is one long chain of dependent arithmetic. Taking it for several arms in turn lets
/// the processor overlap them.
const ARMS_AT_ONCE: usize = 8;

#[derive(Debug)]
struct FreeArm {
    constraint: ArmConstraint,
    is_fast: bool,
}

#[derive(Debug, Default)]
pub(super) struct FreeArms(Vec<FreeArm>);

impl FreeArms {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// `constraint` is given the number of slices.
    pub fn add(&mut self, is_fast: bool, constraint: impl FnOnce(u32) -> ArmConstraint) {
        self.0.push(FreeArm { constraint: constraint(if is_fast { 2 } else { 1 }), is_fast });
    }

    pub fn arms(&self) -> impl Iterator<Item = &ArmConstraint> {
        self.0.iter().map(|arm| &arm.constraint)
    }

    pub fn run(&mut self, held: &mut [Option<Held>], gravity_m_s2: f32) {
        for arms in self.0.chunks_mut(ARMS_AT_ONCE) {
            each(arms, held, |arm, held| arm.constraint.begin_slice(held, gravity_m_s2));
            each(arms, held, |FreeArm { constraint, is_fast }, held| {
                constraint.solve(held);
                if *is_fast {
                    constraint.tether(held);
                    constraint.end_slice(held);
                    constraint.begin_slice(held, gravity_m_s2);
                }
            });
            each(arms, held, |arm, held| arm.constraint.solve(held));
            each(arms, held, |arm, held| {
                arm.constraint.tether(held);
                arm.constraint.end_slice(held);
            });
        }
    }
}

fn each(arms: &mut [FreeArm], held: &mut [Option<Held>], act: impl Fn(&mut FreeArm, &mut Held)) {
    for arm in arms {
        if let Some(held) = &mut held[arm.constraint.slot] {
            act(arm, held);
        }
    }
}

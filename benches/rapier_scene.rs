//! The swinging-blades scene in rapier2d, tuned so that blades don't tunnel.

use indes::bench::{blade_angle, place};
use rapier2d::prelude::*;

/// Whole steps to a tick, each with its own collision detection. With the default of one, most
/// strokes pass through the other blade.
const SUBSTEPS: u16 = 8;
const TICK_S: f32 = 1.0 / 60.0;

pub struct Blades {
    world: PhysicsWorld,
    wrists: Vec<ImpulseJointHandle>,
    tick: u32,
}

impl Blades {
    pub fn new(fighters: usize) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        let parameters = &mut world.integration_parameters;
        parameters.dt = TICK_S / f32::from(SUBSTEPS);
        parameters.num_solver_iterations = 1;
        parameters.normalized_prediction_distance = 0.12;
        parameters.contact_softness.natural_frequency = 240.0;
        parameters.contact_recycling = false;
        let wrists = (0..fighters).map(|index| add_fighter(&mut world, index)).collect();
        Self { world, wrists, tick: 0 }
    }

    /// One tick. Returns how many pairs are in contact.
    pub fn step(&mut self) -> usize {
        self.tick += 1;
        for (index, &wrist) in self.wrists.iter().enumerate() {
            let [from, to] = [self.tick - 1, self.tick].map(|tick| blade_angle(index, tick));
            if let Some(joint) = self.world.impulse_joints.get_mut(wrist, true) {
                joint.data.set_motor(JointAxis::AngX, to, (to - from) / TICK_S, 400.0, 20.0);
            }
        }
        (0..SUBSTEPS).for_each(|_| self.world.step());
        self.world.narrow_phase.contact_pairs().filter(|pair| pair.has_any_active_contact()).count()
    }
}

/// A disc with a sword on a motorised pivot. As in our solver, blades meet blades and bodies bodies.
fn add_fighter(world: &mut PhysicsWorld, index: usize) -> ImpulseJointHandle {
    let only = |group| InteractionGroups::all().with_memberships(group).with_filter(group);
    let (at, facing) = place(index);
    let (at, angle) = (Vector::from(at), if facing > 0.0 { 0.0 } else { std::f32::consts::PI });
    let disc =
        RigidBodyBuilder::dynamic().translation(at).rotation(angle).lock_rotations().linear_damping(20.0);
    let (body, _) =
        world.insert(disc, ColliderBuilder::ball(0.3).mass(80.0).collision_groups(only(Group::GROUP_1)));
    let rod = RigidBodyBuilder::dynamic()
        .translation(at + Vector::X * 0.1 * facing)
        .rotation(angle + blade_angle(index, 0));
    let steel = ColliderBuilder::capsule_x(0.575, 0.02)
        .translation(Vector::X * 0.725)
        .mass_properties(MassProperties::new(Vector::X * -0.225, 1.4, 0.1))
        .friction(0.6)
        .restitution(0.4)
        .collision_groups(only(Group::GROUP_2));
    let (blade, _) = world.insert(rod, steel);
    let wrist = RevoluteJointBuilder::new()
        .local_anchor1(Vector::X * 0.1)
        .motor_model(MotorModel::ForceBased)
        .motor_max_force(110.0);
    world.insert_impulse_joint(body, blade, wrist)
}

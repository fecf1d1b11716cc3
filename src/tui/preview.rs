//! In training, an attack whose file was just saved is made at once, and its path stays on show.

use glam::{Vec2, Vec3};

use super::stage::Dots;
use super::theme;
use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::fight::{Controller, Fight, Intent, Order};
use crate::physics::Pose;

const POSES: u32 = 32;
/// How long the path outlasts the attack, and the longest wait for a fighter that can't make it.
const LINGER: Tick = 150;

#[derive(Clone, Debug)]
pub struct Preview {
    pub by: FighterId,
    pub attack: Name,
    /// Whether the fight was standing still, and should again afterwards.
    pub was_paused: bool,
    is_ordered: bool,
    /// In the fighter's own frame.
    poses: Vec<Pose>,
    length_m: f32,
    idle_for: Tick,
}

impl Preview {
    pub fn new(by: FighterId, attack: Name, was_paused: bool) -> Self {
        Self { by, attack, was_paused, is_ordered: false, poses: Vec::new(), length_m: 0.0, idle_for: 0 }
    }

    /// Looks at the tick just played, and returns whether it is over.
    pub fn observe(&mut self, fight: &Fight) -> bool {
        self.idle_for += 1;
        let swing = fight.fighter(self.by).fencer.swing();
        if let Some(swing) = swing.filter(|swing| self.is_ordered && swing.attack.name == self.attack) {
            ((self.poses, self.length_m), self.idle_for) = (swing.planned(POSES), 0);
        }
        self.idle_for > LINGER
    }

    /// The paths of the point and the hand, with the blade now and then, under any projection.
    pub fn dots(&self, project: impl Fn(Vec3) -> Vec2) -> Dots {
        let (mut dots, point) =
            (Dots::default(), |pose: &Pose| project(pose.hand + pose.axis * self.length_m));
        for pose in self.poses.iter().step_by(8) {
            dots.dotted(project(pose.hand), point(pose), 2.0, theme::LABEL);
        }
        for pair in self.poses.windows(2) {
            dots.line(project(pair[0].hand), project(pair[1].hand), theme::WOOD);
            dots.line(point(&pair[0]), point(&pair[1]), theme::MAGIC);
        }
        dots
    }
}

/// It makes the attack as soon as the fighter is free to.
impl Controller for Preview {
    fn act(&mut self, fight: &Fight, orders: &mut Vec<Order>) {
        if fight.fighter(self.by).fencer.is_ready() && !std::mem::replace(&mut self.is_ordered, true) {
            orders.push(Order { by: self.by, intent: Intent::Attack(self.attack.clone()) });
        }
    }
}

//! The solver's promises, over seeded scenes of free-flying rods.

use glam::{Vec2, Vec3A};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::arena::Grid;
use crate::basics::dice::Dice;
use crate::basics::math::cross;
use crate::basics::units::{Real, TICK_S};

const MIDDLE: Vec3A = Vec3A::new(8.0, 8.0, 1.35);
const SWORD: Shape = Shape::Rod { length_m: 1.0, butt_m: 0.15, balance_m: 0.2, edged: true };
const TICKS: u32 = 3;

struct Everything {
    is_live: bool,
}

impl Filter for Everything {
    fn is_live(&self, _: HeldId) -> bool {
        self.is_live
    }
    fn may_meet(&self, _: HeldId, _: HeldId) -> bool {
        true
    }
    fn may_touch(&self, _: HeldId, _: usize) -> bool {
        false
    }
    fn is_planted(&self, _: usize) -> bool {
        false
    }
    fn may_shove(&self, _: usize, _: usize) -> bool {
        true
    }
}

struct Rig {
    grid: Grid,
    tuning: PhysicsTuning,
    filter: Everything,
    scratch: Scratch,
}

impl Rig {
    /// The shipped solver, less the forces that would hide what contacts do.
    fn new(row: &str) -> Self {
        let mut tuning: PhysicsTuning = ron::from_str(include_str!("../../tuning/physics.ron")).unwrap();
        tuning.gravity_m_s2 = 0.0;
        tuning.body.arm_length_m = 100.0;
        Self {
            grid: Grid::from_rows(&vec![row.to_owned(); 16]).unwrap(),
            tuning,
            filter: Everything { is_live: true },
            scratch: Scratch::default(),
        }
    }

    fn open() -> Self {
        Self::new("................")
    }

    fn step(&mut self, world: &mut World) {
        world.step(&self.grid, &self.filter, &self.tuning, &mut self.scratch);
    }

    /// Flies the pair for a few ticks, and says whether they met.
    fn fly(&mut self, pair: &[Held; 2], mut after_tick: impl FnMut([&Held; 2])) -> bool {
        let mut world =
            World::new([-1.0, 1.0].map(|x| Body::new(MIDDLE.truncate() + Vec2::X * x, Vec2::X)).to_vec());
        for (index, held) in pair.iter().copied().enumerate() {
            world.figure_mut(index).1[0] = Some(held);
        }
        let mut met = false;
        for _ in 0..TICKS {
            self.step(&mut world);
            met |= !self.scratch.report.meetings.is_empty();
            after_tick([0, 1].map(|body| world.held(HeldId { body, hand: Hand::Weapon }).unwrap()));
        }
        met
    }
}

fn direction(rng: &mut Xoshiro256PlusPlus) -> Vec3A {
    let mut draw = || Vec3A::from_array([(); 3].map(|()| rng.random_range(-1.0..1.0)));
    std::iter::repeat_with(&mut draw)
        .find(|vector| (0.1..1.0).contains(&vector.length()))
        .unwrap()
        .normalize_or_zero()
}

/// A sword whose point `along_m` passes through `through` at `speed`, a tick and a bit from now.
fn swing(
    rng: &mut Xoshiro256PlusPlus,
    axis: Vec3A,
    through: Vec3A,
    along_m: f32,
    velocity: Vec3A,
    lead_s: f32,
) -> Held {
    let mut held =
        Held::new(SWORD, 1.4, 0.1, Pose { hand: (through - axis * along_m).into(), axis: axis.into() });
    held.spin = cross(axis, velocity) * rng.random_range(0.0..0.8);
    held.velocity = velocity - cross(held.spin, through - held.centre);
    for _ in 0..64 {
        held.advance(-lead_s / 64.0);
    }
    held
}

/// Two swords on course to cross, closing at up to 25 m/s each. Every fourth pair is nearly parallel.
fn crossing(seed: u64) -> [Held; 2] {
    let mut rng = Dice::new(seed).stream();
    loop {
        let first_axis = direction(&mut rng);
        let skew = if seed.is_multiple_of(4) { 0.1 } else { 10.0 };
        let second_axis = (first_axis + direction(&mut rng) * skew).normalize_or_zero();
        let normal = cross(first_axis, second_axis).normalize_or_zero();
        let lead_s = rng.random_range(1.0..2.0) * TICK_S;
        let speeds = [rng.random_range(5.0..25.0), -rng.random_range(0.0..25.0)];
        let pair = [(first_axis, speeds[0]), (second_axis, speeds[1])].map(|(axis, speed): (Vec3A, f32)| {
            let velocity = (normal + direction(&mut rng) * 0.3).normalize_or_zero() * speed;
            let along_m = rng.random_range(0.1..0.9);
            swing(&mut rng, axis, MIDDLE, along_m, velocity, lead_s)
        });
        if pair[0].gap_m(&pair[1]) > 0.01 {
            return pair;
        }
    }
}

/// Whether two cores swapped sides between two looks, with the crossing inside both rods.
fn passed_through(before: &[Held; 2], after: &[Held; 2]) -> bool {
    const LOOKS: u32 = 16;
    (0..=LOOKS).any(|look| {
        let [first, second] = [0, 1].map(|side| {
            let share = look.real() / LOOKS.real();
            let (mut held, end) = (before[side], after[side]);
            held.centre += (end.centre - held.centre) * share;
            held.axis = (held.axis + (end.axis - held.axis) * share).normalize_or_zero();
            held
        });
        first.gap_m(&second) < -1.6 * Held::SKIN_M
    })
}

#[test]
fn blades_on_course_to_cross_always_meet_and_never_pass_through() {
    let mut bench = Rig::open();
    let slices = bench.tuning.substeps;
    for seed in 0..10_000 {
        assert!(bench.fly(&crossing(seed), |_| {}), "seed {seed} tunnelled");
    }
    // One slice to a step, at the shipped slice's length, shows the pair after every slice.
    bench.tuning.substeps = 1;
    bench.tuning.bounce_speed_m_s /= slices.real();
    for seed in 0..10_000 {
        let mut pair = crossing(seed);
        for held in &mut pair {
            held.velocity /= slices.real();
            held.spin /= slices.real();
        }
        for _ in 0..slices {
            bench.fly(&pair.clone(), |after| {
                let after = after.map(|held| *held);
                assert!(!passed_through(&pair, &after), "seed {seed} passed through");
                pair = after;
            });
        }
    }
}

#[test]
fn blades_that_pass_within_a_few_centimetres_do_not_meet() {
    let mut bench = Rig::open();
    let mut near_misses = 0;
    for seed in 0..3000 {
        let mut rng = Dice::new(seed).stream();
        let axis = direction(&mut rng);
        let travel = cross(axis, direction(&mut rng)).normalize_or_zero();
        let (speed, beyond_tip_m) = (rng.random_range(5.0..25.0), rng.random_range(1.045..1.09));
        let cut =
            swing(&mut rng, axis, MIDDLE - axis * (beyond_tip_m - 1.0), 1.0, travel * speed, 1.5 * TICK_S);
        let across = (cross(axis, travel) + direction(&mut rng) * 0.3).normalize_or_zero();
        let guard = swing(&mut rng, across, MIDDLE, 0.5, Vec3A::ZERO, 0.0);

        let mut ghost = cut;
        let nearest_m = (0..600).fold(f32::MAX, |nearest, _| {
            ghost.advance(TICKS.real() * TICK_S / 600.0);
            nearest.min(ghost.gap_m(&guard))
        });
        if nearest_m > 0.005 {
            near_misses += 1;
            assert!(!bench.fly(&[cut, guard], |_| {}), "seed {seed} met across a gap of {nearest_m} m");
        }
    }
    assert!(near_misses > 2000, "only {near_misses} scenes were near misses");
}

#[test]
fn contacts_never_add_energy() {
    let mut bench = Rig::open();
    for restitution in [bench.tuning.restitution, 1.0] {
        bench.tuning.restitution = restitution;
        for seed in 0..5000 {
            let pair = crossing(seed);
            let mut last_j: f32 = pair.iter().map(Held::kinetic_energy_j).sum();
            bench.fly(&pair, |pair| {
                let energy_j: f32 = pair.into_iter().map(Held::kinetic_energy_j).sum();
                assert!(energy_j <= last_j * 1.0001, "seed {seed} went from {last_j} J to {energy_j} J");
                last_j = energy_j;
            });
        }
    }
}

#[test]
fn walls_and_pillars_stop_blades() {
    for row in ["........#.......", "........O......."] {
        let mut bench = Rig::new(row);
        for seed in 0..500 {
            let mut rng = Dice::new(seed).stream();
            let axis = direction(&mut rng);
            let velocity = Vec3A::X * rng.random_range(5.0..25.0);
            let mut world = World::new(vec![Body::new(Vec2::new(6.0, 8.0), Vec2::X)]);
            world.figure_mut(0).1[0] =
                Some(swing(&mut rng, axis, Vec3A::new(6.9, 8.5, 1.3), 0.5, velocity, 0.0));
            for _ in 0..20 {
                bench.step(&mut world);
                let held = world.held(HeldId { body: 0, hand: Hand::Weapon }).unwrap();
                assert!(
                    bench.grid.in_sight(held.hand().truncate(), held.tip().truncate()),
                    "seed {seed} in {row}"
                );
            }
        }
    }
}

#[test]
fn a_crowd_driven_into_a_corner_stays_apart_and_on_the_map() {
    let mut bench = Rig::open();
    let place = |index: u32| Vec2::new((index % 4).real(), (index / 4).real()) + 2.0;
    let mut world = World::new((0..12).map(|index| Body::new(place(index), Vec2::X)).collect());
    for index in 0..12 {
        world.body_mut(index).legs.velocity = Vec2::splat(-2.0);
    }
    for _ in 0..300 {
        bench.step(&mut world);
    }
    for (index, body) in world.bodies().iter().enumerate() {
        assert!(bench.grid.has_room(body.position, 0.28), "{body:?}");
        assert_eq!(world.near(body.position, 0.55).collect::<Vec<_>>(), [index]);
    }
}

#[test]
fn blades_of_which_neither_is_live_slip_past_each_other() {
    let mut bench = Rig { filter: Everything { is_live: false }, ..Rig::open() };
    assert!((0..100).all(|seed| !bench.fly(&crossing(seed), |_| {})));
}

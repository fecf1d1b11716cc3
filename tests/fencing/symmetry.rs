//! Neither the roster's order nor the arena's bearings decide anything.

use indes::{Event, Options, Script};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::harness::Run;

#[rustfmt::skip]
const ACTIONS: [&str; 18] = [
    "strike", "strike;press", "move forward;strike;move stop", "move left;strike;move stop", "move right;strike;press;move stop",
    "move forward-left;strike;move stop", "move back;strike;move stop", "guard high", "guard low", "guard left", "guard right",
    "parry", "dodge", "displace", "withdraw", "wind", "pommel", "grapple",
];
/// Fighters are right-handed, so a looking-glass fight keeps to what has a twin on the other side.
#[rustfmt::skip]
const TWINNED: [&str; 9] = [
    "move left;strike;move stop", "move right;strike;move stop", "move forward-left;strike;move stop",
    "move forward-right;strike;move stop", "guard left", "guard right", "move left", "move stop", "move right;dodge;move stop",
];

#[derive(Clone, Debug)]
struct Bout {
    style: &'static str,
    /// Of `b` from the middle of the hall. `a` stands opposite.
    offset: [f32; 2],
    /// After a wait: who acts (`a`, `b` or both), and how.
    inputs: Vec<(u32, &'static str, &'static str)>,
}

fn bouts(actions: &'static [&'static str]) -> impl Strategy<Value = Bout> {
    let input = (0..45_u32, select(&["a", "b", "ab"][..]), select(actions));
    let parts =
        (select(&["assisted", "footwork"][..]), 0.5..0.8_f32, -0.3..0.3_f32, prop::collection::vec(input, 5));
    parts.prop_map(|(style, x, y, inputs)| Bout { style, offset: [x, y], inputs })
}

fn other_side(text: &str) -> String {
    text.replace("left", "*").replace("right", "left").replace('*', "right")
}

impl Bout {
    fn run(&self, roster: [&str; 2], [flip_x, flip_y]: [f32; 2], extra: &str) -> Run {
        let [first, second] = roster.map(|name| {
            let sign = if name == "a" { -1.0 } else { 1.0 };
            let (x, y) = (6.0 + sign * flip_x * self.offset[0], 6.0 + sign * flip_y * self.offset[1]);
            format!("(name: \"{name}\", team: \"{name}\", at: ({x}, {y}))")
        });
        let map = "\"............\",".repeat(12);
        let mut lines = vec![format!(
            "arena (map: [{map}], fighters: [{first}, {second}])\ntuning {}\ntuning no_dice\n{extra}\n0 a move stop",
            self.style
        )];
        for (wait, who, actions) in &self.inputs {
            lines.push(format!("+{wait} a tilt\n+0 a square"));
            let actions = if flip_x * flip_y < 0.0 { other_side(actions) } else { (*actions).to_owned() };
            for name in roster.iter().filter(|name| who.contains(*name)) {
                lines.extend(actions.split(';').map(|action| format!("+0 {name} {action}")));
            }
        }
        lines.push("+90 end".into());
        Run(Script::parse(&lines.join("\n"), &Options::new()).unwrap().run().events().to_vec())
    }
}

/// Who was wounded, staggered, opened, disarmed or seized, and by what. Solver noise may move a tick.
fn result(run: &Run) -> Vec<String> {
    let told = |event: &Event| {
        ["to", "attack", "how", "state"]
            .map(|field| event.get(field).map(ToString::to_string).unwrap_or_default())
    };
    let mut lines: Vec<String> = ["hit", "stagger", "opened", "disarmed", "grapple"]
        .iter()
        .flat_map(|name| run.all(name))
        .map(|event| format!("{} {:?}", event.name(), told(event)))
        .collect();
    lines.sort();
    lines
}

fn check_same(plain: &Run, other: &Run) -> Result<(), TestCaseError> {
    prop_assert_eq!(result(plain), result(other), "\n{}\n{}", plain, other);
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() })]

    #[test]
    fn swapping_the_roster_changes_no_result(bout in bouts(&ACTIONS)) {
        check_same(&bout.run(["a", "b"], [1.0; 2], ""), &bout.run(["b", "a"], [1.0; 2], ""))?;
    }

    #[test]
    fn mirroring_the_arena_through_its_middle_changes_no_result(bout in bouts(&ACTIONS)) {
        check_same(&bout.run(["a", "b"], [1.0; 2], ""), &bout.run(["a", "b"], [-1.0; 2], ""))?;
    }

    #[test]
    fn mirroring_the_arena_and_every_side_changes_no_result(bout in bouts(&TWINNED)) {
        let centred = "set melee.guards.idle (hand: (0.3, 0, 0.9), axis: (0.6, 0, -0.8))";
        check_same(&bout.run(["a", "b"], [1.0; 2], centred), &bout.run(["a", "b"], [1.0, -1.0], centred))?;
    }
}

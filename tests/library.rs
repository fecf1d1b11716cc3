//! The typed calls of the library, against the strings and scripts that they stand beside.
#![allow(clippy::unwrap_used, reason = "a helper fails its test by panicking")]

use indes::{
    Action, Doing, Fight, Footwork, Frame, Guard, Options, Presence, Script, SpellShape, Turn, Value,
};

const PAIR: &str = r#"(
    map: ["......", ".~..O.", "....#."],
    fighters: [
        (name: "next", team: "a", at: (1.5, 0.5), shield: "wooden", abilities: ["fireball"], brain: "none"),
        (name: "Two Words", team: "b", at: (2.9, 0.5), brain: "none"),
    ],
)"#;

fn brawl(arena: &str, seed: u64) -> Fight {
    let mut fight = Fight::open(arena, &Options::new().seed(seed)).unwrap();
    fight.act("hero", &Action::Brain(true)).unwrap();
    fight
}

fn after(mut fight: Fight, ticks: u32) -> Fight {
    (0..ticks).for_each(|_| _ = fight.step());
    fight
}

#[test]
fn a_typed_action_does_what_its_spelling_does() {
    let named = [
        Action::Attack("sweep".into()),
        Action::Target(Some("two words".into())),
        Action::Target(Some("next".into())),
        Action::Target(None),
        Action::TargetNext,
        Action::Use("fireball".into()),
        Action::UseAt("fireball".into(), [0.5, 2.25]),
        Action::Consent("Two Words".into()),
        Action::Pvp(true),
        Action::Brain(true),
    ];
    #[rustfmt::skip]
    let refused = [
        Action::Heavy, Action::Press, Action::Wind, Action::Displace, Action::Withdraw, Action::Pommel,
        Action::Grapple, Action::Stab, Action::Absorb, Action::Escape, Action::Pickup,
    ];
    let start = Fight::parse(PAIR, &Options::new()).unwrap();
    for action in start.can("next").unwrap().into_iter().chain(named).chain(refused) {
        let (mut typed, mut spelt) = (start.clone(), start.clone());
        typed.act("next", &action).unwrap();
        spelt.order(&format!("\"next\" {action}")).unwrap();
        (0..60).for_each(|_| assert_eq!(typed.step(), spelt.step(), "{action}"));
        assert_eq!(typed.summary(), spelt.summary(), "{action}");
    }
    let spellings = [Action::Move(Footwork::BackLeft), Action::Turn(Turn::Left), Action::Guard(None)];
    assert_eq!(spellings.map(|action| action.to_string()), ["move back-left", "turn left", "guard off"]);
}

#[test]
fn an_action_that_names_nothing_real_is_refused() {
    let mut fight = Fight::parse(PAIR, &Options::new()).unwrap();
    for (action, message) in [
        (Action::Attack("swep".into()), "`sweep`"),
        (Action::Use("firebal".into()), "`fireball`"),
        (Action::Target(Some("nobody".into())), "unknown fighter"),
        (Action::UseAt("fireball".into(), [f32::NAN, 0.0]), "out of range"),
    ] {
        let error = fight.act("next", &action).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
    assert_eq!(fight.step(), []);
}

/// Whether giving the action makes the hero begin something on the very next tick.
fn is_taken_at_once(fight: &Fight, action: &Action) -> bool {
    let [mut with, mut without] = [fight.clone(), fight.clone()];
    with.act("hero", action).unwrap();
    let begins = |fight: &mut Fight| {
        let is_own = |event: &&indes::Event| event.get("by").and_then(Value::as_text) == Some("hero");
        let starts = ["swing", "feint", "parry", "dodge", "bash", "cast", "bind_move", "grapple"];
        fight.step().iter().filter(is_own).filter(|event| starts.contains(&event.name())).count()
    };
    begins(&mut with) > begins(&mut without)
}

#[test]
fn can_lists_exactly_the_actions_that_would_begin() {
    let tried = [Action::Strike, Action::Parry, Action::Dodge, Action::Bash, Action::Use("fireball".into())];
    let mut counts = [0; 2];
    for arena in ["salle", "spellyard", "shieldwall"] {
        let mut fight = brawl(arena, 3);
        for _ in 0..120 {
            fight = after(fight, 7);
            let mut paused = fight.clone();
            paused.order("hero brain off").unwrap();
            let can = paused.can("hero").unwrap();
            for action in &tried {
                assert_eq!(
                    can.contains(action),
                    is_taken_at_once(&paused, action),
                    "{arena} {} {action}",
                    fight.tick()
                );
                counts[usize::from(can.contains(action))] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn a_reseeded_copy_goes_its_own_way_and_leaves_the_original_alone() {
    let end = |fight: Fight| after(fight, 900).summary();
    assert_eq!(end(brawl("duel", 1).reseeded(2)), end(brawl("duel", 2)));

    let middle = after(brawl("duel", 1), 200);
    assert_eq!(middle.reseeded(5).frame(), middle.frame());
    assert_eq!(end(middle.reseeded(5)), end(middle.reseeded(5)));
    assert_ne!(end(middle.reseeded(5)), end(middle.reseeded(6)));
    assert_eq!(end(middle), end(after(brawl("duel", 1), 200)));
}

#[test]
fn text_is_read_as_a_file_would_be() {
    let options = Options::new().tuning_text("\u{feff}(weapons: {\"longsword\": (length_m: 1.25)})\r\n");
    let fight = Fight::parse(&format!("\u{feff}{}", PAIR.replace('\n', "\r\n")), &options).unwrap();
    let blade = fight.frame().fighter("two words").unwrap().blade.unwrap();
    let length_m =
        (0..3).map(|axis| blade.point[axis] - blade.hand[axis]).map(|side| side * side).sum::<f32>().sqrt();
    assert!((length_m - 1.25).abs() < 1e-3, "{length_m}");
    assert_eq!(fight.scenery().map, ["......", ".~..O.", "....#."]);

    let error = Fight::parse(&PAIR.replace("shield:", "sheild:"), &Options::new()).unwrap_err();
    assert_eq!((error.file(), error.line()), (Some("<arena>"), Some(4)));
}

#[test]
fn a_frame_agrees_with_the_fighters_fields_and_survives_json() {
    let mut fight = brawl("shieldwall", 1);
    for _ in 0..40 {
        fight = after(fight, 23);
        let (frame, json) = (fight.frame(), serde_json::to_string(&fight.frame()).unwrap());
        assert_eq!(serde_json::from_str::<Frame>(&json).unwrap(), frame);
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        for (index, fighter) in frame.fighters.iter().enumerate() {
            let shared =
                ["name", "team", "x", "y", "health", "energy", "poise", "state", "doing", "attack", "guard"];
            for field in
                fight.fighter(&fighter.name).unwrap().iter().filter(|field| shared.contains(&field.name))
            {
                let own = &json["fighters"][index][field.name];
                assert_eq!((own.as_f64(), own.as_str()), (field.value.as_number(), field.value.as_text()));
            }
        }
    }
}

#[test]
fn a_scripts_frames_show_its_guards_spells_and_waves() {
    let text = "arena spellyard\n0 hero guard high\n20 hero use fireball at 9 9\n200 end";
    let frames: Vec<Frame> = Script::parse(text, &Options::new()).unwrap().frames().collect();
    assert!(frames.iter().map(|frame| frame.tick).eq(0..=200));
    assert_eq!(frames[10].fighters[0].guard, Some(Guard::High));
    assert_eq!((frames[22].fighters[0].doing, frames[22].fighters[0].ready), (Doing::Casting, false));
    let waiting = frames[0].fighter("hexer").unwrap();
    assert_eq!((waiting.presence, waiting.blade), (Presence::Waiting, None));

    let fireball: Vec<_> =
        frames.iter().flat_map(|frame| &frame.spells).filter(|spell| spell.by == "hero").collect();
    let (flying, burst) = (fireball[0], fireball[fireball.len() - 1]);
    assert_eq!(flying.shape, SpellShape::Explosion);
    assert!(flying.radius == 0.0 && burst.radius > 1.0 && burst.glow < 0.2 && burst.y < flying.y);
}

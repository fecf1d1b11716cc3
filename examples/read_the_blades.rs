//! Builds a fight from text, makes a cut into a guard, and prints both blades on every sixth tick.

use indes::{Action, Fight, Footwork, Guard, Options};

const ARENA: &str = r#"(
    map: ["........", "........", "........"],
    fighters: [
        (name: "ada", team: "blue", brain: "none", at: (3.0, 1.5)),
        (name: "bo", team: "red", brain: "none", at: (4.6, 1.5)),
    ],
    tuning: "footwork",
)"#;

fn main() -> Result<(), indes::Error> {
    let mut fight = Fight::parse(ARENA, &Options::new().tuning("no_dice"))?;
    fight.act("bo", &Action::Guard(Some(Guard::High)))?;
    for action in [Action::Move(Footwork::Forward), Action::Strike, Action::Move(Footwork::Stop)] {
        fight.act("ada", &action)?;
    }
    for _ in 0..72 {
        for event in fight.step() {
            println!("{event}");
        }
        let frame = fight.frame();
        for fighter in frame.fighters.iter().filter(|_| frame.tick % 6 == 0) {
            let Some(blade) = fighter.blade else { continue };
            println!("{:>6}  {:<3} {:.2?} to {:.2?}", frame.tick, fighter.name, blade.hand, blade.point);
        }
    }
    Ok(())
}

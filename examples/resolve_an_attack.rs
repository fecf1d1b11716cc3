//! Resolves one crushing blow in the back of a fighter in plate, and prints its receipt.

use indes::{Attack, Fight, Options};

fn main() -> Result<(), indes::Error> {
    let fight = Fight::open("duel", &Options::new().set("fighters.foe.armor=plate"))?;
    let attack = Attack::new("melee", "crushing", 30.0, 40.0)?.angle(20.0);
    let receipt = fight.apply_attack("hero", "foe", &attack)?;
    println!("{receipt}health lost: {:.1}", receipt.health_lost());
    Ok(())
}

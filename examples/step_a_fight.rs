//! Lets two brains fight a duel, and prints every hit.

use indes::{Fight, Options};

fn main() -> Result<(), indes::Error> {
    let mut fight = Fight::open("duel", &Options::new().seed(7).set("fighters.hero.weapon=axe"))?;
    fight.order("hero brain on")?;
    while !fight.is_decided() {
        for event in fight.step().iter().filter(|event| event.name() == "hit") {
            println!("{event}");
        }
    }
    println!("{}", fight.summary());
    Ok(())
}

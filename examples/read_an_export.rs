//! Plays a move from `indes export --format json`, as an engine would. It uses nothing of indes.
//!
//! `indes export salle > salle.json && cargo run --example read_an_export salle.json overhead`

use std::error::Error;

use glam::{Vec2, Vec3};
use serde::Deserialize;

#[derive(Deserialize)]
struct Export {
    moves: Vec<Move>,
}

#[derive(Deserialize)]
struct Move {
    name: String,
    ticks: Vec<Posture>,
}

/// Places are forward, left and up, from where the move began.
#[derive(Deserialize)]
struct Posture {
    doing: String,
    root: Vec3,
    point: Option<Vec3>,
}

/// One tick of a move, in the arena.
#[derive(Debug)]
pub struct Played {
    /// Such as `winding_up` or `striking`.
    pub doing: String,
    /// Where the fighter stands.
    pub feet: Vec3,
    /// The far end of its weapon.
    pub point: Option<Vec3>,
}

/// The move as it goes for one who begins it at a place, facing a way.
///
/// # Errors
/// If the text is no export, or has no such move.
pub fn play(json: &str, name: &str, at: Vec2, facing: Vec2) -> Result<Vec<Played>, Box<dyn Error>> {
    let export: Export = serde_json::from_str(json)?;
    let found = export.moves.into_iter().find(|own| own.name == name).ok_or("the export has no such move")?;
    // This is all that differs between engines. On an arena's map Y runs down, so left is a turn toward -Y.
    let place = |local: Vec3| (at + facing * local.x - facing.perp() * local.y).extend(local.z);
    let played =
        |tick: Posture| Played { doing: tick.doing, feet: place(tick.root), point: tick.point.map(place) };
    Ok(found.ticks.into_iter().map(played).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, file, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give an export's path and a move's name".into());
    };
    for (tick, played) in play(&std::fs::read_to_string(file)?, name, Vec2::ZERO, Vec2::X)?.iter().enumerate()
    {
        println!(
            "{tick:>3} {:<10} feet {:.2} point {:.2}",
            played.doing,
            played.feet,
            played.point.unwrap_or(Vec3::NAN)
        );
    }
    Ok(())
}

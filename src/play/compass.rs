//! Which attack each step would make, and what the attack keys do now.

use glam::Vec2;
use serde::Serialize;

use super::words::{Role, Words, aside, firm};
use super::{Command, Scene, Steering};
use crate::basics::Name;
use crate::melee::{Attack, Button, Footwork, Request, Slot};
use crate::physics::Hand;

#[derive(Clone, Debug, Serialize)]
pub struct CompassPoint {
    pub command: Command,
    /// Where it leads in the arena. Standing has none.
    pub way: Option<Vec2>,
    pub attack: Option<Name>,
    pub is_picked: bool,
    /// Whether this one step escapes the blow that is coming.
    pub escapes: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Compass {
    /// Three rows of three, with forward at the top.
    pub points: Vec<CompassPoint>,
    /// The key whose attacks those are: the strike, unless only the heavy changes with the step.
    pub shows: Command,
    pub strike: Words,
    /// None if it has no heavy attack.
    pub heavy: Option<Words>,
}

impl Compass {
    pub fn escape(&self) -> Option<Command> {
        self.points.iter().find(|point| point.escapes).map(|point| point.command)
    }
    pub(super) fn of(
        scene: Scene<'_>,
        picked: Footwork,
        escape: Option<Footwork>,
        steering: Steering,
    ) -> Self {
        let (body, moveset) = (scene.body(scene.viewer), &scene.fighter(scene.viewer).fencer.moveset);
        let varies = |button| {
            let name = |step| scene.attack_for(scene.viewer, button, step).map(|attack| attack.name);
            Command::STEPS.iter().any(|&(_, step)| name(step) != name(Footwork::Stop))
        };
        let shows_heavy =
            moveset.strike.get(Slot::Any).is_some() && !varies(Button::Strike) && varies(Button::Heavy);
        let (shows, button) =
            if shows_heavy { (Command::Heavy, Button::Heavy) } else { (Command::Strike, Button::Strike) };
        let point = |(command, keyed): (Command, Footwork)| {
            let footwork = steering.footwork_for(keyed.direction(), body);
            let way = body.direction_to_world(footwork.direction().extend(0.0)).truncate();
            CompassPoint {
                command,
                way: (footwork != Footwork::Stop).then_some(way),
                attack: scene
                    .attack_for(scene.viewer, button, footwork)
                    .map(|attack| attack.reported_name().clone()),
                is_picked: footwork == picked,
                escapes: Some(footwork) == escape,
            }
        };
        Self {
            points: Command::STEPS.map(point).into(),
            shows,
            strike: effect_of(Button::Strike, scene, picked),
            heavy: (!moveset.heavy.is_empty()).then(|| effect_of(Button::Heavy, scene, picked)),
        }
    }
}

fn effect_of(button: Button, scene: Scene<'_>, picked: Footwork) -> Words {
    let (viewer, request) = (scene.viewer, Request::Button(button));
    let (fencer, attack) = (&scene.fighter(viewer).fencer, scene.attack_for(viewer, button, picked));
    let linked = fencer.coming_link(&request, picked).and_then(|link| link.to.as_ref());
    let called = scene.call(viewer, &request, picked).map(|called| called.name);
    let name = attack.as_ref().map_or("", |attack| attack.reported_name().as_str());
    match (fencer.swing(), linked, &attack) {
        _ if let Some(name) = called.filter(|name| scene.rules().melee.moves.contains_key(name)) => {
            firm(name.as_str(), Role::Own)
        }
        _ if !fencer.holds(attack.as_ref().map_or(Hand::Weapon, Attack::hand)) => aside("no weapon"),
        (Some(swing), ..) if swing.is_held_by(&request) => firm("let go", Role::Notable),
        (_, Some(name), _) => firm(format!("→{name}"), Role::Notable),
        (Some(swing), ..) if swing.is_pressing => aside("pressing"),
        (Some(swing), ..) if swing.is_committed() && swing.can_press() && button == Button::Strike => {
            firm("press on", Role::Notable)
        }
        (.., Some(attack)) if attack.numbers.energy > scene.fighter(viewer).combatant.energy => {
            aside("no energy")
        }
        (.., Some(attack)) if scene.hindrance(viewer, &attack.name).is_some() => aside(format!("({name})")),
        _ => firm(name, Role::Own),
    }
}

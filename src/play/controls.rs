//! Turns presses and releases into pads.
//!
//! Most terminals never report a key's release, and no timeout can recover it. So in *step* mode
//! a tap is one fencing step, and the direction keeps picking the attack for a moment afterwards.
//! In *hold* mode, keys act while they are held. All timing is in ticks, so slow motion and single
//! steps change nothing.

use glam::{Vec2, Vec3};

use super::pad::Buttons;
use super::{Command, Pad, Scene};
use crate::basics::units::{Tick, ticks};
use crate::fight::Fight;
use crate::melee::{Footwork, Guard, Turn};
use crate::physics::Body;

const TURN_STEP: Tick = 8;
/// How long a direction may come after the strike key, or be let go before it.
const SETTLE: Tick = 3;

/// A key map's options.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steering {
    /// The step keys go up, down, left and right as the arena is seen from above.
    pub is_by_screen: bool,
    /// Each step also raises the guard on its side.
    pub guard_follows: bool,
}

#[derive(Clone, Copy, Debug)]
struct Tap {
    command: Command,
    moves_until: Tick,
    picks_until: Tick,
}

#[derive(Clone, Debug, Default)]
pub struct Controls {
    /// What is held, oldest first. None in step mode.
    held: Option<Vec<Command>>,
    step: Option<Tap>,
    turn: Option<Tap>,
    /// Presses to pass on, each with the tick from which it is due.
    queued: Vec<(Tick, Command)>,
    pad: Pad,
}

impl Steering {
    /// The footwork for keys that add up to `keyed`, which has x forward and y left.
    pub fn footwork_for(self, keyed: Vec2, body: &Body) -> Footwork {
        let on_screen = Vec3::new(-keyed.y, -keyed.x, 0.0);
        Footwork::toward(if self.is_by_screen {
            body.direction_to_local(on_screen).truncate()
        } else {
            keyed
        })
    }
}

impl Controls {
    pub fn new(is_holding: bool) -> Self {
        Self { held: is_holding.then(Vec::new), ..Self::default() }
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    /// Goes over to hold mode, with these commands held.
    pub fn hold(&mut self, down: impl Iterator<Item = Command>) {
        self.held = Some(down.collect());
        self.step = self.step.map(|step| Tap { picks_until: step.moves_until, ..step });
    }

    pub fn stop_holding(&mut self) {
        self.held = None;
    }

    /// The commands that will act on the coming ticks.
    pub fn waiting(&self) -> impl Iterator<Item = Command> {
        self.queued.iter().map(|&(_, command)| command)
    }

    fn held(&self) -> impl DoubleEndedIterator<Item = Command> + Clone {
        self.held.iter().flatten().copied()
    }

    pub fn press(&mut self, command: Command, fight: &Fight) {
        let (now, memory) = (fight.tick(), ticks(fight.rules().melee.footwork.tap_picks_s));
        self.held.iter_mut().for_each(|held| held.push(command));
        // A press whose release comes in the same tick must still be felt.
        let longest = if self.is_holding() { SETTLE } else { Tick::MAX };
        let tap = |moves: Tick, picks: Tick| {
            Some(Tap {
                command,
                moves_until: now + moves.min(longest),
                picks_until: now + picks.min(longest),
            })
        };
        match (command, command.footwork()) {
            (_, Some(footwork)) => self.step = tap(footwork.tap(), memory),
            (Command::TurnLeft | Command::TurnRight, _) => self.turn = tap(TURN_STEP, 0),
            (Command::Strike | Command::Heavy | Command::Dodge, _) => {
                // With a direction just given there is nothing left to wait for.
                let is_settled = !self.is_holding()
                    && self.step.is_some_and(|step| step.picks_until + SETTLE >= now + memory);
                self.queued.push((if is_settled { now } else { now + SETTLE - 1 }, command));
            }
            _ => self.queued.push((now, command)),
        }
    }

    pub fn release(&mut self, command: Command, now: Tick) {
        let Some(held) = &mut self.held else { return };
        let Some(index) = held.iter().position(|&own| own == command) else { return };
        held.remove(index);
        if command.guard().is_some() {
            let still_held = self.held().rfind(|held| held.guard().is_some());
            self.queued.push((now + 1, still_held.unwrap_or(Command::GuardOff)));
        } else if command.footwork().is_some() {
            let moves_until =
                self.step.filter(|step| step.command == command).map_or(now, |step| step.moves_until);
            self.step = Some(Tap { command, moves_until, picks_until: now + SETTLE });
        }
    }

    /// For when releases may be missed, or time has jumped.
    pub fn let_go(&mut self) {
        let lowers_guard = self.held().any(|held| held.guard().is_some());
        *self = Self { pad: self.pad, ..Self::new(self.is_holding()) };
        self.queued.extend(lowers_guard.then_some((0, Command::GuardOff)));
    }

    fn direction(&self, is_current: impl Fn(&Tap) -> bool, scene: Scene<'_>, steering: Steering) -> Footwork {
        let held = self.held().filter_map(Command::footwork);
        let wanted = if held.clone().any(|footwork| footwork == Footwork::Stop) {
            Vec2::ZERO
        } else if held.clone().next().is_some() {
            held.map(Footwork::direction).sum()
        } else {
            self.step
                .filter(is_current)
                .and_then(|step| step.command.footwork())
                .map_or(Vec2::ZERO, Footwork::direction)
        };
        steering.footwork_for(wanted, scene.body(scene.viewer))
    }

    /// The footwork that would pick an attack now.
    pub fn picking(&self, scene: Scene<'_>, steering: Steering) -> Footwork {
        self.direction(|step| scene.tick() < step.picks_until, scene, steering)
    }

    /// The pad for the coming tick.
    pub fn pad(&mut self, scene: Scene<'_>, steering: Steering) -> Pad {
        let (now, last, mut pad) = (scene.tick(), self.pad, self.pad);
        pad.moves = self.direction(|step| now < step.moves_until, scene, steering);
        pad.picks = self.picking(scene, steering);
        let tapped = self.turn.filter(|turn| now < turn.moves_until).map(|turn| turn.command);
        pad.turn =
            match self.held().rfind(|held| matches!(held, Command::TurnLeft | Command::TurnRight)).or(tapped)
            {
                Some(Command::TurnLeft) => Turn::Left,
                Some(_) => Turn::Right,
                None => Turn::Stop,
            };
        // A second press of one button waits a tick, or it would undo the first.
        self.queued.retain(|&(due, command)| {
            let waits = due > now || pad.pressed_since(last).has(command);
            if !waits {
                press(&mut pad, command);
            }
            waits
        });
        let strikes =
            [Command::Strike, Command::Heavy].iter().any(|&command| pad.pressed_since(last).has(command));
        let is_new_step = pad.moves != last.moves && scene.fighter(scene.viewer).fencer.swing().is_none();
        if steering.guard_follows && is_new_step && !strikes {
            pad.guard = guard_for(pad.moves).or(pad.guard);
        }
        if let Some(held) = &self.held {
            pad.down = Buttons::default();
            for &command in held {
                pad.down.set(command, true);
            }
        }
        self.pad = pad;
        pad
    }
}

fn press(pad: &mut Pad, command: Command) {
    pad.press(command);
    if command.guard().is_some() || command == Command::GuardOff {
        pad.guard = command.guard();
    }
}

fn guard_for(footwork: Footwork) -> Option<Guard> {
    match footwork {
        Footwork::Stop => None,
        Footwork::Left => Some(Guard::Left),
        Footwork::Right => Some(Guard::Right),
        _ => Some(if footwork.is_forward() { Guard::High } else { Guard::Low }),
    }
}

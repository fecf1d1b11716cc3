//! Turns keys into intents.
//!
//! Most terminals never report a key's release, and no timeout can recover it. So in *step* mode
//! a tap is one fencing step, and the direction keeps picking the attack for a moment afterwards.
//! Once the terminal is known to report releases, *hold* mode takes over, and keys act while they are held.
//! All timing is in ticks, so slow motion and single steps change nothing.

use clap::ValueEnum;
use glam::Vec2;

use super::keymap::{Command, Key, KeyMap};
use crate::basics::FighterId;
use crate::basics::units::{Tick, ticks};
use crate::fight::{Aim, Controller, Fight, Fighter, Intent, Order};
use crate::melee::{Button, Footwork, Guard, Request, Turn};

const TURN_STEP: Tick = 8;
/// How long a direction may come after the strike key, or be let go before it.
const SETTLE: Tick = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum InputMode {
    /// Step until the terminal reports a key's release, and then hold
    #[default]
    Auto,
    Hold,
    Step,
}

#[derive(Clone, Copy, Debug)]
struct Tap {
    command: Command,
    moves_until: Tick,
    picks_until: Tick,
}

#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub mode: InputMode,
    /// Whether hold mode rests only on the terminal's name, with no release seen yet.
    is_presumed: bool,
    /// The keys that have been pressed and not released, oldest first, with what each meant then.
    down: Vec<(Key, Command)>,
    step: Option<Tap>,
    turn: Option<Tap>,
    /// Commands to carry out, each with the tick from which it is due.
    queued: Vec<(Tick, Command)>,

    /// Keys that have been let go, and may have been holding something.
    lifted: Vec<Command>,
}

impl Controls {
    pub fn new(mode: InputMode) -> Self {
        Self { mode, ..Self::default() }
    }

    pub fn is_holding(&self) -> bool {
        self.mode == InputMode::Hold
    }

    /// The commands that will act on the coming ticks.
    pub fn waiting(&self) -> impl Iterator<Item = Command> {
        self.queued.iter().map(|&(_, command)| command)
    }

    /// For a terminal that is known to report releases, so that even the first key can be held.
    pub fn presume_releases(&mut self) {
        if self.mode == InputMode::Auto {
            (self.mode, self.is_presumed) = (InputMode::Hold, true);
        }
    }

    /// The terminal has sent a release or a repeat. The keys that are down are held from now on.
    pub fn confirm_releases(&mut self) {
        self.is_presumed = false;
        if self.mode == InputMode::Auto {
            self.mode = InputMode::Hold;
            self.step = self.step.map(|step| Tap { picks_until: step.moves_until, ..step });
        }
    }

    fn held(&self) -> impl DoubleEndedIterator<Item = Command> + Clone {
        self.down.iter().filter(|_| self.is_holding()).map(|&(_, command)| command)
    }

    pub fn press(&mut self, key: Key, command: Command, fight: &Fight) {
        let (now, memory) = (fight.tick(), ticks(fight.rules().melee.footwork.tap_picks_s));
        let is_down = self.down.iter().any(|&(down, _)| down.is_same_place(key));
        if is_down && std::mem::take(&mut self.is_presumed) {
            // Its release never came: something in between, such as a multiplexer, drops them.
            self.mode = InputMode::Auto;
        }
        if !is_down {
            self.down.push((key, command));
        } else if self.is_holding() {
            return;
        }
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

    /// Lets go of whatever the key meant when it was pressed, whichever modifiers are down by now.
    pub fn release(&mut self, key: Key, now: Tick) {
        // Shift, taken up or let go in between, turns one symbol into another.
        let is_stray = key.is_symbol() && self.down.iter().all(|&(down, _)| !down.is_same_place(key));
        let is_released = |down: Key| if is_stray { down.is_symbol() } else { down.is_same_place(key) };
        let released: Vec<_> = self.down.extract_if(.., |(down, _)| is_released(*down)).collect();
        if !self.is_holding() {
            return;
        }
        for (_, command) in released {
            if command.guard().is_some() {
                let still_held = self.held().rfind(|held| held.guard().is_some());
                self.queued.push((now + 1, still_held.unwrap_or(Command::GuardOff)));
            } else if command.footwork().is_some() {
                let moves_until =
                    self.step.filter(|step| step.command == command).map_or(now, |step| step.moves_until);
                self.step = Some(Tap { command, moves_until, picks_until: now + SETTLE });
            } else {
                self.lifted.push(command);
            }
        }
    }

    /// For when releases may be missed, or time has jumped.
    pub fn let_go(&mut self) {
        let lowers_guard = self.held().any(|held| held.guard().is_some());
        let lifted = self.held().collect();
        self.reset();
        self.lifted = lifted;
        self.queued.extend(lowers_guard.then_some((0, Command::GuardOff)));
    }

    /// Forgets everything but what is known of the terminal.
    pub fn reset(&mut self) {
        *self = Self { is_presumed: self.is_presumed, ..Self::new(self.mode) };
    }

    fn direction(&self, is_current: impl Fn(&Tap) -> bool, fight: &Fight, keys: &KeyMap) -> Footwork {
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
        keys.footwork_for(wanted, fight.body(fight.setup().hero()))
    }

    /// The footwork that would pick an attack now.
    pub fn picking(&self, fight: &Fight, keys: &KeyMap) -> Footwork {
        self.direction(|step| fight.tick() < step.picks_until, fight, keys)
    }

    /// The hero's intents for the coming tick.
    fn intents(&mut self, fight: &Fight, keys: &KeyMap) -> Vec<Intent> {
        let (hero, now) = (fight.setup().hero(), fight.tick());
        let (fighter, mut intents) = (fight.fighter(hero), Vec::new());
        let (moving, picking) =
            (self.direction(|step| now < step.moves_until, fight, keys), self.picking(fight, keys));
        let mut footwork = fighter.fencer.footwork;
        let mut step = |wanted, intents: &mut Vec<Intent>| {
            intents
                .extend((std::mem::replace(&mut footwork, wanted) != wanted).then_some(Intent::Move(wanted)));
        };

        for (_, command) in self.queued.extract_if(.., |(due, _)| *due <= now) {
            let Some(intent) = intent_for(command, picking, fight, hero) else { continue };
            let is_own_parry = intent == Intent::Parry && fight.has_own(hero, Button::Parry);
            if is_own_parry
                || matches!(intent, Intent::Strike | Intent::Heavy | Intent::Dodge | Intent::Use { .. })
            {
                step(picking, &mut intents);
            }
            intents.push(intent);
        }
        // A press that is still settling, or only now given, is seen by the fight first.
        let queued = &self.queued;
        let is_seen = |command: &mut Command| {
            intents.iter().all(Intent::is_passive) && queued.iter().all(|(_, waiting)| waiting != command)
        };
        let lifted: Vec<Command> = self.lifted.extract_if(.., is_seen).collect();
        let holders = [
            fighter.fencer.held_by().cloned(),
            fighter.buffered.as_ref().and_then(|buffered| buffered.intent.request()),
        ];
        if lifted.into_iter().any(|command| {
            request_for(command, fighter).is_some_and(|request| holders.contains(&Some(request)))
        }) {
            intents.push(Intent::Release);
        }
        let is_new_step = moving != fighter.fencer.footwork
            && fighter.fencer.swing().is_none()
            && !intents.iter().any(|intent| matches!(intent, Intent::Strike | Intent::Heavy));
        intents.extend(
            guard_for(moving)
                .filter(|_| keys.guard_follows_footwork && is_new_step)
                .map(|guard| Intent::Guard(Some(guard))),
        );
        step(moving, &mut intents);

        let tapped = self.turn.filter(|turn| now < turn.moves_until).map(|turn| turn.command);
        let turn =
            match self.held().rfind(|held| matches!(held, Command::TurnLeft | Command::TurnRight)).or(tapped)
            {
                Some(Command::TurnLeft) => Turn::Left,
                Some(_) => Turn::Right,
                None => Turn::Stop,
            };
        if turn != fighter.fencer.turn {
            intents.extend((turn != Turn::Stop && fighter.wants_lock).then_some(Intent::Target(Aim::Off)));
            intents.push(Intent::Turn(turn));
        }
        intents
    }
}

/// The keys, as one fighter's controller.
pub struct Keyboard<'a> {
    pub by: FighterId,
    pub controls: &'a mut Controls,
    pub keys: &'a KeyMap,
}

impl Controller for Keyboard<'_> {
    fn act(&mut self, fight: &Fight, orders: &mut Vec<Order>) {
        orders.extend(
            self.controls.intents(fight, self.keys).into_iter().map(|intent| Order { by: self.by, intent }),
        );
    }
}

/// What a key asks for that could be held.
fn request_for(command: Command, fighter: &Fighter) -> Option<Request> {
    Some(match command {
        Command::Strike => Request::Button(Button::Strike),
        Command::Heavy => Request::Button(Button::Heavy),
        Command::Parry | Command::Beat => Request::Button(Button::Parry),
        Command::Dodge => Request::Button(Button::Dodge),
        _ => Request::Use(
            Command::abilities().zip(&fighter.kit.on_keys).find(|(slot, _)| *slot == command)?.1.clone(),
        ),
    })
}

fn guard_for(footwork: Footwork) -> Option<Guard> {
    match footwork {
        Footwork::Stop => None,
        Footwork::Left => Some(Guard::Left),
        Footwork::Right => Some(Guard::Right),
        _ => Some(if footwork.is_forward() { Guard::High } else { Guard::Low }),
    }
}

/// In mid-swing the same key lets a held attack go, takes a link, presses on or feints.
fn intent_to_attack(button: Button, picking: Footwork, fight: &Fight, hero: FighterId) -> Option<Intent> {
    let (fencer, request) = (&fight.fighter(hero).fencer, Request::Button(button));
    let Some(swing) = fencer.swing() else { return Some(button.into()) };
    if swing.is_held_by(&request) || fencer.coming_link(&request, picking).is_some() {
        Some(button.into())
    } else if swing.is_committed() {
        Some(if swing.can_press() && button == Button::Strike { Intent::Press } else { button.into() })
    } else {
        // A second tap with nothing new in it is impatience, and not a feint.
        let is_same_key = swing.release.as_ref().is_none_or(|began_by| *began_by == request);
        let is_new = fight.attack_for(hero, button, picking).as_ref() != Some(&swing.attack);
        (is_new && (picking != Footwork::Stop || !is_same_key)).then_some(button.into())
    }
}

fn intent_for(command: Command, picking: Footwork, fight: &Fight, hero: FighterId) -> Option<Intent> {
    let fighter = fight.fighter(hero);
    Some(match command {
        Command::Strike => return intent_to_attack(Button::Strike, picking, fight, hero),
        Command::Heavy => return intent_to_attack(Button::Heavy, picking, fight, hero),
        // Where releases are not reported, this is the way to end a hold and do nothing else.
        Command::GuardOff if fighter.fencer.current_move().is_some() => Intent::Release,
        Command::GuardHigh
        | Command::GuardLow
        | Command::GuardLeft
        | Command::GuardRight
        | Command::GuardOff => Intent::Guard(command.guard()),
        Command::Parry => Intent::Parry,
        Command::Beat => Intent::Beat,
        Command::Dodge => Intent::Dodge,
        Command::Bash => Intent::Bash,
        Command::Tilt if fighter.fencer.is_tilted => Intent::Square,
        Command::Tilt => Intent::Tilt,
        Command::Grab => {
            let can_seize = fighter.fencer.armament.is_some()
                && fight.mark_of(hero).is_some_and(|mark| fight.openness(mark).is_some());
            if fight.weapon_in_reach(hero).is_some() && !can_seize { Intent::Pickup } else { Intent::Grapple }
        }
        Command::Lock if fighter.target.is_some() => Intent::Target(Aim::Off),
        Command::NextTarget | Command::Lock => Intent::Target(Aim::Next),
        Command::Flag => Intent::Pvp(!fighter.standing.flagged),
        Command::Consent => Intent::Consent(fight.mark_of(hero).or_else(|| fight.nearest_enemy(hero))?),
        Command::Wind => Intent::Wind,
        Command::Displace => Intent::Displace,
        Command::Withdraw => Intent::Withdraw,
        Command::Pommel => Intent::Pommel,
        Command::Grapple => Intent::Grapple,
        Command::Stab => Intent::Stab,
        Command::Absorb => Intent::Absorb,
        Command::Escape => Intent::Escape,
        _ => request_for(command, fighter)?.into(),
    })
}

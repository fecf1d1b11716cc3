//! Turns one person's pads into their fighter's intents. A snapshot holds it, so a rollback redoes this too.

use strum::IntoEnumIterator;

use super::pad::Buttons;
use super::{Command, Pad};
use crate::basics::FighterId;
use crate::fight::{Aim, Fight, Fighter, Intent};
use crate::melee::{Button, Footwork, Request, Turn};

#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub id: FighterId,
    pub last: Pad,
    /// Pressed, and not yet seen to be let go.
    holding: Buttons,
}

impl Seat {
    pub fn new(id: FighterId) -> Self {
        Self { id, last: Pad::default(), holding: Buttons::default() }
    }

    /// For a tick on which the fight stands: the pad's presses come to nothing.
    pub fn skip(&mut self, pad: Pad) {
        self.last.flips = pad.flips;
    }

    pub fn intents(&mut self, pad: Pad, fight: &Fight) -> Vec<Intent> {
        let (fighter, last) = (fight.fighter(self.id), std::mem::replace(&mut self.last, pad));
        let (pressed, mut intents) = (pad.pressed_since(last), Vec::new());
        let (mut footwork, _, turn) = fighter.stance_asked();
        let mut step = |wanted, intents: &mut Vec<Intent>| {
            intents
                .extend((std::mem::replace(&mut footwork, wanted) != wanted).then_some(Intent::Move(wanted)));
        };

        // Raising a guard again calls off a wind-up. Lowering it is also how a step-mode hold ends.
        let is_asked_for = Command::GUARDS.iter().any(|&(command, _)| pressed.has(command));
        if pressed.has(Command::GuardOff) && fighter.fencer.current_move().is_some() {
            intents.push(Intent::Release);
        }
        if is_asked_for || pressed.has(Command::GuardOff) || pad.guard != last.guard {
            intents.push(Intent::Guard(pad.guard));
        }
        for command in Command::iter().filter(|&command| pressed.has(command)) {
            let Some(intent) = intent_for(command, pad.picks, fight, self.id) else { continue };
            let is_own_parry = intent == Intent::Parry && fight.has_own(self.id, Button::Parry);
            if is_own_parry
                || matches!(intent, Intent::Strike | Intent::Heavy | Intent::Dodge | Intent::Use { .. })
            {
                step(pad.picks, &mut intents);
            }
            self.holding.set(command, true);
            intents.push(intent);
        }
        // The fight sees a press before it sees that let go.
        if intents.iter().all(Intent::is_passive) && self.lets_go(pad, fighter) {
            intents.push(Intent::Release);
        }
        step(pad.moves, &mut intents);
        if pad.turn != turn {
            intents
                .extend((pad.turn != Turn::Stop && fighter.wants_lock).then_some(Intent::Target(Aim::Off)));
            intents.push(Intent::Turn(pad.turn));
        }
        intents
    }

    /// Whether a button has come up that was holding an attack or a move.
    fn lets_go(&mut self, pad: Pad, fighter: &Fighter) -> bool {
        let lifted = Buttons(self.holding.0 & !pad.down.0);
        self.holding.0 &= pad.down.0;
        let waiting = || fighter.waiting().filter_map(Intent::request);
        let holds = |request: Request| {
            fighter.fencer.held_by() == Some(&request) || waiting().any(|own| own == request)
        };
        Command::iter()
            .filter(|&command| lifted.has(command))
            .filter_map(|command| request_for(command, fighter))
            .any(holds)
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

/// In mid-swing the same key lets a held attack go, takes a link, presses on or feints.
fn intent_to_attack(button: Button, picking: Footwork, fight: &Fight, id: FighterId) -> Option<Intent> {
    let (fencer, request) = (&fight.fighter(id).fencer, Request::Button(button));
    let Some(swing) = fencer.swing() else { return Some(button.into()) };
    if swing.is_held_by(&request) || fencer.coming_link(&request, picking).is_some() {
        Some(button.into())
    } else if swing.is_committed() {
        Some(if swing.can_press() && button == Button::Strike { Intent::Press } else { button.into() })
    } else {
        // A second tap with nothing new in it is impatience, and not a feint.
        let is_same_key = swing.release.as_ref().is_none_or(|began_by| *began_by == request);
        let is_new = fight.attack_for(id, button, picking).as_ref() != Some(&swing.attack);
        (is_new && (picking != Footwork::Stop || !is_same_key)).then_some(button.into())
    }
}

fn intent_for(command: Command, picking: Footwork, fight: &Fight, id: FighterId) -> Option<Intent> {
    let fighter = fight.fighter(id);
    Some(match command {
        Command::Strike => return intent_to_attack(Button::Strike, picking, fight, id),
        Command::Heavy => return intent_to_attack(Button::Heavy, picking, fight, id),
        Command::Parry => Intent::Parry,
        Command::Beat => Intent::Beat,
        Command::Dodge => Intent::Dodge,
        Command::Bash => Intent::Bash,
        Command::Tilt if fighter.fencer.is_tilted => Intent::Square,
        Command::Tilt => Intent::Tilt,
        Command::Grab => {
            let can_seize = fighter.fencer.armament.is_some()
                && fight.mark_of(id).is_some_and(|mark| fight.openness(mark).is_some());
            if fight.weapon_in_reach(id).is_some() && !can_seize { Intent::Pickup } else { Intent::Grapple }
        }
        Command::Lock if fighter.target.is_some() => Intent::Target(Aim::Off),
        Command::NextTarget | Command::Lock => Intent::Target(Aim::Next),
        Command::Flag => Intent::Pvp(!fighter.standing.flagged),
        Command::Consent => Intent::Consent(fight.mark_of(id).or_else(|| fight.nearest_enemy(id))?),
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

//! A script's actions, typed.

use std::fmt;
use std::sync::{Arc, LazyLock};

use glam::Vec2;
use strum::IntoStaticStr;

use crate::basics::{Catalog, FighterId, Name, look_up};
use crate::bout::Input;
use crate::fight::{Aim, Intent, Order, Rehearsal, Setup};
use crate::frame::{Footwork, Guard, Turn};
use crate::text::{Error, quote};

/// Something that a fighter can be told to do. It displays and serializes as a script spells it.
#[derive(Clone, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Steps this way until told otherwise. The step picks the attack.
    Move(Footwork),
    /// Turns until told otherwise.
    Turn(Turn),
    /// Raises a guard, or lowers it.
    Guard(Option<Guard>),
    /// Attacks. A second one before the commit is a feint.
    Strike,
    /// The moveset's other attack.
    Heavy,
    /// Makes any attack of the catalog, by its name.
    Attack(String),
    /// Stays on the blade that a cut meets.
    Press,
    /// Parries from the guard, or beats if there is none.
    Parry,
    /// Beats a thrust aside.
    Beat,
    /// Springs the way that the feet are going.
    Dodge,
    /// Strikes with the shield.
    Bash,
    /// Tilts the shield, or turns the blade's flat.
    Tilt,
    /// Undoes a tilt.
    Square,
    /// From a bind, pushes the point home.
    Wind,
    /// From a bind, forces the other blade aside.
    Displace,
    /// Leaves a bind.
    Withdraw,
    /// From a bind, strikes with the pommel.
    Pommel,
    /// Seizes the target, from a bind or while it is open.
    Grapple,
    /// Stabs the one that it holds.
    Stab,
    /// Absorbs the one that it holds.
    Absorb,
    /// Heaves against a grapple.
    Escape,
    /// Takes up a fallen weapon.
    Pickup,
    /// Locks on to a fighter by name, or lets go.
    Target(Option<String>),
    /// Locks on to the next enemy nearby.
    #[strum(serialize = "target next")]
    TargetNext,
    /// Makes a move, or uses an ability on the target.
    Use(String),
    /// Uses an ability on a point of the map.
    #[strum(serialize = "use")]
    UseAt(String, [f32; 2]),
    /// Raises or lowers the PvP flag.
    Pvp(bool),
    /// Consents to fight a fighter, by name.
    Consent(String),
    /// Switches the fighter's brain on or off.
    Brain(bool),
    /// Lets go of a held move or attack.
    Release,
}

/// Those that name nothing, and that a fighter may be in no state to begin.
#[rustfmt::skip]
const REFUSABLE: [Action; 16] = [
    Action::Strike, Action::Heavy, Action::Press, Action::Parry, Action::Beat, Action::Dodge, Action::Bash,
    Action::Wind, Action::Displace, Action::Withdraw, Action::Pommel, Action::Grapple, Action::Stab,
    Action::Absorb, Action::Escape, Action::Pickup,
];

fn entry<T>(catalog: &Catalog<T>, what: &str, name: &str) -> Result<Name, Error> {
    Ok(look_up(catalog, what, &Name::new(name)).map_err(|fault| Error::new(fault.message))?.0)
}

impl Action {
    pub(super) fn to_input(&self, by: FighterId, setup: &Setup) -> Result<Input, Error> {
        let fighter = |name: &str| setup.find_or_suggest(&Name::new(name)).map_err(Error::new);
        let using = |name, at| {
            let name = setup.rules.usable(&Name::new(name)).map_err(|fault| Error::new(fault.message))?;
            Intent::using(name, at).map_err(Error::new)
        };
        let intent = match self {
            Self::Brain(is_on) => return Ok(Input::Brain { by, is_on: *is_on }),
            Self::Move(footwork) => Intent::Move(footwork.twin()),
            Self::Turn(turn) => Intent::Turn(turn.twin()),
            Self::Guard(guard) => Intent::Guard(guard.map(Guard::twin)),
            Self::Strike => Intent::Strike,
            Self::Heavy => Intent::Heavy,
            Self::Attack(name) => Intent::Attack(entry(&setup.rules.melee.attacks, "attack", name)?),
            Self::Press => Intent::Press,
            Self::Parry => Intent::Parry,
            Self::Beat => Intent::Beat,
            Self::Dodge => Intent::Dodge,
            Self::Bash => Intent::Bash,
            Self::Tilt => Intent::Tilt,
            Self::Square => Intent::Square,
            Self::Wind => Intent::Wind,
            Self::Displace => Intent::Displace,
            Self::Withdraw => Intent::Withdraw,
            Self::Pommel => Intent::Pommel,
            Self::Grapple => Intent::Grapple,
            Self::Stab => Intent::Stab,
            Self::Absorb => Intent::Absorb,
            Self::Escape => Intent::Escape,
            Self::Pickup => Intent::Pickup,

            Self::Release => Intent::Release,
            Self::Target(Some(name)) => Intent::Target(Aim::At(fighter(name)?)),
            Self::Target(None) => Intent::Target(Aim::Off),
            Self::TargetNext => Intent::Target(Aim::Next),
            Self::Use(name) => using(name, None)?,
            Self::UseAt(name, at) => using(name, Some(Vec2::from(*at)))?,
            Self::Pvp(flagged) => Intent::Pvp(*flagged),
            Self::Consent(name) => Intent::Consent(fighter(name)?),
        };
        Ok(Input::Order(Order { by, intent }))
    }

    /// What a fighter would begin on the next tick.
    pub(crate) fn open_to(by: FighterId, rehearsal: &mut Rehearsal<'_>) -> Vec<Self> {
        let (fighter, setup) = (rehearsal.fight().fighter(by), Arc::clone(rehearsal.fight().setup()));
        if !fighter.is_here() {
            return Vec::new();
        }
        let abilities: Vec<Self> =
            fighter.kit.on_keys.iter().map(|name| Self::Use(name.to_string())).collect();
        let is_holding = fighter.fencer.can_let_go();
        let offers =
            REFUSABLE.into_iter().chain(abilities).filter_map(|action| match action.to_input(by, &setup) {
                Ok(Input::Order(order)) => Some((action, order.intent)),
                _ => None,
            });
        let mut open = rehearsal.sift(by, offers);
        open.extend(is_holding.then_some(Self::Release));
        open.extend(Self::stances());
        open
    }

    /// All that [`Self::open_to`] may give for a fighter, in any of its phases.
    pub(crate) fn all_of(by: FighterId, setup: &Setup) -> Vec<Self> {
        let names = setup.entrants[by.0].kits().flat_map(|kit| &kit.on_keys);
        let uses = names
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .map(|name| Self::Use(name.to_string()));
        Self::stances().chain(REFUSABLE).chain([Self::Release]).chain(uses).collect()
    }

    /// These are never refused: they hold until changed, and tell as soon as they can.
    fn stances() -> impl Iterator<Item = Self> {
        let steps = Footwork::ALL.iter().copied().map(Self::Move);
        let turns = Turn::ALL.iter().copied().map(Self::Turn);
        let guards = Guard::ALL.iter().copied().map(Some).chain([None]).map(Self::Guard);
        steps.chain(turns).chain(guards).chain([Self::Tilt, Self::Square])
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.into())?;
        match self {
            Self::Move(footwork) => write!(f, " {}", footwork.twin()),
            Self::Turn(turn) => write!(f, " {}", turn.twin()),
            Self::Guard(Some(guard)) => write!(f, " {}", guard.twin()),
            Self::Guard(None) | Self::Target(None) | Self::Pvp(false) | Self::Brain(false) => {
                f.write_str(" off")
            }
            Self::Pvp(true) | Self::Brain(true) => f.write_str(" on"),
            Self::Attack(name) | Self::Target(Some(name)) | Self::Use(name) | Self::Consent(name) => {
                write!(f, " {}", quote(name))
            }
            Self::UseAt(name, [x, y]) => write!(f, " {} at {x} {y}", quote(name)),
            _ => Ok(()),
        }
    }
}

impl serde::Serialize for Action {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // `serve` lists all of these after every step, and spelling them would take longer than the step.
        static STANCES: LazyLock<Vec<(Action, String)>> =
            LazyLock::new(|| Action::stances().map(|stance| (stance.clone(), stance.to_string())).collect());
        match STANCES.iter().find(|(stance, _)| stance == self) {
            Some((_, spelt)) => serializer.serialize_str(spelt),
            None => serializer.collect_str(self),
        }
    }
}

//! Everything that can happen, declared once for the simulation, the wire and the scripts.

use std::fmt;

use glam::Vec3;

use super::wire::{
    AbilityName, AttackName, BrainName, FieldSchema, MeterName, PhaseName, RuleName, TemplateName,
    TriggerName, Verb, WeaponName, Wire, ZoneName,
};
use super::{Account, Event, EventSchema, Field, Setup, TeamId, Value};
use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::melee::{
    Attack, BindEnd, BodyZone, Cause, ClashOutcome, Context, Exit, GrappleEnd, Guard, Refusal, Side,
    WhiffReason,
};
use crate::physics::Hand;
use crate::resolution::{BlowSource, BuffKind, DamageKind, Denial, PoiseState, Sway};

/// What a blow was made with.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Means {
    Attack(Name),
    /// The point pushed home from a bind.
    Wind,
    /// The dagger, in a grapple.
    Stab,
    Ability(Name),
    /// A trigger, or whatever has a window of effects.
    Effect(Name),
}

impl Means {
    pub const WITHOUT_A_SWING: [&str; 2] = ["wind", "stab"];

    pub fn of(attack: &Attack) -> Self {
        Self::Attack(attack.reported_name().clone())
    }
}

impl fmt::Display for Means {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [wind, stab] = Self::WITHOUT_A_SWING;
        match self {
            Self::Attack(name) | Self::Ability(name) | Self::Effect(name) => name.fmt(f),
            Self::Wind => f.pad(wind),
            Self::Stab => f.pad(stab),
        }
    }
}

/// A field that is a keyword is written as `r#move`.
const fn bare(field: &'static str) -> &'static str {
    if let [b'r', b'#', ..] = field.as_bytes() { field.split_at(2).1 } else { field }
}

/// Each field's name here is its name on the wire, and is promised for good.
macro_rules! happenings {
    ($($variant:ident $name:literal { $($field:ident: $type:ty),* $(,)? })*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Happening {
            $($variant { $($field: $type),* },)*
        }

        impl Happening {
            pub const SCHEMAS: &[EventSchema] = &[$(EventSchema {
                name: $name,
                fields: &[$(FieldSchema { name: bare(stringify!($field)), domain: <$type as Wire>::DOMAIN }),*],
            }),*];

            pub fn schema(name: &str) -> Option<&'static EventSchema> {
                Self::SCHEMAS.iter().find(|schema| schema.name == name)
            }

            pub fn kind(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $name,)*
                }
            }

            fn with_field<T>(&self, name: &str, read: impl Fn(&dyn Payload) -> T) -> Option<T> {
                match self {$(
                    Self::$variant { $($field),* } => {
                        $(if name == bare(stringify!($field)) {
                            return Some(read($field));
                        })*
                    }
                )*}
                None
            }

            fn to_event(&self, tick: Tick, setup: &Setup) -> Event {
                match self {$(
                    Self::$variant { $($field),* } => Event {
                        tick,
                        name: $name,
                        fields: vec![$(Field { name: bare(stringify!($field)), value: $field.to_value(setup) }),*],
                    },
                )*}
            }
        }
    };
}

happenings! {
    Swing "swing" { by: FighterId, attack: AttackName, side: Option<Side>, upward: bool, linked: bool }
    Commit "commit" { by: FighterId, attack: AttackName }
    Feint "feint" { by: FighterId, attack: AttackName, side: Option<Side>, upward: bool, force: f32 }
    Cancel "cancel" { by: FighterId, attack: AttackName }
    Guard "guard" { by: FighterId, guard: Option<Guard> }
    Parry "parry" { by: FighterId, guard: Option<Guard> }
    Dodge "dodge" { by: FighterId }
    Bash "bash" { by: FighterId }
    Ready "ready" { by: FighterId, after: Cause }
    Ignored "ignored" { by: FighterId, action: Verb, reason: Refusal, waited: u32 }
    Clash "clash" {
        by: FighterId, to: FighterId, attack: AttackName, with: Hand, outcome: ClashOutcome,
        angle: f32, speed_kept: f32, speed: f32, impulse: f32, edge: f32, poise_damage: f32,
    }
    Wall "wall" { by: FighterId, attack: AttackName }
    Whiff "whiff" { by: FighterId, to: Option<FighterId>, attack: AttackName, how: Option<WhiffReason>, gap_m: Option<f32> }
    Stun "stun" { by: FighterId, to: FighterId, how: Cause, ticks: u32 }
    Opened "opened" { by: FighterId, to: FighterId, how: Cause, ticks: u32 }
    Hit "hit" {
        by: FighterId, to: FighterId, attack: Means, source: BlowSource, kind: DamageKind, zone: BodyZone,
        accuracy: Option<f32>, evasion: Option<f32>, hit_chance: f32, angle: f32, precision: f32,
        precision_power: f32, crit: bool, base: f32, protection: f32, reduction: f32, damage: f32,
        poise_damage: f32, health_lost: f32, speed: Option<f32>, through: Option<Hand>,
    }
    Miss "miss" { by: FighterId, to: FighterId, attack: Means, source: BlowSource, accuracy: f32, evasion: f32, hit_chance: f32 }
    Dodged "dodged" { by: FighterId, to: FighterId, attack: Means, source: BlowSource }
    Denied "denied" { by: FighterId, to: FighterId, attack: Option<Means>, source: Option<BlowSource>, reason: Denial }
    Aid "aid" { by: FighterId, to: FighterId, attack: Means, source: BlowSource, healed: f32 }
    Stagger "stagger" { to: FighterId, state: PoiseState, poise: f32 }
    Death "death" { by: Option<FighterId>, to: FighterId }
    Bind "bind" { by: FighterId, to: FighterId, leverage: f32 }
    BindMove "bind_move" { by: FighterId, to: FighterId, how: Exit, leverage: f32 }
    BindFail "bind_fail" { by: FighterId, to: FighterId, how: Exit }
    BindEnd "bind_end" { by: FighterId, to: FighterId, how: BindEnd, leverage: f32 }
    Disarmed "disarmed" { by: FighterId, to: FighterId, weapon: WeaponName }
    Pickup "pickup" { by: FighterId, weapon: WeaponName }
    ShieldWorn "shield_worn" { by: FighterId, to: FighterId, lost_kg: f32, mass_kg: f32, radius_m: f32, broken: bool }
    Shielded "shielded" { by: FighterId, to: FighterId, attack: Means, stuck: bool, mass_kg: f32 }
    Grapple "grapple" { by: FighterId, to: FighterId, context: Context }
    GrappleEnd "grapple_end" { by: FighterId, to: FighterId, how: GrappleEnd }
    Absorbing "absorbing" { by: FighterId, to: FighterId }
    Interrupted "interrupted" { by: FighterId, action: Verb }
    Absorbed "absorbed" { by: FighterId, to: FighterId, context: Context, health: f32, energy: f32 }
    Cast "cast" { by: FighterId, ability: AbilityName, source: BlowSource }
    Buff "buff" { by: FighterId, to: FighterId, buff: BuffKind, strength: f32, ticks: u32 }
    BuffEnd "buff_end" { to: FighterId, buff: BuffKind }
    Save "save" { by: FighterId, to: FighterId, effect: Sway, chance: f32, landed: bool }
    SwayEnd "sway_end" { to: FighterId, effect: Sway }
    Transform "transform" { to: FighterId, into: Option<TemplateName> }
    ZoneEnter "zone_enter" { by: FighterId, zone: ZoneName }
    ZoneExit "zone_exit" { by: FighterId, zone: ZoneName }
    PvpStateChanged "pvp_state_changed" { by: FighterId, flagged: bool }
    Consent "consent" { by: FighterId, to: FighterId }
    Loss "loss" { by: FighterId, to: FighterId, renown: f32 }
    GriefStrike "grief_strike" { by: FighterId, to: FighterId, strikes: u32, suspended: bool }
    Respawn "respawn" { by: FighterId }
    Decide "decide" { by: FighterId, rule: RuleName, brain: BrainName }
    Phase "phase" { by: FighterId, phase: PhaseName }
    Wave "wave" { number: u32, fighters: u32 }

    Move "move" { by: FighterId, r#move: AttackName }
    Deflected "deflected" { by: FighterId, to: FighterId, attack: Means, r#move: AttackName }
    Blocked "blocked" { by: FighterId, to: FighterId, attack: Means, r#move: AttackName, health_lost: f32 }
    Meter "meter" { by: FighterId, meter: MeterName, value: f32, change: f32 }
    Trigger "trigger" { by: FighterId, trigger: TriggerName }
    Effect "effect" { by: FighterId, to: FighterId, attack: Means, health_lost: f32 }
    End "end" { winner: Option<TeamId>, hash: String, state_hash: String, fighters: Vec<Vec<Field>> }
}

/// A field of any type.
trait Payload {
    fn value(&self, setup: &Setup) -> Value;
    fn party(&self) -> Option<FighterId>;
}

impl<T: Wire> Payload for T {
    fn value(&self, setup: &Setup) -> Value {
        self.to_value(setup)
    }

    fn party(&self) -> Option<FighterId> {
        self.fighter()
    }
}

impl Happening {
    pub fn value_of(&self, field: &str, setup: &Setup) -> Option<Value> {
        self.with_field(field, |found| found.value(setup))
    }

    pub fn fighter_in(&self, field: &str) -> Option<FighterId> {
        self.with_field(field, |found| found.party())?
    }

    /// The health that it took: who took it, from whom, with what, and how much.
    pub fn harm(&self) -> Option<([FighterId; 2], &Means, f32)> {
        match *self {
            Self::Hit { by, to, ref attack, health_lost, .. }
            | Self::Blocked { by, to, ref attack, health_lost, .. }
            | Self::Effect { by, to, ref attack, health_lost } => Some(([by, to], attack, health_lost)),
            _ => None,
        }
    }
}

/// A happening, with what the screen and `--explain` show beside it.
#[derive(Clone, Debug, PartialEq)]
pub struct Logged {
    pub tick: Tick,
    pub happening: Happening,
    pub place: Option<Vec3>,
    pub account: Option<Account>,
}

impl Logged {
    pub fn to_event(&self, setup: &Setup) -> Event {
        self.happening.to_event(self.tick, setup)
    }
}

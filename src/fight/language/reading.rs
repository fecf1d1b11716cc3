//! The fields of a fighter's state: for conditions, `expect at` and the `end` event.

use std::fmt;

use glam::Vec2;
use strum::{Display, EnumIter, IntoEnumIterator, IntoStaticStr, VariantNames};

use crate::basics::math::{degrees_between, degrees_of};
use crate::basics::units::{Real, seconds};
use crate::basics::{FighterId, Name};
use crate::fight::meters::SHARE;
use crate::fight::wire::{AttackName, PhaseName, WeaponName, Wire, rounded};
use crate::fight::{Field, FieldSchema, Fight, Meter, Setup, TeamId, Value};
use crate::melee::LinkOutcome;
use crate::melee::{Action, Cause, Engagement, Guard, Range, Swing, SwingPhase};
use crate::resolution::{PoiseState, Stat};

/// A field's value. Unlike a [`Value`], it costs no allocation.
#[derive(Clone, Debug)]
pub enum Datum {
    Null,
    Flag(bool),
    Number(f32),
    Word(&'static str),
    Name(Name),
}

impl Datum {
    fn word(word: impl Into<&'static str>) -> Self {
        Self::Word(word.into())
    }

    fn name(name: &Name) -> Self {
        Self::Name(name.clone())
    }

    fn maybe<T>(value: Option<T>, make: impl FnOnce(T) -> Self) -> Self {
        value.map_or(Self::Null, make)
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Flag(flag) => Value::Bool(*flag),
            Self::Number(number) => Value::Number(rounded(*number)),
            Self::Word(word) => Value::Text((*word).to_owned()),
            Self::Name(name) => Value::Text(name.to_string()),
        }
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Null = self { f.write_str("none") } else { self.to_value().fmt(f) }
    }
}

#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Doing {
    Idle,
    /// Block-stun included.
    Guarding,
    WindingUp,
    Striking,
    Recovering,
    Parrying,
    Dodging,
    Casting,
    /// Hit-stun included.
    Staggered,
    Bound,
    Grappling,
    Using,
}

/// Each line gives a field's name, the type that says which values it can have, and its value.
macro_rules! readings {
    (|$fight:ident, $fighter:ident, $body:ident, $id:ident| $($variant:ident $field:literal: $type:ty = $value:expr;)*) => {
        #[derive(Clone, Copy, Debug, EnumIter, PartialEq, Eq)]
        pub enum Reading {
            $($variant,)*

            /// These two have the number of one of the game's meters.
            #[strum(disabled)]
            Meter(u16),
            #[strum(disabled)]
            MeterShare(u16),
        }

        impl Reading {
            pub fn schema(self) -> FieldSchema {
                match self {
                    $(Self::$variant => FieldSchema { name: $field, domain: <$type as Wire>::DOMAIN },)*

                    Self::Meter(_) | Self::MeterShare(_) => FieldSchema { name: "meter", domain: <Option<f32>>::DOMAIN },
                }
            }
        }

        impl Fight {
            pub fn read(&self, $id: FighterId, reading: Reading) -> Datum {
                let ($fight, $fighter, $body) = (self, self.fighter($id), self.body($id));
                match reading {
                    $(Reading::$variant => $value,)*

                    Reading::Meter(number) => self.read_meter($id, number, |meter| meter.value),
                    Reading::MeterShare(number) => self.read_meter($id, number, Meter::share),
                }
            }
        }
    };
}

readings! { |fight, fighter, body, id|
    Name "name": FighterId = Datum::name(fight.setup.name_of(id));
    X "x": f32 = Datum::Number(body.position.x);
    Y "y": f32 = Datum::Number(body.position.y);
    Health "health": f32 = Datum::Number(fighter.combatant.health);
    Energy "energy": f32 = Datum::Number(fighter.combatant.energy);
    Poise "poise": f32 = Datum::Number(fighter.combatant.poise.value);
    State "state": PoiseState = Datum::word(fighter.combatant.poise.state);
    Facing "facing": f32 = Datum::Number((degrees_of(body.facing) * 10.0).round() / 10.0 % 360.0);
    Alive "alive": bool = Datum::Flag(fighter.is_standing());
    Team "team": TeamId = Datum::maybe(fight.setup.teams.get(fight.team_of(id).0), Datum::name);
    Guard "guard": Option<Guard> = Datum::maybe(fighter.fencer.guard, Datum::word);
    Weapon "weapon": Option<WeaponName> = Datum::maybe(fighter.fencer.armament.as_ref(), |held| Datum::name(&held.name));
    Target "target": Option<FighterId> = Datum::maybe(fighter.target, |target| Datum::name(fight.setup.name_of(target)));
    Distance "distance": Option<f32> = Datum::maybe(fight.target_distance(id), Datum::Number);
    Combo "combo": u32 = Datum::Number(fighter.combatant.combo.real());
    Range "range": Option<Range> = Datum::maybe(fight.target_distance(id), |distance_m| Datum::word(fight.range(id, distance_m)));
    Doing "doing": Doing = Datum::word(fight.doing(id));
    Attack "attack": Option<AttackName> = Datum::maybe(fighter.fencer.making(), Datum::name);
    Line "line": Option<Guard> = Datum::maybe(fighter.fencer.swing().and_then(Swing::line), Datum::word);
    ArrivesS "arrives_s": Option<f32> = Datum::maybe(fighter.fencer.swing().and_then(Swing::ticks_to_arrival), |left| Datum::Number(seconds(left)));
    LastOutcome "last_outcome": Option<LinkOutcome> = Datum::maybe(fighter.fencer.last_stroke, Datum::word);
    HealthShare "health_share": f32 = Datum::Number(fighter.combatant.health / fighter.combatant.stats[Stat::Health]);
    Bearing "bearing": Option<f32> = Datum::maybe(fighter.target, |target| Datum::Number(fight.bearing(id, fight.body(target).position)));
    EnemiesNear "enemies_near": u32 = Datum::Number(fight.enemies_near(id).real());
    Phase "phase": Option<PhaseName> = Datum::maybe(fight.phase_of(id), Datum::name);
    TimeS "time_s": f32 = Datum::Number(seconds(fight.tick));
}

impl Reading {
    /// Every field of a game, by name.
    pub(super) fn all(setup: &Setup) -> impl Iterator<Item = (String, Self)> {
        let meters = setup.meters.iter().zip(0..=u16::MAX).flat_map(|(meter, number)| {
            [
                (meter.name.to_string(), Self::Meter(number)),
                (format!("{}{SHARE}", meter.name), Self::MeterShare(number)),
            ]
        });
        Self::iter().map(|reading| (reading.schema().name.to_owned(), reading)).chain(meters)
    }

    /// Whether a fighter's own value gives away where others are now. `distance` and `bearing` would
    /// too, but a brain works those out from what it saw.
    pub fn tells_of_others(self) -> bool {
        matches!(self, Self::EnemiesNear | Self::Range)
    }
}

impl Fight {
    fn read_meter(&self, id: FighterId, number: u16, value: impl Fn(&Meter) -> f32) -> Datum {
        let meter =
            self.setup.meters.get(usize::from(number)).and_then(|known| self.fighter(id).meter(&known.name));
        Datum::maybe(meter, |meter| Datum::Number(value(meter)))
    }

    pub fn readings(&self, id: FighterId) -> Vec<Field> {
        let field = |reading: Reading| Field {
            name: reading.schema().name,
            value: self.read(id, reading).to_value(),
        };
        Reading::iter().map(field).collect()
    }

    /// A field as it looks to others, who are taken in by a disguised attack.
    pub fn appearance(&self, id: FighterId, reading: Reading) -> Datum {
        match (reading, self.fighter(id).fencer.swing()) {
            (Reading::Attack, Some(swing)) => Datum::name(swing.apparent().reported_name()),
            (Reading::Line, Some(swing)) => Datum::maybe(swing.apparent_line(), Datum::word),
            _ => self.read(id, reading),
        }
    }

    pub fn doing(&self, id: FighterId) -> Doing {
        let fighter = self.fighter(id);
        match &fighter.fencer.action {
            Action::Engaged if self.engagements.of(id) == Some(Engagement::Bind) => Doing::Bound,
            Action::Engaged => Doing::Grappling,
            _ if fighter.combatant.poise.is_staggered() => Doing::Staggered,
            Action::Ready if fighter.fencer.guard.is_some() => Doing::Guarding,
            Action::Ready => Doing::Idle,
            Action::Swing(swing) if swing.phase == SwingPhase::Windup => Doing::WindingUp,
            Action::Swing(swing) if swing.is_live(&self.rules().melee) => Doing::Striking,
            Action::Recover(recovery) if recovery.cause == Cause::HitStun => Doing::Staggered,
            Action::Recover(recovery) if recovery.cause == Cause::BlockStun => Doing::Guarding,
            Action::Swing(_) | Action::Recover(_) => Doing::Recovering,
            Action::Parry(_) => Doing::Parrying,
            Action::Dodge { .. } => Doing::Dodging,
            Action::Cast => Doing::Casting,

            Action::Move(_) => Doing::Using,
        }
    }

    /// Degrees between the way that a fighter faces and the way to a place: 180 is right behind it.
    pub fn bearing(&self, id: FighterId, place: Vec2) -> f32 {
        let body = self.body(id);
        degrees_between(body.facing.extend(0.0), (place - body.position).extend(0.0))
    }

    fn enemies_near(&self, id: FighterId) -> usize {
        self.near(id, self.rules().melee.footwork.near_m).filter(|&other| self.is_enemy(id, other)).count()
    }
}

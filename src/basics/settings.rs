//! Structs read from users' files, in which every number declares its range.
//!
//! A bare number does not implement [`Checked`], so one without a range fails to compile.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::Name;
use super::units::Real;

/// A value that is out of bounds, and the keys that lead to it.
#[derive(Debug)]
pub struct Fault {
    pub path: Vec<String>,
    pub message: String,
    /// The bytes at fault, if the value is a string and only part of it is wrong.
    pub within: Option<Range<usize>>,
}

pub type Check = Result<(), Fault>;

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { path: Vec::new(), message: message.into(), within: None }
    }

    /// The same fault, seen from the struct, map or list that holds the value under `key`.
    pub fn inside(mut self, key: &(impl ToString + ?Sized)) -> Self {
        self.path.insert(0, key.to_string());
        self
    }
}

/// Fails at `key` unless the condition holds.
pub fn require(condition: bool, key: &str, message: &str) -> Check {
    if condition { Ok(()) } else { Err(Fault::new(message).inside(key)) }
}

pub trait Checked {
    fn check(&self) -> Check {
        Ok(())
    }
}

impl Checked for bool {}
impl Checked for Name {}
impl Checked for String {}

impl<T: Checked> Checked for Option<T> {
    fn check(&self) -> Check {
        self.as_ref().map_or(Ok(()), T::check)
    }
}

impl<T: Checked> Checked for Arc<T> {
    fn check(&self) -> Check {
        T::check(self)
    }
}

impl<T: Checked> Checked for Vec<T> {
    fn check(&self) -> Check {
        let mut items = self.iter().enumerate();
        items.try_for_each(|(index, item)| item.check().map_err(|fault| fault.inside(&index)))
    }
}

impl<K: ToString, T: Checked> Checked for BTreeMap<K, T> {
    fn check(&self) -> Check {
        self.iter().try_for_each(|(key, item)| item.check().map_err(|fault| fault.inside(key)))
    }
}

pub trait Ranged {
    fn within(&self, least: f32, most: f32) -> Check;
}

impl Ranged for f32 {
    fn within(&self, least: f32, most: f32) -> Check {
        if (least..=most).contains(self) {
            Ok(())
        } else {
            Err(Fault::new(format!("{self} is out of range: expected a number from {least} to {most}")))
        }
    }
}

impl Ranged for u32 {
    fn within(&self, least: f32, most: f32) -> Check {
        self.real().within(least, most)
    }
}

impl Ranged for Vec2 {
    fn within(&self, least: f32, most: f32) -> Check {
        self.extend(least).within(least, most)
    }
}

impl Ranged for Vec3 {
    fn within(&self, least: f32, most: f32) -> Check {
        self.to_array().iter().try_for_each(|part| part.within(least, most))
    }
}

impl<T: Ranged> Ranged for Option<T> {
    fn within(&self, least: f32, most: f32) -> Check {
        self.as_ref().map_or(Ok(()), |value| value.within(least, most))
    }
}

impl<K: ToString, T: Ranged> Ranged for BTreeMap<K, T> {
    fn within(&self, least: f32, most: f32) -> Check {
        self.iter().try_for_each(|(key, item)| item.within(least, most).map_err(|fault| fault.inside(key)))
    }
}

/// Declares structs that deserialize strictly and check themselves.
///
/// `mass_kg: f32 [0.1, 20.0]` gives a range; a field without one is checked in turn.
/// `also method` names a further check across fields.
macro_rules! settings {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident $(also $further:ident)? {
            $($(#[$field_meta:meta])* $field:ident: $type:ty $([$least:expr, $most:expr])?,)*
        }
    )*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
        $(#[$meta])*
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        impl $crate::basics::settings::Checked for $name {
            fn check(&self) -> $crate::basics::settings::Check {
                $(
                    $crate::basics::settings::settings!(@check self.$field $(, $least, $most)?)
                        .map_err(|fault| fault.inside(stringify!($field)))?;
                )*
                $(self.$further()?;)?
                Ok(())
            }
        }
    )*};
    (@check $value:expr) => {
        $crate::basics::settings::Checked::check(&$value)
    };
    (@check $value:expr, $least:expr, $most:expr) => {
        $crate::basics::settings::Ranged::within(&$value, $least, $most)
    };
}
pub(crate) use settings;

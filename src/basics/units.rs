//! Time in ticks, and the crate's only lossy number conversions.
#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "counts stay far below 2^24, and a float-to-integer cast saturates"
)]

/// A moment or a duration, in sixtieths of a second.
pub type Tick = u32;

pub const TICKS_PER_S: Tick = 60;
pub const MAX_TICKS: Tick = 1_000_000;
pub const TICK_S: f32 = 1.0 / TICKS_PER_S as f32;

/// The nearest whole number of ticks.
pub fn ticks(seconds: f32) -> Tick {
    (seconds * TICKS_PER_S as f32 + 0.5) as Tick
}

pub fn seconds(ticks: Tick) -> f32 {
    ticks as f32 / TICKS_PER_S as f32
}

/// How far `elapsed` is through `duration`, from 0 to 1.
pub fn progress(elapsed: Tick, duration: Tick) -> f32 {
    (elapsed as f32 / duration.max(1) as f32).min(1.0)
}

/// A whole number that can stand in a formula.
pub trait Real {
    fn real(self) -> f32;
}

macro_rules! real_for {
    ($($integer:ty),*) => {$(
        impl Real for $integer {
            fn real(self) -> f32 {
                self as f32
            }
        }
    )*};
}
real_for!(u32, i32, usize);

/// Without `f32::floor`, which is a library call on older processors, and this is a hot path.
pub fn floor(value: f32) -> i32 {
    let truncated = value as i32;
    if value >= 0.0 { truncated } else { truncated.saturating_sub(i32::from(truncated as f32 > value)) }
}

pub fn narrow(value: f64) -> f32 {
    value as f32
}

/// The nearest count, or 0 for a negative value.
pub fn nearest_count(value: f32) -> usize {
    value.round() as usize
}

//! Means and rates with 95% intervals, in constant memory.

const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn in_percent(self) -> Self {
        Self { value: 100.0 * self.value, low: 100.0 * self.low, high: 100.0 * self.high }
    }

    pub fn excludes_zero(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

/// How many standard errors out an interval's ends must be, for chance to carry a figure past one of
/// them in any of so many looks no more often than it does in one look at a 95% interval: once in 40.
/// This is Bonferroni's bound, which holds however the looks depend on each other.
pub fn z_for(looks: u32) -> f64 {
    let tail = |z: f64| libm::erfc(z / std::f64::consts::SQRT_2) / 2.0;
    let (low, high) = (0..40).fold((0.0, 10.0), |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if tail(middle) * f64::from(looks) > 0.025 { (middle, high) } else { (low, middle) }
    });
    low.midpoint(high)
}

/// Welford's running mean and variance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    count: f64,
    mean: f64,
    squares: f64,
}

impl FromIterator<f64> for Sample {
    fn from_iter<T: IntoIterator<Item = f64>>(values: T) -> Self {
        let mut sample = Self::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }
}

impl Sample {
    pub fn of_successes(successes: u32, trials: u32) -> Self {
        let (count, mean) = (f64::from(trials), f64::from(successes) / f64::from(trials.max(1)));
        Self { count, mean, squares: count * mean * (1.0 - mean) }
    }

    /// The mean of many values, give or take `z` standard errors.
    pub fn mean_within(self, z: f64) -> Estimate {
        let Estimate { value, high, .. } = self.mean();
        let margin = (high - value) * z / Z;
        Estimate { value, low: value - margin, high: value + margin }
    }
    pub fn add(&mut self, value: f64) {
        self.count += 1.0;
        let step = value - self.mean;
        self.mean += step / self.count;
        self.squares += step * (value - self.mean);
    }

    /// The mean, with Student's interval. One value has no spread to judge by.
    pub fn mean(self) -> Estimate {
        /// Student's t for 1 to 5 degrees of freedom; beyond, its expansion about Z is within 1%.
        const FEW: [(f64, f64); 5] = [(1.0, 12.71), (2.0, 4.30), (3.0, 3.18), (4.0, 2.78), (5.0, 2.57)];
        let freedom = self.count - 1.0;
        let t = FEW
            .iter()
            .find(|(few, _)| freedom <= *few)
            .map_or(Z + 2.37 / freedom + 2.82 / (freedom * freedom), |(_, t)| *t);
        let margin =
            if freedom > 0.0 { t * (self.squares / freedom / self.count).sqrt() } else { f64::INFINITY };
        Estimate { value: self.mean, low: self.mean - margin, high: self.mean + margin }
    }

    /// For values that are all 0 or 1: their rate, with Wilson's interval, which stays honest
    /// near 0% and 100%.
    pub fn rate(self) -> Estimate {
        self.rate_within(Z)
    }

    pub fn rate_within(self, z: f64) -> Estimate {
        let (rate, spread) = (self.mean, z * z / self.count.max(1.0));
        let centre = (rate + spread / 2.0) / (1.0 + spread);
        let margin = (spread * rate * (1.0 - rate) + spread * spread / 4.0).max(0.0).sqrt() / (1.0 + spread);
        Estimate { value: rate, low: (centre - margin).max(0.0), high: (centre + margin).min(1.0) }
    }

    /// For values that are all -1, 0 or 1: the change in a rate between paired trials, with Bonett
    /// and Price's interval. That adds one pair that rose and one that fell, so it always has a width.
    pub fn paired_rates(self) -> Estimate {
        let pairs = self.count + 2.0;
        let differing = (self.squares + self.count * self.mean * self.mean + 2.0) / pairs;
        let centre = self.count * self.mean / pairs;
        let margin = Z * ((differing - centre * centre).max(0.0) / pairs).sqrt();
        Estimate { value: self.mean, low: (centre - margin).max(-1.0), high: (centre + margin).min(1.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(values: impl IntoIterator<Item = f64>) -> Sample {
        let mut sample = Sample::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }

    #[test]
    fn intervals_match_values_worked_by_hand() {
        let rate = sample((0..100).map(|trial| f64::from(trial < 50))).rate();
        assert!((rate.low - 0.4038).abs() < 1e-4 && (rate.high - 0.5962).abs() < 1e-4, "{rate:?}");
        let mean = sample((1..=10).map(f64::from)).mean();
        assert!((mean.value - 5.5).abs() < 1e-9 && (mean.high - 7.666).abs() < 0.01, "{mean:?}");
    }

    #[test]
    fn more_looks_take_a_wider_interval() {
        assert!((z_for(1) - 1.96).abs() < 1e-3 && (z_for(6) - 2.638).abs() < 1e-3);
    }

    #[test]
    fn a_change_in_a_rate_has_a_width_and_stays_within_a_hundred_points() {
        // 12 of 98 rose and 2 fell: 0.1 ± 1.96 √((0.16 - 0.01) / 100).
        let change = sample([[1.0; 12].as_slice(), &[-1.0; 2], &[0.0; 84]].concat()).paired_rates();
        assert!((change.low - 0.0241).abs() < 1e-4 && (change.high - 0.1759).abs() < 1e-4, "{change:?}");
        for values in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [-1.0, 1.0]] {
            let Estimate { value, low, high } = sample(values).paired_rates();
            assert!(
                -1.0 <= low && low <= value && value <= high && high <= 1.0 && high - low > 0.5,
                "{values:?}"
            );
        }
    }
}

//! A `vary` line: one number that `fit` may change.

use crate::content::{Content, Setting};
use crate::script::{Line, Script};
use crate::text::{Error, Source, Span};

const MAX_KEYS: usize = 16;

#[derive(Clone, Debug)]
pub struct Variation {
    pub key: Span,
    pub least: f64,
    pub most: f64,
    /// What the tuning has now. None where it leaves the key out.
    pub current: Option<f64>,
    pub is_whole: bool,
}

impl Variation {
    pub fn read_all(script: &Script) -> Result<Vec<Self>, Error> {
        let mut all: Vec<Self> = Vec::new();
        for line in &script.variations {
            if all.len() == MAX_KEYS {
                return Err(line.span.error(format!("too many keys to vary: the limit is {MAX_KEYS}")));
            }
            let variation = Self::read(line, &script.content)?;
            if all.iter().any(|known| known.key.text().eq_ignore_ascii_case(variation.key.text())) {
                return Err(variation.key.error("this key is varied twice"));
            }
            all.push(variation);
        }
        Ok(all)
    }

    fn read(line: &Line, content: &Content) -> Result<Self, Error> {
        let mut words = line.reader();
        words.accept("vary");
        let key = words.next("a key and a range, as in `vary weapons.axe.cut.damage 10..40`")?.span.clone();
        let range = words.remainder("a range, such as `10..40`")?;
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let ends = range.text().split_once("..").and_then(|(least, most)| number(least).zip(number(most)));
        let (least, most) = ends.filter(|(least, most)| least < most).ok_or_else(|| {
            range.error("expected a range from a lower number to a higher, such as `10..40`")
        })?;
        let mut variation = Self { key, least, most, current: None, is_whole: false };
        variation.current = content.number_under(&variation.setting(least)?);
        let fault = |value: f64| {
            let mut content = content.clone();
            variation
                .setting(value)
                .and_then(|setting| content.set(&setting))
                .and_then(|()| content.build())
                .err()
        };
        if let Some(error) = fault(least).or_else(|| fault(most)) {
            let is_about_key =
                error.file() == Some(&variation.key.source.name) && error.line() == Some(line.span.line());
            return Err(if is_about_key { error } else { line.span.error(error.message()) });
        }
        let is_whole = fault(least + (most - least) / std::f64::consts::PI)
            .is_some_and(|error| error.message().contains("whole number"));
        Ok(Self { is_whole, ..variation })
    }

    pub fn setting(&self, value: f64) -> Result<Setting, Error> {
        Setting::new(self.key.clone(), &Source::new("vary", (value + 0.0).to_string()).whole())
    }

    /// The value a share of the way through its range.
    pub fn at(&self, share: f64) -> f64 {
        let value = self.least + (self.most - self.least) * share.clamp(0.0, 1.0);
        if self.is_whole { value.round() } else { (value * 1e6).round() / 1e6 }
    }

    /// Where the search starts: at the current value if that is in the range.
    pub fn origin(&self) -> f64 {
        self.current.map_or_else(|| self.at(0.5), |current| current.clamp(self.least, self.most))
    }

    pub fn share_of(&self, value: f64) -> f64 {
        (value - self.least) / (self.most - self.least)
    }

    /// Numbers near a value that a person would type, roundest first. None is further from it than
    /// a twentieth of the range.
    pub fn roundings(&self, value: f64) -> impl Iterator<Item = f64> {
        let span = self.most - self.least;
        let steps = [1000.0, 500.0, 100.0, 50.0, 10.0, 5.0, 1.0, 0.5, 0.1, 0.05, 0.01, 0.005, 0.001, 0.0001]
            .into_iter();
        let steps = steps.filter(move |&step| step <= span / 10.0 && (step >= 1.0 || !self.is_whole));
        let near = steps.flat_map(move |step| {
            let [below, above] =
                [f64::floor, f64::ceil].map(|round| (round(value / step) * step * 1e6).round() / 1e6);
            if value - below <= above - value { [below, above] } else { [above, below] }
        });
        near.filter(move |near| {
            (self.least..=self.most).contains(near) && (near - value).abs() <= span / 20.0
        })
    }
}

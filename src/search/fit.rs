//! The smallest change to some keys that meets every requirement.
//!
//! Figures are steps in whole ticks, and noisy rates, so there is no gradient to follow. One key is
//! scanned outward and then bisected. More are searched by CMA-ES, and then each is drawn back
//! toward where it began.

use std::sync::atomic::{AtomicU32, Ordering};

use cmaes::{CMAESOptions, DVector};
use rayon::prelude::*;

use super::require::{Measurer, Requirement, Sampling, Variation, Verdict};
use super::{Intentions, Progress};
use crate::basics::printable;
use crate::content::{Content, Setting};
use crate::lab::{Cell, Table};
use crate::script::Script;
use crate::text::Error;

/// The fights behind a sampled figure during the search, and the seeds that confirm it afterwards.
const SEARCH_FIGHTS: u32 = 400;
const FRESH_SEEDS: u64 = 1 << 32;
const SCAN_POINTS: u32 = 12;
const BISECTIONS: u32 = 7;
/// The generations that CMA-ES may take for each key, and after the first that meets everything.
const GENERATIONS_A_KEY: usize = 12;
const POLISH: usize = 4;
const POPULATION: usize = 10;
/// What moving every key across its whole range costs, beside missing a requirement by a fifth.
const CHANGE_COST: f64 = 0.02;

struct Fitter<'a> {
    script: &'a Script,
    requirements: &'a [Requirement],
    keys: &'a [Variation],
    progress: Progress<'a>,
    tried: AtomicU32,
}

#[derive(Clone, Debug)]
struct Candidate {
    values: Vec<f64>,
    miss: f64,
}

pub struct Fitted {
    keys: Vec<Variation>,
    /// None where the key stays as it is.
    values: Vec<Option<f64>>,
    requirements: Vec<Requirement>,
    before: Vec<Verdict>,
    after: Vec<Verdict>,
    content: Content,
    seed: u64,
    tried: u32,
    was_stopped: bool,
}

impl Fitter<'_> {
    fn content_at(&self, values: impl IntoIterator<Item = Option<f64>>) -> Result<Content, Error> {
        let mut content = self.script.content.clone();
        for (key, value) in self.keys.iter().zip(values) {
            value.map_or(Ok(()), |value| content.set(&key.setting(value)?))?;
        }
        Ok(content)
    }

    /// Values that don't load together miss by more than any that do.
    fn try_out(&self, values: Vec<f64>) -> Candidate {
        const INVALID: f64 = 1e6;
        let miss = self.content_at(values.iter().copied().map(Some)).and_then(|content| {
            let mut measurer = Measurer::new(&content, self.script.seed, Sampling::Fixed(SEARCH_FIGHTS));
            self.requirements.iter().map(|requirement| Ok(measurer.judge(requirement)?.miss())).sum()
        });
        self.tried.fetch_add(1, Ordering::Relaxed);
        (self.progress.done)(1);
        Candidate { values, miss: miss.unwrap_or(INVALID) }
    }

    fn cost(&self, point: &Candidate) -> f64 {
        let change = self
            .keys
            .iter()
            .zip(&point.values)
            .map(|(key, &value)| (key.share_of(value) - key.share_of(key.origin())).abs());
        // Anything that meets every requirement beats anything that doesn't.
        let missed = if point.miss > 0.0 {
            point.miss + CHANGE_COST * self.keys.iter().map(|_| 1.0).sum::<f64>()
        } else {
            0.0
        };
        missed + CHANGE_COST * change.sum::<f64>()
    }

    fn better(&self, first: Candidate, second: Candidate) -> Candidate {
        if self.cost(&second) < self.cost(&first) { second } else { first }
    }

    fn search(&self) -> Candidate {
        let start = self.try_out(self.keys.iter().map(Variation::origin).collect());
        let mut best = match self.keys {
            _ if start.miss == 0.0 => start,
            [only] => self.scan(only, start),
            _ => self.evolve(start),
        };
        for index in 0..self.keys.len() {
            best = self.rounded(index, self.drawn_back(index, best));
        }
        best
    }

    /// Looks ever further from where the key is. A narrow answer between two points is then found
    /// by closing in on the best of them.
    fn scan(&self, key: &Variation, mut best: Candidate) -> Candidate {
        let mut shares: Vec<f64> =
            (0..=SCAN_POINTS).map(|point| f64::from(point) / f64::from(SCAN_POINTS)).collect();
        let origin = key.share_of(key.origin());
        shares.sort_by(|a, b| (a - origin).abs().total_cmp(&(b - origin).abs()));
        let try_all = |shares: &[f64], best: Candidate| {
            let points: Vec<Candidate> =
                shares.par_iter().map(|&share| self.try_out(vec![key.at(share)])).collect();
            points.into_iter().fold(best, |best, point| self.better(best, point))
        };
        let is_done = |best: &Candidate| best.miss == 0.0 || self.progress.is_stopped();
        for pair in shares.chunks(2) {
            best = if is_done(&best) { best } else { try_all(pair, best) };
        }
        let mut stride = 1.0 / f64::from(SCAN_POINTS);
        for _ in 0..BISECTIONS {
            stride /= 2.0;
            let centre = key.share_of(best.values[0]);
            best = if is_done(&best) { best } else { try_all(&[centre - stride, centre + stride], best) };
        }
        best
    }

    fn evolve(&self, start: Candidate) -> Candidate {
        let values_at = |shares: &DVector<f64>| {
            self.keys.iter().zip(shares.iter()).map(|(key, &share)| key.at(share)).collect()
        };
        let objective = |shares: &DVector<f64>| {
            let outside: f64 = shares.iter().map(|share| (share - share.clamp(0.0, 1.0)).abs()).sum();
            self.cost(&self.try_out(values_at(shares))) + outside
        };
        let origin: Vec<f64> = self.keys.iter().map(|key| key.share_of(key.origin())).collect();
        let options = CMAESOptions::new(origin, 0.3).population_size(POPULATION).seed(self.script.seed);
        let Ok(mut search) = options.build(objective) else { return start };
        let (mut best, mut polished) = (start, 0);
        for _ in 0..GENERATIONS_A_KEY * self.keys.len() {
            let has_converged = search.next_parallel().is_some();
            if let Some(leader) =
                search.current_best_individual().filter(|leader| leader.value < self.cost(&best))
            {
                best = self.better(best, self.try_out(values_at(&leader.point)));
            }
            polished += usize::from(best.miss == 0.0);
            if has_converged || polished > POLISH || self.progress.is_stopped() {
                break;
            }
        }
        best
    }

    fn with(&self, point: &Candidate, index: usize, value: f64) -> Candidate {
        let mut values = point.values.clone();
        values[index] = value;
        self.try_out(values)
    }

    /// Bisects between a key's value and its origin, for the least change that does as well.
    fn drawn_back(&self, index: usize, mut best: Candidate) -> Candidate {
        let key = &self.keys[index];
        let (mut failing, mut tried) = (key.origin(), key.origin());
        // A sampled figure is too blunt to tell values apart as finely.
        let is_sampled = self.requirements.iter().any(|requirement| requirement.tool.is_sampled());
        for _ in 0..=if is_sampled { BISECTIONS / 2 } else { BISECTIONS } {
            if (tried - best.values[index]).abs() < 1e-9 || self.progress.is_stopped() {
                break;
            }
            let point = self.with(&best, index, tried);
            if point.miss <= best.miss {
                best = point;
            } else {
                failing = tried;
            }
            tried = key.at(key.share_of(failing.midpoint(best.values[index])));
        }
        best
    }

    fn rounded(&self, index: usize, best: Candidate) -> Candidate {
        let (key, value) = (&self.keys[index], best.values[index]);
        let changes = key.current.is_none_or(|current| (current - value).abs() > 1e-9);
        key.roundings(value)
            .filter(|_| changes && !self.progress.is_stopped())
            .map(|near| self.with(&best, index, near))
            .find(|point| point.miss <= best.miss)
            .unwrap_or(best)
    }
}

impl Fitted {
    /// It counts a step for each set of values that it tries.
    pub fn find(script: &Script, progress: Progress<'_>) -> Result<Self, Error> {
        let Intentions { requirements, variations: keys } = Intentions::read(script)?;
        let missing = [
            (requirements.is_empty(), "`require`: nothing to aim at"),
            (keys.is_empty(), "`vary`: nothing to change"),
        ];
        if let Some((_, what)) = missing.into_iter().find(|&(is_missing, _)| is_missing) {
            return Err(script.source.whole().at(0).error(format!("this script has no {what}")));
        }
        let seed = script.seed.wrapping_add(FRESH_SEEDS);
        let verdicts = |content: &Content| {
            let sampling =
                if progress.is_stopped() { Sampling::Fixed(SEARCH_FIGHTS) } else { Sampling::UntilClear };
            let mut measurer = Measurer::new(content, seed, sampling);
            requirements.iter().map(|requirement| measurer.judge(requirement)).collect::<Result<Vec<_>, _>>()
        };
        let fitter =
            Fitter { script, requirements: &requirements, keys: &keys, progress, tried: AtomicU32::new(0) };
        let before = verdicts(&script.content)?;
        let is_in_range = keys
            .iter()
            .all(|key| key.current.is_none_or(|current| (key.least..=key.most).contains(&current)));
        let values: Vec<Option<f64>> = if is_in_range && before.iter().all(Verdict::is_met) {
            vec![None; keys.len()]
        } else {
            keys.iter()
                .zip(fitter.search().values)
                .map(|(key, value)| Some(value).filter(|_| key.current != Some(value)))
                .collect()
        };
        let content = fitter.content_at(values.iter().copied())?;
        let after = if values.iter().any(Option::is_some) { verdicts(&content)? } else { before.clone() };
        let (tried, was_stopped) = (fitter.tried.into_inner(), progress.is_stopped());
        Ok(Self { keys, values, requirements, before, after, content, seed, tried, was_stopped })
    }

    /// Why each requirement that is still missed is.
    pub fn misses(&self) -> impl Iterator<Item = Error> {
        let missed = self.requirements.iter().zip(&self.after).filter(|(_, verdict)| !verdict.is_met());
        missed.map(|(requirement, verdict)| {
            requirement
                .span
                .error(format!("no values were found that meet this. At best, {}", verdict.summary()))
        })
    }

    pub fn overlay(&self) -> Result<String, Error> {
        let changed =
            self.keys.iter().zip(&self.values).filter_map(|(key, value)| Some(key.setting((*value)?)));
        Ok(Setting::overlay_of(&changed.collect::<Result<Vec<_>, _>>()?)? + "\n")
    }

    /// For each requirement, its line and the fight that shows it under the new values.
    pub fn scenes(&self) -> Result<Vec<(usize, String)>, Error> {
        let (mut measurer, mut scenes) =
            (Measurer::new(&self.content, self.seed, Sampling::Fixed(SEARCH_FIGHTS)), Vec::new());
        for requirement in &self.requirements {
            let verdict = measurer.judge(requirement)?;
            scenes.extend(measurer.scene(&verdict)?.map(|scene| (requirement.span.line(), scene)));
        }
        Ok(scenes)
    }

    /// In text, the account is in comments, so that all of it can be saved as the overlay.
    pub fn table(&self) -> Result<Table, Error> {
        let (mut rows, mut account) = (Vec::new(), Vec::new());
        for (key, value) in self.keys.iter().zip(&self.values) {
            let [before, after] =
                [key.current, value.or(key.current)].map(|value| value.map_or(Cell::Empty, Cell::exact));
            let shown = |cell: &Cell| if *cell == Cell::Empty { "unset".into() } else { cell.to_string() };
            let change = if value.is_some() {
                format!("{} → {}", shown(&before), shown(&after))
            } else {
                format!("stays {}", shown(&before))
            };
            account.push(format!("{}: {change}", key.key.text()));
            rows.push(vec![
                Cell::text("vary"),
                Cell::whole(u64::try_from(key.key.line()).ok()),
                Cell::text(key.key.text()),
                before,
                after,
                Cell::Empty,
            ]);
        }
        for (requirement, (before, after)) in
            self.requirements.iter().zip(self.before.iter().zip(&self.after))
        {
            let ([before, figures], verdict) =
                ([before, after].map(Verdict::figures), if after.is_met() { "met" } else { "missed" });
            account.extend([
                String::new(),
                format!("{}: {verdict}", requirement.span.text()),
                format!("  before  {before}"),
                format!("  after   {figures}"),
            ]);
            let line = Cell::whole(u64::try_from(requirement.span.line()).ok());
            rows.push(vec![
                Cell::text("require"),
                line,
                Cell::text(requirement.span.text()),
                Cell::Text(before),
                Cell::Text(figures),
                Cell::text(verdict),
            ]);
        }
        let ending = if self.was_stopped { " before it was stopped" } else { "" };
        account.extend([
            String::new(),
            format!("It tried {} sets of values{ending}. Sampled figures are from fresh seeds.", self.tried),
        ]);
        let comments = account.iter().map(|line| format!("// {}", printable(line)).trim_end().to_owned());
        let picture = comments.chain(self.overlay()?.lines().map(String::from)).collect();
        Ok(Table {
            columns: vec!["kind", "line", "name", "before", "after", "verdict"],
            rows,
            picture: Some(picture),
            ..Table::default()
        })
    }
}

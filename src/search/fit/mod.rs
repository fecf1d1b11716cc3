//! The smallest change to some keys that meets every requirement, and the account of it.

mod search;

use std::sync::atomic::AtomicU32;

use self::search::{SEARCH_FIGHTS, Search};
use super::require::{Measurer, Requirement, Sampling, Variation, Verdict};
use super::{Intentions, Progress};
use crate::basics::printable;
use crate::content::{Content, Follower, Node, Setting};
use crate::lab::{Cell, Table};
use crate::script::Script;
use crate::text::Error;

/// Added to the script's seed for the fights that confirm an answer.
const FRESH_SEED: u64 = 1 << 32;

pub struct Fitted {
    keys: Vec<Variation>,
    /// None where the key stays as it is.
    values: Vec<Option<f64>>,
    /// For each key, the entries that would change with it if its file were edited.
    followers: Vec<Vec<Follower>>,
    requirements: Vec<Requirement>,
    /// Each is empty if the search was stopped before it had them.
    before: Vec<Verdict>,
    after: Vec<Verdict>,
    content: Content,
    seed: u64,
    tried: u32,
    was_stopped: bool,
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
        let seed = script.seed.wrapping_add(FRESH_SEED);
        let search =
            Search { script, requirements: &requirements, keys: &keys, progress, tried: AtomicU32::new(0) };
        let before = search.verdicts(&script.content, seed, Sampling::UntilClear)?.unwrap_or_default();
        let is_in_range = keys
            .iter()
            .all(|key| key.current.is_none_or(|current| (key.least..=key.most).contains(&current)));
        let (mut values, mut after) = (vec![None; keys.len()], before.clone());
        if !(progress.is_stopped() || is_in_range && before.iter().all(Verdict::is_met)) {
            let best = search.run();
            if !best.verdicts.is_empty() {
                values = keys
                    .iter()
                    .zip(best.values)
                    .map(|(key, value)| Some(value).filter(|_| key.current != Some(value)))
                    .collect();
            }
            if values.iter().any(Option::is_some) {
                let confirmed = search.verdicts(
                    &search.content_at(values.iter().copied())?,
                    seed,
                    Sampling::UntilClear,
                )?;
                after = confirmed.unwrap_or_else(|| best.verdicts.to_vec());
            }
        }
        let content = search.content_at(values.iter().copied())?;
        let settings =
            keys.iter().zip(&values).map(|(key, value)| value.map(|value| key.setting(value)).transpose());
        let settings: Vec<Option<Setting>> = settings.collect::<Result<_, _>>()?;
        let is_varied =
            |follower: &Follower| settings.iter().flatten().any(|setting| follower.is_set_by(setting));
        let followers_of = |setting: &Option<Setting>| {
            let all = setting.iter().flat_map(|setting| script.content.followers_of(setting));
            all.filter(|follower| !is_varied(follower)).collect()
        };
        let followers = settings.iter().map(followers_of).collect();
        let (tried, was_stopped) = (search.tried.into_inner(), progress.is_stopped());
        Ok(Self { keys, values, followers, requirements, before, after, content, seed, tried, was_stopped })
    }

    pub fn is_met(&self) -> bool {
        !self.after.is_empty() && self.after.iter().all(Verdict::is_met)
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

    /// It holds each follower at its present value, so it does the same pasted in as laid on top.
    pub fn layer(&self) -> Result<Node, Error> {
        let mut settings = Vec::new();
        for ((key, value), followers) in self.keys.iter().zip(&self.values).zip(&self.followers) {
            settings.extend(value.map(|value| key.setting(value)).transpose()?);
            if let Some(current) = key.current {
                settings.extend(followers.iter().filter_map(|follower| follower.held_at(current)));
            }
        }
        Setting::layer_of(&settings)
    }

    pub fn overlay(&self) -> Result<String, Error> {
        Ok(self.layer()?.to_block() + "\n")
    }

    /// For each requirement, its line and the fight that shows it under the new values.
    pub fn scenes(&self) -> Result<Vec<(usize, String)>, Error> {
        let mut measurer =
            Measurer::new(&self.content, self.seed, Sampling::Fixed(SEARCH_FIGHTS), Progress::unwatched());
        let mut scenes = Vec::new();
        for requirement in self.requirements.iter().filter(|_| !self.was_stopped) {
            let verdict = measurer.judge(requirement)?;
            scenes.extend(measurer.scene(&verdict)?.map(|scene| (requirement.span.line(), scene)));
        }
        Ok(scenes)
    }

    /// In text, the account is in comments, so that all of it can be saved as the overlay.
    pub fn table(&self) -> Result<Table, Error> {
        let (mut rows, mut account) = (Vec::new(), Vec::new());
        let line_of = |line: usize| Cell::whole(u64::try_from(line).ok());
        for ((key, value), followers) in self.keys.iter().zip(&self.values).zip(&self.followers) {
            let [before, after] =
                [key.current, value.or(key.current)].map(|value| value.map_or(Cell::Empty, Cell::exact));
            let shown = |cell: &Cell| if *cell == Cell::Empty { "unset".into() } else { cell.to_string() };
            let change = if value.is_some() {
                format!("{} → {}", shown(&before), shown(&after))
            } else {
                format!("stays {}", shown(&before))
            };
            account.push(format!("{}: {change}", key.key.text()));
            account.extend(followers.iter().map(|Follower { name, model, .. }| {
                format!("  `{name}` is like `{model}`, and would follow an edit of it. So the overlay holds `{name}` as it is.")
            }));
            let names: Vec<&str> = followers.iter().map(|follower| follower.name.as_str()).collect();
            let followers = if names.is_empty() { Cell::Empty } else { Cell::Text(names.join(", ")) };
            rows.push(vec![
                Cell::text("vary"),
                line_of(key.key.line()),
                Cell::text(key.key.text()),
                before,
                after,
                Cell::Empty,
                followers,
            ]);
        }
        for (index, requirement) in self.requirements.iter().enumerate() {
            let [before, after] = [&self.before, &self.after]
                .map(|all| all.get(index).map_or_else(|| "not measured".into(), Verdict::figures));
            let verdict = self
                .after
                .get(index)
                .map_or("unknown", |after| if after.is_met() { "met" } else { "missed" });
            let (line, text) = (line_of(requirement.span.line()), requirement.span.text());
            account.extend([
                String::new(),
                format!("{text}: {verdict}"),
                format!("  before  {before}"),
                format!("  after   {after}"),
            ]);
            rows.push(vec![
                Cell::text("require"),
                line,
                Cell::text(text),
                Cell::Text(before),
                Cell::Text(after),
                Cell::text(verdict),
                Cell::Empty,
            ]);
        }
        let ending = if self.was_stopped {
            " before it was stopped. Sampled figures are not confirmed"
        } else {
            ". Sampled figures are from fresh seeds"
        };
        account.extend([String::new(), format!("It tried {} sets of values{ending}.", self.tried)]);
        let comments = account.iter().map(|line| format!("// {}", printable(line)).trim_end().to_owned());
        let picture = comments.chain(self.overlay()?.lines().map(String::from)).collect();
        let columns = vec!["kind", "line", "name", "before", "after", "verdict", "followers"];
        Ok(Table { columns, rows, picture: Some(picture), ..Table::default() })
    }
}

//! What each attack, move and defence is worth: a planner fights without it, and then with only it.

use strum::{Display, VariantNames};

use super::Progress;
use super::wins::Wins;
use crate::basics::Name;
use crate::basics::dice::Dice;
use crate::basics::units::{TICKS_PER_S, Tick};
use crate::bout::Bout;
use crate::brain::{Choice, repertoire};
use crate::content::{Content, Node};
use crate::lab::contest::Contest;
use crate::lab::{Cell, Table};
use crate::resolution::Stat;
use crate::text::Error;

pub const COLUMNS: [&str; 5] = ["option", "use_percent", "without", "only", "verdict"];

/// A figure has this many fights, and then twice as many for as long as that could change a verdict.
const ROUNDS: [usize; 4] = [24, 48, 96, 192];
/// No more is begun once the fights have taken this many ticks, for a duel.
const TICK_BUDGET: u64 = 2_000_000;
const LIMIT: Tick = 120 * TICKS_PER_S;
/// The hero's health is scaled until it wins a share within this, where a loss or a gain would show.
const TELLING_PERCENT: std::ops::RangeInclusive<f64> = 40.0..=75.0;
const HEALTH_STEP: f32 = 1.6;
const MOST_HEALTH_STEPS: usize = 4;

const UNUSED_PERCENT: f64 = 2.0;
const ALONE_WITHIN_POINTS: f64 = 10.0;
const DOMINANT_POINTS: f64 = 15.0;

#[derive(Clone, Copy, Debug, Display, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Verdict {
    Dominant,
    Useful,
    Unused,
    Unclear,
}

/// The points are gains over having everything.
struct Evidence {
    use_percent: f64,
    /// Whether its ban costs more wins than chance would.
    is_missed: bool,
    ban_points: f64,
    alone_points: f64,
}

impl Evidence {
    /// A finisher may be both rare and needed. What was never chosen can be missed only by chance.
    fn verdict(&self) -> Verdict {
        let is_needed = self.is_missed && self.use_percent > 0.0;
        let is_all = self.alone_points >= -ALONE_WITHIN_POINTS && self.ban_points <= -DOMINANT_POINTS;
        match () {
            () if is_needed && is_all => Verdict::Dominant,
            () if is_needed => Verdict::Useful,
            () if self.use_percent < UNUSED_PERCENT => Verdict::Unused,
            () => Verdict::Unclear,
        }
    }
}

pub struct Appraisal {
    pub choice: Choice,
    pub without: Wins,
    pub only: Wins,
}

pub struct Worth {
    everything: Wins,
    pub appraisals: Vec<Appraisal>,
    health_share: f32,
    was_stopped: bool,
    title: String,
}

/// Fails unless the brain that was asked for, and is now the hero's, is a planner.
pub fn check_plans(content: &Content, brain: &str) -> Result<(), Error> {
    let plans = Contest::new(content.clone(), LIMIT)?.stand_in().is_some_and(|brain| brain.plans());
    plans.then_some(()).ok_or_else(|| {
        Error::new(format!("only a planner can be told what not to use, and `{brain}` is none"))
    })
}

/// The arena, with a planner as its hero.
struct Field {
    content: Content,
    brain: Name,
    shuns: Vec<Name>,
    hero: Name,
    health: f32,
    first_seed: u64,
}

impl Field {
    /// The hero's own brain if that plans, and otherwise the usual planner.
    fn new(content: &Content, seed: u64) -> Result<Self, Error> {
        let plain = Contest::new(content.clone(), LIMIT)?;
        let (setup, brains) = (&plain.loaded.setup, &plain.loaded.brains);
        let usual = || brains.all.get(&brains.tactics.project_brain).filter(|brain| brain.plans());
        let brain = plain.stand_in().filter(|brain| brain.plans()).or_else(usual).ok_or_else(|| {
            Error::new(format!(
                "this needs a brain with a `planner`, and `{}` has none: name one that has",
                brains.tactics.project_brain
            ))
        })?;
        Ok(Self {
            content: content.clone(),
            brain: brain.name.clone(),
            shuns: brain.spec().planner.iter().flat_map(|planner| planner.shuns.clone()).collect(),
            hero: setup.name_of(setup.hero()).clone(),
            health: setup.entrants[setup.hero().0].kit.stats[Stat::Health],
            first_seed: Dice::new(seed).first_seed(),
        })
    }

    /// A foe may have the same brain, so the hero gets a copy.
    fn wins<'a>(
        &'a self,
        health_share: f32,
        banned: impl Iterator<Item = &'a Name>,
        teacher: Option<&Wins>,
    ) -> Result<Wins, Error> {
        let ron = |name: &Name| ron::to_string(name.as_str()).unwrap_or_default();
        let shuns: Vec<String> = self.shuns.iter().chain(banned).map(ron).collect();
        let (model, hero, health) = (
            ron(&self.brain),
            ron(&self.hero),
            (self.health * health_share).round().clamp(1.0, *Stat::Health.range().end()),
        );
        let brain = format!("\"stand-in\": (like: {model}, planner: (shuns: [{}]))", shuns.join(", "));
        let layer = format!(
            "(brains: {{{brain}}}, fighters: {{{hero}: (brain: \"stand-in\", stats: (health: {health}))}})"
        );
        let mut content = self.content.clone();
        content.add_inline(Node::parse_text("<worth>", &layer)?, "worth")?;
        let taught = teacher
            .into_iter()
            .fold(Contest::new(content, LIMIT)?, |own, teacher| own.taught_by(&teacher.contest));
        Ok(Wins::new(taught, self.first_seed))
    }

    /// On seeds of its own, so that the figures owe nothing to the choice.
    fn telling_health(&mut self, progress: Progress<'_>) -> Result<f32, Error> {
        let (seed, mut share, mut last_step) = (self.first_seed, 1.0, None);
        self.first_seed = seed.wrapping_add(1 << 32);
        for _ in 0..MOST_HEALTH_STEPS {
            let mut wins = self.wins(share, std::iter::empty(), None)?;
            wins.fight_to(ROUNDS[0], progress);
            let is_too_easy = wins.percent().value > *TELLING_PERCENT.end();
            if TELLING_PERCENT.contains(&wins.percent().value) || progress.is_stopped() {
                break;
            }
            let step = if is_too_easy { 1.0 / HEALTH_STEP } else { HEALTH_STEP };
            if last_step.replace(is_too_easy) == Some(!is_too_easy) {
                share *= step.sqrt();
                break;
            }
            share *= step;
        }
        self.first_seed = seed;
        Ok(share)
    }
}

impl Worth {
    /// What it would appraise.
    pub fn choices(content: &Content) -> Result<Vec<Choice>, Error> {
        let loaded = content.build()?;
        Ok(repertoire(Bout::new(&loaded, 0).fight(), loaded.setup.hero()))
    }

    /// About how many fights it takes.
    pub fn usual_fights(content: &Content) -> Result<u64, Error> {
        Ok((2 * Self::choices(content)?.len() * ROUNDS[1]) as u64)
    }

    /// It counts a step for each fight.
    pub fn find(content: &Content, seed: u64, progress: Progress<'_>) -> Result<Self, Error> {
        let (mut field, choices) = (Field::new(content, seed)?, Self::choices(content)?);
        let health_share = field.telling_health(progress)?;
        let everything = field.wins(health_share, std::iter::empty(), None)?;
        let appraisal = |choice: &Choice| {
            let rivals =
                choices.iter().filter(|other| other.is_defence == choice.is_defence && *other != choice);
            Ok(Appraisal {
                choice: choice.clone(),
                without: field.wins(health_share, std::iter::once(&choice.name), Some(&everything))?,
                only: field.wins(health_share, rivals.map(|other| &other.name), Some(&everything))?,
            })
        };
        let appraisals = choices.iter().map(appraisal).collect::<Result<_, Error>>()?;

        let (loaded, layers) = (&everything.contest.loaded, content.layers.join(", "));
        let player = loaded.brains.all.get(&field.brain).map(|brain| brain.with_limits()).unwrap_or_default();
        let title = format!("{} (tuning: {layers}), played by {player}", loaded.setup.name);
        let mut worth = Self { everything, appraisals, health_share, was_stopped: false, title };
        worth.sample(progress);
        worth.was_stopped = progress.is_stopped();
        Ok(worth)
    }

    fn sample(&mut self, progress: Progress<'_>) {
        self.everything.fight_to(ROUNDS[1], progress);
        for index in self.by_use() {
            let own = &mut self.appraisals[index];
            own.without.fight_to(ROUNDS[0], progress);
            // What can't win alone shows that soon, and its fights are the longest.
            own.only.fight_to(ROUNDS[0] / 2, progress);
            if own.only.percent().value > 0.0 {
                own.only.fight_to(ROUNDS[0], progress);
            }
        }
        let budget = 2 * TICK_BUDGET / self.everything.contest.loaded.setup.entrants.len().max(2) as u64;
        for &count in &ROUNDS[1..] {
            for index in self.by_use() {
                if self.ticks_spent() > budget || !self.is_open(index).contains(&true) {
                    continue;
                }
                self.everything.fight_to(count, progress);
                let ([without, only], own) = (self.is_open(index), &mut self.appraisals[index]);
                for (wins, is_open) in [(&mut own.without, without), (&mut own.only, only)] {
                    wins.fight_to(if is_open { count } else { 0 }, progress);
                }
            }
        }
    }

    fn ticks_spent(&self) -> u64 {
        let appraising: u64 = self.appraisals.iter().map(|own| own.without.ticks() + own.only.ticks()).sum();
        appraising + self.everything.ticks()
    }

    /// The most used first.
    fn by_use(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.appraisals.len()).collect();
        order.sort_by(|&a, &b| {
            self.use_percent(&self.appraisals[b]).total_cmp(&self.use_percent(&self.appraisals[a]))
        });
        order
    }

    /// Whether more fights without it, and more with only it, could change its verdict.
    fn is_open(&self, index: usize) -> [bool; 2] {
        let own = &self.appraisals[index];
        let (ban, alone) = (own.without.gain_over(&self.everything), own.only.gain_over(&self.everything));
        let may_dominate = alone.high >= -ALONE_WITHIN_POINTS && ban.low <= -DOMINANT_POINTS;
        let is_used = self.use_percent(own) >= UNUSED_PERCENT;
        let is_ban_open = ban.high >= 0.0 || (may_dominate && ban.high > -DOMINANT_POINTS);
        [is_used && is_ban_open, is_used && may_dominate && alone.low < -ALONE_WITHIN_POINTS]
    }

    /// Of its defences if it is one, and otherwise of all else.
    pub fn use_percent(&self, own: &Appraisal) -> f64 {
        let uses = |of: &Appraisal| {
            self.everything.fights.iter().filter_map(|fight| fight.uses.get(&of.choice.name)).sum::<u32>()
        };
        let all: u32 = self
            .appraisals
            .iter()
            .filter(|other| other.choice.is_defence == own.choice.is_defence)
            .map(uses)
            .sum();
        100.0 * f64::from(uses(own)) / f64::from(all.max(1))
    }

    pub fn verdict(&self, own: &Appraisal) -> Verdict {
        let gain = |wins: &Wins| wins.percent().value - self.everything.percent().value;
        let evidence = Evidence {
            use_percent: self.use_percent(own),
            is_missed: own.without.gain_over(&self.everything).high < 0.0,
            ban_points: gain(&own.without),
            alone_points: gain(&own.only),
        };
        if self.was_stopped { Verdict::Unclear } else { evidence.verdict() }
    }

    pub fn row(&self, own: &Appraisal) -> Vec<Cell> {
        let percent =
            |wins: &Wins| if wins.count() > 0 { Cell::number(wins.percent().value, 0) } else { Cell::Empty };
        let use_percent = Cell::number(self.use_percent(own), 1);
        vec![
            Cell::text(&own.choice.name),
            use_percent,
            percent(&own.without),
            percent(&own.only),
            Cell::text(&self.verdict(own)),
        ]
    }

    /// The most used first, and the defences last.
    pub fn ranked(&self) -> Vec<&Appraisal> {
        let mut ranked: Vec<&Appraisal> =
            self.by_use().into_iter().map(|index| &self.appraisals[index]).collect();
        ranked.sort_by_key(|own| own.choice.is_defence);
        ranked
    }

    pub fn table(&self) -> Table {
        let (all, counts) = (self.everything.percent(), || {
            self.appraisals.iter().flat_map(|own| [own.without.count(), own.only.count()])
        });
        let handicap = format!(
            ", and {:.0}% of its usual health, so that a change would show",
            100.0 * self.health_share
        );
        let fights = match (counts().min().unwrap_or(0), counts().max().unwrap_or(0)) {
            (fewest, most) if fewest == most => most.to_string(),
            (fewest, most) => format!("{fewest} to {most}"),
        };
        let notes = [
            format!(
                "With everything{}, the hero wins {:.0}% ({:.0}-{:.0}) of {} fights.",
                if (self.health_share - 1.0).abs() > 0.01 { &handicap } else { "" }, all.value, all.low, all.high, self.everything.count()
            ),
            format!("`without` and `only` are its wins in percent, each of {fights} fights on the same seeds."),
            "The defences come last. `use_percent` and `only` set a defence against the other defences, and anything else against the rest.".into(),
        ];
        Table {
            title: self.title.clone(),
            columns: COLUMNS.into(),
            rows: self.ranked().into_iter().map(|own| self.row(own)).collect(),
            picture: None,
            notes: notes
                .into_iter()
                .chain(self.was_stopped.then(|| "It was stopped, so it gives no verdicts.".into()))
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_move_is_unused_only_if_nothing_is_lost_with_it() {
        let verdict = |use_percent, is_missed| {
            Evidence { use_percent, is_missed, ban_points: -40.0, alone_points: -50.0 }.verdict()
        };
        assert_eq!(verdict(1.0, true), Verdict::Useful);
        assert_eq!(verdict(1.0, false), Verdict::Unused);
        assert_eq!(verdict(0.0, true), Verdict::Unused);
        assert_eq!(verdict(30.0, false), Verdict::Unclear);
    }
}

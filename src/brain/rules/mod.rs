//! A brain's rules: when a condition holds, do these things in order.

mod choosing;
mod routine;
mod step;

pub use self::choosing::RuleVerdict;
pub(super) use self::choosing::{Memory, verdict};
pub(super) use self::routine::{Recollection, Routine};
use self::step::Step;
use super::tactics::RuleTactics;
use crate::basics::Name;
use crate::basics::settings::{Check, Fault, require, settings};
use crate::basics::units::{Tick, ticks};
use crate::fight::{Condition, Doing, Intent, Reading, Vocabulary, Whose};
use crate::melee::{Footwork, Pick};
use crate::text::read_string;

const MAX_RULES: usize = 200;
const MAX_STEPS: usize = 200;

settings! {
    pub struct RuleSpec also does_one_thing {
        name: Name,
        #[serde(default)]
        when: String,
        #[serde(default)]
        then: Vec<String>,
        #[serde(default)]
        one_of: Vec<BranchSpec>,
        #[serde(default = "one")]
        chance: f32 [0.0, 1.0],
        #[serde(default)]
        cooldown_s: f32 [0.0, 3600.0],
        #[serde(default)]
        interrupts: bool,
    }

    pub struct BranchSpec {
        #[serde(default = "one")]
        weight: f32 [0.0, 1000.0],
        then: Vec<String>,
    }
}

fn one() -> f32 {
    1.0
}

impl RuleSpec {
    pub fn plain(name: &str, when: String, then: Vec<String>) -> Self {
        Self {
            name: Name::new(name),
            when,
            then,
            one_of: Vec::new(),
            chance: 1.0,
            cooldown_s: 0.0,
            interrupts: false,
        }
    }

    fn does_one_thing(&self) -> Check {
        if self.one_of.is_empty() {
            return require(
                !self.then.is_empty(),
                "then",
                "this rule does nothing: give it `then` or `one_of`",
            );
        }
        require(self.then.is_empty(), "one_of", "a rule has `then` or `one_of`, and not both")?;
        require(self.one_of.iter().any(|branch| branch.weight > 0.0), "one_of", "every weight here is 0")
    }
}

#[derive(Clone, Debug)]
pub(super) struct Branch {
    weight: f32,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub name: Name,
    pub when: Condition,
    pub branches: Vec<Branch>,
    chance: f32,
    cooldown: Tick,
    interrupts: bool,
    /// Whether it asks to be tried in a bind or a grapple, where no other rule is.
    is_for_clinch: bool,
    /// Whether it counts against an arena's `max_attackers`.
    attacks: bool,
}

impl Branch {
    fn read(weight: f32, then: &[String], names: &Vocabulary<'_>) -> Result<Self, Fault> {
        require(!then.is_empty(), "then", "this does nothing: give it an action, such as \"strike\"")?;
        require(then.len() <= MAX_STEPS, "then", &format!("too many actions: the limit is {MAX_STEPS}"))?;
        let read = |(index, text): (usize, &String)| {
            read_string(text, |words| Step::read(words, names))
                .map_err(|fault| fault.inside(&index).inside("then"))
        };
        Ok(Self { weight, steps: then.iter().enumerate().map(read).collect::<Result<_, _>>()? })
    }
}

impl Rule {
    fn new(name: Name, when: Condition, branches: Vec<Branch>) -> Self {
        let is_for_clinch = when.clauses.iter().any(|clause| {
            (clause.whose, clause.reading) == (Whose::Own, Reading::Doing)
                && [Doing::Bound, Doing::Grappling]
                    .into_iter()
                    .any(|doing| clause.comparison.asks_for(doing.into()))
        });
        let attacks = branches.iter().flat_map(|branch| &branch.steps).any(Step::is_attack);
        Self { name, when, branches, chance: 1.0, cooldown: 0, interrupts: false, is_for_clinch, attacks }
    }

    fn read(spec: &RuleSpec, names: &Vocabulary<'_>) -> Result<Self, Fault> {
        let when = read_string(&spec.when, |words| Condition::read(words, names));
        let when = when.map_err(|fault| fault.inside("when"))?;
        let mut branches = Vec::new();
        for (index, branch) in spec.one_of.iter().enumerate() {
            let branch = Branch::read(branch.weight, &branch.then, names);
            branches.push(branch.map_err(|fault| fault.inside(&index).inside("one_of"))?);
        }
        if branches.is_empty() {
            branches.push(Branch::read(1.0, &spec.then, names)?);
        }
        Ok(Self {
            chance: spec.chance,
            cooldown: ticks(spec.cooldown_s),
            interrupts: spec.interrupts,
            ..Self::new(spec.name.clone(), when, branches)
        })
    }

    /// A fault's path leads into the brain.
    pub fn read_all(specs: &[RuleSpec], names: &Vocabulary<'_>) -> Result<Vec<Self>, Fault> {
        require(
            specs.len() <= MAX_RULES,
            "rules",
            &format!("too many rules: the limit is {MAX_RULES} a brain"),
        )?;
        let read = |index: usize| {
            let spec = &specs[index];
            let is_new = specs[..index].iter().all(|earlier| earlier.name != spec.name);
            require(is_new, "name", &format!("there is already a rule named `{}`", spec.name))?;
            Self::read(spec, names)
        };
        (0..specs.len())
            .map(|index| read(index).map_err(|fault| fault.inside(&index).inside("rules")))
            .collect()
    }

    /// The rule of a drill that walks to each move's reach, rests, and makes it.
    pub fn repeating(moves: &[Pick], is_shuffled: bool, tactics: &RuleTactics) -> Option<Self> {
        let steps_of = |choice: &Pick| {
            let name = &choice.attack.name;
            [
                Step::Do(Intent::Guard(None)),
                Step::Measure(name.clone()),
                Step::Wait(ticks(tactics.drill_rest_s)),
                Step::Measure(name.clone()),
                Step::Do(Intent::Move(choice.footwork)),
                Step::Do(Intent::Attack(name.clone())),
                Step::Do(Intent::Move(Footwork::Stop)),
            ]
        };
        let branch =
            |moves: &[Pick]| Branch { weight: 1.0, steps: moves.iter().flat_map(steps_of).collect() };
        let branches = moves.chunks(if is_shuffled { 1 } else { usize::MAX }).map(branch).collect();
        (!moves.is_empty()).then(|| Self::new(Name::new("repeat"), Condition::default(), branches))
    }

    pub fn attacks(&self) -> impl Iterator<Item = &Name> {
        self.branches.iter().flat_map(|branch| &branch.steps).filter_map(Step::named)
    }

    pub fn always_holds(&self) -> bool {
        self.when.clauses.is_empty() && self.chance >= 1.0 && self.cooldown == 0
    }

    /// Whether it is always taken in place of a later rule.
    fn hides(&self, later: &Self) -> bool {
        self.chance >= 1.0
            && self.cooldown == 0
            && (self.interrupts || !later.interrupts)
            && (self.is_for_clinch || !later.is_for_clinch)
            && later.when.implies(&self.when)
    }
}

/// A warning for each rule that can never be taken. Its path leads into the brain.
pub(super) fn hidden_rules(rules: &[Rule]) -> impl Iterator<Item = Fault> {
    rules.iter().enumerate().filter_map(|(index, rule)| {
        let (hidden, hider) = (&rule.name, &rules[..index].iter().find(|earlier| earlier.hides(rule))?.name);
        let message = format!(
            "the rule `{hidden}` is never taken: `{hider}` comes first, and holds whenever it does. Move it up, or give `{hider}` a `chance` or a `cooldown_s`"
        );
        Some(Fault::new(message).inside("name").inside(&index).inside("rules"))
    })
}

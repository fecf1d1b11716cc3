//! All that a planner could do next, from the keys that a player has.

use strum::{Display, EnumIter, IntoEnumIterator};

use super::Player;
use super::hands::{Plan, Press};
use super::rollout::Impact;
use crate::basics::units::{Tick, ticks};
use crate::basics::{FighterId, Name};
use crate::brain::Tactics;
use crate::fight::{Fight, Intent};
use crate::melee::{Button, Called, Footwork, Guard, MoveTuning, Pick, Property, Request, Window};

/// Nobody walks further than this for an attack without thinking again.
const LONGEST_WALK: Tick = 40;

/// What the rules give every fighter, beside its moveset.
#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
enum BuiltIn {
    Guard,
    Parry,
    Beat,
    Dodge,
    StepBack,
    Sidestep,
    Grapple,
}

/// Something that a planner can be told to shun.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub name: Name,
    pub is_defence: bool,
}

impl BuiltIn {
    fn name(self) -> Name {
        Name::new(&self.to_string())
    }

    fn is_had_by(self, id: FighterId, fight: &Fight) -> bool {
        let fencer = &fight.fighter(id).fencer;
        let has_guard =
            fight.rules().melee.blades_meet && (fencer.armament.is_some() || fencer.shield.is_some());
        match self {
            Self::Guard => has_guard,
            Self::Parry | Self::Beat => has_guard && !fight.has_own(id, Button::Parry),
            Self::Dodge => !fight.has_own(id, Button::Dodge),
            Self::StepBack | Self::Sidestep | Self::Grapple => true,
        }
    }
}

/// The attacks, moves, abilities and defences that a fighter's keys can come to. Seizing is left out,
/// since few fights offer it.
pub fn repertoire(fight: &Fight, id: FighterId) -> Vec<Choice> {
    let (rules, fighter) = (fight.rules(), fight.fighter(id));
    let bash = fighter.fencer.shield.as_ref().map(|_| &rules.melee.shield.bash);
    let mut names = rules.with_sequels(fighter.fencer.moveset.names().chain(bash));
    names.extend(fighter.kit.on_keys.iter().cloned());
    let own = names.into_iter().map(|name| Choice {
        is_defence: rules.melee.moves.get(&name).is_some_and(|own| own.defends()),
        name,
    });
    let built_in =
        BuiltIn::iter().filter(|&built_in| built_in != BuiltIn::Grapple && built_in.is_had_by(id, fight));
    own.chain(built_in.map(|built_in| Choice { name: built_in.name(), is_defence: true })).collect()
}

pub(super) struct Options<'a> {
    pub me: Player<'a>,
    pub tactics: &'a Tactics,
    /// A sample, at the tick on which a plan would start.
    pub fight: &'a Fight,
    pub impact: Option<Impact>,
    pub found: Vec<Plan>,
}

fn tap(step: Footwork, input: Intent) -> Vec<Intent> {
    vec![Intent::Move(step), input, Intent::Move(Footwork::Stop)]
}

impl Options<'_> {
    pub fn all(mut self) -> Vec<Plan> {
        self.steps();
        self.built_in_defences();
        let on_keys = self.fight.fighter(self.me.id).kit.on_keys.iter().cloned().map(Request::Use);
        let mut known: Vec<Called> = Vec::new();
        for request in [Button::Strike, Button::Heavy, Button::Parry, Button::Dodge]
            .map(Request::Button)
            .into_iter()
            .chain(on_keys)
        {
            for step in Footwork::iter() {
                let called = self.fight.call(self.me.id, &request, step);
                let is_new = |called: &Called| {
                    known.iter().all(|old| (&old.name, old.side) != (&called.name, called.side))
                };
                if let Some(called) =
                    called.filter(|called| is_new(called) && self.fight.allows(self.me.id, &called.name))
                {
                    self.making(
                        &called,
                        step,
                        &request.clone().into(),
                        known.iter().all(|old| old.name != called.name),
                    );
                    known.push(called);
                }
            }
        }
        self.oddments();
        self.found
    }

    /// `presses` are timed from the start.
    fn offer(
        &mut self,
        choice: Option<Name>,
        way: u8,
        presses: impl IntoIterator<Item = (Tick, Vec<Intent>)>,
    ) {
        if choice.as_ref().is_none_or(|name| !self.me.shuns(name)) {
            let presses =
                presses.into_iter().map(|(after, intents)| Press { at: self.fight.tick() + after, intents });
            self.found.push(Plan { choice, way, presses: presses.collect() });
        }
    }

    /// How long to wait, for a press that is on average so far ahead of the blow.
    fn timed(&self, lead: Tick) -> Option<Tick> {
        Some(self.impact?.tick.saturating_sub(
            self.fight.tick()
                + self.fight.lag_of(self.me.id)
                + lead
                + ticks(self.me.brain.timing_error_s) / 2,
        ))
    }

    fn steps(&mut self) {
        let stop = || vec![Intent::Move(Footwork::Stop)];
        self.offer(None, 0, [(0, vec![Intent::Release, Intent::Move(Footwork::Stop)])]);
        let aside = self.timed(ticks(self.tactics.defence.sidestep_lead_s)).unwrap_or(0);
        let ways = [
            (Footwork::Forward, None),
            (Footwork::Back, Some(BuiltIn::StepBack)),
            (Footwork::Left, Some(BuiltIn::Sidestep)),
            (Footwork::Right, Some(BuiltIn::Sidestep)),
        ];
        let is_uncommitted = self.fight.fighter(self.me.id).fencer.is_uncommitted();
        // Raising a guard calls its own wind-up off. Left up, it stands where the blow would still meet it.
        let guards: &[Option<Guard>] = if is_uncommitted { &[Some(Guard::High), None] } else { &[None] };
        for (step, defence) in ways {
            let (start, choice) =
                (if step.side().is_some() { aside } else { 0 }, defence.filter(|_| self.impact.is_some()));
            let walk = [Intent::Release, Intent::Move(step)]
                .into_iter()
                .chain(guards.iter().filter(|_| choice.is_some()).copied().map(Intent::Guard))
                .collect();
            let until =
                self.timed(0).unwrap_or(0).max(start + step.tap()).max(ticks(self.me.tactics.shortest_s));
            self.offer(choice.map(BuiltIn::name), step as u8, [(start, walk), (until, stop())]);
        }
    }

    fn built_in_defences(&mut self) {
        let (leads, line) = (&self.tactics.defence, self.impact.and_then(|impact| impact.line));
        let [guards, parries, dodges] =
            [BuiltIn::Guard, BuiltIn::Parry, BuiltIn::Dodge].map(|own| own.is_had_by(self.me.id, self.fight));
        let raise = |guard| vec![Intent::Move(Footwork::Stop), Intent::Guard(Some(guard))];
        for guard in Guard::iter()
            .filter(|&guard| {
                guards && line.is_none_or(|line| line == guard) && !self.me.shuns(&BuiltIn::Guard.name())
            })
            .collect::<Vec<_>>()
        {
            self.offer(self.impact.map(|_| BuiltIn::Guard.name()), 16 + guard as u8, [(0, raise(guard))]);
        }
        match (
            line,
            self.timed(ticks(if line.is_some() { leads.parry_lead_s } else { leads.beat_lead_s }))
                .filter(|_| parries),
        ) {
            (Some(line), Some(wait)) => {
                self.offer(Some(BuiltIn::Parry.name()), 0, [(0, raise(line)), (wait, vec![Intent::Parry])]);
            }
            (None, Some(wait)) => self.offer(
                Some(BuiltIn::Beat.name()),
                0,
                [(0, vec![Intent::Move(Footwork::Stop)]), (wait, vec![Intent::Beat])],
            ),
            _ => {}
        }
        if let Some(wait) = self.timed(ticks(leads.dodge_lead_s)).filter(|_| dodges) {
            for step in [Footwork::Back, Footwork::Left, Footwork::Right] {
                self.offer(Some(BuiltIn::Dodge.name()), step as u8, [(wait, tap(step, Intent::Dodge))]);
            }
        }
    }

    /// The ways to make whatever an input and a step call. A move is made to each side only if it steps.
    fn making(&mut self, called: &Called, step: Footwork, input: &Intent, is_first: bool) {
        let tuning = &self.fight.rules().melee;
        match (tuning.moves.get(&called.name), tuning.attack(&called.name, called.side)) {
            (Some(numbers), _)
                if is_first
                    || numbers.windows.iter().any(|window| matches!(window.does, Property::Step { .. })) =>
            {
                self.moving(&called.name, numbers, step, input);
            }
            (None, Some(attack)) if !matches!(input, Intent::Use { .. }) => {
                self.attacking(&Pick { footwork: step, ..Pick::named(attack) }, None, input);
            }
            _ => {}
        }
    }

    fn moving(&mut self, name: &Name, numbers: &MoveTuning, step: Footwork, input: &Intent) {
        let let_go = [tap(step, input.clone()), vec![Intent::Release]].concat();
        if !numbers.defends() {
            return self.offer(Some(name.clone()), step as u8, [(0, let_go)]);
        }
        let lead = numbers.windows.iter().filter(|window| window.defends()).map(Window::lead).min();
        if let Some(wait) = lead.and_then(|lead| self.timed(lead)) {
            self.offer(Some(name.clone()), step as u8, [(wait, let_go)]);
        }
        if numbers.hold.is_some() && step == Footwork::Stop {
            self.offer(Some(name.clone()), 16, [(0, tap(step, input.clone()))]);
        }
    }

    /// Now if it might land from here, and after a walk if it would be stronger for that.
    fn attacking(&mut self, choice: &Pick, guard: Option<Guard>, input: &Intent) {
        let (id, Pick { attack, footwork, .. }) = (self.me.id, choice);
        let Some((reach, mark)) = self.me.gauge.reach(attack).zip(self.fight.mark_of(id)) else { return };
        let distance_m = self.fight.distance(id, mark) - self.fight.girth_m(mark);
        let press = |is_held: bool| {
            let release = (attack.numbers.hold_s > 0.0 && !is_held).then_some(Intent::Release);
            guard
                .map(|guard| Intent::Guard(Some(guard)))
                .into_iter()
                .chain(tap(*footwork, input.clone()))
                .chain(release)
                .collect()
        };
        if distance_m <= reach.lands.to_m + self.tactics.offence.step_in_m {
            self.offer(Some(attack.name.clone()), *footwork as u8, [(0, press(false))]);
            if attack.numbers.hold_s > 0.0 {
                self.offer(Some(attack.name.clone()), 16 + *footwork as u8, [(0, press(true))]);
            }
        }
        let speed_m_s = self.fight.rules().melee.footwork.forward_m_s * self.fight.situation(id).move_speed;
        let walk = ticks(
            (distance_m - reach.strong.at(self.tactics.offence.band_most)).max(0.0) / speed_m_s.max(0.01),
        );
        if (1..=LONGEST_WALK).contains(&walk) {
            let start = super::busy_for(self.fight, id);
            let presses =
                [(0, vec![Intent::Release, Intent::Move(Footwork::Forward)]), (start + walk, press(false))];
            self.offer(Some(attack.name.clone()), 32 + *footwork as u8, presses);
        }
    }

    /// What takes more than a step and a button: abilities, a guard to start from, a bash and a grapple.
    fn oddments(&mut self) {
        let (id, fight) = (self.me.id, self.fight);
        let fighter = fight.fighter(id);
        for known in fighter.kit.abilities.iter().filter(|known| {
            fighter.caster.cooldown_left(&known.name) == 0 && fighter.combatant.energy >= known.ability.energy
        }) {
            let at = (!known.ability.is_for_foes()).then(|| (fight.body(id).position * 10.0).round() / 10.0);
            self.offer(
                Some(known.name.clone()),
                0,
                [(0, tap(Footwork::Stop, Intent::Use { ability: known.name.clone(), at }))],
            );
        }
        for choice in self.me.gauge.moves() {
            let is_far_attack = choice.footwork == Footwork::Forward
                && choice.button().is_some_and(|button| {
                    fight.attack_for(id, button, choice.footwork).is_some_and(|now| now != choice.attack)
                });
            if choice.guard().is_some() || Intent::prompting(choice) == Intent::Bash || is_far_attack {
                self.attacking(choice, choice.guard(), &Intent::prompting(choice));
            }
        }
        if let Some(mark) = fight.mark_of(id).filter(|&mark| fight.openness(mark).is_some()) {
            let walk = ticks(
                (fight.distance(id, mark) - fight.grapple_reach_m(id, mark)).max(0.0)
                    / fight.rules().melee.footwork.forward_m_s.max(0.01),
            );
            self.offer(
                Some(BuiltIn::Grapple.name()),
                0,
                [
                    (0, vec![Intent::Move(Footwork::Forward)]),
                    (walk + 3, tap(Footwork::Stop, Intent::Grapple)),
                ],
            );
        }
    }
}

//! What a fighter can choose for one exchange, and the playing of each choice.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use strum::IntoEnumIterator;

use crate::basics::units::{Tick, seconds, ticks};
use crate::basics::{FighterId, Name, fold};
use crate::brain::Tactics;
use crate::fight::{Controller, Fight, Intent, Order};
use crate::lab::Bench;
use crate::melee::{Button, Footwork, Guard, MoveTuning, Pick, Property, Request, Side, Swing, Threat};
use crate::reach::Gauge;
use crate::trial::{ATTACKER, DEFENDER};

/// A person's parry or dodge is as likely to be any of these many ticks late.
const ERRORS: [i32; 4] = [-6, -2, 2, 6];
/// How far inside the end of its strong band an attack is made from, after walking to it.
const MARGIN_M: f32 = 0.1;

/// How long after a blow should have come a block is let go.
const HELD_ON: i32 = 10;

/// One way of playing an option.
#[derive(Clone, Debug)]
pub(super) enum Execution {
    Attack(Pick),
    Guard(Guard),
    Wait,
    /// A guess, made as the other would strike.
    StepAtOnce(Footwork),
    /// These begin once the other's wind-up has been seen.
    Step(Footwork),
    Dodge(i32),
    GuardOnSight,
    ParryOnSight(i32),
    /// The parry input's move, held until the blow is over.
    BlockOnSight,
    /// A move on a number key: at once, or if it defends, timed with this error.
    Use(Name, Option<i32>),
}

/// A row or column of the table. Its figure is the average of its plays.
#[derive(Clone, Debug)]
pub struct Choice {
    pub name: String,
    pub(super) plays: Vec<Execution>,
}

impl Choice {
    pub(super) fn is_attack(&self) -> bool {
        self.plays.iter().any(Execution::is_attack)
    }

    /// From too near, an attack's input makes another attack. From too far, its rule doesn't hold.
    /// And the hall waives a move's terms, which hold here.
    pub(super) fn is_offered(&self, gauge: &Gauge, fight: &Fight, by: FighterId) -> bool {
        let distance_m = fight.distance(ATTACKER, DEFENDER);
        let is_picked = |play: &Execution| match play {
            Execution::Use(name, _) => fight.allows(by, name),
            Execution::Attack(choice) if fight.hindrance(by, &choice.attack.name).is_some() => false,
            Execution::Attack(choice) => {
                gauge.band_of(choice).from_m <= distance_m && !gauge.is_beyond_its_rules(choice, distance_m)
            }
            _ => true,
        };
        self.plays.iter().any(is_picked)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// An attack that can be made to either side is one option, made to each side half the time.
pub fn choices(bench: &Bench) -> [Vec<Choice>; 2] {
    [ATTACKER, DEFENDER].map(|id| choices_of(id, bench))
}

fn choices_of(id: FighterId, bench: &Bench) -> Vec<Choice> {
    let fight = bench.fight();
    let (mut attacks, defences) = (attacks(&bench.gauges[id.0]), defences(id, fight));
    for name in &fight.fighter(id).kit.on_keys {
        let Some(numbers) = bench.tuning().moves.get(name) else { continue };
        let errors = if numbers.defends() { ERRORS.map(Some).into() } else { vec![None] };
        let plays = errors.into_iter().map(|error| Execution::Use(name.clone(), error)).collect();
        attacks.push(Choice { name: name.to_string(), plays });
    }
    // An attack may have any name, and two options must not share one.
    for index in 0..attacks.len() {
        let is_taken = |name: &str, all: &[Choice]| {
            all.iter().chain(&defences).filter(|choice| fold(&choice.name) == fold(name)).count() > 1
        };
        while is_taken(&attacks[index].name, &attacks) {
            attacks[index].name.insert_str(0, "attack_");
        }
    }
    [attacks, defences].concat()
}

fn attacks(gauge: &Gauge) -> Vec<Choice> {
    let mut all: Vec<Choice> = Vec::new();
    for choice in gauge.moves() {
        let choice = if choice.attack.side == Some(Side::Left) {
            choice.clone()
        } else {
            gauge.usual_move(&choice.attack)
        };
        let (name, play) = (choice.attack.name.to_string(), Execution::Attack(choice.clone()));
        match all.iter_mut().find(|known| known.name == name) {
            Some(known)
                if known.plays.iter().any(
                    |play| matches!(play, Execution::Attack(other) if other.attack == choice.attack),
                ) => {}
            Some(known) => known.plays.push(play),
            None => all.push(Choice { name, plays: vec![play] }),
        }
    }
    all
}

fn defences(id: FighterId, fight: &Fight) -> Vec<Choice> {
    let (blades_meet, own_parry) = (fight.rules().melee.blades_meet, fight.move_for(id, Button::Parry));
    let blocks = own_parry.is_some_and(|(_, own)| {
        own.windows.iter().any(|window| matches!(window.does, Property::Block { .. }))
    });
    let named = |name: &str, plays: Vec<Execution>| Choice { name: name.to_owned(), plays };
    let mut all: Vec<Choice> =
        Guard::iter().map(|guard| named(&format!("guard_{guard}"), vec![Execution::Guard(guard)])).collect();
    all.extend([
        named("step_back", vec![Execution::StepAtOnce(Footwork::Back)]),
        named("sidestep", [Footwork::Left, Footwork::Right].map(Execution::Step).into()),
        named("dodge", ERRORS.map(Execution::Dodge).into()),
        named("wait", vec![Execution::Wait]),
        named("react_step", vec![Execution::Step(Footwork::Back)]),
        named("react_guard", vec![Execution::GuardOnSight]),
        named("react_block", vec![Execution::BlockOnSight]),
        named("react_parry", ERRORS.map(Execution::ParryOnSight).into()),
    ]);

    all.retain(|choice| match choice.plays[0] {
        Execution::Guard(_) | Execution::GuardOnSight => blades_meet,
        Execution::BlockOnSight => blocks,
        Execution::ParryOnSight(_) => blades_meet || fight.has_own(id, Button::Parry),
        _ => true,
    });
    all
}

impl Execution {
    /// Whether it does something of its own accord, and doesn't only answer.
    pub fn is_attack(&self) -> bool {
        matches!(self, Self::Attack(_) | Self::Use(_, None))
    }

    /// The guard that it stands in beforehand.
    pub fn stance(&self) -> Option<Guard> {
        match self {
            Self::Attack(choice) => choice.guard(),
            Self::Guard(guard) => Some(*guard),
            _ => None,
        }
    }
}

pub(super) struct OptionPlayer<'a> {
    pub play: &'a Execution,
    pub by: FighterId,
    pub against: FighterId,
    pub gauge: &'a Arc<Gauge>,

    pub others_gauge: &'a Gauge,
    pub reaction: Tick,
    pub tactics: &'a Tactics,
    /// Shared with whoever waits for the play to be over.
    pub state: &'a Cell<PlayState>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PlayState {
    Watching,
    /// It has seen the wind-up, and has one more thing to do at this tick.
    Until(Tick),
    Done,
}

impl PlayState {
    /// Whether it has an attack to make or a step to end.
    pub fn is_under_way(self, play: &Execution) -> bool {
        matches!(self, Self::Until(_)) || (play.is_attack() && self != Self::Done)
    }
}

impl OptionPlayer<'_> {
    /// Whether it has further to walk before its attack is picked, and is strong.
    fn is_too_far(&self, choice: &Pick, fight: &Fight) -> bool {
        let strong_m = self.gauge.reach(&choice.attack).map_or(f32::INFINITY, |reach| reach.strong.to_m);
        let is_walking = fight.fighter(self.by).fencer.footwork == Footwork::Forward;
        let furthest_m =
            strong_m + self.gauge.girth_m(fight, self.against) - if is_walking { MARGIN_M } else { 0.0 };
        fight.distance(self.by, self.against) > furthest_m.min(self.gauge.band_of(choice).to_m)
    }

    fn attack(&mut self, choice: &Pick, fight: &Fight) -> Vec<Intent> {
        let (walking, can_act) = (fight.fighter(self.by).fencer.footwork, fight.can_act(self.by));
        if can_act && self.is_too_far(choice, fight) {
            return (walking != Footwork::Forward)
                .then_some(Intent::Move(Footwork::Forward))
                .into_iter()
                .collect();
        }
        self.state.set(PlayState::Done);
        if can_act { Intent::making_at_once(choice).collect() } else { vec![Intent::Move(Footwork::Stop)] }
    }

    /// How long before a blow crosses the front a move is best begun, if it has an answer to that.
    fn lead_s(&self, numbers: Option<&Arc<MoveTuning>>, swing: &Swing, fight: &Fight) -> Option<f32> {
        let lead = numbers?.answer(Threat::of(swing.apparent()))?.lead();
        let lateness = self
            .others_gauge
            .reach(swing.apparent())
            .and_then(|reach| reach.lateness(fight.distance(self.by, self.against)));
        Some(seconds(lead.saturating_add_signed(-lateness.unwrap_or(0))))
    }

    fn answer(&mut self, swing: &Swing, fight: &Fight) -> Vec<Intent> {
        let (leads, line, now) = (&self.tactics.defence, swing.apparent_line(), fight.tick());
        let own_lead_s =
            |button| self.lead_s(fight.move_for(self.by, button).map(|(_, numbers)| numbers), swing, fight);
        let ahead_by = |lead_s: f32, error: i32| {
            let due = (now + swing.ticks_to_arrival().unwrap_or(0)).saturating_sub(ticks(lead_s));
            PlayState::Until(due.saturating_add_signed(error))
        };
        let (state, intent) = match *self.play {
            Execution::Step(step) => (PlayState::Until(now + step.tap()), Some(Intent::Move(step))),
            Execution::Dodge(error) => {
                (ahead_by(own_lead_s(Button::Dodge).unwrap_or(leads.dodge_lead_s), error), None)
            }
            Execution::Use(ref name, Some(error)) => {
                let found = self.lead_s(fight.rules().melee.moves.get(name), swing, fight);
                (found.map_or(PlayState::Done, |lead_s| ahead_by(lead_s, error)), None)
            }
            Execution::ParryOnSight(error) if fight.has_own(self.by, Button::Parry) => {
                (own_lead_s(Button::Parry).map_or(PlayState::Done, |lead_s| ahead_by(lead_s, error)), None)
            }
            Execution::BlockOnSight => (ahead_by(0.0, HELD_ON), Some(Intent::Parry)),
            Execution::GuardOnSight => (PlayState::Done, Some(Intent::Guard(line.or(Some(Guard::Left))))),
            Execution::ParryOnSight(error) => (
                ahead_by(if line.is_some() { leads.parry_lead_s } else { leads.beat_lead_s }, error),
                Some(Intent::Guard(line)),
            ),
            Execution::Attack(_)
            | Execution::Use(_, None)
            | Execution::Guard(_)
            | Execution::Wait
            | Execution::StepAtOnce(_) => (PlayState::Done, None),
        };
        self.state.set(state);
        intent.into_iter().collect()
    }
}

impl Controller for OptionPlayer<'_> {
    fn act(&mut self, fight: &Fight, orders: &mut Vec<Order>) {
        let seen = fight.fighter(self.against).fencer.swing().filter(|swing| swing.age + 1 >= self.reaction);
        let mut intents = match (self.play, self.state.get(), seen) {
            (Execution::Attack(choice), PlayState::Watching, _) => self.attack(choice, fight),
            (Execution::Use(name, None), PlayState::Watching, _) => {
                self.state.set(PlayState::Done);
                vec![Intent::Use { ability: name.clone(), at: None }]
            }
            (&Execution::StepAtOnce(step), PlayState::Watching, _) => {
                self.state.set(PlayState::Until(fight.tick() + step.tap()));
                vec![Intent::Move(step)]
            }
            (_, PlayState::Watching, Some(swing)) if swing.ticks_to_arrival().is_some() => {
                self.answer(swing, fight)
            }
            _ => Vec::new(),
        };
        if matches!(self.state.get(), PlayState::Until(tick) if tick <= fight.tick()) {
            self.state.set(PlayState::Done);
            intents.extend(match self.play {
                Execution::Step(_) | Execution::StepAtOnce(_) => Some(Intent::Move(Footwork::Stop)),
                Execution::BlockOnSight => Some(Intent::Release),
                _ if !fight.can_act(self.by) => None,
                Execution::Use(name, _) => Some(Intent::Use { ability: name.clone(), at: None }),
                Execution::Dodge(_) => Some(Intent::Dodge),
                _ => Some(Intent::Parry),
            });
        }
        let is_tap = |intent: &Intent| match intent.request() {
            Some(Request::Button(button @ (Button::Parry | Button::Dodge))) => fight.has_own(self.by, button),
            request => matches!(request, Some(Request::Use(_))),
        };
        if !matches!(self.play, Execution::BlockOnSight) && intents.iter().any(is_tap) {
            intents.push(Intent::Release);
        }
        orders.extend(intents.into_iter().map(|intent| Order { by: self.by, intent }));
    }
}

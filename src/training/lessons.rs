//! The tutorial: short drills, each of which checks one skill against what really happened.

use super::syllabus::{LESSONS, Lesson, Skill};
use super::{Drill, Dummy, review_hit};
use crate::basics::units::{Tick, ticks};
use crate::basics::{FighterId, Name};
use crate::bout::{Bout, History, Input, Retune};
use crate::content::Setting;
use crate::fight::{Controller, Fight, Happening, Logged, Means};
use crate::melee::{Action, BindEnd, Cause, ClashOutcome, Guard, Pick, Recovery, WhiffReason};
use crate::physics::Hand;

const PRAISE_S: f32 = 1.2;

#[derive(Clone, Debug)]
pub struct Tutorial {
    pub index: usize,
    /// What has been done so far of a skill that has several parts.
    done: Vec<usize>,
    passed_at: Option<Tick>,
    partner: FighterId,
    second: FighterId,
    has_begun: bool,
    /// Whether the partner has whiffed, and not yet recovered.
    is_partner_open: bool,
}

impl Tutorial {
    pub const COUNT: usize = LESSONS.len();

    /// Needs fighters named `partner` and `second`.
    pub fn new(fight: &Fight, index: usize) -> Option<Self> {
        let [partner, second] = ["partner", "second"].map(|name| fight.setup().find(&Name::new(name)));
        Some(Self {
            index,
            done: Vec::new(),
            passed_at: None,
            partner: partner?,
            second: second?,
            has_begun: false,
            is_partner_open: false,
        })
    }

    /// None once every lesson is passed.
    pub fn lesson(&self) -> Option<&'static Lesson> {
        LESSONS.get(self.index)
    }

    pub fn teaches_a_step(&self) -> bool {
        self.lesson().is_some_and(|lesson| matches!(lesson.skill, Skill::StepBack | Skill::Punish))
    }

    pub fn is_passed(&self) -> bool {
        self.passed_at.is_some()
    }

    /// How many parts are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        let parts = match self.lesson().map(|lesson| lesson.skill) {
            Some(Skill::Guard) => 4,
            Some(Skill::Two | Skill::Shield) => 2,
            _ => 1,
        };
        (self.done.len(), parts)
    }

    pub fn skip(&mut self) {
        (self.index, self.passed_at, self.has_begun) = ((self.index + 1).min(Self::COUNT), None, false);
        self.done.clear();
    }

    /// For when the fight has gone back, perhaps to before the lesson began.
    pub fn hand_out_again(&mut self) {
        (self.has_begun, self.passed_at) = (false, None);
    }

    /// Hands the partners their drills, and the pupil what it needs, as a lesson begins.
    pub fn inputs(&mut self, history: &History) -> Vec<Input> {
        let bout = history.bout();
        let (skill, mut inputs) = (self.lesson().map(|lesson| lesson.skill), Vec::new());
        if std::mem::replace(&mut self.has_begun, true) {
            return inputs;
        }
        for (by, drill) in [(self.partner, self.drill_for(skill, bout)), (self.second, Drill::first(bout))] {
            match drill.filter(|_| skill != Some(Skill::Two)) {
                Some(drill) => Dummy::new(by, drill).act(bout.fight(), &mut inputs),
                None => inputs.extend([Input::Drill { by, brain: None }, Input::Brain { by, is_on: true }]),
            }
        }
        inputs.extend((skill == Some(Skill::Shield)).then(|| loan_of_a_shield(history)).flatten());
        inputs
    }

    fn drill_for(&self, skill: Option<Skill>, bout: &Bout) -> Option<Drill> {
        let gauge = bout.gauge(self.partner);
        let repeat = |lines: &[Option<Guard>]| {
            let on_line = |&line| gauge.moves().iter().find(|choice: &&Pick| choice.attack.line() == line);
            Drill::repeating(
                "lesson",
                &lines.iter().filter_map(on_line).cloned().collect::<Vec<_>>(),
                false,
                bout,
            )
        };
        match skill {
            Some(Skill::Guard) => repeat(&[Guard::High, Guard::Left, Guard::Low, Guard::Right].map(Some)),
            Some(Skill::Parry | Skill::Riposte) => repeat(&[Some(Guard::Left)]),
            Some(Skill::StepBack | Skill::Punish | Skill::Dodge) => repeat(&[Some(Guard::High)]),
            Some(Skill::Beat | Skill::Shield) => repeat(&[None]),
            Some(Skill::Bind | Skill::Feint) => Drill::named("dummy_hold_left", bout),
            _ => Drill::first(bout),
        }
    }

    /// Looks at the tick just played.
    pub fn observe(&mut self, bout: &Bout) {
        let (Some(lesson), fight) = (self.lesson(), bout.fight()) else { return };
        for logged in fight.log() {
            match logged.happening {
                Happening::Whiff { by, .. } if by == self.partner => self.is_partner_open = true,
                Happening::Ready { by, .. } if by == self.partner => self.is_partner_open = false,
                _ => {}
            }
            if let Some(part) =
                self.part_shown(lesson.skill, logged, bout).filter(|part| !self.done.contains(part))
            {
                self.done.push(part);
            }
        }
        let (done, parts) = self.progress();
        if done >= parts && fight.tick() >= *self.passed_at.get_or_insert(fight.tick()) + ticks(PRAISE_S) {
            self.skip();
        }
    }

    /// Which part of the skill this happening shows, if any.
    fn part_shown(&self, skill: Skill, logged: &Logged, bout: &Bout) -> Option<usize> {
        let (fight, pupil) = (bout.fight(), bout.fight().setup().hero());
        let fencer = &fight.fighter(pupil).fencer;
        let is_shown = match (skill, &logged.happening) {
            (Skill::Reach, Happening::Hit { by, .. }) => {
                *by == pupil && review_hit(logged, bout, pupil).is_none()
            }
            (Skill::StepBack, Happening::Whiff { to, how, .. }) => {
                *to == Some(pupil) && *how == Some(WhiffReason::Short)
            }
            (Skill::Punish, Happening::Hit { by, to, .. }) => {
                *by == pupil && *to == self.partner && self.is_partner_open
            }
            (Skill::Land(name), Happening::Hit { by, attack: Means::Attack(attack), .. }) => {
                *by == pupil && attack.is(name)
            }
            (Skill::Guard, Happening::Clash { to, .. }) if *to == pupil => {
                return fencer.guard.map(|guard| guard as usize);
            }
            (Skill::Parry | Skill::Beat, Happening::Clash { to, outcome, .. }) => {
                *to == pupil && *outcome == ClashOutcome::Perfect
            }
            (Skill::Riposte, Happening::Hit { by, to, .. }) => {
                *by == pupil && fight.fighter(*to).fencer.recovery().is_some_and(Recovery::is_open)
            }
            (Skill::Bind, Happening::BindEnd { by, how, .. }) => {
                *by == pupil && !matches!(how, BindEnd::StepBack | BindEnd::Slipped | BindEnd::Broken)
            }
            (Skill::Dodge, Happening::Dodged { to, .. })
            | (Skill::Shield, Happening::Clash { to, with: Hand::Shield, .. }) => *to == pupil,
            (Skill::Dodge, Happening::Whiff { by, .. }) => {
                let has_landed = fencer.recovery().is_some_and(|recovery| recovery.cause == Cause::Dodge);
                *by == self.partner && (has_landed || matches!(fencer.action, Action::Dodge { .. }))
            }
            (Skill::Feint, Happening::Hit { by, .. }) => {
                *by == pupil && fencer.swing().is_some_and(|swing| swing.feinted_for() > 0)
            }
            (Skill::Shield, Happening::Hit { by, .. }) if *by == pupil => {
                return fencer.swing().filter(|swing| swing.attack.hand() == Hand::Shield).map(|_| 1);
            }
            (Skill::Two, Happening::Hit { by, to, .. }) if *by == pupil => return Some(to.0),
            _ => false,
        };
        is_shown.then_some(0)
    }
}

/// The tuning's first shield, as a retune so that a recording has it. None if the pupil has its own.
fn loan_of_a_shield(history: &History) -> Option<Input> {
    let (fight, pupil) = (history.fight(), history.fight().setup().hero());
    let (shield, _) =
        fight.rules().shields.iter().next().filter(|_| fight.fighter(pupil).kit.shield.is_none())?;
    let setting =
        Setting::parse(&format!("fighters.{}.shield={:?}", fight.setup().name_of(pupil), shield.as_str()));
    Some(Input::Retune(Retune::new(history.content(), vec![setting.ok()?]).ok()?.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fight::{Intent, Order};
    use crate::melee::{Fencer, Footwork, Side, Swing};
    use crate::script::Options;

    fn history() -> History {
        let content = Options::new().open_arena_to_play("tutorial", true).unwrap();
        let bout = Bout::new(&content.build().unwrap(), 1);
        History::new(content, bout, Vec::new())
    }

    /// What a pupil does besides following its drill.
    type Reflex = fn(&Fight, &Tutorial) -> Vec<Intent>;

    fn own(fight: &Fight) -> &Fencer {
        &fight.fighter(fight.setup().hero()).fencer
    }

    fn when(is_due: bool, intents: &[Intent]) -> Vec<Intent> {
        if is_due { intents.to_vec() } else { Vec::new() }
    }

    /// It tries each of the last few ticks before the blow, as a learner would.
    fn dodge(fight: &Fight, tutorial: &Tutorial) -> Vec<Intent> {
        let arrives_in = fight.fighter(tutorial.partner).fencer.swing().and_then(Swing::ticks_to_arrival);
        when(
            arrives_in == Some(1 + fight.tick() / 400 % 6),
            &[Intent::Move(Footwork::Left), Intent::Dodge, Intent::Move(Footwork::Stop)],
        )
    }

    fn feint(fight: &Fight, _: &Tutorial) -> Vec<Intent> {
        let swing = own(fight).swing().filter(|swing| swing.age == 12 && swing.feinted_for() == 0);
        let other = if swing.is_some_and(|swing| swing.attack.side == Some(Side::Left)) {
            Footwork::Right
        } else {
            Footwork::Left
        };
        when(swing.is_some(), &[Intent::Move(other), Intent::Strike, Intent::Move(Footwork::Stop)])
    }

    fn use_the_shield(fight: &Fight, tutorial: &Tutorial) -> Vec<Intent> {
        match tutorial.done.len() {
            0 => vec![Intent::Guard(Some(Guard::High))],
            _ if fight.distance(fight.setup().hero(), tutorial.partner) > 1.1 => {
                vec![Intent::Move(Footwork::Forward)]
            }
            _ => vec![Intent::Bash],
        }
    }

    /// The ticks that a pupil needs for a lesson, if it passes within a minute.
    fn attempt(index: usize, drill: Option<Drill>, reflex: Reflex) -> Option<Tick> {
        let mut history = history();
        let (mut tutorial, hero) =
            (Tutorial::new(history.fight(), index).unwrap(), history.fight().setup().hero());
        history.give([Input::Brain { by: hero, is_on: LESSONS[index].skill == Skill::Two }]);
        let mut pupil = drill.map(|drill| Dummy::new(hero, drill));
        (0..3600).find(|_| {
            let (fight, mut inputs) = (history.fight(), tutorial.inputs(&history));
            let extra =
                reflex(fight, &tutorial).into_iter().chain(fight.bind_of(hero).map(|_| Intent::Withdraw));
            if let Some(pupil) = &mut pupil {
                pupil.act(fight, &mut inputs);
            }
            inputs.extend(extra.map(|intent| Input::Order(Order { by: hero, intent })));
            history.give(inputs);
            history.step();
            tutorial.observe(history.bout());
            tutorial.index > index
        })
    }

    #[test]
    fn a_lesson_calls_an_attack_what_the_rest_of_the_screen_does() {
        for lesson in &LESSONS {
            if let Skill::Land(name) = lesson.skill {
                assert_eq!(lesson.title.to_lowercase(), name);
            }
        }
    }

    #[test]
    fn each_lesson_is_passed_by_its_skill_and_not_by_standing_there() {
        let bout = history().bout().clone();
        let (named, none): (_, Reflex) = (|name| Drill::named(name, &bout), |_, _| Vec::new());
        let gauge = bout.gauge(FighterId(0));
        let repeat = |name: &str| {
            let choice = gauge.moves().iter().rfind(|choice| choice.attack.name.is(name)).unwrap();
            Drill::repeating(name, std::slice::from_ref(choice), false, &bout)
        };
        for (index, lesson) in LESSONS.iter().enumerate() {
            let (drill, reflex): (_, Reflex) = match lesson.skill {
                Skill::Land(name) => (repeat(name), none),
                Skill::Reach => (repeat("default"), none),
                Skill::StepBack | Skill::Punish => (named("dummy_step"), none),
                Skill::Guard => (named("dummy_guard"), none),
                Skill::Parry | Skill::Beat => (named("dummy_parry"), none),
                Skill::Riposte => {
                    (named("dummy_parry"), |fight, _| when(own(fight).riposte_left > 0, &[Intent::Strike]))
                }
                Skill::Dodge => (None, dodge),
                Skill::Feint => (repeat("sweep"), feint),
                Skill::Bind => {
                    (repeat("sweep"), |fight, _| when(own(fight).swing().is_some(), &[Intent::Press]))
                }
                Skill::Two => (None, none),
                Skill::Shield => (None, use_the_shield),
            };
            assert!(attempt(index, drill, reflex).is_some(), "{} was not passed", lesson.title);
            assert!(attempt(index, Drill::first(&bout), none).is_none(), "{} passed itself", lesson.title);
        }
    }
}

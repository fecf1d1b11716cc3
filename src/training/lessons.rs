//! The tutorial: short drills, each of which checks one skill against what really happened.

use super::{Drill, Dummy, review_hit};
use crate::basics::units::{Tick, ticks};
use crate::basics::{FighterId, Name};
use crate::bout::{Bout, Input};
use crate::fight::{Controller, Fight, Happening, Logged, Means};
use crate::melee::{Astray, BindEnd, ClashOutcome, Guard, Move, Recovery};

const PRAISE_S: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Skill {
    Land(&'static str),
    /// Land a blow at its full strength.
    Reach,
    StepBack,
    /// Land a blow before the other has recovered from a whiff.
    Punish,
    /// Stop a blow on each of the four lines.
    Guard,
    Parry,
    Riposte,
    Beat,
    Bind,
    /// Land a blow on each of two opponents.
    Two,
}

#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    skill: Skill,
    pub title: &'static str,
    /// A command's name in braces stands for its key.
    pub text: &'static str,
}

const fn lesson(skill: Skill, title: &'static str, text: &'static str) -> Lesson {
    Lesson { skill, title, text }
}

const LESSONS: [Lesson; 15] = [
    lesson(
        Skill::Reach,
        "Reach",
        "Tap {forward} until your partner stands in the blue band. Wait a moment, then {strike}.",
    ),
    lesson(
        Skill::Land("default"),
        "The quick cut",
        "Standing still, {strike} is your quickest cut. {stand} forgets a step at once.",
    ),
    lesson(
        Skill::Land("overhead"),
        "Overhead",
        "Your step picks the attack. From nearby, tap {forward} and at once {strike}.",
    ),
    lesson(
        Skill::Land("thrust"),
        "Thrust",
        "From further off, {forward} and {strike} make a thrust. It reaches furthest.",
    ),
    lesson(
        Skill::Land("sweep"),
        "Sweep",
        "Get in reach. Step aside with {left} or {right}, and at once {strike}.",
    ),
    lesson(
        Skill::Land("diagonal"),
        "Diagonal",
        "Step in at an angle with {forward_left} or {forward_right}, and at once {strike}.",
    ),
    lesson(
        Skill::Land("rising"),
        "Rising slash",
        "Get close, then cut as you leave: {back}, and at once {strike}.",
    ),
    lesson(
        Skill::StepBack,
        "The step back",
        "The red arc is the edge of its blow. When it winds up, tap {back} to get outside.",
    ),
    lesson(
        Skill::Punish,
        "Punish the whiff",
        "Step back again. As its blade goes by, step in and strike: {forward}, {strike}.",
    ),
    lesson(
        Skill::Guard,
        "Guards",
        "Guard where the front view turns red: {guard_high} high, {guard_low} low, {guard_left} left, {guard_right} right.",
    ),
    lesson(
        Skill::Parry,
        "Parry",
        "Hold {guard_left}. When the bar is full and the blade starts to move, push into it with {parry}.",
    ),
    lesson(
        Skill::Riposte,
        "Riposte",
        "Parry again ({guard_left}, {parry}), then {strike} at once: a riposte is twice as quick.",
    ),
    lesson(
        Skill::Beat,
        "Beat",
        "No guard stops a thrust. Just before its bar is full, knock it aside with {beat}.",
    ),
    lesson(
        Skill::Bind,
        "The bind",
        "Up close, sweep at the guard ({right}, {strike}); {strike} again at \"press on\". Pick an exit.",
    ),
    lesson(
        Skill::Two,
        "Two opponents",
        "Keep one behind the other, and hit both. {next_target} changes target.",
    ),
];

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

    pub fn is_passed(&self) -> bool {
        self.passed_at.is_some()
    }

    /// How many parts are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        let parts = match self.lesson().map(|lesson| lesson.skill) {
            Some(Skill::Guard) => 4,
            Some(Skill::Two) => 2,
            _ => 1,
        };
        (self.done.len(), parts)
    }

    pub fn skip(&mut self) {
        (self.index, self.passed_at, self.has_begun) = ((self.index + 1).min(Self::COUNT), None, false);
        self.done.clear();
    }

    /// Hands the partners their drills, as a lesson begins.
    pub fn inputs(&mut self, bout: &Bout) -> Vec<Input> {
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
        inputs
    }

    fn drill_for(&self, skill: Option<Skill>, bout: &Bout) -> Option<Drill> {
        let gauge = bout.gauge(self.partner);
        let repeat = |lines: &[Option<Guard>]| {
            let on_line = |&line| gauge.moves().iter().find(|choice: &&Move| choice.attack.line() == line);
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
            Some(Skill::StepBack | Skill::Punish) => repeat(&[Some(Guard::High)]),
            Some(Skill::Beat) => repeat(&[None]),
            Some(Skill::Bind) => Drill::named("dummy_hold_left", bout),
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
        let is_shown = match (skill, &logged.happening) {
            (Skill::Reach, Happening::Hit { by, .. }) => {
                *by == pupil && review_hit(logged, bout, pupil).is_none()
            }
            (Skill::StepBack, Happening::Whiff { to, how, .. }) => {
                *to == Some(pupil) && *how == Some(Astray::Short)
            }
            (Skill::Punish, Happening::Hit { by, to, .. }) => {
                *by == pupil && *to == self.partner && self.is_partner_open
            }
            (Skill::Land(name), Happening::Hit { by, attack: Means::Attack(attack), .. }) => {
                *by == pupil && attack.is(name)
            }
            (Skill::Guard, Happening::Clash { to, .. }) if *to == pupil => {
                return fight.fighter(pupil).fencer.guard.map(|guard| guard as usize);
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
            (Skill::Two, Happening::Hit { by, to, .. }) if *by == pupil => return Some(to.0),
            _ => false,
        };
        is_shown.then_some(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fight::{Intent, Order};
    use crate::script::Options;

    fn tutorial() -> Bout {
        Bout::new(&Options::new().open_arena_to_play("tutorial", true).unwrap().build().unwrap(), 1)
    }

    /// The ticks that a pupil needs for a lesson, if it passes within a minute.
    fn attempt(index: usize, drill: Option<Drill>, also: Option<&Intent>) -> Option<Tick> {
        let mut bout = tutorial();
        let (mut tutorial, hero) = (Tutorial::new(bout.fight(), index).unwrap(), bout.fight().setup().hero());
        bout.minds_mut().switch(hero, true);
        let mut pupil = drill.map(|drill| Dummy::new(hero, drill));
        (0..3600).find(|_| {
            let (fight, mut inputs) = (bout.fight(), tutorial.inputs(&bout));
            let is_due = |intent: &Intent| match intent {
                Intent::Press => fight.fighter(hero).fencer.swing().is_some(),
                _ => fight.fighter(hero).fencer.riposte_left > 0,
            };
            let extra =
                also.cloned().filter(is_due).into_iter().chain(fight.bind_of(hero).map(|_| Intent::Withdraw));
            pupil.iter_mut().for_each(|pupil| pupil.act(fight, &mut inputs));
            inputs.extend(extra.map(|intent| Input::Order(Order { by: hero, intent })));
            bout.step(&inputs);
            tutorial.observe(&bout);
            tutorial.index > index
        })
    }

    #[test]
    fn each_lesson_is_passed_by_its_skill_and_not_by_standing_there() {
        let (bout, named) = (tutorial(), |name| Drill::named(name, &tutorial()));
        let gauge = bout.gauge(FighterId(0));
        let repeat = |name: &str| {
            let choice = gauge.moves().iter().rfind(|choice| choice.attack.name.is(name)).unwrap();
            Drill::repeating(name, std::slice::from_ref(choice), false, &bout)
        };
        for (index, lesson) in LESSONS.iter().enumerate() {
            let (drill, also) = match lesson.skill {
                Skill::Land(name) => (repeat(name), None),
                Skill::Reach => (repeat("default"), None),
                Skill::StepBack | Skill::Punish => (named("dummy_step"), None),
                Skill::Guard => (named("dummy_guard"), None),
                Skill::Parry | Skill::Beat => (named("dummy_parry"), None),
                Skill::Riposte => (named("dummy_parry"), Some(Intent::Strike)),
                Skill::Bind => (repeat("sweep"), Some(Intent::Press)),
                Skill::Two => (None, None),
            };
            assert!(attempt(index, drill, also.as_ref()).is_some(), "{} was not passed", lesson.title);
            assert!(attempt(index, Drill::first(&bout), None).is_none(), "{} passed itself", lesson.title);
        }
    }
}

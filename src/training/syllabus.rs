//! What the tutorial teaches, in order and in its own words.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Skill {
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
    /// Be dodging as a blow goes by.
    Dodge,
    /// Land a blow that began as another.
    Feint,
    Bind,
    /// Land a blow on each of two opponents.
    Two,
    /// Stop a blow with the shield, and land a bash.
    Shield,
}

#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    pub(super) skill: Skill,
    pub title: &'static str,
    /// A command's name in braces stands for its key.
    pub text: &'static str,
}

impl Lesson {
    pub(super) fn teaching(skill: Skill) -> Option<&'static Self> {
        LESSONS.iter().find(|lesson| lesson.skill == skill)
    }

    pub fn index(&self) -> usize {
        LESSONS.iter().position(|lesson| lesson.skill == self.skill).unwrap_or(0)
    }
}

const fn lesson(skill: Skill, title: &'static str, text: &'static str) -> Lesson {
    Lesson { skill, title, text }
}

pub(super) const LESSONS: [Lesson; 18] = [
    lesson(
        Skill::Reach,
        "Reach",
        "Tap {forward} until your partner stands in the blue band. Wait a moment, then {strike}.",
    ),
    lesson(
        Skill::Land("default"),
        "Default",
        "With no step, {strike} makes the default attack, your quickest. {stand} forgets a step at once.",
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
        "Rising",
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
        "Guard the side that turns red: {guard_high} high, {guard_low} low, {guard_left} left, {guard_right} right.",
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
        Skill::Dodge,
        "Dodge",
        "Just as the blade falls, tap {left} or {right} and at once {dodge}. For a moment nothing can touch you.",
    ),
    lesson(
        Skill::Feint,
        "Feint",
        "Begin a sweep at its guard ({right}, {strike}), and at once change sides: {left}, {strike}.",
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
    lesson(
        Skill::Shield,
        "The shield",
        "A shield stops a thrust: hold {guard_high}. While your partner is thrown open, step in and bash with {bash}.",
    ),
];

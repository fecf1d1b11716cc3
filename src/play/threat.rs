//! The blow that the viewer must answer first, and the keys that answer it. No rule is restated
//! here: each key is tried in a copy of the fight.

use serde::Serialize;

use super::{Command, Scene};
use crate::basics::units::{Tick, progress};
use crate::basics::{FighterId, Name};
use crate::fight::{Fight, Intent, Timed};
use crate::melee::{Button, Footwork, Guard, Swing, SwingPhase};
use crate::training::Bearing;
use crate::trial::{Fate, after};

/// Nobody lunges from further than this.
const FURTHEST_M: f32 = 8.0;
/// How long after its arrival a blow may still get past a guard.
const FOLLOW: Tick = 24;
/// A step is lit only while it would still work this much later, so that a hand has time for it.
const HAND: Tick = 6;
/// A guard that fails with less time than this may only be late.
const GUARD_TRAVEL: Tick = 18;
/// How long before a blow a timed answer is tried, the likeliest first.
const LEADS: [Tick; 6] = [9, 5, 13, 18, 2, 26];

#[derive(Clone, Copy, Debug, Serialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    /// Press it, and keep it down.
    Hold,
    Wait,
    Now,
}

#[derive(Clone, Debug, Serialize, PartialEq, Eq)]
pub struct Answer {
    pub command: Command,
    pub name: String,
    pub timing: Timing,
}

#[derive(Clone, Debug, Serialize)]
pub struct Threat {
    pub by: FighterId,
    /// As it looks, which a disguised attack is not.
    pub attack: Name,
    pub bearing: Bearing,
    /// None unless it is a cut.
    pub line: Option<Guard>,
    /// From 0 to 1.
    pub wound_up: f32,
    pub arrives_in: Tick,
    /// Whether it would touch the viewer or its guard, where the viewer stands.
    pub reaches: bool,
    /// Whether it would get past the guard of its own line, or has none.
    pub is_unguardable: bool,
    pub answer: Option<Answer>,
    /// The one step that takes the viewer out of its way.
    #[serde(skip)]
    pub escape: Option<Footwork>,
}

/// One blow, in a copy of the fight in which the viewer stands still.
struct Blow<'a> {
    fight: &'a Fight,
    pair: [FighterId; 2],
    arrives_in: Tick,
    touches_in: Option<Tick>,
}

impl<'a> Blow<'a> {
    fn new(fight: &'a Fight, pair: [FighterId; 2]) -> Option<Self> {
        let arrives_in = fight.fighter(pair[0]).fencer.swing()?.ticks_to_arrival()?;
        let touches_in = Fate::of(fight, pair, &[], arrives_in + FOLLOW).1;
        Some(Self { fight, pair, arrives_in, touches_in })
    }

    fn fate(&self, steps: &[Timed]) -> Fate {
        Fate::of(self.fight, self.pair, steps, self.arrives_in + FOLLOW).0
    }

    fn guard(&self, line: Guard) -> Option<Answer> {
        let (command, _) = Command::GUARDS.into_iter().find(|&(_, guard)| guard == line)?;
        let holds = self.fate(&after(0, [Intent::Guard(Some(line))])) != Fate::Wounds;
        holds.then(|| Answer { command, name: "guard".into(), timing: Timing::Hold })
    }

    /// A press that would do at some moment, and whether that moment is now.
    fn timed(&self, command: Command, intent: &Intent, name: &str) -> Option<Answer> {
        let left = self.touches_in?.checked_sub(self.fight.lag_of(self.pair[1]))?;
        let fate = |delay| self.fate(&after(delay, [intent.clone()]));
        let (now, mut later) = (fate(0), Fate::Wounds);
        for delay in LEADS.into_iter().filter_map(|lead| left.checked_sub(lead)) {
            if now.max(later) < Fate::Parried {
                later = later.max(fate(delay));
            }
        }
        let timing = match () {
            () if now >= Fate::Parried => Timing::Now,
            () if later >= Fate::Parried || later > now => Timing::Wait,
            () if now == Fate::Stopped && command == Command::Parry => Timing::Hold,
            () if now == Fate::Stopped => Timing::Now,
            () => return None,
        };
        Some(Answer { command, name: name.to_owned(), timing })
    }

    fn own(&self, command: Command, button: Button) -> Option<Answer> {
        let name = self
            .fight
            .move_for(self.pair[1], button)
            .map_or_else(|| button.to_string(), |(name, _)| name.to_string());
        self.timed(command, &button.into(), &name)
    }

    fn escape(&self) -> Option<Footwork> {
        let tap = |step: Footwork, delay: Tick| {
            [after(delay, [Intent::Move(step)]), after(delay + step.tap(), [Intent::Move(Footwork::Stop)])]
                .concat()
        };
        let escapes = |&step: &Footwork| {
            [HAND, 0].into_iter().all(|delay| self.fate(&tap(step, delay)) == Fate::Misses)
        };
        self.touches_in
            .and_then(|_| [Footwork::Back, Footwork::Left, Footwork::Right].into_iter().find(escapes))
    }

    /// The guard that holds it: that of its line, or for a point whichever brings a shield in the way.
    fn any_guard(&self, line: Option<Guard>) -> Option<Answer> {
        let has_shield = self.fight.fighter(self.pair[1]).fencer.shield.is_some();
        let lines = line.into_iter().chain([Guard::Left, Guard::High].into_iter().filter(|_| has_shield));
        lines.filter(|_| self.fight.rules().melee.blades_meet).find_map(|line| self.guard(line))
    }
}

impl Threat {
    /// With `steps_only`, for a lesson in stepping, no other answer is offered.
    pub fn most_urgent(scene: Scene<'_>, steps_only: bool) -> Option<Self> {
        let (viewer, swing_of) = (scene.viewer, |by| scene.fight.fighter(by).fencer.swing());
        let is_coming = |&by: &FighterId| {
            scene.is_enemy(viewer, by) && swing_of(by).and_then(Swing::ticks_to_arrival).is_some()
        };
        let attackers: Vec<FighterId> = scene.near(viewer, FURTHEST_M).filter(is_coming).collect();
        if attackers.is_empty() || !scene.fighter(viewer).is_here() {
            return None;
        }
        let copy = scene.as_seen_by(viewer);
        let blows = attackers.into_iter().filter_map(|by| Blow::new(&copy, [by, viewer]));
        let blow = blows
            .filter(|blow| blow.touches_in.is_some() || scene.mark_of(blow.pair[0]) == Some(viewer))
            .min_by_key(|blow| (blow.touches_in.is_none(), blow.arrives_in, blow.pair[0]))?;
        let (by, swing) = (blow.pair[0], swing_of(blow.pair[0])?);
        let (line, has_own_parry) = (swing.apparent_line(), scene.has_own(viewer, Button::Parry));
        let (guard, escape) = (blow.any_guard(line), blow.escape());
        let blades_meet = scene.rules().melee.blades_meet;
        let fencer = &scene.fighter(viewer).fencer;
        let had_its_chance = (line.is_some() && fencer.guard == line) || blow.arrives_in >= GUARD_TRAVEL;
        let is_unguardable = blades_meet && guard.is_none() && had_its_chance && scene.can_act(viewer);
        let beat = || {
            (blades_meet && !has_own_parry && line.is_none())
                .then(|| blow.timed(Command::Beat, &Intent::Beat, "beat"))?
        };
        let dodge = || {
            (escape.is_none() || scene.has_own(viewer, Button::Dodge))
                .then(|| blow.own(Command::Dodge, Button::Dodge))?
        };
        let parry = || has_own_parry.then(|| blow.own(Command::Parry, Button::Parry))?;
        let answer = (!steps_only).then(|| parry().or(guard).or_else(beat).or_else(dodge)).flatten();
        // A blow that is being held may come at any time.
        let is_held = |answer: &Answer| answer.timing == Timing::Now && swing.is_poised();
        Some(Self {
            by,
            attack: swing.apparent().reported_name().clone(),
            bearing: Bearing::of(by, viewer, &scene),
            line,
            wound_up: if swing.phase == SwingPhase::Windup {
                progress(swing.elapsed, swing.windup)
            } else {
                1.0
            },
            arrives_in: blow.touches_in.unwrap_or(blow.arrives_in),
            reaches: blow.touches_in.is_some(),
            is_unguardable: is_unguardable && blow.touches_in.is_some(),
            answer: answer.map(|answer| {
                if is_held(&answer) { Answer { timing: Timing::Wait, ..answer } } else { answer }
            }),
            escape,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bout::{Bout, Input};
    use crate::fight::{Happening, Order};
    use crate::script::Options;

    /// Whether a press saves the hero from the attack under way, with the real brains playing on.
    fn saves(bout: &Bout, by: FighterId, steps: &[Timed]) -> bool {
        let (mut bout, hero, start) = (bout.clone(), bout.fight().setup().hero(), bout.fight().tick());
        let age = |bout: &Bout| bout.fight().fighter(by).fencer.swing().map(|swing| swing.age);
        loop {
            let due = steps.iter().filter(|step| start + step.tick == bout.fight().tick());
            let inputs: Vec<Input> =
                due.map(|step| Input::Order(Order { by: hero, intent: step.intent.clone() })).collect();
            let (before, wounds) = (
                age(&bout),
                |happening: &Happening| matches!(*happening, Happening::Hit { by: from, to, .. } if [from, to] == [by, hero]),
            );
            if bout.step(&inputs).iter().any(|logged| wounds(&logged.happening)) {
                return false;
            }
            if age(&bout) <= before {
                return true;
            }
        }
    }

    /// The presses that are lit just now, each as a player would make it.
    fn lit(threat: &Threat) -> Vec<Vec<Timed>> {
        let stop = || Intent::Move(Footwork::Stop);
        let answer =
            threat.answer.as_ref().filter(|answer| answer.timing != Timing::Wait).map(|answer| match answer
                .command
            {
                Command::Parry => Intent::Parry,
                Command::Beat => Intent::Beat,
                Command::Dodge => Intent::Dodge,
                command => Intent::Guard(command.guard()),
            });
        let escape =
            threat.escape.map(|way| [after(0, [Intent::Move(way)]), after(way.tap(), [stop()])].concat());
        answer.map(|intent| after(0, [stop(), intent])).into_iter().chain(escape).collect()
    }

    #[test]
    fn the_lit_key_pressed_in_time_works_nineteen_times_in_twenty() {
        let games = [
            "salle",
            "duel",
            "warden",
            "yard",
            "pincer",
            "shieldwall",
            "examples/games/deflect/arenas/boss.ron",
            "examples/games/brawl/arenas/ring.ron",
        ];
        for arena in games {
            let loaded =
                Options::new().set("fighters.hero.brain=duelist").open_arena(arena).unwrap().build().unwrap();
            let (hero, mut tried, mut saved) = (loaded.setup.hero(), 0, 0);
            for seed in 0..8 {
                let mut bout = Bout::new(&loaded, seed);
                while bout.fight().decision().is_none() && bout.fight().tick() < 2400 {
                    bout.step([]);
                    let scene = Scene { fight: bout.fight(), viewer: hero };
                    // Until it is committed a blow may become another, and the light would follow that.
                    let is_committed = |threat: &Threat| {
                        scene.fighter(threat.by).fencer.swing().is_some_and(Swing::is_committed)
                    };
                    let threat =
                        scene.tick().is_multiple_of(4).then(|| Threat::most_urgent(scene, false)).flatten();
                    let Some(threat) = threat.filter(|threat| threat.reaches && is_committed(threat)) else {
                        continue;
                    };
                    let mut unaided = bout.clone();
                    unaided.minds_mut().switch(hero, false);
                    for steps in lit(&threat) {
                        (tried, saved) = (tried + 1, saved + u32::from(saves(&unaided, threat.by, &steps)));
                    }
                }
            }
            println!("{arena}: {saved} of {tried}");
            assert!(tried >= 40 && 100 * saved >= 95 * tried, "{arena}: {saved} of {tried}");
        }
    }
}

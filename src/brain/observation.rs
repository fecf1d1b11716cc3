//! All that a brain may know: its own fighter at once, the ground and the rules, and the others
//! as they were a moment ago. It holds the fight privately, so no skill can read an input, a die
//! or the future.

use std::sync::Arc;

use glam::Vec2;

use super::sight::{Sighting, View};
use crate::ability::Spell;
use crate::arena::Grid;
use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::fight::{Clause, Condition, Datum, Doing, Fight, Fighter, Intent, Reading, Setup, Whose};
use crate::melee::{Attack, Bind, Button, Exit, Footwork, Grapple, MeleeTuning, MoveTuning, Refusal};
use crate::physics::{Body, Hand, Held, Pose};
use crate::reach::Gauge;

#[derive(Clone, Copy)]
pub(super) struct Observation<'a> {
    fight: &'a Fight,
    view: View<'a>,
    pub id: FighterId,
    pub me: &'a Fighter,
    pub now: Tick,
}

/// Itself, the ground and the rules.
impl<'a> Observation<'a> {
    pub fn new(fight: &'a Fight, view: View<'a>, id: FighterId) -> Self {
        Self { fight, view, id, me: fight.fighter(id), now: fight.tick() }
    }

    pub fn setup(&self) -> &'a Setup {
        self.fight.setup()
    }

    pub fn melee(&self) -> &'a MeleeTuning {
        &self.fight.rules().melee
    }

    pub fn grid(&self) -> &'a Grid {
        &self.setup().grid
    }

    pub fn body(&self) -> &'a Body {
        self.fight.body(self.id)
    }

    pub fn weapon_pose(&self) -> Option<Pose> {
        self.fight.held(self.id, Hand::Weapon).map(Held::pose)
    }

    pub fn radius_m(&self) -> f32 {
        self.fight.radius_m(self.id)
    }

    /// Whether it could stand there, if only brushing a wall.
    pub fn has_room(&self, place: Vec2) -> bool {
        self.grid().has_room(place, self.radius_m() - 0.02)
    }

    pub fn doing(&self) -> Doing {
        self.fight.doing(self.id)
    }

    pub fn own_gauge(&self) -> &'a Arc<Gauge> {
        self.gauge(self.id)
    }

    /// What its class, armor, buffs and the ground multiply its walk by.
    pub fn move_speed(&self) -> f32 {
        self.fight.situation(self.id).move_speed
    }

    /// What the compass would show a player.
    pub fn attack_for(&self, button: Button, footwork: Footwork) -> Option<Attack> {
        self.fight.attack_for(self.id, button, footwork)
    }

    /// The move that its parry or its dodge makes, if it has one of its own and may make it now.
    pub fn move_for(&self, button: Button) -> Option<&'a MoveTuning> {
        self.fight
            .move_for(self.id, button)
            .filter(|(name, _)| self.fight.allows(self.id, name))
            .map(|(_, numbers)| &**numbers)
    }

    pub fn has_own(&self, button: Button) -> bool {
        self.fight.has_own(self.id, button)
    }

    /// What the keys would tell a player: that the move's terms forbid it.
    pub fn hindrance(&self, name: &Name) -> Option<Refusal> {
        self.fight.hindrance(self.id, name)
    }

    /// The same, for whatever an intent would make.
    pub fn hindrance_of(&self, intent: &Intent) -> Option<Refusal> {
        self.hindrance(&self.fight.call(self.id, &intent.request()?, Footwork::Stop)?.name)
    }

    /// Whether the compass shows the near attack for a step forward.
    pub fn is_close(&self, target: FighterId) -> bool {
        self.fight.distance(self.id, target) <= self.me.fencer.close_range_m(self.melee())
    }

    /// Pressure on the blade is felt and not seen, so it is known at once.
    pub fn bind(&self) -> Option<(&'a Bind, usize)> {
        self.fight.bind_of(self.id).and_then(|bind| Some((bind, bind.side_of(self.id)?)))
    }

    pub fn favours(&self, exit: Exit) -> bool {
        self.bind().is_some_and(|(bind, side)| bind.favours(side, exit, self.fight.world(), self.melee()))
    }

    pub fn grapple(&self) -> Option<&'a Grapple> {
        self.fight.grapple_of(self.id)
    }

    /// Whether it is in the middle of an exit from a bind, or of a stab or absorption in a grapple.
    pub fn is_straining(&self) -> bool {
        self.bind().is_some_and(|(bind, side)| bind.sides[side].effort.is_some())
            || self.grapple().is_some_and(|grapple| grapple.holder == self.id && grapple.action.is_some())
    }

    pub fn fallen_weapons(&self) -> impl Iterator<Item = Vec2> + use<'a> {
        self.fight.fallen().iter().map(|fallen| fallen.position)
    }

    pub fn has_weapon_in_reach(&self) -> bool {
        self.fight.weapon_in_reach(self.id).is_some()
    }
}

/// The others.
impl<'a> Observation<'a> {
    pub fn seen(&self, other: FighterId) -> &'a Sighting {
        self.view.of(other)
    }

    /// A fencer knows how far each weapon reaches.
    pub fn gauge(&self, id: FighterId) -> &'a Arc<Gauge> {
        self.view.gauge(id)
    }

    /// Where another probably is by now.
    pub fn place(&self, other: FighterId) -> Vec2 {
        self.view.place(other)
    }

    pub fn distance(&self, other: FighterId) -> f32 {
        self.place(other).distance(self.body().position)
    }

    /// Those worth a look. Where each of them is comes from its sighting.
    pub fn near(&self, reach_m: f32) -> impl Iterator<Item = FighterId> + use<'a> {
        let fight = self.fight;
        fight.near(self.id, reach_m)
    }

    pub fn is_friend(&self, other: FighterId) -> bool {
        self.fight.are_allies(self.id, other)
    }

    pub fn is_enemy(&self, other: FighterId) -> bool {
        self.fight.is_enemy(self.id, other)
    }

    pub fn friends_within(&self, reach_m: f32) -> impl Iterator<Item = FighterId> + use<'a> {
        let own = *self;
        self.near(reach_m).filter(move |&other| own.is_friend(other))
    }

    pub fn threats(&self) -> impl Iterator<Item = FighterId> + use<'a> {
        let fight = self.fight;
        fight.threats_to(self.id)
    }

    pub fn girth_m(&self, id: FighterId) -> f32 {
        self.fight.girth_m(id)
    }

    pub fn touching_m(&self, other: FighterId) -> f32 {
        self.fight.touching_m(self.id, other)
    }

    pub fn grapple_reach_m(&self, other: FighterId) -> f32 {
        self.fight.grapple_reach_m(self.id, other)
    }

    /// Those that have lasted long enough to be noticed.
    pub fn spells(&self) -> impl Iterator<Item = &'a Spell> + use<'a> {
        let delay = self.view.delay;
        self.fight.spells().iter().filter(move |spell| spell.age >= delay)
    }

    /// What a rule's clause reads.
    pub fn find(&self, clause: &Clause) -> Option<Datum> {
        let id = match clause.whose {
            Whose::Own => self.id,
            Whose::Target => self.me.target?,

            Whose::Absent => return None,
            Whose::Named(id) => id,
        };
        let toward_target = |measure: &dyn Fn(Vec2) -> f32| {
            self.me.target.map_or(Datum::Null, |target| Datum::Number(measure(self.seen(target).position)))
        };
        Some(match clause.reading {
            Reading::Name | Reading::TimeS => self.fight.read(id, clause.reading),
            reading if id != self.id || reading.tells_of_others() => self.view.noted(id, clause.reading)?,
            Reading::Distance => toward_target(&|place| place.distance(self.body().position)),
            Reading::Bearing => toward_target(&|place| self.fight.bearing(id, place)),
            reading => self.fight.read(id, reading),
        })
    }

    /// Whether a clause needs its field noted at every glance.
    pub fn reads_late(clause: &Clause) -> bool {
        clause.whose != Whose::Own || clause.reading.tells_of_others()
    }

    pub fn meets(&self, condition: &Condition) -> bool {
        condition.clauses.iter().all(|clause| clause.holds_for(self.find(clause).as_ref()))
    }
}

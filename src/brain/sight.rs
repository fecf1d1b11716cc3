//! What could be seen of each fighter a moment ago.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec2;

use super::tactics::SightTactics;
use crate::basics::FighterId;
use crate::basics::units::{Tick, seconds, ticks};
use crate::fight::{Datum, Fight, Reading};
use crate::melee::{Exit, GrappleAction, Guard, LinkOutcome, Part, Property, Swing};
use crate::reach::{Gauge, Gauges};
use crate::resolution::Stat;

/// Brains look and think once in this many ticks.
pub(super) const GLANCE: Tick = 3;

#[derive(Clone, Copy, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent fact about the swing")]
pub(super) struct SeenSwing {
    /// The attack's place in the catalog. Its variants count as one habit.
    pub attack: Option<usize>,
    /// The same for the very variant.
    pub variant: Option<usize>,
    pub line: Option<Guard>,
    pub part: Part,
    /// Whether it would catch a sidestep.
    pub is_wide: bool,
    /// A feint began with the attack that it was turned from.
    pub began_at: Tick,
    pub arrives_at: Tick,
    /// How far it lands from, on a body of ordinary size.
    pub reach_m: f32,
    pub block_energy: f32,
    /// How long after it began it can no longer be stopped by a blow.
    pub armor_after: Option<Tick>,
    pub is_committed: bool,
    pub is_feint: bool,
    /// Whether it was not seen at all, but expected from a habit.
    pub is_guess: bool,
}

impl SeenSwing {
    fn of(swing: &Swing, gauge: &Gauge, now: Tick) -> Option<Self> {
        let (arrives_at, attack) = (now + swing.ticks_to_arrival()?, swing.apparent());
        let (line, part) = (swing.apparent_line(), attack.part());
        let armor = attack.numbers.windows.iter().find(|window| window.does == Property::Armor);
        Some(Self {
            attack: gauge.index_of(attack.reported_name()).or_else(|| gauge.index_of(&attack.name)),
            variant: gauge.index_of(&attack.name),
            line,
            part,
            is_wide: matches!(line, Some(Guard::Left | Guard::Right)) || part == Part::Pommel,
            began_at: now.saturating_sub(swing.age + swing.feinted_for()),
            arrives_at,
            reach_m: gauge.reach(attack).map_or(0.0, |reach| reach.lands.to_m) + swing.carried_m(),
            block_energy: attack.numbers.block_energy,
            armor_after: armor.map(|window| swing.feinted_for() + ticks(window.from_s)),
            is_committed: swing.is_committed(),
            is_feint: swing.feinted_for() > 0,
            is_guess: false,
        })
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.attack, self.line) == (other.attack, other.line)
    }

    /// The same blow, expected again from a later start.
    pub fn again_from(self, began_at: Tick) -> Self {
        Self { began_at, arrives_at: began_at + self.startup(), is_guess: true, ..self }
    }

    pub fn later_by(self, ticks: i32) -> Self {
        Self { arrives_at: self.arrives_at.saturating_add_signed(ticks), ..self }
    }

    pub fn startup(&self) -> Tick {
        self.arrives_at.saturating_sub(self.began_at)
    }
}

/// The time that a swing leaves its maker unable to act.
#[derive(Clone, Copy, Debug)]
pub(super) struct BusySpan {
    /// When the stroke has gone by.
    pub from: Tick,
    pub outcome: Option<LinkOutcome>,
    pub after_hit: Tick,
    pub after_block: Tick,
    pub after_whiff: Tick,
}

impl BusySpan {
    fn of(swing: &Swing, now: Tick, tactics: &SightTactics) -> Self {
        let [after_hit, after_block, after_whiff] =
            [LinkOutcome::Hit, LinkOutcome::Block, LinkOutcome::Whiff]
                .map(|outcome| now + swing.ticks_left(outcome) + ticks(tactics.return_s));
        Self {
            from: now + swing.ticks_to_arrival().map_or(0, |left| left + ticks(tactics.passing_s)),
            outcome: swing.outcome,
            after_hit,
            after_block,
            after_whiff,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub position: Vec2,
    pub velocity: Vec2,
    pub facing: Vec2,
    pub health_share: f32,
    pub guard: Option<Guard>,
    pub swing: Option<SeenSwing>,
    pub lapse: Option<BusySpan>,
    /// The tick until which it is staggered or thrown open.
    pub open_until: Tick,
    pub can_be_seized: bool,
    pub is_casting: bool,
    pub exit: Option<Exit>,
    pub action: Option<GrappleAction>,
}

impl Sighting {
    fn of(id: FighterId, fight: &Fight, gauge: &Gauge, tactics: &SightTactics) -> Self {
        let (fighter, body) = (fight.fighter(id), fight.body(id));
        let (fencer, combatant) = (&fighter.fencer, &fighter.combatant);
        let limp_left =
            fencer.recovery().filter(|recovery| recovery.is_open()).map_or(0, |recovery| recovery.limp_left);
        Self {
            position: body.position,
            velocity: body.velocity,
            facing: body.facing,
            health_share: combatant.health / combatant.stats[Stat::Health],
            guard: fencer.guard,
            swing: fencer.swing().and_then(|swing| SeenSwing::of(swing, gauge, fight.tick())),
            lapse: fencer.swing().map(|swing| BusySpan::of(swing, fight.tick(), tactics)),
            open_until: fight.tick() + limp_left.max(combatant.poise.stagger_left),
            can_be_seized: fight.openness(id).is_some() && fight.grapple_of(id).is_none(),
            is_casting: fighter.caster.cast.is_some(),
            exit: fight
                .bind_of(id)
                .and_then(|bind| bind.sides[bind.side_of(id)?].effort)
                .map(|effort| effort.exit),
            action: fight.grapple_of(id).and_then(|grapple| grapple.action),
        }
    }
}

/// Everyone at one moment.
#[derive(Clone, Debug, Default)]
struct Glance {
    sightings: Vec<Sighting>,
    /// The fields that rules read, and each fighter's values of them, one fighter after another.
    watched: Arc<[Reading]>,
    noted: Vec<Datum>,
}

/// The last few glances, newest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Sight {
    glances: VecDeque<Glance>,
    pub gauges: Arc<Gauges>,
    /// Each fighter's, as of the last glance.
    fitted: Vec<Arc<Gauge>>,
    pub watched: Arc<[Reading]>,
    pub longest_delay: Tick,
}

impl Sight {
    pub fn take_up(&mut self, gauges: &Arc<Gauges>) {
        (self.gauges, self.fitted) = (Arc::clone(gauges), Vec::new());
    }

    /// None until it has had a glance.
    pub fn gauge(&self, id: FighterId) -> Option<&Gauge> {
        self.fitted.get(id.0).map(Arc::as_ref)
    }

    pub fn forget(&mut self) {
        self.glances.clear();
    }

    /// Gives each fighter a gauge that describes it as it is now.
    pub fn fit(&mut self, fight: &Fight) {
        for id in fight.setup().ids() {
            match self.fitted.get_mut(id.0) {
                Some(gauge) if gauge.fits(fight.fighter(id)) => {}
                Some(gauge) => *gauge = self.gauges.of(fight, id),
                None => self.fitted.push(self.gauges.of(fight, id)),
            }
        }
    }

    pub fn glance(&mut self, fight: &Fight, tactics: &SightTactics) {
        self.fit(fight);
        let depth = self.longest_delay.div_ceil(GLANCE) as usize + 1;
        self.glances.truncate(depth);
        let oldest = (self.glances.len() == depth).then(|| self.glances.pop_back());
        let mut glance = oldest.flatten().unwrap_or_default();
        glance.sightings.clear();
        glance
            .sightings
            .extend(fight.setup().ids().map(|id| Sighting::of(id, fight, &self.fitted[id.0], tactics)));
        if glance.watched != self.watched {
            glance.watched = Arc::clone(&self.watched);
        }
        glance.noted.clear();
        for id in fight.setup().ids() {
            glance.noted.extend(self.watched.iter().map(|&reading| fight.appearance(id, reading)));
        }
        self.glances.push_front(glance);
    }

    /// The fight as it was at least `delay` ticks ago, or as it began.
    pub fn view(&self, delay: Tick, tactics: &SightTactics) -> Option<View<'_>> {
        let glance = self.glances.get(delay.div_ceil(GLANCE) as usize).or(self.glances.back())?;
        let lead_s = tactics.lead_share * seconds(delay);
        (self.fitted.len() == glance.sightings.len()).then_some(View {
            glance,
            gauges: &self.fitted,
            delay,
            lead_s,
        })
    }

    pub fn bytes(&self) -> usize {
        let bytes =
            |glance: &Glance| size_of_val(glance.sightings.as_slice()) + size_of_val(glance.noted.as_slice());
        self.glances.iter().map(bytes).sum()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct View<'a> {
    glance: &'a Glance,
    gauges: &'a [Arc<Gauge>],
    pub delay: Tick,
    lead_s: f32,
}

impl<'a> View<'a> {
    pub fn of(&self, id: FighterId) -> &'a Sighting {
        &self.glance.sightings[id.0]
    }

    pub fn gauge(&self, id: FighterId) -> &'a Arc<Gauge> {
        &self.gauges[id.0]
    }

    pub fn place(&self, id: FighterId) -> Vec2 {
        self.of(id).position + self.of(id).velocity * self.lead_s
    }

    /// None if no rule was watching that field at the time.
    pub fn noted(&self, id: FighterId, reading: Reading) -> Option<Datum> {
        let watched = &self.glance.watched;
        let column = watched.iter().position(|&known| known == reading)?;
        self.glance.noted.get(id.0 * watched.len() + column).cloned()
    }
}

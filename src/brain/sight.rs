//! What could be seen of each fighter a moment ago.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec2;

use crate::basics::FighterId;
use crate::basics::units::{Tick, seconds};
use crate::fight::Fight;
use crate::melee::{Deed, Exit, Guard, Outcome, Part, Swing};
use crate::reach::{Gauge, Gauges};
use crate::resolution::Stat;

/// Brains look and think once in this many ticks.
pub(super) const GLANCE: Tick = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct SeenSwing {
    /// The attack's place in the catalog. Its variants count as one habit.
    pub attack: Option<usize>,
    pub line: Option<Guard>,
    pub part: Part,
    /// Whether it would catch a sidestep.
    pub is_wide: bool,
    pub began_at: Tick,
    pub arrives_at: Tick,
    /// How far it lands from, on a body of ordinary size.
    pub reach_m: f32,
    pub block_energy: f32,
}

impl SeenSwing {
    fn of(swing: &Swing, gauge: &Gauge, now: Tick) -> Option<Self> {
        let (arrives_at, attack) = (now + swing.ticks_to_arrival()?, swing.apparent());
        let (line, part) = (swing.apparent_line(), attack.part());
        Some(Self {
            attack: gauge.index_of(attack.reported_name()).or_else(|| gauge.index_of(&attack.name)),
            line,
            part,
            is_wide: matches!(line, Some(Guard::Left | Guard::Right)) || part == Part::Pommel,
            began_at: now - swing.age,
            arrives_at,
            reach_m: gauge.reach(attack).map_or(0.0, |reach| reach.lands.to_m) + swing.carried_m(),
            block_energy: attack.numbers.block_energy,
        })
    }
}

/// The time that a swing leaves its maker unable to act.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lapse {
    /// When the stroke has gone by.
    pub from: Tick,
    pub outcome: Option<Outcome>,
    pub after_block: Tick,
    pub after_whiff: Tick,
}

impl Lapse {
    fn of(swing: &Swing, now: Tick) -> Self {
        /// About how long a weapon takes to come back on guard, and a stroke to pass once it arrives.
        const RETURN: Tick = 12;
        const PASSING: Tick = 6;
        let [after_block, after_whiff] =
            [Outcome::Block, Outcome::Whiff].map(|outcome| now + swing.ticks_left(outcome) + RETURN);
        Self {
            from: now + swing.ticks_to_arrival().map_or(0, |ticks| ticks + PASSING),
            outcome: swing.outcome,
            after_block,
            after_whiff,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Glimpse {
    pub position: Vec2,
    pub velocity: Vec2,
    pub facing: Vec2,
    pub health_share: f32,
    pub guard: Option<Guard>,
    pub swing: Option<SeenSwing>,
    pub lapse: Option<Lapse>,
    /// The tick until which it is staggered or thrown open.
    pub open_until: Tick,
    pub can_be_seized: bool,
    pub is_casting: bool,
    pub exit: Option<Exit>,
    pub deed: Option<Deed>,
}

impl Glimpse {
    fn of(id: FighterId, fight: &Fight, gauge: &Gauge) -> Self {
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
            lapse: fencer.swing().map(|swing| Lapse::of(swing, fight.tick())),
            open_until: fight.tick() + limp_left.max(combatant.poise.stagger_left),
            can_be_seized: fight.openness(id).is_some(),
            is_casting: fighter.caster.cast.is_some(),
            exit: fight
                .bind_of(id)
                .and_then(|bind| bind.sides[bind.side_of(id)?].effort)
                .map(|effort| effort.exit),
            deed: fight.grapple_of(id).and_then(|grapple| grapple.deed),
        }
    }
}

/// The last few glances, newest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Sight {
    glances: VecDeque<Vec<Glimpse>>,
    pub gauges: Arc<Gauges>,
    /// Each fighter's, as of the last glance.
    fitted: Vec<Arc<Gauge>>,
}

impl Sight {
    pub fn take_up(&mut self, gauges: &Arc<Gauges>) {
        (self.gauges, self.fitted) = (Arc::clone(gauges), Vec::new());
    }

    pub fn glance(&mut self, fight: &Fight, longest_delay: Tick) {
        for id in fight.setup().ids() {
            match self.fitted.get_mut(id.0) {
                Some(gauge) if gauge.fits(fight.fighter(id)) => {}
                Some(gauge) => *gauge = self.gauges.of(fight, id),
                None => self.fitted.push(self.gauges.of(fight, id)),
            }
        }
        let depth = longest_delay.div_ceil(GLANCE) as usize + 1;
        self.glances.truncate(depth);
        let mut glance = if self.glances.len() == depth {
            self.glances.pop_back().unwrap_or_default()
        } else {
            Vec::new()
        };
        glance.clear();
        glance.extend(fight.setup().ids().map(|id| Glimpse::of(id, fight, &self.fitted[id.0])));
        self.glances.push_front(glance);
    }

    /// The fight as it was at least `delay` ticks ago, or as it began.
    pub fn view(&self, delay: Tick) -> Option<View<'_>> {
        let glimpses = self.glances.get(delay.div_ceil(GLANCE) as usize).or(self.glances.back())?;
        Some(View { glimpses, gauges: &self.fitted, delay_s: seconds(delay) })
    }

    pub fn bytes(&self) -> usize {
        self.glances.iter().map(|glance| size_of_val(glance.as_slice())).sum()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct View<'a> {
    glimpses: &'a [Glimpse],
    gauges: &'a [Arc<Gauge>],
    delay_s: f32,
}

impl<'a> View<'a> {
    pub fn of(&self, id: FighterId) -> &'a Glimpse {
        &self.glimpses[id.0]
    }

    /// A fencer knows how far each weapon reaches.
    pub fn gauge(&self, id: FighterId) -> &'a Arc<Gauge> {
        &self.gauges[id.0]
    }

    /// Where it probably is by now. People lead a moving target, though not by the whole delay.
    pub fn place(&self, id: FighterId) -> Vec2 {
        self.of(id).position + self.of(id).velocity * (0.5 * self.delay_s)
    }
}

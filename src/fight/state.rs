//! The fight itself, and the step that advances it.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::blows::Delivery;
use super::filter::Pairs;
use super::gate::Gate;
use super::setup::Entrant;
use super::{Fighter, Happening, Logged, Order, Rules, Setup, TeamId};
use crate::ability::Spell;
use crate::arena::Tile;
use crate::basics::FighterId;
use crate::basics::quirks::Quirk;
use crate::basics::units::Tick;
use crate::melee::{Armament, Bind, Context, Engagements, Figure, Grapple, Mark, Situation};
use crate::physics::{Body, Hand, Held, HeldId, Report, Scratch, World};
use crate::resolution::{BuffKind, Stat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    /// None for a draw.
    pub winner: Option<TeamId>,
    pub tick: Tick,
}

/// A weapon on the floor.
#[derive(Clone, Debug)]
pub struct Fallen {
    pub armament: Armament,
    pub position: Vec2,
    pub direction: Vec2,
}

/// A line of the consent tracker.
#[derive(Clone, Copy, Debug)]
pub struct Absorption {
    pub by: FighterId,
    pub victim: FighterId,
    pub context: Context,
}

/// A plain value: a clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Fight {
    pub(super) setup: Arc<Setup>,
    pub(super) seed: u64,
    pub(super) tick: Tick,
    pub(super) world: World,
    pub(super) fighters: Vec<Fighter>,
    pub(super) engagements: Engagements,
    pub(super) spells: Vec<Spell>,
    pub(super) fallen: Vec<Fallen>,
    pub(super) absorptions: Vec<Absorption>,
    pub(super) waves_come: Vec<bool>,
    pub(super) decision: Option<Decision>,
    /// The last tick's happenings.
    pub(super) log: Vec<Logged>,
    /// Blows waiting to be resolved together.
    pub(super) deliveries: Vec<Delivery>,
    /// What happened on the last tick after the triggers had looked.
    pub(super) unseen: Vec<Happening>,
    pub(super) scratch: Scratch,
}

impl Fight {
    pub fn new(setup: Arc<Setup>, seed: u64) -> Self {
        let waiting = |entrant: &Entrant| Body { present: false, ..Body::new(entrant.spec.at, Vec2::X) };
        let mut fight = Self {
            seed,
            tick: 0,
            world: World::new(setup.entrants.iter().map(waiting).collect()),
            fighters: setup.entrants.iter().map(|entrant| Fighter::new(entrant, 0, &setup.rules)).collect(),
            engagements: Engagements::default(),
            spells: Vec::new(),
            fallen: Vec::new(),
            absorptions: Vec::new(),
            waves_come: vec![false; setup.waves.len()],
            decision: None,
            log: Vec::new(),
            deliveries: Vec::new(),

            unseen: Vec::new(),
            scratch: Scratch::default(),
            setup,
        };
        fight.take_the_field();
        fight
    }

    /// Advances one tick. Orders apply in the order given.
    pub fn step(&mut self, orders: &[Order]) -> &[Logged] {
        self.log.clear();
        self.advance_actions();
        let orders = self.after_lag(orders);
        self.take_orders(&orders);
        self.fire_windows();
        self.steer();
        self.solve();
        self.track_zones();
        self.read_contacts();
        self.advance_grapples();
        self.advance_spells();
        self.resolve_blows();
        self.upkeep();
        self.tick += 1;
        &self.log
    }

    fn steer(&mut self) {
        for id in self.setup.ids() {
            if self.fighters[id.0].is_here() {
                let situation = self.situation(id);
                self.fighters[id.0].fencer.steer(
                    &mut figure(&mut self.world, id),
                    &situation,
                    &self.setup.rules.melee,
                );
            }
        }
        self.steer_binds();
        self.steer_grapples();
        self.steer_casters();
    }

    fn solve(&mut self) {
        let pairs = Pairs {
            gate: Gate { setup: &self.setup, fighters: &self.fighters },
            engagements: &self.engagements,
        };
        self.world.step(&self.setup.grid, &pairs, &self.setup.rules.physics, &mut self.scratch);
    }

    /// What the rest of the fight has to tell a fighter's fencer.
    pub fn situation(&self, id: FighterId) -> Situation {
        let (fighter, rules) = (self.fighter(id), self.rules());
        let (combatant, body) = (&fighter.combatant, self.body(id));
        let stagger = rules.combat.poise.of(combatant.poise.state);
        let is_bogged = self.setup.grid.tile_at(body.position) == Tile::Rough
            && !combatant.buffs.has(BuffKind::FreedomOfMovement);
        let ground = if is_bogged { rules.melee.footwork.rough_ground } else { 1.0 };
        let speed = combatant.stats[Stat::Speed] * combatant.buffs.movement(&rules.combat) * ground;
        Situation {
            mark: self.mark_of(id).map(|mark| Mark {
                position: self.body(mark).position,
                velocity: self.body(mark).velocity,
                size: self.body(mark).size,
            }),
            is_locked: fighter.target.is_some(),
            engagement: self.engagements.of(id),
            strength: combatant.stats[Stat::Strength],
            move_speed: speed * stagger.map_or(1.0, |stagger| stagger.movement),
            turn_speed: stagger.map_or(1.0, |stagger| stagger.turning),
            haste: combatant.buffs.attack_speed(),
            attack_speed: combatant.stats[Stat::AttackSpeed],
            size: body.size,
            energy: combatant.energy,
            is_staggered: combatant.poise.is_staggered(),
            is_reeling: combatant.poise.is_reeling(),
            gravity_m_s2: rules.physics.gravity_m_s2,
        }
    }

    /// Every push goes through here, since none moves one who is in armor.
    pub(super) fn push(&mut self, id: FighterId, impulse_n_s: Vec2) {
        let rules = &self.setup.rules;
        if !self.fighters[id.0].fencer.is_planted(&rules.melee) {
            self.world.body_mut(id.0).push(impulse_n_s, &rules.physics.body);
        }
    }

    pub(super) fn note(&mut self, happening: Happening) {
        self.log.push(Logged { tick: self.tick, happening, place: None, account: None });
    }

    pub(super) fn note_at(&mut self, place: Vec3, happening: Happening) {
        self.log.push(Logged { tick: self.tick, happening, place: Some(place), account: None });
    }

    /// Puts what the controllers had to say of the tick just played at the head of its log.
    pub fn announce(&mut self, happenings: impl Iterator<Item = Happening>) {
        let tick = self.tick.saturating_sub(1);
        self.log
            .splice(..0, happenings.map(|happening| Logged { tick, happening, place: None, account: None }));
    }

    /// The event that closes a run.
    pub fn end(&self) -> Logged {
        let hashes = self.hashes();
        let happening = Happening::End {
            winner: self.decision.and_then(|decision| decision.winner),
            hash: format!("{:016x}", hashes.bodies),
            state_hash: format!("{:016x}", hashes.whole),
            fighters: self.setup.ids().map(|id| self.readings(id)).collect(),
        };
        Logged { tick: self.tick, happening, place: None, account: None }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    pub(super) fn has_quirk(&self, quirk: Quirk) -> bool {
        self.rules().melee.quirks.has(quirk)
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The dice that are yet to be rolled come from this seed.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
    }

    pub fn tick(&self) -> Tick {
        self.tick
    }

    pub fn decision(&self) -> Option<Decision> {
        self.decision
    }

    pub fn fighter(&self, id: FighterId) -> &Fighter {
        &self.fighters[id.0]
    }

    pub fn body(&self, id: FighterId) -> &Body {
        &self.world.bodies()[id.0]
    }

    pub fn held(&self, id: FighterId, hand: Hand) -> Option<&Held> {
        self.world.held(HeldId { body: id.0, hand })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// What the solver reported on the last tick.
    pub fn contacts(&self) -> &Report {
        &self.scratch.report
    }

    /// What happened on the last tick.
    pub fn log(&self) -> &[Logged] {
        &self.log
    }

    pub fn can_act(&self, id: FighterId) -> bool {
        self.fighter(id).fencer.is_ready() && !self.fighter(id).combatant.poise.is_staggered()
    }

    /// In neither a bind nor a grapple.
    pub fn is_unengaged(&self, id: FighterId) -> bool {
        self.engagements.of(id).is_none()
    }

    pub fn binds(&self) -> &[Bind] {
        self.engagements.binds()
    }

    pub fn bind_of(&self, id: FighterId) -> Option<&Bind> {
        self.engagements.bind_of(id)
    }

    pub fn grapple_of(&self, id: FighterId) -> Option<&Grapple> {
        self.engagements.grapple_of(id)
    }

    pub fn spells(&self) -> &[Spell] {
        &self.spells
    }

    pub fn fallen(&self) -> &[Fallen] {
        &self.fallen
    }

    pub fn absorptions(&self) -> &[Absorption] {
        &self.absorptions
    }
}

pub(super) fn figure(world: &mut World, id: FighterId) -> Figure<'_> {
    let (body, [weapon, shield, ball]) = world.figure_mut(id.0);
    Figure { body, weapon, shield, ball }
}

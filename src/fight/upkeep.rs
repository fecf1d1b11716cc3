//! The end of a tick: staggers, deaths, timers, zones, waves and the decision.

use std::sync::Arc;

use super::wire::ZoneName;
use super::{Decision, Fight, Fighter, Goal, Happening, Presence, TeamId};
use crate::arena::zone_at;
use crate::basics::FighterId;
use crate::basics::quirks::Quirk;
use crate::basics::units::{TICK_S, Tick, ticks};
use crate::resolution::{Break, Buff, BuffKind, Combatant, GateVerdict, Stat};

impl Fight {
    pub(super) fn track_zones(&mut self) {
        if self.setup.zones.is_empty() {
            return;
        }
        for by in self.setup.ids() {
            let zone =
                zone_at(&self.setup.zones, self.body(by).position).filter(|_| self.fighter(by).is_here());
            let left = std::mem::replace(&mut self.fighters[by.0].zone, zone);
            if left != zone {
                let [left, entered] =
                    [left, zone].map(|zone| zone.map(|zone| ZoneName(self.setup.zones[zone].name.clone())));
                let happenings = [
                    left.map(|zone| Happening::ZoneExit { by, zone }),
                    entered.map(|zone| Happening::ZoneEnter { by, zone }),
                ];
                happenings.into_iter().flatten().for_each(|happening| self.note(happening));
            }
        }
    }

    pub(super) fn upkeep(&mut self) {
        for id in self.setup.ids() {
            match self.fighter(id).presence {
                Presence::Waiting => continue,
                Presence::Here => self.keep_up(id),
                Presence::Banished => self.settle(id),
                Presence::Dead { since } | Presence::Absorbed { since } => self.await_respawn(id, since),
            }
            self.run_timers(id);
        }
        let seen = self.log.len();
        let has_triggers = self.fighters.iter().any(|fighter| !fighter.triggers.is_empty());
        if has_triggers && self.fire_triggers() {
            self.settle_all();
        }
        let called = self.advance_phases();
        let keep_unseen = |fight: &mut Self| {
            fight.unseen = fight.log[seen..].iter().map(|logged| logged.happening.clone()).collect();
        };
        if has_triggers {
            keep_unseen(self);
        }
        let is_in_doubt = self.is_death_in_doubt();
        self.call_waves(&called, is_in_doubt);
        if !self.has_quirk(Quirk::SwaysOutliveCaster) {
            self.end_sways_of_the_fallen();
        }
        for id in self.setup.ids() {
            self.keep_target(id);
        }
        if has_triggers || !self.unseen.is_empty() {
            keep_unseen(self);
            self.unseen.retain(|_| has_triggers);
        }
        if self.decision.is_none() && !is_in_doubt {
            self.decision = self.decide().map(|winner| Decision { winner, tick: self.tick });
        }
    }

    fn settle_all(&mut self) {
        for id in self.setup.ids() {
            if self.fighter(id).is_standing() {
                self.settle(id);
            }
        }
    }

    fn end_sways_of_the_fallen(&mut self) {
        for id in self.setup.ids() {
            if self.fighter(id).swayed.is_some_and(|swayed| !self.fighter(swayed.by).is_standing()) {
                self.end_sway(id);
            }
        }
    }

    fn keep_up(&mut self, id: FighterId) {
        self.settle(id);
        if !self.fighter(id).is_here() {
            return;
        }
        if self.body(id).size < self.fighter(id).combatant.stats[Stat::Size] {
            self.fit_size(id);
        }
        let buffs: Vec<Buff> = self.fighter(id).combatant.buffs.all().to_vec();
        for buff in &buffs {
            self.gate_debuff(id, buff);
        }
        let fighter = &mut self.fighters[id.0];
        let is_attacking = fighter.fencer.swing().is_some() || fighter.fencer.is_casting();
        fighter.combatant.tick(is_attacking, &self.setup.rules.combat);

        fighter.drift_meters();
        for (index, buff) in buffs.iter().enumerate() {
            let is_first_of_kind = buffs[..index].iter().all(|earlier| earlier.kind != buff.kind);
            if is_first_of_kind && !self.fighter(id).combatant.buffs.has(buff.kind) {
                self.note(Happening::BuffEnd { to: id, buff: buff.kind });
            }
        }
        let fighter = &mut self.fighters[id.0];
        if self.setup.refill_s.is_some_and(|refill_s| self.tick >= fighter.harm.tick + ticks(refill_s)) {
            let full = Combatant::new(fighter.combatant.stats);
            (fighter.combatant.health, fighter.combatant.energy) = (full.health, full.energy);
        }
        if !buffs.is_empty() {
            self.settle(id);
        }
    }

    /// Damage over time asks the gate on every tick. A denial lifts the debuff, so it is reported once.
    fn gate_debuff(&mut self, to: FighterId, buff: &Buff) {
        if !buff.kind.is_debuff() {
            return;
        }
        if let GateVerdict::Denied(reason) = self.verdict(buff.by, to) {
            self.fighters[to.0].combatant.buffs.retain(|held| held != buff);
            self.note(Happening::Denied { by: buff.by, to, attack: None, source: None, reason });
        } else if BuffKind::DRAINS.contains(&buff.kind)
            && (!self.has_quirk(Quirk::LastHarmKills) || self.fighter(to).harm.tick != self.tick)
        {
            self.note_harm(to, buff.by, buff.strength * TICK_S);
        }
    }

    /// Looks at a fighter's bars, now that all of the tick's changes are in.
    fn settle(&mut self, id: FighterId) {
        let combatant = &mut self.fighters[id.0].combatant;
        let broken = combatant.settle(&self.setup.rules.combat);
        if self.setup.refill_s.is_some() {
            combatant.health = combatant.health.max(1.0);
        }
        if combatant.health <= 0.0 {
            let by = self.fighter(id).harm.by;
            self.note(Happening::Death { by, to: id });
            self.fell(id, by, Presence::Dead { since: self.tick });
        } else if let Some(broken) = broken {
            self.stagger(id, broken);
        }
    }

    fn stagger(&mut self, to: FighterId, broken: Break) {
        self.note(Happening::Stagger { to, state: broken.state, poise: broken.poise });
        // One who is held is kept up by its holder.
        if self.grapple_of(to).is_some_and(|grapple| grapple.held == to) {
            return;
        }
        self.break_off(to);
        self.fighters[to.0].fencer.stagger();
        let rules = &self.setup.rules;
        let points = rules.combat.poise.of(broken.state).map_or(0.0, |stagger| stagger.knockback);
        let body = self.body(to);
        let from =
            self.fighter(to).fought.map_or(body.position + body.facing, |other| self.body(other).position);
        let away = (body.position - from).normalize_or_zero();
        let is_from_front = away.dot(body.facing) <= 0.0;
        self.fighters[to.0].bested_by = self.fighters[to.0].fought.filter(|_| is_from_front);
        self.push(to, away * points * rules.combat.knockback_n_s);
    }

    /// Takes a fighter out for good, or until it respawns. Loss and grief follow a PvP death.
    pub(super) fn fell(&mut self, to: FighterId, by: Option<FighterId>, presence: Presence) {
        self.leave(to, presence);
        let fighter = &mut self.fighters[to.0];
        (fighter.combatant.health, fighter.swayed, fighter.form, fighter.target) = (0.0, None, None, None);
        let by = by.map(|by| self.answerable_for(by));
        let Some(by) = by.filter(|&by| self.verdict(by, to) != GateVerdict::NotAsked) else { return };
        let rules = Arc::clone(&self.setup.rules);
        let renown = self.fighters[to.0].standing.suffer_loss(&rules.pvp);
        self.note(Happening::Loss { by, to, renown });
        let standing = &mut self.fighters[by.0].standing;
        if standing.note_kill(to, self.tick, &rules.pvp) {
            let (strikes, suspended) = (standing.strikes, standing.suspended_left > 0);
            self.note(Happening::GriefStrike { by, to, strikes, suspended });
        }
    }

    /// When a fallen fighter comes back, if it does.
    pub fn respawn_tick(&self, id: FighterId) -> Option<Tick> {
        let (Presence::Dead { since } | Presence::Absorbed { since }) = self.fighter(id).presence else {
            return None;
        };
        self.setup
            .respawn_s
            .filter(|_| self.setup.entrants[id.0].spec.player)
            .map(|respawn_s| since + ticks(respawn_s))
    }

    fn await_respawn(&mut self, by: FighterId, since: Tick) {
        if self.respawn_tick(by).is_none_or(|due| self.tick < due.max(since + 1)) {
            return;
        }
        self.fighters[by.0] = self.reborn(by);
        self.fighters[by.0].standing.protected_left = ticks(self.rules().pvp.spawn_protection_s);
        self.enter(by, self.setup.entrants[by.0].spec.at);
        self.note(Happening::Respawn { by });
    }

    pub(super) fn reborn(&self, id: FighterId) -> Fighter {
        let old = self.fighter(id);
        let fresh = Fighter::new(&self.setup.entrants[id.0], old.phases_entered, self.rules());
        Fighter { standing: old.standing.clone(), attacks: old.attacks, zone: old.zone, ..fresh }
    }

    fn run_timers(&mut self, id: FighterId) {
        let has_run_out = |left: &mut Tick| {
            *left = left.saturating_sub(1);
            *left == 0
        };
        self.fighters[id.0].standing.tick();
        if self.fighters[id.0].swayed.as_mut().is_some_and(|swayed| has_run_out(&mut swayed.left)) {
            self.end_sway(id);
        }
        if self.fighters[id.0].form.as_mut().is_some_and(|form| has_run_out(&mut form.left)) {
            self.end_form(id);
        }
    }

    fn keep_target(&mut self, id: FighterId) {
        let fighter = self.fighter(id);
        if fighter.is_here() && fighter.target.is_none_or(|target| !self.fighter(target).is_here()) {
            self.fighters[id.0].target = fighter.wants_lock.then(|| self.nearest_enemy(id)).flatten();
        }
    }

    /// The team that each such fighter was enrolled in; domination doesn't decide a fight.
    pub(super) fn teams_where(&self, is_counted: impl Fn(&Fighter) -> bool) -> impl Iterator<Item = TeamId> {
        self.fighters
            .iter()
            .zip(&self.setup.entrants)
            .filter(move |(fighter, _)| is_counted(fighter))
            .map(|(_, entrant)| entrant.team)
    }

    /// The winner, or `Some(None)` for a draw, once the fight is over.
    #[expect(clippy::option_option, reason = "it becomes a Decision at once")]
    fn decide(&self) -> Option<Option<TeamId>> {
        let is_in_the_running = |&id: &FighterId| {
            self.fighter(id).is_standing() || self.is_awaited(id) || self.respawn_tick(id).is_some()
        };
        let mut teams = self.setup.ids().filter(is_in_the_running).map(|id| self.setup.entrants[id.0].team);
        match self.setup.goal {
            Goal::Endless => None,
            Goal::Survive(seconds)
                if self.tick + 1 >= ticks(seconds)
                    && self.teams_where(Fighter::is_standing).any(|team| team == self.setup.home_team()) =>
            {
                Some(Some(self.setup.home_team()))
            }
            _ => match teams.next() {
                Some(first) => {
                    (self.setup.teams.len() > 1 && teams.all(|team| team == first)).then_some(Some(first))
                }
                None => Some(None),
            },
        }
    }
}

//! Passes intents and meetings to the binds, and carries out what they come to.

use glam::Vec3;

use super::contacts::both_ways;
use super::gate::Gate;
use super::{Fight, Happening};
use crate::basics::FighterId;
use crate::melee::{Bind, BindEnd, Cause, ClashCost, Context, Ending, Exit, Note, Refusal, Release};
use crate::physics::{Hand, Meeting};
use crate::resolution::Stat;

fn parties(meeting: &Meeting) -> [FighterId; 2] {
    [meeting.first, meeting.second].map(|party| FighterId(party.id.body))
}

impl Fight {
    pub(super) fn attempt_exit(&mut self, by: FighterId, how: Exit) -> Result<(), Refusal> {
        let (side, bind) = self.engagements.bind_mut(by).ok_or(Refusal::NotBound)?;
        bind.attempt(side, how, &self.world, &self.setup.rules.melee)?;
        let happening =
            Happening::BindMove { by, to: bind.sides[1 - side].id, how, leverage: bind.leverage(side) };
        self.count_attack(by);
        self.note(happening);
        Ok(())
    }

    pub(super) fn steer_binds(&mut self) {
        for bind in self.engagements.binds() {
            for (side, id) in bind.ids().into_iter().enumerate() {
                let fighter = &self.fighters[id.0];
                let strength = fighter.combatant.stats[Stat::Strength];
                bind.steer(side, &fighter.fencer, strength, &mut self.world, &self.setup.rules.melee);
            }
        }
    }

    pub(super) fn advance_binds(&mut self, meetings: &[Meeting]) {
        let blades = || {
            both_ways(meetings)
                .filter(|meeting| [meeting.first.id.hand, meeting.second.id.hand] == [Hand::Weapon; 2])
        };
        let gate = Gate { setup: &self.setup, fighters: &self.fighters };
        let endings = self.engagements.advance_binds(
            |ids| blades().find(|meeting| parties(meeting) == ids),
            |id| gate.fighters[id.0].fencer.footwork,
            |by, to| gate.may_harm(by, to),
            &self.world,
            &self.setup.rules.melee,
        );
        for (ids, ending) in endings {
            self.conclude(ids, ending);
        }
        blades().for_each(|meeting| self.try_to_bind(&meeting));
    }

    fn try_to_bind(&mut self, meeting: &Meeting) {
        let [by, to] = parties(meeting);
        let Ok(fighters) = self.fighters.get_disjoint_mut([by.0, to.0]) else { return };
        let strengths = fighters.each_ref().map(|fighter| fighter.combatant.stats[Stat::Strength]);
        let fencers = fighters.map(|fighter| &mut fighter.fencer);
        let bind =
            self.engagements.try_bind(meeting, fencers, strengths, &self.world, &self.setup.rules.melee);
        if let Some(leverage) = bind.map(|bind| bind.leverage(0)) {
            self.note_at(meeting.point, Happening::Bind { by, to, leverage });
        }
    }

    /// Takes the fighter's bind apart, and leaves both coming back on guard.
    pub(super) fn end_bind(&mut self, by: FighterId, how: BindEnd) -> Option<(usize, Bind)> {
        let (side, bind) = self.engagements.take_bind(by)?;
        for id in bind.ids() {
            self.fighters[id.0].fencer.recover(Cause::Bind, 0);
        }
        let happening =
            Happening::BindEnd { by, to: bind.sides[1 - side].id, how, leverage: bind.leverage(side) };
        self.note_at(bind.point, happening);
        Some((side, bind))
    }

    fn conclude(&mut self, [by, to]: [FighterId; 2], ending: Ending) {
        let how = match ending {
            Ending::Failed(how) => {
                self.note(Happening::BindFail { by, to, how });
                let cost = ClashCost { poise: self.rules().melee.bind.failure_poise, ..ClashCost::default() };
                return self.pay(by, to, cost, Vec3::ZERO);
            }
            Ending::Displaced { .. } => BindEnd::Displace,
            Ending::Over(how) => how,
        };
        let Some((side, bind)) = self.end_bind(by, how) else { return };
        let fencers = [by, to].map(|id| &self.fighter(id).fencer);
        let [own, others] = bind.releases(side, ending, fencers, &self.rules().melee);
        self.release(by, to, own);
        self.release(to, by, others);
    }

    fn release(&mut self, id: FighterId, other: FighterId, release: Release) {
        let (situation, tuning) = (self.situation(id), &self.setup.rules.melee);
        let fencer = &mut self.fighters[id.0].fencer;
        match release {
            Release::Recover(0) => {}
            Release::Recover(limp) => fencer.recover(Cause::Bind, limp),
            Release::Riposte => fencer.seize_opening(tuning),
            Release::Attack(attack, haste) => {
                fencer.launch(attack, haste, &situation, tuning);
                self.note_progress(id, Note::Swung);
            }
            Release::Pay(cost) => self.pay(id, other, cost, Vec3::ZERO),
            Release::Seize => self.take_hold(id, other, Context::FromBind),
        }
    }
}

//! Starts, steers and ends binds.

use std::sync::Arc;

use glam::Vec3;

use super::contacts::both_ways;
use super::state::figure;
use super::{Fight, Happening};
use crate::basics::FighterId;
use crate::basics::units::ticks;
use crate::melee::{
    Action, Attack, Bind, BindEnd, Button, Cause, Context, Ending, Engagement, Exit, Footwork, Note, Opening,
    Refusal, Request, Toll,
};
use crate::physics::{Hand, Legs, Meeting};
use crate::resolution::{Stat, Verdict};

impl Fight {
    fn find_bind(&self, id: FighterId) -> Option<(usize, usize)> {
        self.binds.iter().enumerate().find_map(|(index, bind)| Some((index, bind.side_of(id)?)))
    }

    pub(super) fn attempt_exit(&mut self, by: FighterId, how: Exit) -> Result<(), Refusal> {
        let (index, side) = self.find_bind(by).ok_or(Refusal::NotBound)?;
        let bind = &mut self.binds[index];
        bind.attempt(side, how, &self.world, &self.setup.rules.melee)?;
        let happening =
            Happening::BindMove { by, to: bind.sides[1 - side].id, how, leverage: bind.leverage(side) };
        self.count_attack(by);
        self.note(happening);
        Ok(())
    }

    pub(super) fn steer_binds(&mut self) {
        let tuning = &self.setup.rules.melee;
        for bind in &self.binds {
            for (side, id) in bind.ids().into_iter().enumerate() {
                let fighter = &self.fighters[id.0];
                let (pose, effort) = bind.aim(side, &self.world, tuning);
                let (velocity, facing) = bind.stance(side, fighter.fencer.footwork, &self.world, tuning);
                let mut figure = figure(&mut self.world, id);
                figure.body.legs = Legs { velocity, facing, turn_rad_s: tuning.footwork.locked_turn_rad_s };
                Bind::steer(
                    &fighter.fencer,
                    &mut figure,
                    pose,
                    effort * fighter.combatant.stats[Stat::Strength],
                    tuning,
                );
            }
        }
    }

    pub(super) fn advance_binds(&mut self, meetings: &[Meeting]) {
        let blades = || {
            both_ways(meetings).filter(|meeting| {
                meeting.first.id.hand == Hand::Weapon && meeting.second.id.hand == Hand::Weapon
            })
        };
        let mut endings = Vec::new();
        for index in 0..self.binds.len() {
            let ids = self.binds[index].ids();
            let meeting = blades()
                .find(|meeting| [meeting.first.id.body, meeting.second.id.body] == ids.map(|id| id.0));
            let footwork = ids.map(|id| self.fighter(id).fencer.footwork);
            let is_forbidden = [ids, [ids[1], ids[0]]]
                .iter()
                .any(|&[by, to]| matches!(self.verdict(by, to), Verdict::Denied(_)));
            let ending = self.binds[index].advance(meeting, footwork, &self.world, &self.setup.rules.melee);
            let ending = if is_forbidden { Some((0, Ending::Over(BindEnd::Broken))) } else { ending };
            endings.extend(ending.map(|(side, ending)| (ids[side], ids[1 - side], ending)));
        }
        for (by, other, ending) in endings {
            self.conclude(by, other, ending);
        }
        for meeting in blades() {
            self.try_to_bind(&meeting);
        }
    }

    fn try_to_bind(&mut self, meeting: &Meeting) {
        let [by, to] = [meeting.first, meeting.second].map(|party| FighterId(party.id.body));
        let [presser, other] = [by, to].map(|id| self.fighter(id));
        let has_settled = presser.fencer.swing().is_some_and(|swing| swing.has_settled(&self.rules().melee));
        let can_resist = other.fencer.is_defending() || other.fencer.swing().is_some();
        if !has_settled || !can_resist {
            return;
        }
        let strengths = [presser, other].map(|fighter| fighter.combatant.stats[Stat::Strength]);
        let Some(bind) = Bind::new(meeting, [&presser.fencer, &other.fencer], strengths, &self.world) else {
            return;
        };
        self.note_at(meeting.point, Happening::Bind { by, to, leverage: bind.leverage(0) });
        self.binds.push(bind);
        for id in [by, to] {
            self.fighters[id.0].fencer.stun_left = 0;
            self.fighters[id.0].fencer.action = Action::Engaged(Engagement::Bind);
        }
    }

    /// Takes the fighter's bind apart, and leaves both coming back on guard.
    fn end_bind(&mut self, by: FighterId, how: BindEnd) -> Option<Bind> {
        let (index, side) = self.find_bind(by)?;
        let bind = self.binds.remove(index);
        for id in bind.ids() {
            self.fighters[id.0].fencer.recover(Cause::Bind, 0);
        }
        self.note_at(
            bind.point,
            Happening::BindEnd { by, to: bind.sides[1 - side].id, how, leverage: bind.leverage(side) },
        );
        Some(bind)
    }

    pub(super) fn break_bind(&mut self, id: FighterId) {
        self.end_bind(id, BindEnd::Broken);
    }

    pub(super) fn finish_wind(&mut self, by: FighterId) {
        self.end_bind(by, BindEnd::Wind);
    }

    fn conclude(&mut self, by: FighterId, other: FighterId, ending: Ending) {
        let rules = Arc::clone(&self.setup.rules);
        let numbers = &rules.melee.bind;
        let opened = |cause, seconds| Toll {
            opening: Some(Opening { cause, limp: ticks(seconds) }),
            ..Toll::default()
        };
        let how = match ending {
            Ending::Failed(how) => {
                self.note(Happening::BindFail { by, to: other, how });
                return self.pay(
                    by,
                    other,
                    Toll { poise: numbers.failure_poise, ..Toll::default() },
                    Vec3::ZERO,
                );
            }
            Ending::Displaced { .. } => BindEnd::Displace,
            Ending::Over(how) => how,
        };
        let Some(bind) = self.end_bind(by, how) else { return };
        let side = usize::from(bind.sides[0].id != by);
        let answered = bind.sides[1 - side].effort.map(|effort| effort.exit);
        match how {
            BindEnd::Displace => {
                self.fighters[by.0].fencer.seize_opening(&rules.melee);
                let wrench = if ending == (Ending::Displaced { disarms: true }) { f32::MAX } else { 0.0 };
                self.pay(
                    other,
                    by,
                    Toll { wrench, ..opened(Cause::Displaced, numbers.displaced_s) },
                    Vec3::ZERO,
                );
            }
            BindEnd::Withdraw => {
                let fencer = &self.fighter(by).fencer;
                let chosen = fencer.attack_for(
                    &Request::Button(Button::Strike),
                    fencer.footwork,
                    Some(0.0),
                    &rules.melee,
                );
                let open_line = bind.sides[side].closed_line.opposite();
                let round = || Some(fencer.moveset.on_line(open_line, &rules.melee)?.attack);
                let attack =
                    chosen.clone().filter(|_| fencer.footwork != Footwork::Stop).or_else(round).or(chosen);
                self.launch(by, attack, numbers.withdraw_windup);
                match answered {
                    // A point that was being wound in finds nothing left in its way.
                    Some(Exit::Wind) => {
                        self.launch(
                            other,
                            rules.melee.attack(&numbers.freed_wind, None),
                            numbers.freed_wind_windup,
                        );
                    }
                    Some(Exit::Displace) => {
                        self.pay(other, by, opened(Cause::ThrownOpen, numbers.displaced_s), Vec3::ZERO);
                    }
                    _ => self.fighters[other.0]
                        .fencer
                        .recover(Cause::Bind, ticks(numbers.overshoot_s * bind.leverage(1 - side))),
                }
            }
            BindEnd::Pommel => {
                self.launch(by, rules.melee.attack(&numbers.pommel, None), 1.0);
                self.fighters[other.0].fencer.recover(Cause::Bind, 0);
            }
            BindEnd::Grapple => self.take_hold(by, other, Context::FromBind),
            BindEnd::Wind | BindEnd::StepBack | BindEnd::Slipped | BindEnd::Broken => {}
        }
    }

    fn launch(&mut self, id: FighterId, attack: Option<Attack>, haste: f32) {
        let (Some(attack), situation) = (attack, self.situation(id)) else { return };
        self.fighters[id.0].fencer.launch(attack, haste, &situation, &self.setup.rules.melee);
        self.note_progress(id, Note::Swung);
    }
}

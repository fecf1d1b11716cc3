//! Who is locked with whom. A bind or a grapple is one record for the pair, kept here alone.

use super::{Bind, BindEnd, Context, Ending, Fencer, Footwork, Grapple, MeleeTuning};
use crate::basics::FighterId;
use crate::basics::digest::Digest;
use crate::physics::{Meeting, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engagement {
    Bind,
    Grapple,
}

#[derive(Clone, Debug, Default)]
pub struct Engagements {
    binds: Vec<Bind>,
    grapples: Vec<Grapple>,
}

impl Engagements {
    pub fn of(&self, id: FighterId) -> Option<Engagement> {
        self.bind_of(id)
            .map(|_| Engagement::Bind)
            .or_else(|| self.grapple_of(id).map(|_| Engagement::Grapple))
    }

    pub fn binds(&self) -> &[Bind] {
        &self.binds
    }

    pub fn grapples(&self) -> &[Grapple] {
        &self.grapples
    }

    pub fn bind_of(&self, id: FighterId) -> Option<&Bind> {
        self.binds.iter().find(|bind| bind.side_of(id).is_some())
    }

    /// The fighter's bind, and which side of it the fighter is.
    pub fn bind_mut(&mut self, id: FighterId) -> Option<(usize, &mut Bind)> {
        self.binds.iter_mut().find_map(|bind| Some((bind.side_of(id)?, bind)))
    }

    pub fn grapple_of(&self, id: FighterId) -> Option<&Grapple> {
        self.grapples.iter().find(|grapple| grapple.involves(id))
    }

    pub fn grapple_mut(&mut self, id: FighterId) -> Option<&mut Grapple> {
        self.grapples.iter_mut().find(|grapple| grapple.involves(id))
    }

    /// Binds the parties of a meeting of blades, if it has come to that.
    pub fn try_bind(
        &mut self,
        meeting: &Meeting,
        fencers: [&mut Fencer; 2],
        strengths: [f32; 2],
        world: &World,
        tuning: &MeleeTuning,
    ) -> Option<&Bind> {
        self.binds.push(Bind::new(meeting, [fencers[0], fencers[1]], strengths, world, tuning)?);
        fencers.into_iter().for_each(Fencer::engage);
        self.binds.last()
    }

    pub fn hold(&mut self, [holder, held]: [FighterId; 2], fencers: [&mut Fencer; 2], context: Context) {
        fencers.into_iter().for_each(Fencer::engage);
        self.grapples.push(Grapple::new(holder, held, context));
    }

    pub fn take_bind(&mut self, id: FighterId) -> Option<(usize, Bind)> {
        let bind = self.binds.extract_if(.., |bind| bind.side_of(id).is_some()).next()?;
        Some((bind.side_of(id)?, bind))
    }

    pub fn take_grapple(&mut self, id: FighterId) -> Option<Grapple> {
        self.grapples.extract_if(.., |grapple| grapple.involves(id)).next()
    }

    /// Lets a tick pass in every bind. Returns whose doings came to what, and against whom.
    pub fn advance_binds(
        &mut self,
        meeting_of: impl Fn([FighterId; 2]) -> Option<Meeting>,
        footwork_of: impl Fn(FighterId) -> Footwork,
        may_harm: impl Fn(FighterId, FighterId) -> bool,
        world: &World,
        tuning: &MeleeTuning,
    ) -> Vec<([FighterId; 2], Ending)> {
        let mut endings = Vec::new();
        for bind in &mut self.binds {
            let ids = bind.ids();
            let own = bind.advance(meeting_of(ids), ids.map(&footwork_of), world, tuning);
            if may_harm(ids[0], ids[1]) && may_harm(ids[1], ids[0]) {
                endings.extend(own.into_iter().map(|(side, ending)| ([ids[side], ids[1 - side]], ending)));
            } else {
                endings.push((ids, Ending::Over(BindEnd::Broken)));
            }
        }
        endings
    }

    pub fn digest(&self, digest: &mut Digest, tuning: &MeleeTuning) {
        self.binds.iter().for_each(|bind| bind.digest(digest));
        for grapple in &self.grapples {
            digest.index(Some(grapple.holder.0));
            digest.index(Some(grapple.held.0));
            digest.counts([grapple.elapsed]);
            digest.numbers([grapple.struggle, grapple.action_progress(tuning)]);
        }
    }
}

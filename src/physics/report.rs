//! What touched what during one tick.

use glam::Vec3;

use super::HeldId;

/// One side of a [`Meeting`].
#[derive(Clone, Copy, Debug)]
pub struct Party {
    pub id: HeldId,
    /// How far ahead of the hand the contact lay.
    pub along_m: f32,
    /// The contact point's velocity before the first impulse.
    pub arriving: Vec3,
    /// Its velocity in whichever slice left it least of that motion.
    pub leaving: Vec3,
    /// From 0 for the flat to 1 for the edge.
    pub edge: f32,
}

/// Two held objects that pushed on each other.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub first: Party,
    pub second: Party,
    pub point: Vec3,
    /// From the first toward the second.
    pub normal: Vec3,
    /// Along the normal, summed over the tick.
    pub impulse_n_s: f32,
}

impl Meeting {
    /// The same meeting, told from the second party's side.
    pub fn reversed(self) -> Self {
        Self { first: self.second, second: self.first, normal: -self.normal, ..self }
    }
}

/// A held object that entered a body.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub by: HeldId,
    pub body: usize,
    pub point: Vec3,
    pub along_m: f32,
    /// Relative to the body that was touched.
    pub velocity: Vec3,
    /// The part of that velocity along the object's axis.
    pub axial_speed: f32,
    /// From 0 if the flat led to 1 if the edge did.
    pub edge: f32,
}

/// A held object that struck a wall or a pillar.
#[derive(Clone, Copy, Debug)]
pub struct Scrape {
    pub by: HeldId,
    pub point: Vec3,
    pub impulse_n_s: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub meetings: Vec<Meeting>,
    pub touches: Vec<Touch>,
    pub scrapes: Vec<Scrape>,
}

impl Report {
    pub(super) fn clear(&mut self) {
        self.meetings.clear();
        self.touches.clear();
        self.scrapes.clear();
    }

    pub(super) fn add_meeting(&mut self, meeting: Meeting) {
        let is_same =
            |known: &&mut Meeting| known.first.id == meeting.first.id && known.second.id == meeting.second.id;
        let Some(known) = self.meetings.iter_mut().find(is_same) else {
            self.meetings.push(meeting);
            return;
        };
        known.impulse_n_s += meeting.impulse_n_s;
        for (party, later) in [(&mut known.first, meeting.first), (&mut known.second, meeting.second)] {
            if later.leaving.dot(party.arriving) < party.leaving.dot(party.arriving) {
                party.leaving = later.leaving;
            }
        }
    }

    pub(super) fn add_scrape(&mut self, scrape: Scrape) {
        match self.scrapes.iter_mut().find(|known| known.by == scrape.by) {
            Some(known) => known.impulse_n_s += scrape.impulse_n_s,
            None => self.scrapes.push(scrape),
        }
    }
}

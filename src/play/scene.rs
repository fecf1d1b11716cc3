//! A fight as one of its fighters sees it. The simulation has no point of view; every picture does.

use std::ops::Deref;

use super::KeyContext;
use crate::basics::FighterId;
use crate::fight::{Fight, TeamId};

#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    pub fight: &'a Fight,
    /// Who is drawn as `@`, and whom the panels call "you".
    pub viewer: FighterId,
}

impl Scene<'_> {
    pub fn context(self) -> KeyContext {
        match (self.bind_of(self.viewer), self.grapple_of(self.viewer)) {
            (Some(_), _) => KeyContext::Bind,
            (_, Some(_)) => KeyContext::Grapple,
            _ => KeyContext::Fighting,
        }
    }
    pub fn has_grapples(self) -> bool {
        self.rules().melee.grapple.reach_m > 0.0
    }

    pub fn home_team(self) -> TeamId {
        self.setup().entrants[self.viewer.0].team
    }
}

impl Deref for Scene<'_> {
    type Target = Fight;

    fn deref(&self) -> &Fight {
        self.fight
    }
}

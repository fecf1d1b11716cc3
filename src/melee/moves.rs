//! Moves: what a fighter does that has no stroke, and the terms that they share with attacks.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{AttackTuning, Link, MeleeTuning, Property, Request, Threat, Window};
use crate::basics::settings::{Check, Fault, require, settings};
use crate::basics::units::{Tick, ticks};
use crate::basics::{Name, suggest};

pub(super) const MOST_COST: f32 = 1e6;

settings! {
    pub struct MoveTuning also is_sound {
        #[serde(default)]
        about: String,
        lasts_s: f32 [0.01, 12.0],
        #[serde(default)]
        hold: Option<Hold>,
        #[serde(default)]
        when: Option<String>,
        #[serde(default)]
        costs: BTreeMap<Name, f32> [0.0, MOST_COST],
        #[serde(default)]
        cooldown_s: f32 [0.0, 3600.0],
        #[serde(default)]
        energy: f32 [0.0, 1000.0],
        #[serde(default)]
        windows: Vec<Window>,
        #[serde(default)]
        links: Vec<Link>,
    }

    /// Where a move's clock stops until its input is let go.
    #[derive(Copy)]
    pub struct Hold {
        at_s: f32 [0.0, 12.0],
        longest_s: f32 [0.0, 3600.0],
    }
}

/// What any move has, with a stroke or without.
#[derive(Clone, Copy, Debug)]
pub struct Terms<'a> {
    pub when: Option<&'a str>,
    pub costs: &'a BTreeMap<Name, f32>,
    pub cooldown_s: f32,
    pub energy: f32,
    pub windows: &'a [Window],
    pub links: &'a [Link],
}

/// The two have these keys side by side with their own, as a file writes them.
macro_rules! with_terms {
    ($($type:ty),*) => {$(
        impl $type {
            pub fn terms(&self) -> Terms<'_> {
                let Self { when, costs, cooldown_s, energy, windows, links, .. } = self;
                Terms { when: when.as_deref(), costs, cooldown_s: *cooldown_s, energy: *energy, windows, links }
            }
        }
    )*};
}
with_terms!(MoveTuning, AttackTuning);

impl MoveTuning {
    fn is_sound(&self) -> Check {
        let too_late = format!("the move is over by then: `lasts_s` is {}", self.lasts_s);
        require(self.hold.is_none_or(|hold| hold.at_s < self.lasts_s), "at_s", &too_late)
            .map_err(|fault| fault.inside("hold"))?;
        for (index, window) in self.windows.iter().enumerate() {
            require(window.from_s <= self.lasts_s, "from_s", &too_late)
                .map_err(|fault| fault.inside(&index).inside("windows"))?;
        }
        let message = "a move has no outcome, and its links are timed from its start: leave `on` out";
        self.links.iter().enumerate().try_for_each(|(index, link)| {
            require(link.on.is_empty(), "on", message).map_err(|fault| fault.inside(&index).inside("links"))
        })
    }

    pub fn held_at(&self) -> Option<Tick> {
        self.hold.map(|hold| ticks(hold.at_s))
    }

    /// The window that does most against a blow.
    pub fn answer(&self, threat: Threat<'_>) -> Option<&Window> {
        let answers =
            self.windows.iter().filter(|window| window.does.answers(threat) && !window.span().is_empty());
        answers.min_by_key(|window| matches!(window.does, Property::Block { .. }))
    }

    /// Whether it has an answer to any blow.
    pub fn defends(&self) -> bool {
        self.windows.iter().any(Window::defends)
    }

    pub fn duration(&self) -> Tick {
        ticks(self.lasts_s).max(1)
    }
}

impl Terms<'_> {
    /// Whether anything but energy can stand in its way.
    pub fn is_restricted(&self) -> bool {
        self.when.is_some() || !self.costs.is_empty() || self.cooldown_s > 0.0
    }

    fn check_links(&self, tuning: &MeleeTuning) -> Check {
        self.links.iter().enumerate().try_for_each(|(index, link)| {
            let blame = |fault: Fault| fault.inside("to").inside(&index).inside("links");
            link.to.iter().try_for_each(|name| tuning.check_name(name)).map_err(blame)
        })
    }
}

/// An entry of the one catalog that attacks and moves share.
#[derive(Clone, Copy, Debug)]
pub struct Listing<'a> {
    pub name: &'a Name,
    pub terms: Terms<'a>,
    is_attack: bool,
}

impl Listing<'_> {
    /// Places a fault in its entry of the tuning.
    pub fn blame(&self, fault: Fault) -> Fault {
        let fault = fault.inside(self.name);
        if self.is_attack { fault.inside("attacks").inside("melee") } else { fault.inside("moves") }
    }
}

impl MeleeTuning {
    pub fn terms(&self, name: &Name) -> Option<Terms<'_>> {
        let of_attack = self.attacks.get(name).map(|attack| attack.terms());
        of_attack.or_else(|| Some(self.moves.get(name)?.terms()))
    }

    pub fn listings(&self) -> impl Iterator<Item = Listing<'_>> {
        let attacks =
            self.attacks.iter().map(|(name, own)| Listing { name, terms: own.terms(), is_attack: true });
        attacks.chain(self.moves.iter().map(|(name, own)| Listing {
            name,
            terms: own.terms(),
            is_attack: false,
        }))
    }

    /// Fails unless an attack or a move has this name.
    pub fn check_name(&self, name: &Name) -> Check {
        let what = if self.moves.is_empty() { "attack" } else { "attack or move" };
        let unknown =
            || Fault::new(suggest(what, name.as_str(), self.listings().map(|listing| listing.name)));
        self.terms(name).map(drop).ok_or_else(unknown)
    }

    /// A fault's path leads into the whole tuning.
    pub fn check_listings(&self) -> Check {
        if let Some(name) = self.moves.keys().find(|name| self.attacks.contains_key(name)) {
            let message = format!("there is already an attack named `{name}`: give the move another name");
            return Err(Fault::new(message).inside(name).inside("moves"));
        }
        self.listings()
            .try_for_each(|listing| listing.terms.check_links(self).map_err(|fault| listing.blame(fault)))
    }
}

/// A move under way.
#[derive(Clone, Debug)]
pub struct Move {
    pub name: Name,
    pub numbers: Arc<MoveTuning>,
    /// Its clock, which stops for a hold.
    pub elapsed: Tick,
    pub held_for: Tick,
    /// What began it. An effect is no input.
    pub input: Option<Request>,
    pub(super) is_let_go: bool,
}

impl Move {
    pub fn new(name: Name, numbers: Arc<MoveTuning>, input: Option<Request>) -> Self {
        Self { name, numbers, elapsed: 0, held_for: 0, is_let_go: input.is_none(), input }
    }

    /// Whether its clock has stopped.
    pub fn is_held(&self) -> bool {
        let is_due = |hold: Hold| self.elapsed >= ticks(hold.at_s) && self.held_for < ticks(hold.longest_s);
        !self.is_let_go && self.numbers.hold.is_some_and(is_due)
    }

    /// Lets a tick pass, and returns whether it is over.
    pub(super) fn advance(&mut self) -> bool {
        if self.is_held() {
            self.held_for += 1;
        } else {
            self.elapsed += 1;
        }
        self.elapsed >= self.numbers.duration()
    }
}

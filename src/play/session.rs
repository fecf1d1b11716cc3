//! A fight with people in it.

use super::seat::Seat;
use super::{Afterimage, Command, Pad, Practice, Scene};
use crate::basics::FighterId;
use crate::basics::digest::Digest;
use crate::basics::units::{Tick, ticks};
use crate::bout::{Bout, History, Input};
use crate::fight::{Controller, Fight, Happening, Logged, Means, Order};

#[derive(Clone, Debug)]
pub struct Session {
    pub history: History,
    pub practice: Practice,
    seats: Vec<Seat>,
    /// One for each fighter from whose side it is being seen.
    afterimages: Vec<Afterimage>,
    /// Only a fight that had some input is worth keeping.
    pub has_had_input: bool,
}

/// All of a session that a rollback undoes. The history follows from it.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub bout: Bout,
    seats: Vec<Seat>,
    afterimages: Vec<Afterimage>,
}

impl Session {
    /// How long the last blow is left on show before the result.
    pub const RESULT_DELAY: Tick = 50;

    /// Pads drive those who are `seated`, whose brains should be off.
    pub fn new(history: History, seated: &[FighterId], viewers: &[FighterId]) -> Self {
        Self {
            history,
            practice: Practice::default(),
            seats: seated.iter().copied().map(Seat::new).collect(),
            afterimages: viewers.iter().copied().map(Afterimage::new).collect(),
            has_had_input: false,
        }
    }

    pub fn fight(&self) -> &Fight {
        self.history.fight()
    }

    /// Whether anybody has a fighter. Otherwise a script or the brains have them all.
    pub fn is_live(&self) -> bool {
        !self.seats.is_empty()
    }

    /// Whether the tick on show has been played before.
    pub fn is_reviewing(&self) -> bool {
        self.history.tick() < self.history.frontier()
    }

    pub fn seated(&self) -> Vec<FighterId> {
        self.seats.iter().map(|seat| seat.id).collect()
    }

    /// Seats one person, unless somebody is seated already.
    pub fn sit(&mut self, id: FighterId) {
        self.seats.resize(self.seats.len().max(1), Seat::new(id));
    }

    /// Starts on the fight as it stands, with empty hands.
    pub fn begin(&mut self) {
        self.seats.iter_mut().for_each(|seat| *seat = Seat::new(seat.id));
        self.afterimages.iter_mut().for_each(|seen| *seen = Afterimage::new(seen.viewer));
        self.practice.begin(&self.history, self.seats.len() == 1);
    }

    /// Sees it from one fighter's side, and no other's.
    pub fn watch(&mut self, viewer: FighterId) {
        self.afterimages = vec![Afterimage::new(viewer)];
    }

    /// For the first viewer, or the hero if there is none.
    pub fn scene(&self) -> Scene<'_> {
        let viewer = self.afterimages.first().map_or(self.fight().setup().hero(), |seen| seen.viewer);
        Scene { fight: self.fight(), viewer }
    }

    #[cfg(feature = "web")]
    pub fn scene_of(&self, viewer: FighterId) -> Scene<'_> {
        Scene { fight: self.fight(), viewer }
    }

    pub fn afterimages(&self) -> &[Afterimage] {
        &self.afterimages
    }

    /// One tick: a new one, with a pad for each seat, or else the one that was played before.
    pub fn step(&mut self, pads: &[Pad]) {
        let is_new = !self.is_reviewing();
        if is_new {
            let inputs = self.inputs(pads);
            self.history.give(inputs);
        }
        self.history.step();
        let mut advice = None;
        for afterimage in &mut self.afterimages {
            advice = advice.or(afterimage.observe(&self.history));
        }
        if is_new {
            self.practice.observe(&self.history, advice);
        }
    }

    fn inputs(&mut self, pads: &[Pad]) -> Vec<Input> {
        let (fight, mut orders) = (self.history.fight(), Vec::new());
        for (seat, &pad) in self.seats.iter_mut().zip(pads) {
            if let Some(shown) = &mut self.practice.demonstration {
                seat.skip(pad);
                shown.inputs.act(fight, &mut orders);
            } else {
                let by = seat.id;
                orders.extend(seat.intents(pad, fight).into_iter().map(|intent| Order { by, intent }));
            }
        }
        self.has_had_input |= !orders.is_empty();
        let mut inputs = orders.into_iter().map(Input::Order).collect();
        self.practice.add_inputs(&self.history, &mut inputs);
        inputs
    }

    /// Whether any of these pads has a new press of a button.
    pub fn is_pressed(&self, pads: &[Pad], command: Command) -> bool {
        self.seats.iter().zip(pads).any(|(seat, pad)| pad.pressed_since(seat.last).has(command))
    }

    /// In the place of a step, while the fight stands still and pads go on coming.
    pub fn stand(&mut self, pads: &[Pad]) {
        self.seats.iter_mut().zip(pads).for_each(|(seat, &pad)| seat.skip(pad));
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            bout: self.history.bout().clone(),
            seats: self.seats.clone(),
            afterimages: self.afterimages.clone(),
        }
    }

    pub fn restore(&mut self, Snapshot { bout, seats, afterimages }: Snapshot) {
        self.history.roll_back(bout);
        (self.seats, self.afterimages) = (seats, afterimages);
    }

    /// Of all that decides the ticks to come. A recording's hashes leave out the dice, waiting inputs and the brains.
    pub fn checksum(&self) -> u64 {
        let mut digest = Digest::default();
        self.fight().digest_the_unseen(&mut digest);
        self.history.bout().minds().digest(&mut digest);
        digest.wide(self.seats.iter().flat_map(|seat| [seat.last.down.0, seat.last.flips.0]));
        digest.finish()
    }

    /// Goes to a tick that has been played.
    pub fn seek(&mut self, tick: Tick) {
        let tick = tick.min(self.history.frontier());
        // What lingers on screen is rebuilt by replaying the moments before.
        self.history.seek(tick.saturating_sub(Afterimage::MEMORY));
        self.afterimages.iter_mut().for_each(|seen| *seen = Afterimage::new(seen.viewer));
        while self.history.tick() < tick {
            self.step(&[]);
        }
        self.practice.forget_the_moment();
    }

    /// Whether it is decided, and the last blow has had its moment.
    pub fn is_over(&self) -> bool {
        self.fight()
            .decision()
            .is_some_and(|decision| self.history.tick() >= decision.tick + Self::RESULT_DELAY)
    }

    /// How long the last tick's wounds, given or taken by a viewer, should hold the picture still.
    pub fn freeze(&self) -> Tick {
        let fight = self.fight();
        let is_seen = |id| self.afterimages.iter().any(|seen| seen.viewer == id);
        let freeze_s = |logged: &Logged| match logged.happening {
            Happening::Hit { by, to, attack: Means::Attack(ref name), .. } if is_seen(by) || is_seen(to) => {
                let made = fight.fighter(by).fencer.swing().map(|swing| &swing.attack.numbers);
                made.or(fight.rules().melee.attacks.get(name)).map(|attack| attack.freeze_s)
            }
            _ => None,
        };
        fight.log().iter().filter_map(freeze_s).map(ticks).max().unwrap_or(0)
    }
}

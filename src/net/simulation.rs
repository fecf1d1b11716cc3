//! Two players with random pads, joined by a made-up network whose time is counted in frames.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use ggrs::{Message, NonBlockingSocket};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use strum::IntoEnumIterator;

use super::link::Hosting;
use super::rollback::{Rollback, Trouble};
use crate::basics::dice::Dice;
use crate::content::Wishes;
use crate::play::{Command, Controls, Session, Steering};
use crate::script::Options;
use crate::text::Error;

#[derive(Debug)]
struct Network {
    frame: u32,
    one_way: [u32; 2],
    loss: f32,
    dice: Rng,
    on_the_way: [VecDeque<(u32, Message)>; 2],
}

struct End(Rc<RefCell<Network>>, usize);

impl NonBlockingSocket<()> for End {
    fn send_to(&mut self, message: &Message, (): &()) {
        let network = &mut *self.0.borrow_mut();
        if network.dice.random::<f32>() >= network.loss {
            network.on_the_way[1 - self.1]
                .push_back((network.frame + network.one_way[self.1], message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        let Network { frame, on_the_way, .. } = &mut *self.0.borrow_mut();
        let arrived = std::iter::from_fn(|| on_the_way[self.1].pop_front_if(|(due, _)| *due <= *frame));
        arrived.map(|(_, message)| ((), message)).collect()
    }
}

pub struct Player {
    pub session: Session,
    pub rollback: Rollback,
    controls: Controls,
    held: Vec<Command>,
    dice: Rng,
}

pub struct Match {
    pub players: [Player; 2],
    network: Rc<RefCell<Network>>,
}

impl Player {
    /// It presses or lets go of something about ten times a second, and leans toward its foe.
    pub fn frame(&mut self) -> Result<(), Trouble> {
        let (fight, roll) = (self.session.fight(), self.dice.random_range(0..600_u32));
        let any = Command::iter().nth(self.dice.random_range(0..Command::Pause as usize));
        let pressed = match roll {
            0 => Some(Command::Pause),
            1..30 if self.rollback.clock.is_paused => Some(Command::Pause),
            1..15 => Some(Command::Forward),
            15..30 => Some(Command::Strike),
            30..55 => any
                .filter(|command| ![Command::Lock, Command::TurnLeft, Command::TurnRight].contains(command)),
            _ => None,
        };
        if let Some(command) = pressed {
            self.controls.press(command, fight);
            self.held.push(command);
        } else if roll < 130 && !self.held.is_empty() {
            self.controls.release(self.held.remove(0), fight.tick());
        }
        let pad = self.controls.pad(self.session.scene(), Steering::default());
        self.rollback.advance(&mut self.session, pad)
    }
}

impl Match {
    /// `round_trip` is in frames.
    pub fn new(arena: &str, together: bool, seed: u64, round_trip: u32, loss: f32) -> Result<Self, Error> {
        let wishes = Wishes { together, ..Wishes::default() };
        let (mut round, _) =
            Hosting { arena: arena.into(), options: Options::new(), wishes, delay: 2 }.round()?;
        round.seed = seed;
        let dice = |key| Dice::new(seed).indexed(key).stream();
        let network =
            Network { frame: 0, one_way: [0; 2], loss: 0.0, dice: dice(2), on_the_way: Default::default() };
        let network = Rc::new(RefCell::new(network));
        let player = |seat| {
            let rollback = Rollback::new(seat, round.delay, End(Rc::clone(&network), seat))
                .map_err(|error| Error::new(error.to_string()))?;
            Ok::<_, Error>(Player {
                session: round.open(seat)?,
                rollback,
                controls: Controls::new(true),
                held: Vec::new(),
                dice: dice(seat),
            })
        };
        let mut made = Self { players: [player(0)?, player(1)?], network: Rc::clone(&network) };
        // GGRS repeats its greeting by the clock, so the two meet on a perfect network.
        (0..30).for_each(|_| _ = made.frame());
        let mut network = network.borrow_mut();
        (network.one_way, network.loss) = ([round_trip / 2, round_trip.div_ceil(2)], loss);
        drop(network);
        Ok(made)
    }

    pub fn pass_time(&mut self) {
        self.network.borrow_mut().frame += 1;
    }

    pub fn frame(&mut self) -> Result<(), Trouble> {
        self.pass_time();
        self.players.iter_mut().try_for_each(Player::frame)
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::fight::Logged;
    use crate::script::{Script, recording};

    /// 150 ms.
    const ROUND_TRIP: u32 = 9;

    /// Plays for twenty seconds, and gives the contacts and the deepest rollback.
    fn agrees(seed: u64) -> [usize; 2] {
        let (arena, together) = [("salle", false), ("warden", true), ("yard", false), ("spellyard", true)]
            [usize::try_from(seed % 4).unwrap()];
        let (mut both, mut deepest) = (Match::new(arena, together, seed, ROUND_TRIP, 0.1).unwrap(), 0);
        for _ in 0..1200 {
            assert_eq!(both.frame(), Ok(()), "seed {seed}");
            deepest = deepest.max(both.players[0].rollback.rolled_back);
        }
        let end = both.players.iter().map(|player| player.rollback.confirmed).min().unwrap();
        let [first, second] =
            both.players.each_ref().map(|player| recording(&player.session.history.up_to(end)));
        assert!(end > 200 && first == second, "seed {seed}, to tick {end}");
        assert!(Script::parse(&first, &Options::new()).unwrap().run().failures().is_empty(), "seed {seed}");
        [
            both.players[0].session.history.log().iter().filter(|logged| Logged::is_contact(logged)).count(),
            deepest as usize,
        ]
    }

    fn all_agree(seeds: std::ops::Range<u64>) {
        let each: Vec<[usize; 2]> = seeds.into_par_iter().map(agrees).collect();
        assert!(each.iter().map(|[contacts, _]| contacts).sum::<usize>() > 3 * each.len());
        assert!(each.iter().all(|&[_, deepest]| deepest >= 2));
    }

    #[test]
    fn both_keep_the_same_recording_on_a_bad_network() {
        all_agree(0..8);
    }

    #[test]
    #[ignore = "slow"]
    fn a_thousand_matches_have_no_desync() {
        let first = 1000 * std::env::var("SEED").map_or(0, |seed| seed.parse().unwrap());
        all_agree(first..first + 1000);
    }

    #[test]
    fn a_planted_desync_is_caught_with_its_tick_though_no_body_has_moved_for_it() {
        let mut both = Match::new("warden", true, 1, 0, 0.0).unwrap();
        while both.players[0].rollback.confirmed < 60 {
            both.frame().unwrap();
        }
        let session = &mut both.players[1].session;
        let (mut snapshot, planted_at) = (session.snapshot(), session.history.tick());
        snapshot.bout.reseed(99);
        assert_eq!(snapshot.bout.fight().hashes(), session.fight().hashes());
        session.restore(snapshot);
        let trouble = (0..30).find_map(|_| both.frame().err());
        assert!(
            matches!(trouble, Some(Trouble::Desync(tick)) if tick.abs_diff(planted_at) <= 1),
            "{trouble:?}"
        );
    }

    #[test]
    fn what_lingers_on_screen_is_what_it_would_be_with_no_rollback() {
        let mut both = Match::new("salle", false, 3, ROUND_TRIP, 0.1).unwrap();
        let mut seen = 0;
        for frame in 0..1200 {
            both.frame().unwrap();
            if frame % 40 == 0 {
                let lingering = |session: &Session| {
                    format!(
                        "{:?}",
                        session.afterimages().first().map(|own| (&own.floaters, &own.sparks, &own.cause))
                    )
                };
                let (real, mut replayed) = (&both.players[0].session, both.players[0].session.clone());
                replayed.seek(real.history.tick());
                assert_eq!(lingering(real), lingering(&replayed));
                seen += real.afterimages()[0].floaters.len();
            }
        }
        assert!(seen > 5);
    }
}

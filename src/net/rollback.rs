//! One round, under GGRS. Its frames go on while the fight stands, so a frame is not a tick.

use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, NonBlockingSocket, P2PSession, PlayerType,
    PredictRepeatLast, SessionBuilder,
};

use crate::basics::units::{TICKS_PER_S, Tick};
use crate::play::{Command, Pad, Session, Snapshot};

/// With a pad's two ticks of delay, this hides a round trip of 450 ms.
const MOST_GUESSED: usize = 12;
const COUNTDOWN: Tick = 2 * TICKS_PER_S;
const TIMEOUT: std::time::Duration = std::time::Duration::from_secs(10);
/// One that has got ahead waits for one frame in this many, which can't be felt.
const WAITS_EVERY: u32 = 8;

#[derive(Debug)]
struct Types;

impl ggrs::Config for Types {
    type Input = Pad;
    type InputPredictor = PredictRepeatLast;
    type State = (Snapshot, Clock);
    type Address = ();
}

/// Why the fight may be standing. A rollback restores it with the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub countdown: Tick,
    pub is_paused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    Silence,
    /// The two fights differ after this tick.
    Desync(Tick),
}

pub struct Rollback {
    ggrs: P2PSession<Types>,
    seat: usize,
    pub clock: Clock,
    /// The fight's tick as each frame begins.
    ticks: Vec<Tick>,
    /// Both pads are known for every tick before this one.
    pub confirmed: Tick,
    /// The most ticks that one frame has played again lately.
    pub rolled_back: Tick,
    pub is_interrupted: bool,
    waits_left: u32,
    calls: u32,
}

impl Rollback {
    pub fn new(
        seat: usize,
        delay: u8,
        socket: impl NonBlockingSocket<()> + 'static,
    ) -> Result<Self, GgrsError> {
        let ggrs = SessionBuilder::new()
            .with_max_prediction_window(MOST_GUESSED)
            .with_input_delay(delay.into())
            .with_desync_detection_mode(DesyncDetection::On { interval: 1 })
            .with_disconnect_timeout(TIMEOUT)
            .add_player(PlayerType::Local, seat)?
            .add_player(PlayerType::Remote(()), 1 - seat)?
            .start_p2p_session(socket)?;
        let clock = Clock { countdown: COUNTDOWN, is_paused: false };
        Ok(Self {
            ggrs,
            seat,
            clock,
            ticks: vec![0],
            confirmed: 0,
            rolled_back: 0,
            is_interrupted: false,
            waits_left: 0,
            calls: 0,
        })
    }

    pub fn ping_ms(&self) -> Option<u128> {
        self.ggrs.network_stats(1 - self.seat).ok().map(|stats| stats.ping)
    }

    fn tick_at(&self, frame: ggrs::Frame) -> Tick {
        self.ticks.get(usize::try_from(frame).unwrap_or(0)).or(self.ticks.last()).copied().unwrap_or(0)
    }

    /// A sixtieth of a second. After trouble, the session must not be advanced again.
    pub fn advance(&mut self, session: &mut Session, pad: Pad) -> Result<(), Trouble> {
        self.calls = self.calls.wrapping_add(1);
        self.ggrs.poll_remote_clients();
        self.take_events()?;
        if self.waits_left > 0 && self.calls.is_multiple_of(WAITS_EVERY) {
            self.waits_left -= 1;
            return Ok(());
        }
        // It refuses only until the two have found each other.
        let Ok(requests) = self.ggrs.add_local_input(self.seat, pad).and_then(|()| self.ggrs.advance_frame())
        else {
            return Ok(());
        };
        // For one who has dropped out GGRS makes up pads, and those must not count.
        self.take_events()?;
        if self.calls.is_multiple_of(TICKS_PER_S) {
            self.rolled_back = 0;
        }
        for request in requests {
            self.serve(request, session);
        }
        self.confirmed = self.tick_at(self.ggrs.confirmed_frame() + 1);
        Ok(())
    }

    fn take_events(&mut self) -> Result<(), Trouble> {
        let mut first_desync = None;
        for event in self.ggrs.events() {
            match event {
                GgrsEvent::Disconnected { .. } => return Err(Trouble::Silence),
                GgrsEvent::DesyncDetected { frame, .. } => {
                    first_desync = Some(first_desync.unwrap_or(frame).min(frame));
                }
                GgrsEvent::WaitRecommendation { skip_frames } => self.waits_left = skip_frames,
                GgrsEvent::NetworkInterrupted { .. } => self.is_interrupted = true,
                GgrsEvent::NetworkResumed { .. } => self.is_interrupted = false,
                GgrsEvent::Synchronizing { .. } | GgrsEvent::Synchronized { .. } => {}
            }
        }
        first_desync.map_or(Ok(()), |frame| Err(Trouble::Desync(self.tick_at(frame))))
    }

    fn serve(&mut self, request: GgrsRequest<Types>, session: &mut Session) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some((session.snapshot(), self.clock)), Some(session.checksum().into()));
            }
            GgrsRequest::LoadGameState { cell, frame } => {
                let Some((snapshot, clock)) = cell.load() else { return };
                self.rolled_back = self.rolled_back.max(session.history.tick() - self.tick_at(frame));
                self.ticks.truncate(usize::try_from(frame).unwrap_or(0) + 1);
                self.clock = clock;
                session.restore(snapshot);
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let pads: Vec<Pad> = inputs.into_iter().map(|(pad, _)| pad).collect();
                self.clock.is_paused ^= session.is_pressed(&pads, Command::Pause);
                if self.clock.is_paused
                    || self.clock.countdown > 0
                    || session.is_over()
                    || session.history.is_full()
                {
                    self.clock.countdown = self.clock.countdown.saturating_sub(1);
                    session.stand(&pads);
                } else {
                    session.step(&pads);
                }
                self.ticks.push(session.history.tick());
            }
        }
    }
}

//! Two players who have met: their rounds, their score and their rematches.

use std::net::{TcpStream, UdpSocket};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::time::Duration;

use super::door::{Wires, random};
use super::messages::{Message, Round, send};
use super::packets::{Impairment, Packets};
use super::rollback::{Rollback, Trouble};
use crate::basics::printable;
use crate::basics::units::{TICKS_PER_S, Tick};
use crate::content::Wishes;
use crate::play::{GameText, Pad, Session};
use crate::script::Options;
use crate::text::Error;

const HOST: usize = 0;
const GUEST: usize = 1;

/// What a host makes each round from.
#[derive(Clone, Debug)]
pub struct Hosting {
    pub arena: String,
    pub options: Options,
    pub wishes: Wishes,
    pub delay: u8,
}

/// What the screen has to act on.
#[derive(Debug)]
pub enum News {
    /// The last round's session is finished with, and this is the next one's.
    Round(Box<Session>),
    /// The fight is decided, and no rollback can change that.
    Decided,
    RematchOffered,
    /// Why no more can be played.
    Ended(String),
}

pub struct Link {
    line: TcpStream,
    inbox: Receiver<Message>,
    udp: UdpSocket,
    impairment: Impairment,
    seat: usize,
    /// A host's, with the last round that its files made.
    hosting: Option<(Hosting, Round)>,
    rollback: Option<Rollback>,
    pub confirmed: Tick,
    rounds: u32,
    /// By seat, as are the offers.
    wins: [u32; 2],
    offers: [bool; 2],
    is_decided: bool,
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error::new(format!("the connection failed: {error}"))
}

impl Hosting {
    /// From the files as they now are. Also gives their paths.
    pub fn round(&self) -> Result<(Round, Vec<PathBuf>), Error> {
        let mut content = self.options.open_arena_to_play(&self.arena, true)?;
        let fighters = content.seat_two(&self.wishes)?;
        let round = Round { game: GameText::of(&content), seed: 0, fighters, delay: self.delay, secret: 0 };
        round.open(HOST).map(|_| (round, content.paths))
    }
}

impl Link {
    fn new(
        Wires { mut line, udp }: Wires,
        impairment: Impairment,
        hosting: Option<(Hosting, Round)>,
    ) -> std::io::Result<Self> {
        let (stream, (sender, inbox)) = (line.get_ref().try_clone()?, sync_channel(1));
        stream.set_read_timeout(None)?;
        stream.set_write_timeout(Some(Duration::from_secs(10)))?;
        stream.set_nodelay(true)?;
        std::thread::Builder::new().spawn(move || {
            while Message::read(&mut line).is_ok_and(|message| sender.send(message).is_ok()) {}
        })?;
        Ok(Self {
            line: stream,
            inbox,
            udp,
            impairment,
            seat: if hosting.is_some() { HOST } else { GUEST },
            hosting,
            rollback: None,
            confirmed: 0,
            rounds: 0,
            wins: [0; 2],
            offers: [false; 2],
            is_decided: false,
        })
    }

    pub fn host(
        wires: Wires,
        hosting: Hosting,
        round: Round,
        impairment: Impairment,
    ) -> Result<(Self, Session), Error> {
        let mut link = Self::new(wires, impairment, Some((hosting, round))).map_err(failure)?;
        link.announce_round().map(|session| (link, session))
    }

    /// `answer` is the host's first message.
    pub fn join(wires: Wires, answer: Message, impairment: Impairment) -> Result<(Self, Session), Error> {
        let mut link = Self::new(wires, impairment, None).map_err(failure)?;
        match answer {
            Message::Round(round) => link.begin(&round).map(|session| (link, session)),
            Message::Refused(reason) => Err(Error::new(format!("the host refused: {}", printable(&reason)))),
            Message::Rematch => Err(failure("the host sent no game")),
        }
    }

    /// A host reads its files again, for the next round. Returns their paths, and whether the game has changed.
    pub fn reload(&mut self) -> Result<(Vec<PathBuf>, bool), Error> {
        let Some((hosting, next)) = &mut self.hosting else { return Ok((Vec::new(), false)) };
        let (round, paths) = hosting.round()?;
        Ok((paths, std::mem::replace(next, round).game != next.game))
    }

    fn announce_round(&mut self) -> Result<Session, Error> {
        let (hosting, next) =
            self.hosting.as_ref().ok_or_else(|| failure("only a host can start a round"))?;
        let seed =
            hosting.options.seed.map_or_else(|| random().map(|bits| bits % 10_000), Ok).map_err(failure)?;
        let round = Round { seed, secret: random().map_err(failure)?, ..next.clone() };
        send(&mut self.line, &Message::Round(round.clone())).map_err(failure)?;
        self.begin(&round)
    }

    fn begin(&mut self, round: &Round) -> Result<Session, Error> {
        let session = round.open(self.seat)?;
        let packets = self
            .udp
            .try_clone()
            .and_then(|udp| Packets::new(udp, round.secret, self.impairment))
            .map_err(failure)?;
        self.rollback = Some(Rollback::new(self.seat, round.delay, packets).map_err(failure)?);
        (self.rounds, self.offers, self.is_decided, self.confirmed) = (self.rounds + 1, [false; 2], false, 0);
        Ok(session)
    }

    pub fn is_open(&self) -> bool {
        self.rollback.is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.rollback.as_ref().is_some_and(|rollback| rollback.clock.is_paused)
    }

    pub fn offer_rematch(&mut self) {
        if self.is_open() && !std::mem::replace(&mut self.offers[self.seat], true) {
            // If the other has gone, the next frame finds that out.
            _ = send(&mut self.line, &Message::Rematch);
        }
    }

    /// A sixtieth of a second.
    pub fn frame(&mut self, session: &mut Session, pad: Pad) -> Option<News> {
        self.is_open().then(|| self.try_frame(session, pad))?.unwrap_or_else(|error| {
            self.rollback = None;
            Some(News::Ended(error.message().to_owned()))
        })
    }

    fn try_frame(&mut self, session: &mut Session, pad: Pad) -> Result<Option<News>, Error> {
        if let Some(rollback) = &mut self.rollback {
            let advanced = rollback.advance(session, pad);
            self.confirmed = rollback.confirmed;
            advanced.map_err(|trouble| match trouble {
                Trouble::Silence => {
                    Error::new("Nothing comes from the other player. A firewall may be stopping UDP.")
                }
                Trouble::Desync(tick) => {
                    Error::new(format!("The two fights differ at tick {tick}, so both have stopped."))
                }
            })?;
        }
        if session.is_over()
            && self.confirmed >= session.history.tick()
            && !std::mem::replace(&mut self.is_decided, true)
        {
            let (fight, seated) = (session.fight(), session.seated());
            let winner = fight.decision().and_then(|decision| decision.winner);
            for (wins, id) in self.wins.iter_mut().zip(seated) {
                *wins += u32::from(winner == Some(fight.setup().starting_team_of(id)));
            }
            return Ok(Some(News::Decided));
        }
        Ok(match self.inbox.try_recv() {
            Ok(Message::Round(round)) if self.seat == GUEST && self.offers[GUEST] => {
                Some(News::Round(self.begin(&round)?.into()))
            }
            Ok(Message::Rematch) => {
                self.offers[1 - self.seat] = true;
                (!self.offers[self.seat]).then_some(News::RematchOffered)
            }
            Err(TryRecvError::Empty) if self.seat == HOST && self.offers == [true; 2] => {
                Some(News::Round(self.announce_round()?.into()))
            }
            Err(TryRecvError::Empty) => None,
            Ok(_) | Err(TryRecvError::Disconnected) => return Err(Error::new("The other player has left.")),
        })
    }

    /// How the match stands, and what it is waiting for if anything.
    pub fn status(&self) -> (String, Option<String>) {
        let score = format!("round {}  {}-{}", self.rounds, self.wins[self.seat], self.wins[1 - self.seat]);
        let Some(rollback) = &self.rollback else { return (score, Some("DISCONNECTED".into())) };
        let ping = rollback.ping_ms().map_or("?".into(), |ping| ping.to_string());
        let waiting = match [self.offers[self.seat], self.offers[1 - self.seat]] {
            _ if rollback.is_interrupted => Some("Waiting for the other player".into()),
            [true, _] => Some("You have offered a rematch".into()),
            [_, true] => Some("A rematch is offered: {restart} accepts".into()),
            _ if rollback.clock.is_paused => Some("PAUSED: {pause} goes on".into()),
            _ if rollback.clock.countdown > 0 => {
                Some(format!("Get ready: {}", rollback.clock.countdown.div_ceil(TICKS_PER_S)))
            }
            _ => None,
        };
        (format!("{score}  ping {ping} ms  rolled back {}", rollback.rolled_back), waiting)
    }
}

//! Where a host waits, and a guest knocks.

use std::io::{self, BufReader};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs, UdpSocket};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::Duration;

use super::code::Code;
use super::messages::{Hello, Message, Refusal, send};
use crate::basics::{VERSION, printable};
use crate::text::Error;

const USUAL_PORT: u16 = 7878;
const PATIENCE: Duration = Duration::from_secs(10);
/// Nobody is answered for this long after a wrong code, so guessing one takes millennia.
const PENALTY: Duration = Duration::from_secs(1);
const MOST_CALLERS: usize = 32;

/// The two sockets to the other player.
#[derive(Debug)]
pub struct Wires {
    pub line: BufReader<TcpStream>,
    pub udp: UdpSocket,
}

pub struct Door {
    pub code: Code,
    address: SocketAddr,
    callers: Receiver<(BufReader<TcpStream>, Hello)>,
}

/// An address as people type it, with or without its port.
fn resolve(typed: &str) -> Result<SocketAddr, Error> {
    let found = typed.to_socket_addrs().or_else(|_| (typed, USUAL_PORT).to_socket_addrs());
    // A host listens on IPv4 unless it is told otherwise.
    let best = found.ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    best.ok_or_else(|| {
        Error::new(format!(
            "`{}` is not an address: expected one such as 192.168.1.20:{USUAL_PORT}",
            printable(typed)
        ))
    })
}

pub fn random() -> io::Result<u64> {
    getrandom::u64().map_err(|error| io::Error::other(error.to_string()))
}

impl Door {
    pub fn open(typed: Option<&str>) -> Result<Self, Error> {
        let wanted = typed.map_or(Ok((Ipv4Addr::UNSPECIFIED, USUAL_PORT).into()), resolve)?;
        Self::listen(wanted).map_err(|error| Error::new(format!("can't listen on {wanted}: {error}")))
    }

    /// Each caller is heard on a thread of its own, so a silent one keeps nobody else out.
    fn listen(wanted: SocketAddr) -> io::Result<Self> {
        let (listener, (sender, callers)) = (TcpListener::bind(wanted)?, sync_channel(0));
        let (address, crowd) = (listener.local_addr()?, Arc::new(()));
        std::thread::Builder::new().spawn(move || {
            for stream in listener.incoming().flatten().filter(|_| Arc::strong_count(&crowd) <= MOST_CALLERS)
            {
                let (sender, place) = (sender.clone(), Arc::clone(&crowd));
                _ = std::thread::Builder::new().spawn(move || {
                    let mut line = BufReader::new(stream);
                    let hello =
                        line.get_ref().set_read_timeout(Some(PATIENCE)).and_then(|()| Hello::read(&mut line));
                    if let Ok(hello) = hello
                        && let Err(late) = sender.send((line, hello))
                    {
                        let (mut line, _) = late.0;
                        _ = send(line.get_mut(), &Message::Refused("the host already has a guest".into()));
                    }
                    drop(place);
                });
            }
        })?;
        Ok(Self { code: Code::from_random(random()?), address, callers })
    }

    /// Where a guest can reach it. They come from listing the interfaces, and nothing is sent.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        if !self.address.ip().is_unspecified() {
            return vec![self.address];
        }
        let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip());
        let mut outward: Vec<IpAddr> = all.filter(|ip| ip.is_ipv4() && !ip.is_loopback()).collect();
        outward.extend(outward.is_empty().then_some(IpAddr::from(Ipv4Addr::LOCALHOST)));
        outward.into_iter().map(|ip| (ip, self.address.port()).into()).collect()
    }

    /// Waits for a guest who has the code, and whom `seat` finds a place for. `tell` hears of the others.
    pub fn admit<T>(
        self,
        seat: impl Fn(&Hello) -> Result<T, Error>,
        tell: impl Fn(&str),
    ) -> io::Result<(Wires, T)> {
        loop {
            let (mut line, hello) = self.callers.recv().map_err(io::Error::other)?;
            let Ok(guest) = line.get_ref().peer_addr() else { continue };
            let checked = hello.check(&self.code);
            if checked == Err(Refusal::WrongCode) {
                std::thread::sleep(PENALTY);
            }
            let seated = checked.map_err(|refusal| refusal.to_string());
            match seated.and_then(|()| seat(&hello).map_err(|error| error.message().to_owned())) {
                Ok(seated) => {
                    let udp = UdpSocket::bind(line.get_ref().local_addr()?)?;
                    udp.connect((guest.ip(), hello.udp_port))?;
                    return Ok((Wires { line, udp }, seated));
                }
                Err(reason) => {
                    tell(&format!("Refused {}: {reason}.", guest.ip()));
                    _ = send(line.get_mut(), &Message::Refused(reason));
                }
            }
        }
    }
}

/// Calls a host, and returns its first answer.
pub fn knock(typed: &str, code: &str, fighter: Option<&str>) -> Result<(Wires, Message), Error> {
    let host = resolve(typed)?;
    let call = || -> io::Result<(Wires, Message)> {
        let mut stream = TcpStream::connect_timeout(&host, PATIENCE)?;
        let udp = UdpSocket::bind((stream.local_addr()?.ip(), 0))?;
        udp.connect(host)?;
        let (version, fighter) = (VERSION.into(), fighter.map(str::to_owned));
        send(
            &mut stream,
            &Hello { version, code: code.into(), udp_port: udp.local_addr()?.port(), fighter },
        )?;
        stream.set_read_timeout(Some(6 * PATIENCE))?;
        let mut line = BufReader::new(stream);
        let answer = Message::read(&mut line)?;
        Ok((Wires { line, udp }, answer))
    };
    call().map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof => {
            Error::new(format!("what answers at {host} is not an indes host"))
        }
        _ => Error::new(format!("can't reach a host at {host}: {error}")),
    })
}

//! What goes by UDP. Each packet starts with a tag of its contents, keyed by the round's secret, so
//! that noise, a cut-off packet or one of an earlier round never reaches GGRS. That is no encryption.

use std::collections::VecDeque;
use std::net::UdpSocket;
use std::time::{Duration, Instant};

use bincode::Options;
use ggrs::{Message, NonBlockingSocket};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::basics::dice::Dice;

const MOST_BYTES: usize = 4096;
const TAG_BYTES: usize = 16;
/// A flood must not hold up the frame.
const MOST_AT_ONCE: usize = 512;

/// How much worse this end makes its round trip, on purpose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Impairment {
    pub lag: Duration,
    /// From 0 to 1.
    pub loss: f32,
}

pub struct Packets {
    socket: UdpSocket,
    secret: u64,
    impairment: Impairment,
    dice: Rng,
    /// Each waits here for half of the lag.
    outgoing: VecDeque<(Instant, Vec<u8>)>,
    incoming: VecDeque<(Instant, Message)>,
}

fn encoding() -> impl Options {
    bincode::options().with_limit(MOST_BYTES as u64)
}

fn seal(message: &Message, secret: u64) -> Option<Vec<u8>> {
    let contents = encoding().serialize(message).ok()?;
    Some([&xxh3_128_with_seed(&contents, secret).to_le_bytes(), contents.as_slice()].concat())
}

fn unseal(packet: &[u8], secret: u64) -> Option<Message> {
    let (tag, contents) = packet.split_at_checked(TAG_BYTES)?;
    (xxh3_128_with_seed(contents, secret).to_le_bytes() == tag)
        .then(|| encoding().deserialize(contents).ok())?
}

impl Packets {
    /// The socket is connected, so it hears only from the other player's address.
    pub fn new(socket: UdpSocket, secret: u64, impairment: Impairment) -> std::io::Result<Self> {
        socket.set_nonblocking(true)?;
        let dice = Dice::new(secret).keyed(socket.local_addr()?.port().into()).stream();
        Ok(Self { socket, secret, impairment, dice, outgoing: VecDeque::new(), incoming: VecDeque::new() })
    }

    fn flush(&mut self) {
        while let Some((_, packet)) = self.outgoing.pop_front_if(|(due, _)| *due <= Instant::now()) {
            // A packet that can't be sent is one more that was lost.
            _ = self.socket.send(&packet);
        }
    }

    fn due(&self) -> Instant {
        Instant::now() + self.impairment.lag / 2
    }
}

impl NonBlockingSocket<()> for Packets {
    fn send_to(&mut self, message: &Message, (): &()) {
        if self.dice.random::<f32>() >= self.impairment.loss {
            let due = self.due();
            self.outgoing.extend(seal(message, self.secret).map(|packet| (due, packet)));
        }
        self.flush();
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        self.flush();
        let (mut buffer, due) = ([0; MOST_BYTES], self.due());
        for _ in 0..MOST_AT_ONCE {
            match self.socket.recv(&mut buffer) {
                Ok(length) => {
                    self.incoming
                        .extend(unseal(&buffer[..length], self.secret).map(|message| (due, message)));
                }
                Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => break,
                Err(_) => {}
            }
        }
        let arrived = std::iter::from_fn(|| self.incoming.pop_front_if(|(due, _)| *due <= Instant::now()));
        arrived.map(|(_, message)| ((), message)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_and_cut_off_oversized_stale_and_strangers_packets_never_arrive() {
        let [own, other, stranger] = [(); 3].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
        let address = own.local_addr().unwrap();
        own.connect(other.local_addr().unwrap()).unwrap();
        let mut packets = Packets::new(own, 7, Impairment::default()).unwrap();
        // GGRS's own types are private. These are two of its keep-alives.
        let [bad, good] = [1, 2].map(|magic| encoding().deserialize::<Message>(&[magic, 7]).unwrap());
        let sealed = seal(&bad, 7).unwrap();
        stranger.send_to(&sealed, address).unwrap();
        let cut = (0..sealed.len()).map(|length| sealed[..length].to_vec());
        let noise = (0..40).map(|length| (0..length * 7).map(|_| packets.dice.random()).collect());
        let others =
            [[sealed.clone(), vec![0; 9000]].concat(), seal(&bad, 8).unwrap(), seal(&good, 7).unwrap()];
        for packet in cut.chain(noise).chain(others) {
            other.send_to(&packet, address).unwrap();
        }
        let arrived = std::iter::repeat_with(|| packets.receive_all_messages())
            .take(1_000_000)
            .find(|all| !all.is_empty());
        assert_eq!(arrived, Some(vec![((), good)]));
    }
}

//! `indes host` and `indes join`.

use std::io::Write;
use std::time::Duration;

use clap::Args;

use super::play::{ScreenOptions, arena_to_play, play};
use super::shared::Shared;
use super::{Done, say};
use crate::basics::Name;
use crate::content::Wishes;
use crate::net::{Door, Hosting, Impairment, Link, MOST_DELAY, knock};
use crate::script::Options;
use crate::tui::{self, Launch, Opened, Origin};

#[derive(Debug, Args)]
struct Seat {
    /// The fighter to play [default: the hero for the host, and its next player or first foe for the guest]
    #[arg(long = "as", value_name = "NAME")]
    fighter: Option<String>,
    /// Make this end's round trip so much slower, to feel it
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=1000))]
    lag: u16,
    /// Lose this share of the packets that this end sends
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=90))]
    loss: u8,
}

impl Seat {
    fn impairment(&self) -> Impairment {
        Impairment { lag: Duration::from_millis(self.lag.into()), loss: f32::from(self.loss) / 100.0 }
    }
}

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  indes host salle\n  indes host warden --together\n\nThere is no encryption and no way through a router: use a LAN or a VPN."
)]
pub struct Host {
    /// An arena's name, or a path [default: the one that the game opens, or salle]
    arena: Option<String>,
    /// The guest is a copy of the hero, on its side
    #[arg(long)]
    together: bool,
    /// Where to wait for the guest [default: every interface, on port 7878]
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<String>,
    /// How late both players' keys act. More means fewer rollbacks
    #[arg(long, value_name = "TICKS", default_value_t = 2, value_parser = clap::value_parser!(u8).range(..=i64::from(MOST_DELAY)))]
    delay: u8,
    #[command(flatten)]
    seat: Seat,
    #[command(flatten)]
    screen: ScreenOptions,
}

impl Host {
    pub fn run(self, before: ScreenOptions, shared: &Shared) -> Done {
        let (arena, options) = arena_to_play(self.arena, shared)?;
        let wishes =
            Wishes { names: [self.seat.fighter.as_deref().map(Name::new), None], together: self.together };
        let origin = Origin::new(Opened::Arena { name: arena.clone(), hero_brain: None }, options.clone());
        let hosting = Hosting { arena, options, wishes, delay: self.delay };
        // Whatever is wrong here is found before anybody has been invited.
        hosting.round()?;
        let launch = self.screen.or(before).launch(origin, None)?;
        tui::check_terminal()?;
        let door = Door::open(self.listen.as_deref())?;
        for (index, address) in door.addresses().into_iter().enumerate() {
            let lead = if index == 0 { "Waiting. The other player runs:" } else { "or, on another network:" };
            std::io::stdout()
                .write_all(format!("{lead:>31}  indes join {address} {}\n", door.code).as_bytes())?;
        }
        let (wires, (hosting, round)) = door.admit(
            |hello| {
                let mut hosting = hosting.clone();
                hosting.wishes.names[1] = hello.fighter.as_deref().map(Name::new);
                hosting.round().map(|(round, _)| (hosting, round))
            },
            |refusal| say(&refusal),
        )?;
        play(Launch { online: Some(Link::host(wires, hosting, round, self.seat.impairment())?), ..launch })
    }
}

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  indes join 192.168.1.20:7878 KX4-7QM-2TD")]
pub struct Join {
    /// The host's address, as it printed it
    address: String,
    /// The host's code
    code: String,
    #[command(flatten)]
    seat: Seat,
    #[command(flatten)]
    screen: ScreenOptions,
}

impl Join {
    pub fn run(self, before: ScreenOptions) -> Done {
        let origin = Origin::new(Opened::Arena { name: String::new(), hero_brain: None }, Options::new());
        let launch = self.screen.or(before).launch(origin, None)?;
        tui::check_terminal()?;
        let (wires, answer) = knock(&self.address, &self.code, self.seat.fighter.as_deref())?;
        play(Launch { online: Some(Link::join(wires, answer, self.seat.impairment())?), ..launch })
    }
}

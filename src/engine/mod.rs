//! What a page runs: `play`, behind JSON requests. The package in `web/` exports it as wasm.

mod figures;
mod sounds;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::figures::Figure;
use self::sounds::Sound;
use crate::basics::Name;
use crate::basics::units::Tick;
use crate::content::Wishes;
use crate::frame::Scenery;
use crate::play::{Command, Controls, GameText, Session, Steering, View};
use crate::script::{Options, Script, fight_lines};
use crate::text::Error;

/// `indes share` looks for this in the engine's bytes.
pub const STAMP: &str = concat!("indes engine ", env!("CARGO_PKG_VERSION"), "+", env!("INDES_SOURCE"), ";");

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
enum Second {
    Rival,
    Ally,
}

#[derive(Debug, Deserialize)]
struct Change {
    seat: usize,
    command: Command,
    is_down: bool,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Request {
    Stamp,
    Open {
        game: GameText,
        seed: u64,
        second: Option<Second>,
        grade: Option<Name>,
        lesson: Option<usize>,
    },
    /// One tick, after these keys have gone down or come up.
    Step {
        changes: Vec<Change>,
    },
    LetGo,
    SkipLesson,
    Record,
    /// Checks a script, to prove that this build plays as the program does.
    Replay {
        script: String,
    },
}

/// All that the page draws and sounds for one tick.
#[derive(Debug, Serialize)]
struct Picture {
    /// One for each seat.
    views: Vec<View>,
    figures: Vec<Figure>,
    sounds: Vec<Sound>,
    freeze: Tick,
}

#[derive(Debug)]
struct Playing {
    session: Session,
    controls: Vec<Controls>,
}

/// Answers a page's requests. It is exported only for the sake of `web/`, and is no part of the API.
#[derive(Debug, Default)]
pub struct Engine(Option<Playing>);

impl Engine {
    /// Takes a request and gives its answer, both as JSON.
    pub fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        let request = serde_json::from_slice(request).map_err(|error| Error::new(error.to_string()));
        request
            .and_then(|request| self.obey(request))
            .unwrap_or_else(|error| bytes(&json!({"error": error.message()})))
    }

    fn obey(&mut self, request: Request) -> Result<Vec<u8>, Error> {
        Ok(match (request, &mut self.0) {
            (Request::Stamp, _) => bytes(&STAMP),
            (Request::Replay { script }, _) => {
                let script = Script::parse(&script, &Options::new())?;
                let failures: Vec<String> =
                    script.play().failures.iter().map(|failure| failure.message().to_owned()).collect();
                bytes(&json!({"failures": failures}))
            }
            (Request::Open { game, seed, second, grade, lesson }, slot) => {
                let playing = slot.insert(Playing::open(&game, seed, second, grade.as_ref())?);
                playing
                    .session
                    .practice
                    .tutorial
                    .iter_mut()
                    .for_each(|tutorial| tutorial.index = lesson.unwrap_or(0));
                bytes(
                    &json!({"scenery": Scenery::of(playing.session.fight().setup()), "picture": playing.picture()}),
                )
            }
            (_, None) => return Err(Error::new("no fight is open")),
            (Request::Step { changes }, Some(playing)) => bytes(&playing.step(&changes)),
            (Request::LetGo, Some(playing)) => {
                playing.controls.iter_mut().for_each(Controls::let_go);
                bytes(&())
            }
            (Request::SkipLesson, Some(playing)) => {
                playing.session.practice.tutorial.iter_mut().for_each(crate::training::Tutorial::skip);
                bytes(&())
            }
            (Request::Record, Some(playing)) => bytes(&playing.record()),
        })
    }
}

fn bytes(answer: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(answer).unwrap_or_default()
}

impl Playing {
    fn open(game: &GameText, seed: u64, second: Option<Second>, grade: Option<&Name>) -> Result<Self, Error> {
        let mut content = game.open("<the page's game>")?;
        grade.into_iter().try_for_each(|grade| content.give_foes_grade(grade))?;
        let names = if let Some(second) = second {
            content.seat_two(&Wishes { together: second == Second::Ally, ..Wishes::default() })?.into()
        } else {
            let setup = content.build()?.setup;
            vec![setup.name_of(setup.hero()).clone()]
        };
        Ok(Self {
            session: Session::seating(content, seed, &names)?,
            controls: vec![Controls::new(true); names.len()],
        })
    }

    fn step(&mut self, changes: &[Change]) -> Picture {
        let fight = self.session.fight();
        for &Change { seat, command, is_down } in changes {
            match self.controls.get_mut(seat) {
                Some(controls) if is_down => controls.press(command, fight),
                Some(controls) => controls.release(command, fight.tick()),
                None => {}
            }
        }
        let seats = self.controls.iter_mut().zip(self.session.seated());
        let pads: Vec<_> = seats
            .map(|(controls, id)| controls.pad(self.session.scene_of(id), Steering::default()))
            .collect();
        if !self.session.history.is_full() {
            self.session.step(&pads);
        }
        self.picture()
    }

    fn picture(&self) -> Picture {
        let (session, steering) = (&self.session, Steering::default());
        let seats = self.controls.iter().zip(session.afterimages());
        let views = seats.map(|(controls, seen)| {
            session.view(seen, controls.picking(session.scene_of(seen.viewer), steering), steering)
        });
        Picture {
            views: views.collect(),
            figures: Figure::all(session.fight()),
            sounds: Sound::all(session.scene()),
            freeze: session.freeze(),
        }
    }

    /// The game and the fight apart, since many fights share one game. Null if nobody did anything.
    fn record(&self) -> Value {
        let history = &self.session.history;
        let game = GameText::of(history.first_content());
        let key = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(game.0.as_bytes()));
        if self.session.has_had_input {
            json!({"key": key, "game": game, "lines": fight_lines(history)})
        } else {
            Value::Null
        }
    }
}

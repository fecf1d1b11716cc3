//! Carries out requests. Each is checked whole before anything changes.

use std::collections::BTreeMap;

use super::course::ServedFight;
use super::protocol::{
    MAX_LAYERS, MAX_STATES, MAX_STEP_TICKS, OpenRequest, Request, Response, StateId, Whole,
};
use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::embed::Action;
use crate::frame::{Frame, Scenery};
use crate::script::{Options, parse_input};
use crate::text::Error;

pub struct Server {
    options: Options,
    course: Option<ServedFight>,
    /// Each is a whole fight, so it outlasts an `open`.
    states: BTreeMap<StateId, ServedFight>,
    last_state: StateId,
}

fn no_state(state: StateId) -> Error {
    Error::new(format!("there is no saved state {state}"))
}

/// The fight as it stands, and what can be done next.
fn view(course: &ServedFight) -> Response {
    let fight = course.fight();
    let mut rehearsal = None;
    let can = course.controlled().iter().map(|&id| {
        let rehearsal = rehearsal.get_or_insert_with(|| fight.rehearsal());
        (fight.setup().name_of(id).as_str().to_owned(), Action::open_to(id, rehearsal))
    });
    Response { frame: Some(Frame::of(fight)), can: Some(can.collect()), ..Response::done() }
}

impl Server {
    pub fn new(options: Options) -> Self {
        Self { options, course: None, states: BTreeMap::new(), last_state: 0 }
    }

    pub fn answer(&mut self, request: Request) -> Result<Response, Error> {
        match request {
            Request::Open(opening) => self.open(opening),
            Request::Step { orders, ticks } => self.step(&orders, ticks.map_or(1, |ticks| ticks.0)),
            Request::Save {} => self.save(),
            Request::Restore { state: Whole(state), seed } => {
                let mut course = self.states.get(&state).ok_or_else(|| no_state(state))?.clone();
                if let Some(Whole(seed)) = seed {
                    course.reseed(seed);
                }
                Ok(view(self.course.insert(course)))
            }
            Request::Forget { state: Whole(state) } => {
                self.states.remove(&state).map(|_| Response::done()).ok_or_else(|| no_state(state))
            }
            Request::Record {} => {
                Ok(Response { script: Some(self.course()?.recording()?), ..Response::done() })
            }
        }
    }

    fn course(&mut self) -> Result<&mut ServedFight, Error> {
        self.course.as_mut().ok_or_else(|| Error::new(r#"no fight is open: send {"op": "open"} first"#))
    }

    fn open(
        &mut self,
        OpenRequest { arena, seed, tuning, set, control }: OpenRequest,
    ) -> Result<Response, Error> {
        if tuning.len() + set.len() > MAX_LAYERS {
            return Err(Error::new(format!("`tuning` and `set` may have {MAX_LAYERS} entries between them")));
        }
        let options = seed.into_iter().map(|seed| seed.0).fold(self.options.clone(), Options::seed);
        let options = set.into_iter().fold(tuning.into_iter().fold(options, Options::tuning), Options::set);
        let content = options.open_arena(&options.arena(arena.as_deref())?)?;
        let loaded = content.build()?;
        let find = |name: &String| loaded.setup.find_or_suggest(&Name::new(name)).map_err(Error::new);
        let mut controlled: Vec<FighterId> = match control {
            Some(names) => names.iter().map(find).collect::<Result<_, _>>()?,
            None => vec![loaded.setup.hero()],
        };
        controlled.sort();
        controlled.dedup();
        let course =
            self.course.insert(ServedFight::new(content, &loaded, options.seed.unwrap_or(0), controlled));
        let (setup, controlled) = (&loaded.setup, course.controlled().iter());
        let actions = controlled.map(|&id| (setup.name_of(id).to_string(), Action::all_of(id, setup)));
        Ok(Response { scenery: Some(Scenery::of(setup)), actions: Some(actions.collect()), ..view(course) })
    }

    fn step(&mut self, orders: &[String], ticks: u64) -> Result<Response, Error> {
        let course = self.course()?;
        let allowed = Tick::try_from(ticks).ok().filter(|ticks| (1..=MAX_STEP_TICKS).contains(ticks));
        let ticks = allowed.ok_or_else(|| {
            Error::new(format!("`ticks` is {ticks}, and must be from 1 to {MAX_STEP_TICKS}"))
        })?;
        let read = |(index, order): (usize, &String)| {
            parse_input(order, course.fight().setup())
                .map_err(|error| Error::new(format!("orders[{index}]: {}", error.message())))
        };
        let inputs = orders.iter().enumerate().map(read).collect::<Result<_, _>>()?;
        let events = course.step(inputs, ticks)?;
        Ok(Response { events: Some(events), ..view(course) })
    }

    fn save(&mut self) -> Result<Response, Error> {
        if self.states.len() >= MAX_STATES {
            return Err(Error::new(format!("{MAX_STATES} states are saved, which is the limit: forget one")));
        }
        let course = self.course()?.clone();
        self.last_state += 1;
        self.states.insert(self.last_state, course);
        Ok(Response { state: Some(self.last_state), ..Response::done() })
    }
}

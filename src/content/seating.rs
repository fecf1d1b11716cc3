//! Makes room in an arena for two people.

use glam::Vec2;

use super::print::quoted;
use super::templates::fighters_of;
use super::tree::Syntax;
use super::{Content, Node};
use crate::basics::math::heading;
use crate::basics::units::progress;
use crate::basics::{FighterId, Name};
use crate::fight::{Entrant, Setup};
use crate::resolution::Stat;
use crate::text::Error;

/// Whom two people ask to play.
#[derive(Clone, Debug, Default)]
pub struct Wishes {
    /// The first person's, and the second's.
    pub names: [Option<Name>; 2],
    /// The second is then a copy of the hero, unless it names another.
    pub together: bool,
}

/// The nearest place to the hero where another of its size has elbow room.
fn free_floor(setup: &Setup) -> Option<Vec2> {
    const RINGS: u32 = 60;
    const BEARINGS: u32 = 16;
    const FURTHEST_M: f32 = 15.0;
    const ELBOW_M: f32 = 0.6;
    let radius_m = |entrant: &Entrant| setup.rules.physics.body.radius_m * entrant.kit.stats[Stat::Size];
    let hero = &setup.entrants[setup.hero().0];
    let foe = setup.entrants.iter().find(|entrant| entrant.team != hero.team);
    // Side by side is tried first, so that neither starts in the other's way.
    let aside = foe.and_then(|foe| (foe.spec.at - hero.spec.at).try_normalize()).map_or(Vec2::Y, Vec2::perp);
    let ring = |ring| {
        let way = move |bearing| heading(360.0 * progress(bearing, BEARINGS)).rotate(aside);
        (0..BEARINGS).map(move |bearing| hero.spec.at + way(bearing) * FURTHEST_M * progress(ring, RINGS))
    };
    (1..=RINGS).flat_map(ring).map(|place| (place * 100.0).round() / 100.0).find(|&place| {
        let is_clear =
            |other: &Entrant| other.spec.at.distance(place) >= radius_m(hero) + radius_m(other) + ELBOW_M;
        setup.grid.has_room(place, radius_m(hero))
            && setup.grid.in_sight(hero.spec.at, place)
            && setup.entrants.iter().all(is_clear)
    })
}

impl Content {
    /// Returns the names of the two fighters. Both become players, so the PvP rules apply between them.
    pub fn seat_two(&mut self, wishes: &Wishes) -> Result<[Name; 2], Error> {
        let ally = (wishes.together && wishes.names[1].is_none()).then(|| self.add_ally()).transpose()?;
        let setup = self.build()?.setup;
        let (hero, is_there) = (setup.hero(), |id: &FighterId| setup.entrants[id.0].wave.is_none());
        let find = |name: Option<&Name>| {
            let Some(id) = name.map(|name| setup.find_or_suggest(name)).transpose().map_err(Error::new)?
            else {
                return Ok(None);
            };
            let refusal = || {
                Error::new(format!("`{}` comes in a later wave, so nobody can play it", setup.name_of(id)))
            };
            Some(id).filter(is_there).map(Some).ok_or_else(refusal)
        };
        let [first, second] =
            [find(wishes.names[0].as_ref())?, find(wishes.names[1].as_ref().or(ally.as_ref()))?];
        let others = || setup.ids().filter(is_there).filter(|&id| id != hero);
        let players = others().filter(|id| setup.entrants[id.0].spec.player);
        let foes = others().filter(|&id| setup.starting_team_of(id) != setup.home_team());
        let mut spare = std::iter::once(hero)
            .chain(players)
            .chain(foes)
            .filter(|&id| ![first, second].contains(&Some(id)));
        let first = first.or_else(|| spare.next());
        let second = second.or_else(|| spare.find(|&id| Some(id) != first));
        let (first, second) = first
            .zip(second)
            .ok_or_else(|| Error::new("there is nobody here for a second person to play: try --together"))?;
        if first == second {
            return Err(Error::new(format!("both asked to play `{}`", setup.name_of(first))));
        }
        for id in [hero, first, second] {
            self.make_player(setup.name_of(id), id < hero)?;
        }
        Ok([first, second].map(|id| setup.name_of(id).clone()))
    }

    fn add_ally(&mut self) -> Result<Name, Error> {
        let setup = self.build()?.setup;
        let at = free_floor(&setup)
            .ok_or_else(|| Error::new("there is no free floor near the hero for an ally"))?;
        let names = (1_u32..)
            .map(|number| Name::new(&if number == 1 { "ally".into() } else { format!("ally{number}") }));
        let name = names
            .take(setup.entrants.len() + 1)
            .find(|name| setup.find(name).is_none())
            .unwrap_or(Name::new("ally"));
        let hero = fighters_of(&mut self.arena).find(|fighter| fighter.is_named(setup.name_of(setup.hero())));
        let mut copy = hero.cloned().ok_or_else(|| Error::new("the hero can't be copied"))?;
        copy.overlay(Node::parse_text(
            "--together",
            &format!("(name: {}, at: ({}, {}))", quoted(name.as_str()), at.x, at.y),
        )?)?;
        self.change_roster(|fighters| fighters.push(copy));
        Ok(name)
    }

    /// The hero is the first player in the list, so one that is listed before it has to move behind it.
    fn make_player(&mut self, name: &Name, moves_behind: bool) -> Result<(), Error> {
        if moves_behind {
            self.change_roster(|fighters| fighters.sort_by_key(|fighter| fighter.is_named(name)));
        }
        self.apply(Node::parse_text(
            "<seats>",
            &format!("(fighters: {{{}: (player: true)}})", quoted(name.as_str())),
        )?)
    }

    fn change_roster(&mut self, change: impl FnOnce(&mut Vec<Node>)) {
        if let Some(list) = self.arena.get_mut("fighters") {
            let mut fighters = list.items().to_vec();
            change(&mut fighters);
            list.shape = Syntax::List { items: fighters.into(), is_tuple: false };
        }
    }
}

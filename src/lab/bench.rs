//! Two fighters in the hall, and the reach of each against the other.

use std::sync::Arc;

use super::stage::{Ground, Stage};
use crate::basics::units::Tick;
use crate::basics::{Name, fold, suggest};
use crate::content::{Content, Setting};
use crate::fight::Fight;
use crate::melee::{MeleeTuning, Pick, Side};
use crate::reach::{Band, Gauge, Maker, Reach};
use crate::text::Error;
use crate::trial::{ATTACKER, DEFENDER, Places};

#[derive(Debug)]
pub struct Bench {
    pub ground: Arc<Ground>,
    fight: Fight,
    /// The attacker and the defender, as they are where they came from.
    pub makers: [Maker; 2],
    pub gauges: [Arc<Gauge>; 2],
    /// The arena's. No trial has any: it is only taken off the time that there is to react.
    pub lag: Tick,
}

/// An attack, made in one way by one fighter.
#[derive(Clone, Debug)]
pub struct Subject {
    pub bench: Arc<Bench>,
    pub choice: Pick,
}

impl Subject {
    /// What it is called, with its maker unless that is a `hero`.
    pub fn label(&self, attack: &impl std::fmt::Display) -> String {
        let maker = &self.bench.makers[ATTACKER.0].role.name;
        if maker.is("hero") { attack.to_string() } else { format!("{maker}'s {attack}") }
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bench, &other.bench) && self.choice == other.choice
    }
}

impl Bench {
    /// `content` is of the hall.
    pub(super) fn new(content: Content, makers: [Maker; 2], seed: u64, lag: Tick) -> Result<Self, Error> {
        let ground = Arc::new(Ground::new(content, seed)?);
        let fight = Stage { ground: Arc::clone(&ground), places: Places::OUT_OF_REACH }.fight();
        let gauges = [[ATTACKER, DEFENDER], [DEFENDER, ATTACKER]]
            .map(|pair| Arc::new(Gauge::facing(&fight, pair, &makers[pair[0].0].by_rule)));
        Ok(Self { ground, fight, makers, gauges, lag })
    }

    /// The same bench with one more setting.
    pub fn setting(&self, setting: &str) -> Result<Self, Error> {
        let mut content = self.ground.content.clone();
        content.set(&Setting::parse(setting)?)?;
        content.layers.pop();
        Self::new(content, self.makers.clone(), self.ground.seed, self.lag)
    }

    /// With an attacker who has only a player's inputs.
    pub fn without_rules(&self) -> Result<Self, Error> {
        let [attacker, defender] = self.makers.clone();
        Self::new(
            self.ground.content.clone(),
            [Maker { by_rule: Vec::new(), ..attacker }, defender],
            self.ground.seed,
            self.lag,
        )
    }

    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    pub fn tuning(&self) -> &MeleeTuning {
        &self.fight.rules().melee
    }

    pub fn names(&self) -> [Name; 2] {
        self.makers.each_ref().map(|maker| maker.role.name.clone())
    }

    /// The attacker's.
    pub fn gauge(&self) -> &Gauge {
        &self.gauges[ATTACKER.0]
    }

    /// Each attack that the attacker can open with, once to each side. A path is written for the
    /// right, so one that is made with no side is not listed again for that.
    pub fn moves(&self) -> Vec<Pick> {
        let (gauge, mut moves) = (self.gauge(), Vec::<Pick>::new());
        for choice in gauge.moves() {
            let is_left = choice.attack.side == Some(Side::Left);
            let choice = if is_left { choice.clone() } else { gauge.usual_move(&choice.attack) };
            if moves.iter().all(|known| known.attack != choice.attack) {
                moves.push(choice);
            }
        }
        moves
    }

    /// One move for each attack that it can open with, and for each that a link leads to.
    pub fn every_attack(&self) -> Vec<Pick> {
        let mut moves = self.moves();
        moves.retain(|choice| choice.attack.side != Some(Side::Left));
        let mut index = 0;
        while let Some(numbers) = moves.get(index).map(|choice| Arc::clone(&choice.attack.numbers)) {
            for attack in
                numbers.links.iter().filter_map(|link| self.tuning().attack(link.to.as_ref()?, None))
            {
                if moves.iter().all(|known| known.attack.name != attack.name) {
                    moves.push(Pick::named(attack));
                }
            }
            index += 1;
        }
        moves
    }

    /// The moves that a name means: `sweep` is both sweeps, and `sweep-left` one. An attack that
    /// no input opens with is made by its name.
    pub fn moves_named(&self, text: &str) -> Result<Vec<Pick>, Error> {
        let (tuning, written) = (self.tuning(), fold(text).replace(' ', "_"));
        let mut meant = self.moves();
        meant.retain(|choice| choice.attack.name.is(text));
        if meant.is_empty() {
            let is_spelt = |choice: &&Pick| fold(&choice.attack.to_string()).replace(' ', "_") == written;
            let sided = || self.gauge().moves().iter().find(is_spelt).cloned();
            meant.extend(tuning.attack(&Name::new(text), None).map(Pick::named).or_else(sided));
        }
        let unknown = || Error::new(suggest("attack", text, tuning.attacks.keys()));
        Some(meant).filter(|meant| !meant.is_empty()).ok_or_else(unknown)
    }

    /// The distances from which the attack lands, less the very ends. If it lands from none, those
    /// at which its weapon might have.
    pub fn span(&self, choice: &Pick) -> Band {
        const MARGIN_M: f32 = 0.05;
        let touching_m = self.fight.touching_m(ATTACKER, DEFENDER) + MARGIN_M;
        let inner = |reach: &Reach| Band {
            from_m: reach.lands.at(0.2).min(reach.best.distance_m).max(touching_m),
            to_m: (reach.lands.to_m - MARGIN_M).max(reach.best.distance_m).max(touching_m),
        };
        let guess =
            Band { from_m: touching_m, to_m: touching_m + self.fight.fighter(ATTACKER).fencer.length_m() };
        let (span, picked) =
            (self.gauge().reach(&choice.attack).map_or(guess, inner), self.gauge().band_of(choice));
        let [from_m, to_m] = [span.from_m, span.to_m].map(|distance_m| {
            distance_m.min(picked.to_m).max(picked.from_m).max(touching_m - MARGIN_M / 2.0)
        });
        Band { from_m, to_m }
    }

    pub fn best_m(&self, choice: &Pick) -> f32 {
        let (span, reach) = (self.span(choice), self.gauge().reach(&choice.attack));
        reach.map_or(span.at(0.5), |reach| reach.best.distance_m)
    }

    pub fn describe(&self) -> String {
        format!("{} (tuning: {})", self.arms(), self.ground.content.layers.join(", "))
    }

    /// Who they are is said unless they are the usual two.
    pub fn arms(&self) -> String {
        let is_usual =
            self.names().iter().all(|name| name.is("hero") || name.is("foe")) && self.names()[0].is("hero");
        let [attacker, defender] = [ATTACKER, DEFENDER].map(|id| {
            let fencer = &self.fight.fighter(id).fencer;
            let weapon = fencer.armament.as_ref().map_or("no weapon", |armament| armament.name.as_str());
            let gear = format!("{weapon}{}", if fencer.shield.is_some() { " and shield" } else { "" });
            if is_usual { gear } else { format!("{} with {gear}", self.makers[id.0].role.name) }
        });
        format!("{attacker} against {defender}")
    }

    pub fn at(&self, distance_m: f32) -> Stage {
        Stage { ground: Arc::clone(&self.ground), places: Places::apart(distance_m) }
    }

    pub fn out_of_reach(&self) -> Stage {
        Stage { ground: Arc::clone(&self.ground), places: Places::OUT_OF_REACH }
    }

    /// With the defender's back to the wall.
    pub fn cornered(&self, distance_m: f32) -> Stage {
        Stage { ground: Arc::clone(&self.ground), places: Places::cornered(distance_m, &self.fight) }
    }
}

//! Takes a frame of a fight.

use glam::Vec2;

use super::{
    Ball, Blade, BuffFrame, Doing, FighterFrame, Frame, Guard, MeterFrame, PoiseState, Presence, Shield,
    Shown, SpellFrame, SpellShape,
};
use crate::ability::{AbilityShape, Spell};
use crate::basics::FighterId;
use crate::basics::math::degrees_of;
use crate::fight::{Fight, TeamId};
use crate::physics::Hand;
use crate::resolution::Stat;

/// To four decimals, as events are, and never to -0.
#[expect(clippy::cast_possible_truncation, reason = "it began as an f32")]
fn round(number: f32) -> f32 {
    crate::fight::rounded(number) as f32
}

fn place<const N: usize>(point: impl Into<[f32; N]>) -> [f32; N] {
    point.into().map(round)
}

fn degrees(direction: Vec2) -> f32 {
    round(degrees_of(direction)) % 360.0
}

fn team(fight: &Fight, team: TeamId) -> String {
    fight.setup().teams.get(team.0).map(|name| name.as_str().to_owned()).unwrap_or_default()
}

fn name(fight: &Fight, id: FighterId) -> String {
    fight.setup().name_of(id).as_str().to_owned()
}

impl Frame {
    pub(crate) fn of(fight: &Fight) -> Self {
        let dropped = fight.fallen().iter().map(|fallen| {
            let half = fallen.direction * fallen.armament.length_m() / 2.0;
            let [hand, point] = [-half, half].map(|end| place((fallen.position + end).extend(0.0)));
            Blade { hand, point }
        });
        Self {
            tick: fight.tick(),
            decided: fight.decision().is_some(),
            winner: fight.decision().and_then(|decision| decision.winner).map(|id| team(fight, id)),
            fighters: fight.setup().ids().map(|id| fighter(fight, id)).collect(),
            spells: fight.spells().iter().filter_map(|at_large| spell(fight, at_large)).collect(),
            dropped: dropped.collect(),
        }
    }
}

fn fighter(fight: &Fight, id: FighterId) -> FighterFrame {
    let (fighter, body, build) = (fight.fighter(id), fight.body(id), &fight.rules().physics.body);
    let (combatant, fencer) = (&fighter.combatant, &fighter.fencer);
    let held = |hand| fight.held(id, hand).filter(|_| fighter.is_here());
    FighterFrame {
        name: name(fight, id),
        team: team(fight, fight.team_of(id)),
        presence: Presence::of(fighter.presence),
        x: round(body.position.x),
        y: round(body.position.y),
        facing: degrees(body.facing),
        radius: round(fight.radius_m(id)),
        height: round((build.hit_top_m + build.hit_radius_m) * body.size),
        health: round(combatant.health),
        energy: round(combatant.energy),
        poise: round(combatant.poise.value),
        max_health: round(combatant.stats[Stat::Health]),
        max_energy: round(combatant.stats[Stat::Energy]),
        max_poise: round(combatant.stats[Stat::Poise]),
        state: PoiseState::of(combatant.poise.state),
        doing: Doing::of(fight.doing(id)),
        ready: fighter.is_here() && fight.can_act(id),
        attack: fencer.making().map(ToString::to_string),
        guard: fencer.guard.map(Guard::of),
        target: fighter.target.map(|target| name(fight, target)),
        blade: held(Hand::Weapon).map(|held| Blade { hand: place(held.hand()), point: place(held.tip()) }),
        shield: held(Hand::Shield).zip(fencer.shield.as_ref()).map(|(held, shield)| Shield {
            hand: place(held.hand()),
            normal: place(held.pose().axis),
            radius: round(shield.radius_m()),
        }),

        ball: held(Hand::Body)
            .map(|ball| Ball { centre: place(ball.hand()), radius: round(ball.tip().distance(ball.hand())) }),
        meters: fighter
            .meters
            .iter()
            .map(|meter| MeterFrame {
                name: meter.name.to_string(),
                value: round(meter.value),
                max: round(meter.spec.max),
                shown: Shown::of(meter.spec.shown),
            })
            .collect(),
        buffs: combatant
            .buffs
            .acting()
            .map(|buff| BuffFrame {
                kind: <&str>::from(buff.kind).to_owned(),
                strength: round(buff.strength),
                ticks: buff.left,
            })
            .collect(),
        windows: fencer.open_windows().map(|open| <&str>::from(open).to_owned()).collect(),
    }
}

fn spell(fight: &Fight, spell: &Spell) -> Option<SpellFrame> {
    let shape = spell.ability.shape;
    let radius_m = match shape {
        AbilityShape::Beam(beam) => beam.width_m / 2.0,
        AbilityShape::Shockwave(_) => spell.front_m(),
        AbilityShape::Explosion(_) if spell.spent_at.is_none() => 0.0,
        _ => shape.radius_m(),
    };
    let line = [spell.origin, spell.point];
    let path = if matches!(shape, AbilityShape::Beam(_)) { &line[..] } else { &spell.chain };
    Some(SpellFrame {
        name: spell.name.as_str().to_owned(),
        by: name(fight, spell.by),
        shape: SpellShape::of(shape)?,
        hostile: spell.ability.is_for_foes(),
        x: round(spell.point.x),
        y: round(spell.point.y),
        facing: degrees(spell.direction),
        radius: round(radius_m),
        spread: if let AbilityShape::Shockwave(wave) = shape { wave.angle_deg } else { 360.0 },
        path: path.iter().copied().map(place).collect(),
        glow: round(spell.glow().unwrap_or(1.0)),
    })
}

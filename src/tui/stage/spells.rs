//! Spells. Each source has its own shape.

use glam::Vec2;
use ratatui::style::Color;

use super::{Dots, Viewport};
use crate::ability::{Ability, AbilityShape, Spell};
use crate::basics::dice::Dice;
use crate::basics::math::degrees_between;
use crate::basics::units::Real;
use crate::fight::Fight;
use crate::tui::pane::Pane;
use crate::tui::theme;

fn color_of(ability: &Ability) -> Color {
    if ability.is_for_foes() { theme::damage(ability.kind) } else { theme::ALLY }
}

/// Tints what can be seen from the centre, as that is what an area reaches.
fn tint_disc(pane: &mut Pane<'_>, fight: &Fight, spell: &Spell, strength: f32, view: &Viewport) {
    let radius_m = spell.ability.shape.radius_m();
    for at in view.cells_near(spell.point, radius_m) {
        let point = view.point(at);
        if let Some(cell) = pane.cell(at).filter(|_| {
            point.distance(spell.point) <= radius_m && fight.setup().grid.in_sight(spell.point, point)
        }) {
            cell.set_bg(theme::mix(cell.bg, color_of(&spell.ability), strength));
            if matches!(spell.ability.shape, AbilityShape::Pool(_)) && (at.x + 2 * at.y) % 3 == 0 {
                cell.set_char('~').set_fg(theme::faded(color_of(&spell.ability), 0.6));
            }
        }
    }
}

/// What lies on the ground: pools, bursts, and where a cast is aimed.
pub fn draw_areas(pane: &mut Pane<'_>, fight: &Fight, view: &Viewport) {
    for spell in fight.spells() {
        match (spell.ability.shape, spell.glow()) {
            (AbilityShape::Pool(_), glow) => tint_disc(pane, fight, spell, 0.16 * glow.unwrap_or(1.0), view),
            (AbilityShape::Explosion(_), Some(glow)) => tint_disc(pane, fight, spell, 0.4 * glow, view),
            _ => {}
        }
    }
    let mut dots = Dots::default();
    for id in fight.setup().ids() {
        let Some(cast) = &fight.fighter(id).caster.cast else { continue };
        let (from, shape, color) =
            (fight.body(id).position, cast.ability.shape, theme::faded(color_of(&cast.ability), 0.5));
        let aim =
            fight.setup().grid.reach_toward(from, from.move_towards(fight.aim_of(id, cast), shape.range_m()));
        dots.dotted(view.spot(from), view.spot(aim), 5.0, color);
        view.circle(aim, shape.radius_m(), 5.0)
            .filter(|_| shape.radius_m() > 0.0)
            .for_each(|point| dots.dot(view.spot(point), color));
    }
    dots.draw(pane);
}

/// What flies above it.
pub fn draw_missiles(pane: &mut Pane<'_>, fight: &Fight, view: &Viewport) {
    for spell in fight.spells() {
        let (mut dots, color) = (
            Dots::default(),
            theme::faded(color_of(&spell.ability), 0.3 + 0.7 * spell.glow().unwrap_or(1.0)),
        );
        let (head, tail) = (view.spot(spell.point), view.spot(spell.point.move_towards(spell.origin, 0.6)));
        let mut ring = |radius_m: f32, angle_deg: f32| {
            let is_reached = |point: &Vec2| {
                degrees_between((*point - spell.point).extend(0.0), spell.direction.extend(0.0))
                    <= angle_deg / 2.0
                    && fight.setup().grid.in_sight(spell.point, *point)
            };
            view.circle(spell.point, radius_m.max(0.0), 1.0)
                .filter(is_reached)
                .for_each(|point| dots.dot(view.spot(point), color));
        };
        let mut glyph = None;
        match (spell.ability.shape, spell.glow()) {
            (AbilityShape::Projectile(missile), None) => {
                dots.line(tail, head, color);
                glyph = Some(if missile.mass_kg > 0.0 { super::arrow(spell.direction) } else { '◆' });
            }
            (AbilityShape::Explosion(_), None) => {
                dots.thick(tail, head, theme::faded(color, 0.6));
                glyph = Some('●');
            }
            (AbilityShape::Explosion(burst), Some(glow)) => {
                ring(burst.radius_m * (2.5 - 2.0 * glow).min(1.0), 360.0);
            }
            (AbilityShape::Shockwave(wave), _) => [0.0, 0.08, 0.3]
                .into_iter()
                .for_each(|behind_m| ring(spell.front_m() - behind_m, wave.angle_deg)),
            (AbilityShape::Beam(beam), None) => {
                for side in [-0.25, 0.0, 0.25] {
                    let aside = spell.direction.perp() * beam.width_m * side;
                    dots.thick(view.spot(spell.origin + aside), view.spot(spell.point + aside), color);
                }
            }
            (AbilityShape::Arc(_), _) => spell
                .chain
                .windows(2)
                .for_each(|leap| zigzag(&mut dots, [leap[0], leap[1]], spell.age, color, view)),
            _ => {}
        }
        dots.draw(pane);
        if let Some(glyph) = glyph {
            pane.glyph(view.cell(spell.point), glyph, color);
        }
    }
}

fn zigzag(dots: &mut Dots, [from, to]: [Vec2; 2], age: u32, color: Color, view: &Viewport) {
    const KINKS: u32 = 7;
    let aside = (to - from).normalize_or_zero().perp();
    let kink = |step: u32| {
        let swing = if step.is_multiple_of(KINKS) {
            0.0
        } else {
            Dice::new((age / 4).into()).keyed(step.into()).roll("kink") - 0.5
        };
        view.spot(from.lerp(to, step.real() / KINKS.real()) + aside * 0.6 * swing)
    };
    (0..KINKS).for_each(|step| dots.thick(kink(step), kink(step + 1), color));
}

//! Blades and shields, the wind-ups that announce them and the trails that they leave.

use glam::{IVec2, Vec2, Vec3};

use super::{Dots, Viewport};
use crate::basics::FighterId;
use crate::basics::math::{distance_to_segment, heading, lerp};
use crate::basics::units::{Real, progress};
use crate::melee::{Action, Property, Swing, SwingPhase, WornShield};
use crate::physics::{Hand, Held, Pose};
use crate::play::{Afterimage, Scene, TRAIL};
use crate::tui::pane::Pane;
use crate::tui::theme;

/// No weapon reaches further from its owner.
const REACH_M: f32 = 4.5;

fn in_view<'a>(scene: Scene<'a>, view: &'a Viewport) -> impl Iterator<Item = FighterId> + 'a {
    scene
        .setup()
        .ids()
        .filter(move |&id| scene.fighter(id).is_here() && view.shows(scene.body(id).position, REACH_M))
}

pub fn draw_trails(pane: &mut Pane<'_>, scene: Scene<'_>, afterimage: &Afterimage, view: &Viewport) {
    let mut dots = Dots::default();
    for (index, streak) in afterimage.streaks.iter().enumerate() {
        let Some(next) = afterimage.streaks.range(index + 1..).find(|next| next.by == streak.by) else {
            continue;
        };
        let color = theme::faded(
            theme::fighter(scene, streak.by),
            0.85 * (1.0 - progress(scene.tick() - next.born, TRAIL)),
        );
        for share in [1.0, 0.8] {
            let [from, to] = [streak.pose, next.pose]
                .map(|pose| view.spot((pose.hand + pose.axis * streak.length_m * share).truncate()));
            dots.dotted(from, to, 1.5, color);
        }
    }
    dots.draw(pane);
}

pub fn draw_windups(pane: &mut Pane<'_>, scene: Scene<'_>, view: &Viewport) {
    for id in in_view(scene, view) {
        if let Some(swing) =
            scene.fighter(id).fencer.swing().filter(|swing| swing.phase == SwingPhase::Windup)
        {
            draw_windup(pane, scene, id, swing, view);
        }
    }
}

/// Tints the ground that the stroke will cross, and dots the path of its point.
fn draw_windup(pane: &mut Pane<'_>, scene: Scene<'_>, id: FighterId, swing: &Swing, view: &Viewport) {
    const SAMPLES: u32 = 16;
    let (body, color) = (scene.body(id), theme::fighter(scene, id));
    let shares = (0..=SAMPLES).map(|sample| lerp(0.12, 0.72, progress(sample, SAMPLES)));
    let points = swing.apparent_points(shares, &scene.rules().melee).into_iter();
    let mut tips: Vec<Vec2> = points.map(|point| body.point_to_world(point).truncate()).collect();
    // A stroke from above or below comes back along its own line, and is shown going out only.
    let ahead = |tip: &Vec2| (*tip - body.position).dot(body.facing);
    if tips.iter().all(|tip| (*tip - body.position).perp_dot(body.facing).abs() < 0.3) {
        tips.truncate(
            (0..tips.len()).max_by(|&a, &b| ahead(&tips[a]).total_cmp(&ahead(&tips[b]))).unwrap_or(0) + 1,
        );
    }
    let reach_m = tips.iter().map(|tip| tip.distance(body.position)).fold(0.0, f32::max);
    for at in view.cells_near(body.position, reach_m) {
        let crossed =
            tips.iter().position(|&tip| distance_to_segment(body.position, tip, view.point(at)) < 0.17);
        if let (Some(sample), Some(cell)) = (crossed, pane.cell(at).filter(|cell| cell.bg != theme::WALL)) {
            cell.set_bg(theme::mix(cell.bg, color, lerp(0.22, 0.06, sample.real() / tips.len().real())));
        }
    }
    let mut dots = Dots::default();
    tips.windows(2).for_each(|pair| dots.dotted(view.spot(pair[0]), view.spot(pair[1]), 4.0, color));
    dots.draw(pane);
    if let [.., before, _, last] = tips[..] {
        let way = last - before;
        let head = if way.x.abs() > way.y.abs() {
            ['◀', '▶'][usize::from(way.x > 0.0)]
        } else {
            ['▲', '▼'][usize::from(way.y > 0.0)]
        };
        pane.glyph(view.cell(last), head, color);
    }
}

pub fn draw(pane: &mut Pane<'_>, scene: Scene<'_>, view: &Viewport) {
    for fallen in scene.fallen() {
        let (mut dots, half) = (Dots::default(), fallen.direction * fallen.armament.length_m() / 2.0);
        dots.thick(view.spot(fallen.position - half), view.spot(fallen.position + half), theme::LABEL);
        dots.draw(pane);
    }
    // A guard is small from above, so it goes on top of the stroke that meets it.
    let mut armed: Vec<FighterId> = in_view(scene, view).filter(|_| view.zoom >= 4.0).collect();
    armed.sort_by_key(|&id| scene.fighter(id).fencer.is_guarding());
    for id in armed {
        let (fencer, color) = (&scene.fighter(id).fencer, theme::fighter(scene, id));
        if let (Some(held), Some(shield)) = (scene.held(id, Hand::Shield), &fencer.shield) {
            shield_dots(held.pose(), shield, |point| view.spot(point.truncate())).draw(pane);
        }
        if let Some(ball) = scene.held(id, Hand::Body) {
            let (mut dots, centre, radius_m) =
                (Dots::default(), ball.hand().truncate(), ball.tip().distance(ball.hand()));
            let rim = |step| view.spot(centre + heading(360.0 * progress(step, 12)) * radius_m);
            (0..12).for_each(|step| dots.line(rim(step), rim(step + 1), theme::STEEL));
            dots.draw(pane);
        }
        let (Some(held), Some(armament)) = (scene.held(id, Hand::Weapon), &fencer.armament) else { continue };
        let color = match &fencer.action {
            Action::Recover(recovery) if recovery.is_open() => theme::faded(color, 0.7),
            Action::Parry(parry) if parry.is_out() => theme::POISE,
            _ if fencer.open_windows().any(|open| matches!(open, Property::Deflect { .. })) => theme::POISE,
            Action::Swing(_) | Action::Cast | Action::Engaged => theme::STEEL,
            _ => theme::mix(color, theme::STEEL, 0.4),
        };
        let mut dots = Dots::default();
        dots.dotted(
            view.spot(scene.body(id).position),
            view.spot(held.hand().truncate()),
            2.0,
            theme::faded(color, 0.5),
        );
        let [hand, tip] = seen_from_above(held, scene.body(id).position).map(|point| view.spot(point));
        let neck = tip.lerp(hand, armament.weapon.head);
        dots.line(hand, neck, theme::WOOD);
        dots.thick(neck, tip, color);
        dots.draw(pane);
    }
}

/// The cells that the blades in view cross.
pub fn blade_cells(scene: Scene<'_>, view: &Viewport) -> Vec<IVec2> {
    const SAMPLES: u32 = 24;
    let blades = in_view(scene, view)
        .filter_map(|id| Some(seen_from_above(scene.held(id, Hand::Weapon)?, scene.body(id).position)));
    let mut cells: Vec<IVec2> = blades
        .flat_map(|[hand, tip]| {
            (0..=SAMPLES).map(move |sample| view.cell(hand.lerp(tip, progress(sample, SAMPLES))))
        })
        .collect();
    cells.dedup();
    cells
}

/// An upright blade is only a dot from above, so it is drawn leaning out a little.
fn seen_from_above(held: &Held, owner: Vec2) -> [Vec2; 2] {
    let (hand, tip) = (held.hand().truncate(), held.tip().truncate());
    let lean = (0.45 - hand.distance(tip)).max(0.0);
    [hand, tip + (hand - owner).normalize_or_zero() * lean]
}

/// A shield's rim and the arrows in it, under any projection.
pub fn shield_dots(pose: Pose, shield: &WornShield, project: impl Fn(Vec3) -> Vec2) -> Dots {
    const RIM_POINTS: u32 = 16;
    const ARROW_M: f32 = 0.35;
    let across = pose.axis.cross(Vec3::Z).normalize_or(Vec3::X);
    let on_face = |turns: f32, share: f32| {
        let turn = Vec2::from_angle(turns * std::f32::consts::TAU) * shield.radius_m() * share;
        pose.hand + across * turn.x + across.cross(pose.axis) * turn.y
    };
    let (mut dots, color) =
        (Dots::default(), if shield.shield.holds_arrows { theme::WOOD } else { theme::TEXT });
    for arrow in 0..shield.arrows.min(RIM_POINTS) {
        let place = on_face(arrow.real() * 0.382, 0.7);
        dots.line(project(place), project(place + pose.axis * ARROW_M), theme::LABEL);
    }
    for step in 0..RIM_POINTS {
        let [from, to] = [step, step + 1].map(|step| project(on_face(progress(step, RIM_POINTS), 1.0)));
        dots.thick(from, to, color);
    }
    dots
}

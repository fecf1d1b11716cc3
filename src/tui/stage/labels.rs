//! Text in the arena: what a fighter is doing, floaters, buffs, sparks and off-screen markers.

use glam::IVec2;
use ratatui::text::Span;

use super::sprites::bounds;
use super::weapons::blade_cells;
use super::{Stage, Viewport, arrow};
use crate::basics::FighterId;
use crate::basics::units::{progress, seconds};
use crate::melee::{Property, SwingPhase};
use crate::physics::Body;
use crate::play::{Scene, spaced};
use crate::resolution::BuffKind;
use crate::training::Bearing;
use crate::tui::pane::{Pane, width_of};
use crate::tui::theme::{self, bold, ink, label};

/// What it costs a label to cover one cell of text or of a body.
const HIDDEN_LETTER: i32 = 12;

/// Finds each label a place near its fighter where it hides the least.
struct Labeller<'a, 'b> {
    pane: &'a mut Pane<'b>,
    view: &'a Viewport,
    /// No label is put on one of these cells.
    blades: &'a [IVec2],
}

impl Labeller<'_, '_> {
    fn cost(&mut self, at: IVec2, width: i32) -> i32 {
        let cell_cost =
            |x| match self.pane.cell(at.with_x(x)).map(|cell| cell.symbol().chars().next().unwrap_or(' ')) {
                None if (at.x..at.x + width).contains(&x) => 100,
                _ if (at.x..at.x + width).contains(&x) && self.blades.contains(&at.with_x(x)) => 100,
                None | Some(' ' | '~' | '·') => 0,
                Some('\u{2800}'..='\u{28ff}') => 2,
                Some(_) => HIDDEN_LETTER,
            };
        (at.x - 1..=at.x + width).map(cell_cost).sum()
    }

    /// It prefers the side away from the fighting.
    fn place(&mut self, body: &Body, spans: Vec<Span<'static>>) {
        let ((corner, size), width, away) = (bounds(body, self.view), width_of(&spans), -body.facing);
        let centred = (corner.x + (size.x - width) / 2).min(self.pane.width() - width).max(0);
        let rows = |gap: i32| {
            let [above, below] =
                [corner.y - 1 - gap, corner.y + size.y + gap].map(|y| IVec2::new(centred, y));
            if away.y <= 0.0 { [above, below] } else { [below, above] }
        };
        let sides = |y: i32| {
            let [left, right] = [corner.x - width - 1, corner.x + size.x + 1]
                .map(|x| IVec2::new(x, corner.y + size.y / 2 + y));
            if away.x < -0.3 { [left, right] } else { [right, left] }
        };
        let places = [
            rows(0)[0],
            sides(0)[0],
            sides(0)[1],
            rows(1)[0],
            sides(-1)[0],
            sides(1)[0],
            sides(-1)[1],
            sides(1)[1],
            rows(0)[1],
            rows(2)[0],
        ];
        let best = (0..)
            .zip(places)
            .map(|(rank, at)| (self.cost(at, width) + rank, at))
            .min_by_key(|&(cost, _)| cost);
        if let Some((_, at)) = best.filter(|&(cost, _)| cost < 100) {
            self.pane.text(at.x, at.y, spans);
        }
    }
}

pub fn draw(pane: &mut Pane<'_>, stage: &Stage<'_>, view: &Viewport) {
    let (&Stage { scene, afterimage, threat, .. }, viewer) = (stage, stage.scene.viewer);
    let binds = scene.binds().iter().map(|bind| bind.point);
    for place in afterimage.sparks.iter().map(|spark| spark.place).chain(binds) {
        if let Some(cell) = pane.cell(view.cell(place.truncate())).filter(|cell| cell.fg != theme::BACKGROUND)
        {
            cell.set_char('✸').set_fg(theme::POISE);
        }
    }
    draw_edge_markers(pane, scene, view);

    // In a crowd, only those who concern the hero are labelled.
    let visible: Vec<FighterId> =
        scene.setup().ids().filter(|&id| view.shows(scene.body(id).position, 0.0)).collect();
    let is_crowded = visible.iter().filter(|&&id| scene.fighter(id).is_here()).count() > 6 || view.zoom < 6.0;
    let matters = |&id: &FighterId| {
        !is_crowded
            || id == viewer
            || threat.is_some_and(|threat| threat.by == id)
            || scene.fighter(viewer).target == Some(id)
            || (scene.fighter(id).target == Some(viewer) && view.zoom >= 6.0)
    };
    let mut labeller = Labeller { pane, view, blades: &blade_cells(scene, view) };
    let mut place = |id: FighterId, spans| labeller.place(scene.body(id), spans);
    for id in visible.iter().copied().filter(matters).filter(|&id| scene.fighter(id).is_here()) {
        if let Some(spans) = doing(stage, id) {
            place(id, spans);
        }
    }
    for floater in afterimage
        .floaters
        .iter()
        .rev()
        .filter(|floater| visible.contains(&floater.over) && matters(&floater.over))
    {
        place(floater.over, vec![theme::span(scene, &floater.text)]);
    }
    for id in visible.iter().copied().filter(matters).filter(|&id| scene.fighter(id).is_standing()) {
        for span in conditions(scene, id) {
            place(id, vec![span]);
        }
    }
}

fn doing(
    &Stage { scene, threat, is_bar_in_front, .. }: &Stage<'_>,
    id: FighterId,
) -> Option<Vec<Span<'static>>> {
    let threat = threat.filter(|threat| threat.by == id);
    let bar_width = if threat.is_some() && is_bar_in_front { 0 } else { 6 };
    let (fighter, color) = (scene.fighter(id), theme::fighter(scene, id));
    let with_bar = |name: String, share: f32| {
        Some(std::iter::once(bold(name + " ", color)).chain(theme::bar(share, bar_width, color)).collect())
    };
    let state = fighter.combatant.poise.state;
    let effort = scene.bind_of(id).and_then(|bind| bind.sides[bind.side_of(id)?].effort);
    if fighter.combatant.poise.is_staggered() {
        Some(vec![ink(format!("{} {state:?}", state.symbol()), theme::POISE)])
    } else if let Some(swing) = fighter.fencer.swing().filter(|swing| swing.phase == SwingPhase::Windup) {
        let beaten: Vec<String> = swing.apparent().numbers.beats.iter().map(ToString::to_string).collect();
        let peril = format!(": beats {}", beaten.join(", "));
        let note = match () {
            () if !beaten.is_empty() => &peril,
            () if threat.is_some_and(|threat| threat.is_unguardable && threat.line.is_some()) => {
                ": no guard holds"
            }
            () if swing.is_poised() => ": held",
            () if fighter.fencer.has(&Property::Armor) => ": armor",
            () => "",
        };
        with_bar(
            format!("{}{note}", swing.technique.as_ref().unwrap_or(swing.apparent().reported_name())),
            progress(swing.elapsed, swing.windup),
        )
    } else if let Some(own) = fighter.fencer.current_move() {
        let is_guard = |open: &&Property| matches!(open, Property::Block { .. });
        match fighter.fencer.open_windows().find(is_guard) {
            Some(open) => Some(vec![bold(<&str>::from(open), color)]),
            None => with_bar(own.name.to_string(), progress(own.elapsed, own.numbers.duration())),
        }
    } else if let Some(cast) = &fighter.caster.cast {
        with_bar(cast.name.to_string(), progress(cast.elapsed, cast.duration))
    } else if let Some(grapple) = scene.grapple_of(id).filter(|grapple| grapple.holder == id) {
        with_bar(grapple.action?.to_string(), grapple.action_progress(&scene.rules().melee))
    } else if let Some(effort) = effort {
        Some(vec![bold(effort.exit.to_string(), color)])
    } else {
        fighter
            .fencer
            .recovery()
            .filter(|recovery| recovery.is_open())
            .map(|_| vec![ink("open", theme::POISE)])
    }
}

/// Everything timed that a fighter is under, with the time left.
fn conditions(scene: Scene<'_>, id: FighterId) -> Vec<Span<'static>> {
    let fighter = scene.fighter(id);
    let timed = |name: &str, left, color| ink(format!("{name} {:.0}s", seconds(left).ceil()), color);
    // Being parried already shows as being open.
    let buffs = fighter
        .combatant
        .buffs
        .acting()
        .filter(|buff| buff.kind != BuffKind::Parried || fighter.fencer.recovery().is_none());
    let buffs = buffs.map(|buff| {
        timed(&spaced(buff.kind), buff.left, if buff.kind.is_debuff() { theme::FOE } else { theme::ALLY })
    });
    let standing = &fighter.standing;
    let others = [
        fighter.swayed.map(|swayed| timed(swayed.sway.into(), swayed.left, theme::MAGIC)),
        fighter.form.as_ref().map(|form| timed(form.name.as_str(), form.left, theme::MAGIC)),
        (standing.protected_left > 0).then(|| timed("protected", standing.protected_left, theme::ALLY)),
        (standing.suspended_left > 0).then(|| timed("suspended", standing.suspended_left, theme::FOE)),
        scene.phase_of(id).map(|phase| ink(phase.to_string(), theme::MAGIC)),
        standing.flagged.then(|| ink("flagged", theme::POISE)),
        (fighter.combatant.combo > 0).then(|| label(format!("combo {}", fighter.combatant.combo))),
        (fighter.fencer.riposte_left > 0 && id == scene.viewer).then(|| bold("riposte!", theme::PLAYER)),
        is_behind_viewer(scene, id).then(|| bold("behind you", theme::FOE)),
    ];
    others.into_iter().flatten().chain(buffs).collect()
}

fn is_behind_viewer(scene: Scene<'_>, id: FighterId) -> bool {
    scene.fighter(scene.viewer).is_here()
        && Bearing::of(id, scene.viewer, &scene) == Bearing::Behind
        && scene.threats_to(scene.viewer).any(|threat| threat == id)
}

/// Enemies that are off the screen, at its edge. One that is attacking is filled in.
fn draw_edge_markers(pane: &mut Pane<'_>, scene: Scene<'_>, view: &Viewport) {
    const MOST: usize = 8;
    let viewer = scene.viewer;
    let mut hidden: Vec<FighterId> = scene
        .setup()
        .ids()
        .filter(|&id| scene.is_enemy(viewer, id) && !view.shows(scene.body(id).position, 0.0))
        .collect();
    hidden.sort_by(|&a, &b| scene.distance(viewer, a).total_cmp(&scene.distance(viewer, b)));
    for &id in hidden.iter().take(MOST).rev() {
        let (fighter, position) = (scene.fighter(id), scene.body(id).position);
        let text = format!("{}{}", arrow(position - scene.body(viewer).position), theme::badge(scene, id));
        let is_attacking = fighter.target == Some(viewer)
            && (fighter.fencer.swing().is_some() || fighter.caster.cast.is_some());
        let at = view.cell(position).min(pane.size() - IVec2::new(3, 1)).max(IVec2::ZERO);
        // It gives way, by a row or two, to a zone's name or another marker.
        let mut labeller = Labeller { pane, view, blades: &[] };
        let rows = [0, 1, -1, 2, -2].map(|by| at + IVec2::Y * by);
        let at = rows.into_iter().find(|&row| labeller.cost(row, 3) < HIDDEN_LETTER).unwrap_or(at);
        let color = theme::fighter(scene, id);
        pane.text(
            at.x,
            at.y,
            [if is_attacking { theme::filled(text + "!", color) } else { bold(text, color) }],
        );
    }
}

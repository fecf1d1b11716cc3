//! What part of the arena is on screen.
//!
//! Scrolling costs several times the bytes of a still picture, so the camera moves in whole cells
//! and only past a dead zone. It never turns, and once a fight has begun it never zooms by itself.

use glam::{IVec2, Vec2};

use crate::basics::FighterId;
use crate::basics::units::{Real, floor};
use crate::fight::Fight;
use crate::play::Scene;

/// Columns to a metre. A cell is twice as tall as it is wide.
const ZOOMS: [f32; 6] = [4.0, 6.0, 8.0, 10.0, 12.0, 16.0];
const DEAD_ZONE_M: f32 = 1.0;
/// How near the edge the hero may come.
const MARGIN_M: f32 = 1.1;
/// The further room that is left round the fighters for their blades, where there is any to spare.
const BLADE_M: f32 = 1.0;
/// Enemies this near matter more than a target further off.
const NEAR_M: f32 = 3.2;

#[derive(Clone, Debug)]
pub struct Camera {
    pub is_overview: bool,
    /// Steps from the usual zoom for the screen's size.
    zoom_steps: isize,
    centre: Option<Vec2>,
}

#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub zoom: f32,
    /// The cell, counted from the arena's corner, that is at the pane's top left.
    corner: IVec2,
    size: IVec2,
}

/// The box round some fighters.
#[derive(Clone, Copy, Debug)]
struct Group {
    middle: Vec2,
    half: Vec2,
}

impl Group {
    fn with_viewer(scene: Scene<'_>, others: impl Iterator<Item = FighterId>) -> Self {
        let own = scene.body(scene.viewer).position;
        let places = others.map(|id| scene.body(id).position);
        let (least, most) =
            places.fold((own, own), |(least, most), place| (least.min(place), most.max(place)));
        Self { middle: least.midpoint(most), half: (most - least) / 2.0 + MARGIN_M / 2.0 }
    }
}

impl Camera {
    /// A crowd, or a fight at a distance, starts further out.
    pub fn new(fight: &Fight) -> Self {
        let entrants = &fight.setup().entrants;
        let is_wide = entrants.len() > 4 || entrants.iter().any(|entrant| !entrant.kit.abilities.is_empty());
        Self { is_overview: false, zoom_steps: -isize::from(is_wide), centre: None }
    }

    pub fn zoom(&mut self, is_in: bool) {
        self.zoom_steps = (self.zoom_steps + if is_in { 1 } else { -1 }).clamp(-3, 2);
        self.is_overview = false;
    }

    /// An opening shot pulls back as far as it takes to show an enemy.
    pub fn follow(&mut self, scene: Scene<'_>, size: IVec2, is_large: bool, is_opening: bool) -> Viewport {
        let map = scene.setup().grid.size();
        let span = size.as_vec2() * Vec2::new(1.0, 2.0);
        if self.is_overview {
            let fitting = (span / map).min_element().max(0.05);
            // At whole, even zooms every metre is a whole number of cells.
            return Viewport::new(
                if fitting >= 2.0 { (fitting / 2.0).floor() * 2.0 } else { fitting },
                map / 2.0,
                size,
            );
        }
        let (viewer, target) = (scene.viewer, scene.fighter(scene.viewer).target);
        let near = || scene.near(viewer, NEAR_M).filter(|&id| scene.is_enemy(viewer, id));
        let sought = target.or_else(|| is_opening.then(|| scene.nearest_enemy(viewer)).flatten());
        let (close, all) =
            (Group::with_viewer(scene, near()), Group::with_viewer(scene, near().chain(sought)));
        let usual = (2 + usize::from(is_large)).saturating_add_signed(self.zoom_steps).min(ZOOMS.len() - 1);
        let fits = |zoom: &f32| !is_opening || all.half.cmple(span / *zoom / 2.0).all();
        let zoom = ZOOMS[..=usual].iter().copied().rfind(fits).unwrap_or(ZOOMS[0]);
        let half = span / zoom / 2.0;
        let within = |centre: Vec2, of: Vec2, slack: Vec2| {
            centre.clamp(of - slack.max(Vec2::ZERO), of + slack.max(Vec2::ZERO))
        };
        // Each limit overrules those before it. The dead zone gives way when it would crop someone.
        let centre = self.centre.filter(|_| !is_opening).unwrap_or(all.middle);
        let centre = within(centre, all.middle, (half - all.half - BLADE_M).min(Vec2::splat(DEAD_ZONE_M)));
        let centre = within(centre, close.middle, half - close.half);
        let margin_m = if is_opening { MARGIN_M / 2.0 } else { MARGIN_M };
        let centre = within(centre, scene.body(viewer).position, half - margin_m);
        let centre = within(centre, map / 2.0, map / 2.0 - half + BLADE_M);
        self.centre = Some(centre);
        Viewport::new(zoom, centre, size)
    }
}

impl Viewport {
    fn new(zoom: f32, centre: Vec2, size: IVec2) -> Self {
        let corner = centre * Vec2::new(zoom, zoom / 2.0) - size.as_vec2() / 2.0;
        Self { zoom, corner: IVec2::new(floor(corner.x), floor(corner.y)), size }
    }

    fn scale(&self) -> Vec2 {
        Vec2::new(self.zoom, self.zoom / 2.0)
    }

    /// A point of the arena in the pane, in cells and their fractions.
    pub fn spot(&self, point: Vec2) -> Vec2 {
        point * self.scale() - self.corner.as_vec2()
    }

    pub fn cell(&self, point: Vec2) -> IVec2 {
        IVec2::new(floor(self.spot(point).x), floor(self.spot(point).y))
    }

    /// The point of the arena at the middle of a cell.
    pub fn point(&self, cell: IVec2) -> Vec2 {
        ((cell + self.corner).as_vec2() + 0.5) / self.scale()
    }

    /// Whether anything within `margin_m` of a point could be on screen.
    pub fn shows(&self, point: Vec2, margin_m: f32) -> bool {
        let (spot, margin) = (self.spot(point), self.scale() * margin_m);
        spot.cmpge(-margin).all() && spot.cmplt(self.size.as_vec2() + margin).all()
    }

    /// The visible cells within the square of half-width `reach_m` about a point.
    pub fn cells_near(&self, point: Vec2, reach_m: f32) -> impl Iterator<Item = IVec2> + use<> {
        let (least, most) =
            (self.cell(point - reach_m).max(IVec2::ZERO), self.cell(point + reach_m).min(self.size - 1));
        (least.y..=most.y).flat_map(move |y| (least.x..=most.x).map(move |x| IVec2::new(x, y)))
    }

    /// Points round a circle, about `gap` braille dots apart.
    pub fn circle(&self, centre: Vec2, radius_m: f32, gap: f32) -> impl Iterator<Item = Vec2> + use<> {
        let count = floor(std::f32::consts::TAU * radius_m * 2.0 * self.zoom / gap).clamp(6, 2000);
        (0..count).map(move |step| {
            centre + Vec2::from_angle(std::f32::consts::TAU * step.real() / count.real()) * radius_m
        })
    }
}

//! The one theme. Colours are named by their role.

use ratatui::style::{Color, Style};
use ratatui::text::Span;

use crate::arena::Policy;
use crate::basics::FighterId;
use crate::basics::math::lerp;
use crate::basics::units::{Real, nearest_count};
use crate::play::{Role, Scene, Stress, Words};
use crate::resolution::DamageKind;

const fn rgb(hex: u32) -> Color {
    Color::from_u32(hex)
}

pub const BACKGROUND: Color = rgb(0x000e_1116);
pub const FLOOR: [Color; 2] = [rgb(0x0016_1b23), rgb(0x001b_212b)];
pub const PANEL: Color = FLOOR[1];
pub const DIALOG: Color = rgb(0x0026_2e3c);
pub const WALL: Color = rgb(0x0034_3e4e);
pub const FAINT: Color = rgb(0x003d_4758);
pub const LABEL: Color = rgb(0x007d_889b);
pub const TEXT: Color = rgb(0x00c8_ced8);
pub const STEEL: Color = rgb(0x00f4_f7fb);
pub const PLAYER: Color = rgb(0x0056_c8e0);
pub const ALLY: Color = rgb(0x006f_cf97);
pub const FOE: Color = rgb(0x00e8_705f);
pub const POISE: Color = rgb(0x00f5_c451);
pub const ENERGY: Color = rgb(0x008f_a8f5);
pub const MAGIC: Color = rgb(0x00c7_92ea);
pub const WOOD: Color = rgb(0x00c4_9a6c);
const OTHER_FOES: [Color; 3] = [FOE, MAGIC, rgb(0x00f0_a04b)];

pub fn channels(color: Color) -> [u8; 3] {
    if let Color::Rgb(red, green, blue) = color { [red, green, blue] } else { [0; 3] }
}

/// `share` of the way from one colour to another.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    let (from, to) = (channels(from), channels(to));
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let level = lerp(from[channel].into(), to[channel].into(), share.clamp(0.0, 1.0));
        u8::try_from(nearest_count(level)).unwrap_or(u8::MAX)
    });
    Color::Rgb(red, green, blue)
}

pub fn faded(color: Color, strength: f32) -> Color {
    mix(FLOOR[0], color, strength)
}

pub fn fighter(scene: Scene<'_>, id: FighterId) -> Color {
    let (viewer, team) = (scene.viewer, scene.team_of(id));
    let home = scene.home_team();
    match id {
        _ if id == viewer => PLAYER,
        _ if team == home => ALLY,
        _ => OTHER_FOES[(team.0 - usize::from(team.0 > home.0)) % OTHER_FOES.len()],
    }
}

/// The character that stands for a fighter everywhere.
pub fn badge(scene: Scene<'_>, id: FighterId) -> char {
    const BADGES: &str = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let viewer = scene.viewer;
    if id == viewer {
        '@'
    } else {
        BADGES.chars().nth((id.0 - usize::from(id > viewer)) % BADGES.len()).unwrap_or('?')
    }
}

pub fn tag(scene: Scene<'_>, id: FighterId) -> Span<'static> {
    bold(badge(scene, id).to_string(), fighter(scene, id))
}

pub fn color_of(scene: Scene<'_>, role: Role) -> Color {
    match role {
        Role::Plain => TEXT,
        Role::Aside => LABEL,
        Role::Own => PLAYER,
        Role::Good => ALLY,
        Role::Bad => FOE,
        Role::Notable => POISE,
        Role::Magic => MAGIC,
        Role::Gate => ENERGY,
        Role::Gear => WOOD,
        Role::Harm(kind) => damage(kind),
        Role::Fighter(id) => fighter(scene, id),
    }
}

pub fn span(scene: Scene<'_>, Words { text, role, stress }: &Words) -> Span<'static> {
    match stress {
        Stress::Soft => ink(text, color_of(scene, *role)),
        Stress::Firm => bold(text, color_of(scene, *role)),
        Stress::Loud => filled(format!(" {text} "), color_of(scene, *role)),
    }
}

pub fn damage(kind: DamageKind) -> Color {
    match kind {
        DamageKind::Piercing | DamageKind::Slashing | DamageKind::Crushing => STEEL,
        DamageKind::Fire => rgb(0x00ff_9248),
        DamageKind::Cold => rgb(0x009f_dcff),
        DamageKind::Acid | DamageKind::Poison => rgb(0x00a6_e04a),
        DamageKind::Lightning | DamageKind::Radiant => rgb(0x00ff_ee88),
        DamageKind::Thunder | DamageKind::Force => ENERGY,
        DamageKind::Necrotic | DamageKind::Psychic | DamageKind::Energy => MAGIC,
    }
}

pub fn zone(policy: Policy) -> Color {
    match policy {
        Policy::Open => FOE,
        Policy::Flagged => POISE,
        Policy::Consent => ENERGY,
        Policy::Safe => ALLY,
    }
}

pub fn ink(text: impl Into<String>, color: Color) -> Span<'static> {
    Span::styled(text.into(), color)
}

pub fn bold(text: impl Into<String>, color: Color) -> Span<'static> {
    Span::styled(text.into(), Style::new().fg(color).bold())
}

pub fn label(text: impl Into<String>) -> Span<'static> {
    ink(text, LABEL)
}

pub fn heading(text: &str) -> Span<'static> {
    bold(text, LABEL)
}

pub fn filled(text: impl Into<String>, color: Color) -> Span<'static> {
    Span::styled(text.into(), Style::new().fg(BACKGROUND).bg(color).bold())
}

/// A bar whose full part is heavy and whose empty part is light, so that it reads without colour.
/// It looks full only when it is, and empty only when it is.
pub fn bar(share: f32, width: usize, color: Color) -> [Span<'static>; 2] {
    let most = if share < 0.995 { width.saturating_sub(1) } else { width };
    let full = nearest_count(share.clamp(0.0, 1.0) * width.real()).max(usize::from(share > 0.0)).min(most);
    [ink("━".repeat(full), color), ink("─".repeat(width - full), FAINT)]
}

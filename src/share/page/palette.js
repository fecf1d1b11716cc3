// The stage's colours. Each thing that has one also has a shape or a word.

/** @import { Role } from "./types.js" */
/** @typedef {{dark: string, base: string, light: string}} Tint */
/** @typedef {{cloth: Tint, mail: Tint, helm: Tint, glow: string}} Livery */

export const INKS = {
  night: "#0b0e16",
  dusk: "#1d2438",
  outline: "#0a0c12",
  white: "#ffffff",
  steel: "#e8eef7",
  own: "#5fd4ee",
  danger: "#ff6a55",
  heat: "#ffa53d",
  gold: "#ffd666",
  good: "#7fe0a5",
  magic: "#cf9bff",
  faint: "#98a3b8",
};

/** @type {Record<Role, string>} */
export const ROLE_INKS = {
  plain: INKS.steel,
  aside: INKS.faint,
  own: INKS.own,
  good: INKS.good,
  bad: INKS.danger,
  notable: INKS.gold,
  magic: INKS.magic,
  gate: INKS.magic,
  gear: INKS.heat,
  harm: INKS.white,
  fighter: INKS.steel,
};

/** @type {(hue: number, saturation: number, lightness: number) => Tint} */
export const tintOf = (hue, saturation, lightness) => ({
  dark: `hsl(${hue} ${saturation}% ${lightness * 0.62}%)`,
  base: `hsl(${hue} ${saturation}% ${lightness}%)`,
  light: `hsl(${hue} ${saturation}% ${lightness + 14}%)`,
});

export const WOOD = tintOf(28, 40, 36);
export const BRASS = tintOf(42, 62, 52);

/** @type {(hue: number) => Livery} */
const liveryOf = (hue) => ({
  cloth: tintOf(hue, 62, 48),
  mail: tintOf(hue, 16, 36),
  helm: tintOf(hue, 12, 64),
  glow: `hsl(${hue} 90% 68%)`,
});

/** The first player's side, and then the others. */
export const LIVERIES = [193, 6, 276, 36, 110].map(liveryOf);

const BLANCHED = tintOf(40, 60, 86);
/** @type {Livery} For the instant of a wound. */
export const FLASH = { cloth: BLANCHED, mail: BLANCHED, helm: BLANCHED, glow: INKS.white };

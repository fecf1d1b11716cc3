// The night, the floor, the walls and the pillars.

import { arcOf, clamp, dot, levelled, minus, norm, plus } from "../../page/vectors.js";
import { INKS } from "./palette.js";

/** @import { Vec3 } from "../../page/vectors.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Scenery } from "./types.js" */
/** @typedef {{centre: Vec3, kind: string, open: boolean[], grain: number}} Tile `open` follows `SIDES`. */

const FLAGSTONES = ["#39404f", "#353b4a", "#3d4353", "#323846"];
const EARTH = "#4d3f2e";
const WALL_M = 1.5;
const PILLAR_M = 2.6;
/** What is left of a wall that would hide the fight. */
const KERB_M = 0.2;
/** @type {Vec3[]} */
const SIDES = [
  [1, 0, 0],
  [0, 1, 0],
  [-1, 0, 0],
  [0, -1, 0],
];

/** @type {(centre: Vec3, half: number) => Vec3[]} */
const square = ([x, y, z], half) => [
  [x - half, y - half, z],
  [x + half, y - half, z],
  [x + half, y + half, z],
  [x - half, y + half, z],
];

/** @type {(light: number, lightness: number) => string} */
const stone = (light, lightness) =>
  `hsl(223 ${Math.round(30 - 14 * light)}% ${Math.round(7 + lightness * light)}%)`;

/** @param {Brush} brush */
function drawNight({ context, lens }) {
  const sky = context.createLinearGradient(0, 0, 0, lens.height);
  sky.addColorStop(0, INKS.dusk);
  sky.addColorStop(0.3, INKS.night);
  context.globalAlpha = 1;
  context.fillStyle = sky;
  context.fillRect(0, 0, lens.width, lens.height);
}

/**
 * @param {Brush} brush
 * @param {Tile} tile
 * @param {number} light
 */
function drawFlagstone(brush, { centre, kind, grain }, light) {
  const isRough = kind === "~";
  brush.path(
    { color: isRough ? EARTH : FLAGSTONES[grain % FLAGSTONES.length], alpha: light },
    square(centre, isRough ? 0.5 : 0.485),
  );
  for (let pebble = 0; isRough && pebble < 4; pebble++) {
    const at = plus(
      plus(centre, SIDES[pebble], 0.12 + ((grain >> pebble) % 5) * 0.06),
      SIDES[(pebble + 1) % 4],
      0.2,
    );
    brush.path({ color: "#7a6748", alpha: light }, square(at, 0.05));
  }
}

/**
 * @param {Brush} brush
 * @param {Tile} tile
 * @param {number} height
 * @param {number} light
 */
function drawWall(brush, { centre, open }, height, light) {
  for (const [index, side] of SIDES.entries()) {
    const middle = plus(centre, side, 0.5);
    if (dot(minus(brush.lens.eye, middle), side) <= 0) continue;
    const [from, to] = [-0.505, 0.505].map((end) => plus(middle, SIDES[(index + 1) % 4], end));
    brush.path({ color: stone(light, index % 2 ? 17 : 22) }, [
      from,
      to,
      levelled(to, height),
      levelled(from, height),
    ]);
    if (!open[index] || height < 1) continue;
    const courses = [
      [middle, 0],
      [middle, 0.5],
      [to, 0.5],
      [from, 0.5],
      [from, 1],
      [to, 1],
      [middle, 1],
      [middle, height],
    ];
    brush.path(
      { color: INKS.night, alpha: 0.45, width: 1 },
      /** @type {[Vec3, number][]} */ (courses).map((joint) => levelled(joint[0], joint[1])),
    );
  }
  brush.path({ color: stone(light, 33) }, square(levelled(centre, height), 0.505));
}

/**
 * @param {Brush} brush
 * @param {Tile} tile
 * @param {number} height
 * @param {number} light
 */
function drawPillar(brush, { centre }, height, light) {
  const foot = arcOf(centre, 0.5).filter((_, index) => index % 2 === 0);
  for (const [index, to] of foot.slice(1).entries()) {
    const [from, out] = [foot[index], minus(plus(foot[index], to), plus(centre, centre))];
    if (dot(minus(brush.lens.eye, from), out) <= 0) continue;
    const color = stone(light, 24 - 11 * dot(out, brush.lens.right));
    brush.path({ color }, [from, to, levelled(to, height), levelled(from, height)]);
    brush.path({ color, alpha: 0.14 }, [from, to, levelled(to, PILLAR_M), levelled(from, PILLAR_M)]);
  }
  brush.path(
    { color: stone(light, 38) },
    foot.map((point) => levelled(point, height)),
  );
}

/**
 * The map as it is drawn: a wall that touches no floor is left out.
 * @param {Scenery} scenery
 * @returns {Tile[]}
 */
export function tilesOf({ map }) {
  const kindAt = (/** @type {Vec3} */ [x, y]) => map[Math.floor(y)]?.[Math.floor(x)] ?? "#";
  const tiles = [];
  for (let y = -0.5; y < map.length + 1; y++) {
    for (let x = -0.5; x < map[0].length + 1; x++) {
      /** @type {Vec3} */
      const centre = [x, y, 0];
      const open = SIDES.map((side) => kindAt(plus(centre, side)) !== "#");
      const isSeen =
        kindAt(centre) !== "#" ||
        open.includes(true) ||
        square(centre, 1).some((corner) => kindAt(corner) !== "#");
      const grain = Math.abs(Math.floor(Math.sin(x * 12.9 + y * 78.2) * 4375));
      if (isSeen) tiles.push({ centre, kind: kindAt(centre), open, grain });
    }
  }
  return tiles;
}

/**
 * Paints the floor now, and leaves what stands on it for `finish`.
 * @param {Brush} brush
 * @param {Tile[]} tiles
 * @param {number} clearDepth Nothing nearer than this may stand in the way.
 */
export function drawGround(brush, tiles, clearDepth) {
  const { lens } = brush;
  const [middle, reach] = [levelled(lens.focus), Math.min(9 + lens.distance, 26)];
  drawNight(brush);
  for (const tile of tiles) {
    const { centre, kind } = tile;
    const offset = minus(centre, middle);
    const light = clamp(1.15 * (1 - norm(offset) / reach)) ** 1.3;
    if (light < 0.02 || !lens.sees(centre, kind === "." ? 0.8 : 2)) continue;
    if (kind !== "#") drawFlagstone(brush, tile, light);
    if (kind !== "#" && kind !== "O") continue;
    const hides =
      clamp(clearDepth + 0.8 - lens.depth(centre)) * clamp(4.5 - Math.abs(dot(offset, lens.right)));
    const height = KERB_M * hides + (kind === "#" ? WALL_M : PILLAR_M) * (1 - hides);
    brush.solid(centre, () => (kind === "#" ? drawWall : drawPillar)(brush, tile, height, light));
  }
  brush.glow({ color: "#3a2c18" }, middle, 3.6, Math.max(0.3, -lens.ahead[2]));
}

/**
 * @param {Brush} brush
 * @param {Scenery} scenery
 */
export function drawZones(brush, { zones }) {
  const { lens } = brush;
  for (const { name, from, to } of zones) {
    /** @type {Vec3[]} */
    const corners = [
      [...from, 0],
      [to[0], from[1], 0],
      [...to, 0],
      [from[0], to[1], 0],
      [...from, 0],
    ];
    brush.path({ color: INKS.magic, alpha: 0.6, width: 2, dash: [10, 8] }, corners);
    /** @type {Vec3} */
    const centre = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2, 0];
    if (lens.sees(centre, 0)) brush.words({ color: INKS.magic, alpha: 0.6 }, lens.place(centre), name);
  }
}

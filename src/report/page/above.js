// The fight from above: the ground, everyone on it, and the spells.

import { framing, isHere } from "./camera.js";
import { drawArms, drawSparks, drawTrail, GHOST, teamColor } from "./paint.js";

/** @import { Shot } from "./camera.js" */
/** @import { Lens, Painter } from "./paint.js" */
/** @import { Film, Scenery } from "./reel.js" */
/** @import { Pose, Spell, Vec2 } from "./track.js" */

const MARGIN_M = 1.1;
const LEAST_WIDTH_M = 5;
/** Among more than these, only the two who are followed are named. */
const MOST_NAMED = 8;
const RADIANS = Math.PI / 180;

/**
 * @param {Film} film
 * @param {number} tick
 * @returns {Vec2[]}
 */
function standing(film, tick) {
  const { fighters } = film.frame(tick);
  return (fighters.some(isHere) ? fighters.filter(isHere) : fighters).map(({ x, y }) => [x, y]);
}

/**
 * @param {Painter} painter
 * @param {Lens} lens
 * @param {Scenery} scenery
 */
function drawGround(painter, { place, scale }, { map, zones }) {
  const [left, top] = place([0, 0, 0]);
  const span = (/** @type {number} */ origin, /** @type {number} */ pixels, /** @type {number} */ cells) => [
    Math.max(0, Math.floor(-origin / scale)),
    Math.min(cells, (pixels - origin) / scale),
  ];
  const [[x0, x1], [y0, y1]] = [
    span(left, painter.width, map[0].length),
    span(top, painter.height, map.length),
  ];
  /** @type {(color: string, isWanted: (tile: string, isOdd: boolean) => boolean, rounding?: number) => void} */
  const tiles = (color, isWanted, rounding = 0) =>
    painter.shape({ color }, (path) => {
      for (let y = y0; y < y1; y++) {
        for (let x = x0; x < x1; x++) {
          if (isWanted(map[y][x], (x + y) % 2 === 1))
            path.roundRect(...place([x, y, 0]), scale, scale, rounding);
        }
      }
    });
  painter.box({ color: "wall" }, [0, 0], [painter.width, painter.height]);
  painter.box({ color: "floor" }, [left, top], [map[0].length * scale, map.length * scale]);
  if (scale > 6) tiles("floor-odd", (_, isOdd) => isOdd);
  tiles("rough", (tile) => tile === "~", scale / 5);
  tiles("wall", (tile) => tile === "#");
  tiles("wall", (tile) => tile === "O", scale / 2);
  for (const { name, from, to } of zones) {
    const [x, y] = place([...from, 0]);
    painter.box(
      { color: "label", width: 1, dash: [2, 4] },
      [x, y],
      [(to[0] - from[0]) * scale, (to[1] - from[1]) * scale],
    );
    painter.text({ color: "label" }, [x + 5, y + 10], name, "left");
  }
}

/**
 * @param {Painter} painter
 * @param {Lens} lens
 * @param {Spell} spell
 */
function drawSpell(painter, { place, scale }, spell) {
  const [color, centre, radius] = [
    spell.hostile ? "spell" : "good",
    place([spell.x, spell.y, 0]),
    spell.radius * scale,
  ];
  const ink = { color, alpha: spell.glow, width: 2 };
  const [facing, half] = [spell.facing * RADIANS, (spell.spread * RADIANS) / 2];
  if (spell.path.length > 1) {
    const points = spell.path.map((point) => place([...point, 0]));
    painter.path({ ...ink, alpha: 0.4 * spell.glow, width: Math.max(4, 2 * radius) }, points);
    painter.path(ink, points);
  } else if (spell.shape === "shockwave") {
    painter.shape({ ...ink, width: 4 }, (path) => path.arc(...centre, radius, facing - half, facing + half));
  } else if (radius > 0) {
    painter.disc({ color, alpha: 0.2 * spell.glow }, centre, radius);
    painter.disc(ink, centre, radius);
  } else {
    painter.path(ink, [
      place([spell.x - 0.6 * Math.cos(facing), spell.y - 0.6 * Math.sin(facing), 0]),
      centre,
    ]);
    painter.disc({ color, alpha: spell.glow }, centre, 4);
  }
  painter.text({ color, alpha: spell.glow }, [centre[0], centre[1] - 12], spell.name);
}

/**
 * The first team's bodies are plain, and each other's bear a shape of its own.
 * @param {Painter} painter
 * @param {Lens} lens
 * @param {Film} film
 * @param {Pose} pose
 */
function drawBody(painter, { place, scale }, film, pose) {
  const [color, [x, y], radius] = [
    teamColor(film, pose),
    place([pose.x, pose.y, 0]),
    Math.max(2, pose.radius * scale),
  ];
  /** @type {(degrees: number, share: number) => Vec2} */
  const out = (degrees, share) => [
    x + Math.cos(degrees * RADIANS) * radius * share,
    y + Math.sin(degrees * RADIANS) * radius * share,
  ];
  if (pose.presence === "dead") {
    for (const angle of [45, 135])
      painter.path({ color, width: 2, alpha: 0.6 }, [out(angle, 0.8), out(angle, -0.8)]);
  } else if (pose.presence === "banished") {
    painter.disc({ color, width: 1, dash: [1, 4] }, [x, y], radius);
  } else if (isHere(pose)) {
    painter.disc({ color }, [x, y], radius);
    painter.path({ color }, [out(pose.facing - 35, 1), out(pose.facing, 1.3), out(pose.facing + 35, 1)]);
    const team = film.teams.indexOf(pose.team);
    const corners = Array.from({ length: team && team + 2 }, (_, corner) =>
      out(pose.facing + (360 * corner) / (team + 2), 0.6),
    );
    painter.path({ color: "floor", alpha: 0.55 }, corners);
  }
}

/**
 * @param {Painter} painter
 * @param {Shot} shot
 * @param {number[]} pair
 */
export function drawAbove(painter, shot, pair) {
  const { film, ghost, tick } = shot;
  const { centre, size } = framing(shot, standing);
  const scale = Math.min(
    painter.width / Math.max(LEAST_WIDTH_M, size[0] + 2 * MARGIN_M),
    painter.height / (size[1] + 2 * MARGIN_M),
  );
  /** @type {Lens} */
  const lens = {
    scale,
    place: ([x, y]) => [
      painter.width / 2 + (x - centre[0]) * scale,
      painter.height / 2 + (y - centre[1]) * scale,
    ],
  };
  const { fighters, spells, dropped } = film.frame(tick);
  drawGround(painter, lens, film.scenery);
  for (const { hand, point } of dropped)
    painter.path({ color: "label", width: 2 }, [hand, point].map(lens.place));
  for (const pose of fighters) drawBody(painter, lens, film, pose);
  for (const pose of ghost?.frame(tick).fighters.filter(isHere) ?? []) {
    painter.disc(GHOST, lens.place([pose.x, pose.y, 0]), pose.radius * scale);
    drawArms(painter, lens, pose, true);
  }
  fighters.forEach((pose, index) => {
    drawTrail(painter, lens, film, index, tick);
    drawArms(painter, lens, pose);
    if (!isHere(pose) || (fighters.length > MOST_NAMED && !pair.includes(index))) return;
    const [x, y] = lens.place([pose.x, pose.y + pose.radius, 0]);
    painter.text({ color: teamColor(film, pose) }, [x, y + 12], pose.name);
  });
  for (const spell of spells) drawSpell(painter, lens, spell);
  drawSparks(painter, lens, film, tick);
}

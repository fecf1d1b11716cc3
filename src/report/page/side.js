// The fight from the side, square to the line between the followed fighter and its opponent.

import { framing, isHere, isStill } from "./camera.js";
import { drawArms, drawSparks, drawTrail, GHOST, teamColor } from "./paint.js";

/** @import { Shot } from "./camera.js" */
/** @import { Ink, Lens, Painter } from "./paint.js" */
/** @import { Pose, Vec2, Vec3 } from "./track.js" */

/** Whatever is further than this from the line is not drawn. */
const DEPTH_M = 1.5;
const SIDE_MARGIN_M = 1;
/** An opponent further off than this is let out of view. */
const WIDEST_M = 8;
/** Room for a raised blade, as a share of its owner's height. */
const HEADROOM = 1.75;
const GROUND_PX = 20;
const SPELL_HEIGHT_M = 1.3;

/**
 * @param {Pose} own
 * @param {Pose} other
 * @returns {Vec2}
 */
function lineBetween(own, other) {
  const angle =
    own.name === other.name ? (own.facing * Math.PI) / 180 : Math.atan2(other.y - own.y, other.x - own.x);
  return [Math.cos(angle), Math.sin(angle)];
}

/**
 * @param {Painter} painter
 * @param {Lens} lens
 * @param {Pose} pose
 * @param {Ink} ink
 */
function drawFigure(painter, { place, scale }, pose, ink) {
  const [[x, ground], height, half] = [
    place([pose.x, pose.y, 0]),
    pose.height * scale,
    0.85 * pose.radius * scale,
  ];
  const head = 0.085 * height;
  if (isHere(pose) && pose.state !== "knocked_down") {
    const trunk = height - 2.15 * head;
    painter.box(ink, [x - half, ground - trunk], [2 * half, trunk], half);
    painter.disc(ink, [x, ground - height + head], head);
  } else {
    painter.box(
      { ...ink, alpha: isHere(pose) ? 1 : 0.4 },
      [x - height / 2, ground - 1.4 * half],
      [height, 1.4 * half],
      half,
    );
  }
}

/**
 * @param {Painter} painter
 * @param {Shot} shot
 * @param {number[]} pair
 */
export function drawSide(painter, shot, pair) {
  const { film, ghost, tick } = shot;
  const [own, other = own] = pair.map((index) => film.pose(index, isStill(film) ? film.first : tick));
  const [dx, dy] = lineBetween(own, other);
  const along = (/** @type {Vec3} */ [x, y]) => x * dx + y * dy;
  const depth = (/** @type {Vec3} */ [x, y]) => (y - own.y) * dx - (x - own.x) * dy;
  const isInView = (/** @type {Vec3} */ point) => Math.abs(depth(point)) <= DEPTH_M;
  const framed = Math.hypot(other.x - own.x, other.y - own.y) > WIDEST_M ? pair.slice(0, 1) : pair;
  const { centre, size } = framing(shot, (one, at) => {
    const poses = framed.map((index) => one.pose(Math.min(index, one.names.length - 1), at));
    return poses.map(({ x, y }) => [along([x, y, 0]), 0]);
  });
  const ground = painter.height - GROUND_PX;
  const scale = Math.min(
    painter.width / (size[0] + 2 * SIDE_MARGIN_M),
    ground / (HEADROOM * Math.max(own.height, other.height)),
  );
  /** @type {Lens} */
  const lens = {
    scale,
    place: (point) => [painter.width / 2 + (along(point) - centre[0]) * scale, ground - point[2] * scale],
  };

  const { fighters, spells } = film.frame(tick);
  const isShown = (/** @type {Pose} */ pose, /** @type {number} */ index) =>
    (isHere(pose) || pose.presence === "dead") && (pair.includes(index) || isInView([pose.x, pose.y, 0]));
  const shown = [...fighters.keys()].filter((index) => isShown(fighters[index], index));
  const drawFighters = (/** @type {number[]} */ indices) => {
    for (const index of indices)
      drawFigure(painter, lens, fighters[index], { color: teamColor(film, fighters[index]) });
    for (const index of indices) {
      drawTrail(painter, lens, film, index, tick);
      drawArms(painter, lens, fighters[index]);
    }
  };
  painter.box({ color: "floor-odd" }, [0, 0], [painter.width, ground]);
  painter.box({ color: "wall" }, [0, ground], [painter.width, GROUND_PX]);
  painter.strength = 0.25;
  drawFighters(shown.filter((index) => !pair.includes(index)));
  painter.strength = 1;
  const followed = shown.filter((index) => pair.includes(index));
  drawFighters(followed);
  for (const { x, y, name } of followed.map((index) => fighters[index])) {
    painter.text({ color: "text" }, [lens.place([x, y, 0])[0], ground + GROUND_PX / 2], name);
  }
  for (const pose of ghost?.frame(tick).fighters.filter(isShown) ?? []) {
    drawFigure(painter, lens, pose, GHOST);
    drawArms(painter, lens, pose, true);
  }
  for (const { x, y, path, hostile, glow, shape } of spells.filter(({ x, y }) => isInView([x, y, 0]))) {
    const ink = { color: hostile ? "spell" : "good", alpha: glow };
    const height = shape === "pool" || shape === "shockwave" ? 0 : SPELL_HEIGHT_M;
    painter.path(
      { ...ink, width: 3 },
      path.map((point) => lens.place([...point, height])),
    );
    painter.disc(ink, lens.place([x, y, height]), 4);
  }
  drawSparks(painter, lens, film, tick, isInView);
}

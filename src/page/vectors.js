// Places in an arena, in metres: X to the right of the map, Y down it, and Z up.

/** @typedef {[number, number]} Vec2 */
/** @typedef {[number, number, number]} Vec3 */

/** @type {Vec3} */
export const UP = [0, 0, 1];

/** @type {(value: number, least?: number, most?: number) => number} */
export const clamp = (value, least = 0, most = 1) => Math.max(least, Math.min(value, most));

/** @type {(from: Vec3, way: Vec3, times?: number) => Vec3} */
export const plus = (from, way, times = 1) => [
  from[0] + way[0] * times,
  from[1] + way[1] * times,
  from[2] + way[2] * times,
];

/** @type {(to: Vec3, from: Vec3) => Vec3} */
export const minus = (to, from) => plus(to, from, -1);

/** @type {(way: Vec3, by: number) => Vec3} */
export const scaled = (way, by) => [way[0] * by, way[1] * by, way[2] * by];

/** @type {(one: Vec3, other: Vec3) => number} */
export const dot = (one, other) => one[0] * other[0] + one[1] * other[1] + one[2] * other[2];

/** @type {(way: Vec3) => number} */
export const norm = (way) => Math.sqrt(dot(way, way));

/** @type {(way: Vec3) => Vec3} */
export const unit = (way) => scaled(way, 1 / (norm(way) || 1));

/** @type {(from: Vec3, to: Vec3, share: number) => Vec3} */
export const between = (from, to, share) => plus(from, minus(to, from), share);

/** @type {(place: Vec3, height?: number) => Vec3} */
export const levelled = (place, height = 0) => [place[0], place[1], height];

/** @type {(radians: number) => Vec3} */
export const heading = (radians) => [Math.cos(radians), Math.sin(radians), 0];

/** @type {(way: Vec3) => number} */
export const bearingOf = ([x, y]) => Math.atan2(y, x);

/** @type {(degrees: number) => number} */
export const radiansOf = (degrees) => (degrees * Math.PI) / 180;

/**
 * The shorter way round from one bearing to another.
 * @type {(from: number, to: number) => number}
 */
export const turnBetween = (from, to) => Math.atan2(Math.sin(to - from), Math.cos(to - from));

/**
 * Points along a level arc, which is a whole circle unless it is given a spread.
 * @type {(centre: Vec3, radius: number, middle?: number, spread?: number) => Vec3[]}
 */
export function arcOf(centre, radius, middle = 0, spread = 2 * Math.PI) {
  const points = [];
  for (let step = 0; step <= 24; step++)
    points.push(plus(centre, heading(middle + spread * (step / 24 - 0.5)), radius));
  return points;
}

/**
 * The edge of a disc that faces any way.
 * @param {Vec3} centre
 * @param {Vec3} normal
 * @param {number} radius
 */
export function rimOf(centre, normal, radius) {
  const across = heading(bearingOf(normal) - Math.PI / 2);
  /** @type {Vec3} */
  const up = [across[1] * normal[2], -across[0] * normal[2], Math.hypot(normal[0], normal[1])];
  return arcOf([0, 0, 0], radius).map(([x, y]) => plus(plus(centre, across, x), up, y));
}

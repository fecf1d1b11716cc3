// Where the two views look. It depends only on the tick, so scrubbing shows what playing did.

/** @import { Film } from "./reel.js" */
/** @import { Pose, Vec2 } from "./track.js" */
/** @typedef {{centre: Vec2, size: Vec2}} Bounds */
/** @typedef {{film: Film, ghost: Film | null, tick: number, subject: number}} Shot */

/** A film this short is one exchange, and is shown from one place. */
const STILL_TICKS = 420;
const GLIDE_TICKS = 60;
const SAMPLES = 12;

/** @param {Pose} pose */
export function isHere(pose) {
  return pose.presence === "here";
}

/**
 * The followed fighter, and its target or else its nearest enemy.
 * @param {Shot} shot
 */
export function pairOf({ film, tick, subject }) {
  const { fighters } = film.frame(tick);
  const own = fighters[subject];
  const remoteness = (/** @type {Pose} */ other) =>
    other.name === own.target
      ? 0
      : Math.hypot(other.x - own.x, other.y - own.y) +
        (other.team === own.team ? 1e3 : 0) +
        (isHere(other) ? 0 : 1e4);
  const others = fighters.filter((other) => other !== own && other.presence !== "waiting");
  const [nearest] = others.sort((a, b) => remoteness(a) - remoteness(b));
  return nearest ? [subject, fighters.indexOf(nearest)] : [subject];
}

/**
 * @param {Vec2[]} points
 * @returns {Bounds}
 */
function boundsOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { centre: [(left + right) / 2, (top + bottom) / 2], size: [right - left, bottom - top] };
}

/**
 * What must be in view: all of a short film, and of a long one the average over a moment either side.
 * @param {Shot} shot
 * @param {(film: Film, tick: number) => Vec2[]} pointsAt
 * @returns {Bounds}
 */
export function framing({ film, ghost, tick }, pointsAt) {
  const shares = Array.from({ length: SAMPLES + 1 }, (_, step) => step / SAMPLES);
  if (isStill(film)) {
    const films = ghost ? [film, ghost] : [film];
    return boundsOf(
      shares.flatMap((share) =>
        films.flatMap((one) => pointsAt(one, film.first + share * (film.last - film.first))),
      ),
    );
  }
  const all = shares.map((share) => boundsOf(pointsAt(film, tick + (2 * share - 1) * GLIDE_TICKS)));
  /** @type {(key: keyof Bounds, axis: number) => number} */
  const mean = (key, axis) => all.reduce((sum, bounds) => sum + bounds[key][axis], 0) / all.length;
  /** @type {Vec2} */
  const centre = [mean("centre", 0), mean("centre", 1)];
  const now = boundsOf(pointsAt(film, tick));
  const size = (/** @type {number} */ axis) =>
    Math.max(mean("size", axis), now.size[axis] + 2 * Math.abs(now.centre[axis] - centre[axis]));
  return { centre, size: [size(0), size(1)] };
}

/** @param {Film} film */
export function isStill(film) {
  return film.last - film.first <= STILL_TICKS;
}

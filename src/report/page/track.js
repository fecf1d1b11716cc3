// Turns the columns of `track.rs` back into frames.

/** @typedef {import("../../page/vectors.js").Vec2} Vec2 */
/** @typedef {import("../../page/vectors.js").Vec3} Vec3 */
/** @typedef {number[]} Deltas */
/** @typedef {[Deltas, Deltas, Deltas]} Deltas3 */
/** @template T @typedef {[number, T][]} Runs */
/**
 * @typedef {{name: string, team: string, presence: string, radius: number, height: number,
 *   max_health: number, max_energy: number, max_poise: number, target: string | null,
 *   has_blade: boolean, shield_radius: number | null}} Build
 * @typedef {{doing: string, ready: boolean, attack?: string, guard?: string, state: string}} Activity
 * @typedef {{build: Runs<Build>, activity: Runs<Activity>, x: Deltas, y: Deltas, facing: Deltas,
 *   health: Deltas, energy: Deltas, poise: Deltas, hand: Deltas3, point: Deltas3, shield: Deltas3,
 *   normal: Deltas3}} Track
 * @typedef {Build & Activity & {x: number, y: number, facing: number, health: number, energy: number,
 *   poise: number, hand: Vec3, point: Vec3, shield: Vec3, normal: Vec3}} Pose
 * @typedef {{name: string, shape: string, hostile: boolean, x: number, y: number, facing: number,
 *   radius: number, spread: number, path: Vec2[], glow: number}} Spell
 * @typedef {{hand: Vec3, point: Vec3}} Blade
 * @typedef {{first: number, last: number, fighters: Track[], spells: Runs<Spell[]>,
 *   dropped: Runs<Blade[]>, winner: Runs<string | null>}} Tracks
 */

/** Nothing crosses this far in a tick but by being put there, which must not be drawn as a glide. */
const LEAP_M = 1;

/**
 * @template T
 * @param {Runs<T>} runs
 * @param {number} index
 */
export function runAt(runs, index) {
  let [low, high] = [0, runs.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (runs[middle][0] <= index) low = middle;
    else high = middle - 1;
  }
  return runs[low][1];
}

/**
 * @param {Deltas} deltas
 * @param {number} unit
 * @returns {(index: number) => number} The value at an index, which may lie between two.
 */
function column(deltas, unit) {
  let sum = 0;
  const values = Float32Array.from(deltas, (delta) => {
    sum += delta;
    return sum * unit;
  });
  const at = (/** @type {number} */ index) => values[Math.min(index, values.length - 1)] ?? 0;
  return (index) => {
    const whole = Math.floor(index);
    return at(whole) + (at(whole + 1) - at(whole)) * (index - whole);
  };
}

/**
 * @param {Deltas3} axes
 * @returns {(index: number) => Vec3}
 */
function points(axes) {
  const [x, y, z] = axes.map((deltas) => column(deltas, 0.01));
  return (index) => [x(index), y(index), z(index)];
}

/**
 * @param {Track} track
 * @param {number} stride
 * @returns {(index: number) => Pose}
 */
export function poser(track, stride) {
  const [x, y] = [track.x, track.y].map((deltas) => column(deltas, 0.01));
  const wholes = [track.facing, track.health, track.energy, track.poise];
  const [facing, health, energy, poise] = wholes.map((deltas) => column(deltas, 1));
  const [hand, point, shield, normal] = [track.hand, track.point, track.shield, track.normal].map(points);
  return (index) => {
    const whole = Math.floor(index);
    const build = runAt(track.build, whole);
    const hasLeapt = Math.hypot(x(whole + 1) - x(whole), y(whole + 1) - y(whole)) > LEAP_M * stride;
    const at = hasLeapt || runAt(track.build, whole + 1) !== build ? whole : index;
    return {
      ...build,
      ...runAt(track.activity, whole),
      x: x(at),
      y: y(at),
      facing: facing(whole),
      health: health(whole),
      energy: energy(whole),
      poise: poise(whole),
      hand: hand(at),
      point: point(at),
      shield: shield(at),
      normal: normal(at),
    };
  };
}

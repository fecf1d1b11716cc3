// Where the lens stands: over a shoulder, higher in a crowd or for two players, or above.

import {
  bearingOf,
  between,
  clamp,
  levelled,
  minus,
  norm,
  plus,
  radiansOf,
  turnBetween,
  unit,
} from "../../page/vectors.js";
import { Lens } from "./lens.js";

/** @import { Vec2, Vec3 } from "../../page/vectors.js" */
/** @import { Orbit } from "./lens.js" */
/** @import { Actor, Scene } from "./scene.js" */

const CROWD_M = 4;
/** A target that is further off than this draws the camera back no more. */
const NEAR_M = 6;
/** A raised blade, as a share of its owner's height. */
const HEADROOM = 1.42;

/**
 * @param {Scene} scene
 * @param {Vec2} size
 * @param {boolean} isAbove
 * @returns {Orbit}
 */
function wantedOrbit({ actors, players, foe }, size, isAbove) {
  const [hero] = players;
  const gapTo = (/** @type {Actor} */ actor) => norm(minus(actor.place, hero.place));
  const crowd = actors.filter(
    (actor) => actor.presence === "here" && !actor.isFriend && actor !== foe && gapTo(actor) < CROWD_M,
  );
  const gap = foe ? Math.min(gapTo(foe), players.includes(foe) ? Number.POSITIVE_INFINITY : NEAR_M) : 2;
  const toward = foe ? unit(minus(foe.place, hero.place)) : hero.ahead;
  const far = { place: plus(hero.place, toward, Math.max(gap, 1.6)), height: foe?.height ?? hero.height };
  const points = [...players, ...crowd, far].flatMap(({ place, height }) => [
    levelled(place, -0.15),
    levelled(place, HEADROOM * height),
  ]);

  // The nearer the foe, the further round the camera stands, so that neither body hides the other.
  const aside =
    players.length > 1 && foe && players.includes(foe)
      ? 1.2
      : clamp(1.9 / (gap + 0.6), 0.3, foe?.blade ? 0.74 : 1.1);
  const lift = clamp(crowd.length / 3 + (players.length - 1) / 3);
  const middle = (/** @type {number} */ axis) =>
    (Math.min(...points.map((point) => point[axis])) + Math.max(...points.map((point) => point[axis]))) / 2;
  /** @type {Orbit} */
  const orbit = {
    focus: [middle(0), middle(1), 0.86 * middle(2)],
    yaw: isAbove ? -Math.PI / 2 : bearingOf(toward) - aside,
    pitch: radiansOf(isAbove ? 78 : 19 + 21 * lift),
    distance: isAbove ? 12 : 4.6,
  };
  const lens = new Lens(orbit, size);
  return {
    ...orbit,
    distance: Math.max(orbit.distance, ...points.map((point) => lens.distanceToShow(point))),
  };
}

export class Camera {
  /** @type {Orbit | undefined} */
  #orbit;

  /**
   * @param {Scene} scene
   * @param {{size: Vec2, seconds: number, isAbove: boolean, shake: Vec3}} shot
   */
  follow(scene, { size, seconds, isAbove, shake }) {
    const wanted = wantedOrbit(scene, size, isAbove);
    const { focus, yaw, pitch, distance } = this.#orbit ?? wanted;
    const share = (/** @type {number} */ rate) => 1 - Math.exp(-rate * seconds);
    this.#orbit = {
      focus: between(focus, wanted.focus, share(7)),
      yaw: yaw + turnBetween(yaw, wanted.yaw) * share(4),
      pitch: pitch + (wanted.pitch - pitch) * share(3),
      distance: distance + (wanted.distance - distance) * share(wanted.distance > distance ? 5 : 1.5),
    };
    return new Lens({ ...this.#orbit, focus: plus(this.#orbit.focus, shake) }, size);
  }
}

// Poses a body. The fight gives its place, its facing and its hands; the rest follows from those.

import {
  bearingOf,
  between,
  clamp,
  dot,
  heading,
  levelled,
  minus,
  norm,
  plus,
  scaled,
  UP,
  unit,
} from "../../page/vectors.js";

/** @import { Vec3 } from "../../page/vectors.js" */
/** @import { Actor } from "./scene.js" */
/** @import { Blade } from "./types.js" */
/**
 * @typedef {{root: Vec3, joint: Vec3, end: Vec3}} Limb
 * @typedef {{hips: Vec3, chest: Vec3, head: Vec3, gaze: Vec3, crown: Vec3, across: Vec3, arms: Limb[], legs: Limb[],
 *   toes: Vec3[], blade: Blade | null, fall: number}} Skeleton The weapon's side comes first.
 * @typedef {{lean: Vec3, crouch: number, twist: number}} Posture In metres for one of usual size, and radians.
 */

const STEP_S = 0.12;
/** A strike with no weapon that is lower than this is a kick. */
const KICK_M = 0.95;

/**
 * A limb of two equal bones, which bends toward `bend`.
 * @param {Vec3} root
 * @param {Vec3} end
 * @param {number} bone
 * @param {Vec3} bend
 * @returns {Limb}
 */
function limb(root, end, bone, bend) {
  const along = minus(end, root);
  const out = unit(plus(bend, unit(along), -dot(bend, unit(along))));
  const slack = Math.sqrt(Math.max(0, bone ** 2 - dot(along, along) / 4));
  return { root, joint: plus(between(root, end, 0.5), out, slack), end };
}

/**
 * The body goes with the hand, and more so than a real one would: it is the tell.
 * @param {Actor} actor
 * @param {number} tick
 * @returns {Posture}
 */
function postureOf(actor, tick) {
  const { ahead, right, size, doing } = actor;
  const tool = actor.ball?.centre ?? (actor.blade && between(actor.blade.hand, actor.blade.point, 0.35));
  const reach = tool ? scaled(minus(tool, actor.place), 1 / size) : plus(scaled(ahead, 0.5), UP, 1.2);
  const [aside, low] = [clamp(dot(reach, right), -0.9, 0.9), clamp(1.2 - reach[2], -0.3, 0.7)];
  /** @type {(forward: number, sideways: number, crouch: number, twist?: number) => Posture} */
  const posture = (forward, sideways, crouch, twist = aside * 0.9) => ({
    lean: plus(plus(scaled(actor.velocity, 0.03), ahead, forward), right, sideways),
    crouch: crouch + 0.008 * Math.sin(tick / 17 + actor.id),
    twist,
  });
  const wound = Math.sqrt(actor.wound_up ?? 0);
  if (doing === "winding_up")
    return posture(-0.2 * wound, 0.24 * aside * wound, 0.07 + 0.42 * low * wound, 1.3 * aside);
  if (doing === "striking") return posture(0.24, 0.12 * aside, 0.17 + 0.2 * low);
  if (doing === "staggered")
    return posture(-0.2, 0.11 * Math.sin(tick / 7), actor.state === "dazed" ? 0.3 : 0.14, 0.5);
  if (doing === "dodging") return { ...posture(0, 0, 0.32), lean: scaled(unit(actor.velocity), 0.3) };
  if (doing === "bound" || doing === "grappling") return posture(0.14 + 0.015 * Math.sin(tick), 0, 0.17);
  if (doing === "parrying" || actor.windows.includes("deflect")) return posture(0.06, 0.1 * aside, 0.16);
  if (doing === "recovering" && actor.is_open) return posture(0.22, 0.14 * aside, 0.13);
  return posture(0.04, 0.05 * aside, doing === "guarding" || doing === "using" ? 0.11 : 0.06);
}

class Foot {
  /** From 0 to 1 through a step. */
  #progress = 1;
  #from;

  /** @param {Vec3} place */
  constructor(place) {
    this.place = place;
    this.#from = place;
  }

  get isPlanted() {
    return this.#progress >= 1;
  }

  /**
   * It stays where it was put until the body has left it behind.
   * @param {Vec3} home
   * @param {{seconds: number, size: number, mayLift: boolean}} stride
   */
  follow(home, { seconds, size, mayLift }) {
    const lag = norm(minus(home, levelled(this.place))) / size;
    if (lag > 2) [this.place, this.#progress] = [home, 1];
    else if (this.isPlanted && lag > (mayLift ? 0.14 : 0.62)) [this.#from, this.#progress] = [this.place, 0];
    if (this.isPlanted) return;
    this.#progress = Math.min(1, this.#progress + seconds / (STEP_S * Math.sqrt(size)));
    this.place = levelled(
      between(this.#from, home, this.#progress),
      0.11 * size * Math.sin(Math.PI * this.#progress),
    );
  }
}

export class Rig {
  /** @type {Foot[]} */
  #feet = [];
  /** @type {Posture | undefined} */
  #posture;
  /** @type {Vec3} */
  #reel = [0, 0, 0];
  #fall = 0;

  /** @param {Vec3} push */
  reel(push) {
    this.#reel = push;
  }

  /**
   * @param {Actor} actor
   * @param {number} tick
   * @param {number} seconds Of the fight, since the last pose.
   * @returns {Skeleton}
   */
  pose(actor, tick, seconds) {
    const [wanted, share] = [postureOf(actor, tick), 1 - Math.exp(-16 * seconds)];
    const { lean, crouch, twist } = this.#posture ?? wanted;
    this.#posture = {
      lean: between(lean, plus(wanted.lean, this.#reel), share),
      crouch: crouch + (wanted.crouch - crouch) * share,
      twist: twist + (wanted.twist - twist) * share,
    };
    this.#reel = scaled(this.#reel, Math.exp(-7 * seconds));
    const down = actor.presence === "dead" ? 1 : actor.state === "knocked_down" ? 0.8 : 0;
    this.#fall += clamp(down - this.#fall, -2.5 * seconds, (0.8 + 5 * this.#fall) * seconds);
    this.#walk(actor, seconds);
    return toppled(this.#standing(actor, this.#posture), actor, this.#fall);
  }

  /**
   * @param {Actor} actor
   * @param {number} seconds
   */
  #walk({ place, ahead, right, size, velocity, doing }, seconds) {
    const stance = doing === "striking" ? 0.42 : 0.25;
    for (const [index, side] of [1, -1].entries()) {
      const home = plus(
        plus(plus(place, ahead, side * stance * size), right, side * 0.15 * size),
        velocity,
        0.07,
      );
      this.#feet[index] ??= new Foot(home);
      this.#feet[index].follow(home, { seconds, size, mayLift: this.#feet[1 - index]?.isPlanted ?? true });
    }
  }

  /**
   * @param {Actor} actor
   * @param {Posture} posture
   * @returns {Skeleton}
   */
  #standing(actor, { lean, crouch, twist }) {
    const { place, ahead, right, size, blade, ball } = actor;
    const hips = plus(plus(place, lean, 0.25 * size), UP, (0.94 - crouch) * size);
    const crown = unit(plus(lean, UP, 0.62));
    const chest = plus(hips, crown, 0.42 * size);
    const across = heading(bearingOf(right) + twist);
    const kick = ball && ball.centre[2] < KICK_M * size ? ball.centre : null;
    /** @type {(forward: number, sideways: number, up: number) => Vec3} */
    const held = (forward, sideways, up) =>
      plus(plus(plus(chest, ahead, forward * size), right, sideways * size), UP, up * size);
    const grip = blade && plus(blade.hand, unit(minus(blade.hand, blade.point)), 0.1 * size);
    const isBusy = actor.doing === "casting" || (actor.doing === "using" && actor.windows.length === 0);
    const fists =
      actor.presence === "dead"
        ? [held(0, 0.55, 0.1), held(0, -0.5, -0.2)]
        : [held(0.3, 0.14, 0.04), held(0.36, -0.13, 0.1)];
    const hands = [
      (kick ? null : ball?.centre) ?? blade?.hand ?? fists[0],
      actor.shield?.hand ?? (isBusy ? held(0.3, -0.26, 0.3) : null) ?? grip ?? fists[1],
    ];
    const feet = [kick ?? this.#feet[0].place, this.#feet[1].place];
    const sides = [1, -1];
    return {
      hips,
      chest,
      head: plus(plus(chest, between(crown, UP, 0.4), 0.27 * size), ahead, 0.02 * size),
      gaze: ahead,
      crown,
      across,
      arms: sides.map((side, index) =>
        limb(
          plus(plus(chest, across, side * 0.2 * size), crown, 0.03 * size),
          hands[index],
          0.3 * size,
          plus(scaled(across, side * 0.7), UP, -1),
        ),
      ),
      legs: sides.map((side, index) =>
        limb(
          plus(hips, right, side * 0.095 * size),
          plus(feet[index], UP, 0.07 * size),
          0.46 * size,
          plus(ahead, right, side * 0.35),
        ),
      ),
      toes: sides.map((side, index) =>
        plus(plus(feet[index], unit(plus(ahead, right, Math.min(side, 0))), 0.15 * size), UP, 0.045 * size),
      ),
      blade,
      fall: 0,
    };
  }
}

/**
 * The same skeleton, some way through falling on its back.
 * @param {Skeleton} standing
 * @param {Actor} actor
 * @param {number} fall
 * @returns {Skeleton}
 */
function toppled(standing, { place, ahead, right, size }, fall) {
  if (fall <= 0) return standing;
  const [sin, cos] = [Math.sin((fall * Math.PI) / 2), Math.cos((fall * Math.PI) / 2)];
  const turn = (/** @type {Vec3} */ way) => {
    const [forward, up] = [dot(way, ahead), way[2]];
    return plus(
      plus(scaled(right, dot(way, right)), ahead, forward * cos - up * sin),
      UP,
      forward * sin * (1 - 0.6 * fall) + up * cos,
    );
  };
  const move = (/** @type {Vec3} */ point) => {
    const moved = plus(plus(place, turn(minus(point, place))), ahead, 0.55 * size * fall);
    return levelled(moved, Math.max(moved[2] + 0.08 * size * fall, 0.06 * size));
  };
  const moveLimb = (/** @type {Limb} */ { root, joint, end }) => ({
    root: move(root),
    joint: move(joint),
    end: move(end),
  });
  const { hips, chest, head, gaze, crown, across, arms, legs, toes, blade } = standing;
  return {
    hips: move(hips),
    chest: move(chest),
    head: move(head),
    gaze: unit(turn(gaze)),
    crown: unit(turn(crown)),
    across: turn(across),
    arms: arms.map(moveLimb),
    legs: legs.map(moveLimb),
    toes: toes.map(move),
    blade: blade && { hand: move(blade.hand), point: move(blade.point) },
    fall,
  };
}

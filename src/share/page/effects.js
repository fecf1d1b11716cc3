// What outlasts the tick that caused it: sparks, the trails of blades, numbers, and a shaken camera.

import { between, clamp, levelled, plus, scaled, UP } from "../../page/vectors.js";
import { INKS, ROLE_INKS } from "./palette.js";

/** @import { Vec3 } from "../../page/vectors.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Actor, Scene } from "./scene.js" */
/** @import { Blade, Frame, Sound, SoundKind } from "./types.js" */
/**
 * @typedef {{color: string, sparks: number, speed: number, flare_m: number, shake_m: number, ticks: number}} Burst
 * @typedef {Burst & {place: Vec3, born: number, ways: Vec3[]}} Lit
 */

/** @type {Partial<Record<SoundKind, Burst>>} */
const BURSTS = {
  hit: { color: INKS.danger, sparks: 14, speed: 3, flare_m: 0.45, shake_m: 0.045, ticks: 22 },
  block: { color: INKS.steel, sparks: 9, speed: 3, flare_m: 0.28, shake_m: 0.015, ticks: 14 },
  parry: { color: INKS.gold, sparks: 30, speed: 5.5, flare_m: 0.62, shake_m: 0.03, ticks: 26 },
  death: { color: INKS.danger, sparks: 22, speed: 4, flare_m: 0.7, shake_m: 0.08, ticks: 34 },
};
const TRAIL_TICKS = 9;
const FLOAT_TICKS = 55;
const MOST_BURSTS = 24;
/** Among more fighters than this, only players and their targets have words beside them. */
const FEW = 8;

/** @type {() => Vec3} */
const anyWay = () => [2 * Math.random() - 1, 2 * Math.random() - 1, 1.6 * Math.random() - 0.4];

export class Effects {
  /** @type {Lit[]} */
  #bursts = [];
  /** @type {Map<number, (Blade & {tick: number})[]>} */
  #trails = new Map();
  #shake_m = 0;

  /**
   * @param {Frame} frame
   * @param {Sound[]} sounds
   * @param {number[]} players
   */
  observe({ tick, fighters }, sounds, players) {
    for (const { kind, place, by, to } of sounds) {
      const burst = BURSTS[kind];
      if (!burst) continue;
      // It is already under way in the picture that a freeze holds.
      this.#bursts.push({
        ...burst,
        place,
        born: tick - 3,
        ways: Array.from({ length: burst.sparks }, anyWay),
      });
      if (players.includes(by) || players.includes(to))
        this.#shake_m = Math.max(this.#shake_m, burst.shake_m);
    }
    this.#bursts = this.#bursts.filter(({ born, ticks }) => tick < born + ticks).slice(-MOST_BURSTS);
    for (const [id, { doing, blade, ball }] of fighters.entries()) {
      const trail = (this.#trails.get(id) ?? []).filter((past) => tick - past.tick < TRAIL_TICKS);
      const edge = ball
        ? { hand: plus(ball.centre, UP, -2 * ball.radius), point: plus(ball.centre, UP, ball.radius) }
        : blade;
      this.#trails.set(id, doing === "striking" && edge ? [...trail, { ...edge, tick }] : trail);
    }
  }

  /** @param {number} seconds */
  shake(seconds) {
    this.#shake_m *= Math.exp(-13 * seconds);
    return scaled(anyWay(), this.#shake_m);
  }

  /**
   * @param {Brush} brush
   * @param {Scene} scene
   */
  drawTrails(brush, { tick, actors }) {
    for (const [id, trail] of this.#trails) {
      for (const [index, newer] of trail.slice(1).entries()) {
        const [older, color] = [trail[index], actors[id].livery.glow];
        const alpha = newer.tick > tick + 0.5 ? 0 : 1 - (tick - newer.tick) / TRAIL_TICKS;
        const inner = (/** @type {Blade} */ { hand, point }) => between(hand, point, 0.35);
        brush.path({ color, alpha: 0.4 * alpha }, [inner(newer), newer.point, older.point, inner(older)]);
        brush.path({ color: INKS.white, alpha, width: 2 }, [newer.point, older.point]);
      }
    }
  }

  /**
   * @param {Brush} brush
   * @param {number} tick
   * @param {boolean} isCalm Then nothing flies or flares, and a ring marks the place.
   */
  drawBursts(brush, tick, isCalm) {
    for (const { place, color, born, ticks, ways, speed, flare_m } of this.#bursts) {
      const [age, seconds] = [clamp((tick - born) / ticks), (tick - born) / 60];
      if (!brush.lens.sees(place, 1)) continue;
      const radius = flare_m * brush.lens.scale(place) * (isCalm ? 0.4 : 0.15 + 0.7 * Math.sqrt(age));
      brush.shape({ color, alpha: (1 - age) ** 2, width: 2.5 }, (ring) =>
        ring.arc(...brush.lens.place(place), radius, 0, 2 * Math.PI),
      );
      if (isCalm) continue;
      brush.glow({ color, alpha: (1 - age) ** 3 }, place, flare_m);
      for (const way of ways) {
        const at = (/** @type {number} */ time) => plus(plus(place, way, speed * time), UP, -5 * time ** 2);
        brush.path({ color, alpha: 1 - age, width: 2 }, [at(Math.max(0, seconds - 0.035)), at(seconds)]);
      }
    }
  }
}

/**
 * Words beside a fighter, on the side away from the middle, where the blades are.
 * @param {Brush} brush
 * @param {Scene} scene
 * @param {boolean} isCalm
 */
export function drawFloaters(brush, { tick, actors, views, players }, isCalm) {
  const matters = (/** @type {Actor} */ actor) =>
    actors.length <= FEW || players.some((player) => player === actor || player.target === actor.name);
  const shown = views[0].floaters.filter(({ born, over }) => born <= tick + 1 && matters(actors[over]));
  for (const [index, { over, text, born }] of shown.entries()) {
    const [actor, age, { lens, em }] = [actors[over], clamp((tick - born) / FLOAT_TICKS), brush];
    const head = levelled(actor.place, 0.9 * actor.height);
    if (!lens.sees(head, 0)) continue;
    const later = shown.slice(index + 1).filter((other) => other.over === over).length;
    const [[x, y], ems] = [lens.place(head), { soft: 0.9, firm: 1.1, loud: 1.45 }[text.stress]];
    const aside =
      (Math.sign(x - lens.width / 2) || 1) *
      (0.45 * actor.size * lens.scale(head) + 0.3 * ems * em * text.text.length);
    brush.words(
      { color: ROLE_INKS[text.role], alpha: clamp(3 - 3 * age) },
      [x + aside, y - (1.4 * later + (isCalm ? 0 : 1.6 * age)) * em],
      text.text,
      ems,
    );
  }
}

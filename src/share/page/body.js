// Dresses a skeleton. Friends wear a crest and foes wear horns, so that sides differ in shape.

import { arcOf, between, dot, levelled, minus, plus, unit } from "../../page/vectors.js";
import { BRASS, INKS, WOOD } from "./palette.js";

/** @import { Vec3 } from "../../page/vectors.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Livery } from "./palette.js" */
/** @import { Skeleton } from "./rig.js" */
/** @import { Actor } from "./scene.js" */

/**
 * @param {Brush} brush
 * @param {Actor} actor
 * @param {Skeleton} skeleton
 */
export function drawShadow(brush, { size }, { hips, chest, legs, blade }) {
  const shade = { color: "#000", alpha: 0.2 };
  brush.path(shade, arcOf(levelled(between(hips, chest, 0.5)), 0.44 * size));
  brush.path(shade, arcOf(levelled(hips), 0.28 * size));
  for (const { end } of legs) brush.path(shade, arcOf(levelled(end), 0.13 * size));
  if (blade)
    brush.path({ ...shade, alpha: 0.35, width: 0.035 * brush.lens.scale(hips) }, [
      levelled(blade.hand),
      levelled(blade.point),
    ]);
}

/**
 * @param {Brush} brush
 * @param {Actor} actor
 * @param {Skeleton} skeleton
 * @param {Livery} livery
 */
function drawHead(brush, { size, right, isFriend }, { head, gaze, crown }, livery) {
  /** @type {(forward: number, sideways: number, up: number) => Vec3} */
  const at = (forward, sideways, up) =>
    plus(plus(plus(head, gaze, forward * size), right, sideways * size), crown, up * size);
  const toEye = unit(minus(brush.lens.eye, head));
  for (const side of isFriend ? [] : [1, -1]) {
    const bend = at(0.02, side * 0.19, 0.1);
    brush.solid(bend, () => {
      brush.rod(BRASS, [at(0, side * 0.11, 0.06), 0.032 * size], [bend, 0.026 * size]);
      brush.rod(BRASS, [bend, 0.026 * size], [at(0.05, side * 0.2, 0.22), 0.006 * size]);
    });
  }
  if (isFriend) {
    brush.solid(at(-0.07, 0, 0.14), () => {
      brush.rod(livery.cloth, [at(-0.1, 0, 0.17), 0.05 * size], [at(-0.23, 0, 0.04), 0.015 * size]);
      brush.rod(livery.cloth, [at(-0.1, 0, 0.17), 0.05 * size], [at(0.03, 0, 0.15), 0.03 * size]);
    });
  }
  brush.solid(head, () => {
    brush.rod(livery.helm, [at(0, 0, 0.02), 0.122 * size], [at(0.02, 0, -0.05), 0.105 * size]);
    const slit = [-1, -0.66, -0.33, 0, 0.33, 0.66, 1].map((turn) =>
      at(0.118 * Math.cos(turn), 0.118 * Math.sin(turn), 0.005),
    );
    const visor = { color: INKS.outline, width: 0.036 * size * brush.lens.scale(head) };
    const seen = slit.filter((point) => dot(unit(minus(point, head)), toEye) > 0.25);
    brush.path(visor, seen);
    if (seen.includes(slit[3]))
      brush.path({ ...visor, width: 0.6 * visor.width }, [slit[3], at(0.122, 0, -0.09)]);
  });
}

/**
 * @param {Brush} brush
 * @param {Actor} actor
 * @param {Skeleton} skeleton
 * @param {Livery} livery
 */
function drawTrunk(brush, { size }, { hips, chest, crown, across, legs }, { cloth, mail }) {
  const [waist, knees] = [between(hips, chest, 0.22), between(legs[0].joint, legs[1].joint, 0.5)];
  /** @type {(centre: Vec3, half: number, radius: number) => [[Vec3, number], [Vec3, number]]} */
  const bar = (centre, half, radius) => [
    [plus(centre, across, half * size), radius * size],
    [plus(centre, across, -half * size), radius * size],
  ];
  brush.solid(between(hips, chest, 0.6), () => {
    brush.rod(cloth, [waist, 0.135 * size], [between(hips, knees, 0.2), 0.18 * size]);
    brush.rod(mail, [chest, 0.06 * size], [plus(chest, crown, 0.2 * size), 0.055 * size]);
    brush.rod(cloth, ...bar(chest, 0.11, 0.095));
    brush.rod(
      cloth,
      [plus(chest, crown, -0.06 * size), 0.185 * size],
      [plus(waist, crown, 0.07 * size), 0.135 * size],
    );
    const belt = [-1, -0.5, 0, 0.5, 1].map((side) =>
      plus(
        plus(waist, brush.lens.right, 0.135 * size * side),
        brush.lens.ahead,
        -0.135 * size * Math.sqrt(1 - side ** 2) * 0.5,
      ),
    );
    brush.path({ color: WOOD.dark, width: 0.05 * size * brush.lens.scale(waist) }, belt);
  });
}

/**
 * @param {Brush} brush
 * @param {Actor} actor
 * @param {Skeleton} skeleton
 * @param {Livery} livery
 */
export function drawBody(brush, actor, skeleton, livery) {
  const [{ size }, { cloth, mail, helm }] = [actor, livery];
  for (const [index, { root, joint, end }] of skeleton.legs.entries()) {
    // Sorted as if further off, so that the coat hangs over the thighs.
    brush.solid(plus(joint, brush.lens.ahead, 0.25 * size), () => {
      brush.rod(WOOD, [end, 0.058 * size], [skeleton.toes[index], 0.045 * size]);
      brush.rod(mail, [joint, 0.072 * size], [end, 0.052 * size]);
      brush.rod(mail, [root, 0.098 * size], [joint, 0.072 * size]);
      brush.rod(helm, [joint, 0.058 * size]);
    });
  }
  drawTrunk(brush, actor, skeleton, livery);
  drawHead(brush, actor, skeleton, livery);
  for (const { root, joint, end } of skeleton.arms) {
    brush.solid(between(root, joint, 0.4), () => {
      brush.rod(cloth, [root, 0.068 * size], [joint, 0.054 * size]);
      brush.rod(helm, [root, 0.09 * size], [between(root, joint, 0.25), 0.074 * size]);
    });
    brush.solid(between(joint, end, 0.6), () => {
      brush.rod(mail, [joint, 0.054 * size], [end, 0.044 * size]);
      brush.rod(WOOD, [end, 0.055 * size]);
    });
  }
}

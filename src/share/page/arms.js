// Weapons and shields, exactly where the solver has them.

import { between, dot, minus, norm, plus, rimOf, scaled, unit } from "../../page/vectors.js";
import { BRASS, INKS, tintOf, WOOD } from "./palette.js";

/** @import { Brush } from "./brush.js" */
/** @import { Actor } from "./scene.js" */
/** @import { Blade, Weapon } from "./types.js" */

/** @type {Weapon} */
const PLAIN_SWORD = { head: 1, butt_m: 0, is_edged: true };
const IRON = tintOf(215, 12, 58);

/**
 * A blade heats through its wind-up, and is gold while it parries.
 * @param {Actor} actor
 */
export function sheenOf({ doing, wound_up, windows, livery, isFriend }) {
  if (doing === "parrying" || windows.includes("deflect")) return { color: INKS.gold, alpha: 0.9 };
  if (doing === "striking") return { color: livery.glow, alpha: 0.8 };
  return doing === "winding_up"
    ? { color: isFriend ? livery.glow : INKS.heat, alpha: 0.25 + 0.75 * (wound_up ?? 0) }
    : null;
}

/**
 * @param {Brush} brush
 * @param {Blade} blade
 * @param {Actor} [owner]
 */
export function drawWeapon(brush, { hand, point }, owner) {
  const { head, butt_m, is_edged } = owner?.weapon ?? PLAIN_SWORD;
  const [{ lens }, along, size] = [brush, unit(minus(point, hand)), owner?.size ?? 1];
  // It shows its flat to the eye, so that it never thins to nothing.
  const flat = unit(plus(scaled(lens.right, dot(along, lens.up)), lens.up, -dot(along, lens.right)));
  const hasHaft = head < 0.8;
  const neck = hasHaft
    ? between(point, hand, head)
    : plus(hand, along, Math.min(0.07 * size, norm(minus(point, hand))));
  const [butt, sheen] = [plus(hand, along, -Math.max(butt_m, 0.17 * size)), owner && sheenOf(owner)];
  for (const width of sheen ? [0.2, 0.11] : []) {
    brush.path(
      { color: sheen?.color ?? "", alpha: 0.3 * (sheen?.alpha ?? 0), width: width * size * lens.scale(neck) },
      [neck, point],
    );
  }
  brush.rod(WOOD, [butt, 0.02 * size], [neck, 0.02 * size]);
  if (is_edged) {
    const [half, shoulder] = [(hasHaft ? 0.05 : 0.03) * size, between(neck, point, hasHaft ? 0.4 : 0.86)];
    const edge = (/** @type {number} */ side) => [
      plus(neck, flat, side * half * (hasHaft ? 0.5 : 1)),
      plus(shoulder, flat, side * half * 0.8),
      point,
    ];
    brush.path({ color: INKS.outline, width: 2.5 }, [...edge(1), ...edge(-1).reverse()]);
    brush.path({ color: INKS.white }, [neck, ...edge(1)]);
    brush.path({ color: sheen?.color ?? IRON.light }, [neck, ...edge(-1)]);
  } else
    brush.rod(
      hasHaft ? IRON : WOOD,
      [neck, (hasHaft ? 0.06 : 0.025) * size],
      [point, (hasHaft ? 0.07 : 0.03) * size],
    );
  if (hasHaft || !is_edged) return;
  brush.rod(
    BRASS,
    [plus(neck, flat, 0.11 * size), 0.016 * size],
    [plus(neck, flat, -0.11 * size), 0.016 * size],
  );
  brush.rod(BRASS, [butt, 0.03 * size]);
}

/**
 * @param {Brush} brush
 * @param {Actor} actor
 */
export function drawShield(brush, { shield, livery }) {
  if (!shield) return;
  const { normal, radius } = shield;
  const centre = plus(shield.hand, normal, 0.06);
  const showsFace = dot(minus(brush.lens.eye, centre), normal) > 0;
  brush.solid(plus(centre, normal, 0.15), () => {
    const [rim, width] = [rimOf(centre, normal, radius), 0.03 * brush.lens.scale(centre)];
    brush.path({ color: showsFace ? livery.cloth.base : WOOD.base, alpha: showsFace ? 1 : 0.8 }, rim);
    for (const start of showsFace ? [0, 12] : [])
      brush.path({ color: livery.helm.light }, [centre, ...rim.slice(start, start + 7)]);
    brush.path({ color: INKS.outline, width: width + 2.5 }, rim);
    brush.path({ color: IRON.base, width }, rim);
    if (showsFace) brush.rod(IRON, [centre, 0.22 * radius]);
  });
}

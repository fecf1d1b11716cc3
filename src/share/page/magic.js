// Spells, and the signs of what a fighter's own state does to it.

import { arcOf, between, heading, levelled, plus, radiansOf, UP } from "../../page/vectors.js";
import { INKS } from "./palette.js";
import { placeOf } from "./scene.js";

/** @import { Vec3 } from "../../page/vectors.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Skeleton } from "./rig.js" */
/** @import { Actor } from "./scene.js" */
/** @import { Spell } from "./types.js" */

const SPELL_HEIGHT_M = 1.15;

/** @type {(spell: Spell) => string} */
const spellInk = ({ hostile }) => (hostile ? INKS.magic : INKS.good);

/**
 * What a spell covers of the floor. The edge of a kind one is dotted.
 * @param {Brush} brush
 * @param {Spell} spell
 * @param {number} tick
 */
export function drawSpellArea(brush, spell, tick) {
  const { shape, radius, glow, spread } = spell;
  const [centre, color] = [placeOf(spell), spellInk(spell)];
  if (shape === "beam" || shape === "arc") return;
  if (shape === "projectile" || radius === 0)
    return brush.path({ color, alpha: 0.25 * glow }, arcOf(centre, 0.2));
  const edge = (/** @type {number} */ share) =>
    arcOf(centre, radius * share, radiansOf(spell.facing), radiansOf(spread));
  brush.path({ color, alpha: 0.2 * glow }, [...edge(1), ...edge(shape === "shockwave" ? 0.7 : 0).reverse()]);
  brush.path({ color, alpha: glow, width: 3, dash: spell.hostile ? undefined : [2, 7] }, edge(1));
  const ripple = (tick / 50) % 1;
  if (shape === "pool") brush.path({ color, alpha: 0.6 * glow * (1 - ripple), width: 2 }, edge(ripple));
  else
    brush.path({ color, alpha: 0.25 * glow }, [
      ...edge(1),
      ...edge(1)
        .map((point) => levelled(point, 0.5))
        .reverse(),
    ]);
}

/**
 * @param {Brush} brush
 * @param {Spell} spell
 * @param {number} tick
 */
export function drawSpell(brush, spell, tick) {
  const { shape, radius, glow } = spell;
  const [centre, color] = [levelled(placeOf(spell), SPELL_HEIGHT_M), spellInk(spell)];
  /** @type {(points: Vec3[], width_m: number) => void} */
  const streak = (points, width_m) => {
    const width = width_m * brush.lens.scale(centre);
    brush.path({ color, alpha: 0.45 * glow, width }, points);
    brush.path({ color: INKS.white, alpha: glow, width: Math.max(1.5, width / 4) }, points);
  };
  /** @type {Vec3[]} */
  const path = spell.path.map(([x, y]) => [x, y, SPELL_HEIGHT_M]);
  const isMissile = shape === "projectile" || (shape === "explosion" && radius === 0);
  if (shape === "beam") streak(path, 2 * radius);
  if (shape === "arc") {
    const jagged = path
      .slice(1)
      .flatMap((to, leap) =>
        [0, 1, 2, 3, 4, 5, 6].map((kink) =>
          plus(between(path[leap], to, kink / 6), UP, kink % 6 && 0.16 * Math.sin(kink * 2.4 + leap)),
        ),
      );
    streak(jagged, 0.14);
  }
  if (!brush.lens.sees(centre, radius + 1)) return;
  if (isMissile)
    streak([plus(centre, heading(radiansOf(spell.facing)), -0.6), centre], Math.max(radius, 0.12));
  if (isMissile) brush.glow({ color, alpha: glow * (0.9 + 0.1 * Math.sin(tick / 9)) }, centre, 0.3 + radius);
  else if (shape === "explosion") brush.glow({ color: INKS.heat, alpha: glow }, centre, radius);
}

/**
 * @param {Brush} brush
 * @param {Actor} actor
 * @param {Skeleton} skeleton
 * @param {number} tick
 */
export function drawAura(brush, actor, { head, arms }, tick) {
  const { size, doing, windows, place, ahead, ball } = actor;
  if (doing === "casting")
    brush.glow({ color: INKS.magic }, arms[1].end, (0.15 + 0.3 * (actor.wound_up ?? 1)) * size);
  if (doing === "using" && windows.length === 0)
    brush.glow({ color: INKS.good, alpha: 0.7 }, arms[1].end, 0.25 * size);
  if (ball)
    brush.glow(
      { color: doing === "striking" ? actor.livery.glow : INKS.heat, alpha: actor.wound_up ?? 0.8 },
      ball.centre,
      0.15 + ball.radius,
    );
  if (windows.includes("deflect") || windows.includes("block")) {
    const front = (/** @type {number} */ height) =>
      arcOf(levelled(place, height * size), 0.6 * size, Math.atan2(ahead[1], ahead[0]), 2);
    const color = windows.includes("deflect") ? INKS.gold : INKS.faint;
    brush.path({ color, alpha: 0.16 }, [...front(0.85), ...front(1.6).reverse()]);
    for (const height of windows.includes("deflect") ? [0.85, 1.6] : [0.85])
      brush.path({ color, alpha: 0.8, width: 2 }, front(height));
  }
  if (windows.includes("armor"))
    brush.path({ color: INKS.steel, alpha: 0.7, width: 4, dash: [12, 7] }, arcOf(place, 0.55 * size));
  if (actor.state === "normal" || actor.state === "interrupted") return;
  for (const star of [0, 1, 2]) {
    const at = plus(plus(head, heading(tick / 9 + star * 2.1), 0.22 * size), UP, 0.2 * size);
    brush.words({ color: INKS.gold }, brush.lens.place(at), "✦", 0.9);
  }
}

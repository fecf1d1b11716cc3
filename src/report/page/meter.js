// The frame meter: what each of two fighters does on every tick. Height and words say it, as well as colour.

import { teamColor } from "./paint.js";
import { shownAt } from "./reel.js";

/** @import { Shot } from "./camera.js" */
/** @import { Painter } from "./paint.js" */
/** @import { Film } from "./reel.js" */
/** @import { Activity } from "./track.js" */
/** @typedef {{word: string, height: number, alpha: number, color?: string}} Look Without a colour, the team's. */

const MARKS_PX = 6;
const GAP_PX = 3;
/** @type {Look} */
const IDLE = { word: "", height: 0.15, alpha: 1, color: "wall" };
/** @type {Record<string, Look>} */
const LOOKS = {
  guarding: { word: "guard", height: 0.3, alpha: 0.35, color: "label" },
  winding_up: { word: "wind-up", height: 0.7, alpha: 0.35 },
  casting: { word: "cast", height: 0.7, alpha: 0.35, color: "spell" },
  using: { word: "move", height: 0.85, alpha: 0.35, color: "good" },
  striking: { word: "", height: 1, alpha: 1 },
  recovering: { word: "recovery", height: 0.7, alpha: 0.35, color: "label" },
  parrying: { word: "parry", height: 0.85, alpha: 0.45, color: "gold" },
  dodging: { word: "dodge", height: 0.85, alpha: 0.35, color: "good" },
  staggered: { word: "stun", height: 0.85, alpha: 0.45, color: "bad" },
  bound: { word: "bind", height: 0.85, alpha: 0.35, color: "spell" },
  grappling: { word: "grapple", height: 0.85, alpha: 0.35, color: "spell" },
};

/** @param {Activity} activity */
export function isInBlockStun({ doing, ready }) {
  return doing === "guarding" && !ready;
}

/**
 * A fighter's ticks, in stretches that look alike.
 * @param {Film} film
 * @param {number} fighter
 */
function stretches(film, fighter) {
  const { tracks, stride } = film.stored;
  const all = tracks.fighters[fighter].activity.map(([index, activity]) => ({
    from: film.first + index * stride,
    look: isInBlockStun(activity) ? LOOKS.staggered : (LOOKS[activity.doing] ?? IDLE),
  }));
  const starts = all.filter(({ look }, index) => look !== all[index - 1]?.look);
  return starts.map((start, index) => ({ ...start, to: starts[index + 1]?.from ?? film.last }));
}

/**
 * @param {Painter} painter
 * @param {Shot} shot
 * @param {number[]} pair
 * @param {number} end The last tick of the film or its ghost.
 */
export function drawMeter(painter, { film, ghost, tick }, pair, end) {
  const across = (/** @type {number} */ at) =>
    ((at - film.first) / Math.max(1, end - film.first)) * painter.width;
  const lane = (painter.height - MARKS_PX) / 2;
  const room = lane - GAP_PX * (ghost ? 2 : 1);
  pair.forEach((fighter, row) => {
    const [top, team] = [MARKS_PX + row * lane, teamColor(film, film.pose(fighter, tick))];
    for (const { from, to, look } of stretches(film, fighter)) {
      const [left, width, height] = [across(from), across(to) - across(from), look.height * room];
      painter.box(
        { color: look.color ?? team, alpha: look.alpha },
        [left, top + (room - height) / 2],
        [Math.max(0.7, width - 1), height],
      );
      const fits = painter.context.measureText(look.word).width < width - 3;
      if (fits) painter.text({ color: "text" }, [left + width / 2, top + room / 2], look.word);
    }
    // Under the bar, a dashed line for as long as the ghost is busy.
    const twin = ghost?.names.indexOf(film.names[fighter]) ?? -1;
    for (const { from, to, look } of ghost && twin >= 0 ? stretches(ghost, twin) : []) {
      if (look === IDLE || look === LOOKS.guarding) continue;
      const dash = look === LOOKS.striking ? [] : [2, 4];
      painter.path({ color: "ghost", width: 1.5, dash }, [
        [across(from), top + room + 2],
        [across(to), top + room + 2],
      ]);
    }
  });
  for (const contact of film.contactsOf(pair[0]))
    painter.disc({ color: "gold" }, [across(shownAt(contact)), 2.5], 2);
  painter.box({ color: "gold" }, [Math.min(across(tick), painter.width - 2), 0], [2, painter.height]);
}

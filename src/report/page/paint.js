// A canvas in the page's colours, and what the two views draw alike.

import { rimOf } from "../../page/vectors.js";
import { shownAt } from "./reel.js";

/** @import { Film } from "./reel.js" */
/** @import { Pose, Vec2, Vec3 } from "./track.js" */
/** @typedef {{color: string, width?: number, alpha?: number, dash?: number[]}} Ink */
/** @typedef {{place: (point: Vec3) => Vec2, scale: number}} Lens Metres to pixels. */

const TEAM_COLORS = 4;
const TRAIL_TICKS = 14;
const SPARK_TICKS = 16;
/** @type {Ink} */
export const GHOST = { color: "ghost", width: 1.5, dash: [4, 3] };

/**
 * @param {Film} film
 * @param {Pose} pose
 */
export function teamColor(film, pose) {
  const index = film.teams.indexOf(pose.team);
  return `team-${index === 0 ? 0 : 1 + ((index - 1) % (TEAM_COLORS - 1))}`;
}

/** A cleared canvas, measured in CSS pixels. */
export class Painter {
  /** Below 1, whatever is drawn is fainter. */
  strength = 1;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("this browser can't draw on a canvas");
    this.context = context;
    this.style = getComputedStyle(canvas);
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    canvas.width = Math.round(this.width * devicePixelRatio);
    canvas.height = Math.round(this.height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineCap = "round";
    context.lineJoin = "round";
    context.font = `11px ${this.style.fontFamily}`;
    context.textBaseline = "middle";
  }

  /**
   * Fills a shape, or outlines it if the ink has a width.
   * @param {Ink} ink
   * @param {(path: CanvasRenderingContext2D) => void} trace
   */
  shape(ink, trace) {
    const { context } = this;
    const color = this.style.getPropertyValue(`--${ink.color}`);
    context.globalAlpha = (ink.alpha ?? 1) * this.strength;
    context.fillStyle = color;
    context.strokeStyle = color;
    context.lineWidth = ink.width ?? 1;
    context.setLineDash(ink.dash ?? []);
    context.beginPath();
    trace(context);
    if (ink.width) context.stroke();
    else context.fill();
  }

  /**
   * @param {Ink} ink
   * @param {Vec2[]} points
   */
  path(ink, points) {
    this.shape(ink, (path) => {
      for (const point of points) path.lineTo(...point);
    });
  }

  /**
   * @param {Ink} ink
   * @param {Vec2} centre
   * @param {number} radius
   */
  disc(ink, [x, y], radius) {
    this.shape(ink, (path) => path.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI));
  }

  /**
   * @param {Ink} ink
   * @param {Vec2} corner
   * @param {Vec2} size
   */
  box(ink, corner, size, rounding = 0) {
    this.shape(ink, (path) => path.roundRect(...corner, ...size, Math.max(rounding, 0)));
  }

  /**
   * @param {Ink} ink
   * @param {Vec2} at
   * @param {string} text
   * @param {CanvasTextAlign} align
   */
  text(ink, at, text, align = "center") {
    this.context.textAlign = align;
    this.shape(ink, (context) => context.fillText(text, ...at));
  }
}

/**
 * A fighter's arms, blade and shield.
 * @param {Painter} painter
 * @param {Lens} lens
 * @param {Pose} pose
 */
export function drawArms(painter, { place, scale }, pose, isGhost = false) {
  const ink = (/** @type {string} */ color, /** @type {number} */ width_m) =>
    isGhost ? GHOST : { color, width: Math.max(1.2, width_m * scale) };
  const shoulder = place([pose.x, pose.y, 0.72 * pose.height]);
  if (pose.shield_radius !== null) {
    const rim = rimOf(pose.shield, pose.normal, pose.shield_radius).map(place);
    if (!isGhost) painter.path(ink("arm", 0.05), [shoulder, place(pose.shield)]);
    if (!isGhost) painter.path({ color: "wood", alpha: 0.55 }, rim);
    painter.path(ink("wood", 0.04), rim);
  }
  if (pose.has_blade) {
    if (!isGhost) painter.path(ink("arm", 0.05), [shoulder, place(pose.hand)]);
    painter.path(
      ink(pose.doing === "parrying" ? "gold" : "steel", 0.035),
      [pose.hand, pose.point].map(place),
    );
  }
}

/**
 * The way that a fighter's point has just come, while it could hit.
 * @param {Painter} painter
 * @param {Lens} lens
 * @param {Film} film
 * @param {number} fighter
 * @param {number} tick
 */
export function drawTrail(painter, { place }, film, fighter, tick) {
  const now = film.pose(fighter, tick);
  if (!now.attack || !now.has_blade || film.stored.stride > 4) return;
  const past = Array.from({ length: TRAIL_TICKS }, (_, age) => film.pose(fighter, tick - age));
  const color = teamColor(film, now);
  past.slice(1).forEach((older, age) => {
    const [newer, alpha] = [past[age], 1 - age / TRAIL_TICKS];
    if (newer.doing !== "striking" || !older.has_blade) return;
    painter.path(
      { color, alpha: 0.22 * alpha },
      [newer.hand, newer.point, older.point, older.hand].map(place),
    );
    painter.path({ color, alpha, width: 1.5 }, [newer.point, older.point].map(place));
  });
}

/**
 * A ring where each recent contact was.
 * @param {Painter} painter
 * @param {Lens} lens
 * @param {Film} film
 * @param {number} tick
 * @param {(point: Vec3) => boolean} isInView
 */
export function drawSparks(painter, { place }, film, tick, isInView = () => true) {
  for (const contact of film.contacts) {
    const age = (tick - shownAt(contact)) / SPARK_TICKS;
    if (!contact.place || age < 0 || age >= 1) continue;
    /** @type {Vec3} */
    const point = [contact.place[0] / 100, contact.place[1] / 100, contact.place[2] / 100];
    if (isInView(point)) painter.disc({ color: "gold", width: 2, alpha: 1 - age }, place(point), 7 + 8 * age);
  }
}

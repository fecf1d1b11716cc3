// Paints shapes that are given in metres, and puts solid ones in order of depth.

import { INKS } from "./palette.js";

/** @import { Vec2, Vec3 } from "../../page/vectors.js" */
/** @import { Lens } from "./lens.js" */
/** @import { Tint } from "./palette.js" */
/** @typedef {{color: string, alpha?: number, width?: number, dash?: number[]}} Ink With a width, it outlines. */

/** Below this many pixels of radius, shading would not show. */
const FINE_PX = 3.5;

export class Brush {
  /** @type {{depth: number, strength: number, paint: () => void}[]} */
  #solids = [];
  /** Below 1, whatever is painted is fainter. */
  strength = 1;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Lens} lens
   */
  constructor(context, lens) {
    this.context = context;
    this.lens = lens;
    /** Text and prompts grow with the stage. */
    this.em = Math.max(12, Math.min(lens.height / 46, lens.width / 50));
  }

  /**
   * Paints later, in `finish`, behind whatever is nearer.
   * @param {Vec3} centre
   * @param {() => void} paint
   */
  solid(centre, paint) {
    this.#solids.push({ depth: this.lens.depth(centre), strength: this.strength, paint });
  }

  finish() {
    for (const { strength, paint } of this.#solids.splice(0).sort((one, other) => other.depth - one.depth)) {
      this.strength = strength;
      paint();
    }
    this.strength = 1;
  }

  /**
   * @param {Ink} ink
   * @param {(path: CanvasRenderingContext2D) => void} trace In pixels.
   */
  shape({ color, alpha = 1, width, dash }, trace) {
    const { context } = this;
    context.globalAlpha = Math.max(0, Math.min(alpha * this.strength, 1));
    context.beginPath();
    trace(context);
    if (width === undefined) {
      context.fillStyle = color;
      context.fill();
      return;
    }
    context.strokeStyle = color;
    context.lineWidth = width;
    if (dash) context.setLineDash(dash);
    context.stroke();
    if (dash) context.setLineDash([]);
  }

  /**
   * @param {Ink} ink
   * @param {Vec3[]} points
   */
  path(ink, points) {
    this.shape(ink, (path) => {
      for (const at of this.lens.outline(points)) path.lineTo(at[0], at[1]);
    });
  }

  /**
   * A rod with round ends, lit from above and to the left.
   * @param {Tint} tint
   * @param {[Vec3, number]} from A place and a radius.
   * @param {[Vec3, number]} to
   */
  rod(tint, from, to = from) {
    const [[x0, y0, r0], [x1, y1, r1]] = [from, to].map(([at, radius]) => [
      ...this.lens.place(at),
      radius * this.lens.scale(at),
    ]);
    const along = Math.atan2(y1 - y0, x1 - x0);
    const flare = Math.acos(Math.max(-1, Math.min((r0 - r1) / (Math.hypot(x1 - x0, y1 - y0) || 1e-6), 1)));
    /** @type {(color: string, share: number, grown?: number) => void} */
    const coat = (color, share, grown = 0) =>
      this.shape({ color }, (path) => {
        const [dx, dy] = [(share - 1) * 0.62, (share - 1) * 0.55];
        path.arc(x0 + dx * r0, y0 + dy * r0, r0 * share + grown, along + flare, along - flare + 2 * Math.PI);
        path.arc(x1 + dx * r1, y1 + dy * r1, r1 * share + grown, along - flare, along + flare);
      });
    if (r0 < FINE_PX) return coat(tint.base, 1, 0.3);
    coat(INKS.outline, 1, 1.3);
    coat(tint.dark, 1);
    coat(tint.base, 0.76);
    coat(tint.light, 0.26);
  }

  /**
   * Light, which adds to what is behind it.
   * @param {Ink} ink
   * @param {Vec3} centre
   * @param {number} radius
   * @param {number} squash Below 1, it lies on the floor.
   */
  glow({ color, alpha = 1 }, centre, radius, squash = 1) {
    const [{ context, lens }, [x, y]] = [this, this.lens.place(centre)];
    const reach = radius * lens.scale(centre);
    const light = context.createRadialGradient(0, 0, 0, 0, 0, reach);
    light.addColorStop(0, color);
    light.addColorStop(1, "#000");
    context.save();
    context.transform(1, 0, 0, squash, x, y);
    context.globalCompositeOperation = "lighter";
    context.globalAlpha = Math.max(0, Math.min(alpha * this.strength, 1));
    context.fillStyle = light;
    context.fillRect(-reach, -reach, 2 * reach, 2 * reach);
    context.restore();
  }

  /**
   * @param {Ink} ink
   * @param {Vec2} centre
   * @param {string} text
   */
  words({ color, alpha = 1 }, [x, y], text, ems = 1) {
    this.context.font = `700 ${Math.round(ems * this.em)}px system-ui, sans-serif`;
    this.shape({ color: INKS.outline, alpha: 0.85 * alpha, width: 4 }, () => {});
    this.context.strokeText(text, x, y);
    this.shape({ color, alpha }, () => {});
    this.context.fillText(text, x, y);
  }

  /**
   * A key or a button. A lit one is filled, and an unlit one is hollow.
   * @param {Vec2} centre
   * @param {string} label
   * @param {boolean} isLit
   */
  keycap([x, y], label, isLit) {
    const { context, em } = this;
    context.font = `700 ${Math.round(1.15 * em)}px system-ui, sans-serif`;
    const [width, height] = [Math.max(1.9 * em, context.measureText(label).width + em), 1.9 * em];
    const cap = () => context.roundRect(x - width / 2, y - height / 2, width, height, 0.35 * em);
    this.shape({ color: isLit ? INKS.gold : INKS.night, alpha: isLit ? 1 : 0.8 }, cap);
    this.shape({ color: isLit ? INKS.white : INKS.faint, width: 1.5 }, cap);
    this.shape({ color: isLit ? INKS.night : INKS.steel }, () => {});
    context.fillText(label, x, y + 1);
  }

  /**
   * @param {string} color
   * @param {Vec2} centre
   * @param {number} share
   */
  gauge(color, [x, y], share, ems = 4) {
    const [width, height] = [ems * this.em, 0.36 * this.em];
    const [left, top] = [x - width / 2, y - height / 2];
    this.shape({ color: INKS.outline, alpha: 0.8 }, (path) =>
      path.rect(left - 1.5, top - 1.5, width + 3, height + 3),
    );
    this.shape({ color: INKS.faint, alpha: 0.25 }, (path) => path.rect(left, top, width, height));
    this.shape({ color }, (path) => path.rect(left, top, width * Math.max(0, Math.min(share, 1)), height));
  }
}

// Perspective: from metres in the arena to pixels on the stage.

import { between, dot, heading, minus, plus, scaled, UP } from "../../page/vectors.js";

/** @import { Vec2, Vec3 } from "../../page/vectors.js" */
/** @typedef {{focus: Vec3, yaw: number, pitch: number, distance: number}} Orbit */

/** Half the stage's height, at a depth of 1. */
const HALF_VIEW = 0.38;
const NEAREST_M = 0.3;

export class Lens {
  /**
   * @param {Orbit} orbit
   * @param {Vec2} size
   */
  constructor({ focus, yaw, pitch, distance }, [width, height]) {
    this.focus = focus;
    this.distance = distance;
    this.width = width;
    this.height = height;
    this.focal = height / 2 / HALF_VIEW;
    this.right = heading(yaw + Math.PI / 2);
    this.ahead = plus(scaled(heading(yaw), Math.cos(pitch)), UP, -Math.sin(pitch));
    this.up = plus(scaled(heading(yaw), Math.sin(pitch)), UP, Math.cos(pitch));
    this.eye = plus(focus, this.ahead, -distance);
  }

  /** @param {Vec3} point */
  depth(point) {
    return dot(point, this.ahead) - dot(this.eye, this.ahead);
  }

  /**
   * Pixels to a metre, there.
   * @param {Vec3} point
   */
  scale(point) {
    return this.focal / Math.max(this.depth(point), NEAREST_M);
  }

  /**
   * @param {Vec3} point
   * @returns {Vec2}
   */
  place(point) {
    const seen = minus(point, this.eye);
    const scale = this.scale(point);
    return [this.width / 2 + dot(seen, this.right) * scale, this.height / 2 - dot(seen, this.up) * scale];
  }

  /**
   * @param {Vec3} centre
   * @param {number} radius
   */
  sees(centre, radius) {
    if (this.depth(centre) < NEAREST_M) return false;
    const at = this.place(centre);
    const margin = 1.5 * radius * this.scale(centre);
    return at[0] > -margin && at[0] < this.width + margin && at[1] > -margin && at[1] < this.height + margin;
  }

  /**
   * A line or an outline on the stage, without what lies behind the eye.
   * @param {Vec3[]} points
   */
  outline(points) {
    if (points.every((point) => this.depth(point) > NEAREST_M))
      return points.map((point) => this.place(point));
    const depths = points.map((point) => this.depth(point) - NEAREST_M);
    return points.flatMap((point, index) => {
      const next = (index + 1) % points.length;
      const [own, other] = [depths[index], depths[next]];
      const crossing = own * other < 0 ? [between(point, points[next], own / (own - other))] : [];
      return [...(own > 0 ? [point] : []), ...crossing].map((kept) => this.place(kept));
    });
  }

  /**
   * How far from its focus the lens would have to be, for a point to clear the bars and prompts.
   * @param {Vec3} point
   */
  distanceToShow(point) {
    const offset = minus(point, this.focus);
    const across = Math.abs(dot(offset, this.right)) / ((0.7 * HALF_VIEW * this.width) / this.height);
    return Math.max(across, Math.abs(dot(offset, this.up)) / (0.8 * HALF_VIEW)) - dot(offset, this.ahead);
  }
}

// Paints a scene on the canvas, from the floor up.

import { part } from "../../page/dom.js";
import { arcOf, between, clamp, levelled, minus, scaled, unit } from "../../page/vectors.js";
import { drawShield, drawWeapon } from "./arms.js";
import { drawBody, drawShadow } from "./body.js";
import { Brush } from "./brush.js";
import { Camera } from "./camera.js";
import { drawOverhead, drawPrompts, drawReach, drawTell } from "./cues.js";
import { drawFloaters, Effects } from "./effects.js";
import { drawGround, drawZones, tilesOf } from "./ground.js";
import { drawAura, drawSpell, drawSpellArea } from "./magic.js";
import { FLASH } from "./palette.js";
import { Rig } from "./rig.js";
import { placeOf, TICKS_PER_SECOND } from "./scene.js";

/** @import { Vec2 } from "../../page/vectors.js" */
/** @import { Labeller } from "./cues.js" */
/** @import { Skeleton } from "./rig.js" */
/** @import { Actor, Scene } from "./scene.js" */
/** @import { Picture, Scenery, SoundKind } from "./types.js" */
/** @typedef {{isAbove: boolean, isCalm: boolean, isMute: boolean, hasHints: boolean}} Settings */
/** @typedef {{actor: Actor, skeleton: Skeleton}} Posed */

/** @type {Partial<Record<SoundKind, number>>} How far a blow throws the body back. */
const REELS = { hit: 0.55, block: 0.14, stagger: 0.4 };
const FLASH_TICKS = 3;
/** More pixels than this cost more than they show. */
const MOST_PIXEL_RATIO = 2;

export class Stage {
  #canvas = part("stage", HTMLCanvasElement);
  #camera = new Camera();
  #effects = new Effects();
  /** @type {Rig[]} */
  #rigs = [];
  #tick = 0;
  #scenery;
  #tiles;

  /** @param {Scenery} scenery */
  constructor(scenery) {
    this.#scenery = scenery;
    this.#tiles = tilesOf(scenery);
  }

  /** @param {Picture} picture */
  observe({ views, sounds }) {
    const { frame } = views[0];
    if (frame.tick < this.#tick) [this.#effects, this.#rigs] = [new Effects(), []];
    this.#effects.observe(
      frame,
      sounds,
      views.map(({ viewer }) => viewer),
    );
    for (const { kind, by, to } of sounds) {
      const push = unit(minus(placeOf(frame.fighters[to]), placeOf(frame.fighters[by])));
      if (kind === "parry") this.#rigs[by]?.reel(scaled(push, -0.5));
      else if (REELS[kind] && by !== to) this.#rigs[to]?.reel(scaled(push, REELS[kind]));
    }
  }

  /** The canvas, at the size of the window and measured in its pixels. */
  #surface() {
    const [canvas, ratio] = [this.#canvas, Math.min(devicePixelRatio, MOST_PIXEL_RATIO)];
    /** @type {Vec2} */
    const size = [Math.max(innerWidth, 1), Math.max(innerHeight, 1)];
    const [width, height] = size.map((side) => Math.round(side * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("this browser can't draw on a canvas");
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    Object.assign(context, {
      lineCap: "round",
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
    return { context, size };
  }

  /**
   * @param {Scene} scene
   * @param {number} seconds Since the last time, by the clock.
   * @param {Settings} settings
   * @param {Labeller[]} labellers One for each seat that is to be prompted.
   */
  draw(scene, seconds, { isAbove, isCalm }, labellers) {
    const { context, size } = this.#surface();
    const shake = scaled(this.#effects.shake(seconds), isCalm ? 0 : 1);
    const brush = new Brush(context, this.#camera.follow(scene, { size, seconds, isAbove, shake }));
    const { lens } = brush;
    const posed = this.#pose(scene).filter(({ actor }) =>
      lens.sees(levelled(actor.place, actor.size), 2 * actor.size),
    );
    const standing = posed.filter(({ actor }) => actor.presence === "here");
    const prompted = scene.views.slice(0, labellers.length);
    this.#canvas.dataset.tick = `${scene.views[0].frame.tick}`;

    const watched = [...scene.players, scene.foe ?? scene.players[0]];
    drawGround(brush, this.#tiles, Math.max(...watched.map(({ place }) => lens.depth(place))));
    drawZones(brush, this.#scenery);
    for (const spell of scene.spells) drawSpellArea(brush, spell, scene.tick);
    for (const view of prompted) drawReach(brush, scene, view);
    for (const { place, livery, size } of scene.players)
      brush.path({ color: livery.glow, alpha: 0.5, width: 2 }, arcOf(place, 0.42 * size));
    for (const { actor, skeleton } of posed) drawShadow(brush, actor, skeleton);
    for (const blade of scene.views[0].frame.dropped) drawWeapon(brush, blade);
    for (const one of posed) drawFighter(brush, one, isCalm ? Number.NaN : scene.tick);
    brush.finish();

    this.#effects.drawTrails(brush, scene);
    for (const spell of scene.spells) drawSpell(brush, spell, scene.tick);
    for (const { actor, skeleton } of standing) {
      drawAura(brush, actor, skeleton, isCalm ? 0 : scene.tick);
      const isDanger = actor === scene.foe || scene.views.some(({ threat }) => threat?.by === actor.id);
      if (isDanger) drawThroughBodies(brush, { actor, skeleton }, labellers.length > 0);
    }
    this.#effects.drawBursts(brush, scene.tick, isCalm);
    for (const { actor } of standing) drawOverhead(brush, scene, actor);
    drawFloaters(brush, scene, isCalm);
    for (const [seat, view] of prompted.entries()) drawPrompts(brush, scene, view, labellers[seat]);
  }

  /** @param {Scene} scene */
  #pose({ actors, tick }) {
    const seconds = clamp((tick - this.#tick) / TICKS_PER_SECOND, 0, 0.2);
    this.#tick = tick;
    return actors
      .filter(({ presence }) => presence === "here" || presence === "dead")
      .map((actor) => {
        this.#rigs[actor.id] ??= new Rig();
        return { actor, skeleton: this.#rigs[actor.id].pose(actor, tick, seconds) };
      });
  }
}

/**
 * @param {Brush} brush
 * @param {Posed} posed
 * @param {number} tick Not a number, if wounds are not to flash.
 */
function drawFighter(brush, { actor, skeleton }, tick) {
  const { blade } = skeleton;
  const isFlashing = actor.struck_at !== null && tick - actor.struck_at < FLASH_TICKS;
  const isGhostly = actor.doing === "dodging" || actor.windows.includes("untouchable");
  brush.strength = isGhostly ? 0.55 : 1;
  drawBody(brush, actor, skeleton, isFlashing ? FLASH : actor.livery);
  brush.strength = 1;
  if (skeleton.fall < 0.5) drawShield(brush, actor);
  if (blade) brush.solid(between(blade.hand, blade.point, 0.2), () => drawWeapon(brush, blade, actor));
}

/**
 * A foe's weapon shows through whatever is in front of it, its own body included.
 * @param {Brush} brush
 * @param {Posed} posed
 * @param {boolean} hasHints
 */
function drawThroughBodies(brush, { actor, skeleton }, hasHints) {
  brush.strength = actor.doing === "winding_up" || actor.doing === "striking" ? 0.85 : 0.45;
  if (skeleton.blade) drawWeapon(brush, skeleton.blade, actor);
  brush.strength = 1;
  if (hasHints) drawTell(brush, actor);
}

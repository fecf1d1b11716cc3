// One instant of a fight, which lies between two ticks.

import { between, heading, minus, norm, radiansOf, scaled, turnBetween } from "../../page/vectors.js";
import { LIVERIES } from "./palette.js";

/** @import { Vec3 } from "../../page/vectors.js" */
/** @import { Livery } from "./palette.js" */
/** @import { Fighter, Figure, Frame, Picture, Spell, View } from "./types.js" */
/**
 * @typedef {Fighter & Figure & {id: number, place: Vec3, velocity: Vec3, ahead: Vec3, right: Vec3, size: number,
 *   livery: Livery, isFriend: boolean}} Actor
 * @typedef {{tick: number, views: View[], actors: Actor[], players: Actor[], foe: Actor | undefined,
 *   spells: Spell[]}} Scene The foe is the first player's.
 */

export const TICKS_PER_SECOND = 60;
const USUAL_HEIGHT_M = 1.75;
/** What moved further in a tick was put there, and is not shown on its way. */
const LEAP_M = 1.5;

/** @type {(thing: {x: number, y: number}) => Vec3} */
export const placeOf = ({ x, y }) => [x, y, 0];

/**
 * @param {Fighter} now
 * @param {Fighter | undefined} before
 * @param {number} share
 */
function motion(now, before, share) {
  const was = before && norm(minus(placeOf(now), placeOf(before))) < LEAP_M ? before : now;
  /** @type {(from: Vec3 | undefined, to: Vec3) => Vec3} */
  const blend = (from, to) => between(from ?? to, to, share);
  const yaw = radiansOf(was.facing) + share * turnBetween(radiansOf(was.facing), radiansOf(now.facing));
  const { blade, shield, ball } = now;
  return {
    place: blend(placeOf(was), placeOf(now)),
    velocity: scaled(minus(placeOf(now), placeOf(was)), TICKS_PER_SECOND),
    ahead: heading(yaw),
    right: heading(yaw + Math.PI / 2),
    blade: blade && { hand: blend(was.blade?.hand, blade.hand), point: blend(was.blade?.point, blade.point) },
    shield: shield && { ...shield, hand: blend(was.shield?.hand, shield.hand) },
    ball: ball && { ...ball, centre: blend(was.ball?.centre, ball.centre) },
  };
}

/**
 * @param {Spell} now
 * @param {Spell | undefined} before
 * @param {number} share
 */
function spellBetween(now, before, share) {
  const isSame = before?.name === now.name && norm(minus(placeOf(now), placeOf(before))) < LEAP_M;
  const [x, y] = between(placeOf(isSame ? before : now), placeOf(now), share);
  return { ...now, x, y };
}

/**
 * The one whom a seat must watch: its target, or else whoever is nearest.
 * @param {View} view
 */
export function foeIndex({ frame, viewer, spacing }) {
  const target = frame.fighters.findIndex(({ name }) => name === frame.fighters[viewer].target);
  return target >= 0 ? target : (spacing?.other ?? -1);
}

/**
 * @param {Picture} picture
 * @param {Frame} before
 * @param {number} share Of the way from that frame to the picture's.
 * @returns {Scene}
 */
export function sceneOf({ views, figures }, before, share) {
  const [{ frame, viewer }] = views;
  const home = frame.fighters[viewer].team;
  const others = [...new Set(frame.fighters.map(({ team }) => team))].filter((team) => team !== home);
  const actors = frame.fighters.map((fighter, id) => ({
    ...fighter,
    ...figures[id],
    ...motion(fighter, before.fighters[id], share),
    id,
    size: fighter.height / USUAL_HEIGHT_M,
    isFriend: fighter.team === home,
    livery: LIVERIES[fighter.team === home ? 0 : 1 + (others.indexOf(fighter.team) % (LIVERIES.length - 1))],
  }));
  return {
    tick: frame.tick - 1 + share,
    views,
    actors,
    players: views.map((view) => actors[view.viewer]),
    foe: actors[foeIndex(views[0])],
    spells: frame.spells.map((spell, index) => spellBetween(spell, before.spells[index], share)),
  };
}

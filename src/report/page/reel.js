// Unpacks the films that `reel.rs` stored in the page.

import { unpack } from "../../page/dom.js";
import { poser, runAt } from "./track.js";

/** @import { Tracks, Vec2, Vec3 } from "./track.js" */
/**
 * @typedef {{map: string[], zones: {name: string, from: Vec2, to: Vec2}[]}} Scenery
 * @typedef {{mark: string, name: string, summary: string, working: string[]}} ReceiptLine
 * @typedef {{tick: number, name: string, text: string, parties: string[], place: Vec3 | null,
 *   receipt: ReceiptLine[]}} Moment
 * @typedef {{caption: string, script: string, strike: number | null, stride: number, events: Moment[],
 *   omitted: number, tracks: Tracks}} Stored
 * @typedef {ReturnType<Film["frame"]>} Frame
 */

export class Film {
  /**
   * @param {Stored} stored
   * @param {Scenery} scenery
   */
  constructor(stored, scenery) {
    const { tracks, stride, events } = stored;
    this.stored = stored;
    this.scenery = scenery;
    this.first = tracks.first;
    this.last = tracks.last;
    this.posers = tracks.fighters.map((track) => poser(track, stride));
    this.names = tracks.fighters.map((track) => track.build[0][1].name);
    this.teams = [...new Set(tracks.fighters.flatMap((track) => track.build.map(([, { team }]) => team)))];
    this.contacts = events.filter((event) => event.receipt.length > 0);
  }

  /**
   * The contacts that a fighter has a part in, or all of them if it has none.
   * @param {number} fighter
   */
  contactsOf(fighter) {
    const own = this.contacts.filter(({ parties }) => parties.includes(this.names[fighter]));
    return own.length > 0 ? own : this.contacts;
  }

  /** The tick that tells most at a glance. */
  get highlight() {
    const event = this.contactsOf(0)[0] ?? this.stored.events.find(({ name }) => name === "whiff");
    return event ? shownAt(event) : this.first;
  }

  /**
   * Where a tick lies among the stored frames.
   * @param {number} tick
   */
  index(tick) {
    const index = (Math.max(this.first, Math.min(tick, this.last)) - this.first) / this.stored.stride;
    return tick >= this.last ? Math.ceil(index) : index;
  }

  /**
   * @param {number} fighter
   * @param {number} tick
   */
  pose(fighter, tick) {
    return this.posers[fighter](this.index(tick));
  }

  /** @param {number} tick */
  frame(tick) {
    const [{ spells, dropped, winner }, index] = [this.stored.tracks, this.index(tick)];
    return {
      fighters: this.posers.map((pose) => pose(index)),
      spells: runAt(spells, index),
      dropped: runAt(dropped, index),
      winner: runAt(winner, index),
    };
  }
}

/**
 * The frame that first shows an event: the one after its tick was played.
 * @param {{tick: number}} event
 */
export function shownAt(event) {
  return event.tick + 1;
}

/**
 * @param {string} clip A reel's id and a film's place on it, as in `1f3a.2`.
 */
export async function loadFilm(clip) {
  const [id, index] = clip.split(".");
  /** @type {{scenery: Scenery, films: Stored[]}} */
  const reel = await unpack(`reel-${id}`).json();
  return new Film(reel.films[Number(index)], reel.scenery);
}

// A tester's fights, notes and preferences, and the `.playtest` file that holds them.

/** @import { Shelf } from "./storage.js" */
/** @import { Recording } from "./types.js" */
/**
 * @typedef {{id: string, arena: string, side: number, outcome: "won" | "lost" | "left", ticks: number}} Summary
 *   In a blind trial, side 0 is A and side 1 is B.
 * @typedef {Summary & {game: string, lines: string, note: string}} Entry
 * @typedef {{overlay: string, games: string[], preferred: string | null}} Trial
 */

const PLAYTEST_FORMAT = 1;

/** Fights are told apart by their seeds, so these are drawn from a wide range. */
export function randomSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

export class Journal {
  #shelf;

  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
    /** @type {string} */
    this.tester = shelf.get("tester", `${randomSeed()}-${randomSeed()}`);
    shelf.set("tester", this.tester);
  }

  get nickname() {
    return this.#shelf.get("nickname", "");
  }

  set nickname(nickname) {
    this.#shelf.set("nickname", nickname);
  }

  /**
   * Which of an arena's games a side of the trial is. The tester's number decides.
   * @param {number} side
   */
  gameOf(side) {
    return (side + (Number.parseInt(this.tester, 10) || 0)) % 2;
  }

  /**
   * @template T
   * @param {string} start
   * @returns {T[]}
   */
  #all(start) {
    return this.#shelf.keys(start).flatMap((key) => this.#shelf.get(key, []));
  }

  /**
   * @param {string} [arena]
   * @returns {Entry[]}
   */
  fights(arena) {
    /** @type {Entry[]} */
    const all = this.#all("fight ");
    return all.filter((fight) => arena === undefined || fight.arena === arena);
  }

  /**
   * A fight that goes on is kept again, under the same id.
   * @param {Summary} summary
   * @param {Recording} recording
   */
  keep(summary, { key, game, lines }) {
    const { note } = this.#shelf.get(`fight ${summary.id}`, { note: "" });
    this.#shelf.set(`game ${key}`, game);
    this.#shelf.set(`fight ${summary.id}`, { ...summary, game: key, lines, note });
  }

  /**
   * @param {string} id
   * @param {string} note
   */
  annotate(id, note) {
    const fight = this.fights().find((fight) => fight.id === id);
    if (fight) this.#shelf.set(`fight ${id}`, { ...fight, note });
  }

  /**
   * The games that were last played as A and as B, once both have been.
   * @param {string} arena
   */
  sides(arena) {
    const fights = this.fights(arena);
    const [a, b] = [0, 1].map((side) => fights.findLast((fight) => fight.side === side)?.game);
    return a && b ? [a, b] : null;
  }

  /**
   * @param {string} arena
   * @param {string} overlay
   * @param {number | null} side
   */
  prefer(arena, overlay, side) {
    const sides = this.sides(arena);
    if (!sides) return;
    const games = [0, 1].map((game) => sides[this.gameOf(game)]);
    this.#shelf.set(`trial ${games}`, { overlay, games, preferred: side === null ? null : sides[side] });
  }

  /** Gzipped JSON, which `playtests/file.rs` reads. */
  file() {
    const fights = this.fights().map(({ game, lines, note }) => ({ game, lines, note }));
    const keys = [...new Set(fights.map(({ game }) => game))];
    const games = Object.fromEntries(keys.map((key) => [key, this.#shelf.get(`game ${key}`, "")]));
    /** @type {Trial[]} */
    const trials = this.#all("trial ");
    const { tester, nickname } = this;
    const text = JSON.stringify({ format: PLAYTEST_FORMAT, tester, nickname, games, fights, trials });
    return new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"))).blob();
  }
}

// The player: which tick of which film is shown, and the controls that change it.

import { download, part, say } from "../../page/dom.js";
import { drawAbove } from "./above.js";
import { pairOf } from "./camera.js";
import { drawMeter } from "./meter.js";
import { Painter } from "./paint.js";
import { Readout } from "./readout.js";
import { shownAt } from "./reel.js";
import { drawSide } from "./side.js";

/** @import { Film } from "./reel.js" */
/** @typedef {{title: string, fileName: string, film: Film, ghost: Film | null, tick: number | null}} Showing */

const TICKS_PER_MS = 60 / 1000;
/** A tab that was hidden carries on from where it was. */
const LONGEST_PAUSE_MS = 100;
const RUN_UP_TICKS = 90;

export class Player {
  #scrub = part("scrub", HTMLInputElement);
  #speed = part("speed", HTMLSelectElement);
  #follow = part("follow", HTMLSelectElement);
  #readout = new Readout();
  #tick = 0;
  /** The pending animation frame, while it plays. */
  #playing = 0;
  #showing;

  /** @param {Showing} showing */
  constructor(showing) {
    this.#showing = showing;
    /** @type {[string, string, () => void][]} */
    const controls = [
      ["play", "click", () => this.toggle()],
      ["back", "click", () => this.step(-1)],
      ["forward", "click", () => this.step(1)],
      ["next", "click", () => this.nextContact()],
      ["filter", "input", () => this.#filter()],
      ["scrub", "input", () => this.seek(this.#scrub.valueAsNumber)],
      ["events", "change", () => this.#choose()],
      ["follow", "change", () => this.draw()],
      ["download", "click", () => download(this.#showing.fileName, this.#showing.film.stored.script)],
    ];
    for (const [id, type, act] of controls) part(id, HTMLElement).addEventListener(type, act);
    new ResizeObserver(() => this.draw()).observe(part("above", HTMLElement));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  #filter() {
    this.#readout.list(this.#showing.film);
    this.draw();
  }

  /** Goes to the chosen event, and follows whom it happens to. */
  #choose() {
    const [event, { names }] = [this.#readout.choose(), this.#showing.film];
    if (!event) return;
    const party = event.parties.at(-1);
    if (party && !event.parties.includes(names[this.#subject]))
      this.#follow.selectedIndex = names.indexOf(party);
    this.seek(shownAt(event));
  }

  get #subject() {
    return Math.max(0, this.#follow.selectedIndex);
  }

  get #end() {
    return Math.max(this.#showing.film.last, this.#showing.ghost?.last ?? 0);
  }

  /**
   * Opens a film, and plays it or holds it: at the tick that matters, or else at its first contact.
   * @param {Showing} showing
   * @param {boolean} plays
   */
  open(showing, plays) {
    const { title, film, ghost, tick } = showing;
    this.#showing = showing;
    say(part("title", HTMLElement), title);
    say(part("caption", HTMLElement), `${film.stored.caption}${ghost ? " Dashed: before." : ""}`);
    this.#scrub.min = `${film.first}`;
    this.#scrub.max = `${this.#end}`;
    this.#readout.open(film);
    part("player", HTMLElement).scrollTop = 0;
    if (plays) this.seek(tick === null ? film.first : tick - RUN_UP_TICKS);
    else this.seek(tick === null ? film.highlight : shownAt({ tick }));
    if (plays) this.toggle();
  }

  /** @param {number} tick */
  seek(tick) {
    cancelAnimationFrame(this.#playing);
    this.#playing = 0;
    this.#tick = Math.max(this.#showing.film.first, Math.min(tick, this.#end));
    this.draw();
  }

  /** @param {number} ticks */
  step(ticks) {
    this.seek(Math.floor(this.#tick) + ticks);
  }

  /** After the last, it goes round to the first. */
  nextContact() {
    const contacts = this.#showing.film.contactsOf(this.#subject);
    const next = contacts.find((contact) => shownAt(contact) > this.#tick) ?? contacts[0];
    if (next) this.seek(shownAt(next));
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.#speed.selectedIndex = Math.max(
      0,
      Math.min(this.#speed.selectedIndex + notches, this.#speed.length - 1),
    );
  }

  toggle() {
    if (this.#playing) {
      this.step(0);
      return;
    }
    if (this.#tick >= this.#end) this.#tick = this.#showing.film.first;
    this.#playOn(performance.now());
  }

  /** @param {number} since */
  #playOn(since) {
    this.#playing = requestAnimationFrame((now) => {
      this.#tick +=
        Math.max(0, Math.min(now - since, LONGEST_PAUSE_MS)) * TICKS_PER_MS * Number(this.#speed.value);
      if (this.#tick >= this.#end) this.seek(this.#end);
      else this.#playOn(now);
    });
    this.draw();
  }

  draw() {
    const { film, ghost } = this.#showing;
    const shot = { film, ghost, tick: this.#tick, subject: this.#subject };
    const [pair, tick] = [pairOf(shot), Math.floor(this.#tick)];
    const painter = (/** @type {string} */ id) => new Painter(part(id, HTMLCanvasElement));
    drawAbove(painter("above"), shot, pair);
    drawSide(painter("side"), shot, pair);
    drawMeter(painter("meter"), shot, pair, this.#end);
    this.#readout.show(shot, pair);

    const { strike } = film.stored;
    const sinceStrike = strike === null ? -1 : tick - shownAt({ tick: strike });
    const { winner } = film.frame(tick);
    const aside = winner ? `\n${winner} wins` : sinceStrike >= 0 ? `\nstrike +${sinceStrike}` : "";
    this.#scrub.value = `${tick}`;
    say(part("tick", HTMLElement), `tick ${tick}${aside}`);
    say(part("play", HTMLElement), this.#playing ? "Pause" : "Play");
  }
}

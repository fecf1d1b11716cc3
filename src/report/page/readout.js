// The words beside the picture: bars, the receipt and the events.

import { make, part, say } from "../../page/dom.js";
import { isInBlockStun } from "./meter.js";
import { teamColor } from "./paint.js";
import { shownAt } from "./reel.js";

/** @import { Shot } from "./camera.js" */
/** @import { Film, Moment, ReceiptLine } from "./reel.js" */
/** @import { Pose } from "./track.js" */

/** @param {Pose} pose */
function status(pose) {
  if (pose.presence !== "here") return pose.presence;
  const doing = isInBlockStun(pose) ? "held by a block" : pose.doing;
  const detail = pose.attack ?? (pose.state === "normal" ? pose.guard : pose.state);
  return [doing, detail].filter(Boolean).join(": ").replaceAll("_", " ");
}

/**
 * @param {Film} film
 * @param {Pose} pose
 */
function vitals(film, pose) {
  const bars = /** @type {const} */ (["health", "energy", "poise"]).map((name) => {
    const bar = make("span", `bar ${name}`, `${name} ${pose[name]}`);
    bar.style.setProperty("--full", `${(100 * pose[name]) / Math.max(1, pose[`max_${name}`])}%`);
    return bar;
  });
  const name = make("b", "", pose.name);
  name.style.color = `var(--${teamColor(film, pose)})`;
  return make("div", "vitals", make("p", "", name, ` ${status(pose)}`), ...bars);
}

/** @param {ReceiptLine} line */
function receiptLine({ mark, name, summary, working }) {
  const text = working.join("; ");
  // Much of the working begins by repeating its summary.
  const words = text.startsWith(summary) ? text.slice(summary.length) : text && ` · ${text}`;
  return [make("dt", "", `${mark} ${name}`), make("dd", "", make("b", "", summary), words)];
}

export class Readout {
  #events = part("events", HTMLSelectElement);
  /** @type {Moment | null | undefined} Null before anything is shown. */
  #contact = null;

  /** @type {Moment[]} Those that the filter lets through. */
  #listed = [];
  /** @type {Moment | undefined} */
  #chosen;

  /** @param {Film} film */
  list(film) {
    const words = part("filter", HTMLInputElement).value.toLowerCase().split(/\s+/);
    this.#listed = film.stored.events.filter(({ text }) =>
      words.every((word) => text.toLowerCase().includes(word)),
    );
    this.#events.replaceChildren(...this.#listed.map((event) => new Option(`${event.tick}  ${event.text}`)));
  }

  /** The event that the reader has just picked. */
  choose() {
    this.#chosen = this.#listed[this.#events.selectedIndex];
    return this.#chosen;
  }

  /** @param {Film} film */
  open(film) {
    const { stride, omitted } = film.stored;
    this.list(film);
    this.#chosen = undefined;
    part("follow", HTMLSelectElement).replaceChildren(...film.names.map((name) => new Option(name)));
    part("following", HTMLElement).hidden = film.names.length <= 2;
    const thinned = stride > 1 ? `Thinned to fit: one frame in ${stride} is stored. ` : "";
    const left = omitted > 0 ? `${omitted} events are left out; the script has them all.` : "";
    say(part("thinned", HTMLElement), thinned + left);
    this.#contact = null;
  }

  /**
   * @param {Shot} shot
   * @param {number[]} pair
   */
  show({ film, tick }, pair) {
    part("bars", HTMLElement).replaceChildren(...pair.map((index) => vitals(film, film.pose(index, tick))));
    const isPast = (/** @type {Moment} */ event) => shownAt(event) <= tick;
    // Of several on one tick, the one that the reader chose stays chosen.
    const chosen = this.#chosen && shownAt(this.#chosen) === tick ? this.#chosen : undefined;
    this.#events.selectedIndex = chosen ? this.#listed.indexOf(chosen) : this.#listed.findLastIndex(isPast);
    const own = film.contactsOf(pair[0]);
    const contact = chosen?.receipt.length ? chosen : (own.findLast(isPast) ?? own.at(0));
    part("receipt", HTMLElement).classList.toggle("coming", contact !== undefined && !isPast(contact));
    if (contact !== this.#contact) this.#showReceipt(contact);
  }

  /** @param {Moment | undefined} contact */
  #showReceipt(contact) {
    this.#contact = contact;
    say(
      part("receipt-of", HTMLElement),
      contact ? `${contact.name}, ${contact.parties.join(" → ")}, tick ${contact.tick}` : "",
    );
    const lines = contact?.receipt.flatMap(receiptLine);
    part("receipt", HTMLElement).replaceChildren(...(lines ?? [make("dt", "", "Nothing touches.")]));
  }
}

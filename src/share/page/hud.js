// The bars and words that lie over the stage.

import { make, part, say } from "../../page/dom.js";
import { keycaps, offerPrompts, onKeyPrompts, spaced, withKeycaps } from "./prompts.js";
import { foeIndex, TICKS_PER_SECOND } from "./scene.js";

/** @import { Labeller } from "./cues.js" */
/** @import { Fighter, Figure, LessonCard, Meter, Picture, View } from "./types.js" */

/** @param {number} ticks */
export function clockOf(ticks) {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/**
 * @param {Fighter} fighter
 * @returns {Meter[]}
 */
function metersOf(fighter) {
  /** @type {Meter[]} */
  const usual = /** @type {const} */ (["health", "energy", "poise"]).map((name) => ({
    name,
    value: fighter[name],
    max: fighter[`max_${name}`],
    shown: "bar",
  }));
  return [...usual, ...fighter.meters].filter(({ shown, max }) => shown !== "hidden" && max > 0);
}

/** A fighter's name and meters. Its parts last from tick to tick, so that a bar can trail its losses. */
class Plate {
  #name = make("b", "");
  #state = make("span", "state");
  #meters = make("div", "meters");
  keys = make("p", "keys");
  element = make("div", "plate", make("p", "who", this.#name, this.#state), this.#meters, this.keys);
  #layout = "";

  /**
   * @param {string} name
   * @param {Fighter} fighter
   * @param {Figure} figure
   */
  show(name, fighter, { phase }) {
    const meters = metersOf(fighter);
    const layout = JSON.stringify([fighter.name, meters.map((meter) => meter.name)]);
    if (layout !== this.#layout) {
      this.#meters.replaceChildren(
        ...meters.map((meter, index) =>
          make(
            "div",
            `meter ${["health", "energy", "poise"].includes(meter.name) && index < 3 ? meter.name : "custom"}`,
            make("span", "", spaced(meter.name)),
            make("span", ""),
          ),
        ),
      );
      this.#layout = layout;
    }
    say(this.#name, spaced(name));
    const states = [
      phase,
      fighter.state === "normal" ? null : fighter.state,
      ...fighter.buffs.map(({ kind }) => kind),
    ];
    say(this.#state, spaced(states.filter(Boolean).join(" · ")));
    for (const [index, { value, max, shown }] of meters.entries()) {
      const gauge = /** @type {HTMLElement} */ (this.#meters.children[index].lastElementChild);
      const isPips = shown === "pips" && max <= 20;
      const whole = Math.max(0, Math.min(Math.floor(value), max));
      gauge.className = isPips ? "pips" : "bar";
      if (isPips) say(gauge, "●".repeat(whole) + "○".repeat(Math.ceil(max) - whole));
      else gauge.style.setProperty("--share", Math.max(0, value / max).toFixed(3));
    }
  }
}

/**
 * @param {LessonCard} lesson
 * @param {Labeller} label
 */
function lessonParts({ number, of, title, text, done, parts, is_passed }, label) {
  const progress = is_passed ? "✓ well done" : parts > 1 ? `${done} of ${parts}` : "";
  return [
    make(
      "p",
      "who",
      make("b", "", title ? `Lesson ${number} of ${of}: ${title}` : "That was the last lesson"),
      make("span", "state", progress),
    ),
    make("p", "", ...withKeycaps(text, label)),
  ];
}

/**
 * @param {View} view
 * @param {Labeller} label
 */
function compassParts({ compass }, label) {
  const cells = compass.points.map(({ attack, is_picked, escapes }) =>
    make("span", `${is_picked ? "picked" : ""} ${escapes ? "escapes" : ""}`, spaced(attack ?? "·")),
  );
  const isOneAttack = new Set(compass.points.map(({ attack }) => attack)).size === 1;
  const now = make("p", "", make("span", "prompt", keycaps(["strike"], label), spaced(compass.strike.text)));
  if (compass.heavy)
    now.append(make("span", "prompt", keycaps(["heavy"], label), spaced(compass.heavy.text)));
  return isOneAttack ? [now] : [now, make("div", "", ...cells)];
}

export class Hud {
  #foe = new Plate();
  #seats = [new Plate(), new Plate()];
  /** @type {WeakMap<Element, string>} */
  #shown = new WeakMap();

  constructor() {
    part("foe", HTMLElement).append(this.#foe.element);
    part("seats", HTMLElement).append(...this.#seats.map(({ element }) => element));
  }

  /**
   * Builds an element's contents again, if what they are made from has changed.
   * @param {Element} element
   * @param {unknown} source
   * @param {() => (Node | string)[]} build
   */
  #fill(element, source, build) {
    const text = JSON.stringify(source);
    if (this.#shown.get(element) !== text) element.replaceChildren(...build());
    this.#shown.set(element, text);
  }

  /**
   * @param {Picture} picture
   * @param {string} title
   * @param {Labeller[]} labellers
   */
  show({ views, figures }, title, labellers) {
    const [[view], [label], isAlone] = [views, labellers, views.length === 1];
    const [{ fighters, tick }, foe] = [view.frame, foeIndex(view)];
    const labels = ["strike", "forward", "guard_high", "parry", "dodge", "pause"].map(label);
    /** @type {(id: string, source: unknown, build: () => (Node | string)[]) => void} */
    const fill = (id, source, build) => this.#fill(part(id, HTMLElement), [source, labels], build);
    say(part("clock", HTMLElement), `${title} · ${clockOf(tick)}`);
    say(part("goals", HTMLElement), view.goals.join(" · "));
    say(part("advice", HTMLElement), isAlone ? (view.cause ?? view.defence?.text ?? "") : "");
    fill("pause", null, () => [keycaps(["pause"], label), "pause, keys, send your fights"]);
    fill("lesson", view.lesson, () => (view.lesson ? lessonParts(view.lesson, label) : []));
    fill("offers", view.offers, () => offerPrompts(view, label));
    fill(
      "compass",
      isAlone && { ...view.compass, points: view.compass.points.map((point) => ({ ...point, way: null })) },
      () => (isAlone ? compassParts(view, label) : []),
    );

    this.#foe.element.hidden = foe < 0 || views.some(({ viewer }) => viewer === foe);
    if (foe >= 0) this.#foe.show(fighters[foe].name, fighters[foe], figures[foe]);
    for (const [seat, plate] of this.#seats.entries()) {
      const own = views.at(seat);
      plate.element.hidden = !own;
      if (!own) continue;
      plate.show(
        isAlone ? "You" : `P${seat + 1} ${fighters[own.viewer].name}`,
        fighters[own.viewer],
        figures[own.viewer],
      );
      plate.element.classList.toggle("rival", fighters[own.viewer].team !== fighters[view.viewer].team);
      const clinch = seat > 0 && own.context !== "fighting" ? own.offers : [];
      this.#fill(plate.keys, [own.on_keys, clinch, labels], () => [
        ...onKeyPrompts(own, labellers[seat]),
        ...offerPrompts({ ...own, offers: clinch }, labellers[seat]),
      ]);
    }
  }
}

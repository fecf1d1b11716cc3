// The page's flow: from the title to a fight, to its pause or its result, and back.

import { part } from "../../page/dom.js";
import { clamp, minus, norm } from "../../page/vectors.js";
import { Bindings } from "./bindings.js";
import { Fight } from "./fight.js";
import { Hud } from "./hud.js";
import { gamepads, Input } from "./input.js";
import { Journal } from "./journal.js";
import { showPause, showResult, showTitle } from "./menus.js";
import { placeOf } from "./scene.js";
import { Speaker } from "./sound.js";
import { Shelf } from "./storage.js";
import { moveFocus, notify, showMenu } from "./widgets.js";

/** @import { DeviceKind } from "./bindings.js" */
/** @import { Labeller } from "./cues.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Match } from "./fight.js" */
/** @import { Settings } from "./stage.js" */
/** @import { Arena, Command, Offering, Picture, Second } from "./types.js" */

/** @type {Record<Command, number | undefined>} How the left stick and the cross move through a menu. */
const MENU_STEPS = {
  forward: -1,
  left: -1,
  back: 1,
  right: 1,
  ability2: -1,
  ability5: -1,
  ability4: 1,
  ability3: 1,
};
const HEARD_M = 12;
const MOST_SOUNDS = 4;

export class Game {
  /** @type {"title" | "fighting" | "paused" | "over"} */
  #state = "title";
  #engine;
  #shelf;
  #input;
  #hud = new Hud();
  #speaker = new Speaker();
  /** @type {Second | null} */
  second = null;
  /** @type {Arena | undefined} */
  lastPlayed;

  /**
   * @param {Engine} engine
   * @param {Offering} offering
   */
  constructor(engine, offering) {
    this.#engine = engine;
    this.#shelf = new Shelf(offering.name, notify);
    this.offering = offering;
    this.journal = new Journal(this.#shelf);
    this.bindings = new Bindings(this.#shelf);
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    /** @type {Settings} */
    this.settings = {
      isAbove: false,
      isCalm,
      isMute: false,
      hasHints: true,
      ...this.#shelf.get("settings", {}),
    };
    this.#input = new Input(this.bindings, {
      pressed: (command, device) => this.#pressed(command, device),
      unplugged: () => this.#unplugged(),
    });
    this.fight = this.#backdrop(offering.arenas[0]);
    showTitle(this);
  }

  /** @returns {Labeller[]} */
  get labellers() {
    return this.fight.picture.views.map(
      (_, seat) => (command) => this.bindings.label(command, this.#input.deviceOf(seat)),
    );
  }

  /** @param {number} seconds Since the last frame. */
  frame(seconds) {
    this.#input.poll();
    const { fight, settings, labellers } = this;
    const played = this.#state === "fighting" ? fight.advance(seconds, this.#input) : [];
    if (!settings.isMute) for (const picture of played) this.#sound(picture);
    if (played.length > 0) this.#hud.show(fight.picture, fight.title, labellers);
    const isPrompted = settings.hasHints && this.#state === "fighting" && !fight.view.frame.decided;
    fight.stage.draw(fight.scene, seconds, settings, isPrompted ? labellers : []);
    const { result } = fight.view;
    if (!result || this.#state !== "fighting") return;
    this.#stop("over");
    if (!settings.isMute) this.#speaker.play(result.is_won ? "victory" : "defeat");
    showResult(this, result);
  }

  /**
   * @param {keyof Settings} name
   * @param {boolean} value
   */
  set(name, value) {
    this.settings[name] = value;
    this.#shelf.set("settings", { ...this.#shelf.get("settings", {}), [name]: value });
  }

  /** @param {Second | null} second */
  seat(second) {
    this.second = second;
    if (second && gamepads().length === 0)
      notify("The second player needs a gamepad. Plug one in, and press one of its buttons.");
  }

  /** @param {Arena} arena To stand behind the title. */
  preview(arena) {
    if (this.#state === "title" && this.fight.match.arena !== arena) this.fight = this.#backdrop(arena);
  }

  /** @param {Arena} arena */
  #backdrop(arena) {
    return new Fight(this.#engine, this.journal, { arena, side: 0, second: null, grade: null, lesson: 0 });
  }

  /** @param {Omit<Match, "second">} match */
  start(match) {
    try {
      this.fight = new Fight(this.#engine, this.journal, {
        ...match,
        second: match.arena.has_lessons ? null : this.second,
      });
    } catch (error) {
      return notify(error instanceof Error ? error.message : `${error}`);
    }
    this.lastPlayed = match.arena;
    this.resume();
  }

  resume() {
    this.#state = "fighting";
    this.#input.seat(this.fight.picture.views.length);
    this.#hud.show(this.fight.picture, this.fight.title, this.labellers);
    part("hud", HTMLElement).hidden = false;
    showMenu("");
  }

  skipLesson() {
    this.#engine.ask("skip_lesson", {});
    this.resume();
  }

  pause() {
    if (this.#state !== "fighting") return;
    this.#stop("paused");
    showPause(this);
  }

  leave() {
    this.#state = "title";
    this.fight = this.#backdrop(this.fight.match.arena);
    part("hud", HTMLElement).hidden = true;
    showTitle(this);
  }

  /** @param {"paused" | "over"} state */
  #stop(state) {
    this.#state = state;
    this.#input.letGo();
    this.#engine.ask("let_go", {});
    this.fight.keep(this.journal);
  }

  #unplugged() {
    notify("A gamepad was unplugged.");
    this.pause();
  }

  /**
   * What the fight itself has no use for.
   * @param {Command} command
   * @param {DeviceKind} device
   */
  #pressed(command, device) {
    const [steps, focused] = [MENU_STEPS[command], document.activeElement];
    if (command === "view") this.set("isAbove", !this.settings.isAbove);
    else if (command === "pause" && this.#state === "paused") this.resume();
    else if (command === "pause") this.pause();
    else if (device === "pad" && steps) moveFocus(steps);
    else if (device === "pad" && command === "grab" && focused instanceof HTMLButtonElement) focused.click();
  }

  /** @param {Picture} picture */
  #sound({ sounds, views }) {
    const own = views[0].frame.fighters[views[0].viewer];
    const isPlayer = (/** @type {number} */ id) => views.some(({ viewer }) => viewer === id);
    const heard = sounds
      .filter(({ kind, to }) => kind !== "tell" || isPlayer(to))
      .map((sound) => ({
        ...sound,
        gain:
          isPlayer(sound.by) || isPlayer(sound.to)
            ? 1
            : 0.5 * clamp(1 - norm(minus(sound.place, placeOf(own))) / HEARD_M),
      }));
    for (const { kind, by, gain } of heard
      .sort((one, other) => other.gain - one.gain)
      .slice(0, MOST_SOUNDS)) {
      const threat = views.map((view) => view.threat).find((threat) => threat?.by === by);
      const pan = { left: -0.7, right: 0.7, ahead: 0, behind: 0 }[threat?.bearing ?? "ahead"];
      if (gain > 0) this.#speaker.play(kind === "tell" && threat?.is_unguardable ? "peril" : kind, gain, pan);
    }
  }
}

// Which key or button gives which command, and what it is called in a prompt.

/** @import { Shelf } from "./storage.js" */
/** @import { Command, KeyContext } from "./types.js" */
/** @typedef {"keys" | "pad"} DeviceKind */

/** Keys are named by position, as on a US keyboard. `view` and `pause` are the page's own. */
const USUAL_KEYS = {
  forward: "KeyW",
  back: "KeyS",
  left: "KeyA",
  right: "KeyD",
  strike: "Space",
  heavy: "KeyN",
  guard_high: "KeyI",
  guard_left: "KeyJ",
  guard_low: "KeyK",
  guard_right: "KeyL",
  parry: "KeyO",
  beat: "KeyU",
  dodge: "KeyF",
  bash: "KeyH",
  tilt: "KeyT",
  grab: "KeyG",
  next_target: "Tab",
  lock: "KeyV",
  turn_left: "Comma",
  turn_right: "Period",
  forward_left: "KeyQ",
  forward_right: "KeyE",
  back_left: "KeyZ",
  back_right: "KeyC",
  stand: "KeyX",
  ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map((number) => [`ability${number}`, `Digit${number}`])),
  view: "Digit0",
  pause: "KeyP",
};

/** @type {[string, Command][]} A standard gamepad's buttons, in its own order. */
export const PAD_BUTTONS = [
  ["A", "grab"],
  ["B", "dodge"],
  ["X", "ability1"],
  ["Y", "bash"],
  ["LB", "parry"],
  ["RB", "strike"],
  ["LT", "beat"],
  ["RT", "heavy"],
  ["Back", "view"],
  ["Start", "pause"],
  ["L3", "lock"],
  ["R3", "next_target"],
  ["✚↑", "ability2"],
  ["✚↓", "ability4"],
  ["✚←", "ability5"],
  ["✚→", "ability3"],
];

/** Clockwise from the right, as a stick's axes run. */
export const LEFT_STICK = [
  "right",
  "back_right",
  "back",
  "back_left",
  "left",
  "forward_left",
  "forward",
  "forward_right",
];
export const RIGHT_STICK = ["guard_right", "guard_low", "guard_left", "guard_high"];
const STICK_ARROWS = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"];

/** @type {Map<Command, string>} */
const PAD_LABELS = new Map([
  ...PAD_BUTTONS.map(([label, command]) => /** @type {const} */ ([command, label])),
  ...LEFT_STICK.map((command, way) => /** @type {const} */ ([command, `L${STICK_ARROWS[way]}`])),
  ...RIGHT_STICK.map((command, way) => /** @type {const} */ ([command, `R${STICK_ARROWS[2 * way]}`])),
]);

/** @type {Record<KeyContext, Record<Command, Command | undefined>>} In a clinch, some keys do other work. */
export const CLINCH_COMMANDS = {
  fighting: {},
  bind: {
    guard_high: "wind",
    guard_left: "displace",
    guard_low: "withdraw",
    guard_right: "pommel",
    grab: "grapple",
  },
  grapple: { strike: "stab", grab: "absorb", dodge: "escape" },
};
const CLINCH_KEYS = new Map(
  Object.values(CLINCH_COMMANDS).flatMap((table) =>
    Object.entries(table).map(([key, command]) => [command, key]),
  ),
);

export class Bindings {
  #shelf;
  /** @type {Record<string, string>} What is printed on the keys that have been pressed. */
  #printed;

  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
    /** @type {Record<Command, string>} */
    this.keys = { ...USUAL_KEYS, ...shelf.get("keys", {}) };
    this.#printed = shelf.get("printed", { Comma: ",", Period: "." });
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {Command | undefined}
   */
  commandOf({ code, key, shiftKey }) {
    const printed = key.toUpperCase();
    if (/^\S$/u.test(key) && !shiftKey && !code.startsWith("Digit") && this.#keyLabel(code) !== printed) {
      this.#printed[code] = printed;
      this.#shelf.set("printed", this.#printed);
    }
    return code === "Escape"
      ? "pause"
      : Object.keys(this.keys).find((command) => this.keys[command] === code);
  }

  /**
   * A command that had the key gets this one's old key, so none is ever left without.
   * @param {Command} command
   * @param {string} code
   */
  rebind(command, code) {
    const displaced = Object.keys(this.keys).find((other) => this.keys[other] === code);
    if (displaced) this.keys[displaced] = this.keys[command];
    this.keys[command] = code;
    this.#shelf.set("keys", this.keys);
  }

  reset() {
    this.keys = { ...USUAL_KEYS };
    this.#shelf.set("keys", {});
  }

  /** @param {string} code */
  #keyLabel(code) {
    return this.#printed[code] ?? code.replace(/^(Key|Digit|Arrow)/, "");
  }

  /**
   * What a gamepad has no button for is named by its key.
   * @param {Command} command
   * @param {DeviceKind} device
   */
  label(command, device) {
    const own = CLINCH_KEYS.get(command) ?? command;
    return (device === "pad" && PAD_LABELS.get(own)) || this.#keyLabel(this.keys[own] ?? "Esc");
  }
}

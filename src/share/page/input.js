// Turns the keyboard and the gamepads into presses and releases, for each seat.

import { CLINCH_COMMANDS, LEFT_STICK, PAD_BUTTONS, RIGHT_STICK } from "./bindings.js";

/** @import { Bindings, DeviceKind } from "./bindings.js" */
/** @import { Change, Command, KeyContext } from "./types.js" */
/** @typedef {"keys" | number} Device The keyboard, or a gamepad's index. */

const DEAD_ZONE = 0.45;

/** A frame that may not use gamepads has none. */
export function gamepads() {
  try {
    return navigator
      .getGamepads()
      .filter((pad) => pad?.connected)
      .flatMap((pad) => pad ?? []);
  } catch {
    return [];
  }
}

/**
 * @param {Command[]} ways
 * @param {number[]} axes
 */
function stickCommands(ways, [x = 0, y = 0]) {
  const way = ways.at(Math.round((Math.atan2(y, x) / (2 * Math.PI)) * ways.length));
  return way && Math.hypot(x, y) > DEAD_ZONE ? [way] : [];
}

/** @param {Gamepad} pad */
function padCommands({ buttons, axes }) {
  return [
    ...stickCommands(LEFT_STICK, axes.slice(0, 2)),
    ...stickCommands(RIGHT_STICK, axes.slice(2, 4)),
    ...PAD_BUTTONS.filter((_, index) => buttons[index]?.pressed).map(([, command]) => command),
  ];
}

export class Input {
  /** @type {Map<Device, Set<Command>>} */
  #down = new Map();
  /** @type {Map<string, Change>} What each press was passed on as, so that its release matches. */
  #passed = new Map();
  /** @type {Change[]} */
  #changes = [];
  /** @type {number | null} */
  #secondPad = null;
  /** @type {DeviceKind} What the first seat last touched. */
  #latest = "keys";
  #bindings;
  #listener;
  /** @type {KeyContext[]} One for each seat while a fight runs, and else none. */
  contexts = [];

  /**
   * @param {Bindings} bindings
   * @param {{pressed: (command: Command, device: DeviceKind) => void, unplugged: () => void}} listener
   */
  constructor(bindings, listener) {
    this.#bindings = bindings;
    this.#listener = listener;
    addEventListener("keydown", (event) => this.#key(event, true));
    addEventListener("keyup", (event) => this.#key(event, false));
  }

  /**
   * The second player has the second pad, or the only one.
   * @param {number} seats
   */
  seat(seats) {
    this.#secondPad = seats > 1 ? (gamepads().slice(0, 2).at(-1)?.index ?? null) : null;
    if (seats > 1 && gamepads().length < 2) this.#latest = "keys";
  }

  /**
   * @param {number} seat
   * @returns {DeviceKind}
   */
  deviceOf(seat) {
    return seat === 0 ? this.#latest : "pad";
  }

  /** Called once a frame, as gamepads send no events for their buttons. */
  poll() {
    const pads = new Map(gamepads().map((pad) => [pad.index, padCommands(pad)]));
    for (const device of new Set([...this.#down.keys(), ...pads.keys()])) {
      if (device === "keys") continue;
      const held = pads.get(device);
      for (const command of this.#down.get(device) ?? []) this.#set(device, command, held?.includes(command));
      for (const command of held ?? []) this.#set(device, command, true);
      if (!held && this.#down.delete(device)) this.#listener.unplugged();
    }
  }

  /** What has changed since the last tick. */
  take() {
    return this.#changes.splice(0);
  }

  /** For when the fight stops, after which a key may come up unheard. */
  letGo() {
    this.contexts = [];
    this.#changes = [];
    this.#passed.clear();
    this.#down.delete("keys");
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} isDown
   */
  #key(event, isDown) {
    const command = this.#bindings.commandOf(event);
    const isTyping = event.target instanceof HTMLInputElement && event.code !== "Escape";
    const isShortcut = (event.ctrlKey || event.metaKey) && !/^(Control|Meta)/.test(event.code);
    if (!command || (isDown && (isTyping || isShortcut))) return;
    if (this.contexts.length > 0) event.preventDefault();
    if (!(event.repeat && command === "pause")) this.#set("keys", command, isDown);
  }

  /**
   * @param {Device} device
   * @param {Command} command
   */
  #set(device, command, isDown = false) {
    const down = this.#down.get(device) ?? new Set();
    this.#down.set(device, down);
    if (down.has(command) === isDown) return;
    const [seat, name] = [device === this.#secondPad ? 1 : 0, `${device} ${command}`];
    if (!isDown) {
      down.delete(command);
      const press = this.#passed.get(name);
      if (press && this.#passed.delete(name)) this.#changes.push({ ...press, is_down: false });
      return;
    }
    down.add(command);
    const context = this.contexts[seat];
    const kind = device === "keys" ? "keys" : "pad";
    if (seat === 0) this.#latest = kind;
    if (context && command !== "pause" && command !== "view") {
      const press = { seat, command: CLINCH_COMMANDS[context][command] ?? command, is_down: true };
      this.#passed.set(name, press);
      this.#changes.push(press);
    } else this.#listener.pressed(command, kind);
  }
}

// Keys and buttons, as they are shown among words.

import { make } from "../../page/dom.js";

/** @import { Labeller } from "./cues.js" */
/** @import { Command, View } from "./types.js" */

/** @type {(text: string) => string} */
export const spaced = (text) => text.replaceAll("_", " ");

/**
 * A stick's four ways are shown as the one stick.
 * @param {Command[]} commands
 * @param {Labeller} label
 */
export function keycaps(commands, label) {
  const labels = commands.map(label);
  const isStick = labels.length > 1 && labels.every((one) => /^[LR][←↑→↓]$/.test(one));
  return make("kbd", "", isStick ? `${labels[0][0]} stick` : labels.join(" "));
}

/**
 * The controls that matter now.
 * @param {View} view
 * @param {Labeller} label
 */
export function offerPrompts({ offers }, label) {
  return offers.map(({ commands, name, is_favoured }) =>
    make(
      "span",
      is_favoured ? "prompt favoured" : "prompt",
      keycaps(commands, label),
      `${is_favoured ? "★ " : ""}${spaced(name)}`,
    ),
  );
}

/**
 * The moves and abilities that are on the number keys.
 * @param {View} view
 * @param {Labeller} label
 */
export function onKeyPrompts({ on_keys }, label) {
  return on_keys.map(({ command, name, is_ready, cooldown }) =>
    make(
      "span",
      is_ready ? "prompt" : "prompt spent",
      keycaps([command], label),
      spaced(name),
      cooldown > 0 ? ` ${Math.ceil(cooldown / 60)} s` : "",
    ),
  );
}

/**
 * @param {string} text A command's name in braces stands for its key.
 * @param {Labeller} label
 */
export function withKeycaps(text, label) {
  return text.split(/\{(\w+)\}/).map((piece, index) => (index % 2 ? keycaps([piece], label) : piece));
}

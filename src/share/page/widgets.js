// The parts that menus are made of, and moving among them by arrows or a gamepad.

import { make, part, say } from "../../page/dom.js";

const NOTICE_MS = 9000;
let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  say(part("notice", HTMLElement), text);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => say(part("notice", HTMLElement), ""), NOTICE_MS);
}

/**
 * @param {string | Node[]} content
 * @param {(button: HTMLElement) => void} act
 */
export function button(content, act, className = "") {
  const element = make("button", className, ...(typeof content === "string" ? [content] : content));
  element.addEventListener("click", () => act(element));
  return element;
}

/**
 * Buttons of which one at most is down.
 * @template T
 * @param {string} question
 * @param {[string, T][]} options
 * @param {T | undefined} chosen
 * @param {(value: T) => void} choose
 */
export function choice(question, options, chosen, choose) {
  const mark = (/** @type {T | undefined} */ value) => {
    for (const [index, one] of buttons.entries()) one.ariaPressed = `${options[index][1] === value}`;
  };
  const buttons = options.map(([text, value]) =>
    button(text, () => {
      mark(value);
      choose(value);
    }),
  );
  mark(chosen);
  const group = make("div", "choice", make("span", "", question), ...buttons);
  return Object.assign(group, { role: "group", ariaLabel: question });
}

/**
 * @param {string} hint
 * @param {string} value
 * @param {(value: string) => void} change
 */
export function field(hint, value, change) {
  const input = Object.assign(document.createElement("input"), {
    placeholder: hint,
    ariaLabel: hint,
    value,
    maxLength: 500,
  });
  input.addEventListener("input", () => change(input.value));
  return input;
}

/**
 * Shows a menu, or with no parts, none.
 * @param {string} name
 * @param {(Node | string | false | null)[]} parts
 */
export function showMenu(name, ...parts) {
  const menu = part("menu", HTMLElement);
  menu.className = name;
  menu.replaceChildren(
    ...(parts.length > 0 ? [make("section", "", ...parts.flatMap((one) => one || []))] : []),
  );
}

/** @param {number} steps Through the menu's buttons. With none in focus, it takes the first. */
export function moveFocus(steps) {
  const buttons = [...part("menu", HTMLElement).querySelectorAll("button")];
  const index = buttons.findIndex((one) => one.isSameNode(document.activeElement));
  buttons.at(index < 0 ? 0 : (index + steps) % buttons.length)?.focus();
}

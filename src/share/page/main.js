// Starts the page, and ties it to the display and the window.

import { part, say, unpack } from "../../page/dom.js";
import { Engine } from "./engine.js";
import { Game } from "./game.js";
import { moveFocus, notify } from "./widgets.js";

/** A longer wait than this between frames is not made up for. */
const LONGEST_FRAME_S = 0.1;
/** @type {Record<string, number | undefined>} */
const ARROW_STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

/** @param {Game} game */
function run(game) {
  let last = Number.POSITIVE_INFINITY;
  const frame = (/** @type {number} */ now) => {
    game.frame(Math.max(0, Math.min((now - last) / 1000, LONGEST_FRAME_S)));
    last = now;
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  for (const type of ["blur", "pagehide"]) addEventListener(type, () => game.pause());
  document.addEventListener("visibilitychange", () => game.pause());
  part("pause", HTMLElement).addEventListener("click", () => game.pause());
  addEventListener("error", ({ message }) => notify(`The game has stopped: ${message}. Reload the page.`));
  addEventListener("keydown", (event) => {
    const steps = ARROW_STEPS[event.code];
    if (!steps || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    moveFocus(steps);
  });
}

const needs = part("needs", HTMLElement);
const lack = needs.textContent ?? "";
say(needs, "Loading…");
Engine.load()
  .then(async (engine) => run(new Game(engine, await unpack("games").json())))
  .catch(() => {
    say(needs, lack);
    part("menu", HTMLElement).replaceChildren(needs);
  });

// Ties the cells, the address and the keys to the player.

import { part, say } from "../../page/dom.js";
import { cellAround, cellsIn, choose, enableArrows } from "./cells.js";
import { Player } from "./player.js";
import { loadFilm } from "./reel.js";

/** @type {Record<string, ((player: Player) => void) | undefined>} */
const KEYS = {
  " ": (player) => player.toggle(),
  ",": (player) => player.step(-1),
  ".": (player) => player.step(1),
  "[": (player) => player.changeSpeed(-1),
  "]": (player) => player.changeSpeed(1),
  n: (player) => player.nextContact(),
};

/** @type {Player | undefined} */
let player;
/** @type {HTMLAnchorElement | undefined} */
let watched;

/**
 * @param {HTMLAnchorElement} cell
 * @param {boolean} plays
 */
async function watch(cell, plays) {
  watched = cell;
  choose(cell);
  const { clip = "", ghost: old, tick } = cell.dataset;
  const [film, ghost] = await Promise.all([loadFilm(clip), old ? loadFilm(old) : null]);
  // A later choice may have been quicker to unpack.
  if (watched !== cell) return;
  const stem = cell.closest("[data-file]")?.getAttribute("data-file") ?? addressOf(cell);
  const fileName = `${stem.replace(/[^\p{L}\p{N}_.]+/gu, "-")}.fight`;
  const showing = { title: cell.title, fileName, film, ghost, tick: tick ? Number(tick) : null };
  player ??= new Player(showing);
  player.open(showing, plays && !matchMedia("(prefers-reduced-motion: reduce)").matches);
}

/** @param {HTMLAnchorElement} cell */
function addressOf(cell) {
  return cell.getAttribute("href")?.slice(1) ?? "";
}

/** The page's address, with its escapes undone. */
function wantedAddress() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

/** Opens the cell that the address names, or else the first change or finding. */
function followAddress() {
  const [cells, wanted] = [cellsIn(document), wantedAddress()];
  const named =
    cells.findLast((cell) => cell.hash === location.hash) ??
    cells.findLast((cell) => addressOf(cell) === wanted);
  const first = cells.find((cell) => cell.closest("#changes")) ?? cells[0];
  const missing = part("missing", HTMLElement);
  missing.hidden = !wanted || named !== undefined;
  say(missing, `This page has no cell at “${wanted}”. Another is shown.`);
  if (cells.length === 0) say(part("title", HTMLElement), "There is no fight to play.");
  else if ((named ?? first).hash !== watched?.hash) void watch(named ?? first, false);
  if (named && named === watched && named !== document.activeElement) {
    named.scrollIntoView({ block: "center", inline: "center" });
    named.focus({ preventScroll: true });
  }
}

document.addEventListener("click", (event) => {
  const cell = cellAround(event.target);
  if (!cell || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // The link is still followed, so the address and the Back button keep up.
  cell.focus({ preventScroll: true });
  void watch(cell, true);
});

document.addEventListener("keydown", (event) => {
  const act = KEYS[event.key.toLowerCase()];
  const ownsSpace =
    event.target instanceof Element && event.target.matches("button, summary, select:not([size])");
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (!act || !player || isShortcut || (event.key === " " && ownsSpace)) return;
  event.preventDefault();
  act(player);
});

// Where the player lies over the tables, it starts small.
part("more", HTMLDetailsElement).open = getComputedStyle(part("player", HTMLElement)).position !== "fixed";
addEventListener("hashchange", followAddress);
enableArrows();
followAddress();

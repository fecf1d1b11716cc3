// The title, the pause and the result card.

import { make } from "../../page/dom.js";
import { showKeys, showSend } from "./dialogs.js";
import { offerPrompts, onKeyPrompts, spaced } from "./prompts.js";
import { button, choice, field, moveFocus, showMenu } from "./widgets.js";

/** @import { Game } from "./game.js" */
/** @import { Arena, Card, Second } from "./types.js" */

/** Keys that are still being pressed as a fight ends should start no other. */
const SETTLE_MS = 500;

/**
 * @param {Game} game
 * @param {() => void} back
 */
function dialogButtons(game, back) {
  return [
    button("Keys", () => showKeys(game.bindings, game.fight.view, back)),
    button("Send your fights", () => showSend(game.journal, game.offering.name, back)),
  ];
}

/** @param {Game} game */
function settingsRow(game) {
  /** @type {(name: keyof Game["settings"], question: string, whenTrue: string, whenFalse: string) => HTMLElement} */
  const setting = (name, question, whenTrue, whenFalse) =>
    choice(
      question,
      [
        [whenFalse, false],
        [whenTrue, true],
      ],
      game.settings[name],
      (value) => game.set(name, value),
    );
  return make(
    "div",
    "settings",
    setting("isMute", "Sound", "Mute", "On"),
    setting("isCalm", "Motion", "Reduced", "Full"),
    setting("isAbove", "View", "Above", "Shoulder"),
    setting("hasHints", "Hints", "Shown", "Hidden"),
  );
}

/**
 * Once both sides of a blind trial have been played.
 * @param {Game} game
 * @param {Arena} arena
 */
function trialQuestion({ journal, offering: { against } }, arena) {
  /** @type {[string, number | null][]} */
  const answers = [
    ["A", 0],
    ["B", 1],
    ["No difference", null],
  ];
  return (
    against !== null &&
    journal.sides(arena.name) &&
    choice("Which felt better?", answers, undefined, (side) => journal.prefer(arena.name, against, side))
  );
}

/** @param {Game} game */
export function showTitle(game) {
  const { name, arenas, against } = game.offering;
  const controls = make("p", "controls");
  const preview = (/** @type {Arena} */ arena) => {
    game.preview(arena);
    const [{ view }, [label]] = [game.fight, game.labellers];
    controls.replaceChildren(...offerPrompts(view, label), ...onKeyPrompts(view, label));
  };
  const entry = (/** @type {Arena} */ arena) => {
    const fights = game.journal.fights(arena.name);
    const won = fights.filter(({ outcome }) => outcome === "won").length;
    const facts = [
      arena.difficulty,
      fights.length > 0 && !arena.has_lessons && `won ${won} of ${fights.length}`,
    ];
    // A trial goes on with whichever side has been played less.
    const side =
      against === null ? 0 : Number(2 * fights.filter((fight) => fight.side === 0).length > fights.length);
    const parts = [
      make("b", "", spaced(arena.name)),
      make("small", "", facts.filter(Boolean).join(" · ")),
      make("span", "", arena.about),
    ];
    const element = button(parts, () => game.start({ arena, side, grade: null, lesson: 0 }), "arena");
    for (const type of ["focus", "pointerenter"]) element.addEventListener(type, () => preview(arena));
    return element;
  };
  /** @type {[string, Second | null][]} */
  const company = [
    ["Alone", null],
    ["A rival", "rival"],
    ["An ally", "ally"],
  ];
  showMenu(
    "title",
    make("h1", "", spaced(name)),
    against !== null &&
      make("p", "aside", "There are two versions, A and B. Play both, and say which felt better."),
    make("div", "arenas", ...arenas.map(entry)),
    controls,
    choice("Second player", company, game.second, (second) => game.seat(second)),
    make("div", "row", ...dialogButtons(game, () => showTitle(game))),
  );
  preview(game.fight.match.arena);
  moveFocus(0);
  moveFocus(arenas.indexOf(game.lastPlayed ?? arenas[0]));
}

/**
 * @param {Game} game
 * @param {() => void} back
 */
function onwardButtons(game, back) {
  const { match } = game.fight;
  const other =
    game.offering.against === null
      ? []
      : [button(`Play ${"BA"[match.side]}`, () => game.start({ ...match, side: 1 - match.side }))];
  return [...other, button("Arenas", () => game.leave()), ...dialogButtons(game, back)];
}

/** @param {Game} game */
export function showPause(game) {
  const { match, view } = game.fight;
  const skip = view.lesson?.title ? [button("Skip this lesson", () => game.skipLesson())] : [];
  showMenu(
    "dialog",
    make("h1", "", "Paused"),
    make(
      "div",
      "row",
      button("Resume", () => game.resume(), "main"),
      ...skip,
      button("Start again", () => game.start(match)),
    ),
    make("div", "row", ...onwardButtons(game, () => showPause(game))),
    trialQuestion(game, match.arena),
    settingsRow(game),
  );
  moveFocus(0);
}

/**
 * @param {Game} game
 * @param {Card} card
 */
export function showResult(game, card) {
  const { verdict, summary, scores, fault, next_grade } = card;
  const [{ match, id, picture }, { journal }] = [game.fight, game];
  const isDuel = picture.views.length > 1 && match.second === "rival";
  const row = (/** @type {string} */ tag, /** @type {string[]} */ cells) =>
    make("tr", "", ...cells.map((cell) => make(tag, "", cell)));
  const table = make(
    "table",
    "",
    row("th", isDuel ? ["", "P1", "P2"] : ["", "you", "against you"]),
    ...scores.map(({ name, own, against }) => row("td", [name, own.toFixed(0), against.toFixed(0)])),
  );
  const [school, kept] = [
    game.offering.arenas.find(({ has_lessons }) => has_lessons),
    journal.fights().find((fight) => fight.id === id),
  ];
  const next = [
    button("Fight again", () => game.start(match), "main"),
    next_grade &&
      button(`${card.is_won ? "Harder" : "Easier"}: ${spaced(next_grade)}`, () =>
        game.start({ ...match, grade: next_grade }),
      ),
    school &&
      fault &&
      button(`Lesson: ${fault.lesson}`, () =>
        game.start({ arena: school, side: 0, grade: null, lesson: fault.lesson_index }),
      ),
  ];
  showMenu(
    "dialog result",
    make(
      "h1",
      verdict.role,
      isDuel && verdict.role !== "notable" ? `P${card.is_won ? 1 : 2} WINS` : verdict.text,
    ),
    make("p", "aside", summary),
    table,
    fault && make("p", "fault", `${fault.share}: ${fault.cause}`),
    make("div", "row", ...next.flatMap((one) => one || [])),
    trialQuestion(game, match.arena),
    kept ? field("A note on this fight, if you like", kept.note, (note) => journal.annotate(id, note)) : null,
    make("div", "row", ...onwardButtons(game, () => showResult(game, card))),
  );
  setTimeout(() => document.activeElement === document.body && moveFocus(0), SETTLE_MS);
}

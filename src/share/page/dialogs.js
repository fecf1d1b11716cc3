// The two dialogs that any menu leads to: the keys, and sending fights.

import { download, make, say } from "../../page/dom.js";
import { clockOf } from "./hud.js";
import { spaced } from "./prompts.js";
import { button, field, moveFocus, notify, showMenu } from "./widgets.js";

/** @import { Bindings } from "./bindings.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Command, View } from "./types.js" */

/** Any game has a use for these. Others are listed if the fight offers them. */
const ALWAYS_BOUND = /^(forward|back|left|right|stand|grab|lock|turn_|next_target|view|pause)/;

/**
 * @param {Bindings} bindings
 * @param {View} view
 * @param {() => void} back
 */
export function showKeys(bindings, view, back, focus = 0) {
  const named = new Map(
    [
      ...view.on_keys,
      ...view.offers.flatMap(({ commands, name }) =>
        commands.map((command) => ({ command, name: commands.length > 1 ? command : name })),
      ),
    ].map(({ command, name }) => [command, name]),
  );
  const commands = Object.keys(bindings.keys).filter(
    (command) => named.has(command) || ALWAYS_BOUND.test(command),
  );
  /** @type {(command: Command, index: number) => HTMLElement} */
  const row = (command, index) => {
    const cap = make("kbd", "", bindings.label(command, "keys"));
    const pad = bindings.label(command, "pad");
    return button(
      [
        make("span", "", spaced(named.get(command) ?? command)),
        make("small", "", pad === cap.textContent ? "" : pad),
        cap,
      ],
      (element) => {
        say(cap, "press a key");
        element.focus();
        element.onkeydown = (event) => {
          event.preventDefault();
          event.stopPropagation();
          if (event.code && event.code !== "Escape") bindings.rebind(command, event.code);
          showKeys(bindings, view, back, index);
        };
      },
    );
  };
  const reset = () => {
    bindings.reset();
    showKeys(bindings, view, back);
  };
  showMenu(
    "dialog",
    make("h1", "", "Keys"),
    make("p", "aside", "Choose a line, and press its new key. Gamepad buttons are in grey."),
    make("div", "bindings", ...commands.map(row)),
    make("div", "row", button("Back", back, "main"), button("Reset the keys", reset)),
  );
  moveFocus(0);
  moveFocus(focus);
}

/**
 * @param {Journal} journal
 * @param {string} game
 * @param {() => void} back
 */
export function showSend(journal, game, back) {
  const fights = journal.fights();
  const rows = fights.map(({ id, arena, outcome, ticks, note }) =>
    make(
      "li",
      "",
      make("span", "", `${spaced(arena)}, ${outcome} at ${clockOf(ticks)}`),
      field("A note on this fight", note, (text) => journal.annotate(id, text)),
    ),
  );
  const save = async () => {
    const name = `${[game, journal.nickname]
      .filter(Boolean)
      .join("-")
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 60)}.playtest`;
    download(name, await journal.file());
    notify(`Saved ${name}. Send it to whoever gave you this page.`);
  };
  const rename = (/** @type {string} */ text) => {
    journal.nickname = text;
  };
  showMenu(
    "dialog",
    make("h1", "", "Send your fights"),
    make(
      "p",
      "aside",
      "This saves one small file, for you to pass on. It holds the game, what you pressed in each fight, your nickname, notes and answers, and a random number that tells your files from other people's. It holds nothing else, and this page sends nothing anywhere.",
    ),
    field("Your nickname, if you like", journal.nickname, rename),
    make("ol", "fights", ...rows.reverse()),
    make(
      "div",
      "row",
      fights.length > 0
        ? button(`Save ${fights.length} ${fights.length > 1 ? "fights" : "fight"}`, save, "main")
        : "There are no fights yet.",
      button("Back", back),
    ),
  );
  moveFocus(0);
}

// One fight: it runs at 60 ticks a second, whatever the display does.

import { randomSeed } from "./journal.js";
import { sceneOf, TICKS_PER_SECOND } from "./scene.js";
import { Stage } from "./stage.js";

/** @import { Engine } from "./engine.js" */
/** @import { Input } from "./input.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Arena, Picture, Second, SoundKind } from "./types.js" */
/** @typedef {{arena: Arena, side: number, second: Second | null, grade: string | null, lesson: number}} Match */

/** @type {Partial<Record<SoundKind, number>>} In ticks, where the game's own attack names no freeze. */
const FREEZES = { hit: 4, block: 2, parry: 7, death: 12 };

/** @param {Picture} picture */
function freezeOf({ views, sounds, freeze }) {
  const felt = sounds.filter(
    ({ by, to }) => by !== to && views.some(({ viewer }) => viewer === by || viewer === to),
  );
  return freeze || Math.max(0, ...felt.map(({ kind }) => FREEZES[kind] ?? 0));
}

export class Fight {
  #engine;
  #before;
  /** The share of a tick that has gone by since the last. */
  #owed = 1;
  #frozen = 0;

  /**
   * The engine holds one fight, so this ends any other.
   * @param {Engine} engine
   * @param {Journal} journal
   * @param {Match} match
   */
  constructor(engine, journal, match) {
    const [{ arena, side, second, grade, lesson }, seed] = [match, randomSeed()];
    const game = arena.games[arena.games.length > 1 ? journal.gameOf(side) : 0];
    const { scenery, picture } = engine.ask("open", { game, seed, second, grade, lesson });
    const tries = journal.fights(arena.name).filter((fight) => fight.side === side).length;
    this.#engine = engine;
    this.#before = picture.views[0].frame;
    this.match = match;
    this.picture = picture;
    this.stage = new Stage(scenery);
    /** Ids sort in the order of play. */
    this.id = `${Date.now()} ${seed}`;
    this.title = [
      arena.name,
      arena.games.length > 1 && "AB"[side],
      grade,
      !arena.has_lessons && `try ${tries + 1}`,
    ]
      .filter(Boolean)
      .join(" · ");
  }

  get view() {
    return this.picture.views[0];
  }

  get scene() {
    return sceneOf(this.picture, this.#before, this.#frozen > 0 ? 1 : Math.min(this.#owed, 1));
  }

  /**
   * Plays the ticks that are due, and gives their pictures.
   * @param {number} seconds
   * @param {Input} input
   */
  advance(seconds, input) {
    const played = [];
    for (this.#owed += seconds * TICKS_PER_SECOND; this.#owed >= 1 && !this.view.result; this.#owed -= 1) {
      this.#before = this.view.frame;
      if (this.#frozen > 0 && --this.#frozen > 0) continue;
      this.picture = this.#engine.ask("step", { changes: input.take() });
      this.#frozen = freezeOf(this.picture) && freezeOf(this.picture) + 1;
      this.stage.observe(this.picture);
      played.push(this.picture);
    }
    input.contexts = this.picture.views.map(({ context }) => context);
    return played;
  }

  /**
   * Writes the fight so far in the journal, unless nobody has done anything.
   * @param {Journal} journal
   */
  keep(journal) {
    const [recording, { frame, viewer }] = [this.#engine.ask("record", {}), this.view];
    const outcome = !frame.decided ? "left" : frame.winner === frame.fighters[viewer].team ? "won" : "lost";
    const { arena, side } = this.match;
    if (recording)
      journal.keep({ id: this.id, arena: arena.name, side, outcome, ticks: frame.tick }, recording);
  }
}

// Talks to the wasm, which holds every rule. `src/engine` has the other side.

import { unpack } from "../../page/dom.js";

/** @import { Change, Picture, Recording, Scenery, Second } from "./types.js" */
/**
 * @typedef {{memory: WebAssembly.Memory, buffer: (length: number) => number, answer: () => number}} Exports
 * @typedef {{
 *   open: [{game: string, seed: number, second: Second | null, grade: string | null, lesson: number},
 *     {scenery: Scenery, picture: Picture}],
 *   step: [{changes: Change[]}, Picture],
 *   let_go: [object, null],
 *   skip_lesson: [object, null],
 *   record: [object, Recording | null],
 *   replay: [{script: string}, {failures: string[]}],
 * }} Requests Each with what it takes, and what it answers.
 */

export class Engine {
  #exports;
  #encoder = new TextEncoder();
  #decoder = new TextDecoder();

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#exports = /** @type {Exports} */ (instance.exports);
  }

  static async load() {
    const { instance } = await WebAssembly.instantiate(await unpack("engine").arrayBuffer());
    return new Engine(instance);
  }

  /**
   * @template {keyof Requests} Op
   * @param {Op} op
   * @param {Requests[Op][0]} fields
   * @returns {Requests[Op][1]}
   */
  ask(op, fields) {
    const request = this.#encoder.encode(JSON.stringify({ op, ...fields }));
    this.#buffer(request.length).set(request);
    const answer = JSON.parse(this.#decoder.decode(this.#buffer(this.#exports.answer())));
    if (answer?.error) throw new Error(answer.error);
    return answer;
  }

  /** @param {number} length */
  #buffer(length) {
    // This may grow the memory, so it comes first.
    const start = this.#exports.buffer(length) >>> 0;
    return new Uint8Array(this.#exports.memory.buffer, start, length);
  }
}

// Plays a shared page as a tester would, on a display and with gamepads that the test controls.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { downloaded, folder, indes, visit } from "./harness.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { Picture } from "../../src/share/page/types.js" */
/**
 * @typedef {{index: number, connected: boolean, axes: number[], buttons: {pressed: boolean}[]}} FakePad
 * @typedef {{pads: FakePad[], picture: Picture, sounds: number, show: (frames: number, hz: number) => void}} Bench
 */

/**
 * @param {string} name
 * @param {string[]} words
 */
export function share(name, ...words) {
  indes("share", ...words, "--output", name);
  return pathToFileURL(join(folder, name));
}

/** Runs in the page, before its own script. Frames then come only from `show`. */
export function installBench() {
  /** @type {FrameRequestCallback[]} */
  let waiting = [];
  let now = 0;
  const bench = /** @type {Bench} */ ({
    pads: /** @type {FakePad[]} */ ([]),
    sounds: 0,
    show(frames, hz) {
      for (let frame = 0; frame < frames; frame++) {
        const due = waiting;
        [waiting, now] = [[], now + 1000 / hz];
        for (const callback of due) callback(now);
      }
    },
  });
  const [parse, start] = [JSON.parse, OscillatorNode.prototype.start];
  Object.assign(window, {
    bench,
    requestAnimationFrame: (/** @type {FrameRequestCallback} */ due) => waiting.push(due),
  });
  // The same seeds on every run, and others after a reload.
  let seed =
    /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0])?.type ===
    "reload"
      ? 500
      : 0;
  Object.assign(crypto, { getRandomValues: () => [++seed] });
  Object.assign(navigator, { getGamepads: () => bench.pads });
  OscillatorNode.prototype.start = function (when) {
    bench.sounds++;
    start.call(this, when);
  };
  JSON.parse = (text) => {
    const value = parse(text);
    if (value?.views || value?.picture) bench.picture = value.picture ?? value;
    return value;
  };
}

export class Tester {
  /**
   * @param {Page} page
   * @param {Page | import("playwright-core").Frame} frame
   */
  constructor(page, frame = page) {
    this.page = page;
    this.frame = frame;
  }

  /**
   * @template T, A
   * @param {(bench: Bench, argument: A) => T} act
   * @param {A} [argument]
   * @returns {Promise<T>}
   */
  onBench(act, argument) {
    return this.frame.evaluate(`(${act})(window.bench, ${JSON.stringify(argument)})`);
  }

  /** @param {number} frames */
  wait(frames, hz = 60) {
    return this.onBench((bench, [frames, hz]) => bench.show(frames, hz), [frames, hz]);
  }

  async view(seat = 0) {
    const { views } = await this.onBench((bench) => bench.picture);
    const { frame, viewer } = views[seat];
    return { ...views[seat], tick: frame.tick, own: frame.fighters[viewer] };
  }

  /** @param {string} words */
  async choose(words) {
    await this.frame.locator("#menu button", { hasText: words }).first().click();
    await this.wait(2);
  }

  /** @param {string} id */
  text(id) {
    return this.frame.locator(`#${id}`).innerText();
  }

  /** @param {string} keys With `+` between them. */
  async hold(keys, frames = 2) {
    for (const key of keys.split("+")) await this.page.keyboard.down(key);
    await this.wait(frames);
    for (const key of keys.split("+")) await this.page.keyboard.up(key);
  }

  /**
   * Plugs a gamepad in, or changes what is held on it.
   * @param {number} index
   * @param {{axes?: number[], buttons?: number[]}} held
   */
  async pad(index, { axes = [0, 0, 0, 0], buttons = [] } = {}, frames = 2) {
    const pad = {
      index,
      connected: true,
      axes,
      buttons: Array.from({ length: 17 }, (_, button) => ({ pressed: buttons.includes(button) })),
    };
    await this.onBench((bench, pad) => bench.pads.splice(pad.index, 1, pad), pad);
    await this.wait(frames);
  }

  /** @param {() => Promise<unknown>} attack It is repeated until the fight is over. */
  async fightOut(attack) {
    for (let tries = 0; !(await this.view()).result; tries++) {
      assert.ok(tries < 400, "the fight never ended");
      await attack();
      await this.wait(12, 10);
    }
  }

  /** From any menu. It gives the file's name. */
  async send() {
    await this.choose("Send your fights");
    return downloaded(this.page, () => this.choose("Save "));
  }
}

/**
 * A test that also fails on any request, error or console message.
 * @param {string} name
 * @param {URL | string} url
 * @param {(tester: Tester) => Promise<void>} body
 * @param {BrowserContextOptions & {before?: () => void}} options
 */
export function asTester(name, url, body, { before, ...options } = {}) {
  test(name, async () => {
    const scripts = before ? [installBench, before] : [installBench];
    const { page, faults } = await visit(url, { viewport: { width: 640, height: 400 }, ...options }, scripts);
    try {
      await body(new Tester(page));
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}

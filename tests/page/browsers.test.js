// A shared page, on the displays and in the browsers that testers really have.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { indes, visit } from "./harness.js";
import { asTester, installBench, share, Tester } from "./tester.js";

const url = share("shipped.html");
const NEEDS = /needs a browser from 2023 or later/;

for (const hz of [30, 144]) {
  asTester(`a fight runs at 60 ticks a second on a display of ${hz} Hz`, url, async (tester) => {
    await tester.choose("tutorial");
    const { tick } = await tester.view();
    await tester.wait(3 * hz, hz);
    assert.ok(Math.abs((await tester.view()).tick - tick - 180) <= 1);
  });
}

asTester("no burst of ticks follows a long wait for a frame", url, async (tester) => {
  await tester.choose("tutorial");
  const { tick } = await tester.view();
  await tester.wait(1, 0.01);
  assert.ok((await tester.view()).tick - tick <= 7);
});

for (const [what, lose] of Object.entries({
  focus: () => window.dispatchEvent(new Event("blur")),
  sight: () => document.dispatchEvent(new Event("visibilitychange")),
})) {
  asTester(
    `a page that loses ${what} pauses, and lets go of the keys that were down`,
    url,
    async (tester) => {
      await tester.choose("tutorial");
      for (const key of ["s", "i"]) await tester.page.keyboard.down(key);
      await tester.wait(10);
      await tester.page.evaluate(lose);
      const paused = await tester.view();
      await tester.wait(30);
      assert.deepEqual([paused.own.guard, (await tester.view()).tick], ["high", paused.tick]);
      await tester.choose("Resume");
      await tester.wait(40);
      const { own } = await tester.view();
      await tester.wait(20);
      assert.deepEqual([own.guard, (await tester.view()).own.x], [null, own.x]);
    },
  );
}

asTester("a gamepad that is unplugged pauses the fight, which the keys can carry on", url, async (tester) => {
  await tester.choose("tutorial");
  await tester.pad(0, { axes: [0, 0, 1, 0] }, 5);
  assert.equal((await tester.view()).own.guard, "right");
  await tester.onBench((bench) => bench.pads.pop());
  await tester.wait(2);
  assert.match(`${await tester.text("notice")} ${await tester.text("menu")}`, /unplugged.*Paused/s);
  await tester.choose("Resume");
  await tester.wait(5);
  assert.equal((await tester.view()).own.guard, null);
  await tester.hold("k", 5);
  assert.equal((await tester.view()).own.guard, "low");
});

asTester("keys go by position, and one that is rebound stays so after a reload", url, async (tester) => {
  await tester.choose("Keys");
  await tester.choose("guard high");
  await tester.page.keyboard.press("KeyY");
  await tester.page.reload();
  await tester.choose("tutorial");
  await tester.page.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { code: "KeyY", key: "z" })));
  await tester.wait(5);
  assert.equal((await tester.view()).own.guard, "high");
  assert.match(await tester.text("offers"), /Z J K L\s+guard/);
});

asTester("a fight is heard, unless the sound is muted", url, async (tester) => {
  const heard = () => tester.onBench((bench) => bench.sounds);
  await tester.choose("warden");
  await tester.wait(40, 10);
  await tester.page.keyboard.press("Escape");
  const before = await heard();
  await tester.choose("Mute");
  await tester.choose("Resume");
  await tester.wait(40, 10);
  assert.deepEqual([before > 0, await heard()], [true, before]);
});

asTester(
  "a wish for reduced motion is taken from the system",
  url,
  async (tester) => {
    await tester.choose("salle");
    await tester.page.keyboard.press("Escape");
    assert.equal(await tester.page.getByText("Reduced").getAttribute("aria-pressed"), "true");
  },
  { reducedMotion: "reduce" },
);

/** @param {Tester} tester */
async function playsAndSends(tester) {
  await tester.choose("salle");
  await tester.hold("w", 20);
  await tester.page.keyboard.press("Escape");
  assert.match(indes("playtests", await tester.send(), "--format", "csv"), /,fights,,,(,)?1/);
}

for (const [trouble, before] of Object.entries({
  "refuses to store": () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  },
  "storage is full": () => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`${size}`, "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  },
})) {
  asTester(
    `a browser that says "${trouble}" is named, and the fights can still be sent`,
    url,
    async (tester) => {
      await tester.page.locator("#notice", { hasText: trouble }).waitFor();
      await playsAndSends(tester);
    },
    { before },
  );
}

test("it plays in another site's sandboxed iframe", async (context) => {
  const frame =
    '<link rel="icon" href="data:,"><iframe src="game" sandbox="allow-scripts allow-downloads" width="800" height="500"></iframe>';
  const server = createServer((request, response) =>
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(request.url === "/game" ? readFileSync(url) : frame),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  context.after(() => server.close());
  const site = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
  const { page, faults } = await visit(site, {}, [installBench]);
  await playsAndSends(new Tester(page, page.frames()[1]));
  await page.close();
  assert.deepEqual(faults, [`request: ${site}game`]);
});

for (const [lack, before] of Object.entries({
  WebAssembly: () => Reflect.deleteProperty(window, "WebAssembly"),
  DecompressionStream: () => Reflect.deleteProperty(window, "DecompressionStream"),
})) {
  asTester(
    `a browser without ${lack} gets a sentence`,
    url,
    (tester) => tester.page.getByText(NEEDS).waitFor(),
    { before },
  );
}

test("a browser without JavaScript gets the same sentence", async () => {
  const { page } = await visit(url, { javaScriptEnabled: false });
  assert.match(await page.locator("#menu").innerText(), NEEDS);
  await page.close();
});

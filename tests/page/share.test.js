// The whole loop: a page is shared and played, and its fights are read back.

import assert from "node:assert/strict";
import { cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { folder, indes, save, visit } from "./harness.js";
import { asTester, share } from "./tester.js";

/** @import { Tester } from "./tester.js" */

const [A, LB, RB, START] = [0, 4, 5, 9];
const FORWARD = [0, -1, 0, 0];
const GUARDS = {
  High: { key: "i", stick: [0, 0, 0, -1] },
  Low: { key: "k", stick: [0, 0, 0, 1] },
  Left: { key: "j", stick: [0, 0, -1, 0] },
  Right: { key: "l", stick: [0, 0, 1, 0] },
};

cpSync(join(import.meta.dirname, "../../examples/games/deflect"), join(folder, "deflect"), {
  recursive: true,
});
const shipped = share("shipped.html");

/**
 * @param {string[]} words
 * @returns {{measure: string, attack: string | null, detail: string | null, value: number}[]}
 */
function playtests(...words) {
  return indes("playtests", ...words, "--format", "json")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/**
 * Waits for a blow, and parries it on the right side but far too soon.
 * @param {Tester} tester
 * @param {(guard: {key: string, stick: number[]}) => Promise<void>} parry
 */
async function parryEarly(tester, parry) {
  await tester.onBench((bench) => {
    for (let left = 200; left > 0 && bench.picture.views[0].threat?.arrives_in !== 26; left--)
      bench.show(1, 60);
  });
  await parry(GUARDS[(await tester.view()).threat?.line ?? "High"]);
  await tester.wait(6, 10);
}

for (const [name, url] of /** @type {const} */ ([
  ["warden", shipped],
  ["boss", share("boss.html", "deflect/arenas/boss.ron")],
])) {
  asTester(
    `${name} is played by keys and by a gamepad, reloaded, sent and read back`,
    url,
    async (tester) => {
      await tester.choose(name);
      await tester.hold("w", 30);
      await tester.fightOut(() => parryEarly(tester, ({ key }) => tester.hold(`${key}+o`, 30)));
      assert.match(await tester.text("menu"), /DEFEAT[\s\S]*hits/);
      await tester.page.getByPlaceholder("A note").fill("<b>too quick</b>, =1+1");

      await tester.page.reload();
      await tester.page.locator(".arena", { hasText: "won 0 of 1" }).focus();
      await tester.pad(0, { buttons: [A] });
      await tester.pad(0, { axes: FORWARD }, 30);
      assert.match(await tester.text("hud"), /try 2[\s\S]*RB\s+strike/);
      await tester.fightOut(async () => {
        await tester.pad(0, { axes: FORWARD, buttons: [RB] });
        await parryEarly(tester, ({ stick }) => tester.pad(0, { axes: stick, buttons: [LB] }));
      });

      const rows = playtests(
        await tester.send(),
        "--write",
        `${name}-fights`,
        "--output",
        `${name}-report.html`,
      );
      const of = (/** @type {string} */ measure) => rows.filter((row) => row.measure === measure);
      assert.equal(of("fights")[0].value, 2);
      assert.ok(of("deaths").some(({ attack, value }) => attack && value > 0));
      assert.ok(of("parries").some(({ detail, value }) => detail?.includes("early") && value > 0));
      assert.match(`${of("note")[0].detail}`, /<b>too quick<\/b>, =1\+1/);
      assert.equal(readdirSync(join(folder, `${name}-fights`)).length, 2);
      assert.match(indes("test", `${name}-fights`), /2 passed/);

      const { page, faults } = await visit(pathToFileURL(join(folder, `${name}-report.html`)));
      await page.locator("a[data-tick]").first().click();
      await page.locator("#play", { hasText: "Pause" }).waitFor();
      await page.getByText("<b>too quick</b>").first().waitFor();
      await page.close();
      assert.deepEqual(faults, []);
    },
  );
}

test("a page of the three shipped arenas is under 2.5 MB", () => {
  assert.ok(statSync(shipped).size < 2_500_000);
});

asTester("the tutorial's first lessons can be passed as they are written", shipped, async (tester) => {
  await tester.choose("tutorial");
  assert.match(await tester.text("lesson"), /Lesson 1 of \d+: Reach\s+Tap W until/);
  for (const [number, step] of /** @type {const} */ ([
    [1, null],
    [2, null],
    [3, "w"],
  ])) {
    for (let tries = 0; (await tester.view()).lesson?.number === number; tries++) {
      assert.ok(tries < 30, `lesson ${number} was never passed`);
      const { own, frame } = await tester.view();
      const partner = frame.fighters.find(({ name }) => name === own.target) ?? own;
      if (Math.hypot(partner.x - own.x, partner.y - own.y) > 1.5) await tester.hold("w", 8);
      else await tester.hold(step ? `${step}+Space` : "Space");
      await tester.wait(8, 10);
    }
  }
  await tester.page.keyboard.press("Escape");
  await tester.choose("Skip this lesson");
  assert.match(await tester.text("lesson"), /Lesson 5 of/);
});

asTester(
  "a gamepad beside the keyboard is a rival, and each steers its own fighter",
  shipped,
  async (tester) => {
    await tester.pad(0);
    await tester.choose("A rival");
    await tester.choose("salle");
    const places = async () => (await tester.view()).frame.fighters.map(({ x }) => x);
    const before = await places();
    await tester.pad(0, { axes: FORWARD }, 20);
    await tester.pad(0, { axes: [0, 0, 0, -1] }, 30);
    const stepped = await places();
    assert.deepEqual([stepped[0] === before[0], stepped[1] < before[1]], [true, true]);
    await tester.hold("j", 10);
    assert.deepEqual(
      (await tester.view()).frame.fighters.map(({ guard }) => guard),
      ["left", "high"],
    );
    assert.match(await tester.text("seats"), /P1 hero[\s\S]*P2 foe/);
    await tester.pad(0, { buttons: [START] });
    assert.equal(playtests(await tester.send()).find(({ measure }) => measure === "fights")?.value, 1);
  },
);

asTester("of two gamepads, the second is an ally", shipped, async (tester) => {
  for (const index of [0, 1]) await tester.pad(index);
  await tester.choose("An ally");
  await tester.choose("warden");
  await tester.pad(1, { axes: [0, 0, -1, 0] }, 5);
  const [first, second] = [(await tester.view(0)).own, (await tester.view(1)).own];
  assert.deepEqual([first.guard, second.guard, second.team], [null, "left", first.team]);
});

const slow = save("secret-slow.ron", "(melee: (attacks: (overhead: (windup_s: 0.9))))");
asTester(
  "a blind trial has A and B, and counts the tester's answer",
  share("trial.html", "salle", "--against", slow),
  async (tester) => {
    await tester.choose("salle");
    for (const side of ["A", "B"]) {
      await tester.hold("w", 10);
      await tester.page.keyboard.press("Escape");
      assert.match(await tester.text("clock"), new RegExp(`· ${side} ·`));
      assert.doesNotMatch(await tester.page.locator("body").innerText(), /secret/);
      if (side === "A") await tester.choose("Play B");
    }
    await tester.page
      .getByRole("group", { name: "Which felt better?" })
      .getByText("B", { exact: true })
      .click();
    const preferred = playtests(await tester.send()).filter(({ measure }) => measure === "preferred_percent");
    assert.deepEqual(preferred.map(({ value }) => value).sort(), [0, 100]);
  },
);

// Scripts, overlays, crowds and awkward names.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  cell,
  downloaded,
  folder,
  indes,
  onPage,
  pixelsOf,
  report,
  save,
  tick,
  titled,
  visit,
} from "./harness.js";

const SPELLS =
  "arena spellyard\n0 hero use acid_pool\n90 hero use fireball\n180 hero use chain_lightning\n600 end\n";
const spells = report("spells.html", save("spells.fight", SPELLS));
const crowd = report("crowd.html", save("crowd.fight", "arena melee\n0 hero brain on\n6000 end\n"));

const NAME = `</script><img src=x onerror=alert(1)>&amp;'`;
const ATTACK = "<!--<script> #%é";
const ARENA = `(
  name: "</title>${NAME}", map: ["..........", "..........", ".........."],
  fighters: [
    (name: "${NAME}", team: "<b>", player: true, at: (3, 1.5), moveset: "one"),
    (name: "foe", team: "red", brain: "duelist", at: (6, 1.5), moveset: "one"),
  ],
  tuning: (melee: (attacks: {"${ATTACK}": (like: "overhead")}), movesets: {"one": (strike: (still: "${ATTACK}"))}),
)`;
const overlay = save("slower.ron", `(melee: (attacks: {"${ATTACK}": (windup_s: 0.9)}))`);
const odd = report("odd.html", save("odd.ron", ARENA), "--against", overlay, "--quick", "--fights", "10");

test("the harness notices an error and a request", async () => {
  const planted = save("planted.html", `<img src="absent.png"><script>throw new Error("planted")</script>`);
  const { page, faults } = await visit(pathToFileURL(join(folder, planted)));
  await page.close();
  assert.match(faults.join("\n"), /request: .*absent\.png/);
  assert.match(faults.join("\n"), /error: planted/);
});

onPage("a script's page shows the bars and spells of its frames", spells, async (page) => {
  const frames = indes("run", "spells.fight", "--frames")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const pool = frames.find((frame) =>
    frame.spells.some((/** @type {{shape: string}} */ spell) => spell.shape === "pool"),
  );
  await page.fill("#scrub", "0");
  assert.equal(await pixelsOf(page, "above", "spell"), 0);
  await page.fill("#scrub", `${pool.tick}`);
  assert.ok((await pixelsOf(page, "above", "spell")) > 50);

  await page.selectOption("#follow", "thrall");
  for (const at of [0, 300, 600]) {
    await page.fill("#scrub", `${at}`);
    const shown = await page.locator(".vitals", { hasText: "thrall" }).locator(".health").innerText();
    assert.equal(shown, `health ${Math.ceil(frames[at].fighters[1].health)}`);
  }
  assert.equal(await page.locator("table").count(), 0);
  assert.equal(readFileSync(join(folder, await downloaded(page)), "utf8"), SPELLS);
});

onPage("a crowd says that it is thinned, and draws at any tick", crowd, async (page) => {
  assert.match(await page.innerText("#thinned"), /one frame in 2 /);
  for (let at = 1; at <= 6000; at += 857) {
    await page.fill("#scrub", `${at}`);
    assert.equal(await tick(page), at);
    assert.ok((await pixelsOf(page, "above", "team-0")) + (await pixelsOf(page, "above", "team-1")) > 20);
  }
});

onPage(
  "a death among thousands of events is found by a filter, and has its own receipt",
  crowd,
  async (page) => {
    await page.fill("#filter", "death");
    const death = page.locator("#events option").nth(5);
    const [, killer, victim] = (await death.innerText()).match(/by=(\S+) to=(\S+)/) ?? [];
    assert.ok((await page.locator("#events option").count()) < 40);
    await death.click();
    assert.match(await page.innerText("#receipt-of"), new RegExp(`death, ${killer} → ${victim},`));
    assert.match(await page.innerText("#receipt"), new RegExp(`killed by.*from ${killer}`, "s"));
    assert.match(await page.innerText("#bars"), new RegExp(`${victim} `));
  },
);

onPage("an overlay's changes come first, and the old fight is a ghost", odd, async (page) => {
  assert.match(await page.locator("main section").first().innerText(), /slower\.ron.*start-up\s+\d+ → \d+/s);
  assert.match(await page.innerText("#title"), /start-up: \d+, was \d+/);
  assert.ok((await pixelsOf(page, "side", "ghost")) > 20);
});

onPage("users' names stay text, in the tables, the player and the address", odd, async (page) => {
  await cell(page, `frames/${ATTACK}/hit`).click();
  await page.reload();
  await titled(page, `${ATTACK}, on hit`);
  await page.locator(`a[href^="#balance/"]:visible`).last().click();
  await page.locator("#bars b", { hasText: NAME }).waitFor();
  assert.equal(await page.innerText("h1"), `</title>${NAME}`);
  assert.equal(await page.locator("img").count(), 0);
  assert.match(indes("test", await downloaded(page)), /1 passed/);
});

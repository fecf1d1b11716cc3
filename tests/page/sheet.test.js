// The whole report of the salle.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { cell, downloaded, indes, onPage, pixelsOf, report, tick, titled } from "./harness.js";

/** @import { Page } from "playwright-core" */

// The beginner is the quickest planner, for `worth`.
const salle = report("salle.html", "salle", "--brain", "beginner");
const onBlock = `${salle}#frames/overhead/block`;
const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/** @param {Page} page */
const focused = (page) =>
  page.evaluate(() => document.activeElement?.getAttribute("href") ?? document.activeElement?.id);

test("it is small enough to attach to a message", () => {
  assert.ok(statSync(salle).size < 5_000_000, `${statSync(salle).size} bytes`);
});

onPage("a click plays the cell's fight to its end, and Back returns", salle, async (page) => {
  await cell(page, "frames/overhead/block").click();
  await page.getByRole("button", { name: "Pause" }).waitFor();
  await titled(page, "overhead, on block");
  await page.getByRole("button", { name: "Play" }).waitFor();
  assert.equal(`${await tick(page)}`, await page.getAttribute("#scrub", "max"));
  assert.match(await page.innerText("#receipt"), /block/);
  assert.equal(page.url(), onBlock);

  await cell(page, "matrix/overhead/parry/middle").click();
  await titled(page, "perfect");
  await page.goBack();
  await titled(page, "overhead, on block");
});

onPage("an address opens a folded cell, in view", `${salle}#matrix/sweep left/high/far`, async (page) => {
  await titled(page, "sweep left against high, far");
  const box = await page.locator("[aria-current]").boundingBox();
  assert.ok(box && box.y > 0 && box.y < 800);
});

onPage(
  "an address that names no cell says so, and opens the first finding",
  `${salle}#no/such%cell`,
  async (page) => {
    assert.match(await page.innerText("#missing"), /no cell at “no\/such%cell”/);
    await titled(page, (await page.locator(".findings a").first().getAttribute("title")) ?? "");
    await cell(page, "worth/overhead/without").click();
    await titled(page, "wins, without overhead");
    await page.locator("#missing").waitFor({ state: "hidden" });
  },
);

onPage("an escaped address is decoded", `${salle}#balance/blue%27s%20overhead`, (page) =>
  titled(page, "blue's overhead"),
);

onPage("a new fight plays in sight, though the events were scrolled to", onBlock, async (page) => {
  await page.locator("#events option").last().click();
  assert.ok(
    await page
      .locator("#events option")
      .evaluateAll((all) => all.every((one) => one.scrollWidth <= one.clientWidth)),
  );
  await cell(page, "frames/sweep/hit").click();
  await titled(page, "sweep, on hit");
  assert.equal(await page.locator("#player").evaluate((player) => player.scrollTop), 0);
});

onPage("the meter scrubs, the buttons step, and an event jumps to its tick", onBlock, async (page) => {
  const [contact, picture] = [await tick(page), await page.locator("#side").screenshot()];
  const meter = await page.locator("#meter").boundingBox();
  assert.ok(meter);
  await page.mouse.move(meter.x + meter.width * 0.9, meter.y + 20);
  await page.mouse.down();
  assert.ok((await tick(page)) > contact);
  await page.mouse.move(meter.x + meter.width * 0.1, meter.y + 20, { steps: 5 });
  await page.mouse.up();
  const early = await tick(page);
  assert.ok(early < contact);
  assert.match(await page.innerText("#bars"), /winding up: overhead/);
  assert.notDeepEqual(await page.locator("#side").screenshot(), picture);

  for (const button of ["#forward", "#forward", "#back"]) await page.click(button);
  assert.equal(await tick(page), early + 1);
  await page.locator("#events option", { hasText: "clash" }).click();
  assert.equal(await tick(page), contact);
});

onPage("slow motion plays fewer ticks in the same time", onBlock, async (page) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.selectOption("#speed", "0.25");
  const before = await tick(page);
  await page.click("#play");
  await page.clock.runFor(1000);
  assert.ok(Math.abs((await tick(page)) - before - 15) <= 1);
});

onPage("the keyboard alone reaches a cell, the player and the script", salle, async (page) => {
  const press = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press(...Array(await page.locator(".findings a").count()).fill("Tab"));
  await press("Tab", "ArrowDown", "ArrowUp", "ArrowUp", ...Array(4).fill("ArrowRight"), "Enter");
  await titled(page, "overhead, on block");
  await press("Space");
  assert.equal(await page.innerText("#play"), "Play");
  await press("n");
  const contact = await tick(page);
  await press(".", ".", ",", "[");
  assert.deepEqual([await tick(page), await page.inputValue("#speed")], [contact + 1, "0.5"]);

  const tabTo = async (/** @type {string} */ id) => {
    for (let stops = 0; (await focused(page)) !== id; stops++) {
      assert.ok(stops < 40, `Tab never reaches ${id}`);
      await press("Tab");
    }
  };
  await tabTo("scrub");
  await press("ArrowLeft");
  assert.equal(await tick(page), contact);
  await tabTo("download");
  assert.equal(await downloaded(page, () => press("Enter")), "frames-overhead-block.fight");
});

onPage(
  "every table plays, under a player that stays in view, and gives a script that passes",
  salle,
  async (page) => {
    for (const summary of await page.locator("main details:not([open]) > summary").elementHandles())
      await summary.click();
    const tables = await page.locator("table").all();
    assert.ok(tables.length >= 17, `${tables.length} tables`);
    for (const table of tables) {
      const last = table.locator("a").last();
      await last.click();
      await titled(page, (await last.getAttribute("title")) ?? "");
      assert.ok((await pixelsOf(page, "above", "team-0")) > 50);
      assert.ok(((await page.locator("#above").boundingBox())?.y ?? -1) > 0);
      assert.match(indes("test", await downloaded(page)), /1 passed/);
    }
  },
);

onPage(
  "each cell has an address of its own, a stored fight, and words for its colour",
  salle,
  async (page) => {
    const cells = await page.$$eval("td > a", (links) =>
      links.map((link) => ({
        address: link.getAttribute("href"),
        isWhole:
          link.hasAttribute("title") &&
          document.getElementById(`reel-${link.dataset.clip?.split(".")[0]}`) !== null,
      })),
    );
    assert.ok(cells.length > 3000 && cells.every(({ isWhole }) => isWhole));
    assert.equal(new Set(cells.map(({ address }) => address)).size, cells.length);
  },
);

onPage("the page and the picture follow the reader's light or dark setting", onBlock, async (page) => {
  const backgrounds = [];
  for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    assert.ok((await pixelsOf(page, "side", "team-1")) > 1000);
    backgrounds.push(
      await page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/))),
    );
  }
  assert.ok(backgrounds[0] < 40 && backgrounds[1] > 215, `${backgrounds}`);
});

onPage(
  "on a phone nothing spills sideways, and a tap plays in view",
  salle,
  async (page) => {
    await cell(page, "matrix/overhead/dodge/middle").tap();
    await titled(page, "overhead against dodge");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    for (const id of ["#side", "#next", "#download"]) {
      const box = await page.locator(id).boundingBox();
      assert.ok(box && box.y > 370 && box.y + box.height <= 740 && box.x + box.width <= 360, id);
      assert.ok(box.width >= 44 && box.height >= 44, id);
    }
    const [block, timing] = await Promise.all(
      ["td > a[href='#frames/overhead/block']", ".map a"].map((own) =>
        page.locator(own).first().boundingBox(),
      ),
    );
    assert.ok(block && block.x + block.width <= 360 && timing && timing.width >= 24 && timing.height >= 24);
  },
  phone,
);

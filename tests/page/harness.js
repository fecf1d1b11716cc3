// Writes pages with the real program, and opens them from disk in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const folder = mkdtempSync(join(tmpdir(), "indes-page-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string[]} words */
export function indes(...words) {
  return execFileSync(process.env.INDES ?? "indes", words, {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

/**
 * @param {string} name
 * @param {string} text
 */
export function save(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

/**
 * @param {string} name
 * @param {string[]} words
 */
export function report(name, ...words) {
  indes("report", ...words, "--output", name);
  return pathToFileURL(join(folder, name));
}

/**
 * Opens a page, and keeps a list of its errors, dialogs and requests.
 * @param {URL | string} url
 * @param {BrowserContextOptions} options
 * @param {(() => void)[]} scripts To run in it first.
 */
export async function visit(url, options = {}, scripts = []) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 800 }, ...options });
  page.setDefaultTimeout(20_000);
  /** @type {string[]} */
  const faults = [];
  const isOwn = (/** @type {string} */ address) => address.split("#")[0] === `${url}`.split("#")[0];
  page.on("console", (message) => faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`error: ${error.message}`));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => isOwn(request.url()) || faults.push(`request: ${request.url()}`));
  for (const script of scripts) await page.addInitScript(script);
  await page.goto(`${url}`);
  return { page, faults };
}

/**
 * A test that also fails on any fault that `visit` lists.
 * @param {string} name
 * @param {URL | string} url
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} options
 */
export function onPage(name, url, body, options = {}) {
  test(name, async () => {
    const { page, faults } = await visit(url, options);
    try {
      await page.locator("#title:not(:empty)").waitFor();
      await body(page);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}

/** @param {Page} page */
export async function tick(page) {
  return Number(await page.locator("#scrub").inputValue());
}

/**
 * @param {Page} page
 * @param {string} words
 */
export function titled(page, words) {
  return page.locator("#title", { hasText: words }).waitFor();
}

/**
 * @param {Page} page
 * @param {string} address
 */
export function cell(page, address) {
  return page.locator(`td > a[href="#${address}"]`).first();
}

/**
 * How many pixels of a canvas are in one of the page's colours.
 * @param {Page} page
 * @param {string} id
 * @param {string} color
 */
export function pixelsOf(page, id, color) {
  return page.evaluate(
    ([id, color]) => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById(id));
      const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(canvas.width, canvas.height).getContext("2d")
      );
      copy.drawImage(canvas, 0, 0);
      copy.fillStyle = getComputedStyle(canvas).getPropertyValue(`--${color}`);
      copy.fillRect(0, 0, 1, 1);
      const [wanted, ...pixels] = new Uint32Array(
        copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      return pixels.filter((pixel) => pixel === wanted).length;
    },
    [id, color],
  );
}

/**
 * Saves the script of the fight that is shown.
 * @param {Page} page
 * @param {() => Promise<void>} press
 */
export async function downloaded(page, press = () => page.click("#download")) {
  const [download] = await Promise.all([page.waitForEvent("download"), press()]);
  await download.saveAs(join(folder, download.suggestedFilename()));
  return download.suggestedFilename();
}

// The wasm must play exactly as the program does.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Engine } from "../../src/share/page/engine.js";

const wasm = new WebAssembly.Module(readFileSync(join(dirname(process.env.INDES ?? ""), "indes-web.wasm")));
const engine = new Engine(new WebAssembly.Instance(wasm));
const fixtures = join(import.meta.dirname, "../fixtures");
const scripts = readdirSync(fixtures, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".fight"))
  .map((name) => ({ name, script: readFileSync(join(fixtures, name), "utf8") }));

test("the engine imports nothing", () => {
  assert.deepEqual(WebAssembly.Module.imports(wasm), []);
});

test("every fixture replays to its pinned hash", () => {
  assert.ok(["format-1", "format-2"].every((format) => scripts.some(({ name }) => name.startsWith(format))));
  for (const { name, script } of scripts)
    assert.deepEqual(engine.ask("replay", { script }).failures, [], name);
});

test("a recording of another seed does not", () => {
  const { script } = scripts.filter(({ name }) => name.endsWith("melee.fight"))[0];
  assert.notDeepEqual(engine.ask("replay", { script: script.replace(/^seed /m, "seed 9") }).failures, []);
});

test("a request that makes no sense is refused, and the engine goes on", () => {
  assert.throws(() => engine.ask("step", { changes: [] }), /no fight is open/);
  assert.throws(() => engine.ask("replay", { script: "arena (" }));
  assert.deepEqual(engine.ask("replay", { script: "arena salle\n9 end" }).failures, []);
});

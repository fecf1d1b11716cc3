// Times a shared page: INDES=PATH CHROMIUM=PATH node tests/page/speed.js. docs/performance.md has the figures.

import { statSync } from "node:fs";
import { asTester, share } from "./tester.js";

const url = share("shipped.html");

asTester(
  "a page's size, start and frames",
  url,
  async (tester) => {
    await tester.page.locator(".arena").first().waitFor();
    const ready = await tester.page.evaluate(() => performance.now());
    await tester.choose("warden");
    const frames = [];
    for (let frame = 0; frame < 600; frame++) {
      frames.push(
        await tester.onBench((bench) => {
          const start = performance.now();
          bench.show(1, 60);
          return performance.now() - start;
        }),
      );
    }
    frames.sort((one, other) => one - other);
    const [median, slow] = [frames[300], frames[570]].map((ms) => ms.toFixed(1));
    console.log(
      `${statSync(url).size} bytes; ready in ${ready.toFixed(0)} ms; a frame takes ${median} ms, and 95% are within ${slow}`,
    );
  },
  { viewport: { width: 1280, height: 720 } },
);

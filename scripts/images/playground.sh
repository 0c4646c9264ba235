#!/bin/sh
# Generates the image of docs/playground.md, from the playground that `make web` built.
set -eu
node --input-type=module <<'END' | convert png:- -resize 1200x +dither -colors 128 -strip PNG8:docs/images/playground.png
import { startPlayground, waitForRender } from "./tests/js/support/browser.mjs";

const playground = await startPlayground();
try {
    const page = await playground.browser.newPage({ viewport: { width: 1600, height: 860 } });
    await page.goto(`${playground.url}#recipe=dungeon&seed=5`);
    await waitForRender(page);
    await page.getByRole("button", { name: "Key" }).click();
    await page.locator("#key-1-3 button").click();
    await page.locator("#inspector").waitFor();
    await page.waitForTimeout(1000);
    process.stdout.write(await page.screenshot());
} finally {
    await playground.close();
}
END

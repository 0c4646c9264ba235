// Measures the playground's median wall-clock latency from an edit to the frame that shows its map.
import { load } from "warren-maps";

import { startPlayground, waitForRender } from "../tests/js/support/browser.mjs";
import { formatDuration, isJobSelected } from "./harness.mjs";

const EDIT_COUNT = 31;
const TARGET_SECONDS = 0.05;

/** Runs in the page: sets the seed, and returns the seconds until the new map is displayed. */
async function timeEdit(seed) {
    const panel = document.querySelector("#map-panel");
    const field = Object.assign(document.querySelector("#seed"), { value: seed });
    const start = performance.now();
    field.dispatchEvent(new Event("input"));
    await new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (panel.ariaBusy !== "true") {
                observer.disconnect();
                requestAnimationFrame(resolve);
            }
        });
        observer.observe(panel, { attributeFilter: ["aria-busy"] });
    });
    return (performance.now() - start) / 1000;
}

async function measureMedianLatency(page) {
    const times = [];
    for (let seed = 0; seed < EDIT_COUNT; seed++) {
        times.push(await page.evaluate(timeEdit, seed));
    }
    return times.sort((a, b) => a - b)[EDIT_COUNT >> 1];
}

const playground = await startPlayground();
try {
    for (const { name } of (await load()).recipes) {
        const job = `Playground, default ${name}, edit to frame`;
        if (isJobSelected(job)) {
            const page = await playground.browser.newPage({
                viewport: { width: 1440, height: 860 },
            });
            await page.goto(`${playground.url}#recipe=${name}`);
            await waitForRender(page);
            const median = await measureMedianLatency(page);
            const targetColumn =
                formatDuration(TARGET_SECONDS) + (median > TARGET_SECONDS ? ", missed" : "");
            console.log(`| ${job} | ${formatDuration(median)} | | | ${targetColumn} |`);
            await page.close();
        }
    }
} finally {
    await playground.close();
}

// Serves the built playground on loopback, and launches Chromium.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";
import { preview } from "vite";

/** Returns the environment variable `variable`, or else the first of `names` that is on PATH. */
export function findBrowser(variable, names) {
    const directories = process.env.PATH.split(delimiter);
    const candidates = names.flatMap((name) =>
        directories.map((directory) => join(directory, name)),
    );
    const browserPath = process.env[variable] || candidates.find((path) => existsSync(path));
    if (!browserPath) {
        throw new Error(`no ${names[0]} on PATH; install it, or set ${variable} to its full path`);
    }
    return browserPath;
}

/** Serves the built Vite project `root`, by default the playground. Returns the preview server. */
export function startServer(root = join(import.meta.dirname, "../../../web")) {
    return preview({ root, logLevel: "warn", preview: { host: "127.0.0.1", port: 0 } });
}

/** Starts the server for `root`, as startServer does, and the browser. Returns `{url, browser, close}`. */
export async function startPlayground(root) {
    const executablePath = findBrowser("CHROMIUM", [
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]);
    const server = await startServer(root);
    const url = server.resolvedUrls.local[0];
    // Chromium contacts its vendor's hosts at startup, so make every DNS lookup fail.
    const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
    const browser = await chromium.launch({ executablePath, args }).catch(async (error) => {
        await server.close();
        throw error;
    });
    return {
        url,
        browser,
        async close() {
            await browser.close();
            await server.close();
        },
    };
}

/** Waits for the result of the latest edit, and for the animation frame that displays it. */
export async function waitForRender(page) {
    await page.locator('#map-panel[aria-busy="false"]').waitFor();
    await page.evaluate(() => new Promise(requestAnimationFrame));
}

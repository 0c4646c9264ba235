// The playground's main paths in Firefox, which Playwright cannot drive unless it is its own build.
import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { launch } from "puppeteer-core";

import { findBrowser, startServer } from "./support/browser.mjs";
import { createTempDirectory, runNative } from "./support/native.mjs";

/** Waits until the file at `path` has been downloaded, and returns its text. */
async function readDownload(path) {
    while (!existsSync(path) || statSync(path).size === 0) {
        await setTimeout(50);
    }
    return readFileSync(path, "utf8");
}

test(
    "Firefox generates, edits, keeps, lays out, downloads and opens a map",
    { timeout: 180_000 },
    async (t) => {
        const directory = createTempDirectory(t, {
            "edits.json": '[{"edit": "room", "room": 2, "note": "Wet."}]',
        });
        const server = await startServer();
        t.after(() => server.close());
        const browser = await launch({
            browser: "firefox",
            executablePath: findBrowser("FIREFOX", ["firefox-esr", "firefox"]),
            defaultViewport: { width: 1300, height: 700 },
            extraPrefsFirefox: {
                // Firefox contacts its vendor's hosts at startup, so disable every DNS lookup.
                "network.dns.disabled": true,
                "browser.download.folderList": 2,
                "browser.download.dir": directory,
            },
        });
        t.after(() => browser.close());
        const page = await browser.newPage();
        const errors = [];
        page.on("pageerror", (error) => errors.push(error.message));
        const click = async (selector) =>
            (await page.waitForSelector(selector, { visible: true })).click();
        const waitForMap = () => page.waitForSelector('#map-panel[aria-busy="false"]');

        await page.goto(`${server.resolvedUrls.local[0]}#recipe=dungeon&seed=42`);
        await waitForMap();
        await page.select("#variable-theme", "tomb");
        await waitForMap();
        await click("#toggle-key");
        await click("#key-1-2 button");
        await click("#inspector.selected #edit-cell");
        await page.$eval("#room-note", (field) => (field.focus(), field.select()));
        await page.keyboard.type("Wet");
        // The last keystroke and the reload are in one task, so no timer or job can intervene.
        // `waitForNavigation` would resolve early, on the old document's `history.replaceState`.
        await Promise.all([
            new Promise((resolve) => page.once("load", resolve)),
            page.$eval("#room-note", (field) => {
                field.value += ".";
                field.dispatchEvent(new Event("input"));
                location.reload();
            }),
        ]);
        await waitForMap();

        await click("#open-print");
        await page.waitForSelector("#print-pages .page");
        await click("#print .close");
        await click("#open-download");
        await click("#formats [name=json]");
        const flags = ["--theme=tomb", "--seed=42", "--edits=edits.json", "--format=json"];
        const path = join(directory, "dungeon-42.json");
        assert.equal(await readDownload(path), String(runNative(["dungeon", ...flags], directory)));
        await click("#download .close");

        await (await page.$("#files")).uploadFile(path);
        await page.waitForFunction(() => document.title.startsWith("dungeon-42.json"));
        await waitForMap();
        const colorCount = await page.$eval("#map", async (canvas) => {
            await new Promise(requestAnimationFrame);
            return new Set(
                canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data,
            ).size;
        });
        assert.ok(colorCount > 50);
        assert.deepEqual(errors, []);
    },
);

// Plays examples/game in Chromium. The package in Node.js supplies the walks.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { build } from "vite";
import { load } from "warren-maps";

import { startPlayground } from "./support/browser.mjs";
import { createTempDirectory } from "./support/native.mjs";

const root = join(import.meta.dirname, "../..");
const ARROW_KEYS = {
    "-1,0": "ArrowLeft",
    "0,-1": "ArrowUp",
    "1,0": "ArrowRight",
    "0,1": "ArrowDown",
};

/** Builds a copy of the example outside the checkout, and opens it with `seed`. */
async function openGame(t, seed) {
    const directory = createTempDirectory(t);
    cpSync(join(root, "examples/game"), directory, { recursive: true });
    mkdirSync(join(directory, "node_modules"));
    symlinkSync(root, join(directory, "node_modules/warren-maps"));
    await build({ root: directory, logLevel: "warn" });
    const binaries = readdirSync(join(directory, "dist/assets")).filter((name) =>
        name.endsWith(".wasm"),
    );
    assert.match(binaries.join(), /^warren-levels[^,]*$/);
    const site = await startPlayground(directory);
    t.after(site.close);
    const page = await site.browser.newPage();
    page.on("pageerror", assert.ifError);
    await page.goto(`${site.url}?seed=${seed}`);
    await page.locator("#place", { hasText: "The keep" }).waitFor();
    return page;
}

/** Presses the arrow keys that follow `path`. */
async function walk(page, path) {
    for (const [i, { x, y }] of path.slice(1).entries()) {
        await page.keyboard.press(ARROW_KEYS[[x - path[i].x, y - path[i].y]]);
    }
}

/** Clicks `cell` of `level`. */
async function clickCell(page, level, { x, y }) {
    const scale = (await page.locator("canvas").boundingBox()).width / level.columns;
    await page
        .locator("canvas")
        .click({ position: { x: (x + 0.5) * scale, y: (y + 0.5) * scale } });
}

test("the game leads through locked doors to an endless world", async (t) => {
    const seed = "7";
    const [warren, page] = await Promise.all([load(), openGame(t, seed)]);
    const recipe = readFileSync(join(root, "examples/game/keep.css"), "utf8");
    const [keep] = warren.generate(recipe, { seed }).levels;
    const solution = keep.findCriticalPath();

    const toDoor = keep.findPath(
        solution[0],
        keep.doors
            .filter(({ kind }) => kind === "locked")
            .find((door) => solution.some(({ x, y }) => x === door.x && y === door.y)),
    );
    const blockedIndex = toDoor.findIndex(
        (cell) => keep.findPath(toDoor[0], cell, { keys: [] }).length === 0,
    );
    await walk(page, toDoor.slice(0, blockedIndex + 1));
    assert.match(await page.textContent("#message"), /needs key/);
    await walk(page, toDoor.slice(0, blockedIndex).reverse());

    await walk(page, solution.slice(0, -1));
    assert.match(await page.textContent("#keys"), /\d, \d/);
    const lastRoomImage = await page.locator("canvas").screenshot();
    await walk(page, solution.slice(-2));
    assert.equal(await page.textContent("#place"), "Level 0,0");
    assert.notDeepEqual(await page.locator("canvas").screenshot(), lastRoomImage);

    const world = warren.compile("world", { walls: "thick", size: "36x24" }).world(seed);
    for (let place = { x: 0n, y: 0n }; place.x >= 0n;) {
        const [level] = world.level(place).levels;
        const next = world.route(place, { x: -1, y: 0 });
        const isNext = ({ neighbor }) => neighbor.x === next.x && neighbor.y === next.y;
        await clickCell(page, level, level.worldExits.find(isNext));
        await page.getByText(`Level ${next.x},${next.y}`, { exact: true }).waitFor();
        place = next;
    }
});

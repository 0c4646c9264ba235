// The playground keeps the user's work, and opens files.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { encode } from "fast-png";

import { waitForRender } from "./support/browser.mjs";
import { createTempDirectory, runNative } from "./support/native.mjs";
import {
    clickButton,
    definePageTest,
    downloadText,
    dropFile,
    fillControl,
    hashCanvas,
    playground,
    readControl,
    runSharedCommand,
    waitForError,
} from "./support/page.mjs";

/** Chooses `paths` in the file picker that the Open dialog's button `name` shows. */
async function pickFiles(page, name, paths) {
    await clickButton(page, "Open");
    const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        clickButton(page, name),
    ]);
    await chooser.setFiles(paths);
}

definePageTest(
    "each kind's work survives a change of kind and a reload, with a file too large for a link",
    "#recipe=maze&seed=1",
    async (page) => {
        await fillControl(page, "Size", "7x5");
        const maze = await downloadText(page);
        const rows = Array.from({ length: 9000 }, (_, i) => `row${i % 50}x,${10 + (i % 7)}`);
        await dropFile(page, "large.csv", `name,value\n${rows.join("\n")}`);
        await page.waitForURL(/omitted/);
        const treemap = await downloadText(page, "geojson");
        await page.reload();
        assert.equal(await downloadText(page, "geojson"), treemap);
        await clickButton(page, "Maze");
        assert.equal(await downloadText(page), maze);

        await page.goto("about:blank");
        await page.goto(playground.url);
        assert.equal(await downloadText(page), maze);
        await clickButton(page, "Treemap");
        assert.equal(await downloadText(page, "geojson"), treemap);
    },
);

definePageTest(
    "Back, Forward, undo and redo step through edits",
    "#recipe=maze&seed=1",
    async (page) => {
        await fillControl(page, "Size", "7x5");
        await fillControl(page, "Loops", "2");
        const readBoth = async () => [
            await readControl(page, "Size"),
            await readControl(page, "Loops"),
        ];
        await page.keyboard.press("Control+z");
        assert.deepEqual(await readBoth(), ["7x5", "0"]);
        await page.keyboard.press("Control+Shift+z");
        assert.deepEqual(await readBoth(), ["7x5", "2"]);
        await clickButton(page, "Partition");
        await page.goBack();
        await page.getByRole("heading", { name: "Maze" }).waitFor();
        assert.deepEqual(await readBoth(), ["7x5", "2"]);
        await page.goBack();
        await waitForRender(page);
        assert.deepEqual(await readBoth(), ["7x5", "0"]);
        await page.goForward();
        await page.goForward();
        await page.getByRole("heading", { name: "Partition" }).waitFor();
    },
);

definePageTest(
    "the list of saved maps works offline",
    "#recipe=maze&seed=1&--size=6x4",
    async (page) => {
        const maze = await downloadText(page);
        await clickButton(page, "Open");
        await fillControl(page, "Title of this map", "Small one");
        await clickButton(page, "Save this map");
        await page.locator("#saved-maps li").waitFor();
        await page.keyboard.press("Escape");
        await clickButton(page, "Reset everything");
        await page.evaluate(() => navigator.serviceWorker.ready);

        await page.context().setOffline(true);
        await page.reload();
        await clickButton(page, "Recipe");
        await page.locator(".cm-editor").waitFor();
        await clickButton(page, "Open");
        await page.getByRole("button", { name: /^Small one/ }).click();
        assert.equal(await downloadText(page), maze);
        await clickButton(page, "Open");
        page.once("dialog", (dialog) => dialog.accept());
        await clickButton(page, "Delete Small one");
        await page.locator("#saved-maps li").waitFor({ state: "detached" });
    },
);

definePageTest(
    "a saved map opens as the map in the file",
    "#recipe=maze&seed=1",
    async (page, t) => {
        const directory = createTempDirectory(t, {
            "sketch.txt": "#########\n#<.?????#\n#..?????#\n#???????#\n#########\n",
            "edits.json": '[{"edit": "room", "room": 1, "name": "Porch"}]',
        });
        const flags = ["--from=sketch.txt", "--edits=edits.json", "--style=classic", "--seed=1"];
        runNative(["dungeon", ...flags, "-o", "map.json", "-o", "map.svg"], directory);
        await pickFiles(page, "Open files…", join(directory, "map.json"));
        await page.getByRole("heading", { name: "map.json" }).waitFor();
        await page.reload();
        const svg = readFileSync(join(directory, "map.svg"), "utf8");
        assert.equal(await downloadText(page, "svg"), svg);
        assert.equal(await runSharedCommand(page, t, "svg"), svg);
        assert.match(await downloadText(page, "md"), /1\. Porch/);

        const versionDirectory = join(import.meta.dirname, "../save/version-1");
        for (const name of readdirSync(versionDirectory).filter((file) =>
            /^[^.]+\.json$/.test(file),
        )) {
            const path = join(versionDirectory, name);
            await dropFile(page, name, readFileSync(path, "utf8"));
            await page.getByRole("heading", { name }).waitFor();
            assert.equal(
                await downloadText(page, "geojson"),
                String(runNative(["convert", path, "--format=geojson"])),
            );
        }
    },
);

definePageTest(
    "a directory supplies a recipe's imports and textures",
    "#recipe=maze&seed=1",
    async (page, t) => {
        const directory = join(createTempDirectory(t), "scene");
        mkdirSync(join(directory, "lib/textures"), { recursive: true });
        const data = Uint8Array.from([255, 0, 0, 255, 0, 0, 255, 255]);
        writeFileSync(
            join(directory, "lib/textures/brick.png"),
            encode({ width: 2, height: 1, data }),
        );
        writeFileSync(join(directory, "lib/walls.css"), 'wall { texture: "textures/brick.png"; }');
        writeFileSync(
            join(directory, "hut.css"),
            '@import "lib/walls.css";\nhut { display: cube; size: 9; height: 9; wall: wall; }',
        );
        await pickFiles(page, "Open a directory…", directory);
        await page.getByRole("heading", { name: "Hut" }).waitFor();
        assert.equal(
            await downloadText(page, "svg"),
            String(runNative(["hut.css", "--seed=1", "--format=svg"], directory)),
        );
    },
);

definePageTest(
    "a table's settings do not stick to the next file",
    "#recipe=treemap&seed=1",
    async (page) => {
        await dropFile(page, "years.csv", "land,wheat,barley\na,1,20\nb,3,40\n");
        await waitForError(page, /“Value column”/);
        assert.doesNotMatch(await page.getByRole("alert").textContent(), /--/);
        await clickButton(page, "Set Value column");
        await page.keyboard.type("barley");
        const before = await hashCanvas(page);
        await dropFile(page, "other.csv", "land,rye\na,5\nb,40\n");
        await page.getByText("other.csv", { exact: true }).waitFor();
        assert.equal(await readControl(page, "Value column"), "");
        assert.notEqual(await hashCanvas(page), before);
    },
);

definePageTest(
    "a table in another encoding offers that control",
    "#recipe=treemap&seed=1",
    async (page, t) => {
        const directory = createTempDirectory(t, {
            "old.csv": Buffer.from("caf\xe9,1\nb,22\n", "latin1"),
        });
        await pickFiles(page, "Open files…", join(directory, "old.csv"));
        await clickButton(page, "Set Encoding");
        await page.getByLabel("Encoding", { exact: true }).selectOption("windows-1252");
        assert.match(await downloadText(page, "geojson"), /café/);
    },
);

definePageTest(
    "a file of 80 MB is stored once, copied to the worker once, and survives a reload",
    "#recipe=treemap&seed=1",
    async (page, t) => {
        const rows = '{"name": "ale", "value": 3}, {"name": "rope", "value": 5}';
        const directory = createTempDirectory(t, {
            "padded.json": `[${" ".repeat(80 * 2 ** 20)}${rows}]`,
        });
        await page.evaluate(() => {
            const counts = (window.copyCounts = { stored: 0, posted: 0 });
            const [{ put }, { postMessage }] = [IDBObjectStore.prototype, Worker.prototype];
            IDBObjectStore.prototype.put = function (value, key) {
                counts.stored += value instanceof Blob;
                this.transaction.addEventListener("complete", () => (window.isStored = true));
                return put.call(this, value, key);
            };
            Worker.prototype.postMessage = function (message) {
                counts.posted += "padded.json" in (message.files ?? {});
                postMessage.call(this, message);
            };
        });
        await pickFiles(page, "Open files…", join(directory, "padded.json"));
        await page.waitForURL(/omitted/);
        await waitForRender(page);
        await page.evaluate(() => (window.isStored = false));
        await page.getByLabel("Style").selectOption("classic");
        const expected = await hashCanvas(page);
        await page.waitForFunction(() => window.isStored);
        assert.deepEqual(await page.evaluate(() => window.copyCounts), { stored: 1, posted: 1 });

        await page.reload();
        assert.equal(await hashCanvas(page), expected);
        assert.match(await downloadText(page, "geojson"), /"rope"/);
    },
);

definePageTest(
    "a file over the core's limit is rejected before it is read",
    "#recipe=maze&seed=1",
    async (page, t) => {
        const path = join(createTempDirectory(t, { "huge.csv": "" }), "huge.csv");
        truncateSync(path, 1024 * 2 ** 20 + 1);
        await pickFiles(page, "Open files…", path);
        await waitForError(page, /huge\.csv is larger than 1024 MB/);
    },
);

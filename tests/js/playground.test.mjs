// End-to-end tests of the playground in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { decode } from "fast-png";
import { unzipSync } from "fflate";

import { waitForRender } from "./support/browser.mjs";
import { createTempDirectory, runNative } from "./support/native.mjs";
import {
    clickButton,
    definePageTest,
    downloadFormats,
    downloadText,
    dragMouse,
    dropFile,
    dropFiles,
    getCanvasCenter,
    getShareLink,
    hashCanvas,
    PHONE,
    playground,
    runSharedCommand,
} from "./support/page.mjs";

definePageTest(
    "controls change the map, and the link and the command reproduce it",
    "#recipe=dungeon&seed=42",
    async (page, t) => {
        const first = await hashCanvas(page);
        await page.getByLabel("Size", { exact: true }).fill("41x31");
        await page.getByLabel("Split", { exact: true }).selectOption("whirl");
        await page.getByLabel("Doors slider", { exact: true }).fill("20");
        await page.getByLabel("Seed").fill("it's $HOME & more");
        assert.notEqual(await hashCanvas(page), first);
        const flags = ["--size=41x31", "--split=whirl", "--doors=20%", "--seed=it's $HOME & more"];
        const expected = String(runNative(["dungeon", ...flags, "--format=text"]));
        assert.equal(await downloadText(page), expected);
        assert.equal(await runSharedCommand(page, t), expected);

        const link = await getShareLink(page);
        await page.waitForURL(link);
        await page.reload();
        assert.equal(await downloadText(page), expected);
    },
);

definePageTest("the shared command waits for a pending map", "#recipe=maze", async (page, t) => {
    const pendingCommand = await page.evaluate(() => {
        const buttons = [...document.querySelectorAll("#builtins button")];
        buttons.find(({ textContent }) => /treemap/i.test(textContent)).click();
        document.querySelector("#open-share").click();
        return document.querySelector("#command").value;
    });
    assert.equal(pendingCommand, "");
    await page.locator("#copy-command").click();
    const line = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(line, /^warren treemap (?!.*--seed)/);
    await page.keyboard.press("Escape");
    assert.match(await runSharedCommand(page, t, "svg"), /<svg/);
});

test("the controls are inert until the library has loaded", async (t) => {
    const context = await playground.browser.newContext({ serviceWorkers: "block" });
    t.after(() => context.close());
    const page = await context.newPage();
    const { promise: isReleased, resolve: releaseModule } = Promise.withResolvers();
    await page.route("**/*.wasm", (route) => isReleased.then(() => route.continue()));
    await page.goto(playground.url, { waitUntil: "domcontentloaded" });
    await assert.rejects(page.locator("#open-share").click({ timeout: 300 }), /Timeout/);
    releaseModule();
    await page.locator("#open-share").click();
    assert.ok(await page.locator("#share").isVisible());
});

definePageTest("the shared command of every kind of map runs", "#recipe=maze", async (page, t) => {
    const buttons = await page.locator("#builtins button").all();
    assert.ok(buttons.length >= 9);
    for (const button of buttons) {
        await button.click();
        await waitForRender(page);
        assert.match(await runSharedCommand(page, t, "png"), /^.PNG/);
    }
});

definePageTest(
    "a setting that a splitter disables is explained and suspended",
    "#recipe=maze&seed=1",
    async (page, t) => {
        const runMaze = (...flags) =>
            String(runNative(["maze", "--seed=1", ...flags, "--format=text"]));
        const splitter = page.getByLabel("Split", { exact: true });
        await page.getByLabel("Axis", { exact: true }).selectOption("x");
        await splitter.selectOption("growth");
        await page.locator("#help-axis", { hasText: "no effect with “Split” growth" }).waitFor();
        assert.ok(await page.getByLabel("Axis", { exact: true }).isDisabled());
        assert.equal(await downloadText(page), runMaze("--split=growth"));
        assert.equal(await runSharedCommand(page, t), runMaze("--split=growth"));
        await splitter.selectOption("slice");
        assert.equal(await downloadText(page), runMaze("--split=slice", "--axis=x"));
    },
);

definePageTest(
    "the editor underlines warnings, and a reroll of a missing region is removed",
    "#recipe=partition&seed=1&reroll=0.1",
    async (page) => {
        await clickButton(page, "Recipe");
        const editor = page.getByRole("textbox", { name: "The recipe" });
        await editor.fill("a { size: 9; }\nb { size: 1; }\n");
        assert.equal(await page.locator(".cm-lintRange-warning").textContent(), "b");
        assert.equal(JSON.parse(await downloadText(page, "geojson")).features.length, 1);
        assert.doesNotMatch(await getShareLink(page), /reroll/);
    },
);

definePageTest(
    "the controls choose a maze's lattice and algorithm",
    "#recipe=maze&seed=1",
    async (page) => {
        const square = await hashCanvas(page);
        await page.getByLabel("Lattice", { exact: true }).selectOption("polar");
        await page.getByLabel("Algorithm", { exact: true }).selectOption("wilson");
        assert.notEqual(await hashCanvas(page), square);
        const flags = ["--lattice=polar", "--algorithm=wilson", "--seed=1", "--format=geojson"];
        assert.equal(await downloadText(page, "geojson"), String(runNative(["maze", ...flags])));
    },
);

definePageTest(
    "the editor autocompletes, underlines errors, and cancels a slow generation",
    "#recipe=maze&seed=1",
    async (page) => {
        await clickButton(page, "Recipe");
        const editor = page.getByRole("textbox", { name: "The recipe" });
        await editor.fill("land { size: 90x60; display: bsp-tree; ");
        await editor.pressSequentially("iterations-c");
        await page.getByRole("option", { name: /iterations-count/ }).click();
        await editor.pressSequentially("4; }");
        assert.equal(JSON.parse(await downloadText(page, "geojson")).features.length, 8);

        await editor.fill('land {\n  name: "🗺"; min-widht: 6; }');
        await page
            .getByRole("alert")
            .getByText(/maze.css:2:14: .*did you mean 'min-width'/)
            .waitFor();
        assert.equal(await page.locator(".cm-lintRange-error").textContent(), "min-widht");

        await editor.fill("maze { size: 9000x9000; }");
        await page.getByText("Making the map…").waitFor();
        const newWorker = page.waitForEvent("worker");
        await editor.fill("maze { size: 3x2; }");
        await newWorker;
        assert.equal((await downloadText(page)).length, 5 * 8);
    },
);

definePageTest(
    "hovering shows a region's rule, and a reroll changes only the selected region",
    "#recipe=partition&seed=3",
    async (page, t) => {
        const parseLeaves = (text) => JSON.parse(text).features;
        const before = parseLeaves(await downloadText(page, "geojson"));
        await clickButton(page, "Recipe");
        await page.locator(".cm-editor").waitFor();
        const [x, y] = await getCanvasCenter(page);
        await page.mouse.move(x - 40, y - 30);
        await page.locator("#region-rule", { hasText: /, line \d+/ }).waitFor();
        await page.locator(".cm-rule").waitFor();
        await page.mouse.click(x - 40, y - 30);
        for (const name of ["Larger", "Larger", "Smaller", "Reroll"]) {
            await clickButton(page, name);
        }
        const link = new URL(await getShareLink(page));
        assert.ok(link.hash.length < 60, link.hash);
        const path = new URLSearchParams(link.hash).get("reroll");

        const rerolled = await downloadText(page, "geojson");
        const filterOutside = (leaves) =>
            leaves.filter(({ properties }) => !`${properties.path}.`.startsWith(`${path}.`));
        assert.ok(filterOutside(before).length > 0);
        assert.deepEqual(filterOutside(parseLeaves(rerolled)), filterOutside(before));
        assert.notDeepEqual(parseLeaves(rerolled), before);
        assert.equal(await runSharedCommand(page, t, "geojson"), rerolled);

        await clickButton(page, "Undo");
        assert.deepEqual(parseLeaves(await downloadText(page, "geojson")), before);
    },
);

definePageTest(
    "the replay slider shows splits and then passes",
    "#recipe=dungeon&seed=1&--size=40x30",
    async (page) => {
        const finished = await hashCanvas(page);
        const slider = page.locator("#replay-step:not([max='0'])");
        const last = Number(await slider.getAttribute("max"));
        const hashes = [finished];
        for (const [step, caption] of [
            [0, /^Cut 1$/],
            [2, /^Cut 3$/],
            [last - 3, /^Pass: /],
        ]) {
            await slider.fill(String(step));
            assert.match(await page.locator("#status").textContent(), caption);
            let picture;
            do {
                picture = await hashCanvas(page);
            } while (picture === hashes.at(-1));
            hashes.push(picture);
        }
        assert.equal(new Set(hashes).size, 4);
        await slider.fill(String(last - 1));
        await clickButton(page, "Watch it grow");
        await page.getByRole("button", { name: "Watch it grow" }).waitFor();
        assert.equal(await hashCanvas(page), finished);
    },
);

definePageTest(
    "a painted sketch is completed, and survives a reload",
    "#recipe=dungeon&seed=1",
    async (page, t) => {
        await clickButton(page, "Paint a sketch");
        await waitForRender(page);
        const [x, y] = await getCanvasCenter(page);
        await dragMouse(page, [x - 150, y], [300, 0]);
        await clickButton(page, "Way in");
        await page.locator("#map").press("Enter");
        await clickButton(page, "Done");
        const text = await downloadText(page);
        assert.match(text, /\.{6}<\.{6}/);
        assert.match(text, /^([#.+s<>]{41}\n){29}$/);
        assert.equal(await runSharedCommand(page, t), text);
        await page.waitForURL(await getShareLink(page));
        await page.reload();
        assert.equal(await downloadText(page), text);
    },
);

/** Returns the channel values of the map's canvas, once it is drawn. */
async function readCanvasSamples(page) {
    await waitForRender(page);
    const url = await page.locator("#map").evaluate((canvas) => canvas.toDataURL());
    return decode(Buffer.from(url.split(",")[1], "base64")).data;
}

definePageTest(
    "a world pans at coordinates above 2^53",
    `#recipe=world&seed=1&--span=8&--tiers=20&--at=${2n ** 59n},5`,
    async (page, t) => {
        const [x, y] = await getCanvasCenter(page);
        await dragMouse(page, [x + 350, y], [-700, 0]);
        await page.waitForURL((url) => !url.hash.includes(String(2n ** 59n)));
        const at = await page.getByLabel("At", { exact: true }).inputValue();
        const distance = BigInt(at.split(",")[0]) - 2n ** 59n;
        assert.ok(distance >= 1n && distance <= 4n, at);
        await page.waitForFunction(() => {
            const canvas = document.querySelector("#map");
            return (
                canvas.getContext("2d").getImageData(canvas.width - 5, canvas.height - 5, 1, 1)
                    .data[3] === 255
            );
        });
        assert.equal(await runSharedCommand(page, t), await downloadText(page));

        await clickButton(page, "Fit");
        const fitted = await readCanvasSamples(page);
        await page.reload();
        const reloaded = await readCanvasSamples(page);
        // The tiles of a world can be resampled differently, which changes a few pixels.
        const totalError = fitted.reduce((sum, value, i) => sum + Math.abs(value - reloaded[i]), 0);
        assert.ok(totalError / fitted.length < 1);
    },
);

definePageTest(
    "a dropped table or boundary selects a recipe that accepts it",
    "#recipe=maze&seed=1",
    async (page, t) => {
        await dropFile(page, "costs.csv", "Name;Value\nRent;1,5\nFood;3");
        await page.getByRole("heading", { name: "Treemap" }).waitFor();
        await page.locator("#seed").waitFor({ state: "hidden" });
        const leaves = JSON.parse(await downloadText(page, "geojson")).features.map(
            ({ properties }) => properties.value,
        );
        assert.deepEqual(leaves.sort(), [1.5, 3]);

        await dropFile(page, "bad.csv", "name,value\na,-1");
        await page
            .getByRole("alert")
            .getByText(/^bad.csv:2: /)
            .waitFor();
        await dropFile(page, "notes.doc", "");
        await page
            .getByRole("alert")
            .getByText(/^notes.doc is not/)
            .waitFor();

        await clickButton(page, "Partition");
        await dropFile(
            page,
            "isle.json",
            '{"type": "Polygon", "coordinates": [[[0,0],[900,0],[400,700],[0,0]]]}',
        );
        await page.getByText("isle.json", { exact: true }).waitFor();
        assert.equal(
            await runSharedCommand(page, t, "geojson"),
            await downloadText(page, "geojson"),
        );
    },
);

definePageTest(
    "a recipe imports dropped files, whose variables get controls",
    "#recipe=maze&seed=1",
    async (page, t) => {
        const createBase = (name) => `:root { --${name}: 4; } maze { size: var(--${name}); }`;
        await dropFile(page, "outer.css", '@import "base.css";');
        await page
            .getByRole("alert")
            .getByText(/base.css/)
            .waitFor();
        await dropFile(page, "base.css", createBase("extent"));
        await page.getByLabel("Extent", { exact: true }).fill("3x2");
        assert.equal((await downloadText(page)).length, 5 * 8);
        assert.equal(await runSharedCommand(page, t), await downloadText(page));

        await dropFiles(page, {
            "inner.css": createBase("side"),
            "nested.css": '@import "middle.css";',
            "middle.css": '@import "inner.css";',
        });
        await page.getByRole("heading", { name: "Nested" }).waitFor();
        await page.waitForURL(await getShareLink(page));
        await page.reload();
        await page.getByLabel("Side", { exact: true }).fill("2x2");
        assert.equal((await downloadText(page)).length, 5 * 6);
        await page.locator("#reset").click();
        assert.equal((await downloadText(page)).length, 9 * 10);
    },
);

definePageTest("every format downloads", "#recipe=dungeon&seed=2&--size=24x15", async (page) => {
    await clickButton(page, "Download");
    const formats = await page
        .locator("#formats button")
        .evaluateAll((buttons) => buttons.map(({ name }) => name));
    await page.keyboard.press("Escape");
    const files = await downloadFormats(page, ...formats);
    const getBytes = (format) => files[formats.indexOf(format)].bytes;
    for (const format of ["text", "json", "stats", "svg", "geojson", "md", "glb"]) {
        assert.deepEqual(
            getBytes(format),
            runNative(["dungeon", "--seed=2", "--size=24x15", `--format=${format}`]),
            format,
        );
    }
    assert.ok(new Set(decode(getBytes("png")).data).size > 50);
    const { image, resolution } = JSON.parse(getBytes("uvtt"));
    const { width, height } = decode(Buffer.from(image, "base64"));
    assert.deepEqual(
        [width, height],
        [24, 15].map((cells) => cells * resolution.pixels_per_grid),
    );
    for (const format of ["foundry", "tmj", "tmx"]) {
        const [[, map], [pictureName, picture]] = Object.entries(unzipSync(getBytes(format)));
        assert.ok(
            Buffer.from(map).includes(`"${pictureName}"`) && decode(picture).width > 0,
            format,
        );
    }

    assert.deepEqual(Object.keys(unzipSync(getBytes("roll20"))), [
        "dungeon-2.roll20.json",
        "dungeon-2-roll20.png",
    ]);

    await clickButton(page, "Download");
    await page.getByLabel("Page size of an SVG").selectOption("letter");
    await page.keyboard.press("Escape");
    assert.deepEqual(
        (await downloadFormats(page, "svg"))[0].bytes,
        runNative(["dungeon", "--seed=2", "--size=24x15", "--paper=letter", "--format=svg"]),
    );

    await clickButton(page, "Maze");
    await dropFile(page, "saved.json", String(getBytes("json")));
    await page.getByRole("heading", { name: "saved.json" }).waitFor();
    assert.equal(await downloadText(page), String(getBytes("text")));

    await clickButton(page, "Dungeon");
    await page.getByLabel("Levels", { exact: true }).fill("2");
    await page.getByLabel("View").selectOption("player");
    const [{ bytes }] = await downloadFormats(page, "uvtt");
    assert.deepEqual(Object.keys(unzipSync(bytes)), [
        "dungeon-players-1.uvtt",
        "dungeon-players-2.uvtt",
    ]);
});

/** Asserts that the page's PNG matches the command's, within a tolerance for text antialiasing. */
async function assertSameImage(page, t, args, directory = createTempDirectory(t)) {
    const [{ bytes }] = await downloadFormats(page, "png");
    writeFileSync(join(directory, "page.png"), bytes);
    runNative([...args, "-o", "native.png"], directory);
    const convertArgs =
        "page.png native.png -background red -alpha remove -alpha off -metric MAE -compare -format %[distortion] info:";
    const difference = Number(execFileSync("convert", convertArgs.split(" "), { cwd: directory }));
    assert.ok(difference < 0.005, `the mean difference is ${difference}`);
}

definePageTest(
    "the downloaded PNG matches the command's",
    "#recipe=undercity&seed=2&--size=20x14",
    async (page, t) => {
        await assertSameImage(page, t, ["undercity", "--seed=2", "--size=20x14"]);

        // A translucent background, on a canvas large enough to be painted in strips.
        const recipe = "sheet { display: level; size: 9x7; body: room; paper-color: #2080ff80; }";
        await dropFile(page, "sheet.css", recipe);
        await page.getByRole("heading", { name: "Sheet" }).waitFor();
        await page.locator("#scale").evaluate((field) => (field.value = "300"));
        const directory = createTempDirectory(t, { "sheet.css": recipe });
        await assertSameImage(page, t, ["sheet.css", "--seed=2", "--scale=300"], directory);
    },
);

definePageTest(
    "an edit repaints every visible level of a world",
    "#recipe=world&seed=1",
    async (page) => {
        const readEdgePixels = (canvas) =>
            canvas
                .getContext("2d")
                .getImageData(canvas.width - 9, 99, 9, 99)
                .data.join();
        const before = await page.locator("#map").evaluate(readEdgePixels);
        await page.locator("#style").selectOption("classic");
        await waitForRender(page);
        assert.notEqual(await page.locator("#map").evaluate(readEdgePixels), before);
    },
);

definePageTest(
    "user text is never interpreted as HTML or shell syntax",
    "#recipe=maze&seed=1",
    async (page, t) => {
        const markup = "<img src=x onerror=alert(1)>";
        await dropFile(
            page,
            "x.css",
            `/* ${markup} */\n\n:root {\n/* ${markup} */\n--title: "${markup}"; }\nmaze { size: 5; title: var(--title); }`,
        );
        await page.locator("#summary", { hasText: markup }).waitFor();
        const seed = "'; touch stolen; '$(touch stolen)\n\u001b[201~";
        await page.goto(
            (await getShareLink(page)).replace("seed=1", `seed=${encodeURIComponent(seed)}`),
        );
        await page.reload();
        assert.equal(JSON.parse(await runSharedCommand(page, t, "json")).seed, seed);
        assert.doesNotMatch(await page.locator("#command").inputValue(), /\p{Cc}/u);

        await page.goto(`${playground.url}#recipe=maze&--size=${encodeURIComponent(markup)}`);
        await page.getByRole("alert").waitFor();
        assert.equal(await page.locator("main img, dialog img").count(), 0);
        await page.goto(`${playground.url}#recipe=maze&text=AAAA%25`);
        await page
            .getByRole("alert")
            .getByText(/link is damaged/)
            .waitFor();
    },
);

definePageTest(
    "the gallery renders its thumbnails, and the map is operable by keyboard",
    "#recipe=maze&seed=1",
    async (page) => {
        await page.getByRole("button", { name: "Gallery…" }).press("Enter");
        await page.waitForFunction(
            () => {
                const blank = Object.assign(document.createElement("canvas"), {
                    width: 1,
                    height: 1,
                }).getContext("2d");
                const last = [...document.querySelectorAll("#cards canvas")].at(-1);
                blank.drawImage(last, 0, 0, 1, 1);
                return blank.getImageData(0, 0, 1, 1).data[3] > 0;
            },
            null,
            { polling: 200 },
        );
        await page.locator("#cards button", { hasText: "Undercity" }).first().press("Enter");
        const fitted = await hashCanvas(page);
        const map = page.locator("#map");
        for (const key of ["+", "ArrowLeft", "ArrowDown"]) {
            await map.press(key);
        }
        assert.notEqual(await hashCanvas(page), fitted);
        await page.locator("#inspector").waitFor();
        await map.press("Enter");
        await page.locator("#reroll").waitFor();
        await map.press("r");
        await page.waitForURL(/reroll=/);
        await map.press("n");
        await page.waitForURL((url) => !/reroll=|seed=7$/.test(url.hash));
    },
);

definePageTest(
    "on a phone the buttons fit the screen, and a tap selects without rerolling",
    "#recipe=dungeon&seed=1",
    async (page) => {
        const before = await downloadText(page);
        for (const name of [
            "Open",
            "Key",
            "Recipe",
            "Print",
            "Share",
            "Download",
            "New map",
            "Fit",
        ]) {
            const { x, y, width, height } = await page
                .getByRole("button", { name, exact: true })
                .boundingBox();
            assert.ok(x >= 0 && x + width <= 375 && y + height <= 720 && height >= 40, name);
        }
        await page.touchscreen.tap(...(await getCanvasCenter(page)));
        await page.getByRole("button", { name: "Larger" }).tap();
        assert.equal(await downloadText(page), before);
        await page.getByRole("button", { name: "Reroll" }).tap();
        assert.notEqual(await downloadText(page), before);
    },
    PHONE,
);

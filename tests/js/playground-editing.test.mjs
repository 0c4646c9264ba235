// The playground's key, edits, printing, players' view, replay and editor.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { load } from "../../dist/package/node.js";
import { waitForRender } from "./support/browser.mjs";
import { createTempDirectory, runNative } from "./support/native.mjs";
import {
    clickButton,
    definePageTest,
    downloadText,
    dropFile,
    fillControl,
    getCanvasCenter,
    getShareLink,
    hashCanvas,
    locateCell,
    PHONE,
    runSharedCommand,
    toPagePoint,
    waitForError,
} from "./support/page.mjs";

const warren = await load();
const LANDSCAPE_PHONE = { ...PHONE, viewport: { width: 740, height: 360 } };
const TWO_ROOMS = "#############\n#<....#.....#\n#.....+.....#\n#.....#....>#\n#############\n";

/** Returns the page count and the words of the PDF `bytes`. */
function readPdf(t, bytes) {
    const path = join(createTempDirectory(t), "pages.pdf");
    writeFileSync(path, bytes);
    const text = String(execFileSync("pdftotext", [path, "-"]));
    return { pageCount: text.split("\f").length - 1, words: new Set(text.match(/[A-Za-z]{5,}/g)) };
}

definePageTest(
    "edits reach the link, the download and the command",
    "#recipe=dungeon&seed=1&--theme=none",
    async (page, t) => {
        await dropFile(page, "rooms.txt", TWO_ROOMS);
        await page.waitForURL(/rooms.txt/);
        const getMap = async () => warren.open(await downloadText(page, "json"));
        const selectCell = async (x, y) => {
            await page.mouse.click(...(await locateCell(page, await getMap(), { x, y })));
            await page.locator("#inspector.selected").waitFor();
        };
        await selectCell(3, 1);
        await clickButton(page, "Edit");
        await page.getByLabel("Room name").pressSequentially("<b>Porch");
        await page.getByLabel("Room note").fill("Wet boots.");
        await page.getByLabel("Add a prop").selectOption("barrel");
        await clickButton(page, "Move");
        await selectCell(5, 2);
        await page.getByText("That would put the barrel on a doorway").waitFor();
        await selectCell(3, 1);
        await clickButton(page, "Move");
        await selectCell(9, 1);
        await page.getByText("3 edits").waitFor();
        await selectCell(6, 2);
        await page.getByLabel("Door", { exact: true }).selectOption("portcullis");
        await page.getByText("4 edits").waitFor();

        const [{ rooms, doors, props }] = (await getMap()).levels;
        assert.deepEqual([rooms[0].name, rooms[0].note], ["<b>Porch", "Wet boots."]);
        assert.equal(doors[0].kind, "portcullis");
        assert.deepEqual(
            props.map(({ kind, x, y }) => [kind, x, y]),
            [["barrel", 9, 1]],
        );
        const geojson = await downloadText(page, "geojson");
        assert.equal(await runSharedCommand(page, t, "geojson"), geojson);
        await selectCell(9, 1);
        const link = await getShareLink(page);
        await clickButton(page, "Remove");
        await page.getByText("5 edits").waitFor();
        assert.equal((await getMap()).levels[0].props.length, 0);
        await page.goto(link);
        await page.getByText("4 edits").waitFor();
        assert.equal(await downloadText(page, "geojson"), geojson);
    },
);

definePageTest(
    "the key is linked to the map, and a note can be rerolled",
    "#recipe=dungeon&seed=3",
    async (page) => {
        assert.deepEqual((await page.locator(".control > label").allTextContents()).slice(0, 2), [
            "Theme",
            "Rooms",
        ]);
        const values = await page
            .locator(".control .value")
            .evaluateAll((inputs) =>
                inputs.map(
                    (input) => input.selectedOptions?.[0].text ?? input.value + input.placeholder,
                ),
            );
        assert.doesNotMatch(values.join(), /[("]/);

        const map = warren.generate("dungeon", { seed: 3 });
        const [{ rooms }] = map.levels;
        await clickButton(page, "Key");
        await page.locator("#key section").first().waitFor();
        assert.equal(await page.locator("#key section").count(), rooms.length);
        await page.locator("#key-1-4 button").click();
        await page.locator("#region-label", { hasText: `4. ${rooms[3].name}` }).waitFor();
        await page.mouse.click(
            ...(await locateCell(
                page,
                map,
                map.levels[0].features.find(({ kind }) => kind === "stairs-up"),
            )),
        );
        await page.locator("#key-1-1[aria-current]").waitFor();

        await clickButton(page, "Edit");
        await clickButton(page, "New note");
        await page.getByText("1 edit").waitFor();
        const notes = warren
            .open(await downloadText(page, "json"))
            .levels[0].rooms.map(({ note }) => note);
        assert.deepEqual(
            notes.flatMap((note, i) => (note === rooms[i].note ? [] : [i])),
            [0],
        );
    },
);

for (const [layout, fragment, flags] of [
    ["sheet", "dungeon&--rooms=9", ["dungeon", "--rooms=9"]],
    ["battle-map", "dungeon&--rooms=4", ["dungeon", "--rooms=4", "--battle-map"]],
    ["book", "maze", ["maze", "--count=12"]],
]) {
    definePageTest(
        `the printed ${layout} has the pages of the command's PDF`,
        `#seed=5&recipe=${fragment}`,
        async (page, t) => {
            await clickButton(page, "Print");
            await page.locator("#print-layout").selectOption(layout);
            await page.locator("#start-print:enabled").waitFor();
            const directory = createTempDirectory(t);
            runNative([...flags, "--seed=5", "-o", "pages.pdf"], directory);
            const expected = readPdf(t, readFileSync(join(directory, "pages.pdf")));
            const printed = readPdf(t, await page.pdf({ preferCSSPageSize: true }));
            assert.equal(printed.pageCount, expected.pageCount);
            assert.ok(
                printed.words.symmetricDifference(expected.words).size <= expected.words.size / 20,
            );
        },
    );
}

definePageTest(
    "the players' view reveals nothing, and ends at a town",
    "#recipe=dungeon&seed=462491&view=player",
    async (page) => {
        const before = await hashCanvas(page);
        const map = warren.generate("dungeon", { seed: 462491 });
        for (const { bounds } of map.levels[0].rooms) {
            await page.mouse.click(
                ...(await locateCell(page, map, { x: bounds.left + 1, y: bounds.top + 1 })),
            );
        }
        assert.equal(await hashCanvas(page), before);
        assert.ok(await page.locator("#inspector").isHidden());
        assert.ok(await page.locator("#play").isDisabled());
        assert.ok(await page.locator("#toggle-key").isDisabled());
        await clickButton(page, "Partition");
        await page.waitForURL(
            (url) => url.hash.includes("partition") && !url.hash.includes("player"),
        );
    },
);

definePageTest("nothing downloads but the current map", "#recipe=dungeon&seed=1", async (page) => {
    await fillControl(page, "Size", "9x");
    await page.getByLabel("View").selectOption("player");
    await waitForError(page, /“Size”/);
    await clickButton(page, "Download");
    await page.getByText("There is no map").waitFor();
    assert.equal(await page.locator("#formats button").count(), 0);
    await page.keyboard.press("Escape");

    await fillControl(page, "Size", "40x30");
    await clickButton(page, "Download");
    await page.locator("#scale").fill("700");
    await page.locator("#formats [name=png]").click();
    await page.getByText(/cannot make a picture of \d+ by \d+ pixels. Use at most/).waitFor();
});

for (const [flag, label] of [
    ["split=bsp-tree", /^Cut \d+$/],
    ["algorithm=kruskal", /^\d+ sets$/],
]) {
    definePageTest(
        `a maze with ${flag} grows in many steps`,
        `#recipe=maze&seed=1&--${flag}`,
        async (page) => {
            const slider = page.locator("#replay-step:enabled:not([max='0'])");
            const hashes = [await hashCanvas(page)];
            for (const step of [1, 12, 24, 36]) {
                await slider.fill(String(step));
                assert.match(await page.locator("#status").textContent(), label);
                let hash;
                do {
                    hash = await hashCanvas(page);
                } while (hash === hashes.at(-1));
                hashes.push(hash);
            }
            assert.equal(new Set(hashes).size, hashes.length);
        },
    );
}

definePageTest("growing walls are centred on the grid", "#recipe=maze&seed=4", async (page) => {
    const finishedHash = await hashCanvas(page);
    await page.locator("#replay-step:enabled:not([max='0'])").fill("24");
    while ((await hashCanvas(page)) === finishedHash) {
        await page.waitForTimeout(10);
    }
    const map = warren.generate("maze", { seed: 4 });
    const [left] = await locateCell(page, map, { x: -0.5, y: 0 });
    const [right] = await locateCell(page, map, { x: 0.5, y: 0 });
    const offsets = [];
    for (let y = 0; y < map.bounds.bottom; y++) {
        const [, pageY] = await locateCell(page, map, { x: 0, y });
        const inkColumns = await page.locator("#map").evaluate((canvas, rowY) => {
            const box = canvas.getBoundingClientRect();
            const { data } = canvas.getContext("2d").getImageData(0, rowY - box.y, canvas.width, 1);
            return Array.from({ length: canvas.width }, (_, x) => x)
                .filter((x) => data[4 * x] < 100 && data[4 * x + 3] === 255)
                .map((x) => box.x + x + 0.5);
        }, pageY);
        const positions = inkColumns.map((x) => (x - left) / (right - left));
        offsets.push(...positions.map((position) => Math.abs(position - Math.round(position))));
    }
    assert.ok(offsets.length > 200);
    assert.ok(Math.max(...offsets) < 0.09, `ink is ${Math.max(...offsets)} cells from the grid`);
});

definePageTest(
    "a sketch with a sealed room can be repaired after a reload",
    "#recipe=dungeon&seed=1",
    async (page) => {
        await dropFile(page, "sketch.txt", "#########\n#<..#...#\n#...#...#\n#########\n");
        await page.getByRole("alert").waitFor();
        await page.reload();
        await clickButton(page, "? Generate");
        await clickButton(page, "Floor");
        await page.mouse.click(...(await toPagePoint(page, { width: 9, height: 4 }, [4.5, 1.5])));
        await page.getByRole("alert").waitFor({ state: "hidden" });
        assert.match(await downloadText(page), /^#<\.\.[.+]/m);
    },
);

definePageTest(
    "a pinch paints no tile, and a tap does",
    "#recipe=dungeon&seed=1",
    async (page) => {
        await page.getByRole("button", { name: "Paint a sketch" }).tap();
        await waitForRender(page);
        const link = await getShareLink(page);
        const [x, y] = await getCanvasCenter(page);
        const client = await page.context().newCDPSession(page);
        const touch = (type, ...offsets) =>
            client.send("Input.dispatchTouchEvent", {
                type,
                touchPoints: offsets.map((dx, id) => ({ x: x + dx, y, id })),
            });
        await touch("touchStart", -20);
        await touch("touchStart", -20, 20);
        await touch("touchMove", -60, 60);
        await touch("touchEnd");
        assert.equal(await getShareLink(page), link);
        await page.touchscreen.tap(x, y);
        assert.notEqual(await getShareLink(page), link);
    },
    PHONE,
);

definePageTest(
    "in landscape the room card leaves the map visible",
    "#recipe=dungeon&seed=1",
    async (page) => {
        await page.touchscreen.tap(...(await getCanvasCenter(page)));
        await page.locator("#inspector.selected").waitFor();
        const [card, map] = [
            await page.locator("#inspector").boundingBox(),
            await page.locator("#map").boundingBox(),
        ];
        assert.ok(card.x + card.width <= map.x && card.y + card.height <= 360);
    },
    LANDSCAPE_PHONE,
);

definePageTest("a room of a world can be read", "#recipe=world&seed=1", async (page) => {
    const [level] = warren.compile("world").world(1).level({ x: 0, y: 0 }).levels;
    const { x, y } = level.props.find(({ room }) => room !== null);
    const room = level.roomAt(x, y);
    const size = { width: 2 * level.width, height: 2 * level.height };
    await page.mouse.move(...(await toPagePoint(page, size, [x + 0.5, y + 0.5])));
    await page.locator("#region-label", { hasText: `${room.number}. ${room.name}` }).waitFor();
});

definePageTest(
    "a world's key is linked to the rooms of each level, and a new map scrolls it to the top",
    "#recipe=world&seed=1&--at=-1,0&--window=2x2",
    async (page) => {
        const world = warren.compile("world").world(1);
        await clickButton(page, "Key");
        for (const at of [
            { x: -1, y: 0 },
            { x: 0, y: 1 },
        ]) {
            const room = world.level(at).levels[0].rooms[0];
            const heading = `${room.number}. ${room.name} (level ${at.x},${at.y})`;
            await clickButton(page, heading);
            await page.locator("#key [aria-current]", { hasText: heading }).waitFor();
            assert.equal(await page.textContent("#region-note"), room.note);
        }
        await clickButton(page, "New map");
        await page.waitForFunction(() => document.querySelector("#key").scrollTop === 0);
    },
);

definePageTest(
    "pointing at a tall solid selects it, not the ground behind",
    "#recipe=maze&seed=1",
    async (page) => {
        const recipe =
            "street { display: y-series; size: 40x80; body: tower, lawn; }\n" +
            "tower { display: cube; depth: 10; height: 30; }\nlawn { display: cube; height: 1; }";
        await dropFile(page, "street.css", recipe);
        await page.getByRole("heading", { name: "Street" }).waitFor();
        await waitForRender(page);
        const map = warren.generate(recipe, { seed: 1 });
        const point = map.project(30, 80, 20);
        assert.equal(map.pick(...point).name, "tower");
        const drawing = map.draw({ medium: "pixels" });
        await page.mouse.move(
            ...(await toPagePoint(
                page,
                drawing,
                point.map((value) => value * drawing.scale),
            )),
        );
        await page.locator("#region-rule", { hasText: "tower" }).waitFor();
    },
);

definePageTest(
    "Tab completes a misspelt property, and undo stays in its recipe",
    "#recipe=maze&seed=1",
    async (page) => {
        await clickButton(page, "Recipe");
        const editor = page.getByRole("textbox", { name: "The recipe" });
        await editor.fill("a { display: level; wals: thick; }");
        for (let i = 0; i < ": thick; }".length; i++) {
            await page.keyboard.press("ArrowLeft");
        }
        await page.keyboard.press("Control+Space");
        await page.getByRole("option", { name: /^walls/, selected: true }).waitFor();
        await page.keyboard.press("Tab");
        assert.equal(await editor.textContent(), "a { display: level; walls: thick; }");

        await clickButton(page, "Partition");
        const text = await editor.textContent();
        await editor.press("Control+z");
        assert.equal(await editor.textContent(), text);
    },
);

definePageTest(
    "a town's building can be entered and left",
    "#recipe=town&seed=3&--population=900",
    async (page, t) => {
        const town = await downloadText(page, "stats");
        const map = warren.generate("town", { seed: 3, population: 900 });
        const [, { x, y, number }] = map.town.pois;
        await page.mouse.click(...(await locateCell(page, map, { x: x - 0.5, y: y - 0.5 })));
        await clickButton(page, "Enter");
        const key = await downloadText(page, "md");
        assert.equal(key, map.enter(number).write("md"));
        assert.equal(await runSharedCommand(page, t, "md"), key);
        await clickButton(page, "Back to the town");
        assert.equal(await downloadText(page, "stats"), town);
    },
);

definePageTest(
    "a building's type is chosen from a list",
    "#recipe=building&seed=1",
    async (page) => {
        await page.getByLabel("Type", { exact: true }).selectOption("keep");
        const expected = warren.generate("building", { seed: 1, type: "keep" }).write("text");
        assert.equal(await downloadText(page), expected);
    },
);

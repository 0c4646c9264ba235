// Defines tests that run in a playground page, and the user actions that they share.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";

import { startPlayground, waitForRender } from "./browser.mjs";
import { commandPath, createTempDirectory } from "./native.mjs";

const DESKTOP = { viewport: { width: 1200, height: 700 } };
export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

export const playground = await startPlayground();
after(() => playground.close());

/**
 * Defines a test whose `body` gets a page opened at `fragment`. The test also fails if the page
 * logs an error or makes a request to another origin.
 */
export function definePageTest(name, fragment, body, device = DESKTOP) {
    test(name, { timeout: 120_000 }, async (t) => {
        const context = await playground.browser.newContext({
            ...device,
            permissions: ["clipboard-read", "clipboard-write"],
        });
        t.after(() => context.close());
        const page = await context.newPage();
        const errors = [];
        page.on("pageerror", (error) => errors.push(error.stack));
        page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
        page.on(
            "request",
            (request) => request.url().startsWith(playground.url) || errors.push(request.url()),
        );
        await page.goto(playground.url + fragment);
        await waitForRender(page);
        await body(page, t);
        assert.deepEqual(errors, []);
    });
}

export const clickButton = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Returns a hash of the map canvas once the latest edit is rendered. */
export async function hashCanvas(page) {
    await waitForRender(page);
    const pixels = await page.locator("#map").evaluate((canvas) => canvas.toDataURL());
    return createHash("sha1").update(pixels).digest("hex");
}

/** Clicks `button`, and returns the `{name, bytes}` of the download that it starts. */
async function captureDownload(page, button) {
    await page.waitForTimeout(120); // Chromium allows a page at most ten downloads per second.
    const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Downloads the current map in each of `formats`. Returns `{name, bytes}` for each. */
export async function downloadFormats(page, ...formats) {
    await waitForRender(page);
    await clickButton(page, "Download");
    const files = [];
    for (const format of formats) {
        files.push(await captureDownload(page, page.locator(`#formats [name=${format}]`)));
    }
    await page.keyboard.press("Escape");
    return files;
}

/** Downloads the current map in `format`, as a string. */
export const downloadText = async (page, format = "text") =>
    String((await downloadFormats(page, format))[0].bytes);

export async function getShareLink(page) {
    await clickButton(page, "Share");
    const link = await page.locator("#link").inputValue();
    await page.keyboard.press("Escape");
    return link;
}

/**
 * Runs the share dialog's command in a directory with the files that the dialog offers, changing
 * its output to `format`. Returns the output, or the first level's if each has a file.
 */
export async function runSharedCommand(page, t, format = "text") {
    await clickButton(page, "Share");
    await page.locator("#copy-command").click();
    const line = await page.evaluate(() => navigator.clipboard.readText());
    const files = {};
    for (const button of await page.locator("#command-files button").all()) {
        const { name, bytes } = await captureDownload(page, button);
        files[name] = bytes;
    }
    await page.keyboard.press("Escape");
    const env = { ...process.env, PATH: dirname(commandPath) + delimiter + process.env.PATH };
    const cwd = createTempDirectory(t, files);
    execFileSync("bash", ["-c", line.replace(/\.png$/, `.${format}`)], { cwd, env, stdio: "pipe" });
    const [output] = globSync(line.replace(/.* -o (.*)\.png$/, `$1{,-1}.${format}`), { cwd });
    return readFileSync(join(cwd, output), "utf8");
}

/** Simulates dropping `files`, an object of texts by file name, on the map. */
export async function dropFiles(page, files) {
    const dataTransfer = await page.evaluateHandle((entries) => {
        const transfer = new DataTransfer();
        for (const [name, text] of entries) {
            transfer.items.add(new File([text], name));
        }
        return transfer;
    }, Object.entries(files));
    await page.dispatchEvent("#map", "drop", { dataTransfer });
}

/** Simulates dropping a file with this `name` and `text` on the map. */
export const dropFile = (page, name, text) => dropFiles(page, { [name]: text });

/** Returns the centre of the map canvas, in page coordinates. */
export async function getCanvasCenter(page) {
    const { x, y, width, height } = await page.locator("#map").boundingBox();
    return [x + width / 2, y + height / 2];
}

export async function dragMouse(page, [x, y], [dx, dy]) {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + dx, y + dy, { steps: 3 });
    await page.mouse.up();
}

/** Sets the control with this `label` to `value`. */
export const fillControl = (page, label, value) =>
    page.getByLabel(label, { exact: true }).fill(value);

/** Returns the value of the control with this `label`. */
export const readControl = (page, label) => page.getByLabel(label, { exact: true }).inputValue();

/** Waits for an error message that matches `pattern`. */
export const waitForError = (page, pattern) => page.getByRole("alert").getByText(pattern).waitFor();

/** Returns the page coordinates of a point, in drawing units, of the fitted `drawing`. */
export async function toPagePoint(page, drawing, [x, y]) {
    const box = await page.locator("#map").boundingBox();
    const scale = Math.min((box.width - 28) / drawing.width, (box.height - 28) / drawing.height);
    return [
        box.x + box.width / 2 + (x - drawing.width / 2) * scale,
        box.y + box.height / 2 + (y - drawing.height / 2) * scale,
    ];
}

/** Returns the page coordinates of the centre of `cell` of `map`, which the page shows fitted. */
export function locateCell(page, map, { x, y }) {
    const drawing = map.draw();
    const { left, top } = drawing.places[0];
    return toPagePoint(page, drawing, [
        left + (x + 0.5) * drawing.scale,
        top + (y + 0.5) * drawing.scale,
    ]);
}

// The printed pages of a map from JavaScript, compared with the command's PDF.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { load } from "warren-maps";

import { createTempDirectory, runNative } from "./support/native.mjs";

const warren = await load();
const map = warren.compile("dungeon", { rooms: 9 }).generate(1);

/** Returns the digits of `text` in ascending order, which no reading order changes. */
const sortDigits = (text) => text.match(/\d/g).toSorted().join("");

test("pages have the same count and numbers as the command's PDF", (t) => {
    const directory = createTempDirectory(t);
    for (const [options, flags] of [
        [{ paper: "letter" }, ["--paper", "letter"]],
        [{ battleMap: true, view: "player" }, ["--battle-map", "--view", "player"]],
        [{ battleRooms: [2, 5] }, ["--battle-rooms", "2,5"]],
    ]) {
        runNative(["dungeon", "--rooms", "9", "--seed", "1", ...flags, "-o", "a.pdf"], directory);
        const expected = execFileSync("pdftotext", ["a.pdf", "-"], { cwd: directory })
            .toString()
            .split("\f");
        const pages = map.pages(options);
        assert.equal(pages.length, expected.length - 1);
        const texts = pages[0].matchAll(/<text(?![^>]*aria-hidden)[^>]*>([^<]*)/g);
        const text = Array.from(texts, (match) => match[1].replaceAll(/&.*?;/g, "")).join();
        assert.equal(sortDigits(text), sortDigits(expected[0]));
        for (const input of pages) {
            execFileSync("xmllint", ["--noout", "-"], { input });
        }
    }
});

test("invalid page options are usage errors", () => {
    for (const [options, message] of [
        [{ battleRooms: [] }, /at least one/],
        [{ battleRooms: [0] }, /battleRooms/],
        [{ battleRooms: [10] }, /no room 10/],
        [{ battleMap: "yes" }, /battleMap/],
        [{ scale: 2 }, /scale/],
    ]) {
        assert.throws(() => map.pages(options), { code: "usage", message });
    }
});

// The command and the package give the same result or the same error for generated and mutated
// tables, JSON documents and PNG images.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crc32, deflateSync } from "node:zlib";

import { load, WarrenError } from "warren-maps";

import { commandPath, createTempDirectory, toFlags } from "./support/native.mjs";

const warren = await load();
const CASE_COUNT = 300 * Number(process.env.WARREN_EFFORT ?? 1);

/** Returns seeded random functions: an integer below `count`, and an item of a list. */
function createRandom(seed) {
    let state = seed;
    const nextIndex = (count) => {
        state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
        return Math.floor((state / 2 ** 32) * count);
    };
    return { nextIndex, pick: (items) => items[nextIndex(items.length)] };
}

/** Returns `bytes` with a random range replaced by one of `insertions`. */
function mutateBytes(bytes, insertions, random) {
    const start = random.nextIndex(bytes.length);
    const insertion = Buffer.from(random.pick(insertions), "latin1");
    const rest = bytes.subarray(start + random.nextIndex(3));
    return Buffer.concat([bytes.subarray(0, start), insertion, rest]);
}

/**
 * Asserts that both builds give the same saved map and report, or the same error, when the file
 * "input" in `directory` holds `bytes`. Returns the saved map, or undefined after an error.
 */
function assertSameOutcome(directory, recipe, options, bytes) {
    writeFileSync(join(directory, "input"), bytes);
    const recipeName = recipe.includes("{") ? "recipe.css" : recipe;
    const args = [recipeName, "--seed=1", "--format=json", ...toFlags(options)];
    const native = spawnSync(commandPath, args, { cwd: directory, encoding: "utf8" });
    let actual;
    try {
        const map = warren.generate(recipe, { ...options, seed: 1, files: { input: bytes } });
        const stderr = map.tableReport ? `data: ${map.tableReport.summary}\n` : "";
        actual = { status: 0, stdout: map.write("json"), stderr };
    } catch (error) {
        assert.ok(error instanceof WarrenError, error);
        actual = {
            status: 1,
            stdout: "",
            stderr: `${error.file ? "" : "warren: "}${error.report}`,
        };
    }
    const { status, stdout, stderr } = native;
    assert.deepEqual({ ...actual, bytes }, { status, stdout, stderr, bytes });
    return status === 0 ? stdout : undefined;
}

/** Asserts that `outcomes` has errors, and many different maps, so that the comparison is real. */
function assertVariedOutcomes(outcomes) {
    assert.ok(outcomes.filter((outcome) => outcome === undefined).length > CASE_COUNT / 10);
    assert.ok(new Set(outcomes).size > CASE_COUNT / 5);
}

function createRandomRows(random) {
    const names = ["Ulm", "a/b", "a/c", 'the "Bell"', "x, y", "two\nlines", "合计", "2023", " é "];
    const length = 1 + random.nextIndex(5);
    return Array.from({ length }, (_, i) => [random.pick(names) + i, random.nextIndex(9000) / 4]);
}

function createRandomCsv(random) {
    const delimiter = random.pick([",", ";", "\t", "|"]);
    const formatField = (field) =>
        /[",\n]/.test(field) || random.nextIndex(4) === 0
            ? `"${String(field).replaceAll('"', '""')}"`
            : field;
    const top = random.pick([[], [["Ort", "Menge"]], [["\uFEFFBericht"], [], ["name", "value"]]]);
    const lines = [...top, ...createRandomRows(random)].map((row) =>
        row.map(formatField).join(delimiter),
    );
    return lines.join(random.pick(["\n", "\r\n", "\r"]));
}

function createRandomJson(random) {
    const rows = createRandomRows(random);
    const objects = rows.map(([name, value]) => ({ name, value }));
    const shapes = [rows, objects, Object.fromEntries(rows), { children: objects }, { objects }];
    return JSON.stringify(random.pick(shapes), null, random.nextIndex(2));
}

for (const [format, createText] of [
    ["delimited text", createRandomCsv],
    ["JSON", createRandomJson],
]) {
    test(`${format} reads alike`, (t) => {
        const directory = createTempDirectory(t);
        const random = createRandom(1);
        const insertions = [...'",;\t\n\r \\\0\xff-.{}[]:0', "", "1e999", "\\ud800", '"name":1,'];
        const outcomes = Array.from({ length: CASE_COUNT }, (_, i) => {
            let bytes = Buffer.from(createText(random));
            for (let count = i % 4; count > 0; count--) {
                bytes = mutateBytes(bytes, insertions, random);
            }
            return assertSameOutcome(
                directory,
                "treemap",
                { data: "input", order: "given" },
                bytes,
            );
        });
        assertVariedOutcomes(outcomes);
    });
}

/** The [left, top, stepX, stepY] of each pass of an interlaced PNG. */
const ADAM7_PASSES = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

/** Returns the [type, body] of each chunk of a valid PNG with a random format and pixels. */
function createRandomChunks(random) {
    const createBytes = (length) =>
        Buffer.from(Array.from({ length }, () => random.nextIndex(7) * 42));
    const [colorType, channelCount, depths] = random.pick([
        [0, 1, [1, 2, 4, 8, 16]],
        [2, 3, [8, 16]],
        [3, 1, [1, 2, 4, 8]],
        [4, 2, [8, 16]],
        [6, 4, [8, 16]],
    ]);
    const [width, height] = [1 + random.nextIndex(9), 1 + random.nextIndex(9)];
    const [depth, interlace] = [random.pick(depths), random.nextIndex(2)];
    const rows = (interlace ? ADAM7_PASSES : [[0, 0, 1, 1]]).flatMap(
        ([left, top, stepX, stepY]) => {
            const size = Math.ceil((Math.ceil((width - left) / stepX) * channelCount * depth) / 8);
            const length = size > 0 ? Math.ceil((height - top) / stepY) : 0;
            return Array.from({ length }, () =>
                Buffer.from([random.nextIndex(5), ...createBytes(size)]),
            );
        },
    );
    return [
        ["IHDR", Buffer.from([0, 0, 0, width, 0, 0, 0, height, depth, colorType, 0, 0, interlace])],
        ["gAMA", createBytes(4)],
        ["PLTE", createBytes(3 * 256)],
        ["tRNS", createBytes(2 * random.nextIndex(4))],
        ["IDAT", deflateSync(Buffer.concat(rows), { level: random.nextIndex(3) })],
        ["IEND", Buffer.alloc(0)],
    ];
}

function encodeChunk([type, body]) {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), body, Buffer.alloc(4)]);
    bytes.writeUInt32BE(body.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
}

test("PNG textures read alike", (t) => {
    const recipe = `world { width: 24; height: 24; body: cube; }
        cube { width: 9; depth: 9; height: 9; wall: face; roof: face; }
        face { texture: paint; }
        paint { texture: "input"; }`;
    const directory = createTempDirectory(t, { "recipe.css": recipe });
    const random = createRandom(2);
    const insertions = ["", "\0", "\x01", "\x03", "\x10", "\x7f", "\xff"];
    const signature = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
    const outcomes = Array.from({ length: CASE_COUNT }, (_, i) => {
        const chunks = createRandomChunks(random);
        // A chunk that is mutated before encoding has a valid CRC, and so reaches the decompressor.
        if (i % 4 >= 2) {
            const chunk = i % 4 === 2 ? random.pick(chunks) : chunks.at(-2);
            chunk[1] = mutateBytes(chunk[1], insertions, random);
        }
        const file = Buffer.concat([signature, ...chunks.map(encodeChunk)]);
        const bytes = i % 4 === 1 ? mutateBytes(file, insertions, random) : file;
        const outcome = assertSameOutcome(directory, recipe, {}, bytes);
        assert.ok(i % 4 > 0 || outcome, `valid image ${i} is rejected`);
        return outcome;
    });
    assertVariedOutcomes(outcomes);
});

test("encodings convert alike", (t) => {
    const directory = createTempDirectory(t);
    const cases = [
        ["windows-1252", Buffer.from("n;v\ncaf\xe9;2 \x80\n", "latin1"), true],
        ["shift_jis", Buffer.from("n,v\n\x95\x5c,2\n", "latin1"), true],
        ["utf-16le", Buffer.from("\uFEFFn\tv\r\né\t2\r\n", "utf16le"), true],
        ["utf-16", Buffer.from('\uFEFF{"é": 2}', "utf16le"), true],
        ["shift_jis", Buffer.from("n,v\n\x95,2\n", "latin1"), false],
        ["runes", Buffer.from("n,v\na,2\n"), false],
    ];
    for (const [encoding, bytes, isValid] of cases) {
        const outcome = assertSameOutcome(directory, "treemap", { data: "input", encoding }, bytes);
        assert.equal(outcome !== undefined, isValid, encoding);
    }
});

test("members with integer keys keep their order", () => {
    const data = Buffer.from('{"2024": 5, "2023": 3}');
    const [, ...leaves] = warren.generate("treemap", { data, order: "given" }).treemap;
    assert.deepEqual(
        leaves.map(({ name }) => name),
        ["2024", "2023"],
    );
});

test("the report names the columns and the omitted rows, except in a loaded map", () => {
    const data = Buffer.from("Ort,Menge\nUlm,120\nJena,45\nSumme,165\n");
    const map = warren.generate("treemap", { data });
    assert.deepEqual(map.tableReport, {
        summary:
            "names from 'Ort'; values from 'Menge'; total 165; left out as totals: 'Summe' (line 4)",
        nameColumns: ["Ort"],
        parentColumn: null,
        valueColumn: "Menge",
        hasHeader: true,
        total: 165,
        omissions: [{ name: "Summe", line: 4, reason: "total" }],
    });
    assert.equal(warren.open(map.write("json")).tableReport, null);
});

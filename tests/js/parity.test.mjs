// The WebAssembly build writes the same bytes as the native build.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { decode } from "fast-png";
import { load } from "warren-maps";

import { createTempDirectory, runNative, toFlags } from "./support/native.mjs";

const warren = await load();
const sampleTable = readFileSync(new URL("../../web/src/hoard.csv", import.meta.url));
const splitters = warren.displays.filter((display) => display.isSplitter).map(({ name }) => name);

function assertSameBytes(actual, expected, label) {
    if (!expected.equals(actual)) {
        const offset = expected.findIndex((byte, i) => byte !== actual[i]);
        const getExcerpt = (bytes) =>
            Buffer.from(bytes).toString("utf8", Math.max(0, offset - 60), offset + 60);
        assert.fail(
            `${label} differs at byte ${offset}:\n${getExcerpt(actual)}\n${getExcerpt(expected)}`,
        );
    }
}

/**
 * Asserts that both builds write identical bytes in `formats`, by default every format that
 * supports the map. Returns the directory with the native output.
 */
function assertParity(t, recipe, options, { formats, view = {}, files = {} } = {}) {
    const isText = recipe.includes("{");
    const directory = createTempDirectory(t, isText ? { ...files, "recipe.css": recipe } : files);
    const map = warren.generate(recipe, { ...options, files });
    const selectedFormats = warren.formats.filter(
        ({ name, mapKinds }) => formats?.includes(name) ?? mapKinds.includes(map.kind),
    );
    const outputs = selectedFormats.flatMap(({ extension }) => ["-o", `map.${extension}`]);
    const flags = toFlags({ ...options, ...view });
    runNative([isText ? "recipe.css" : recipe, ...flags, ...outputs], directory);
    for (const { name, extension, picture, pictureSuffix } of selectedFormats) {
        const expected = readFileSync(join(directory, `map.${extension}`));
        const isEmbedded = picture && !pictureSuffix;
        const pictureOption = isEmbedded && {
            picture: Buffer.from(JSON.parse(expected).image, "base64"),
        };
        const label = `${name} of ${flags.join(" ")}`;
        assertSameBytes(map.writeBytes(name, { ...view, ...pictureOption }), expected, label);
    }
    return directory;
}

for (const { name } of warren.recipes) {
    test(`${name} in every format`, (t) => {
        const data = name === "treemap" && { data: "hoard.csv" };
        // Some formats hold one level, and a building has several.
        const view = name === "building" ? { level: 1 } : {};
        assertParity(
            t,
            name,
            { seed: "9007199254740993", ...data },
            { files: { "hoard.csv": sampleTable }, view },
        );
    });

    if (warren.describe(name).variables.some((variable) => variable.property?.name === "display")) {
        test(`${name} with every splitter`, (t) => {
            for (const split of splitters) {
                assertParity(t, name, { seed: `ünï ${split}`, split }, { formats: ["json"] });
            }
        });
    }
}

test("towns, whose geometry is the most sensitive to rounding", (t) => {
    for (let seed = 0; seed < 8; seed++) {
        assertParity(t, "town", { seed }, { formats: ["json"] });
    }
});

test("treemap with every tiling", (t) => {
    for (const [split] of warren.properties.find(({ name }) => name === "tiling").words) {
        const files = { "hoard.csv": sampleTable };
        assertParity(
            t,
            "treemap",
            { seed: "1", data: "hoard.csv", split },
            { formats: ["json"], files },
        );
    }
});

test("every style and the players' view", (t) => {
    for (const { name: style } of warren.styles) {
        const view = { style, view: "player", scale: 12.5 };
        assertParity(
            t,
            "dungeon",
            { seed: "3", size: "40x30" },
            { formats: ["svg", "json"], view },
        );
    }
});

test("the far corner of a world", (t) => {
    const options = { seed: "1", span: 8, tiers: 20, at: `${2n ** 60n - 2n},${2n ** 60n - 2n}` };
    assertParity(t, "world", { ...options, window: "2x2" }, { formats: ["json"] });
});

test("a sketch with a byte order mark and CRLF line endings", (t) => {
    const rows = ["?".repeat(21), "??#####??????????????", "??#.<.+??????????????"];
    const sketch = [...rows, rows[1], ...Array(11).fill(rows[0])].join("\r\n");
    const files = { "sketch.txt": `\uFEFF${sketch}` };
    assertParity(t, "dungeon", { seed: "1", from: "sketch.txt" }, { formats: ["text"], files });
});

test("a boundary in longitude and latitude", (t) => {
    const ring = JSON.parse("[[13.4,52.5],[13.412,52.501],[13.41,52.508],[13.404,52.505]]");
    const polygon = { type: "Polygon", coordinates: [[...ring, ring[0]]] };
    const files = { "edge.geojson": JSON.stringify(polygon) };
    for (const recipe of ["partition", "town"]) {
        assertParity(
            t,
            recipe,
            { seed: "1", boundary: "edge.geojson" },
            { formats: ["geojson"], files },
        );
    }
});

test("tables with various delimiters, quoting and line endings", (t) => {
    const tables = [
        "name,value\na/x,1\na/y,2.5\nb,3",
        '\uFEFFBudget\r\n\r\nName;Value\r\n"two\nlines; ""quoted""";1,5\r\n\r\nünï;2,25\r\n',
        "name\tvalue\ra\t1\rb\t2\r",
        'name, value\n "a, b" , 1\nc, 2\n',
        'name,value\n5" nails,1\nc  ,2\n',
        'name\tnote\tvalue\n"a"\t\t1\n"b"\t"c"\t2\n',
        "4\t./a\n8\t./b/c.txt\n12\t./b\n20\t.\n",
        '{"name": "all", "children": [{"name": "a", "value": 1}, {"name": "b", "value": 2}]}',
    ];
    for (const table of tables) {
        const files = { "table.csv": table };
        assertParity(t, "treemap", { seed: "1", data: "table.csv" }, { formats: ["json"], files });
    }
});

test("textures in various PNG colour types and bit depths", (t) => {
    const recipe = `world { width: 24; height: 24; body: cube; }
        cube { width: 9; depth: 9; height: 9; wall: face; roof: face; }
        face { texture: paint; }
        paint { texture: "paint.png"; }`;
    const gray = "-colorspace gray -define png:color-type=0 -define png:bit-depth";
    const pngVariants = [
        "png24:-",
        "-interlace PNG png32:-",
        "-depth 8 -transparent red png24:-",
        "-depth 8 png48:-",
        "-transparent red png8:-",
        "-colors 3 -define png:bit-depth=2 -define png:color-type=3 png:-",
        `-monochrome ${gray}=1 png:-`,
        `-colorspace gray -depth 4 ${gray}=4 png:-`,
        "-transparent red -colorspace gray -depth 8 -define png:color-type=4 png:-",
    ];
    for (const kind of pngVariants) {
        const source = "-size 5x7 gradient:red-cyan -depth 8 -strip";
        const files = { "paint.png": execFileSync("convert", `${source} ${kind}`.split(" ")) };
        assertParity(t, recipe, { seed: kind }, { formats: ["json"], files });
    }
});

test("the tileset has the same pixels", (t) => {
    const directory = assertParity(t, "dungeon", { seed: "1" }, { formats: ["tmj"] });
    const decodePixels = (input) =>
        execFileSync("convert", ["png:-", "-depth", "8", "rgba:-"], { input });
    assertSameBytes(
        decode(warren.tileset()).data,
        decodePixels(readFileSync(join(directory, "map-tiles.png"))),
        "the tileset",
    );
});

test("error reports are identical", (t) => {
    const files = {
        "bad.css": 'a { name: "ünï 🗺"; min-widht: 6; }',
        "bad.csv": 'name,value\n"a\nb",1\n\nc,-2\n',
    };
    const directory = createTempDirectory(t, files);
    const cases = [
        [["bad.css"], () => warren.generate(files["bad.css"], { fileName: "bad.css" })],
        [
            ["treemap", "--data=bad.csv"],
            () => warren.generate("treemap", { data: "bad.csv", files }),
        ],
    ];
    for (const [args, generate] of cases) {
        assert.throws(generate, ({ report }) => {
            assert.throws(
                () => runNative([...args, "--seed=1", "--format=json"], directory),
                ({ stderr }) => String(stderr) === report,
                report,
            );
            return true;
        });
    }
});

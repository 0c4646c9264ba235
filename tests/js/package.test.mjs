// The package's API, error reporting and memory management.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { load, Tile, WarrenError } from "warren-maps";

const warren = await load();
const generateText = (recipe, options) => warren.generate(recipe, options).write("text");

/** Returns the total area of `rings` by the shoelace formula. */
function computeSignedArea(rings) {
    const getDoubleArea = ({ points }) =>
        points.reduce(
            (sum, [x, y], i) =>
                sum +
                x * points.at(i + 1 - points.length)[1] -
                y * points.at(i + 1 - points.length)[0],
            0,
        );
    return rings.reduce((sum, ring) => sum + getDoubleArea(ring) / 2, 0);
}

test("the package and the core have the same version", () => {
    const manifest = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url)));
    assert.equal(warren.version, manifest.version);
});

test("equivalent recipe, seed and setting arguments generate the same map", () => {
    const expected = generateText("dungeon", {
        seed: "42",
        size: "40x30",
        doors: "50%",
        "highlight-loops": "no",
    });
    const { text } = warren.recipes.find(({ name }) => name === "dungeon");
    const settings = {
        size: [40, 30],
        doors: 0.5,
        "highlight-loops": false,
        loops: undefined,
        from: null,
    };
    assert.equal(generateText(text, { seed: 42, ...settings }), expected);
    assert.equal(warren.compile("dungeon", settings).generate(42n).write("text"), expected);
    assert.notEqual(generateText("dungeon", { seed: 43, ...settings }), expected);
});

test("map.seed reproduces a map generated without a seed", () => {
    const map = warren.generate("maze");
    assert.equal(generateText("maze", { seed: map.seed }), map.write("text"));
});

/** Returns the tile of a feature, or of a door, which in a thin level is on a cell edge. */
function getTile(level, { x, y, side }) {
    const column = level.isThick ? x : 2 * x + (side === "west" ? 0 : 1);
    const row = level.isThick ? y : 2 * y + (side === "north" ? 0 : 1);
    return level.tiles[row * level.columns + column];
}

test("tiles match the text format, and are consistent with doors, features and rooms", () => {
    for (const [recipe, theme] of Object.entries({ dungeon: "fortress", undercity: "city" })) {
        const map = warren.generate(recipe, { seed: "7", levels: 2, theme });
        assert.equal(map.levels.length, 2);
        for (const [index, level] of map.levels.entries()) {
            const text = map.write("text", { level: index + 1 });
            assert.equal(Buffer.from(level.tiles).toString(), text.replaceAll("\n", ""));
            assert.equal(level.columns, text.indexOf("\n"));
            assert.ok(level.doors.length > 5);
            for (const door of level.doors) {
                assert.equal(
                    getTile(level, door),
                    door.kind === "secret" ? Tile.SecretDoor : Tile.Door,
                );
            }
            assert.equal(
                getTile(
                    level,
                    level.features.find(({ kind }) => kind === "stairs-up"),
                ),
                Tile.StairsUp,
            );
            const inRoom = level.features.find(({ kind }) => kind === "pillar") ?? level.props[0];
            assert.ok(level.roomAt(inRoom.x, inRoom.y) && !level.roomAt(-1, 0));
            assert.equal(level.spaces.filter(({ isRoom }) => isRoom).length, level.rooms.length);
            for (const [i, room] of level.rooms.entries()) {
                const [exit] = level.spaces[i].exits;
                const { left, top, right, bottom } = room.bounds;
                assert.equal(level.roomAt((left + right) >> 1, (top + bottom) >> 1) ?? room, room);
                assert.ok(level.spaces[exit.to].exits.some(({ to }) => to === i));
                const { box } = map.regions.get(room.region);
                assert.ok(box.left < right && box.right > left && box.top < bottom);
            }
        }
    }
});

test("regions form a tree, and each outline encloses its region's area", () => {
    const recipe = "land {\n  display: voronoi; size: 300x200; iterations-count: 10; }";
    const { regions } = warren.generate(recipe, { seed: "1" });
    const allRegions = [...regions];
    assert.ok(allRegions.length === regions.count && allRegions.length > 256);
    for (const region of allRegions) {
        assert.equal(regions.find(region.path), region);
        assert.ok(region.children.every((child) => child.parent === region));
        assert.ok(Math.abs(computeSignedArea(region.outline()) - region.area) < 1e-6);
    }
    const { box, line, childCount } = regions.at(100, 50);
    assert.ok(box.left <= 100 && box.right >= 100 && box.top <= 50 && box.bottom >= 50);
    assert.deepEqual([line, childCount], [1, 0]);
    assert.ok(regions.contacts().every(({ first, second }) => first.box.right >= second.box.left));
    assert.deepEqual(
        [regions.at(-1, 0), regions.find("0.9999"), regions.get(0.5)],
        [undefined, undefined, undefined],
    );
});

test("world coordinates are exact above 2^53, and a route reaches its destination", () => {
    const world = warren.compile("world", { span: 8, tiers: 20 }).world("deep");
    assert.equal(world.side, 2n ** 60n);
    const at = { x: 2n ** 59n + 1n, y: 3n };
    const level = world.level(at);
    assert.deepEqual(level.worldPart, { ...at, columns: 1n, rows: 1n, tier: 0 });
    const pair = world.window(at, 2, 1).write("text").split("\n");
    const left = pair.map((line) => line.slice(0, level.levels[0].columns)).join("\n");
    assert.equal(left, level.write("text"));
    assert.equal(world.overview(at, 1).levels[0].width, 8);

    const destination = { x: at.x + 2n, y: 5n };
    let [position, steps] = [at, 0];
    for (; (position.x !== destination.x || position.y !== destination.y) && steps < 100; steps++) {
        position = world.route(position, destination);
    }
    assert.deepEqual(position, destination);
    assert.throws(() => world.level({ x: 2 ** 59, y: 0 }), /BigInt/);
    assert.throws(() => world.level({ x: 2n ** 64n, y: 0 }), /BigInt/);
    assert.throws(() => world.level({ x: -world.side - 1n, y: 0 }), WarrenError);
});

test("town parts match the GeoJSON features", () => {
    const map = warren.generate("town", { seed: "1", size: "500x400" });
    const { features } = JSON.parse(map.write("geojson"));
    for (const kind of ["ward", "building", "street"]) {
        const parts = map.town.parts.filter((part) => part.kind === kind);
        const written = features.filter(({ properties }) => properties.kind === kind);
        assert.ok(parts.length > 0);
        assert.deepEqual(
            parts.map(({ region }) => map.regions.get(region).path),
            written.map(({ properties }) => properties.path),
        );
    }
    assert.equal(warren.generate("maze").town, null);
});

test("a port's piers and points of interest match the GeoJSON features", () => {
    const map = warren.generate("town", { seed: "1", population: 1500, coast: true });
    const written = JSON.parse(map.write("geojson")).features.map(({ properties }) => properties);
    const selectKind = (items, expected) => items.filter(({ kind }) => kind === expected);
    const describe = ({ number, type, name, owner, note }) => [number, type, name, owner, note];
    assert.ok(map.town.pois.length > 0 && selectKind(written, "pier").length > 0);
    assert.deepEqual(map.town.pois.map(describe), selectKind(written, "poi").map(describe));
    assert.equal(selectKind(map.town.parts, "pier").length, selectKind(written, "pier").length);
});

test("a treemap of row objects has areas proportional to their values", () => {
    const data = [
        { name: "a", value: 1 },
        { name: "b", value: 3 },
    ];
    const [root, ...leaves] = warren.generate("treemap", { data, padding: 0 }).treemap;
    const getArea = ({ box }) => (box.right - box.left) * (box.bottom - box.top);
    assert.equal(root.value, 4);
    assert.deepEqual(leaves.map(({ name }) => name).sort(), ["a", "b"]);
    assert.ok(
        leaves.every((leaf) => Math.abs(getArea(leaf) / getArea(root) - leaf.value / 4) < 1e-9),
    );
    assert.throws(() => warren.generate("treemap", { data: [{ name: "a", value: NaN }] }), /NaN/);
});

test("a saved map round-trips as text, bytes and parsed JSON", () => {
    const map = warren.generate("undercity", { seed: "5" });
    const saved = map.write("json");
    for (const contents of [saved, Buffer.from(saved), JSON.parse(saved)]) {
        assert.equal(warren.open(contents).write("svg"), map.write("svg"));
    }
    assert.throws(() => warren.open(saved.slice(0, 500), "cut.json"), { file: "cut.json" });
    assert.throws(() => warren.open("{}"), WarrenError);
});

test("the passes option stops generation early, and require searches for a seed", () => {
    const recipe = warren.compile("dungeon");
    const { passes } = recipe.generate("1");
    assert.equal(recipe.generate("1", { passes: 1 }).levels[0].doors.length, 0);
    assert.equal(
        recipe.generate("1", { passes: passes.length }).write("text"),
        recipe.generate("1").write("text"),
    );
    const rooms = recipe.generate("1").levels[0].rooms.length;
    const found = recipe.generate("1", { require: `rooms>${rooms}` });
    assert.ok(found.levels[0].rooms.length > rooms && found.seed.startsWith("1-"));
    assert.throws(() => recipe.generate("1", { require: "rooms>9999", tries: 3 }), {
        code: "impossible",
    });
});

test("budget limits the work of a map, unless the recipe has a variable of that name", () => {
    const expected = warren.generate("partition", { seed: 1 }).write("geojson");
    assert.equal(warren.generate("partition", { seed: 1, budget: 5e9 }).write("geojson"), expected);
    assert.throws(() => warren.generate("partition", { seed: 1, budget: 100 }), {
        code: "limit",
        message: /'region' exceeds the work budget of 100 units/,
    });
    for (const budget of [0, 1.5, "many"]) {
        assert.throws(() => warren.compile("partition", { budget }), { code: "usage" });
    }
    const recipe = ":root { --budget: 9; } a { size: var(--budget); }";
    assert.equal(warren.compile(recipe, { budget: 5 }).variables[0].value, "5");
});

test("budget applies to a recipe that imports a file", () => {
    const recipe = '@import "base.css";';
    const files = { "base.css": '@import "partition";' };
    assert.throws(() => warren.generate(recipe, { files, budget: 100 }), { code: "limit" });
    files["base.css"] = ":root { --budget: 9; } a { size: var(--budget); }";
    assert.equal(warren.compile(recipe, { files, budget: 5 }).variables[0].value, "5");
});

test("a treemap uses its seed only if it or an import has a random value", () => {
    const data = [{ name: "a", value: 1 }];
    const files = { "colors.css": "treemap { padding: random(1, 3); }" };
    assert.equal(warren.compile("treemap", { data }).usesSeed, false);
    const text = '@import "treemap"; @import "colors.css";';
    assert.equal(warren.compile(text, { data, files }).usesSeed, true);
    assert.equal(warren.compile("maze").usesSeed, true);
});

test("a recipe has warnings, and a setting without effect is an error", () => {
    const { warnings } = warren.compile("a { size: 9; body: b; }\n  c { size: 1; }");
    assert.deepEqual(
        warnings.map(({ file, line, column }) => [file, line, column]),
        [["recipe.css", 2, 3]],
    );
    assert.match(warnings[0].report, /^recipe.css:2:3: warning: this selector never matches/);

    const settings = { doors: 0, locks: 3 };
    assert.throws(() => warren.generate("dungeon", settings), {
        code: "usage",
        message: /^--locks 3: this has no effect with --doors 0/,
    });
    const inactive = warren
        .describe("dungeon", settings)
        .variables.filter(({ inactiveReason }) => inactiveReason !== null);
    assert.deepEqual(
        inactive.map(({ name }) => name),
        ["locks"],
    );
});

test("an error has its line and column", () => {
    assert.throws(() => warren.generate("a {\n  min-widht: 6;\n}", { fileName: "crypt.css" }), {
        name: "WarrenError",
        code: "input",
        line: 2,
        column: 3,
        length: 9,
        message: /^crypt.css:2:3: unknown property 'min-widht'; did you mean 'min-width'/,
    });
});

test("invalid arguments are rejected, not coerced", () => {
    const map = warren.generate("dungeon", { seed: "1" });
    const cases = [
        [() => warren.generate("dungon"), /did you mean 'dungeon'/],
        [() => warren.generate(), /built-in name/],
        [() => warren.generate("dungeon", { secretDors: 0 }), /secret-doors/],
        [() => warren.generate("dungeon", { from: () => "" }), /got function/],
        [() => warren.generate("dungeon", { size: [1e9, 1e9] }), /limit|most|max/],
        [() => warren.generate("dungeon", { seed: 2 ** 60 }), /BigInt/],
        [() => warren.generate("dungeon", { seed: "a\0b" }), /NUL/],
        [() => warren.generate("dungeon", { size: "9x9\0" }), /NUL/],
        [() => warren.generate("dungeon", { passes: -1 }), /passes must be/],
        [
            () => warren.generate("dungeon", { from: "package.json" }),
            /'package.json' was not given/,
        ],
        [
            () =>
                warren.generate("town", {
                    boundary: Buffer.from("[".repeat(200_000) + "]".repeat(200_000)),
                }),
            /deep|nest/,
        ],
        [() => warren.generate("treemap", { data: Buffer.from([0xff, 0xfe, 0x61, 0]) }), /UTF-8/],
        [
            () => warren.generate("treemap", { data: Buffer.from('name,value\n"a,1\n') }),
            /^WarrenError: data:2: /,
        ],
        [() => map.write(), /format must be a string/],
        [() => map.write("png"), /png/],
        [() => map.write("uvtt"), /picture|image/],
        [() => map.write("text", { view: "players" }), /unknown view/],
        [() => map.write("text", { veiw: "player" }), /unknown option 'veiw'/],
        [() => map.write("text", { level: 2 ** 32 + 1 }), /level must be/],
        [() => map.write("svg", { scale: NaN }), /scale must be/],
        [() => map.draw({ medium: "paper" }), /unknown medium/],
    ];
    for (const [call, message] of cases) {
        assert.throws(
            call,
            (error) => error instanceof WarrenError && message.test(String(error)),
            String(call),
        );
    }
    assert.equal(map.write("text"), generateText("dungeon", { seed: "1" }));
});

test("an exception from a canvas propagates, and the instance remains usable", () => {
    const drawing = warren.generate("dungeon", { seed: "1" }).draw();
    const svg = drawing.svg();
    const parts = {
        canvas: { width: 9, height: 9 },
        createImageData: () => assert.fail("canvas failure"),
    };
    const context = new Proxy(parts, { get: (_, name) => parts[name] ?? (() => {}) });
    assert.throws(() => drawing.paint(context), /canvas failure/);
    assert.equal(drawing.svg(), svg);
});

test("painting part of a large canvas gives the pixels of a canvas of that size", () => {
    const drawing = warren.generate("dungeon", { seed: "1" }).draw();
    class RecordedImage {
        constructor(bytes = [], width, height) {
            Object.assign(this, { bytes: Buffer.from(bytes), width, height });
        }
    }
    const recordImages = (canvas, size) => {
        const images = [];
        const parts = {
            canvas,
            createImageData: () => new RecordedImage(),
            putImageData: (...parameters) => images.push(parameters),
            getTransform: () => ({ a: 1, b: 0 }),
        };
        const context = new Proxy(parts, { get: (_, name) => parts[name] ?? (() => {}) });
        drawing.paint(context, undefined, size);
        return images;
    };
    const [small, large] = [
        { width: 61, height: 47 },
        { width: 200, height: 100 },
    ];
    const images = recordImages(large, small);
    assert.equal(images[0][0].bytes.length, 4 * small.width * small.height);
    assert.deepEqual(images, recordImages(small));
    assert.throws(() => recordImages(large, { width: 0, height: 1 }), /size\.width must be/);
    assert.throws(() => recordImages(large, { width: 1 }), /size\.height must be/);
});

test("memory is bounded in a long loop, and evicted maps are recreated identically", async () => {
    const instance = await load(warren.module);
    const from = Buffer.from(`${"?".repeat(21)}\n`.repeat(15));
    const retainedMap = instance.generate("dungeon", { seed: "kept", from });
    const drawing = retainedMap.draw();
    const expected = [retainedMap.write("json"), drawing.svg()];
    from.fill(0);
    const generateManyMaps = (first, count) => {
        for (let i = first; i < first + count; i++) {
            const map = instance.generate("maze", { seed: i, size: [12, 10 + (i % 20)] });
            map.write("text");
            map.draw();
            assert.throws(() => instance.generate(`/* ${"x".repeat(20_000)} */ a { b: ${i} }`));
        }
    };
    generateManyMaps(0, 200);
    const size = instance.memorySize;
    generateManyMaps(200, 1000);
    assert.ok(instance.memorySize - size <= 1 << 18, `grew from ${size} to ${instance.memorySize}`);
    assert.deepEqual([retainedMap.write("json"), drawing.svg()], expected);
});

test("large maps are evicted to bound memory", async () => {
    const instance = await load(warren.module);
    for (let seed = 0; seed < 8; seed++) {
        instance.generate("a { display: bsp-tree; size: 99999; iterations-count: 20; }", { seed });
    }
    assert.ok(instance.memorySize < 224 << 20, `${instance.memorySize} bytes`);
});

test("a released map frees its memory and remains valid", async () => {
    const instance = await load(warren.module);
    const recipe = instance.compile("town");
    const first = recipe.generate(0);
    const drawing = first.draw();
    const expected = [first.write("json"), drawing.svg()];
    first.release();
    first.release();
    const size = instance.memorySize;
    for (let iteration = 0; iteration < 12; iteration++) {
        recipe.generate(0).release();
    }
    assert.equal(instance.memorySize, size);
    assert.deepEqual([first.write("json"), drawing.svg()], expected);
});

test("the examples in the manual run", async () => {
    const manual = readFileSync(new URL("../../docs/javascript.md", import.meta.url), "utf8");
    const blocks = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
    const source = `const console = { log() {} };\n${blocks.join("")}`;
    const resolved = source.replaceAll(/(?<=from ")warren-maps[^"]*/g, (name) =>
        import.meta.resolve(name),
    );
    assert.ok(blocks.length > 3);
    await import(`data:text/javascript,${encodeURIComponent(resolved)}`);
});

// The entry point "warren-maps/levels", with the full package as the oracle.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { load as loadFull, WarrenError } from "warren-maps";
import { load as loadLevels } from "warren-maps/levels";

/** The size that docs/javascript.md states, with a margin for growth. */
const MAX_GZIPPED_KILOBYTES = 520;

const [full, reduced] = await Promise.all([loadFull(), loadLevels()]);
const keepRecipe = readFileSync(new URL("../../examples/game/keep.css", import.meta.url), "utf8");

/** Returns what a game can read from `level`, as plain data. */
function readLevel(level) {
    const { tiles, rooms, doors, features, props, terrain, spaces, wandering, worldExits } = level;
    const freeCells = rooms.map((room) => level.pickFreeCell("goblin", room)).filter(Boolean);
    const paths = freeCells.slice(0, 3).map((cell) => level.findPath(freeCells.at(-1), cell));
    const contents = { tiles, rooms, doors, features, props, terrain, spaces, wandering };
    return { ...contents, worldExits, freeCells, paths, storey: level.storey };
}

/** Returns what a game can read from `map`, as plain data. */
function readMap(map) {
    const { kind, seed, hook, stats, passes, town, building, treemap, tableReport } = map;
    const views = kind === "levels" ? ["gm", "player"] : [];
    return {
        ...{ kind, seed, hook, stats, passes, town, building, treemap, tableReport },
        maze: map.levels[0]?.rooms.length > 0 ? null : map.maze,
        regionPaths: Array.from(map.regions, ({ path }) => path),
        levels: map.levels.map(readLevel),
        texts: views.map((view) => map.write("text", { view })),
    };
}

const THEMES = "tomb temple fortress prison mine cave sewer laboratory none".split(" ");
const SPLITTERS = full.displays.filter(({ isSplitter }) => isSplitter).map(({ name }) => name);
const CASES = [
    ...THEMES.map((theme) => ["dungeon", { theme }]),
    ...SPLITTERS.map((split) => ["dungeon", { split, theme: "tomb" }]),
    ["dungeon", {}],
    ["dungeon", { levels: 2, rooms: 12, corridorWidth: 2, symmetry: "left-right" }],
    ["dungeon", { from: "sketch.txt", files: { "sketch.txt": `${"?".repeat(31)}\n`.repeat(21) } }],
    ["undercity", {}],
    ["world", {}],
    ["maze", {}],
    ["maze", { algorithm: "wilson", loops: 3 }],
    ["maze", { lattice: "hex" }],
    [keepRecipe, {}],
];

test("the maps equal those of the full package", () => {
    for (const [recipe, settings] of CASES) {
        for (const seed of [1, 2]) {
            const [actual, expected] = [reduced, full].map((warren) =>
                readMap(warren.generate(recipe, { ...settings, seed })),
            );
            assert.deepEqual(actual, expected);
        }
    }
});

test("every omitted feature throws an error that names the full entry point", () => {
    const map = reduced.generate("dungeon", { seed: 1 });
    const listOmitted = (table) =>
        full[table].filter(({ name }) => !reduced[table].some((row) => row.name === name));
    const actions = [
        ...listOmitted("recipes").flatMap(({ name }) => [
            () => reduced.generate(name),
            () => reduced.generate(`@import "${name}";`),
        ]),
        ...listOmitted("formats").map((format) => () => map.write(format.name)),
        ...["town", "treemap", "cube", "building-plan"].flatMap((display) => [
            () => reduced.generate(`${display} { size: 300; }`),
            () => reduced.generate(`root { display: ${display}; size: 300; }`),
        ]),
        () => map.draw(),
        () => map.pages(),
        () => map.edit([]),
        () => map.enter(1),
        () => map.pick(0, 0),
        () => map.project(0, 0),
        () => map.write("tmj", { tileset: {} }),
        () => reduced.book([map]),
        () => reduced.tileset(),
        () => reduced.open("{}"),
    ];
    for (const action of actions) {
        assert.throws(
            action,
            (error) => error instanceof WarrenError && /import .warren-maps\W /.test(error.message),
            String(action),
        );
    }
    assert.equal(map.write("text"), full.generate("dungeon", { seed: 1 }).write("text"));
});

test("it knows the name of every display of the full package", () => {
    const listNames = ({ displays }) => displays.map(({ name }) => name).toSorted();
    assert.deepEqual(listNames(reduced), listNames(full));
});

test("a loop over seeds evicts maps, and they remain valid", () => {
    const maps = Array.from({ length: 40 }, (_, seed) => reduced.generate("maze", { seed }));
    assert.equal(maps[0].write("text"), full.generate("maze", { seed: 0 }).write("text"));
});

test("the WebAssembly stays within its download size", () => {
    const bytes = readFileSync(new URL(import.meta.resolve("warren-maps/warren-levels.wasm")));
    const kilobytes = gzipSync(bytes, { level: 9 }).length / 1000;
    assert.ok(kilobytes < MAX_GZIPPED_KILOBYTES, `${kilobytes} KB gzipped`);
});

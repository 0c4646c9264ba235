// Mazes on lattices from JavaScript: the graph, outlines, solutions and books.
import assert from "node:assert/strict";
import { test } from "node:test";

import { encode } from "fast-png";
import { load } from "warren-maps";

import { createTempDirectory, runNative, toFlags } from "./support/native.mjs";

const warren = await load();
const lattices = warren.properties.find(({ name }) => name === "lattice").words.flat();

/** A black disc on white. */
const mask = encode({
    width: 40,
    height: 40,
    channels: 1,
    data: Uint8Array.from({ length: 1600 }, (_, i) =>
        Math.hypot((i % 40) - 20, Math.floor(i / 40) - 20) < 18 ? 0 : 255,
    ),
});

test("every lattice gives the same bytes as the command", (t) => {
    const directory = createTempDirectory(t, { "disc.png": mask });
    for (const [index, lattice] of lattices.entries()) {
        const options = { lattice, size: "9x7", loops: 2, solution: "yes", seed: index };
        for (const extra of [{ algorithm: "wilson" }, { mask: "disc.png" }]) {
            const map = warren.generate("maze", {
                ...options,
                ...extra,
                files: { "disc.png": mask },
            });
            for (const format of ["json", "svg"]) {
                const flags = toFlags({ ...options, ...extra, format });
                assert.equal(map.write(format), String(runNative(["maze", ...flags], directory)));
            }
        }
    }
});

test("the graph has cells, passages and a solution along them", () => {
    for (const lattice of ["square", "hex", "voronoi"]) {
        const map = warren.generate("maze", { lattice, size: "8x6", seed: 1 });
        const { cells, passages, solutions } = map.maze;
        assert.equal(map.kind, lattice === "square" ? "levels" : "maze");
        assert.equal(passages.length, cells.length - 1);
        assert.ok(cells.every(({ outline }) => outline[0].points.length >= 3));
        const keys = new Set(
            passages.flatMap(({ from, to }) => [`${from} ${to}`, `${to} ${from}`]),
        );
        const [solution] = solutions;
        assert.equal(solution.length, JSON.parse(map.write("stats")).solution);
        assert.ok(solution.slice(1).every((cell, i) => keys.has(`${solution[i]} ${cell}`)));
        assert.deepEqual(warren.open(map.write("json")).maze, map.maze);
    }
    assert.equal(warren.generate("partition", { seed: 1 }).maze, null);
});

test("the option solution shows or hides the solution", () => {
    const options = { lattice: "polar", seed: 1 };
    const plain = warren.generate("maze", options);
    const solved = warren.generate("maze", { ...options, solution: true });
    assert.equal(plain.write("svg", { solution: true }), solved.write("svg"));
    assert.equal(solved.draw({ solution: false }).svg(), plain.write("svg"));
    assert.throws(() => plain.write("svg", { solution: "yes" }), { code: "usage" });
    assert.throws(() => plain.write("text"), /without square tiles/);
});

test("a book has more maps than the cache, and then their solutions", () => {
    const recipe = warren.compile("maze", { lattice: "hex", size: "6x6" });
    const maps = Array.from({ length: 40 }, (_, seed) => recipe.generate(seed));
    const pages = warren.book(maps, { perPage: 6, paper: "letter" });
    assert.equal(pages.length, 14);
    assert.match(pages[6], /Maze 40/);
    assert.match(pages[13], /Solution 40/);
    assert.deepEqual(
        pages.map((page) => page.includes('id="solution-1"')),
        pages.map((_, index) => index >= 7),
    );
    assert.equal(warren.book(maps, { perPage: 6, solution: false }).length, 7);
    assert.throws(() => warren.book([]), { code: "usage" });
    assert.throws(() => warren.book([{}]), { code: "usage" });
});

// Treemaps agree with d3-hierarchy on generated data.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as d3 from "d3-hierarchy";

import { createTempDirectory, runNative, toFlags } from "./support/native.mjs";

const TILINGS = [
    [{ split: "squarify" }, d3.treemapSquarify.ratio(1)],
    [{ split: "squarify", "aspect-ratio": 1.618 }, d3.treemapSquarify.ratio(1.618)],
    [{ split: "binary" }, d3.treemapBinary],
    [{ split: "slice-dice" }, d3.treemapSliceDice],
];

/** Returns a tree of depth at most 3 with random leaf values, determined by `seed`. */
function createRandomTree(seed) {
    let state = seed;
    let count = 0;
    const nextRandom = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
    const createNode = (depth) => {
        const name = `n${count++}`;
        if (depth === 3 || (depth > 0 && nextRandom() < 0.3)) {
            return { name, value: 1 + 1000 * nextRandom() ** 3 };
        }
        const length = (depth === 0 ? 2 : 1) + Math.floor(nextRandom() * 8);
        return { name, children: Array.from({ length }, () => createNode(depth + 1)) };
    };
    return createNode(0);
}

/** Maps the name of each GeoJSON feature to its [left, top, right, bottom]. */
function getBoxesByName(collection) {
    return new Map(
        collection.features.map(({ properties, geometry }) => {
            const xs = geometry.coordinates[0].map(([x]) => x);
            const ys = geometry.coordinates[0].map(([, y]) => y);
            const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
            return [properties.name, box];
        }),
    );
}

for (const [options, tile] of TILINGS) {
    test(`${toFlags(options).join(" ")} matches d3's leaf rectangles`, (t) => {
        for (let seed = 0; seed < 8; seed++) {
            const data = createRandomTree(seed + 1);
            const order = seed % 2 ? "given" : "value";
            const padding = seed % 4 < 2 ? 0 : 2;
            const size = seed < 4 ? [900, 500] : [430, 710];
            const root = d3.hierarchy(data).sum((node) => node.value);
            if (order === "value") {
                root.sort((a, b) => b.value - a.value);
            }
            d3.treemap().size(size).tile(tile).padding(padding)(root);

            const directory = createTempDirectory(t, { "tree.json": JSON.stringify(data) });
            const flags = toFlags({ ...options, order, padding, size: size.join("x") });
            const args = ["treemap", "--data=tree.json", "--format=geojson", ...flags];
            const boxes = getBoxesByName(JSON.parse(runNative(args, directory)));
            const leaves = root.leaves().filter(({ x0, y0, x1, y1 }) => x1 > x0 && y1 > y0);
            assert.equal(boxes.size, leaves.length);
            for (const { data, x0, y0, x1, y1 } of leaves) {
                const box = boxes.get(data.name);
                const deviations = [x0, y0, x1, y1].map((value, i) => Math.abs(value - box[i]));
                assert.ok(Math.max(...deviations) < 1e-6, `seed ${seed}, ${data.name}: ${box}`);
            }
        }
    });
}

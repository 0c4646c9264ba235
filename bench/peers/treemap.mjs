// The peer of treemap.c. `treemap.mjs FAN_OUT DEPTH ROUND_COUNT` prints d3's minimum CPU time in
// milliseconds for building and laying out the hierarchy, and for the layout only.
import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";

import { getCpuSeconds } from "../harness.mjs";

const [fanOut, depth, roundCount] = process.argv.slice(2).map(Number);
let state = 1;

function createNode(level) {
    if (level === depth) {
        state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
        return { name: "node", value: 1 + (state >>> 12) };
    }
    return { name: "node", children: Array.from({ length: fanOut }, () => createNode(level + 1)) };
}

const getCpuMilliseconds = () => 1000 * getCpuSeconds();
const data = createNode(0);
const computeLayout = treemap().size([1200, 750]).tile(treemapSquarify.ratio(1));
let totalTime = Infinity;
let layoutTime = Infinity;
for (let round = 0; round < roundCount; round++) {
    const start = getCpuMilliseconds();
    const root = hierarchy(data)
        .sum((node) => node.value)
        .sort((a, b) => b.value - a.value);
    const layoutStart = getCpuMilliseconds();
    computeLayout(root);
    const end = getCpuMilliseconds();
    totalTime = Math.min(totalTime, end - start);
    layoutTime = Math.min(layoutTime, end - layoutStart);
}
console.log(totalTime, layoutTime);

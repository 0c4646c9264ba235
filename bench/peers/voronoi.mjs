// The peer of split.c. Prints d3's minimum CPU time in milliseconds for 100,000 cell polygons.
import { Delaunay } from "d3-delaunay";

const SITE_COUNT = 100000;
let best = Infinity;
for (let round = 0; round < 8; round++) {
    const start = process.cpuUsage();
    const points = new Float64Array(2 * SITE_COUNT).map(() => 1000 * Math.random());
    const diagram = new Delaunay(points).voronoi([0, 0, 1000, 1000]);
    const cells = Array.from({ length: SITE_COUNT }, (_, site) => diagram.cellPolygon(site));
    const { user, system } = process.cpuUsage(start);
    best = cells.every(Boolean) ? Math.min(best, (user + system) / 1000) : best;
}
console.log(best);

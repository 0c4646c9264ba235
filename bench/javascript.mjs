// Compares Warren with rot.js. Both sides produce an array with a byte for each tile, and run for
// the same number of rounds.
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";

import { Map as RotMap, RNG } from "rot-js";
import { load } from "warren-maps";

import { createTimer, runBenchmark } from "./harness.mjs";

const warren = await load();

/** Returns the peer that runs the rot.js generator `name`. */
function createRotPeer(name, width, height) {
    const run = (seed) => {
        RNG.setSeed(seed);
        const tiles = new Uint8Array(width * height);
        new RotMap[name](width, height).create((x, y, tile) => (tiles[y * width + x] = tile));
        return tiles;
    };
    return { name: `rot.js ${name}`, time: createTimer(run) };
}

/** Returns a timer that generates `recipe` in JavaScript and reads its tiles. */
const createTilesTimer = (recipe, settings) =>
    createTimer((seed) => warren.generate(recipe, { ...settings, seed }).levels[0].tiles);

const stopwatch = join(dirname(process.env.WARREN ?? "build/warren"), "bench", "stopwatch");
/** Returns a timer that generates `recipe` and its tiles in the native stopwatch program. */
const createNativeTimer = (recipe, settings) => (firstSeed, callCount) => {
    const pairs = Object.entries(settings).map((pair) => pair.join("="));
    return parseFloat(
        execFileSync(stopwatch, ["round", recipe, pairs.join(" "), firstSeed, callCount]),
    );
};

const BARE_DUNGEON = { size: "80x50", theme: "none" };

// A thin wall occupies its own tile, so an undercity of 40x25 cells matches the peer's 81x51.
for (const [job, recipe, settings, peerSize, targets] of [
    ["Bare dungeon, 80x50", "dungeon", BARE_DUNGEON, [80, 50], [10, 5]],
    ["Default dungeon, furnished and with its text", "dungeon", {}, [80, 50], [3, 2]],
    [
        "Bare undercity, 81x51 tiles",
        "undercity",
        { size: "40x25", theme: "none" },
        [81, 51],
        [10, 5],
    ],
    ["Furnished undercity, 81x51 tiles", "undercity", { size: "40x25" }, [81, 51], []],
]) {
    const peer = createRotPeer("Uniform", ...peerSize);
    const [native, tiles] = [
        createNativeTimer(recipe, settings),
        createTilesTimer(recipe, settings),
    ];
    runBenchmark({ job: `${job}, in C`, warren: native, peer, target: targets[0] });
    runBenchmark({ job: `${job}, from JavaScript`, warren: tiles, peer, target: targets[1] });
}
runBenchmark({
    job: "Bare dungeon, 80x50, from JavaScript",
    warren: createTilesTimer("dungeon", BARE_DUNGEON),
    peer: createRotPeer("Digger", 80, 50),
});

for (const [split, peer] of [
    ["none", "EllerMaze"],
    ["bsp-tree", "DividedMaze"],
]) {
    runBenchmark({
        job: `Maze, 250x250, split ${split}, from JavaScript`,
        warren: createTilesTimer("maze", { size: "250x250", split }),
        peer: createRotPeer(peer, 501, 501),
    });
}

const rows = Array.from({ length: 250 }, (_, i) => ({ name: `${i % 9}/${i}`, value: 1 + i }));
for (const { name } of warren.recipes) {
    const data = name === "treemap" ? rows : undefined;
    runBenchmark({
        job: `Default ${name} to SVG, from JavaScript`,
        warren: createTimer((seed) => warren.generate(name, { seed, data }).write("svg")),
    });
}

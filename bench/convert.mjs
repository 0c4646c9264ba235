// Usage: node bench/convert.mjs BUILD_DIRECTORY
// Times whole runs of `warren convert` by the clock, on all cores. If $BENCH_BASELINE is the path
// of another build's command, that one saves the maps, so that both draw the same content, and each
// row has the ratio to it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { runBenchmark } from "./harness.mjs";

const JOBS = [
    { recipe: "dungeon", format: "png", target: 2 },
    { recipe: "dungeon", format: "uvtt", target: 2 },
    { recipe: "town", format: "png", target: 2 },
    { recipe: "dungeon", format: "pdf", target: 2 },
    { recipe: "town", format: "pdf", target: 3 },
];

const command = resolve(process.argv[2] ?? "build", "warren");
const baseline = process.env.BENCH_BASELINE;

function runCommand(program, commandArguments) {
    execFileSync(program, commandArguments, { stdio: ["ignore", "ignore", "inherit"] });
}

/** Returns a timer of `program` for runBenchmark, which measures wall-clock seconds. */
const createProcessTimer = (program, commandArguments) => (_firstSeed, callCount) => {
    const start = performance.now();
    for (let i = 0; i < callCount; i++) {
        runCommand(program, commandArguments);
    }
    return (performance.now() - start) / 1000;
};

const directory = mkdtempSync(join(tmpdir(), "warren-bench-"));
try {
    for (const recipe of new Set(JOBS.map((job) => job.recipe))) {
        const path = join(directory, `${recipe}.json`);
        execFileSync(baseline || command, [recipe, "--seed", "1", "-o", path], { stdio: "pipe" });
    }
    for (const { recipe, format, target } of JOBS) {
        const commandArguments = ["convert", join(directory, `${recipe}.json`), "--format", format];
        runBenchmark({
            job: `Saved ${recipe} to ${format.toUpperCase()}, whole process, all cores`,
            warren: createProcessTimer(command, commandArguments),
            ...(baseline && {
                peer: { name: "baseline", time: createProcessTimer(baseline, commandArguments) },
                target,
            }),
        });
    }
} finally {
    rmSync(directory, { recursive: true });
}

// Searches for slow cases that the other benchmarks do not cover. It times each built-in recipe with
// each splitter, theme and lattice and in each format, at three sizes and through four interfaces.
//
//   node bench/sweep.mjs BUILD_DIRECTORY [FILTER...]
//
// Only jobs that match every filter run, as in `dungeon png C`. Each run uses a random seed, which
// also sets the maps' aspect ratio; set SWEEP_SEED to repeat a run. PYTHON names an interpreter that
// has the package; the default is the one that `make test-python` sets up.
//
// The libraries time generation and writing separately; the command is timed as a process.
// Of several levels, the first is written.
// JavaScript's uvtt embeds a prepared image, since the caller is responsible for painting it.
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { load } from "warren-maps";

import { formatDuration, getCpuSeconds } from "./harness.mjs";

const AREA_FACTORS = [1, 10, 100];
const RANKING_LENGTH = 12;
const STEP_SECONDS = 0.02;
const TREEMAP_ROWS = 250;
const TREEMAP_TILERS = ["squarify", "binary", "slice-dice", "slice"];
/** The size that is scaled for a recipe whose default size is `auto`. */
const AUTOMATIC_SIZE = "12x10";
const HOST_FORMATS = ["png", "pdf"];
const PLAYER_FORMATS = ["text", "svg"];

const [buildDirectory, ...filters] = process.argv.slice(2);
if (!buildDirectory) {
    console.error("usage: node bench/sweep.mjs BUILD_DIRECTORY [FILTER...]");
    process.exit(2);
}
const seed = Number(process.env.SWEEP_SEED ?? 10 * randomInt(1e5) + 1);
// The stopwatch reverses the digits of its index to form the seed, and every interface must
// generate the same map.
const seedIndex = [...String(seed)].reverse().join("");
const warren = await load();
using temporaryDirectory = mkdtempDisposableSync(join(tmpdir(), "warren-sweep-"));

/** Returns treemap data with `areaFactor` times the default number of rows. */
function createCsvTable(areaFactor) {
    const rows = Array.from(
        { length: TREEMAP_ROWS * areaFactor },
        (_, i) =>
            `group ${i % 11}/part ${i % (7 * areaFactor)}/item ${i},${1 + ((i * i + seed) % 997)}`,
    );
    return ["name,value", ...rows].join("\n");
}

function getDefaultValue(recipe, variable) {
    return warren.describe(recipe).variables.find(({ name }) => name === variable)?.initial;
}

/** Returns the settings and files that scale a recipe's default workload by `areaFactor`. */
function createScaledInputs({ recipe, variant }, areaFactor) {
    const aspectFactor = areaFactor > 1 ? 0.8 + (seed % 41) / 100 : 1;
    const [width, height] = getDefaultValue(recipe, "size")
        .replace("auto", AUTOMATIC_SIZE)
        .split("x");
    const sides = [width * aspectFactor, height / aspectFactor].map(
        (side) => side * Math.sqrt(areaFactor),
    );
    const settings = { size: sides.map(Math.round).join("x"), ...variant };
    if (recipe === "partition") {
        settings.regions = getDefaultValue(recipe, "regions") * areaFactor;
    }
    if (recipe !== "treemap") {
        return { settings };
    }
    const data = join(temporaryDirectory.path, "table.csv");
    const table = createCsvTable(areaFactor);
    writeFileSync(data, table);
    return { settings: { ...settings, data }, files: { [data]: table } };
}

/** Runs `program` and returns its standard output. Throws its error message if it fails. */
function runProgram(program, ...programArguments) {
    const run = spawnSync(program, programArguments, { encoding: "utf8" });
    if (run.status !== 0) {
        throw run.error ?? new Error(run.stderr.split("\n")[0]);
    }
    return run.stdout;
}

/** Runs the native stopwatch program, and returns the seconds and bytes that it prints. */
function runStopwatch(...request) {
    const output = runProgram(join(buildDirectory, "bench/stopwatch"), ...request);
    const [seconds, bytes] = output.split(" ").map(Number);
    return { seconds, bytes };
}

function timeInC({ recipe, format, view }, { settings }) {
    const pairs = Object.entries(settings).map((pair) => pair.join("="));
    return runStopwatch(
        "library",
        recipe,
        pairs.join(" "),
        seedIndex,
        ...(format ? [format, view] : []),
    );
}

function timeCommand({ recipe, format = "stats", view }, { settings }) {
    // The command rejects a flag that has no effect.
    const options = Object.entries({
        ...settings,
        ...(recipe !== "treemap" && { seed }),
        ...(view === "player" && { view }),
        ...(recipe === "building" && { level: 1 }),
        format,
    });
    const flags = options.flatMap(([name, value]) => [`--${name}`, value]);
    const { seconds, bytes } = runStopwatch(
        "process",
        resolve(buildDirectory, "warren"),
        recipe,
        ...flags,
    );
    return { seconds, memory: bytes };
}

function timeInJavaScript({ recipe, format, view }, { settings, files }) {
    const compiled = warren.compile(recipe, { ...settings, files });
    const map = format && compiled.generate(seed);
    const picture = warren.tileset();
    const options = { view, picture, ...(map?.levels.length > 1 && { level: 1 }) };
    const step = () => (map ? map.writeBytes(format, options) : compiled.generate(seed));
    let seconds = Infinity;
    for (const end = getCpuSeconds() + STEP_SECONDS; getCpuSeconds() < end;) {
        const start = getCpuSeconds();
        step();
        seconds = Math.min(seconds, getCpuSeconds() - start);
    }
    return { seconds };
}

function timeInPython({ recipe, format, view }, { settings }) {
    const python = process.env.PYTHON ?? join(buildDirectory, "python/env/bin/python");
    const job = JSON.stringify({ recipe, settings, seed, format, view });
    return { seconds: Number(runProgram(python, join(import.meta.dirname, "stopwatch.py"), job)) };
}

const timersByInterface = {
    C: timeInC,
    command: timeCommand,
    JavaScript: timeInJavaScript,
    Python: timeInPython,
};

/** Returns the values of `split` that `recipe` accepts. */
function listSplitters(recipe) {
    if (recipe === "treemap") {
        return TREEMAP_TILERS;
    }
    const names = warren.displays.filter(({ isSplitter }) => isSplitter).map(({ name }) => name);
    return recipe === "maze" ? [...names, "none"] : names;
}

/** Returns the settings that select each splitter, theme and lattice of `recipe`. */
function listVariants(recipe) {
    const listKeywords = (name) =>
        runProgram(join(buildDirectory, "warren"), "--complete", recipe, `--${name}`).match(/\S+/g);
    const variants = ["split", "theme", "lattice"]
        .filter((name) => getDefaultValue(recipe, name))
        .flatMap((name) =>
            (name === "split" ? listSplitters(recipe) : listKeywords(name)).map((value) => ({
                [name]: value,
            })),
        );
    return variants.length > 0 ? variants : [{}];
}

/** Yields a generation task for each variant, and a write task for each format. */
function* listTasks(recipe) {
    for (const variant of listVariants(recipe)) {
        yield { recipe, variant };
    }
    const { settings, files } = createScaledInputs({ recipe }, 1);
    const { kind } = warren.generate(recipe, { ...settings, files, seed });
    for (const { name: format } of warren.formats.filter((entry) =>
        entry.mapKinds.includes(kind),
    )) {
        yield { recipe, format, view: "gm" };
    }
    for (const format of HOST_FORMATS) {
        yield { recipe, format, view: "gm" };
    }
    for (const format of kind === "levels" ? PLAYER_FORMATS : []) {
        yield { recipe, format, view: "player" };
    }
}

/** Yields each combination of task and interface that matches the filters. */
function* listJobs() {
    for (const task of warren.recipes.flatMap(({ name }) => [...listTasks(name)])) {
        const { recipe, variant = {}, format, view } = task;
        const parts = [
            recipe,
            format ?? "make",
            ...Object.entries(variant).flat(),
            view === "player" && view,
        ].filter(Boolean);
        for (const interfaceName of Object.keys(timersByInterface)) {
            const isPossible = interfaceName !== "JavaScript" || !HOST_FORMATS.includes(format);
            if (
                isPossible &&
                filters.every((filter) => [...parts, interfaceName].includes(filter))
            ) {
                yield { task, name: parts.join(" "), interfaceName };
            }
        }
    }
}

/** Times a job at `areaFactor`. Returns `{errorMessage}` if it fails. */
function measureJob({ task, interfaceName }, areaFactor) {
    try {
        return timersByInterface[interfaceName](task, createScaledInputs(task, areaFactor));
    } catch (error) {
        return { errorMessage: error.message };
    }
}

function formatMeasurement({ seconds, memory, errorMessage }) {
    const megabytes = memory > 2e7 ? `, ${Math.round(memory / 1e6)} MB` : "";
    return errorMessage ? "rejected" : formatDuration(seconds) + megabytes;
}

/** Prints the results with the highest scores. */
function printRanking(heading, results, getScore, formatScore) {
    const scored = results.map((result) => ({ ...result, score: getScore(result) }));
    const worst = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    console.log(`\n${heading}`);
    for (const { name, interfaceName, score } of worst.slice(0, RANKING_LENGTH)) {
        console.log(`${formatScore(score).padStart(10)}  ${name}, ${interfaceName}`);
    }
}

/** Prints the rankings and any errors. An error sets the exit code to 1. */
function printSummary(results) {
    const formatRatio = (ratio) => `${ratio.toFixed(1)}x`;
    const getLargestAreaSeconds = ({ measurements }) => measurements.at(-1).seconds;
    const findFastest = (predicate) =>
        Math.min(...results.filter(predicate).map(getLargestAreaSeconds).filter(Boolean));
    const getScalingRatio = ({ measurements }) =>
        measurements[2].seconds / AREA_FACTORS[2] / (measurements[1].seconds / AREA_FACTORS[1]);
    const getSplitterRatio = (entry) =>
        entry.task.variant?.split &&
        entry.interfaceName === "C" &&
        getLargestAreaSeconds(entry) /
            findFastest(({ task }) => task.variant?.split && task.recipe === entry.task.recipe);
    const getRatioToC = (entry) =>
        getLargestAreaSeconds(entry) /
        findFastest(({ name, interfaceName }) => name === entry.name && interfaceName === "C");
    printRanking(
        "Time per unit of area, at x100 relative to x10",
        results,
        getScalingRatio,
        formatRatio,
    );
    printRanking(
        "Slowest at the default size",
        results,
        ({ measurements }) => measurements[0].seconds,
        formatDuration,
    );
    printRanking("Slowest at 100 times the area", results, getLargestAreaSeconds, formatDuration);
    printRanking(
        "A splitter relative to its recipe's fastest",
        results,
        getSplitterRatio,
        formatRatio,
    );
    for (const language of ["JavaScript", "Python"]) {
        const selected = results.filter(({ interfaceName }) => interfaceName === language);
        printRanking(`${language} relative to C`, selected, getRatioToC, formatRatio);
    }
    for (const { name, interfaceName, measurements } of results) {
        const errorMessage = measurements.find(
            (measurement) => measurement.errorMessage,
        )?.errorMessage;
        if (errorMessage) {
            console.log(`\nRejected: ${name}, ${interfaceName}: ${errorMessage}`);
            process.exitCode = 1;
        }
    }
}

console.log(`SWEEP_SEED=${seed}\n`);
console.log(
    `| Job | Interface | ${AREA_FACTORS.map((areaFactor) => `Area x${areaFactor}`).join(" | ")} |`,
);
console.log(`|---|---|${"---|".repeat(AREA_FACTORS.length)}`);
const results = [];
for (const job of listJobs()) {
    const measurements = AREA_FACTORS.map((areaFactor) => measureJob(job, areaFactor));
    const columns = [job.name, job.interfaceName, ...measurements.map(formatMeasurement)];
    console.log(`| ${columns.join(" | ")} |`);
    results.push({ ...job, measurements });
}
printSummary(results);

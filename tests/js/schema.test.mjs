// The JSON Schema accepts every saved map, and describes every member that is written.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import Ajv from "ajv/dist/2020.js";

import { runNative } from "./support/native.mjs";

const schemaText = readFileSync("schema/warren-map.json", "utf8");
const compileSchema = (schema) => new Ajv({ strict: true, strictRequired: false }).compile(schema);
const validatePublished = compileSchema(JSON.parse(schemaText));

// Users may add members of their own, but Warren must write only those in the schema.
const validateStrict = compileSchema(
    JSON.parse(schemaText, (key, value) =>
        value?.type === "object" ? { additionalProperties: false, ...value } : value,
    ),
);

/** Runs `commandLine` with a fixed seed, and returns the parsed saved map. */
function generateSavedMap(commandLine) {
    const args = [...commandLine.split(" "), "--seed", "1", "--format", "json"];
    const input = commandLine === "treemap" ? "name,value\nsrc/a.c,30\nREADME,8\n" : undefined;
    if (input) {
        args.push("--data", "-");
    }
    return JSON.parse(runNative(args, undefined, input));
}

const recipes = readdirSync("recipes").flatMap((file) => /^(.*)\.css$/.exec(file)?.[1] ?? []);
for (const commandLine of [
    ...recipes,
    "dungeon --view player",
    "dungeon --split grid --levels 2 --highlight-loops",
    "dungeon --split growth",
    "dungeon --rooms 7",
    "dungeon --corridor-width 2 --levels 2 --stairs 2",
    "town --coast --population 900",
    "maze --solution",
    "maze --lattice polar --solution",
    "maze --lattice voronoi --no-exits",
    "partition --split whirl",
    "partition --split voronoi",
]) {
    test(`warren ${commandLine}`, () =>
        assert.ok(
            validateStrict(generateSavedMap(commandLine)),
            JSON.stringify(validateStrict.errors),
        ));
}

test("the version 1 fixtures are valid", () => {
    const directory = "tests/save/version-1";
    for (const file of readdirSync(directory)) {
        const map = JSON.parse(readFileSync(`${directory}/${file}`, "utf8"));
        assert.ok(validateStrict(map), `${file}: ${JSON.stringify(validateStrict.errors)}`);
    }
});

test("a level with props, terrain and custom data is valid", () => {
    const args = ["convert", "tests/export/furnished-level.json", "--format", "json"];
    assert.ok(validateStrict(JSON.parse(runNative(args))), JSON.stringify(validateStrict.errors));
});

test("the schema accepts additional members and rejects an invalid map", () => {
    const map = generateSavedMap("dungeon --size 20x20");
    assert.ok(validatePublished({ ...map, campaign: "mine" }));
    assert.ok(!validatePublished({ ...map, seed: 1 }));
    assert.ok(!validatePublished({ ...map, version: 2 }));
    assert.ok(!validatePublished({ ...map, levels: undefined }));
});

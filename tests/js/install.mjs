// Installs the package outside the checkout. This needs the npm registry and builds the core twice,
// so `npm test` omits it: run `npm run test:install`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { createTempDirectory, runNative } from "./support/native.mjs";

const root = join(import.meta.dirname, "../..");
const runProgram = (cwd, program, ...args) => execFileSync(program, args, { cwd, stdio: "pipe" });
const getToolPath = (name) => join(root, "node_modules/.bin", name);

const CONSUMER_FILES = {
    "package.json": '{ "private": true, "type": "module" }',
    "index.html": '<script type="module" src="main.js"></script>',
    "main.ts": `import { load, type Room } from "warren-maps";
        import { load as loadLevels } from "warren-maps/levels";
        void loadLevels().then((warren) => warren.generate("maze").levels[0].tiles);
        void load().then((warren) => {
            const map = warren.generate("dungeon", { seed: "42", size: "80x50" });
            const rooms: readonly Room[] = map.levels[0].rooms;
            console.log(rooms.length > 0 && map.write("text").trimEnd());
        });`,
};

/** Installs `source` in `directory`, then type-checks, runs and bundles a program that uses it. */
function assertPackageWorks(directory, source) {
    runProgram(directory, "npm", "install", "--no-audit", "--no-fund", source);
    runProgram(directory, getToolPath("tsc"), "--strict", "--module", "nodenext", "main.ts");
    const expected = runNative(["dungeon", "--seed=42", "--size=80x50", "--format=text"]);
    assert.equal(String(runProgram(directory, "node", "main.js")), String(expected));
    runProgram(directory, getToolPath("vite"), "build");
    assert.ok(readdirSync(join(directory, "dist/assets")).some((name) => name.endsWith(".wasm")));
}

test("the package installs from a tarball", (t) => {
    const directory = createTempDirectory(t, CONSUMER_FILES);
    runProgram(root, "npm", "pack", "--pack-destination", directory);
    assertPackageWorks(
        directory,
        `./${readdirSync(directory).find((name) => name.endsWith(".tgz"))}`,
    );
});

test("the package installs from a git URL", (t) => {
    const commit = String(runProgram(root, "git", "rev-parse", "HEAD")).trim();
    assertPackageWorks(
        createTempDirectory(t, CONSUMER_FILES),
        `git+${pathToFileURL(root)}#${commit}`,
    );
});

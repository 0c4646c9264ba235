// Runs the native command, which is the oracle for the WebAssembly build.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const commandPath = resolve(process.env.WARREN ?? "build/warren");

/** Runs the command and returns its stdout. On failure, throws an error that has `stderr`. */
export function runNative(args, cwd, input = "") {
    return execFileSync(commandPath, args, { cwd, input, stdio: "pipe", maxBuffer: 1 << 28 });
}

/** Converts `{name: value}` to `["--name=value"]`. */
export function toFlags(options) {
    return Object.entries(options).map(([name, value]) => `--${name}=${value}`);
}

/** Creates a directory that contains `files`, and removes it when the test `t` ends. */
export function createTempDirectory(t, files = {}) {
    const directory = mkdtempSync(join(tmpdir(), "warren-"));
    t.after(() => rmSync(directory, { recursive: true }));
    for (const [name, contents] of Object.entries(files)) {
        writeFileSync(join(directory, name), contents);
    }
    return directory;
}

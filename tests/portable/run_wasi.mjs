// Usage: node run_wasi.mjs PROGRAM
// Runs a WASI command module and exits with its status.
import { readFileSync } from "node:fs";
import process from "node:process";
import { WASI } from "node:wasi";

const program = process.argv[2];
// With an empty argument list, Debian's wasi-libc exits with EX_OSERR before it calls main.
const wasi = new WASI({ version: "preview1", args: [program] });
const bytes = readFileSync(program);
const { instance } = await WebAssembly.instantiate(bytes, wasi.getImportObject());
process.exitCode = wasi.start(instance);

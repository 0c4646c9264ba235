import { readFile } from "node:fs/promises";

import { Warren, type WasmSource } from "./warren.js";

export * from "./api.js";

/**
 * Creates an instance of the library.
 *
 * @param source - The WebAssembly binary. By default, warren.wasm is read from beside this
 *   module.
 * @returns The library instance.
 * @throws Error if the binary cannot be read or compiled.
 */
export async function load(source?: WasmSource): Promise<Warren> {
    return Warren.instantiate(
        source ?? new Uint8Array(await readFile(new URL("warren.wasm", import.meta.url))),
    );
}

import { Warren, type WasmSource } from "./warren.js";

export * from "./api.js";

/**
 * Creates an instance of the library.
 *
 * @param source - The WebAssembly binary. By default, warren.wasm is fetched from beside this
 *   module.
 * @returns The library instance.
 * @throws Error if the binary cannot be fetched or compiled.
 */
export async function load(source?: WasmSource): Promise<Warren> {
    // Bundlers recognize this URL pattern, and copy the file to their output.
    return Warren.instantiate(source ?? (await fetch(new URL("./warren.wasm", import.meta.url))));
}

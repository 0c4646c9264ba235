/** The entry point "warren-maps/levels" for browsers. */
import { Warren, type WasmSource } from "./warren.js";

export * from "./api.js";

/**
 * Creates an instance of the library that has only levels, mazes and worlds, and only the format
 * "text". Anything else throws a `WarrenError` that refers to the entry point "warren-maps".
 *
 * @param source - The WebAssembly binary. By default, warren-levels.wasm is fetched from beside this
 *   module.
 * @returns The library instance.
 * @throws Error if the binary cannot be fetched or compiled.
 */
export async function load(source?: WasmSource): Promise<Warren> {
    return Warren.instantiate(
        source ?? (await fetch(new URL("./warren-levels.wasm", import.meta.url))),
    );
}

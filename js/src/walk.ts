/** Passes the arguments of searches to the core, and converts their results. */
import { checkInteger, checkKeys } from "./check.js";
import type { Core } from "./core.js";
import type { Pointer } from "./exports.js";
import type { Cell } from "./level.js";

/** What stops a walk, besides walls. By default blocking props and terrain do, and no door does. */
export interface WalkOptions {
    /** The lock numbers that can be opened. By default, all can. */
    readonly keys?: Iterable<number>;
    readonly avoidSecretDoors?: boolean;
    /** Props and terrain do not block, as for a creature that flies. */
    readonly ignoreObstacles?: boolean;
}

/** Returns the coordinates of a position, or throws if they are not 32-bit integers. */
export function checkPosition(x: number, y: number): [x: number, y: number] {
    return [checkInteger("x", x, -(2 ** 31)), checkInteger("y", y, -(2 ** 31))];
}

function passIntegers(core: Core, values: readonly number[]): Pointer {
    return core.passBytes(new Uint8Array(Int32Array.from(values).buffer));
}

/** Copies `cells` into the current scope as an array of `warren_cell`. */
export function passCells(core: Core, cells: readonly Cell[]): Pointer {
    return passIntegers(
        core,
        cells.flatMap(({ x, y }) => checkPosition(x, y)),
    );
}

/** Validates `options`, and returns them as a `warren_walk_options` valid in the current scope. */
export function passWalkOptions(core: Core, options: WalkOptions): Pointer {
    checkKeys(options, ["keys", "avoidSecretDoors", "ignoreObstacles"]);
    const keys = Array.from(options.keys ?? [], (key) => checkInteger("each key", key, 1));
    return core.wasm.js_set_walk_options(
        Number(options.avoidSecretDoors ?? false),
        Number(options.keys !== undefined),
        passIntegers(core, keys),
        keys.length,
        Number(options.ignoreObstacles ?? false),
    );
}

/** Converts the bytes of an array of `warren_cell`. */
export function decodeCells(bytes: Uint8Array<ArrayBuffer>): Cell[] {
    const view = new DataView(bytes.buffer);
    return Array.from({ length: bytes.length / 8 }, (_, i) => ({
        x: view.getInt32(8 * i, true),
        y: view.getInt32(8 * i + 4, true),
    }));
}

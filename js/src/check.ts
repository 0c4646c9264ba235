/** Validates arguments that WebAssembly would silently wrap, truncate or convert to zero. */
import type { Core } from "./core.js";
import { createError } from "./error.js";
import type { Pointer } from "./exports.js";
import type { WriteOptions } from "./types.js";

const MAX_INT32 = 2 ** 31 - 1;
const MAX_TILE_SIZE = 512;

/** Indexed by `warren_solution`. */
const SOLUTION_VALUES = [undefined, true, false];

/** Returns `value` if it is an integer in the range, or throws an error about `name`. */
export function checkInteger(
    name: string,
    value: number,
    minimum: number,
    maximum = MAX_INT32,
): number {
    if (!Number.isInteger(value) || value < minimum || value > maximum) {
        const range = `from ${minimum} to ${maximum}`;
        throw createError("usage", `${name} must be an integer ${range}; got ${String(value)}`);
    }
    return value;
}

/** Returns `value` if it is a valid tile size, or 0 for undefined. */
export function checkTileSize(value: number | undefined): number {
    return value === undefined ? 0 : checkInteger("tileSize", value, 1, MAX_TILE_SIZE);
}

/** Converts `seed` to a string. Throws if a number would be inexact. */
export function formatSeed(seed: unknown): string {
    const isExact = typeof seed === "number" && Math.abs(seed) < 2 ** 53;
    if (!isExact && !["string", "bigint", "boolean"].includes(typeof seed)) {
        const actual = typeof seed === "number" ? seed : typeof seed;
        throw createError(
            "usage",
            `seed must be a string, a BigInt or a number below 2^53; got ${actual}`,
        );
    }
    return String(seed);
}

/** Returns `value` if it is a valid work budget, or throws. */
export function checkBudget(value: unknown): number {
    if (typeof value !== "number" || !Number.isSafeInteger(value) || value < 1) {
        const actual = typeof value === "number" ? value : typeof value;
        throw createError("usage", `budget must be an integer from 1 to 2^53 - 1; got ${actual}`);
    }
    return value;
}

/** Returns the index of `value` in `allowedValues`, or throws an error about `name`. */
export function checkEnum(name: string, value: string, allowedValues: readonly string[]): number {
    if (!allowedValues.includes(value)) {
        throw createError(
            "usage",
            `unknown ${name} '${value}'; it must be one of ${allowedValues.join(", ")}`,
        );
    }
    return allowedValues.indexOf(value);
}

export const VIEW_OPTION_KEYS = ["style", "scale", "view", "level", "paper", "solution"];

/** Throws if `options` has a key that is not in `allowedKeys`. */
export function checkKeys(options: object, allowedKeys: readonly string[]): void {
    for (const key of Object.keys(options)) {
        checkEnum("option", key, allowedKeys);
    }
}

/** Validates `options`, and returns them as a `warren_write_options` valid in the current scope. */
export function passWriteOptions(core: Core, options: WriteOptions): Pointer {
    const { style, scale, view = "gm", level, paper, solution, picture, pictureName } = options;
    if (scale !== undefined && !(Number.isFinite(scale) && scale > 0)) {
        throw createError("usage", `scale must be a finite number above 0; got ${String(scale)}`);
    }
    if (picture !== undefined && !(picture instanceof Uint8Array)) {
        throw createError("usage", "picture must be a Uint8Array that contains a PNG file");
    }
    if (!SOLUTION_VALUES.includes(solution)) {
        throw createError("usage", `solution must be true or false; got ${String(solution)}`);
    }
    return core.wasm.js_set_write_options(
        core.passString(style),
        scale ?? 0,
        checkEnum("view", view, ["gm", "player"]),
        level === undefined ? 0 : checkInteger("level", level, 1),
        picture ? core.passBytes(picture) : 0,
        picture?.length ?? 0,
        core.passString(pictureName),
        core.passString(paper),
        SOLUTION_VALUES.indexOf(solution),
    );
}

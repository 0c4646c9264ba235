import { checkInteger } from "./check.js";
import type { Core } from "./core.js";
import { createError } from "./error.js";
import type { WarrenMap } from "./map.js";
import type { Recipe } from "./recipe.js";

/** The coordinates of a level in a world, in levels from 0,0 at its centre. */
export interface Place<T = bigint> {
    readonly x: T;
    readonly y: T;
}

/** Level coordinates as BigInts, or as numbers below 2^53. */
export type PlaceLike = Place<bigint | number>;

/** The extent of a world that a map shows. `x` and `y` are its top left level. */
export interface WorldPart<T = bigint> extends Place<T> {
    readonly columns: T;
    readonly rows: T;
    /** The tier of an overview, or 0 for a window. */
    readonly tier: number;
}

/** Converts a coordinate to a BigInt. Throws if it is inexact or does not fit in 64 bits. */
function toInt64(value: bigint | number): bigint {
    const isExact =
        typeof value === "bigint"
            ? BigInt.asIntN(64, value) === value
            : Number.isSafeInteger(value);
    if (!isExact) {
        const expected = "a BigInt below 2^63 or an integer below 2^53";
        throw createError("usage", `a world coordinate must be ${expected}; got ${String(value)}`);
    }
    return BigInt(value);
}

function toInt64Pair({ x, y }: PlaceLike): [bigint, bigint] {
    return [toInt64(x), toInt64(y)];
}

/** A dungeon too large to store, in which each level can be generated independently. */
export class World {
    /** The number of cells along each side of an outer map. */
    declare readonly span: number;
    /** The number of nested tiers of outer maps. */
    declare readonly tiers: number;
    /** `span` to the power of `tiers`. Coordinates run from `-side` to `side - 1`. */
    declare readonly side: bigint;
    /** In cells, as is `levelHeight`. */
    declare readonly levelWidth: number;
    declare readonly levelHeight: number;
    readonly seed: string;

    readonly #core: Core;
    readonly #recipe: Recipe;

    /** @internal */
    constructor(core: Core, recipe: Recipe, seed: string) {
        const metadata = core.callForValue(() =>
            core.wasm.js_describe_world(recipe.getPointer(), core.passString(seed)),
        );
        Object.assign(this, metadata);

        this.seed = seed;
        this.#core = core;
        this.#recipe = recipe;
    }

    /**
     * Generates one level. The open tiles on its border connect to the adjacent levels.
     *
     * @param at - The level's coordinates.
     * @returns A map with one level.
     * @throws {@link WarrenError} with code "usage" if a coordinate is not an exact integer, or
     *   "input" if `at` is outside the world.
     */
    level(at: PlaceLike): WarrenMap {
        return this.window(at, 1, 1);
    }

    /**
     * Generates a rectangle of levels, joined into one.
     *
     * @param at - The coordinates of the top left level.
     * @param columns - The width, in levels.
     * @param rows - The height, in levels.
     * @returns A map with one combined level.
     * @throws {@link WarrenError} with code "usage" for an invalid argument, "input" if the
     *   rectangle is not inside the world, or "limit" if it has too many cells.
     */
    window(at: PlaceLike, columns: number, rows: number): WarrenMap {
        const core = this.#core;
        const coordinates = toInt64Pair(at);
        const size = [checkInteger("columns", columns, 1), checkInteger("rows", rows, 1)] as const;
        return this.#recipe.createMap((recipe) =>
            core.wasm.js_generate_world_window(
                recipe,
                core.passString(this.seed),
                ...coordinates,
                ...size,
            ),
        );
    }

    /**
     * Generates the outer map that contains a level.
     *
     * @param at - The level's coordinates.
     * @param tier - From 1, a quarter of the world, to `tiers`.
     * @returns The outer map.
     * @throws {@link WarrenError} with code "usage" for an invalid argument, or "input" if `at` is
     *   outside the world or `tier` exceeds `tiers`.
     */
    overview(at: PlaceLike, tier: number): WarrenMap {
        const core = this.#core;
        const coordinates = toInt64Pair(at);
        checkInteger("tier", tier, 1);
        return this.#recipe.createMap((recipe) =>
            core.wasm.js_generate_world_overview(
                recipe,
                core.passString(this.seed),
                ...coordinates,
                tier,
            ),
        );
    }

    /**
     * Finds the next step of a route between two levels.
     *
     * @param from - The current level.
     * @param to - The destination level.
     * @returns The adjacent level to enter next, or `from` if it is the destination.
     * @throws {@link WarrenError} with code "usage" if a coordinate is not an exact integer, or
     *   "input" if either level is outside the world.
     */
    route(from: PlaceLike, to: PlaceLike): Place {
        const core = this.#core;
        const endpoints = [...toInt64Pair(from), ...toInt64Pair(to)] as const;
        return core.callForValue(() =>
            core.wasm.js_describe_route_step(
                this.#recipe.getPointer(),
                core.passString(this.seed),
                ...endpoints,
            ),
        ) as Place;
    }
}

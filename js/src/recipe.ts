import type { CacheEntry } from "./cache.js";
import { checkInteger, checkKeys, formatSeed } from "./check.js";
import { checkNoNul, type Core } from "./core.js";
import { createError, type Diagnostic } from "./error.js";
import type { Pointer } from "./exports.js";
import { createLoader, type FileContents, snapshotFile, type StoredFile } from "./files.js";
import { WarrenMap } from "./map.js";
import type { Property, Variable } from "./types.js";
import { World } from "./world.js";

/** Any string. A number or BigInt is equivalent to its decimal representation. */
export type Seed = string | number | bigint;

type Scalar = string | number | bigint | boolean;

/**
 * A variable's value: a scalar as on the command line, a list such as `[80, 50]`, or null for
 * `none`. A variable that refers to a file also accepts the file's bytes or parsed value.
 */
export type Setting = Scalar | readonly Scalar[] | null | FileContents;

/** The options of {@link Warren.compile}. */
export interface RecipeOptions {
    /**
     * The files that the recipe or its variables refer to, by name. No other file is accessible.
     */
    readonly files?: Readonly<Record<string, FileContents>>;
    /** The file name that errors report for a recipe passed as text. Default: "recipe.css". */
    readonly fileName?: string;
    /**
     * The units of work that generating one map may consume. Default: 1,400,000,000. If the recipe
     * has a variable named `budget`, this key sets that variable instead.
     */
    readonly budget?: Setting;
    /** Every other key is one of the recipe's variables, such as `size` or `secretDoors`. */
    readonly [variable: string]: Setting | undefined;
}

/** The options of {@link Recipe.generate}. */
export interface SearchOptions {
    /**
     * Conditions on the map's statistics, such as "rooms>=20,loops>=4". Derived seeds are tried in
     * order until a map satisfies them.
     */
    readonly require?: string;
    /** The maximum number of seeds to try for `require`. */
    readonly tries?: number;
    /** Stops generation after this many passes, to show an intermediate state. */
    readonly passes?: number;
}

/** Every input of a recipe's compilation. @internal */
export interface RecipeSource {
    readonly name: string;
    /** Undefined for a built-in recipe. */
    readonly text: string | undefined;
    /** The settings, as alternating names and values. */
    readonly settingPairs: readonly string[];
    readonly files: ReadonlyMap<string, StoredFile>;
    /** Treats every file as `none`, for a recipe that is only described. */
    readonly withoutFiles?: boolean;
    /** The work budget of each map; undefined for the default. */
    readonly budget?: number;
}

function isScalar(value: unknown): value is Scalar {
    return ["string", "number", "bigint", "boolean"].includes(typeof value);
}

/**
 * Normalizes the arguments of `Warren.compile`. A setting that holds file contents becomes a file
 * named after its variable.
 *
 * @internal
 */
export function createRecipeSource(recipe: string, options: RecipeOptions): RecipeSource {
    if (typeof recipe !== "string") {
        throw createError(
            "usage",
            `recipe must be a built-in name or recipe text; got ${typeof recipe}`,
        );
    }
    const { files: inputFiles = {}, fileName = "recipe.css", ...settings } = options;
    const files = new Map<string, StoredFile>();
    for (const [name, contents] of Object.entries(inputFiles)) {
        files.set(name, snapshotFile(name, contents));
    }
    const settingPairs: string[] = [];
    for (const [name, value] of Object.entries(settings)) {
        if (value === undefined) {
            continue;
        } else if (value === null) {
            settingPairs.push(name, "none");
        } else if (isScalar(value)) {
            settingPairs.push(name, String(value));
        } else if (Array.isArray(value) && value.length > 0 && value.every(isScalar)) {
            settingPairs.push(name, value.join(","));
        } else {
            files.set(name, snapshotFile(name, value));
            settingPairs.push(name, name);
        }
    }
    const isName = /^[\w.-]+$/.test(recipe);
    return {
        name: isName ? recipe : fileName,
        text: isName ? undefined : recipe,
        settingPairs,
        files,
    };
}

/** Converts `seed` to a string, by default a random one. Throws if a number would be inexact. */
function normalizeSeed(seed: Seed = Math.floor(Math.random() * 1e9)): string {
    return formatSeed(seed);
}

/** The documentation, the variables and the warnings of a recipe. */
export interface Description {
    /** The recipe's leading comment. */
    readonly summary: string;
    readonly variables: readonly Variable[];
    readonly warnings: readonly Diagnostic[];
}

/** A property as js/glue/catalog.c builds it. @internal */
export type RawProperty = Omit<Property, "words"> & { words: string };

/** Returns the public form of `raw`. @internal */
export function convertProperty(raw: RawProperty): Property {
    const words = raw.words.split(" ").filter(Boolean);
    return { ...raw, words: words.map((word) => word.split("|")) };
}

/** An immutable compiled recipe, which can generate any number of maps. */
export class Recipe {
    readonly #core: Core;
    readonly #cacheEntry: CacheEntry;
    #description: Description | undefined;

    /** @internal */
    constructor(core: Core, source: RecipeSource) {
        const { name, text, settingPairs, files, withoutFiles = false, budget = 0 } = source;
        const compile = (): Pointer => {
            const [start, size] = text === undefined ? [0, 0] : core.passSizedString(text);
            const [settings] = core.passSizedString(settingPairs.map(checkNoNul).join("\0"));
            return core.wasm.js_compile(
                core.passString(name),
                start,
                size,
                settings,
                settingPairs.length / 2,
                Number(withoutFiles),
                budget,
            );
        };
        this.#core = core;
        this.#cacheEntry = {
            create: () => core.call(compile, createLoader(core, files)),
            free: (pointer) => core.wasm.warren_recipe_free(pointer),
        };
        this.getPointer();
    }

    /** The recipe's leading comment. */
    get summary(): string {
        return this.#getDescription().summary;
    }

    /** The variables that the recipe declares in `:root`, in order. */
    get variables(): readonly Variable[] {
        return this.#getDescription().variables;
    }

    /** The warnings about the recipe's text, such as a selector that can never match. */
    get warnings(): readonly Diagnostic[] {
        return this.#getDescription().warnings;
    }

    /** False if every seed gives the same map, as it does a treemap that has no random values. */
    get usesSeed(): boolean {
        return this.#core.wasm.warren_recipe_uses_seed(this.getPointer()) !== 0;
    }

    /**
     * Generates a map.
     *
     * @param seed - The seed. By default a random one, which `map.seed` reports.
     * @param options - The conditions that the map must satisfy, and the number of passes to run.
     * @returns The map.
     * @throws {@link WarrenError} with code "usage" for an invalid argument, "input" for an
     *   invalid value in the recipe, "impossible" if no map satisfies the recipe or
     *   `options.require`, or "limit" or "memory" if the map is too large.
     */
    generate(seed?: Seed, options: SearchOptions = {}): WarrenMap {
        checkKeys(options, ["require", "tries", "passes"]);
        const core = this.#core;
        const text = normalizeSeed(seed);
        const { require, tries, passes } = options;
        if (require === undefined) {
            const count = passes === undefined ? -1 : checkInteger("passes", passes, 0);
            return this.createMap((recipe) =>
                core.wasm.js_generate(recipe, core.passString(text), count),
            );
        }
        const maxTries = tries === undefined ? 0 : checkInteger("tries", tries, 1);
        const matchingMap = this.createMap((recipe) =>
            core.wasm.js_generate_requiring(
                recipe,
                core.passString(text),
                core.passString(require),
                maxTries,
            ),
        );
        // Regenerate from the matching seed, so that recreation after eviction skips the search.
        return this.generate(matchingMap.seed ?? text, { passes });
    }

    /**
     * Opens a world, whose levels are generated on demand.
     *
     * @param seed - The seed. By default a random one, which `world.seed` reports.
     * @returns The world.
     * @throws {@link WarrenError} with code "usage" if `seed` is invalid, or if the recipe's root
     *   does not have `display: world`.
     */
    world(seed?: Seed): World {
        return new World(this.#core, this, normalizeSeed(seed));
    }

    /** Returns the address of the `warren_recipe`, recompiling it after eviction. @internal */
    getPointer(): Pointer {
        return this.#core.cache.get(this.#cacheEntry);
    }

    /** Returns a map that `create` generates from this recipe, now and after eviction. @internal */
    createMap(create: (recipe: Pointer) => Pointer): WarrenMap {
        // Mark the recipe as recently used, so that creating the map evicts it last.
        this.getPointer();
        return new WarrenMap(this.#core, () => this.#core.call(() => create(this.getPointer())));
    }

    /** Returns the description, which is read from the core on first use. */
    #getDescription(): Description {
        if (!this.#description) {
            const { summary, variables, warnings } = this.#core.callForValue(() =>
                this.#core.wasm.js_describe_recipe(this.getPointer()),
            ) as {
                summary: string;
                variables: (Omit<Variable, "property"> & { property: RawProperty | null })[];
                warnings: Diagnostic[];
            };
            const resolvedVariables = variables.map((variable) => ({
                ...variable,
                property: variable.property && convertProperty(variable.property),
            }));
            this.#description = { summary, variables: resolvedVariables, warnings };
        }
        return this.#description;
    }
}

import { type BookOptions, writeBook } from "./book.js";
import { checkBudget, checkTileSize } from "./check.js";
import { Core } from "./core.js";
import { createLoader, type FileContents, snapshotFile } from "./files.js";
import { WarrenMap } from "./map.js";
import { encodePng } from "./png.js";
import {
    convertProperty,
    createRecipeSource,
    type Description,
    type RawProperty,
    Recipe,
    type RecipeOptions,
    type RecipeSource,
    type SearchOptions,
    type Seed,
} from "./recipe.js";
import type { Builtin, Display, Format, Property, Style } from "./types.js";

/** The options of {@link Warren.generate}. */
export type GenerateOptions = RecipeOptions & SearchOptions & { readonly seed?: Seed };

/** warren.wasm as a compiled module, as bytes, or as the response to a fetch. */
export type WasmSource = WebAssembly.Module | BufferSource | Response;

const MAX_CACHED_RECIPES = 16;

/** Returns `source` as a compiled module. Throws if it is an unsuccessful response. */
async function compileWasm(source: WasmSource): Promise<WebAssembly.Module> {
    if (source instanceof WebAssembly.Module) {
        return source;
    }
    if (!("ok" in source)) {
        return WebAssembly.compile(source);
    }
    if (!source.ok) {
        throw new Error(`cannot fetch ${source.url}: status ${source.status}`);
    }
    // compileStreaming requires the media type application/wasm, which some servers do not send.
    return WebAssembly.compile(await source.arrayBuffer());
}

/** The library: one instance of the WebAssembly core. */
export class Warren {
    /** The library's version. A recipe and a seed give the same map within a version. */
    declare readonly version: string;
    /** The built-in recipes, sorted by name. */
    declare readonly recipes: readonly Builtin[];
    /** The values of the `display` property. */
    declare readonly displays: readonly Display[];
    /** The drawing styles. */
    declare readonly styles: readonly Style[];
    /** The formats that `map.write` accepts. */
    declare readonly formats: readonly Format[];
    /** The properties that recipes can set. */
    readonly properties: readonly Property[];
    /** The compiled WebAssembly module, which can be sent to a worker and passed to `load`. */
    readonly module: WebAssembly.Module;

    readonly #core: Core;
    /** Compiled recipes without files, so that a loop over `generate` compiles only once. */
    readonly #recipeCache = new Map<string, Recipe>();

    /** @internal */
    static async instantiate(source: WasmSource): Promise<Warren> {
        const module = await compileWasm(source);
        return new Warren(module, await Core.instantiate(module));
    }

    private constructor(module: WebAssembly.Module, core: Core) {
        const catalog = core.callForValue(() => core.wasm.js_describe_library()) as {
            properties: RawProperty[];
        };
        Object.assign(this, catalog);
        this.properties = catalog.properties.map(convertProperty);
        this.module = module;
        this.#core = core;
    }

    /** The size of the WebAssembly memory, in bytes. */
    get memorySize(): number {
        return this.#core.heap.length;
    }

    /**
     * Compiles a recipe, to generate many maps from it.
     *
     * @param recipe - The name of a built-in recipe, or recipe text.
     * @param options - The values of the recipe's variables, and the files that it refers to.
     * @returns The compiled recipe.
     * @throws {@link WarrenError} with code "input" if the recipe, a value or a file is invalid,
     *   "usage" for an unknown recipe or variable or a setting that has no effect, or "limit" if an
     *   input is too large.
     */
    compile(recipe: string, options: RecipeOptions = {}): Recipe {
        const { budget, ...otherOptions } = options;
        const { files, fileName } = options;
        const setsBudget =
            budget !== undefined &&
            !this.describe(recipe, { files, fileName }).variables.some(
                ({ name }) => name === "budget",
            );
        const source = setsBudget
            ? { ...createRecipeSource(recipe, otherOptions), budget: checkBudget(budget) }
            : createRecipeSource(recipe, options);
        if (source.files.size > 0) {
            return this.#createRecipe(source);
        }
        const key = JSON.stringify([source.name, source.text, source.settingPairs, source.budget]);
        let compiled = this.#recipeCache.get(key);
        if (!compiled) {
            compiled = this.#createRecipe(source);
            if (this.#recipeCache.size >= MAX_CACHED_RECIPES) {
                this.#recipeCache.clear();
            }
            this.#recipeCache.set(key, compiled);
        }
        return compiled;
    }

    /**
     * Reads a recipe's summary, variables and warnings, without loading files other than its imports.
     *
     * @param recipe - The name of a built-in recipe, or recipe text.
     * @param options - As for {@link Warren.compile}, except that a setting may have no effect.
     * @returns The description.
     * @throws {@link WarrenError} with code "input" if the recipe is invalid, or "usage" for an
     *   unknown name.
     */
    describe(recipe: string, options: RecipeOptions = {}): Description {
        const source = { ...createRecipeSource(recipe, options), withoutFiles: true };
        const { summary, variables, warnings } = this.#createRecipe(source);
        return { summary, variables, warnings };
    }

    /**
     * Compiles a recipe and generates one map from it.
     *
     * @param recipe - The name of a built-in recipe, or recipe text.
     * @param options - The seed, and the options of {@link Warren.compile} and {@link
     *   Recipe.generate}.
     * @returns The map.
     * @throws {@link WarrenError} in the same cases as those two methods.
     */
    generate(recipe: string, options: GenerateOptions = {}): WarrenMap {
        const { seed, require, tries, passes, ...rest } = options;
        return this.compile(recipe, rest).generate(seed, { require, tries, passes });
    }

    /**
     * Lays out maps as a book: numbered and several to a page, with the solutions of mazes and the
     * room keys of levels at the back.
     *
     * @param maps - From 1 to 1,000 maps.
     * @param options - The view options, and the number of maps on a page.
     * @returns One SVG document for each page, at the size of the paper.
     * @throws {@link WarrenError} with code "usage" if an option is invalid, or "limit" if the maps
     *   are too many or too large.
     */
    book(maps: readonly WarrenMap[], options: BookOptions = {}): string[] {
        return writeBook(this.#core, maps, options);
    }

    /**
     * Renders the tileset image that the Tiled formats refer to.
     *
     * @param tileSize - The side of a tile in pixels. Default: 16.
     * @returns The contents of a PNG file.
     */
    tileset(tileSize?: number): Uint8Array<ArrayBuffer> {
        const core = this.#core;
        let png = new Uint8Array();
        core.call(() => core.wasm.js_draw_tileset(checkTileSize(tileSize)), {
            drawImage: (pixels, width, height) => {
                png = encodePng({
                    pixels: core.getHeapView(pixels, width * height * 4),
                    width,
                    height,
                });
            },
        });
        return png;
    }

    /**
     * Loads a map that was saved in the format "json".
     *
     * @param saved - The file's text, bytes or parsed value.
     * @param fileName - The file name that errors report.
     * @returns The map.
     * @throws {@link WarrenError} with code "input" if `saved` is not a valid saved map.
     */
    open(saved: FileContents, fileName = "map.json"): WarrenMap {
        const core = this.#core;
        const loader = createLoader(core, new Map([[fileName, snapshotFile(fileName, saved)]]));
        return new WarrenMap(core, () =>
            core.call(() => core.wasm.js_load_map(core.passString(fileName)), loader),
        );
    }

    /** Compiles `source`. A setting `secretDoors` is `secret-doors`, unless it is a variable. */
    #createRecipe(source: RecipeSource): Recipe {
        const isCamelCaseName = (text: string, i: number): boolean =>
            i % 2 === 0 && /[A-Z]/.test(text);
        const schema = { ...source, settingPairs: [], withoutFiles: true };
        const variables =
            source.text !== undefined && source.settingPairs.some(isCamelCaseName)
                ? new Recipe(this.#core, schema).variables
                : [];
        const settingPairs = source.settingPairs.map((text, i) =>
            isCamelCaseName(text, i) && !variables.some(({ name }) => name === text)
                ? text.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
                : text,
        );
        return new Recipe(this.#core, { ...source, settingPairs });
    }
}

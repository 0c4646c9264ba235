import type { Building } from "./building.js";
import { checkKeys, checkTileSize, passWriteOptions, VIEW_OPTION_KEYS } from "./check.js";
import type { Core } from "./core.js";
import { Drawing, type DrawOptions } from "./drawing.js";
import type { Edit } from "./edit.js";
import { createError } from "./error.js";
import type { Pointer } from "./exports.js";
import { createLoader, snapshotFile } from "./files.js";
import { MapHandle } from "./handle.js";
import { Level } from "./level.js";
import type { Maze } from "./maze.js";
import { type PageOptions, writePages } from "./pages.js";
import { type Region, Regions } from "./regions.js";
import type {
    Box,
    MapKind,
    Point,
    Stats,
    TableReport,
    Town,
    TreemapNode,
    WriteOptions,
} from "./types.js";
import type { WorldPart } from "./world.js";

interface MapMetadata {
    readonly kind: MapKind;
    readonly seed: string | null;
    readonly hook: string | null;
    readonly playerHook: string | null;
    readonly bounds: Box;
    readonly passes: readonly string[];
    readonly notices: readonly string[];
}

const decoder = new TextDecoder();

/** Returns the `warren_tileset` of `options`, which the caller frees, or NULL if there is none. */
function loadTileset(core: Core, { tileset, pictureName = "tileset.tsj" }: WriteOptions): Pointer {
    if (tileset === undefined) {
        return 0;
    }
    const loader = createLoader(core, new Map([[pictureName, snapshotFile(pictureName, tileset)]]));
    return core.call(() => core.wasm.js_load_tileset(core.passString(pictureName)), loader);
}

/** Returns the town of `handle`. Its parts number thousands, so they are read on first use. */
function readTown(handle: MapHandle): Town {
    const { wasm } = handle.core;
    let parts: Town["parts"] | undefined;
    return {
        ...(handle.query((map) => wasm.js_describe_town(map)) as Omit<Town, "parts">),
        get parts() {
            return (parts ??= handle.query((map) =>
                wasm.js_describe_town_parts(map),
            ) as Town["parts"]);
        },
    };
}

/** An immutable map generated from a recipe and a seed. It does not need to be freed. */
export class WarrenMap {
    readonly #map: MapHandle;
    #metadata: MapMetadata | undefined;
    #levels: readonly Level[] | undefined;
    #maze: Maze | undefined;
    #regions: Regions | undefined;
    #stats: Stats | undefined;
    #town: Town | undefined;
    #treemap: readonly TreemapNode[] | undefined;

    /** @internal */
    constructor(core: Core, create: () => Pointer) {
        this.#map = new MapHandle(core, create);
        core.cache.get(this.#map);
    }

    /** The kind of map, which determines the accessors and formats that apply to it. */
    get kind(): MapKind {
        return this.#getMetadata().kind;
    }

    /** The seed, or null for a map loaded from a file that was saved in the players' view. */
    get seed(): string | null {
        return this.#getMetadata().seed;
    }

    /** The extent of the map in map units, which for levels are cells. */
    get bounds(): Box {
        return this.#getMetadata().bounds;
    }

    /** The map's premise for the game master, or null. */
    get hook(): string | null {
        return this.#getMetadata().hook;
    }

    /** The part of the premise that players may read, or null. */
    get playerHook(): string | null {
        return this.#getMetadata().playerHook;
    }

    /** Lines that describe how the map's inputs were interpreted, such as a boundary's guessed units. */
    get notices(): readonly string[] {
        return this.#getMetadata().notices;
    }

    /** The names of the passes that generated the map, in order. */
    get passes(): readonly string[] {
        return this.#getMetadata().passes;
    }

    /** The levels from top to bottom, or a building's from its ground floor. Empty for other kinds of map. */
    get levels(): readonly Level[] {
        if (!this.#levels) {
            const { core, pointer } = this.#map;
            const levels: Level[] = [];
            while (core.wasm.warren_map_level_at(pointer, levels.length)) {
                levels.push(new Level(this.#map, levels.length));
            }
            this.#levels = levels;
        }
        return this.#levels;
    }

    /**
     * The cells, passages and solution of a maze on any lattice, or of any other map of one level.
     * Null for other maps.
     *
     * @throws {@link WarrenError} with code "limit" for a level of more than 2,097,152 cells.
     */
    get maze(): Maze | null {
        const { wasm } = this.#map.core;
        return this.kind === "maze" || this.levels.length === 1
            ? (this.#maze ??= this.#map.query((map) => wasm.js_describe_maze(map)) as Maze)
            : null;
    }

    /** The statistics that `require` can test, such as `rooms` and `loops`. */
    get stats(): Stats {
        const { wasm } = this.#map.core;
        return (this.#stats ??= this.#map.query((map) => wasm.js_describe_stats(map)) as Stats);
    }

    /** The region tree. */
    get regions(): Regions {
        return (this.#regions ??= new Regions(this.#map));
    }

    /** One node per region, with the same indexes. Empty for other kinds of map. */
    get treemap(): readonly TreemapNode[] {
        const { wasm } = this.#map.core;
        return (this.#treemap ??=
            this.kind === "treemap"
                ? (this.#map.query((map) => wasm.js_describe_treemap(map)) as TreemapNode[])
                : []);
    }

    /** How a treemap's data was read. Null for other kinds of map, and for a loaded one. */
    get tableReport(): TableReport | null {
        const { wasm } = this.#map.core;
        return this.kind === "treemap"
            ? (this.#map.query((map) => wasm.js_describe_table_report(map)) as TableReport | null)
            : null;
    }

    /** The town's features, or null for other kinds of map. */
    get town(): Town | null {
        return this.kind === "town" ? (this.#town ??= readTown(this.#map)) : null;
    }

    /** The building whose floors are the levels, or null for any other map. */
    get building(): Building | null {
        const { wasm } = this.#map.core;
        return this.#map.query((map) => wasm.js_describe_building(map)) as Building | null;
    }

    /** The extent of the world that the map shows, or null if it is not part of a world. */
    get worldPart(): WorldPart | null {
        const { wasm } = this.#map.core;
        return this.#map.query((map) => wasm.js_describe_world_part(map)) as WorldPart | null;
    }

    /**
     * Serializes the map as a binary glTF model.
     *
     * @param format - "glb".
     * @param options - The view options.
     * @returns The contents of the file.
     * @throws {@link WarrenError} in the same cases as {@link WarrenMap.writeBytes}.
     */
    write(format: "glb", options?: WriteOptions): Uint8Array<ArrayBuffer>;
    /**
     * Serializes the map in a text format.
     *
     * @param format - The name of a format in `warren.formats`.
     * @param options - The view options, and the image for formats that need one.
     * @returns The contents of the file.
     * @throws {@link WarrenError} in the same cases as {@link WarrenMap.writeBytes}.
     */
    write(format: string, options?: WriteOptions): string;
    write(format: string, options: WriteOptions = {}): string | Uint8Array {
        const bytes = this.writeBytes(format, options);
        return format.toLowerCase() === "glb" ? bytes : decoder.decode(bytes);
    }

    /**
     * Serializes the map as bytes, which may exceed the maximum length of a string.
     *
     * @param format - The name of a format in `warren.formats`.
     * @param options - The view options, and the image for formats that need one.
     * @returns The contents of the file. Text formats are UTF-8.
     * @throws {@link WarrenError} with code "usage" if `format` or an option is invalid or does
     *   not apply to this map, or "limit" if the output would exceed a limit of the format.
     */
    writeBytes(format: string, options: WriteOptions = {}): Uint8Array<ArrayBuffer> {
        checkKeys(options, [...VIEW_OPTION_KEYS, "picture", "pictureName", "tileset", "tileSize"]);
        if (typeof format !== "string") {
            throw createError(
                "usage",
                `format must be a string such as "text" or "svg"; got ${typeof format}`,
            );
        }
        const { core, pointer } = this.#map;
        const tileSize = checkTileSize(options.tileSize);
        const tileset = loadTileset(core, options);
        try {
            return core.callForBytes(() =>
                core.wasm.js_write(
                    pointer,
                    core.passString(format),
                    passWriteOptions(core, options),
                    tileset,
                    tileSize,
                ),
            );
        } finally {
            if (tileset) {
                core.wasm.warren_tileset_free(tileset);
            }
        }
    }

    /**
     * Creates a drawing of the map, to paint on a canvas or serialize as SVG.
     *
     * @param options - The view options and the medium.
     * @returns The drawing.
     * @throws {@link WarrenError} with code "usage" if an option is invalid or does not apply to
     *   this map, or "limit" if the image would be too large.
     */
    draw(options: DrawOptions = {}): Drawing {
        return new Drawing(this.#map, options);
    }

    /**
     * Lays out the map on paper: the pages of the command's PDF, for a browser to print.
     *
     * @param options - The view options, the paper and the battle map.
     * @returns An SVG document for each page.
     * @throws {@link WarrenError} with code "usage" if an option is invalid or does not apply to
     *   this map, or "limit" if there would be too many pages.
     */
    pages(options: PageOptions = {}): string[] {
        return writePages(this.#map, options);
    }

    /**
     * Projects a point of a scene to its rendered image.
     *
     * @param x - The x coordinate on the ground, in map units.
     * @param y - The y coordinate on the ground, in map units.
     * @param height - The height above the ground, in map units.
     * @returns The point's position in the image, in pixels.
     * @throws {@link WarrenError} with code "usage" if the map is not a scene.
     */
    project(x: number, y: number, height = 0): Point {
        const { wasm } = this.#map.core;
        return this.#map.query((map) => wasm.js_describe_projection(map, x, y, height)) as Point;
    }

    /**
     * Finds the solid that is in front at a position of a scene's image.
     *
     * @param x - The position's distance from the left of the image, in pixels.
     * @param y - Its distance from the top.
     * @returns The solid's region, or undefined if there is none.
     * @throws {@link WarrenError} with code "usage" if the map is not a scene.
     */
    pick(x: number, y: number): Region | undefined {
        const { wasm } = this.#map.core;
        const index = this.#map.query((map) => wasm.js_describe_pick(map, x, y)) as number;
        return index < 0 ? undefined : this.regions.get(index);
    }

    /**
     * Generates the interior of a building of a town, at 5 ft a cell.
     *
     * @param selector - The number of a point of interest, or the region path of any building.
     * @returns A map with a level for each floor.
     * @throws {@link WarrenError} with code "usage" if the map is not a town or has no such building.
     */
    enter(selector: number | string): WarrenMap {
        const { core } = this.#map;
        return new WarrenMap(core, () => {
            const { pointer } = this.#map;
            return core.call(() =>
                core.wasm.js_enter_building(pointer, core.passString(String(selector))),
            );
        });
    }

    /**
     * Applies edits to a copy of the map.
     *
     * @param edits - The edits, in order.
     * @returns The edited map.
     * @throws {@link WarrenError} with code "input" if an edit is invalid or does not fit the map,
     *   or "usage" if the map has no levels.
     */
    edit(edits: readonly Edit[]): WarrenMap {
        const { core, create } = this.#map;
        // In warren-maps/levels the lookup throws, and must do so before the copy is allocated.
        const applyEdits = core.wasm.js_apply_edits.bind(core.wasm);
        const loader = createLoader(core, new Map([["edits", snapshotFile("edits", edits)]]));
        return new WarrenMap(core, () => {
            const map = create();
            return core.call(() => applyEdits(map, core.passString("edits")), loader);
        });
    }

    /**
     * Frees the map's WebAssembly memory now, so that the next map reuses it instead of growing the
     * memory. This is optional. The map stays valid, and is regenerated if it is used again.
     */
    release(): void {
        this.#map.core.cache.evict(this.#map);
    }

    /**
     * Creates a `warren_map` in `core` that the cache does not own. The caller frees it.
     *
     * @internal
     */
    createCopy(core: Core): Pointer {
        if (core !== this.#map.core) {
            throw createError("usage", "the map belongs to another instance of Warren");
        }
        return this.#map.create();
    }

    /** Returns the map's metadata, which is read from the core on first use. */
    #getMetadata(): MapMetadata {
        const { wasm } = this.#map.core;
        return (this.#metadata ??= this.#map.query((map) =>
            wasm.js_describe_map(map),
        ) as MapMetadata);
    }
}

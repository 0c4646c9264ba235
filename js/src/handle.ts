import type { CacheEntry } from "./cache.js";
import type { Core } from "./core.js";
import type { Pointer } from "./exports.js";

/** A cache entry for a map, its grids and its most recent drawing. All are recreated after eviction. */
export class MapHandle implements CacheEntry {
    #drawing: { owner: object; pointer: Pointer } | undefined;
    /** By level index. */
    readonly #grids = new Map<number, Pointer>();

    constructor(
        readonly core: Core,
        readonly create: () => Pointer,
    ) {}

    /** The address of the `warren_map`. Valid until another cache entry is created. */
    get pointer(): Pointer {
        return this.core.cache.get(this);
    }

    /** Calls a `js_describe_*` function with the map's address, and returns its value. */
    query(describe: (map: Pointer) => number): unknown {
        const { pointer } = this;
        return this.core.callForValue(() => describe(pointer));
    }

    /** Returns the drawing of `owner`, calling `create` if the cached one has another owner. */
    getDrawing(owner: object, create: (map: Pointer) => Pointer): Pointer {
        const { pointer } = this;
        if (this.#drawing?.owner !== owner) {
            this.#freeDrawing();
            this.#drawing = { owner, pointer: this.core.call(() => create(pointer)) };
        }
        return this.#drawing.pointer;
    }

    /** Returns the `warren_grid` of the level at `index`. It is valid as long as `pointer` is. */
    getGrid(index: number): Pointer {
        const { core, pointer } = this;
        let grid = this.#grids.get(index);
        if (grid === undefined) {
            const level = core.wasm.warren_map_level_at(pointer, index);
            grid = core.call(() => core.wasm.js_create_grid(pointer, level));
            this.#grids.set(index, grid);
        }
        return grid;
    }

    free(pointer: Pointer): void {
        this.#grids.forEach((grid) => this.core.wasm.warren_grid_free(grid));
        this.#grids.clear();
        this.#freeDrawing();
        this.core.wasm.warren_map_free(pointer);
    }

    #freeDrawing(): void {
        if (this.#drawing) {
            this.core.wasm.warren_drawing_free(this.#drawing.pointer);
            this.#drawing = undefined;
        }
    }
}

import type { MapHandle } from "./handle.js";
import type { CustomData } from "./level.js";
import type { Box, Point } from "./types.js";

/** A closed polygon ring. The first point is not repeated at the end. */
export interface Ring {
    readonly points: readonly Point[];
    readonly isHole: boolean;
}

/** Two leaf regions that share a border, and the length of that border. */
export interface Contact {
    readonly first: Region;
    readonly second: Region;
    readonly length: number;
}

/** A region as the glue returns it. It also has the public fields of Region. */
interface RegionData {
    readonly parent: number | null;
    readonly firstChild: number;
}

/** Regions are read from WebAssembly lazily, in pages of this many. */
const PAGE_SIZE = 256;

/** A node of the region tree. The padded and justified content of a piece is the piece's child. */
export class Region {
    /** Its index in `map.regions`. */
    readonly number: number;
    /** The name of its element. A piece has the name of the element that was split. */
    declare readonly name: string;
    /** The classes of its element, separated by spaces. */
    declare readonly classes: string;
    /** The recipe line of the rule that created it, or 0 if unknown. */
    declare readonly line: number;
    /** Its bounding box, in map units. */
    declare readonly box: Box;
    declare readonly area: number;
    /** True if it was created by a split. */
    declare readonly isPiece: boolean;
    /** True if it is the central piece of a whirl. */
    declare readonly isCenter: boolean;
    /** True if it has no content, because its body is null or does not fit. */
    declare readonly isEmpty: boolean;
    /** The custom data of its element. A room's is in `level.rooms`. */
    declare readonly data: CustomData;
    declare readonly childCount: number;

    readonly #tree: Regions;
    readonly #parent: number | null;
    readonly #firstChild: number;

    /** @internal */
    constructor(tree: Regions, number: number, { parent, firstChild, ...fields }: RegionData) {
        this.number = number;
        Object.assign(this, fields);
        this.#tree = tree;
        this.#parent = parent;
        this.#firstChild = firstChild;
    }

    /** Undefined for the root. */
    get parent(): Region | undefined {
        return this.#parent === null ? undefined : this.#tree.get(this.#parent);
    }

    /** A new array of its child regions, in order. */
    get children(): Region[] {
        return [...this.#tree.iterateRange(this.#firstChild, this.#firstChild + this.childCount)];
    }

    /** Its path from the root, such as "0.1.1", as used by `reroll` and in GeoJSON. */
    get path(): string {
        return this.#tree.getPath(this.number);
    }

    /**
     * Computes the region's boundary.
     *
     * @returns The rings of one or more polygons in map units, each outer ring followed by its
     *   holes.
     * @throws {@link WarrenError} with code "memory" if allocation fails.
     */
    outline(): Ring[] {
        return this.#tree.getOutline(this.number);
    }
}

/** The region tree. Region 0 is the root, and each region comes after its parent. */
export class Regions implements Iterable<Region> {
    /** The number of regions in the tree. */
    readonly count: number;
    readonly #map: MapHandle;
    readonly #pages = new Map<number, Region[]>();

    /** @internal */
    constructor(map: MapHandle) {
        this.#map = map;
        this.count = map.core.wasm.warren_region_count(map.pointer);
    }

    /**
     * Looks up a region by index.
     *
     * @param number - The index, from 0 to `count - 1`.
     * @returns The region, or undefined if there is no such index.
     */
    get(number: number): Region | undefined {
        if (!(number >= 0 && number < this.count)) {
            return undefined;
        }
        const first = number - (number % PAGE_SIZE);
        let page = this.#pages.get(first);
        if (!page) {
            const { wasm } = this.#map.core;
            const rows = this.#map.query((map) => wasm.js_describe_regions(map, first, PAGE_SIZE));
            page = (rows as RegionData[]).map((data, i) => new Region(this, first + i, data));
            this.#pages.set(first, page);
        }
        return page[number - first];
    }

    /**
     * Finds the deepest region that contains a point.
     *
     * @param x - The x coordinate, in map units.
     * @param y - The y coordinate, in map units.
     * @param under - The root of the subtree to search. Pass it to select one of several levels,
     *   which overlap. By default, the entire tree.
     * @returns The region, or undefined if the point is outside the subtree.
     */
    at(x: number, y: number, under?: Region): Region | undefined {
        return this.get(
            this.#map.core.wasm.js_find_region_at(this.#map.pointer, under?.number ?? 0, x, y),
        );
    }

    /**
     * Looks up a region by path.
     *
     * @param path - A path such as "0.1.1".
     * @returns The region, or undefined if there is no such path.
     * @throws {@link WarrenError} with code "usage" if `path` contains a NUL character.
     */
    find(path: string): Region | undefined {
        const { core, pointer } = this.#map;
        return this.get(
            core.withScope(() => core.wasm.warren_region_find(pointer, core.passString(path))),
        );
    }

    /**
     * Computes the adjacency of the leaf regions, before padding is applied.
     *
     * @returns One contact for each pair of leaves that share a border.
     * @throws {@link WarrenError} with code "memory" or "limit" if the map is too large.
     */
    contacts(): Contact[] {
        const rows = this.#map.query((map) => this.#map.core.wasm.js_describe_contacts(map));
        return (rows as { first: number; second: number; length: number }[]).map(
            (row) =>
                ({ ...row, first: this.get(row.first), second: this.get(row.second) }) as Contact,
        );
    }

    /** Iterates over all regions in index order. */
    [Symbol.iterator](): Iterator<Region> {
        return this.iterateRange(0, this.count);
    }

    /** Yields the regions with indexes from `first` up to but excluding `end`. @internal */
    *iterateRange(first: number, end: number): Generator<Region> {
        for (let region = this.get(first); region && region.number < end;) {
            yield region;
            region = this.get(region.number + 1);
        }
    }

    /** Returns the path of the region with index `number`. @internal */
    getPath(number: number): string {
        const { core, pointer } = this.#map;
        return core.withScope(() => {
            const size = core.wasm.warren_region_path(pointer, number, 0, 0) + 1;
            const text = core.allocateScoped(size);
            core.wasm.warren_region_path(pointer, number, text, size);
            return core.readString(text);
        });
    }

    /** Returns the boundary rings of the region with index `number`. @internal */
    getOutline(number: number): Ring[] {
        const { wasm } = this.#map.core;
        return this.#map.query((map) => wasm.js_describe_outline(map, number)) as Ring[];
    }
}

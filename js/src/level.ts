import type { Storey, WallWindow } from "./building.js";
import { checkEnum, checkInteger, formatSeed } from "./check.js";
import type { Core } from "./core.js";
import type { Pointer } from "./exports.js";
import type { MapHandle } from "./handle.js";
import type { Prop, RawProp, RawTerrain, Stamp, Terrain } from "./props.js";
import { convertProp, convertTerrain } from "./props.js";
import type { Seed } from "./recipe.js";
import type { Box } from "./types.js";
import {
    checkPosition,
    decodeCells,
    passCells,
    passWalkOptions,
    type WalkOptions,
} from "./walk.js";
import type { Place } from "./world.js";

/** The values in `level.tiles`: the character codes of the text format. */
export const Tile = {
    Wall: 0x23,
    Floor: 0x2e,
    /** Any door that is not secret. */
    Door: 0x2b,
    SecretDoor: 0x73,
    StairsUp: 0x3c,
    StairsDown: 0x3e,
} as const;
export type Tile = (typeof Tile)[keyof typeof Tile];

/** A compass direction. North is towards negative y. */
export type Heading = "west" | "north" | "east" | "south";

export interface Cell {
    readonly x: number;
    readonly y: number;
}

/** What a room is in its finished level. A recipe selects by these names, as in `:goal`. */
export type Role = "entrance" | "goal" | "main-path" | "dead-end" | "secret" | "locked";

/** The `--name: value` declarations of an element, keyed without the dashes. */
export type CustomData = Readonly<Record<string, string | number | boolean>>;

export interface Room {
    /** Its position in `level.rooms` and `level.spaces`. */
    readonly index: number;
    /** 1-based, in the order in which the rooms are reached. */
    readonly number: number;
    /** The bounding box in cells. The room may not fill it: see `level.roomAt`. */
    readonly bounds: Box;
    /** Its index in `map.regions`, or null for a room from a sketch. */
    readonly region: number | null;
    /** The name of its element in the recipe. */
    readonly element: string;
    /** The classes of its element, separated by spaces. */
    readonly classes: string;
    readonly name: string | null;
    readonly note: string | null;
    /** The orientation of its pattern, or null if it is not a stamp. */
    readonly stamp: Stamp | null;
    /** Empty in a player's map. */
    readonly roles: readonly Role[];
    /** The number of rooms crossed from the entrance, or null in a player's map. */
    readonly depth: number | null;
    readonly exits: readonly Exit[];
    readonly data: CustomData;
}

export interface Door extends Cell {
    /** In a thin level, the edge of its cell that it is on. In a thick level, a parallel edge. */
    readonly side: "west" | "north";
    /** A portcullis does not block sight. An arch and steps block nothing. */
    readonly kind: "plain" | "locked" | "secret" | "arch" | "double" | "portcullis" | "steps";
    /** The number of cells that it covers along its wall, east or south from its cell. */
    readonly width: number;
    /** For a locked door, the 1-based lock number that it shares with its key. */
    readonly lock: number;
    /** True if it leads out of a building. */
    readonly isExterior: boolean;
}

export interface Feature extends Cell {
    readonly kind: "stairs-up" | "stairs-down" | "pillar" | "key";
    /** For a key, the number of the lock that it opens. */
    readonly lock: number;
}

/** An edge of the room graph. `x` and `y` are the cell from which the exit is taken. */
export interface Exit extends Cell {
    /** The destination, as an index into `level.spaces`. */
    readonly to: number;
    readonly heading: Heading;
    /** An index into `level.doors`, or null if the exit has no door. */
    readonly door: number | null;
    /** True if the exit is a bridge of the graph: the only connection between its sides. */
    readonly isChoke: boolean;
}

/** An edge of the room graph that leads from the cell `x`, `y` to the next level of a world. */
export interface WorldExit extends Cell {
    /** The index in `level.spaces` of the space that it leaves. */
    readonly space: number;
    readonly heading: Heading;
    readonly neighbor: Place;
    /** The first cell after the exit, in the map of `neighbor` alone. */
    readonly arrival: Cell;
}

/** A node of the room graph: a room, or a connected corridor bounded by rooms and doors. */
export interface Space {
    readonly isRoom: boolean;
    /** True if the space is an articulation point: removing it disconnects the graph. */
    readonly isChoke: boolean;
    /** In cells. */
    readonly area: number;
    /** The number of steps from the entrance through any door, or null if it is unreachable. */
    readonly distance: number | null;
    readonly exits: readonly Exit[];
}

/** A named straight run of corridor cells. */
export interface Street {
    readonly name: string;
    /** In cells. */
    readonly bounds: Box;
}

/**
 * One level of a map. In a thick level a cell is a tile. In a thin one, whose walls lie between
 * cells, cell (x, y) is tile (2x + 1, 2y + 1).
 */
export class Level {
    /** In cells, as is `height`. */
    readonly width: number;
    readonly height: number;
    /** In tiles, as is `rows`. */
    readonly columns: number;
    readonly rows: number;
    readonly isThick: boolean;

    readonly #map: MapHandle;
    readonly #index: number;
    #tiles: Uint8Array | undefined;
    #rooms: readonly Room[] | undefined;
    #doors: readonly Door[] | undefined;
    #windows: readonly WallWindow[] | undefined;
    #features: readonly Feature[] | undefined;
    #props: readonly Prop[] | undefined;
    #terrain: readonly Terrain[] | undefined;
    #worldExits: readonly WorldExit[] | undefined;
    #wandering: readonly string[] | undefined;
    #streets: readonly Street[] | undefined;
    #spaces: readonly Space[] | undefined;

    /** @internal */
    constructor(map: MapHandle, index: number) {
        this.#map = map;
        this.#index = index;
        const [{ wasm }, level] = [map.core, this.#pointer];
        this.width = wasm.js_get_level_width(level);
        this.height = wasm.js_get_level_height(level);
        this.columns = wasm.js_get_level_columns(level);
        this.rows = wasm.js_get_level_rows(level);
        this.isThick = wasm.js_is_level_thick(level) !== 0;
    }

    /** A row-major array of `columns` by `rows` `Tile` values. The caller may modify it. */
    get tiles(): Uint8Array {
        const { core } = this.#map;
        return (this.#tiles ??= core.withScope(() => {
            const level = this.#pointer;
            const size = this.columns * this.rows;
            const tiles = core.allocateScoped(size);
            core.call(() => core.wasm.js_copy_level_tiles(this.#map.pointer, level, tiles));
            return core.getHeapView(tiles, size).slice();
        }));
    }

    /** The rooms, sorted by number. */
    get rooms(): readonly Room[] {
        return (this.#rooms ??= this.#map.query((map) =>
            this.#map.core.wasm.js_describe_rooms(map, this.#pointer),
        ) as Room[]);
    }

    /** The doors, including locked and secret ones. */
    get doors(): readonly Door[] {
        return (this.#doors ??= this.#map.query(() =>
            this.#map.core.wasm.js_describe_doors(this.#pointer),
        ) as Door[]);
    }

    /** The level as a floor of a building, or null if it is not one. */
    get storey(): Storey | null {
        return this.#map.query(() =>
            this.#map.core.wasm.js_describe_storey(this.#pointer),
        ) as Storey | null;
    }

    /** The windows of a floor of a building. Empty for any other level. */
    get windows(): readonly WallWindow[] {
        return (this.#windows ??= this.#map.query(() =>
            this.#map.core.wasm.js_describe_windows(this.#pointer),
        ) as WallWindow[]);
    }

    /** The stairs, pillars and keys. */
    get features(): readonly Feature[] {
        return (this.#features ??= this.#map.query(() =>
            this.#map.core.wasm.js_describe_features(this.#pointer),
        ) as Feature[]);
    }

    /** The props, including hidden ones. */
    get props(): readonly Prop[] {
        return (this.#props ??= (
            this.#map.query(() => this.#map.core.wasm.js_describe_props(this.#pointer)) as RawProp[]
        ).map(convertProp));
    }

    /** The pools and streams. */
    get terrain(): readonly Terrain[] {
        return (this.#terrain ??= (
            this.#map.query(() =>
                this.#map.core.wasm.js_describe_terrain(this.#pointer),
            ) as RawTerrain[]
        ).map(convertTerrain));
    }

    /** The rows of the table of wandering encounters. */
    get wandering(): readonly string[] {
        return (this.#wandering ??= this.#map.query(() =>
            this.#map.core.wasm.js_describe_wandering(this.#pointer),
        ) as string[]);
    }

    /** The named streets, longest first. */
    get streets(): readonly Street[] {
        return (this.#streets ??= this.#map.query(() =>
            this.#map.core.wasm.js_describe_streets(this.#pointer),
        ) as Street[]);
    }

    /** The room graph: the rooms, with the same indexes as in `rooms`, then the corridors. */
    get spaces(): readonly Space[] {
        return (this.#spaces ??= this.#map.query((map) =>
            this.#map.core.wasm.js_describe_spaces(map, this.#pointer),
        ) as Space[]);
    }

    /** The passages to neighbouring levels. Empty unless the level is part of a world. */
    get worldExits(): readonly WorldExit[] {
        return (this.#worldExits ??= this.#map.query((map) =>
            this.#map.core.wasm.js_describe_world_exits(map, this.#pointer),
        ) as WorldExit[]);
    }

    /**
     * Finds the room whose floor contains a cell.
     *
     * @param x - The cell's column.
     * @param y - The cell's row.
     * @returns The room, or undefined if the cell is in no room.
     * @throws {@link WarrenError} with code "usage" if `x` or `y` is not a 32-bit integer.
     */
    roomAt(x: number, y: number): Room | undefined {
        const index = this.#map.core.wasm.js_find_room(this.#grid, ...checkPosition(x, y));
        return this.rooms[index];
    }

    /** Returns the tile in column `x` and row `y` of `tiles`. Outside the level it is a wall. */
    getTile(x: number, y: number): Tile {
        return this.#map.core.wasm.js_get_tile(this.#grid, ...checkPosition(x, y)) as Tile;
    }

    /** Returns whether the cell `x`, `y` is floor that no prop or terrain blocks. */
    isWalkable(x: number, y: number): boolean {
        return this.#map.core.wasm.js_is_walkable(this.#grid, ...checkPosition(x, y)) !== 0;
    }

    /** Returns whether the cell `x`, `y` is floor with no door, feature, prop, terrain or bridge. */
    isFree(x: number, y: number): boolean {
        return this.#map.core.wasm.js_is_free(this.#grid, ...checkPosition(x, y)) !== 0;
    }

    /** Returns the column and row in `tiles` of `cell`. */
    cellToTile({ x, y }: Cell): Cell {
        const { wasm } = this.#map.core;
        return this.#map.query(() =>
            wasm.js_describe_cell_tile(this.#pointer, ...checkPosition(x, y)),
        ) as Cell;
    }

    /** Returns the cell of `tile`, or null if it is outside the level or between cells. */
    tileToCell({ x, y }: Cell): Cell | null {
        const { wasm } = this.#map.core;
        return this.#map.query(() =>
            wasm.js_describe_tile_cell(this.#pointer, ...checkPosition(x, y)),
        ) as Cell | null;
    }

    /** Returns the cells of `room`, a room or its index, row by row. */
    listRoomCells(room: Room | number): Cell[] {
        const index = this.#getRoomIndex(room);
        return decodeCells(
            this.#queryBytes(({ wasm }, grid) => wasm.js_write_room_cells(grid, index)),
        );
    }

    /**
     * Finds a cell to stand on in the middle of a room.
     *
     * @param room - A room or its index.
     * @returns The free cell nearest to its centroid, or else the nearest walkable one, or null.
     */
    findRoomCenter(room: Room | number): Cell | null {
        const [{ core }, index, grid] = [this.#map, this.#getRoomIndex(room), this.#grid];
        return core.callForValue(() =>
            core.wasm.js_describe_room_center(grid, index),
        ) as Cell | null;
    }

    /**
     * Picks a free cell at random.
     *
     * @param seed - The same seed gives the same cell.
     * @param room - A room or its index. By default, the whole level.
     * @returns The cell, or null if none is free.
     */
    pickFreeCell(seed: Seed, room?: Room | number): Cell | null {
        const index = room === undefined ? -1 : this.#getRoomIndex(room);
        const [{ core }, grid] = [this.#map, this.#grid];
        return core.callForValue(() =>
            core.wasm.js_describe_free_cell(grid, index, core.passString(formatSeed(seed))),
        ) as Cell | null;
    }

    /**
     * Computes the number of steps from each cell to the nearest of some sources.
     *
     * @param sources - The cells at distance 0.
     * @param options - What stops a walk.
     * @returns A row-major array of `width` by `height` values, with -1 where there is no path.
     * @throws {@link WarrenError} with code "usage" if a source is outside the level.
     */
    computeDistances(sources: readonly Cell[], options: WalkOptions = {}): Int32Array {
        const bytes = this.#queryBytes((core, grid) =>
            core.wasm.js_write_distances(
                grid,
                passCells(core, sources),
                sources.length,
                passWalkOptions(core, options),
                this.width * this.height,
            ),
        );
        return new Int32Array(bytes.buffer);
    }

    /**
     * Finds a shortest path between two cells.
     *
     * @param from - The start.
     * @param to - The end, which may be an obstacle.
     * @param options - What stops a walk.
     * @returns The cells, both ends included. It is empty if there is no path.
     * @throws {@link WarrenError} with code "usage" if an end is outside the level.
     */
    findPath(from: Cell, to: Cell, options: WalkOptions = {}): Cell[] {
        return decodeCells(
            this.#queryBytes((core, grid) =>
                core.wasm.js_write_path(
                    grid,
                    passCells(core, [from, to]),
                    passWalkOptions(core, options),
                ),
            ),
        );
    }

    /** Returns the walk from the entrance, by the keys that it needs, to the level's goal. */
    findCriticalPath(): Cell[] {
        return decodeCells(this.#queryBytes(({ wasm }, grid) => wasm.js_write_critical_path(grid)));
    }

    /**
     * Computes which neighbours of each tile are walls, secret doors or outside the level.
     *
     * @param scheme - In "sides" the bits are north 1, east 2, south 4 and west 8. In "blob" they
     *   are north 1, north-east 2, and so on clockwise, with a corner only between two sides.
     * @returns A row-major array of `columns` by `rows` masks.
     */
    computeAutotileMasks(scheme: "sides" | "blob" = "blob"): Uint8Array {
        const index = checkEnum("scheme", scheme, ["sides", "blob"]);
        return this.#queryBytes(({ wasm }, grid) =>
            wasm.js_write_autotile_masks(grid, index, this.columns * this.rows),
        );
    }

    #getRoomIndex(room: Room | number): number {
        const index = typeof room === "object" ? room.index : room;
        return checkInteger("the index of a room", index, 0, this.rooms.length - 1);
    }

    /** Calls a `js_write_*` function with the grid's address, and returns its bytes. */
    #queryBytes(write: (core: Core, grid: Pointer) => number): Uint8Array<ArrayBuffer> {
        const [{ core }, grid] = [this.#map, this.#grid];
        return core.callForBytes(() => write(core, grid));
    }

    get #grid(): Pointer {
        return this.#map.getGrid(this.#index);
    }

    get #pointer(): Pointer {
        return this.#map.core.wasm.warren_map_level_at(this.#map.pointer, this.#index);
    }
}

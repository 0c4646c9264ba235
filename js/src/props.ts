import type { Cell, CustomData } from "./level.js";
import { toCssColor } from "./painter.js";

/** In degrees, clockwise. */
export type Rotation = 0 | 90 | 180 | 270;

/** A rectangle of cells. `x` and `y` are its top left cell. */
export interface CellRect extends Cell {
    readonly width: number;
    readonly height: number;
}

/** An object that stands on the floor. Its rectangle is the cells that it covers after rotation. */
export interface Prop extends CellRect {
    /** The name of its element, unless the recipe gives another. */
    readonly kind: string;
    /** At 0 its back is to the north. */
    readonly rotation: Rotation;
    /** An index into `level.rooms`, or null if it is in no room. */
    readonly room: number | null;
    /** True if it blocks movement. */
    readonly blocks: boolean;
    readonly blocksSight: boolean;
    /** True if the player view omits it. */
    readonly isHidden: boolean;
    /** A radius in cells and a color as "#rrggbbaa", or null if it gives no light. */
    readonly light: { readonly radius: number; readonly color: string } | null;
    /** As "#rrggbbaa", or null if the recipe gives none. */
    readonly color: string | null;
    readonly data: CustomData;
}

/** A straight, walkable deck over terrain. */
export interface TerrainBridge extends CellRect {
    /** The direction of travel. */
    readonly axis: "x" | "y";
}

/** A pool or a stream. No two terrains or bridges share a cell. */
export interface Terrain {
    /** The same as `material`, unless the recipe gives another. */
    readonly kind: string;
    readonly material: "water" | "lava" | "chasm" | "rubble";
    /** True if it blocks movement. */
    readonly blocks: boolean;
    /** Its own or else its material's, as "#rrggbbaa". */
    readonly color: string;
    /** Excludes the cells under its bridges. */
    readonly cells: readonly Cell[];
    readonly bridges: readonly TerrainBridge[];
}

/** The transform of a stamp's pattern: a mirroring from left to right, and then a rotation. */
export interface Stamp {
    readonly rotation: Rotation;
    readonly isMirrored: boolean;
}

/** A prop as js/glue/props.c builds it, with 0 for an absent color or light radius. */
export type RawProp = Omit<Prop, "light" | "color"> & {
    light: { radius: number; color: number };
    color: number;
};

/** A terrain as js/glue/props.c builds it. */
export type RawTerrain = Omit<Terrain, "color"> & { color: number };

/** Returns the public form of `raw`. */
export function convertProp(raw: RawProp): Prop {
    const { radius, color } = raw.light;
    return {
        ...raw,
        light: radius > 0 ? { radius, color: toCssColor(color) } : null,
        color: raw.color ? toCssColor(raw.color) : null,
    };
}

/** Returns the public form of `raw`. */
export function convertTerrain(raw: RawTerrain): Terrain {
    return { ...raw, color: toCssColor(raw.color) };
}

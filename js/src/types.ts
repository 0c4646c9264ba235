/** The plain data types of the public API. */

import type { FileContents } from "./files.js";

/** In map units: x grows to the right and y downwards. */
export type Point = readonly [x: number, y: number];

/** An axis-aligned rectangle. */
export interface Box {
    readonly left: number;
    readonly top: number;
    readonly right: number;
    readonly bottom: number;
}

/** The size of an image. */
export interface PixelSize {
    readonly width: number;
    readonly height: number;
}

export type MapKind = "regions" | "levels" | "town" | "treemap" | "scene" | "maze";

/** A map's statistics, by the names of the format "stats". */
export type Stats = Readonly<Record<string, number>>;

/** A built-in recipe and its source text. */
export interface Builtin {
    readonly name: string;
    readonly text: string;
}

export type PropertyType =
    | "number"
    | "whole"
    | "length"
    | "share"
    | "word"
    | "text"
    | "color"
    | "display"
    | "element"
    | "texture"
    | "text-file"
    | "json-file"
    | "table-file"
    | "image-file";

/** A row of the property table. */
export interface Property {
    readonly name: string;
    readonly group: string;
    readonly type: PropertyType;
    readonly arity: "one" | "pair" | "list";
    /** The range of a numeric property, together with `maximum`. */
    readonly minimum: number;
    readonly maximum: number;
    /** For the type "word", one array per value: its canonical keyword, then its synonyms. */
    readonly words: readonly (readonly string[])[];
    /** The default value, in recipe syntax. */
    readonly initial: string;
    readonly help: string;
    /** The elements that read the property, such as "a level or a maze". */
    readonly appliesTo: string;
}

/** A value of `display`. */
export interface Display {
    readonly name: string;
    readonly help: string;
    readonly isSplitter: boolean;
}

/** A drawing style. */
export interface Style {
    readonly name: string;
    readonly help: string;
}

/** An output format of `map.write`. */
export interface Format {
    readonly name: string;
    /** The file name extension, without the leading dot. */
    readonly extension: string;
    readonly mediaType: string;
    readonly help: string;
    readonly mapKinds: readonly MapKind[];
    /** True if a file can contain only one level. */
    readonly holdsOneLevel: boolean;
    readonly isBinary: boolean;
    /** The PNG that the format needs: a drawing in the medium "tabletop", or `warren.tileset()`. */
    readonly picture: "tabletop" | "tileset" | null;
    /** The file name suffix of that PNG if it is a separate file, and otherwise null. */
    readonly pictureSuffix: string | null;
}

/** A variable of a recipe's `:root`. */
export interface Variable {
    /** The name without its leading dashes. */
    readonly name: string;
    /** The default value, as written in the recipe. */
    readonly initial: string;
    /** True if a conditional import, such as a theme, can replace `initial`. */
    readonly hasVaryingDefault: boolean;
    /** The caller's setting, or else `initial`. */
    readonly value: string;
    readonly help: string;
    /** The first property whose entire value is this variable. It determines the type. */
    readonly property: Property | null;
    /**
     * Null if the variable can affect a map, given the other settings. Otherwise the reason, such
     * as "has no effect with --doors 0, because there is no door to lock".
     */
    readonly inactiveReason: string | null;
}

/** A rectangle of a treemap. */
export interface TreemapNode {
    readonly name: string;
    readonly value: number;
    /** An index into the same list; null at the root. */
    readonly parent: number | null;
    readonly box: Box;
}

/** How a treemap's data was read. Columns are given by heading, JSON key or number from 1. */
export interface TableReport {
    /** The rest of the report as one line, as the command prints it. */
    readonly summary: string;
    /** Outermost first. Empty if JSON keys are the names. */
    readonly nameColumns: readonly string[];
    readonly parentColumn: string | null;
    /** Null if JSON keys are the names. */
    readonly valueColumn: string | null;
    /** Whether the columns have headings or keys. */
    readonly hasHeader: boolean;
    readonly total: number;
    /** The rows that have no tile, in the order of their lines. */
    readonly omissions: readonly {
        readonly name: string;
        readonly line: number;
        readonly reason: "total" | "note" | "no-value";
    }[];
}

/** A feature of a town. */
export interface TownPart {
    /**
     * The first four kinds are polygons, the next four polylines, and the next three circles. A sea
     * and each island in it is a ring. A pier runs from the land outwards, and a ship from its stern
     * to its bow.
     */
    readonly kind:
        | "ward"
        | "block"
        | "lot"
        | "building"
        | "river"
        | "street"
        | "bridge"
        | "wall"
        | "tower"
        | "gate"
        | "tree"
        | "sea"
        | "island"
        | "pier"
        | "ship";
    /**
     * A region index. For a polygon, the region that has its outline. For other kinds, the region
     * whose split created it, or 0.
     */
    readonly region: number;
    readonly name: string | null;
    /** For a block, its land use, such as "park". */
    readonly ground: string | null;
    /** The vertices of a polyline or a ring, or the centre of a circle. */
    readonly points: readonly Point[];
    readonly width: number;
    /** For a building, the height of its eaves. */
    readonly height: number;
}

/** A building with an entry in the town's key. */
export interface PointOfInterest {
    /** As on the map, from 1. */
    readonly number: number;
    /** The index of its building's region. */
    readonly region: number;
    /** With `y`, a point inside the building. */
    readonly x: number;
    readonly y: number;
    readonly type:
        "house" | "inn" | "shop" | "smithy" | "temple" | "manor" | "tower" | "keep" | "guildhall";
    readonly name: string | null;
    readonly owner: string | null;
    /** The name of its ward. */
    readonly ward: string | null;
    /** For the game master. */
    readonly note: string | null;
}

export interface Town {
    readonly name: string | null;
    /** Metres per map unit. It is 1, except in some towns that version 0.1.0 saved. */
    readonly enlargement: number;
    readonly parts: readonly TownPart[];
    readonly pois: readonly PointOfInterest[];
}

/** The audience. The "player" view omits room numbers, notes, secrets, the seed and the recipe. */
export type View = "gm" | "player";

export interface ViewOptions {
    /** The name of a style in `warren.styles`. By default, the recipe's style. */
    readonly style?: string;
    /** Pixels per cell or map unit. By default, chosen from the size of the map. */
    readonly scale?: number;
    readonly view?: View;
    /** The 1-based number of the only level to include. By default, all levels. */
    readonly level?: number;
    /** The page to fit an SVG or a vector drawing to. The drawing's units are then points. */
    readonly paper?: "a4" | "letter";
    /** Whether the path from the entrance to the exit is shown. By default, as generated. */
    readonly solution?: boolean;
}

export interface WriteOptions extends ViewOptions {
    /** The PNG file for a format that embeds one. */
    readonly picture?: Uint8Array;
    /** The name of the PNG file for a format that refers to one, or of `tileset`. */
    readonly pictureName?: string;
    /** For the Tiled formats: a .tsj file to use in place of Warren's tileset. */
    readonly tileset?: FileContents;
    /** For the Tiled formats: the side of a tile in pixels. By default, that of the tileset. */
    readonly tileSize?: number;
}

/** A maze as a graph. Positions are in map units. */
import type { Ring } from "./regions.js";
import type { Point } from "./types.js";

export interface MazeCell {
    /** One outer ring, then any holes. Arcs are flattened. */
    readonly outline: readonly Ring[];
    /** A point well inside the cell. */
    readonly center: Point;
}

/** An opening in the border between two cells. */
export interface MazePassage {
    /** An index into `cells`, lower than `to`. */
    readonly from: number;
    readonly to: number;
    /** The middle of the opening. */
    readonly position: Point;
    readonly width: number;
}

export interface Maze {
    /** "leaves" stands for the leaves of any splitter. */
    readonly lattice: "square" | "hex" | "triangle" | "polar" | "leaves";
    readonly cells: readonly MazeCell[];
    readonly passages: readonly MazePassage[];
    /**
     * For each separate part, the largest first, the indexes of the cells on a shortest path from
     * its entrance to its exit.
     */
    readonly solutions: readonly (readonly number[])[];
}

import type { Cell, Heading } from "./level.js";

/** The building whose floors are the levels of a map. */
export interface Building {
    /** Such as "inn". */
    readonly type: string;
    readonly name: string | null;
    readonly owner: string | null;
}

/** What a level has as a floor of a building. */
export interface Storey {
    /** Such as "Cellar". */
    readonly name: string | null;
    /** 0 on the ground floor, 1 above it, and -1 in the cellar. */
    readonly elevation: number;
    /** The cell inside the front door, or that of the stairs from the ground floor. */
    readonly entrance: Cell;
    /** From the building to its street. */
    readonly front: Heading;
}

/** A window in an outer wall. It blocks movement, but not sight or light. */
export interface WallWindow extends Cell {
    /** The edge of its cell that it is on. */
    readonly side: "west" | "north";
}

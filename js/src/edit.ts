/** Changes to a finished map, as plain data. docs/edits.md describes them. */
import type { Door } from "./level.js";
import type { Rotation } from "./props.js";
import type { Point } from "./types.js";

/** `at` and `to` are cells. A prop is placed by its top left cell. */
export type Edit = {
    /** The 1-based level. Default: 1. */
    readonly level?: number;
} & (
    | {
          readonly edit: "room";
          readonly room: number;
          readonly name?: string;
          readonly note?: string;
      }
    | {
          readonly edit: "door";
          readonly at: Point;
          readonly side?: Door["side"];
          readonly kind: Door["kind"];
      }
    | {
          readonly edit: "add-prop";
          readonly at: Point;
          readonly kind: string;
          readonly rotation?: Rotation;
      }
    | {
          readonly edit: "move-prop";
          readonly at: Point;
          readonly to: Point;
          readonly rotation?: Rotation;
      }
    | { readonly edit: "remove-prop"; readonly at: Point }
);

/** Applies a project's edits, leaving out those that were made on a different map. */
import { type Edit, type Point, WarrenError, type WarrenMap } from "warren-maps";

import type { ProjectEdit } from "../project.js";

/** Returns the `roomKey` of an edit at `cell` of the 1-based `level` of `map`. */
export function getRoomKey(map: WarrenMap, level: number, [x, y]: Point): string {
    const room = map.levels[level - 1]?.roomAt(x, y);
    return room ? [room.number, ...Object.values<number>({ ...room.bounds })].join() : "";
}

/** Returns `map` with `edits`, or undefined if the library rejects one of them. */
function tryEdits(map: WarrenMap, edits: readonly Edit[]): WarrenMap | undefined {
    try {
        return edits.length > 0 ? map.edit(edits) : map;
    } catch (error) {
        if (!(error instanceof WarrenError)) {
            throw error;
        }
        return undefined;
    }
}

/** Returns `original` with those of `projectEdits` that fit it, and a list of them. */
export function applyEdits(
    original: WarrenMap,
    projectEdits: readonly ProjectEdit[],
): { map: WarrenMap; appliedEdits: Edit[] } {
    const candidates = projectEdits
        .filter(
            ({ edit, cell, roomKey }) => getRoomKey(original, edit.level ?? 1, cell) === roomKey,
        )
        .map(({ edit }) => edit);
    let map = tryEdits(original, candidates);
    if (map) {
        return { map, appliedEdits: candidates };
    }
    const appliedEdits: Edit[] = [];
    for (const edit of candidates) {
        const edited = tryEdits(original, [...appliedEdits, edit]);
        if (edited) {
            map = edited;
            appliedEdits.push(edit);
        }
    }
    return { map: map ?? original, appliedEdits };
}

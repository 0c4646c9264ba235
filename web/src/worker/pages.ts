/** The jobs that write a map's notes, its key and its printed pages. */
import type { Warren, WarrenMap } from "warren-maps";

import { buildProject, compileProject, getViewOptions, type ProjectRevision } from "./build.js";
import type { KeyEntry } from "./inspect.js";

export interface PrintRequest {
    readonly layout: "sheet" | "battle-map" | "book";
    readonly paper: "a4" | "letter";
    /** For a battle map, the numbers of the rooms to print; empty for the whole map. */
    readonly rooms: readonly number[];
    /** For a book, the number of maps, and the number on a page. */
    readonly count: number;
    readonly perPage?: number;
}

const MAX_BOOK_MAP_COUNT = 1000;
const MAX_NOTE_ATTEMPT_COUNT = 4;

/** Returns the seed of map `index` of a batch that starts at `seed`, as the command derives it. */
function getBatchSeed(seed: string, index: number): string {
    if (index === 0) {
        return seed;
    }
    return /^\d{1,18}$/.test(seed)
        ? String(BigInt(seed) + BigInt(index)).padStart(seed.length, "0")
        : `${seed}_${index + 1}`;
}

/** Returns another note for the room `entry` from the project's recipe, or null if it has none. */
export function composeNote(
    warren: Warren,
    project: ProjectRevision,
    entry: KeyEntry,
): string | null {
    const getNote = ({ levels }: WarrenMap): string | null =>
        levels[entry.level - 1]?.rooms.find(({ number }) => number === entry.number)?.note ?? null;
    const currentNote = getNote(buildProject(warren, project).map);
    for (let attempt = 0; attempt < MAX_NOTE_ATTEMPT_COUNT; attempt++) {
        const text = `${project.text}\n:root { note-variant: ${1 + Math.floor(Math.random() * 1e6)}; }`;
        const note = getNote(compileProject(warren, { ...project, text }).generate(project.seed));
        if (note !== currentNote) {
            return note;
        }
    }
    return null;
}

/** Returns the key of the project's map as Markdown. */
export function writeKey(warren: Warren, project: ProjectRevision): string {
    return buildProject(warren, project).map.write("md");
}

/** Returns an SVG document for each page of `request`. The first map of a book is the project's. */
export function writePages(
    warren: Warren,
    project: ProjectRevision,
    { layout, paper, rooms, count, perPage }: PrintRequest,
): string[] {
    const { map } = buildProject(warren, project);
    const view = { ...getViewOptions(project), paper };
    if (layout !== "book") {
        const battleMap = layout === "battle-map";
        return map.pages({
            ...view,
            battleMap,
            battleRooms: battleMap && rooms.length > 0 ? rooms : undefined,
        });
    }
    const recipe = compileProject(warren, { ...project, rerolls: [] });
    const maps = Array.from({ length: Math.min(count, MAX_BOOK_MAP_COUNT) }, (_, index) =>
        index === 0 ? map : recipe.generate(getBatchSeed(project.seed, index)),
    );
    return warren.book(maps, { ...view, perPage });
}

/** Lays out many maps as the pages of a book. */
import { checkInteger, checkKeys, passWriteOptions } from "./check.js";
import type { Core } from "./core.js";
import { createError } from "./error.js";
import type { Pointer } from "./exports.js";
import { WarrenMap } from "./map.js";
import type { ViewOptions } from "./types.js";

/** The options of {@link Warren.book}. `solution` controls the section at the back. */
export interface BookOptions extends Omit<ViewOptions, "scale"> {
    /** By default, as many mazes as can be solved with a pencil, or one of any other map. */
    readonly perPage?: number;
}

const POINTER_SIZE = 4;

/** Copies `pointers` into the current scope as an aligned C array, and returns its address. */
function passPointers(core: Core, pointers: readonly Pointer[]): Pointer {
    const bytes = new Uint8Array(Uint32Array.from(pointers).buffer);
    const block = core.allocateScoped(bytes.length + POINTER_SIZE);
    const address = Math.ceil(block / POINTER_SIZE) * POINTER_SIZE;
    core.heap.set(bytes, address);
    return address;
}

/** Implements {@link Warren.book}. */
export function writeBook(core: Core, maps: readonly WarrenMap[], options: BookOptions): string[] {
    checkKeys(options, ["style", "view", "level", "paper", "solution", "perPage"]);
    if (!Array.isArray(maps) || !maps.every((map) => map instanceof WarrenMap)) {
        throw createError("usage", "maps must be an array of maps");
    }
    const { perPage, ...view } = options;
    const mapsPerPage = perPage === undefined ? 0 : checkInteger("perPage", perPage, 1);
    // The cache keeps only a few maps alive at once, so the book has its own copies.
    const pointers: Pointer[] = [];
    let drawing = 0;
    try {
        for (const map of maps) {
            pointers.push(map.createCopy(core));
        }
        drawing = core.call(() =>
            core.wasm.js_draw_book(
                passPointers(core, pointers),
                pointers.length,
                mapsPerPage,
                passWriteOptions(core, view),
            ),
        );
        return Array.from({ length: core.wasm.js_count_pages(drawing) }, (_, page) =>
            core.callForString(() => core.wasm.js_write_page(drawing, page)),
        );
    } finally {
        core.wasm.warren_drawing_free(drawing);
        for (const pointer of pointers) {
            core.wasm.warren_map_free(pointer);
        }
    }
}

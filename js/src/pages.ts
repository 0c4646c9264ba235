/** Lays out a map on paper, as the command does for a PDF. */
import { checkInteger, checkKeys, passWriteOptions } from "./check.js";
import { createError } from "./error.js";
import type { MapHandle } from "./handle.js";
import type { ViewOptions } from "./types.js";

/** The options of {@link WarrenMap.pages}. */
export interface PageOptions extends Omit<ViewOptions, "scale"> {
    /** Whether each level is an overview followed by sheets at one inch per cell. */
    readonly battleMap?: boolean;
    /** The numbers of the only rooms that the battle map has. It implies `battleMap`. */
    readonly battleRooms?: readonly number[];
}

const OPTION_KEYS = ["style", "view", "level", "paper", "solution", "battleMap", "battleRooms"];

/** Implements {@link WarrenMap.pages}. */
export function writePages(map: MapHandle, options: PageOptions): string[] {
    checkKeys(options, OPTION_KEYS);
    const { battleMap = false, battleRooms, ...view } = options;
    if (typeof battleMap !== "boolean") {
        throw createError("usage", `battleMap must be true or false; got ${String(battleMap)}`);
    }
    if (battleRooms !== undefined && !(battleRooms instanceof Array && battleRooms.length > 0)) {
        throw createError("usage", "battleRooms must be an array of at least one room number");
    }
    const roomList = battleRooms?.map((number) => checkInteger("battleRooms", number, 1)).join();
    const { core, pointer } = map;
    const drawing = core.call(() =>
        core.wasm.js_draw_pages(
            pointer,
            passWriteOptions(core, view),
            Number(battleMap),
            core.passString(roomList),
        ),
    );
    try {
        return Array.from({ length: core.wasm.js_count_pages(drawing) }, (_, page) =>
            core.callForString(() => core.wasm.js_write_page(drawing, page)),
        );
    } finally {
        core.wasm.warren_drawing_free(drawing);
    }
}

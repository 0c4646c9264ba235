import { checkEnum, checkInteger, checkKeys, passWriteOptions, VIEW_OPTION_KEYS } from "./check.js";
import type { Pointer } from "./exports.js";
import type { MapHandle } from "./handle.js";
import { type Canvas2D, paintDrawing, toCssColor } from "./painter.js";
import type { Box, PixelSize, ViewOptions } from "./types.js";

/** The options of {@link WarrenMap.draw}. */
export interface DrawOptions extends ViewOptions {
    /**
     * "vector", the default, draws the map with its title and legend. "pixels" does the same within
     * the limits on image size. "tabletop" draws one level with no margin, numbers or secret doors.
     */
    readonly medium?: "vector" | "pixels" | "tabletop";
}

/** Indexed by `warren_medium`. "paper" is paginated, and belongs to `WarrenMap.pages`. */
const MEDIUMS = ["vector", "pixels", "paper", "tabletop"];

/** A resolution-independent image of a map. One drawing unit is one pixel at natural size. */
export class Drawing {
    /** In drawing units, as is `height`. */
    declare readonly width: number;
    declare readonly height: number;
    /** Drawing units per cell or map unit. */
    declare readonly scale: number;
    declare readonly title: string | null;
    /** The box of each level, in drawing units. For a scene in "pixels", use `map.project`. */
    declare readonly places: readonly Box[];
    /** The background as a CSS colour, which may be transparent. */
    readonly background: string;

    readonly #map: MapHandle;
    readonly #create: (map: Pointer) => Pointer;

    /** @internal */
    constructor(map: MapHandle, options: DrawOptions) {
        checkKeys(options, [...VIEW_OPTION_KEYS, "medium"]);
        const { core } = map;
        const { medium = "vector", ...view } = options;
        checkEnum(
            "medium",
            medium,
            MEDIUMS.filter((name) => name !== "paper"),
        );
        this.#map = map;
        this.#create = (pointer) =>
            core.wasm.js_draw(pointer, MEDIUMS.indexOf(medium), passWriteOptions(core, view));
        const drawing = this.#pointer;
        const metadata = core.callForValue(() => core.wasm.js_describe_drawing(drawing));
        Object.assign(this, metadata);
        this.background = toCssColor((metadata as { background: number }).background);
    }

    /**
     * Serializes the drawing as SVG.
     *
     * @returns The SVG document.
     * @throws {@link WarrenError} with code "memory" or "limit" if the document is too large.
     */
    svg(): string {
        const [{ core }, drawing] = [this.#map, this.#pointer];
        return core.callForString(() => core.wasm.js_write_svg(drawing));
    }

    /**
     * Renders the drawing so that it fills a canvas.
     *
     * @param context - The 2D context of the target canvas, which should have the aspect ratio of
     *   `window`.
     * @param window - The box to render, in drawing units. By default, the entire drawing.
     * @param size - The pixels to fill, from the top left corner. By default, the entire canvas.
     *   Reusing one large canvas is much faster than creating one for each size.
     * @throws {@link WarrenError} with code "usage" if `window` is empty or far outside the
     *   drawing, or if `size` is not a pair of positive integers. Exceptions from `context`
     *   propagate unchanged.
     */
    paint(context: Canvas2D, window?: Box, size?: PixelSize): void {
        if (size) {
            checkInteger("size.width", size.width, 1);
            checkInteger("size.height", size.height, 1);
        }
        const fullBox = { left: 0, top: 0, right: this.width, bottom: this.height };
        paintDrawing(
            this.#map.core,
            this.#pointer,
            context,
            window ?? fullBox,
            size ?? context.canvas,
        );
    }

    /** The address of the `warren_drawing`, which is recreated if it has been freed. */
    get #pointer(): Pointer {
        return this.#map.getDrawing(this, this.#create);
    }
}

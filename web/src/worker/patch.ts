/** Renders windows of drawings to bitmaps. */
import type { Drawing } from "warren-maps";

import {
    getHeight,
    getWidth,
    type Patch,
    type RenderWindow,
    type Size,
    sizeToBox,
} from "../geometry.js";

/** The shared canvas grows in steps of this many pixels, so that it seldom grows. */
const CANVAS_SIZE_STEP = 256;

/** Returns the window that shows all of `drawing` at the largest scale that fits in `fitSize`. */
export function getFitWindow(drawing: Drawing, fitSize: Size): RenderWindow {
    const scale = Math.min(fitSize.width / drawing.width, fitSize.height / drawing.height);
    return { box: sizeToBox(drawing), scale };
}

function getPixelSize({ box, scale }: RenderWindow): Size {
    return {
        width: Math.max(1, Math.round(getWidth(box) * scale)),
        height: Math.max(1, Math.round(getHeight(box) * scale)),
    };
}

/** Creates an offscreen canvas of the given size. Throws if the browser cannot. */
export function createCanvasContext({ width, height }: Size): OffscreenCanvasRenderingContext2D {
    // `willReadFrequently` selects software rendering, which runs in this worker and ends with it.
    const canvas = new OffscreenCanvas(width, height);
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) {
        throw new Error(`This browser cannot make a picture of ${width} by ${height} pixels.`);
    }
    return context;
}

/** All patches share one canvas, because allocating one takes as long as drawing a dungeon on it. */
let scratchContext: OffscreenCanvasRenderingContext2D | undefined;

/**
 * Returns the shared canvas, enlarged if necessary. It is larger than `size`, since a bitmap of a
 * whole canvas would share its pixels, and the next patch would have to allocate others.
 */
function getScratchContext(size: Size): OffscreenCanvasRenderingContext2D {
    const { width = 0, height = 0 } = scratchContext?.canvas ?? {};
    if (!scratchContext || width <= size.width || height < size.height) {
        const roundUp = (length: number): number =>
            (Math.floor(length / CANVAS_SIZE_STEP) + 1) * CANVAS_SIZE_STEP;
        scratchContext = createCanvasContext({
            width: Math.max(width, roundUp(size.width)),
            height: Math.max(height, roundUp(size.height)),
        });
    }
    return scratchContext;
}

/**
 * Calls `paint`, which must overwrite the top left `size` pixels of a canvas, and returns those as
 * the bitmap of `window`.
 */
export async function createPatch(
    window: RenderWindow,
    paint: (context: OffscreenCanvasRenderingContext2D, size: Size) => void,
): Promise<Patch> {
    const size = getPixelSize(window);
    const context = getScratchContext(size);
    context.save();
    context.beginPath();
    try {
        paint(context, size);
    } finally {
        context.restore();
    }
    const bitmap = await createImageBitmap(context.canvas, 0, 0, size.width, size.height);
    return { ...window, bitmap };
}

/** Renders the part of `drawing` within `window`. */
export function renderPatch(drawing: Drawing, window: RenderWindow): Promise<Patch> {
    return createPatch(window, (context, size) => drawing.paint(context, window.box, size));
}

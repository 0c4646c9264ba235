/** Paints a drawing on a 2D canvas. The core rasterizes paths; the canvas draws text and images. */
import type { Core } from "./core.js";
import type { Callbacks, Pointer } from "./exports.js";
import type { Box, PixelSize } from "./types.js";

export type Canvas2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Indexed by `warren_anchor`. */
const ANCHORS = ["center", "left", "right"] as const;

const SERIF = '"Gentium Book Plus", "Gentium Book", "Times New Roman", Times, serif';
const SANS = '"DejaVu Sans", Verdana, sans-serif';
/** Browsers round and clamp small font sizes, so text is laid out at this size and scaled. */
const FONT_SIZE = 64;
/** The halo of smaller text is a rounded bar instead of an outline. */
const MIN_OUTLINED_TEXT_PIXELS = 10;
/** The height of that bar without the halo's width, as a fraction of the font size. */
const HALO_BAR_HEIGHT = 0.56;
/** WebAssembly memory never shrinks, so a large canvas is painted in strips of this size. */
const MAX_STRIP_PIXELS = 8 * 1024 * 1024;

/** Formats a 0xRRGGBBAA colour as "#rrggbbaa". */
export function toCssColor(color: number): string {
    return `#${(color >>> 0).toString(16).padStart(8, "0")}`;
}

/** Wraps RGBA `pixels` in WebAssembly memory without a copy. Valid only during the callback. */
function wrapImageData(
    core: Core,
    context: Canvas2D,
    pixels: Pointer,
    width: number,
    height: number,
): ImageData {
    // ImageData is a global only in browsers, so get the class from an instance.
    const ImageDataClass = context.createImageData(1, 1).constructor as typeof ImageData;
    const bytes = new Uint8ClampedArray(core.heap.buffer, pixels >>> 0, 4 * width * height);
    return new ImageDataClass(bytes, width, height);
}

/** Allocating a canvas costs about as much as painting on it, so the last one is reused. */
let cachedCanvas: WeakRef<OffscreenCanvas> | undefined;

/**
 * Returns a canvas with `image` in its top left corner, valid until the next call. That is
 * sufficient because a drawing contains at most one image.
 */
function copyToScratchCanvas(context: Canvas2D, image: ImageData): OffscreenCanvas {
    // The canvas classes of Node.js libraries take the same constructor arguments.
    const CanvasClass = (
        typeof OffscreenCanvas === "undefined" ? context.canvas.constructor : OffscreenCanvas
    ) as typeof OffscreenCanvas;
    let canvas = cachedCanvas?.deref();
    if (!canvas || canvas.width < image.width || canvas.height < image.height) {
        canvas = new CanvasClass(image.width, image.height);
        cachedCanvas = new WeakRef(canvas);
    }
    // Avoid a GPU-backed canvas, which a software-rendered target would have to read back.
    canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
    return canvas;
}

/**
 * Paints a halo of stroke `width` behind the text `line`. Small text gets a bar, because stroking
 * glyphs is slow and small outlines merge anyway.
 */
function paintHalo(context: Canvas2D, line: string, width: number): void {
    const { a, b } = context.getTransform();
    context.lineJoin = "round";
    context.lineWidth = width;
    if (Math.hypot(a, b) * FONT_SIZE >= MIN_OUTLINED_TEXT_PIXELS) {
        context.strokeText(line, 0, 0);
        return;
    }
    const { actualBoundingBoxLeft: left, actualBoundingBoxRight: right } =
        context.measureText(line);
    const halfHeight = (HALO_BAR_HEIGHT * FONT_SIZE) / 2;
    context.lineCap = "round";
    context.lineWidth += 2 * halfHeight;
    context.beginPath();
    context.moveTo(halfHeight / 2 - left, -halfHeight);
    context.lineTo(right - halfHeight / 2, -halfHeight);
    context.stroke();
}

/**
 * Returns callbacks that append text and image draw calls to `commands`. The core emits them before
 * the rasterized pixels, but they must be drawn on top.
 */
function createDeferringCallbacks(
    core: Core,
    context: Canvas2D,
    commands: (() => void)[],
): Partial<Callbacks> {
    return {
        drawText(text, x, y, anchor, angle, size, isSans, isBold, isItalic, spacing, ...paint) {
            const [color, halo, haloWidth] = paint;
            const line = core.readString(text);
            const fontStyle = `${isItalic ? "italic" : ""} ${isBold ? "bold" : ""}`;
            commands.push(() => {
                context.translate(x, y);
                context.rotate((angle * Math.PI) / 180);
                context.scale(size / FONT_SIZE, size / FONT_SIZE);
                context.font = `${fontStyle} ${FONT_SIZE}px ${isSans ? SANS : SERIF}`;
                context.letterSpacing = `${spacing * FONT_SIZE}px`;
                context.textAlign = ANCHORS[anchor] ?? "center";
                context.textBaseline = "alphabetic";
                if (halo) {
                    context.strokeStyle = toCssColor(halo);
                    paintHalo(context, line, haloWidth * FONT_SIZE);
                }
                context.fillStyle = toCssColor(color);
                context.fillText(line, 0, 0);
            });
        },

        drawImage(pixels, width, height, left, top, right, bottom) {
            const source = copyToScratchCanvas(
                context,
                wrapImageData(core, context, pixels, width, height),
            );
            commands.push(() => {
                // Nearest-neighbour sampling, except when downscaling, where it would drop pixels.
                context.imageSmoothingEnabled = context.getTransform().a * (right - left) < width;
                context.drawImage(
                    source,
                    0,
                    0,
                    width,
                    height,
                    left,
                    top,
                    right - left,
                    bottom - top,
                );
            });
        },
    };
}

/** Runs `body`, then restores the drawing state of `context`. */
function withSavedState(context: Canvas2D, body: () => void): void {
    context.save();
    try {
        body();
    } finally {
        context.restore();
    }
}

/** Paints a box of the drawing into `rowCount` rows of `width` pixels, starting at `firstRow`. */
function paintStrip(
    core: Core,
    drawing: Pointer,
    context: Canvas2D,
    { width, firstRow, rowCount }: Record<"width" | "firstRow" | "rowCount", number>,
    { left, top, right, bottom }: Box,
): void {
    const commands: (() => void)[] = [];
    context.resetTransform();
    context.translate(0, firstRow);
    context.beginPath();
    context.rect(0, 0, width, rowCount);
    context.clip();
    context.clearRect(0, 0, width, rowCount);
    core.call(() => core.wasm.js_paint(drawing, width, rowCount, left, top, right, bottom), {
        ...createDeferringCallbacks(core, context, commands),
        putPixels: (pixels) =>
            context.putImageData(
                wrapImageData(core, context, pixels, width, rowCount),
                0,
                firstRow,
            ),
    });
    context.scale(width / (right - left), rowCount / (bottom - top));
    context.translate(-left, -top);
    commands.forEach((command) => withSavedState(context, command));
}

/** Paints the part of `drawing` within `window` so that it fills a size at the canvas's top left. */
export function paintDrawing(
    core: Core,
    drawing: Pointer,
    context: Canvas2D,
    window: Box,
    { width, height }: PixelSize,
): void {
    const rowToY = (row: number): number =>
        window.top + (row / height) * (window.bottom - window.top);
    const rowsPerStrip = Math.ceil(MAX_STRIP_PIXELS / width);
    for (let firstRow = 0; firstRow < height; firstRow += rowsPerStrip) {
        const rowCount = Math.min(rowsPerStrip, height - firstRow);
        const box = { ...window, top: rowToY(firstRow), bottom: rowToY(firstRow + rowCount) };
        withSavedState(context, () =>
            paintStrip(core, drawing, context, { width, firstRow, rowCount }, box),
        );
    }
}

/** Box arithmetic and bitmap types shared by the main thread and the worker. */
import type { Box, PixelSize } from "warren-maps";

export type Size = PixelSize;

/** A rectangle of a drawing, and the scale at which to render it in pixels per drawing unit. */
export interface RenderWindow {
    readonly box: Box;
    readonly scale: number;
}

/** A rendered window of a drawing. */
export interface Patch extends RenderWindow {
    readonly bitmap: ImageBitmap;
}

export const ACCENT_COLOR = "#e2571e";
export const PAPER_COLOR = "#f3ecdc";
export const INK_COLOR = "#231d18";

export function getWidth(box: Box): number {
    return box.right - box.left;
}

export function getHeight(box: Box): number {
    return box.bottom - box.top;
}

export function getArea(box: Box): number {
    return getWidth(box) * getHeight(box);
}

export function translateBox({ left, top, right, bottom }: Box, x: number, y: number): Box {
    return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

export function scaleBox({ left, top, right, bottom }: Box, factor: number): Box {
    return {
        left: left * factor,
        top: top * factor,
        right: right * factor,
        bottom: bottom * factor,
    };
}

/** Returns a box of the given size with its top left corner at the origin. */
export function sizeToBox({ width, height }: Size): Box {
    return { left: 0, top: 0, right: width, bottom: height };
}

/** Returns the intersection of `a` and `b`, or undefined if it has no area. */
export function intersectBoxes(a: Box, b: Box): Box | undefined {
    const box = {
        left: Math.max(a.left, b.left),
        top: Math.max(a.top, b.top),
        right: Math.min(a.right, b.right),
        bottom: Math.min(a.bottom, b.bottom),
    };
    return getWidth(box) > 0 && getHeight(box) > 0 ? box : undefined;
}

/** Draws a patch into `box`, snapped to device pixels to avoid blur and seams between tiles. */
export function drawPatch(context: CanvasRenderingContext2D, { bitmap }: Patch, box: Box): void {
    const { a: scale, e: x, f: y } = context.getTransform();
    const left = Math.round(x + box.left * scale);
    const top = Math.round(y + box.top * scale);
    const width = Math.max(1, Math.round(x + box.right * scale) - left);
    const height = Math.max(1, Math.round(y + box.bottom * scale) - top);
    context.save();
    context.resetTransform();
    context.drawImage(bitmap, left, top, width, height);
    context.restore();
}

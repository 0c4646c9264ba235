/** Encodes 8-bit RGBA pixels as a PNG file. */
import { encode } from "fast-png";

export interface Image {
    /** Four bytes per pixel (red, green, blue, alpha), in row-major order from the top. */
    readonly pixels: Uint8Array;
    readonly width: number;
    readonly height: number;
}

/** Encodes an RGBA image as a PNG file. */
export function encodePng({ pixels, width, height }: Image): Uint8Array<ArrayBuffer> {
    return encode({ data: pixels, width, height }).slice();
}

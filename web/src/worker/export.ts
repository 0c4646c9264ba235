/** The job that exports a map for download. */
import { zipSync } from "fflate";
import type { Drawing, Format, ViewOptions, Warren, WarrenMap } from "warren-maps";

import { toFileStem } from "../project.js";
import { buildProject, getViewOptions, type ProjectRevision } from "./build.js";
import { createCanvasContext } from "./patch.js";

type Files = Record<string, Uint8Array<ArrayBuffer>>;

/** The largest canvas that current desktop browsers support. */
const MAX_CANVAS_SIDE = 16_384;
const MAX_CANVAS_AREA = 120_000_000;

/** Renders `drawing` at its natural size and encodes it as PNG. Throws if it is too large. */
async function renderPng(drawing: Drawing): Promise<Uint8Array<ArrayBuffer>> {
    const [width, height] = [Math.round(drawing.width), Math.round(drawing.height)];
    const maxFactor = Math.min(
        MAX_CANVAS_SIDE / Math.max(width, height),
        Math.sqrt(MAX_CANVAS_AREA / (width * height)),
    );
    const failure = `This browser cannot make a picture of ${width} by ${height} pixels.`;
    if (maxFactor < 1) {
        const maxScale = Math.floor(drawing.scale * maxFactor * 10) / 10;
        throw new Error(`${failure} Use at most ${maxScale} pixels to a cell or map unit, or SVG.`);
    }
    try {
        const context = createCanvasContext({
            width: Math.max(1, width),
            height: Math.max(1, height),
        });
        drawing.paint(context);
        const blob = await context.canvas.convertToBlob({ type: "image/png" });
        return new Uint8Array(await blob.arrayBuffer());
    } catch (cause) {
        // A phone has lower limits, which show only as a failure.
        throw new Error(`${failure} Use fewer pixels to a cell or map unit, or SVG.`, { cause });
    }
}

/** Writes `map` in `format`. Returns the file, and the image file that it refers to, if any. */
async function writeFormatFiles(
    warren: Warren,
    map: WarrenMap,
    format: Format,
    stem: string,
    view: ViewOptions,
): Promise<Files> {
    const name = `${stem}.${format.extension}`;
    if (!format.picture) {
        return { [name]: map.writeBytes(format.name, view) };
    }
    const picture =
        format.picture === "tileset"
            ? warren.tileset()
            : await renderPng(map.draw({ ...view, medium: "tabletop" }));
    if (!format.pictureSuffix) {
        return { [name]: map.writeBytes(format.name, { ...view, picture }) };
    }
    const pictureName = stem + format.pictureSuffix;
    return {
        [name]: map.writeBytes(format.name, { ...view, pictureName }),
        [pictureName]: picture,
    };
}

/**
 * Exports the map in `formatName`, which is a library format or "png", at `scale` pixels per map
 * unit. An SVG is fitted to `paper`, if given. Several files are returned as one zip archive.
 */
export async function exportMap(
    warren: Warren,
    project: ProjectRevision,
    formatName: string,
    scale?: number,
    paper?: ViewOptions["paper"],
): Promise<File> {
    const { map } = buildProject(warren, project);
    const view = { ...getViewOptions(project), scale, paper };
    // Omit the seed from players' file names: it would let them generate the game master's map.
    const stem = toFileStem(`${project.name}-${project.view === "gm" ? project.seed : "players"}`);
    const format = warren.formats.find(({ name }) => name === formatName);
    if (!format) {
        const png = await renderPng(map.draw({ ...view, medium: "pixels" }));
        return new File([png], `${stem}.png`, { type: "image/png" });
    }
    const files: Files = {};
    if (format.holdsOneLevel && map.levels.length > 1) {
        for (let level = 1; level <= map.levels.length; level++) {
            Object.assign(
                files,
                await writeFormatFiles(warren, map, format, `${stem}-${level}`, { ...view, level }),
            );
        }
    } else {
        Object.assign(files, await writeFormatFiles(warren, map, format, stem, view));
    }
    const [first, ...others] = Object.entries(files);
    return first && others.length === 0
        ? new File([first[1]], first[0], { type: format.mediaType })
        : new File([zipSync(files).slice()], `${stem}-${format.name}.zip`, {
              type: "application/zip",
          });
}

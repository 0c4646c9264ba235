/** The jobs that render maps to bitmaps. */
import {
    type Box,
    type Drawing,
    type Edit,
    type Failure,
    type MapKind,
    type Place,
    type Warren,
    WarrenError,
    type World,
    type WarrenMap,
    type WorldPart,
} from "warren-maps";

import {
    getHeight,
    getWidth,
    intersectBoxes,
    type Patch,
    type RenderWindow,
    scaleBox,
    type Size,
    sizeToBox,
    translateBox,
} from "../geometry.js";
import type { Project } from "../project.js";
import {
    buildProject,
    compileProject,
    createBuild,
    drawMap,
    type ProjectRevision,
} from "./build.js";
import { getFitWindow, renderPatch } from "./patch.js";

/** The one-pixel overview of a world, whose levels are rendered separately on demand. */
const PLACEHOLDER_WINDOW: RenderWindow = { box: sizeToBox({ width: 1, height: 1 }), scale: 1 };

export interface WorldInfo {
    readonly part: WorldPart;
    /** Level coordinates run from -side to side - 1. */
    readonly side: bigint;
    /** The size of one level, in cells. */
    readonly level: Size;
}

/** The bitmaps and metadata that the main thread needs to display a map. */
export interface Rendering {
    readonly kind: MapKind;
    readonly caption: string;
    readonly title: string | null;
    readonly usesSeed: boolean;
    /** False for a map that does not come straight from the recipe, or that ignores the seed. */
    readonly canReroll: boolean;
    readonly hasPlayerView: boolean;
    readonly hasKey: boolean;
    readonly appliedEdits: readonly Edit[];
    /** The box of the first level, in drawing units. */
    readonly levelBox: Box;
    /** The bounds of the map, in map units. */
    readonly bounds: Box;
    readonly overview: Patch;
    readonly detail?: Patch;
    readonly world?: WorldInfo;
}

export type RenderResult = { rendering: Rendering } | { failure: Failure & { message: string } };

/** Returns the box of the first level in drawing units, or else the entire drawing's box. */
function getFirstLevelBox(drawing: Drawing): Box {
    return drawing.places[0] ?? sizeToBox(drawing);
}

/** Returns the size of `map`, and its level count if above one, as status text. */
function formatMapSize(map: WarrenMap): string {
    const size = [getWidth(map.bounds), getHeight(map.bounds)].map(Math.round).join(" × ");
    return map.levels.length > 1 ? `${size}, ${map.levels.length} levels` : size;
}

/** Returns whether `map` has numbered entries that the view of `project` shows. */
function hasKey(map: WarrenMap, { view }: Project): boolean {
    return (
        view === "gm" &&
        ((map.town?.pois.length ?? 0) > 0 || (map.levels[0]?.rooms[0]?.number ?? 0) > 0)
    );
}

/** Returns the world of `project`, which must be generated from a world recipe. */
export function openWorld(warren: Warren, project: ProjectRevision): World {
    return compileProject(warren, project).world(project.seed);
}

/**
 * Generates the map, and renders an overview that fits in `fitSize` and a detail patch of `window`
 * if given. A WarrenError is returned as a failure; other errors are thrown.
 */
export async function renderMap(
    warren: Warren,
    project: ProjectRevision,
    fitSize: Size,
    window?: RenderWindow,
): Promise<RenderResult> {
    try {
        const { recipe, map, drawing, appliedEdits } = buildProject(warren, project);
        const part = map.worldPart;
        let world: WorldInfo | undefined;
        if (recipe && part?.tier === 0) {
            const { side, levelWidth: width, levelHeight: height } = recipe.world(project.seed);
            world = { part, side, level: { width, height } };
        }
        const usesSeed = !project.savedMap && compileProject(warren, project).usesSeed;
        const rendering = {
            kind: map.kind,
            title: drawing.title,
            usesSeed,
            canReroll: recipe !== undefined && usesSeed,
            hasPlayerView: map.kind === "levels" || map.kind === "maze",
            hasKey: hasKey(map, project),
            appliedEdits,
            caption: world
                ? `${(2n * world.side).toLocaleString("en")} levels a side`
                : formatMapSize(map),
            levelBox: getFirstLevelBox(drawing),
            bounds: map.bounds,
            overview: await renderPatch(
                drawing,
                world ? PLACEHOLDER_WINDOW : getFitWindow(drawing, fitSize),
            ),
            detail: window && !world ? await renderDetail(warren, project, window) : undefined,
            world,
        };
        return { rendering };
    } catch (error) {
        if (!(error instanceof WarrenError)) {
            throw error;
        }
        return { failure: Object.assign({ message: error.message }, error) };
    }
}

/** Renders the part of the map within `window`. Returns undefined if they do not intersect. */
export async function renderDetail(
    warren: Warren,
    project: ProjectRevision,
    window: RenderWindow,
): Promise<Patch | undefined> {
    const { drawing } = buildProject(warren, project);
    const box = intersectBoxes(window.box, sizeToBox(drawing));
    return box && renderPatch(drawing, { box, scale: window.scale });
}

/** Renders a box, in cells, of each requested world level at `scale` pixels per cell. */
export function renderLevels(
    warren: Warren,
    project: ProjectRevision,
    requests: readonly { at: Place; box: Box }[],
    scale: number,
): Promise<Patch[]> {
    const world = openWorld(warren, project);
    const patches = requests.map(async ({ at, box }) => {
        const map = world.level(at);
        const drawing = drawMap(map, project);
        const [{ left, top }, cellSize] = [getFirstLevelBox(drawing), drawing.scale];
        const window = {
            box: translateBox(scaleBox(box, cellSize), left, top),
            scale: scale / cellSize,
        };
        const patch = renderPatch(drawing, window);
        map.release();
        return { box, scale, bitmap: (await patch).bitmap };
    });
    return Promise.all(patches);
}

/** Renders the centre of the map, scaled and cropped to cover `fitSize`. */
export function renderThumbnail(warren: Warren, project: Project, fitSize: Size): Promise<Patch> {
    const { map, drawing } = createBuild(warren, project);
    const levelBox = map.kind === "scene" ? sizeToBox(drawing) : getFirstLevelBox(drawing);
    const scale = Math.max(
        fitSize.width / getWidth(levelBox),
        fitSize.height / getHeight(levelBox),
    );
    const left = (levelBox.left + levelBox.right - fitSize.width / scale) / 2;
    const top = (levelBox.top + levelBox.bottom - fitSize.height / scale) / 2;
    const box = {
        left,
        top,
        right: left + fitSize.width / scale,
        bottom: top + fitSize.height / scale,
    };
    return renderPatch(drawing, { box, scale });
}

/** The jobs that replay a map's generation: first its splits, then its passes. */
import type { Region, Warren } from "warren-maps";

import {
    ACCENT_COLOR,
    getArea,
    INK_COLOR,
    PAPER_COLOR,
    type Patch,
    type Size,
} from "../geometry.js";
import { type Build, buildProject, drawMap, type ProjectRevision } from "./build.js";
import {
    createMazeReplay,
    getCumulativeSplitCounts,
    type MazeMethod,
    type MazeReplay,
} from "./maze-replay.js";
import { createPatch, getFitWindow, renderPatch } from "./patch.js";
import { getProjections, type Projection, regionToSvgPath } from "./projection.js";

const MAX_REGION_COUNT = 10_000;
const MAX_MAZE_AREA = 30_000;

interface Split {
    readonly projection: Projection;
    readonly pieces: readonly Region[];
}

/**
 * Returns the splits of the region tree in breadth-first order, up to `MAX_REGION_COUNT` regions.
 */
function listSplits(build: Build): Split[] {
    const splits: Split[] = [];
    const queue = getProjections(build).map((projection) => ({
        projection,
        region: projection.root,
    }));
    for (const { projection, region } of queue) {
        if (queue.length + region.childCount > MAX_REGION_COUNT) {
            break;
        }
        const { children } = region;
        if (children.length > 1) {
            splits.push({ projection, pieces: children });
        }
        queue.push(...children.map((child) => ({ projection, region: child })));
    }
    return splits;
}

/** Returns how the maze of `build` was carved, as far as the recipe's variables tell. */
function getMazeMethod({ recipe }: Build): MazeMethod {
    const getValue = (property: string): string =>
        recipe?.variables.find((variable) => variable.property?.name === property)?.value ?? "none";
    if (["backtracker", "wilson"].includes(getValue("algorithm"))) {
        return "search";
    }
    return getValue("algorithm") === "kruskal" || getValue("display") === "none"
        ? "union-find"
        : "division";
}

const mazeReplays = new WeakMap<Build, MazeReplay | undefined>();

/** Returns the replay of the maze of `build`, or undefined if it is no maze or is too large. */
function getMazeReplay(build: Build): MazeReplay | undefined {
    if (!mazeReplays.has(build)) {
        const { kind, levels, regions, bounds } = build.map;
        const isMaze = kind === "maze" || (levels.length === 1 && levels[0]?.rooms.length === 0);
        const isSmall = getArea(bounds) <= MAX_MAZE_AREA;
        const maze = isMaze && isSmall && !regions.get(1)?.isPiece ? build.map.maze : null;
        mazeReplays.set(build, maze ? createMazeReplay(maze, getMazeMethod(build)) : undefined);
    }
    return mazeReplays.get(build);
}

/**
 * Returns the label of each replay step. The last step is the finished map. A saved map has no
 * steps, nor has the players' view of a level with rooms, whose steps would show its secrets.
 */
export function listSteps(warren: Warren, project: ProjectRevision): string[] {
    const build = buildProject(warren, project);
    const { passes, levels } = build.map;
    const hasSecrets = levels.some(({ rooms, doors }) => rooms.length + doors.length > 0);
    if (!build.recipe || (project.view === "player" && hasSecrets)) {
        return [];
    }
    const mazeReplay = getMazeReplay(build);
    if (mazeReplay) {
        return [...mazeReplay.labels, "Finished"];
    }
    const splits = getCumulativeSplitCounts(listSplits(build).length).map(
        (count) => `Cut ${count}`,
    );
    return [...splits, ...(passes.length > 0 ? passes : ["finish"]).map((pass) => `Pass: ${pass}`)];
}

/** Renders a patch of the drawing's size on paper, and calls `paint` in drawing units. */
function renderOnPaper(
    { drawing }: Build,
    fitSize: Size,
    paint: (context: OffscreenCanvasRenderingContext2D, pixelSize: number) => void,
): Promise<Patch> {
    const window = getFitWindow(drawing, fitSize);
    return createPatch(window, (context, { width, height }) => {
        context.scale(width / drawing.width, height / drawing.height);
        context.fillStyle = PAPER_COLOR;
        context.fillRect(0, 0, drawing.width, drawing.height);
        context.lineJoin = "round";
        paint(context, 1 / window.scale);
    });
}

/** Renders the pieces of `oldSplits` as outlines, and highlights those of `newSplits`. */
function renderSplits(
    build: Build,
    oldSplits: Split[],
    newSplits: Split[],
    fitSize: Size,
): Promise<Patch> {
    const createPath = (splits: Split[]): Path2D => {
        const path = new Path2D();
        for (const { projection, pieces } of splits) {
            path.addPath(new Path2D(pieces.map(regionToSvgPath).join("")), projection.matrix);
        }
        return path;
    };
    return renderOnPaper(build, fitSize, (context, pixelSize) => {
        const [oldPath, newPath] = [createPath(oldSplits), createPath(newSplits)];
        context.fillStyle = `${ACCENT_COLOR}40`;
        context.fill(newPath);
        context.lineWidth = Math.max(1, fitSize.width / 700) * pixelSize;
        context.strokeStyle = ACCENT_COLOR;
        context.stroke(newPath);
        context.strokeStyle = INK_COLOR;
        context.stroke(oldPath);
    });
}

/** Renders the replay frame with index `step`, scaled to fit in `fitSize`. */
export function renderStep(
    warren: Warren,
    project: ProjectRevision,
    step: number,
    fitSize: Size,
): Promise<Patch> {
    const build = buildProject(warren, project);
    const mazeReplay = getMazeReplay(build);
    if (mazeReplay) {
        return renderOnPaper(build, fitSize, (context) => {
            context.setTransform(context.getTransform().multiply(getProjections(build)[0]?.matrix));
            mazeReplay.paint(context, step);
        });
    }
    const splits = listSplits(build);
    const counts = getCumulativeSplitCounts(splits.length);
    if (step < counts.length) {
        const oldCount = counts[step - 1] ?? 0;
        return renderSplits(
            build,
            splits.slice(0, oldCount),
            splits.slice(oldCount, counts[step]),
            fitSize,
        );
    }
    const map = build.recipe?.generate(project.seed, { passes: step - counts.length + 1 });
    const drawing = drawMap(map ?? build.map, project);
    return renderPatch(drawing, getFitWindow(drawing, fitSize));
}

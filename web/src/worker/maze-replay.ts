/** Draws the stages of a maze: walls added cut by cut, or sets of cells merged by passages. */
import type { Maze, MazePassage } from "warren-maps";

import { INK_COLOR, PAPER_COLOR } from "../geometry.js";
import { listCuts, listSpanningTrees } from "./maze-cuts.js";

/** "search" opens passages outwards from the entrance. */
export type MazeMethod = "division" | "union-find" | "search";

type Context = OffscreenCanvasRenderingContext2D;

export interface MazeReplay {
    readonly labels: readonly string[];
    /** Draws the frame with index `step`, in map units. */
    paint(context: Context, step: number): void;
}

const MAX_STEP_COUNT = 48;
/** In map units, in which a cell has an area of about 1. */
const WALL_WIDTH = 0.14;
const GOLDEN_ANGLE = 137.508;

/** Returns how many of `total` splits are complete after each step. The steps grow geometrically. */
export function getCumulativeSplitCounts(total: number): number[] {
    const stepCount = Math.min(total, MAX_STEP_COUNT);
    return Array.from({ length: stepCount }, (_, i) =>
        Math.max(i + 1, Math.round(total ** ((i + 1) / stepCount))),
    );
}

/** Returns a path with the outlines of `cells`. */
function createCellPath(maze: Maze, cells: Iterable<number>): Path2D {
    const rings = [...cells].flatMap((cell) => maze.cells[cell]?.outline ?? []);
    return new Path2D(rings.map(({ points }) => `M${points.join(" ")}Z`).join(""));
}

/** One edge of a cell's outline, and the one or two cells that have it. */
interface Border {
    readonly pathData: string;
    readonly cells: number[];
}

/** Returns each edge of `maze` once. Adjacent cells have identical vertices on their border. */
function listBorders(maze: Maze): Border[] {
    const borders = new Map<string, Border>();
    for (const [cell, { outline }] of maze.cells.entries()) {
        for (const { points } of outline) {
            for (const [i, point] of points.entries()) {
                const pathData = `M${[String(point), String(points.at(i - 1))].sort().join(" ")}`;
                const border = borders.get(pathData) ?? { pathData, cells: [] };
                border.cells.push(cell);
                borders.set(pathData, border);
            }
        }
    }
    return [...borders.values()];
}

function strokeBorders(context: Context, borders: readonly Border[]): void {
    context.stroke(new Path2D(borders.map(({ pathData }) => pathData).join("")));
}

/** Returns the cells grouped by their value in `labels`. */
function groupCells(labels: ArrayLike<number>): Map<number, number[]> {
    return Map.groupBy(Array.from(labels).keys(), (cell) => labels[cell] ?? 0);
}

/** Covers the wall at `passage` with the current fill colour. */
function openPassage(context: Context, { position, width }: MazePassage): void {
    context.beginPath();
    context.arc(...position, Math.max(width - WALL_WIDTH, WALL_WIDTH) / 2, 0, 2 * Math.PI);
    context.fill();
}

function createDivisionReplay(maze: Maze): MazeReplay {
    const trees = listSpanningTrees(maze);
    const cuts = listCuts(maze, trees);
    const counts = getCumulativeSplitCounts(cuts.length);
    const borders = listBorders(maze);
    const outerBorders = borders.filter(({ cells }) => cells.length === 1);
    const sharedBorders = borders.filter(({ cells }) => cells.length > 1);
    const parts = trees.map((tree) => tree.map(({ cell }) => cell));
    return {
        labels: counts.map((count) => `Cut ${count}`),
        paint(context, step) {
            const finishedCuts = cuts.slice(0, counts[step]);
            const pieces = new Int32Array(maze.cells.length);
            for (const [i, cells] of [
                ...parts,
                ...finishedCuts.map((cut) => cut.cells),
            ].entries()) {
                cells.forEach((cell) => (pieces[cell] = i));
            }
            Object.assign(context, { strokeStyle: INK_COLOR, fillStyle: PAPER_COLOR });
            Object.assign(context, { lineWidth: WALL_WIDTH, lineCap: "round" });
            const walls = sharedBorders.filter(
                ({ cells: [first = 0, second = 0] }) => pieces[first] !== pieces[second],
            );
            strokeBorders(context, walls);
            finishedCuts.forEach(({ passage }) => openPassage(context, passage));
            strokeBorders(context, outerBorders); // Last, since an opening can be near it.
        },
    };
}

/** Returns the set of each cell of `maze` after `passages` are opened, by union by size. */
function findSets(maze: Maze, passages: readonly MazePassage[]): number[] {
    const parents = new Int32Array(maze.cells.length).fill(-1); // A root has its negated size.
    const findRoot = (cell: number): number => {
        const parent = parents[cell] ?? -1;
        return parent < 0 ? cell : findRoot(parent);
    };
    for (const { from, to } of passages) {
        const [larger = 0, smaller = 0] = [findRoot(from), findRoot(to)].sort(
            (a, b) => (parents[a] ?? 0) - (parents[b] ?? 0),
        );
        parents[larger] = (parents[larger] ?? 0) + (parents[smaller] ?? 0);
        parents[smaller] = larger;
    }
    return maze.cells.map((_, cell) => findRoot(cell));
}

/** Returns `passages` in an order that looks random, and is the same on every call. */
function shufflePassages(passages: readonly MazePassage[]): MazePassage[] {
    const hash = ({ from, to }: MazePassage): number =>
        (Math.sin(from * 12.9898 + to * 78.233) * 43758.5453) % 1;
    return passages.toSorted((a, b) => hash(a) - hash(b));
}

function createMergingReplay(maze: Maze, isRandom: boolean): MazeReplay {
    const treePassages = listSpanningTrees(maze).flatMap((tree) =>
        tree.flatMap(({ passage }) => passage ?? []),
    );
    const passages = isRandom ? shufflePassages(treePassages) : treePassages;
    const stepCount = Math.min(passages.length, MAX_STEP_COUNT);
    // Random sets grow large only near the end, so the steps shorten there.
    const counts = Array.from({ length: stepCount }, (_, i) =>
        Math.ceil(passages.length * (1 - (1 - i / stepCount) ** (isRandom ? 2 : 1))),
    );
    const getColor = (set: number): string => `oklch(78% 0.13 ${(set * GOLDEN_ANGLE) % 360})`;
    return {
        labels: counts.map((count) =>
            isRandom ? `${maze.cells.length - count} sets` : `${count} passages`,
        ),
        paint(context, step) {
            const openPassages = passages.slice(0, counts[step]);
            const sets = findSets(maze, openPassages);
            for (const [set, cells] of groupCells(sets)) {
                context.fillStyle = isRandom || cells.length > 1 ? getColor(set) : PAPER_COLOR;
                context.fill(createCellPath(maze, cells));
            }
            Object.assign(context, { strokeStyle: INK_COLOR, lineWidth: WALL_WIDTH });
            context.stroke(createCellPath(maze, maze.cells.keys()));
            for (const passage of openPassages) {
                context.fillStyle = getColor(sets[passage.from] ?? 0);
                openPassage(context, passage);
            }
        },
    };
}

/** Returns the replay of `maze`, which `method` has generated. */
export function createMazeReplay(maze: Maze, method: MazeMethod): MazeReplay {
    return method === "division"
        ? createDivisionReplay(maze)
        : createMergingReplay(maze, method === "union-find");
}

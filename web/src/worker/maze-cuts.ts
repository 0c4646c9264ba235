/**
 * Recovers a sequence of cuts from a finished maze. The generator keeps no record of them, but each
 * cut has exactly one passage, so it is an edge of the maze's spanning tree.
 */
import type { Maze, MazePassage, Point } from "warren-maps";

/** The division of one set of cells by a wall with one `passage`. */
export interface Cut {
    readonly passage: MazePassage;
    /** The cells on one side of the wall. */
    readonly cells: readonly number[];
}

/** A cell of the spanning forest. In a list in preorder, its subtree is a range that starts at it. */
export interface TreeNode {
    readonly cell: number;
    /** The passage from its parent; undefined at a root. */
    readonly passage: MazePassage | undefined;
    readonly depth: number;
}

/** A lower and an upper bound for x, then for y. Upper bounds are negated, so all are minimums. */
type Bounds = readonly number[];

const EMPTY_BOUNDS: Bounds = [Infinity, Infinity, Infinity, Infinity];
/** Centres that are closer than this along an axis are in the same row or column. */
const MIN_SEPARATION = 0.01;

const uniteBounds = (a: Bounds, b: Bounds): Bounds =>
    a.map((value, i) => Math.min(value, b[i] ?? value));

/** Returns whether a horizontal or vertical line separates `a` from `b`. */
function areSeparated(a: Bounds, b: Bounds): boolean {
    return a.some((value, i) => value + (b[i ^ 1] ?? 0) > MIN_SEPARATION);
}

/** Returns the preorder of a depth-first search of each part of `maze`, from its entrance. */
export function listSpanningTrees({ cells, passages, solutions }: Maze): TreeNode[][] {
    const exits = cells.map((): MazePassage[] => []);
    for (const passage of passages) {
        exits[passage.from]?.push(passage);
        exits[passage.to]?.push(passage);
    }
    const isVisited = new Uint8Array(cells.length);
    const roots = [...solutions.flatMap((path) => path.slice(0, 1)), ...cells.keys()];
    return roots.flatMap((root) => {
        const tree: TreeNode[] = [];
        const stack: TreeNode[] = [{ cell: root, passage: undefined, depth: 0 }];
        for (let node = stack.pop(); node; node = stack.pop()) {
            if (!isVisited[node.cell]) {
                isVisited[node.cell] = 1;
                tree.push(node);
                for (const passage of exits[node.cell] ?? []) {
                    const cell = passage.from + passage.to - node.cell;
                    stack.push({ cell, passage, depth: node.depth + 1 });
                }
            }
        }
        return tree.length > 0 ? [tree] : [];
    });
}

/** The number, the coordinate sums and the bounds of some cell centres. */
interface Summary {
    readonly count: number;
    readonly sum: Point;
    readonly bounds: Bounds;
}

const EMPTY_SUMMARY: Summary = { count: 0, sum: [0, 0], bounds: EMPTY_BOUNDS };

function addSummaries(a: Summary, b: Summary): Summary {
    const sum: Point = [a.sum[0] + b.sum[0], a.sum[1] + b.sum[1]];
    return { count: a.count + b.count, sum, bounds: uniteBounds(a.bounds, b.bounds) };
}

/** Returns `items` with each replaced by the sum of those before it, and then the total. */
function computePrefixSums(items: readonly Summary[]): Summary[] {
    const sums = [EMPTY_SUMMARY];
    items.forEach((item, i) => sums.push(addSummaries(sums[i] ?? EMPTY_SUMMARY, item)));
    return sums;
}

/**
 * Rates a wall between `a` and `b` by their between-class variance, which is multiplied by
 * `straightWeight` if the wall is straight.
 */
function rateCut(a: Summary, b: Summary, straightWeight: number): number {
    const distance = Math.hypot(
        ...a.sum.map((sum, i) => sum / a.count - (b.sum[i] ?? 0) / b.count),
    );
    const weight = areSeparated(a.bounds, b.bounds) ? straightWeight : 1;
    return weight * a.count * b.count * distance ** 2;
}

/** Returns the range of `tree`, which has two nodes or more, that the best cut separates. */
function findBestSubtree(maze: Maze, tree: readonly TreeNode[]): [start: number, end: number] {
    const nodes = tree.map(({ cell }): Summary => {
        const [x, y] = maze.cells[cell]?.center ?? [0, 0];
        return { count: 1, sum: [x, y], bounds: [x, -x, y, -y] };
    });
    const [before, after] = [computePrefixSums(nodes), computePrefixSums(nodes.toReversed())];
    // Where cells are not in rows, a straight wall is often an accident that cuts off a few.
    const straightWeight = ["polar", "leaves"].includes(maze.lattice) ? 2 : 1e9;
    const finished: { depth: number; summary: Summary }[] = [];
    let best = { rating: -1, start: 1, end: 2 };
    for (let start = tree.length - 1; start > 0; start--) {
        const depth = tree[start]?.depth ?? 0;
        let summary = nodes[start] ?? EMPTY_SUMMARY;
        while ((finished.at(-1)?.depth ?? 0) > depth) {
            summary = addSummaries(summary, finished.pop()?.summary ?? EMPTY_SUMMARY);
        }
        finished.push({ depth, summary });
        const end = start + summary.count;
        const rest = addSummaries(
            before[start] ?? EMPTY_SUMMARY,
            after[tree.length - end] ?? EMPTY_SUMMARY,
        );
        const rating = rateCut(summary, rest, straightWeight);
        best = rating > best.rating ? { rating, start, end } : best;
    }
    return [best.start, best.end];
}

/** Returns cuts that divide each of the spanning `trees` of `maze` into cells, breadth first. */
export function listCuts(maze: Maze, trees: readonly (readonly TreeNode[])[]): Cut[] {
    const cuts: Cut[] = [];
    const queue = [...trees];
    for (const tree of queue) {
        const [start, end] = tree.length > 1 ? findBestSubtree(maze, tree) : [0, 0];
        const subtree = tree.slice(start, end);
        const passage = subtree[0]?.passage;
        if (passage) {
            cuts.push({ passage, cells: subtree.map(({ cell }) => cell) });
            queue.push(subtree, tree.toSpliced(start, end - start));
        }
    }
    return cuts;
}

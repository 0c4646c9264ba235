/** Cached bitmaps of a world's levels, one tile per level. */
import type { Box, Place } from "warren-maps";

import { drawPatch, getArea, type Patch, translateBox } from "../geometry.js";
import { JobQueue } from "../job-queue.js";
import type { RenderedMap, Session } from "../session.js";

/** The maximum number of levels in a batch. It covers the default view in one batch. */
const MAX_BATCH_SIZE = 16;
const MAX_WORKER_COUNT = 4;

/** A level that intersects the viewport. All boxes are in cells. */
export interface VisibleLevel {
    readonly at: Place;
    /** The level's bounds in viewport coordinates. */
    readonly box: Box;
    /** The level's bounds, relative to its top left corner. */
    readonly fullBox: Box;
    /** The visible part of `fullBox`. */
    readonly visibleBox: Box;
}

interface Tile extends Patch {
    /** The cache's `contentKey` when the tile was rendered. */
    readonly contentKey: string;
    /** True if the bitmap covers the entire level. */
    readonly isComplete: boolean;
}

const getTileKey = ({ at }: VisibleLevel): string => `${at.x},${at.y}`;

export class TileCache {
    /** A serialization of every project field that affects the appearance of a level. */
    contentKey = "";

    readonly #session: Session;
    /** The session's queue, and one for each further processor. */
    readonly #jobQueues: readonly JobQueue[];
    readonly #tiles = new Map<string, Tile>();

    constructor(session: Session) {
        const length = Math.min(MAX_WORKER_COUNT, navigator.hardwareConcurrency) - 1;
        const extraQueues = Array.from({ length }, () => new JobQueue(session.warren.module));
        this.#session = session;
        this.#jobQueues = [session.jobQueue, ...extraQueues];
        session.on("edit", () => extraQueues.forEach((jobQueue) => jobQueue.interrupt()));
    }

    /** Returns whether `level` has no tile for the current `contentKey`. */
    readonly isStale = (level: VisibleLevel): boolean =>
        this.#tiles.get(getTileKey(level))?.contentKey !== this.contentKey;

    /** Draws the cached tile of `level`, even if it is stale. */
    paint(context: CanvasRenderingContext2D, level: VisibleLevel): void {
        const tile = this.#tiles.get(getTileKey(level));
        if (tile) {
            drawPatch(context, tile, translateBox(tile.box, level.box.left, level.box.top));
        }
    }

    /** Evicts every tile except those of `levels`. */
    retainOnly(levels: readonly VisibleLevel[]): void {
        const retainedKeys = new Set(levels.map(getTileKey));
        for (const [key, { bitmap }] of this.#tiles) {
            if (!retainedKeys.has(key)) {
                bitmap.close();
                this.#tiles.delete(key);
            }
        }
    }

    /**
     * Renders the visible parts of a batch of stale levels, divided among the workers. Resolves to
     * false if no level is stale.
     */
    async renderStaleTiles(
        rendered: RenderedMap,
        levels: readonly VisibleLevel[],
        scale: number,
    ): Promise<boolean> {
        const batch = levels.filter(this.isStale).slice(0, MAX_BATCH_SIZE);
        await Promise.all(
            this.#jobQueues.slice(0, batch.length).map((jobQueue, index, { length }) => {
                const share = batch.filter((_, i) => i % length === index);
                return this.#renderTiles(jobQueue, rendered, share, "visibleBox", scale);
            }),
        );
        return batch.length > 0;
    }

    /**
     * Renders in full one level whose tile is partial or not at `scale`. Resolves to false if there
     * is none.
     */
    async refineTile(
        rendered: RenderedMap,
        levels: readonly VisibleLevel[],
        scale: number,
    ): Promise<boolean> {
        const level = levels.find((candidate) => {
            const tile = this.#tiles.get(getTileKey(candidate));
            return tile?.scale !== scale || !tile.isComplete;
        });
        if (level) {
            await this.#renderTiles(this.#session.jobQueue, rendered, [level], "fullBox", scale);
        }
        return level !== undefined;
    }

    /** Replaces the tile of each of `levels` with a bitmap of its box `boxName`. */
    async #renderTiles(
        jobQueue: JobQueue,
        { project }: RenderedMap,
        levels: readonly VisibleLevel[],
        boxName: "visibleBox" | "fullBox",
        scale: number,
    ): Promise<void> {
        const { contentKey } = this;
        const requests = levels.map((level) => ({ at: level.at, box: level[boxName] }));
        const patches = await jobQueue.run("renderLevels", project, requests, scale);
        for (const [i, level] of levels.entries()) {
            const patch = patches?.[i];
            if (patch) {
                const isComplete = getArea(patch.box) === getArea(level.fullBox);
                this.#tiles.get(getTileKey(level))?.bitmap.close();
                this.#tiles.set(getTileKey(level), { ...patch, contentKey, isComplete });
            }
        }
    }
}

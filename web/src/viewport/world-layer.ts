/**
 * The viewport layer for worlds, which renders each level when it becomes visible. Viewport units
 * are cells relative to a nearby origin level, because absolute world coordinates exceed the
 * precision of a double.
 */
import type { Box, Place, Point } from "warren-maps";

import { debounce } from "../dom.js";
import { listFileIds } from "../files/identity.js";
import {
    ACCENT_COLOR,
    getHeight,
    getWidth,
    intersectBoxes,
    sizeToBox,
    translateBox,
} from "../geometry.js";
import { withSetting } from "../project.js";
import type { RenderedMap, Session } from "../session.js";
import type { WorldInfo } from "../worker/render.js";
import { TileCache, type VisibleLevel } from "./tile-cache.js";
import type { Layer } from "./viewport.js";

/** The initial view spans at least this many levels per axis. Zoomed out, about 150 are visible. */
const MIN_INITIAL_LEVELS = 2;
const ZOOM_LIMITS = [0.25, 8] as const;
const MAX_TILE_PIXELS = 2048;
/** A level narrower than this many CSS pixels has no label, which would cover too much of it. */
const MIN_LABELLED_WIDTH = 240;
const REFINEMENT_DEBOUNCE_MS = 90;
const POSITION_DEBOUNCE_MS = 300;

/** Returns the indexes of the intervals of length `step` that overlap [`low`, `high`). */
function getOverlappingIndexes(low: number, high: number, step: number): number[] {
    const first = Math.floor(low / step);
    return Array.from({ length: Math.ceil(high / step) - first }, (_, i) => first + i);
}

/** Draws a level's world coordinates in its corner, since room numbers repeat across levels. */
function drawLevelLabel(
    context: CanvasRenderingContext2D,
    { at, box }: VisibleLevel,
    pixelSize: number,
): void {
    const text = `${at.x}, ${at.y}`;
    context.save();
    context.translate(box.left, box.top);
    context.scale(pixelSize, pixelSize);
    context.font = "11px system-ui, sans-serif";
    Object.assign(context, { fillStyle: "#231d18a0" }).fillRect(
        0,
        0,
        context.measureText(text).width + 10,
        17,
    );
    Object.assign(context, { fillStyle: "white" }).fillText(text, 5, 12);
    context.restore();
}

export class WorldLayer {
    /** Called after each batch of tiles. */
    onProgress: (() => void) | undefined;

    readonly #session: Session;
    #rendered: RenderedMap | undefined;
    /** The world coordinates of the level at the viewport's origin. */
    #origin: Place = { x: 0n, y: 0n };
    /** The last value of the `at` variable that this layer wrote or displayed. */
    #lastPosition = "";
    readonly #tileCache: TileCache;
    #isRendering = false;

    constructor(session: Session) {
        this.#session = session;
        this.#tileCache = new TileCache(session);
    }

    /**
     * Displays `rendered` if it is a world, and otherwise nothing. Resets the origin and the view
     * if the level size changed, or if the position changed other than by panning.
     */
    setMap(rendered: RenderedMap | undefined): void {
        const previousWorld = this.#world;
        this.#rendered = rendered;
        const world = this.#world;
        if (!rendered || !world) {
            this.#tileCache.retainOnly([]);
            return;
        }
        const { project } = rendered;
        const positionVariables = ["at", "window"].map(
            (name) => this.#session.findVariable(name)?.name,
        );
        const settings = Object.entries(project.settings).filter(
            ([name]) => !positionVariables.includes(name),
        );
        this.#tileCache.contentKey = JSON.stringify([
            project.text,
            listFileIds(project.files),
            settings,
            project.seed,
            project.style,
            project.view,
        ]);

        const { part, level } = world;
        const isSameSize =
            previousWorld?.level.width === level.width &&
            previousWorld.level.height === level.height;
        if (`${part.x},${part.y}` !== this.#lastPosition || !isSameSize) {
            this.#origin = { x: part.x, y: part.y };
            this.#lastPosition = `${part.x},${part.y}`;
            this.#tileCache.retainOnly([]);
            this.#session.viewport.isAutoFit = true;
        }
        // Fit shows the levels that the project's position names, wherever panning has moved it.
        const getExtent = (count: bigint): number =>
            Math.max(MIN_INITIAL_LEVELS, Math.min(4, Number(count)));
        const size = {
            width: getExtent(part.columns) * level.width,
            height: getExtent(part.rows) * level.height,
        };
        const { left, top } = this.#getWindowCorner(world);
        this.#session.viewport.setContentBox(translateBox(sizeToBox(size), left, top), ZOOM_LIMITS);
        this.onMove();
    }

    /** Draws the visible tiles, their labels and the outline of the export window. */
    readonly paint: Layer = (context, pixelSize) => {
        const world = this.#world;
        if (!world) {
            return;
        }
        const visibleLevels = this.#getVisibleLevels(world);
        visibleLevels.forEach((visibleLevel) => this.#tileCache.paint(context, visibleLevel));
        if (world.level.width / pixelSize >= MIN_LABELLED_WIDTH) {
            visibleLevels.forEach((visibleLevel) =>
                drawLevelLabel(context, visibleLevel, pixelSize),
            );
        }
        // Outline the levels that a download contains.
        const { part, level } = world;
        const corner = this.#getWindowCorner(world);
        Object.assign(context, { strokeStyle: ACCENT_COLOR, lineWidth: 2 * pixelSize });
        context.setLineDash([8 * pixelSize, 6 * pixelSize]);
        context.strokeRect(
            corner.left,
            corner.top,
            Number(part.columns) * level.width,
            Number(part.rows) * level.height,
        );
    };

    /** True if a visible level has not been rendered since the last edit. */
    get hasStaleTiles(): boolean {
        const world = this.#world;
        return (
            world !== undefined &&
            !this.#session.error &&
            this.#getVisibleLevels(world).some(this.#tileCache.isStale)
        );
    }

    /** Renders the newly visible levels after a pan or zoom, and schedules a position update. */
    onMove(): void {
        this.#renderVisibleLevels().catch(this.#session.showError);
        this.#schedulePositionUpdate();
    }

    /** Returns the visible level that contains the viewport point, if a world is shown. */
    findLevel([x, y]: Point): VisibleLevel | undefined {
        return (this.#world ? this.#getVisibleLevels(this.#world) : []).find(
            ({ box }) => x >= box.left && x < box.right && y >= box.top && y < box.bottom,
        );
    }

    /** Converts a point in the cells of the level `at` to viewport units, if a world is shown. */
    toViewportPoint(at: Place, [x, y]: Point): Point | undefined {
        const box = this.#world && this.#getLevelBox(this.#world, this.#toOffset(at));
        return box && [box.left + x, box.top + y];
    }

    get #world(): WorldInfo | undefined {
        return this.#rendered?.rendering.world;
    }

    /** Returns the viewport box of the level at a [column, row] offset from the origin. */
    #getLevelBox({ level }: WorldInfo, [column, row]: Point): Box {
        return translateBox(sizeToBox(level), column * level.width, row * level.height);
    }

    /** Returns the viewport box of the first level of the project's window. */
    #getWindowCorner(world: WorldInfo): Box {
        return this.#getLevelBox(world, this.#toOffset(world.part));
    }

    /** Converts world coordinates to a [column, row] offset from the origin. */
    #toOffset({ x, y }: Place): Point {
        return [Number(x - this.#origin.x), Number(y - this.#origin.y)];
    }

    /** Converts a [column, row] offset from the origin to world coordinates. */
    #toWorldCoordinates([column, row]: Point): Place {
        return { x: this.#origin.x + BigInt(column), y: this.#origin.y + BigInt(row) };
    }

    /** Returns the centre of the view, in levels from the origin. */
    #getViewCenter({ level }: WorldInfo): Point {
        const view = this.#session.viewport.visibleBox;
        return [
            (view.left + getWidth(view) / 2) / level.width,
            (view.top + getHeight(view) / 2) / level.height,
        ];
    }

    /** Returns the levels that intersect the view, sorted by distance from its centre. */
    #getVisibleLevels(world: WorldInfo): VisibleLevel[] {
        const { level, side } = world;
        const view = this.#session.viewport.visibleBox;
        const [x, y] = this.#getViewCenter(world);
        const distance = ([column, row]: Point): number =>
            Math.hypot(column + 0.5 - x, row + 0.5 - y);
        const cells = {
            left: Math.floor(view.left),
            top: Math.floor(view.top),
            right: Math.ceil(view.right),
            bottom: Math.ceil(view.bottom),
        };
        return getOverlappingIndexes(view.top, view.bottom, level.height)
            .flatMap((row) =>
                getOverlappingIndexes(view.left, view.right, level.width).map((column): Point => [
                    column,
                    row,
                ]),
            )
            .sort((a, b) => distance(a) - distance(b))
            .flatMap((offset) => {
                const [at, box, fullBox] = [
                    this.#toWorldCoordinates(offset),
                    this.#getLevelBox(world, offset),
                    sizeToBox(level),
                ];
                const visibleBox = intersectBoxes(
                    fullBox,
                    translateBox(cells, -box.left, -box.top),
                );
                const exists = at.x >= -side && at.y >= -side && at.x < side && at.y < side;
                return visibleBox && exists ? [{ at, box, fullBox, visibleBox }] : [];
            });
    }

    /**
     * Renders batches until no visible tile is stale. If `refinesTiles`, goes on to complete and
     * rescale them, and then evicts the other tiles.
     */
    async #renderVisibleLevels(refinesTiles = false): Promise<void> {
        const [rendered, world] = [this.#rendered, this.#world];
        const { viewport, isBusy } = this.#session;
        if (!rendered || !world || this.#isRendering || isBusy) {
            return;
        }
        const { width, height } = world.level;
        const scale = Math.min(viewport.scale, MAX_TILE_PIXELS / Math.max(width, height));
        const visibleLevels = this.#getVisibleLevels(world);
        this.#isRendering = true;
        let hasRendered;
        try {
            hasRendered =
                (await this.#tileCache.renderStaleTiles(rendered, visibleLevels, scale)) ||
                (refinesTiles &&
                    (await this.#tileCache.refineTile(rendered, visibleLevels, scale)));
        } finally {
            this.#isRendering = false;
        }
        if (hasRendered) {
            viewport.repaint();
            const isSameMap = rendered === this.#rendered;
            void this.#renderVisibleLevels(refinesTiles && isSameMap).catch(
                this.#session.showError,
            );
        } else if (refinesTiles) {
            this.#tileCache.retainOnly(visibleLevels);
        } else {
            this.#scheduleRefinement();
        }
        this.onProgress?.();
    }

    /** Refinement waits for a pause, because its job would delay that of the next edit. */
    readonly #scheduleRefinement = debounce(REFINEMENT_DEBOUNCE_MS, () => {
        this.#renderVisibleLevels(true).catch(this.#session.showError);
    });

    /** Sets the `at` variable to the centre of the view, so that links and downloads match it. */
    readonly #schedulePositionUpdate = debounce(POSITION_DEBOUNCE_MS, () => {
        const { store, viewport } = this.#session;
        const [world, variable] = [this.#world, this.#session.findVariable("at")];
        if (
            !world ||
            !variable ||
            viewport.isAutoFit ||
            this.#session.isBusy ||
            this.#session.error
        ) {
            return;
        }
        const { part, side } = world;
        const [column, row] = this.#getViewCenter(world);
        const { x, y } = this.#toWorldCoordinates([
            Math.round(column - Number(part.columns) / 2),
            Math.round(row - Number(part.rows) / 2),
        ]);
        const clampCoordinate = (value: bigint, maximum: bigint): bigint =>
            value < -side ? -side : value > maximum ? maximum : value;
        const left = clampCoordinate(x, side - part.columns);
        const top = clampCoordinate(y, side - part.rows);
        const at = `${left},${top}`;
        if (at !== this.#lastPosition) {
            this.#lastPosition = at;
            store.replace(withSetting(store.project, variable.name, at));
        }
    });
}

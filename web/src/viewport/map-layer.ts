/** The viewport layer for every kind of map except worlds. */
import { debounce } from "../dom.js";
import { drawPatch, type Patch } from "../geometry.js";
import { isSameMap } from "../project.js";
import type { RenderedMap, Session } from "../session.js";
import type { Layer } from "./viewport.js";

const DETAIL_DEBOUNCE_MS = 90;
const ZOOM_LIMITS = [0.5, 400] as const;

/** Draws a low-resolution overview of the map, under a full-resolution patch of the visible box. */
export class MapLayer {
    /** A frame of the generation replay, drawn instead of the map. */
    #replayFrame: Patch | undefined;
    #rendered: RenderedMap | undefined;
    #detail: Patch | undefined;
    readonly #session: Session;

    constructor(session: Session) {
        this.#session = session;
    }

    /** Displays `rendered`, or nothing if undefined. A different recipe or building resets pan and zoom. */
    setMap(rendered: RenderedMap | undefined): void {
        const { viewport } = this.#session;
        viewport.isAutoFit ||=
            rendered !== undefined && !isSameMap(rendered.project, this.#rendered?.project);
        this.#rendered?.rendering.overview.bitmap.close();
        this.#rendered = rendered;
        this.#setDetail(rendered?.rendering.detail);
        if (rendered) {
            viewport.setContentBox(rendered.rendering.overview.box, ZOOM_LIMITS);
        }
    }

    /** Displays `patch` instead of the map, or the map again if undefined. */
    showReplayFrame(patch: Patch | undefined): void {
        this.#replayFrame?.bitmap.close();
        this.#replayFrame = patch;
        this.#session.viewport.repaint();
    }

    readonly paint: Layer = (context) => {
        const overview = this.#rendered?.rendering.overview;
        for (const patch of this.#replayFrame ? [this.#replayFrame] : [overview, this.#detail]) {
            if (patch) {
                drawPatch(context, patch, patch.box);
            }
        }
    };

    /** Schedules a new detail patch after the viewport pans or zooms. */
    readonly onMove = debounce(DETAIL_DEBOUNCE_MS, () => {
        this.#updateDetail().catch(this.#session.showError);
    });

    /** Replaces the detail patch and releases the previous bitmap. */
    #setDetail(patch: Patch | undefined): void {
        this.#detail?.bitmap.close();
        this.#detail = patch;
        this.#session.viewport.repaint();
    }

    /** Renders the visible box at the current scale, unless the overview already has that scale. */
    async #updateDetail(): Promise<void> {
        const { viewport, jobQueue, isBusy } = this.#session;
        const rendered = this.#rendered;
        if (!rendered || isBusy) {
            return;
        }
        if (Math.abs(viewport.scale / rendered.rendering.overview.scale - 1) < 1e-6) {
            this.#setDetail(undefined);
            return;
        }
        const window = { box: viewport.visibleBox, scale: viewport.scale };
        const patch = await jobQueue.run("renderDetail", rendered.project, window);
        if (patch && rendered === this.#rendered) {
            this.#setDetail(patch);
        }
    }
}

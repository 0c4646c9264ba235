/**
 * The map canvas: pan, zoom, and mouse, touch and keyboard input. Viewport units are the
 * coordinates of the content, before pan and zoom.
 */
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, type ZoomTransform } from "d3-zoom";
import type { Box, Point } from "warren-maps";

import { onClick } from "../dom.js";
import { getHeight, getWidth, type Size } from "../geometry.js";

const MARGIN_PIXELS = 14;
const ZOOM_STEP = 1.5;
const KEY_STEP_PIXELS = 24;
const MAX_CLICK_DISTANCE = 5;
/** The second finger of a pinch lands within this time of the first. */
const PINCH_TIMEOUT_MS = 150;
const ARROW_DIRECTIONS: Record<string, Point | undefined> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
};

/** Draws in viewport units. `pixelSize` is the size of one CSS pixel in those units. */
export type Layer = (context: CanvasRenderingContext2D, pixelSize: number) => void;

/** A handler of pointer input. Points are in viewport units. */
export interface Tool {
    /** If true, drags go to the tool instead of panning the map. */
    readonly capturesDrags: boolean;
    /** The distance that an arrow key pans, in viewport units. */
    readonly step?: number;
    /** Called when the pointer moves to `point`, or with undefined when it leaves. */
    hover(point: Point | undefined): void;
    press(point: Point): void;
    drag?(point: Point): void;
}

/** A pannable and zoomable canvas that draws `layers` in order and sends input to `tool`. */
export class Viewport {
    readonly layers: Layer[] = [];
    tool: Tool | undefined;
    onMove: (() => void) | undefined;
    /** True until the user pans or zooms. While true, the content is refitted on every resize. */
    isAutoFit = true;

    readonly #canvas: HTMLCanvasElement;
    readonly #zoom = zoom<HTMLCanvasElement, unknown>();
    /** The canvas size in CSS pixels. Reading it from the element would force a layout. */
    #size: Size;
    #transform = zoomIdentity;
    #contentBox: Box = { left: 0, top: 0, right: 1, bottom: 1 };
    #zoomLimits: Point = [1, 1];
    #isFramePending = false;
    #isCrosshairVisible = false;

    constructor(canvas: HTMLCanvasElement) {
        const measureCanvas = (): Size => ({
            width: canvas.clientWidth,
            height: canvas.clientHeight,
        });
        this.#canvas = canvas;
        this.#size = measureCanvas();
        this.#zoom
            .extent(() => [
                [0, 0],
                [this.#size.width, this.#size.height],
            ])
            .clickDistance(MAX_CLICK_DISTANCE)
            .filter((event: Event) => this.#isPanOrZoomEvent(event))
            .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<Element, unknown>) => {
                this.#transform = transform;
                this.isAutoFit &&= !sourceEvent;
                this.repaint();
                this.onMove?.();
            });
        select(canvas).call(this.#zoom).on("dblclick.zoom", null);
        this.#addPointerListeners();
        canvas.addEventListener("keydown", (event) => this.#handleKey(event));
        canvas.addEventListener("blur", () => this.#setCrosshair(false));
        new ResizeObserver(() => {
            this.#size = measureCanvas();
            this.#handleResize();
        }).observe(canvas);
        onClick("zoom-in", () => this.#zoomBy(ZOOM_STEP));
        onClick("zoom-out", () => this.#zoomBy(1 / ZOOM_STEP));
        onClick("zoom-fit", () => this.fit());
    }

    /** The canvas size less its margins, in device pixels. */
    get fitSize(): Size {
        return {
            width: Math.max(1, this.#size.width - 2 * MARGIN_PIXELS) * devicePixelRatio,
            height: Math.max(1, this.#size.height - 2 * MARGIN_PIXELS) * devicePixelRatio,
        };
    }

    /** Device pixels per viewport unit. */
    get scale(): number {
        return this.#transform.k * devicePixelRatio;
    }

    /** The box that the canvas shows, in viewport units. */
    get visibleBox(): Box {
        const [left, top] = this.#transform.invert([0, 0]);
        const [right, bottom] = this.#transform.invert([this.#size.width, this.#size.height]);
        return { left, top, right, bottom };
    }

    /** Sets the box that `fit` shows, and the [min, max] zoom relative to the fitted scale. */
    setContentBox(contentBox: Box, zoomLimits: Point): void {
        this.#contentBox = contentBox;
        this.#zoomLimits = zoomLimits;
        this.#handleResize();
    }

    /** Centres the content at the largest scale that shows all of it. */
    fit(): void {
        this.isAutoFit = true;
        this.#zoom.transform(select(this.#canvas), this.#getFitTransform());
    }

    /** Pans so that `point` is at the centre, unless it is already visible. */
    revealPoint([x, y]: Point): void {
        const { left, top, right, bottom } = this.visibleBox;
        if (x < left || x > right || y < top || y > bottom) {
            this.#zoom.translateTo(select(this.#canvas), x, y);
        }
    }

    /** Schedules one redraw of all layers for the next animation frame. */
    repaint(): void {
        if (!this.#isFramePending) {
            this.#isFramePending = true;
            requestAnimationFrame(() => {
                this.#isFramePending = false;
                this.#paint();
            });
        }
    }

    #getFitTransform(): ZoomTransform {
        const [contentBox, fitSize] = [this.#contentBox, this.fitSize];
        const scale = Math.min(
            fitSize.width / getWidth(contentBox),
            fitSize.height / getHeight(contentBox),
        );
        const k = scale / devicePixelRatio;
        const x = (this.#size.width - k * (contentBox.left + contentBox.right)) / 2;
        const y = (this.#size.height - k * (contentBox.top + contentBox.bottom)) / 2;
        return zoomIdentity.translate(x, y).scale(k);
    }

    /** Recomputes the zoom limits, then refits or redraws. */
    #handleResize(): void {
        const { k } = this.#getFitTransform();
        this.#zoom.scaleExtent([k * this.#zoomLimits[0], k * this.#zoomLimits[1]]);
        if (this.isAutoFit) {
            this.fit();
        } else {
            this.repaint();
            this.onMove?.();
        }
    }

    #paint(): void {
        const canvas = this.#canvas;
        const context = canvas.getContext("2d");
        const width = Math.round(this.#size.width * devicePixelRatio);
        const height = Math.round(this.#size.height * devicePixelRatio);
        if (canvas.width !== width || canvas.height !== height) {
            Object.assign(canvas, { width, height });
        }
        if (!context) {
            return;
        }
        context.clearRect(0, 0, width, height);
        const { k, x, y } = this.#transform;
        for (const layer of [...this.layers, this.#paintCrosshair]) {
            context.save();
            context.setTransform(this.scale, 0, 0, this.scale, 0, 0);
            context.translate(x / k, y / k);
            layer(context, 1 / k);
            context.restore();
        }
    }

    readonly #paintCrosshair: Layer = (context, pixelSize) => {
        if (this.#isCrosshairVisible) {
            context.translate(...this.#center);
            context.scale(pixelSize, pixelSize);
            const cross = new Path2D("M-12 0h8m8 0h8M0-12v8m0 8v8");
            Object.assign(context, { strokeStyle: "white", lineWidth: 5 }).stroke(cross);
            Object.assign(context, { strokeStyle: "black", lineWidth: 2 }).stroke(cross);
        }
    };

    /** The centre of the visible box. */
    get #center(): Point {
        const { left, top, right, bottom } = this.visibleBox;
        return [(left + right) / 2, (top + bottom) / 2];
    }

    #setCrosshair(isVisible: boolean): void {
        this.#isCrosshairVisible = isVisible;
        this.repaint();
    }

    #zoomBy(factor: number): void {
        this.isAutoFit = false;
        this.#zoom.scaleBy(select(this.#canvas), factor);
    }

    /**
     * Returns whether `event` may pan or zoom. While a tool captures drags, only the wheel, the
     * middle button and multi-touch gestures do.
     */
    #isPanOrZoomEvent(event: Event): boolean {
        if (event instanceof MouseEvent) {
            const isLeft = event.button === 0;
            return (
                event.type === "wheel" || (isLeft ? !this.tool?.capturesDrags : event.button === 1)
            );
        }
        return !this.tool?.capturesDrags || (event as TouchEvent).touches.length > 1;
    }

    #addPointerListeners(): void {
        const canvas = this.#canvas;
        const getEventPoint = (event: MouseEvent): Point =>
            this.#transform.invert([event.offsetX, event.offsetY]);
        let isDragging = false;
        /** A first touch that has not reached the tool, because it may become a pinch. */
        let pendingTouch: { point: Point; time: number } | undefined;
        const deliverPendingTouch = (): void => {
            if (pendingTouch) {
                this.tool?.press(pendingTouch.point);
                pendingTouch = undefined;
            }
        };
        canvas.addEventListener("pointerdown", (event) => {
            isDragging = this.tool?.capturesDrags === true && event.isPrimary && event.button === 0;
            pendingTouch = isDragging
                ? { point: getEventPoint(event), time: event.timeStamp }
                : undefined;
            this.#setCrosshair(false);
            if (event.pointerType !== "touch") {
                deliverPendingTouch();
            }
        });
        canvas.addEventListener("pointermove", (event) => {
            if (isDragging && event.buttons === 1) {
                if (!pendingTouch || event.timeStamp - pendingTouch.time > PINCH_TIMEOUT_MS) {
                    deliverPendingTouch();
                    this.tool?.drag?.(getEventPoint(event));
                }
            } else if (event.buttons === 0) {
                this.tool?.hover(getEventPoint(event));
            }
        });
        canvas.addEventListener("pointerup", (event) => {
            if (pendingTouch) {
                deliverPendingTouch();
                this.tool?.drag?.(getEventPoint(event));
            }
        });
        canvas.addEventListener("click", (event) => {
            if (!this.tool?.capturesDrags) {
                this.tool?.press(getEventPoint(event));
            }
        });
        canvas.parentElement?.addEventListener("pointerleave", (event) => {
            if (event.pointerType === "mouse") {
                this.tool?.hover(undefined);
            }
        });
    }

    /** Pans, zooms or presses at the crosshair in response to a key. */
    #handleKey(event: KeyboardEvent): void {
        const direction = ARROW_DIRECTIONS[event.key];
        if (event.ctrlKey || event.metaKey || event.altKey) {
            return;
        } else if (direction) {
            const step =
                (this.tool?.step ?? KEY_STEP_PIXELS / this.#transform.k) * (event.shiftKey ? 6 : 1);
            this.isAutoFit = false;
            this.#zoom.translateBy(
                select(this.#canvas),
                -direction[0] * step,
                -direction[1] * step,
            );
        } else if (event.key === "+" || event.key === "=") {
            this.#zoomBy(ZOOM_STEP);
        } else if (event.key === "-") {
            this.#zoomBy(1 / ZOOM_STEP);
        } else if (event.key === "0") {
            this.fit();
        } else if (event.key === "Enter" || event.key === " ") {
            this.tool?.press(this.#center);
        } else {
            return;
        }
        event.preventDefault();
        this.#setCrosshair(true);
        this.tool?.hover(this.#center);
    }
}

/** The tool for painting a sketch, which the generator completes after every edit. */
import { strFromU8 } from "fflate";
import type { Box, Point, Variable } from "warren-maps";

import { createElement, getElement, onClick } from "../dom.js";
import { getHeight, getWidth, PAPER_COLOR, sizeToBox } from "../geometry.js";
import { withFile } from "../project.js";
import type { Session } from "../session.js";
import type { Layer, Tool } from "./viewport.js";

const FILE_NAME = "sketch.txt";
const UNSPECIFIED_TILE = "?";
const ZOOM_LIMITS = [0.5, 40] as const;
const DEFAULT_SKETCH_SIZE = { columns: 41, rows: 29 };

const BRUSHES = [
    { tile: ".", name: "Floor", color: "#f2b134" },
    { tile: "#", name: "Wall", color: "#3b5b92" },
    { tile: "+", name: "Door", color: "#2e9e5b" },
    { tile: "s", name: "Secret", color: "#a349c4" },
    { tile: "<", name: "Way in", color: "#17b6c9" },
    { tile: ">", name: "Down", color: "#d6336c" },
    { tile: UNSPECIFIED_TILE, name: "? Generate", color: "#00000000" },
] as const;

export class Sketcher implements Tool {
    readonly capturesDrags = true;

    readonly #session: Session;
    readonly #palette = getElement("palette", HTMLElement);
    readonly #onToggle: () => void;
    #variable: Variable | undefined;
    #brush: string = BRUSHES[0].tile;
    #cursor: Point | undefined;
    /** The sketch's box, one unit per tile, while it has an error and no map to be drawn over. */
    #standaloneBox: Box | undefined;

    /** `onToggle` is called when sketching starts or ends. */
    constructor(session: Session, onToggle: () => void) {
        this.#session = session;
        this.#onToggle = onToggle;
        const buttons = BRUSHES.map(({ tile, name, color }) => {
            const swatch = createElement("i");
            swatch.style.background = color;
            const button = createElement(
                "button",
                { ariaPressed: String(tile === this.#brush) },
                swatch,
                name,
            );
            button.onclick = () => {
                this.#brush = tile;
                for (const other of buttons) {
                    other.ariaPressed = String(other === button);
                }
            };
            return button;
        });
        getElement("brushes", HTMLElement).append(...buttons);
        onClick("clear-sketch", () =>
            this.#saveSketch(this.#rows.map((row) => row.fill(UNSPECIFIED_TILE))),
        );
        onClick("end-sketch", () => this.#setVariable(undefined));
        const startButton = onClick("start-sketch", () => this.#startSketching());
        session.on("edit", () => {
            startButton.hidden = !session.findVariable("from");
            if (this.isActive && this.#rows.length === 0) {
                this.#setVariable(undefined);
            }
            if (this.isActive) {
                session.viewport.repaint();
            }
        });
        session.on("result", () => this.#showUnfinishedSketch());
    }

    get isActive(): boolean {
        return this.#variable !== undefined;
    }

    /** The side length of one tile, in viewport units. */
    get step(): number {
        const rendering = this.#session.rendered?.rendering;
        return rendering && !this.#standaloneBox
            ? getWidth(rendering.levelBox) / getWidth(rendering.bounds)
            : 1;
    }

    hover(point: Point | undefined): void {
        this.#cursor = point && this.#toTileCoordinates(point);
        this.#session.viewport.repaint();
    }

    press(point: Point): void {
        this.#cursor = undefined;
        this.drag(point);
    }

    /** Paints a 4-connected line from the previous tile to `point`, so fast drags leave no gaps. */
    drag(point: Point): void {
        const rows = this.#rows;
        const oldContents = rows.join();
        const end = this.#toTileCoordinates(point);
        let [x, y] = this.#cursor ?? end;
        this.#cursor = end;
        for (;;) {
            const row = rows[y];
            if (row?.[x] !== undefined) {
                row[x] = this.#brush;
            }
            const [dx, dy] = [end[0] - x, end[1] - y];
            if (dx === 0 && dy === 0) {
                break;
            }
            [x, y] = Math.abs(dx) > Math.abs(dy) ? [x + Math.sign(dx), y] : [x, y + Math.sign(dy)];
        }
        if (rows.join() !== oldContents) {
            this.#saveSketch(rows);
        }
    }

    /** Draws the sketch's border, the cursor and the painted tiles. */
    readonly paint: Layer = (context, pixelSize) => {
        const levelBox = this.#levelBox;
        if (!this.isActive || !levelBox) {
            return;
        }
        if (this.#standaloneBox) {
            context.fillStyle = PAPER_COLOR;
            context.fillRect(0, 0, levelBox.right, levelBox.bottom);
        }
        Object.assign(context, { strokeStyle: BRUSHES[1].color, lineWidth: 2 * pixelSize });
        context.strokeRect(levelBox.left, levelBox.top, getWidth(levelBox), getHeight(levelBox));
        const { step } = this;
        context.translate(levelBox.left, levelBox.top);
        if (this.#cursor) {
            context.strokeRect(this.#cursor[0] * step, this.#cursor[1] * step, step, step);
        }
        context.globalAlpha = 0.5;
        for (const [y, row] of this.#rows.entries()) {
            for (const [x, tile] of row.entries()) {
                const brush = BRUSHES.find((candidate) => candidate.tile === tile);
                if (brush && tile !== UNSPECIFIED_TILE) {
                    context.fillStyle = brush.color;
                    context.fillRect(x * step, y * step, step, step);
                }
            }
        }
    };

    /** The sketch's box in viewport units, or undefined before the first map. */
    get #levelBox(): Box | undefined {
        return this.#standaloneBox ?? this.#session.rendered?.rendering.levelBox;
    }

    /** Opens the sketch by itself if it has an error and there is no earlier map of it. */
    #showUnfinishedSketch(): void {
        const { error, rendered, project, viewport } = this.#session;
        const variable = this.#session.findVariable("from");
        const fileName = variable && project.settings[variable.name];
        const isShown =
            fileName !== undefined && rendered?.project.settings[variable?.name ?? ""] === fileName;
        const rows = error && !isShown ? this.#rows : [];
        this.#standaloneBox = rows[0] && sizeToBox({ width: rows[0].length, height: rows.length });
        if (this.#standaloneBox) {
            this.#setVariable(variable);
            viewport.setContentBox(this.#standaloneBox, ZOOM_LIMITS);
        }
    }

    /** The project's sketch as rows of tile characters, or an empty array if there is none. */
    get #rows(): string[][] {
        const { settings, files } = this.#session.project;
        const name = settings[this.#session.findVariable("from")?.name ?? ""];
        const bytes = name !== undefined && Object.hasOwn(files, name) ? files[name] : undefined;
        return bytes
            ? strFromU8(bytes)
                  .trim()
                  .split(/\r?\n/)
                  .map((line) => Array.from(line))
            : [];
    }

    /** Activates the tool, creating a blank sketch if the project has none. */
    #startSketching(): void {
        this.#setVariable(this.#session.findVariable("from"));
        if (this.#rows.length === 0) {
            const row = (): string[] =>
                Array<string>(DEFAULT_SKETCH_SIZE.columns).fill(UNSPECIFIED_TILE);
            this.#session.viewport.fit();
            this.#saveSketch(Array.from({ length: DEFAULT_SKETCH_SIZE.rows }, row));
        }
        getElement("map", HTMLElement).focus();
    }

    /** Converts a point in viewport units to the [column, row] of its tile. */
    #toTileCoordinates([x, y]: Point): Point {
        const { left = 0, top = 0 } = this.#levelBox ?? {};
        return [Math.floor((x - left) / this.step), Math.floor((y - top) / this.step)];
    }

    /** Stores `rows` in the project as the sketch file. */
    #saveSketch(rows: string[][]): void {
        const { store } = this.#session;
        const text = rows.map((row) => `${row.join("")}\n`).join("");
        if (this.#variable) {
            const bytes = new TextEncoder().encode(text);
            store.edit(withFile(store.project, this.#variable.name, FILE_NAME, bytes), "sketch");
        }
    }

    /** Activates the tool for the sketch `variable`, or deactivates it if undefined. */
    #setVariable(variable: Variable | undefined): void {
        this.#variable = variable;
        this.#palette.hidden = !variable;
        this.#onToggle();
    }
}

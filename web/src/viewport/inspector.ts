/** The tool that describes what is under the pointer. A click selects it, for a reroll or an edit. */
import type { Point } from "warren-maps";

import { getElement, onClick, onKey } from "../dom.js";
import type { RecipePane } from "../editor/pane.js";
import { ACCENT_COLOR } from "../geometry.js";
import type { KeyPane } from "../panel/key.js";
import { getMapName } from "../project.js";
import type { Session } from "../session.js";
import type { InspectedRegion, Inspection, KeyEntry } from "../worker/inspect.js";
import { EditForm } from "./edit-form.js";
import type { Layer, Tool } from "./viewport.js";
import type { WorldLayer } from "./world-layer.js";

/** Returns whether the rule of `region` is in the recipe `text`. Its line may be one of an import. */
function isRuleInText({ selector, line }: InspectedRegion, text: string): boolean {
    const words = text.split("\n")[line - 1]?.split(/[^\w*-]+/) ?? [];
    return [...selector.split("."), "*"].some((name) => name && words.includes(name));
}

export class Inspector implements Tool {
    readonly capturesDrags = false;

    readonly #session: Session;
    readonly #pane: RecipePane;
    readonly #keyPane: KeyPane;
    readonly #worldLayer: WorldLayer;
    readonly #editForm: EditForm;
    readonly #card = getElement("inspector", HTMLElement);
    readonly #ruleButton = onClick("region-rule", () =>
        this.#pane.revealLine(this.#region?.line ?? 1),
    );
    readonly #smallerButton = onClick("region-smaller", () => this.#moveSelection(-1));
    readonly #largerButton = onClick("region-larger", () => this.#moveSelection(1));
    readonly #rerollButton = onClick("reroll", () => this.#reroll());
    readonly #editButton = onClick("edit-cell", () => this.#toggleEditing());
    readonly #enterButton = onClick("enter-building", () => this.#enterBuilding());
    #point: Point | undefined;
    #inspection: Inspection | null = null;
    /** True after a click. The pointer then no longer changes what is described. */
    #isSelected = false;
    #isEditing = false;
    /** The number of tree levels between the innermost region and the outlined one. */
    #ancestorLevel = 0;
    #mapName = "";

    constructor(session: Session, pane: RecipePane, keyPane: KeyPane, worldLayer: WorldLayer) {
        this.#session = session;
        this.#pane = pane;
        this.#keyPane = keyPane;
        this.#worldLayer = worldLayer;
        this.#editForm = new EditForm(session);
        keyPane.onSelect = (entry) => void this.#selectEntry(entry).catch(session.showError);
        onClick("region-close", () => this.clearSelection());
        onKey("Escape", () => this.clearSelection());
        onKey("[", () => this.#moveSelection(-1));
        onKey("]", () => this.#moveSelection(1));
        onKey("r", () => this.#reroll());
        session.on("edit", () => {
            const name = getMapName(session.store.project);
            if (name !== this.#mapName) {
                this.#mapName = name;
                this.clearSelection();
            }
        });
        session.on("result", () => void this.#inspectAt(this.#point));
    }

    hover(point: Point | undefined): void {
        if (!this.#isSelected) {
            void this.#inspectAt(point);
        }
    }

    /** Selects what is at `point`, or clears the selection if there is nothing. */
    press(point: Point): void {
        this.#isSelected = true;
        this.#ancestorLevel = 0;
        void this.#inspectAt(point).then(() => {
            const { matrix, target } = this.#inspection ?? {};
            const { x, y } = DOMMatrix.fromMatrix(matrix)
                .inverse()
                .transformPoint({ x: point[0], y: point[1] });
            return this.#editForm.handleSelection(target?.level, [Math.floor(x), Math.floor(y)]);
        });
    }

    clearSelection(): void {
        this.#isSelected = false;
        this.#ancestorLevel = 0;
        void this.#inspectAt(undefined);
    }

    /** Outlines the region, tinted unless it is the root, and the cell that is being edited. */
    readonly paint: Layer = (context, pixelSize) => {
        const { target, matrix } = this.#inspection ?? {};
        const isEditingCell = target && this.#isSelected && this.#isEditing;
        const { x, y, width, height } = target?.prop ?? {
            x: target?.cell[0],
            y: target?.cell[1],
            width: 1,
            height: 1,
        };
        const outline = isEditingCell
            ? `M${x},${y}h${width}v${height}h-${width}Z`
            : this.#region?.outline;
        if (outline) {
            const path = new Path2D();
            path.addPath(new Path2D(outline), matrix);
            context.lineJoin = "round";
            if (
                this.#region !== this.#regions.at(-1) ||
                (this.#regions.length === 1 && !this.#region?.path)
            ) {
                Object.assign(context, { fillStyle: `${ACCENT_COLOR}28` }).fill(path);
            }
            Object.assign(context, { strokeStyle: "white", lineWidth: 4 * pixelSize }).stroke(path);
            Object.assign(context, { strokeStyle: ACCENT_COLOR, lineWidth: 2 * pixelSize });
            context.stroke(path);
        }
    };

    get #regions(): readonly InspectedRegion[] {
        return this.#inspection?.regions ?? [];
    }

    get #regionIndex(): number {
        return Math.min(this.#ancestorLevel, this.#regions.length - 1);
    }

    get #region(): InspectedRegion | undefined {
        return this.#regions[this.#regionIndex];
    }

    /** The path of the outlined region, if it can be rerolled. */
    get #rerollPath(): string | undefined {
        return this.#session.rendered?.rendering.canReroll ? this.#region?.path : undefined;
    }

    /** Asks the worker what is at `point`. Resolves to undefined if the job is cancelled. */
    async #requestInspection(point: Point): Promise<Inspection | null | undefined> {
        const { jobQueue, projectRevision, rendered } = this.#session;
        if (!rendered?.rendering.world) {
            return jobQueue.run("inspectPoint", projectRevision, point);
        }
        const level = this.#worldLayer.findLevel(point);
        if (!level) {
            return null;
        }
        const { left: e, top: f } = level.box;
        const found = await jobQueue.run("inspectWorldPoint", projectRevision, level.at, [
            point[0] - e,
            point[1] - f,
        ]);
        return found && { ...found, matrix: { e, f } };
    }

    /** Describes what is at `point`, or nothing if it is undefined. */
    async #inspectAt(point: Point | undefined): Promise<void> {
        const { rendered, error, isBusy, viewport, showError } = this.#session;
        this.#point = point;
        if (!point && this.#card.hidden === true && !this.#inspection) {
            return; // Nothing is shown, so a new map needs no extra repaint.
        }
        if (!point || !rendered || error || viewport.tool !== this) {
            this.#inspection = null;
        } else if (!isBusy) {
            const inspection = await this.#requestInspection(point).catch(showError);
            if (inspection === undefined || !this.#point) {
                return;
            }
            this.#inspection = inspection;
        }
        this.#isSelected &&= isBusy || this.#inspection !== null;
        this.#render();
    }

    /** Selects the room or building of `entry`, and pans to it. */
    async #selectEntry(entry: KeyEntry): Promise<void> {
        const { jobQueue, projectRevision, viewport } = this.#session;
        const found = await jobQueue.run("locateEntry", projectRevision, entry);
        const point = found && entry.at ? this.#worldLayer.toViewportPoint(entry.at, found) : found;
        if (point) {
            viewport.revealPoint(point);
            this.press(point);
        }
    }

    /** Moves the outline `change` levels towards the root, or away from it if negative. */
    #moveSelection(change: number): void {
        if (this.#region) {
            this.#ancestorLevel = Math.max(0, this.#regionIndex + change);
            this.#render();
        }
    }

    #reroll(): void {
        const { store, isBusy } = this.#session;
        const path = this.#rerollPath;
        if (path && this.#isSelected && !isBusy) {
            store.edit({ ...store.project, rerolls: [...store.project.rerolls, path] });
        }
    }

    #toggleEditing(): void {
        this.#isEditing = !this.#isEditing;
        this.#render();
    }

    #enterBuilding(): void {
        const { store } = this.#session;
        store.edit({ ...store.project, building: this.#inspection?.building ?? "" });
    }

    /** Updates the card, the key, the editor's line highlight and the outline. */
    #render(): void {
        const region = this.#region;
        const { label = "", note = "", entry, target, building } = this.#inspection ?? {};
        const isEditing = this.#isSelected && this.#isEditing && target !== undefined;
        const hasRule =
            region !== undefined && isRuleInText(region, this.#session.store.project.text);
        this.#card.hidden = !region;
        this.#card.classList.toggle("selected", this.#isSelected);
        this.#card.classList.toggle("editing", isEditing);
        getElement("region-label", HTMLElement).textContent = label;
        getElement("region-note", HTMLElement).textContent = note;
        this.#ruleButton.hidden = !hasRule;
        this.#ruleButton.textContent = region ? `${region.selector}, line ${region.line}` : "";
        for (const button of [this.#smallerButton, this.#largerButton, this.#rerollButton]) {
            button.hidden = !this.#rerollPath || isEditing;
        }
        this.#smallerButton.disabled = this.#regionIndex === 0;
        this.#largerButton.disabled = this.#regionIndex === this.#regions.length - 1;
        this.#editButton.hidden = !target;
        this.#editButton.ariaPressed = String(isEditing);
        this.#enterButton.hidden = !building;
        this.#editForm.showTarget(isEditing ? target : undefined);
        this.#pane.highlightLine(hasRule ? region.line : undefined);
        this.#keyPane.highlightEntry(entry);
        this.#session.viewport.repaint();
    }
}

/** The project being edited, its undo history, and its synchronization with the URL and storage. */
import type { Builtin } from "warren-maps";

import type { Catalog } from "./catalog.js";
import type { Database } from "./database.js";
import { debounce } from "./dom.js";
import { decodeFragment, encodeFragment, getOmittedFileNames } from "./link.js";
import { type Project, withRecipe } from "./project.js";
import { recordFragment } from "./reload.js";

const MAX_UNDO_STEPS = 200;
/** Safari allows at most 100 calls of `history.replaceState` in 10 seconds. */
const WRITE_DEBOUNCE_MS = 150;
/** Edits of the same gesture that are less than this far apart form one undo step. */
const GESTURE_TIMEOUT_MS = 700;

export class Store {
    /** Called if a project cannot be stored in the browser. */
    onStorageError: ((error: unknown) => void) | undefined;

    #project: Project;
    readonly #listeners: (() => void)[] = [];
    readonly #undoStack: Project[] = [];
    #redoStack: Project[] = [];
    #lastEdit = { gesture: "", time: 0 };
    /** The latest project of each recipe, by name, the most recent last. */
    readonly #drafts: Map<string, Project>;
    /** The fragment last read or written. If `location.hash` differs, a hashchange is pending. */
    #fragment: string | undefined;
    /** The project that the URL and the database have. */
    #writtenProject: Project | undefined;
    /** The number of unfinished database writes of files that are too large for the URL. */
    #pendingFileWriteCount = 0;

    readonly #scheduleWrite = debounce(WRITE_DEBOUNCE_MS, () => this.#write());

    /** `drafts` is the result of `database.loadDrafts`. */
    constructor(
        readonly catalog: Catalog,
        readonly database: Database,
        drafts: readonly Project[],
    ) {
        this.#drafts = new Map(drafts.toReversed().map((project) => [project.name, project]));
        this.#project = this.#writtenProject = drafts[0] ?? decodeFragment("", catalog, []);
        addEventListener("visibilitychange", () => this.#prepareForUnload());
        addEventListener("beforeunload", (event) => {
            this.#prepareForUnload();
            if (this.#pendingFileWriteCount > 0) {
                event.preventDefault(); // The browser asks for confirmation.
            }
        });
    }

    get project(): Project {
        return this.#project;
    }

    get canUndo(): boolean {
        return this.#undoStack.length > 0;
    }

    get canRedo(): boolean {
        return this.#redoStack.length > 0;
    }

    /** Registers `listener` to be called after every change of the project. */
    subscribe(listener: () => void): void {
        this.#listeners.push(listener);
    }

    /**
     * Sets the project, and records an undo step and a browser history entry. `gesture` identifies
     * a continuous interaction, such as a drag or typing, whose consecutive edits share one entry,
     * and one step unless they pause.
     */
    edit(project: Project, gesture = ""): void {
        const previousEdit = this.#lastEdit;
        this.#lastEdit = { gesture, time: performance.now() };
        const isSameGesture = gesture !== "" && gesture === previousEdit.gesture;
        if (!isSameGesture || this.#lastEdit.time - previousEdit.time >= GESTURE_TIMEOUT_MS) {
            this.#recordUndoStep();
        }
        if (isSameGesture) {
            this.replace(project);
        } else {
            this.#write();
            this.replace(project);
            this.#write("pushState");
        }
    }

    /** Sets the project without recording an undo step. */
    replace(project: Project): void {
        this.#project = project;
        this.#drafts.delete(project.name);
        this.#drafts.set(project.name, project);
        this.#scheduleWrite();
        for (const listener of this.#listeners) {
            listener();
        }
    }

    /**
     * Replaces the project with the one in the URL fragment, or keeps it if the fragment is empty.
     * Throws if the fragment is invalid.
     */
    loadFromFragment(): void {
        const localProjects = [
            ...this.#drafts.values(),
            ...this.#redoStack,
            ...this.#undoStack,
            this.#project,
        ].reverse();
        const isFirstLoad = this.#fragment === undefined;
        this.#fragment = location.hash;
        const project = location.hash
            ? decodeFragment(location.hash, this.catalog, localProjects)
            : this.#project;
        // A link replaces the latest project of its recipe, which an undo then brings back.
        const replaced = isFirstLoad ? this.#drafts.get(project.name) : this.#project;
        if (replaced && !this.#areEqual(replaced, project)) {
            this.#recordUndoStep(replaced);
        }
        this.#lastEdit.gesture = "";
        this.#writtenProject = undefined;
        this.replace(project);
    }

    /** Restores the project of the previous undo step, if there is one. */
    undo(): void {
        this.#moveStep(this.#undoStack, this.#redoStack);
    }

    /** Reverts the last undo, if no edit has followed it. */
    redo(): void {
        this.#moveStep(this.#redoStack, this.#undoStack);
    }

    /** Returns the latest project of `recipe`, or a new one. A players' view stays selected. */
    getDraft(recipe: Builtin): Project {
        const { view } = this.#project;
        const draft = this.#drafts.get(recipe.name) ?? withRecipe(this.#project, recipe);
        return view === "player" ? { ...draft, view } : draft;
    }

    #areEqual(a: Project, b: Project): boolean {
        return encodeFragment(a, this.catalog) === encodeFragment(b, this.catalog);
    }

    #recordUndoStep(project = this.#project): void {
        this.#undoStack.push(project);
        this.#undoStack.splice(0, this.#undoStack.length - MAX_UNDO_STEPS);
        this.#redoStack = [];
    }

    /** Takes the project from the top of `source`, and puts the current one on `destination`. */
    #moveStep(source: Project[], destination: Project[]): void {
        const project = source.pop();
        if (project) {
            destination.push(this.#project);
            this.#lastEdit.gesture = "";
            this.replace(project);
            this.#write();
        }
    }

    /** Writes the project to the URL, by the history method `method`, and to the database. */
    #write(method: "pushState" | "replaceState" = "replaceState"): void {
        if (this.#project !== this.#writtenProject && location.hash === this.#fragment) {
            this.#writtenProject = this.#project;
            history[method](null, "", encodeFragment(this.#project, this.catalog));
            this.#fragment = location.hash;
            this.#saveDraft(this.#project);
        }
    }

    #saveDraft(project: Project): void {
        const writeCount = Number(
            getOmittedFileNames(project).length > 0 && !this.database.areFilesStored(project),
        );
        this.#pendingFileWriteCount += writeCount;
        this.database
            .saveDraft(project)
            .catch((error: unknown) => this.onStorageError?.(error))
            .finally(() => (this.#pendingFileWriteCount -= writeCount));
    }

    /** Performs the debounced write now, because the page may not run again. */
    #prepareForUnload(): void {
        this.#write();
        recordFragment();
    }
}

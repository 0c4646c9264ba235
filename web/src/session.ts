/** Regenerates the map in the worker after every edit of the project, and holds the result. */
import {
    type Description,
    type Failure,
    type Variable,
    type Warren,
    WarrenError,
} from "warren-maps";

import { getErrorMessage } from "./dom.js";
import { JobQueue } from "./job-queue.js";
import {
    getImportableFiles,
    getRecipeFileName,
    getRecipeOptions,
    isRecipeFile,
    isRerollLine,
    isSameMap,
    type Project,
    withoutSettings,
} from "./project.js";
import { withSampleData } from "./sample.js";
import type { Store } from "./store.js";
import type { Viewport } from "./viewport/viewport.js";
import type { ProjectRevision } from "./worker/build.js";
import type { Rendering } from "./worker/render.js";

/** A project revision that generated successfully, and its rendering. */
export interface RenderedMap {
    readonly project: ProjectRevision;
    readonly rendering: Rendering;
}

/** An error to display. It has a source location if it came from the library. */
export type SessionError = Partial<Failure> & { readonly message: string };

/** "edit": `project` and `description` changed. "result": `rendered` or `error` changed. */
type SessionEvent = "edit" | "result";

const ERROR_DISPLAY_MS = 10_000;

/** The application state that the user interface components share. */
export class Session {
    readonly jobQueue: JobQueue;
    /** Describes the last recipe text that parsed, so controls persist during incomplete edits. */
    description: Description = { summary: "", variables: [], warnings: [] };
    /** By variable name, why the other settings leave that variable without effect. */
    inactiveReasons: ReadonlyMap<string, string> = new Map();
    /** The most recent map that generated successfully. */
    rendered: RenderedMap | undefined;
    error: SessionError | undefined;
    /** True while the result of the latest edit is pending. */
    isBusy = false;

    readonly #listeners: [SessionEvent, () => void][] = [];
    #revision = 0;
    #describedProject: Project | undefined;
    /** The settings that `inactiveReasons` is for. */
    #describedSettings: Project["settings"] | undefined;

    constructor(
        readonly warren: Warren,
        readonly store: Store,
        readonly viewport: Viewport,
    ) {
        this.jobQueue = new JobQueue(warren.module);
        store.subscribe(() => void this.#regenerate());
    }

    /**
     * The store's project as passed to the worker and the command: with sample data, and without the
     * settings that currently have no effect. The store keeps those, so that they can apply again.
     */
    get project(): Project {
        const project = withoutSettings(this.store.project, this.inactiveReasons);
        return withSampleData(project, this.description);
    }

    /** {@link Session.project} as a job's parameter. It can be newer than `rendered`. */
    get projectRevision(): ProjectRevision {
        return { ...this.project, revision: this.#revision };
    }

    /** True if `rendered` shows the current project. */
    get isRenderedCurrent(): boolean {
        return this.rendered?.project.revision === this.#revision;
    }

    /** The warnings that are located in the recipe's current text, not in its imports. */
    get warnings(): Description["warnings"] {
        const fileName = getRecipeFileName(this.store.project);
        return this.#isDescriptionCurrent
            ? this.description.warnings.filter(({ file }) => file === fileName)
            : [];
    }

    /** Returns the recipe variable that supplies the entire value of `property`, if any. */
    findVariable(property: string): Variable | undefined {
        return this.description.variables.find((variable) => variable.property?.name === property);
    }

    /** Registers `listener` to be called on every `eventName` event. */
    on(eventName: SessionEvent, listener: () => void): void {
        this.#listeners.push([eventName, listener]);
    }

    /**
     * Displays an error that did not come from generating the map. It is cleared after
     * `ERROR_DISPLAY_MS` if the rendered map is up to date.
     */
    readonly showError = (error: unknown): void => {
        const shownError = (this.error = { message: getErrorMessage(error) });
        this.#emit("result");
        setTimeout(() => {
            if (this.error === shownError && this.isRenderedCurrent) {
                this.error = undefined;
                this.#emit("result");
            }
        }, ERROR_DISPLAY_MS);
    };

    #emit(eventName: SessionEvent): void {
        for (const [listenedEvent, listener] of this.#listeners) {
            if (listenedEvent === eventName) {
                listener();
            }
        }
    }

    /** True if `description` is of the project's current name, text and importable files. */
    get #isDescriptionCurrent(): boolean {
        const { name, text, files } = this.store.project;
        const described = this.#describedProject;
        return (
            described?.name === name &&
            described.text === text &&
            Object.keys({ ...described.files, ...files })
                .filter(isRecipeFile)
                .every((file) => described.files[file] === files[file])
        );
    }

    /** Updates `description` and `inactiveReasons`, as far as the text and the settings are valid. */
    #updateDescription(): void {
        const { project } = this.store;
        if (project.savedMap) {
            const summary = "A saved map, shown as it is in the file.";
            this.description = { summary, variables: [], warnings: [] };
            this.#describedProject = undefined;
            this.inactiveReasons = new Map();
            return;
        }
        if (this.#describedProject?.name !== project.name) {
            // The controls of another recipe must not remain if this one has an error.
            this.description = { summary: "", variables: [], warnings: [] };
            this.#describedProject = undefined;
        }
        const files = getImportableFiles(project);
        try {
            if (!this.#isDescriptionCurrent) {
                const defaultOptions = getRecipeOptions({ ...project, files, settings: {} });
                this.description = this.warren.describe(project.text, defaultOptions);
                this.#describedProject = project;
                this.inactiveReasons = new Map();
            } else if (project.settings === this.#describedSettings) {
                return;
            }
            this.#describedSettings = undefined;
            this.inactiveReasons = new Map(
                this.warren
                    .describe(project.text, getRecipeOptions({ ...project, files }))
                    .variables.flatMap(({ name, inactiveReason }) =>
                        inactiveReason ? [[name, inactiveReason]] : [],
                    ),
            );
            this.#describedSettings = project.settings;
        } catch (error) {
            // The render job fails with the same error, and reports it.
            if (!(error instanceof WarrenError)) {
                throw error;
            }
        }
    }

    /** Starts a render job for the current project, and emits "edit" and later "result". */
    async #regenerate(): Promise<void> {
        this.#updateDescription();
        this.#revision++;
        const project = this.projectRevision;
        const { viewport, jobQueue } = this;
        const window =
            viewport.isAutoFit || !isSameMap(project, this.rendered?.project)
                ? undefined
                : { box: viewport.visibleBox, scale: viewport.scale };
        if (project.view === "player" && this.rendered?.project.view === "gm") {
            this.rendered = undefined; // Its secrets must not stay visible after an error.
            this.#emit("result");
        }
        jobQueue.interrupt();
        const job = jobQueue.run("renderMap", project, viewport.fitSize, window);
        this.isBusy = true;
        this.#emit("edit");

        const result = await job.catch((error: unknown) => ({
            failure: { message: getErrorMessage(error) },
        }));
        if (result && "failure" in result && project.revision === this.#revision) {
            // A changed setting or seed can remove a region that was regenerated earlier.
            const { code, line }: SessionError = result.failure;
            if (code === "impossible" && isRerollLine(project, line)) {
                this.store.replace({ ...this.store.project, rerolls: [] });
                return;
            }
        }
        if (result && "rendering" in result && project.revision === this.#revision) {
            if (project.view === "player" && !result.rendering.hasPlayerView) {
                this.store.replace({ ...this.store.project, view: "gm" });
                return;
            }
        }
        if (result) {
            this.isBusy = project.revision !== this.#revision;
            this.error = "failure" in result ? result.failure : undefined;
            if ("rendering" in result) {
                this.rendered = { project, rendering: result.rendering };
            }
            this.#emit("result");
        }
    }
}

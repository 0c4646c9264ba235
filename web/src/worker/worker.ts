/**
 * The worker's entry point. The first message is the compiled WebAssembly module, and each later
 * message is a job request.
 */
import { load, type Warren, WarrenError } from "warren-maps";

import type { Project } from "../project.js";
import { loadTypeface } from "../typeface.js";
import { exportMap } from "./export.js";
import { inspectPoint, inspectWorldPoint, locateEntry, validateEdit } from "./inspect.js";
import { composeNote, writeKey, writePages } from "./pages.js";
import { renderDetail, renderLevels, renderMap, renderThumbnail } from "./render.js";
import { listSteps, renderStep } from "./replay.js";

const jobs = {
    renderMap,
    renderDetail,
    renderLevels,
    renderThumbnail,
    inspectPoint,
    inspectWorldPoint,
    locateEntry,
    validateEdit,
    composeNote,
    writeKey,
    writePages,
    listSteps,
    renderStep,
    exportMap,
};

type WithoutWarren<F> = F extends (warren: Warren, ...rest: infer P) => infer R
    ? (...rest: P) => R
    : never;

/** The signature of each job as the main thread calls it, without the `warren` parameter. */
export type Jobs = { [K in keyof typeof jobs]: WithoutWarren<(typeof jobs)[K]> };

export interface JobRequest {
    readonly name: keyof Jobs;
    readonly project: Omit<Project, "files">;
    /** The project's files, or undefined if they are those of the previous request. */
    readonly files: Project["files"] | undefined;
    /** The job's parameters after the project. */
    readonly parameters: unknown[];
}

/** After a fatal error the WebAssembly memory may be corrupt, so the worker must be replaced. */
export type JobResponse = { result: unknown } | { error: string; isFatal: boolean };

/** Returns every ImageBitmap nested in `value`, so that they can be transferred without a copy. */
function collectBitmaps(value: unknown): ImageBitmap[] {
    if (value instanceof ImageBitmap) {
        return [value];
    }
    const isRecord = typeof value === "object" && value?.constructor === Object;
    return isRecord || Array.isArray(value) ? Object.values(value).flatMap(collectBitmaps) : [];
}

let currentFiles: Project["files"] = {};

/** Runs the requested job, and posts its result or error to the main thread. */
async function runJob(warren: Promise<Warren>, request: JobRequest): Promise<void> {
    const files = (currentFiles = request.files ?? currentFiles);
    let response: JobResponse;
    try {
        const job = jobs[request.name] as (warren: Warren, ...rest: unknown[]) => unknown;
        response = {
            result: await job(await warren, { ...request.project, files }, ...request.parameters),
        };
    } catch (error) {
        response = { error: (error as Error).message, isFatal: !(error instanceof WarrenError) };
    }
    postMessage(response, { transfer: collectBitmaps(response) });
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
    const warren = loadTypeface((self as unknown as FontFaceSource).fonts).then(() => load(module));
    onmessage = ({ data }: MessageEvent<JobRequest>) => runJob(warren, data);
};

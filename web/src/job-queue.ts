/** The main thread's interface to a web worker. */
import { listFileIds } from "./files/identity.js";
import type { Project } from "./project.js";
import type { JobRequest, JobResponse, Jobs } from "./worker/worker.js";

/** An interrupted job may run this long in total, because restarting the worker is slow. */
const CANCEL_TIMEOUT_MS = 250;

type Result<K extends keyof Jobs> = Awaited<ReturnType<Jobs[K]>>;

interface Job {
    readonly name: keyof Jobs;
    readonly parameters: readonly [Project, ...unknown[]];
    readonly resolve: (result: unknown) => void;
    readonly reject: (error: Error) => void;
}

/** Runs jobs one at a time in a worker that is started on demand and restarted after a crash. */
export class JobQueue {
    readonly #module: WebAssembly.Module;
    #worker: Worker | undefined;
    /** Identifies the files that the worker has, which are not copied to it again. */
    #workerFilesKey: string | undefined;
    #pendingJobs: Job[] = [];
    #running: { job: Job; startTime: number } | undefined;
    #cancelTimer: number | undefined;

    constructor(module: WebAssembly.Module) {
        this.#module = module;
    }

    /**
     * Queues the job `name`, cancelling any pending job of the same name. Resolves to the job's
     * result, or to undefined if it is cancelled. Rejects if the job throws.
     */
    run<K extends keyof Jobs>(
        name: K,
        ...parameters: Parameters<Jobs[K]>
    ): Promise<Result<K> | undefined> {
        this.#cancelPending((job) => job.name === name);
        const { promise, resolve, reject } = Promise.withResolvers<unknown>();
        this.#pendingJobs.push({ name, parameters, resolve, reject });
        this.#startNextJob();
        return promise as Promise<Result<K> | undefined>;
    }

    /** Cancels the pending jobs, and the running job once it exceeds `CANCEL_TIMEOUT_MS`. */
    interrupt(): void {
        this.#cancelPending(() => true);
        if (this.#running && this.#cancelTimer === undefined) {
            const remainingTime = this.#running.startTime + CANCEL_TIMEOUT_MS - performance.now();
            this.#cancelTimer = window.setTimeout(() => {
                this.#stopWorker();
                this.#finishJob({ result: undefined });
            }, remainingTime);
        }
    }

    /** Removes the pending jobs that match `shouldCancel`, and resolves them to undefined. */
    #cancelPending(shouldCancel: (job: Job) => boolean): void {
        for (const job of this.#pendingJobs.filter(shouldCancel)) {
            job.resolve(undefined);
        }
        this.#pendingJobs = this.#pendingJobs.filter((job) => !shouldCancel(job));
    }

    #startWorker(): Worker {
        const worker = new Worker(new URL("./worker/worker.ts", import.meta.url));
        worker.onmessage = ({ data }: MessageEvent<JobResponse>) => this.#finishJob(data);
        worker.onerror = () =>
            this.#finishJob({ error: "The map generator stopped unexpectedly.", isFatal: true });
        worker.postMessage(this.#module);
        return worker;
    }

    #stopWorker(): void {
        this.#worker?.terminate();
        this.#worker = this.#workerFilesKey = undefined;
    }

    /** Sends the first pending job to the worker, unless a job is running. */
    #startNextJob(): void {
        const job = this.#running ? undefined : this.#pendingJobs.shift();
        if (job) {
            this.#running = { job, startTime: performance.now() };
            const [{ files, ...project }, ...parameters] = job.parameters;
            const filesKey = JSON.stringify(listFileIds(files));
            (this.#worker ??= this.#startWorker()).postMessage({
                name: job.name,
                project,
                files: filesKey === this.#workerFilesKey ? undefined : files,
                parameters,
            } satisfies JobRequest);
            this.#workerFilesKey = filesKey;
        }
    }

    /** Settles the running job with `reply`, and starts the next one. */
    #finishJob(response: JobResponse): void {
        const job = this.#running?.job;
        clearTimeout(this.#cancelTimer);
        this.#running = this.#cancelTimer = undefined;
        if ("result" in response) {
            job?.resolve(response.result);
        } else {
            job?.reject(new Error(response.error));
            if (response.isFatal) {
                this.#stopWorker();
            }
        }
        this.#startNextJob();
    }
}

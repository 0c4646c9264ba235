/** A warren.wasm instance, and the marshalling of arguments, results and errors. */
import { Cache } from "./cache.js";
import { createError, type Failure, WarrenError } from "./error.js";
import type { Callbacks, Exports, Pointer } from "./exports.js";
import { ValueBuilder } from "./value-builder.js";

/** Small arguments are bump-allocated from one block of this size, instead of by malloc. */
const SCRATCH_SIZE = 16 * 1024;
const MAX_UTF8_BYTES_PER_UTF16_UNIT = 3;
const WASI_EBADF = 8;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The prototype of the exports. It receives the lookups of those that warren-levels.wasm lacks. */
const omittedExports = new Proxy(
    {},
    {
        get(): never {
            throw createError(
                "usage",
                'warren-maps/levels cannot draw, print, open or edit maps, and has no towns, scenes or tilesets; import "warren-maps" instead',
            );
        },
    },
);

/** Joins `chunks` into one array. A single chunk is returned without a copy. */
function concatenateChunks(chunks: Uint8Array<ArrayBuffer>[]): Uint8Array<ArrayBuffer> {
    if (chunks.length === 1 && chunks[0]) {
        return chunks[0];
    }
    const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
    let offset = 0;
    for (const chunk of chunks) {
        bytes.set(chunk, offset);
        offset += chunk.length;
    }
    return bytes;
}

export class Core {
    readonly wasm: Exports;
    readonly cache = new Cache(() => this.wasm.js_get_allocated_bytes());

    readonly #valueBuilder: ValueBuilder;
    #heap: Uint8Array<ArrayBuffer>;
    readonly #scratch: Pointer;
    #scratchUsed = 0;
    /** The allocations of the open scopes that did not fit in the scratch block. */
    readonly #scopedBlocks: { pointer: Pointer; size: number }[] = [];

    #callbacks: Partial<Callbacks> = {};
    /** The first exception that a callback threw during the current call. */
    #callbackException: { error: unknown } | undefined;

    /** Instantiates `module`, and links its imports to the new Core. */
    static async instantiate(module: WebAssembly.Module): Promise<Core> {
        const createImport =
            (name: keyof Callbacks) =>
            (...values: number[]): boolean =>
                core.#invokeCallback(name, values);
        const names = [
            "writeBytes",
            "loadFile",
            "inflate",
            "putPixels",
            "drawText",
            "drawImage",
        ] as const;
        const valueBuilder = new ValueBuilder((pointer) => core.readString(pointer));
        // wasi-libc's snprintf links these in, but the core never calls them.
        const failWithBadFile = (): number => WASI_EBADF;
        const instance = await WebAssembly.instantiate(module, {
            host: Object.fromEntries(names.map((name) => [name, createImport(name)])),
            value: valueBuilder.imports,
            wasi_snapshot_preview1: {
                fd_close: failWithBadFile,
                fd_seek: failWithBadFile,
                fd_write: failWithBadFile,
            },
        });
        const wasm = Object.setPrototypeOf({ ...instance.exports }, omittedExports) as Exports;
        const core: Core = new Core(wasm, valueBuilder);
        return core;
    }

    private constructor(wasm: Exports, valueBuilder: ValueBuilder) {
        this.#valueBuilder = valueBuilder;
        this.wasm = wasm;
        wasm._initialize();
        this.#heap = new Uint8Array(wasm.memory.buffer);
        this.#scratch = this.#allocate(SCRATCH_SIZE);
    }

    /** The entire linear memory. Any call may grow the memory, which detaches earlier views. */
    get heap(): Uint8Array<ArrayBuffer> {
        if (this.#heap.length === 0) {
            this.#heap = new Uint8Array(this.wasm.memory.buffer);
        }
        return this.#heap;
    }

    /** Returns a view of `size` bytes at `pointer`, which is negative for addresses above 2 GB. */
    getHeapView(pointer: Pointer, size: number): Uint8Array<ArrayBuffer> {
        return this.heap.subarray(pointer >>> 0, (pointer >>> 0) + size);
    }

    /** Decodes the NUL-terminated UTF-8 string at `pointer`. */
    readString(pointer: Pointer): string {
        const start = pointer >>> 0;
        return decoder.decode(this.heap.subarray(start, this.heap.indexOf(0, start)));
    }

    /** Runs `body`, then frees everything that `allocateScoped` allocated during it. */
    withScope<T>(body: () => T): T {
        const scratchUsed = this.#scratchUsed;
        const blockCount = this.#scopedBlocks.length;
        try {
            return body();
        } finally {
            this.#scratchUsed = scratchUsed;
            if (this.#scopedBlocks.length > blockCount) {
                for (const { pointer, size } of this.#scopedBlocks.splice(blockCount)) {
                    this.wasm.js_resize(pointer, size, 0);
                }
            }
        }
    }

    /** Allocates `size` unaligned bytes, which are freed when the current scope ends. */
    allocateScoped(size: number): Pointer {
        if (size > SCRATCH_SIZE - this.#scratchUsed) {
            const pointer = this.#allocate(size);
            this.#scopedBlocks.push({ pointer, size });
            return pointer;
        }
        this.#scratchUsed += size;
        return this.#scratch + this.#scratchUsed - size;
    }

    /** Copies `bytes` into the current scope, and returns their address. */
    passBytes(bytes: Uint8Array): Pointer {
        const pointer = this.allocateScoped(bytes.length);
        this.heap.set(bytes, pointer);
        return pointer;
    }

    /** Copies `text` into the current scope as NUL-terminated UTF-8. Returns [address, length]. */
    passSizedString(text: string): [Pointer, number] {
        const capacity = text.length * MAX_UTF8_BYTES_PER_UTF16_UNIT;
        const pointer = this.allocateScoped(capacity + 1);
        const { written } = encoder.encodeInto(text, this.getHeapView(pointer, capacity));
        this.heap[pointer + written] = 0;
        return [pointer, written];
    }

    /** Copies `text` into the current scope as a C string. Returns NULL for undefined. */
    passString(text: string | undefined): Pointer {
        return text === undefined ? 0 : this.passSizedString(checkNoNul(text))[0];
    }

    /**
     * Runs `body`, a WebAssembly call that returns 0 on failure, in a new scope with `callbacks`
     * installed. Returns its result. Throws a callback's exception, or else the core's error.
     */
    call(body: () => number, callbacks: Partial<Callbacks> = {}): number {
        const outerCallbacks = this.#callbacks;
        this.#callbacks = callbacks;
        try {
            const result = this.withScope(body);
            if (this.#callbackException) {
                throw this.#callbackException.error;
            }
            if (!result) {
                throw new WarrenError(
                    this.callForValue(() => this.wasm.js_describe_error()) as Failure,
                );
            }
            return result;
        } finally {
            this.#callbacks = outerCallbacks;
            this.#callbackException = undefined;
        }
    }

    /** Like `call`, but returns the bytes that the call wrote to its sink. */
    callForBytes(body: () => number): Uint8Array<ArrayBuffer> {
        const chunks: Uint8Array<ArrayBuffer>[] = [];
        this.call(body, {
            writeBytes: (_user, pointer, size) =>
                void chunks.push(this.getHeapView(pointer, size).slice()),
        });
        return concatenateChunks(chunks);
    }

    /** Like `callForBytes`, but decodes the bytes as UTF-8. */
    callForString(body: () => number): string {
        return decoder.decode(this.callForBytes(body));
    }

    /** Like `call`, but returns the value that the call built through js/glue/value.h. */
    callForValue(body: () => number): unknown {
        return this.#valueBuilder.build(() => this.call(body));
    }

    /** Allocates `size` bytes of WebAssembly memory, or throws a "memory" error. */
    #allocate(size: number): Pointer {
        const pointer = size < 2 ** 32 ? this.wasm.js_resize(0, 0, size) >>> 0 : 0;
        if (!pointer) {
            throw createError("memory", "out of memory");
        }
        return pointer;
    }

    /**
     * Invokes the callback `name`, and returns whether it succeeded. An exception must not unwind
     * through C frames, so it is stored for `call` to rethrow after the C code has cleaned up.
     */
    #invokeCallback(name: keyof Callbacks, values: number[]): boolean {
        try {
            const callback = this.#callbacks[name] as (...values: number[]) => unknown;
            return callback(...values) !== false;
        } catch (error) {
            this.#callbackException ??= { error };
            return false;
        }
    }
}

/** Returns `text`, or throws if it contains a NUL, at which C would silently truncate it. */
export function checkNoNul(text: string): string {
    if (text.includes("\0")) {
        throw createError("usage", `${JSON.stringify(text.slice(0, 60))} contains a NUL character`);
    }
    return text;
}

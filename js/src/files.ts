/**
 * Passes the files that a recipe refers to to the core, which parses them. Only text encodings and
 * decompression are handled here.
 */
import { inflateSync } from "fflate";

import type { Core } from "./core.js";
import { createError } from "./error.js";
import type { Callbacks } from "./exports.js";

/** A file as text, as bytes, or as the value that `JSON.parse` would return for it. */
export type FileContents = string | Uint8Array | ArrayBuffer | object;

/** A file as text or bytes. Values are stored as JSON text. */
export type StoredFile = string | Uint8Array;

const encoder = new TextEncoder();

/**
 * Returns a private copy of `contents`, because a recipe may be recompiled after the caller has
 * mutated the original. Throws if `contents` cannot be represented as JSON without loss.
 */
export function snapshotFile(name: string, contents: FileContents): StoredFile {
    if (typeof contents === "string") {
        return contents;
    }
    if (contents instanceof Uint8Array || contents instanceof ArrayBuffer) {
        return new Uint8Array(contents instanceof ArrayBuffer ? contents.slice(0) : contents);
    }
    if (typeof contents !== "object") {
        throw createError(
            "usage",
            `a file must be text, bytes or plain data; got ${typeof contents}`,
            name,
        );
    }
    return JSON.stringify(contents, (key, value: unknown) => {
        // JSON.stringify would silently turn these numbers into null, and these objects into {}.
        if (typeof value === "number" && !Number.isFinite(value)) {
            throw createError("input", `'${key}' must be a finite number; got ${value}`, name);
        }
        if (value instanceof Map || value instanceof Set || value instanceof Promise) {
            throw createError("usage", `a ${value.constructor.name} is not plain data`, name);
        }
        return value;
    });
}

/** Returns `file` as bytes, converted to UTF-8 from `encoding` if that is defined. */
function toBytes(name: string, file: StoredFile, encoding: string | undefined): Uint8Array {
    if (encoding === undefined) {
        return typeof file === "string" ? encoder.encode(file) : file;
    }
    if (typeof file === "string") {
        throw createError("usage", `encoding '${encoding}' applies only to a file of bytes`, name);
    }
    try {
        return encoder.encode(new TextDecoder(encoding, { fatal: true }).decode(file));
    } catch (error) {
        const examples = "windows-1252, utf-16le or shift_jis";
        throw error instanceof RangeError
            ? createError(
                  "input",
                  `unknown encoding '${encoding}'; give a name such as ${examples}`,
              )
            : createError(
                  "input",
                  `this is not ${encoding} text; name its encoding with --encoding`,
                  name,
              );
    }
}

/** Decompresses the DEFLATE stream `input` into `output`. Returns whether it fills it exactly. */
function inflateExactly(input: Uint8Array, output: Uint8Array): boolean {
    try {
        // The library truncates to the buffer, so a spare byte reveals a stream that is too long.
        const bytes = inflateSync(input, { out: new Uint8Array(output.length + 1) });
        if (bytes.length === output.length) {
            output.set(bytes);
        }
        return bytes.length === output.length;
    } catch {
        return false;
    }
}

/** Returns callbacks that serve only `files`, so a recipe cannot access the disk or network. */
export function createLoader(
    core: Core,
    files: ReadonlyMap<string, StoredFile>,
): Pick<Callbacks, "loadFile" | "inflate"> {
    return {
        loadFile: (kind, path, encoding, data) => {
            const name = core.readString(path);
            const file = files.get(name);
            if (file === undefined) {
                core.wasm.js_set_load_error(
                    core.passString(`the file '${name}' was not given in options.files`),
                );
                return false;
            }
            const bytes = toBytes(name, file, encoding ? core.readString(encoding) : undefined);
            return core.withScope(
                () =>
                    core.wasm.js_decode_file(data, kind, core.passBytes(bytes), bytes.length) !== 0,
            );
        },
        inflate: (_user, input, inputSize, output, outputSize) =>
            inflateExactly(
                core.getHeapView(input, inputSize),
                core.getHeapView(output, outputSize),
            ),
    };
}

/** Identifies the contents of files without reading them. A file's bytes are never modified. */
import type { Project } from "../project.js";

const fileIds = new WeakMap<Uint8Array, string>();

/** Returns the ID of the array `bytes`, which is random unless `setFileId` has set it. */
export function getFileId(bytes: Uint8Array): string {
    const id = fileIds.get(bytes) ?? crypto.getRandomValues(new Uint8Array(12)).toBase64();
    setFileId(bytes, id);
    return id;
}

/** Gives `bytes`, which were read from storage, the `id` under which they were stored. */
export function setFileId(bytes: Uint8Array, id: string): void {
    fileIds.set(bytes, id);
}

/** Returns the [name, ID] pair of each of `files`. */
export function listFileIds(files: Project["files"]): [string, string][] {
    return Object.entries(files).map(([name, bytes]) => [name, getFileId(bytes)]);
}

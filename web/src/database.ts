/** The browser's persistent storage: the latest project of each recipe, and the saved maps. */
import { createStore, get, promisifyRequest, type UseStore } from "idb-keyval";

import type { Catalog } from "./catalog.js";
import { getFileId, listFileIds, setFileId } from "./files/identity.js";
import type { Project } from "./project.js";

type RecordKey = string | number;

type StoredProject = Omit<Project, "text" | "files"> & {
    /** Null for an unedited catalog recipe, which then follows the site's version. */
    readonly text: string | null;
    /** Each file's contents are a Blob under the key [record key, ID], which is written once. */
    readonly fileIds: readonly [name: string, id: string][];
};

interface TimedRecord<P = StoredProject> {
    readonly project: P;
    /** When it was stored, in milliseconds since the epoch. */
    readonly time: number;
}

/** A map in the user's list. Its `time` identifies it. */
export interface ListedMap<P = StoredProject> extends TimedRecord<P> {
    readonly title: string;
    readonly thumbnail: Blob;
}

/** IndexedDB orders arrays after numbers and strings, so this excludes the keys of files. */
const getRecordRange = (): IDBKeyRange => IDBKeyRange.upperBound([], true);

/** Returns the range of the keys of the files of the record `key`. */
const getFileRange = (key: RecordKey): IDBKeyRange => IDBKeyRange.bound([key], [key, []]);

/** Returns the records of `useStore`, the most recent first. */
async function listRecords<R extends TimedRecord>(useStore: UseStore): Promise<R[]> {
    const records = await useStore("readonly", (store) =>
        promisifyRequest(store.getAll(getRecordRange()) as IDBRequest<R[]>),
    );
    return records.toSorted((a, b) => b.time - a.time);
}

/** Makes `files` the files of the record `key`, and writes only those that `store` lacks. */
function replaceFiles(store: IDBObjectStore, key: RecordKey, files: Project["files"]): void {
    const request = store.getAllKeys(getFileRange(key));
    request.onsuccess = () => {
        const missingFiles = new Map(Object.values(files).map((file) => [getFileId(file), file]));
        for (const [, id] of request.result as [RecordKey, string][]) {
            if (!missingFiles.delete(id)) {
                store.delete([key, id]);
            }
        }
        missingFiles.forEach((bytes, id) => store.put(new Blob([bytes]), [key, id]));
    };
}

/** Every method rejects if the browser denies storage or has no space left. */
export class Database {
    readonly #drafts = createStore("warren-drafts", "projects");
    readonly #maps = createStore("warren-maps", "maps");
    readonly #catalog: Catalog;
    /** The files that have been read or written, as opposed to those only in memory. */
    readonly #storedFiles = new WeakSet<Uint8Array>();

    constructor(catalog: Catalog) {
        this.#catalog = catalog;
    }

    /** Returns whether every file of `project` has reached the storage. */
    areFilesStored({ files }: Project): boolean {
        return Object.values(files).every((bytes) => this.#storedFiles.has(bytes));
    }

    /** Returns the latest project of each recipe, the most recent first. */
    async loadDrafts(): Promise<Project[]> {
        const records = await listRecords(this.#drafts);
        return Promise.all(
            records.map(({ project }) => this.#restoreProject(this.#drafts, project.name, project)),
        );
    }

    /** Stores `project` as the latest of its recipe. */
    saveDraft(project: Project): Promise<void> {
        return this.#saveRecord(this.#drafts, project.name, { project, time: Date.now() });
    }

    /** Returns the user's maps, the most recent first, without reading their files. */
    listMaps(): Promise<ListedMap[]> {
        return listRecords(this.#maps);
    }

    /** Returns the project of a map of `listMaps`. */
    loadMap({ time, project }: ListedMap): Promise<Project> {
        return this.#restoreProject(this.#maps, time, project);
    }

    saveMap(map: ListedMap<Project>): Promise<void> {
        return this.#saveRecord(this.#maps, map.time, map);
    }

    deleteMap({ time }: ListedMap): Promise<void> {
        return this.#maps("readwrite", (store) => {
            store.delete(time);
            store.delete(getFileRange(time));
            return promisifyRequest(store.transaction);
        });
    }

    /** Stores `record` and the files of its project under `key`, in one transaction. */
    async #saveRecord(
        useStore: UseStore,
        key: RecordKey,
        record: TimedRecord<Project>,
    ): Promise<void> {
        const { files, text, ...otherFields } = record.project;
        const project: StoredProject = {
            ...otherFields,
            text: text === this.#catalog.get(otherFields.name)?.text ? null : text,
            fileIds: listFileIds(files),
        };
        await useStore("readwrite", (store) => {
            store.put({ ...record, project }, key);
            replaceFiles(store, key, files);
            return promisifyRequest(store.transaction);
        });
        Object.values(files).forEach((bytes) => this.#storedFiles.add(bytes));
    }

    /** Returns the project of the record `key`, with its text and the files that can be read. */
    async #restoreProject(
        useStore: UseStore,
        key: RecordKey,
        { text, fileIds, ...otherFields }: StoredProject,
    ): Promise<Project> {
        const files: [string, Uint8Array<ArrayBuffer>][] = [];
        for (const [name, id] of fileIds) {
            // Another tab may have replaced the record since it was listed.
            const bytes = await (await get<Blob>([key, id], useStore))?.bytes();
            if (bytes) {
                setFileId(bytes, id);
                this.#storedFiles.add(bytes);
                files.push([name, bytes]);
            }
        }
        return {
            ...otherFields,
            text: text ?? this.#catalog.get(otherFields.name)?.text ?? "",
            files: Object.fromEntries(files),
        };
    }
}

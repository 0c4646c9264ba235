/**
 * Recipes and maps live in WebAssembly memory, which the garbage collector does not manage, and
 * finalizers do not run during a synchronous loop. Both can be recreated deterministically, so that
 * memory is managed as an LRU cache, and callers need not free anything.
 */
import type { Pointer } from "./exports.js";

const MAX_ENTRY_COUNT = 32;
/**
 * Entries are evicted until at most this much is allocated, before a new one is created. It must
 * exceed the dungeon recipe with all its themes, or a loop over seeds would keep recompiling it.
 */
const MAX_CACHED_BYTES = 96 * 1024 * 1024;

/** An object in WebAssembly memory that can be freed and later recreated identically. */
export interface CacheEntry {
    create(): Pointer;
    free(pointer: Pointer): void;
}

export class Cache {
    /** The live entries, least recently used first. */
    readonly #pointers = new Map<CacheEntry, Pointer>();
    readonly #getAllocatedBytes: () => number;
    #mostRecentEntry: CacheEntry | undefined;

    constructor(getAllocatedBytes: () => number) {
        this.#getAllocatedBytes = getAllocatedBytes;
    }

    /** Returns the address of `entry`, creating it if needed. Valid until another is created. */
    get(entry: CacheEntry): Pointer {
        let pointer = this.#pointers.get(entry);
        if (pointer === undefined) {
            this.#evictToLimits();
            pointer = entry.create();
        } else if (entry === this.#mostRecentEntry) {
            return pointer;
        }
        this.#pointers.delete(entry);
        this.#pointers.set(entry, pointer);
        this.#mostRecentEntry = entry;
        return pointer;
    }

    /** Frees `entry` if it is live. */
    evict(entry: CacheEntry): void {
        const pointer = this.#pointers.get(entry);
        if (pointer !== undefined) {
            this.#pointers.delete(entry);
            entry.free(pointer);
        }
    }

    /** Frees least recently used entries until the count and byte limits allow a new one. */
    #evictToLimits(): void {
        for (const entry of this.#pointers.keys()) {
            if (
                this.#pointers.size < MAX_ENTRY_COUNT &&
                this.#getAllocatedBytes() <= MAX_CACHED_BYTES
            ) {
                return;
            }
            this.evict(entry);
        }
    }
}

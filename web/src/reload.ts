/**
 * Carries the URL fragment over a reload. Firefox chooses the URL to reload before the page is
 * notified, so a change of the fragment in an unload handler, or shortly before, is lost.
 */

const STORAGE_KEY = "warren-fragment";

/** Runs `action`. If the browser denies session storage, a reload uses the URL alone. */
function withSessionStorage(action: (storage: Storage) => void): void {
    try {
        action(sessionStorage);
    } catch (error) {
        if (!(error instanceof DOMException)) {
            throw error;
        }
    }
}

/** Records the current fragment for `restoreFragment`, synchronously. */
export function recordFragment(): void {
    withSessionStorage((storage) => storage.setItem(STORAGE_KEY, location.hash));
}

/** Restores the recorded fragment if the page was reloaded, and removes the record. */
export function restoreFragment(): void {
    withSessionStorage((storage) => {
        const fragment = storage.getItem(STORAGE_KEY);
        storage.removeItem(STORAGE_KEY);
        const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
        if (fragment && entry?.type === "reload") {
            history.replaceState(null, "", fragment);
        }
    });
}

/** The playground's entry point: loads the library and connects the user interface to it. */
import { load } from "warren-maps";

import { createCatalog } from "./catalog.js";
import { Database } from "./database.js";
import { getElement, getErrorMessage, onClick, onKey, onShortcut } from "./dom.js";
import { RecipePane } from "./editor/pane.js";
import { setUpFileInput } from "./files/input.js";
import { setUpControls } from "./panel/controls.js";
import { setUpDownloads } from "./panel/download.js";
import { setUpGallery } from "./panel/gallery.js";
import { KeyPane } from "./panel/key.js";
import { setUpMapList } from "./panel/map-list.js";
import { setUpPrinting } from "./panel/print.js";
import { setUpSharing } from "./panel/share.js";
import { restoreFragment } from "./reload.js";
import { Session } from "./session.js";
import { Store } from "./store.js";
import { loadTypeface } from "./typeface.js";
import { setUpMapPanel } from "./viewport/map-panel.js";
import { Viewport } from "./viewport/viewport.js";

function setUpUndo(store: Store): void {
    const undoButton = onClick("undo", () => store.undo());
    const redoButton = onClick("redo", () => store.redo());
    onKey("z", () => store.undo());
    onShortcut("z", ({ shiftKey }) => (shiftKey ? store.redo() : store.undo()));
    onShortcut("y", () => store.redo());
    store.subscribe(() => {
        undoButton.disabled = !store.canUndo;
        redoButton.disabled = !store.canRedo;
    });
}

/**
 * Loads the project from the URL fragment, now and whenever it changes. An invalid link stays in
 * the address bar and shows an error instead of a default map.
 */
function setUpLinkLoading(session: Session): void {
    const loadLink = (): void => {
        try {
            session.store.loadFromFragment();
        } catch (error) {
            session.showError(error);
        }
    };
    addEventListener("hashchange", loadLink);
    loadLink();
}

async function startPlayground(): Promise<void> {
    restoreFragment();
    const [warren] = await Promise.all([load(), loadTypeface(document.fonts)]);
    const catalog = createCatalog(warren.recipes);
    const database = new Database(catalog);
    // If storage is denied, the first write reports it.
    const store = new Store(catalog, database, await database.loadDrafts().catch(() => []));
    document.body.inert = false; // The controls get their listeners below.
    const session = new Session(warren, store, new Viewport(getElement("map", HTMLCanvasElement)));
    store.onStorageError = (error) => {
        store.onStorageError = () => undefined;
        session.showError(`This browser cannot keep your work: ${getErrorMessage(error)}`);
    };
    setUpMapPanel(session, new RecipePane(session), new KeyPane(session));
    setUpControls(session);
    setUpGallery(session);
    setUpDownloads(session);
    setUpPrinting(session);
    setUpSharing(session);
    setUpMapList(session);
    setUpFileInput(session);
    setUpUndo(store);
    setUpLinkLoading(session);
}

startPlayground().catch((error: unknown) => {
    document.body.inert = false;
    const textContent = `The playground could not start: ${getErrorMessage(error)}`;
    Object.assign(getElement("error", HTMLElement), { hidden: false, textContent });
});

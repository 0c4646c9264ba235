/** The Open dialog's list of the maps that the user has saved in this browser. */
import type { ListedMap } from "../database.js";
import {
    createElement,
    formatTitle,
    getElement,
    getErrorMessage,
    onClick,
    setUpDialog,
} from "../dom.js";
import { JobQueue } from "../job-queue.js";
import type { Session } from "../session.js";

const THUMBNAIL_SIZE = { width: 360, height: 226 };

export function setUpMapList(session: Session): void {
    const { store } = session;
    const list = getElement("saved-maps", HTMLElement);
    const title = getElement("map-title", HTMLInputElement);
    const status = getElement("open-status", HTMLElement);
    const jobQueue = new JobQueue(session.warren.module);
    const showError = (error: unknown): void => void (status.textContent = getErrorMessage(error));

    /** Creates the buttons that open and delete `map`. */
    async function createCard(map: ListedMap): Promise<HTMLElement> {
        const canvas = createElement("canvas", THUMBNAIL_SIZE);
        canvas.getContext("2d")?.drawImage(await createImageBitmap(map.thumbnail), 0, 0);
        const openMap = async (): Promise<void> => {
            store.edit(await store.database.loadMap(map));
            dialog.close();
        };
        const deleteMap = (): void => {
            if (confirm(`Delete “${map.title}”?`)) {
                store.database.deleteMap(map).then(showMaps).catch(showError);
            }
        };
        const date = new Date(map.time).toLocaleDateString();
        return createElement(
            "li",
            {},
            createElement(
                "button",
                { onclick: () => void openMap().catch(showError) },
                canvas,
                createElement("b", {}, map.title),
                createElement("small", {}, `${formatTitle(map.project.name)}, ${date}`),
            ),
            createElement(
                "button",
                { className: "delete", ariaLabel: `Delete ${map.title}`, onclick: deleteMap },
                "✕",
            ),
        );
    }

    async function showMaps(): Promise<void> {
        const maps = await store.database.listMaps();
        list.replaceChildren(...(await Promise.all(maps.map(createCard))));
    }

    /** Adds the current project to the list. */
    async function saveMap(): Promise<void> {
        const { project } = store;
        const patch = await jobQueue.run("renderThumbnail", session.project, THUMBNAIL_SIZE);
        const canvas = new OffscreenCanvas(THUMBNAIL_SIZE.width, THUMBNAIL_SIZE.height);
        canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(patch?.bitmap ?? null);
        const thumbnail = await canvas.convertToBlob();
        const name = title.value.trim() || title.placeholder;
        await store.database.saveMap({ title: name, time: Date.now(), project, thumbnail });
        // Without this request a browser that is short of space may delete the site's data.
        if (isSecureContext) {
            void navigator.storage.persist();
        }
        await showMaps();
    }

    onClick("save-map", () => void saveMap().catch(showError));
    const dialog = setUpDialog("open", () => {
        const { name, seed } = store.project;
        status.textContent = title.value = "";
        title.placeholder = session.rendered?.rendering.title ?? `${formatTitle(name)} ${seed}`;
        showMaps().catch(showError);
    });
}

/** The download dialog, which offers every format that supports the current kind of map. */
import { createNameComparator } from "../catalog.js";
import { createElement, getElement, getErrorMessage, saveFile, setUpDialog } from "../dom.js";
import { JobQueue } from "../job-queue.js";
import type { Session } from "../session.js";
import { describeMissingMap } from "./status.js";

const PNG_FORMAT = { name: "png", extension: "png", help: "A picture", mapKinds: undefined };

const PAPER_SIZES = ["a4", "letter"] as const;

/** Display titles by format name, in display order. */
const FORMAT_TITLES = new Map([
    ["png", "PNG"],
    ["svg", "SVG"],
    ["uvtt", "Virtual tabletop"],
    ["foundry", "Foundry"],
    ["roll20", "Roll20"],
    ["md", "Key"],
    ["text", "Text"],
    ["tmj", "Tiled JSON"],
    ["tmx", "Tiled XML"],
    ["geojson", "GeoJSON"],
    ["glb", "GLB"],
    ["json", "Saved map"],
    ["stats", "Statistics"],
]);

export function setUpDownloads(session: Session): void {
    const status = getElement("download-status", HTMLElement);
    const scale = getElement("scale", HTMLInputElement);
    const paper = getElement("paper", HTMLSelectElement);
    // A separate worker, so that a large export neither delays edits nor is cancelled by them.
    const jobQueue = new JobQueue(session.warren.module);

    /** Exports the current project in `format` and saves the file, reporting to the status line. */
    async function downloadMap(format: string): Promise<void> {
        status.textContent = "Writing…";
        try {
            const pixelsPerUnit = scale.value ? scale.valueAsNumber : undefined;
            const file = await jobQueue.run(
                "exportMap",
                session.projectRevision,
                format,
                pixelsPerUnit,
                format === "svg" ? PAPER_SIZES.find((name) => name === paper.value) : undefined,
            );
            if (file) {
                saveFile(file.name, file);
                status.textContent = `Wrote ${file.name}`;
            }
        } catch (error) {
            status.textContent = getErrorMessage(error);
        }
    }

    /** Lists the formats of the current map, or says why there is none to download. */
    function showFormats(): void {
        const kind = session.isRenderedCurrent ? session.rendered?.rendering.kind : undefined;
        const buttons = [PNG_FORMAT, ...session.warren.formats]
            .filter(({ mapKinds }) => kind && (mapKinds?.includes(kind) ?? true))
            .sort(createNameComparator([...FORMAT_TITLES.keys()]))
            .map(({ name, extension, help }) =>
                createElement(
                    "button",
                    { name, onclick: () => void downloadMap(name) },
                    createElement(
                        "b",
                        {},
                        FORMAT_TITLES.get(name) ?? name,
                        createElement("span", {}, `.${extension}`),
                    ),
                    createElement("small", {}, help),
                ),
            );
        getElement("formats", HTMLElement).replaceChildren(...buttons);
        status.textContent = kind ? "" : describeMissingMap(session);
    }

    const dialog = setUpDialog("download", showFormats);
    session.on("result", () => dialog.open && showFormats());
}

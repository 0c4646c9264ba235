/** The print dialog. It previews the pages of the command's PDF, and prints the selected ones. */
import {
    createElement,
    getElement,
    getErrorMessage,
    onClick,
    onShortcut,
    setUpDialog,
} from "../dom.js";
import { JobQueue } from "../job-queue.js";
import type { Session } from "../session.js";
import type { PrintRequest } from "../worker/pages.js";
import { describeMissingMap } from "./status.js";

/** Returns an element that shows the page `svg`. Its shadow root isolates the page's ids. */
function createPage(svg: string): HTMLElement {
    const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const [width = "", height = ""] = ["width", "height"].map(
        (name) => root.getAttribute(name) ?? "",
    );
    const orientation = parseFloat(width) > parseFloat(height) ? "landscape" : "portrait";
    const page = createElement("div", { className: `page ${orientation}` });
    page.style.setProperty("--width", width);
    page.style.setProperty("--height", height);
    page.style.setProperty("--aspect-ratio", `${parseFloat(width)} / ${parseFloat(height)}`);
    root.style.cssText = "display: block; width: 100%; height: auto";
    page.attachShadow({ mode: "open" }).append(root);
    return page;
}

/** Returns the preview of page `index`, with a checkbox that includes it in the print. */
function createPreview(svg: string, index: number): HTMLElement {
    const checkbox = createElement("input", { type: "checkbox", checked: true });
    const caption = createElement("span", {}, checkbox, `Page ${index + 1}`);
    return createElement("label", {}, createPage(svg), caption);
}

export function setUpPrinting(session: Session): void {
    const form = getElement("print-options", HTMLElement);
    const layout = getElement("print-layout", HTMLSelectElement);
    const paper = getElement("print-paper", HTMLSelectElement);
    const rooms = getElement("print-rooms", HTMLInputElement);
    const count = getElement("print-count", HTMLInputElement);
    const perPage = getElement("print-per-page", HTMLInputElement);
    const previews = getElement("print-pages", HTMLElement);
    const status = getElement("print-status", HTMLElement);
    const printButton = onClick("start-print", () => print());
    const pageStyle = new CSSStyleSheet();
    document.adoptedStyleSheets.push(pageStyle);
    const jobQueue = new JobQueue(session.warren.module);
    let pages: string[] = [];
    let latestRequest: PrintRequest | undefined;

    /** Disables the layouts that the map lacks, and shows the fields of the selected one. */
    function updateForm(): void {
        const rendering = session.rendered?.rendering;
        for (const option of layout.options) {
            option.disabled =
                (option.value === "battle-map" && rendering?.kind !== "levels") ||
                (option.value === "book" && rendering?.canReroll === false);
        }
        layout.value = layout.selectedOptions[0]?.disabled ? "sheet" : layout.value;
        form.dataset.layout = layout.value;
    }

    async function showPages(): Promise<void> {
        updateForm();
        const request = (latestRequest = {
            layout: layout.value,
            paper: paper.value,
            rooms: rooms.value
                .split(/[\s,]+/)
                .filter(Boolean)
                .map(Number),
            count: count.valueAsNumber || 1,
            perPage: perPage.valueAsNumber || undefined,
        } as PrintRequest);
        pages = [];
        previews.replaceChildren();
        printButton.disabled = true;
        status.textContent = session.isRenderedCurrent
            ? "Laying out…"
            : describeMissingMap(session);
        if (session.isRenderedCurrent) {
            jobQueue.interrupt();
            const result = await jobQueue.run("writePages", session.projectRevision, request);
            if (result && request === latestRequest) {
                pages = result;
                previews.replaceChildren(...pages.map(createPreview));
                printButton.disabled = false;
                status.textContent = "Print at 100% scale, so that lengths are true.";
            }
        }
    }

    const update = (): void =>
        void showPages().catch((error: unknown) => (status.textContent = getErrorMessage(error)));
    const dialog = setUpDialog("print", update);
    form.addEventListener("change", update);
    session.on("result", () => dialog.open && update());
    onShortcut("p", () => getElement("open-print", HTMLElement).click());
    addEventListener("beforeprint", () => {
        const checkboxes = dialog.open ? [...previews.querySelectorAll("input")] : [];
        const selected = pages.filter((_, index) => checkboxes[index]?.checked);
        pageStyle.replaceSync(
            ["portrait", "landscape"]
                .map((name) => `@page ${name} { size: ${paper.value} ${name}; margin: 0; }`)
                .join(""),
        );
        getElement("printout", HTMLElement).replaceChildren(...selected.map(createPage));
    });
    addEventListener("afterprint", () => getElement("printout", HTMLElement).replaceChildren());
}

/** The pane that shows the map's whole key, with its entries linked to the map. */
import type { Place } from "warren-maps";

import { createElement, debounce, getElement, onClick } from "../dom.js";
import { getMapName } from "../project.js";
import type { Session } from "../session.js";
import type { KeyEntry } from "../worker/inspect.js";

const UPDATE_DEBOUNCE_MS = 100;

const getEntryId = ({ level, number, at }: KeyEntry): string =>
    `key-${at ? `${at.x}_${at.y}` : level}-${number}`;

/** Returns the level that the heading `text` of a world's key names, or else `firstLevel`. */
function parseWorldLevel(text: string, firstLevel: Place): Place {
    const [, x = firstLevel.x, y = firstLevel.y] = /\(level (-?\d+),(-?\d+)\)$/.exec(text) ?? [];
    return { x: BigInt(x), y: BigInt(y) };
}

export class KeyPane {
    /** Called when the user chooses an entry. */
    onSelect: ((entry: KeyEntry) => void) | undefined;

    readonly #session: Session;
    readonly #pane = getElement("key", HTMLElement);
    readonly #button = onClick("toggle-key", () => this.#setOpen(this.#pane.hidden !== false));
    #highlighted: KeyEntry | undefined;
    /** The map whose key is shown. The scroll position is kept while it stays the same. */
    #mapName = "";

    constructor(session: Session) {
        this.#session = session;
        const scheduleUpdate = debounce(UPDATE_DEBOUNCE_MS, () => this.#update());
        session.on("edit", () => session.store.project.view === "player" && this.#clear());
        session.on("result", () => {
            this.#button.disabled =
                this.#pane.hidden !== false && !session.rendered?.rendering.hasKey;
            scheduleUpdate();
        });
    }

    /** Marks `entry` and scrolls to it. Undefined clears the mark. */
    highlightEntry(entry: KeyEntry | undefined): void {
        this.#highlighted = entry;
        this.#pane.querySelector("[aria-current]")?.removeAttribute("aria-current");
        const section = entry && document.getElementById(getEntryId(entry));
        section?.setAttribute("aria-current", "true");
        section?.scrollIntoView({ block: "nearest" });
    }

    #setOpen(isOpen: boolean): void {
        this.#pane.hidden = !isOpen;
        this.#button.ariaPressed = String(isOpen);
        this.#update();
    }

    #clear(): void {
        this.#pane.textContent = "This map has no key in this view.";
    }

    #update(): void {
        if (this.#pane.hidden === false && this.#session.isRenderedCurrent) {
            this.#render().catch(this.#session.showError);
        }
    }

    /** Replaces the pane's contents with the key of the rendered map. */
    async #render(): Promise<void> {
        const { rendered, jobQueue } = this.#session;
        if (!rendered?.rendering.hasKey) {
            this.#clear();
            return;
        }
        const [markdown, { default: MarkdownIt }] = await Promise.all([
            jobQueue.run("writeKey", rendered.project),
            import("markdown-it"),
        ]);
        if (markdown !== undefined && this.#session.isRenderedCurrent) {
            // The library escapes the user's text, and the renderer passes no HTML through.
            // eslint-disable-next-line no-restricted-properties
            this.#pane.innerHTML = new MarkdownIt({ html: false }).render(markdown);
            this.#linkEntries();
            const mapName = getMapName(rendered.project);
            if (mapName !== this.#mapName) {
                this.#mapName = mapName;
                this.#pane.scrollTop = 0;
            }
            this.highlightEntry(this.#highlighted);
        }
    }

    /** Wraps each numbered heading and its text in a section, with a button that selects it. */
    #linkEntries(): void {
        const world = this.#session.rendered?.rendering.world;
        let levelCount = 0;
        let section: HTMLElement | undefined;
        for (const element of [...this.#pane.children]) {
            if (element instanceof HTMLHeadingElement) {
                const text = element.tagName === "H1" ? "" : element.textContent;
                const number = Number(/^(\d+)(\.|$)/.exec(text)?.[1]);
                // In a map of several levels, each has a second-level heading.
                levelCount += Number(element.tagName === "H2" && !number);
                const level = element.tagName === "H3" ? levelCount : 1;
                const entry = { level, number, at: world && parseWorldLevel(text, world.part) };
                section = entry.number ? this.#createSection(element, entry) : undefined;
            }
            section?.append(element);
        }
    }

    /** Inserts the section of `entry` before `heading`, and makes the heading a button. */
    #createSection(heading: HTMLElement, entry: KeyEntry): HTMLElement {
        const section = createElement("section", { id: getEntryId(entry) });
        const onclick = (): void => this.onSelect?.(entry);
        heading.before(section);
        heading.append(createElement("button", { onclick }, ...heading.childNodes));
        return section;
    }
}

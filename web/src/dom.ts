/** DOM helpers. They insert text only through text nodes and properties, never as HTML. */

/** Returns the element with this `id`. Throws if it is missing or not an instance of `type`. */
export function getElement<T extends HTMLElement>(id: string, type: new () => T): T {
    const element = document.getElementById(id);
    if (!(element instanceof type)) {
        throw new Error(`the page has no ${type.name} #${id}`);
    }
    return element;
}

/** Creates a `tag` element, assigns `properties` to it and appends `children`. */
export function createElement<K extends keyof HTMLElementTagNameMap>(
    tag: K,
    properties: Partial<HTMLElementTagNameMap[K]> = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

/** Registers `action` as the click handler of the button with this `id`, and returns the button. */
export function onClick(id: string, action: () => void): HTMLButtonElement {
    const button = getElement(id, HTMLButtonElement);
    button.addEventListener("click", action);
    return button;
}

/** Returns whether `event` is aimed at a text input or a dialog, which handle keys themselves. */
function isTyping({ target }: KeyboardEvent, otherSelector = "dialog"): boolean {
    const selector = "input:not([type=range], [type=checkbox]), textarea, .cm-editor, dialog";
    return target instanceof Element && target.closest(`${selector}, ${otherSelector}`) !== null;
}

/** Returns whether Ctrl or Meta is held. Windows also reports AltGr, for brackets, as Ctrl. */
function hasShortcutModifier(event: KeyboardEvent): boolean {
    return (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
}

/** Runs `action` when `key` is pressed without Ctrl or Meta, outside text inputs and dialogs. */
export function onKey(key: string, action: () => void): void {
    addEventListener("keydown", (event) => {
        if (event.key === key && !isTyping(event, "select") && !hasShortcutModifier(event)) {
            action();
        }
    });
}

/**
 * Runs `action` in place of the browser's own when `key` is pressed with Ctrl or Meta. The editor,
 * the edit form and dialogs keep theirs; a setting's field does not, since each keystroke in it is
 * an edit of the project.
 */
export function onShortcut(key: string, action: (event: KeyboardEvent) => void): void {
    addEventListener("keydown", (event) => {
        const isSetting = event.target instanceof Element && event.target.closest("#settings");
        const isHandled = isTyping(event) && !isSetting;
        if (event.key.toLowerCase() === key && hasShortcutModifier(event) && !isHandled) {
            event.preventDefault();
            action(event);
        }
    });
}

/**
 * Makes the button `open-<id>` call `prepare` and open the dialog `id`, which closes on its close
 * button or its backdrop. Returns the dialog.
 */
export function setUpDialog(id: string, prepare: () => void): HTMLDialogElement {
    const dialog = getElement(id, HTMLDialogElement);
    onClick(`open-${id}`, () => {
        prepare();
        dialog.showModal();
    });
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
    dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y, target }) => {
        const { left, top, right, bottom } = dialog.getBoundingClientRect();
        if (target === dialog && (x < left || x > right || y < top || y > bottom)) {
            dialog.close();
        }
    });
    return dialog;
}

/** Starts a browser download of `contents` under the file name `name`. */
export function saveFile(name: string, contents: Blob): void {
    const href = URL.createObjectURL(contents);
    createElement("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Converts an identifier to a title: "secret-doors" becomes "Secret doors". */
export function formatTitle(name: string): string {
    return name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, " ");
}

/** Returns a function that runs `action` once it has not been called for `delay` milliseconds. */
export function debounce(delay: number, action: () => void): () => void {
    let timer: number | undefined;
    return () => {
        clearTimeout(timer);
        timer = window.setTimeout(action, delay);
    };
}

/** Returns the message of an Error, or any other thrown value as a string. */
export function getErrorMessage(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

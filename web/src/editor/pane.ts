/** The collapsible pane that contains the editor, which it loads when first opened. */
import { getElement, onClick } from "../dom.js";
import type { Session } from "../session.js";
import type { Editor } from "./editor.js";

export class RecipePane {
    readonly #session: Session;
    readonly #pane = getElement("recipe", HTMLElement);
    readonly #button = onClick("toggle-recipe", () => this.#setOpen(this.#pane.hidden !== false));
    #editor: Promise<Editor> | undefined;

    constructor(session: Session) {
        this.#session = session;
        session.on("edit", () => {
            this.#button.disabled = session.store.project.savedMap !== "";
            if (this.#button.disabled && this.#pane.hidden === false) {
                this.#setOpen(false);
            }
        });
    }

    /** Highlights `line` if the editor is loaded. Undefined clears the highlight. */
    highlightLine(line: number | undefined): void {
        this.#withEditor((editor) => editor.highlightLine(line));
    }

    /** Opens the pane and moves the cursor to `line`. */
    revealLine(line: number): void {
        this.#setOpen(true);
        this.#withEditor((editor) => editor.goToLine(line));
    }

    /** Runs `action` once the editor has loaded. Does nothing if the pane was never opened. */
    #withEditor(action: (editor: Editor) => void): void {
        void this.#editor?.then(action, () => undefined);
    }

    #setOpen(isOpen: boolean): void {
        this.#pane.hidden = !isOpen;
        this.#button.ariaPressed = String(isOpen);
        this.#editor ??= import("./editor.js").then(
            ({ Editor }) => new Editor(this.#session, this.#pane),
        );
        this.#editor.catch(this.#session.showError);
    }
}

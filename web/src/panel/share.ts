/** The share dialog, which shows the link and the command line that reproduce the map. */
import { buildCommand } from "../command.js";
import { createElement, getElement, onClick, saveFile, setUpDialog } from "../dom.js";
import { encodeFragment, getOmittedFileNames } from "../link.js";
import type { Session } from "../session.js";

const COPY_FEEDBACK_MS = 1500;

/** Makes the button `copy-<id>` copy the input `id` to the clipboard, and returns the input. */
function setUpCopyField(id: string): HTMLInputElement {
    const field = getElement(id, HTMLInputElement);
    const copy = async (): Promise<void> => {
        field.select();
        // The Clipboard API is unavailable outside secure contexts.
        try {
            await navigator.clipboard.writeText(field.value);
            button.textContent = "Copied";
        } catch {
            button.textContent = "Ctrl+C";
        }
        setTimeout(() => (button.textContent = "Copy"), COPY_FEEDBACK_MS);
    };
    const button = onClick(`copy-${id}`, () => void copy());
    return field;
}

/** Shows the command line in `field`, or nothing while the map that it depends on is pending. */
function showCommand(session: Session, field: HTMLInputElement): void {
    const { project, isBusy } = session;
    const rendering = session.isRenderedCurrent ? session.rendered?.rendering : undefined;
    const edits = rendering?.appliedEdits ?? project.edits.map(({ edit }) => edit);
    const usesSeed = rendering?.usesSeed ?? !project.savedMap;
    const map = { kind: rendering?.kind, usesSeed, edits };
    const { line, files } = isBusy
        ? { line: "", files: {} }
        : buildCommand(project, map, session.store.catalog, `${project.name}.png`);
    const buttons = Object.entries(files).map(([name, bytes]) =>
        createElement("button", { onclick: () => saveFile(name, new Blob([bytes])) }, name),
    );
    field.value = line;
    getElement("copy-command", HTMLButtonElement).disabled = isBusy;
    getElement("command-files", HTMLElement).replaceChildren(
        buttons.length > 0 ? "Run it in a directory with:" : "",
        ...buttons,
    );
}

export function setUpSharing(session: Session): void {
    const link = setUpCopyField("link");
    const command = setUpCopyField("command");
    const dialog = setUpDialog("share", () => {
        const { project, catalog } = session.store;
        const omittedFiles = getOmittedFileNames(session.project);
        link.value = new URL(encodeFragment(project, catalog), location.href).href;
        getElement("link-note", HTMLElement).textContent =
            omittedFiles.length > 0
                ? `Too large for a link, so send it as well: ${omittedFiles.join(", ")}.`
                : "It contains the recipe and the seed, so whoever opens it can see every secret.";
        showCommand(session, command);
    });
    session.on("result", () => {
        if (dialog.open) {
            showCommand(session, command);
        }
    });
}

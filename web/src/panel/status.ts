/** The busy indicator and the error message. */
import { createElement, formatTitle, getElement } from "../dom.js";
import type { Session } from "../session.js";
import { findNamedVariables, replaceFlags } from "./labels.js";

/** The busy indicator appears only if generation takes longer than this. */
const BUSY_DELAY_MS = 400;

/** Returns the session's error in terms of the controls, or "" if there is none. */
function formatError({ error, description }: Session): string {
    return replaceFlags(error?.message ?? "", description.variables);
}

/** Returns why `session` has no map of its current project. */
export function describeMissingMap(session: Session): string {
    return session.isBusy ? "Making the map…" : `There is no map: ${formatError(session)}`;
}

/** Creates a button that moves the focus to the control of the variable `name`. */
function createControlLink(name: string): HTMLElement {
    const onclick = (): void => {
        const control = getElement(`variable-${name}`, HTMLElement);
        control.scrollIntoView({ block: "center" });
        control.focus();
    };
    return createElement("button", { onclick }, `Set ${formatTitle(name)}`);
}

/** Keeps the busy indicator and the error message synchronized with `session`. */
export function setUpStatusIndicators(session: Session): void {
    const errorMessage = getElement("error", HTMLElement);
    const busyIndicator = getElement("busy", HTMLElement);
    let timer: number | undefined;
    const updateBusyIndicator = (): void => {
        clearTimeout(timer);
        busyIndicator.hidden = true;
        if (session.isBusy) {
            timer = window.setTimeout(() => (busyIndicator.hidden = false), BUSY_DELAY_MS);
        }
    };
    session.on("edit", updateBusyIndicator);
    session.on("result", () => {
        updateBusyIndicator();
        const { error, description } = session;
        const variables = findNamedVariables(error?.message ?? "", description.variables);
        errorMessage.hidden = !error;
        errorMessage.replaceChildren(
            createElement("span", {}, formatError(session)),
            ...variables.map(({ name }) => createControlLink(name)),
        );
    });
}

/** The settings panel: seed, style, view, and one control for each recipe variable. */
import type { Variable, View } from "warren-maps";

import { createNameComparator } from "../catalog.js";
import { createElement, formatTitle, getElement, onClick, onKey } from "../dom.js";
import { readFile } from "../files/input.js";
import { withDefaultSettings, withNewFile, withNewSeed, withSetting } from "../project.js";
import type { Session } from "../session.js";
import { createField } from "./fields.js";
import { describeExpression, findNamedVariables, replaceFlags, unquoteText } from "./labels.js";

/** These controls come first, in this order. */
const FEATURED_VARIABLE_NAMES = ["theme", "type", "rooms", "population", "lattice", "time"];

interface Control {
    readonly element: HTMLElement;
    /** Updates the control from the store's project. */
    readonly refresh: () => void;
}

/** Creates the label, reset button, input field and help text for `variable`. */
function createControl(session: Session, variable: Variable): Control {
    const { store } = session;
    const { name, help } = variable;
    const initial = variable.hasVaryingDefault ? "auto" : variable.initial;
    const setValue = (value: string): void =>
        store.edit(withSetting(store.project, name, value === initial ? undefined : value), name);
    const setFile = async (file: File): Promise<void> => {
        const { bytes } = await readFile(file);
        const { variables } = session.description;
        store.edit(withNewFile(store.project, variables, variable, file.name, bytes));
    };
    const field = createField({
        variable: { ...variable, initial },
        typicalValue: variable.initial,
        displays: session.warren.displays,
        setValue,
        setFile: (file) => void setFile(file).catch(session.showError),
    });
    const id = `variable-${name}`;
    field.input.id = id;
    field.input.classList.add("value");
    field.input.setAttribute("aria-describedby", `help-${name}`);
    const resetButton = createElement(
        "button",
        {
            className: "reset subtle",
            title: `Reset to ${describeExpression(initial) ?? unquoteText(initial)}`,
        },
        "↺",
    );
    resetButton.ariaLabel = `Reset ${name}`;
    resetButton.onclick = () => {
        setValue(initial);
        field.input.focus();
    };
    const helpText = createElement("small", { id: `help-${name}` });
    const element = createElement(
        "div",
        { className: "control" },
        createElement("label", { htmlFor: id }, formatTitle(name)),
        resetButton,
        field.input,
        createElement("div", { className: "extras" }, ...field.extras),
        helpText,
    );
    let shownState = "";
    const refresh = (): void => {
        const value = new Map(Object.entries(store.project.settings)).get(name);
        const inactiveReason = session.inactiveReasons.get(name);
        const hasError = findNamedVariables(session.error?.file ?? "", [variable]).length > 0;
        // Assigning to an input invalidates the layout even if its value stays the same.
        const state = JSON.stringify([value, inactiveReason, hasError]);
        if (state === shownState) {
            return;
        }
        shownState = state;
        element.classList.toggle("changed", value !== undefined);
        element.classList.toggle("inactive", inactiveReason !== undefined);
        const { variables } = session.description;
        const text = inactiveReason ? `This ${inactiveReason}.` : help;
        helpText.textContent = replaceFlags(text, variables);
        field.input.ariaInvalid = String(hasError);
        for (const input of [field.input, ...field.extras]) {
            input.toggleAttribute("disabled", inactiveReason !== undefined);
        }
        field.showValue(value ?? initial);
    };
    return { element, refresh };
}

/** Binds the seed, style and view inputs to the store, and hides those that the map ignores. */
function setUpSeedStyleAndView(session: Session): void {
    const { store } = session;
    const seed = getElement("seed", HTMLInputElement);
    const style = getElement("style", HTMLSelectElement);
    const view = getElement("view", HTMLSelectElement);
    const randomizeSeed = (): void => {
        if (!store.project.savedMap) {
            store.edit(withNewSeed(store.project));
        }
    };
    onClick("new-seed", randomizeSeed);
    onKey("n", randomizeSeed);
    style.append(new Option("Default", ""));
    for (const { name, help } of session.warren.styles) {
        style.append(createElement("option", { value: name, title: help }, formatTitle(name)));
    }
    seed.oninput = () => store.edit(withNewSeed(store.project, seed.value), "seed");
    style.onchange = () => store.edit({ ...store.project, style: style.value });
    view.onchange = () => store.edit({ ...store.project, view: view.value as View });
    session.on("edit", () => {
        seed.value = store.project.seed;
        style.value = store.project.style;
        view.value = store.project.view;
    });
    session.on("result", () => {
        const rendering = session.rendered?.rendering;
        getElement("seed-choice", HTMLElement).hidden = rendering?.usesSeed === false;
        getElement("style-choice", HTMLElement).hidden = rendering?.kind === "scene";
        getElement("view-choice", HTMLElement).hidden =
            rendering?.hasPlayerView === false && store.project.view === "gm";
    });
}

/** Shows how many edits the map has, and how many of them do not fit it. */
function setUpEditSummary(session: Session): void {
    const { store } = session;
    onClick("discard-edits", () => store.edit({ ...store.project, edits: [] }));
    session.on("result", () => {
        const count = store.project.edits.length;
        const suspendedCount = count - (session.rendered?.rendering.appliedEdits.length ?? count);
        getElement("edit-summary", HTMLElement).hidden = count === 0;
        getElement("edit-count", HTMLElement).textContent =
            `${count} ${count === 1 ? "edit" : "edits"}` +
            (suspendedCount > 0 ? `; ${suspendedCount} made on another map and not shown` : "");
    });
}

/** Sets up the settings panel, and keeps it synchronized with the project. */
export function setUpControls(session: Session): void {
    const { store } = session;
    const heading = getElement("recipe-name", HTMLElement);
    let controls: Control[] = [];
    let controlsKey = "";
    const refreshControls = (): void => controls.forEach(({ refresh }) => refresh());
    setUpSeedStyleAndView(session);
    setUpEditSummary(session);
    const leaveButton = onClick("leave-building", () =>
        store.edit({ ...store.project, building: "" }),
    );
    onClick("reset", () => {
        const { project } = store;
        const text = store.catalog.get(project.name)?.text ?? project.text;
        store.edit({ ...withDefaultSettings(project), text, rerolls: [], building: "", edits: [] });
    });
    session.on("edit", () => {
        const { summary, variables } = session.description;
        const title = store.project.savedMap || formatTitle(store.project.name);
        if (heading.textContent !== title) {
            heading.textContent = title;
            document.title = `${title} · Warren`;
            getElement("settings", HTMLElement).scrollTop = 0;
        }
        leaveButton.hidden = !store.project.building;
        getElement("summary", HTMLElement).textContent = summary;
        // Rebuild only if the variables changed, so that a control keeps its focus while in use.
        if (controlsKey !== JSON.stringify(variables)) {
            controlsKey = JSON.stringify(variables);
            controls = variables
                .toSorted(createNameComparator(FEATURED_VARIABLE_NAMES))
                .map((variable) => createControl(session, variable));
            getElement("controls", HTMLElement).replaceChildren(
                ...controls.map(({ element }) => element),
            );
        }
        refreshControls();
    });
    session.on("result", refreshControls);
}

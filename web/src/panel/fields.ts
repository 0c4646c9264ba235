/** Input fields for recipe variables. The type of the variable's property selects the field. */
import type { Display, Property, Variable } from "warren-maps";

import { createElement, formatTitle } from "../dom.js";
import { describeExpression, unquoteText } from "./labels.js";

export interface Field {
    /** The main input, placed beside the label. */
    readonly input: HTMLElement;
    /** Secondary inputs, placed below the main input. */
    readonly extras: readonly HTMLElement[];
    /** Displays `value` without triggering an edit. */
    showValue(value: string): void;
}

export interface FieldContext {
    readonly variable: Variable;
    /** The recipe's own default, which sliders show while the value is no number. */
    readonly typicalValue: string;
    readonly displays: readonly Display[];
    readonly setValue: (value: string) => void;
    readonly setFile: (file: File) => void;
}

/** A slider extends at least this far, unless the property's maximum is lower. */
const MIN_SLIDER_MAXIMUM = 12;

/** By property name, the value from which a slider's range follows if the default is no number. */
const TYPICAL_VALUES = new Map([
    ["room-count", 20],
    ["population", 8000],
]);

const FILE_EXTENSIONS_BY_TYPE: Partial<Record<Property["type"], string>> = {
    "text-file": ".txt",
    "json-file": ".geojson,.json",
    "table-file": ".csv,.tsv,.json,.txt",
    "image-file": ".png",
};

const ENCODINGS = [
    "windows-1252",
    "utf-16le",
    "windows-1250",
    "windows-1251",
    "macintosh",
    "shift_jis",
    "gb18030",
    "big5",
    "euc-kr",
];

/** Matches a help text that consists of the variable's values, such as "house, inn or shop". */
const WORD_LIST_PATTERN = /^([\w-]+, )+[\w-]+ or [\w-]+$/;

/**
 * Creates a free-text field. Blank input resets the variable to its default. A default that is an
 * expression is described in the placeholder.
 */
function createTextField({
    variable: { initial },
    setValue,
}: FieldContext): Field & { input: HTMLInputElement } {
    const input = createElement("input", {
        autocomplete: "off",
        autocapitalize: "off",
        spellcheck: false,
    });
    const description = describeExpression(initial);
    const initialText = description ? "" : unquoteText(initial);
    const readValue = (): string =>
        ["", initialText].includes(input.value.trim()) ? initial : input.value.trim();
    input.placeholder = description ?? initialText;
    input.oninput = () => setValue(readValue());
    return {
        input,
        extras: [],
        showValue(value) {
            // Do not overwrite text being typed that is blank or differs only in whitespace.
            if (document.activeElement !== input || readValue() !== value) {
                input.value = value === initial ? initialText : value;
            }
        },
    };
}

/** Creates a drop-down list of `choices`, plus the current value if it is not one of them. */
function createSelectField({ setValue }: FieldContext, choices: readonly string[]): Field {
    const input = createElement("select", { onchange: () => setValue(input.value) });
    return {
        input,
        extras: [],
        showValue(value) {
            const names = [...new Set([...choices, value])];
            if (names.join() !== [...input.options].map((option) => option.value).join()) {
                input.replaceChildren(
                    ...names.map(
                        (name) => new Option(describeExpression(name) ?? unquoteText(name), name),
                    ),
                );
            }
            input.value = value;
        },
    };
}

/** Creates a checkbox that is checked when the value is one of the keywords in `yes`. */
function createCheckboxField({ setValue }: FieldContext, yes: readonly string[]): Field {
    const input = createElement("input", { type: "checkbox" });
    input.onchange = () => setValue(input.checked ? "yes" : "no");
    return { input, extras: [], showValue: (value) => (input.checked = yes.includes(value)) };
}

/** Returns the variable's default, every splitter, and "none" if its help text mentions it. */
function getDisplayChoices({ variable, displays }: FieldContext): string[] {
    const words = variable.help.split(/[^\w-]+/);
    const splitters = displays.filter(({ isSplitter }) => isSplitter).map(({ name }) => name);
    return [variable.initial, ...splitters, ...words.filter((word) => word === "none")];
}

/**
 * Creates a slider whose range is derived from the default `initial`, since the property's own
 * range is usually far too wide. The slider's `name` holds its unit suffix.
 */
function createSlider(property: Property, initial: string): HTMLInputElement {
    const slider = createElement("input", { type: "range" });
    if (property.type === "share" || initial.endsWith("%")) {
        return Object.assign(slider, { min: "0", max: "100", name: "%" });
    }
    const defaultValue = Number(initial) || (TYPICAL_VALUES.get(property.name) ?? 0);
    const isFractional = property.type !== "whole" && defaultValue < 5;
    const minimum = property.name === "size" ? Math.ceil(defaultValue / 5) : 0;
    return Object.assign(slider, {
        min: String(Math.max(property.minimum, minimum)),
        max: String(Math.min(property.maximum, Math.max(MIN_SLIDER_MAXIMUM, defaultValue * 2.5))),
        step: isFractional ? "0.1" : "1",
    });
}

/** Returns whether a useful slider range can be derived from each component of `initial`. */
function supportsSliders(property: Property, initial: string): boolean {
    if (property.arity !== "one") {
        return /^[\d.]+x[\d.]+$/.test(initial);
    }
    const isComputed = describeExpression(initial) !== undefined;
    return /^[\d.]+%?$/.test(initial) || (isComputed && property.type !== "length");
}

/**
 * Creates a text field, which accepts any expression, and where possible one slider for each
 * component of the value. The sliders write to the text.
 */
function createNumberField(context: FieldContext, property: Property): Field {
    const text = createTextField(context);
    const splitComponents = (value: string): string[] => value.split(/\s*[x,]\s*/);
    const { typicalValue } = context;
    const defaults = describeExpression(typicalValue) ? [""] : splitComponents(typicalValue);
    if (!supportsSliders(property, typicalValue)) {
        return text;
    }
    const sliders = defaults.map((initial, i) => {
        const slider = createSlider(property, initial);
        const labelSuffix = defaults.length === 2 ? (i === 0 ? ", first" : ", second") : "";
        slider.ariaLabel = `${formatTitle(context.variable.name)} slider${labelSuffix}`;
        slider.oninput = () => {
            const components = splitComponents(text.input.value || typicalValue);
            const values = sliders.map(
                (other, j) => (j === i ? undefined : components[j]) ?? other.value + other.name,
            );
            context.setValue(values.join("x"));
        };
        return slider;
    });
    return {
        input: text.input,
        extras: sliders,
        showValue(value) {
            text.showValue(value);
            const components = splitComponents(describeExpression(value) ? typicalValue : value);
            for (const [i, slider] of sliders.entries()) {
                const component = components[i] ?? value;
                const factor = slider.name === "%" && !component.endsWith("%") ? 100 : 1;
                slider.valueAsNumber = parseFloat(component) * factor || 0;
            }
        },
    };
}

/** Creates a text field with a colour picker. */
function createColorField(context: FieldContext): Field {
    const text = createTextField(context);
    const picker = createElement("input", {
        type: "color",
        oninput: () => context.setValue(picker.value),
    });
    picker.ariaLabel = `${formatTitle(context.variable.name)} picker`;
    return {
        input: text.input,
        extras: [picker],
        showValue(value) {
            text.showValue(value);
            if (/^#[\da-f]{6}$/i.test(value)) {
                picker.value = value;
            }
        },
    };
}

/** Creates a button that opens a file picker for the extensions that `property` accepts. */
function createFileField({ variable, setFile }: FieldContext, property: Property): Field {
    const picker = createElement("input", {
        type: "file",
        hidden: true,
        accept: FILE_EXTENSIONS_BY_TYPE[property.type],
    });
    picker.onchange = () => {
        if (picker.files?.[0]) {
            setFile(picker.files[0]);
        }
        picker.value = "";
    };
    const input = createElement("button", { onclick: () => picker.click() });
    return {
        input,
        extras: [picker],
        showValue: (value) => (input.textContent = value === variable.initial ? "Choose…" : value),
    };
}

/** Creates the field that matches the type of the variable's property, by default a text field. */
export function createField(context: FieldContext): Field {
    const { property, initial, help } = context.variable;
    if (property?.name === "encoding") {
        return createSelectField(context, [initial, ...ENCODINGS]);
    }
    if (WORD_LIST_PATTERN.test(help)) {
        return createSelectField(context, [initial, ...help.split(/, | or /)]);
    }
    switch (property?.type) {
        case "number":
        case "whole":
        case "length":
        case "share":
            return createNumberField(context, property);
        case "word": {
            const [no, yes] = property.words;
            const isSwitch = property.words.length === 2 && no?.[0] === "no";
            return isSwitch && yes && !describeExpression(initial)
                ? createCheckboxField(context, yes)
                : createSelectField(context, [
                      context.variable.initial,
                      ...property.words.flatMap((words) => words.slice(0, 1)),
                  ]);
        }
        case "display":
            return createSelectField(context, getDisplayChoices(context));
        case "color":
            return createColorField(context);
        default:
            return property && FILE_EXTENSIONS_BY_TYPE[property.type]
                ? createFileField(context, property)
                : createTextField(context);
    }
}

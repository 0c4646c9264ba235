/** Autocompletion of property names, property values and names defined in the recipe. */
import {
    type Completion,
    type CompletionSource,
    insertCompletionText,
    pickedCompletion,
} from "@codemirror/autocomplete";
import type { Property, Warren } from "warren-maps";

/**
 * Returns a completion's `apply` function, which replaces the whole word at the cursor with the
 * label. It appends `suffix`, unless the first character of that already follows.
 */
function createApplier(suffix = ""): Completion["apply"] {
    return (view, completion, from, to) => {
        const following = view.state.sliceDoc(to, view.state.doc.lineAt(to).to);
        const [, wordRest = "", next] = /^([\w-]*)\s*(.?)/.exec(following) ?? [];
        const text = completion.label + (next === suffix.charAt(0) ? "" : suffix);
        view.dispatch({
            ...insertCompletionText(view.state, text, from, to + wordRest.length),
            annotations: pickedCompletion.of(completion),
        });
    };
}

const FUNCTIONS: Completion[] = [
    { label: "random", info: "random(a, b): a random number for each element." },
    { label: "choice", info: "choice(a 3, b 1): one of them, by weight." },
    { label: "drift", info: "drift(a, b): from a to b, with depth or distance." },
    { label: "var", info: "var(--name): the value of a variable." },
].map((completion) => ({
    ...completion,
    apply: createApplier(completion.label === "var" ? "(--" : "("),
    type: "function",
    boost: -1,
}));

/** Returns a completion of `type` for each distinct first capture group of `pattern` in `text`. */
function findNameCompletions(text: string, pattern: RegExp, type: string): Completion[] {
    const names = new Set([...text.matchAll(pattern)].flatMap((match) => match[1] ?? []));
    return [...names].map((label) => ({ label, type, apply: createApplier() }));
}

/** Returns the values that `property` accepts. Element names are taken from the recipe `code`. */
function getValueCompletions(
    warren: Warren,
    property: Property | undefined,
    code: string,
): Completion[] {
    const displays = warren.displays.map(({ name, help }) => ({
        label: name,
        info: help,
        type: "class",
    }));
    switch (property?.type) {
        case "display":
            return displays;
        case "element":
        case "texture":
            return [
                ...findNameCompletions(
                    code,
                    /(?:^|[\s,}])([a-z_][\w-]*)(?=[^{};:]{0,200}\{)/gi,
                    "type",
                ),
                ...displays,
                { label: "null", type: "keyword" },
            ];
        default:
            return (
                property?.words
                    .flatMap((words) => words.slice(0, 1))
                    .map((label) => ({ label, type: "enum" })) ?? []
            );
    }
}

/** Returns a source that completes inside rule bodies, but not in comments, strings or numbers. */
export function createCompletionSource(warren: Warren): CompletionSource {
    const properties = warren.properties.map(({ name, initial, help }) => ({
        label: name,
        apply: createApplier(": "),
        detail: initial,
        info: help,
        type: "property",
    }));
    const commentsAndStrings = /\/\*[^]*?\*\/|"[^"\n]*"/g;
    return (context) => {
        const word = context.matchBefore(/[\w-]*/);
        const textBefore = context.state.sliceDoc(0, word?.from).replace(commentsAndStrings, " ");
        const isInRule = textBefore.split("{").length > textBefore.split("}").length;
        if (!word || !isInRule || /\/\*|"[^\n]*$/.test(textBefore) || /^\d/.test(word.text)) {
            return null;
        }
        const statement = textBefore.slice(
            Math.max(...["{", "}", ";"].map((end) => textBefore.lastIndexOf(end))) + 1,
        );
        const name = /^\s*([\w-]+)\s*:/.exec(statement)?.[1];
        const code = context.state.sliceDoc().replace(commentsAndStrings, " ");
        let options: Completion[] = properties;
        if (statement.endsWith("var(")) {
            options = findNameCompletions(code, /(--[\w-]+)\s*:/g, "variable");
        } else if (name) {
            const values = getValueCompletions(
                warren,
                warren.properties.find((candidate) => candidate.name === name),
                code,
            ).map((completion) => ({ ...completion, apply: createApplier() }));
            if (values.length > 0 && /:\s+$/.test(statement)) {
                return {
                    from: word.from,
                    options: [...values, ...FUNCTIONS],
                    validFor: /^[\w-]*$/,
                };
            }
            options = [...values, ...FUNCTIONS];
        }
        return word.text || context.explicit
            ? { from: word.from, options, validFor: /^[\w-]*$/ }
            : null;
    };
}

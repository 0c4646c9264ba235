/** The CodeMirror recipe editor. This module is loaded lazily, when the recipe pane first opens. */
import {
    acceptCompletion,
    autocompletion,
    closeBrackets,
    closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import {
    type ChangeSpec,
    Compartment,
    EditorState,
    type Extension,
    type Text,
    Transaction,
} from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";

import { withSetting } from "../project.js";
import type { Session, SessionError } from "../session.js";
import { createCompletionSource } from "./completion.js";
import { recipeHighlighting, recipeLanguage } from "./language.js";

const theme = EditorView.theme(
    {
        "&": { height: "100%", fontSize: "13px" },
        "&.cm-focused": { outline: "none" },
        ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
        ".cm-content": { padding: "12px 0", caretColor: "var(--text)" },
        ".cm-line": { paddingLeft: "5ch", textIndent: "-4.5ch" },
        ".cm-gutters": { background: "var(--panel)", color: "#8a7f6c", border: "none" },
        ".cm-tooltip": { background: "var(--raised)", border: "1px solid var(--line)" },
        ".cm-completionDetail": { color: "var(--muted)" },
        ".cm-rule": { background: "#e2571e45" },
    },
    { dark: true },
);

/** Converts `error` to a diagnostic, mapping code point columns to UTF-16 offsets in `text`. */
function toDiagnostic(
    text: Text,
    error: SessionError & { line: number },
    severity: Diagnostic["severity"],
): Diagnostic {
    const line = text.line(Math.min(error.line, text.lines));
    const toOffset = (count: number): number =>
        line.from + Array.from(line.text).slice(0, count).join("").length;
    const start = Math.max(0, (error.column ?? 0) - 1);
    const to = error.column ? toOffset(start + Math.max(1, error.length ?? 0)) : line.to;
    return {
        from: toOffset(start),
        to,
        severity,
        message: error.reason ?? error.message,
    };
}

/** Returns a change that skips the common prefix, which preserves cursor and scroll position. */
function computeChange(oldText: string, text: string): ChangeSpec {
    let from = 0;
    while (from < oldText.length && oldText[from] === text[from]) {
        from++;
    }
    return { from, to: oldText.length, insert: text.slice(from) };
}

export class Editor {
    readonly #view: EditorView;
    readonly #session: Session;
    readonly #highlight = new Compartment();
    readonly #extensions: Extension;
    /** The name of the recipe that the document and its undo history belong to. */
    #name: string;
    /** The project text last synchronized. Its line endings may differ from the document's. */
    #text: string;
    /** True while the document is updated from the store, so that this is not taken for typing. */
    #isSyncing = false;

    constructor(session: Session, parent: HTMLElement) {
        this.#session = session;
        this.#text = session.store.project.text;
        this.#name = session.store.project.name;
        this.#extensions = [
            lineNumbers(),
            lintGutter(),
            history(),
            bracketMatching(),
            closeBrackets(),
            indentOnInput(),
            indentUnit.of("    "),
            autocompletion({
                icons: false,
                interactionDelay: 0,
                override: [createCompletionSource(session.warren)],
                activateOnCompletion: ({ type }) => type === "property",
            }),
            keymap.of(
                [
                    { key: "Tab", run: acceptCompletion },
                    closeBracketsKeymap,
                    defaultKeymap,
                    historyKeymap,
                    searchKeymap,
                    lintKeymap,
                ].flat(),
            ),
            recipeLanguage,
            recipeHighlighting,
            theme,
            this.#highlight.of([]),
            EditorView.lineWrapping,
            EditorView.contentAttributes.of({ "aria-label": "The recipe" }),
            EditorView.updateListener.of(({ docChanged }) => {
                if (docChanged && !this.#isSyncing) {
                    this.#syncToStore();
                }
            }),
        ];
        this.#view = new EditorView({ doc: this.#text, parent, extensions: this.#extensions });
        session.on("edit", () => this.#syncFromStore());
        session.on("result", () => this.#updateDiagnostics());
        this.#updateDiagnostics();
    }

    /** Highlights the 1-based line `lineNumber`, or clears the highlight if it is undefined. */
    highlightLine(lineNumber: number | undefined): void {
        const { doc } = this.#view.state;
        const lineStarts = lineNumber && lineNumber <= doc.lines ? [doc.line(lineNumber).from] : [];
        const decorations = Decoration.set(
            lineStarts.map((start) => Decoration.line({ class: "cm-rule" }).range(start)),
        );
        const scrollEffects = this.#view.hasFocus
            ? []
            : lineStarts.map((start) => EditorView.scrollIntoView(start, { yMargin: 80 }));
        this.#view.dispatch({
            effects: [
                this.#highlight.reconfigure(EditorView.decorations.of(decorations)),
                ...scrollEffects,
            ],
        });
    }

    /** Focuses the editor and moves the cursor to the 1-based line `lineNumber`. */
    goToLine(lineNumber: number): void {
        const { doc } = this.#view.state;
        const anchor = doc.line(Math.max(1, Math.min(lineNumber, doc.lines))).from;
        this.#view.dispatch({
            selection: { anchor },
            effects: EditorView.scrollIntoView(anchor, { y: "center" }),
        });
        this.#view.focus();
    }

    /**
     * Writes the document to the store. Clears the setting of each variable whose default was
     * edited or deleted, because the setting would override the edit.
     */
    #syncToStore(): void {
        const session = this.#session;
        const { store } = session;
        const oldVariables = session.description.variables;
        this.#text = this.#view.state.doc.toString();
        store.edit({ ...store.project, text: this.#text }, "typing");
        const newVariables = session.description.variables;
        for (const { name, initial } of oldVariables) {
            const isSame = newVariables.some(
                (variable) => variable.name === name && variable.initial === initial,
            );
            if (!isSame && Object.hasOwn(store.project.settings, name)) {
                store.replace(withSetting(store.project, name));
            }
        }
    }

    /** Updates the document if the project was changed outside the editor, which cannot undo that. */
    #syncFromStore(): void {
        const { name, text } = this.#session.store.project;
        if (name !== this.#name) {
            this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
        } else if (text !== this.#text) {
            this.#isSyncing = true;
            this.#view.dispatch({
                changes: computeChange(this.#view.state.doc.toString(), text),
                annotations: Transaction.addToHistory.of(false),
            });
            this.#isSyncing = false;
        }
        this.#name = name;
        this.#text = text;
    }

    /** Underlines the recipe's warnings, and the session's error if it is located in this recipe. */
    #updateDiagnostics(): void {
        const { error, isBusy, store, warnings } = this.#session;
        const { state } = this.#view;
        const line =
            error?.file?.replace(/\.css$/, "") === store.project.name ? error.line : undefined;
        if (!isBusy) {
            this.#view.dispatch(
                setDiagnostics(state, [
                    ...(error && line
                        ? [toDiagnostic(state.doc, { ...error, line }, "error")]
                        : []),
                    ...warnings.map((warning) =>
                        toDiagnostic(state.doc, { ...warning, message: warning.reason }, "warning"),
                    ),
                ]),
            );
        }
    }
}
